"""Errors, undefined values and exit statuses."""

import pytest

# Each bad line, and what its message or suggestion must mention.
BAD_LINES = {
    "bad = lenght(first)": ["lenght", "length"],
    "bad = frist + (1, 1, 1)": ["frist", "first"],
    "bad = first * first": ["dot", "cross"],
    "bad = first ^ first": ["dot", "cross"],
    "bad = identity(4)[3]": ["row(", "column("],
    "bad = cross(first)": ["cross"],
    'bad = length("text")': ["text"],
    "bad = sphere(first, 1).raduis": ["raduis", "radius"],
    "bad = first[3]": ["3"],
    "bad = simulate([], dtt: 1)": ["dtt", "dt"],
    "bad = [[1, 2], [3, 4]] * identity(3)": ["2×2", "3×3"],
    "bad = glm::project(first, first)": ["glm::project"],
    'bad = table("absent.csv")': ["absent.csv"],
    'bad = mesh("absent.obj")': ["absent.obj"],
    'include "absent.scene"': ["absent.scene"],
    "bad = bad + 1": ["bad"],
    "f(x) = f(x - 1)": ["f"],
    "first = 5": ["first"],
    "bad = (1, 2": ["("],
    "bad = 1 +": [],
    'bad = "unclosed': [],
}


@pytest.mark.parametrize("line", BAD_LINES)
def test_a_bad_line_is_explained_and_leaves_the_others_working(vecscope, line):
    report = vecscope.report(f"first = (3, 4, 0)\n{line}\nlast = length(first)\n", status=1)
    assert report["values"]["last"] == 5
    (error,) = report["diagnostics"]
    assert (error["severity"], error["line"]) == ("error", 2)
    for word in BAD_LINES[line]:
        assert word in f"{error['message']} {error['suggestion']}"


def test_an_error_shows_its_place_its_line_a_caret_and_a_suggestion(vecscope):
    vecscope.write("typo.scene", "θ = (1, 0, 0)\nφ = θ × normalyze(θ)\n")
    result = vecscope("eval", "typo.scene", status=1)
    place, line, caret, suggestion = result.err.splitlines()
    assert place.startswith("typo.scene:2:9: error: ")
    assert line.strip() == "φ = θ × normalyze(θ)"
    assert caret.index("^") == line.index("normalyze")
    assert "normalize" in suggestion
    assert result.out == "θ = (1, 0, 0)\n"


def test_a_misspelt_style_key_is_corrected(vecscope):
    assert "'color'" in vecscope("eval", "-e", "(1, 2) {colr: red}", status=None).err


def test_an_error_is_not_repeated_for_what_depends_on_it(vecscope):
    report = vecscope.report("a = nowhere\nb = a + 1\nc = b + 1\n", status=1)
    assert [diagnostic["line"] for diagnostic in report["diagnostics"]] == [1]


def test_a_cycle_names_its_members(vecscope):
    result = vecscope("eval", "-e", "hen = egg\negg = hen\nother = 1", status=1)
    assert "hen" in result.err.splitlines()[0] and "egg" in result.err.splitlines()[0]
    assert result.out == "other = 1\n"


def test_undefined_carries_its_reason_and_warns_once_at_its_source(vecscope):
    scene = "a = (0, 0, 0)\nn = normalize(a)\nd = dot(n, (1, 0, 0))\ns = sphere(n, 1)\n"
    report = vecscope.report(scene)
    assert report["values"] == {"a": [0, 0, 0], "n": None, "d": None, "s": None}
    assert [(warning["severity"], warning["line"]) for warning in report["diagnostics"]] == [("warning", 2)]
    assert "d = undefined: a has length 0" in vecscope("eval", "-e", scene).out


def test_nothing_without_an_answer_becomes_a_number(vecscope):
    expressions = ["1 / 0", "0 / 0", "5 % 0", "sqrt(-1)", "log(-1)", "acos(1.5)", "inf - inf", "(-8) ^ 0.5"]
    expressions += ["angle((0, 0), (1, 0))", "project((1, 1), (0, 0))", "rotation((0, 0, 0), 1)", "mean([])"]
    report = vecscope.report("".join(f"e{i} = {expression}\n" for i, expression in enumerate(expressions)))
    assert list(report["values"].values()) == [None] * len(expressions)
    assert [warning["line"] for warning in report["diagnostics"]] == list(range(1, len(expressions) + 1))


def test_a_triple_left_untranslated_is_offered_point(vecscope):
    assert "point(" in vecscope("eval", "-e", "p = translate((1, 0, 0)) * (1, 2, 3)").err


@pytest.mark.parametrize(("encoding", "word"), [("utf-16-le", "UTF-16"), ("latin-1", "UTF-8")])
def test_a_scene_in_another_encoding_is_named_as_such(vecscope, encoding, word):
    assert word in vecscope("eval", vecscope.write("old.scene", "a = 30°\n".encode(encoding)), status=1).err


def test_a_missing_scene_is_an_error_in_the_input(vecscope):
    assert "absent.scene" in vecscope("eval", "absent.scene", status=1).err


@pytest.mark.parametrize(
    "arguments",
    [
        "eval",
        "eval -e 1 --jsno",
        "eval -e 1 --numbers float16",
        "eval -e 1 --set nothing",
        "eval -e 1 --json --as cpp",
        "render -e 1",
        "render -e 1 -o figure.bmp",
        "render -e 1 -o figure.png --size big",
        "render -e 1 -o figure.png --size 0x10",
        "render -e 1 -o figure.png --scale 0",
        "render -e 1 -o figure.png --theme sepia",
        "render -e 1 -o figure.pdf --embed",
        "docs",
        "import",
    ],
)
def test_a_wrong_call_exits_with_2_and_writes_nothing(vecscope, arguments):
    result = vecscope(*arguments.split(), status=2)
    assert result.err and not result.out
    assert not list(vecscope.folder.iterdir())


def test_with_no_display_it_names_the_commands_that_still_work(vecscope):
    result = vecscope(status=1)
    assert "display" in result.err and "eval" in result.err and "render" in result.err


@pytest.mark.parametrize(
    "lines",
    ["b = scale(2) * obb((0, 0, 0), (1, 1, 1), quat(1e200, 0, 0, 0)); c = b.center", "c = abs([[1], [2]][[0, 1]][0])"],
)
def test_an_overflow_or_an_odd_index_is_an_error_of_its_own_line(vecscope, lines):
    report = vecscope.report(f"a = 1\n{lines}\n", status=1)
    assert report["values"]["a"] == 1 and [found["line"] for found in report["diagnostics"]] == [2]
