"""Text is set as it was written, or the place where it is not is reported."""

import random
import re
from xml.etree import ElementTree

import pytest
from support.compiler import run

BARE = "figure {size: (900, 300), axes: false, grid: false}\n"
PLACES = {
    "label": '(1, 2) {{label: "{}"}}',
    "list of labels": '[(1, 2), (2, 1)] {{label: ["fine", "{}"]}}',
    "text": 'text((0, 0), "{}")',
    "list of texts": '[text((i, 0), "{}") for i in range(3)]',
    "caption of an earlier step": '(1, 2) {{step: 1, note: "{}"}}\n(2, 1) {{step: 2}}',
    "readout": 'k = 1 {{readout: "{}"}}',
    "title": 'figure {{title: "{}"}}',
    "pane's title": 'view {{title: "{}"}}',
}
WRONG = [
    r"$\thetaa$",
    r"$\frac{1}$",
    r"$x^2^3$",
    r"$x__1$",
    r"$\left x \right)$",
    r"$a \rightharpoonup b$",
    r"$\text{\alpha}$",
    r"$\'e$",
    r"$\mathcal{h}$",
    r"$\begin{array}{p{2cm}} 1 \end{array}$",
    r"$\begin{matrix} 1 \\[2pt] 2 \end{matrix}$",
    r"$a \\ b$",
    r"$\sqrt[3 x$",
    r"$t = {pi:.2f}$",
    r"$\val{1 +}$",
    r"$$x$$",
    r"$x^2",
    r"$5 or $6",
    r"\theta",
    r"\nabla f",
    r"\(x\)",
    "{pi:.2q}",
    "{1 +}",
    "{pi",
]
RIGHT = [
    r"$\sqrt[n+1]{x} \binom{n}{i} \mathcal{H} M^\mathsf{T} x_1^2 f'^2 \{a\} 5\%$",
    r"$\left< a \right. \text{a\,b\_c} \textcolor{red}{x}$",
    r"{{1, 2}} \{3\} 50\% costs \$5, A \ B",
    "costs $5",
    r"a\\$x$\n{pi}",
]


def warned_lines(error):
    return [int(line) for line in re.findall(r":(\d+):\d+: warning", error)]


@pytest.mark.parametrize("place", PLACES)
def test_wrong_text_is_reported_wherever_it_stands_and_fails_the_check(vecscope, place):
    for text, culprit in (r"see $a + \thetaa$", "\\thetaa"), ("see {1 +}", "{1 +}"):
        scene = PLACES[place].format(text)
        page = vecscope.write("page.md", f"```vecscope name=a\n{scene}\n```\n")
        assert f"page.md:2:{scene.index(culprit) + 1}: warning" in vecscope("docs", page).err
        assert "stale" not in vecscope("docs", page, "--check", status=1).err


def test_each_kind_of_wrong_text_is_reported_and_no_right_one(vecscope):
    scene = "".join(f'text((0, {row}), "{text}")\n' for row, text in enumerate(WRONG + RIGHT))
    error = vecscope("render", "-", "-o", "a.svg", stdin=scene).err
    assert [(WRONG + RIGHT)[line - 1] for line in warned_lines(error)] == WRONG


@pytest.mark.parametrize(
    "scene",
    [
        'view {axes: ["$\\bad$", "y"]}\n(1, 2)',
        '(1, 2) {label: name}\nname = "k is {k}"\nk = 2',
        '(1, 2) {label: if(step == 1, "$\\bad$", "fine")}\n(2, 1) {step: 2}',
    ],
    ids=["an axis", "a text from another line", "only at another step"],
)
def test_wrong_text_is_found_behind_a_name_or_a_choice(vecscope, scene):
    assert warned_lines(vecscope("render", "-e", scene, "-o", "a.pdf").err) == [1]


def shown(vecscope, texts):
    return [value["text"] for value in vecscope.each([f'text((0, 0), "{text}")' for text in texts])]


def test_formats_mean_what_they_do_in_python(vecscope):
    chance = random.Random(1)
    cases = [
        (
            chance.uniform(-1, 1) * 10 ** chance.randint(-4, 7),
            f"{chance.choice(['', '+'])}.{chance.randint(0, 9)}{kind}",
        )
        for kind in "feg%" * 100
    ]
    expected = [re.sub(r"e([+-]\d+)", lambda e: f"e{int(e[1])}", format(x, spec)) for x, spec in cases]
    expected = [
        format(0.0, spec) if not re.search("[1-9]", text) else text
        for text, (_, spec) in zip(expected, cases, strict=True)
    ]
    assert shown(vecscope, [f"{{{x!r}:{spec}}}" for x, spec in cases]) == [text.replace("-", "−") for text in expected]


def test_a_format_serves_angles_vectors_and_math(vecscope):
    texts = ["{angle((1, 0), (1, 1)):.1f}", "{(1, -0.001):.2f}", r"$\val{1234:.1e}$", "{if(true, 1, 2) : .1f}"]
    assert shown(vecscope, texts) == ["45.0°", "(1.00, 0.00)", "${1.2{×}10^{3}}$", "1.0"]
    assert ":1:16: error" in vecscope("eval", "-e", 'text((0, 0), "{true:.2f}")', status=1).err


def boxes(vecscope, text, place='text((0, 0), "{}")'):
    """Each word that a PDF reader finds, with its left, top, right and bottom."""
    pdf = vecscope.render(BARE + place.format(text) + "\n", "text.pdf")
    words = ElementTree.fromstring(run("pdftotext", "-bbox", pdf, "-")).iterfind(".//{*}word")
    return {word.text: [float(word.get(side)) for side in ("xMin", "yMin", "xMax", "yMax")] for word in words}


@pytest.mark.parametrize("place", ["label", "title", "caption of an earlier step"])
def test_a_text_breaks_where_it_asks_to(vecscope, place):
    found = boxes(vecscope, r"first\nsecond \\ third", PLACES[place])
    assert found["first"][1] + 8 < found["second"][1] < found["third"][1] - 8


def test_ligatures_and_accents_can_be_copied_from_a_pdf(vecscope):
    words = "office fluff affine baffle -> é"
    pdf = vecscope.render(f'{BARE}figure {{title: "{words}"}}\ntext((0, 0), "{words}")\n', "text.pdf")
    assert run("pdftotext", pdf, "-").count(words) == 2


def test_an_array_aligns_its_columns(vecscope):
    found = boxes(vecscope, r"$\begin{array}{l|r} 1 & 2 \\ 3333 & 4444 \end{array}$")
    assert found.keys() == {"1", "2", "3333", "4444"}
    assert found["1"][0] == pytest.approx(found["3333"][0], abs=0.1)
    assert found["2"][2] == pytest.approx(found["4444"][2], abs=0.1)


@pytest.mark.parametrize("place", ['text((0, 0), "{}")', 'figure {{title: "{}"}}'], ids=["text", "title"])
@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        ("שלום 12 עולם", "םלוע 12 םולש"),
        ("left שלום עולם right", "left םלוע םולש right"),
        ("$77$ שלום one two עולם", "םלוע one two םולש 77"),
        ("שלום (1, −2) עולם −3", "−3 םלוע (1, −2) םולש"),
        (r"$\text{שלום עולם}$", "םלוע םולש"),
    ],
)
def test_words_of_both_directions_stand_in_their_order(vecscope, place, text, from_the_left):
    found = boxes(vecscope, text, place)
    assert " ".join(sorted(found, key=found.get)) == from_the_left
