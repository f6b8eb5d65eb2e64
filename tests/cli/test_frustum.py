"""A camera's frustum, in every convention, against the numbers that the camera was made from.

test_shape_oracle.py sets frusta against every other kind of shape.
"""

from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from support.shapes import TRIALS, generator
from support.solids import cube, obj_text
from support.values import Array, assert_matches, call, unit

CONVENTIONS = ["opengl", "direct3d", "vulkan", "webgpu", "unity", "unreal", "godot", "threejs", "bevy"]
LEFT_HANDED = ["direct3d", "unity", "unreal"]
CAMERA = "camera(mat4(1), perspective(90°, 1, 1, {far}), (0, 0, 600, 600))"
FRUSTUM = f"frustum({CAMERA.format(far=100)})"


@dataclass
class View:
    """A camera's text, and the corners of what it sees."""

    text: str
    corners: Array

    def inside(self, shares: Array) -> Array:
        """The point at these shares of the way to the right, to the top and to the far plane."""
        point = self.corners.reshape(2, 2, 2, 3)
        for share in shares[::-1]:
            point = point[0] + share * (point[1] - point[0])
        return point

    def rejecting(self, points: Array) -> list[str]:
        """The planes that have all of these points outside them."""
        names = []
        for index, name in enumerate(["left", "right", "bottom", "top", "near", "far"]):
            a, b, c, _ = (self.corners[i] for i in range(8) if (i >> index // 2) & 1 == index % 2)
            normal = np.cross(b - a, c - a)
            if ((points - a) @ normal * np.dot(self.corners.mean(axis=0) - a, normal) < 0).all():
                names.append(name)
        return names


def any_view(random: np.random.Generator, convention: str) -> View:
    eye, forward, up = random.uniform(-9, 9, 3), unit(random.normal(size=3)), random.normal(size=3)
    right = unit(np.cross(forward, up))
    axes = np.array([-right if convention in LEFT_HANDED else right, np.cross(right, forward), forward])
    near, far = random.choice([0.1, 0.5, 2]), random.choice([5, 20, 1000])
    options = [str(random.choice(["true", "false"])), f'"{convention}"']
    if random.random() < 0.6:
        fov, aspect = random.uniform(0.3, 2.5), random.uniform(0.5, 2)
        projection = call("perspective", fov, aspect, near, far, *options)
        slope = np.tan(fov / 2)
        local = [(x * aspect * slope * d, y * slope * d, d) for d, y, x in product((near, far), (-1, 1), (-1, 1))]
    else:
        xs, ys = np.sort(random.uniform(-5, 5, (2, 2))) + np.array([0, 0.5])
        projection = call("ortho", *xs, *ys, near, far, *options)
        local = [(x, y, d) for d, y, x in product((near, far), ys, xs)]
    view = call("look_at", eye, eye + forward, up, options[1])
    camera = f"camera({view}, {projection}, (0, 0, 800, 600), convention: {options[1]})"
    return View(call("frustum", camera), eye + np.array(local) @ axes)


@pytest.mark.parametrize("convention", CONVENTIONS)
def test_corners_and_points(vecscope: Any, convention: str) -> None:
    random = generator(convention, "points")
    views = [any_view(random, convention) for _ in range(12 * TRIALS)]
    for view, corners in zip(views, vecscope.each([f"{view.text}.corners" for view in views]), strict=True):
        assert_matches(corners, view.corners, 1e-9)

    shares = random.uniform(-0.15, 1.15, (len(views), 20, 3))
    queries = [
        f"contains({view.text}, [{', '.join(call('point', view.inside(share)) for share in own)}])"
        for view, own in zip(views, shares, strict=True)
    ]
    assert vecscope.each(queries) == ((shares >= 0) & (shares <= 1)).all(axis=2).tolist()


def test_the_far_plane_is_where_it_was_typed(vecscope: Any) -> None:
    fars = [3, 20, 100, 1234.5, 1e5, 1e7]
    queries = [f"aabb(frustum({CAMERA.format(far=far)})).min.z" for far in fars]
    assert vecscope.each(queries) == [-far for far in fars]


def test_an_infinite_far_plane_needs_a_distance(vecscope: Any) -> None:
    endless = CAMERA.format(far="inf")
    flat = "camera(mat4(1), ortho(-1, 1, -1, 1, 1, 9), (0, 0, 600, 600))"
    queries = [
        f"frustum({endless})",
        f"frustum({endless}, far: 0.5)",
        f"frustum({endless}, far: 4).volume",
        f"frustum({CAMERA.format(far=100)}, far: 4).volume",
        f"frustum({flat}, far: 4).volume",
    ]
    assert_matches(vecscope.each(queries), [None, None, 84, 84, 12])


def test_a_ray_enters_and_leaves(vecscope: Any) -> None:
    along, across = vecscope.each(
        [f"intersect(ray((0, 0, 0), (0, 0, -2)), {FRUSTUM})", f"intersect(ray((-9, 0, -4), (1, 0, 0)), {FRUSTUM})"]
    )
    assert_matches(along, {"t_enter": 0.5, "t_exit": 50, "normal": [0, 0, 1]})
    assert_matches(across, {"t_enter": 5, "t_exit": 13, "normal": unit([-1, 0, 1])})


@pytest.mark.parametrize("convention", CONVENTIONS)
def test_the_planes_that_reject_a_shape(vecscope: Any, convention: str) -> None:
    random = generator(convention, "outside")
    queries, expected = [], []
    for _ in range(40 * TRIALS):
        view = any_view(random, convention)
        shares = random.uniform(-0.6, 1.6, 3) + random.uniform(-0.4, 0.4, (3, 3))
        a, b, c = points = np.array([view.inside(share) for share in shares])
        box = np.array(list(product(*zip(a, b, strict=True))))
        for shape, corners in [(call("aabb", a, b), box), (call("segment", a, b), points[:2])]:
            queries.append(call("intersect", *[view.text, shape][:: random.choice([1, -1])]))
            expected.append(view.rejecting(corners))
        queries.append(call("intersect", view.text, call("triangle", a, b, c)))
        expected.append(view.rejecting(points))
    assert [answer["outside"] for answer in vecscope.each(queries)] == expected
    assert any(expected) and not all(expected)


@pytest.mark.parametrize(
    ("shape", "hit", "outside"),
    [
        ("aabb((101, 0, -110), (120, 1, -90))", False, []),
        ("sphere((0, 0, 0), 1)", True, []),
        ("sphere((0, 0, 3), 1)", False, ["left", "right", "bottom", "top", "near"]),
        ("ray((9, 0, -5), (1, 0, 0))", False, ["right"]),
        ("line((0, 0, -200), (1, 0, -200))", False, ["far"]),
        ("plane((0, 0, 0), (0, 0, 1))", False, ["near"]),
        ("polyline([(-9, 0, -5), (-9, 9, -5), (9, 9, -5)])", False, []),
        ("polygon([(-9, -9, -5), (9, -9, -5), (9, 9, -5), (-9, 9, -5)])", True, []),
        ("polygon([(-9, -9, -5), (9, -9, -5), (9, -8, -5), (-8, -8, -5), (-8, 9, -5), (-9, 9, -5)])", False, []),
    ],
)
def test_worked_cases(vecscope: Any, shape: str, hit: bool, outside: list[str]) -> None:
    assert_matches(vecscope.each([f"intersect({FRUSTUM}, {shape})"]), [{"hit": hit, "outside": outside}])


def test_a_mesh_is_a_surface(vecscope: Any, tmp_path: Path) -> None:
    path = tmp_path / "cube.obj"
    path.write_text(obj_text(*cube()))
    placements = ["translate((0, 0, -9))", "mat4(1)", "translate((0, 0, -300))", "scale((500, 500, 500))"]
    answers = vecscope.each([f'intersect({FRUSTUM}, {matrix} * mesh("{path}"))' for matrix in placements])
    assert_matches(
        answers,
        [
            {"hit": True, "boundary": False},
            {"hit": True, "boundary": True},
            {"hit": False, "outside": ["far"]},
            {"hit": False, "outside": []},
        ],
    )
