"""Intersections and distances, above all where they touch, graze, or have no size."""

from math import sqrt

import pytest
from support.values import assert_matches

SHAPES = """
T = triangle((0, 0, 2), (6, 0, 2), (0, 3, 2))
floor = plane((0, 0, 0), (0, 0, 7))
box = aabb((1, 1, 1), (3, 5, 7))
ball = sphere((0, 0, 0), 13)
can = cylinder((0, 0, 0), (0, 0, 10), 5)
pill = capsule((0, 0, 0), (0, 0, 10), 5)
down = (0, 0, -1)
east = (1, 0, 0)
"""

MISS = {"hit": False, "t": None, "point": None}


def hit(t, **fields):
    return {"hit": True, "t": t, **fields}


def touch(t, **fields):
    return hit(t, boundary=True, **fields)


QUERIES = {
    "intersect(ray((3, 1, 8), 2 * down), T)": hit(3, point=[3, 1, 2], u=1 / 2, v=1 / 3, distance=6, front=True),
    "intersect(ray((3, 1, 0), -down), T)": hit(2, front=False, normal=[0, 0, 1], boundary=False),
    "intersect(ray((3, 1, 0), -down), T, cull: true)": MISS,
    "intersect(ray((3, 1, 0), down), T)": MISS,
    "intersect(line((3, 1, 0), (3, 1, -1)), T)": hit(-2),
    "intersect(segment((3, 1, 5), (3, 1, 2)), T)": touch(1),
    "intersect(segment((3, 1, 5), (3, 1, 2.001)), T)": MISS,
    "intersect(ray((3, 1.5, 5), down), T)": touch(3),
    "intersect(ray((6, 0, 5), down), T)": touch(3, u=1, v=0),
    "intersect(ray((3, -1e-7, 5), down), T)": MISS,
    "intersect(ray((3, -2, 5), down), T)": {**MISS, "gap": 2},
    "intersect(ray((-4, 1, 2), east), T)": hit(4, point=[0, 1, 2]),
    "intersect(ray((-4, 1, 3), east), T)": MISS,
    "intersect(ray((1, 0, 1), down), triangle((0, 0), (2, 0), (4, 0)))": hit(1, u=None),
    "intersect(ray((1, 1, 0), east), floor)": hit(0),
    "intersect(ray((1, 1, 3), east), floor)": {**MISS, "gap": 3},
    "intersect(ray((0, 0, 1), (1, 0, -1e-7)), floor)": hit(1e7, normal=[0, 0, 1]),
    "intersect(ray((-1, 2, 2), east), box)": hit(2, t_enter=2, t_exit=4, normal=[-1, 0, 0], inside=False),
    "intersect(ray((-1, 1, 2), east), box)": touch(2),
    "intersect(ray((-1, 5, 7), (1, -0.0, 0)), box)": touch(2),
    "intersect(ray((0, 2, 2), (1, -1, 0)), box)": touch(1, t_enter=1, t_exit=1),
    "intersect(ray((1.5, 2, 2), east), box)": hit(1.5, t_enter=-0.5, inside=True, normal=[1, 0, 0]),
    "intersect(ray((3, 2, 2), east), box)": touch(0, inside=False),
    "intersect(ray((4, 2, 2), east), box)": MISS,
    "intersect(segment((2, 2, 2), (2, 3, 3)), box)": hit(0, inside=True),
    "intersect(ray((0, 2, 2), east), aabb((2, 2, 2), (2, 2, 2)))": hit(2),
    "intersect(ray((-5, 0, 0), east), obb((0, 0, 0), (1, 1, 1), rotation(down, 45°)))": hit(5 - sqrt(2)),
    "intersect(ray((-20, 5, 0), east), ball)": hit(8, t_exit=32, normal=[-12 / 13, 5 / 13, 0]),
    "intersect(ray((-20, 5, 12), east), ball)": touch(20),
    "intersect(ray((-20, 15, 0), east), ball)": {**MISS, "gap": 2},
    "intersect(ray((0, 0, 0), east), ball)": hit(13, inside=True),
    "intersect(ray((-1e+9, 5, 0), east), ball).point": [-12, 5, 0],
    "intersect(ray((0, 0, 0), east), sphere((4, 0, 0), 0))": hit(4),
    "intersect(ray((-9, 3, 4), east), can)": hit(5, normal=[-0.8, 0.6, 0]),
    "intersect(ray((3, 0, 20), down), can)": hit(10, t_exit=20, normal=[0, 0, 1]),
    "intersect(ray((3, 4, 20), down), can)": touch(10),
    "intersect(ray((-9, 3, 10), east), can)": touch(5),
    "intersect(ray((-9, 0, 13), east), can)": MISS,
    "intersect(ray((-9, 0, 13), east), pill)": hit(5, normal=[-0.8, 0, 0.6]),
    "intersect(ray((3, 0, 20), down), pill)": hit(6, t_exit=24),
    "intersect(ray((0, 0, 9), down), capsule((0, 0, 1), (0, 0, 1), 2))": hit(6),
    "intersect(ray((-9, 0, 0), east), scale((3, 1, 1)) * sphere((0, 0, 0), 1))": hit(
        6, local_ray={"origin": [-3, 0, 0]}
    ),
    "intersect(ray((0, 0, 0), (0, 0, 0)), ball)": None,
    "nearest(intersect(ray((0, 0, 0), east), sphere([(9, 0), (-2, 0), (5, 0), (3, 7)], 1)))": hit(4, index=2),
    "intersect(segment((0, 0), (8, 0)), segment((2, -3), (2, 1)))": hit(0.25, s=0.75, relation="crossing"),
    "intersect(segment((0, 0), (8, 0)), segment((2, 0), (2, 1)))": touch(0.25, s=0),
    "intersect(segment((0, 0), (8, 0)), segment((12, 0), (4, 0)))": hit(0.5, relation="overlapping"),
    "intersect(segment((0, 0), (8, 0)), segment((8, 0), (9, 0)))": hit(1, relation="overlapping"),
    "intersect(segment((0, 0), (8, 0)), segment((9, 0), (12, 0)))": {**MISS, "relation": "apart", "gap": 1},
    "intersect(segment((0, 0), (8, 0)), segment((0, 2), (8, 2)))": {**MISS, "relation": "parallel", "gap": 2},
    "intersect(line((0, 0), (8, 0)), line((2, -3, 1), (2, 1, 1)))": {**MISS, "relation": "skew", "gap": 1},
    "intersect(segment((2, 0), (2, 0)), segment((0, 0), (8, 0))).point": [2, 0, 0],
    "intersect(box, aabb((3, 5, 7), (9, 9, 9)))": {"hit": True, "boundary": True},
    "intersect(box, aabb((3.5, 1, 1), (9, 9, 9)))": {"hit": False, "gap": 0.5},
    "intersect(ball, sphere((0, 15, 0), 2))": {"hit": True, "boundary": True},
    "intersect(box, sphere((6, 9, 3), 4.9)).hit": False,
    "intersect(box, sphere((6, 9, 3), 5)).hit": True,
    "intersect(T, triangle((1, 1, 2), (2, 1, 2), (1, 2, 2))).hit": True,
    "intersect(T, triangle((6, 3, 2), (5, 3, 2), (6, 2, 2))).hit": False,
    "intersect(floor, plane((0, 0, 1), down)).hit": False,
    "intersect(floor, plane((5, 5, 0), down)).hit": True,
    "intersect(cylinder((0, 0, 0), (1, 0, 1), 1), aabb((5, 5, 5), (7, 7, 7))).hit": False,
    "intersect(can, cylinder((10, 0, 3), (10, 0, 30), 5))": {"hit": True, "boundary": True, "axis": [1, 0, 0]},
    "intersect(can, cylinder((0, 0, 9), (0, 0, 30), 5))": {"boundary": False, "depth": 1, "axis": [0, 0, 1]},
    "intersect(pill, capsule((-9, 7, 5), (9, 7, 5), 3))": {"boundary": False, "depth": 1, "axis": [0, 1, 0]},
    "intersect(sphere((0, 0, 5), 1), cylinder((0, 0, 0), (0, 0, 10), 2)).depth": 3,
    "intersect(box, sphere((1.5, 3, 4), 0))": {"boundary": False, "depth": 0.5, "axis": [-1, 0, 0]},
    "intersect(ray((-1e+7, 0, 1), east), cone((0, 0, 2), (0, 0, 0), 2e-3)).point": [-1e-3, 0, 1],
    "intersect(ray((-1e+7, 1.1e-3, 1), east), cone((0, 0, 2), (0, 0, 0), 2e-3)).hit": False,
    "intersect(ray((-9, 0, 0), east), scale((5, 1, 1)) * sphere((0, 3, 0), 1)).gap": 2,
    "distance(triangle((0, 0), (4e-90, 0), (0, 4e-90)), (1e-90, 1e-90, 2e-90))": None,
    "contains(segment((0, 0), (0.7, 2.1)), (0.1, 0.3))": True,
    "contains(segment((0, 0), (0.7, 2.1)), (0.1, 0.3000001))": False,
    "contains(T, [(3, 1.5, 2), (3, 1.6, 2), (1, 1, 2.001)])": [True, False, False],
    "contains(polygon([(0, 0), (4, 0), (4, 4), (2, 1), (0, 4)]), [(2, 2), (2, 1), (0.5, 1)])": [False, True, True],
    "contains(translate((-0.3, 0, 0)) * segment((0.1 + 0.2, 0), (1, 1)), (0, 0))": True,
    "closest(box, [(2, 2, 2), (9, 9, 2)])": [[2, 2, 2], [3, 5, 2]],
    "closest(T, (-1, -1, 9))": [0, 0, 2],
    "distance(can, (8, 0, 14))": 5,
    "distance(ball, (1, 1, 1))": 0,
    "barycentric(T, (3, 1, 2))": [1 / 6, 1 / 2, 1 / 3],
    "barycentric(triangle((0, 0), (1, 1), (2, 2)), (1, 1))": None,
    "triangle((0, 0), (1, 1), (2, 2))": {"area": 0, "normal": None},
}


@pytest.fixture(scope="module")
def answers(module_vecscope):
    return dict(zip(QUERIES, module_vecscope.each(list(QUERIES), given=SHAPES), strict=True))


@pytest.mark.parametrize("query", QUERIES)
def test_query(answers, query):
    assert_matches(answers[query], QUERIES[query], 1e-9)


def test_every_miss_says_why(answers):
    misses = {
        query: answer for query, answer in answers.items() if isinstance(answer, dict) and answer.get("hit") is False
    }
    assert len(misses) > 10
    assert [query for query, answer in misses.items() if not answer["why"]] == []
