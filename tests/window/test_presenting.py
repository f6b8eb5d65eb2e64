"""A lesson can be given by keys alone, even by the two keys of a clicker."""

import numpy as np
from support.runner import ROOT

from .display import SCREEN, wait_for
from .picture import MARKED, marked_spot, picture_area
from .stage import FRONT, wait_for_picture

TAKE_BACK = (1110, 696)

# The working names the step. The only marked thing is the second step's answer.
LESSON = f"""{FRONT.lines}\
question = (2, 0, 1)  {{color: blue, step: 1, note: "A vector."}}
mirror = (0, 0, 2)    {{color: green, step: 2, note: "Where is its mirror image?"}}
image = (-2, 0, 1)    {MARKED[:-1]}, step: 2, answer: true}}
last = (0, 0, -2)     {{color: gray, step: 3}}
now = max(step, 0)
"""


def wait_for_step(window, step):
    window.wait_for_working(f"now = max(step, 0): {step}\n")


def shows_answer(window):
    return marked_spot(window.screen()) is not None


def wait_for_hidden_answer(window):
    # The frame that copies the working is drawn before the next key is taken.
    window.working()
    wait_for(lambda: not shows_answer(window))


def test_arrows_space_and_page_keys_go_through_the_steps(launch):
    with launch.scene(LESSON.replace(", answer: true", ""), "--present") as window:
        wait_for_step(window, 1)
        for key, step in [("Right", 2), ("space", 3), ("Left", 2), ("Prior", 1), ("Next", 2), ("Down", 3), ("Up", 2)]:
            window.press(key)
            wait_for_step(window, step)
        window.press("Next", "Next", "Next", "Prior")
        wait_for_step(window, 2)


def test_an_answer_is_kept_back_until_it_is_revealed_and_again_after_a_reset(launch):
    with launch.scene(LESSON, "--present") as window:
        wait_for_step(window, 1)
        window.press("Next")
        wait_for_step(window, 2)
        wait_for_hidden_answer(window)

        window.press("Next")
        wait_for(lambda: shows_answer(window))
        wait_for_step(window, 2)
        window.press("a")
        wait_for_hidden_answer(window)
        window.press("a", "Next")
        wait_for_step(window, 3)
        wait_for(lambda: shows_answer(window))

        window.press("BackSpace")
        wait_for_step(window, 1)
        window.press("Next")
        wait_for_step(window, 2)
        wait_for_hidden_answer(window)


def test_presenting_hides_the_panels_until_escape(launch):
    def picture_width():
        area = picture_area(window.screen())
        return area.width if area else 0

    with launch.scene(LESSON.replace("note:", "label:")) as window:
        usual = wait_for(picture_width)
        window.press("F5")
        wait_for(picture_width, lambda width: width >= SCREEN[0] > usual)
        window.press("Escape")
        wait_for(picture_width, usual.__eq__)


def test_a_lesson_from_the_manual_can_be_given_and_put_back(launch, vecscope):
    lesson = (ROOT / "docs/lessons/graphics/04-dot.scene").read_text() + "now = max(step, 0)\n"
    last = vecscope.values(lesson)["now"]
    with launch.scene(lesson, "--present") as window:
        wait_for_step(window, 1)
        window.working()
        opening = window.screen().astype(int)

        def pixels_changed():
            return np.count_nonzero(np.abs(window.screen() - opening).max(axis=2) > 128)

        # A step takes two presses where it has an answer.
        window.press(*["Next"] * (2 * last))
        wait_for_step(window, last)
        at_the_end = wait_for(pixels_changed, lambda count: count > 1000)
        window.press("BackSpace")
        wait_for_step(window, 1)
        wait_for(pixels_changed, lambda count: count < at_the_end / 4)
        assert window.text() == lesson


def test_the_gallery_opens_a_lesson_by_keys(launch):
    with launch() as window:
        window.press("ctrl+l", "Right", "Return")
        opened = window.text()
        assert window.title().startswith("02-")
    assert opened == (ROOT / "docs/lessons/algebra/02-span.scene").read_text()


def test_a_lesson_opens_with_the_picture_across_the_window_until_it_is_edited(launch):
    with launch.scene(LESSON) as window:
        assert wait_for_picture(window).width >= SCREEN[0]
        window.press("e")
        wait_for(lambda: wait_for_picture(window).left > 200)


def test_a_what_if_shows_and_is_taken_back_and_the_clicker_goes_on(launch):
    with launch.scene(LESSON, "--present") as window:
        wait_for_step(window, 1)
        window.press("Return")
        window.type("question = (1, 0, 1)")
        window.press("Return", "Next")
        wait_for_step(window, 2)
        assert window.text() == LESSON.replace("(2, 0, 1) ", "(1, 0, 1)", 1)
        window.click(TAKE_BACK)
        assert window.text() == LESSON


def test_leaving_a_presentation_takes_back_every_what_if(launch):
    with launch.scene(LESSON, "--present") as window:
        wait_for_step(window, 1)
        for line in "question = (1, 0, 1)", "k = 7":
            window.press("Return")
            window.type(line)
            window.press("Return")
        assert "k = 7" in window.text()
        window.press("Escape")
        assert window.text() == LESSON


def test_the_working_is_called_up_beside_a_presentation(launch):
    with launch.scene(LESSON, "--present") as window:
        wait_for_step(window, 1)
        window.press("w")
        wait_for(lambda: wait_for_picture(window).width < 0.8 * SCREEN[0])
        window.press("Escape")
        wait_for(lambda: wait_for_picture(window).width >= SCREEN[0])
        assert wait_for_picture(window).top <= 0
