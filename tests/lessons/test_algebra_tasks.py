"""The task that ends each algebra lesson takes an answer worked by hand, and refuses the short cuts and the slips."""

import re

import pytest
from support.runner import ROOT

LESSONS = {lesson.name[:2]: lesson for lesson in sorted((ROOT / "docs/lessons/algebra").glob("*.scene"))}

# The right answer, and then wrong ones. Each is its moves, with spaces between them.
ANSWERS = {
    "01": ["m=1.5 n=-1", "m=0 n=0", "m=-1 n=1.5"],
    "02": ["r=(1,1,1)", "r=(0,0,0)", "r=(1,-1,0)", "r=(0,4,2)"],
    "03": ["Y=point(0,2,1)", "Y=point(2,1,0)", "Y=point(1,1,1)"],
    "04": ["h=1.5", "h=-1", "h=2"],
    "05": ["w=(1,0)", "w=(-1,-1)", "w=(0,0)", "w=(2,1)"],
    "06": ["_k=(3,-1)", "_k=(4,1)", "_k=(-1,3)"],
    "07": ["A=[[0,1],[1,0]]", "A=[[0,0],[0,0]]", "A=[[0,-1],[1,0]]"],
    "08": ["_C=[[0,0.5],[-1,0]]", "_C=[[0,1],[-0.5,0]]", "θ=0° k=0"],
    "09": ["w=(3,1)", "w=(0,0)", "w=(-2,1)"],
    "10": ["v=(1,-1)", "v=(0,0)", "v=(2,1)"],
    "11": ["w=(4,2)", "w=(0,0)", "w=(1.5,-3)"],
    "12": ["R=point(2,-1)", "R=point(0,0)", "R=point(1,1)", "R=point(2,-0.95)"],
    "13": ["w=(-1,1,1)", "w=(0,0,0)", "w=(1,0,1)"],
    "14": ["w=(-1,1,1)", "w=(0,0,0)", "w=(1,-1,0)"],
    "15": ["h=2 k=-0.5", "h=2 k=0", "h=2.5 k=-0.5"],
    "16": ["w=(1,-2)", "w=(0,0)", "w=(2,1)"],
    "17": ["w=(1,1)", "w=(0,0)", "w=(1,-1)", "w=(9,0)"],
    "18": ["E=point(0,0,-1)", "E=point(1,1,1)", "D=point(4,0,0) E=point(4,0,0)"],
    "19": ["C=point(2,1,2)", "C=point(3,0,0)", "A=point(-1,2,0) B=point(-1,2,3)"],
    "20": ["l=4", "l=-4", "l=0.25"],
    "21": ["k=3", "k=0", "k=4"],
    "22": ["w=(0,2)", "w=(0,0)", "w=(-2,0)"],
    "23": ["d=0.3", "d=0.6", "d=0.15"],
    "24": ["P=point(2,2)", "P=point(0,0)", "P=point(2,0)", "P=point(2,1.95)"],
    "25": ["_c=0.2 _d=0.6 w=(0.75,0.25)", "w=(0,0)", "_c=0.2 _d=0.6 w=(3,1)"],
    "26": ["w=(-2,2.3)", "w=(0,0)", "w=(2.3,2)", "P=point(300,-95)"],
}


@pytest.mark.parametrize("number", LESSONS)
def test_only_the_right_answer_ticks_the_task(vecscope, number):
    def verdicts(moves):
        words = [word for move in moves.split() for word in ("--set", move)]
        return re.findall(r" = (done|to do): ", vecscope("eval", LESSONS[number], *words).out)

    right, *wrong = ANSWERS[number]
    assert verdicts(right) == ["done"]
    for moves in wrong:
        assert verdicts(moves) == ["to do"], moves
