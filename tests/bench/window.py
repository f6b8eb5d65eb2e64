"""Times the real window from outside, by watching the pixels of a virtual X server."""

import mmap
import os
import statistics
import struct
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from processes import Failure, Runner, Sample

WIDTH, HEIGHT = 1280, 720
BLUE, RED = 0, 2  # Byte offsets in a pixel.
PATIENCE_SECONDS = 30
TEXT_PANEL, PICTURE = range(0, 470), range(490, 920)


class Screen:
    """The file that Xvfb draws into, in the XWD format."""

    def __init__(self, pixels: mmap.mmap) -> None:
        header = struct.unpack_from(">25I", pixels)
        header_bytes, row_bytes, colour_count = header[0], header[12], header[19]
        first_pixel = header_bytes + 12 * colour_count
        self.pixels, self.first_pixel, self.row_bytes = pixels, first_pixel, row_bytes
        # A sparse lattice over the middle, which is in the viewport and clear of the panels.
        self.probes = [first_pixel + y * row_bytes + 4 * x for y in range(200, 520, 16) for x in range(480, 800, 16)]

    def part(self, columns: range) -> list[bytes]:
        """Every third row between the menu bar and the status line."""
        starts = (self.first_pixel + y * self.row_bytes for y in range(70, HEIGHT - 110, 3))
        return [self.pixels[start + 4 * columns.start : start + 4 * columns.stop] for start in starts]

    def has_colour(self) -> bool:
        rows = self.part(PICTURE)[::4]
        return any(abs(blue - red) > 40 for row in rows for blue, red in zip(row[BLUE::8], row[RED::8], strict=True))

    def count(self, channel: int) -> int:
        """How many probes clearly have this colour."""
        pixels, opposite = self.pixels, RED + BLUE - channel
        return sum(pixels[probe + channel] > pixels[probe + opposite] + 40 for probe in self.probes)


