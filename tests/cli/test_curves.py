"""Equations, curves and surfaces, against mpmath and NumPy. VECSCOPE_CURVE_TRIALS lengthens the random runs."""

import itertools
import os
import random

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image

TRIALS = int(os.environ.get("VECSCOPE_CURVE_TRIALS", "1"))
BUDGET = ("--budget", 100)
GIVEN = """\
A = [[2, 1], [1, 3]]
n = (1, 2, 2)
P = point(1, 0, 1)
F = (-1, 0)
G = (1, 0)
k = 2
f(a, b) = a^2 - k b^2
"""


def shape(vecscope, text, *queries):
    """The fields of S, and then the values of the queries."""
    return vecscope.each(["S", *queries], *BUDGET, given=GIVEN + text)


def typed(vector):
    return "(" + ", ".join(repr(float(x)) for x in vector) + ")"


def polynomial(matrix, names):
    """pᵀ M p, with p the names and then 1."""
    factors = [*names, "1"]
    return " + ".join(f"({matrix[i][k]}) * {a} * {b}" for i, a in enumerate(factors) for k, b in enumerate(factors))


@pytest.mark.parametrize(
    ("equation", "kind", "written"),
    [
        ("x^2 / 4 + y^2 = 1", "ellipse", "x^2/4 + y^2 = 1"),
        ("(x - 1)^2 + (y + k)^2 = 4", "circle", "(x - 1)^2 + (y + 2)^2 = 4"),
        ("x y = 1", "hyperbola", "xy = 1"),
        ("y = -x^2 + 2x", "parabola", "y = -x^2 + 2x"),
        ("x^2 = y^2", "pair of crossing lines", "x^2 = y^2"),
        ("(x + y)^2 = 2", "pair of parallel lines", "(x + y)^2 = 2"),
        ("x^2 - 0.2x + 0.01 = 0", "line", "x^2 - 0.2x + 0.01 = 0"),
        ("x^2 + y^2 = 0", "point", "x^2 + y^2 = 0"),
        ("x^2 + y^2 = -1", "empty", "x^2 + y^2 = -1"),
        ("(x - 1000000)^2 + y^2 = 0.000001", "circle", "(x - 1000000)^2 + y^2 = 1e-6"),
        ("x^2 + 1e-20 y^2 = 1", "ellipse", None),
        ("z = (x, y) · (A (x, y))", "elliptic paraboloid", "z = 2x^2 + 2xy + 3y^2"),
        ("z = f(x, y)", "hyperbolic paraboloid", "z = x^2 - 2y^2"),
        ("(x, y)^T A (x, y) = 1", "ellipse", "2x^2 + 2xy + 3y^2 = 1"),
        ("det([1 x; y 2]) = 1", "hyperbola", None),
        ("x^2 + y^2 + 0z = 1", "circular cylinder", None),
        ("length((x, y, z) - P) = 2", "sphere", None),
    ],
)
def test_an_equation_of_degree_two_knows_its_kind(vecscope, equation, kind, written):
    [found] = shape(vecscope, f"S: {equation}")
    assert found["kind"] == kind
    assert written is None or found["equation"] == written


@pytest.mark.parametrize(
    ("equation", "written"),
    [
        ("n · ((x, y, z) - P) = 0", "x + 2y + 2z = 3"),
        ("x + y + 0z = 1", "x + y = 1"),
        ("y = k x + 1", "y = 2x + 1"),
        ("(x + 1)^2 - x^2 = y", "2x - y = -1"),
        ("det([[x, y, 1], [1, 2, 1], [3, 3, 1]]) = 0", "-x + 2y = 3"),
    ],
)
def test_a_linear_equation_is_a_line_or_a_plane(vecscope, equation, written):
    [found] = shape(vecscope, f"S: {equation}")
    assert found["equation"] == written
    assert ("normal" in found) == ("z" in equation)


def signature(matrix):
    values = np.linalg.eigvalsh(np.array(matrix, dtype=float))
    return int((values > 1e-9).sum()), int((values < -1e-9).sum())


