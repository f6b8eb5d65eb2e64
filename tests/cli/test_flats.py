"""Lines, planes and subspaces against an oracle in fractions. VECSCOPE_FLAT_PAIRS lengthens the random runs."""

import math
import os
import random
import re
from fractions import Fraction

import numpy as np
import pytest
from support.flats import Flat, dot, orthogonal, plus, random_flat, typed

PAIRS = int(os.environ.get("VECSCOPE_FLAT_PAIRS", "25"))
UNITS = [Fraction(1), Fraction(1, 10), Fraction(1, 3), Fraction(1000), Fraction(1, 100000)]


def exact(numbers):
    return tuple(map(Fraction, numbers))


def as_flat(shape):
    """Of a point, a line or a plane in JSON."""
    if isinstance(shape, list):
        return Flat(exact(shape), [])
    if "direction" in shape:
        return Flat(exact(shape["a"]), [exact(shape["direction"])])
    return Flat(exact(shape["point"]), Flat((), [exact(shape["normal"])]).normals)


def assert_within(inner, outer, unit):
    size = unit + max(map(abs, inner.point))
    assert outer.squared_distance(Flat(inner.point, [])) <= (size / 10**10) ** 2
    for direction in inner.directions:
        assert 1 - Flat(inner.point, [direction]).squared_cosine(outer) <= Fraction(1, 10**20)


def assert_same(shape, wanted, unit):
    found = as_flat(shape)
    assert len(found.directions) == len(wanted.directions)
    assert_within(found, wanted, unit)


def image_of(flat, mapping):
    start = mapping(flat.point)
    return Flat(start, orthogonal([plus(mapping(plus(flat.point, v)), start, -1) for v in flat.directions]))


def random_cases(seed, unit, count):
    chance = random.Random(seed)
    for _ in range(count):
        first = random_flat(chance, chance.choice([1, 2]), unit)
        second = random_flat(chance, chance.choice([1, 2]), unit, first)
        point = random_flat(chance, 1, unit, first).point
        yield first, second, point, (first.in_a_scene(chance), second.in_a_scene(chance), "point" + typed(point))


QUERIES = {
    "meet": "intersect(F, G)",
    "apart": "distance(F, G)",
    "way": "closest(F, G)",
    "turn": "angle(F, G)",
    "alike": "are_parallel(F, G)",
    "square": "are_perpendicular(F, G)",
    "holds": "contains(F, G)",
    "shadow": "project(G, F)",
    "mirror": "reflect(G, F)",
    "foot": "project(X, F)",
    "image": "reflect(X, F)",
    "height": "distance(X, F)",
    "on": "contains(F, X)",
    "beside": "parallel(X, F)",
}


def scene_of(cases):
    lines = []
    for i, (*_, sources) in enumerate(cases):
        lines += [f"{name}{i} = {source}" for name, source in zip("FGX", sources, strict=True)]
        lines += [f"{name}{i} = " + re.sub(r"\b([FGX])\b", rf"\g<1>{i}", query) for name, query in QUERIES.items()]
    return "\n".join(lines)


def check_pair(found, first, second, point, unit):
    squared = first.squared_distance(second)
    shared = first.shared_directions(second)
    is_parallel = len(shared) == min(len(first.directions), len(second.directions))
    assert found["meet"]["hit"] == (squared == 0)
    if squared == 0:
        common = as_flat(found["meet"][["point", "line", "plane"][len(shared)]])
        assert_within(common, first, unit)
        assert_within(common, second, unit)
        assert found["meet"]["relation"] == ("overlapping" if is_parallel else "crossing")
    else:
        assert found["meet"]["relation"] == ("parallel" if is_parallel else "skew")
    assert found["apart"] == pytest.approx(math.sqrt(squared), rel=1e-9, abs=0)
    assert found["way"]["length"] == pytest.approx(math.sqrt(squared), rel=1e-9, abs=0)
    assert_within(as_flat(found["way"]["a"]), first, unit)
    assert_within(as_flat(found["way"]["b"]), second, unit)

    cosine = first.squared_cosine(second)
    assert found["turn"] == pytest.approx(math.atan2(math.sqrt(1 - cosine), math.sqrt(cosine)), rel=1e-9, abs=0)
    assert (found["alike"], found["square"]) == (is_parallel, cosine == 0)
    assert found["holds"] == (squared == 0 and len(shared) == len(second.directions))
    assert_same(found["shadow"], image_of(second, first.foot), unit)
    assert_same(found["mirror"], image_of(second, first.mirrored), unit)

    height = first.squared_distance(Flat(point, []))
    assert_same(found["foot"], Flat(first.foot(point), []), unit)
    assert_same(found["image"], Flat(first.mirrored(point), []), unit)
    assert found["height"] == pytest.approx(math.sqrt(height), rel=1e-9, abs=0)
    assert found["on"] == (height == 0)
    assert_same(found["beside"], Flat(point, first.directions), unit)


