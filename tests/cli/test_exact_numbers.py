"""Fractions and roots in the working: shown where they are exact, and never where they are merely near."""

import random
import re
from decimal import Decimal, getcontext

import pytest

getcontext().prec = 50


def results(vecscope, expressions, *options):
    """The last line of each expression's working."""
    scene = "".join(f"r{i} = {text}\n" for i, text in enumerate(expressions))
    out = vecscope("eval", "-", "--steps", *options, stdin=scene).out
    return [block.splitlines()[-1].strip() for block in re.split(r"^(?=r\d+ = )", out, flags=re.MULTILINE)[1:]]


def value_of(form):
    """Reads a form back to 50 digits."""
    code = re.sub(r"(\d)√", r"\1*√", form.replace("−", "-"))
    code = re.sub(r"√D\((\d+)\)", r"D(\1).sqrt()", re.sub(r"\d+", r"D(\g<0>)", code))
    return eval(code, {"D": Decimal})


def test_each_form_is_written_as_a_book_has_it(vecscope):
    forms = {
        "16 / sqrt(920)": "8/√230 ≈ 0.5275",
        "1 / sqrt(2)": "√2/2 ≈ 0.7071",
        "(2 + sqrt(20)) / 4": "(1 + √5)/2 ≈ 1.618",
        "sqrt(12)": "2√3 ≈ 3.464",
        "1/3 - 3/4": "−5/12 ≈ −0.4167",
        "sqrt(8) - 3": "−3 + 2√2 ≈ −0.1716",
        "cos(pi / 6)": "√3/2 ≈ 0.8660",
        "sqrt(2) * sqrt(2)": "2",
    }
    assert [line.rsplit(" = ", 1)[1] for line in results(vecscope, forms)] == list(forms.values())


@pytest.mark.parametrize(
    ("typed", "options"),
    [("0.1 / 0.3", []), ("length((0.5, 0.5))", []), ("length((1, 1))", ["--numbers", "float32"])],
)
def test_decimals_and_float32_stay_decimal(vecscope, typed, options):
    assert re.search(r" = [\d.]+$", results(vecscope, [typed], *options)[0])


def test_a_form_that_is_shown_is_the_value(vecscope):
    draw = random.Random(17).randint
    cases = []
    for _ in range(300):
        a, b, r, c = draw(-9, 9), draw(1, 4), draw(2, 60), draw(1, 9)
        root = Decimal(r).sqrt()
        cases += [
            (f"({a} + {b} sqrt({r})) / {c}", (a + b * root) / c),
            (f"{a} / sqrt({r})", a / root),
            # These are near a simple form, but are not one.
            (f"sqrt({r}) + 1 / 10^{c + 3}", root + Decimal(10) ** -(c + 3)),
            (f"sqrt({r}) + sqrt({r + c})", root + Decimal(r + c).sqrt()),
        ]
    shown = 0
    for line, (typed, value) in zip(results(vecscope, [typed for typed, _ in cases]), cases, strict=True):
        if form := re.search(r"([^=]+) ≈ ", line):
            shown += 1
            assert abs(value_of(form[1].strip()) - value) < Decimal("1e-40"), (typed, line)
    assert shown > 480
