"""What a lecturer types either means what it does elsewhere, or gets a word of warning and a hint that works."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image

GIVEN = "A = [[1, 2], [3, 4]]\nb = (1, 2)\n"


def only_problem(vecscope, scene):
    (problem,) = vecscope.report(scene + "\n", status=None)["diagnostics"]
    return problem


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("Ax = b", "solutions(A, b)"),
        ("Ax = (5, 6)", "solutions(A, (5, 6))"),
        ("Ax = 0", "null_space(A)"),
        ("A x = b", "solutions(A, b)"),
        ("A * x = 0", "null_space(A)"),
        ("[1 2; 2 4] \\ b", "solutions([1 2; 2 4], b)"),
        ("rref([A, b])", "[A | b]"),
    ],
)
def test_a_system_gets_a_hint_that_works(vecscope, line, hint):
    assert only_problem(vecscope, GIVEN + line)["suggestion"].startswith("write " + hint)
    assert vecscope.each([hint], given=GIVEN) != [None]


@pytest.mark.parametrize(
    "scene",
    [
        "x = (1, 1)\nAx = A x",
        "Ax = b\nc = 2 Ax",
        "Ax = 3",
        "A \\ b",
        "x = 2\ny = x^2",
        "xy = 1\nk = 2 xy",
        "v = [1, 2]\nq = v^T A v",
        "P: x + y + z = 1\nQ: x + y + 0z = 1\nintersect(P, Q)",
        "intersect(circle((0, 0), 1), circle((2, 0), 1))",
        "ray((1, 1), (2, 3))",
        "np.round(3.5)",
        "N = np.array([[1, 2], [3, 4]])\nC = 2 * N + N * 3 + N N + N^2",
    ],
)
def test_what_is_plain_is_not_questioned(vecscope, scene):
    assert vecscope.report(f"{GIVEN}{scene}\n")["diagnostics"] == []


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        ("T = [1 0; 1 1; 1 2]\nc = (1, 0, 4)\nT \\ c", "least_squares(T, c)"),
        ("x^2 + y^2 < 1", "the equation x^2 + y^2 = 1"),
        ("R: y >= x^2", "boundary"),
        ("xy = 1", "E: xy = 1"),
        ("y = x^2\ny = 4", "E: y = 4"),
        ("a = 2\ny = ax^2", "a x"),
        ("[1, 2] * [3, 4]'", "[1 2]"),
        ("[1, 2] * [3; 4]", "[1 2]"),
        ("Length({1, 2, 3})", "count("),
        ("np.round(2.5)", "even"),
        ("diag([1 2], 1)", "main diagonal"),
        ("Ray((1, 1), (2, 3))", "B - A"),
        ("Reflect((1, 2), (3, -1))", "2B - A"),
        ("u = (1, 2)\n√u · u", "√(u · u)"),
        ("1/√2√3", "/ (√2 √3)"),
        ("[1 2 3; 4 5 6] * (1, 2)", "taken as 0"),
        ("covariance([1 2; 2 4; 3 7])", "observations"),
        ("P: 2x + y - z = 3\nQ: x + y = 1\nangle(P, Q)", "+ 0z"),
        ("intersect(circle((0, 0), 2), circle((1, 0), 2))", "discs"),
    ],
)
def test_a_misreading_is_said(vecscope, scene, words):
    problem = only_problem(vecscope, scene)
    assert words in problem["message"] + problem["suggestion"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("N * N", [[7, 10], [15, 22]]), ("N * N.T", [[5, 11], [11, 25]]), ("N ** 2", [[7, 10], [15, 22]])]
    + [("A * np.array([1, 1])", [3, 7]), ("np.eye(2) * A", [[1, 2], [3, 4]])],
)
def test_what_numpy_does_entry_by_entry_is_no_matrix_product(vecscope, typed, meant):
    given = GIVEN + "N = np.array([[1, 2], [3, 4]])\n"
    problem = only_problem(vecscope, given + typed)
    assert problem["severity"] == "error"
    mended = typed.replace(typed.split()[1], problem["suggestion"].split()[1])
    assert vecscope.each([mended], given=given) == [meant]


def test_corners_may_be_given_one_by_one(vecscope):
    calls = [
        "Polygon((0, 0), (2, 0), (0, 3)).area",
        "polygon(b, 2b, (0, 4), (0, 2)).area",
        "polyline(b, (4, 6)).length",
    ]
    assert vecscope.each(calls, given=GIVEN) == [3, 3, 5]


def test_a_list_may_hold_equations(vecscope):
    given = "C = [x^2 + y^2 = r^2 for r in [1, 2]]\nH = [xy = k for k in [2, 3]]\nL = [x + y = 3, x - y = 1]"
    found = vecscope.each(["contains(C, (0, 2))", "contains(H, (1, 2))", "intersect(L[0], L[1]).point"], given=given)
    assert found == [[False, True], [True, False], [2, 1, 0]]
    assert "==" in only_problem(vecscope, "[k = 1 for k in [1]]")["suggestion"]


def test_a_formula_takes_odd_roots_of_negative_numbers(vecscope):
    given = "S: x^(2/3) + y^(2/3) = 1\nC: y = x^(1/3)\nR: y = x^(1/2)"
    tests = ["contains(S, (-1, 0))", "contains(C, (-8, -2))", "contains(C, (-8, 2))", "contains(R, (-4, -2))"]
    assert vecscope.each(tests, given=given) == [True, True, False, False]


def test_a_curve_that_runs_off_has_no_length(vecscope):
    endless = [
        "ln(x), x: (0, 1)",
        "1/x, x: (-1, 1)",
        "1/x^2, x: (0, 1)",
        "tan(x), x: (0, pi/2)",
        "ln(2 - x), x: (1, 3)",
    ]
    finite = ["sqrt(1 - x^2), x: (-1, 1)", "floor(x), x: (0, 1)", "sqrt(x), x: (0, 1)"]
    found = vecscope.each([f"curve({curve}).length" for curve in endless + finite])
    assert found[: len(endless)] == [None] * len(endless)
    assert_allclose(found[len(endless) :], [np.pi, 1, np.sqrt(5) / 2 + np.arcsinh(2) / 4], rtol=1e-6)


def red_in(vecscope, equation, view=""):
    path = vecscope.render(
        f'E: {equation} {{color: "#ff0000", label: false}}\n{view}\n', "red.png", "--size", "320x240"
    )
    picture = np.asarray(Image.open(path).convert("RGB")).astype(int)
    return picture[..., 0] - picture[..., 1] > 100


@pytest.mark.parametrize("equation", ["(x^3 - y)^2 = 0", "0 = 3|x^3 - y|", "(x^3 - y)^4 (x^2 + 1) = 0"])
def test_an_equation_that_never_changes_sign_is_drawn(vecscope, equation):
    view = "view {x: (-2, 2), y: (-2, 2)}"
    drawn, wanted = red_in(vecscope, equation, view), red_in(vecscope, "x^3 - y = 0", view)
    assert (drawn & wanted).sum() > 0.9 * (drawn | wanted).sum() > 100


def test_the_graph_of_a_polynomial_shows_its_roots_and_turns(vecscope):
    drawn = red_in(vecscope, "y = det([4 1 2; 1 17 1; 0 1 -3] - x I)")
    columns = np.flatnonzero(drawn.any(axis=0))
    # The y axis may hide a column or two.
    assert len(columns) + 4 > np.ptp(columns) > 150


@pytest.mark.parametrize(
    ("scene", "true", "false"),
    [
        ("n: x + y + z = 1\ndistance((1, 2, 3), n)", "n₀ = (1, 1, 1)", " n = (1, 1, 1)"),
        ("M = [1 2; 3 4]\ndet(2M)", "M₀ = [[2, 4]", " M = [[2, 4]"),
        ("W = span((1, 0, 0), (0, 1, 0))\np = (1, 2, 3)\ndistance(W, p)", "p·w₁", "W = (1, 2, 3)"),
        ("W = span((1, 0, 0), (0, 1, 0))\np = (1, 2, 3)\nclosest(W, p)", "p·w₁", "W = (1, 2, 3)"),
        ("M = [1 2; 3 4]\nnull_space(M - I)", "M₀ = [[0, 2]", " M = [[0, 2]"),
        ("k = 2\nsin(k * pi)", "π", "3.142"),
    ],
)
def test_the_working_says_nothing_false_of_a_name(vecscope, scene, true, false):
    working = vecscope("eval", "--steps", "-e", scene).out
    assert true in working and false not in working


def test_noise_in_the_place_of_a_zero_does_not_spoil_eigenvectors(vecscope):
    rng = np.random.default_rng(1)
    matrices = [np.array([[1, 3, 0], [0, 2, 0], [1, 1, 0]]) + 2e-14 * rng.normal(size=(3, 3)) for _ in range(300)]
    for matrix, result in zip(matrices, vecscope.each([f"eigen({m.tolist()})" for m in matrices]), strict=True):
        vectors = np.array(result["vectors"]).T
        assert_allclose(matrix @ vectors, vectors * result["values"], rtol=0, atol=1e-11)
