"""The same algorithms in float32 and in fixed point."""

import numpy as np
import pytest
from support.values import call


def test_float32_rounds_each_operation(vecscope):
    triples = np.random.default_rng(3).normal(size=(50, 3)).astype(np.float32)
    values = vecscope.each(
        [f"({float(a)}) * ({float(b)}) + ({float(c)})" for a, b, c in triples], "--numbers", "float32"
    )
    assert [np.float32(value) for value in values] == [a * b + c for a, b, c in triples]
    assert vecscope.each(["16777216 + 1"], "--numbers", "float32") == [16777216]


@pytest.mark.parametrize(("mode", "one"), [("fixed", 10_000), ("q16", 65_536)])
def test_fixed_point_is_integer_arithmetic_that_truncates_toward_zero(vecscope, mode, one):
    def quotient(a, b):
        return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)

    expected = {}
    for a, b, c, d in np.random.default_rng(4).integers(-50 * one, 50 * one, (40, 4)).tolist():
        expected[f"({a / one}) * ({b / one})"] = quotient(a * b, one) / one
        expected[f"({a / one}) / ({b / one})"] = quotient(a * one, b) / one
        dot = quotient(a * c, one) + quotient(b * d, one)
        expected[call("dot", (a / one, b / one), (c / one, d / one))] = dot / one
    assert dict(zip(expected, vecscope.each(list(expected), "--numbers", mode), strict=True)) == expected


@pytest.mark.parametrize(
    ("mode", "expression"),
    [("fixed", "1e9 * 1e9"), ("fixed", "9e14 + 9e14"), ("q16", "200 * 200"), ("q16", "dot((150, 150), (150, 150))")],
)
def test_overflow_is_undefined_with_its_reason(vecscope, mode, expression):
    report = vecscope.report(f"a = {expression}\nb = a - 1\n", "--numbers", mode)
    assert report["values"] == {"a": None, "b": None}
    (warning,) = report["diagnostics"]
    assert "overflow" in warning["message"]


def test_float32_closes_a_gap_that_float64_sees(vecscope):
    query = ["intersect(ray((1000.00002, 0, 5), (0, 0, -1)), aabb((999, -1, 0), (1000, 1, 1))).hit"]
    assert vecscope.each(query) == [False]
    assert vecscope.each(query, "--numbers", "float32") == [True]


CROWD = """
balls = [particle((i, j, 0), (2 - i + j / 8, 2 - j - i / 4, 0), mass: 1 + i % 2) for i in range(5) for j in range(5)]
run = simulate(balls, gravity: (0, -1, 0), dt: 0.02, steps: 150, restitution: 0.9)
checksum = run.checksum
collisions = run.collisions
"""


@pytest.mark.parametrize(("mode", "checksum"), [("fixed", "4fbf7c59f7241ff1"), ("q16", "0fc981de4d7dd6a8")])
def test_a_fixed_point_simulation_is_the_same_in_every_build(vecscope, mode, checksum):
    """The constants were recorded from the program; what they test is that every compiler and build type agrees."""
    options = ["--numbers", mode, "--only", "checksum", "--only", "collisions"]
    values = vecscope.values(CROWD, *options)
    assert values["collisions"] > 5
    assert values["checksum"] == checksum
    assert vecscope.values(CROWD.replace("0.9", "0.8999"), *options)["checksum"] != checksum


def test_elastic_collisions_keep_momentum_and_energy(vecscope):
    values = vecscope.values(CROWD, "--set", "run=simulate(balls, dt: 0.02, steps: 150)")

    def totals(particles):
        masses = np.array([[particle["mass"]] for particle in particles])
        velocities = np.array([particle["velocity"] for particle in particles])
        return [*(masses * velocities).sum(axis=0), (masses * velocities**2).sum()]

    assert values["collisions"] > 5
    assert totals(values["run"]["particles"]) == pytest.approx(totals(values["balls"]), abs=1e-9)
