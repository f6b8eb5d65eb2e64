"""Builds the C++ that vecscope hands to its users."""

import os
import shlex
import subprocess
from pathlib import Path

STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]


def run(*command: str | Path, env: dict[str, str] | None = None) -> str:
    """The standard output of another program, which must succeed."""
    done = subprocess.run(command, capture_output=True, text=True, env=env, timeout=300, check=False)
    assert done.returncode == 0, f"{command[0]} exited with {done.returncode}\n{done.stdout}{done.stderr}"
    return done.stdout


def eigen_flags() -> list[str]:
    """As a system folder, since Eigen's own warnings are not under test."""
    return [flag.replace("-I", "-isystem", 1) for flag in shlex.split(run("pkg-config", "--cflags", "eigen3"))]


def build(source: Path, folder: Path, *flags: str, standard: str = "c++11") -> Path:
    """Compiles with every usual warning as an error. Headers are also looked for in the folder."""
    output = folder / f"{source.stem}-{standard}"
    compiler = shlex.split(os.environ.get("CXX", "c++"))
    run(*compiler, f"-std={standard}", *STRICT, "-I", folder, source, "-o", output, *flags)
    return output
