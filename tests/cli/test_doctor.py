"""The doctor, on what separate float32 programs make of their clicks."""

import subprocess
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from numpy.linalg import inv, norm
from support import compiler
from support.picker import (
    Picker,
    aim,
    floats,
    hit_models,
    hit_triangle,
    normalized,
    printed,
    rotation,
    scaling,
    translation,
)

PICKER = Picker()
CLICKS = [(812, 171), (233, 508), (301, 117), (689, 560)]
BOX = "aabb((-1, -1, -1), (1, 1, 1))"


def listed(values, form=".9g"):
    return f"[{', '.join('false' if value is None else printed(value, form) for value in values)}]"


def query(picker, clicks, rays, more="", form=".9g"):
    made = f"ray({listed([ray[0] for ray in rays], form)}, {listed([ray[1] for ray in rays], form)})"
    return f"diagnose({picker.camera(form)}, {list(clicks)}, {made}{more})"


def with_bugs(picker, clicks, bugs, form=".9g"):
    return query(picker, clicks, [picker.ray(click, bugs) for click in clicks], form=form)


def moved(pixel_of, clicks=CLICKS):
    """The query for a program that takes each click for another pixel."""
    return query(PICKER, clicks, [PICKER.ray(pixel_of(*click)) for click in clicks])


def judged(vecscope, queries):
    return dict(zip(queries, vecscope.each(list(queries.values()), "--budget", 100), strict=True))


def test_right_float32_code_gets_no_cause_but_float_cancellation(vecscope):
    program = compiler.build(Path(__file__).with_name("right_clicks.cpp"), vecscope.folder, "-Wno-format-nonliteral")
    lines = compiler.run(program, "10000", "1").splitlines()
    verdicts = vecscope.values("".join(f"{line}.causes\n" for line in lines), "--budget", 100)
    causes = Counter(" ".join(found) for found in verdicts.values())
    assert causes.keys() == {"", "float-cancellation"}
    assert causes[""] > 6000


def test_a_depth_entry_that_was_rounded_to_one_is_not_taken_for_exact(vecscope):
    picker = replace(PICKER, half_height=3, near=0.01, far=800)
    assert "-1.0000, 1.0000" in picker.camera(".4f")
    assert vecscope.each([with_bugs(picker, CLICKS, [], ".4f")])[0]["ok"]


SPECIAL_CAMERAS = {
    "far-point-at-infinity": replace(PICKER, far=np.inf),
    "ortho-from-eye": replace(PICKER, half_height=3),
    "off-centre-ignored": replace(PICKER, shift=0.21),
}


@pytest.mark.parametrize("form", [".9g", "f", "g"])
def test_every_mistake_in_a_ray_is_named(vecscope, form):
    refusal = vecscope.report(f'mistake({PICKER.camera()}, (0, 0), "unknown")\n', status=1)["diagnostics"][0]
    ids = refusal["suggestion"].removeprefix("they are ").replace(" and ", ", ").split(", ")
    queries = {bug: with_bugs(SPECIAL_CAMERAS.get(bug, PICKER), CLICKS[:2], [bug], form) for bug in ids}
    assert {bug: verdict["causes"] for bug, verdict in judged(vecscope, queries).items()} == {bug: [bug] for bug in ids}


def test_two_mistakes_at_once_are_named(vecscope):
    pairs = [
        ("pixel-scale-mismatch", "y-flip"),
        ("fov-mismatch", "viewport-origin-ignored"),
        ("origin-wrong", "y-flip"),
    ]
    for pair, verdict in judged(vecscope, {pair: with_bugs(PICKER, CLICKS, pair) for pair in pairs}).items():
        assert sorted(verdict["causes"]) == sorted(pair)


def test_a_mistake_is_named_even_where_float32_could_miss_by_more(vecscope):
    picker = replace(PICKER, eye=floats(90000, 3, 9), target=floats(89990, 0.5, 1))
    direction = normalized(
        (
            inv(picker.view)
            @ floats((inv(picker.projection()) @ floats(picker.ndc(CLICKS[0], ["y-flip"]), -1, 1))[:2], -1, 0)
        )[:3]
    )
    (verdict,) = vecscope.each([query(picker, CLICKS[:1], [(picker.eye, direction)])])
    assert verdict["causes"] == ["y-flip"]


