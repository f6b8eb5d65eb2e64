"""Odd values, lines past a limit and a window with no room do not stop the work."""

import pytest
from support.faulty_disk import build_library, preloading

from .display import SCREEN, wait_for
from .picture import MARKED
from .stage import FRONT, Stage

VECTOR = f"a = (2, 0, 1) {MARKED}\n"
LENGTH = "n = length((3, 4))\n"


def test_odd_values_leave_their_neighbour_drawn_and_draggable(launch, vecscope):
    odd = """\
(inf, 0, 0)
point(inf - inf, 0, 0)
segment((-1, 1, 0), (-1e300, 1, 1e300))
sphere((-2, 0, 0), 1e-300)
triangle((0, 1, 0), (0, 1, 0), (0, 1, 0))
ray((-1, 0, 0), (0, 0, 0))
scale(0) * aabb((0, 0, 0), (1, 1, 1))
"""
    with launch.scene(FRONT.lines + VECTOR + odd) as window:
        stage = Stage(window, FRONT)
        stage.drag((2, 0, 1), (1.4, 0, -2.6))
        assert vecscope.report(window.text(), status=None)["values"]["a"] == pytest.approx([1.4, 0, -2.6], abs=0.04)
        window.press("f", "2", "3", "o", "z", "Home")
        window.text()
        wait_for(stage.marked_spot)


def test_an_eye_on_its_target_can_be_orbited_and_written_back(launch, vecscope):
    with launch.scene("view {eye: (1, 1, 1), target: (1, 1, 1)}\n" + VECTOR) as window:
        stage = Stage(window, FRONT)
        window.drag(stage.area.at(0.1, 0.1), stage.area.at(0.2, 0.15))
        window.press("ctrl+k")
        assert vecscope.report(window.text())["diagnostics"] == []
        wait_for(stage.marked_spot)


def test_a_window_of_one_pixel_takes_input_and_comes_back(launch, display):
    with launch.scene(FRONT.lines + VECTOR) as window:
        stage = Stage(window, FRONT)
        spot = stage.marked_spot()
        name = display.window_of(window.process.pid)
        for size in (1, 1), (SCREEN[0], 1), (1, SCREEN[1]):
            display.xdotool("windowsize", "--sync", name, *size)
            window.press("ctrl+2", "ctrl+3", "ctrl+1", "f", "Home", "F12")
            window.working()
        display.xdotool("windowsize", "--sync", name, *SCREEN)
        wait_for(stage.marked_spot, lambda seen: seen == spot)
        assert not window.is_modified()


def test_far_from_the_origin_a_click_selects_and_a_drag_lands_under_the_mouse(launch, vecscope):
    far = 1_000_000
    scene = f"""figure {{grid: false, axes: false}}
view {{eye: ({far}, {far - 12}, {far}), target: ({far}, {far}, {far}), fov: 40°, projection: "perspective"}}
p = point({far + 2}, {far}, {far + 1}) {MARKED}
ball = sphere(({far - 2}, {far}, {far}), 0.5)
{LENGTH}"""
    with launch.scene(scene) as window:
        stage = Stage(window, FRONT)
        window.click(stage.pixel(-2.2, 0, 0.2))
        wait_for(window.working, lambda working: working.startswith("ball"))
        stage.drag((2, 0, 1), (1.4, 0, -2.6))
        assert vecscope.values(window.text())["p"] == pytest.approx([far + 1.4, far, far - 2.6], abs=0.04)


def test_lines_past_a_limit_are_ordinary_errors_and_typing_goes_on(launch):
    refused = f'huge = range(1e12)\ndeep = {"(" * 300}1{")" * 300}\ndevice = table("/dev/zero")\n'
    with launch.scene(refused + LENGTH) as window:
        window.wait_for_working(": 5")
        window.enter("endless = [sum([i * j for j in range(1e5)]) for i in range(1e5)]")
        window.press("ctrl+2", "ctrl+End")
        window.type("# still typing")
        assert window.text().endswith("range(1e5)]\n# still typing")
        window.press("ctrl+1")
        window.enter("endless = length((5, 12))")
        window.wait_for_working(": 13")


def test_a_lost_context_gives_a_new_window_with_the_work_and_its_undo(launch, vecscope, tmp_path):
    first = FRONT.lines + VECTOR
    with launch.scene(first, env=preloading(build_library(tmp_path, "lost_context"))) as window:
        spot = Stage(window, FRONT).marked_spot()
        window.enter(LENGTH.strip())
        window.wait_for_working(": 5")
        vecscope.write(".reset", "")
        window.find()
        assert Stage(window, FRONT).marked_spot() == spot
        assert window.text() == first + LENGTH and window.is_modified()
        window.press("ctrl+z")
        assert window.text() == first
