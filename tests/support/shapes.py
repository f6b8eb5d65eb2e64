"""Random shapes whose answers are known from their support functions, with no part of the program's own method."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product

import numpy as np
from numpy.linalg import norm

from support.values import Array, call, literal, rotation_matrix, unit

# VECSCOPE_TRIALS=100 runs a hundred times as many cases, and VECSCOPE_SEED other ones.
TRIALS = int(os.environ.get("VECSCOPE_TRIALS", "1"))
SEED = int(os.environ.get("VECSCOPE_SEED", "0"))

SOLID = ["aabb", "obb", "parallelepiped", "sphere", "cylinder", "capsule", "cone", "frustum"]
FLAT = ["triangle", "parallelogram", "circle"]
CONVEX = SOLID + FLAT
CONCAVE = ["polygon", "polyline"]


@dataclass(frozen=True)
class Setting:
    """How awkward the shapes are."""

    scale: float = 1
    away: float = 0  # From the origin, in units of the scale.
    matrix: str = "none"
    slender: bool = False
    degenerate: bool = False

    @property
    def noise(self) -> float:
        """What rounding may do to a length."""
        magnified = 1000 if self.slender or self.matrix == "squash" else 1
        return self.scale * (1e-11 * magnified + 2e-14 * self.away)


SETTINGS = {
    "plain": Setting(),
    "tiny": Setting(scale=1e-30),
    "huge": Setting(scale=3e25, matrix="rigid"),
    "far": Setting(away=1e7),
    "stretched": Setting(matrix="stretch"),
    "sheared": Setting(matrix="general"),
    "sheared far": Setting(scale=1e-4, away=1e5, matrix="general"),
    "squashed": Setting(matrix="squash"),
    "flattened": Setting(matrix="flatten"),
    "slender": Setting(slender=True),
    "degenerate": Setting(degenerate=True),
}


def generator(*words: object) -> np.random.Generator:
    return np.random.default_rng([SEED, *repr(words).encode()])


def across(v: Array, axis: Array) -> Array:
    """The part of v, or of each row of it, at right angles to a unit axis."""
    return np.cross(np.cross(axis, v), axis)


def any_matrix(random: np.random.Generator, kind: str) -> Array:
    def turn() -> Array:
        return rotation_matrix(random.normal(size=3), random.uniform(0, 3))

    if kind == "rigid":
        return random.choice([-1, 1]) * turn()
    if kind == "stretch":
        return np.diag(random.choice([-2, 0.5, 1, 1, 3], 3))
    if kind == "general":
        return turn() @ np.diag(random.uniform(0.3, 2, 3)) @ turn()
    if kind == "squash":
        return turn() @ np.diag(random.permutation([1, random.choice([1, 1e-3]), 1e-5])) @ turn()
    if kind == "flatten":
        flatten = np.diag(random.permutation([2.0, random.choice([0, 1, 1]), 0]))
        return turn() @ flatten @ turn() if random.random() < 0.5 else flatten
    return np.eye(3)


@dataclass(frozen=True)
class ViewVolume:
    """What a camera at the origin sees along −z. The window is on the near plane."""

    is_perspective: bool
    left: float
    right: float
    bottom: float = -0.125
    top: float = 0.125
    near: float = 0.25
    far: float = 1

    @property
    def text(self) -> str:
        left, right, bottom, top, near, far = self.left, self.right, self.bottom, self.top, self.near, self.far
        shifted = [
            [2 * near / (right - left), 0, (right + left) / (right - left), 0],
            [0, 2 * near / (top - bottom), (top + bottom) / (top - bottom), 0],
            [0, 0, (far + near) / (near - far), 2 * far * near / (near - far)],
            [0, 0, -1, 0],
        ]
        projection = shifted if self.is_perspective else call("ortho", left, right, bottom, top, near, far)
        return call("frustum", call("camera", "mat4(1)", projection, (0, 0, 4, 3)))

    def growth(self, distance: float) -> float:
        return distance / self.near if self.is_perspective else 1

    @property
    def corners(self) -> Array:
        sides = product((self.near, self.far), (self.bottom, self.top), (self.left, self.right))
        return np.array([(x * self.growth(d), y * self.growth(d), -d) for d, y, x in sides])

    @property
    def volume(self) -> float:
        """Simpson's rule, which is exact for a cross-section that grows as a square."""
        ends = self.growth(self.near) ** 2 + self.growth(self.far) ** 2
        mean = (ends + 4 * self.growth((self.near + self.far) / 2) ** 2) / 6
        return mean * (self.right - self.left) * (self.top - self.bottom) * (self.far - self.near)

    def holds(self, p: Array) -> bool:
        if not self.near <= -p[2] <= self.far:
            return False
        x, y = p[:2] / self.growth(-p[2])
        return bool(self.left <= x <= self.right and self.bottom <= y <= self.top)


