"""Seeded properties of the queries. Shapes on a small lattice touch, graze and coincide all the time."""

from itertools import combinations_with_replacement, product

import numpy as np
import pytest
from support.solids import globe, obj_text
from support.values import call, rotation_matrix, unit

LINEAR = ["ray", "segment", "line"]
TARGETS = ["plane", "triangle", "aabb", "obb", "sphere", "cylinder", "capsule"]
OVERLAPPING = ["aabb", "obb", "sphere", "triangle", "plane"]
PAIRS = [
    *product(LINEAR, TARGETS),
    *combinations_with_replacement(LINEAR, 2),
    *combinations_with_replacement(OVERLAPPING, 2),
    *((kind, "point") for kind in LINEAR + TARGETS),
]
CASES_A_PAIR = 20


class Placement:
    """A scale, a turn and a shift, applied to the numbers before the program sees them."""

    def __init__(self, scale=1.0, axis=(0, 0, 1), angle=0.0, shift=(0, 0, 0)):
        self.scale, self.axis, self.angle, self.shift = scale, axis, angle, np.array(shift)
        self.matrix = scale * rotation_matrix(axis, angle)

    def shape(self, kind, corners, radius):
        a, b, c = (self.matrix @ corner + self.shift for corner in corners)
        if kind in ("ray", "plane"):
            return call(kind, a, self.matrix @ (corners[1] - corners[0]))
        if kind == "aabb" and self.angle == 0:
            return call(kind, a, b)
        if kind in ("aabb", "obb"):
            turn = call("rotation", self.axis, self.angle) + (" * rotation((0, 0, 1), 90°)" if kind == "obb" else "")
            return call("obb", (a + b) / 2, self.scale * np.abs(corners[1] - corners[0]) / 2, turn)
        size = self.scale * radius
        arguments = {"point": [a], "sphere": [a, size], "triangle": [a, b, c], "segment": [a, b], "line": [a, b]}
        return call(kind, *arguments.get(kind, [a, b, size]))


def lattice_shape(random, kind, flat):
    while True:
        corners = random.integers(-2, 3, (3, 3)) * (1, 1, 0 if flat else 1)
        if np.cross(corners[1] - corners[0], corners[2] - corners[0]).any():
            return kind, corners, random.integers(1, 3)


@pytest.fixture(scope="module")
def cases():
    random = np.random.default_rng(5)
    return [
        [lattice_shape(random, kind, flat=index % 2) for kind in pair]
        for pair in PAIRS
        for index in range(CASES_A_PAIR)
    ]


def ask(vecscope, cases, placement, swapped=False):
    queries = []
    for first, second in cases:
        shapes = [placement.shape(*first), placement.shape(*second)]
        is_point = second[0] == "point"
        queries.append(call("contains", *shapes) if is_point else call("intersect", *shapes[:: -1 if swapped else 1]))
    answers = [{"hit": answer} if isinstance(answer, bool) else answer for answer in vecscope.each(queries)]
    return queries, answers


@pytest.fixture(scope="module")
def plain(module_vecscope, cases):
    return ask(module_vecscope, cases, Placement())[1]


def differences(queries, answers, expected, fields):
    return [
        f"{query}.{field} is {answer.get(field)}, not {right.get(field)}"
        for query, answer, right in zip(queries, answers, expected, strict=True)
        for field in fields
        if answer.get(field) != pytest.approx(right.get(field), abs=1e-6)
    ]


def test_the_cases_hold_hits_misses_and_touches(plain):
    hits = sum(answer["hit"] for answer in plain)
    assert len(plain) / 4 < hits < len(plain) * 3 / 4
    assert sum(answer.get("boundary", False) for answer in plain) > len(plain) / 10


@pytest.mark.parametrize("scale", [1e-9, 3.7e-4, 0.1, 7.3e5, 1e9])
def test_answers_do_not_depend_on_scale(vecscope, cases, plain, scale):
    assert differences(*ask(vecscope, cases, Placement(scale)), plain, ["hit", "t", "inside", "relation"]) == []


@pytest.mark.parametrize("seed", range(3))
def test_answers_do_not_depend_on_rigid_motion(vecscope, cases, plain, seed):
    random = np.random.default_rng(seed)
    placement = Placement(1, random.normal(size=3), random.uniform(0.3, 3), random.normal(size=3) * 10 ** (seed + 0.5))
    assert differences(*ask(vecscope, cases, placement), plain, ["hit", "t", "inside", "relation"]) == []


def test_answers_do_not_depend_on_argument_order(vecscope, cases, plain):
    assert differences(*ask(vecscope, cases, Placement(), swapped=True), plain, ["hit", "boundary", "relation"]) == []


def test_no_ray_slips_through_a_fan_of_triangles(vecscope):
    random = np.random.default_rng(6)
    queries = []
    for _ in range(300):
        scale = 10 ** random.uniform(-9, 9)
        turn = scale * rotation_matrix(random.normal(size=3), random.uniform(0, 3))
        hub = scale * random.normal(size=3)
        angles = (np.arange(5) + random.uniform(0, 0.5, 5)) * 2 * np.pi / 5
        rim = [hub + turn @ (np.cos(angle), np.sin(angle), random.uniform(-0.1, 0.1)) for angle in angles]
        fan = ", ".join(call("triangle", hub, rim[i - 1], rim[i]) for i in range(5))
        origin = hub + turn @ (*random.uniform(-2, 2, 2), random.uniform(2, 50))
        aim = hub + random.choice([0, random.uniform(0, 0.9)]) * (rim[0] - hub)
        queries.append(f"any(intersect({call('ray', origin, unit(aim - origin))}, [{fan}]).hit)")
    assert [query for query, hit in zip(queries, vecscope.each(queries), strict=True) if not hit] == []


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
def test_no_ray_slips_through_a_closed_mesh(vecscope, scale):
    random = np.random.default_rng(7)
    vertices, faces = globe(7, 12)
    # Mesh files hold float32, so these are the vertices that the program sees.
    vertices = (scale * vertices @ rotation_matrix((1, 2, 3), 1)).astype(np.float32).astype(float)
    vecscope.write("globe.obj", obj_text(vertices, faces))
    on_edges = [vertices[a] + random.uniform() * (vertices[b] - vertices[a]) for a, b, _ in faces]
    queries = []
    for aim in [*vertices, *on_edges]:
        inside, outside = scale * random.uniform(-0.3, 0.3, 3), 4 * aim + scale * random.uniform(-0.5, 0.5, 3)
        queries += [f"intersect({call('ray', origin, aim - origin)}, globe).t" for origin in (inside, outside)]
    assert vecscope.each(queries, given='globe = mesh("globe.obj")') == pytest.approx([1] * len(queries), abs=1e-6)
