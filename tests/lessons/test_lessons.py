"""Every lesson is whole, is true at each of its steps, and stays true when its handles move."""

import itertools
import random
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support.compiler import run
from support.runner import ROOT

LESSONS = sorted((ROOT / "docs" / "lessons").glob("*/*.scene"))
ALGEBRA = [lesson for lesson in LESSONS if lesson.parent.name == "algebra"]

STEP = re.compile(r"\bstep: \(?(\d+)")
NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
SLIDER = re.compile(r"^(\w+) = .*\brange: \((.+?), (.+?)\)", re.MULTILINE)
# A vector, a point or a matrix that is typed as numbers, and so can be dragged.
HANDLE = re.compile(r"^(\w+) = ((?:point)?[(\[][-\d.,()\[\] ]+[)\]]) *\{", re.MULTILINE)


def name_of(lesson: Path) -> str:
    return f"{lesson.parent.name}/{lesson.stem}"


def statements(lesson: Path) -> list[str]:
    """A statement runs on over indented lines."""
    return re.split(r"\n(?=\S)", lesson.read_text())


def last_step(lesson: Path) -> int:
    return max(int(step) for step in STEP.findall(lesson.read_text()))


def diagnostics_before_the_task(vecscope, lesson: Path, moves: list[str]) -> list[dict]:
    """A task's step may put givens of its own in place of what was moved."""
    return vecscope("eval", lesson, "--json", "--step", last_step(lesson) - 1, *moves, status=None).json["diagnostics"]


def test_the_two_courses_have_45_lessons_numbered_in_order():
    for course, size in {"graphics": 19, "algebra": 26}.items():
        numbers = [lesson.name[:3] for lesson in LESSONS if lesson.parent.name == course]
        assert numbers == [f"{number:02}-" for number in range(1, size + 1)]
    assert len(LESSONS) == 45


def test_the_manual_links_to_every_lesson():
    linked = re.findall(r"\]\(lessons/(\S+)\.scene\)", (ROOT / "docs" / "lessons.md").read_text())
    assert set(linked) == set(map(name_of, LESSONS))


@pytest.mark.parametrize("lesson", LESSONS, ids=name_of)
def test_a_lesson_has_a_title_a_caption_for_each_step_and_an_assert(lesson):
    lines = statements(lesson)
    assert any(re.match(r'figure \{.*title: "[^"]+"', line) for line in lines)
    assert any(line.startswith("assert(") for line in lines)
    captions = [line for line in lines if 'note: "' in line]
    captioned = {int(step) for line in captions for step in STEP.findall(line)}
    assert last_step(lesson) >= 3
    assert captioned == set(range(1, last_step(lesson) + 1))


@pytest.mark.parametrize("lesson", LESSONS, ids=name_of)
def test_a_lesson_evaluates_with_no_diagnostic(vecscope, lesson):
    assert vecscope("eval", lesson, "--json").json["diagnostics"] == []


@pytest.mark.parametrize("lesson", LESSONS, ids=name_of)
def test_a_lesson_ends_with_a_task_that_starts_undone(vecscope, lesson):
    tasks = [line for line in statements(lesson) if re.match(r"(\w+ = )?task\(", line)]
    assert STEP.findall(tasks[-1]) == [str(last_step(lesson))]
    assert re.findall(r" = (done|to do): ", vecscope("eval", lesson).out) == ["to do"] * len(tasks)


def test_each_step_renders_with_no_diagnostic_and_shows_something_new(vecscope):
    before = {}
    for step in range(1, max(map(last_step, LESSONS)) + 1):
        lessons = [lesson for lesson in LESSONS if step <= last_step(lesson)]
        done = vecscope("render", *lessons, "-o", f"{step}/", "--format", "svg", "--step", step)
        assert done.err == ""
        for lesson in lessons:
            picture = (vecscope.folder / str(step) / f"{lesson.stem}.svg").read_bytes()
            assert ElementTree.fromstring(picture).tag.endswith("svg")
            assert picture != before.get(lesson), f"step {step} of {name_of(lesson)} repeats the one before"
            before[lesson] = picture


@pytest.mark.parametrize("name", ["graphics/04-dot", "algebra/07-transformations", "algebra/15-least-squares"])
def test_a_handout_has_a_page_for_each_step(vecscope, name):
    lesson = ROOT / "docs" / "lessons" / f"{name}.scene"
    vecscope("render", lesson, "-o", "handout.pdf")
    pages = run("pdftotext", vecscope.folder / "handout.pdf", "-").split("\f")[:-1]
    assert len(set(pages)) == len(pages) == last_step(lesson)


