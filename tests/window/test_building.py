"""Building a scene with the mouse alone. The places are those of the window as it opens."""

from .display import wait_for
from .picture import MARKED
from .stage import FRONT, Stage, wait_for_picture

FILE_MENU = (22, 11)
POINT_TOOL = (420, 48)
FIRST_OFFER = (100, 425)
START_IN_2D = (140, 196)
# From the right click that opens the menu.
LABEL_ITEM = (40, 144)


def test_three_clicks_and_an_offer_make_the_plane_through_three_points(launch):
    scene = f"{FRONT.lines}v = (0, 0, -2) {MARKED}\n"
    with launch.scene(scene) as window:
        stage = Stage(window, FRONT)
        window.click(POINT_TOOL)
        for point in (2, 0, 1), (-3, 0, 0), (0, 0, 3):
            window.click(stage.pixel(*point))
        window.wait_for_working("C = point(0, 0, 3)")
        window.click(FIRST_OFFER)
        assert window.text().endswith("\nP = plane(A, B, C)\n")
        window.press(*["ctrl+z"] * 4)
        assert window.text() == scene


def test_a_right_click_in_the_picture_sets_a_label(launch):
    with launch.scene(f"{FRONT.lines}v = (1, 0, 3) {MARKED}\n") as window:
        x, y = Stage(window, FRONT).pixel(1, 0, 3)
        window.click((x, y), button=3)
        window.wait_for_working("v = (1, 0, 3)")
        window.click((x + LABEL_ITEM[0], y + LABEL_ITEM[1]))
        window.type('the "wind"')
        window.press("Return")
        assert window.text().endswith(', label: "the \\"wind\\""}\n')


def test_escape_closes_a_menu_and_leaves_the_caret_in_the_field(launch):
    with launch.scene("") as window:
        window.press("Return")
        window.click(FILE_MENU)
        window.press("Escape")
        window.type("k = 7")
        window.press("Return")
        assert window.text() == "k = 7\n"


def test_the_jobs_are_offered_until_one_is_chosen(launch):
    with launch() as window:
        offering = wait_for_picture(window).left
        window.click(START_IN_2D)
        assert window.text() == ""
    with launch() as window:
        assert wait_for_picture(window).left < offering


def test_the_caret_goes_down_by_the_rows_of_a_wrapped_line(launch):
    comment = "#" + " word" * 40
    with launch.scene(f"{comment}\nb = 1\n") as window:
        window.press("ctrl+2", "Home", "Down")
        window.type("X")
        first, second = window.text().splitlines()
        assert 30 < first.index("X") < 70 and first.replace("X", "") == comment and second == "b = 1"


def test_the_manual_opens_from_help_and_closes(launch):
    with launch.scene("") as window:
        wait_for_picture(window)
        window.command("Help The manual")
        window.type("what if")
        window.press("Return", "Next")
        wait_for(lambda: (window.screen() == 255).all(axis=2).mean() < 0.01)
        window.press("Escape")
        assert window.text() == ""
