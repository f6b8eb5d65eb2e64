"""What people type out of habit means what they meant, or is an error that says how to write it."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

GIVEN = "u = (1, 2, 3)\nv = (2, 0, 1)\nx = 3\nA = [[1, 2], [3, 4]]\nP = point(1, 1, 0)\nQ = point(2, 3, 0)\n"


def problems(vecscope, scene, status=1):
    return vecscope.report(scene + "\n", status=status)["diagnostics"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2u + v", [4, 4, 7]),
        ("-2u", [-2, -4, -6]),
        ("3(u + v)", [9, 6, 12]),
        ("2(1, 2)", [2, 4]),
        ("1/2 u", [0.5, 1, 1.5]),
        ("1/2u", [0.5, 1, 1.5]),
        ("2x^2", 18),
        ("x^2 u", [9, 18, 27]),
        ("2 sqrt(4)", 4),
        ("2u.y", 4),
        ("2u · v", 10),
        ("2pi", 2 * np.pi),
        ("180deg", np.pi),
        ("[2k for k in range(3) if k > 0]", [2, 4]),
        ("1.5f * 2", 3),
        ("1e-1f", 0.1),
        ("glm::dvec3(1.0F, 2.f, 3f)", [1, 2, 3]),
        ("vec3(dot(2u, v), 0, 0)", [10, 0, 0]),
        ("A * [1, 1]", [3, 7]),
        ("[1, 1] * A", [4, 6]),
        ("A * [1, 1] - [3, 3]", [0, 4]),
        ("[1, 1, 1] + u", [2, 3, 4]),
        ("[u, v, u] - [1, 2, 3]", [[0, 0, 0], [1, -2, -2], [0, 0, 0]]),
        ("[1, 2] * u", [[1, 2, 3], [2, 4, 6]]),
        ("[1, 2] * [3, 4]", [3, 8]),
        ("[A, A] * [1, 2]", [[[1, 2], [3, 4]], [[2, 4], [6, 8]]]),
        ("count([1, 2] + [3, 4])", 2),
        ("count(lerp([0, 0], [2, 2], 0.5))", 2),
        ("length([3, 4])", 5),
        ("dot([u, v], [1, 0, 0])", [1, 2]),
        ("length([[3k, 4k] for k in [1, 2]])", [5, 10]),
        ("sphere([0, 0, 1], [1, 2]).radius", [1, 2]),
        ("vec3([1, 2, 3]).z", 3),
        ("mat2([1, 2, 3, 4])", [[1, 3], [2, 4]]),
        ("span([1, 2, 3], [2, 4, 6]).dimension", 1),
        ("polygon([[0, 0], [2, 0], [0, 2]]).area", 2),
        ("det([[1, k] for k in [2, 5]])", 3),
        ("A + [[k, k] for k in [1, 2]]", [[2, 3], [5, 6]]),
        ("[[1, k] for k in [2, 5]] * (1, 1)", [3, 6]),
        ("[[1, k] for k in [2, 5]] * [(1, 0), (0, 1)]", [[1, 1], [2, 5]]),
        ("[2 x, x - 1]", [6, 2]),
        ("[2x - 1]", [5]),
        ("u / 2 · v", 2.5),
        ("sum([A, A])", [[2, 4], [6, 8]]),
        ("line(P, direction: (1, 2)).b", [2, 3, 0]),
        ("line((0, 0), Q).direction", [2, 3, 0]),
    ],
)
def test_it_means_what_a_blackboard_does(vecscope, typed, meant):
    report = vecscope.report(f"{GIVEN}r = {typed}\n")
    assert report["diagnostics"] == []
    assert np.shape(report["values"]["r"]) == np.shape(meant)
    assert_allclose(report["values"]["r"], meant, rtol=1e-15)


def test_any_letter_after_any_number_is_a_product(vecscope):
    letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZθλ"
    scene = "".join(f"{letter} = {index + 2}\n" for index, letter in enumerate(letters))
    values = vecscope.values(scene + f"all = [{', '.join(f'7{letter} + 1' for letter in letters)}]\n")
    assert values["all"] == [7 * (index + 2) + 1 for index in range(len(letters))]


@pytest.mark.parametrize(
    ("scene", "spellings"),
    [
        ("f = 3\nr = 0.5f", ["0.5 for the number", "0.5 * f"]),
        ("g(f) = 0.5f", ["0.5 * f"]),
        ("r = [2.f for f in [1]]", ["2. * f"]),
        ("e1 = (1, 0)\nr = 2e1", ["2e+1", "2 e1"]),
        (GIVEN + "r = A - 2", ["2 * identity(2)"]),
        (GIVEN + "r = x + 1 + A", ["identity(2)"]),
        ("r = quat(1, 0, 0, 0) + 1", ["quat(1, 0, 0, 0)"]),
        (GIVEN + "r = line(P, v)", ["line(P, direction: v)", "point(v)"]),
        (GIVEN + "r = ray(P, Q)", ["ray(P, Q - P)"]),
        (GIVEN + "r = (u·v / v·v) * v", ["(v · v)"]),
        (GIVEN + "r = 2 * rotation((0, 0, 1), 1) * u", ["2 * (M * p)"]),
        (GIVEN + "r = 2 * translate(u) * P", ["2 * (M * p)"]),
        ("r = det([[i + k for i in range(2)] for k in range(2)] - 1)", ["identity(2)"]),
        (GIVEN + "r = A(2, 1)", ["A * (2, 1)", "A[1][0]"]),
        ("r = (1 -2 -3)", ["commas"]),
        ("r = det([[1 for k in range(i)] for i in [1, 2]])", ["every row"]),
        ("r = 3u", ["suffix"]),
    ],
)
def test_what_has_two_readings_is_an_error_that_gives_them(vecscope, scene, spellings):
    (problem,) = problems(vecscope, scene)
    assert all(spelling in problem["suggestion"] for spelling in spellings), problem


def test_a_name_may_be_defined_by_a_number_that_ends_in_it(vecscope):
    assert vecscope.values("f = 0.5f\ne1 = 2e1\ne = 1e-3\n") == {"f": 0.5, "e1": 20, "e": 0.001}


def test_a_suffix_in_a_constructor_that_looks_like_a_product_is_said(vecscope):
    (warning,) = problems(vecscope, GIVEN + "r = vec3(2u + v)", status=0)
    assert "2 * u" in warning["suggestion"]


def test_a_style_on_the_next_line_is_no_factor(vecscope):
    assert problems(vecscope, "(1, 2) {width: 2\n color: red}\nview {projection: 2d}", status=0) == []


def test_the_hint_for_a_wrong_kind_works_when_followed(vecscope):
    calls = [
        "project(u, A)",
        "distance(u, A)",
        "det(u)",
        "sphere(u, v)",
        "angle(u, 1)",
        "normalize(A)",
        "lerp(u, v, u)",
    ]
    hints = [problem["suggestion"] for problem in problems(vecscope, GIVEN + "\n".join(calls))]
    examples = [re.fullmatch("write it like (.*)", hint)[1] for hint in hints]
    assert len(examples) == len(calls) and None not in vecscope.each(examples)


@pytest.mark.parametrize("rows", ['table("p.csv")', "rows", "rows[0]", "2 * rows"])
def test_a_table_is_not_left_untranslated(vecscope, rows):
    vecscope.write("p.csv", "x,y,z\n1,1,1\n2,2,2\n")
    given = 'rows = table("p.csv")\nM = translate((4, 0, 0))\n'
    (problem,) = problems(vecscope, f"{given}r = M * ({rows})")
    assert "point(" in problem["suggestion"]
    moved, kept = vecscope.each(["M * point(rows)", "M * vec3(rows)"], given=given)
    assert (moved, kept) == ([[5, 1, 1], [6, 2, 2]], [[1, 1, 1], [2, 2, 2]])


@pytest.mark.parametrize(
    ("vectors", "warns"),
    [("[u, v]", True), ("random_vectors(50)", True), ("[1, 2, 3]", True), ("u + v", True), ("2Q - P", True)]
    + [("Q - P", False), ("normalize(u)", False), ("2 cross(u, v)", False), ("line(P, Q).direction", False)],
)
def test_a_vector_that_may_be_a_position_is_not_left_in_silence(vecscope, vectors, warns):
    assert len(problems(vecscope, f"{GIVEN}r = translate(v) * ({vectors})", status=0)) == warns


@pytest.mark.parametrize(
    "line",
    ["sin(30)", "euler(90, 0, 0)", "rotate(90, (0, 0, 1))", "a = 45\nrotation((0, 0, 1), a)"]
    + ["sin([0, 30, 60])", "cos((0, 90))", "a = [0, 90, 180]\nb = a\nrotation((0, 0, 1), b)"],
)
def test_a_number_of_degrees_taken_as_radians_is_said(vecscope, line):
    (warning,) = problems(vecscope, line, status=0)
    assert "radians" in warning["message"]


@pytest.mark.parametrize(
    "line", ["sin([0°, 30°])", "sin([0, 30.0, 60])", "sin([29, 30, 31])", "sin([0, 15])", "sin([])"]
)
def test_other_lists_of_angles_are_not_questioned(vecscope, line):
    assert problems(vecscope, line, status=0) == []


@pytest.mark.parametrize(("expression", "step"), [("2x + 1", "2·3 + 1"), ("y^2", "(−3)^2")])
def test_the_working_puts_values_in_without_changing_the_meaning(vecscope, expression, step):
    assert step in vecscope("eval", "-", "--steps", stdin=f"x = 3\ny = -3\nr = {expression}\n").out


@pytest.mark.parametrize(
    ("line", "words"), [("m = 7 // 2", "comment"), ("[[1, 0, 5], [0, 1, 7], [0, 0, 1]] * (1, 2)", "z = 0")]
)
def test_a_habit_that_means_something_else_here_is_said(vecscope, line, words):
    (warning,) = problems(vecscope, line, status=0)
    assert words in warning["message"]


@pytest.mark.parametrize(
    ("label", "shown"),
    [
        ("{t * 180 / pi} {180 / pi * t} {t * 57.3} {t / pi} {t / (2pi)}", "45 45 45.0 0.25 0.125"),
        ("{2t} {t / 3} {-t} {t + 1°} {t.re}", "90° 15° −45° 46° 0.785"),
        ("{k}² = {k^2}", "(−3)² = 9"),
        (r"$2\val{-k} + \val{k} = \val{k}^1 + 6$", "$2({3}) + ({−3}) = ({−3})^1 + 6$"),
    ],
)
def test_a_live_value_reads_as_what_it_is(vecscope, label, shown):
    assert vecscope.each([f'text((0, 0), "{label}").text'], given="t = angle((1, 0), (1, 1))\nk = -3") == [shown]


def test_the_working_of_a_turn_shows_its_quaternion_made_unit(vecscope):
    assert "normalize((2, 0, 0, 2))" in vecscope("eval", "--steps", "-e", "quat(2, 0, 0, 2) * (1, 0, 0)").out


def random_formula(rng, names, depth):
    """The same text is vecscope and Python."""
    if depth == 0:
        return str(rng.choice([*names, "2", "5"]))
    a, b = random_formula(rng, names, depth - 1), random_formula(rng, names, rng.integers(depth))
    name = str(rng.choice(["i", "j", "k"]))
    inner = random_formula(rng, [*names, name], depth - 1)
    forms = [f"({a} + {b})", f"({a} - {b})", f"max({a}, {b})", f"sum([{inner} for {name} in range(abs({b}) % 4)])"]
    return str(rng.choice([*forms, f"[{inner} + m for {name} in [1, {b}] for m in [{name}, 2] if m < 1e9][2]"]))


def test_computing_a_part_once_changes_no_result(vecscope):
    rng = np.random.default_rng(5)
    bodies = [random_formula(rng, ["a", "b"], 4) for _ in range(150)]
    scene = "".join(f"f{n}(a, b) = {body}\n" for n, body in enumerate(bodies))
    found = vecscope.each(
        [f"[f{n}(b: p + 1, a: q) for p in range(2) for q in range(2)]" for n in range(150)], given=scene
    )
    assert found == [[eval(body, {"a": q, "b": p + 1}) for p in range(2) for q in range(2)] for body in bodies]


def test_a_part_that_is_computed_once_follows_the_number_mode(vecscope):
    (both,) = vecscope.each(['[third(0), in_numbers("fixed", third(0))]'], given="third(x) = x + (1 / 3)")
    assert both == [1 / 3, 0.3333]


@pytest.mark.parametrize(
    "job",
    [
        "[length(p - mean(_P)) for p in _P]",
        "[_L.points[i].x for i in range(count(_P))]",
        "[at(i) for i in range(count(_P))]",
        "[max(_P.x * k) + p.x for k in [2] for p in _P]",
    ],
)
def test_what_does_not_change_in_a_loop_costs_nothing_more(vecscope, job):
    given = "_P = random_vectors(50000)\n_L = polyline(_P)\nat(i) = _L.points[i]"
    assert vecscope.each([f"count({job})"], "--only", "item0", given=given) == [50000]


def test_a_list_of_numbers_that_bounds_a_vector_is_a_vector(vecscope):
    rng = np.random.default_rng(6)
    for v, low, high in rng.integers(-9, 9, (10, 3, 3)).tolist():
        asked = [f"clamp({tuple(v)}, {low}, {high})", f"clamp({v}, {tuple(low)}, 3)", f"max({low}, 0, {tuple(v)})"]
        meant = [np.clip(v, low, high), np.clip(v, low, 3), np.maximum(low, v).clip(0)]
        assert vecscope.each(asked) == [each.tolist() for each in meant]
    asked = ["min([1, 5], 3)", "max([[k, -k] for k in [1, -3]], 0)", "min([(1, 5), (5, 1)], (3, 3))"]
    assert vecscope.each(asked) == [[1, 3], [[1, 0], [0, 3]], [[1, 3], [3, 1]]]


@pytest.mark.parametrize("rounded", ["1.618", "-0.618", "1.61803399", "1.6"])
def test_the_eigenspace_of_a_rounded_eigenvalue_says_how_to_write_the_value(vecscope, rounded):
    given = "F = [[1, 1], [1, 0]]\n"
    (warning,) = problems(vecscope, f"{given}eigenspace(F, {rounded})", status=0)
    exact = warning["suggestion"].removeprefix("write ")
    value, dimension = vecscope.each([exact, f"eigenspace(F, {exact}).dimension"], given=given)
    assert (value, dimension) == (pytest.approx(float(rounded), abs=0.05), 1)
    assert problems(vecscope, f"{given}eigenspace(F, 2)\neigenspace(F, 1.5)", status=0) == []