def test_a_quarter_of_a_pixel_is_right_and_more_is_measured(vecscope):
    near, far = vecscope.each([moved(lambda x, y: (x + 0.2, y)), moved(lambda x, y: (x + 0.3, y - 0.4))])
    assert near["ok"] and near["pixels"] == pytest.approx(0.2, abs=0.02) and near["origin_error"] == 0
    assert not far["ok"] and far["pixels"] == pytest.approx(0.5, abs=0.02)


def test_a_wrong_origin_is_measured(vecscope):
    (verdict,) = vecscope.each([with_bugs(PICKER, CLICKS, ["origin-wrong"])])
    assert verdict["origin_error"] == pytest.approx(5**0.5, rel=1e-5) and verdict["pixels"] < 0.1
    assert "The directions are right" in verdict["measured"] and "(−2, 0, −1)" in verdict["measured"]


def test_the_pattern_is_put_in_words(vecscope):
    def bent(x, y):
        offset = np.array([x - 520, y - 330])
        return (520, 330) + offset * (1 + 1e-6 * offset @ offset)

    turned = [
        (origin, (rotation(np.radians(1.1), inv(PICKER.view)[:3, 1]) @ floats(direction, 0))[:3])
        for origin, direction in map(PICKER.ray, CLICKS)
    ]
    queries = {
        "shifted 12 pixels to the right and 30 pixels up": moved(lambda x, y: (x + 12, y - 30)),
        "scaled by 1.2 about the centre": moved(lambda x, y: (520 + 1.2 * (x - 520), 330 + 1.2 * (y - 330))),
        "scaled by 0.8 about the window's corner": moved(lambda x, y: (0.8 * x, 0.8 * y)),
        "mirrored left to right": moved(lambda x, y: (1040 - x, y)),
        "right in x, and mirrored in y about y = 360": moved(lambda x, y: (x, 720 - y)),
        "all sent to the centre": moved(lambda x, y: (520, 330)),
        "sheared": moved(lambda x, y: (x + 0.2 * y, y)),
        "as by a lens": moved(bent),
        "turned by 1.1°, mostly to the left": query(PICKER, CLICKS, turned),
    }
    verdicts = judged(vecscope, queries)
    for words, verdict in verdicts.items():
        assert words in verdict["measured"]
    for unknown in "mirrored left to right", "all sent to the centre", "sheared", "as by a lens":
        assert verdicts[unknown]["causes"] == []


def test_one_click_does_not_name_what_would_fit_any(vecscope):
    one, two = vecscope.each([moved(lambda x, y: (x + 37, y), CLICKS[:count]) for count in (1, 2)])
    assert one["causes"] == [] and ["viewport-origin-ignored"] in one["alternatives"] and one["next_click"]
    assert two["causes"] == ["viewport-origin-ignored"]


def test_mistakes_that_no_click_tells_apart_come_with_the_value_that_does(vecscope):
    (verdict,) = vecscope.each(
        [with_bugs(replace(PICKER, viewport=(0, 0, 900, 600)), CLICKS, ["pixel-scale-mismatch"])]
    )
    assert ["viewport-size-wrong"] in verdict["alternatives"]
    assert "print the mouse position and the viewport's size" in verdict["fix"]


@pytest.mark.parametrize(
    ("earlier", "cause"),
    [
        (replace(PICKER, eye=floats(5.1, 3, 8.9)), "stale-view"),
        (replace(PICKER, fov=0.93), "fov-mismatch"),
    ],
)
def test_a_recording_shows_which_earlier_frame_made_the_ray(vecscope, earlier, cause):
    origin, direction = earlier.ray(CLICKS[0])
    first = f"cam = {earlier.camera()}\nd = diagnose(cam, {CLICKS[0]}, ray({printed(origin)}, {printed(direction)}))\n"
    recording = first + f"---\ncam = {PICKER.camera()}\n---\nother = 1\n"
    verdict = vecscope.values(recording)["d"]
    assert verdict["causes"] == [cause] and "2 frames before" in verdict["fix"]
    assert vecscope.values(first.replace(earlier.camera(), PICKER.camera()))["d"]["causes"] == []


MODEL = translation((0.4, 0.3, 0.2)) @ rotation(0.5, (1, 2, 0.5)) @ scaling(1.5, 0.8, 1.2)
BEHIND_MODEL = translation((-2, -1.2, -4)) @ scaling(2, 2, 2)


