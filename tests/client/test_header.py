"""The header that `vecscope header` prints, in a user's own program."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support.compiler import build, eigen_flags, run
from support.values import assert_matches

VECTOR = [1 / 3, -12345.678, 1e-300]
QUATERNION = {"w": 0.5, "x": 0.25, "y": -0.75, "z": 0.125}
MATRIX = [[1, 2, 3], [4, 5, 6]]

RECORDED = {
    "sum": 0.1 + 0.2,
    "single": float(np.float32(0.1)),
    "whole": 1234567,
    "largest": sys.float_info.max,
    "least": 5e-324,
    "infinite": ["inf", "-inf"],
    "not_a_number": None,
    "yes": True,
    "v2nd_name_": 'say "hi" x = 1',
    "plain": [1, 2, 3.5],
    "glm_vector": VECTOR,
    "glm_pixel": [1920, -1080],
    "glm_quaternion": QUATERNION,
    "glm_matrix": MATRIX,
    "eigen_vector": VECTOR,
    "eigen_quaternion": QUATERNION,
    "eigen_matrix": MATRIX,
    "eigen_expression": MATRIX[1],
}

COMMA_LOCALE = """LC_NUMERIC
decimal_point ","
thousands_sep "."
grouping 3
END LC_NUMERIC
"""


@pytest.fixture(scope="module", params=["oldest", "c++20"])
def recorder(module_vecscope, request):
    module_vecscope.write("vecscope.hpp", module_vecscope("header").out)
    source = Path(__file__).with_name("recorder.cpp")
    # The header needs only C++11, but from version 5 Eigen needs C++14.
    oldest = "c++11" if run("pkg-config", "--modversion", "eigen3").startswith("3.") else "c++14"
    return build(source, module_vecscope.folder, *eigen_flags(), standard=request.param.replace("oldest", oldest))


def test_every_digit_of_every_kind_of_value_arrives(vecscope, recorder):
    assert_matches(vecscope.values(run(recorder, "-")), RECORDED, tolerance=0)


def test_the_file_starts_afresh_and_is_whole_without_being_closed(vecscope, recorder):
    path = vecscope.write("run.scene", "stale = 1\n" * 1000)
    run(recorder, path)
    first, last = (vecscope("eval", path, "--json", *frame).json["values"] for frame in (["--frame", 0], []))
    assert (first["twice"], last["twice"]) == (2, 4)
    assert "stale" not in last


def test_decimal_commas_in_the_c_and_cpp_locales_change_nothing(vecscope, recorder):
    # localedef complains of the categories that are left out, and writes the locale all the same.
    source, locale = vecscope.write("comma.source", COMMA_LOCALE), vecscope.folder / "comma"
    subprocess.run(["localedef", "--force", "-i", source, locale], capture_output=True, check=False)
    assert run(recorder, "-", "comma", env={**os.environ, "LOCPATH": str(vecscope.folder)}) == run(recorder, "-")


def test_a_file_that_cannot_be_opened_is_reported_and_does_not_throw(vecscope, recorder):
    assert subprocess.run([recorder, vecscope.folder / "absent" / "run.scene"], check=False).returncode == 2
