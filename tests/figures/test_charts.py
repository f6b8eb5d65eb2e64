"""Data sets are dots, and axes of different scales still tell the truth."""

import re

import numpy as np
import pytest
from support.compiler import run
from support.pictures import RED, interior, pictures

SERIES = "[(1, 2), (2, 5), (3, 3), (4, 4)]"
PLAIN = "figure {size: (400, 300), axes: false, grid: false}\n"


def red_in(picture):
    return (picture[..., 0] > 200) & (picture[..., 1] < 110)


def blots_of(mask):
    """The middle, width and height of each blot, from left to right. No two may share a column."""
    columns = np.flatnonzero(mask.any(axis=0))
    blots = []
    for own in np.split(columns, np.flatnonzero(np.diff(columns) > 1) + 1):
        rows = np.flatnonzero(mask[:, own].any(axis=1))
        blots.append((own.mean() + 0.5, rows.mean() + 0.5, np.ptp(own) + 1, np.ptp(rows) + 1))
    return np.array(blots)


def test_what_is_drawn_as_dots(vecscope):
    vecscope.write("d.csv", "a,b\n4,4\n2,5\n3,3\n1,2\n")
    style = f"color: {RED}, label: false"
    are_dots = {
        f'table("d.csv") {{{style}}}': True,
        f'_D = table("d.csv")\n_D - (0.5, 0) {{{style}}}': True,
        f"{SERIES} {{{style}}}": True,
        f"[(4, 4), (2, 5), (3, 3), (1, 2)] {{{style}, dots: true}}": True,
        f"[[4, 2, 3, 1], [4, 5, 3, 2]] {{{style}, dots: true}}": True,
        f"[(4, 4), (2, 5), (3, 3), (1, 2)] {{{style}}}": False,
        f"[(1, 2), (2, 5), (3, 3)] {{{style}}}": False,
        f"{SERIES} {{{style}, dots: false}}": False,
        f'table("d.csv") {{{style}, from: (1, 1)}}': False,
        f'vec2(table("d.csv")) {{{style}}}': False,
    }
    drawn = pictures(vecscope, [PLAIN + scene for scene in are_dots], "vector")
    assert {scene: len(blots_of(red_in(p))) == 4 for scene, p in zip(are_dots, drawn, strict=True)} == are_dots


@pytest.mark.parametrize(
    "values", [(0.1, 0.25, 0.2, 0.4), (1.2e6, 1.9e6, 3.3e6, 2.4e6), (-5003, -5001, -5002, -5000.5)]
)
def test_round_dots_fill_the_pane_and_stand_where_the_numbers_say(vecscope, values):
    years = np.array([1990, 1997, 2011, 2020]) * (100 if values[0] < 0 else 1)
    pairs = ", ".join(f"({year}, {value})" for year, value in zip(years, values, strict=True))
    (picture,) = pictures(vecscope, [f"[{pairs}] {{color: {RED}}}\n"], "pdf")
    dots = blots_of(red_in(picture))
    assert np.abs(dots[:, 2] - dots[:, 3]).max() <= 1
    assert np.ptp(dots[:, 0]) > 700
    assert np.ptp(dots[:, 1]) > 280

    boxes = run("pdftotext", "-bbox", vecscope.folder / "pdf" / "0.pdf", "-")
    words = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">([−\d.]+)<', boxes)
    ticks = np.array([[float(part.replace("−", "-")) for part in word] for word in words])
    places = (ticks[:, :2] + ticks[:, 2:4]) / 2 / 0.75
    is_year = np.abs(ticks[:, 4] - years.mean()) < np.ptp(years)
    for axis, chosen, data in [(0, is_year, years), (1, ~is_year, values)]:
        assert chosen.sum() >= 4
        line = np.polyfit(ticks[chosen, 4], places[chosen, axis], 1)
        assert np.abs(np.polyval(line, data) - dots[:, axis]).max() < 8


@pytest.mark.parametrize("output", ["gl", "svg"])
def test_scales_are_equal_for_geometry_unless_asked(vecscope, output):
    disc = f"circle((0, 0), 1) {{color: {RED}, opacity: 1}}\n"
    views = {"": 1, "view {x: (-3, 3), y: (-1, 1)}": 1, "view {scales: (3, 1)}": 3, f"{SERIES} {{color: blue}}": 1}
    drawn = pictures(vecscope, [f"{PLAIN}{view}\n{disc}" for view in views], output)
    ratios = [width / height for ((_, _, width, height),) in (blots_of(interior(red_in(p))) for p in drawn)]
    assert ratios == pytest.approx(list(views.values()), rel=0.05)


def test_only_a_true_right_angle_gets_the_mark(vecscope):
    """An arc has a pale wedge in it, and the mark has none. At these scales the second angle looks right."""
    style = f"{{color: {RED}, label: false}}"
    view = f"{PLAIN}view {{scales: (1, 2), x: (-2, 2), y: (-1, 1)}}\n"
    scenes = [f"{view}angle((2, 1), (-1, 2)) {style}", f"{view}angle((2, 1), (-2, 1)) {style}"]
    right, other = (interior((p[..., 0] > 230) & (p[..., 1] < 235)).sum() for p in pictures(vecscope, scenes, "svg"))
    assert right < 10
    assert other > 500


@pytest.mark.parametrize("view", ["scales: (0, 1)", 'scales: "log"', "x: (2, 1)", "y: 3"])
def test_a_wrong_scale_or_range_is_an_error(vecscope, view):
    (problem,) = vecscope("eval", "-e", f"view {{{view}}}", "--json", status=None).json["diagnostics"]
    assert problem["message"].startswith(f"'{view.split(':')[0]}' must be")
