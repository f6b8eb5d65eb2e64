"""A camera's frustum, in every convention, against the numbers that the camera was made from.

test_shape_oracle.py sets frusta against every other kind of shape.
"""

from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pytest
from support.shapes import TRIALS, generator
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
