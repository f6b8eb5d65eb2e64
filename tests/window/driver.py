"""Works vecscope's window as a user would, and sees only what a user sees.

The window takes input in the order in which it was sent, so nothing here sleeps. Evaluation runs apart from input:
a test that needs its result polls for it with wait_for.
"""

import subprocess
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from support.runner import SANITIZER_MARKS, Argument, Runner

from .display import PATIENCE_SECONDS, Display, Pixels, wait_for
from .picture import Pixel

SCENE_FILE = "test.scene"


class Window:
    def __init__(self, display: Display, process: subprocess.Popen[bytes], folder: Path) -> None:
        self.display = display
        self.process = process
        self.folder = folder
        self.was_killed = False
        self._held: str | None = None
        self._id = ""
        self.find()

    def find(self) -> None:
        """Waits for a window of the process, other than the one that it had."""
        old = self._id
        self._id = wait_for(
            lambda: self._while_running(self.display.window_of(self.process.pid)), lambda new: new not in ("", old)
        )
        # The file's name joins the title with the first frame.
        wait_for(lambda: self.title().endswith(" - vecscope"))
        self.display.place(self._id)
        self.display.xdotool("windowfocus", "--sync", self._id)

    def _while_running(self, seen: str) -> str:
        assert self.process.poll() is None, f"the program ended with status {self.process.returncode}"
        return seen

    def press(self, *keys: str | int) -> None:
        # GLFW takes two presses of one key within a millisecond for a single press.
        self.display.xdotool("key", "--delay", 5, *keys)

    def type(self, text: str) -> None:
        self.display.xdotool("type", "--delay", 0, "--", text)

    def command(self, words: str, skipping: int = 0) -> None:
        """Runs a menu's command through the search that F1 opens."""
        self.press("F1")
        self.type(words)
        self.press(*["Down"] * skipping, "Return")

    def enter(self, line: str) -> None:
        """Types a line into the field above the picture."""
        self.press("Return")
        self.type(line)
        self.press("Return", "ctrl+1")

    def paste(self, text: str) -> None:
        """The clipboard must stay as it is until the paste has changed the scene, so this waits for that."""
        self.display.set_clipboard(text)
        self.press("ctrl+v")
        wait_for(self.is_modified)

    def move(self, pixel: Pixel) -> None:
        self.display.xdotool("mousemove", *pixel)

    def click(self, pixel: Pixel, button: int = 1) -> None:
        self.display.xdotool("mousemove", *pixel, "mousedown", button, "mouseup", button)

    @contextmanager
    def holding(self, key: str) -> Iterator[None]:
        self.display.xdotool("keydown", key)
        self._held = key
        yield
        self._held = None
        self.display.xdotool("keyup", key)

    @contextmanager
    def grabbing(self, pixel: Pixel, button: int = 1) -> Iterator[None]:
        self.display.xdotool("mousemove", *pixel, "mousedown", button)
        yield
        self.display.xdotool("mouseup", button)

    def drag(self, start: Pixel, end: Pixel, button: int = 1) -> None:
        with self.grabbing(start, button):
            self.move(end)

    def title(self) -> str:
        return self._while_running(self.display.title_of(self._id))

    def is_modified(self) -> bool:
        return self.title().startswith("*")

    def screen(self) -> Pixels:
        self._while_running("")
        return self.display.screen()

    def _copied_by(self, action: Callable[[], None]) -> str:
        self.display.set_clipboard("not yet copied")
        action()
        wait_for(lambda: self._while_running("copied" if self.display.clipboard_was_taken() else ""))
        # A picture that was copied earlier may get there first.
        return wait_for(self.display.clipboard, lambda copied: copied[1:4] != "PNG")

    def text(self) -> str:
        """The scene, once all earlier input has been taken."""
        return self._copied_by(lambda: self.command("Copy the scene"))

    def working(self) -> str:
        """What the working panel shows, once all earlier input has been taken."""
        return self._copied_by(lambda: self.press("ctrl+c" if self._held == "shift" else "ctrl+shift+c"))

    def wait_for_working(self, words: str) -> str:
        def has_words(working: str) -> bool:
            return words in working

        return wait_for(self.working, has_words)

    def save(self) -> str:
        """Presses Ctrl+S, and gives what the scene's file then holds."""
        self.press("ctrl+s")
        self.working()
        return (self.folder / SCENE_FILE).read_bytes().decode()

    def wait_for_exit(self) -> None:
        self.process.wait(PATIENCE_SECONDS)

    def quit(self) -> None:
        # Enter answers the question about unsaved work, if there is one, with Save.
        self.press("ctrl+q", "Return")
        self.wait_for_exit()

    def close(self) -> None:
        """As the button in its title bar would."""
        self.display.ask_to_close(self._id)
        self.wait_for_exit()

    def kill(self) -> None:
        self.was_killed = True
        self.process.kill()
        self.process.wait()


class Launcher:
    """Opens windows in one test's folder. Each is quit at the end of its block, and must exit cleanly."""

    def __init__(self, display: Display, runner: Runner) -> None:
        self._display = display
        self._runner = runner

    @contextmanager
    def __call__(self, *arguments: Argument, env: Mapping[str, str] | None = None) -> Iterator[Window]:
        folder = self._runner.folder
        log = folder / ".stderr"
        self._display.release_everything()
        with log.open("wb") as errors:
            process = subprocess.Popen(
                [self._runner.program, *map(str, arguments)],
                cwd=folder,
                env=self._runner.environment({"DISPLAY": self._display.name, **(env or {})}),
                stdin=subprocess.PIPE,
                stderr=errors,
            )
        with process:
            try:
                window = Window(self._display, process, folder)
                yield window
                if process.poll() is None:
                    window.quit()
                assert window.was_killed or process.returncode in self._display.clean_exits, process.returncode
                assert not any(mark in log.read_text(errors="replace") for mark in SANITIZER_MARKS)
            except BaseException:
                Image.fromarray(self._display.screen()).save(folder / "failure.png")
                print(f"The screen is in {folder / 'failure.png'}.\n{log.read_text(errors='replace')[-6000:]}")
                raise
            finally:
                process.kill()
                self._display.release_clipboard()

    @contextmanager
    def scene(self, text: str, *options: Argument, env: Mapping[str, str] | None = None) -> Iterator[Window]:
        self._runner.write(SCENE_FILE, text)
        with self(SCENE_FILE, *options, env=env) as window:
            yield window
