"""What the window does in Windows's own way."""

import io
import struct

import numpy as np
from PIL import Image
from window.display import PATIENCE_SECONDS, wait_for
from window.driver import SCENE_FILE

from .conftest import windows_name

SCENE = "n = length((3, 4))\n"
DEVICE_INDEPENDENT_BITMAP = 8


def test_a_copied_picture_is_both_a_png_and_a_bitmap(wine, launch):
    def pasted(form):
        return wine(wine.build / "probe.exe", "paste", form)

    with launch.scene("a = (3, 4, 1)\n" + SCENE) as window:
        window.wait_for_working(": 5")
        window.display.set_clipboard("not yet copied")
        window.press("ctrl+c")
        wait_for(window.display.clipboard_was_taken)
        png = Image.open(io.BytesIO(pasted("PNG"))).convert("RGB")
        bitmap = pasted(DEVICE_INDEPENDENT_BITMAP)
    file_header = struct.pack("<2sIII", b"BM", 14 + len(bitmap), 0, 14 + 40)
    assert np.array_equal(png, Image.open(io.BytesIO(file_header + bitmap)).convert("RGB"))
    assert len(png.getcolors(1 << 24)) > 10


def test_the_systems_dialog_saves_under_a_typed_name(launch, display, tmp_path):
    with launch.scene(SCENE, env={"XDG_CURRENT_DESKTOP": "Windows"}) as window:
        window.wait_for_working(": 5")
        window.press("ctrl+shift+s")
        display.xdotool("search", "--sync", "--onlyvisible", "--name", "^Save", "windowfocus", "--sync")
        window.press("End", "shift+Home")
        window.type("copy")
        window.press("Return")
        wait_for(window.title, "copy.scene - vecscope".__eq__)
        window.close()
    assert (tmp_path / "copy.scene").read_text() == SCENE


def test_a_save_that_another_program_prevents_can_be_made_later(wine, launch, tmp_path):
    with launch.scene(SCENE) as window:
        window.enter("k = 1")
        with wine.holding(tmp_path / SCENE_FILE, sharing=3):
            assert window.save() == SCENE and window.is_modified()
        assert window.save() == SCENE + "k = 1\n"


def test_output_that_powershell_sends_to_a_file_is_followed(launch, vecscope):
    frames = "\ufeffn = max(1, 0)\r\n---\r\n# 𝛼\r\nn = max(2, 0)\r\n---\r\n".encode("utf-16-le")
    middle = frames.index("𝛼".encode("utf-16-le")) + 3
    recording = vecscope.write("log.txt", frames[:middle])
    with launch(windows_name(recording), "--follow") as window:
        window.wait_for_working("max(1, 0): 1")
        with recording.open("ab") as file:
            file.write(frames[middle:])
        window.wait_for_working("max(2, 0): 2")
        assert "# 𝛼" in window.text()


def test_with_no_opengl_a_double_click_offers_the_browser_in_a_message_box(wine, display):
    program = windows_name(wine.build / "packing/vecscope/vecscope.exe")
    with wine.start(wine.build / "probe.exe", "open", program, env={"MESA_GL_VERSION_OVERRIDE": "2.1"}) as clicked:
        display.xdotool("windowfocus", "--sync", wait_for(lambda: display.window_titled("^vecscope$")), "key", "alt+n")
        assert clicked.wait(PATIENCE_SECONDS) == 1
