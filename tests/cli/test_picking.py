"""Cameras in all nine conventions, and the doctor."""

from dataclasses import replace

import numpy as np
import pytest
from support.cameras import CONVENTIONS, Camera
from support.values import assert_matches, call, literal, unit

EYE, TARGET = np.array([5.0, 3, 9]), np.array([-1, 0.5, 1])
CLICKS = np.array([[812.0, 171], [233, 508]])
MICE = f"[{literal(CLICKS[0])}, {literal(CLICKS[1])}]"

DEPTHS = [{}, {"reversed_z": True}, {"far": np.inf}, {"far": np.inf, "reversed_z": True}]
LENSES = [*DEPTHS, {"half_height": 3.0}, {"half_height": 3.0, "reversed_z": True}]

# The mistakes that an ordinary perspective camera cannot show, with one that can.
SPECIAL_LENS = {"far-point-at-infinity": {"far": np.inf}, "ortho-from-eye": {"half_height": 3.0}}
SHIFTED_FRUSTUM = """camera(look_at((5, 3, 9), (0, 0, 0), (0, 1, 0)),
    [[1, 0, 0, 0.2], [0, 1, 0, -0.1], [0, 0, 1, 0], [0, 0, 0, 1]] * perspective(1, 1.5, 0.2, 150), (0, 0, 900, 600))"""


def random_clicks(convention):
    random = np.random.default_rng(8)
    for lens in LENSES * 3:
        eye, target = random.uniform(-20, 20, (2, 3))
        camera = Camera(convention, eye, target, fovy=random.uniform(0.3, 2), **lens)
        yield camera, camera.viewport[:2] + random.uniform(0.02, 0.98, 2) * camera.viewport[2:]


@pytest.mark.parametrize("convention", CONVENTIONS)
def test_unproject_gives_the_textbook_ray_and_to_screen_undoes_it(vecscope, convention):
    expected = {}
    for camera, mouse in random_clicks(convention):
        origin, direction = camera.ray(mouse)
        expected[call("unproject", str(camera), mouse)] = {"origin": origin, "direction": direction}
        expected[call("to_screen", str(camera), origin + 7 * direction)] = {"pixel": mouse, "visible": True}
        expected[call("to_screen", str(camera), origin - 7 * direction)] = {"visible": False}
        expected[call("to_screen", str(camera), origin + 900 * direction)] = {"visible": camera.far == np.inf}
    for (query, right), actual in zip(expected.items(), vecscope.each(list(expected)), strict=True):
        assert_matches(actual, right, 1e-8, query)


def test_a_negative_height_is_vulkans_flipped_viewport(vecscope):
    textbook = Camera("webgpu", EYE, TARGET)
    origin, direction = textbook.ray(CLICKS[0])
    given = f'c = {textbook}\nflipped = camera(c.view, c.projection, (70, 630, 900, -600), convention: "vulkan")'
    (ray,) = vecscope.each([call("unproject", "flipped", CLICKS[0])], given=given)
    assert_matches(ray, {"origin": origin, "direction": direction})


@pytest.mark.parametrize("reversed_z", [False, True])
def test_a_right_handed_orthographic_camera_in_direct3d_looks_towards_its_box(vecscope, reversed_z):
    textbook = Camera("webgpu", EYE, TARGET, half_height=3.0, reversed_z=reversed_z)
    origin, direction = textbook.ray(CLICKS[0])
    camera = 'camera(transpose(c.view), transpose(c.projection), c.viewport, convention: "direct3d")'
    (ray,) = vecscope.each([call("unproject", camera, CLICKS[0])], given=f"c = {textbook}")
    assert_matches(ray, {"origin": origin, "direction": direction})


def test_matrices_are_as_each_api_writes_them(vecscope):
    expected = {
        "opengl": [[0.5, 0, 0, 0], [0, 1, 0, 0], [0, 0, -1.5, -2.5], [0, 0, -1, 0]],
        "webgpu": [[0.5, 0, 0, 0], [0, 1, 0, 0], [0, 0, -1.25, -1.25], [0, 0, -1, 0]],
        "vulkan": [[0.5, 0, 0, 0], [0, -1, 0, 0], [0, 0, -1.25, -1.25], [0, 0, -1, 0]],
        "direct3d": [[0.5, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1.25, 1], [0, 0, -1.25, 0]],
    }
    matrices = vecscope.each([f'perspective(90°, 2, 1, 5, convention: "{name}")' for name in expected])
    assert_matches(dict(zip(expected, matrices, strict=True)), expected)


