"""What the vector files hold."""

import re
from xml.etree import ElementTree

import pytest
from support.compiler import run
from support.pictures import STAGE, disagreement, inked, pictures, pixels

FIGURE = r"""figure {title: "A ray meets a ball", size: (480, 320)}
ball = sphere((0, 0, 1), 1)
post = cylinder((2, 0, 0), (2, 0, 2), 0.3)
roof = cone((2, 0, 3), (2, 0, 2), 0.6)
r = ray((-3, 1, 2), (3, -1, -0.7)) {label: "$\vec{r}_0 + \frac{t}{2}$"}
h = intersect(r, ball) {label: "t = {1.5 * 3}"}
"""

MARKUP = "<b>1 & 2</b> ]]> (a) 'b' -->"
NO_GL = {"__EGL_VENDOR_LIBRARY_FILENAMES": "absent.json"}


def tags(svg):
    return {element.tag.partition("}")[2] for element in ElementTree.parse(svg).iter()}


def text_of(svg, tag):
    return ElementTree.parse(svg).findtext("{*}" + tag)


def test_an_svg_is_small_and_needs_no_bitmap_or_font(vecscope):
    svg = vecscope.render(FIGURE, "figure.svg")
    assert not tags(svg) & {"image", "text", "foreignObject", "script", "style"}
    assert "font" not in svg.read_text() and "data:" not in svg.read_text()
    assert svg.stat().st_size < 50_000
    assert inked(pixels(svg)).mean() > 0.05


def test_figures_that_are_inline_in_one_page_share_no_id(vecscope):
    scenes = FIGURE, FIGURE.replace("(0, 0, 1), 1", "(0, 0, 1), 0.9"), FIGURE + "figure {theme: dark}\n"
    seen = set()
    for scene in scenes:
        svg = vecscope.render(scene, "figure.svg").read_text()
        ids = re.findall(r' id="([^"]+)"', svg)
        assert set(re.findall(r'(?:url\(|href=")#([^")]+)', svg)) == set(ids)
        assert len(set(ids) - seen) == len(ids) > 10
        seen.update(ids)


def test_an_svg_has_a_title_and_a_description(vecscope):
    svg = vecscope.render(FIGURE, "figure.svg")
    assert text_of(svg, "title") == "A ray meets a ball"
    assert "sphere" in text_of(svg, "desc") and "cylinder" in text_of(svg, "desc")


def test_a_pdf_has_no_bitmap_and_its_text_can_be_selected(vecscope):
    pdf = vecscope.render(FIGURE, "figure.pdf")
    assert run("pdfimages", "-list", pdf).splitlines()[2:] == []
    text = run("pdftotext", pdf, "-")
    assert "A ray meets a ball" in text and "t = 4.5" in text
    assert "frac" not in text


@pytest.mark.parametrize("kind", ["svg", "pdf", "png"])
def test_the_same_scene_gives_the_same_bytes(vecscope, kind):
    first = vecscope.render(FIGURE, f"first.{kind}").read_bytes()
    vecscope("render", "-", "-o", f"second.{kind}", stdin=FIGURE, env={"TZ": "Asia/Tokyo", "LC_ALL": "C"})
    assert (vecscope.folder / f"second.{kind}").read_bytes() == first


@pytest.mark.parametrize("kind", ["svg", "pdf", "png"])
def test_it_works_with_no_gl(vecscope, kind):
    vecscope("render", "-e", FIGURE, "-o", f"figure.{kind}", env=NO_GL)
    assert inked(pixels(vecscope.folder / f"figure.{kind}")).mean() > 0.05


def test_asking_for_gl_where_there_is_none_offers_the_vector_renderer(vecscope):
    assert "vector" in vecscope("render", "-e", FIGURE, "-o", "figure.png", "--renderer", "gl", env=NO_GL, status=1).err


def test_markup_in_a_title_or_a_label_stays_text(vecscope):
    scene = f'figure {{title: "{MARKUP}"}}\n(1, 2) {{label: "{MARKUP}"}}\n'
    svg = vecscope.render(scene, "figure.svg", "--embed")
    assert text_of(svg, "title") == MARKUP and MARKUP in text_of(svg, "desc")
    assert "b" not in tags(svg)
    assert run("pdftotext", vecscope.render(scene, "figure.pdf"), "-").count(MARKUP) == 2


def test_a_control_character_in_a_title_leaves_the_svg_well_formed(vecscope):
    assert "before" in text_of(
        vecscope.render('figure {title: "before\x01\x0cafter"}\n(1, 2)\n', "figure.svg"), "title"
    )


@pytest.mark.parametrize(("word", "other"), [("法线", "平面"), ("Луч", "Шар")], ids=["Chinese", "Cyrillic"])
def test_labels_in_other_scripts_have_their_own_glyphs(vecscope, word, other):
    scenes = [f'{STAGE}text((0, 0, 0), "{text}")\n' for text in (word, other)]
    # Boxes for missing glyphs would look the same for both words.
    for output in "gl", "svg":
        first, second = pictures(vecscope, scenes, output, "--scale", "4")
        assert disagreement(first, second) > 100
    assert word in run("pdftotext", vecscope.render(scenes[0], "label.pdf"), "-")
