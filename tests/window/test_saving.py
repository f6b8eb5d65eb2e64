"""A save changes only what was edited, and one that fails changes nothing."""

import re
import signal

import pytest
from support.faulty_disk import FAULTS, FOLDER

from .display import wait_for
from .driver import SCENE_FILE, Launcher
from .picture import MARKED
from .stage import FRONT, Stage, status_line_shows_an_error

FIRST = b"n = length((3, 4))\r\n"
EDIT = "k = length((5, 12))"
EDITED = FIRST + EDIT.encode() + b"\r\n"


def edit(window):
    window.enter(EDIT)
    window.wait_for_working(f"{EDIT}: 13")


def test_a_failed_save_says_so_and_keeps_the_file_the_work_and_the_window(display, disk):
    scene = disk.write(f"{FOLDER}/{SCENE_FILE}", FIRST)
    with Launcher(display, disk)(scene) as window:
        edit(window)
        assert not status_line_shows_an_error(window)
        for fault in FAULTS:
            disk.inject(fault)
            window.press("ctrl+s")
            wait_for(lambda: status_line_shows_an_error(window))
            # This also replaces the message.
            window.working()
            wait_for(lambda: not status_line_shows_an_error(window))
            assert window.is_modified() and disk.files() == {SCENE_FILE: FIRST}, fault
        # The answer Save fails too, and so the window must stay.
        window.press("ctrl+q", "Return")
        assert EDIT in window.text()
        disk.mend()
    assert disk.files() == {SCENE_FILE: EDITED}


def test_a_failed_export_leaves_the_old_figure_and_can_be_tried_again(display, disk):
    scene = disk.write(f"{FOLDER}/{SCENE_FILE}", "figure {size: (80, 60)}\nn = length((3, 4))\n")
    figure = disk.write(f"{FOLDER}/test.png", "the old figure")
    old = disk.files()
    with Launcher(display, disk)(scene) as window:
        window.wait_for_working(": 5")
        disk.inject("full disk")
        window.press("F12", "ctrl+e", "Return", "Return", "Return", "Escape")
        window.text()
        assert disk.files() == old
        disk.mend()
        window.press("ctrl+e", "Return", "Return", "Return")
        wait_for(lambda: figure.read_bytes().startswith(b"\x89PNG"))


def test_a_kill_in_the_middle_of_a_save_loses_neither_the_file_nor_the_work(display, disk):
    scene = disk.write(f"{FOLDER}/{SCENE_FILE}", FIRST)
    launch = Launcher(display, disk)
    with launch(scene) as window:
        edit(window)
        wait_for(lambda: any(EDITED in copy.read_bytes() for copy in disk.folder.glob(".state/**/*.recovery")))
        disk.kill_at("write")
        window.press("ctrl+s")
        assert window.process.wait() == -signal.SIGKILL
        window.kill()
    assert scene.read_bytes() == FIRST
    disk.mend()
    with launch(scene) as window:
        window.press("Return")
        wait_for(window.is_modified)
    assert scene.read_bytes() == EDITED


def test_a_save_keeps_the_link_the_permissions_and_the_line_ends(launch, vecscope):
    target = vecscope.write("shared 共有/real.scene", FIRST)
    target.chmod(0o604)
    link = vecscope.folder / SCENE_FILE
    link.symlink_to("shared 共有/real.scene")
    with launch(SCENE_FILE) as window:
        edit(window)
    assert link.is_symlink() and list(target.parent.iterdir()) == [target]
    assert target.read_bytes() == EDITED and target.stat().st_mode & 0o777 == 0o604


def test_unusual_bytes_survive_typing_and_dragging(launch, vecscope):
    original = b"".join(
        [
            "\ufeffb = (-1.50, 0, 2.0)\t# 😀 𝒗 e\u0301 \u00a0\u200b\u202e  \r\n".encode(),
            FRONT.lines.encode(),
            b"\r\n \t\n# Latin-1: caf\xe9, cut short: \xf0\x9f\x98, a surrogate: \xed\xa0\x80\r\n",
            f"\ta =\t(2, 0, 1) {MARKED} // 𝒂\r\n".encode(),
            "# no line end 😀𝒗".encode(),
        ]
    )
    scene = vecscope.write(SCENE_FILE, original)

    def saved():
        window.press("ctrl+s")
        window.working()
        return scene.read_bytes()

    with launch(SCENE_FILE) as window:
        stage = Stage(window, FRONT)
        assert saved() == original

        stage.drag((2, 0, 1), (1.4, 0, -2.6))
        wait_for(window.is_modified)
        assert re.subn(rb"\(1\.\d+, 0, -2\.\d+\)", b"(2, 0, 1)", saved()) == (original, 1)
        window.press("ctrl+z")
        assert saved() == original

        window.press("ctrl+2", "ctrl+End", "Left", "BackSpace")
        window.type("?")
        window.press("ctrl+Home", "Down", "Left")
        window.type("!")
        window.press("ctrl+Home")
        window.type("b")
        expected = original.replace("😀𝒗".encode(), "?𝒗".encode()).replace(b"  \r\n", b"  !\r\n")
        assert saved() == expected.replace(b"b = ", b"bb = ")


@pytest.mark.parametrize("kind", ["png", "svg"])
def test_saving_an_opened_figure_writes_a_scene_and_never_the_figure(launch, vecscope, kind):
    figure = vecscope.folder / f"figure.{kind}"
    vecscope("render", "-", "-o", figure, "--embed", "--size", "80x60", stdin=FIRST)
    before = figure.read_bytes()
    with launch(figure.name) as window:
        edit(window)
        # Even its own name, typed and confirmed, is refused.
        window.press("ctrl+s")
        window.type(figure.name)
        window.press("Return", "Return", "Escape", "ctrl+s", "Return")
        wait_for(window.title, "figure.scene - vecscope".__eq__)
    assert figure.read_bytes() == before
    assert figure.with_suffix(".scene").read_bytes() == EDITED
