"""Moving the camera, picking with the mouse, and pictures of the view."""

import math
import re

import numpy as np
import pytest
from PIL import Image

from .display import wait_for
from .picture import MARKED, marked_spot
from .stage import FRONT, OBLIQUE, Stage

DOT = 'p = point(2, 0, 1) {color: "#ff00ff", label: false}\n'


def is_near(goal, pixels=3):
    return lambda spot: spot is not None and math.dist(spot, goal) <= pixels


def test_pan_zoom_and_orbit_move_the_picture_and_leave_the_text(launch):
    with launch.scene(FRONT.lines + DOT) as window:
        stage = Stage(window, FRONT)
        x, y = home = stage.pixel(2, 0, 1)
        wait_for(stage.marked_spot, is_near(home))

        window.drag((x - 200, y + 100), (x - 260, y + 140), button=3)
        wait_for(stage.marked_spot, is_near((x - 60, y + 40)))
        window.press("Home")
        wait_for(stage.marked_spot, is_near(home))

        # Zooming in pushes the dot straight away from the cursor.
        window.display.xdotool("mousemove", x, y - 100, "click", "--repeat", 3, "--delay", 0, 4)
        wait_for(stage.marked_spot, lambda spot: spot and abs(spot[0] - x) <= 2 and spot[1] > y + 20)
        window.press("Home")
        wait_for(stage.marked_spot, is_near(home))

        window.drag((x - 100, y + 200), (x - 300, y + 200))
        wait_for(stage.marked_spot, lambda spot: spot and spot[0] < x - 80)
        assert window.text() == FRONT.lines + DOT


def test_a_view_written_into_the_scene_opens_the_same(launch):
    with launch.scene(FRONT.lines + DOT) as window:
        stage = Stage(window, FRONT)
        x, y = home = stage.pixel(2, 0, 1)
        window.drag((x - 100, y + 200), (x - 200, y + 260))
        posed = wait_for(stage.marked_spot, lambda spot: spot and math.dist(spot, home) > 20)
        window.press("ctrl+k")
        saved = window.save()
    assert saved.count("view {") == 1
    with launch.scene(saved) as window:
        wait_for(Stage(window, FRONT).marked_spot, is_near(posed))


@pytest.mark.parametrize("view", [FRONT, OBLIQUE], ids=["front", "oblique"])
def test_ray_mode_freezes_a_ray_through_what_was_clicked(launch, vecscope, view):
    center = np.array([2, 0.5, 1.5])
    with launch.scene(f"{view.lines}ball = sphere((2, 0.5, 1.5), 0.4) {MARKED}\n") as window:
        stage = Stage(window, view)
        window.press("r")
        window.click(stage.pixel(*center))
        values = vecscope.values(window.text())
    ray = values["pick"]
    assert ray["origin"] == pytest.approx(view.eye, abs=1e-3)
    assert np.linalg.norm(np.cross(center - ray["origin"], ray["direction"])) < 0.03
    assert values["picked"]["hit"]


def test_selecting_two_vectors_shows_what_relates_them(launch):
    with launch.scene(f"{FRONT.lines}a = (2, 0, 1) {MARKED}\nb = (-1, 0, 3)\n") as window:
        stage = Stage(window, FRONT)
        window.click(stage.pixel(2, 0, 1))
        window.wait_for_working("a = (2, 0, 1)")
        with window.holding("shift"):
            window.click(stage.pixel(-1, 0, 3))
            working = window.wait_for_working("Dot product: 1\n")
    for readout in ("Angle: 1.429", "Cross product: (0, −7, 0)", "Projection: (−0.1, 0, 0.3)"):
        assert readout in working


def test_the_screenshot_key_saves_the_picture_without_the_panels(launch, tmp_path):
    with launch.scene(FRONT.lines + DOT) as window:
        stage = Stage(window, FRONT)
        window.press("F12", "F12")
        wait_for((tmp_path / "test-2.png").exists)
    image = Image.open(tmp_path / "test-1.png").convert("RGB")
    assert image.size == (stage.area.width, stage.area.height)
    x, y = stage.pixel(2, 0, 1)
    assert is_near((x - stage.area.left, y - stage.area.top))(marked_spot(np.asarray(image)))


def test_the_export_dialog_writes_a_figure_of_the_scenes_size(launch, tmp_path):
    with launch.scene(FRONT.lines.replace("figure {", "figure {size: (400, 300), ") + DOT) as window:
        Stage(window, FRONT)
        window.press("ctrl+e", "Return", "Return")
        wait_for((tmp_path / "test.png").exists)
    image = Image.open(tmp_path / "test.png").convert("RGB")
    assert image.size == (400, 300)
    x, y = marked_spot(np.asarray(image))
    assert x > 200 and y < 150


def test_the_dark_theme_darkens_picture_and_panels_and_leaves_the_text(launch):
    with launch.scene(FRONT.lines + DOT) as window:
        Stage(window, FRONT)
        window.press("ctrl+d")
        wait_for(lambda: window.screen().mean(), lambda brightness: brightness < 50)
        assert window.text() == FRONT.lines + DOT


def test_showing_the_text_after_an_edit_does_not_swing_the_camera(launch, vecscope):
    def direction_of_view(window):
        window.press("ctrl+k")
        eye, target = (vecscope.each(re.findall(rf"{key}: (\(.*?\))", window.text()))[0] for key in ("eye", "target"))
        window.press("ctrl+z")
        offset = np.subtract(eye, target)
        return offset / np.linalg.norm(offset)

    with launch.scene("a = (2, 0, 1)\nb = (0, 2, 0)\nc = cross(a, b)\n") as window:
        window.wait_for_working("(−2, 0, 4)")
        before = direction_of_view(window)
        window.enter(f"a = ({', '.join(f'{3 * x:.2f}' for x in before)})")
        wait_for(window.working, lambda working: "(−2, 0, 4)" not in working)
        window.press("ctrl+2")
        assert direction_of_view(window) == pytest.approx(before, abs=0.01)
