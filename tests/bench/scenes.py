"""The scenes that are timed, as lines of text."""

import math
from collections.abc import Iterator
from pathlib import Path

Lines = Iterator[str]

LESSONS = sorted((Path(__file__).parents[2] / "docs/lessons").glob("*/*.scene"))

# The peers orbit from here, with nothing else in the picture.
ORBIT_SETTINGS = ("figure {axes: false, grid: false}", "view {eye: (4, 0, 2), target: (0, 0, 0), fov: 45°}")


def figure(variant: int = 0) -> Lines:
    """The gallery's comparison figure; each variant moves b a little."""
    text = (Path(__file__).parents[2] / "docs/gallery/comparison.scene").read_text(encoding="utf-8")
    yield text.replace("(0.5, 2, 0)", f"({0.5 + variant / 50:.2f}, 2, 0)")


def arrows(count: int) -> Lines:
    yield from ORBIT_SETTINGS
    yield f"_directions = normalize(random_vectors({count}, 2))"
    yield f"_directions * {2 / count ** (1 / 3)} {{from: random_vectors({count}, 1)}}"


def mesh(file: Path) -> Lines:
    yield from ORBIT_SETTINGS
    yield f'mesh("{file.name}")'


def products(count: int) -> Lines:
    yield f"a = random_vectors({count}, 1)"
    yield f"b = random_vectors({count}, 2)"
    yield "dot = dot(a, b)"
    yield "cross = cross(a, b)"
    yield "checksum = sum(dot) + sum(cross).x"


def twenty_objects() -> Lines:
    """A drag of the first vector moves eight of them."""
    yield from (
        "a = (2.5, 0, 0.5)",
        "b = (0.5, 2, 0)",
        "c = cross(a, b) / 2",
        "s = a + b",
        "p = project(a, b)",
        "θ = angle(a, b)",
        "parallelogram(a, b)",
        "r = ray((-3, -3, 1), a)",
        "T = triangle((-1, -4, 0), (-1, -1.5, 0), (-1, -3, 3))",
        "h = intersect(r, T)",
        "B = aabb((2.5, 2.5, 0), (4, 4, 1.5))",
        "O = obb((-3, 3, 1), (0.8, 0.5, 0.5), rotation((1, 1, 1), 40°))",
        "S = sphere((3, -3, 1), 0.9)",
        "C = cylinder((-4, 0, 0), (-3, 1, 2.5), 0.4)",
        "D = capsule((0, 4, 0.5), (1, 4, 2), 0.4)",
        "K = cone((4.5, 0, 2), (4.5, 0, 0), 0.7)",
        "P = point(1, -2, 2)",
        "Q = point(2, -1, 3)",
        "L = segment(P, Q)",
        "R = circle((1, -4, 0), 0.8)",
    )


def particles(count: int, ticks: int) -> Lines:
    yield f"_balls = particle(random_vectors({count}, 1) * 5, random_vectors({count}, 2), radius: 0.15)"
    yield f"_run = simulate(_balls, steps: {ticks})"
    yield "collisions = _run.collisions"
    yield 'assert(collisions > 0, "the particles meet")'


def recording(frames: int) -> Lines:
    yield "T = triangle((0, 0, 1), (3, 0, 1), (0, 3, 1))"
    yield "h = intersect(r, T)"
    for frame in range(frames):
        yield f"r = ray(({1 + math.cos(frame / 60) / 2}, {1 + math.sin(frame / 60) / 2}, 4), (0, 0, -1))"
        yield "---"


def spiral_point(index: int, count: int) -> str:
    """Spreads points evenly over a ball's surface."""
    height = 1 - (2 * index + 1) / count
    radius, turn = math.sqrt(1 - height**2), index * math.pi * (3 - math.sqrt(5))
    return f"point({4 * radius * math.cos(turn):.3f}, {4 * radius * math.sin(turn):.3f}, {4 * height:.3f})"


def long_scene(lines: int) -> Lines:
    """Points, and a short segment that depends on each."""
    for index in range(lines // 2):
        yield f"p{index} = {spiral_point(index, lines // 2)} {{label: false}}"
        yield f"segment(p{index}, p{index} + (0, 0, 0.2))"


def labels(count: int) -> Lines:
    for index in range(count):
        yield f'{spiral_point(index, count)} {{label: "$p_{{{index}}}$"}}'


def beside_a_long_list(count: int) -> Lines:
    """The list is not drawn, but is gone over anew whenever the vector moves."""
    yield "a = (1, 2, 1) {color: blue}"
    yield f"_cloud = random_vectors({count}, 1)"
    yield "spread = mean(abs(dot(_cloud, a)))"
    yield "sphere((0, 0, 0), spread) {color: blue}"


def beside_arrows(count: int) -> Lines:
    yield "a = (2, 0.2, 1.3) {color: red}"
    yield from arrows(count)


def unknown_mistake() -> Lines:
    yield "V = look_at((1, 2, 5), (0, 0, 0), (0, 1, 0))"
    yield "cam = camera(V, perspective(45°, 4 / 3, 0.1, 100), viewport: (40, 30, 800, 600), window: (900, 700))"
    yield "d = diagnose(cam, (412, 230), ray((1, 2, 5), (0.3137, -0.2719, -1)))"


def cylinders(count: int) -> Lines:
    yield f"_ends = random_vectors({count}, 1)"
    yield f"cylinder(_ends, _ends + random_vectors({count}, 2) / 10, 0.01)"
