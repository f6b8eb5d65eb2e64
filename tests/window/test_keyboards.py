"""A shortcut is the key that shows its symbol, wherever the layout has put that."""

from contextlib import contextmanager

import pytest
from support.runner import ROOT

from .display import wait_for
from .stage import wait_for_picture

# X's codes for places on the keyboard, named by what an American one has there.
TWO, SIX, SEVEN, EQUAL, Q, W, E, Y, LEFT_BRACKET, BRACKET = 11, 15, 16, 21, 24, 25, 26, 29, 34, 35
APOSTROPHE, Z, M, COMMA, PERIOD, SLASH = 48, 52, 58, 59, 60, 61

KEYS = ("larger", "smaller", "text tab", "comment", "undo", "back", "on")
LAYOUTS = {
    "de": (BRACKET, SLASH, TWO, f"shift+{SEVEN}", Y, COMMA, PERIOD),
    "fr": (EQUAL, SIX, TWO, f"shift+{PERIOD}", W, M, f"shift+{COMMA}"),
    "us(dvorak)": (BRACKET, APOSTROPHE, TWO, LEFT_BRACKET, SLASH, W, E),
}

RECORDING = "n = max(1, 0)\n---\nn = max(2, 0)\n"


@contextmanager
def layout_of(display, name):
    display.set_layout(name)
    try:
        yield
    finally:
        display.set_layout("us")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_shortcuts_follow_the_layout(launch, display, layout):
    key = dict(zip(KEYS, LAYOUTS[layout], strict=True))
    with layout_of(display, layout), launch.scene(RECORDING) as window:
        window.wait_for_working("max(2, 0)")
        usual = wait_for_picture(window).top
        window.press(f"ctrl+{key['larger']}")
        wait_for(lambda: wait_for_picture(window).top > usual)
        window.press(f"ctrl+{key['smaller']}")
        wait_for(lambda: wait_for_picture(window).top == usual)

        window.press(key["back"])
        window.wait_for_working("max(1, 0)")
        window.press(key["on"])
        window.wait_for_working("max(2, 0)")

        window.press(f"ctrl+{key['text tab']}", f"ctrl+{key['comment']}")
        assert window.text() == f"# {RECORDING}"
        window.press(f"ctrl+{key['undo']}")
        assert window.text() == RECORDING


def test_a_symbol_in_the_american_place_of_a_letter_is_not_that_letter(launch, display):
    with layout_of(display, "us(dvorak)"), launch.scene(RECORDING) as window:
        window.press(f"ctrl+{Q}")
        assert window.text() == RECORDING


def test_another_script_keeps_the_american_places_of_the_letters(launch, display):
    with launch.scene(RECORDING) as window:
        window.enter("k = 1")
        wait_for(window.is_modified)
        with layout_of(display, "ru"):
            window.press(f"ctrl+{Z}")
            wait_for(lambda: not window.is_modified())


def test_the_window_has_the_class_that_the_desktop_entry_names(launch, display):
    entry = dict(line.split("=", 1) for line in (ROOT / "packaging/vecscope.desktop").read_text().splitlines()[1:])
    with launch():
        display.xdotool("search", "--class", f"^{entry['StartupWMClass']}$")
