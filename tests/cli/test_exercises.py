"""Tasks, and the numbers that a seed draws for them."""

import collections
import struct

import numpy as np
import pytest
from support.compiler import run

GIVEN = "A = [[2, 1], [1, 2]]\nv = (0, 0)\n"


def test_a_task_is_done_just_while_its_test_is_true(vecscope):
    scene = GIVEN + 't = task("Is $\\val{v.x}$ enough?", angle(v, A * v) < 1°, hint: "Try {A[0][1]}")\nd = t.done\n'
    for v, done in {"(3, 3)": True, "(1, -1)": True, "(1, 0)": False, "(0, 0)": False}.items():
        report = vecscope.report(scene, "--set", f"v={v}")
        assert (report["values"]["d"], report["diagnostics"]) == (done, []), v
    assert report["values"]["t"]["hint"] == "Try 1"
    assert "\\val" not in report["values"]["t"]["question"]


def test_eval_prints_a_question_in_plain_words_and_nothing_more(vecscope):
    done = vecscope("eval", "-e", GIVEN + 'task("Invert $\\val{A}$.", v.x == 7, hint: "Swap")')
    assert done.out.splitlines()[-1] == "task = to do: Invert [2, 1; 1, 2]."


def test_an_undefined_value_ticks_no_task_however_the_test_is_written(vecscope):
    turn = "angle(v, A * v)"
    tests = [
        f"not ({turn} > 1°)",
        f"{turn} != 1",
        f"all([{turn} < 1°])",
        f"not any([{turn} > 1°])",
        f"if({turn} > 1°, false, true)",
        f"max([{turn}, 0]) < 1",
        f"count([w for w in [v] if {turn} > 1°]) == 0",
        "approx(normalize(v), normalize(A * v))",
    ]
    tasks = [f'task("?", {test}).done' for test in tests]
    assert vecscope.each(tasks, given=GIVEN) == [False] * len(tests)
    assert vecscope.each(tasks, "--set", "v=(2, 2)", given=GIVEN) == [True] * len(tests)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('task("?", [1, 2] > 0)', "all(…)"),
        ('task("?", 1)', "true or false"),
        ('task("?", true, input: 2 * v)', "input: v"),
        ('w = A * v\ntask("?", true, input: [v, w])', "'w' is worked out"),
        ("random_integer(3, 1)", "low is above high"),
        ("random_integer(0, 0, nonzero: true)", "no number but 0"),
        ("random_invertible(2, low: 1, high: 1)", "no invertible matrix"),
        ("random_invertible(7)", "limit"),
        ('seed = "a"\nrandom_vector(2)', "the seed must be a number"),
    ],
)
def test_a_mistake_is_named(vecscope, line, words):
    assert words in vecscope("eval", "-e", GIVEN + line, status=1).err


def test_approx_looks_at_every_entry(vecscope):
    cases = {
        "approx(0.33, 1 / 3)": True,
        "approx(0.32, 1 / 3)": False,
        "approx(0.3, 1 / 3, within: 0.1)": True,
        "approx([1, 2], (1, 2.005))": True,
        "approx(point(1, 2, 0), (1, 2))": True,
        "approx((1, 2, 1), (1, 2))": False,
        "approx(A, [[2, 1], [1, 2.005]])": True,
        "approx(A, [[2, 1], [1.5, 2]])": False,
    }
    assert dict(zip(cases, vecscope.each(list(cases), given=GIVEN), strict=True)) == cases


def split_mix(x):
    x %= 2**64
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    x = (x ^ x >> 27) * 0x94D049BB133111EB % 2**64
    return x ^ x >> 31


@pytest.mark.parametrize("seed", [0, 1, 999_999_999])
def test_the_numbers_depend_only_on_the_seed_and_the_name(vecscope, seed):
    """A page that is handed out must keep its numbers in every later version and on every system."""
    gamma = 0x9E3779B97F4A7C15
    stream = split_mix(struct.unpack("Q", struct.pack("d", seed))[0] + gamma)
    for byte in "würfel".encode():
        stream = split_mix(stream + byte)
    expected = [1 + split_mix(stream + k * gamma) % 6 for k in range(1, 21)]
    line = "würfel = [random_integer(1, 6) for k in range(20)]\n"
    assert vecscope.values(line, "--seed", seed)["würfel"] == expected
    assert vecscope.values(f"other = random_vector(3)\n{line}seed = {seed}\n")["würfel"] == expected


def test_each_draw_has_what_it_promises(vecscope):
    values = vecscope.values(
        "die() = random_integer(-2, 3, nonzero: true)\n"
        "dice = [die() for k in range(2000)]\n"
        "picks = [random_choice([2, 3, 5]) for k in range(100)]\n"
        "vectors = [random_vector(2, low: 0, high: 1) for k in range(100)]\n"
        "wide = random_matrix(2, 50, low: 4, high: 6)\n"
        "regular = [random_invertible(3, low: 0, high: 1) for k in range(200)]\n"
        "whole = [random_invertible(n, unimodular: true) for n in [1, 2, 3, 4] for k in range(10)]\n"
    )
    counts = collections.Counter(values["dice"])
    assert set(counts) == {-2, -1, 1, 2, 3}
    assert all(330 < count < 470 for count in counts.values())
    assert set(values["picks"]) == {2, 3, 5}
    assert set(map(tuple, values["vectors"])) == {(0, 1), (1, 0), (1, 1)}
    assert (np.shape(values["wide"]), set(np.ravel(values["wide"]))) == ((2, 50), {4, 5, 6})
    assert all(np.linalg.matrix_rank(matrix) == 3 for matrix in values["regular"])
    assert [abs(np.linalg.det(matrix)) for matrix in values["whole"]] == pytest.approx([1] * 40)


def test_a_sheet_has_only_the_questions_of_its_step(vecscope):
    scene = (
        'v = (1, 1) {step: 1}\nfirst = task("Lengthen it", true, hint: "Pull") {step: (2, 2)}\n'
        '[task("Reach {k}", false) for k in [7, 8]] {step: 3}\n[first]\n'
    )
    pages = run("pdftotext", vecscope.render(scene, "sheet.pdf"), "-").split("\f")
    questions = [[line for line in page.splitlines() if "Task" in line] for page in pages[:3]]
    assert questions == [[], ["Task: Lengthen it"], ["Task 1: Reach 7", "Task 2: Reach 8"]]
    assert "Pull" not in "".join(pages)
