"""A drag lands exactly on what a free hand never would."""

import pytest

from .picture import MARKED
from .stage import FRONT, Stage

# b has no whole multiples in sight, so these snaps cannot be mistaken for the one to whole numbers.
SCENE = f"{FRONT.lines}a = (2, 0, -1) {MARKED}\nb = (1.3, 0, 0.7)\n"


def after_dragging_a_beside(launch, vecscope, goal):
    with launch.scene(SCENE) as window:
        stage = Stage(window, FRONT)
        x, y = stage.pixel(*goal)
        window.drag(stage.pixel(2, 0, -1), (x + 2, y + 3))
        return vecscope.values(window.text() + "along = dot(a, b)\nacross = length(cross(a, b))\n")


def test_a_drag_snaps_to_whole_numbers(launch, vecscope):
    assert after_dragging_a_beside(launch, vecscope, (-2, 0, -3))["a"] == [-2, 0, -3]


@pytest.mark.parametrize(
    ("goal", "vanishing"), [((-1.4, 0, 2.6), "along"), ((-2.6, 0, -1.4), "across")], ids=["perpendicular", "parallel"]
)
def test_a_drag_snaps_to_a_relation_with_another_vector(launch, vecscope, goal, vanishing):
    values = after_dragging_a_beside(launch, vecscope, goal)
    assert values["a"] == pytest.approx(goal, abs=0.12)
    assert values[vanishing] == pytest.approx(0, abs=1e-12)


def test_alt_turns_snapping_off(launch, vecscope):
    with launch.scene(SCENE) as window:
        stage = Stage(window, FRONT)
        x, y = stage.pixel(-2, 0, -3)
        with window.holding("alt"):
            window.drag(stage.pixel(2, 0, -1), (x + 2, y + 3))
        a = vecscope.values(window.text())["a"]
    assert a != [-2, 0, -3]
    assert a == pytest.approx([-2, 0, -3], abs=0.08)
