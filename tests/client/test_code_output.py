"""`eval --as`: results as code."""

import json
import subprocess

import pytest
from support.compiler import build, run

SCENE = """
third = 1 / 3
endless = inf
v = normalize((1, 2, 3))
M = rotate(1, (1, 2, 3)) * translate((4, 5, 6))
wide = [[1, 2, 3], [4, 5, 6]]
q = rotation((1, 2, 3), 1)
h = intersect(ray((0.1, 0.2, 5), (0, 0.1, -1)), sphere((0, 0, 0), 1))
points = [(1, 2), (3, 4.5)]
float = 2
θ = 0.5
nothing = 1 / 0
"""

# C++ that reads one number, and where the same number is in the JSON.
PROBES = {
    "third": ["third"],
    "v.z": ["v", 2],
    "M[3][0]": ["M", 0, 3],
    "M[0][1]": ["M", 1, 0],
    "wide[2][0]": ["wide", 0, 2],
    "q.w": ["q", "w"],
    "q.y": ["q", "y"],
    "h_t": ["h", "t"],
    "h_normal.y": ["h", "normal", 1],
    "points[1].y": ["points", 1, 1],
}

INCLUDES = ["array", "cmath", "cstdio", "limits", "vector", "glm/glm.hpp", "glm/gtc/quaternion.hpp"]


def test_cpp_compiles_with_glm_and_holds_the_same_numbers(vecscope):
    source = "".join(f"#include <{name}>\n" for name in INCLUDES) + vecscope("eval", "-e", SCENE, "--as", "cpp").out
    prints = "".join(f'std::printf("%.17g\\n", {probe});\n' for probe in PROBES)
    source += f"int main() {{\n{prints}return std::isinf(endless) && h_hit ? 0 : 1;\n}}\n"
    printed = run(build(vecscope.write("values.cpp", source), vecscope.folder, "-Wno-unused", standard="c++17"))
    values = vecscope.values(SCENE)
    for path, line in zip(PROBES.values(), printed.splitlines(), strict=True):
        expected = values
        for key in path:
            expected = expected[key]
        assert json.loads(line) == expected, path


@pytest.mark.parametrize(
    ("language", "code"),
    [("glsl", "mat2(1.0, 3.0, 2.0, 4.0)"), ("latex", r"1 & 2 \\ 3 & 4")],
)
def test_a_matrix_is_written_in_each_languages_own_order(vecscope, language, code):
    assert code in vecscope("eval", "-e", "A = [[1, 2], [3, 4]]", "--as", language).out


def test_a_diagnosis_becomes_a_test_that_passes_until_the_bug_is_put_in(vecscope):
    scene = """
cam = camera(look_at((2, 3, 7), (0, 1, 0), (0, 1, 0)), perspective(50°, 1.5, 0.1, 80), (40, 20, 900, 600))
d = diagnose(cam, (700, 130), mistake(cam, (700, 130), "y-flip"))
"""
    source = vecscope("eval", "-e", scene, "--only", "d", "--as", "cpp").out
    assert run(build(vecscope.write("right.cpp", source), vecscope.folder)).startswith("passed")

    flipped = source.replace("y = 1 - 2 * (mouseY", "y = -1 + 2 * (mouseY")
    assert flipped != source
    done = subprocess.run([build(vecscope.write("wrong.cpp", flipped), vecscope.folder)], capture_output=True)
    assert done.returncode != 0 and done.stdout.startswith(b"FAILED")
