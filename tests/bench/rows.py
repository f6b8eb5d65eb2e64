"""The work that is timed, with its goals."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

import scenes
from meshes import torus_file
from ours import Ours
from pages import Pages
from peers import Peers
from processes import Sample
from window import Window

MILLION = 1_000_000


@dataclass(frozen=True)
class Row:
    """Nothing is generated or run until a row is chosen."""

    work: str
    goal: str
    ours: Callable[[], Sample]
    peers: Callable[[], list[Sample]] = list
    unit: Literal["ms", "%", "bytes"] = "ms"


def figure_rows(ours: Ours, peers: Peers) -> Iterator[Row]:
    for kind, goal in ("png", "2×"), ("svg", "2×"), ("pdf", "1×"):
        work = f"figure to {kind.upper()}, whole process"
        yield Row(work, goal, partial(ours.render, list(scenes.figure()), kind), partial(peers.figure, kind))
    work = "each of 50 figures to PNG in one process"
    yield Row(work, "2×", partial(ours.each_of_many_figures, 50), partial(peers.each_of_many_figures, 50))


def arrow_rows(ours: Ours, peers: Peers) -> Iterator[Row]:
    for count in 1000, 100_000:
        name = f"{count:,} arrows"
        bench = partial(ours.bench, name, list(scenes.arrows(count)))
        orbit = partial(peers.orbit, str(count), heavy=count > 1000)
        yield Row(f"{name}, a frame while orbiting", "3×", partial(bench, "frame_ms"), partial(orbit, False))
        yield Row(f"{name}, the smooth frame at rest", "2×", partial(bench, "still_ms"), partial(orbit, True))


def mesh_rows(ours: Ours, peers: Peers) -> Iterator[Row]:
    def torus(kind: str = "ply", triangles: int = MILLION) -> Path:
        return torus_file(ours.runner.folder, triangles, kind)

    def bench(key: str) -> Sample:
        return ours.bench("mesh", scenes.mesh(torus()), key)

    def orbit(smooth: bool) -> list[Sample]:
        return peers.orbit(torus().name, smooth, heavy=True)

    def to_png(kind: str) -> Row:
        return Row(
            f"{name}, {kind.upper()} to PNG, whole process",
            "2×, no more memory",
            lambda: ours.render(scenes.mesh(torus(kind)), "png"),
            lambda: peers.mesh_to_png(torus(kind)),
        )

    name = "million-triangle mesh"
    yield Row(f"{name}, a frame while orbiting", "2×", partial(bench, "frame_ms"), partial(orbit, False))
    yield Row(f"{name}, the smooth frame at rest", "2×", partial(bench, "still_ms"), partial(orbit, True))
    yield Row(f"{name}, a pick from pixel to hit", "10×", partial(bench, "pick_us"), lambda: peers.pick(torus()))
    yield from map(to_png, ("ply", "stl", "obj"))
    work = "100,000-triangle mesh to SVG, whole process"
    yield Row(work, "seconds", lambda: ours.render(scenes.mesh(torus(triangles=100_000)), "svg"))


def product_rows(ours: Ours, peers: Peers) -> Iterator[Row]:
    for count in 100_000, 10 * MILLION:
        for name in "dot", "cross":
            work = f"{count:,} {name} products, against NumPy's usual form"
            yield Row(work, "4×", partial(ours.product, name, count), partial(peers.product, name, count))


def slowest(samples: Iterator[Sample | None]) -> Sample:
    return max(filter(None, samples), key=lambda sample: sample.value)


def budget_rows(ours: Ours) -> Iterator[Row]:
    yield Row(
        "the slowest lesson, a frame while dragging",
        "16 ms",
        lambda: slowest(map(ours.drag_in, scenes.LESSONS)),
    )
    yield Row("diagnose, trying every pair of mistakes", "16 ms", lambda: ours.timing(scenes.unknown_mistake(), "d"))
    yield Row(
        "20 objects, a frame while dragging",
        "16 ms",
        lambda: ours.bench("objects", scenes.twenty_objects(), "drag_ms"),
    )
    yield Row(
        "10,000 lines, a frame while dragging",
        "50 ms",
        lambda: ours.bench("lines", scenes.long_scene(10_000), "drag_ms"),
    )
    yield Row(
        "1,000 labels, a frame while orbiting",
        "33 ms",
        lambda: ours.bench("labels", scenes.labels(1000), "frame_ms"),
    )
    yield Row(
        "1,000 particles over 300 ticks, whole process",
        "1 s",
        lambda: ours.evaluate(scenes.particles(1000, 300), "collisions"),
    )
    yield Row(
        "100,000-frame recording through eval, whole process",
        "1 s",
        lambda: ours.evaluate(scenes.recording(100_000), "h"),
    )


def growth_rows(ours: Ours) -> Iterator[Row]:
    kinds: dict[str, Callable[[int], scenes.Lines]] = {
        "lines": scenes.long_scene,
        "labels": scenes.labels,
        "cylinders": scenes.cylinders,
        "frames": scenes.recording,
    }
    for name, scene in kinds.items():
        for count, goal in (1000, ""), (10_000, "10× that"):
            yield Row(f"{count:,} {name} to PNG, whole process", goal, partial(ours.render, scene(count), "png"))


def window_rows(ours: Ours, window: Window) -> Iterator[Row]:
    def scene() -> Path:
        return ours.scene("window", scenes.twenty_objects())

    def moving(lines: scenes.Lines) -> Sample:
        return window.moving_latency(ours.scene("moving", lines))

    yield Row("window, from start to first picture", "500 ms", lambda: window.first_picture(scene()))
    yield Row(
        "window, from a keystroke to the screen, in the slowest lesson",
        "16 ms",
        lambda: slowest(window.typing_latency(lesson) for lesson in scenes.LESSONS),
    )
    for name, lines in (
        ("10,000 lines", scenes.long_scene(10_000)),
        ("a list of a million", scenes.beside_a_long_list(MILLION)),
        ("a million arrows", scenes.beside_arrows(MILLION)),
    ):
        work = f"window, from moving a point to the screen, beside {name}"
        yield Row(work, "50 ms", partial(moving, lines))
    yield Row("window, from an appended frame to the screen", "50 ms", window.follow_latency)
    yield Row("window, share of a core when idle", "0 %", lambda: window.idle_percent(scene()), unit="%")


def page_rows(ours: Ours, peers: Peers) -> Iterator[Row]:
    pages = Pages(ours, peers.folder)
    for work, goal, key in ("the first picture", "3×", "picture_ms"), ("until it can be dragged", "2×", "live_ms"):
        yield Row(f"web page, {work}", goal, partial(pages.own, key), partial(pages.peer, key))
    yield Row("web page, its size", "2.5×", partial(pages.own, "bytes"), partial(pages.peer, "bytes"), unit="bytes")
    yield Row("web page, its own time for a frame while dragging, in the slowest lesson", "16 ms", pages.slowest_drag)


def all_rows(ours: Ours, peers: Peers, window: Window | None) -> Iterator[Row]:
    for rows in figure_rows, arrow_rows, mesh_rows, product_rows, page_rows:
        yield from rows(ours, peers)
    yield from budget_rows(ours)
    yield from growth_rows(ours)
    if window is not None:
        yield from window_rows(ours, window)
