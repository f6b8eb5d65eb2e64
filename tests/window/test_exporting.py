"""The export dialog keeps back what `render` keeps back."""

import pytest
from support.compiler import run

from .display import wait_for

QUESTION = "figure {size: (200, 120)}\nk = 4711 {answer: true, readout: true}\nn = length((3, 4))\n"


def test_a_pdf_has_the_answer_on_the_next_page(launch, tmp_path):
    with launch.scene(QUESTION) as window:
        window.wait_for_working(": 5")
        window.press("ctrl+e", "Down", "Up", "space", "Down", "Down", "space", "Return", "Return")
        wait_for((tmp_path / "test.pdf").exists)
    pages = run("pdftotext", tmp_path / "test.pdf", "-").split("\f")[:-1]
    assert ["4711" in page for page in pages] == [False, True]


def test_a_figure_that_holds_another_scene_takes_a_second_question(launch, vecscope, tmp_path):
    figure = tmp_path / "test.png"
    vecscope("render", "-e", "(1, 2)", "-o", figure, "--embed", "--size", "60x40")
    before = figure.read_bytes()
    with launch.scene(QUESTION) as window:
        window.wait_for_working(": 5")
        for _ in range(2):
            window.press("ctrl+e", "Return", "Return", "Return", "Escape")
            window.text()
            assert figure.read_bytes() == before
        window.press("ctrl+e", "Return", "Return", "Return", "Return")
        wait_for(lambda: figure.read_bytes() != before)


def test_the_last_format_is_a_live_page(launch, vecscope, tmp_path):
    if vecscope("render", "-e", "(1, 2)", "-o", "any.html", status=None).status != 0:
        pytest.skip("the program was built without the player")
    with launch.scene(QUESTION) as window:
        window.wait_for_working(": 5")
        window.press("ctrl+e", "Down", "Up", "space", *["Down"] * 5, "space", "Return", "Return")
        wait_for((tmp_path / "test.html").exists)
    assert "<vecscope-figure" in (tmp_path / "test.html").read_text()
