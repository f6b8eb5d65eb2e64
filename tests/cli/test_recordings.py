"""A recording may hold values as a program printed them, beside scene lines."""

import numpy as np
import pytest
from support.values import assert_matches

POSE = np.array([[0, 0, 2, -4.5], [1, 0, 0, 3], [0, -1, 0, 9], [0, 0, 0, 1]])


def frame(n):
    return (
        "listening on port 8080\n"
        f"eye = {np.array([1.5, 2, n])}\n"
        f'aim = {{"x":1,"y":2,"z":{n}}}\n'
        f"M = {POSE * n}\n"
        f"column = 1.5\n-2\n{n}\n"
        f"B =\n1 2\n3 {n}\n"
        f"hit: X=1 Y=2 Z={n}\n"
        f"tip = Vector3(1, 2, {n})\n"
        "far = Infinity\n"
        "turn = 0.1i + -0.5j + 0.5k + 0.7\n"
        "---\n"
    )


@pytest.mark.parametrize("n", [1, 2, 3])
def test_printed_values_are_read_in_each_frame_and_scene_lines_use_them(vecscope, n):
    log = vecscope.write("run.scene", "gap = distance(eye, aim)\nxs = [1, 2, 3]\n" + "".join(map(frame, [1, 2, 3])))
    result = vecscope("eval", log, "--json", "--frame", n - 1)
    expected = {"eye": [1.5, 2, n], "gap": 0.5, "M": POSE * n, "column": [1.5, -2, n], "B": [[1, 2], [3, n]]}
    assert_matches(result.json["values"], {**expected, "hit": [1, 2, n], "tip": [1, 2, n], "far": "inf"})
    assert_matches(result.json["values"]["turn"], {"w": 0.7, "y": -0.5})
    assert result.err == ""


def test_a_guess_is_said_once_and_a_skipped_number_with_its_line(vecscope):
    text = "A = {{1.5, 2}, {3, 4}}\n---\nA = {{1.5, 2}, {3, 5}}\nthe radius is 7.5\n---\n"
    warnings = vecscope("eval", vecscope.write("run.scene", text).name).err.splitlines()
    assert len(warnings) == 2
    assert warnings[0].startswith("run.scene:1: warning: A was read by rows")
    assert warnings[1].startswith("run.scene:4: warning: skipped 7.5")


@pytest.mark.parametrize("mistake", ["b = cross(a, (1, 2, 3)", "b = (1, 2,, 3)", "b = (1, 2) {color red}", "b ="])
def test_a_mistake_in_a_scene_line_keeps_its_error_and_its_line(vecscope, mistake):
    text = f'M = [[1. 0.]\n [0. 1.]]\n---\na = {{"x":1,"y":2,"z":3}}\n{mistake}\n'
    assert "run.scene:5:" in vecscope("eval", vecscope.write("run.scene", text).name, status=1).err


def test_a_function_of_the_scene_is_not_taken_for_a_printed_type(vecscope):
    text = 'Vec(a, b) = (b, a)\nu = {"x":1,"y":2}\n---\nv = Vec(1, 2)\n'
    assert vecscope.values(text) == {"u": [1, 2], "v": [2, 1]}


def test_a_name_that_comes_again_starts_a_frame(vecscope):
    text = "---\n" + "".join(f"p: X={n} Y=0\nt = {n}\n" for n in range(3))
    assert vecscope.values(text, "--frame", 2) == {"p": [1, 0], "t": 1}


def test_a_row_with_minus_signs_is_not_a_subtraction(vecscope):
    text = f"a = {np.array([1.5, -2, -3])}\nb = 1.5 -2 -3\nc = 5 - 3\nM = {np.array([[1.0, -2], [3, -4]])}\n---\n"
    result = vecscope("eval", "-", "--json", stdin=text)
    assert result.json["values"] == {"a": [1.5, -2, -3], "b": [1.5, -2, -3], "c": 2, "M": [[1, -2], [3, -4]]}
    assert result.err == "<stdin>:2: warning: b was read as a vector, but may be a subtraction\n"
