"""A picking program in float32, with a switch for each bug. It shares nothing with vecscope's catalogue."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.linalg import inv, norm

from support.values import Array

F = np.float32


def floats(*numbers: float | Sequence[float] | Array) -> Array:
    return np.hstack(numbers).astype(F)


def normalized(v: Array) -> Array:
    return v / norm(v)


def printed(value: Array | float, form: str = ".9g") -> str:
    """As scene text, with the digits that the format keeps."""
    array = np.asarray(value)
    if array.ndim == 2:
        return f"mat4({', '.join(printed(column, form) for column in array.T)})"
    return f"({', '.join(printed(x, form) for x in array)})" if array.ndim else format(float(array), form)


def translation(by: Sequence[float] | Array) -> Array:
    matrix = np.identity(4, F)
    matrix[:3, 3] = by
    return matrix


def scaling(*by: float) -> Array:
    return np.diag(floats(*by, 1))


def rotation(angle: float, axis: Sequence[float] | Array) -> Array:
    x, y, z = normalized(floats(axis))
    cross = np.array([[0, -z, y, 0], [z, 0, -x, 0], [-y, x, 0, 0], [0, 0, 0, 0]], F)
    return np.identity(4, F) + np.sin(F(angle)) * cross + (1 - np.cos(F(angle))) * cross @ cross


def look_at(eye: Array, target: Array) -> Array:
    back = normalized(eye - target)
    right = normalized(np.cross(floats(0, 1, 0), back))
    turn = np.identity(4, F)
    turn[:3, :3] = right, np.cross(back, right), back
    return turn @ translation(-eye)


def divided(h: Array) -> Array:
    return h[:3] / h[3]


@dataclass(frozen=True)
class Picker:
    """In OpenGL's convention."""

    eye: Array = field(default_factory=lambda: floats(5, 3, 9))
    target: Array = field(default_factory=lambda: floats(-1, 0.5, 1))
    viewport: tuple[int, int, int, int] = (70, 30, 900, 600)
    window: tuple[int, int] = (1100, 720)
    fov: float = 0.9
    near: float = 0.2
    far: float = 150
    shift: float = 0
    half_height: float | None = None  # Makes it orthographic.

    @property
    def view(self) -> Array:
        return look_at(self.eye, self.target)

    def projection(self, fov: float | None = None, aspect: float | None = None) -> Array:
        aspect = aspect or self.viewport[2] / self.viewport[3]
        near, far = self.near, self.far
        if self.half_height:
            sizes = scaling(1 / (aspect * self.half_height), 1 / self.half_height, -2 / (far - near))
            return sizes @ translation((0, 0, (far + near) / 2))
        focal = 1 / np.tan((fov or self.fov) / 2)
        depth = (-1, -2 * near) if far == np.inf else ((far + near) / (near - far), 2 * far * near / (near - far))
        return np.array([[focal / aspect, 0, self.shift, 0], [0, focal, 0, 0], [0, 0, *depth], [0, 0, -1, 0]], F)

    def camera(self, form: str = ".9g") -> str:
        matrices = f"{printed(self.view, form)}, {printed(self.projection(), form)}"
        return f"camera({matrices}, {self.viewport}, window: {self.window})"

    def ndc(self, mouse: Sequence[float], bugs: Collection[str]) -> Array:
        point, corner, size = floats(mouse), floats(self.viewport[:2]), floats(self.viewport[2:])
        if "pixel-scale-mismatch" in bugs:
            point = point * F(1.5)
        if "viewport-origin-ignored" in bugs:
            corner = corner * 0
        if "viewport-origin-unscaled" in bugs:
            corner = corner * 2
        if "viewport-size-wrong" in bugs:
            size = floats(self.window)
        height = size[1] if "y-flip-wrong-height" in bugs else self.window[1]
        from_bottom = height - point[1] - ("pixel-off-by-one" in bugs)
        share = floats(point[0] - corner[0], from_bottom - (self.window[1] - corner[1] - size[1])) / size
        if "integer-division" in bugs:
            share = floats(0, 1) + floats(1, -1) * ((point - corner) // size)
        if "y-flip" in bugs:
            share[1] = 1 - share[1]
        if "ndc-formula-wrong" in bugs:
            return share - F(0.5)
        return share if "ndc-zero-to-one" in bugs else 2 * share - 1

    def matrices(self, bugs: Collection[str]) -> tuple[Array, Array]:
        """The inverses of the view and the projection."""
        view, projection = self.view, self.projection()
        aspect = self.viewport[2] / self.viewport[3]
        if "stale-projection" in bugs:
            projection = self.projection(aspect=4 / 3)
        if "fov-mismatch" in bugs:
            projection = self.projection(fov=np.radians(np.round(1.17 * np.degrees(self.fov))))
        if "fov-axis-swapped" in bugs:
            projection = self.projection(fov=2 * np.arctan(np.tan(self.fov / 2) / aspect))
        if "off-centre-ignored" in bugs:
            projection[0, 2] = 0
        if "stale-view" in bugs:
            view = look_at(self.eye + floats(0.3, 0, -0.2), self.target)
        if "view-not-inverted" in bugs:
            view = inv(view)
        if "view-skipped" in bugs:
            view = np.identity(4, F)
        return inv(view), projection if "projection-not-inverted" in bugs else inv(projection)

    def ray(self, mouse: Sequence[float], bugs: Collection[str] = ()) -> tuple[Array, Array]:
        ndc = self.ndc(mouse, bugs)
        to_world, to_view = self.matrices(bugs)

        def unproject(depth: float) -> Array:
            clip = floats(ndc, depth, 1)
            if "multiply-order" in bugs:
                return divided(to_view @ to_world @ clip)
            if "matrix-transposed" in bugs:
                return divided(clip @ (to_world @ to_view))
            if "in-place-multiply" in bugs:
                for row in range(4):
                    clip[row] = (to_world @ to_view)[row] @ clip
                return divided(clip)
            h = to_view @ clip
            if "no-w-divide" not in bugs:
                h = floats(divided(h), h[3] if "w-not-reset" in bugs else 1)
            return (to_world @ h)[:3]

        with np.errstate(all="ignore"):
            near, far = unproject(0 if "depth-range-mismatch" in bugs else -1), unproject(1)
            if "near-far-swapped" in bugs:
                near, far = far, near
            in_view = floats((to_view @ floats(ndc, -1, 1))[:2], 1 if "forward-sign" in bugs else -1, 0)
            if "direction-as-point" in bugs:
                return self.eye, normalized((to_world @ floats(in_view[:3], 1))[:3])
            if "forward-sign" in bugs or "projection-not-inverted" in bugs:
                return self.eye, normalized((to_world @ in_view)[:3])
            if "far-point-as-direction" in bugs:
                return self.eye, normalized(far)
            if "ortho-from-eye" in bugs:
                return self.eye, normalized(near - self.eye)
            return self.eye - floats(2, 0, 1) if "origin-wrong" in bugs else near, normalized(far - near)

    def click_on(self, point: Sequence[float] | Array) -> tuple[int, int]:
        ndc = divided(self.projection() @ self.view @ floats(point, 1))
        x, y, width, height = self.viewport
        return round(x + width * (1 + ndc[0]) / 2), round(y + height * (1 - ndc[1]) / 2)


def hit_box(origin: Array, direction: Array, low: Array, high: Array, bugs: Collection[str] = ()) -> float | None:
    with np.errstate(all="ignore"):
        first, second = (low - origin) * (1 / direction), (high - origin) * (1 / direction)
    if "slab-no-swap" not in bugs:
        first, second = np.minimum(first, second), np.maximum(first, second)
    enter, leave = (first.max(), second.min()) if "slab-nan" in bugs else (np.nanmax(first), np.nanmin(second))
    if not enter <= leave or (leave < 0 and "hit-behind-origin" not in bugs):
        return None
    takes_exit = enter < 0 <= leave and "box-origin-inside" not in bugs
    return float(leave if takes_exit or "exit-for-entry" in bugs else enter)


def hit_models(origin: Array, direction: Array, models: Sequence[Array], bugs: Collection[str] = ()) -> float | None:
    """Each model matrix places a box from -1 to 1."""
    low, high = floats(-1, -1, -1), floats(1, 1, 1)
    hits = []
    for model in models:
        to_local = np.identity(4, F) if "ray-not-localised" in bugs else inv(model)
        if "model-not-inverted" in bugs:
            to_local = model
        local_origin = (to_local @ floats(origin, 1))[:3]
        local_direction = (to_local @ floats(direction, "local-direction-as-point" in bugs))[:3]
        if "local-distance-compared" in bugs:
            local_direction = normalized(local_direction)
        if "aabb-two-corners" in bugs:
            corners = np.array([(model @ floats(corner, 1))[:3] for corner in (low, high)])
            hits.append(hit_box(origin, direction, corners.min(0), corners.max(0)))
        else:
            hits.append(hit_box(local_origin, local_direction, low, high, bugs))
        if "ray-reused-across-objects" in bugs:
            origin, direction = local_origin, local_direction
    return (max if "farthest-hit" in bugs else min)((t for t in hits if t is not None), default=None)


def hit_triangle(origin: Array, direction: Array, corners: Array, bugs: Collection[str] = ()) -> float | None:
    """By Möller and Trumbore's method."""
    a, b, c = corners.astype(F)
    p, q = np.cross(direction, c - a), np.cross(origin - a, b - a)
    determinant = (b - a) @ p
    least = 1e-6 if "triangle-fixed-epsilon" in bugs else 0
    if (determinant if "backface-culled" in bugs else abs(determinant)) <= least:
        return None
    u, v, t = floats((origin - a) @ p, direction @ q, (c - a) @ q) / determinant
    return float(t) if min(u, v, t) >= 0 and u + v <= 1 else None


def aim(start: Array, end: Array, bugs: Collection[str] = ()) -> Array:
    """The model matrix for a thin cylinder that runs from z = 0 to z = 1."""
    axis = floats(0, 1, 0) if "model-axis-differs" in bugs else floats(0, 0, 1)
    direction = end - start if "direction-not-normalised" in bugs else normalized(end - start)
    across, cosine = np.cross(axis, direction), axis @ direction
    if "rotation-reversed" in bugs:
        across = -across
    with np.errstate(all="ignore"):
        angle = np.arccos(cosine if "acos-unclamped" in bugs else np.clip(cosine, -1, 1))
        if "degrees" in bugs or "radians" in bugs:
            angle = np.degrees(angle) if "degrees" in bugs else np.radians(angle)
        if norm(across) > 0 or "zero-axis" in bugs:
            turn = rotation(angle, across)
        else:
            turn = rotation(0 if "antiparallel-as-identity" in bugs else angle, (1, 0, 0))
    move, size = translation(start), scaling(0.2, 0.2, norm(end - start))
    return (
        turn @ move @ size
        if "move-first" in bugs
        else move @ size @ turn
        if "scale-last" in bugs
        else move @ turn @ size
    )
