"""A figure may hold the only copy of a scene: it opens after an editor has saved it, and is not written over."""

import re
from xml.etree import ElementTree

import pytest

SCENE = '# 100% "sure" & <ok>\r\nfigure {size: (60, 40)}\r\na = (1, 2)\r\n'
OTHER = "figure {size: (60, 40)}\nb = (3, 4)\n"
each_kind = pytest.mark.parametrize("kind", ["png", "svg"])


@each_kind
@pytest.mark.parametrize("source", [["other.scene"], ["other.scene", "--embed"], ["-e", OTHER]])
def test_another_scene_replaces_it_only_by_force(vecscope, kind, source):
    figure = vecscope.render(SCENE, f"figure.{kind}", "--embed")
    before = figure.read_bytes()
    vecscope.write("other.scene", OTHER)
    error = vecscope("render", *source, "-o", figure, status=1).err
    assert figure.name in error and "--force" in error and figure.read_bytes() == before
    vecscope("render", *source, "-o", figure, "--force")
    assert figure.read_bytes() != before


@each_kind
def test_a_new_version_of_the_same_file_replaces_it(vecscope, kind):
    for text in SCENE, OTHER:
        vecscope("render", vecscope.write('my "sum" 1%.scene', text), "-o", f"figure.{kind}", "--embed")
    assert vecscope("eval", f"figure.{kind}", "--json").json["values"] == {"b": [3, 4]}


def test_a_scene_that_never_had_a_file_is_kept_from_one_of_the_figures_name(vecscope):
    for _ in range(2):
        vecscope("render", "-e", SCENE, "-o", "figure.svg", "--embed")
    vecscope("render", vecscope.write("figure.scene", OTHER), "-o", "figure.svg", status=1)


def test_a_figure_with_no_origin_belongs_to_the_scene_of_its_name(vecscope):
    figure = vecscope.render(SCENE, "figure.svg", "--embed")
    figure.write_text(re.sub(' origin="[^"]*"', "", figure.read_text()))
    vecscope("render", vecscope.write("other.scene", OTHER), "-o", figure, status=1)
    vecscope.render(OTHER, "figure.svg")


@pytest.mark.parametrize("output", ["link.png", "frame%d.png", "out/"])
def test_it_is_kept_by_whatever_name_it_is_reached(vecscope, output):
    figure = vecscope.render(SCENE, "frame0.png", "--embed")
    before = figure.read_bytes()
    (vecscope.folder / "out").mkdir()
    for link in "link.png", "out/other.png":
        (vecscope.folder / link).symlink_to(figure)
    vecscope("render", vecscope.write("other.scene", OTHER), "-o", output, status=1)
    assert figure.read_bytes() == before


def test_bench_keeps_it_too(vecscope):
    figure = vecscope.render(SCENE, "figure.png", "--embed")
    assert "holds a scene" in vecscope("bench", "-e", OTHER, "--save", figure, status=2).err


def test_docs_keeps_it_too(vecscope):
    (vecscope.folder / "figures").mkdir()
    vecscope("render", "-e", SCENE, "-o", "figures/a.dark.svg", "--embed")
    page = vecscope.write("page.md", f"```vecscope name=a\n{OTHER}```\n")
    assert "another scene" in vecscope("docs", page, status=1).err


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [('version="1"', 'version="2"', "newer"), ("%25", "%2", "damaged"), ("</scene>", "", "line")],
)
def test_a_scene_that_cannot_be_read_is_named_and_kept(vecscope, old, new, reason):
    figure = vecscope.render(SCENE, "figure.svg", "--embed")
    figure.write_text(figure.read_text().replace(old, new))
    assert reason in vecscope("eval", figure, status=1).err
    vecscope("render", "figure.scene", "-o", figure, status=1)


def with_prefixes(text):
    return ElementTree.tostring(ElementTree.fromstring(text), encoding="us-ascii")


REWRITTEN = {
    "prefixes": with_prefixes,
    "UTF-16": lambda text: text.encode("utf-16"),
    "single quotes": lambda text: text.replace('"urn:vecscope" version="1"', "'urn:vecscope'\n version = '1'"),
    "CDATA and a comment": lambda text: text.replace("a = (1", "<!-- b = 1 --><![CDATA[a = ]]>&#40;1"),
    "an entity": lambda text: '<!DOCTYPE svg [<!ENTITY ns "urn:vecscope">]>' + text.replace("urn:vecscope", "&ns;"),
    "another's scene first": lambda text: text.replace("<metadata>", '<metadata><scene xmlns="urn:x">c = 1</scene>'),
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
}


@pytest.mark.parametrize("way", REWRITTEN)
def test_the_same_xml_written_another_way_gives_the_same_scene(vecscope, way):
    figure = vecscope.render(SCENE + "# θ\n", "figure.svg", "--embed")
    vecscope("render", vecscope.write("edited.svg", REWRITTEN[way](figure.read_text())), "-o", "again.svg", "--embed")
    assert (vecscope.folder / "again.svg").read_bytes() == figure.read_bytes()


def test_an_entity_cannot_bring_in_another_file(vecscope):
    private = vecscope.write("private.txt", "secret = 7\n")
    figure = vecscope.render(SCENE, "figure.svg", "--embed")
    declaration = f'<!DOCTYPE svg [<!ENTITY x SYSTEM "{private.as_uri()}">]>'
    figure.write_text(declaration + figure.read_text().replace("</scene>", "&x;</scene>"))
    assert vecscope("eval", figure, "--json").json["values"] == {"a": [1, 2]}
