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
    "intersect(line((0, 0, 0), (2, 0, 0)), line((1, 5, 3), (1, 9, 3)))": [
        r"reads 0 = 3, which is false$",
        r"^distance = .* = 3$",
    ],
    "distance(line((0, 0, 0), (2, 0, 0)), line((1, 5, 3), (1, 9, 3)))": [
        r"^n = .* = \(0, 0, 8\)$",
        r"^distance = .* = 3$",
    ],
    "distance(segment((0, 0), (2, 0)), segment((5, 4), (5, 9)))": [r"✗", r"starts at an end", r"^distance = .* = 5$"],
    "distance(plane((0, 0, 1), (0, 0, 2)), plane((4, 4, 6), (0, 0, -1)))": [r"parallel", r"^distance = .* = 5$"],
    "distance((3, 4, 0), sphere((0, 0, 0), 1))": [r"^nearest = .* = \(0.6, 0.8, 0\)$", r"^distance = .* = 4$"],
    "project((1, 2, 3), plane((0, 0, 1), (0, 0, 2)))": [r"^t = .* = 1$", r"^foot = .* = \(1, 2, 1\)$"],
    "reflect((3, 1), line((0, 0), (1, 1)))": [r"^foot = .* = \(2, 2\)$", r"^image = .* = \(1, 3\)$"],
    "intersect(ray((0, 0, 4), (0, 1, -2)), plane((0, 0, 0), (0, 0, 1)))": [r"^t = h / \(d · n\) = .* = 2$"],
    "intersect(ray((0, 5, 0), (1, 0, 0)), scale((3, 2, 1)) * sphere((2, 0, 0), 1))": [r"^gap = .* = 3$"],
    "intersect(ray((-5, 0, 1), (1, 0, 0)), cone((0, 0, 2), (0, 0, 0), 2))": [r"^t₁ = .*√.* = 4$", r"^t₂ = .*√.* = 6$"],
    "intersect(cylinder((0, 0, 0), (0, 0, 2), 1), aabb((3, -1, 0), (4, 1, 1)))": [
        r"^axis = .* = \(1, 0, 0\)$",
        r"^end of the first ≥ start of the second: +1 ≥ 3 +✗ by 2$",
    ],
    "intersect(cylinder((0, 0, 0), (0, 0, 2), 1), aabb((0.75, -1, 0), (4, 1, 1)))": [
        r"a point of both",
        r"^depth = .* = 0.25$",
    ],
    "contains(plane((0, 0, 0.3), (0, 0, 1)), (0, 0, 0.1 + 0.2))": [r"✓ within rounding$"],
    "nearest(intersect(ray((0, 0), (1, 0)), [sphere((i, 12 - i), 1) for i in range(10)]))": [
        r"item 9",
        r"^C = \(9, 3, 0\)$",
        r"item 9 misses by the least",
        r"^gap = 2$",
    ],
    "nearest(intersect(ray((0, 0), (1, 0)), [sphere((40 - 3 * i, 0), 1) for i in range(10)])).t": [
        r"item 9",
        r"^hit at t = 12$",
    ],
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


def test_the_working_uses_the_names_of_the_scene(vecscope):
    scene = """
        P = point(1, 2, 3)
        Q = point(2, 2, 4)
        L = line(P, Q)
        named = intersect(L, line(Q + (0, 1, 0), point(9, 9, 9)))
        T = triangle(Q, (0, 0, 0), P)
        A = point(5, 5, 5)
        clash = contains(T, A)
        other = contains(triangle((0, 0), (1, 0), (0, 1)), A)
    """
    steps = vecscope.report(scene, "--steps")["steps"]
    assert {"P = (1, 2, 3)", "Q₀ = (2, 3, 4)"} < set(steps["named"])
    assert any(line.startswith("w = Q₀ − P = ") for line in steps["named"])
    assert {"Q = (2, 2, 4)", "B = (0, 0, 0)", "P = (1, 2, 3)"} < set(steps["T"])
    assert {"A = (5, 5, 5)", "Q = (2, 2, 4)", "P = (1, 2, 3)"} < set(steps["clash"])
    assert {"A = (5, 5, 5)", "A₀ = (0, 0, 0)"} < set(steps["other"])