VIEW_VOLUMES = [ViewVolume(True, -0.25, 0.25), ViewVolume(True, 0.0625, 0.3125), ViewVolume(False, -0.25, 0.75)]


@dataclass
class Shape:
    """The hull of `corners`, with a ball or a disc about each of them, under a matrix and then a shift."""

    kind: str
    points: Array
    radius: float
    turn: tuple[Array, float]
    matrix: Array
    shift: Array = field(default_factory=lambda: np.zeros(3))

    def __post_init__(self) -> None:
        a, b, c, d = self.points
        box = np.array(list(product((0.0, 1.0), repeat=3)))
        self.axis = unit(b - a) if (b != a).any() else np.zeros(3)
        self.edges = {
            "aabb": np.diag(b - a),
            "obb": (rotation_matrix(*self.turn) * 2 * np.abs(b - a)).T,
        }.get(self.kind, np.array([b - a, c - a, d - a]))
        start = a - self.edges.sum(axis=0) / 2 if self.kind == "obb" else a
        # A frustum is a view volume whose x, y and z run along the edges.
        self.view = VIEW_VOLUMES[int(self.turn[1])]
        self.corners = {
            "frustum": a + self.view.corners @ self.edges,
            **dict.fromkeys(["aabb", "obb", "parallelepiped"], start + box @ self.edges),
            **dict.fromkeys(["sphere", "circle"], self.points[:1]),
            "parallelogram": a + box[::2] @ self.edges,
            "triangle": self.points[:3],
            "polygon": a + np.array([(0, 0), (1, 0), (0.25, 0.25), (1, 1), (0, 1)]) @ self.edges[:2],
            "polyline": self.points,
        }.get(self.kind, self.points[:2])

    @property
    def text(self) -> str:
        if self.kind == "frustum":
            placement = np.eye(4)
            placement[:3] = np.c_[self.matrix @ self.edges.T, self.to_world(self.points[0])]
            return f"({literal(placement)} * {self.view.text})"
        from_origin = self.kind in ("parallelogram", "parallelepiped")
        in_numbers = (self.matrix == np.eye(3)).all() and not from_origin
        moved = self.shift if in_numbers else 0
        a, b, c, _ = self.points + moved
        arguments = {
            "aabb": [a, b],
            "segment": [a, b],
            "obb": [a, np.abs(self.points[1] - self.points[0]), call("rotation", *self.turn)],
            "parallelepiped": list(self.edges),
            "parallelogram": list(self.edges[:2]),
            "sphere": [a, self.radius],
            "circle": [a, self.radius, self.axis],
            "triangle": [a, b, c],
            **dict.fromkeys(CONCAVE, [f"[{', '.join(map(literal, self.corners + moved))}]"]),
        }.get(self.kind, [a, b, self.radius])
        if in_numbers:
            return call(self.kind, *arguments)
        affine = np.eye(4)
        affine[:3] = np.c_[self.matrix, self.to_world(self.points[0]) if from_origin else self.shift]
        return f"({literal(affine)} * {call(self.kind, *arguments)})"

    @property
    def is_invertible(self) -> bool:
        return bool(np.linalg.cond(self.matrix) < 1e10)

    def to_world(self, p: Array) -> Array:
        return p @ self.matrix.T + self.shift

    def reach(self, directions: Array) -> Array:
        """The support function: how far the shape reaches along a direction, or along each row."""
        own = directions @ self.matrix
        along = own @ self.corners.T
        disc = self.radius * norm(across(own, self.axis), axis=-1)
        if self.kind == "cone":
            return np.maximum(along[..., 0], along[..., 1] + disc) + directions @ self.shift
        bulge = {
            "cylinder": disc,
            "circle": disc,
            **dict.fromkeys(["sphere", "capsule"], self.radius * norm(own, axis=-1)),
        }
        return along.max(axis=-1) + bulge.get(self.kind, 0) + directions @ self.shift

    def extreme(self, random: np.random.Generator, direction: Array) -> Array:
        """A point that lies farthest along the direction: anywhere on the face or edge, if there are many."""
        own = direction @ self.matrix
        own = unit(own) if norm(own) > 1e-14 else np.zeros(3)
        bulge = self.radius * own * (self.kind in ("sphere", "capsule"))
        if self.kind in ("cylinder", "cone", "circle") and self.axis.any():
            outward = across(own, self.axis)
            anywhere = 0.5 * across(random.uniform(-1, 1, 3), self.axis)
            bulge = self.radius * (unit(outward) if norm(outward) > 1e-14 else anywhere)
        candidates = self.corners + (np.outer([0, 1], bulge) if self.kind == "cone" else bulge)
        along = candidates @ own
        tied = candidates[along >= along.max() - 1e-15 * np.abs(candidates).max()]
        if self.kind in CONCAVE:
            return self.to_world(candidates[along.argmax()])
        return self.to_world(random.dirichlet(np.ones(len(tied))) @ tied)

    def inner_point(self, random: np.random.Generator) -> Array:
        """Of a convex shape; a solid has it well within."""
        rim = [self.extreme(random, side * n) for n in random.normal(size=(3, 3)) for side in (1, -1)]
        middle = self.corners.mean(axis=0)
        return (random.dirichlet(np.ones(6)) @ (rim - self.shift) + self.matrix @ middle) / 2 + self.shift

    def telling_direction(self, random: np.random.Generator) -> Array:
        """Often the normal of a face, a cap or a side, where a whole set of points is nearest."""
        a, b = random.permutation(self.edges)[:2]
        if self.kind == "frustum":
            corner = random.integers(8)
            a, b = self.corners[corner ^ random.permutation([1, 2, 4])[:2]] - self.corners[corner]
        sideways = across(random.normal(size=3), self.axis)
        slant = norm(self.edges[0]) * unit(sideways) - self.radius * self.axis if sideways.any() else sideways
        own = [np.cross(a, b), np.cross(a, random.normal(size=3)), self.axis, sideways, slant][random.integers(5)]
        direction = np.linalg.solve(self.matrix.T, own) if self.is_invertible else own
        choice = random.random()
        if choice < 0.3:
            direction = random.integers(-1, 2, 3)
        if choice > 0.75 or not direction.any():
            direction = random.normal(size=3)
        return unit(direction / np.abs(direction).max()) * random.choice([-1, 1])

    def holds(self, point: Array) -> bool:
        """By the inequalities that define a solid, in its own space."""
        p = np.linalg.solve(self.matrix, point - self.shift)
        if self.kind == "frustum":
            return self.view.holds(np.linalg.solve(self.edges.T, p - self.points[0]))
        if len(self.corners) == 8:
            weights = np.linalg.solve(self.edges.T, p - self.corners[0])
            return bool(((weights >= 0) & (weights <= 1)).all())
        offset = p - self.points[0]
        length = norm(self.edges[0]) * (self.kind != "sphere")
        height = offset @ self.axis
        if self.kind in ("sphere", "capsule"):
            return bool(norm(offset - np.clip(height, 0, length) * self.axis) <= self.radius)
        radius = self.radius * (height / length if self.kind == "cone" else 1)
        return bool(0 <= height <= length and norm(offset - height * self.axis) <= radius)


