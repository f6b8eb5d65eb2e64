"""What is in the picture, and where the view goes, when the scene does not say."""

import numpy as np
from support.pictures import inked, pictures

SMALL = "figure {size: (320, 240)}\n"


def differ(a, b):
    return np.abs(a - b).mean()


def test_a_scenes_own_function_is_not_taken_for_the_built_in(vecscope):
    scenes = ["point(a, b) = (a, b, 0)\nP = point(1, 2)", "vec3(a, b, c, d) = (a, b, 0)\nP = vec3(1, 2, 3, 4)"]
    plain, *others = pictures(vecscope, [SMALL + scene for scene in ["P = (1, 2, 0)", *scenes]], "vector")
    assert [differ(plain, other) for other in others] == [0, 0]


def test_the_rounding_of_a_rays_origin_does_not_decide_the_view(vecscope):
    camera = "camera(look_at((4, 3, 8), (0, 0, 0), (0, 1, 0)), perspective(50°, 16 / 9, 0.1, 100), (0, 0, 1280, 720))"
    scene = SMALL + f"cam = {camera}\n" + "diagnose(cam, (830, 280), ray((4, 3, Z), (-0.27, -0.17, -0.95)))"
    assert differ(*pictures(vecscope, [scene.replace("Z", z) for z in ("8", "8.000001")], "vector")) < 0.5


def test_the_line_where_planes_meet_leaves_the_view_alone(vecscope):
    planes = SMALL + "p = plane((0, 0, 0), (0, 0.4, 1))\nq = plane((0, 0, 0), (0, 1, -0.3))\nview {from: (3, 2, 1)}\n"
    assert differ(*pictures(vecscope, [planes, planes + "intersect(p, q)"], "vector")) < 3


def test_a_planes_normal_can_be_left_out(vecscope):
    scene = "figure {grid: false, axes: false}\nplane((0, 0, 0), (0, 0, 1)) {opacity: 0, normal: SHOWN}"
    shown, bare = pictures(vecscope, [scene.replace("SHOWN", word) for word in ("true", "false")], "vector")
    assert inked(shown).sum() > inked(bare).sum() + 50


def test_a_step_or_a_pane_that_can_never_show_is_pointed_out(vecscope):
    assert "never reaches" in vecscope("render", "-e", "k = 3; a = (1, 2) {step: k}", "-o", "a.svg").err
    panes = "".join(f"view p{i} {{}}\n" for i in range(12))
    assert "limit of 12" in vecscope("render", "-e", panes, "-o", "a.svg").err


def test_a_diagnosis_far_from_the_origin_is_framed_as_a_near_one_is(vecscope):
    scene = (
        SMALL
        + """figure {axes: false, grid: false}
cam = camera(look_at((X, 8, 200), (X - 10, 1, 185), (0, 1, 0)), perspective(60°, 1.6, 0.1, 500), (0, 0, 1280, 800))
diagnose(cam, (900, 200), mistake(cam, (900, 200), "y-flip"))
"""
    )
    assert differ(*pictures(vecscope, [scene.replace("X", x) for x in ("300", "-9000")], "vector")) < 0.5
