"""The window also works with no thread for evaluation, as it has to in a browser."""

import pytest
from support.runner import Runner

from .display import wait_for
from .driver import Launcher
from .picture import MARKED
from .stage import FRONT, Stage, status_line_shows_an_error

IN_PLACE = {"VECSCOPE_IN_PLACE_MS": "60000"}


def test_a_drag_changes_the_working(launch: Launcher, vecscope: Runner) -> None:
    scene = f"{FRONT.lines}a = (2, 0, 1) {MARKED}\nd = dot(a, (-1.5, 0, 2))\n"
    with launch.scene(scene, env=IN_PLACE) as window:
        Stage(window, FRONT).drag((2, 0, 1), (1.4, 0, -2.6))
        window.wait_for_working("−7.")
        assert vecscope.values(window.text())["a"] == pytest.approx([1.4, 0, -2.6], abs=0.04)


def test_a_change_on_disk_is_taken_in(launch: Launcher, vecscope: Runner) -> None:
    with launch.scene("n = length((3, 4))\n", env=IN_PLACE) as window:
        window.wait_for_working(": 5")
        vecscope.write("test.scene", "n = length((5, 12))\n")
        window.wait_for_working(": 13")


def test_a_scene_that_misses_the_deadline_says_so_and_can_be_mended(launch: Launcher) -> None:
    with launch.scene("n = length((3, 4))\n", env={"VECSCOPE_IN_PLACE_MS": "700"}) as window:
        window.enter("endless = [sum([i * j for j in range(1e5)]) for i in range(1e5)]")
        wait_for(lambda: status_line_shows_an_error(window))
        window.enter("endless = length((5, 12))")
        window.wait_for_working(": 13")