@pytest.mark.parametrize("unit", UNITS, ids=str)
def test_every_query_of_two_lines_or_planes(vecscope, unit):
    cases = list(random_cases(str(unit), unit, PAIRS))
    report = vecscope.report(scene_of(cases), "--budget", 100)
    assert report["diagnostics"] == []
    wrong = []
    for i, (first, second, point, sources) in enumerate(cases):
        try:
            check_pair({name: report["values"][f"{name}{i}"] for name in QUERIES}, first, second, point, unit)
        except AssertionError as error:
            wrong.append((sources, str(error)[:200]))
    assert wrong == []


@pytest.mark.parametrize("unit", UNITS[:3], ids=str)
def test_three_planes(vecscope, unit):
    chance = random.Random(3)
    triples = []
    for _ in range(PAIRS):
        first = random_flat(chance, 2, unit)
        second = random_flat(chance, 2, unit, first)
        # A third plane along the common line of the others makes a sheaf or a prism.
        edge = Flat(first.point, first.shared_directions(second))
        triples.append((first, second, random_flat(chance, 2, unit, edge)))
    sources = [f"intersect({', '.join(plane.in_a_scene(chance) for plane in planes)})" for planes in triples]
    for planes, source, found in zip(triples, sources, vecscope.each(sources, "--budget", 100), strict=True):
        normals = [plane.normals[0] for plane in planes]
        rank = len(orthogonal(normals))
        is_solvable = (
            len(orthogonal([(*n, dot(n, plane.point)) for n, plane in zip(normals, planes, strict=True)])) == rank
        )
        assert found["hit"] == is_solvable, source
        for plane in planes if is_solvable else []:
            assert_within(as_flat(found[["plane", "line", "point"][rank - 1]]), plane, unit)


def test_the_circle_of_a_sphere_lies_on_both_surfaces(vecscope):
    chance = random.Random(4)
    one = Fraction(1)
    cases = [
        (random_flat(chance, 2, one), random_flat(chance, 1, one).point, chance.randint(1, 6), chance.randint(1, 9))
        for _ in range(2 * PAIRS)
    ]
    cuts = vecscope.each([f"intersect({p.in_a_scene(chance)}, sphere({typed(c)}, {r}))" for p, c, r, _ in cases])
    pairs = vecscope.each(
        [f"intersect(sphere({typed(c)}, {r}), sphere({typed(p.point)}, {s}))" for p, c, r, s in cases]
    )
    for (plane, center, r, s), cut, pair in zip(cases, cuts, pairs, strict=True):
        squared = r * r - plane.squared_distance(Flat(center, []))
        assert (cut["circle"] is not None, cut["point"] is not None) == (squared >= 0, squared == 0)
        if squared >= 0:
            assert cut["circle"]["radius"] == pytest.approx(math.sqrt(squared))
            assert_same(cut["circle"]["center"], Flat(plane.foot(center), []), one)
        apart = Flat(center, []).squared_distance(Flat(plane.point, []))
        assert (pair["circle"] is not None) == (apart > 0 and (r - s) ** 2 <= apart <= (r + s) ** 2)
        for middle, radius in [(center, r), (plane.point, s)] if pair["circle"] else []:
            offset = math.dist(middle, pair["circle"]["center"])
            assert math.hypot(offset, pair["circle"]["radius"]) == pytest.approx(radius)


def as_python(text):
    """Blackboard arithmetic as an expression of Python, with vectors."""
    text = text.replace("−", "-").replace(" · ", " @ ").replace("·", "*").replace("²", "**2").replace("×", "^")
    text = re.sub(r"\|([^|]+)\|", r"abs(\1)", re.sub(r"‖([^‖]+)‖", r"norm(\1)", text))
    text = re.sub(r"√(\d+)", r"√(\1)", text)
    text = re.sub(r"(?<=[\d)])(?=[(√xyzst])|(?<=\b[st]) (?=\()", "*", text).replace("√", "sqrt")
    part = r"(?:[^(),]|sqrt\(\d+\))+"
    return re.sub(rf"\(({part}(?:, {part})+)\)", r"vector(\1)", text)


class Arrow(np.ndarray):
    def __xor__(self, other):
        return np.cross(self, other).view(Arrow)