def any_shape(random: np.random.Generator, kind: str, setting: Setting) -> Shape:
    """Half are on a small lattice, where faces and axes are parallel all the time."""
    while True:
        points = random.integers(-2, 3, (4, 3)) * 1.0 if random.random() < 0.5 else random.uniform(-2, 2, (4, 3))
        edges = points[1:] - points[0]
        if abs(np.linalg.det(edges)) > 0.5 and (kind not in ("aabb", "obb") or np.abs(edges[0]).min() > 0.05):
            break
    radius = float(random.choice([1, 2, random.uniform(0.2, 2)]))
    if setting.slender:
        if random.random() < 0.5:
            radius *= 1e-5
            points[2] = points[0] + 0.5 * edges[0] + 1e-5 * edges[1]
        else:
            points[1] = points[0] + edges[0] * ((1e-5, 1, 1) if kind in ("aabb", "obb") else 1e-5)
    if setting.degenerate:
        points = random.integers(-2, 3, (4, 3)) * 1.0
        radius *= random.integers(2)
        points[random.integers(2 if kind == "circle" else 1, 4)] = points[0]
        points[2] = [points[2], 2 * points[1] - points[0]][random.integers(2)]
        if kind == "circle" and (points[1] == points[0]).all():
            points[1, 0] += 1
    turn = (random.normal(size=3), random.uniform(0, 3))
    shift = setting.scale * setting.away * random.uniform(-1, 1, 3)
    return Shape(kind, setting.scale * points, setting.scale * radius, turn, any_matrix(random, setting.matrix), shift)


def least_over_directions(random: np.random.Generator, function: Callable[[Array], Array]) -> float:
    """An upper bound that is close: the best of many directions, and then of ever nearer ones."""
    best = np.zeros(3)
    for spread in [1.0, *0.3 ** np.arange(1, 12)]:
        directions = best + spread * random.normal(size=(60 if best.any() else 600, 3))
        directions /= norm(directions, axis=1, keepdims=True)
        directions = np.vstack([directions, best]) if best.any() else directions
        values = function(directions)
        best = directions[values.argmin()]
    return float(values.min())