# By the ranks and the signatures, without their signs, of the quadratic part and of the whole matrix.
KINDS = {
    2: {
        (2, 2, 3, 1): "ellipse circle",
        (2, 0, 3, 1): "hyperbola",
        (1, 1, 3, 1): "parabola",
        (2, 2, 2, 2): "point",
        (2, 0, 2, 0): "pair of crossing lines",
        (1, 1, 2, 0): "pair of parallel lines",
        (1, 1, 1, 1): "line",
    },
    3: {
        (3, 3, 4, 2): "ellipsoid sphere",
        (3, 1, 4, 0): "hyperboloid of one sheet",
        (3, 1, 4, 2): "hyperboloid of two sheets",
        (2, 2, 4, 2): "elliptic paraboloid",
        (2, 0, 4, 0): "hyperbolic paraboloid",
        (3, 1, 3, 1): "cone",
        (3, 3, 3, 3): "point",
        (2, 2, 3, 1): "elliptic cylinder circular cylinder",
        (2, 0, 3, 1): "hyperbolic cylinder",
        (1, 1, 3, 1): "parabolic cylinder",
        (2, 2, 2, 2): "line",
        (2, 0, 2, 0): "pair of crossing planes",
        (1, 1, 2, 0): "pair of parallel planes",
        (1, 1, 1, 1): "plane",
    },
}


def random_quadric(chance, dimensions):
    """A symmetric matrix of whole numbers, which is degenerate about half the time."""
    while True:
        whole = np.diag([chance.choice([-2, -1, 0, 1, 1, 3]) for _ in range(dimensions + 1)])
        if chance.random() < 0.3:
            whole[-2:, -2:] = [[0, 1], [1, 0]]
        move = np.eye(dimensions + 1, dtype=int)
        move[:-1] = [[chance.randint(-2, 2) for _ in range(dimensions + 1)] for _ in range(dimensions)]
        whole = move.T @ whole @ move
        if whole[:-1, :-1].any():
            return whole


def kind_of(whole):
    (p, q), (r, s) = signature(whole[:-1, :-1]), signature(whole)
    return KINDS[len(whole) - 1].get((p + q, abs(p - q), r + s, abs(r - s)), "empty")


@pytest.mark.parametrize("dimensions", [2, 3])
def test_random_quadrics_have_the_right_kind_hits_and_nearest_points(vecscope, dimensions):
    chance = random.Random(dimensions)
    cases, lines = [], []
    for i in range(60 * TRIALS):
        whole = random_quadric(chance, dimensions)
        origin, direction = ([chance.randint(-3, 3) for _ in range(dimensions)] for _ in range(2))
        direction[0] = direction[0] or 1
        cases.append((whole, np.array([*origin, 1]), np.array([*direction, 0])))
        scale = chance.choice(["1", "0.1", "1e-9 / 3", "7e11"])
        lines.append(f"S{i}: {scale} * ({polynomial(whole, 'xyz'[:dimensions])}) = 0")
        lines.append(f"h{i} = intersect(line({typed(origin)}, direction: {typed(direction)}), S{i})")
        lines.append(f"c{i} = closest(S{i}, {typed(origin)})\non{i} = contains(S{i}, {typed(origin)})")
    values = vecscope.values("\n".join(lines) + "\n", *BUDGET)
    for i, (whole, origin, direction) in enumerate(cases):
        note = "\n".join(lines[3 * i : 3 * i + 3])
        assert values[f"S{i}"]["kind"] in kind_of(whole), note
        a, b, c = direction @ whole @ direction, 2 * origin @ whole @ direction, origin @ whole @ origin
        assert values[f"on{i}"] == (c == 0), note
        points = values[f"h{i}"]["points"]
        if a == b == c == 0:
            assert values[f"h{i}"]["hit"] and points is None, note
            continue
        roots = [-b / (2 * a)] if a and b * b == 4 * a * c else sorted(t for t in np.roots([a, b, c]) if t.imag == 0)
        expected = [(origin + t * direction)[:dimensions] for t in roots]
        assert len(points) == len(expected), note
        assert_allclose([p[:dimensions] for p in points], expected, atol=1e-9, err_msg=note)

        assert (values[f"c{i}"] is None) == (kind_of(whole) == "empty"), note
        if values[f"c{i}"] is not None:
            nearest = np.array([*values[f"c{i}"][:dimensions], 1])
            assert abs(nearest @ whole @ nearest) < 1e-8 * (nearest @ nearest), note
            # No ray from the point meets the shape any sooner.
            rays = np.random.default_rng(i).normal(size=(400, dimensions + 1)) * [*[1] * dimensions, 0]
            rays /= np.linalg.norm(rays, axis=1)[:, None]
            a, b = np.einsum("ij,jk,ik->i", rays, whole, rays), rays @ whole @ origin
            met = b * b > a * c
            reaches = np.abs(c) / (np.abs(b[met]) + np.sqrt((b * b - a * c)[met]))
            assert np.linalg.norm(nearest - origin) <= reaches.min(initial=np.inf) + 1e-7, note