def calculated(text, **variables):
    names = {"sqrt": math.sqrt, "norm": np.linalg.norm, "vector": lambda *parts: np.array(parts, float).view(Arrow)}
    return eval(as_python(text), {**names, **variables})


def test_each_side_of_each_step_has_the_same_value(vecscope):
    cases = list(random_cases(5, Fraction(1), PAIRS))
    steps = vecscope.report(scene_of(cases), "--steps", "--budget", 100)["steps"]
    checked = 0
    for line in (line for working in steps.values() for line in working):
        sides = [side for side in line.split(" ≈ ")[0].split(" = ")[1:] if re.fullmatch(r"[\d −+·×/√²(),|‖]+", side)]
        # A subspace's working writes a dot product just as it writes a multiple.
        if any(re.search(r",[^()]*\)·\(", side) for side in sides):
            continue
        for side in sides[1:]:
            assert calculated(side) == pytest.approx(calculated(sides[0])), line
            checked += 1
    assert checked > 20 * PAIRS


def test_the_equation_and_the_parametric_form_describe_the_shape(vecscope):
    chance = random.Random(6)
    flats = [random_flat(chance, chance.choice([1, 2]), Fraction(1)) for _ in range(3 * PAIRS)]
    for flat, found in zip(flats, vecscope.each([flat.in_a_scene(chance) for flat in flats]), strict=True):
        points = [[*calculated(found["parametric"], s=s, t=t), 0][:3] for s, t in [(0, 0), (1, 2), (-3, 1)]]
        spanned = orthogonal([plus(exact(p), exact(points[0]), -1) for p in points])
        assert len(spanned) >= len(flat.directions)
        for p in points:
            assert_within(Flat(exact(p), []), flat, 1)
            for equation in found["equation"].split(", "):
                sides = [calculated(side, **dict(zip("xyz", p, strict=True))) for side in equation.split(" = ")]
                assert sides == pytest.approx([sides[0]] * len(sides), abs=1e-9), found["equation"]


GIVEN = """
P: 2x + y - z = 3
Q: x - y + 3z = 2
l: y = 2x + 1
m: 2x + 3y = 6
A = point(1, 3, 4)
L = line(point(1, 0, 2), direction: (1, -1, 1))
K = line(point(0, 0, 0), point(1, 2, 2))
"""

TEXTS = {
    "P": "a plane: 2x + y - z = 3, or (0, 3, 0) + s (1, -2, 0) + t (0, 1, 1)",
    "l": "a line: y = 2x + 1, or (0, 1) + t (1, 2)",
    "m.equation": "2x + 3y = 6",
    "L": "a line: (1, 0, 2) + t (1, -1, 1)",
    "K.equation": "x = y/2 = z/2",
    "plane((1, 0, 0), (0, 2, 0), (0, 0, 3)).equation": "6x + 3y + 2z = 6",
    "intersect(P, Q)": "a line: (1, 2, 1) + t (2, -7, -3)",
    "intersect(l, m).xy": "(0.375, 1.75)",
    "intersect(P, plane(4, 2, -2, -6))": "the same plane: 2x + y - z = 3",
    "intersect(P, L)": "no common point: they are parallel, and √6/2 apart",
    "intersect(P, K)": "a point: (3/2, 3, 3), at t = 3/2",
    "intersect(sphere((0, 0, 0), 5), plane(0, 0, 1, -5))": "a point: they touch at (0, 0, 5)",
    "intersect(plane(1, 0, 0, 0), plane(0, 1, 0, 0), plane(1, 1, 0, -1))": (
        "no common point: the planes meet in pairs, in three parallel lines"
    ),
    "parallel((1, 1), m).equation": "2x + 3y = 5",
    "perpendicular((0, 0), l).equation": "y = -(1/2)x",
    "perpendicular(A, P)": "a line: (1, 3, 4) + t (2, 1, -1)",
    "perpendicular(A, K).direction": "(2, 1, -2)",
    "perpendicular_line(L, K).direction": "(-4, -1, 3)",
    "perpendicular_plane(A, L).equation": "x - y + z = 2",
    "perpendicular_bisector(segment((0, 0), (4, 2))).equation": "y = -2x + 5",
    "plane_bisector((0, 0), (4, 2)).equation": "2x + y = 5",
    "midpoint(A, point(3, 3, 0))": "point(2, 3, 2)",
    "plane(K, parallel(A, K)).equation": "2x - 2y + z = 0",
    "complement(K)": "a plane: span((-2, 1, 0), (-2, 0, 1)), or x + 2y + 2z = 0",
    "K.dimension": "1",
    "plane(A, L.direction, K.direction).equation": "4x + y - 3z = -5",
    "[P == plane(4, 2, -2, -6), P == Q, K == span((2, 4, 4)), K != L, P == L]": "[true, false, true, true, false]",
    "span((1, 0, 0, 1), (0, 1, 0, 0)) == span((1, 1, 0, 1), (1, -1, 0, 1))": "true",
    "span((1, 0, 0, 1), (0, 1, 0, 0)) == span((1, 1, 0, 1), (1, -1, 0, 2))": "false",
    "intersect(span((1, 0, 0, 1), (0, 1, 0, 0)), span((1, 1, 0, 1), (0, 0, 1, 0)))": "a line: span((1, 1, 0, 1))",
    "intersect(span((1, 2, 3)), null_space([[1, 1, 1]])).dimension": "0",
    "project(sphere(A, 2), P).radius": "2",
    "distance(point(3e200, 4e200, 0), line((0, 0, 0), (0, 0, 1)))": "5e200",
    "null_space([[1, 2, 3]]).coefficients": "(1, 2, 3)",
    "distance(intersect(P, K), point(0, 3, 3))": "1.5",
    "degrees(angle(segment((0, 0), (1, 0)), ray((0, 0), (-1, 1))))": "135",
    "degrees(angle(segment((0, 0), (1, 0)), line((0, 0), (-1, 1))))": "45",
    "degrees(angle(A, A + (1, 0, 0), A + (2, 1, 0)))": "135",
    "reflect(triangle((0, 0), (1, 0), (0, 2)), line((0, 0), (1, 1))).c": "point(2, 0, 0)",
    "[are_collinear((0, 0), (1, 2), (3, 6)), are_coplanar(A, (1, 0, 0), (0, 1, 0), (0, 0, 1))]": "[true, false]",
}


