"""Random expression trees, written in random blackboard spellings, against NumPy's value of the tree."""

import os
import random

import numpy as np
from numpy.testing import assert_allclose

NAMES = {
    "number": {"s": 2.0, "k": -1.5, "λ": 0.75},
    "vector": {"u": np.array([1.0, -2]), "v": np.array([0.5, 3])},
    "matrix": {"A": np.array([[1.0, 2], [-1, 0.5]]), "B": np.array([[0.0, -1], [2, 1.5]])},
}
GIVEN = "s = 2\nk = -1.5\nλ = 0.75\nu = (1, -2)\nv = (0.5, 3)\nA = [[1, 2], [-1, 0.5]]\nB = [[0, -1], [2, 1.5]]"
SUM, PRODUCT, POWER, ATOM = range(4)


class Writer:
    """Each method gives a text, how tightly it binds, and its value."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def spelled(self, forms, *parts):
        return self.random.choice(forms.split("  ")).format(*parts)

    def operand(self, kind, depth, tightness):
        text, binds, value = self.make(kind, depth - 1)
        return (text if binds >= tightness else f"({text})"), value

    def product(self, left_kind, right_kind, depth):
        (a, x), (b, y) = self.operand(left_kind, depth, PRODUCT), self.operand(right_kind, depth, POWER)
        text = f"{a} * {b}" if b[0].isdigit() or b[0] in "[|" else self.spelled("{} {}  {} {}  {} * {}", a, b)
        return text, PRODUCT, np.dot(x, y)

    def entries(self, count, depth):
        # A space within an entry would part it, so only one without needs no brackets.
        made = [self.make("number", depth - 2) for _ in range(count)]
        texts = [f"({text})" if " " in text else text for text, _, _ in made]
        signs = [self.random.choice([1, -1]) for _ in made]
        return ["-" * (sign < 0) + text for sign, text in zip(signs, texts, strict=True)], np.array(
            [sign * value for sign, (_, _, value) in zip(signs, made, strict=True)]
        )

    def make(self, kind, depth):
        choice = self.random.randrange(8) if depth > 0 else -1
        if choice < 0:
            name, value = self.random.choice(list(NAMES[kind].items()))
            digit = self.random.randint(1, 4)
            return (str(digit), ATOM, float(digit)) if kind == "number" and digit < 3 else (name, ATOM, value)
        if choice == 0:
            (a, x), (b, y) = self.operand(kind, depth, SUM), self.operand(kind, depth, PRODUCT)
            if self.random.random() < 0.5:
                return f"{a} + {b}", SUM, x + y
            return self.spelled("{} - {}  {} − {}", a, b), SUM, x - y
        if choice == 1:
            return self.product("number", kind, depth)
        return getattr(self, kind)(choice, depth)

    def number(self, choice, depth):
        if choice < 4:
            a, x = self.operand("vector", depth, SUM)
            return self.spelled("|{}|  ‖{}‖  norm({})", a), ATOM, np.linalg.norm(x)
        if choice == 4:
            a, x = self.operand("number", depth, SUM)
            # Doubled bars are a norm.
            return f"| {a} |" if a[0] == a[-1] == "|" else f"|{a}|", ATOM, abs(x)
        if choice == 5:
            a, x = self.operand("number", depth, ATOM)
            return self.spelled("{}²  {}^2", a), POWER, x * x
        if choice == 6:
            a, x = self.operand("matrix", depth, SUM)
            return self.spelled("|{}|  Det({})", a), ATOM, np.linalg.det(x)
        (a, x), (b, y) = self.operand("vector", depth, ATOM), self.operand("vector", depth, POWER)
        return self.spelled("{}^T {}  {}' {}  {}ᵀ {}", a, b), PRODUCT, x @ y

    def vector(self, choice, depth):
        if choice < 6:
            return self.product("matrix", "vector", depth)
        texts, values = self.entries(2, depth)
        return self.spelled("[{}; {}]  ⟨{}, {}⟩  ([{} {}]')", *texts), ATOM, values

    def matrix(self, choice, depth):
        if choice == 2:
            return self.product("matrix", "matrix", depth)
        if choice == 3:
            a, x = self.operand("matrix", depth, ATOM)
            return self.spelled("{}^T  {}'  {}ᵀ", a), POWER, x.T
        if choice == 4:
            a, x = self.operand("matrix", depth, SUM)
            return f"{a} - λ I", SUM, x - 0.75 * np.eye(2)
        if choice == 5:
            (a, x), (b, y) = self.operand("vector", depth, PRODUCT), self.operand("vector", depth, ATOM)
            return f"{a} {b}^T", PRODUCT, np.outer(x, y)
        texts, values = self.entries(4, depth)
        return self.spelled("[{} {}; {} {}]  [{}, {}; {}, {}]", *texts), ATOM, values.reshape(2, 2)


def test_random_expressions_have_the_value_of_their_tree(vecscope):
    writer = Writer(17)
    count = int(os.environ.get("VECSCOPE_RANDOM_CASES", "900"))
    cases = [writer.make(list(NAMES)[i % 3], 1 + i % 4) for i in range(count)]
    scene = GIVEN + "".join(f"\nr{i} = {text}" for i, (text, _, _) in enumerate(cases))
    report = vecscope.report(scene, status=None)
    first = GIVEN.count("\n") + 2
    assert [(cases[d["line"] - first][0], d["message"]) for d in report["diagnostics"]] == []
    for i, (text, _, value) in enumerate(cases):
        assert_allclose(report["values"][f"r{i}"], value, rtol=1e-9, atol=1e-7, err_msg=text)
