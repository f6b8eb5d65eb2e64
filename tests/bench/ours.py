"""Measures vecscope through its command line."""

from collections.abc import Iterable
from pathlib import Path

import scenes
from processes import Failure, Finished, Runner, Sample, median_of

SIZE = "1280x720"


class Ours:
    def __init__(self, program: Path, runner: Runner) -> None:
        self.program, self.runner = program, runner
        self.benched: dict[str, Finished] = {}
        self.multiplied: dict[int, list[Finished]] = {}

    def scene(self, name: str, lines: Iterable[str]) -> Path:
        path = self.runner.folder / f"{name}.scene"
        with path.open("w", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines)
        return path

    def repeat(self, *arguments: str | Path) -> list[Finished]:
        return self.runner.repeat(lambda: self.runner.run([self.program, *arguments]))

    def render(self, lines: Iterable[str], kind: str) -> Sample:
        runs = self.repeat("render", self.scene("render", lines), "--size", SIZE, "-o", f"ours.{kind}")
        return median_of(runs, lambda run: run.wall_ms)

    def each_of_many_figures(self, count: int) -> Sample:
        files = [self.scene(f"figure-{variant}", scenes.figure(variant)) for variant in range(count)]
        runs = self.repeat("render", *files, "--size", SIZE, "-o", "figures")
        return median_of(runs, lambda run: run.wall_ms / count)

    def evaluate(self, lines: Iterable[str], only: str) -> Sample:
        return median_of(self.repeat("eval", self.scene("eval", lines), "--only", only), lambda run: run.wall_ms)

    def product(self, name: str, count: int) -> Sample:
        if count not in self.multiplied:
            scene = self.scene("products", scenes.products(count))
            self.multiplied[count] = self.repeat("eval", scene, "--json", "--timings", "--only", "checksum")
        return median_of(self.multiplied[count], lambda run: float(run.report["timings_ms"][name]))

    def timing(self, lines: Iterable[str], name: str) -> Sample:
        runs = self.repeat("eval", self.scene("timing", lines), "--json", "--timings")
        return median_of(runs, lambda run: float(run.report["timings_ms"][name]))

    def drag_in(self, scene: Path) -> Sample | None:
        run = self.runner.run([self.program, "bench", scene, "--size", SIZE, "--frames", "5", "--json"])
        return None if run.report["drag_ms"] is None else Sample(run.report["drag_ms"], run.peak_mib)

    def bench(self, name: str, lines: Iterable[str], key: str) -> Sample:
        """One figure of `vecscope bench`, which runs once for each name and takes its own medians."""
        if name not in self.benched:
            frames = "3" if self.runner.once else "20"
            options = ["--size", SIZE, "--frames", frames, "--json"]
            self.benched[name] = self.runner.run([self.program, "bench", self.scene("bench", lines), *options])
        run = self.benched[name]
        if run.report[key] is None:
            raise Failure(f"vecscope bench gave no {key} for {name}")
        return Sample(run.report[key] / (1000 if key.endswith("_us") else 1), run.peak_mib)
