"""Handles follow the mouse, and a drag rewrites only its own literal."""

import math
import re

import pytest

from .display import wait_for
from .picture import MARKED
from .stage import FRONT, OBLIQUE, Stage

VECTORS = f"""\
# Two vectors, and room for a remark.
a   =  (2, 0, 1)   {MARKED}   # the one to drag
b = (-1.50, 0, 2.0)  // spelt in its own way

d = dot(a, b)
"""

# Two or three pixels, in the units of the scene.
NEARLY = 0.04


def test_a_dragged_tip_changes_the_readout_and_only_its_own_literal(launch, vecscope):
    scene = FRONT.lines + VECTORS
    with launch.scene(scene) as window:
        stage = Stage(window, FRONT)
        window.wait_for_working("d = dot(a, b): −1\n")
        stage.drag((2, 0, 1), (1.4, 0, -2.6))
        working = wait_for(window.working, lambda working: re.match(r"d = dot\(a, b\): −7\.", working))
        assert window.title() == "*test.scene - vecscope"
        saved = window.save()
        assert window.title() == "test.scene - vecscope"

    values = vecscope.values(saved)
    assert values["a"] == pytest.approx([1.4, 0, -2.6], abs=NEARLY)
    assert float(working.splitlines()[0].split("−")[1]) == pytest.approx(-values["d"], abs=1e-3)
    short_literal = r"\(1\.\d{1,2}, 0, -2\.\d{1,2}\)"
    assert re.sub(short_literal, "(2, 0, 1)", saved) == scene


def test_each_drag_is_one_step_of_undo_and_redo(launch):
    scene = FRONT.lines + VECTORS
    with launch.scene(scene) as window:
        stage = Stage(window, FRONT)
        with window.grabbing(stage.pixel(2, 0, 1)):
            for height in (-0.4, -1.3, -2.6):
                before = stage.marked_spot()
                window.move(stage.pixel(1.4, 0, height))
                wait_for(stage.marked_spot, lambda spot, before=before: spot and spot[1] > before[1] + 10)
        after_first = window.text()
        window.wait_for_working("−7.")
        stage.drag((-1.5, 0, 2), (-2.6, 0, 0.6))
        after_second = window.text()
        assert len({scene, after_first, after_second}) == 3

        for key, expected in [
            ("ctrl+z", after_first),
            ("ctrl+z", scene),
            ("ctrl+y", after_first),
            ("ctrl+shift+z", after_second),
        ]:
            window.press(key)
            assert window.text() == expected


def test_escape_cancels_a_drag(launch):
    scene = FRONT.lines + VECTORS
    with launch.scene(scene) as window:
        stage = Stage(window, FRONT)
        with window.grabbing(stage.pixel(2, 0, 1)):
            window.move(stage.pixel(1.4, 0, -2.6))
            wait_for(window.is_modified)
            window.press("Escape")
            window.move(stage.pixel(-2, 0, -2))
        assert window.text() == scene
        window.press("ctrl+z")
        assert window.text() == scene
        assert not window.is_modified()


@pytest.mark.parametrize(
    ("key", "goal"), [("x", (2.6, 0.5, 1)), ("y", (1, 2.4, 1)), ("z", (1, 0.5, -1.6)), ("g", (-1.4, -1.6, 1))]
)
def test_a_key_locks_a_drag_to_an_axis_or_to_the_ground(launch, vecscope, key, goal):
    start = (1, 0.5, 1)
    with launch.scene(f"{OBLIQUE.lines}p = point{start} {MARKED}\n") as window:
        stage = Stage(window, OBLIQUE)
        with window.grabbing(stage.pixel(*start)):
            window.move(stage.pixel(*goal))
            wait_for(window.is_modified)
            window.press(key)
        moved = vecscope.values(window.text())["p"]
    for was, wanted, found in zip(start, goal, moved, strict=True):
        assert found == (was if wanted == was else pytest.approx(wanted, abs=2 * NEARLY))


def test_corners_ends_origins_and_radii_can_be_dragged(launch, vecscope):
    shapes = f"""\
T = triangle((-3, 0, 1), (-1, 0, 1), (-2, 0, 3)) {MARKED}
pipe = cylinder((1, 0, 1), (2, 0, 3), 0.3)
ball = sphere((-2, 0, -2), 0.5)
box = aabb((1, 0, -3), (2, 1, -2))
r = ray((0, 0, -1), (0, 0, 1))
"""
    drags = [
        ("T", "c", (-2, 0, 3), (-2.6, 0, 3.4)),
        ("pipe", "b", (2, 0, 3), (2.6, 0, 2.4)),
        ("box", "min", (1, 0, -3), (0.4, 0, -3.4)),
        ("r", "origin", (0, 0, -1), (0.6, 0, -0.6)),
        ("ball", "radius", (-1.5, 0, -2), (-0.6, 0, -2)),
    ]
    # The working shows this sum, which tells when a drag has been evaluated and the next may start.
    total = "total = sum([T.c.x, pipe.b.x, box.min.x, r.origin.x, ball.radius])\n"
    with launch.scene(FRONT.lines + shapes + total) as window:
        stage = Stage(window, FRONT)
        for name, field, start, end in drags:
            before = window.working()
            stage.drag(start, end)
            wait_for(window.working, before.__ne__)
            expected = 1.4 if field == "radius" else end
            assert vecscope.values(window.text())[name][field] == pytest.approx(expected, abs=NEARLY)


def test_a_dragged_label_is_recorded_and_its_object_stays(launch):
    # The label is long, so the middle of what is marked lies within it.
    line = 'p = point(0, 0, 0) {color: "#ff00ff", label: "MMMMMMMM"'
    with launch.scene(f"{FRONT.lines}{line}}}\n") as window:
        stage = Stage(window, FRONT)
        x, y = stage.marked_spot()
        window.drag((x, y), (x + 90, y + 120))
        assert re.fullmatch(re.escape(FRONT.lines + line) + r", label_offset: \(-?\d+, -\d+\)}\n", window.text())
        wait_for(stage.marked_spot, lambda spot: spot and math.dist(spot, (x + 90, y + 120)) < 30)


def test_dragging_is_right_when_the_interface_is_scaled(launch, vecscope):
    with launch.scene(FRONT.lines + VECTORS) as window:
        usual = Stage(window, FRONT).area
        window.press("ctrl+equal", "ctrl+equal")
        window.text()
        stage = Stage(window, FRONT)
        assert stage.area.top > usual.top
        stage.drag((2, 0, 1), (1.4, 0, -2.6))
        assert vecscope.values(window.text())["a"] == pytest.approx([1.4, 0, -2.6], abs=NEARLY)
