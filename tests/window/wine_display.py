"""The display on which Wine shows the Windows program. tests/windows/wine.py starts it."""

import os
import signal
import subprocess
from pathlib import Path

from .display import PATIENCE_SECONDS, SCREEN, Display, Pixels

# Wine leaves room for a frame round each window, although nothing draws one here.
WINE_SCREEN = (SCREEN[0] + 40, SCREEN[1] + 80)
UNICODE_TEXT = "13"


class WineDisplay(Display):
    """It uses Windows's clipboard itself, since Wine passes that to and from X at moments of its own choosing."""

    # Wine's server kills the process of a program that has ended, if Linux's libraries are slow to unload.
    clean_exits = (0, -signal.SIGKILL)
    _copied_at: bytes | None = None

    def _probe(self, *arguments: str, given: bytes = b"") -> bytes:
        command = [os.environ["WINELOADER"], Path(os.environ["VECSCOPE_WINDOWS"]) / "probe.exe", *arguments]
        options = {"env": self._environment, "timeout": PATIENCE_SECONDS}
        return subprocess.run(command, input=given, capture_output=True, check=True, **options).stdout

    def place(self, window: str) -> None:
        self.xdotool("windowmove", window, 0, 0)

    def screen(self) -> Pixels:
        return super().screen()[: SCREEN[1], : SCREEN[0]]

    def clipboard(self) -> str:
        return self._probe("paste", UNICODE_TEXT).decode("utf-16-le").partition("\0")[0].replace("\r\n", "\n")

    def set_clipboard(self, text: str) -> None:
        self._copied_at = self._probe("copy", given=(text.replace("\n", "\r\n") + "\0").encode("utf-16-le"))

    def clipboard_was_taken(self) -> bool:
        return self._probe("count") != self._copied_at
