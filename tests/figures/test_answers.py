"""An export never shows an answer beside its question, unless it is asked to."""

import pytest
from PIL import Image, ImageSequence
from support.compiler import run
from support.pictures import RED, pixels

LESSON = f"""figure {{size: (300, 200), grid: false, axes: false}}
a = (1, 0) {{color: black, step: 1, note: "Question one"}}
b = (0, 1) {{color: {RED}, width: 9, step: 1, answer: true, label: "Solved", note: "Because"}}
c = (1, 1) {{color: black, step: 2, note: "Plain talk"}}
d = (2, 1) {{color: black, step: 3, note: "Question two"}}
n = 4711   {{step: 3, answer: true, readout: true}}
"""


def pages(vecscope, scene, *options):
    return run("pdftotext", vecscope.render(scene, "lesson.pdf", *options), "-").split("\f")[:-1]


def has_red(picture):
    return bool(((picture[..., 0] > 200) & (picture[..., 1] < 60)).any())


def test_a_pdf_has_each_answer_on_the_page_after_its_question(vecscope):
    words = "Question one", "Solved", "Because", "Plain talk", "Question two", "4711"
    assert [[word for word in words if word in page] for page in pages(vecscope, LESSON)] == [
        ["Question one"],
        ["Question one", "Solved", "Because"],
        ["Solved", "Plain talk"],
        ["Solved", "Question two"],
        ["Solved", "Question two", "4711"],
    ]
    assert ["4711" in page for page in pages(vecscope, LESSON, "--step", 3)] == [False, True]
    assert ["Because" in page for page in pages(vecscope, LESSON, "--answers")] == [True, False, False]


@pytest.mark.parametrize("question", ['(1, 2) {note: "Why?"}', '(1, 2) {step: 1, note: "Why?"}'])
def test_an_answer_with_no_step_waits_too(vecscope, question):
    scene = f"{question}\nn = 4711 {{answer: true, readout: true}}\n"
    assert ["4711" in page for page in pages(vecscope, scene)] == [False, True]


@pytest.mark.parametrize("kind", ["png", "svg"])
@pytest.mark.parametrize(
    ("options", "shown"), [([], False), (["--step", 1], False), (["--step", 2], True), (["--answers"], True)]
)
def test_a_picture_shows_only_the_answers_of_earlier_steps(vecscope, kind, options, shown):
    figure = vecscope.render(LESSON, f"lesson.{kind}", *options)
    assert has_red(pixels(figure)) == shown
    assert (b"Solved" in figure.read_bytes()) == (shown and kind == "svg")


def test_an_animation_pauses_on_the_question_and_then_on_the_answer(vecscope):
    with Image.open(vecscope.render(LESSON, "lesson.gif", "--fps", 2)) as gif:
        frames = [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]
    assert [duration for _, duration in frames] == [2500] * 5
    for index, shown in (0, False), (1, True):
        frames[index][0].save(vecscope.folder / "frame.png")
        assert has_red(pixels(vecscope.folder / "frame.png")) == shown
