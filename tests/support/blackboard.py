"""Reads a printed working back as a reader would: as numbers, vectors, matrices and formulas in λ."""

import cmath
import re
from fractions import Fraction

import numpy as np

POWERS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
TOKEN = re.compile(r"\d+\.?\d*(?:e[-+]?\d+)?|det|[xRv]\d+|\*\*\d+|\S")


def workings(vecscope, expressions: list[str]) -> list[list[str]]:
    """The lines of each one's working, from one run."""
    scene = "".join(f"item{index} = {expression}\n" for index, expression in enumerate(expressions))
    blocks = re.split(r"^item\d+ = .*\n", vecscope("eval", "--steps", "-", stdin=scene).out, flags=re.MULTILINE)[1:]
    assert len(blocks) == len(expressions)
    return [[line.strip() for line in block.splitlines()] for block in blocks]


def _determinant(rows):
    if len(rows) == 1:
        return rows[0][0]
    return sum(
        (-1) ** i * x * _determinant([row[:i] + row[i + 1 :] for row in rows[1:]]) for i, x in enumerate(rows[0])
    )


def read(text: str, **names):
    """Fractions stay exact. Things side by side are multiplied, and a root takes the next number or bracket."""
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda power: "**" + power[0].translate(POWERS), text)
    text = re.sub(r"√(\d+)", r"√(\1)", text.translate(SUBSCRIPTS).replace("−", "-").replace("|", ","))
    code = ""
    ends_operand = False
    for token in TOKEN.findall(text):
        starts_operand = token[0].isalnum() or token in "(√"
        code += "*" * (ends_operand and starts_operand)
        code += f"F('{token}')" if token[0].isdigit() else {"√": "sqrt", "÷": "/"}.get(token, token)
        ends_operand = token != "det" and (token[0].isalnum() or token in ")]" or token.startswith("**"))
    known = {"F": Fraction, "sqrt": cmath.sqrt, "i": 1j, "det": type("Bars", (), {"__class_getitem__": _bars})}
    return eval(code, {"__builtins__": {}}, known | names)


def _bars(_, rows):
    return _determinant([rows] if isinstance(rows, list) else list(rows))


def matrices_in(line: str) -> list[np.ndarray]:
    return [np.array(read(text), dtype=object) for text in re.findall(r"\[\[.*?\]\]", line)]


def vectors_in(line: str, letter: str) -> list[np.ndarray]:
    """Each one that is given a name with this letter."""
    found = []
    for match in re.finditer(rf"\b{letter}[₀-₉]+ = \(", line):
        end, depth = match.end(), 1
        while depth:
            depth += {"(": 1, ")": -1}.get(line[end], 0)
            end += 1
        found.append(np.array(read(f"[{line[match.end() : end - 1]}]"), dtype=complex))
    return found
