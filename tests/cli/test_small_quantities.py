"""Linear algebra on badly scaled and nearly singular input, against exact fractions and 60-digit arithmetic."""

import os
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose
from support.values import call, literal

ROUNDS = int(os.environ.get("VECSCOPE_ROUNDS", "1"))


@pytest.fixture
def rng():
    mpmath.mp.dps = 120
    return np.random.default_rng(int(os.environ.get("VECSCOPE_SEED", "13")))


def typed(rows):
    """Fractions, as a person would type them."""
    return "[" + ", ".join("[" + ", ".join(str(float(x)) for x in row) + "]" for row in rows) + "]"


def reduced(rows):
    """The reduced row echelon form, the rank and the determinant."""
    rows, rank, det = [list(row) for row in rows], 0, Fraction(1)
    for column in range(len(rows[0])):
        found = next((i for i in range(rank, len(rows)) if rows[i][column]), None)
        if found is None:
            det = Fraction(0)
            continue
        det *= rows[found][column] * (1 if found == rank else -1)
        rows[rank], rows[found] = rows[found], rows[rank]
        rows[rank] = [x / rows[rank][column] for x in rows[rank]]
        for i, row in enumerate(rows):
            if i != rank:
                rows[i] = [x - row[column] * p for x, p in zip(row, rows[rank], strict=True)]
        rank += 1
    return [[float(x) for x in row] for row in rows], rank, float(det)


def nearly_singular(rng, rows, columns):
    rank = rng.integers(1, min(rows, columns) + 1)
    whole = rng.integers(-9, 10, (rows, rank)) @ rng.integers(-9, 10, (rank, columns))
    matrix = [[Fraction(int(x), 10) for x in row] for row in whole]
    if rng.random() < 0.6:
        matrix[rng.integers(rows)][rng.integers(columns)] += Fraction(1, 10 ** int(rng.integers(3, 8)))
    return matrix


def powers_of_ten(rng, count, spread):
    return 10.0 ** rng.integers(-spread, spread + 1, count)


def precise(matrix):
    return mpmath.matrix(np.asarray(matrix).tolist())


def floats(matrix):
    return np.array(matrix.tolist(), dtype=float)


def test_typed_matrices_are_reduced_without_rounding(vecscope, rng):
    matrices = [nearly_singular(rng, *rng.integers(2, 6, 2)) for _ in range(150 * ROUNDS)]
    squares = [m for m in matrices if len(m) == len(m[0])]
    assert vecscope.each([f"rref({typed(m)})" for m in matrices]) == [reduced(m)[0] for m in matrices]
    assert vecscope.each([f"rank({typed(m)})" for m in matrices]) == [reduced(m)[1] for m in matrices]
    assert vecscope.each([f"det({typed(m)})" for m in squares]) == [reduced(m)[2] for m in squares]


def test_a_determinant_that_is_small_beside_its_terms(vecscope):
    assert vecscope.each(["det([[100000001, 100000002], [100000000, 100000001]])"]) == [1]


def test_hilberts_matrix_has_its_whole_inverse(vecscope):
    hilbert = "[[1 / (i + k + 1) for k in range(10)] for i in range(10)]"
    corner, last = vecscope.each([f"inverse({hilbert})[0][0]", f"inverse({hilbert})[9][9]"])
    assert (corner, last) == (100, 44914183600)


def test_rounded_entries_keep_the_rank_whatever_the_units(vecscope, rng):
    calls, ranks = [], []
    for _ in range(200 * ROUNDS):
        rows, columns = rng.integers(2, 25 if rng.random() < 0.1 else 7, 2)
        rank = rng.integers(1, min(rows, columns) + 1)
        matrix = rng.normal(size=(rows, rank)) @ rng.normal(size=(rank, columns))
        spread = rng.choice([0, 12])
        calls.append(call("rank", powers_of_ten(rng, (rows, 1), spread) * matrix * powers_of_ten(rng, columns, spread)))
        ranks.append(rank)
    assert vecscope.each(calls) == ranks


def test_solve_inverse_and_det_with_rows_and_columns_in_any_units(vecscope, rng):
    for_each = []
    for _ in range(60 * ROUNDS):
        n = rng.integers(2, 7)
        rows, columns = powers_of_ten(rng, (n, 1), 12), powers_of_ten(rng, n, 12)
        for_each.append((rows * rng.normal(size=(n, n)) * columns, rows[:, 0] * rng.normal(size=n)))
    results = iter(
        vecscope.each([c for a, b in for_each for c in (call("solve", a, b), call("inverse", a), call("det", a))])
    )
    for a, b in for_each:
        assert_allclose(next(results), floats(precise(a) ** -1 * precise(b))[:, 0], rtol=1e-7)
        assert_allclose(next(results), floats(precise(a) ** -1), rtol=1e-7)
        assert_allclose(next(results), float(mpmath.det(precise(a))), rtol=1e-9)


