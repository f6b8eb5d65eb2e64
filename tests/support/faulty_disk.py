"""Runs vecscope with a folder in which a chosen system call fails."""

import errno
import os
import signal
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from support.compiler import build
from support.runner import Runner

FOLDER = "faulty-disk"

# The call that fails, and its errno.
FAULTS = {
    "read-only disk": ("open", errno.EROFS),
    "closed folder": ("open", errno.EACCES),
    "full disk": ("write", errno.ENOSPC),
    "failed flush": ("fsync", errno.EIO),
    "failed rename": ("rename", errno.EBUSY),
}


def build_library(folder: Path, name: str = "faulty_disk") -> Path:
    return build(Path(__file__).with_name(f"{name}.cpp"), folder, "-shared", "-fPIC", "-ldl")


def preloading(library: Path) -> dict[str, str]:
    asan_options = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    return {"LD_PRELOAD": str(library), "ASAN_OPTIONS": asan_options}


@dataclass(frozen=True)
class FaultyRunner(Runner):
    library: Path

    def environment(self, extra: Mapping[str, str] | None = None) -> dict[str, str]:
        orders = {"FAULTY_FOLDER": FOLDER, "FAULT_ORDER": str(self.folder / ".fault")}
        return super().environment({**preloading(self.library), **orders, **(extra or {})})

    def inject(self, fault: str) -> str:
        """Holds from now on, also for a program that is running. Gives the system's words for the fault."""
        call, error = FAULTS[fault]
        self.write(".fault", f"{call} {error}")
        return os.strerror(error)

    def kill_at(self, call: str, by: int = signal.SIGKILL) -> None:
        self.write(".fault", f"{call} {-by}")

    def mend(self) -> None:
        (self.folder / ".fault").unlink()

    def files(self) -> dict[str, bytes]:
        """All that is in the folder, hidden files too."""
        root = self.folder / FOLDER
        return {str(path.relative_to(root)): path.read_bytes() for path in root.rglob("*") if path.is_file()}
