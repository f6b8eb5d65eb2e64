"""The browser build has its own compiler and libraries, and must give the same results as the native one."""

from pathlib import Path

import pytest
from support.runner import ROOT, Runner

SCENES = sorted([*ROOT.glob("docs/lessons/*/*.scene"), *ROOT.glob("docs/examples/*.scene")])
MODELS = sorted(ROOT.glob("tests/cli/gltf/*.gl*"))


@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: scene.stem)
def test_a_scene_gives_the_same_svg(vecscope: Runner, wasm: Runner, scene: Path) -> None:
    vecscope("render", scene, "-o", "native.svg")
    wasm("render", scene, "-o", "wasm.svg")
    assert (wasm.folder / "wasm.svg").read_text() == (wasm.folder / "native.svg").read_text()


def test_text_is_shaped_alike(vecscope: Runner, wasm: Runner) -> None:
    scene = 'a = (1, 2) {label: "AVATAR office 1⁄2 x̂ é Жук $\\vec{v} = \\sqrt{\\frac{a}{b}}$"}'
    assert wasm.render(scene, "wasm.svg").read_text() == vecscope.render(scene, "native.svg").read_text()


@pytest.mark.parametrize("model", MODELS, ids=lambda model: model.name)
def test_a_model_is_read_alike(vecscope: Runner, wasm: Runner, model: Path) -> None:
    scene = f'n = mesh("{model}").triangles\nvolume = aabb(mesh("{model}")).volume'
    native, web = (runner.report(scene, status=None) for runner in (vecscope, wasm))
    assert web["diagnostics"] == native["diagnostics"]
    assert web["values"] == pytest.approx(native["values"])


def test_a_figure_gives_back_the_scene_that_it_holds(vecscope: Runner, wasm: Runner) -> None:
    for name in ("held.png", "held.svg"):
        assert "a = (1, 2)" in wasm("eval", vecscope.render("a = (1, 2)", name, "--embed")).out


@pytest.mark.parametrize("name", ["figure.pdf", "figure.gif", "figure.webp"])
def test_a_format_that_is_left_out_says_so(wasm: Runner, name: str) -> None:
    assert "installed vecscope" in wasm("render", "-e", "a = (1, 2)", "-o", name, status=1).err
    assert not (wasm.folder / name).exists()
