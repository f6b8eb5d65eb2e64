"""A team with both systems gets the same values and the same files from each."""

import random

import pytest
from support.runner import ROOT

SCENES = sorted(
    [*ROOT.glob("docs/lessons/*/*.scene"), *ROOT.glob("docs/examples/*.scene"), *ROOT.glob("docs/gallery/*.scene")]
)


def test_every_scene_of_the_manual_gives_the_same_svg(vecscope, linux, tmp_path):
    named = [vecscope.write(f"{scene.parent.name}-{scene.name}", scene.read_bytes()) for scene in SCENES]
    for runner, folder in ((linux, "linux"), (vecscope, "windows")):
        runner("render", *(path.name for path in named), "-o", folder, "--format", "svg")
    figures = sorted((tmp_path / "linux").iterdir())
    assert len(figures) == len(SCENES)
    assert [path.name for path in figures if path.read_bytes() != (tmp_path / "windows" / path.name).read_bytes()] == []


def test_the_figures_that_linux_wrote_into_the_manual_are_up_to_date(vecscope, linux):
    vecscope.write("figures.md", (ROOT / "docs/figures.md").read_bytes())
    assert "wrote" in linux("docs", "figures.md").out
    vecscope("docs", "figures.md", "--check")


@pytest.mark.parametrize("numbers", ["float64", "float32"])
def test_elementary_functions_and_decompositions_have_the_same_digits(vecscope, linux, numbers):
    generator = random.Random(7)

    def number(least=-3, most=1):
        return f"{generator.uniform(1, 10) * 10.0 ** generator.randint(least, most):.17g}"

    def matrix():
        return str([[round(generator.uniform(-5, 5), 3) for _ in range(3)] for _ in range(3)])

    calls = []
    for _ in range(300):
        calls += [f"{name}({number(most=22)})" for name in ("sin", "cos", "tan", "atan", "log", "sqrt")]
        calls += [f"{name}({number(most=-1)})" for name in ("asin", "acos", "exp")]
        calls += [f"{number()} ^ {number(most=0)}", f"atan2({number()}, -{number()})"]
        calls += [f"{name}({matrix()})" for name in ("eigen", "svd", "inverse")]
    assert vecscope.each(calls, "--numbers", numbers) == linux.each(calls, "--numbers", numbers)


def test_a_web_page_is_the_same(vecscope, linux):
    scene = SCENES[0].read_text()
    assert vecscope.render(scene, "a.html").read_bytes() == linux.render(scene, "a.html").read_bytes()