@contextmanager
def stopped_afterwards(process: subprocess.Popen[bytes]) -> Iterator[subprocess.Popen[bytes]]:
    with process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def virtual_screen(runner: Runner) -> Iterator[Screen]:
    """Starts Xvfb on a free display, and points the runner's programs at it."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-noreset", "-nolisten", "tcp"]
    started = subprocess.Popen([*command, "-fbdir", runner.folder], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    with stopped_afterwards(started) as server:
        display = server.stdout.readline().decode().strip() if server.stdout else ""
        if not display:
            raise Failure("Xvfb did not start")
        runner.environment["DISPLAY"] = f":{display}"
        runner.environment.pop("WAYLAND_DISPLAY", None)
        with (
            (runner.folder / "Xvfb_screen0").open("rb") as file,
            mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as pixels,
        ):
            yield Screen(pixels)


def wait_until(condition: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise Failure(f"waited {PATIENCE_SECONDS} s for {what}")
        time.sleep(0.001)


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def wait_for_rest(pid: int) -> None:
    before = None
    while before != (before := cpu_seconds(pid)):
        time.sleep(0.2)


def peak_mib(pid: int) -> float:
    for line in Path(f"/proc/{pid}/status").read_text().splitlines():
        if line.startswith("VmHWM:"):
            return int(line.split()[1]) / 1024
    raise Failure("the window ended early")


class Window:
    def __init__(self, program: Path, runner: Runner, screen: Screen) -> None:
        self.program, self.runner, self.screen = program, runner, screen

    @contextmanager
    def opened(self, *arguments: str | Path) -> Iterator[tuple[int, float]]:
        """Gives the process and the milliseconds until its scene showed, in which something must have a colour."""
        wait_until(lambda: not any(map(any, self.screen.part(PICTURE)[:9])), "an empty screen")
        # New ones, or this window would offer to restore the last one's edits.
        folders = dict.fromkeys(("XDG_STATE_HOME", "XDG_CONFIG_HOME"), tempfile.mkdtemp(dir=self.runner.folder))
        environment = {**self.runner.environment, **folders}
        start = time.perf_counter()
        with stopped_afterwards(subprocess.Popen([self.program, *arguments], env=environment)) as process:
            wait_until(lambda: self.screen.has_colour() or process.poll() is not None, "the first picture")
            if process.returncode is not None:
                raise Failure(f"the window ended with {process.returncode}")
            yield process.pid, 1000 * (time.perf_counter() - start)

    def first_picture(self, scene: Path) -> Sample:
        times, peaks = [], []
        for _ in range(1 if self.runner.once else 5):
            with self.opened(scene) as (pid, milliseconds):
                times.append(milliseconds)
                peaks.append(peak_mib(pid))
        return Sample(statistics.median(times), max(peaks))

    def idle_percent(self, scene: Path) -> Sample:
        settling_seconds, idle_seconds = 2, 4
        with self.opened(scene) as (pid, _):
            time.sleep(settling_seconds)
            before = cpu_seconds(pid)
            time.sleep(idle_seconds)
            return Sample(100 * (cpu_seconds(pid) - before) / idle_seconds, peak_mib(pid))

    def key_latency(self, scene: Path, first_keys: str, keys: list[str], watched: range) -> Sample:
        """The median time from a key, each pressed on a window at rest, to a change in those columns."""
        typing = subprocess.Popen(["xdotool", "-"], stdin=subprocess.PIPE, env=self.runner.environment, bufsize=0)
        times = []
        with self.opened(scene) as (pid, _), stopped_afterwards(typing) as typist:
            assert typist.stdin is not None
            self.runner.run(
                ["xdotool", "search", "--name", "vecscope", "windowfocus", "--sync", "mousemove", "0", "700"]
            )
            typist.stdin.write(f"key {first_keys}\n".encode())
            for key in keys[: 2 if self.runner.once else None]:
                wait_for_rest(pid)
                before, start = self.screen.part(watched), time.perf_counter()
                typist.stdin.write(f"key --delay 0 {key}\n".encode())
                wait_until(partial(self.has_changed, watched, before), f"the key {key} in {scene.name}")
                times.append(1000 * (time.perf_counter() - start))
            return Sample(statistics.median(times), peak_mib(pid))

    def has_changed(self, watched: range, before: list[bytes]) -> bool:
        return self.screen.part(watched) != before

    def typing_latency(self, scene: Path) -> Sample:
        return self.key_latency(scene, "ctrl+2 ctrl+Home", ["space", "BackSpace", "space"], TEXT_PANEL)

    def moving_latency(self, scene: Path) -> Sample:
        """The key moves the first line's handle, through all that a drag goes through."""
        return self.key_latency(scene, "Tab", ["ctrl+Left", "ctrl+Up", "ctrl+Right"] * 3, PICTURE)

    def follow_latency(self) -> Sample:
        """Each appended frame turns a ball from blue to red or back."""
        log = self.runner.folder / "followed.scene"
        frame = 'ball = sphere((0, 0, 0), 2) {{color: "{}", opacity: 1}}\n---\n'.format
        log.write_text(frame("#0000ff"))
        times = []
        with self.opened("--follow", log) as (pid, _), log.open("ab", buffering=0) as file:
            for index in range(3 if self.runner.once else 15):
                # An uneven pause, so that the appends do not fall in step with the window's polling.
                time.sleep(0.3 + 0.007 * index)
                colour, channel = ("#0000ff", BLUE) if index % 2 else ("#ff0000", RED)
                start = time.perf_counter()
                file.write(frame(colour).encode())
                self.wait_for_mostly(channel)
                times.append(1000 * (time.perf_counter() - start))
            return Sample(statistics.median(times), peak_mib(pid))

    def wait_for_mostly(self, channel: int) -> None:
        wait_until(lambda: self.screen.count(channel) > self.screen.count(RED + BLUE - channel), "the new frame")
