"""Infinite, huge, tiny and undefined values leave the rest of the picture as it was."""

import numpy as np
import pytest
from support.pictures import BLUE, OUTPUTS, RED, STAGE, bare, color_at, inked, pictures

each_output = pytest.mark.parametrize("output", OUTPUTS)

WITNESS = f"triangle((-2, 0, -1), (-0.5, 0, -1), (-1.5, 0, 1)) {bare(RED)}\n"
UNFRAMED = "figure {size: (240, 180)}\n"

ODD = ["inf", "inf - inf", "1e300", "1e30", "1e-300", "0"]

# None of these comes between the eye and the witness, whatever k is.
LINES = [
    '(k, k, k)\npoint(k, 1, 0)\ntext((k, 0, 0), "far")',
    "segment((1, 1, 0), (1 + k, 1, k))\nray((1, 1, 0), (k, k, 0))\nline((0, 1, 0), (k, 1, 0)) {dashed: true}",
    "triangle((0, 1, 0), (k, 1, 0), (0, 1, k))\naabb((0, 1, 0), (k, 1 + k, k))\nplane((0, 3, 0), (0, k, 0))",
    "sphere((1 + 2 * k, 1, 0), k)\ncircle((0, 2, 0), k, (0, 1, 0))\ncylinder((1, 1, 0), (1, 1, k), 0.1)",
    "scale(k) * cone((3, 1, 0), (3, 1, 1), 1)\nscale((1, 1, k)) * sphere((2, 1, 0), 0.5)\nangle((k, 0, 0), (0, 0, k))",
    'point(2, 0, 1) {label: "{k}"}',
]

VIEWS = {
    "eye on target": "eye: (0, -10, 0), target: (0, -10, 0)",
    "eye all but on target": "eye: (0, -10, 0), target: (1e-300, -10, 0)",
    "straight down": "eye: (0, 0, 10), target: (0, 0, 0)",
    "straight up": "from: (0, 0, -1)",
    "from a huge side": "from: (1e300, -1e300, 1e300)",
    "from a tiny side": "from: (1e-300, -1e-300, 1e-300)",
    "undefined target": "target: normalize((0, 0, 0))",
    "undefined angle": "fov: 0 / 0",
    "fit to a point": "fit: point(0, 0, 0)",
}


def reddish(picture):
    return picture[..., 0] > picture[..., 1:].max(axis=2) + 70


@each_output
def test_odd_values_leave_their_neighbour_in_the_picture(vecscope, output):
    scenes = [f"{STAGE}{WITNESS}k = {k}\n" + "\n".join(LINES) + "\n" for k in ODD]
    for k, picture in zip(ODD, pictures(vecscope, scenes, output), strict=True):
        red, green, _ = color_at(picture, (-1.5, 0, -0.5))
        assert red > green + 70, k


@each_output
def test_what_has_no_place_does_not_upset_the_framing(vecscope, output):
    odd = ["(inf, 0, 0)", "point(inf - inf, 0, 0)", "sphere((0, 0, 0), inf)", "segment((0, 0, 0), (0, -inf, 0))"]
    plain, *others = pictures(vecscope, [f"{UNFRAMED}{WITNESS}{line}\n" for line in ["", *odd]], output)
    for line, picture in zip(odd, others, strict=True):
        assert reddish(picture).sum() > reddish(plain).sum() / 2 > 100, line


@each_output
def test_an_odd_view_still_shows_the_scene(vecscope, output):
    ball = f"sphere((0, 0, 0), 1) {bare(RED)}\n"
    scenes = [f"{UNFRAMED}{ball}view {{{view}}}\n" for view in VIEWS.values()]
    drawn = dict(zip(VIEWS, pictures(vecscope, scenes, output), strict=True))
    assert [name for name, picture in drawn.items() if reddish(picture).sum() < 100] == []


@each_output
def test_the_picture_does_not_depend_on_the_scenes_size_or_place(vecscope, output):
    places = [(1, "0, 0, 0"), (1, "1e6, -1e6, 1e6"), (1e-30, "0, 0, 0"), (1e30, "0, 0, 0")]
    scene = f"""figure {{size: (240, 180), grid: false, axes: false}}
sphere(_o, _k) {bare(RED)}
aabb(_o, _o + _k * (2, 1, 1.5)) {bare(BLUE, 0.5)}
_k * (-2, 1, 1) {{from: _o, label: false}}
p = _o + _k * (-2, 1, 1)
"""
    plain, *others = pictures(vecscope, [f"{scene}_k = {k}\n_o = point({o})\n" for k, o in places], output)
    assert inked(plain).mean() > 0.05
    for place, picture in zip(places[1:], others, strict=True):
        assert np.abs(plain - picture).mean() < 0.2, place


@each_output
def test_a_needle_is_drawn(vecscope, output):
    (picture,) = pictures(vecscope, [f"{UNFRAMED}{WITNESS}scale((1, 1, 1e9)) * sphere((2, 1, 0), 0.5)\n"], output)
    assert inked(picture).any()


@pytest.mark.parametrize(
    "line",
    [
        "view {from: (0, 0, 0)}",
        "view {eye: (inf, 0, 0)}",
        "view {fov: 0}",
        "figure {size: (0, 0)}",
        "(1, 2) {scale: inf}",
    ],
)
def test_a_setting_that_can_mean_nothing_is_an_error_with_a_place(vecscope, line):
    assert "odd.scene:1:" in vecscope("render", vecscope.write("odd.scene", line), "-o", "odd.svg", status=1).err


@each_output
def test_a_picture_can_be_one_pixel(vecscope, output):
    scene = f'figure {{title: "A title"}}\nview other {{}}\na = (1, 2, 3)\n{WITNESS}'
    (picture,) = pictures(vecscope, [scene], output, "--size", "1x1")
    assert max(picture.shape[:2]) <= 2  # A PDF's page is rounded up.
