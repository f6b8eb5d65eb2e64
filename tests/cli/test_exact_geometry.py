"""Polygons, lines and planes on a small lattice, against exact fractions. There, ties are the usual case."""

from fractions import Fraction
from itertools import combinations, pairwise, product
from math import sqrt

import numpy as np
import pytest
from support.shapes import TRIALS, generator
from support.solids import cube, obj_text
from support.values import assert_matches, call, literal, rotation_matrix

RANGES = {"line": (None, None), "ray": (0, None), "segment": (0, 1)}


def exact(numbers):
    return np.array([Fraction(int(x)) for x in numbers])


def wedge(u, v):
    return u[0] * v[1] - u[1] * v[0]


def edges_of(corners):
    return list(pairwise([*corners, corners[0]]))


def even_odd_area(corners):
    """Between two heights at which nothing starts, ends or crosses, the width is linear in the height."""
    heights = {p[1] for p in corners}
    for (a, b), (c, d) in combinations(edges_of(corners), 2):
        if wedge(b - a, d - c):
            heights.add(a[1] + (b - a)[1] * wedge(c - a, d - c) / wedge(b - a, d - c))
    area = 0
    for low, high in pairwise(sorted(heights)):
        xs = crossings_at(corners, (low + high) / 2)
        area += (high - low) * (sum(xs[1::2]) - sum(xs[::2]))
    return area


def crossings_at(corners, y):
    spanning = [(a, b) for a, b in edges_of(corners) if (a[1] > y) != (b[1] > y)]
    return sorted(a[0] + (b - a)[0] * (y - a[1]) / (b - a)[1] for a, b in spanning)


def on_outline(corners, p):
    return any(wedge(a - p, b - p) == 0 and (a - p) @ (b - p) <= 0 for a, b in edges_of(corners))


def within(corners, p):
    return on_outline(corners, p) or sum(x > p[0] for x in crossings_at(corners, p[1])) % 2 == 1


@pytest.mark.parametrize(("turned", "away"), [(False, 0), (True, 0), (True, 1e5)])
def test_area_contains_and_rays_follow_the_even_odd_rule(vecscope, turned, away):
    random = generator("polygons", turned, away)
    queries, expected = [], []
    for _ in range(40 * TRIALS):
        corners = [exact(p) for p in 2 * random.integers(0, 5, (random.integers(3, 9), 2))]
        turn = rotation_matrix(random.normal(size=3), random.uniform(0, 3) * turned)
        shift = away * random.normal(size=3)
        points = [exact(p) for p in random.integers(0, 9, (6, 2))]
        outline, placed = ([shift + turn[:, :2] @ p.astype(float) for p in some] for some in (corners, points))
        polygon = f"polygon([{', '.join(map(literal, outline))}])"
        slant = turn @ (0.3, -0.4, 1)
        queries.append(f"{polygon}.area")
        expected.append(float(even_odd_area(corners)))
        for point, at in zip(points, placed, strict=True):
            ray = call("ray", at - slant, slant)
            queries += [
                call("contains", polygon, at),
                call("intersect", ray, polygon),
                call("distance", ray, polygon) + " < 1e-6",
            ]
            inside = within(corners, point)
            expected += [inside, {"hit": inside, "boundary": on_outline(corners, point)}, inside]
    for query, answer, right in zip(queries, vecscope.each(queries, "--budget", 100), expected, strict=True):
        assert_matches(answer, right, 1e-8, query)


@pytest.mark.parametrize("numbers", ["float64", "float32", "fixed"])
def test_a_polygon_that_is_not_flat_has_no_answers(vecscope, numbers):
    twisted = "polygon([(0, 0, 0), (1, 0, 0), (1, 1, 0.02), (0, 1, 0)])"
    cancelling = "polygon([(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1), (0, 1, 0), (1, 0, 0)])"
    queries = [query.format(p) for p in (twisted, cancelling) for query in ("{}.area", "contains({}, (0, 0))")]
    assert vecscope.each(queries, "--numbers", numbers) == [None] * 4


def test_large_outlines_have_their_area(vecscope):
    star = "polygon([(1 + i % 2) * (cos(i * pi / 10000), sin(i * pi / 10000)) for i in range(20000)]).area"
    twice_round = "polygon([(cos(i * pi / 500), sin(i * pi / 500)) for i in range(2000)]).area"
    assert_matches(vecscope.each([star, twice_round]), [20000 * np.sin(np.pi / 10000), 0], 1e-9)


def least_squared_distance(offset, directions, ranges):
    """Of ‖offset + Σ x·direction‖²: the least over all ways to hold some x at an end and leave the others free."""
    found = []
    for held in product(*({None, *ends} for ends in ranges)):
        rest = offset + sum(x * d for x, d in zip(held, directions, strict=True) if x is not None)
        free = [i for i, x in enumerate(held) if x is None]
        rows = [[directions[i] @ directions[k] for k in free] + [-(directions[i] @ rest)] for i in free]
        for i in range(len(free)):
            if rows[i][i]:
                pivot = [x / rows[i][i] for x in rows[i]]
                rows = [
                    pivot if k == i else [x - row[i] * p for x, p in zip(row, pivot, strict=True)]
                    for k, row in enumerate(rows)
                ]
        values = {i: row[-1] for i, row in zip(free, rows, strict=True)}
        if all((ranges[i][0] is None or x >= 0) and (ranges[i][1] is None or x <= 1) for i, x in values.items()):
            rest = rest + sum(x * directions[i] for i, x in values.items())
            found.append(rest @ rest)
    return min(found)


