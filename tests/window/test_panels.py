"""The controls that only the mouse reaches. Their places are those of the window as it opens."""

import pytest

from .display import wait_for
from .picture import picture_area
from .stage import status_line_shows_an_error, wait_for_picture

FILE_MENU = (30, 15)
HELP_MENU = (370, 15)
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
        window.command("Tools for programmers")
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


def test_typing_in_a_cell_or_a_slider_starts_from_every_digit_and_keeps_them(launch):
    for style in "", " {range: (0, 100)}":
        with launch.scene(f"k = 1.23456789{style}\nn = abs(k)\n") as window:
            window.wait_for_working("abs(k): ")
            with window.holding("ctrl"):
                window.click((100, MIDDLE_OF_FIRST_ROW[1]))
            window.press("End", "1", "Return")
            assert window.text().startswith(f"k = 1.234567891{style}\n")


def test_a_comment_typed_with_a_new_value_leaves_the_lines_style_alone(launch):
    with launch.scene("a = (1, 2) {color: red}\n") as window:
        window.enter("a = (3, 4) # measured")
        assert window.text() == "a = (3, 4) {color: red} # measured\n"


def test_an_error_leaves_the_status_line_with_the_next_edit(launch):
    with launch.scene("") as window:
        window.press("Return")
        window.type("a = (1, 2")
        window.press("Return")
        wait_for(lambda: status_line_shows_an_error(window))
        window.type(")")
        window.press("Return")
        wait_for(window.is_modified)
        # The list of commands opens only after the frame that follows the edit, and does not touch the message.
        window.press("F1")
        wait_for(lambda: picture_area(window.screen()) is None)
        window.press("Escape")
        wait_for_picture(window)
        assert not status_line_shows_an_error(window)


def test_sliding_along_the_menu_bar_shows_each_menu(launch):
    def help_is_open():
        return tuple(window.screen()[72, 520]) != (255, 255, 255)

    with launch.scene("") as window:
        wait_for_picture(window)
        window.click(FILE_MENU)
        for title in HELP_MENU, FILE_MENU, HELP_MENU:
            window.move(title)
            wait_for(help_is_open, (title == HELP_MENU).__eq__)


def test_deleting_the_last_step_goes_to_the_one_before(launch):
    lines = "now = max(step, 0)\na = (1, 0) {step: 2}\nb = (0, 1) {step: 3}\n"
    with launch.scene(lines) as window:
        window.press("Left")
        window.wait_for_working("max(step, 0): 2\n")
        window.press("Right")
        window.wait_for_working("max(step, 0): 3\n")
        window.press("shift+Tab", "Delete")
        window.wait_for_working("max(step, 0): 2\n")
