"""`eval --steps`: each kind of query shows the numbers that decided it."""

import re

import pytest

# For each expression, patterns that lines of its working match, in this order.
WORKINGS = {
    "dot((1, 2, 3), (4, 5, 6))": [r"1·4 \+ 2·5 \+ 3·6 = 32$"],
    "cross((1, 2, 3), (4, 5, 6))": [r"2·6 − 3·5.* = \(−3, 6, −3\)$"],
    "angle((2, 0), (0, 3))": [r"acos.*90°"],
    "intersect(ray((3, 1, 9), (0, 0, -1)), triangle((0, 0, 2), (6, 0, 2), (0, 4, 2)))": [
        r"^e₁ = .* = \(6, 0, 0\)$",
        r"^e₂ = .* = \(0, 4, 0\)$",
        r"^det = .* = 24$",
        r"^u = .* = 0.5$",
        r"^v = .* = 0.25$",
        r"^t = .* = 7$",
    ],
    "intersect(ray((6, 1, 9), (0, 0, -1)), triangle((0, 0, 2), (6, 0, 2), (0, 4, 2)))": [r"^u \+ v ≤ 1.*✗ by 0.25$"],
    "intersect(ray((-2, -3, -8), (1, 1, 2)), aabb((0, 0, 0), (5, 3, 8)))": [
        r"^x slab.* = \(2, 7\)$",
        r"^y slab.* = \(3, 6\)$",
        r"^z slab.* = \(4, 8\)$",
        r"4 ≤ 6 +✓ by 2$",
    ],
    "intersect(ray((-2, -9, 1), (1, 1, 0)), aabb((0, 0, 0), (5, 3, 8)))": [r"9 ≤ 7 +✗ by 2$"],
    "intersect(ray((-20, 5, 0), (1, 0, 0)), sphere((0, 0, 0), 13))": [r"^Δ = .* = 144$", r"^t₁.* = 8$", r"^t₂.* = 32$"],
    "intersect(ray((-20, 5, 0), (1, 0, 0)), sphere((0, 0, 0), 4))": [r"^Δ ≥ 0.*✗ by 9$"],
    "intersect(ray((-9, 3, 4), (1, 0, 0)), cylinder((0, 0, 0), (0, 0, 9), 5))": [
        r"^Δ = .* = 16$",
        r"^t₁.* = 5$",
        r"^t₂.* = 13$",
    ],
    "intersect(ray((-9, 3, 4), (1, 0, 0)), capsule((0, 0, 0), (0, 0, 9), 5))": [r"^Δ.* = 16$", r"^t₁.* = 5$"],
    "intersect(segment((0, 0), (8, 0)), segment((2, -3), (2, 1)))": [
        r"^det = .* = 32$",
        r"opposite signs",
        r"Cramer",
        r"^t = .* = 0.25$",
        r"^s = .* = 0.75$",
    ],
    "contains(triangle((0, 0), (5, 0), (0, 5)), (1, 2))": [
        r"×.* = \(0, 0, 10\)$",
        r"×.* = \(0, 0, 10\)$",
        r"×.* = \(0, 0, 5\)$",
    ],
    "intersect(obb((0, 0, 0), (1, 2, 1)), aabb((-1, 5, -1), (1, 6, 1)))": [r"^axis = .*\(0, 1, 0\)$", r"✗ by 3$"],
    "cylinder((1, 2, 3), (1, 6, 3), 0.5)": [r"^z × d = .* = \(−1, 0, 0\)$", r"acos\(0\).*90°$", r"^model = "],
    "cylinder((0, 0, 0), (0, 0, -2), 0.5)": [r"✗", r"180°$", r"^model = "],
    "unproject(camera(mat4(1), perspective(90°, 1, 1, 9), (0, 0, 400, 400)), (300, 50))": [r"0\.5", r"0\.75"],
}


@pytest.fixture(scope="module")
def steps(module_vecscope):
    scene = "".join(f"e{index} = {expression}\n" for index, expression in enumerate(WORKINGS))
    found = module_vecscope.report(scene, "--steps")["steps"]
    return {expression: found[f"e{index}"] for index, expression in enumerate(WORKINGS)}


@pytest.mark.parametrize("expression", WORKINGS)
def test_working(steps, expression):
    remaining = iter(steps[expression])
    for pattern in WORKINGS[expression]:
        assert any(re.search(pattern, line) for line in remaining), f"{pattern} in\n" + "\n".join(steps[expression])


def test_the_working_is_printed_under_its_value_only_when_asked_for(vecscope):
    scene = "d = dot((1, 2), (3, 4))"
    assert vecscope("eval", "-e", scene).out == "d = 11\n"
    value, *working = vecscope("eval", "-e", scene, "--steps").out.splitlines()
    assert value == "d = 11"
    assert working[-1].startswith("    ") and working[-1].endswith("1·3 + 2·4 = 11")
