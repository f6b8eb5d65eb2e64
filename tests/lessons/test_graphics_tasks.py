"""Each graphics lesson ends with a task, which the right answer ticks and a lazy or mistaken one does not."""

import re

import pytest
from support.runner import ROOT

FOLDER = ROOT / "docs" / "lessons" / "graphics"

# The right answer comes first. The others are trivial, or the usual slip. A semicolon parts the moves of one answer.
ANSWERS = {
    "01-coordinates": ["Q=point(4, 2, 2.24)", "Q=point(0, 0, 5)", "Q=point(4, 2, -2.24)"],
    "02-trigonometry": ["φ=-120°", "φ=0°", "φ=120°"],
    "03-sum": ["w=(1.6, 1.2)", "w=(0, 0)", "w=(-1.6, -1.2)"],
    "04-dot": ["w=(2, -1)", "w=(0, 0)", "w=(1, 2)"],
    "05-facing": ["w=(-4, 3)", "w=(0, 0)", "w=(0, -5)"],
    "06-projection": ["w=(2, 1)", "w=(0, 0)", "w=(-1, 2)"],
    "07-lambert": ["tilt=-20°", "tilt=40°", "tilt=60°"],
    "08-cross": ["F=(0, 1, 1)", "F=(0, 0, 0)", "F=(0, -1, -1)"],
    "09-inside-triangle": ["Q=point(7, 3)", "Q=point(2, 0)", "Q=point(9, 3)"],
    "10-segments": ["E=point(8, 1)", "E=point(4, 5)", "E=point(6, 3)"],
    "11-cylinder": ["k=(-1, 0, 0); swing=135°", "k=(0, 0, 0); swing=135°", "k=(1, 0, 0); swing=135°"],
    "12-handedness": ["w=(-1, 0, 1)", "w=(0, 0, 0)", "w=(1, 0, -1)"],
    "13-rotations": ["yaw=90°; pitch=0°; roll=90°", "yaw=0°; pitch=0°; roll=0°", "yaw=90°; pitch=0°; roll=0°"],
    "14-bounds": ["S=point(-1, 2, 1)", "S=point(0, 0, 0)", "S=point(9, 9, 9)"],
    "15-ray-box": ["t1=2; t2=3", "t1=0; t2=0", "t1=1; t2=4"],
    "16-ray-triangle": ["w=(-1, -1, -1)", "w=(0, 0, 0)", "w=(-2, -2, -2)"],
    "17-picking": ["px=240; py=450", "px=0; py=0", "px=240; py=150"],
    "18-collision": ["u=(-1, 1); w=(2, 0)", "u=(0, 0); w=(0, 0)", "u=(3, 1); w=(0, 0)"],
    "19-determinism": ["_a=3; _b=2.7", "_a=2.7; _b=2.7", "_a=2; _b=2.7"],
}


def moves_of(answer: str) -> list[str]:
    return [move.strip() for move in answer.split(";") if move]


def is_done(vecscope, name: str, answer: str) -> bool:
    """The task is given a name, since only named values are reported."""
    scene = re.sub(r"^task\(", "final = task(", (FOLDER / f"{name}.scene").read_text(), flags=re.MULTILINE)
    report = vecscope.report(scene, *(word for move in moves_of(answer) for word in ("--set", move)))
    assert report["diagnostics"] == [], answer
    return report["values"]["final"]["done"]


def test_every_lesson_has_answers():
    assert sorted(ANSWERS) == sorted(lesson.stem for lesson in FOLDER.glob("*.scene"))


@pytest.mark.parametrize("name", ANSWERS)
def test_only_the_right_answer_ticks_the_task(vecscope, name):
    right, *wrong = ANSWERS[name]
    assert is_done(vecscope, name, right)
    assert [answer for answer in ["", *wrong] if is_done(vecscope, name, answer)] == []


@pytest.mark.parametrize("name", ANSWERS)
def test_the_task_is_in_the_last_step_and_its_answer_can_be_typed(name):
    scene = (FOLDER / f"{name}.scene").read_text()
    inputs, step = re.search(
        r"^task\(.*?input: (\w+|\[.*?\]).*?\{step: (\d+)", scene, re.MULTILINE | re.DOTALL
    ).groups()
    assert int(step) == max(map(int, re.findall(r"\bstep: \(?(\d+)", scene)))
    assert re.findall(r"\w+", inputs) == [move.split("=")[0] for move in moves_of(ANSWERS[name][0])]
