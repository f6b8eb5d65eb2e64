"""`vecscope docs` keeps a page's figures fresh, and never damages the page."""

import re
from html.parser import HTMLParser

import pytest
from support.pictures import pixels


def block(name="sum", alt="Two vectors", scene="a = (1, 2)", fence="```"):
    return f'{fence}vecscope name={name} alt="{alt}"\n{scene}\n{fence}\n'


def indented(text, prefix):
    return "".join(prefix + line for line in text.splitlines(keepends=True))


def files(vecscope):
    paths = [path for path in vecscope.folder.rglob("*") if path.is_file()]
    return {str(path.relative_to(vecscope.folder)): path.read_bytes() for path in paths}


def elements(page):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(page.read_text())
    return found


def test_it_writes_both_themes_and_a_picture_under_the_fence(vecscope):
    before, after = "# Título  \n\nText.\t\n\n" + block(), "\nMore text, with no line end"
    page = vecscope.write("guide/page.md", before + after)
    vecscope("docs", "guide")
    assert re.fullmatch(re.escape(before) + r"\n<picture>.*</picture>\n" + re.escape(after), page.read_text(), re.S)
    _, (_, source), (_, image) = elements(page)
    assert image == {"alt": "Two vectors", "src": "figures/sum.light.svg"}
    assert source == {"media": "(prefers-color-scheme: dark)", "srcset": "figures/sum.dark.svg"}
    light, dark = (pixels(page.parent / path, "L")[0, 0] for path in (image["src"], source["srcset"]))
    assert light > 200 and dark < 50


PAGES = {
    "plain": block(),
    "no last line end": block().rstrip(),
    "CRLF and a byte-order mark": "\ufeff" + (block() + "Text\n").replace("\n", "\r\n"),
    "tildes": block(fence="~~~"),
    "in a list": "1. First\n\n" + indented(block(), "   ") + "\n2. Second\n",
    "in a quote": indented(block() + "Text\n", "> "),
    "in braces": '```{ .vecscope name="sum" alt="Two vectors" }\na = (1, 2)\n```\n',
    "in a note": '!!! note "Title"\n\n' + indented(block(), "    "),
    "in a note in a list": "- Item\n\n    ???+ tip\n" + indented(block(), "        "),
    "in a list after a line that runs on": "10. First\nand more\n\n" + indented(block(), "    "),
    "in a list after a quote in it": "10. > Quote\n\n" + indented(block(), "\t"),
    "in a footnote": "[^1]: Note\n\n" + indented(block(), "    "),
    "the author's own image": block() + "\n![Mine](figures/mine.svg)\n",
    "the author's own picture": block() + '\n<picture><img src="mine.png"></picture>\n',
}


@pytest.mark.parametrize("name", PAGES)
def test_the_pages_lines_survive_and_a_second_run_changes_nothing(vecscope, name):
    page = vecscope.write("page.md", PAGES[name])
    vecscope("docs", page)
    first = files(vecscope)
    assert first.keys() == {"page.md", "figures/sum.light.svg", "figures/sum.dark.svg"}
    remaining = iter(first["page.md"].splitlines())
    assert all(line in remaining for line in PAGES[name].encode().splitlines())
    assert vecscope("docs", page).out == ""
    vecscope("docs", page, "--check")
    assert files(vecscope) == first


def test_the_picture_stays_within_an_item_that_starts_with_its_fence(vecscope):
    first, rest = block().split("\n", 1)
    page = vecscope.write("page.md", f">-\t{first}\n" + indented(rest, ">    "))
    vecscope("docs", page)
    assert "\n>    <picture>\n" in page.read_text()


def test_crlf_stays_crlf(vecscope):
    page = vecscope.write("page.md", (block() + "Text\n").replace("\n", "\r\n"))
    vecscope("docs", page)
    assert b"<picture>\r\n" in page.read_bytes() and b"\n" not in page.read_bytes().replace(b"\r\n", b"")


@pytest.mark.parametrize(("name", "prefix"), [("in a list", "   "), ("in a quote", "> ")])
def test_the_picture_stays_within_a_list_or_a_quote(vecscope, name, prefix):
    page = vecscope.write("page.md", PAGES[name])
    vecscope("docs", page)
    assert f"\n{prefix}<picture>\n" in page.read_text() and f"\n{prefix}</picture>\n" in page.read_text()


