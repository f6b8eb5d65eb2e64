"""GIF, WebP and numbered PNGs."""

import numpy as np
import pytest
from PIL import Image, ImageSequence
from support.pictures import BLUE, RED, STAGE, bare, color_at, inked, pixel_of, pixels

ROLLING = f"{STAGE}figure {{duration: 1}}\nsphere((4 * time - 2, 0, 0), 0.5) {bare(RED)}\n"
PLACES = [pixel_of((4 * time - 2, 0, 0))[0] for time in np.arange(5) / 5]

LESSON = f"""{STAGE}
sphere((-2, 0, 0), 1) {{color: {RED}, opacity: 1, step: (1, 1)}}
sphere((2, 0, 0), 1) {{color: {BLUE}, opacity: 1, step: 2}}
"""


def middle_column(picture):
    return np.nonzero(inked(picture))[1].mean() + 0.5


def frames_of(path):
    """Each frame's pixels, and the milliseconds that they last in all."""
    with Image.open(path) as image:
        frames = [
            (np.asarray(f.convert("RGB"), dtype=float), f.info["duration"]) for f in ImageSequence.Iterator(image)
        ]
        assert image.info["loop"] == 0
    return [picture for picture, _ in frames], sum(duration for _, duration in frames)


def shown(picture):
    return [color_at(picture, (x, 0, -0.4)).min() < 200 for x in (-2, 2)]


@pytest.mark.parametrize("kind", ["gif", "webp"])
def test_time_runs_through_the_duration_and_loops(vecscope, kind):
    frames, milliseconds = frames_of(vecscope.render(ROLLING, f"roll.{kind}", "--fps", 5))
    assert [middle_column(frame) for frame in frames] == pytest.approx(PLACES, abs=1)
    assert milliseconds == 1000


def test_numbered_pngs(vecscope):
    vecscope.render(ROLLING, "roll-%03d.png", "--fps", 5)
    files = sorted(vecscope.folder.glob("*.png"))
    assert [file.name for file in files] == [f"roll-{index:03}.png" for index in range(5)]
    assert [middle_column(pixels(file)) for file in files] == pytest.approx(PLACES, abs=1)


def test_a_lesson_goes_from_its_first_step_to_its_last(vecscope):
    frames, _ = frames_of(vecscope.render(LESSON, "lesson.gif", "--fps", 5))
    assert (shown(frames[0]), shown(frames[-1])) == ([True, False], [False, True])


def test_one_step_of_a_lesson_as_a_still(vecscope):
    stills = [pixels(vecscope.render(LESSON, f"step{step}.png", "--step", step)) for step in (1, 2)]
    assert [shown(still) for still in stills] == [[True, False], [False, True]]


def test_a_still_scene_turns_once_round(vecscope):
    frames, _ = frames_of(vecscope.render(f"{STAGE}sphere((2, 0, 0), 0.5) {bare(RED)}\n", "turn.gif", "--fps", 1))
    assert middle_column(frames[0]) == pytest.approx(pixel_of((2, 0, 0))[0], abs=1)
    assert middle_column(frames[len(frames) // 2]) == pytest.approx(pixel_of((-2, 0, 0))[0], abs=1)


def test_an_endless_animation_is_refused(vecscope):
    assert "limit" in vecscope("render", "-e", "figure {duration: 1e5}\n(time, 1)", "-o", "long.gif", status=1).err
    assert not list(vecscope.folder.iterdir())