def any_flat(random, kind, in_plane):
    """Its text, a point of it, its directions and their ranges."""
    while True:
        origin, u, v = random.integers(-2, 3, (3, 3)) * (1, 1, 0 if in_plane else 1)
        if np.cross(u, v).any():
            break
    if kind == "plane":
        return call(kind, origin, np.cross(u, v)), exact(origin), [exact(u), exact(v)], [RANGES["line"]] * 2
    return call(kind, origin, u if kind == "ray" else origin + u), exact(origin), [exact(u)], [RANGES[kind]]


def test_distances_of_lines_rays_segments_and_planes(vecscope):
    random = generator("flats")
    queries, expected = [], []
    for index, kinds in enumerate(list(product([*RANGES, "plane"], repeat=2)) * 21 * TRIALS):
        (a, p, ds, ts), (b, q, es, ss) = (any_flat(random, kind, index // 16 % 2) for kind in kinds)
        distance = sqrt(least_squared_distance(p - q, [*ds, *(-e for e in es)], ts + ss))
        shortest = call("closest", a, b)
        queries += [
            call("distance", a, b),
            f"{shortest}.length",
            f"distance({a}, {shortest}.a) + distance({b}, {shortest}.b)",
        ]
        queries.append(call("intersect", a, b) + ".hit")
        expected += [distance, distance, 0, distance == 0]
    for query, answer, right in zip(queries, vecscope.each(queries), expected, strict=True):
        assert_matches(answer, right, 1e-11, query)


@pytest.mark.parametrize("angle", [1e-6, 1e-10, 1e-12, 1e-13, 1e-14, 1e-15])
def test_nearly_parallel_segments_keep_their_distance(vecscope, angle):
    turn = rotation_matrix((1, 2, 3), 1)
    first = call("segment", turn @ (-1, 0, 0), turn @ (1, 0, 0))
    second = call("segment", turn @ (-3, -3 * angle, 0.01), turn @ (2, 2 * angle, 0.01))
    answers = vecscope.each([call("distance", first, second), call("intersect", first, second)])
    assert_matches(answers, [0.01, {"hit": False}], 1e-10)


def test_feet_and_mirror_images(vecscope):
    random = generator("images")
    queries, expected = [], []
    for kind in [*RANGES, "plane"] * 10 * TRIALS:
        flat, origin, directions, _ = any_flat(random, kind, False)
        point, basis = random.normal(size=3), np.array(directions, dtype=float).T
        foot = origin.astype(float) + basis @ np.linalg.lstsq(basis, point - origin.astype(float), rcond=None)[0]
        queries += [call("project", point, flat), call("reflect", call("point", point), flat)]
        expected += [foot, 2 * foot - point]
    assert_matches(vecscope.each(queries), expected)
    assert vecscope.each(["project((1, 2), segment((1, 1), (1, 1)))"]) == [None]


def test_a_mesh_is_its_surface(vecscope):
    vecscope.write("cube.obj", obj_text(*cube()))
    queries = {
        "distance(m, sphere((0, 0, 0), 0.25))": 0.75,
        "distance(scale((2, 1, 1)) * m, cylinder((5, 0, 0), (9, 0, 0), 3))": 3,
        "distance(m, translate((3, 4, 0)) * m)": sqrt(5),
        "distance(line((0, 0, 0), (1, 2, 3)), m)": 0,
        "contains(m, [(0, 0, 0), (1, 0.5, 0)])": [False, True],
    }
    assert_matches(vecscope.each(list(queries), given='m = mesh("cube.obj")'), list(queries.values()))


@pytest.mark.parametrize("angle", 10.0 ** np.arange(-15, -11.9, 0.5))
def test_a_ray_that_is_nearly_parallel_touches_only_what_it_reaches(vecscope, angle):
    """At such angles the error bound of t spans the whole scene."""
    random = generator("grazing", angle)
    queries, expected = [], []
    for _ in range(5 * TRIALS):
        turn = rotation_matrix(random.normal(size=3), random.uniform(0, 3))
        a, b, c = (turn @ corner for corner in [(0, 0, 0), (1, 0, 0), (0, 1, 0)])
        outline = f"([{literal(a)}, {literal(b)}, {literal(c)}])"
        targets = [call("segment", a, b), call("triangle", a, b, c), "polygon" + outline, "polyline" + outline]
        for target, tilt, end in product(targets, [(0, angle, 0), (0, 0, angle)], [1.05, 0.5]):
            start = np.array([3, 0, 0]) + tilt
            queries.append(call("intersect", call("segment", turn @ start, turn @ (end, 0, 0)), target) + ".hit")
            expected.append(end < 1)
    assert [
        query for query, hit, right in zip(queries, vecscope.each(queries), expected, strict=True) if hit != right
    ] == []
