"""SVG, PDF and the vector renderer give OpenGL's picture, on seeded random scenes."""

import numpy as np
import pytest
from support.pictures import BLUE, EYE, RED, STAGE, bare, disagreement, inked, interior, pictures
from support.values import call

# Of 43,200 pixels: room for one dot that lies so near a surface that the renderers disagree on whether it is hidden.
ALLOWED_PIXELS = 20

SEEDS = range(12)
COLORS = ["red", "blue", "green", "blue", "green"]
KINDS = ["sphere", "cylinder", "cone", "capsule", "obb", "triangle", "segment", "arrow"]


def scene_of(seed, first_shape_pushed_by=1.0):
    """Scaling a shape about the eye changes nothing but what it hides and what hides it."""
    random = np.random.default_rng(seed)
    kinds = [KINDS[seed % 6], *random.choice(KINDS, 4)]
    lines = []
    for index, kind in enumerate(kinds):
        push = first_shape_pushed_by if index == 0 else 1
        a, b, c = random.uniform(-1.8, 1.8, (3, 3))
        center, a, b, c = (EYE + push * (point - EYE) for point in (a / 2, a, b / 2 - a, c))
        radius = push * random.uniform(0.5, 1)
        shape = {
            "sphere": call("sphere", center, 1.3 * radius),
            "obb": call("obb", center, radius * random.uniform(0.7, 1.5, 3), call("euler", *random.uniform(0, 3, 3))),
            "triangle": call("triangle", a, b, c),
            "segment": call("segment", a, b),
            "arrow": f"{call('point', a)} - {call('point', b)}",
        }.get(kind, call(kind, a, b, radius))
        opacity = 1 if index == 0 or kind in ("segment", "arrow") else random.choice([1, 0.5])
        lines.append(f"{shape} {{color: {COLORS[index]}, opacity: {opacity}, label: false}}\n")
    return STAGE + "".join(lines)


@pytest.fixture(scope="module")
def gl_pictures(module_vecscope):
    return pictures(module_vecscope, [scene_of(seed) for seed in SEEDS], "gl")


@pytest.mark.parametrize("output", ["svg", "pdf", "vector"])
def test_the_same_picture(vecscope, gl_pictures, output):
    drawn = pictures(vecscope, [scene_of(seed) for seed in SEEDS], output)
    counts = dict(zip(SEEDS, map(disagreement, drawn, gl_pictures), strict=True))
    assert max(counts.values()) <= ALLOWED_PIXELS, counts


def test_wrong_occlusion_would_be_noticed_in_every_scene(vecscope, gl_pictures):
    drawn = pictures(vecscope, [scene_of(seed, first_shape_pushed_by=1.25) for seed in SEEDS], "svg")
    counts = dict(zip(SEEDS, map(disagreement, drawn, gl_pictures), strict=True))
    assert min(counts.values()) > 3 * ALLOWED_PIXELS, counts


@pytest.mark.parametrize("shape", ["point(2, -2, 1) - point(-2, -2, -1)", "segment((-1, -2, 0), (1, -2, 0))"])
def test_translucent_arrows_and_dots_blend_alike(vecscope, shape):
    scene = (
        f"{STAGE}triangle((-20, 2, -9), (20, 2, -9), (0, 2, 20)) {bare(RED)}\n{shape} {{color: {BLUE}, opacity: 0.5}}\n"
    )
    (gl,), (svg,) = (pictures(vecscope, [scene], output, "--scale", "2") for output in ("gl", "svg"))
    assert disagreement(gl, svg) <= ALLOWED_PIXELS


@pytest.mark.parametrize("output", ["gl", "svg"])
def test_a_round_solids_outline_is_unbroken(vecscope, output):
    random = np.random.default_rng(12)
    shapes = [
        call(kind, *random.uniform(-1.2, 1.2, (2, 3)) * (1, 2, 1), 0.9)
        for kind in ["capsule"] * 4 + ["cylinder", "cone"]
    ]
    scenes = [f"{STAGE}{shape} {{color: blue, opacity: 1}}\n" for shape in shapes]
    for shape, picture in zip(shapes, pictures(vecscope, scenes, output, "--scale", "3"), strict=True):
        shown = inked(picture)
        # A named colour's outline is deep, and its surface pale.
        pale = picture[..., 0] > 60
        assert pale[shown].mean() > 0.5
        far_from_outline = interior(interior(pale))
        assert not (shown & ~interior(shown) & far_from_outline).any(), shape