def test_a_nearly_singular_system_of_rounded_numbers_is_solved(vecscope, rng):
    systems = []
    for _ in range(100 * ROUNDS):
        n = rng.integers(2, 6)
        a = rng.normal(size=(n + rng.integers(0, 3), n - 1)) @ rng.normal(size=(n - 1, n))
        systems.append((a + 10.0 ** rng.integers(-7, -2) * rng.normal(size=a.shape), rng.normal(size=n)))
    for (a, x), found in zip(systems, vecscope.each([call("solve", a, a @ x) for a, x in systems]), strict=True):
        assert_allclose(found, x, atol=1e-13 * np.linalg.cond(a))


def test_least_squares_through_time_stamps_years_and_weights(vecscope, rng):
    problems = []
    for _ in range(40 * ROUNDS):
        start, step, degree = [(1.7e9, 3600, 1), (1.7e12, 1000, 1), (1984, 5, 3), (0, 1e-9, 2)][rng.integers(4)]
        count = rng.integers(degree + 1, 30)
        a = np.vander(start + step * np.sort(rng.uniform(0, 1, count) + np.arange(count)), degree + 1, increasing=True)
        weights = powers_of_ten(rng, count, rng.choice([0, 1]))
        problems.append((a * weights[:, None], rng.normal(size=count) * weights))
    for (a, b), x in zip(problems, vecscope.each([call("least_squares", a, b) for a, b in problems]), strict=True):
        normal = precise(a).T * precise(a)
        assert_allclose(x, floats(normal**-1 * precise(a).T * precise(b))[:, 0], rtol=1e-8)


def test_a_fit_that_is_perfect_has_no_dust(vecscope):
    assert vecscope.each(["least_squares([[1, t, t^2] for t in range(6)], [3 + 2t^2 for t in range(6)])"]) == [
        [3, 0, 2]
    ]


def test_each_singular_value_has_its_own_digits(vecscope, rng):
    matrices = []
    for _ in range(40 * ROUNDS):
        rows, columns = rng.integers(2, 6, 2)
        scales = powers_of_ten(rng, (rows, 1) if rng.random() < 0.5 else columns, 12)
        matrices.append(rng.normal(size=(rows, columns)) * scales)
    for matrix, result in zip(matrices, vecscope.each([call("svd", m) for m in matrices]), strict=True):
        assert_allclose(result["s"], floats(mpmath.svd_r(precise(matrix), compute_uv=False))[:, 0], rtol=1e-9)
        u, v = np.array(result["u"]), np.array(result["v"])
        assert_allclose(u * result["s"] @ v.T, matrix, atol=1e-13 * np.abs(matrix).max())


def as_complex(values):
    return np.array([complex(z["re"], z["im"]) if isinstance(z, dict) else z for z in values], dtype=complex)


def graded(rng):
    n = rng.integers(2, 5)
    scales, matrix = powers_of_ten(rng, n, 5), rng.normal(size=(n, n))
    kinds = [
        lambda: scales[:, None] ** 2 * matrix / scales**2,
        lambda: np.outer(scales, scales) * (matrix + matrix.T + 8 * np.eye(n)),
        lambda: scales[:, None] * matrix,
        lambda: np.triu(matrix * powers_of_ten(rng, (n, n), 9)),
    ]
    return kinds[rng.integers(len(kinds))]()


def test_each_eigenvalue_has_its_own_digits(vecscope, rng):
    matrices = [graded(rng) for _ in range(40 * ROUNDS)]
    for matrix, result in zip(matrices, vecscope.each([call("eigen", m) for m in matrices]), strict=True):
        values = as_complex(result["values"])
        for expected in mpmath.eig(precise(matrix), right=False):
            assert np.abs(values - complex(expected)).min() <= 1e-7 * abs(expected), call("eigen", matrix)
        for value, vector in zip(values, result["vectors"], strict=True):
            if vector is not None:
                assert_allclose(matrix @ vector, value.real * np.array(vector), atol=1e-9 * np.abs(matrix).max())


