"""What the command line does in Windows's own way."""

import os
import pty
import select
import subprocess
import termios

import pytest
from support.runner import HANG_SECONDS, ROOT, Runner
from window.display import wait_for

from .conftest import windows_name

SCENE = "a = (1, 2)\n"


def test_a_shell_waits_for_the_command_pipes_its_output_and_sees_its_status(wine, vecscope):
    vecscope.write("run.bat", f"""@set PATH={windows_name(wine.build)};%PATH%
        @echo n = 6 * 7 | vecscope eval - > out.txt
        @type out.txt
        @vecscope eval absent.scene 2> errors.txt
        @echo status %ERRORLEVEL%
        """.replace("\n", "\r\n"))  # fmt: skip
    assert wine("cmd", "/c", "run.bat", status=None).split() == b"n = 42 status 1".split()
    assert "absent.scene" in (wine.folder / "errors.txt").read_text()


def test_an_error_is_coloured_in_a_console_and_plain_in_a_pipe(wine):
    command = (wine.build / "vecscope.com", "eval", "-e", "a = длина")
    assert b"\x1b" not in wine(*command, status=1)
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    with wine.start(*command, stdin=terminal, stdout=terminal, stderr=terminal, start_new_session=True) as process:
        shown = b""
        while "длина".encode() not in shown:
            assert select.select([screen], [], [], HANG_SECONDS)[0], shown
            shown += os.read(screen, 1 << 16)
        assert process.wait() == 1
    os.close(screen), os.close(terminal)
    assert b"[1;31m" in shown


def test_a_reader_that_leaves_early_is_no_error(wine):
    with wine.start(wine.build / "vecscope.exe", "eval", "-", "--json", stderr=subprocess.PIPE) as process:
        process.stdout.close()
        process.stdin.write("".join(f"a{index} = {index}\n" for index in range(9000)).encode())
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize(
    "folder", ["мои файлы/表 😀", "/".join(["a long name for a folder"] * 14)], ids=["scripts", "long"]
)
def test_a_path_with_a_drive_letter_is_read_and_written(vecscope, folder):
    vecscope.write(f"{folder}/δ.csv", "1,2\n")
    scene = vecscope.write(f"{folder}/𝛼 β.scene", 't = table("δ.csv")\n')
    assert vecscope("eval", windows_name(scene), "--json").json["values"] == {"t": [[1, 2]]}
    for _ in ("new", "replaced"):
        vecscope("render", windows_name(scene), "-o", windows_name(scene.with_suffix(".svg")))
    assert sorted(path.name for path in scene.parent.iterdir()) == ["δ.csv", "𝛼 β.scene", "𝛼 β.svg"]


def test_a_scene_on_a_network_share_reads_the_files_beside_it(wine, vecscope):
    share = wine.drive_c.parent / "dosdevices/unc/school"
    share.mkdir(parents=True, exist_ok=True)
    (share / "maths").unlink(missing_ok=True)
    (share / "maths").symlink_to(vecscope.folder)
    vecscope.write("week 1/t.csv", "1,2\n")
    vecscope.write("week 1/a.scene", 't = table("t.csv")\n')
    vecscope("render", r"\\school\maths\week 1\a.scene", "-o", r"\\school\maths\a.svg")
    assert "</svg>" in (vecscope.folder / "a.svg").read_text()


def test_wildcards_stand_for_files_but_not_in_a_scene(vecscope):
    for name in ("один.scene", "b.scene", "c.txt"):
        vecscope.write(f"all/{name}", SCENE)
    vecscope("render", r"all\*.scene", "-o", "out\\", "--format", "svg")
    assert sorted(path.name for path in (vecscope.folder / "out").iterdir()) == ["b.svg", "один.svg"]
    vecscope.write("2023", "")
    assert "6" in vecscope("eval", "-e", "2*3").out
    assert "*.absent" in vecscope("eval", "*.absent", status=1).err


@pytest.mark.parametrize("name", ["NUL.svg", "a:b.svg", "what?.svg", "ab:c.svg"])
def test_a_name_that_windows_reserves_is_refused(vecscope, name):
    assert "cannot write" in vecscope("render", "-e", SCENE, "-o", name, status=1).err
    assert list(vecscope.folder.iterdir()) == []


@pytest.mark.parametrize("road", ["../private/t.csv", r"..\PRIVATE\t.csv", "door/t.csv", ".hidden/t.csv"])
def test_a_scene_reads_nothing_outside_its_project(vecscope, road):
    vecscope.write("private/t.csv", "1,2\n")
    vecscope.write("project/.hidden/t.csv", "1,2\n")
    project = Runner(vecscope.program, vecscope.folder / "project")
    (project.folder / "door").symlink_to("../private")
    assert "--allow" in project("render", "-e", f't = table("{road}")', "-o", "a.svg", status=1).err


def test_a_write_waits_for_a_program_that_holds_the_file(wine, vecscope):
    figure = vecscope.write("a.svg", "old")
    with wine.holding(figure, sharing=1):
        process = wine.start(wine.build / "vecscope.exe", "render", "-e", SCENE, "-o", "a.svg")
        wait_for(lambda: list(vecscope.folder.glob("*.tmp")) or process.poll() is not None)
        assert figure.read_text() == "old"
    assert process.communicate()[0] == b"" and "</svg>" in figure.read_text()


def test_a_file_that_stays_held_is_left_whole(wine, vecscope):
    figure = vecscope.write("a.svg", "old")
    with wine.holding(figure, sharing=3):
        assert "another program" in vecscope("render", "-e", SCENE, "-o", "a.svg", status=1).err
    assert list(vecscope.folder.iterdir()) == [figure] and figure.read_text() == "old"


def test_a_change_within_the_same_second_is_watched(wine, vecscope):
    scene = vecscope.write("a.scene", 'a = (1, 2) {label: "one"}')
    second = scene.stat().st_mtime_ns // 10**9 * 10**9
    os.utime(scene, ns=(second, second))
    with wine.start(wine.build / "vecscope.exe", "render", "a.scene", "-o", "a.svg", "--embed", "--watch") as process:
        try:
            assert b"watching" in process.stdout.readline()
            changed = vecscope.write("next", 'a = (1, 2) {label: "two"}')
            os.utime(changed, ns=(second, second + 10**8))
            changed.replace(scene)
            wait_for(lambda: "two" in (vecscope.folder / "a.svg").read_text())
        finally:
            process.kill()


def test_with_no_opengl_the_window_offers_the_browser_and_render_works(wine):
    old = {"MESA_GL_VERSION_OVERRIDE": "2.1"}
    program = wine.build / "packing/vecscope/vecscope.exe"
    said = wine(program, env=old, status=1).decode()
    assert "OpenGL 3.3" in said and "vecscope.html" in said
    assert b"OpenGL 3.3" in wine(program, "render", "-e", SCENE, "-o", "a.png", "--renderer", "gl", env=old, status=1)
    wine(program, "render", ROOT / "docs/gallery/solids.scene", "-o", "a.png", env=old)
    assert (wine.folder / "a.png").read_bytes().startswith(b"\x89PNG")
