"""Lines, functions, includes, frames, and the options of `eval`."""

import pytest


def test_json_has_values_and_diagnostics(vecscope):
    assert vecscope("eval", "--json", "-e", "a = (1, 2)").json == {"values": {"a": [1, 2]}, "diagnostics": []}


def test_plain_output_shows_degrees_beside_radians(vecscope):
    lines = vecscope("eval", "-e", "a = (1, 0)\nb = angle(a, (0, 2))").out.splitlines()
    assert lines[0] == "a = (1, 0)"
    assert lines[1].startswith("b = 1.57") and "90°" in lines[1]


def test_order_is_free_and_names_are_in_any_script(vecscope):
    scene = "法线 = θ * angle  // a comment\nangle = angle((1, 0), (1, 0)) + 3  # another\nθ = (1,\n  2) {color: red}\n"
    assert vecscope.values(scene) == {"法线": [3, 6], "angle": 3, "θ": [1, 2]}


def test_functions_take_named_arguments_and_hide_outer_names(vecscope):
    values = vecscope.values("x = 100\nk = 2\nf(x, y) = k * x - y\ng(x) = f(y: 1, x: x)\na = g(5)\nb = g(range(3))\n")
    assert (values["a"], values["b"]) == (9, [-1, 1, 3])


@pytest.mark.parametrize(
    "saved",
    [b"\xef\xbb\xbfa = 2\nb = a * 3\n", b"a = 2\r\nb = a * 3\r\n", b"a\t=\t2\n\n\n\tb = a * 3"],
    ids=["byte-order mark", "CRLF", "tabs and no last line end"],
)
def test_scene_as_editors_save_it(vecscope, saved):
    path = vecscope.write("мои сцены/場面 1.scene", saved)
    assert vecscope("eval", path, "--json").json == {"values": {"a": 2, "b": 6}, "diagnostics": []}


def test_set_replaces_a_definition_for_all_that_depend_on_it(vecscope):
    values = vecscope.values("a = 1\nb = 2\nc = a * b\n", "--set", "a=(1, 2)", "--set", "b=2 + 1")
    assert values == {"a": [1, 2], "b": 3, "c": [3, 6]}


def test_only_limits_the_values_but_not_the_timings_or_errors(vecscope):
    report = vecscope.report(
        "a = 1\nb = a + 1\nc = 3\nd = nowhere\n", "--only", "b", "--only", "c", "--timings", status=1
    )
    assert report["values"] == {"b": 2, "c": 3}
    assert {"a", "b", "c"} <= report["timings_ms"].keys()
    assert [diagnostic["line"] for diagnostic in report["diagnostics"]] == [4]


def test_time_and_step_are_variables(vecscope):
    scene = "figure {duration: 4}\na = time * 2\nb = step\n(1, 0) {step: 3}\n"
    assert vecscope.values(scene, "--time", "1.5", "--step", "2") == {"a": 3, "b": 2}


def test_include_and_data_are_found_beside_the_file_that_names_them(vecscope):
    vecscope.write("lessons/shared/points.csv", "1,2,3\n4,5,6\n")
    vecscope.write("lessons/shared/common.scene", 'twice(x) = 2 * x\nn = count(table("points.csv"))\n')
    scene = vecscope.write("lessons/one.scene", 'include "shared/common.scene"\na = twice(n)\n')
    assert vecscope("eval", scene, "--json").json["values"]["a"] == 4


def test_an_error_in_an_included_file_names_that_file(vecscope):
    vecscope.write("common.scene", "\n\nbad = nowhere\n")
    assert "common.scene:3:7: error:" in vecscope("eval", "-e", 'include "common.scene"', status=1).err


def test_a_file_that_includes_itself_through_another_is_an_error(vecscope):
    vecscope.write("a.scene", 'include "b.scene"\nx = 1\n')
    vecscope.write("b.scene", 'include "a.scene"\n')
    result = vecscope("eval", "a.scene", "--json", status=1)
    assert "itself" in result.err
    assert result.json["values"] == {"x": 1}


def test_assert_is_silent_until_its_test_fails(vecscope):
    scene = 'b = (0, 1)\nassert(dot((1, 0), b) == 0, "they are perpendicular")\n'
    assert vecscope.report(scene)["diagnostics"] == []
    (error,) = vecscope.report(scene, "--set", "b=(1, 1)", status=1)["diagnostics"]
    assert error["line"] == 2 and "they are perpendicular" in error["message"]


def test_an_assert_on_an_undefined_value_does_not_pass(vecscope):
    assert "error" in vecscope("eval", "-e", 'assert(1 / 0 > 0, "positive")', status=1).err


RECORDING = "a = 1\nb = 10 * a\n---\na = 2\n---\na = 3\nc = 7\n"


@pytest.mark.parametrize(
    ("options", "values"),
    [(["--frame", 0], {"a": 1, "b": 10}), (["--frame", 1], {"a": 2, "b": 20}), ([], {"a": 3, "b": 30, "c": 7})],
)
def test_a_frame_inherits_and_redefines(vecscope, options, values):
    assert vecscope.values(RECORDING, *options) == values


def test_a_frame_beyond_the_last_is_refused(vecscope):
    result = vecscope("eval", "-", "--frame", 3, stdin=RECORDING, status=None)
    assert result.status != 0 and "frame" in result.err


def test_a_long_chain_of_definitions_does_not_run_out_of_stack(vecscope):
    chain = "".join(f"a{i} = a{i + 1} + 1\n" for i in range(20_000))
    assert vecscope.values(chain + "a20000 = 0\n", "--only", "a0") == {"a0": 20_000}


def test_bench_reports_its_three_measures(vecscope):
    report = vecscope("bench", "-e", "sphere((0, 0, 0), 1)", "--size", "64x48", "--frames", 2, "--json").json
    assert all(isinstance(report[measure], int | float) for measure in ("frame_ms", "pick_us", "load_ms"))