def test_jordan_forms_in_a_whole_basis_give_exact_values_and_dimensions(vecscope, rng):
    problems = []
    for _ in range(100 * ROUNDS):
        n = rng.integers(2, 6)
        values = np.sort(rng.integers(-2, 3, n))[::-1]
        links = (values[1:] == values[:-1]) & (rng.random(n - 1) < 0.5)
        basis = (np.tril(rng.integers(-2, 3, (n, n)), -1) + np.eye(n)) @ (
            np.triu(rng.integers(-1, 2, (n, n)), 1) + np.eye(n)
        )
        matrix = np.round(basis @ (np.diag(values) + np.diag(links, 1)) @ np.linalg.inv(basis))
        problems.append((matrix, values, n - links.sum()))
    results = vecscope.each([call("eigen", matrix) for matrix, _, _ in problems])
    for (matrix, values, directions), result in zip(problems, results, strict=True):
        assert result["values"] == values.tolist(), call("eigen", matrix)
        vectors = np.array(result["vectors"]).T
        assert_allclose(matrix @ vectors, vectors * values, atol=1e-9)
        assert np.linalg.matrix_rank(vectors, 1e-8) == directions, call("eigen", matrix)


def test_a_slight_turn_far_from_the_origin_keeps_its_complex_pair(vecscope):
    (values,) = vecscope.each(["eigen(translate((9e5, -7e5, 3e5)) * rotate(1e-5, (1, 2, 2))).values"])
    assert_allclose(np.sort(as_complex(values).imag), [-np.sin(1e-5), 0, 0, np.sin(1e-5)], rtol=1e-8, atol=1e-15)


def test_complex_eigenvalues_are_numbers(vecscope):
    given = "A = [[3, -2], [4, -1]]\nE = eigen(A)\nz = E.values[0]"
    asked = [
        "z.re",
        "z.im",
        "E.values[1].im",
        "abs(z)^2",
        "sum(E.values)",
        "z * E.values[1]",
        "z^2 - 2z + 5",
        "1 / z * z",
    ]
    assert_allclose(vecscope.each(asked, given=given), [1, 2, -2, 5, 2, 5, 0, 1], rtol=1e-15)
    assert vecscope.each(["eigen([[2, 0], [0, 1]]).values.im", "z == conjugate(E.values[1])"], given=given) == [
        [0, 0],
        True,
    ]
    assert "[0.8 + 0.6i, 0.8 - 0.6i]" in vecscope("eval", "-e", "eigen([[0.8, -0.6], [0.6, 0.8]]).values").out
    assert "[i, -i]" in vecscope("eval", "-e", "eigen([[0, -1], [1, 0]]).values").out


def test_parallel_and_perpendicular_vectors_have_exact_angles(vecscope, rng):
    pairs = [(rng.integers(1, 99, rng.integers(2, 6)) / 10, rng.integers(1, 99) / 10) for _ in range(100 * ROUNDS)]
    assert set(vecscope.each([call("angle", v, k * v) for v, k in pairs])) == {0}
    assert set(vecscope.each([call("angle", v, -k * v) for v, k in pairs])) == {np.pi}
    assert set(vecscope.each([call("angle", v[:2], k * v[1::-1] * (-1, 1)) for v, k in pairs])) == {np.pi / 2}
    assert_allclose(
        vecscope.each(["angle((1, 0), (1, 1e-20))", "angle((1, 1), (1, 1 + 2e-12))"]), [1e-20, 1e-12], rtol=1e-3
    )


def test_the_usual_angles_have_exact_sines(vecscope):
    asked = ["sin(180°)", "cos(90°)", "sin(30°)", "cos(-240°)", "tan(45°)", "sin(7pi)", "cos([0, 90°])", "tan(90°)"]
    assert vecscope.each(asked) == [0, 0, 0.5, -0.5, 1, 0, [1, 0], None]
    angles = np.radians(np.arange(-720, 720, 7.5))
    assert_allclose(
        vecscope.each([call(f, x) for f in ("sin", "cos") for x in angles]),
        [*np.sin(angles), *np.cos(angles)],
        atol=3e-15,
    )


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        ("inverse([[1e9, 0], [0, 1e-9]])", "[[1e-9, 0], [0, 1e9]]"),
        ("inverse([[3e8, 0], [0, 3e-8]])", "[[3.33333333e-9, 0], [0, 33333333.3]]"),
        ("(1, 1e-16, 1e-30)", "(1, 1e-16, 1e-30)"),
        ("(1, 0.1 + 0.2 - 0.3)", "(1, 0)"),
        ("16.0001", "16.0001"),
        ("1 + pi / 1e11", "1.00000000"),
        ("1 - pi / 1e11", "1.00000000"),
        ("sqrt(2)^2", "2"),
        ("123456789.4", "123456789.4"),
        ("1e8 - pi / 1e3", "100000000.0"),
        ("1704794001", "1704794001"),
        ("4e9", "4e9"),
        ("0.1 * 3e10", "3e9"),
        ("-123456 * (0.1 + 0.2) / 0.3", "-123456"),
    ],
)
def test_a_rounded_number_never_looks_exact(vecscope, expression, shown):
    assert vecscope("eval", "-e", f"a = {expression}").out == f"a = {shown}\n"


