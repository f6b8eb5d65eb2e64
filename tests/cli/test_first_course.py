"""The matrix chapters of a first course, values and printed workings alike, against fractions and NumPy.

VECSCOPE_MATRICES sets how many random matrices each test takes.
"""

import itertools
import math
import os
import re
from decimal import Decimal, localcontext
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose
from support.blackboard import matrices_in, read, vectors_in, workings
from support.values import call

COUNT = int(os.environ.get("VECSCOPE_MATRICES", "24"))
BATCH = 100


@pytest.fixture
def rng():
    return np.random.default_rng(20)


def in_batches(run, vecscope, expressions):
    """One scene has a budget."""
    return [one for at in range(0, len(expressions), BATCH) for one in run(vecscope, expressions[at : at + BATCH])]


def values_of(vecscope, expressions):
    return in_batches(lambda runner, some: runner.each(some), vecscope, expressions)


def workings_of(vecscope, expressions):
    return in_batches(workings, vecscope, expressions)


def whole_matrix(rng, largest=5):
    """Of any shape and rank, with many zeros."""
    rows, columns = rng.integers(1, largest + 1, 2)
    rank = rng.integers(1, min(rows, columns) + 2)
    return rng.integers(-2, 3, (rows, rank)) @ rng.integers(-2, 3, (rank, columns))


def square_matrix(rng, largest=5):
    """Half are random, and half are similar to blocks that are repeated, defective, complex or irrational."""
    n = rng.integers(2, largest + 1)
    if rng.random() < 0.5:
        return rng.integers(-4, 5, (n, n)) * (rng.random((n, n)) < 0.8)
    m = np.diag(rng.integers(-2, 3, n)) + np.diag(rng.random(n - 1) < 0.3, 1)
    for at in range(0, n - 1, 2):
        if rng.random() < 0.3:
            m[at : at + 2, at : at + 2] = [[1, rng.choice([-2, -1, 1, 2])], [1, rng.integers(0, 2)]]
    for _ in range(n + 1):
        i, k = rng.choice(n, 2, replace=False)
        m[i] += m[k]
        m[:, k] -= m[:, i]
    return m


def fractions(matrix, denominator=1):
    return np.array([[Fraction(int(x), denominator) for x in row] for row in matrix], dtype=object)


def exact_lu(a):
    u = a.copy()
    rows = len(a)
    order, lower, top = list(range(rows)), fractions(np.zeros((rows, rows))), 0
    for column in range(a.shape[1]):
        first = next((row for row in range(top, rows) if u[row, column]), None)
        if first is None:
            continue
        u[[top, first]], lower[[top, first]] = u[[first, top]], lower[[first, top]]
        order[top], order[first] = order[first], order[top]
        for row in range(top + 1, rows):
            lower[row, top] = u[row, column] / u[top, column]
            u[row] -= lower[row, top] * u[top]
        top += 1
    return np.eye(rows)[order], lower + np.eye(rows, dtype=int), u


def exact_rank(a):
    return sum(any(row) for row in exact_lu(a)[2])


def exact_det(a):
    p, _, u = exact_lu(a)
    return round(np.linalg.det(p)) * math.prod(np.diag(u))


def exact_characteristic(a):
    """From the sums of its principal minors."""
    n = len(a)
    sums = [sum(exact_det(a[np.ix_(s, s)]) for s in itertools.combinations(range(n), k)) for k in range(1, n + 1)]
    return [1, *((-1) ** k * total for k, total in enumerate(sums, 1))]


def assert_shown(shown, expected, size=None):
    """To the four digits of a rounded number."""
    shown, expected = np.array(shown, dtype=complex), np.array(expected, dtype=complex)
    assert_allclose(shown, expected, rtol=1e-3, atol=1e-12 if size is None else 3e-3 * size)


