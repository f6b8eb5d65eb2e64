"""What `render` reads and writes, and what it leaves alone."""

import resource
import signal
import subprocess
import time

import pytest
from support.pictures import inked, pixels
from support.runner import HANG_SECONDS
from support.solids import cube, obj_text

SCENE = '# a private note: ]]> & <法线> 😀\r\nfigure {size: (120, 90)}\r\na = (1, 2, 3)\r\nb = 2 * a {label: "b"}\r\n'
VALUES = {"a": [1, 2, 3], "b": [2, 4, 6]}


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize("kind", ["png", "svg"])
def test_an_embedded_scene_evaluates_and_renders_again(vecscope, kind):
    figure = vecscope.render(SCENE, f"figure.{kind}", "--embed")
    assert inked(pixels(figure)).any()
    assert vecscope("eval", figure, "--json").json["values"] == VALUES
    vecscope("render", figure, "-o", f"again.{kind}", "--embed")
    assert (vecscope.folder / f"again.{kind}").read_bytes() == figure.read_bytes()


def test_an_embedded_scene_carries_its_includes_and_overrides(vecscope):
    common = vecscope.write("common.scene", "k = 2\n")
    figure = vecscope.render(
        'include "common.scene"\na = (0, 1)\nb = k * a\n', "figure.svg", "--embed", "--set", "a=(3, 4)"
    )
    common.unlink()
    assert vecscope("eval", figure, "--json").json["values"]["b"] == [6, 8]


@pytest.mark.parametrize("kind", ["png", "svg"])
def test_without_embed_a_figure_does_not_hold_its_scene(vecscope, kind):
    figure = vecscope.render(SCENE, f"figure.{kind}")
    assert b"private" not in figure.read_bytes()
    assert "--embed" in vecscope("eval", figure, status=1).err


def test_a_mesh_renders_directly(vecscope):
    vecscope("render", vecscope.write("cube.obj", obj_text(*cube())), "-o", "cube.png", "--size", "120x90")
    assert inked(pixels(vecscope.folder / "cube.png")).mean() > 0.1


def test_many_files_go_into_a_folder_and_a_bad_one_does_not_stop_the_rest(vecscope):
    scenes = {"one.scene": "(1, 2)", "bad.scene": "nowhere", "sub/two.scene": "(2, 1, 3)"}
    files = [vecscope.write(name, text) for name, text in scenes.items()]
    assert "bad.scene:1:1" in vecscope("render", *files, "-o", "out", "--format", "svg", status=1).err
    assert names(vecscope.folder / "out") == ["one.svg", "two.svg"]
    alone = vecscope.render(scenes["sub/two.scene"], "alone.svg")
    assert (vecscope.folder / "out" / "two.svg").read_bytes() == alone.read_bytes()


def test_two_files_of_one_name_are_refused(vecscope):
    files = [vecscope.write(f"{folder}/figure.scene", "(1, 2)") for folder in "ab"]
    assert "figure.png" in vecscope("render", *files, "-o", "out", status=2).err


@pytest.mark.parametrize("kind", ["png", "svg", "pdf", "gif", "webp"])
def test_a_failed_render_leaves_the_old_figure(vecscope, kind):
    old = vecscope.write(f"figure.{kind}", "the old figure")
    vecscope("render", "-e", '(1, 2)\nassert(1 > 2, "the caption")', "-o", old, status=1)
    assert old.read_text() == "the old figure" and names(vecscope.folder) == [old.name]


def test_an_error_in_a_later_frame_leaves_the_old_animation(vecscope):
    old = vecscope.write("figure.gif", "the old figure")
    scene = 'figure {duration: 1, size: (60, 40)}\n(time, 1)\nassert(time < 0.5, "early")'
    vecscope("render", "-e", scene, "-o", old, "--fps", 4, status=1)
    assert old.read_text() == "the old figure" and names(vecscope.folder) == [old.name]


def test_a_write_that_fails_halfway_leaves_the_old_figure(vecscope):
    def allow_only_small_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    old = vecscope.write("figure.svg", "the old figure")
    command = [vecscope.program, "render", "-e", SCENE, "-o", old]
    done = subprocess.run(command, capture_output=True, env=vecscope.environment(), preexec_fn=allow_only_small_files)
    assert done.returncode == 1 and b"figure.svg" in done.stderr
    assert old.read_text() == "the old figure" and names(vecscope.folder) == [old.name]


def test_a_figure_keeps_its_permissions_and_its_link(vecscope):
    target = vecscope.write("published/figure.svg", "the old figure")
    target.chmod(0o640)
    (vecscope.folder / "link.svg").symlink_to(target)
    assert vecscope.render(SCENE, "link.svg").is_symlink()
    assert target.read_text().startswith("<svg") and target.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("output", ["figure.svg", "./sub/../figure.svg", "link.svg"])
def test_render_never_writes_over_its_input(vecscope, output):
    figure = vecscope.render(SCENE, "figure.svg", "--embed")
    before = figure.read_bytes()
    (vecscope.folder / "sub").mkdir()
    (vecscope.folder / "link.svg").symlink_to(figure)
    assert "input" in vecscope("render", "figure.svg", "-o", output, "--theme", "dark", status=2).err
    assert figure.read_bytes() == before


def test_numbered_frames_never_write_over_their_input(vecscope):
    figure = vecscope.render(SCENE, "turn0.png", "--embed")
    before = figure.read_bytes()
    result = vecscope("render", figure, "-o", "turn%d.png", "--fps", 1, status=None)
    assert figure.read_bytes() == before
    assert result.status != 0


def wait_until(condition):
    deadline = time.monotonic() + HANG_SECONDS / 5
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_watch_follows_the_scene_and_its_includes_and_outlives_an_error(vecscope):
    vecscope.write("title.scene", 'figure {title: "first"}\n')
    scene = vecscope.write("main.scene", 'include "title.scene"\n(1, 2)\n')
    figure, log = vecscope.folder / "figure.svg", vecscope.folder / "log"
    command = [vecscope.program, "render", scene, "-o", figure, "--watch"]
    with log.open("w") as errors, subprocess.Popen(command, stderr=errors, env=vecscope.environment()) as watcher:
        try:
            wait_until(lambda: "watching" in log.read_text())
            assert "<title>first<" in figure.read_text()
            vecscope.write("title.scene", 'figure {title: "the second"}\n')
            wait_until(lambda: "<title>the second<" in figure.read_text())
            vecscope.write("draft", "nowhere\n").replace(scene)
            wait_until(lambda: "nowhere" in log.read_text())
            assert "<title>the second<" in figure.read_text()
            vecscope.write("draft", 'figure {title: "third"}\n(2, 1)\n').replace(scene)
            wait_until(lambda: "<title>third<" in figure.read_text())
        finally:
            watcher.kill()


@pytest.mark.parametrize("name", ["my%20d.png", "50%dark.png", "%d0%b0.png", "a%2d.png", "a%00d.png"])
def test_a_percent_sign_alone_asks_for_no_frames(vecscope, name):
    vecscope("render", "-e", SCENE, "-o", name)
    assert names(vecscope.folder) == [name]


def test_a_scenes_own_name_never_asks_for_frames(vecscope):
    vecscope("render", vecscope.write("a%d.scene", SCENE), "-o", "out/")
    assert names(vecscope.folder / "out") == ["a%d.png"]


def test_frames_are_numbered_beside_another_percent_sign(vecscope):
    vecscope("render", "-e", SCENE, "-o", "my%20d-%02d.png", "--fps", 0.5)
    assert names(vecscope.folder) == [f"my%20d-0{frame}.png" for frame in range(3)]