@pytest.mark.parametrize("matrix", ["[[0.9, 0.1, 2], [0.8, 0.9, 1]]", "[[977, 13, 5], [31, 859, 7], [3, 1, 4]]"])
def test_one_working_does_not_mix_fractions_with_rounded_decimals(vecscope, matrix):
    working = vecscope("eval", "--steps", "-e", f"a = rref({matrix})").out.split("\n", 1)[1]
    assert ("/" in working) != ("." in working), working


def test_a_label_keeps_the_zeros_of_a_rounded_number(vecscope):
    (label,) = vecscope.each(['text((0, 0), "{2} {2.004} {0.99999} {1234.4} {89.97°}").text'])
    assert label == "2 2.00 1.00 1234.4 90.0°"


@pytest.mark.parametrize("power", range(15))
def test_the_part_across_keeps_its_digits_however_long_the_part_along(vecscope, rng, power):
    b = rng.integers(1, 9, 3).tolist()
    a = [10**power * b[0] + 1, 10**power * b[1], 10**power * b[2]]
    multiple = Fraction(sum(x * y for x, y in zip(a, b, strict=True)), sum(y * y for y in b))
    (across,) = vecscope.each([f"reject({tuple(a)}, {tuple(b)})"])
    assert across == pytest.approx([float(x - multiple * y) for x, y in zip(a, b, strict=True)], abs=1e-9)


def test_products_that_cancel_leave_no_dust(vecscope, rng):
    for k, (a, b) in zip(rng.integers(2, 99, 20) / 10, rng.integers(1, 99, (20, 2, 3)) / 10, strict=True):
        given = f"a = {literal(a)}\nb = {literal(b)}\nk = {k}"
        asked = [
            "cross(a, k * a)",
            "reject(k * a, a)",
            "cross([a, a], k * a)[1]",
            "triple(a, b, a + k * b)",
            "normalize(cross(a, k * a))",
        ]
        assert vecscope.each(asked, given=given) == [[0, 0, 0]] * 3 + [0, None]
    asked = [
        "dot((0.1, 0.2, 0.3), (1, 1, -1))",
        "dot([(0.1, 0.2, 0.3)], (1, 1, -1))",
        "[[0.1, 0.2, 0.3], [3, 0, 0]] * (1, 1, -1)",
        "5 % 0.1",
    ]
    assert vecscope.each(asked) == [0, [0], [0, 3], 0]


def test_products_of_typed_numbers_that_nearly_cancel_are_exact(vecscope):
    asked = [f"cross(({n + 1}, {n}, 0), ({n}, {n - 1}, 0)).z" for n in (90_000_000, 10**9, 10**12)]
    assert vecscope.each(asked) == [-1, -1, -1]
    assert vecscope.each(["dot((0.1, 0.2, 0.3), (1, 1, -1))"], "--numbers", "float32") == [
        float(np.float32(0.1) + np.float32(0.2) - np.float32(0.3))
    ]


@pytest.mark.parametrize("number", ["1e400", "2.5e-400"])
def test_a_number_that_does_not_fit_is_an_error(vecscope, number):
    assert "for float64" in vecscope("eval", "-e", number, status=1).err


def test_an_exact_small_result_is_not_taken_for_rounding(vecscope):
    given = "v = (2e15 + 1, 2e15, 0)"
    asked = ["dot(v, (1, -1, 0))", "dot([v], (1, -1, 0))", "([[1, -1], [0, 1]] * v.xy).x"]
    assert vecscope.each(asked, given=given) == [1, [1], 1]
    assert vecscope.each([f"det(diag(1, 2^-{k}))" for k in range(45, 70)]) == [2.0**-k for k in range(45, 70)]


@pytest.mark.parametrize("n", [90_000_000, 10**9, 10**12, 10**15])
def test_nearly_parallel_typed_vectors_keep_their_part_across(vecscope, n):
    a, b = np.array([Fraction(n + 1), Fraction(n)]), np.array([Fraction(n), Fraction(n - 1)])
    (across,) = vecscope.each([f"reject(({n + 1}, {n}), ({n}, {n - 1}))"])
    assert across == [float(part) for part in a - b * (a @ b) / (b @ b)]