@pytest.mark.parametrize("denominator", [1, 3, 10])
def test_lu_of_typed_numbers_is_exact(vecscope, rng, denominator):
    given = [whole_matrix(rng, 7) for _ in range(COUNT)]
    for a, result in zip(given, values_of(vecscope, [call("lu", a / denominator) for a in given]), strict=True):
        for name, expected in zip("plu", exact_lu(fractions(a, denominator)), strict=True):
            assert result[name] == expected.astype(float).tolist(), a


@pytest.mark.parametrize("scale", [1e-9 * math.pi, math.e, 1e9 * math.pi])
def test_a_pivot_that_is_only_rounding_counts_as_zero(vecscope, rng, scale):
    given = [whole_matrix(rng, 6) for _ in range(COUNT)]
    for a, result in zip(given, values_of(vecscope, [call("lu", a * scale) for a in given]), strict=True):
        p, lower, u = (m.astype(float) for m in exact_lu(fractions(a)))
        assert result["p"] == p.tolist(), a
        assert_allclose(result["l"], lower, atol=1e-10)
        assert_allclose(np.array(result["u"]) / scale, u, atol=1e-10)
        assert (np.array(result["u"]) != 0).any(axis=1).sum() == exact_rank(fractions(a))


def test_qr_is_perpendicular_for_dependent_nearly_dependent_and_scaled_columns(vecscope, rng):
    given = [np.vander(np.linspace(0, 1, 12), 10), np.array([[1, 1], [1e-9, 0], [0, 1e-9]])]
    for _ in range(COUNT):
        a = whole_matrix(rng, 7)
        given += [a, a * 10.0 ** rng.uniform(-100, 100, a.shape[1]), a + 1e-10 * rng.normal(size=a.shape)]
    for a, result in zip(given, values_of(vecscope, [call("qr", a) for a in given]), strict=True):
        q, r = np.array(result["q"]), np.array(result["r"])
        assert q.shape == (len(a), min(a.shape))
        assert_allclose(q.T @ q, np.eye(len(r)), atol=1e-14)
        assert (np.abs(q @ r - a) <= 1e-13 * np.abs(a).max(axis=0)).all(), a
        assert (np.tril(r, -1) == 0).all()
        assert all(row[np.flatnonzero(row)[0]] > 0 for row in r if row.any())


def test_the_characteristic_polynomial_is_exact_if_typed_and_close_if_not(vecscope, rng):
    given = [square_matrix(rng) for _ in range(COUNT)]
    results = iter(values_of(vecscope, [call("characteristic", m) for a in given for m in (a / 10, a * math.pi)]))
    for a in given:
        assert next(results) == [float(x) for x in exact_characteristic(fractions(a, 10))]
        powers = np.arange(len(a) + 1)
        error = np.array(next(results)) / math.pi**powers - np.array(exact_characteristic(fractions(a)), dtype=float)
        assert (np.abs(error) <= 1e-12 * (1.0 + np.abs(a).sum(axis=0).max()) ** powers).all(), a


def precise_exponential(a):
    with localcontext(prec=120):
        m = np.array([[Decimal(float(x)) for x in row] for row in a]) / 2**60
        term = total = np.eye(len(a), dtype=int).astype(object)
        for k in range(1, 14):
            term = term @ m / k
            total = total + term
        for _ in range(60):
            total = total @ total
        return total.astype(float)


