"""Fixtures for every test: where the program is, and a way to run it with no display."""

import os
import signal
from pathlib import Path

import pytest
from support.faulty_disk import FaultyRunner, build_library
from support.runner import ROOT, Runner

# A shell's background job ignores Ctrl+C, and the programs that a test starts would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def program() -> Path:
    """The program under test: $VECSCOPE, or build/vecscope."""
    path = Path(os.environ.get("VECSCOPE") or ROOT / "build" / "vecscope").resolve()
    if not path.is_file():
        pytest.exit(f"{path} does not exist: build it with ./run, or name another in VECSCOPE", returncode=1)
    return path


@pytest.fixture
def vecscope(program: Path, tmp_path: Path) -> Runner:
    """Runs the program in this test's own folder, with no display."""
    return Runner(program, tmp_path)


@pytest.fixture(scope="module")
def module_vecscope(program: Path, tmp_path_factory: pytest.TempPathFactory) -> Runner:
    """The same, for fixtures that run once and serve a whole file of tests."""
    return Runner(program, tmp_path_factory.mktemp("module"))


@pytest.fixture(scope="session")
def faulty_disk_library(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return build_library(tmp_path_factory.mktemp("library"))


@pytest.fixture
def disk(program: Path, tmp_path: Path, faulty_disk_library: Path) -> FaultyRunner:
    """Runs the program with a folder in which system calls can be made to fail."""
    return FaultyRunner(program, tmp_path, faulty_disk_library)
