"""A fresh Wine, with a display of its own. `python3 -m windows.wine BUILD COMMAND...` runs one command with it."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from window.display import private_display
from window.wine_display import WINE_SCREEN

PROGRAM = Path(__file__).with_name("vecscope.sh")


@contextmanager
def running_wine(build: Path) -> Iterator[dict[str, str]]:
    """Gives the environment in which PROGRAM runs the Windows program of that build folder."""
    # Debian's `wine` is a script, which would add to every start.
    loader = shutil.which("wine64", path=f"/usr/lib/wine:{os.environ['PATH']}") or "wine"
    with private_display(WINE_SCREEN) as display, tempfile.TemporaryDirectory(prefix="wine-") as folder:
        environment = {
            **os.environ,
            "LC_ALL": "C.UTF-8",
            # Wine kills what is left of a program half a second after its end. Mesa waits there for a thread of the
            # lowest priority to write this cache, which on a busy machine takes longer.
            "MESA_SHADER_CACHE_DISABLE": "true",
            "VECSCOPE": str(PROGRAM),
            "VECSCOPE_DISPLAY": display.name,
            "VECSCOPE_WINDOWS": str(build.resolve()),
            "WINEDEBUG": "-all",
            # It neither asks to fetch .NET and a browser, nor adds to the menus of this machine's own desktop.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
            "WINELOADER": loader,
            "WINEPREFIX": f"{folder}/prefix",
        }
        environment.pop("DISPLAY", None)
        shown = {**environment, "DISPLAY": display.name}
        quiet = {"env": shown, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        try:
            subprocess.run([loader, "wineboot", "--init"], check=True, **quiet)
            # Wine takes seconds to start, and stops when its last program does. This one waits for its input to end.
            with subprocess.Popen(
                [loader, build / "probe.exe", "idle"], env=shown, stdin=subprocess.PIPE, stdout=subprocess.PIPE
            ) as keeper:
                assert keeper.stdout is not None and keeper.stdout.readline(), "Wine did not start"
                yield environment
        finally:
            subprocess.run(["wineserver", "--kill"], check=False, **quiet)
            subprocess.run(["wineserver", "--wait"], check=False, **quiet)


if __name__ == "__main__":
    with running_wine(Path(sys.argv[1])) as started:
        sys.exit(subprocess.run(sys.argv[2:], env=started, check=False).returncode)
