"""From Python's values to a scene's text, and from `eval --json` back."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def literal(value: Any) -> str:
    """A number, a vector or a matrix by rows, with every digit."""
    array = np.asarray(value, dtype=float)
    if array.ndim == 0:
        return repr(float(array))
    if array.ndim == 1:
        return "(" + ", ".join(map(literal, array)) + ")"
    return "[" + ", ".join("[" + ", ".join(map(literal, row)) + "]" for row in array) + "]"


def call(function: str, *arguments: Any) -> str:
    """Text stands as it is; anything else becomes a literal."""
    return f"{function}({', '.join(a if isinstance(a, str) else literal(a) for a in arguments)})"


def assert_matches(actual: Any, expected: Any, tolerance: float = 1e-12, where: str = "value") -> None:
    """Numbers agree within the tolerance, relative above 1, and an object has at least the expected fields."""
    if isinstance(expected, np.ndarray | np.generic):
        expected = expected.tolist()
    problem = f"{where} is {actual!r}, not {expected!r}"
    if isinstance(expected, dict):
        assert isinstance(actual, dict) and expected.keys() <= actual.keys(), problem
        for field, value in expected.items():
            assert_matches(actual[field], value, tolerance, f"{where}.{field}")
    elif isinstance(expected, list | tuple):
        assert isinstance(actual, list) and len(actual) == len(expected), problem
        for index, value in enumerate(expected):
            assert_matches(actual[index], value, tolerance, f"{where}[{index}]")
    elif expected is None or isinstance(expected, bool):
        assert actual is expected, problem
    elif isinstance(expected, str):
        assert actual == expected, problem
    else:
        assert type(actual) in (int, float) and abs(actual - expected) <= tolerance * max(1, abs(expected)), problem


def unit(vector: Any) -> Array:
    array = np.asarray(vector, dtype=float)
    result: Array = array / np.linalg.norm(array)
    return result


def rotation_matrix(axis: Any, angle: float) -> Array:
    """Rodrigues' formula."""
    x, y, z = unit(axis)
    k = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    result: Array = np.eye(3) + np.sin(angle) * k + (1 - np.cos(angle)) * k @ k
    return result
