"""Pictures that are hard to get right, against what can be worked out for each pixel."""

import re

import numpy as np
import pytest
from support.compiler import run
from support.pictures import (
    BLUE,
    EYE,
    FOCAL_LENGTH,
    HEIGHT,
    OUTPUTS,
    RED,
    STAGE,
    WIDTH,
    bare,
    color_at,
    disagreement,
    inked,
    interior,
    pictures,
    pixel_directions,
    pixels,
)
from support.solids import globe, obj_text
from support.values import call, literal, unit


def assert_covers(picture, expected):
    """Apart from the pixels along its edge."""
    shown = inked(picture)
    assert not (interior(expected) & ~shown).any() and not (interior(~expected) & shown).any()


def encloses_oddly(corners, x, z):
    inside = np.zeros(x.shape, bool)
    for (ax, az), (bx, bz) in zip(corners, np.roll(corners, 1, axis=0), strict=True):
        if az != bz:
            inside ^= ((az > z) != (bz > z)) & (x < ax + (bx - ax) * (z - az) / (bz - az))
    return inside


def outlines():
    random = np.random.default_rng(21)
    turns = np.arange(5) * 4 * np.pi / 5
    yield np.array([(-3, -2), (3, 2), (3, -2), (-3, 2)])
    yield 2.5 * np.c_[np.sin(turns), np.cos(turns)]
    for count in 5, 8, 12:
        yield random.uniform(-2.8, 2.8, (count, 2))
        # On a coarse grid, corners coincide, and edges are level or run along each other.
        yield random.integers(-2, 3, (count + 2, 2)) * 1.3


@pytest.mark.parametrize("output", OUTPUTS)
def test_a_polygon_that_crosses_itself_is_filled_by_the_even_odd_rule(vecscope, output):
    shapes = [f"polygon([{', '.join(literal((x, 0, z)) for x, z in corners)}])" for corners in outlines()]
    drawn = pictures(vecscope, [f"{STAGE}{shape} {bare(BLUE, 0.5)}\n" for shape in shapes], output)
    fine = 4
    rows, columns = (np.mgrid[: fine * HEIGHT, : fine * WIDTH] + 0.5) / fine
    x, z = 10 * (columns - WIDTH / 2) / FOCAL_LENGTH, 10 * (HEIGHT / 2 - rows) / FOCAL_LENGTH
    for corners, picture in zip(outlines(), drawn, strict=True):
        covered = encloses_oddly(corners, x, z).reshape(HEIGHT, fine, WIDTH, fine).mean(axis=(1, 3))
        # Half-transparent blue takes half of the red away, and more where two of its triangles overlap.
        layers = (255 - picture[..., 0]) / 128
        assert layers.max() < 1.1
        assert np.abs(layers - covered)[interior((covered == 0) | (covered == 1))].max() < 0.3


@pytest.mark.parametrize("output", OUTPUTS)
def test_the_horizon_of_a_huge_solid_is_where_the_rays_graze_it(vecscope, output):
    directions = pixel_directions() / np.linalg.norm(pixel_directions(), axis=2, keepdims=True)
    scenes, masks = [], []
    for radius, height, down in (6e6, 2, (0.3, 0.1, -1)), (400, 3, (0, -0.05, -1)), (3e4, 0.5, (1, 0.15, 0.2)):
        toward = unit(down)
        center = EYE + (radius + height) * toward
        scenes.append(f"{STAGE}{call('sphere', center, radius)} {bare(BLUE)}\n")
        masks.append(directions @ toward > np.sqrt(1 - (radius / (radius + height)) ** 2))

        axis = unit(np.cross(toward, (0.2, 1, 0)))
        ends = center - 3 * radius * axis, center + 3 * radius * axis
        across = directions - (directions @ axis)[..., None] * axis
        cosines = across @ toward / np.linalg.norm(across, axis=2)
        for kind in "cylinder", "capsule":
            scenes.append(f"{STAGE}{call(kind, *ends, radius)} {bare(BLUE)}\n")
            masks.append(cosines > np.sqrt(1 - (radius / (radius + height)) ** 2))
    for picture, mask in zip(pictures(vecscope, scenes, output), masks, strict=True):
        assert 0.1 < mask.mean() < 0.9
        assert_covers(picture, mask)


