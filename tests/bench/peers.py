"""Measures other tools on the same work, through a folder of scripts that each print one line of JSON.

Every method gives a sample for each peer that is installed, and none for the others.
"""

import shutil
import subprocess
from pathlib import Path

from processes import Finished, Runner, Sample, median_of

USUAL_NUMPY_FORMS = {"dot": "dot_sum", "cross": "cross"}


def system_mesa() -> dict[str, str]:
    """A conda environment has a Mesa of its own; this makes its programs draw with the one that vecscope uses."""
    if not shutil.which("c++"):
        return {}
    found = subprocess.run(["c++", "-print-file-name=libGLX_mesa.so.0"], capture_output=True, text=True, check=False)
    library = Path(found.stdout.strip())
    return {"LD_PRELOAD": str(library)} if library.is_absolute() else {}


class Peers:
    def __init__(self, folder: Path | None, python: Path | None, runner: Runner, has_screen: bool) -> None:
        self.folder, self.python, self.runner, self.has_screen = folder, python, runner, has_screen
        self.python_environment = system_mesa()
        self.finished: dict[tuple[str, ...], Finished] = {}

    def has_python(self, draws_with_gl: bool = False) -> bool:
        return self.folder is not None and self.python is not None and (self.has_screen or not draws_with_gl)

    def has_program(self, name: str) -> bool:
        return self.folder is not None and shutil.which(name) is not None

    def run(self, script: str, *arguments: str) -> Finished:
        assert self.folder is not None
        if script.endswith(".sh"):
            return self.runner.run(["sh", self.folder / script, *arguments])
        assert self.python is not None
        return self.runner.run([self.python, self.folder / script, *arguments], self.python_environment)

    def run_once(self, *words: str) -> Finished:
        """For the scripts that take their own medians."""
        if words not in self.finished:
            self.finished[words] = self.run(*words)
        return self.finished[words]

    def whole_process(self, *words: str) -> Sample:
        runs = self.runner.repeat(lambda: self.run(*words))
        return median_of(runs, lambda run: run.wall_ms, runs[0].report["peer"])

    def wrapped_process(self, key: str, *words: str) -> Sample:
        """A shell script times the program within it, so the script's own cost is not held against the peer."""
        runs = self.runner.repeat(lambda: self.run(*words))
        return median_of(runs, lambda run: float(run.report[key]), runs[0].report["peer"].replace(" patchlevel ", "."))

    def figure(self, kind: str) -> list[Sample]:
        samples = []
        if self.has_program("gnuplot"):
            samples.append(self.wrapped_process("ms_per_figure", "figure_gnuplot.sh", f"peer.{kind}"))
        if self.has_python():
            samples.append(self.whole_process("figure_matplotlib.py", f"peer.{kind}"))
        return samples

    def each_of_many_figures(self, count: int) -> list[Sample]:
        samples = []
        if self.has_program("gnuplot"):
            words = ("figure_gnuplot.sh", "peer.png", "1280", "720", str(count))
            samples.append(self.wrapped_process("ms_per_figure", *words))
        if self.has_python():
            run = self.run("figure_matplotlib.py", "peer.png", "--count", str(count))
            samples.append(Sample(run.wall_ms / count, run.peak_mib, run.report["peer"]))
        return samples

    def orbit(self, subject: str, smooth: bool, heavy: bool) -> list[Sample]:
        """`subject` is a count of arrows or a PLY file."""
        if not self.has_python(draws_with_gl=True):
            return []
        frames = "1" if self.runner.once else "3" if heavy else "20"
        samples = []
        for script, antialiasing in ("orbit_vtk.py", ["--msaa", "4"]), ("orbit_polyscope.py", ["--ssaa", "2"]):
            run = self.run(script, subject, "peer.png", "--frames", frames, *(antialiasing if smooth else []))
            samples.append(Sample(run.report["median_frame_ms"], run.peak_mib, run.report["peer"]))
        return samples

    def mesh_to_png(self, mesh: Path) -> list[Sample]:
        samples = []
        if self.has_program("f3d") and self.has_screen:
            samples.append(self.wrapped_process("total_ms", "load_f3d.sh", mesh.name, "peer.png"))
        if self.has_python(draws_with_gl=True):
            samples.append(self.whole_process("load_pyvista.py", mesh.name, "peer.png"))
        return samples

    def pick(self, mesh: Path) -> list[Sample]:
        if not self.has_python(draws_with_gl=True):
            return []
        run = self.run("pick_vtk.py", mesh.name)
        return [Sample(run.report["pick_us"] / 1000, run.peak_mib, run.report["peer"])]

    def product(self, name: str, count: int) -> list[Sample]:
        if not self.has_python():
            return []
        run = self.run_once("products_numpy.py", str(count))
        return [Sample(run.report["ms"][USUAL_NUMPY_FORMS[name]], run.peak_mib, run.report["peer"])]
