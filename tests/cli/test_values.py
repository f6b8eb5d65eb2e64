"""What expressions mean, and how `eval --json` writes them."""

import numpy as np
import pytest
from numpy import pi
from support.values import assert_matches, call, literal, rotation_matrix, unit

VALUES = {
    # The shape of each kind of value in JSON.
    "inf": "inf",
    "-inf": "-inf",
    "nan": None,
    "1 < 2": True,
    r'"a \"quoted\" \alpha"': r'a "quoted" \alpha',
    "(1, 2, 3, 4, 5)": [1, 2, 3, 4, 5],
    "point(1, 2)": [1, 2, 0],
    "[[1, 2, 3], [4, 5, 6]]": [[1, 2, 3], [4, 5, 6]],
    "quat(0.6, 0, 0.8, 0)": {"w": 0.6, "x": 0, "y": 0.8, "z": 0, "axis": [0, 1, 0], "angle": 2 * np.arccos(0.6)},
    "aabb((4, 0, 3), (2, 6, -1))": {"min": [2, 0, -1], "max": [4, 6, 3], "center": [3, 3, 1], "size": [2, 6, 4]},
    "[1, (2, 3), 1 / 0]": [1, [2, 3], None],
    # Operators.
    "-3^2": -9,
    "2^3^2": 512,
    "1 + 2 * 3 - 8 / 4": 5,
    "-7 % 4": 1,
    "7 % -4": -1,
    "not 1 > 2 and 2 > 3 or 1 == 1": True,
    "0.1 + 0.2 == 0.3": False,
    "45° + 45deg": pi / 2,
    "(1, 2, 3) · (3, 2, 1)": 10,
    "(2, 0) × (1, 3)": [0, 0, 6],
    "(1, 2) + (1, 1, 1)": [2, 3, 1],
    "if(2 > 1, 5, 1 / 0)": 5,
    "(7, 8, 9).xy": [7, 8],
    "(7, 8, 9)[2]": 9,
    "[[1, 2], [3, 4]][1][0]": 3,
    "[[1, 2], [3, 4]] * (1, 10)": [21, 43],
    "(1, 10) * [[1, 2], [3, 4]]": [31, 42],
    "translate((1, 2, 3)) * point(1, 1, 1)": [2, 3, 4],
    "translate((1, 2, 3)) * (1, 1, 1)": [1, 1, 1],
    "[[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 2]] * point(2, 4, 6)": [1, 2, 3],
    # Pasted code.
    "glm::vec3(2.5f, .5, −1e-1);": [2.5, 0.5, -0.1],
    "vec4(vec3(3), 1)": [3, 3, 3, 1],
    "mat3x2(1, 2, 3, 4, 5, 6)": [[1, 3, 5], [2, 4, 6]],
    "mat2x2((1.000000, 2.000000), (3.000000, 4.000000))": [[1, 3], [2, 4]],
    "quat(0.600000, {0.000000, 0.800000, 0.000000})": {"w": 0.6, "y": 0.8},
    "“curly”": "curly",
    # Lists.
    "[10 * i + j for i in range(3) for j in range(3) if i < j]": [1, 2, 12],
    "[i for i in range(3) if i > 5]": [],
    "length([(3, 4), (5, 12)])": [5, 13],
    "dot([(1, 0), (0, 1)], [(2, 3), (4, 5)])": [2, 5],
    "linspace((0, 0), (3, 6), 4)": [[0, 0], [1, 2], [2, 4], [3, 6]],
    "mean([(1, 2), (3, 8)])": [2, 5],
    # Where the usual formulas fail.
    "angle((1, 0, 0), (1, 1e-10, 0)) * 1e10": 1,
    "angle((1, 1, 4), (-1, -1, -4))": pi,
    "signed_angle((1, 0), (-1, 0))": pi,
    "length((3e200, 4e200)) / 1e200": 5,
    "normalize((3e-200, 4e-200))": [0.6, 0.8],
    "align((0, 2, 0), (0, -5, 0)) * (0, 1, 0)": [0, -1, 0],
    "align((0, 2, 0), (0, 5, 0)).angle": 0,
    "cylinder((1, 1, 5), (1, 1, 2), 1).model * point(0, 0, 3)": [1, 1, 2],
    "slerp(rotation((0, 0, 1), 170°), rotation((0, 0, 1), -170°), 0.5) * (1, 0, 0)": [-1, 0, 0],
    "inverse([[1, 2], [2, 4]])": None,
    "solve([[1, 1], [2, 2]], (1, 3))": None,
    "(scale((2, 3, 4)) * sphere((0, 0, 0), 1)).volume": 32 * pi,
    "collide(particle((0, 0), (4, 0), mass: 3), particle((0.5, 0), (0, 0))).velocity": [[2, 0, 0], [6, 0, 0]],
    # Velocity comes before position, so ten ticks fall 1 + 2 + … + 10 units.
    "simulate([particle((0, 0), (0, 0))], gravity: (0, -4), dt: 0.5, steps: 10).paths[0][10]": [0, -55, 0],
}


