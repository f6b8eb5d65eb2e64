"""What was written on one system gives the same results on another."""

import math
import random

import mpmath
import pytest

SCENE = 'длина = length((3, 4)) # 表 𝛼\r\nname = "é𝛼表"\r\n'
MARKED = {"UTF-16": b"\xff\xfe", "UTF-16BE": b"\xfe\xff", "UTF-8": b"\xef\xbb\xbf"}


def saved_as(text: str, encoding: str) -> bytes:
    return MARKED[encoding] + text.encode("UTF-16LE" if encoding == "UTF-16" else encoding, "surrogatepass")


@pytest.mark.parametrize("encoding", MARKED)
def test_text_is_read_as_notepad_and_powershell_save_it(vecscope, encoding):
    vecscope.write("t.csv", saved_as("x,y,z\r\n1,2,3\r\n", encoding))
    vecscope.write("m.obj", saved_as("v 0 0 0\r\nv 2 0 0\r\nv 0 3 0\r\nf 1 2 3\r\n", encoding))
    vecscope.write("common.scene", saved_as(SCENE, encoding))
    scene = (
        'include "common.scene"\r\nt = table("t.csv")\r\np = count(points("t.csv"))\r\na = mesh("m.obj").triangles\r\n'
    )
    expected = {"длина": 5, "name": "é𝛼表", "t": [[1, 2, 3]], "p": 1, "a": 1}
    assert vecscope("eval", vecscope.write("s.scene", saved_as(scene, encoding)), "--json").json["values"] == expected
    assert vecscope("eval", "-", "--json", stdin=saved_as(scene, encoding)).json["values"] == expected


def test_damaged_utf16_loses_only_the_damaged_characters(vecscope):
    text = saved_as('a = "x\ud835y\udefcz"\n# ', "UTF-16") + b"\x35"
    assert vecscope("eval", "-", "--json", stdin=text).json["values"] == {"a": "x\ufffdy\ufffdz"}


def test_a_backslash_parts_folders_in_a_scene(vecscope):
    vecscope.write("data/new/t.csv", "1,2,3\n")
    vecscope.write("parts/common.scene", 't = table("..\\data\\new\\t.csv")\n')
    assert vecscope.values('include "parts\\common.scene"') == {"t": [[1, 2, 3]]}


@pytest.mark.parametrize("name", ["sin", "cos", "tan"])
def test_a_huge_angle_is_reduced_exactly(vecscope, name):
    generator = random.Random(1)
    angles = [1e22, *(generator.uniform(1, 10) * 10.0 ** generator.randint(-3, 300) for _ in range(200))]
    with mpmath.workprec(1200):
        for angle, value in zip(angles, vecscope.each([f"{name}({angle!r})" for angle in angles]), strict=True):
            assert abs(getattr(mpmath, name)(angle) - value) < math.ulp(value), angle
