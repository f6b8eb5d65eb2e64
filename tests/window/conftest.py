import os
from collections.abc import Iterator

import pytest
from support.runner import Runner

from .display import Display, private_display
from .driver import Launcher
from .wine_display import WineDisplay


@pytest.fixture(scope="session")
def display() -> Iterator[Display]:
    # Wine keeps to one display, which tests/windows/wine.py therefore starts.
    if name := os.environ.get("VECSCOPE_DISPLAY"):
        yield WineDisplay(name)
        return
    with private_display() as started:
        yield started


@pytest.fixture
def launch(display: Display, vecscope: Runner) -> Launcher:
    return Launcher(display, vecscope)
