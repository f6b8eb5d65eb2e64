"""What a user expects of any desktop program."""

import io
import json
import os
import subprocess

import numpy as np
import pytest
from PIL import Image

from .display import wait_for
from .driver import SCENE_FILE
from .picture import MARKED, marked_spot
from .stage import FRONT, Stage

SCENE = f"{FRONT.lines}a = (2, 0, 1) {MARKED}\nb = (0, 0, 2)\nk = 1 {{range: (0, 5)}}\n"


def test_recent_files_are_offered_by_the_next_window(launch, vecscope):
    for name in "first", "second":
        with launch(vecscope.write(f"deep/{name}.scene", f"# {name}\n")):
            pass
    with launch() as window:
        window.command("Open recent", skipping=1)
        assert window.text() == "# first\n"


def test_the_theme_and_the_layout_are_remembered_outside_the_working_folder(launch, tmp_path):
    with launch.scene(SCENE) as window:
        area = Stage(window, FRONT).area
        window.drag((area.left + 2, 400), (area.left + 82, 400))
        window.text()
    with launch(SCENE_FILE) as window:
        assert Stage(window, FRONT).area.left == area.left + 80
        window.press("ctrl+d")
    with launch(SCENE_FILE) as window:
        wait_for(lambda: marked_spot(window.screen()))
        assert window.screen().mean() < 80
    assert [path.name for path in tmp_path.iterdir() if not path.name.startswith(".")] == [SCENE_FILE]


@pytest.mark.parametrize("content", ["{", json.dumps({"zoom": "big", "window_size": [1280], "right_width": -5})])
def test_damaged_settings_do_not_stop_the_window(launch, vecscope, content):
    vecscope.write(".config/vecscope/settings.json", content)
    with launch.scene(SCENE) as window:
        assert Stage(window, FRONT).area.width > 600


def test_the_picture_goes_to_the_clipboard(launch, display):
    def pasted():
        command = ["xclip", "-display", display.name, "-selection", "clipboard", "-out", "-target", "image/png"]
        return subprocess.run(command, capture_output=True, check=False).stdout

    with launch.scene(SCENE) as window:
        area = Stage(window, FRONT).area
        window.press("ctrl+c")
        picture = Image.open(io.BytesIO(wait_for(pasted, lambda data: data.startswith(b"\x89PNG"))))
        assert picture.size == (area.width, area.height) and marked_spot(np.asarray(picture))


def desktop_with(vecscope, zenity):
    program = vecscope.write("bin/zenity", f'#!/bin/sh\nprintf "%s\\n" "$@" > asked\n{zenity}\n')
    program.chmod(0o755)
    return {"XDG_CURRENT_DESKTOP": "test", "PATH": f"{program.parent}:{os.environ['PATH']}"}


def test_a_desktops_own_dialog_chooses_the_file(launch, vecscope, tmp_path):
    with launch.scene(SCENE, env=desktop_with(vecscope, 'echo "$PWD/a \\$b; c"')) as window:
        window.press("ctrl+shift+s")
        wait_for(window.title, "a $b; c.scene - vecscope".__eq__)
    assert (tmp_path / "a $b; c.scene").read_text() == SCENE
    assert {"--save", f"--filename={tmp_path / SCENE_FILE}"} <= set((tmp_path / "asked").read_text().splitlines())


def test_the_windows_own_dialog_stands_in_for_one_that_fails(launch, vecscope, tmp_path):
    with launch.scene(SCENE, env=desktop_with(vecscope, "exit 127")) as window:
        Stage(window, FRONT)
        panel = tuple(window.screen()[500, 150])
        window.press("ctrl+shift+s")
        # Only the dialog with the list of files is this tall.
        wait_for(lambda: tuple(window.screen()[220, 335]) == panel)
        assert (tmp_path / "asked").exists()
        window.type("other")
        window.press("Return")
        wait_for(window.title, "other.scene - vecscope".__eq__)


def test_keys_alone_select_relate_and_move(launch, vecscope):
    with launch.scene(SCENE) as window:
        Stage(window, FRONT)
        window.press("Tab", "ctrl+Tab")
        window.wait_for_working("Cross product")
        window.press("ctrl+Right", "ctrl+Up", "Tab", "ctrl+Left")
        values = vecscope.values(window.text())
    assert values["a"] == [2, 0, 1] and values["k"] == 0.9
    assert values["b"] == pytest.approx([0.13, 0, 2.13], abs=0.02)


@pytest.mark.parametrize(
    ("action", "changes"),
    [
        (["key", "shift+Left"], "eye"),
        (["key", "ctrl+shift+Up"], "eye target"),
        (["key", "equal"], "eye"),
        (["keydown", "alt", "click", 7, "keyup", "alt"], "eye"),
        (["keydown", "shift", "click", 4, "keyup", "shift"], "eye target"),
    ],
    ids=["orbit key", "pan key", "zoom key", "trackpad orbit", "trackpad pan"],
)
def test_the_view_moves_with_no_button_held(launch, display, action, changes):
    with launch.scene(SCENE) as window:
        window.move(Stage(window, FRONT).area.at(0.2, 0.2))
        display.xdotool(*action)
        window.press("ctrl+k")
        text = window.text()
    assert ("eye: (0, -12, 0)" in text, "target: (0, 0, 0)" in text) == (False, "target" not in changes)


def test_keys_alone_choose_an_exports_format(launch, tmp_path):
    with launch.scene(SCENE) as window:
        Stage(window, FRONT)
        window.press("ctrl+e", "Down", "Up", "space", "Down", "space", "Return", "Return")
        wait_for((tmp_path / "test.svg").exists)


def test_keys_move_a_presented_slider(launch, vecscope):
    with launch.scene(SCENE, "--present") as window:
        wait_for(lambda: marked_spot(window.screen()))
        window.press("ctrl+Right", "Tab", "Tab", "Tab", "ctrl+Right", "Escape")
        assert vecscope.values(window.text())["k"] == 1.2
