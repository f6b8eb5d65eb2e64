"""Size, scale, transparency and themes."""

import numpy as np
import pytest
from support.pictures import BLUE, HEIGHT, RED, STAGE, WIDTH, bare, color_at, disagreement, inked, pixels

SCENE = f"""{STAGE}
sphere((-1.5, 0, 0), 1) {bare(RED)}
triangle((0, 0, -2), (3, 0, -2), (1.5, 0, 2)) {bare(BLUE, 0.5)}
a = (-2, 0, 2) {{label: "arrow"}}
"""

each_renderer = pytest.mark.parametrize("renderer", ["gl", "vector"])


def test_size_comes_from_the_option_then_the_scene_then_the_default(vecscope):
    assert pixels(vecscope.render(SCENE, "option.png", "--size", "101x57")).shape == (57, 101, 3)
    assert pixels(vecscope.render(SCENE, "scene.png")).shape == (HEIGHT, WIDTH, 3)
    assert pixels(vecscope.render("(1, 2)", "default.png")).shape == (600, 960, 3)


@each_renderer
def test_scale_enlarges_everything_alike(vecscope, renderer):
    small = pixels(vecscope.render(SCENE, "small.png", "--renderer", renderer))
    large = pixels(vecscope.render(SCENE, "large.png", "--renderer", renderer, "--scale", 3))
    shrunk = large.reshape(HEIGHT, 3, WIDTH, 3, 3).mean(axis=(1, 3))
    assert disagreement(shrunk, small) == 0
    assert np.abs(shrunk - small).mean() < 1


@each_renderer
def test_edges_are_smooth(vecscope, renderer):
    scene = f"{STAGE}triangle((-3, 0, -2), (3, 0, -1.7), (0, 0, 2)) {bare(RED)}\n"
    assert len(np.unique(pixels(vecscope.render(scene, "edge.png", "--renderer", renderer))[..., 1])) >= 5


@each_renderer
def test_transparent_has_straight_alpha_and_no_fringe(vecscope, renderer):
    opaque = pixels(vecscope.render(SCENE, "opaque.png", "--renderer", renderer))
    clear = pixels(vecscope.render(SCENE, "clear.png", "--renderer", renderer, "--transparent"), "RGBA")
    color, alpha = clear[..., :3], clear[..., 3:] / 255
    assert [color_at(alpha, point)[0] for point in [(3, 0, 2), (-1.5, 0, -0.5), (1.5, 0, -1)]] == pytest.approx(
        [0, 1, 0.5], abs=0.01
    )
    assert np.abs(color * alpha + 255 * (1 - alpha) - opaque).max() <= 4

    # Along the lower rim of the red ball, a white or black fringe would show as a colour that is not red.
    lower_left = (slice(HEIGHT // 2 + 10, None), slice(WIDTH // 2 - 10))
    rim = color[lower_left][(np.abs(alpha[lower_left] - 0.5) < 0.35)[..., 0]]
    assert len(rim) > 10 and (rim[:, 0] - rim[:, 1]).min() > 70


def test_a_transparent_svg_has_no_background(vecscope):
    assert pixels(vecscope.render(SCENE, "clear.svg", "--transparent"), "RGBA")[0, 0, 3] == 0


@pytest.mark.parametrize("size", [(16384, 24), (24, 16384)], ids=["wide", "tall"])
def test_the_largest_png_has_no_seams_between_its_tiles(vecscope, size):
    width, height = size
    scene = f"""figure {{grid: false, axes: false}}
view {{eye: (0, -10, 0), target: (0, 0, 0), fov: 30°, projection: "orthographic"}}
scale(({width / height}, 1, 1)) * triangle((-2, 0, -2), (2.5, 0, -1), (0, 0, 2.4)) {bare(BLUE, 0.5)}
"""
    options = ["--size", f"{width}x{height}", "--renderer"]
    tiled, whole = (pixels(vecscope.render(scene, f"{name}.png", *options, name)) for name in ("gl", "vector"))
    assert tiled.shape == (height, width, 3)
    lengthwise = 0 if width > height else 1
    assert inked(tiled).any(axis=lengthwise).mean() > 0.7
    # Averaged across the strip, so that a seam one pixel wide stands out and a smoothed edge does not.
    assert np.abs((tiled - whole).mean(axis=lengthwise)).max() < 8


@each_renderer
def test_themes(vecscope, renderer):
    scene = STAGE + 'figure {theme: "dark"}\ntext((0, 0, 0), "HHH")\n'
    own = pixels(vecscope.render(scene, "own.png", "--renderer", renderer), "L")
    assert own[0, 0] < 40 and own.max() > 200
    for theme in "light", "print":
        grey = pixels(vecscope.render(scene, f"{theme}.png", "--renderer", renderer, "--theme", theme), "L")
        assert grey[0, 0] == 255 and grey.min() < 60


def test_the_print_themes_first_colours_differ_in_grey(vecscope):
    places = {"red": -2, "blue": 0, "green": 2}
    lines = [f"segment(({x}, 0, -1), ({x}, 0, 1)) {{color: {name}, width: 8}}\n" for name, x in places.items()]
    grey = pixels(vecscope.render(STAGE + "".join(lines), "print.png", "--theme", "print"), "L")
    greys = sorted(color_at(grey, (x, 0, 0)) for x in places.values())
    assert np.diff(greys).min() > 20 and greys[-1] < 160


def test_hidden_lines_are_not_drawn_and_do_not_change_automatic_colours(vecscope):
    plain = vecscope.render(f"{STAGE}a = (1, 0, 2)\n", "plain.png")
    more = vecscope.render(f"{STAGE}_b = (2, 0, 0)\nc = (-2, 0, 0) {{hidden: true}}\na = (1, 0, 2)\n", "more.png")
    assert inked(pixels(plain)).any() and np.array_equal(pixels(plain), pixels(more))


@each_renderer
@pytest.mark.parametrize(
    "odd", ["(inf, 0, 0)", "normalize((0, 0, 0))", "point(1e300, 0, 0)", "sphere((2, 0, 2), 1e-300)"]
)
def test_an_odd_number_does_not_blank_the_rest(vecscope, renderer, odd):
    red, green, _ = color_at(
        pixels(vecscope.render(f"{SCENE}{odd}\n", "odd.png", "--renderer", renderer)), (-1.5, 0, -0.5)
    )
    assert red > green + 70


@each_renderer
def test_a_scene_far_from_the_origin_looks_as_it_does_near_it(vecscope, renderer):
    scene = f"figure {{size: (240, 180), grid: false, axes: false}}\nsphere(_o, 0.1) {bare(RED)}\n_o = point(0, 0, 0)\n"
    scene += f"aabb(_o, _o + (0.2, 0.1, 0.15)) {bare(BLUE)}\n"
    near = pixels(vecscope.render(scene, "near.png", "--renderer", renderer))
    far = pixels(vecscope.render(scene, "far.png", "--renderer", renderer, "--set", "_o=point(1e6, -1e6, 1e6)"))
    assert inked(near).mean() > 0.05 and np.abs(near - far).mean() < 0.2
