"""Past a limit, the answer is a refusal that names it."""

import os

import pytest
from support.capped import CappedRunner

DOUBLING = "f0(x) = x + 1\n" + "".join(f"f{i + 1}(x) = f{i}(f{i}(x))\n" for i in range(60))
NESTED = "l0 = [1]\n" + "".join(f"l{i + 1} = [l{i}, 1]\n" for i in range(2000))
CALLING = "g0(x) = x\n" + "".join(f"g{i + 1}(x) = g{i}(x)\n" for i in range(2000))
GROWING = "_l0 = [1, true]\n" + "".join(f"_l{i + 1} = [_l{i}, _l{i}]\n" for i in range(60))

TOO_MUCH = {
    "brackets": ("a = " + "(" * 5000 + "1" + ")" * 5000, "256"),
    "minus signs": ("a = " + "- " * 50_000 + "1", "limit"),
    "powers": ("a = " + "1^" * 50_000 + "1", "limit"),
    "negations": ("a = " + "not " * 5000 + "true", "256"),
    "fields": ("a = (1, 2)" + ".xy" * 5000, "256"),
    "indices": ("a = [1]" + "[0]" * 5000, "256"),
    "degrees": ("a = 1" + "°" * 5000, "256"),
    "for clauses": ("a = [1 " + "for i in [1] " * 5000 + "]", "256"),
    "a chain of calls": (CALLING + "a = g2000(1)", "limit"),
    "doubling lists": (GROWING, "1.2 GB"),
    "nested lists": (NESTED, "limit"),
    "range": ("a = range(20000001)", "20 million"),
    "endless range": ("a = range(1e300)", "20 million"),
    "linspace": ("a = linspace(0, 1, 1e12)", "20 million"),
    "random vectors": ("a = random_vectors(1e9, 1)", "20 million"),
    "matrix": ("a = identity(1000000)", "budget|limit"),
    "decomposition": ("a = svd(identity(1000))", "budget"),
    "matrix power": ("a = identity(900) ^ 1e15", "budget"),
    "crowd": ("a = simulate([particle((i, 0), (1, 0)) for i in range(1e5)], steps: 1000)", "budget|limit"),
    "grid": ("a = grid(1e6)", "limit"),
    "simulation": ("a = simulate([particle((0, 0), (1, 0))], steps: 1e12)", "budget|limit"),
    "figure size": ("figure {size: (16385, 10)}", "16384"),
}


@pytest.fixture
def vecscope(program, tmp_path):
    return CappedRunner(program, tmp_path)


@pytest.mark.parametrize("name", TOO_MUCH)
def test_refusal_names_the_limit_and_spares_the_lines_before(vecscope, name):
    scene, words = TOO_MUCH[name]
    report = vecscope.report(f"fine = 1\n{scene}\n", "--only", "fine", status=1)
    assert report["values"] == {"fine": 1}
    assert any(word in report["diagnostics"][0]["message"] for word in words.split("|"))
    message = vecscope("render", "-", "-o", "figure.svg", stdin=scene, status=1).err
    assert any(word in message.splitlines()[0] for word in words.split("|"))
    assert not list(vecscope.folder.iterdir())


@pytest.mark.parametrize(
    "scene",
    [DOUBLING + "a = f60(0)", "a = [sum([i * j for j in range(1e5)]) for i in range(1e5)]"],
    ids=["doubling calls", "nested comprehensions"],
)
def test_endless_work_runs_out_of_budget(vecscope, scene):
    message = vecscope("eval", "-", "--budget", "0.01", stdin=scene + "\n", status=1).err
    assert "budget of" in message and "--budget" in message


def test_many_endless_lines_share_one_budget(vecscope):
    scene = "fine = 1\n" + DOUBLING + "".join(f"a{i} = f60({i})\n" for i in range(300))
    report = vecscope.report(scene, "--budget", "0.01", status=1)
    assert report["values"] == {"fine": 1} and "budget of" in report["diagnostics"][0]["message"]


def test_lists_that_each_fit_share_one_budget_of_memory(vecscope):
    scene = "".join(f"_a{i} = range(1e5)\n" for i in range(100))
    assert "of memory" in vecscope("eval", "-", "--budget", "0.01", stdin=scene, status=1).err


@pytest.mark.parametrize("order", [1, -1], ids=["forwards", "backwards"])
def test_a_long_chain_of_definitions_works(vecscope, order):
    lines = ["a0 = 0\n", *(f"a{i + 1} = a{i} + 1\n" for i in range(20_000))]
    assert vecscope.values("".join(lines[::order]), "--only", "a20000") == {"a20000": 20_000}


def test_a_long_sum_works(vecscope):
    assert vecscope.each(["1" + " + 1" * 50_000]) == [50_001]


@pytest.mark.parametrize("line", ["a{i} = nowhere{i}", "a{i} = (1,", "a = {i}", "a{i} = a{next}"])
def test_thousands_of_errors_give_a_short_report(vecscope, line):
    scene = "".join(line.format(i=i, next=(i + 1) % 3000) + "\n" for i in range(3000))
    assert len(vecscope("eval", "-", stdin=scene, status=1).err) < 20_000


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


def test_includes_that_double_at_each_level_are_read_once(vecscope):
    for depth in range(50):
        vecscope.write(f"{depth}.scene", f'include "{depth + 1}.scene"\n' * 2)
    vecscope.write("50.scene", "a = 1\n")
    assert vecscope("eval", "0.scene").out == "a = 1\n"


READERS = ['table("data.csv")', 'mesh("data.obj")', 'include "data.scene"']


@pytest.mark.parametrize("line", READERS)
def test_a_device_is_not_read(vecscope, line):
    (vecscope.folder / line.split('"')[1]).symlink_to("/dev/zero")
    assert "device" in vecscope("eval", "-e", line, status=1).err.splitlines()[0]


@pytest.mark.parametrize("line", READERS)
def test_a_file_of_more_than_1_gb_is_not_read(vecscope, line):
    sparse = vecscope.write(line.split('"')[1], "")
    os.truncate(sparse, (1 << 30) + 1)
    message = vecscope("eval", "-e", line, status=1).err
    sparse.unlink()
    assert "1 GB" in message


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


def test_a_webp_ends_one_pixel_sooner(vecscope):
    assert "16383" in vecscope("render", "-e", "(1, 2)", "-o", "wide.webp", "--size", "16384x8", status=None).err


def test_a_line_of_more_than_a_million_items_is_not_drawn(vecscope):
    assert "million items" in vecscope("render", "-e", "random_vectors(1000001)", "-o", "many.svg").err


@pytest.mark.parametrize("kind", ["svg", "pdf"])
def test_vector_art_with_too_many_faces_is_refused(vecscope, kind):
    result = vecscope("render", "-e", "sphere(random_vectors(3e4), 0.01)", "-o", f"many.{kind}", status=1)
    assert "250000" in result.err and not list(vecscope.folder.iterdir())


@pytest.mark.parametrize(
    "scene",
    ["[grid(100, 3) for i in range(1000)]", "_v = random_vectors(9e5)\n" + "_v\n" * 100],
    ids=["one line", "many lines"],
)
def test_a_picture_has_a_limit_however_its_items_are_spread(vecscope, scene):
    assert "limit" in vecscope("render", "-e", scene, "-o", "many.svg", status=None).err


def test_a_label_nested_without_end_is_refused(vecscope):
    scene = '(1, 2) {label: "$' + r"\sqrt{" * 500 + "x" + "}" * 500 + '$"}'
    assert "limit" in vecscope("render", "-e", scene, "-o", "deep.svg", status=None).err
