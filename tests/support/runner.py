"""Runs vecscope as a user would from a shell."""

import json
import os
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]

# Only there so that a hang ends the test; a sanitizer build on a busy machine must stay well within it.
HANG_SECONDS = 300

DESKTOP_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_CURRENT_DESKTOP")
SANITIZER_MARKS = ("AddressSanitizer", "LeakSanitizer", "ThreadSanitizer", "runtime error:")

Argument = str | int | Path


@dataclass(frozen=True)
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self) -> Any:
        return json.loads(self.out, parse_constant=_refuse_constant)


def _refuse_constant(name: str) -> None:
    raise AssertionError(f"{name} is not JSON")


@dataclass(frozen=True)
class Runner:
    program: Path
    folder: Path

    def environment(self, extra: Mapping[str, str] | None = None) -> dict[str, str]:
        kept = {name: value for name, value in os.environ.items() if name not in DESKTOP_VARIABLES}
        folders = {"XDG_STATE_HOME": str(self.folder / ".state"), "XDG_CONFIG_HOME": str(self.folder / ".config")}
        return {**kept, **folders, **(extra or {})}

    def __call__(
        self,
        *arguments: Argument,
        stdin: str | bytes = "",
        status: int | None = 0,
        env: Mapping[str, str] | None = None,
    ) -> Result:
        """Runs to the end and checks the exit status; None allows any but a crash."""
        done = subprocess.run(
            [self.program, *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=self.folder,
            env=self.environment(env),
            timeout=HANG_SECONDS,
            check=False,
        )
        result = Result(done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace"))
        # A sanitizer exits with 1, just as an error in the input does.
        assert not any(mark in result.err for mark in SANITIZER_MARKS), result.err[-4000:]
        allowed = (0, 1, 2) if status is None else (status,)
        assert result.status in allowed, f"exit status {result.status}\n{result.err[:4000]}"
        return result

    def write(self, name: str, content: str | bytes) -> Path:
        """Saves a file byte for byte, with no change of line ends."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def report(self, scene: str, *options: Argument, status: int | None = 0) -> Any:
        """All that `eval --json` prints for a scene."""
        return self("eval", "-", "--json", *options, stdin=scene, status=status).json

    def values(self, scene: str, *options: Argument) -> Any:
        return self.report(scene, *options)["values"]

    def each(self, expressions: list[str], *options: Argument, given: str = "") -> list[Any]:
        """The values of many expressions, from one run."""
        lines = [f"item{index} = {expression}" for index, expression in enumerate(expressions)]
        values = self.values("\n".join([given, *lines, ""]), *options)
        return [values[f"item{index}"] for index in range(len(expressions))]

    def render(self, scene: str, name: str, *options: Argument) -> Path:
        self("render", self.write(f"{Path(name).stem}.scene", scene), "-o", name, *options)
        return self.folder / name
