"""`cmake --install`, from the build folder of the program under test."""

import configparser
import json
import os
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support.compiler import run
from support.runner import ROOT, Runner

PRINTED = {
    "man": "share/man/man1/vecscope.1",
    "bash": "share/bash-completion/completions/vecscope",
    "zsh": "share/zsh/site-functions/_vecscope",
    "fish": "share/fish/vendor_completions.d/vecscope.fish",
    "textmate": "share/vecscope/vecscope.tmLanguage.json",
}


@pytest.fixture(scope="module")
def build(program: Path) -> Path:
    if not (program.parent / "cmake_install.cmake").is_file():
        pytest.skip("the program is not in a build folder")
    return program.parent


@pytest.fixture(scope="module")
def prefix(build: Path, tmp_path_factory: pytest.TempPathFactory):
    """Staged as a packager would, under a path with a space in it."""
    stage = tmp_path_factory.mktemp("stage")
    # Naming the component gives this its own manifest, and leaves that of a real installation alone.
    manifest = build / "install_manifest_Unspecified.txt"
    command = ["cmake", "--install", build, "--prefix", "/my tools", "--component", "Unspecified"]
    run(*command, env={**os.environ, "DESTDIR": str(stage)})
    yield stage / "my tools"
    manifest.unlink(missing_ok=True)


def test_the_installed_program_evaluates_and_draws(prefix, tmp_path):
    installed = Runner(prefix / "bin" / "vecscope", tmp_path)
    assert "(0, 0, 6)" in installed("eval", "-", stdin="c = cross((2, 0, 0), (0, 3, 0))").out
    assert "</svg>" in installed.render('a = (1, 2, 3) {label: "$a^2$"}', "a.svg").read_text()


@pytest.mark.parametrize("form", PRINTED)
def test_what_the_program_prints_is_installed(prefix, vecscope, form):
    assert (prefix / PRINTED[form]).read_text() == vecscope("reference", "--as", form).out


def test_the_completions_and_the_grammar_can_be_read(prefix):
    subprocess.run(["bash", "-n", prefix / PRINTED["bash"]], check=True)
    assert json.loads((prefix / PRINTED["textmate"]).read_text())["scopeName"] == "source.vecscope"


def test_the_desktop_entry_opens_scenes_with_the_program_and_its_icon(prefix):
    entries = configparser.ConfigParser(interpolation=None)
    entries.read(prefix / "share/applications/vecscope.desktop")
    entry = entries["Desktop Entry"]
    scene_type = ElementTree.parse(prefix / "share/mime/packages/vecscope.xml").find("{*}mime-type")
    assert scene_type.find("{*}glob").get("pattern") == "*.scene"
    assert scene_type.get("type") in entry["MimeType"].split(";")
    assert (prefix / "bin" / entry["Exec"].split()[0]).is_file()
    assert (prefix / f"share/icons/hicolor/scalable/apps/{entry['Icon']}.svg").is_file()


@pytest.mark.parametrize(
    ("source", "folder"),
    [
        ("src/client/vecscope.hpp", "include"),
        ("LICENSE", "share/doc/vecscope"),
        ("third_party/NOTICES.md", "share/doc/vecscope/third_party"),
    ],
)
def test_the_header_and_the_notices_are_installed(prefix, source, folder):
    assert (prefix / folder / Path(source).name).read_bytes() == (ROOT / source).read_bytes()


def test_the_manifest_names_every_file(prefix, build):
    named = (build / "install_manifest_Unspecified.txt").read_text().splitlines()
    present = [f"/{path.relative_to(prefix.parent)}" for path in prefix.rglob("*") if path.is_file()]
    assert sorted(named) == sorted(present)


def test_no_elementary_function_comes_from_the_systems_library(program, build):
    """One that did would round differently on Windows and in a browser. third_party/elementary.cmake lists them."""
    if not (build / "libelementary.a").is_file():
        pytest.skip("this build has no musl")
    listing = subprocess.run(["nm", "-D", "--undefined-only", program], capture_output=True, text=True, check=True)
    inexact = r"c?(a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow)"
    inexact += r"|cbrt|hypot|erfc?|[lt]gamma|c(abs|arg|sqrt)"
    assert [found[1] for found in re.finditer(rf" ((?:{inexact})[fl]?)@", listing.stdout)] == []