def hit_query(models, test, points=((0.3, 0.4, 0.2), (0.1, 0.1, 0.5)), picker=PICKER, form=".9g"):
    clicks = [picker.click_on(point) for point in points]
    rays = [picker.ray(click) for click in clicks]
    targets = ", ".join(f"{printed(model, form)} * {BOX}" for model in models)
    return query(
        picker, clicks, rays, f", target: [{targets}], hit: {listed([test(*ray) for ray in rays], form)}", form
    )


def with_hit_bug(bug, models=(MODEL,), **options):
    return hit_query(models, lambda origin, direction: hit_models(origin, direction, models, [bug]), **options)


def triangle_query(bug, triangles, clicks):
    rays = [PICKER.ray(click) for click in clicks]
    hits = [[hit_triangle(*ray, corners, [bug]) for corners in triangles] for ray in rays]
    nearest = [min((t for t in found if t is not None), default=None) for found in hits]
    targets = ", ".join(f"triangle({', '.join(map(printed, corners))})" for corners in triangles)
    return query(PICKER, clicks, rays, f", target: [{targets}], hit: {listed(nearest)}"), nearest


def crack_query():
    """Slides an edge that two triangles share across a ray, until float32 loses the ray between them."""
    origin, direction = PICKER.ray(CLICKS[0])
    random = np.random.default_rng(3)
    while True:
        point, along, across = origin + direction * random.uniform(5, 9), *random.normal(size=(2, 3))
        a, b, c, d = (floats(corner) for corner in (point - along, point + across, point + along, point - across))
        text, hits = triangle_query("", [np.array([a, b, c]), np.array([c, d, a])], CLICKS[:1])
        if hits == [None]:
            return text


def test_every_mistake_in_a_hit_test_is_named(vecscope):
    in_place = [
        "exit-for-entry",
        "local-distance-compared",
        "ray-not-localised",
        "model-not-inverted",
        "aabb-two-corners",
    ]
    queries = {bug: with_hit_bug(bug) for bug in in_place}
    queries["local-direction-as-point"] = with_hit_bug(
        "local-direction-as-point", [translation((0.03, 0.02, 0.01)) @ scaling(2, 2, 1)]
    )
    queries["farthest-hit"] = with_hit_bug("farthest-hit", [MODEL, BEHIND_MODEL])
    queries["ray-reused-across-objects"] = with_hit_bug(
        "ray-reused-across-objects", [translation((0.1, 0, -1.5)), MODEL]
    )
    queries["hit-behind-origin"] = with_hit_bug("hit-behind-origin", [translation(2 * PICKER.eye) @ scaling(2, 2, 2)])
    queries["box-origin-inside"] = with_hit_bug("box-origin-inside", [translation(PICKER.eye) @ scaling(2, 3, 2)])
    queries["model-differs"] = hit_query(
        [MODEL], lambda *ray: hit_models(*ray, [translation(MODEL[:3, 3]) @ rotation(0.5, (1, 2, 0.5))])
    )

    head_on = replace(PICKER, eye=floats(0, 0, -9), target=floats(0, 0, 0))
    corners = [(x, y, -1) for x in (-0.5, 0.5) for y in (-0.5, 0.5)]
    queries["slab-no-swap"] = with_hit_bug(
        "slab-no-swap", [np.identity(4)], picker=head_on, points=[*corners, (0.3, 0.7, -1)]
    )
    queries["slab-nan"] = with_hit_bug("slab-nan", [translation((1, 0, 0))], picker=head_on, points=[(0, 0.3, -1)])

    origin, direction = PICKER.ray(CLICKS[0])
    corners = np.array([[-1, -1, 0], [1, -1, 0], [0, 1, 0]])
    queries["triangle-fixed-epsilon"] = triangle_query(
        "triangle-fixed-epsilon", [origin + direction + 3e-4 * corners], CLICKS[:1]
    )[0]
    queries["backface-culled"] = triangle_query(
        "backface-culled", [origin + 4 * direction + corners[::-1], origin + 7 * direction + corners], CLICKS[:1]
    )[0]
    queries["shared-edge-crack"] = crack_query()

    verdicts = judged(vecscope, queries)
    assert {bug: verdict["causes"] for bug, verdict in verdicts.items()} == {bug: [bug] for bug in queries}


