"""Smooth surfaces are the same in every format, cover what rays say they cover, and show no facets or seams."""

import numpy as np
import pytest
from support.pictures import BLUE, EYE, RED, STAGE, bare, disagreement, inked, interior, pictures, pixel_directions
from support.values import call, literal

TORUS = "surface(((1.6 + 0.6cos(v)) cos(u), (1.6 + 0.6cos(v)) sin(u), 0.6sin(v)), u: (0, 2pi), v: (0, 2pi))"
MOBIUS = "surface(((2 + v cos(u/2)) cos(u), (2 + v cos(u/2)) sin(u), v sin(u/2)), u: (0, 2pi), v: (-0.7, 0.7))"
SADDLE = "surface((u, v, u v / 2), u: (-1.8, 1.8), v: (-1.8, 1.8))"
HELICOID = "surface((v cos(u), v sin(u), u / 3), u: (-5, 5), v: (0, 1.6))"
BALL = "surface(2 (cos(u) cos(v), sin(u) cos(v), sin(v)), u: (0, 2pi), v: (-pi/2, pi/2))"
SURFACES = [TORUS, MOBIUS, SADDLE, HELICOID]


def crossing_scene(seed, pushed=0.0):
    """A surface at a random tilt, which a triangle, a ball or another surface, and an arrow pass through."""
    random = np.random.default_rng(seed)
    turn = call("euler", *random.uniform(0, 3, 3))
    a, b, c = random.uniform(-2.4, 2.4, (3, 3))
    other = call("sphere", a / 2, 1.0) if seed % 3 else f"{call('euler', *random.uniform(0, 3, 3))} * {SADDLE}"
    return (
        f"{STAGE}translate((0, {pushed}, 0)) * scale({1 + pushed / 10}) * ({turn} * {SURFACES[seed % 4]})"
        f" {{color: red, opacity: {1 if seed < 4 else 0.6}}}\n"
        f"{call('triangle', a, b, -a - b)} {{color: green, opacity: {random.choice([1, 0.6])}}}\n"
        f"{other} {{color: blue, opacity: {random.choice([1, 0.6])}}}\n"
        f"{call('point', c)} - {call('point', -c)} {{color: black}}\n"
    )


SEEDS = range(6)


@pytest.fixture(scope="module")
def gl_pictures(module_vecscope):
    return pictures(module_vecscope, [crossing_scene(seed) for seed in SEEDS], "gl")


@pytest.mark.parametrize(("output", "seeds"), [("svg", SEEDS), ("pdf", [1, 5])])
def test_vector_art_gives_the_picture_of_opengl(vecscope, gl_pictures, output, seeds):
    drawn = pictures(vecscope, [crossing_scene(seed) for seed in seeds], output)
    counts = [disagreement(picture, gl_pictures[seed]) for seed, picture in zip(seeds, drawn, strict=True)]
    assert max(counts) <= 20, counts


def test_wrong_occlusion_would_be_noticed(vecscope, gl_pictures):
    """Scaling the surface about the eye changes only what it hides."""
    (pushed,) = pictures(vecscope, [crossing_scene(0, pushed=1.5)], "gl")
    assert disagreement(pushed, gl_pictures[0]) > 50


@pytest.mark.parametrize("output", ["gl", "svg"])
def test_a_ball_and_a_wall_hide_each_other_as_rays_say(vecscope, output):
    normal = np.array([0.5, 1, 0.2])
    corners = [(x, -0.9 - 0.5 * x - 0.2 * z, z) for x, z in [(-9, -9), (12, -9), (0, 20)]]
    wall = f"triangle({', '.join(map(literal, corners))}) {bare(BLUE)}"
    (picture,) = pictures(vecscope, [f"{STAGE}{BALL} {bare(RED)}\n{wall}\n"], output)
    rays = pixel_directions() / np.linalg.norm(pixel_directions(), axis=2, keepdims=True)
    middle = -rays @ EYE
    squared = 4 - (EYE @ EYE - middle**2)
    ball_is_first = (squared > 0) & (middle - np.sqrt(np.abs(squared)) < (-0.9 - normal @ EYE) / (rays @ normal))
    is_red = picture[..., 0] > picture[..., 2]
    assert ball_is_first.sum() > 2000
    assert not interior(is_red != ball_is_first).any()


@pytest.mark.parametrize("output", ["svg", "pdf"])
@pytest.mark.parametrize("opacity", [1, 0.5])
def test_the_shading_has_no_facets_or_seams(vecscope, output, opacity):
    (picture,) = pictures(vecscope, [f"{STAGE}{BALL} {bare(BLUE, opacity)}\n"], output, "--scale", "2")
    within = interior(interior(interior(interior(inked(picture)))))
    steps = np.maximum(np.abs(picture - np.roll(picture, 1, 0)), np.abs(picture - np.roll(picture, 1, 1))).max(axis=2)
    assert np.ptp(picture[within].sum(axis=1)) > 50
    assert steps[within].max() <= 9


def test_files_are_small(vecscope):
    scenes = [vecscope.write(f"{i}.scene", text) for i, text in enumerate([TORUS, "z = sin(x) cos(y) {opacity: 0.6}"])]
    vecscope("render", *scenes, "-o", "art/", "--format", "svg")
    assert all(file.stat().st_size < 300_000 for file in (vecscope.folder / "art").iterdir())


@pytest.mark.parametrize("shape", [TORUS, "z = x y", "x^2 + y^2 = z^2", "x^2 / 900 + y^2 / 400 + z^2 / 100 = 1"])
def test_a_surface_alone_is_whole_and_large(vecscope, shape):
    (picture,) = pictures(vecscope, [f"figure {{size: (400, 300), axes: false, grid: false}}\n{shape}\n"], "gl")
    rows, columns = np.nonzero(inked(picture))
    assert 0 < rows.min() < rows.max() < 299
    assert 0 < columns.min() < columns.max() < 399
    assert max(np.ptp(rows) / 300, np.ptp(columns) / 400) > 0.5


def test_a_hyperbola_runs_to_the_edges_of_any_flat_view(vecscope):
    scene = "figure {size: (300, 300), axes: false, grid: false}\nview {x: (500, 600), y: (500, 600)}\nx^2 - y^2 = 1\n"
    (picture,) = pictures(vecscope, [scene], "svg")
    assert inked(picture).any(axis=0).mean() > 0.9