@pytest.mark.parametrize("lesson", [lesson for lesson in ALGEBRA if HANDLE.search(lesson.read_text())], ids=name_of)
def test_the_claims_hold_where_snapping_lands(vecscope, lesson):
    """All zero, all alike, and small whole numbers: a warning may explain a gap, but no assert may fail."""
    chance = random.Random(lesson.stem)
    for choices in (["0"], ["1"], ["-1", "0", "1"], ["-2", "1", "3"]):
        moves = []
        for name, typed in HANDLE.findall(lesson.read_text()):
            moved = NUMBER.sub("{}", typed).format(*chance.choices(choices, k=len(NUMBER.findall(typed))))
            moves += ["--set", f"{name}={moved}"]
        diagnostics = diagnostics_before_the_task(vecscope, lesson, moves)
        assert [found for found in diagnostics if found["severity"] == "error"] == [], moves


def sliders_of(lesson: Path) -> list[tuple[str, str, str]]:
    """The name and the two ends of each."""
    return SLIDER.findall(lesson.read_text())


def captions_of(lesson: Path) -> str:
    """Notes and questions, with no live values, and with TeX's letters and subscripts spelt as a scene spells them."""
    text = " ".join(re.findall(r'(?:note: |task\()"([^"]*)"', lesson.read_text()))
    text = re.sub(r"\\val\{.*?\}|(?<=[ (])\{.*?\}", "", text)
    return text.replace(r"\theta", "θ").replace(r"\lambda", "λ").replace("_", "")


@pytest.mark.parametrize("lesson", [lesson for lesson in LESSONS if sliders_of(lesson)], ids=name_of)
def test_a_caption_names_each_slider(lesson):
    captions = captions_of(lesson)
    math = " ".join(re.sub(r"\\[a-zA-Z]+", " ", part) for part in captions.split("$")[1::2])
    for name, _, _ in sliders_of(lesson):
        is_word = len(name) > 1 and name.isalpha()
        assert name in (re.findall(r"\w+", captions.lower()) if is_word else math), name


@pytest.mark.parametrize("lesson", [lesson for lesson in LESSONS if sliders_of(lesson)], ids=name_of)
def test_the_claims_hold_with_the_sliders_at_their_ends(vecscope, lesson):
    for ends in itertools.product(*([f"{name}={low}", f"{name}={high}"] for name, low, high in sliders_of(lesson))):
        moves = [word for end in ends for word in ("--set", end)]
        assert diagnostics_before_the_task(vecscope, lesson, moves) == [], ends


def words_at(vecscope, name, step, *moves):
    lesson = next(lesson for lesson in LESSONS if name_of(lesson).startswith(name))
    vecscope("render", lesson, "-o", "step.pdf", "--step", step, *(word for move in moves for word in ("--set", move)))
    return " ".join(run("pdftotext", vecscope.folder / "step.pdf", "-").split())


@pytest.mark.parametrize(
    ("name", "step", "moves", "words"),
    [
        ("algebra/09", 2, ["a=(1, 2)", "b=(3, 1)"], "without its sign"),
        ("algebra/15", 2, [], "heights are A"),
        ("algebra/16", 5, [], "a hyperbola"),
        ("algebra/16", 5, ["λ2=0"], "two lines"),
        ("algebra/16", 5, ["λ2=1"], "an ellipse"),
        ("graphics/08", 3, [], "area of the parallelogram"),
        ("graphics/15", 2, [], "from 1 to 4"),
        ("graphics/15", 2, ["d=(0, 1, -1)", "o=point(2, 0, 4)"], "from −∞ to ∞"),
    ],
)
def test_a_caption_says_what_is_so(vecscope, name, step, moves, words):
    assert words in words_at(vecscope, name, step, *moves)


@pytest.mark.parametrize("start", ["point(0.5, 3.5)", "point(-3, 1)"])
def test_no_population_is_negative(vecscope, start):
    lesson = ROOT / "docs/lessons/algebra/12-dynamics.scene"
    assert min(vecscope("eval", lesson, "--json", "--set", f"Q={start}").json["values"]["rest"]) >= 0
