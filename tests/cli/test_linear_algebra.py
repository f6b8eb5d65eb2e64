"""Decompositions and subspaces against NumPy, on seeded matrices of every rank."""

import numpy as np
import pytest
from support.values import assert_matches, call


def matrices_of_every_rank():
    random = np.random.default_rng(13)
    for rows, columns in [(2, 2), (3, 3), (2, 3), (3, 2), (4, 4), (5, 3)] * 3:
        for rank in range(1, min(rows, columns) + 1):
            matrix = random.integers(-4, 5, (rows, rank)) @ random.integers(-4, 5, (rank, columns))
            if matrix.any():
                yield matrix * random.choice([1, 0.1, 1e-7, 1e7])


MATRICES = list(matrices_of_every_rank())


def results(vecscope, function, matrices=MATRICES):
    return zip(matrices, vecscope.each([call(function, matrix) for matrix in matrices]), strict=True)


def is_zero(array, beside):
    return np.abs(array).max(initial=0) <= 1e-9 * np.abs(beside).max()


def test_rank(vecscope):
    for matrix, rank in results(vecscope, "rank"):
        assert rank == np.linalg.matrix_rank(matrix), matrix


def test_svd(vecscope):
    for matrix, svd in results(vecscope, "svd"):
        u, s, v = (np.array(svd[part]) for part in "usv")
        assert is_zero(s - np.linalg.svd(matrix, compute_uv=False), matrix)
        assert is_zero(u[:, : len(s)] * s @ v[:, : len(s)].T - matrix, matrix)
        assert all(is_zero(basis.T @ basis - np.eye(basis.shape[1]), 1) for basis in (u, v))


def test_eigen(vecscope):
    general = list(np.random.default_rng(14).normal(size=(20, 3, 3)))
    for matrix, eigen in results(vecscope, "eigen", general + [m.T @ m for m in MATRICES]):
        right = np.linalg.eigvals(matrix)
        assert is_zero(eigen["values"] - np.sort(right.real)[::-1], matrix)
        assert is_zero(np.sort(eigen["imaginary"]) - np.sort(right.imag), matrix)
        for value, imaginary, vector in zip(eigen["values"], eigen["imaginary"], eigen["vectors"], strict=True):
            assert (vector is None) == (imaginary != 0)
            if vector:
                assert np.linalg.norm(vector) == pytest.approx(1)
                assert is_zero(matrix @ vector - value * np.array(vector), matrix)


def test_null_space(vecscope):
    for matrix, space in results(vecscope, "null_space"):
        assert space["dimension"] == len(space["basis"]) == matrix.shape[1] - np.linalg.matrix_rank(matrix)
        assert all(np.any(v) and is_zero(matrix @ v / np.linalg.norm(v), matrix) for v in space["basis"])


def test_least_squares_and_projection_onto_the_columns(vecscope):
    expected = {}
    for matrix in MATRICES:
        scale = np.abs(matrix).max()
        b = np.arange(1.0, len(matrix) + 1) ** 2
        x = np.linalg.lstsq(matrix, scale * b, rcond=1e-12)[0]
        expected[call("least_squares", matrix, scale * b)] = x
        expected[call("project", b, call("column_space", matrix))] = matrix @ x / scale
    for (expression, right), actual in zip(expected.items(), vecscope.each(list(expected)), strict=True):
        assert_matches(actual, right, 1e-8, expression)


def test_worked_by_hand(vecscope):
    expected = {
        "rref([[0, 2, 4], [1, 1, 5], [2, 4, 14]])": [[1, 0, 3], [0, 1, 2], [0, 0, 0]],
        "gram_schmidt([(0, 2, 0), (0, 5, 0), (3, 1, 4)])": [[0, 1, 0], [0.6, 0, 0.8]],
        "eigenspace([[2, 1], [0, 2]], 2).dimension": 1,
        "eigenspace(identity(3), 1).dimension": 3,
        "contains(span((1, 1, 0), (0, 1, 1)), [(1, 3, 2), (1, 3, 3)])": [True, False],
        "contains(solutions([[1, 1, 0], [0, 1, 1]], (2, 3)), [(2, 0, 3), (0, 2, 1), (0, 0, 0)])": [True, True, False],
        "solutions([[1, 1], [1, 1]], (1, 2))": None,
    }
    assert_matches(dict(zip(expected, vecscope.each(list(expected)), strict=True)), expected)