def real_common_points(first, second):
    """Of two conics in general position, from the resultant in y."""
    x = np.polynomial.Polynomial([0, 1])
    (a, b, c), (d, e, f) = (
        (m[1, 1], 2 * (m[0, 1] * x + m[1, 2]), m[0, 0] * x**2 + 2 * m[0, 2] * x + m[2, 2]) for m in (first, second)
    )
    resultant = (a * f - c * d) ** 2 - (a * e - b * d) * (b * f - c * e)
    xs = sorted(root.real for root in resultant.roots() if abs(root.imag) < 1e-9)
    return [(root, -(a * f - c * d)(root) / (a * e - b * d)(root), 0) for root in xs]


@pytest.mark.parametrize("factor", ["1", "(2 + sin(x + y))"], ids=["exactly", "by search"])
def test_two_conics_meet_where_their_resultant_is_zero(vecscope, factor):
    chance = np.random.default_rng(5)
    count = (40 if factor == "1" else 3) * TRIALS
    pairs = [[m + m.T for m in chance.uniform(-1, 1, (2, 3, 3)).round(3)] for _ in range(count)]
    lines = [
        f"S{i}: {factor} * ({polynomial(a, 'xy')}) = 0\nT{i}: {polynomial(b, 'xy')} = 0\nh{i} = intersect(S{i}, T{i})"
        for i, (a, b) in enumerate(pairs)
    ]
    values = vecscope.values("\n".join(lines) + "\n", *BUDGET)
    # A search may say that it has not settled, but seldom.
    settled = [i for i in range(count) if values[f"h{i}"] is not None and values[f"h{i}"]["points"] is not None]
    assert count - len(settled) <= (0 if factor == "1" else count // 10)
    for i in settled:
        expected = real_common_points(*pairs[i])
        assert len(values[f"h{i}"]["points"]) == len(expected), lines[i]
        assert_allclose(values[f"h{i}"]["points"], expected, rtol=1e-5, atol=1e-5, err_msg=lines[i])


ROOT2 = 2**0.5
SINC = float(mpmath.findroot(lambda x: mpmath.sinc(x) - 0.7225 + x / 40, -1.3))
CROSSING = float(mpmath.findroot(lambda x: x**3 - 2**x - 4, 10))


@pytest.mark.parametrize(
    ("first", "second", "points"),
    [
        ("S: x^2 + y^2 = 1", "T: (x - 2)^2 + y^2 = 1", [(1, 0)]),
        ("S: x^2 + y^2 = 1", "T: x^2 + y^2 = 4", []),
        ("S: x y = 1", "T: x y = 2", []),
        ("S: y = x^2", "T: x^2 + (y - 0.5)^2 = 0.25", [(0, 0)]),
        ("S: y = x^2", "T: x = y^2", [(0, 0), (1, 1)]),
        ("S: y = x^2", "T: y = x + 2", [(-1, 1), (2, 4)]),
        ("S: y = 1 / x", "T: y = 0", []),
        ("S: y = 1 / x", "T: x = 0", []),
        ("S: y = floor(x)", "T: y = 0.5", []),
        ("S: y = sin(x) / x", "T = segment((-3.1, 0.8), (0.9, 0.7))", [(SINC, 0.7225 - SINC / 40)]),
        ("S: y = sqrt(x)", "T: y = x", [(0, 0), (1, 1)]),
        ("S: y = log(x)", "T: y = x - 1", [(1, 0)]),
        ("S: y = exp(-x^2)", "T: y = 0", []),
        ("S: y = x^3 - 3x + 2", "T: y = 0", [(-2, 0), (1, 0)]),
        ("S: y = abs(x - 1)", "T: y = 0", [(1, 0)]),
        ("S: y = if(x < 0, -x, x^2)", "T: y = 4", [(-4, 4), (2, 4)]),
        ("S: y = exp(-1e8 (x - 5)^2)", "T: y = exp(-1)", [(4.9999, np.exp(-1)), (5.0001, np.exp(-1))]),
        ("S: y = tan(x)", "T = segment((1, 0), (4, 0))", [(np.pi, 0)]),
        ("S: y = x^3", "T: y = 2^x + 4", [(2, 8), (CROSSING, CROSSING**3)]),
        ("S: x^4 + y^4 = 2", "T: x^3 + y^3 = 0", [(-1, 1), (1, -1)]),
        ("S: length((x, y) - F) + length((x, y) - G) = 6", "T: y = 0", [(-3, 0), (3, 0)]),
        ("S: distance((x, y), line((0, -1), (1, -1))) = distance((x, y), (0, 1))", "T: y = 1", [(-2, 1), (2, 1)]),
        ("S = curve((2cos(t), 2sin(t)), t: (0, 2pi))", "T: y = 0", [(-2, 0), (2, 0)]),
        ("S = curve((2cos(t), 2sin(t)), t: (0, 2pi))", "T: x y = 2", [(-ROOT2, -ROOT2), (ROOT2, ROOT2)]),
        ("S = curve((t, t^2), t: (-2, 2))", "T = curve((s, 1), s: (0, 3))", [(1, 1)]),
    ],
)
def test_two_curves_meet_in_points(vecscope, first, second, points):
    _, found = shape(vecscope, f"{first}\n{second}", "intersect(S, T)")
    assert found["hit"] == bool(points)
    assert len(found["points"]) == len(points)
    assert_allclose(sorted(p[:2] for p in found["points"]), points, rtol=1e-6, atol=1e-7)


def test_endlessly_many_points_are_not_listed(vecscope):
    _, wave, same = shape(
        vecscope,
        "S: y = sin(x)\nC: x^2 + y^2 = 1\nD: 2x^2 + 2y^2 = 2",
        "intersect(ray((1, 0), (1, 0)), S)",
        "intersect(C, D)",
    )
    assert wave["t"] == pytest.approx(np.pi - 1)
    assert wave["points"] is None
    assert same["hit"] and same["points"] is None


def test_rays_meet_a_torus_at_the_roots_of_its_quartic(vecscope):
    chance = np.random.default_rng(1)
    rays = [(chance.uniform(-4, 4, 3), chance.uniform(-1, 1, 3) * [2, 2, 0.5]) for _ in range(8 * TRIALS)]
    rays = [(origin, aim - origin) for origin, aim in rays]
    given = (
        "S: (x^2 + y^2 + z^2 + 3.75)^2 = 16 (x^2 + y^2)\n"
        "T = surface(((2 + cos(v) / 2) * cos(u), (2 + cos(v) / 2) * sin(u), sin(v) / 2), u: (0, 2pi), v: (0, 2pi))\n"
    )
    calls = [f"intersect(ray({typed(o)}, {typed(d)}), _{name}).points" for o, d in rays for name in "ST"]
    found = iter(vecscope.each(calls, *BUDGET, given=given.replace("S:", "_S:").replace("T =", "_T =")))
    for origin, direction in rays:
        x, y, z = (np.polynomial.Polynomial([o, d]) for o, d in zip(origin, direction, strict=True))
        quartic = (x**2 + y**2 + z**2 + 3.75) ** 2 - 16 * (x**2 + y**2)
        expected = [origin + t.real * direction for t in quartic.roots() if t.imag == 0 and t.real > 0]
        for points in (next(found), next(found)):
            assert len(points) == len(expected), (origin, direction)
            assert_allclose(points, expected, atol=1e-8)


def test_a_ray_through_the_poles_and_the_seam_of_a_sphere_hits_twice(vecscope):
    _, *hits, on, off = shape(
        vecscope,
        "S = surface((sin(v) * cos(u), sin(v) * sin(u), cos(v)), u: (0, 2pi), v: (0, pi))",
        "intersect(ray((0, 0, 3), (0, 0, -1)), S)",
        "intersect(ray((3, 0, 0), (-1, 0, 0)), S)",
        "contains(S, (0, 0, -1))",
        "contains(S, (0, 0, 0.999999))",
    )
    for hit, axis in zip(hits, ([0, 0, 1], [1, 0, 0]), strict=True):
        assert_allclose(hit["points"], [axis, -np.array(axis)], atol=1e-9)
        assert_allclose(np.abs(hit["normal"]), axis, atol=1e-7)
    assert (on, off) == (True, False)


@pytest.mark.parametrize(
    ("made", "field", "size"),
    [
        ("S = curve(P + t n, t: (0, 2))", "length", 6),
        ("S = curve(sin(x), x: (0, pi))", "length", mpmath.quad(lambda x: mpmath.hypot(1, mpmath.cos(x)), [0, np.pi])),
        ("S = curve(sqrt(1 - x^2), x: (-2, 2))", "length", np.pi),
        ("S = curve((cos(t)^3, sin(t)^3), t: (0, 2pi))", "length", 6),
        ("S = curve(expm(t * [[-1, -2], [2, -1]]) * G, t: (0, 5))", "length", 5**0.5 * (1 - np.exp(-5))),
        ("S = curve(rotation((0, 0, 1), t) * n, t: (0, 1))", "length", 5**0.5),
        ("S = curve(sqrt(1 - x^2), x: (-1.37, 2.1))", "length", np.pi),
        ("S = curve(1 / x, x: (-1, 2))", "length", None),
        ("S: x^2 / 4 + y^2 = 1", "length", 8 * mpmath.ellipe(0.75)),
        ("S: x^2 + y^2 + z^2 = 4", "area", 16 * np.pi),
        ("S = surface((r cos(a), r sin(a), r^2), r: (0, 1), a: (0, 2pi))", "area", np.pi / 6 * (5**1.5 - 1)),
        ("S = scale((3, 2, 1)) * surface(0, x: (0, 1), y: (0, 1))", "area", 6),
    ],
)
def test_lengths_and_areas(vecscope, made, field, size):
    [found] = shape(vecscope, made)
    assert found[field] == (None if size is None else pytest.approx(float(size), rel=1e-6))


@pytest.mark.parametrize(
    ("made", "point", "distance"),
    [
        ("S: y = x^2", (0, 2), 7**0.5 / 2),
        ("S: y = exp(x)", (1, 0), ROOT2),
        ("S: x^4 + y^4 = 2", (3, 3), 2 * ROOT2),
        ("S: x^2 + y^2 + z^2 = 4", (0, 0, 0), 2),
        ("S = curve((cos(t), sin(t), t / 50), t: (0, 200))", (2, 0, 20 * np.pi / 50), 1),
    ],
)
def test_the_distance_from_a_point(vecscope, made, point, distance):
    assert shape(vecscope, made, f"distance(S, {typed(point)})")[1] == pytest.approx(distance, rel=1e-9)


def test_a_plane_cuts_a_cone_in_each_conic(vecscope):
    planes = ["z = 2", "z = x / 2 + 1", "z = x + 1", "x + 0z = 1", "x + 0z = 0", "z = 0"]
    given = "S: x^2 + y^2 = z^2\n" + "\n".join(f"Q{i}: {plane}" for i, plane in enumerate(planes))
    _, *cuts, on = shape(
        vecscope, given, *(f"intersect(S, Q{i}).curve" for i in range(6)), "contains(item2, (2, 0, 2))"
    )
    assert [cut["kind"] for cut in cuts] == [
        "circle",
        "ellipse",
        "parabola",
        "hyperbola",
        "pair of crossing lines",
        "point",
    ]
    assert_allclose(cuts[1]["center"], [2 / 3, 0, 4 / 3], atol=1e-12)
    assert on


def test_a_matrix_moves_an_equation(vecscope):
    _, image, on, tilted = shape(
        vecscope,
        "S: x^2 + y^2 = 1\nW: y = sin(x)",
        "A S",
        "contains(A W, A (1, sin(1)))",
        "contains(rotation((1, 2, 3), 1) * S, rotation((1, 2, 3), 1) * (0.6, 0.8, 0))",
    )
    assert_allclose(image["semi_axes"], np.linalg.svd([[2, 1], [1, 3]])[1])
    assert on and tilted


def test_a_list_on_one_side_gives_level_sets(vecscope):
    [circles] = shape(vecscope, "S: x^2 + y^2 = [1, 4, 9]")
    assert [circle["semi_axes"] for circle in circles] == [[1, 1], [2, 2], [3, 3]]


FORMULAS = [
    "a^3 - b / (2 + a^2)",
    "sin(a b) + cos(a) * tan(b / 4) - atan2(a, b) + atan(b)",
    "exp(-abs(a)) + log(1 + b^2) + sqrt(a^2 + 1) + asin(sin(b)) + acos(cos(a))",
    "min(a, b, 0.3) + max(a, 0) + clamp(b, -1, 1) + lerp(a, b, 0.2) + sign(a)",
    "floor(a) + ceil(b) + round(a b) + fract(b) + a % 0.7",
    "if(a > 0 and not b >= 1 or a < -1, a b, 2^a)",
    "triple(n, (a, b, 1), cross((b, 1, a), n)) + normalize((a, b, 1)).z",
    "(translate(n) * point(a, b, 1)).y^3 + det([[a, b], [b^2, 1]])",
    "sum([a^i / (i + 1) for i in range(5) if i != 2]) + distance(P, (a, b))",
    "det(A - a I) + |[a 1; 2 b] (1, b)| + trace([A (a, b)] [1 0; 0 1; b a])",
    "eigen([[a, b], [b, 1]]).values[0] + length(project((a, b, 1), n))",
    "(perspective(1, 1, 1, 9) * point(a, b, a - 9)).x",
]


@pytest.mark.parametrize("formula", FORMULAS)
def test_a_graph_has_the_heights_that_the_interpreter_gives(vecscope, formula):
    places = list(itertools.product([-1.7, 0.4, 2.2], [-0.9, 1.3]))
    casts = [f"intersect(segment(({a}, {b}, -99), ({a}, {b}, 99)), S).point.z" for a, b in places]
    _, *found = shape(vecscope, f"g(a, b) = {formula}\nS: z = g(x, y)", *casts, *(f"g{place}" for place in places))
    assert_allclose(found[:6], found[6:], atol=1e-9)


@pytest.mark.parametrize(
    ("scene", "severity", "words"),
    [
        ("S: 0x = 0", "warning", "every point"),
        ("S: 0x = 1", "warning", "no point"),
        ("S: A (x, y) = (1, 2)", "error", "must be a number"),
        ("S: x + A = y", "error", "cannot be added"),
        ("S = curve((t, t), t: 3)", "error", "two finite numbers"),
        ("S = curve((t, t, t, t), t: (0, 1))", "error", "4D vector"),
        ("S = surface((u, u), u: (0, 1))", "error", "two parameters"),
        ("S: y = x^2\nd = distance(S, line((0, -1), (1, -1)))", "error", "no method"),
        ("S: z = x y\nd = intersect(S, S)", "error", "no test"),
        ("S: y = x^2\nd = [[1, 1], [1, 1]] * S", "warning", "flattened"),
    ],
)
def test_what_has_no_answer_says_so(vecscope, scene, severity, words):
    [problem] = vecscope.report(f"{GIVEN}{scene}\n", status=None)["diagnostics"]
    assert problem["severity"] == severity
    assert words in problem["message"]


@pytest.mark.parametrize(
    "made", ["S: y = 1 / (x - 1)", "S: y = tan(x)", "S: y + y^3 = 9 / (x - 1)", "S = curve(tan(x), x: (-3, 3))"]
)
def test_a_pole_is_not_drawn_as_an_upright_line(vecscope, made):
    scene = f'view {{fit: aabb((-3, -3), (3, 3))}}\n{made} {{color: "#ff0000", label: false}}\n'
    pixels = np.asarray(Image.open(vecscope.render(scene, "pole.png", "--size", "300x300")).convert("RGB")).astype(int)
    is_red = pixels[..., 0] - pixels[..., 1] > 100
    assert is_red.sum() > 300
    assert is_red.mean(axis=0).max() < 0.5
