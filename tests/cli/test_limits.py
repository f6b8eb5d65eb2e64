"""Past a limit, the answer is a refusal that names it."""

import os

import pytest

DOUBLING = "f0(x) = x + 1\n" + "".join(f"f{i + 1}(x) = f{i}(f{i}(x))\n" for i in range(60))
NESTED = "l0 = [1]\n" + "".join(f"l{i + 1} = [l{i}, 1]\n" for i in range(2000))

TOO_MUCH = {
    "brackets": ("a = " + "(" * 5000 + "1" + ")" * 5000, "256"),
    "minus signs": ("a = " + "- " * 50_000 + "1", "limit"),
    "powers": ("a = " + "1^" * 50_000 + "1", "limit"),
    "nested lists": (NESTED, "limit"),
    "range": ("a = range(20000001)", "20 million"),
    "endless range": ("a = range(1e300)", "20 million"),
    "linspace": ("a = linspace(0, 1, 1e12)", "20 million"),
    "random vectors": ("a = random_vectors(1e9, 1)", "20 million"),
    "matrix": ("a = identity(1000000)", "budget|limit"),
    "grid": ("a = grid(1e6)", "limit"),
    "simulation": ("a = simulate([particle((0, 0), (1, 0))], steps: 1e12)", "budget|limit"),
    "figure size": ("figure {size: (16385, 10)}", "16384"),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_refusal_names_the_limit_and_spares_the_lines_before(vecscope, name):
    scene, words = TOO_MUCH[name]
    report = vecscope.report(f"fine = 1\n{scene}\n", "--only", "fine", status=1)
    assert report["values"] == {"fine": 1}
    assert any(word in report["diagnostics"][0]["message"] for word in words.split("|"))


@pytest.mark.parametrize(
    "scene",
    [DOUBLING + "a = f60(0)", "a = [sum([i * j for j in range(1e5)]) for i in range(1e5)]"],
    ids=["doubling calls", "nested comprehensions"],
)
def test_endless_work_runs_out_of_budget(vecscope, scene):
    message = vecscope("eval", "-", "--budget", "0.01", stdin=scene + "\n", status=1).err
    assert "budget of" in message and "--budget" in message


def test_a_larger_budget_allows_more(vecscope):
    scene = DOUBLING + "a = f16(0)\n"
    assert "a" not in vecscope.report(scene, "--budget", "0.0001", status=1)["values"]
    assert vecscope.values(scene, "--budget", "1")["a"] == 2**16


def test_brackets_within_the_limit_work(vecscope):
    assert vecscope.each(["(" * 250 + "7" + ")" * 250]) == [7]


def test_a_frame_of_more_than_64_mb_is_refused(vecscope):
    scene = vecscope.write("huge.scene", b'a = "' + b"x" * (65 << 20) + b'"\n')
    result = vecscope("eval", scene, status=1)
    scene.unlink()
    assert "64 MB" in result.err and len(result.err) < 2000


def test_includes_nested_without_end_are_refused(vecscope):
    for depth in range(300):
        vecscope.write(f"{depth}.scene", f'include "{depth + 1}.scene"\n')
    assert "limit" in vecscope("eval", "0.scene", status=1).err


@pytest.mark.parametrize("line", ['table("pipe.csv")', 'mesh("pipe.obj")', 'include "pipe.scene"'])
def test_a_pipe_is_not_waited_for(vecscope, line):
    name = line.split('"')[1]
    os.mkfifo(vecscope.folder / name)
    assert name in vecscope("eval", "-e", line, status=1).err.splitlines()[0]


@pytest.mark.parametrize("kind", ["png", "svg", "pdf", "gif"])
@pytest.mark.parametrize("options", [["--size", "16385x8"], ["--size", "9000x8", "--scale", 2]], ids=["size", "scale"])
def test_a_picture_beyond_16384_pixels_is_refused(vecscope, kind, options):
    result = vecscope("render", "-e", "(1, 2)", "-o", f"wide.{kind}", *options, status=None)
    assert result.status != 0 and "16384" in result.err
    assert not list(vecscope.folder.iterdir())


def test_a_label_nested_without_end_is_refused(vecscope):
    scene = '(1, 2) {label: "$' + r"\sqrt{" * 500 + "x" + "}" * 500 + '$"}'
    assert "limit" in vecscope("render", "-e", scene, "-o", "deep.svg", status=None).err
