"""Measures live pages in Chromium, beside the same figure in JSXGraph with MathJax where its script is at hand."""

import shutil
import sys
from functools import cached_property
from pathlib import Path
from typing import Any

import scenes
from ours import Ours
from processes import Sample

TIMER = Path(__file__).resolve().with_name("page.mjs")
PEER = "JSXGraph with MathJax"
THREE_ARROWS = ["a = (1.5, 0, 0)", "b = (0.25, 1, 0)", r'c = cross(a, b) {label: "$a \times b$"}']


class Pages:
    def __init__(self, ours: Ours, peers_folder: Path | None) -> None:
        self.ours, self.runner = ours, ours.runner
        self.peer_folder = peers_folder / "web" if peers_folder and (peers_folder / "web").is_dir() else None

    def page_of(self, scene: Path) -> Path:
        page = self.runner.folder / f"{scene.parent.name}-{scene.stem}.html"
        self.runner.run([self.ours.program, "render", scene, "-o", page])
        return page

    @cached_property
    def loading(self) -> Any:
        """The peer's script times both pages in turn, so that both meet the same load on the machine."""
        page = self.page_of(self.ours.scene("arrows", THREE_ARROWS))
        if self.peer_folder is None:
            report = self.runner.run(["node", TIMER, "load", "1" if self.runner.once else "7", page]).report
            return {**report, "ours_bytes": page.stat().st_size}
        for name in "package.json", "load.mjs":
            shutil.copyfile(self.peer_folder / name, self.runner.folder / name)
        self.runner.run(["npm", "install", "--no-audit", "--no-fund"])
        return self.runner.run(["node", "load.mjs", page]).report

    def own(self, key: str) -> Sample:
        return Sample(self.loading[f"ours_{key}"], None)

    def peer(self, key: str) -> list[Sample]:
        return [Sample(self.loading[f"peer_{key}"], None, PEER)] if self.peer_folder else []

    def slowest_drag(self) -> Sample:
        lessons = scenes.LESSONS[:1] if self.runner.once else scenes.LESSONS
        reports = [self.runner.run(["node", TIMER, "drag", self.page_of(lesson)]).report for lesson in lessons]
        slowest = max(reports, key=lambda report: float(report["drag_ms"]))
        print(f"The slowest drag in a page is in {Path(slowest['where']).name}.", file=sys.stderr)
        return Sample(slowest["drag_ms"], None)
