"""A private X server, with its keyboard, mouse, clipboard and screen."""

import ctypes
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import ImageGrab

# Only there so that a fault ends the test; a sanitizer build on a busy machine must stay well within it.
PATIENCE_SECONDS = float(os.environ.get("VECSCOPE_PATIENCE", 90))

SCREEN = (1280, 720)

Pixels = NDArray[np.uint8]
T = TypeVar("T")


def wait_for(observe: Callable[[], T], holds: Callable[[T], object] = bool) -> T:
    """Observes again and again until what is seen passes, and gives that."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    pause = 0.01
    while not holds(seen := observe()):
        assert time.monotonic() < deadline, f"gave up waiting; last seen: {seen!r}"
        time.sleep(pause)
        pause = min(pause * 1.5, 0.5)
    return seen


class Display:
    clean_exits: tuple[int, ...] = (0,)

    def __init__(self, name: str) -> None:
        self.name = name
        self._environment = {**os.environ, "DISPLAY": name}
        self._clipboard_owner: subprocess.Popen[bytes] | None = None

    def _run(self, *command: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command,
            env=self._environment,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=PATIENCE_SECONDS,
            check=False,
        )

    def xdotool(self, *arguments: object) -> None:
        done = self._run("xdotool", *map(str, arguments))
        assert done.returncode == 0, done.stderr

    def set_layout(self, layout: str) -> None:
        # The server takes its layout from the keyboard that last typed, which has to be xdotool's by now.
        self.xdotool("key", "shift")
        done = self._run("setxkbmap", "-layout", layout)
        assert done.returncode == 0, done.stderr

    def window_of(self, pid: int) -> str:
        return self._run("xdotool", "search", "--all", "--onlyvisible", "--pid", str(pid)).stdout.strip()

    def window_titled(self, pattern: str) -> str:
        return self._run("xdotool", "search", "--onlyvisible", "--name", pattern).stdout.strip()

    def place(self, window: str) -> None:
        """Puts a new window in the corner of the screen, where X has put it already."""

    def title_of(self, window: str) -> str:
        return self._run("xdotool", "getwindowname", window).stdout.strip()

    def ask_to_close(self, window: str) -> None:
        """Sends what a window manager would, since there is none here."""
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        server = ctypes.c_void_p(x11.XOpenDisplay(self.name.encode()))
        protocols, delete = (x11.XInternAtom(server, name, 0) for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW"))
        client_message = 33
        event = (ctypes.c_long * 24)(client_message, 0, 0, 0, int(window), protocols, 32, delete)
        x11.XSendEvent(server, ctypes.c_ulong(int(window)), 0, ctypes.c_long(0), event)
        x11.XCloseDisplay(server)

    def screen(self) -> Pixels:
        return np.asarray(ImageGrab.grab(xdisplay=self.name).convert("RGB"))

    def clipboard(self) -> str:
        return self._run("xclip", "-selection", "clipboard", "-out").stdout

    def set_clipboard(self, text: str) -> None:
        self.release_clipboard()
        # With -quiet, xclip stays in the foreground for just as long as the clipboard is its own.
        owner = self._clipboard_owner = subprocess.Popen(
            ["xclip", "-selection", "clipboard", "-quiet"],
            env=self._environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        assert owner.stdin is not None
        with owner.stdin:
            owner.stdin.write(text.encode())
        wait_for(self.clipboard, text.__eq__)

    def clipboard_was_taken(self) -> bool:
        """Whether something has been copied since set_clipboard."""
        return self._clipboard_owner is not None and self._clipboard_owner.poll() is not None

    def release_clipboard(self) -> None:
        if self._clipboard_owner is not None:
            self._clipboard_owner.kill()
            self._clipboard_owner.wait()
        self._clipboard_owner = None

    def release_everything(self) -> None:
        """So that a test that stops in the middle of a drag does not fail the next one."""
        self.release_clipboard()
        self.xdotool("mouseup", 1, "mouseup", 3, "keyup", "shift", "keyup", "alt", "mousemove", 0, SCREEN[1] - 1)


@contextmanager
def private_display(size: tuple[int, int] = SCREEN) -> Iterator[Display]:
    reading, writing = os.pipe()
    # -r stops keys from repeating, which they would when a busy machine is slow to release one.
    options = ["-screen", "0", f"{size[0]}x{size[1]}x24", "-nolisten", "tcp", "-noreset", "-r"]
    with subprocess.Popen(["Xvfb", "-displayfd", str(writing), *options], pass_fds=[writing]) as server:
        try:
            os.close(writing)
            with os.fdopen(reading) as pipe:
                number = pipe.readline().strip()
            assert number, "Xvfb did not start"
            yield Display(f":{number}")
        finally:
            server.terminate()
