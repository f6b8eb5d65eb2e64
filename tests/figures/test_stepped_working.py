"""A row reduction is stepped through in exports, and a working with nothing to draw takes the whole picture."""

import re
import unicodedata

import pytest
from support.compiler import run

SYSTEM = "row_reduce([1 2 | 4; 3 -1 | 5])"
LARGE = "A = [[1, 2, 3, 4], [2, 5, 6, 8]]\n"


def pages_of(vecscope, scene, *options):
    """With no spaces, and with the letters of math as plain ones."""
    text = run("pdftotext", "-raw", vecscope.render(scene, "figure.pdf", *options), "-")
    return ["".join(unicodedata.normalize("NFKC", page).split()) for page in text.split("\f")[:-1]]


def tallest_digit(vecscope, scene):
    boxes = run("pdftotext", "-bbox", vecscope.render(scene, "figure.pdf"), "-")
    return max(float(low) - float(top) for top, low in re.findall(r'yMin="(.*?)".*yMax="(.*?)">8<', boxes))


def test_a_handout_has_a_page_for_each_operation_and_the_lines_follow(vecscope):
    pages = pages_of(vecscope, SYSTEM)
    assert [page.count("←") for page in pages] == [0, 1, 2, 3]
    assert ["3x−y=5" in page for page in pages] == [True, False, False, False]
    assert ["x+2y=4" in page for page in pages] == [True, True, True, False]
    assert ["So" in page for page in pages] == [False, False, False, True]


def test_a_reduction_starts_at_its_own_step_and_ends_within_its_range(vecscope):
    pages = pages_of(vecscope, f"v = (1, 2)\n{SYSTEM} {{step: (2, 4)}}\nw = (2, 1) {{step: 5}}\n")
    assert [page.count("←") for page in pages] == [0, 0, 1, 3, 0]


def test_step_counts_the_operations(vecscope):
    assert vecscope.values(f"R = {SYSTEM}\nlast = step\n")["last"] == 4


def test_the_working_is_larger_where_nothing_is_drawn(vecscope):
    scene = LARGE + "lu(A) {working: true}\n"
    assert tallest_digit(vecscope, scene) > 1.5 * tallest_digit(vecscope, scene + "v = (1, 2)\n")


def test_a_scene_of_nothing_but_algebra_shows_its_working_unless_it_asks_a_question(vecscope):
    assert "LU" in pages_of(vecscope, LARGE + "F = lu(A)\n")[0]
    for more in (" {working: false}", " {answer: true}", '\ntask("Find L", false)'):
        assert "LU" not in pages_of(vecscope, f"{LARGE}F = lu(A){more}\n")[0]


def test_a_page_has_the_bar_and_the_boxed_pivot_in_its_mathml(vecscope):
    done = vecscope("render", "-", "-o", "page.html", stdin=SYSTEM + " {hidden: true, working: true}\n", status=None)
    if "built without the player" in done.err:
        pytest.skip("the program was built without the player")
    page = (vecscope.folder / "page.html").read_text()
    working = re.search(r'<div class="vs-alone.*?</div>', page)[0]
    assert working.count('class="center ruled"') >= 2
    assert "border:" in working