@pytest.mark.parametrize("convention", CONVENTIONS)
def test_a_right_ray_gets_no_cause(vecscope, convention):
    queries = []
    for camera, mouse in random_clicks(convention):
        origin, direction = camera.ray(mouse)
        rounded = [f"({', '.join(f'{x:.4f}' for x in vector)})" for vector in (origin, direction)]
        for ray in call("ray", origin, 40 * direction), call("ray", *rounded):
            queries.append(call("diagnose", str(camera), mouse, ray))
    for query, verdict in zip(queries, vecscope.each(queries), strict=True):
        assert_matches(verdict, {"ok": True, "causes": []}, where=query)


@pytest.fixture(scope="module")
def mistakes(module_vecscope):
    """Their ids, as the refusal of an unknown one lists them."""
    scene = f'mistake({Camera("opengl", EYE, TARGET)}, (0, 0), "unknown")\n'
    listed = module_vecscope.report(scene, status=1)["diagnostics"][0]["suggestion"]
    ids = listed.removeprefix("they are ").replace(" and ", ", ").split(", ")
    assert len(ids) >= 26
    return ids


@pytest.mark.parametrize("convention", CONVENTIONS)
def test_every_mistake_is_named(vecscope, mistakes, convention):
    queries = []
    for name in mistakes:
        camera = str(replace(Camera(convention, EYE, TARGET), **SPECIAL_LENS.get(name, {})))
        camera = SHIFTED_FRUSTUM if name == "off-centre-ignored" else camera
        queries.append(call("diagnose", camera, MICE, call("mistake", camera, MICE, f'"{name}"')))
    for name, verdict in zip(mistakes, vecscope.each(queries), strict=True):
        assert not verdict["ok"] and verdict["fix"], name
        # Some mistakes give the very same rays as another, and are then offered beside it.
        assert [name] in [verdict["causes"], *verdict["alternatives"]], f"{name}: {verdict}"


def test_it_gives_the_error_and_the_pixel_that_the_ray_points_at(vecscope):
    camera, wrong = Camera("opengl", EYE, TARGET), np.array([812.0, 489])
    (verdict,) = vecscope.each([call("diagnose", str(camera), CLICKS[0], call("ray", *camera.ray(wrong)))])
    right = camera.ray(CLICKS[0])[1]
    error = np.arccos(right @ camera.ray(wrong)[1])
    assert_matches(verdict, {"pixel": wrong, "error": error, "expected": {"direction": right}}, 1e-8)


def test_it_does_not_guess_at_an_arbitrary_ray(vecscope):
    random = np.random.default_rng(9)
    rays = [call("ray", random.normal(size=3), unit(random.normal(size=3))) for _ in range(5)]
    verdicts = vecscope.each(
        [call("diagnose", "cam", CLICKS[0], ray) for ray in rays], given=f"cam = {Camera('opengl', EYE, TARGET)}"
    )
    assert_matches(verdicts, [{"ok": False, "causes": []}] * len(rays))


def test_a_click_at_the_centre_says_what_it_hides_and_where_to_click_next(vecscope):
    camera, centre = Camera("opengl", EYE, TARGET), np.array([520.0, 330])
    (verdict,) = vecscope.each([call("diagnose", str(camera), centre, call("ray", *camera.ray(centre)))])
    assert verdict["ok"] and "y-flip" in verdict["hidden"]
    assert np.abs(verdict["next_click"] - centre).min() > 50


def test_it_judges_the_users_intersection_test(vecscope):
    given = """
cam = camera(mat4(1), perspective(90°, 1, 0.1, 99), (0, 0, 400, 400))
judge(shape, t) = diagnose(cam, (200, 200), ray((0, 0, 0), (0, 0, -1)), target: shape, hit: t)
ball = translate((0, 0, -12)) * scale(4) * sphere((0, 0, 0), 1)
"""
    expected = {
        "judge(ball, 8)": {"ok": True, "causes": []},
        "judge(ball, 2)": {"ok": False, "causes": ["local-distance-compared"]},
        "judge(sphere((0, 0, 9), 2), -11)": {"ok": False, "causes": ["hit-behind-origin"]},
        "judge(aabb((-1, -1, -3), (1, 1, 2)), -2)": {"ok": False, "causes": ["box-origin-inside"]},
        "judge(aabb((0, -1, -5), (1, 1, -4)), false)": {"ok": False, "causes": ["slab-nan"]},
    }
    assert_matches(dict(zip(expected, vecscope.each(list(expected), given=given), strict=True)), expected)


@pytest.mark.parametrize(
    ("view", "projection", "word"),
    [
        ("transpose(translate((1, 2, 3)))", "perspective(1, 1, 1, 9)", "transposed"),
        ("mat4(1)", "perspective(45, 1, 1, 9)", "degrees"),
    ],
)
def test_a_suspicious_matrix_is_remarked_on(vecscope, view, projection, word):
    result = vecscope("eval", "--json", "-e", f"cam = camera({view}, {projection}, (0, 0, 400, 400))")
    assert word in result.out