@pytest.fixture(scope="module")
def values(module_vecscope):
    return dict(zip(VALUES, module_vecscope.each(list(VALUES)), strict=True))


@pytest.mark.parametrize("expression", VALUES)
def test_value(values, expression):
    assert_matches(values[expression], VALUES[expression])


def test_numbers_read_back_exactly(vecscope):
    random = np.random.default_rng(1)
    numbers = [*(random.normal(size=200) * 10.0 ** random.integers(-300, 300, 200)), 5e-324, 1.7976931348623157e308]
    assert [float(x) for x in vecscope.each([literal(x) for x in numbers])] == numbers


def test_vectors_matrices_and_rotations_agree_with_numpy(vecscope):
    random = np.random.default_rng(2)
    expected = {}
    for _ in range(20):
        a, b, c = random.normal(size=(3, 3))
        m = random.normal(size=(4, 4)) + 3 * np.eye(4)
        v = random.normal(size=4)
        x, y, z = angles = random.uniform(-1.5, 1.5, 3)
        turn = rotation_matrix((0, 1, 0), x) @ rotation_matrix((1, 0, 0), y) @ rotation_matrix((0, 0, 1), z)
        between = np.arccos(unit(a) @ unit(b))
        expected |= {
            call("dot", a, b): a @ b,
            call("cross", a, b): np.cross(a, b),
            call("triple", a, b, c): np.linalg.det([a, b, c]),
            call("angle", a, b): between,
            call("project", a, b): a @ unit(b) * unit(b),
            call("reject", a, b): a - a @ unit(b) * unit(b),
            call("reflect", a, unit(b)): a - 2 * (a @ unit(b)) * unit(b),
            call("inverse", m): np.linalg.inv(m),
            call("det", m): np.linalg.det(m),
            call("solve", m, v): np.linalg.solve(m, v),
            f"{literal(m)} * {call('transpose', m)}": m @ m.T,
            f"{call('rotation', a, x)} * {literal(b)}": rotation_matrix(a, x) @ b,
            call("mat3", call("rotate", x, a)): rotation_matrix(a, x),
            call("mat3", call("align", a, b)): rotation_matrix(np.cross(a, b), between),
            call("mat3", call("euler", x, y, z)): turn,
            call("to_euler", call("quat", turn)): angles,
        }
    for (expression, right), actual in zip(expected.items(), vecscope.each(list(expected)), strict=True):
        assert_matches(actual, right, 1e-9, expression)


def test_long_lists_of_products_agree_with_numpy(vecscope):
    scene = "a = random_vectors(3001, 1)\nb = random_vectors(3001, 2)\nd = dot(a, b)\nc = cross(a, b)\n"
    values = {name: np.array(value) for name, value in vecscope.values(scene).items()}
    assert values["a"].shape == (3001, 3) and 0.99 < np.abs(values["a"]).max() <= 1
    assert not np.array_equal(values["a"], values["b"])
    np.testing.assert_allclose(values["d"], (values["a"] * values["b"]).sum(axis=1), atol=1e-14)
    np.testing.assert_allclose(values["c"], np.cross(values["a"], values["b"]), atol=1e-14)


def test_each_item_of_a_list_keeps_its_own_nature(vecscope):
    assert vecscope("eval", "-e", "a = [30°, 2]").out == "a = [0.523598776, 2]\n"
    assert "divides" not in vecscope("eval", "--only", "c", "-e", "b = [1, 1 / 0, sqrt(-1)]; c = b[2]").out
    assert vecscope.each(["sum([true, false, 1 / 0 > 1])", "cross([(1, 1, 1), (1, 2, 3)], (inf, 1, 1))"]) == [
        None,
        [None, None],
    ]


def test_a_rotation_by_nothing_keeps_its_axis_when_normalised(vecscope):
    assert vecscope.each(["normalize(rotation((1, 0, 0), 0)).axis"]) == [[1, 0, 0]]
