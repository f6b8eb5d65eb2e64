"""Linear algebra against NumPy, on seeded matrices from tiny to huge."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose
from support.values import call, literal, rotation_matrix

every_scale = pytest.mark.parametrize("scale", [1e-9, 1e-3, 1, 1e4, 1e9])

# Rows, columns and rank.
SHAPES = [(2, 2, 2), (2, 2, 1), (3, 3, 3), (3, 3, 2), (2, 3, 2), (3, 2, 1), (5, 3, 3), (4, 6, 2), (6, 6, 4)]


@pytest.fixture
def rng():
    return np.random.default_rng(6)


@pytest.fixture
def matrices(rng):
    """One of each shape, in whole numbers so that its rank is exact."""

    def of_rank(rows, columns, rank):
        while True:
            matrix = rng.integers(-4, 5, (rows, rank)) @ rng.integers(-4, 5, (rank, columns))
            if np.linalg.matrix_rank(matrix) == rank:
                return matrix.astype(float)

    return [of_rank(*shape) for shape in SHAPES]


def assert_close(actual, expected, size=1):
    assert np.shape(actual) == np.shape(expected)
    assert_allclose(actual, expected, rtol=0, atol=1e-9 * size)


def projector(matrix):
    """Onto its columns."""
    return matrix @ np.linalg.pinv(matrix, 1e-10)


def assert_spans(space, expected_projector):
    size = len(expected_projector)
    assert space["dimension"] == len(space["basis"]) == round(np.trace(expected_projector))
    basis = np.array([v / np.linalg.norm(v) for v in space["basis"]] or [np.zeros(size)]).T
    assert_close(projector(basis), expected_projector)


def exact_rref(matrix):
    rows = [[Fraction(x) for x in row] for row in matrix]
    done = []
    for column in range(matrix.shape[1]):
        found = next((index for index, row in enumerate(rows) if row[column]), None)
        if found is None:
            continue
        row = rows.pop(found)
        pivot = [x / row[column] for x in row]
        for other in done + rows:
            other[:] = [x - other[column] * p for x, p in zip(other, pivot, strict=True)]
        done.append(pivot)
    return np.array(done + rows, dtype=float)


@every_scale
def test_eigenvalues_real_and_complex(vecscope, rng, scale):
    general = [rng.normal(size=(n, n)) for n in (2, 2, 2, 3, 3, 4, 6)]
    squares = [*general, *(m + m.T for m in general)]
    results = vecscope.each([call("eigen", scale * m) for m in squares])
    assert any(any(result["imaginary"]) for result in results)
    for matrix, result in zip(squares, results, strict=True):
        real = [z["re"] if isinstance(z, dict) else z for z in result["values"]]
        values = (np.array(real) + 1j * np.array(result["imaginary"])) / scale
        assert real == sorted(real, reverse=True)
        assert_close(np.sort_complex(values), np.sort_complex(np.linalg.eigvals(matrix)))
        assert ("complex" in result["remark"]) == any(values.imag)
        for value, vector in zip(values, result["vectors"], strict=True):
            assert (vector is None) == (value.imag != 0)
            if vector is not None:
                assert_close(np.linalg.norm(vector), 1)
                assert_close(matrix @ vector, value.real * np.array(vector))


@every_scale
@pytest.mark.parametrize(
    ("jordan", "directions"),
    [
        ([[2, 0, 0], [0, 2, 0], [0, 0, -1]], 2),
        ([[2, 1, 0], [0, 2, 0], [0, 0, -1]], 1),
        ([[2, 1, 0], [0, 2, 0], [0, 0, 2]], 2),
        ([[2, 1, 0], [0, 2, 1], [0, 0, 2]], 1),
    ],
    ids=["repeated", "defective", "two blocks", "one block"],
)
def test_a_repeated_eigenvalue_stays_real_and_counts_its_directions(vecscope, jordan, directions, scale):
    basis = np.array([[1, 2, 0], [1, 3, 1], [-1, 0, 3]])
    matrix = np.round(basis @ jordan @ np.linalg.inv(basis))
    result, space = vecscope.each([call("eigen", scale * matrix), call("eigenspace", scale * matrix, 2 * scale)])
    values = np.diag(jordan)
    assert_close(result["values"], scale * values, scale)
    assert result["imaginary"] == [0, 0, 0]
    vectors = np.array(result["vectors"]).T
    assert_close(matrix @ vectors, vectors * values)
    assert np.linalg.matrix_rank(vectors[:, values == 2], 1e-6) == space["dimension"] == directions
    assert ("defective" in result["remark"]) == (directions < sum(values == 2))
    assert_spans(space, np.eye(3) - projector((matrix - 2 * np.eye(3)).T))


@every_scale
def test_svd(vecscope, matrices, scale):
    for matrix, result in zip(matrices, vecscope.each([call("svd", scale * m) for m in matrices]), strict=True):
        u, s, v = (np.array(result[field]) for field in "usv")
        assert_close(s / scale, np.linalg.svd(matrix, compute_uv=False))
        assert_close(u @ np.diag(s / scale) @ v.T, matrix)
        assert_close(u.T @ u, np.eye(len(s)))
        assert_close(v.T @ v, np.eye(len(s)))


@every_scale
def test_least_squares_gives_the_shortest_best_fit(vecscope, rng, matrices, scale):
    problems = [(matrix, rng.normal(size=len(matrix))) for matrix in matrices]
    results = vecscope.each([call("least_squares", scale * matrix, b) for matrix, b in problems])
    for (matrix, b), x in zip(problems, results, strict=True):
        assert_close(scale * np.array(x), np.linalg.lstsq(matrix, b, rcond=1e-10)[0])


@every_scale
def test_rref_matches_exact_fractions(vecscope, matrices, scale):
    for matrix, result in zip(matrices, vecscope.each([call("rref", scale * m) for m in matrices]), strict=True):
        assert_close(result, exact_rref(matrix))


@every_scale
def test_gram_schmidt_is_qr_of_the_independent_columns(vecscope, matrices, scale):
    results = vecscope.each([call("gram_schmidt", scale * m) for m in matrices])
    for matrix, result in zip(matrices, results, strict=True):
        pivots = [np.flatnonzero(row)[0] for row in exact_rref(matrix) if row.any()]
        q, r = np.linalg.qr(matrix[:, pivots])
        assert_close(result, q * np.sign(np.diag(r)))


@every_scale
def test_the_four_subspaces(vecscope, matrices, scale):
    spaces = ["column_space({})", "complement(column_space({}))", "column_space(transpose({}))", "null_space({})"]
    results = iter(vecscope.each([space.format(literal(scale * m)) for m in matrices for space in spaces]))
    for matrix in matrices:
        for onto in (projector(matrix), projector(matrix.T)):
            assert_spans(next(results), onto)
            assert_spans(next(results), np.eye(len(onto)) - onto)


@every_scale
def test_project_and_contains_on_a_span(vecscope, rng, matrices, scale):
    calls, expected = [], []
    for matrix in matrices:
        space = call("span", *(scale * matrix.T))
        inside = matrix @ rng.integers(1, 4, matrix.shape[1])
        anywhere = rng.normal(size=len(matrix))
        nudged = inside + 1e-6 * np.linalg.norm(inside) * anywhere
        calls += [call("project", scale * anywhere, space)]
        calls += [call("contains", space, scale * v) for v in (inside, nudged)]
        expected.append((projector(matrix) @ anywhere, np.linalg.matrix_rank(matrix) == len(matrix)))
    results = iter(vecscope.each(calls))
    for foot, is_everything in expected:
        assert_close(next(results), scale * foot, scale)
        assert next(results) is True
        assert next(results) == is_everything


@every_scale
def test_solutions_are_a_shifted_null_space_or_undefined(vecscope, rng, matrices, scale):
    sides = [(m, m @ rng.integers(1, 4, m.shape[1]), rng.normal(size=len(m))) for m in matrices]
    results = iter(vecscope.each([call("solutions", scale * m, scale * b) for m, *both in sides for b in both]))
    for matrix, reachable, _ in sides:
        space = next(results)
        assert_close(matrix @ space["origin"], reachable)
        assert_spans(space, np.eye(matrix.shape[1]) - projector(matrix.T))
        assert (next(results) is None) == (np.linalg.matrix_rank(matrix) < len(matrix))


@pytest.mark.parametrize(
    ("expression", "lines"),
    [
        (
            "rref([[3, 1, 2], [1, 2, 1]])",
            [
                "R₁ ← R₁ ÷ 3",
                "R₂ ← R₂ − R₁",
                "M₁ = [[1, 1/3, 2/3], [0, 5/3, 1/3]]",
                "R₂ ← R₂ ÷ (5/3)",
                "R₁ ← R₁ − (1/3)·R₂",
                "M₂ = [[1, 0, 3/5], [0, 1, 1/5]]",
            ],
        ),
        ("rref([[0, 1], [1, 0]])", ["swap R₁ and R₂"]),
        ("inverse([[2, 1], [1, 2]])", ["M₂ = [[1, 0 | 2/3, −1/3], [0, 1 | −1/3, 2/3]]"]),
        ("solve([[2, 1], [1, 4]], (1, 1))", ["x = (3/7, 1/7)"]),
        ("solve([[1, 2], [2, 4]], (1, 5))", ["R₂ ← R₂ − 2·R₁", "R₂ says 0 = 3, so there is no solution"]),
        ("gram_schmidt([(1, 2, 2), (1, 0, 0)])", ["= (8/9, −2/9, −2/9)", "= (1/3, 2/3, 2/3)"]),
    ],
)
def test_the_working_has_row_operations_and_fractions(vecscope, expression, lines):
    working = vecscope("eval", "--steps", "-e", expression).out
    remaining = iter(working.splitlines())
    for line in lines:
        assert any(printed.endswith(line) for printed in remaining), f"{line} is not in its place in\n{working}"


def test_glide_runs_from_the_identity_to_the_matrix_and_stops(vecscope, rng):
    for matrix in (rng.normal(size=(2, 2)), rng.normal(size=(3, 3)), np.diag([-1, 1]), np.ones((2, 2))):
        before, start, end, after = vecscope.each([call("glide", matrix, t) for t in (-1, 0, 1, 2)])
        assert_close([before, start], [np.eye(len(matrix))] * 2)
        assert_close([end, after], [matrix] * 2)


def test_glide_turns_a_rotation_and_slides_a_shear(vecscope):
    axis = (1, -2, 2)
    turned, sheared, moved = vecscope.each(
        [
            call("glide", rotation_matrix(axis, 2.8), 0.25),
            "glide([[1, 1], [0, 1]], 0.25)",
            "glide(translate((4, 8, 0)), 0.25) * point(0, 0, 1)",
        ]
    )
    assert_close(turned, rotation_matrix(axis, 0.7))
    assert_close(sheared, [[1, 0.25], [0, 1]])
    assert_close(moved, [1, 2, 1])


def test_in_numbers_rounds_as_float32_does(vecscope, rng):
    triples = rng.normal(size=(20, 3))
    sums = ["{} * {} + {}".format(*map(literal, triple)) for triple in triples]
    a, b, c = triples.astype(np.float32).T
    assert vecscope.each([f'in_numbers("float32", {text})' for text in sums]) == (a * b + c).tolist()


@pytest.mark.parametrize("scene_mode", ["float64", "float32", "fixed"])
def test_in_numbers_overrides_the_mode_of_the_scene(vecscope, scene_mode):
    thirds = [f'in_numbers("{mode}", 1 / 3)' for mode in ("float64", "float32", "fixed", "q16")]
    assert vecscope.each(thirds, "--numbers", scene_mode) == [1 / 3, float(np.float32(1 / 3)), 0.3333, 21845 / 65536]


def test_in_numbers_refuses_an_unknown_mode(vecscope):
    assert "float32" in vecscope("eval", "-e", 'in_numbers("half", 1)', status=1).err


@pytest.mark.parametrize("start", [0, 1990, 1.7e9])
def test_a_fitted_line_has_the_slope_and_the_intercept_of_exact_least_squares(vecscope, rng, start):
    clouds = [[(start + x, y) for x, y in enumerate(rng.integers(-50, 50, size).tolist())] for size in range(2, 40)]
    for cloud, line in zip(clouds, vecscope.each([f"fit_line({cloud})" for cloud in clouds]), strict=True):
        xs, ys = ([Fraction(value) for value in values] for values in zip(*cloud, strict=True))
        n = len(cloud)
        products = n * sum(x * y for x, y in zip(xs, ys, strict=True)) - sum(xs) * sum(ys)
        slope = products / (n * sum(x * x for x in xs) - sum(xs) ** 2)
        assert_allclose(line["direction"][1] / line["direction"][0], float(slope), atol=1e-12)
        x, y, _ = line["a"]
        assert_allclose(y, float(sum(ys) / n + slope * (Fraction(x) - sum(xs) / n)), atol=1e-12 * (1 + start))


def test_no_line_is_fitted_to_points_above_one_another(vecscope):
    report = vecscope.report("FitLine([(1, 2), (1, 3), (1, 5)])", status=None)
    assert "different x" in report["diagnostics"][0]["message"]