@pytest.mark.parametrize("output", OUTPUTS)
@pytest.mark.parametrize("colors", [['"#1a66c2"'], ['"#1a66c2"', '"#d04010"', '"#208040"']])
def test_many_faint_layers_add_up_to_their_true_colour(vecscope, output, colors):
    square = "polygon([(-2, {0}, -2), (2, {0}, -2), (2, {0}, 2), (-2, {0}, 2)])"
    alone = [f"{STAGE}{square.format(0)} {bare(color)}\n" for color in colors]
    layers = [(index % len(colors), 1 - index / 60) for index in range(60)]
    stack = "".join(f"{square.format(y)} {bare(colors[k], 5 / 255)}\n" for k, y in layers)
    *lit, stacked = (color_at(picture, (0, 0, 0)) for picture in pictures(vecscope, [*alone, STAGE + stack], output))
    expected = np.full(3, 255.0)
    for k, _ in layers:
        expected += (lit[k] - expected) * 5 / 255
    assert np.abs(stacked - expected).max() <= 6


@pytest.mark.parametrize("output", OUTPUTS)
def test_a_mesh_at_survey_coordinates_looks_as_it_does_at_the_origin(vecscope, output):
    ball, faces = globe(6, 9)
    scenes = []
    for index, place in enumerate([np.zeros(3), np.array([612345.678, 4321098.765, 250])]):
        vecscope.write(f"{index}.obj", obj_text(0.1 * ball + place, faces))
        scenes.append(
            f"figure {{size: ({WIDTH}, {HEIGHT}), grid: false, axes: false}}\n"
            f"view {{eye: {literal(place + (0.3, -0.4, 0.2))}, target: {literal(place)}}}\n"
            f'mesh("{index}.obj") {bare(RED)}\n'
        )
    near, far = pictures(vecscope, scenes, output)
    assert inked(near).mean() > 0.2 and disagreement(near, far) == 0
    assert np.abs(near - far).mean() < 0.1


def test_years_stand_under_their_ticks(vecscope):
    """Wherever the axis is, and whatever crosses the numbers."""
    bars = "[segment((year, 0), (year, -1)) for year in [2000, 2005, 2010]] {color: blue}\n"
    for index, (middle, more) in enumerate([(0, ""), (0, bars), *((y, "") for y in np.arange(6, 10, 0.5))]):
        marks = f"[point(2000, {middle + 1}), point(2020, {middle + 1})] {{color: {RED}}}"
        view = f'view {{projection: "2d", fit: aabb((1995, {middle - 6}, 0), (2025, {middle + 6}, 0))}}'
        pdf = vecscope.render(f"figure {{size: (800, 450)}}\n{view}\n{marks}\n{more}", f"{index}.pdf")
        red = np.nonzero((np.abs(pixels(pdf) - (255, 0, 0)) < 60).all(axis=2))[1] + 0.5
        first, last = red[red < 400].mean(), red[red > 400].mean()
        run("pdftotext", "-bbox", pdf, pdf.with_suffix(".html"))
        words = re.findall(r'xMin="(.*?)".*xMax="(.*?)".*>(\d{4})<', pdf.with_suffix(".html").read_text())
        assert len(words) >= 5
        for left, right, year in words:
            tick = first + (last - first) * (int(year) - 2000) / 20
            assert abs((float(left) + float(right)) / 2 * 96 / 72 - tick) < 3, (middle, year)


@pytest.mark.parametrize("output", ["gl", "svg"])
def test_a_dense_cloud_is_solid_and_lighter_at_its_top(vecscope, output):
    ball = np.random.default_rng(5).normal(size=(8000, 3))
    np.savetxt(vecscope.folder / "ball.xyz", 0.8 * ball / np.linalg.norm(ball, axis=1, keepdims=True))
    scenes = [f'{STAGE}points("ball.xyz") {{color: {color}, label: false}}\n' for color in ("blue", BLUE)]
    shaded, exact = pictures(vecscope, scenes, output)
    low, middle, high = (color_at(shaded, (0, -0.6, z)).sum() for z in (-0.5, 0, 0.5))
    assert low + 50 < middle < high - 50 < 600
    for z in -0.5, 0, 0.5:
        assert np.abs(color_at(exact, (0, -0.6, z)) - (0, 0, 255)).max() < 30