@pytest.mark.parametrize(
    "text",
    [
        f"````markdown\n{block()}````\n",
        f"~~~\n{block()}~~~\n",
        "Text\n\n" + indented(block(), "    "),
        f"<!--\n{block()}-->\n",
        "```vecscope\na = (1, 2)\n```\n",
    ],
    ids=["in a longer fence", "in a tilde fence", "indented code", "in a comment", "no name"],
)
def test_a_block_that_is_only_shown_is_left_alone(vecscope, text):
    vecscope("docs", vecscope.write("page.md", text))
    assert files(vecscope) == {"page.md": text.encode()}


def test_a_fence_that_is_indented_into_code_is_named(vecscope):
    page = vecscope.write("page.md", "Text\n\n" + indented(block(), "    "))
    assert "page.md:3:1: warning" in vecscope("docs", page).err


REFUSED = {
    "a backtick in the alt text": (block(alt="`v`"), "page.md:1:"),
    "a brace that never closes": ("```{.vecscope name=a\n(1, 2)\n```\n", "page.md:1:"),
    "a fence that outlasts its list item": ("- " + block(), "page.md:1:"),
    "a repeated name": (block() + "\n" + block(scene="(3, 4)"), "page.md:5:"),
    "names that differ in case": (block() + "\n" + block(name="Sum"), "page.md:5:"),
    "a name outside the folder": (block(name="../../escaped"), "page.md:1:"),
    "a name in another folder": (block(name="sub/figure"), "page.md:1:"),
    "a fence that never closes": ("Text\n\n" + block().removesuffix("```\n"), "page.md:3:"),
    "an error in a later block": (block() + "\n" + block("other", scene="a = 1\nb = nowhere"), "page.md:7:5:"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_line_and_writes_nothing(vecscope, name):
    text, place = REFUSED[name]
    assert place in vecscope("docs", vecscope.write("guide/page.md", text), status=1).err
    assert files(vecscope) == {"guide/page.md": text.encode()}


def test_two_pages_of_a_folder_cannot_share_a_name(vecscope):
    for page in "one.md", "two.md":
        vecscope.write(page, block())
    assert "one.md:1" in vecscope("docs", ".", status=1).err


def test_nor_can_they_when_they_are_run_one_at_a_time(vecscope):
    vecscope("docs", vecscope.write("one.md", block()))
    vecscope.write("two.mdx", "\n" + block(name="Sum", scene="(3, 4)"))
    before = files(vecscope)
    assert "one.md:1" in vecscope("docs", "two.mdx", status=1).err
    assert "two.mdx:2" in vecscope("docs", "one.md", status=1).err
    assert files(vecscope) == before


def test_a_page_may_have_a_second_name(vecscope):
    (vecscope.folder / "index.md").symlink_to(vecscope.write("README.md", block()))
    vecscope("docs", ".")
    vecscope("docs", "index.md", "--check")


def test_a_renamed_figure_keeps_one_picture(vecscope):
    page = vecscope.write("page.md", block())
    vecscope("docs", page)
    page.write_text(page.read_text().replace("name=sum", "name=total"))
    vecscope("docs", page)
    assert page.read_text().count("<picture>") == 1 and "sum" not in page.read_text()


def test_alt_text_stays_text(vecscope):
    page = vecscope.write("page.md", block(alt=r"a < b & \"c\"><b>"))
    vecscope("docs", page)
    assert [tag for tag, _ in elements(page)][-3:] == ["picture", "source", "img"]
    assert elements(page)[-1][1]["alt"] == 'a < b & "c"><b>'


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("page.md", "2 * a", "-a"),
        ("page.md", 'sum alt="Two', 'sum alt="Some'),
        ("common.scene", "(1, 2)", "(2, 1)"),
        ("figures/sum.dark.svg", "<svg", "<svg "),
    ],
    ids=["scene", "alt text", "included file", "figure"],
)
def test_check_fails_on_a_change_writes_nothing_and_passes_after_a_run(vecscope, file, old, new):
    vecscope.write("common.scene", "a = (1, 2)\n")
    page = vecscope.write("page.md", block(scene='include "common.scene"\nb = 2 * a'))
    assert "missing" in vecscope("docs", page, "--check", status=1).err
    vecscope("docs", page)
    vecscope.write(file, (vecscope.folder / file).read_text().replace(old, new))
    before = files(vecscope)
    assert "stale" in vecscope("docs", page, "--check", status=1).err
    assert files(vecscope) == before
    vecscope("docs", page)
    vecscope("docs", page, "--check")
    assert page.read_text().count("<picture>") == 1