def test_a_bare_miss_names_nothing(vecscope):
    (verdict,) = vecscope.each([with_hit_bug("slab-no-swap", points=[(0.3, 0.4, 0.2)])])
    assert not verdict["ok"] and verdict["causes"] == [] and ["slab-no-swap"] in verdict["alternatives"]


@pytest.mark.parametrize("form", [".9g", "f", "g", ".3f"])
def test_a_right_hit_test_is_never_accused(vecscope, form):
    random = np.random.default_rng(5)
    queries = {}
    for trial in range(60):
        place = random.normal(size=3) * 10 ** random.uniform(0, 4)
        picker = replace(PICKER, eye=floats(place + 6 * random.normal(size=3)), target=floats(place))
        model = (
            translation(place)
            @ rotation(random.uniform(0, 6), random.normal(size=3))
            @ scaling(*random.uniform(0.3, 2, 3))
        )
        # Clicks on corners graze the box as often as not.
        points = [(model @ floats(random.choice([-1, 1], 3), 1))[:3] for _ in range(3)]
        queries[trial] = with_hit_bug("", [model], picker=picker, points=points, form=form) + ".measured"
    for trial, measured in judged(vecscope, queries).items():
        assert "answers are right" in measured, queries[trial]


def test_a_recording_shows_a_target_that_is_a_frame_behind(vecscope):
    earlier = translation((0.1, 0, 0.05)) @ MODEL
    line = hit_query([MODEL], lambda *ray: hit_models(*ray, [earlier])).replace(printed(MODEL), "M")
    verdict = vecscope.values(f"M = {printed(earlier)}\nd = {line}\n---\nM = {printed(MODEL)}\n")["d"]
    assert verdict["causes"] == ["model-differs"] and "the frame before" in verdict["fix"]


def test_the_working_of_a_wrong_hit_is_that_of_the_hit(vecscope):
    scene = vecscope.write("hit.scene", f"d = {with_hit_bug('exit-for-entry')}\n")
    working = vecscope("eval", scene, "--steps").out
    assert "slab" in working and "ndc" not in working


def test_a_normal_is_judged(vecscope):
    origin, direction = PICKER.ray(PICKER.click_on((0.3, 0.9, 0.2)))
    o, d = (inv(MODEL) @ floats(origin, 1))[:3], (inv(MODEL) @ floats(direction, 0))[:3]
    t = (-(o @ d) - np.sqrt((o @ d) ** 2 - (d @ d) * (o @ o - 1))) / (d @ d)
    local = o + t * d
    normals = {
        None: local @ inv(MODEL)[:3, :3],
        "normal-flipped": -local @ inv(MODEL)[:3, :3],
        "normal-not-transformed": local,
        "normal-by-model-matrix": MODEL[:3, :3] @ local,
        "normal-not-transposed": inv(MODEL)[:3, :3] @ local,
        "normal-as-point": (MODEL @ floats(local, 1))[:3],
    }
    more = f", target: {printed(MODEL)} * sphere((0, 0, 0), 1), hit: {printed(t)}, normal: "
    clicks = [PICKER.click_on((0.3, 0.9, 0.2))]
    queries = {
        bug: query(PICKER, clicks, [(origin, direction)], more + printed(normalized(n))) for bug, n in normals.items()
    }
    for bug, verdict in judged(vecscope, queries).items():
        assert (verdict["ok"], verdict["causes"]) == (bug is None, [bug] if bug else [])


def aim_query(bug, span, form=".9g", start=(1, 2, 3)):
    start, end = floats(start), floats(start) + floats(span)
    return f"diagnose_aim({printed(aim(start, end, [bug]), form)}, {printed(start, form)}, {printed(end, form)})"


def test_every_mistake_in_aiming_a_cylinder_is_named(vecscope):
    slanted = (0.4, -0.7, 0.3)
    cases = {
        ("zero-axis", (0, 0, 2)): "parallel-zero-axis",
        ("zero-axis", (0, 0, -2)): "antiparallel-zero-axis",
        ("antiparallel-as-identity", (0, 0, -2)): "antiparallel-as-identity",
        ("degrees", slanted): "angle-unit-mismatch",
        ("radians", slanted): "angle-unit-mismatch",
        ("move-first", slanted): "transform-order",
        ("scale-last", slanted): "transform-order",
        **{(bug, slanted): bug for bug in ("rotation-reversed", "direction-not-normalised", "model-axis-differs")},
    }
    verdicts = judged(vecscope, {case: aim_query(*case) for case in cases})
    assert {case: verdict["causes"] for case, verdict in verdicts.items()} == {
        case: [bug] for case, bug in cases.items()
    }