def test_answers_are_written_as_on_paper(vecscope):
    scene = GIVEN + "".join(f"item{i} = {source}\n" for i, source in enumerate(TEXTS))
    lines = vecscope("eval", "-", stdin=scene).out.splitlines()[-len(TEXTS) :]
    assert {source: line.split(" = ", 1)[1] for source, line in zip(TEXTS, lines, strict=True)} == TEXTS


@pytest.mark.parametrize(
    ("source", "step"),
    [
        ("distance(A, P)", "|2·1 + 3 − 4 − 3| / √6"),
        ("intersect(K, P)", "2(t) + (2t) − (2t) = 3"),
        ("intersect(L, Q)", "(1 + t) − (−t) + 3(2 + t) = 2"),
        ("intersect(l, m)", "x = (1·3 − 6·1) / (−2·3 − 2·1) = 3/8"),
        ("angle(L, Q)", "|5| / (√3·√11) = 5/√33"),
        ("plane(A, K)", "plane: 2x − 2y + z = 0"),
    ],
)
def test_the_working_has_the_users_coefficients(vecscope, source, step):
    assert step in "\n".join(vecscope.report(f"{GIVEN}item = {source}", "--steps")["steps"]["item"])


def test_a_degenerate_case_is_an_answer_that_says_why(vecscope):
    reasons = {
        "plane((0, 0, 0), (1, 2, 3), (2, 4, 6))": "lie on one line",
        "plane(A, u: (1, 1, 0), v: (2, 2, 0))": "parallel",
        "plane(L, K)": "skew",
        "plane(L, L)": "the same line",
        "plane(point(2, 4, 4), K)": "lies on the line",
        "plane(0, 0, 0, 1)": "no x, y or z",
        "perpendicular(point(2, 4, 4), K)": "a whole plane of lines",
        "perpendicular_line(L, L)": "parallel",
        "perpendicular_bisector(A, A)": "coincide",
        "intersect(P, Q).point": "a line",
        "distance(intersect(P, L), A)": "do not meet",
        "complement(P)": "origin",
        "angle(span((0, 0, 0)), P)": "length 0",
        "intersect(span((1, 0, 0), (0, 1, 0), (0, 0, 1)), P)": "all of space",
    }
    found = vecscope.report(GIVEN + "\n".join(reasons))["diagnostics"]
    assert [one["severity"] for one in found] == ["warning"] * len(reasons)
    for reason, one in zip(reasons.values(), found, strict=True):
        assert reason in one["message"]


@pytest.mark.parametrize("source", ["plane(A, (1, 0, 0), (0, 1, 0))", "plane(A, K.b, (0, 1, 0))", "parallel(L, K)"])
def test_each_hint_works_when_followed(vecscope, source):
    (error,) = vecscope.report(GIVEN + source, status=1)["diagnostics"]
    hints = error["suggestion"].removeprefix("write ").split(" or ")
    assert None not in vecscope.each(hints, given=GIVEN)
