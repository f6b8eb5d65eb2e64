"""These tests run inside wine.py. `vecscope` is the Windows program, and `linux` the native one."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
from support.runner import HANG_SECONDS, ROOT, Argument, Runner
from window.conftest import display, launch  # noqa: F401


def windows_name(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


@dataclass(frozen=True)
class Wine:
    """Runs any Windows program."""

    build: Path
    drive_c: Path
    folder: Path

    def start(self, *command: Argument, **options) -> subprocess.Popen[bytes]:
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        environment = {**os.environ, "DISPLAY": os.environ["VECSCOPE_DISPLAY"], **options.pop("env", {})}
        words = [os.environ["WINELOADER"], *map(str, command)]
        return subprocess.Popen(words, cwd=self.folder, env=environment, **{**streams, **options})

    def __call__(self, *command: Argument, status: int | None = 0, **options) -> bytes:
        process = self.start(*command, **options)
        out = process.communicate(timeout=HANG_SECONDS)[0]
        assert status in (None, process.returncode), out
        return out

    @contextmanager
    def holding(self, path: Path, sharing: int) -> Iterator[None]:
        """Another program has the file open. The sharing is a sum of 1 for reading, 2 for writing, 4 for deleting."""
        with self.start(self.build / "probe.exe", "hold", windows_name(path), sharing) as holder:
            assert holder.stdout.readline() == b"ready\n"
            yield


@pytest.fixture
def wine(tmp_path: Path) -> Wine:
    if "VECSCOPE_WINDOWS" not in os.environ:
        pytest.exit("run these tests with .ci/windows", returncode=1)
    return Wine(Path(os.environ["VECSCOPE_WINDOWS"]), Path(os.environ["WINEPREFIX"]) / "drive_c", tmp_path)


@pytest.fixture
def linux(tmp_path: Path) -> Runner:
    return Runner(Path(os.environ.get("VECSCOPE_LINUX") or ROOT / "build" / "vecscope").resolve(), tmp_path)