def test_an_unclamped_acos_is_named(vecscope):
    axis, span = normalized(floats(1, 1, 4)), floats(1, 1.0001, 4)
    with np.errstate(invalid="ignore"):
        model = rotation(np.arccos(sum(axis * normalized(span))), np.cross(axis, span))
    assert np.isnan(model).any()
    (verdict,) = vecscope.each([f"diagnose_aim({printed(model)}, (0, 0, 0), {printed(span)}, axis: (1, 1, 4))"])
    assert verdict["causes"] == ["acos-unclamped"]


@pytest.mark.parametrize("form", [".9g", "f", "g"])
def test_a_rightly_aimed_cylinder_is_never_accused(vecscope, form):
    random = np.random.default_rng(6)
    spans = [
        normalized(random.normal(size=3) * (*[10 ** random.uniform(-5, 0)] * 2, 1)) * random.uniform(0.1, 30)
        for _ in range(150)
    ]
    queries = {
        i: aim_query("", span, form, random.normal(size=3) * 10 ** random.uniform(0, 3)) for i, span in enumerate(spans)
    }
    for i, verdict in judged(vecscope, queries).items():
        assert verdict["ok"], (queries[i], norm(spans[i]))


def test_the_copied_test_tests_the_hit(vecscope):
    shapes = "sphere((-3, -1, -5), 2), plane((0, -4, 0), (0, 1, 0)), "
    shapes += f"triangle((2, -2, 0), (6, -2, 0), (4, 2, -3)), {printed(MODEL)} * {BOX}"
    clicks = [
        PICKER.click_on(point) for point in [(0.3, 0.4, 0.2), (-3, -0.2, -6), (4, -1, -1), (-3, -4, 2), (0, 6, -9)]
    ]
    line = query(PICKER, clicks, [PICKER.ray(click) for click in clicks], f", target: [{shapes}], hit: false")
    source = vecscope("eval", "-e", f"d = {line}", "--only", "d", "--as", "cpp").out
    passed = compiler.run(compiler.build(vecscope.write("right.cpp", source), vecscope.folder))
    assert passed.count("passed: the hit") == 1

    source = vecscope(
        "eval", "-e", "d = " + line.replace("hit: false", f"hit: {listed([None] * 5)}"), "--only", "d", "--as", "cpp"
    ).out
    takes_exit = vecscope.write("wrong.cpp", source.replace("enter >= 0 ? enter : leave", "leave"))
    lines = subprocess.run(
        [compiler.build(takes_exit, vecscope.folder)], capture_output=True, text=True
    ).stdout.splitlines()
    assert [line.split(":")[0] for line in lines if "the hit" in line] == [
        "FAILED",
        "FAILED",
        "passed",
        "passed",
        "passed",
    ]


def test_a_pattern_with_unusual_numbers_is_described_and_not_blamed(vecscope):
    x, y, width, height = PICKER.viewport
    middle_x, middle_y = x + width / 2, y + height / 2
    turned_far = replace(PICKER, eye=floats(8.5, 3, 5.5))
    queries = {
        "viewport-origin-ignored": moved(lambda u, v: (u + 3.31, v - 7.77)),
        "fov-mismatch": moved(lambda u, v: (middle_x + 0.9137 * (u - middle_x), middle_y + 0.9137 * (v - middle_y))),
        "stale-view": query(PICKER, CLICKS, [turned_far.ray(click) for click in CLICKS]),
    }
    for lookalike, verdict in judged(vecscope, queries).items():
        assert not verdict["ok"] and verdict["causes"] == [] and [lookalike] in verdict["alternatives"], lookalike


def test_a_flip_with_the_width_is_not_taken_for_a_viewports_corner(vecscope):
    (verdict,) = vecscope.each([moved(lambda u, v: (u, v + PICKER.viewport[3] - PICKER.viewport[2]))])
    assert verdict["causes"] == ["y-flip-wrong-height"] and "width" in verdict["fix"]
