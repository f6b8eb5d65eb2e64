"""Runs vecscope with no more than 2 GB of memory."""

import functools
from pathlib import Path
from typing import Any

from support.runner import Argument, Result, Runner

MOST_BYTES = 2 << 30


@functools.cache
def has_sanitizer(program: Path) -> bool:
    code = program.read_bytes()
    return b"__asan_init" in code or b"__tsan_init" in code


class CappedRunner(Runner):
    """A sanitizer reserves terabytes of addresses, so a build with one runs with no cap."""

    def __call__(self, *arguments: Argument, **options: Any) -> Result:
        cap = "unlimited" if has_sanitizer(self.program) else MOST_BYTES
        result = Runner(Path("prlimit"), self.folder)(f"--as={cap}", self.program, *arguments, **options)
        assert "bad_alloc" not in result.out + result.err and "out of memory" not in result.err
        return result
