"""The controls that only the mouse reaches. Their places are those of the window as it opens."""

import pytest

from .display import wait_for
from .stage import wait_for_picture

ADD_MENU = (128, 15)
FIRST_MENU_ENTRY = (140, 53)
MIDDLE_OF_FIRST_ROW = (181, 89)
NUMBER_MODES = (1220, 703)
FLOAT32 = (1210, 627)


def test_a_number_in_the_object_list_can_be_typed_over(launch):
    scene = "a = (2.0, 0, 0)  # kept\nn = length(a)\n"
    with launch.scene(scene) as window:
        window.wait_for_working("length(a): 2\n")
        window.click(MIDDLE_OF_FIRST_ROW)
        window.type("1.5")
        window.press("Return")
        window.wait_for_working("length(a): 2.5\n")
        assert window.text() == scene.replace("2.0, 0,", "2.0, 1.5,")


def test_a_slider_rewrites_its_number_in_one_undo_step(launch):
    scene = "k = 1 {range: (-3, 3)}\nn = abs(k)\n"
    x, y = MIDDLE_OF_FIRST_ROW
    with launch.scene(scene) as window:
        window.wait_for_working("abs(k): 1\n")
        window.drag((x, y), (0, y))
        window.wait_for_working("abs(k): 3\n")
        assert window.text() == scene.replace("k = 1", "k = -3")
        window.press("ctrl+z")
        assert window.text() == scene


@pytest.mark.parametrize("escapes", [False, True], ids=["chosen", "escaped"])
def test_a_menu_opens_with_a_click_and_closes_with_escape(launch, escapes):
    with launch.scene("") as window:
        wait_for_picture(window)
        window.click(ADD_MENU)
        if escapes:
            window.press("Escape")
        window.click(FIRST_MENU_ENTRY)
        assert window.text().startswith("v = (") != escapes


def test_the_number_mode_changes_the_answer(launch):
    with launch.scene("inside = contains(sphere((0, 0, 0), 1), point(1.00000001, 0, 0))\n") as window:
        window.wait_for_working("): false\n")
        window.click(NUMBER_MODES)
        window.click(FLOAT32)
        wait_for(window.working, lambda working: "): true\n" in working)


def test_the_panels_are_still_drawn_at_another_size(launch):
    def ink_left_of(area):
        return int((window.screen()[:, : area.left].max(axis=2) < 128).sum())

    with launch.scene("a = (2, 0, 0)\nn = length(a)\n") as window:
        window.wait_for_working("length(a): 2\n")
        area = wait_for_picture(window)
        usual = wait_for(lambda: ink_left_of(area))
        window.press("ctrl+equal")
        wait_for(lambda: wait_for_picture(window).top > area.top)
        wait_for(lambda: ink_left_of(area), lambda ink: ink > usual / 2)
