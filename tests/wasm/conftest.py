"""The browser build's command line, which runs under Node.js. `vecscope` stays the native program."""

import os
from pathlib import Path

import pytest
from support.runner import ROOT, Runner


@pytest.fixture
def wasm(tmp_path: Path) -> Runner:
    """Runs $VECSCOPE_WASM, or build/web/vecscope.sh."""
    path = Path(os.environ.get("VECSCOPE_WASM") or ROOT / "build" / "web" / "vecscope.sh").resolve()
    if not path.with_suffix(".wasm").is_file():
        pytest.exit(f"{path} is not built: run ./run web vecscope, or name another in VECSCOPE_WASM", returncode=1)
    return Runner(path, tmp_path)
