"""Runs a program and measures it."""

import json
import os
import resource
import signal
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Command = Sequence[str | Path]

TIMEOUT_SECONDS = 180
MOST_RUNS = 15
SECONDS_OF_REPEATS = 2.5


class Failure(Exception):
    """A measurement could not be made."""


@dataclass(frozen=True)
class Sample:
    """One cell pair of the table. `value` is in milliseconds, unless the row has another unit."""

    value: float
    peak_mib: float | None
    program: str = "vecscope"


@dataclass(frozen=True)
class Finished:
    wall_ms: float
    peak_mib: float
    output: str

    @property
    def report(self) -> Any:
        """The JSON that the program printed, after any chatter."""
        try:
            return json.loads(self.output[self.output.index("{") :])
        except ValueError as error:
            raise Failure(f"expected JSON, got {self.output[:200]!r}") from error


def least_measurable_mib() -> float:
    """Linux counts a parent's peak into its child's, so no child reads lower than this process."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


@dataclass
class Runner:
    folder: Path
    once: bool
    environment: dict[str, str] = field(default_factory=lambda: dict(os.environ))

    def run(self, command: Command, extra_environment: Mapping[str, str] | None = None) -> Finished:
        with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
            start = time.perf_counter()
            child = subprocess.Popen(
                command,
                cwd=self.folder,
                env={**self.environment, **(extra_environment or {})},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
                start_new_session=True,  # So that a peer's wrapper script is stopped together with the peer.
            )
            watchdog = threading.Timer(TIMEOUT_SECONDS, os.killpg, (child.pid, signal.SIGKILL))
            watchdog.start()
            try:
                _, status, usage = os.wait4(child.pid, 0)
                wall_ms = 1000 * (time.perf_counter() - start)
            except KeyboardInterrupt:
                os.killpg(child.pid, signal.SIGKILL)
                raise
            finally:
                watchdog.cancel()
            child.returncode = os.waitstatus_to_exitcode(status)
            output.seek(0)
            errors.seek(0)
            if child.returncode != 0:
                words = " ".join(map(str, command[:6]))
                raise Failure(f"{words} ended with {child.returncode} after {wall_ms:.0f} ms: {errors.read()[-600:]}")
            return Finished(wall_ms, usage.ru_maxrss / 1024, output.read())

    def repeat(self, run: Callable[[], Finished]) -> list[Finished]:
        """Drops a warm-up, then runs for a few seconds: many times if it is quick, once if it is slow."""
        first = run()
        if self.once:
            return [first]
        runs = [run()]
        while len(runs) < MOST_RUNS and sum(each.wall_ms for each in runs) < 1000 * SECONDS_OF_REPEATS:
            runs.append(run())
        return runs


def median_of(runs: Sequence[Finished], value: Callable[[Finished], float], program: str = "vecscope") -> Sample:
    return Sample(statistics.median(map(value, runs)), max(run.peak_mib for run in runs), program)