def test_expm_of_defective_and_large_matrices(vecscope, rng):
    given = [square_matrix(rng) * scale for _ in range(COUNT // 3) for scale in (1e-6, 0.7, 9)]
    for a, result in zip(given, values_of(vecscope, [call("expm", a) for a in given]), strict=True):
        expected = precise_exponential(a)
        tolerance = 1e-14 * (1 + np.abs(a).max()) ** 3
        assert_allclose(result, expected, rtol=0, atol=tolerance * np.abs(expected).max(), err_msg=str(a))


@pytest.mark.parametrize(
    "a",
    [[[1, 1e8], [0, -1]], [[-1e10, 0], [1, -1]], [[-700, 1], [0, -700]], [[0, 1e9], [0, 0]], [[-49, 24], [-64, 31]]],
)
def test_expm_keeps_every_entry_of_a_stiff_matrix(vecscope, a):
    assert_allclose(vecscope.each([call("expm", np.array(a))])[0], precise_exponential(a), rtol=1e-11, atol=0)


def check_polynomial_lines(lines, a):
    """Every side of det(A − λI) = … = … has the same value, at more points than its degree."""
    first = next(i for i, line in enumerate(lines) if line.startswith("det(A − λI) = "))
    sides = [lines[first], *itertools.takewhile(lambda line: line.startswith("= "), lines[first + 1 :])]
    for side in sides:
        formula = re.sub(", (along|as it).*", "", side.split("= ", 1)[1])
        for x in range(-3, 4):
            assert read(formula, λ=Fraction(x)) == exact_det(a - x * np.eye(len(a), dtype=int)), (side, a)


def shown_eigenvalues(lines):
    line = next(line for line in lines if re.match("λ₁? [=≈]", line))
    found = []
    for part in re.split(", (?=λ)", line):
        times = re.search(r" \(multiplicity (\d)\)", part)
        value, *decimal = (complex(read(x)) for x in re.split(" [=≈] ", part.split(" (mult")[0])[1:])
        assert_shown(decimal, [value] * len(decimal))
        found.append((value, int(times[1]) if times else 1))
    return found


@pytest.mark.parametrize("scale", [1, 0.5, math.pi])
def test_the_working_of_eigenvalues_is_true_and_agrees_with_the_value(vecscope, rng, scale):
    given = [square_matrix(rng) for _ in range(COUNT)]
    calls = [call("eigen", a * scale) for a in given]
    for whole, lines, result in zip(given, workings_of(vecscope, calls), values_of(vecscope, calls), strict=True):
        a, n = whole * scale, len(whole)
        size = np.abs(a).max() + 1
        if scale != math.pi:
            check_polynomial_lines(lines, fractions(whole) * Fraction(scale))
        shown = shown_eigenvalues(lines)
        roots = [value for value, times in shown for _ in range(times)]
        values = [complex(x["re"], x["im"]) if isinstance(x, dict) else x for x in result["values"]]
        assert all(min(abs(root - value) for value in values) <= 1e-3 * abs(root) for root in roots), whole
        assert_shown(np.poly(np.array(roots) / size), np.poly(a / size), 2**n)
        bases = [found for line in lines if (found := vectors_in(line, "v"))]
        for (value, times), basis in zip(shown, bases, strict=True):
            for v in basis:
                assert_shown(a @ v, value * v, n * size * np.abs(v).max())
            assert 1 <= np.linalg.matrix_rank(basis) == len(basis) <= times
            if abs(value / scale - round(value.real / scale)) < 1e-9:
                shifted = fractions(whole - round(value.real / scale) * np.eye(n))
                assert len(basis) == n - exact_rank(shifted), whole
        for line, following in itertools.pairwise(lines):
            if line.startswith("For "):
                shifted, reduced = (m.astype(complex) for m in matrices_in(line))
                assert_shown(shifted, a - read(re.split("[=≈:]", line)[1]) * np.eye(n), size)
                basis = np.array(vectors_in(following, "v"))
                assert reduced.any(axis=1).sum() + len(basis) == n
                assert_shown(reduced @ basis.T, 0, n * np.abs(reduced).max() * np.abs(basis).max())


@pytest.mark.parametrize("scale", [1, math.pi])
def test_a_matrix_is_the_product_of_its_diagonal_or_turning_form(vecscope, rng, scale):
    given = [square_matrix(rng, 4) for _ in range(COUNT)] + [rng.integers(-5, 6, (2, 2)) for _ in range(COUNT)]
    diagonal = values_of(vecscope, [call("diagonalize", a * scale) for a in given])
    turning = values_of(vecscope, [call("rotation_scaling", a[:2, :2] * scale) for a in given])
    for a, form, turn in zip(given, diagonal, turning, strict=True):
        values, vectors = np.linalg.eig(a)
        if form:
            assert np.linalg.matrix_rank(form["p"]) == len(a)
            assert_allclose(
                scale * a @ form["p"], form["p"] @ np.diag(np.diag(form["d"])), atol=1e-9 * np.abs(form["p"]).max()
            )
        else:
            assert np.abs(values.imag).max() > 0 or np.linalg.cond(vectors) > 1e5, a
        corner = a[:2, :2]
        assert bool(turn) == (np.trace(corner) ** 2 < 4 * exact_det(fractions(corner)))
        if turn:
            cos, sin = math.cos(turn["angle"]), math.sin(turn["angle"])
            assert_allclose(turn["c"], turn["r"] * np.array([[cos, -sin], [sin, cos]]), atol=1e-12)
            assert_allclose(np.array(turn["p"]) @ turn["c"] @ np.linalg.inv(turn["p"]), scale * corner, atol=1e-11)


def after_operation(matrix, operation):
    rows = {f"R{i + 1}": row for i, row in enumerate(matrix)}
    result = matrix.copy()
    target, arrow, source = re.split(" ([←↔]) ", operation)
    indices = {name: i for i, name in enumerate(rows)}
    if arrow == "↔":
        pair = [read(target, **indices), read(source, **indices)]
        result[pair] = matrix[pair[::-1]]
    else:
        result[read(target, **indices)] = read(source, **rows)
    return result


def check_row_operations(lines, matrix):
    """Gives the last matrix."""
    assert (matrices_in(lines[0])[0] == matrix).all()
    for line in lines:
        if match := re.search(r"(R. [←↔].*?): \[\[", line):
            for operation in match[1].split(", "):
                matrix = after_operation(matrix, operation)
            assert (matrices_in(line)[0] == matrix).all(), lines
    return matrix


def augmented(a, b):
    return "[" + "; ".join(f"{' '.join(map(str, row))} | {x}" for row, x in zip(a, b, strict=True)) + "]"


def test_each_row_operation_gives_the_next_matrix_and_the_last_solves_the_system(vecscope, rng):
    given = [whole_matrix(rng, 4) for _ in range(COUNT)]
    sides = [a @ rng.integers(-2, 3, a.shape[1]) + (rng.random(len(a)) < 0.15) for a in given]
    systems = [augmented(a, b) for a, b in zip(given, sides, strict=True)]
    calls = [f"row_reduce({system})" for system in systems]
    results = values_of(vecscope, calls)
    for a, b, lines, result in zip(given, sides, workings_of(vecscope, calls), results, strict=True):
        whole = fractions(np.c_[a, b])
        assert " | " in lines[0]
        assert check_row_operations(lines, whole).astype(float).tolist() == result["matrix"]
        assert ("no solution" in lines[-1]) == (exact_rank(whole) > exact_rank(fractions(a))), lines
        if lines[-1].startswith("So "):
            assert result["reduced"]
            names = "xyz"[: a.shape[1]] if a.shape[1] <= 3 else [f"x{i + 1}" for i in range(a.shape[1])]
            x = {name: int(rng.integers(1, 9)) for name in names}
            for equation in re.sub(r"(, with .*)?\.$", "", lines[-1][3:]).split(", "):
                left, right = equation.split(" = ")
                x[read(left, **{name: name for name in names})] = read(right, **x)
            assert (fractions(a) @ list(x.values()) == b).all(), lines
    again = [
        f'row_ops({system}, "{"; ".join(one["operations"])}")' for system, one in zip(systems, results, strict=True)
    ]
    assert values_of(vecscope, again) == results


@pytest.mark.parametrize("scale", [math.pi * 1e-7, math.e])
def test_rounded_numbers_reduce_as_exact_ones_do(vecscope, rng, scale):
    given = [whole_matrix(rng, 6) for _ in range(COUNT)]
    rounded = values_of(vecscope, [call("row_reduce", a * scale) for a in given])
    for result, expected in zip(rounded, values_of(vecscope, [call("rref", a) for a in given]), strict=True):
        assert result["reduced"]
        assert_allclose(result["matrix"], expected, atol=1e-9)


def test_the_workings_of_lu_and_qr_are_true(vecscope, rng):
    given = [whole_matrix(rng, 4) for _ in range(COUNT)]
    for a, lines in zip(given, workings_of(vecscope, [call("lu", a) for a in given]), strict=True):
        _, lower, u = exact_lu(fractions(a))
        assert (check_row_operations(lines, fractions(a)) == u).all()
        assert [m.tolist() for m in matrices_in(lines[-1])] == [lower.tolist(), u.tolist()]
        multipliers = [part.split(" = ")[1:] for line in lines if line.startswith("ℓ") for part in line.split(", ")]
        assert all(read(sides[0]) == read(sides[-1]) for sides in multipliers)
        assert sorted(read(sides[0]) for sides in multipliers) == sorted(x for x in np.tril(lower, -1).flat if x)
    calls = [call("qr", a) for a in given]
    for lines, result in zip(workings_of(vecscope, calls), values_of(vecscope, calls), strict=True):
        for shown, name in zip(matrices_in(lines[-1]), "qr", strict=True):
            assert_shown(shown, result[name])
        straightened = [read(f"[{line.rsplit(' = (', 1)[1][:-1]}]") for line in lines if line.startswith("w")]
        for w, q in zip(np.array(straightened, dtype=float), np.array(result["q"]).T, strict=False):
            assert_shown(w / np.linalg.norm(w), q, 1)


@pytest.mark.parametrize(
    ("expression", "line"),
    [
        ("eigen([[1, 1], [1, 0]])", "λ₁ = (1 + √5)/2 ≈ 1.618, λ₂ = (1 − √5)/2 ≈ −0.6180"),
        ("eigen([[4, -1, 6], [2, 1, 6], [2, -1, 8]])", "= −(λ − 9)(λ − 2)²"),
        ("eigen([[0.5, -0.6], [0.75, 1.1]])", "A = PCP⁻¹,  P = [[−2, −4], [5, 0]],  C = [[0.8, −0.6], [0.6, 0.8]]"),
        ("eigen([[1, -1], [1, 1]])", "C scales by r = |λ| = √2 ≈ 1.414 and turns by θ = 45°."),
        ("cramer([[3, -2], [-5, 4]], (6, 8))", "x₂ = (1/2)det[[3, 6], [−5, 8]] = (54/2) = 27"),
        ("steady_state([[0.6, 0.3], [0.4, 0.7]])", "Divided by the sum of its entries, 7, it is (3/7, 4/7)."),
        ("least_squares([[4, 0], [0, 2], [1, 1]], (2, 0, 11))", "are [[17, 1], [1, 5]]x = (19, 11)"),
        ("svd([[4, 11, 14], [8, 7, -2]])", "σ₁ = √(360) = 6√10,  v₁ = (1/3, 2/3, 2/3)"),
        ("row_reduce([[1 2; 3 4] | I])", "the right half is the inverse"),
    ],
)
def test_a_textbook_example_reads_as_in_the_book(vecscope, expression, line):
    assert line in "\n".join(workings(vecscope, [expression])[0])


def test_row_operations_are_read_in_the_notations_of_courses(vecscope):
    spellings = {
        "[[1, 2], [0, -2]]": "R2 <- R2 - 3R1|R₂ ← R₂ − 3·R₁|r2 -> r2-3*r1|-3R1 + R2 -> R2|"
        "R2 -= 3 R1|-3R1+R2|R_2 = R_2 + (-3)R_1",
        "[[3, 4], [1, 2]]": "R1 <-> R2|R2 ↔ R1|swap R1 and R2|Swap rows 1 and 2|swap R1 R2",
        "[[1, 2], [1.5, 2]]": "R2 <- R2/2|1/2 R2|(1/2)R2 → R2|R2 *= 0.5|R2 ÷ 2|R2 /= sqrt(4)",
        "[[4, 6], [3, 4]]": "R1 + R2|R1 += R2|R2 + R1 -> R1|R1 + 2R2; R1 - R2",
    }
    tests = [
        f'row_ops([[1, 2], [3, 4]], "{one}").matrix == {m}' for m, all_ in spellings.items() for one in all_.split("|")
    ]
    assert [test for test, holds in zip(tests, vecscope.each(tests), strict=True) if not holds] == []


@pytest.mark.parametrize(
    ("operation", "message"),
    [
        ("R3 <- R3 - R1", "names a row that the matrix does not have"),
        ("R2 <- 0R2", "could not be undone"),
        ("R2 <- R1", "could not be undone"),
        ("R2 <- R2 + 1", "adds a number to a row"),
        ("R2 <- R2 * R1", "multiplies one row by another"),
        ("R2 / 0", "divides by 0"),
        ("R2 <- R2 - k R1", "is not a row operation"),
        ("R2 <- R2 - 3 4R1", "is not a row operation"),
        ("(" * 500, "too long"),
    ],
)
def test_a_wrong_row_operation_is_refused_at_its_place(vecscope, operation, message):
    before = 'row_ops([[1, 2], [3, 4]], "R1 <-> R2", '
    (found,) = vecscope.report(f'{before}"{operation}")\n', status=1)["diagnostics"]
    assert message in found["message"]
    assert found["column"] == len(before) + 1


def test_the_smaller_functions_match_numpy(vecscope, rng):
    for n in (2, 3, 5):
        a = rng.integers(-4, 5, (n, n)) + 20 * np.eye(n)
        other, b, data = rng.normal(size=(n, n)), rng.normal(size=n), rng.normal(size=(n, 9)) + 1e6
        chain = np.abs(other) / np.abs(other).sum(axis=0)
        expected = {
            call("adjugate", a): np.linalg.inv(a) * np.linalg.det(a),
            call("cofactors", a): np.linalg.inv(a).T * np.linalg.det(a),
            call("cramer", a, b): np.linalg.solve(a, b),
            call("coordinates", b, a): np.linalg.solve(a, b),
            call("change_of_basis", other, a): np.linalg.solve(a, other),
            call("covariance", data): np.cov(data),
            call("steady_state", chain): np.linalg.matrix_power(chain, 4096)[:, 0],
            call("nullity", np.c_[a, other]): n,
        }
        for result, value in zip(vecscope.each(list(expected)), expected.values(), strict=True):
            assert_allclose(result, value, rtol=1e-8, atol=1e-9)


def test_definiteness_and_the_questions_that_have_no_answer(vecscope):
    expected = {
        "definiteness([[2, 1], [1, 2]])": "positive definite",
        "definiteness([[0.1, 0.3], [0.3, 0.9]])": "positive semidefinite",
        "definiteness([[1, 4], [0, 1]])": "indefinite",
        "definiteness(-pi * [[1, 3], [3, 9]])": "negative semidefinite",
        "eigenvector([[1, 6], [5, 2]], -4)": [6, -5],
        "eigenvector([[1, 6], [5, 2]], 3)": None,
        'row_ops([1 2; 3 4], ["R1 <-> R2", "R1 + R2"]).matrix': [[4, 6], [1, 2]],
        "characteristic(1e-200 * pi * [1 2; 3 4])": None,
        "diagonalize(1e100 * diag(1, 2, 3, 4)).p": np.eye(4)[::-1].tolist(),
        "steady_state(identity(2))": None,
        "cramer([[1, 2], [2, 4]], (1, 2))": None,
        "coordinates((1, 2), [(1, 2), (2, 4)])": None,
        "coordinates((0, 0, 1), [(1, 0, 0), (0, 1, 0)])": None,
        "expm([[1000, 0], [0, 1]])": None,
    }
    assert vecscope.each(list(expected)) == list(expected.values())
