"""Points, lines and planes in exact fractions, all treated alike as a point and some directions."""

import random
from dataclasses import dataclass
from fractions import Fraction

Vector = tuple[Fraction, ...]


def dot(a: Vector, b: Vector) -> Fraction:
    return sum((x * y for x, y in zip(a, b, strict=True)), Fraction(0))


def plus(a: Vector, b: Vector, times: Fraction | int = 1) -> Vector:
    return tuple(x + times * y for x, y in zip(a, b, strict=True))


def rest_of(v: Vector, directions: list[Vector]) -> Vector:
    """What is left of v when its parts along the directions are taken away."""
    for direction in orthogonal(directions):
        v = plus(v, direction, -dot(v, direction) / dot(direction, direction))
    return v


def orthogonal(vectors: list[Vector]) -> list[Vector]:
    basis: list[Vector] = []
    for v in vectors:
        for earlier in basis:
            v = plus(v, earlier, -dot(v, earlier) / dot(earlier, earlier))
        if any(v):
            basis.append(v)
    return basis


AXES = [tuple(Fraction(i == k) for i in range(3)) for k in range(3)]


def typed(v: Vector) -> str:
    return "(" + ", ".join(map(str, v)) + ")"


@dataclass(frozen=True)
class Flat:
    point: Vector
    directions: list[Vector]

    @property
    def normals(self) -> list[Vector]:
        return orthogonal(self.directions + AXES)[len(self.directions) :]

    def foot(self, p: Vector) -> Vector:
        return plus(p, rest_of(plus(p, self.point, -1), self.directions), -1)

    def mirrored(self, p: Vector) -> Vector:
        return plus(p, plus(self.foot(p), p, -1), 2)

    def squared_distance(self, other: "Flat") -> Fraction:
        gap = rest_of(plus(other.point, self.point, -1), self.directions + other.directions)
        return dot(gap, gap)

    def shared_directions(self, other: "Flat") -> list[Vector]:
        normals = orthogonal(self.normals + other.normals)
        return orthogonal(normals + AXES)[len(normals) :]

    def squared_cosine(self, other: "Flat") -> Fraction:
        """Of the acute angle: a line's with its shadow on the other, and two planes' from their normals."""
        small, large = sorted((self, other), key=lambda flat: len(flat.directions))
        if len(small.directions) == 2:
            return Flat(self.point, self.normals).squared_cosine(Flat(self.point, other.normals))
        along = small.directions[0]
        rest = rest_of(along, large.directions)
        return 1 - dot(rest, rest) / dot(along, along)

    def in_a_scene(self, chance: random.Random) -> str:
        """One of the ways to type it."""
        p = typed(self.point)
        tips = ", ".join("point" + typed(plus(self.point, v)) for v in self.directions)
        u, *v = map(typed, self.directions)
        if not v:
            ways = [f"line({p}, direction: {u})", f"line(point{p}, {tips})", f"parallel({p}, {u})"]
        else:
            n = whole(self.normals[0])
            ways = [
                f"plane(point{p}, {tips})",
                f"plane({p}, u: {u}, v: {v[0]})",
                f"plane({p}, {typed(n)})",
                f"plane{typed((*n, -dot(n, self.point)))}",
                f"plane(point{typed(plus(self.point, self.directions[1]))}, line({p}, direction: {u}))",
            ]
        if not any(self.foot(plus(self.point, self.point, -1))):
            ways.append(f"span({', '.join([u, *v])})")
        rows = [whole(n) for n in self.normals]
        sides = [dot(n, self.point) for n in rows]
        if max(abs(x) for x in (*sides, *rows[0], *rows[-1])) < 1000:
            matrix = ", ".join(f"[{typed(n)[1:-1]}]" for n in rows)
            ways.append(f"solutions([{matrix}], [{typed(tuple(sides))[1:-1]}])")
        return chance.choice(ways)


def whole(v: Vector) -> Vector:
    """The same direction in whole numbers."""
    v = tuple(x / max(map(abs, v)) for x in v)
    for i in range(3):
        v = tuple(x * v[i].denominator for x in v)
    return v


def random_flat(chance: random.Random, dimension: int, unit: Fraction, like: Flat | None = None) -> Flat:
    """With `like`, it is often parallel or perpendicular to that, or meets it, or lies in it."""

    def free() -> Vector:
        return tuple(unit * chance.choice([0, *range(-5, 6)]) for _ in range(3))

    def mixed(start: Vector, vectors: list[Vector]) -> Vector:
        for v in vectors:
            start = plus(start, v, chance.randint(-2, 2))
        return start

    zero = (Fraction(0),) * 3
    while True:
        point, directions = free(), [free() for _ in range(dimension)]
        if like and chance.random() < 0.5:
            point = mixed(like.point, like.directions)
        kind = chance.random()
        if like and kind < 0.35:
            directions[: len(like.directions)] = [mixed(zero, like.directions) for _ in like.directions][:dimension]
        elif like and kind < 0.5:
            directions[0] = plus(zero, whole(like.normals[0]), unit)
        if len(orthogonal(directions)) == dimension:
            return Flat(point, directions)
