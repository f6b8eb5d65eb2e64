"""The pages that `vecscope docs` writes show their figures in the sites that real generators build from them."""

import sys
from html.parser import HTMLParser
from urllib.parse import unquote

import pytest
from support.compiler import run
from support.pictures import pixels

ALT = r'a "b" <i>c</i> & &amp; *d* _e_ [f](g) {h} \(j\) $k$ x:y -- ü'
QUOTED_ALT = ALT.replace('"', r"\"")
RELEASED_PICTURE = """<picture>
  <source media="(prefers-color-scheme: dark)" srcset="figures/old.dark.svg">
  <img alt="old" src="figures/old.light.svg">
</picture>
"""


def fence(name, indent="", info=None):
    lines = ["```" + (info or f'vecscope name={name} alt="{name}"'), "figure {size: (80, 60)}", "v = (1, 2)", "```"]
    return "".join(f"{indent}{line}\n" for line in lines)


PAGE = "\n".join(
    [
        "# A page\n",
        fence("plain") + "Words straight after it.\n",
        fence("braced", info='{.vecscope name=braced alt="braced"}'),
        fence("odd", info=f'vecscope name=odd.é alt="{QUOTED_ALT}"'),
        fence("old") + "\n" + RELEASED_PICTURE,
    ]
)
PAGE_ALTS = ["plain", "braced", ALT, "old"]
LIST = "1. First\n\n" + fence("listed", "    ") + "\n2. Second\n\n"


class BuiltPage(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.images, self.code, self.words, self.is_code = [], "", "", False
        self.feed(path.read_text())
        for image in self.images:
            assert (path.parent / unquote(image["src"])).read_text().startswith("<svg")

    def handle_starttag(self, tag, attributes):
        self.is_code = self.is_code or tag == "pre"
        assert tag != "source"
        if tag == "img":
            self.images.append(dict(attributes))

    def handle_endtag(self, tag):
        self.is_code = self.is_code and tag != "pre"

    def handle_data(self, data):
        if self.is_code:
            self.code += data
        else:
            self.words += data

    @property
    def alts(self):
        return [image["alt"] for image in self.images]


def update(vecscope):
    assert vecscope("docs", ".").err == ""
    assert vecscope("docs", ".", "--check").err == ""


def test_mkdocs(vecscope):
    vecscope.write("mkdocs.yml", "site_name: A site\nmarkdown_extensions: [admonition]\n")
    readme = vecscope.write("README.md", fence("top"))
    vecscope.write("docs/index.md", PAGE)
    vecscope.write("docs/guide/deep.md", PAGE)
    vecscope.write("docs/nested.md", LIST + "!!! note\n\n" + fence("noted", "    "))
    update(vecscope)
    run(sys.executable, "-m", "mkdocs", "build", "--strict", "-q", "-f", vecscope.folder / "mkdocs.yml")
    for path in "index.html", "guide/deep/index.html":
        page = BuiltPage(vecscope.folder / "site" / path)
        assert page.alts == PAGE_ALTS
        assert page.code.count("v = (1, 2)") == len(PAGE_ALTS) and "vecscope" not in page.words
    assert BuiltPage(vecscope.folder / "site/nested/index.html").alts == ["listed", "noted"]
    assert "<picture>" in readme.read_text()


def test_sphinx_with_myst_and_no_warning(vecscope):
    vecscope.write("source/conf.py", 'extensions = ["myst_parser"]\n')
    vecscope.write("source/index.md", PAGE + "\n```{toctree}\nguide/deep\n```\n")
    shown_only = f"````{{code-block}} text\n{fence('shown')}````\n"
    vecscope.write("source/guide/deep.md", f"{PAGE}\n{LIST}````{{note}}\n{fence('noted')}````\n\n{shown_only}")
    update(vecscope)
    run(sys.executable, "-m", "sphinx", "-W", "-q", vecscope.folder / "source", vecscope.folder / "site")
    assert BuiltPage(vecscope.folder / "site/index.html").alts == PAGE_ALTS
    deep = BuiltPage(vecscope.folder / "site/guide/deep.html")
    assert deep.alts == [*PAGE_ALTS, "listed", "noted"] and "vecscope" not in deep.words


@pytest.mark.parametrize(
    ("files", "page", "picture"),
    [
        ([], "docs/a.md", "<picture>"),
        (["mkdocs.yaml"], "pages/sub/a.md", "![a](figures/a.light.svg)"),
        (["mkdocs.yml", "sub/.git"], "sub/docs/a.md", "<picture>"),
        (["mkdocs.yml", "book/book.toml", "book/src/SUMMARY.md"], "book/src/part/a.md", "![a](figures/a.auto.svg)"),
        (["book.toml", "src/SUMMARY.md"], "a.md", "<picture>"),
        (["docusaurus.config.ts"], "docs/a.md", "![a](./figures/a.auto.svg)"),
        ([], "a.mdx", "![a](./figures/a.auto.svg)"),
    ],
)
def test_the_generator_is_found_from_the_nearest_configuration(vecscope, files, page, picture):
    for name in files:
        vecscope.write(name, "")
    path = vecscope.write(page, fence("a"))
    update(vecscope)
    assert f"\n\n{picture}\n" in path.read_text()


def test_a_page_keeps_one_picture_from_generator_to_generator(vecscope):
    closed_by_hand = RELEASED_PICTURE.replace('svg">', 'svg" />').replace("srcset", "\n    srcSet")
    page = vecscope.write("a.md", f"{fence('old')}\n{closed_by_hand}\n{RELEASED_PICTURE}\n![mine](mine.svg)\n")
    for generator in "mdx", "mkdocs", "sphinx", "mdbook", "github":
        vecscope("docs", page, "--generator", generator)
        text = page.read_text()
        assert text.count("old.light.svg") + text.count("old.auto.svg") == 1 and text.endswith(
            "\n\n![mine](mine.svg)\n"
        )
    assert RELEASED_PICTURE in text


def test_mdx_has_no_indented_code_and_comments_of_its_own(vecscope):
    vecscope.write("a.mdx", f"<Tabs>\n  <Tab>\n\n{fence('a', '    ')}\n  </Tab>\n</Tabs>\n\n{{/*\n{fence('b')}*/}}\n")
    update(vecscope)
    figures = vecscope.folder / "figures"
    assert sorted(path.name for path in figures.iterdir()) == ["a.auto.svg", "a.dark.svg", "a.light.svg"]
    assert (pixels(figures / "a.auto.svg") == pixels(figures / "a.light.svg")).all()
    assert (figures / "a.dark.svg").read_text() in (figures / "a.auto.svg").read_text()
