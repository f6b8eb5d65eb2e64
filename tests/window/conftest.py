from collections.abc import Iterator

import pytest
from support.runner import Runner

from .display import Display, private_display
from .driver import Launcher


@pytest.fixture(scope="session")
def display() -> Iterator[Display]:
    with private_display() as started:
        yield started


@pytest.fixture
def launch(display: Display, vecscope: Runner) -> Launcher:
    return Launcher(display, vecscope)
