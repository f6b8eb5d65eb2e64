"""What users stored with a release opens whole. VECSCOPE_RELEASED names the samples, a folder a release."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

import pytest
from PIL import Image

from .test_recovery import answer_the_offer


def samples(pattern):
    folder = os.environ.get("VECSCOPE_RELEASED")
    found = sorted(Path(folder).resolve().glob(f"*/{pattern}")) if folder else []
    return pytest.mark.parametrize("sample", found, ids=[f"{path.parent.name}/{path.name}" for path in found])


def assert_opens_as(launch, vecscope, sample, text):
    assert vecscope("eval", sample, "--json").json["values"] == vecscope.values(text) != {}
    with launch(str(vecscope.write(sample.name, sample.read_bytes()))) as window:
        assert window.text() == text


@samples("*.png")
def test_a_png_gives_its_scene_back(launch, vecscope, sample):
    with Image.open(sample) as picture:
        assert_opens_as(launch, vecscope, sample, str(picture.text["vecscope scene 1"]))


@samples("*.svg")
def test_an_svg_gives_its_scene_back(launch, vecscope, sample):
    stored = re.search('<scene xmlns="urn:vecscope" version="1"[^>]*>(.*)</scene>', sample.read_text(), re.DOTALL)
    assert_opens_as(launch, vecscope, sample, unquote(stored[1]))


@samples("*.scene")
def test_a_recording_has_all_its_frames(vecscope, sample):
    frames = re.split("^---$", sample.read_text().removesuffix("---\n"), flags=re.MULTILINE)
    for number in range(len(frames)):
        so_far = vecscope.values("---".join(frames[: number + 1]))
        assert vecscope("eval", sample, "--json", "--frame", number).json == {"values": so_far, "diagnostics": []}


@samples("*.recovery")
def test_a_recovery_copy_is_offered_whole(launch, vecscope, sample):
    vecscope.write(f".state/vecscope/recovery/{sample.name}", sample.read_bytes())
    with launch() as window:
        assert answer_the_offer(window) == sample.read_text().split("\0")[-1]
        window.kill()
