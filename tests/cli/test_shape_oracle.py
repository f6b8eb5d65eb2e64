"""Every query on every kind of shape, against answers that are known by construction.

A shape's support function gives a point of it and a plane that touches it there. Whatever is put a known gap beyond
that plane is exactly that far away.
"""

from itertools import product

import numpy as np
import pytest
from numpy.linalg import norm
from support.shapes import (
    CONCAVE,
    CONVEX,
    FLAT,
    SETTINGS,
    SOLID,
    TRIALS,
    across,
    any_shape,
    generator,
    least_over_directions,
)
from support.values import call, unit

GAPS = [0, 0, 1e-9, 1e-5, 0.01, 3]
REGULAR = [name for name in SETTINGS if name not in ("flattened", "degenerate")]


class Trial:
    """Gathers queries, each with a function that checks its answer, and asks them all in one run."""

    def __init__(self, vecscope, name, purpose):
        self.vecscope, self.setting, self.random = vecscope, SETTINGS[name], generator(name, purpose)
        self.noise, self.scale = self.setting.noise, self.setting.scale
        self.cases = []

    def shape(self, kind):
        return any_shape(self.random, kind, self.setting)

    def gap(self):
        gap = self.random.choice(GAPS) * self.scale
        return max(gap, 30 * self.noise) if gap else 0

    def ask(self, query, check, *known):
        self.cases.append((query, check, known))

    def near(self, actual, expected, slack=1):
        return actual is not None and norm(np.subtract(actual, expected)) <= slack * self.noise

    def run(self):
        answers = self.vecscope.each([query for query, _, _ in self.cases], "--budget", 100)
        wrong = []
        for (query, check, known), answer in zip(self.cases, answers, strict=True):
            try:
                assert answer is not None, "undefined"
                check(answer, *known)
            except AssertionError as error:
                wrong.append(f"{query}\n  gave {answer}\n  {str(error).splitlines()[0]}")
        assert not wrong, f"{len(wrong)} of {len(answers)} are wrong:\n" + "\n".join(wrong[:4])

    def set_apart(self, first, second, gap):
        """Moves the second shape. Returns the direction from the first to it, and the first's nearest point."""
        direction = (first if self.random.random() < 0.5 else second).telling_direction(self.random)
        foot = first.extreme(self.random, direction)
        second.shift = np.zeros(3)
        second.shift = foot + gap * direction - second.extreme(self.random, -direction)
        return direction, foot

    def unbounded(self, kind, point, direction):
        """A line, ray, segment or plane that has the point, and nothing behind it along the direction."""
        if kind == "plane":
            return call("plane", point, direction)
        along = self.random.choice([1, 4]) * self.scale * unit(np.cross(direction, self.random.normal(size=3)))
        if kind == "line":
            return call("line", point - along, point + along / 2)
        if self.random.random() < 0.5:
            start, end = point - along, point + along / 2
            return call(kind, start, along if kind == "ray" else end)
        outward = along * self.random.integers(2) + self.scale * direction
        return call("ray", point, outward) if kind == "ray" else call("segment", point + outward, point)


def overlap_along(first, second, directions):
    return first.reach(directions) + second.reach(-directions)


@pytest.mark.parametrize("name", SETTINGS)
def test_convex_pairs_that_touch_or_stand_apart(vecscope, name):
    trial = Trial(vecscope, name, "apart")

    def check(answer, first, second, gap):
        assert answer["hit"] is bool(gap == 0), f"the gap is {gap}"
        assert answer["boundary"] is bool(gap == 0), "boundary"
        if gap == 0:
            assert answer["depth"] in (0, None), "depth"
        else:
            assert 0 < answer["gap"] <= gap + trial.noise, f"the gap is {gap}"
            shadows = overlap_along(first, second, np.array(answer["axis"]))
            # A direction between two points that are close together has few digits.
            blur = 1 + trial.scale * 1e-3 / gap if "sphere" in (first.kind, second.kind) else 1
            assert trial.near(-shadows, answer["gap"], blur), f"the shadows are {-shadows} apart"

    for kinds in list(product(CONVEX, repeat=2)) * 2 * TRIALS:
        first, second = map(trial.shape, kinds)
        gap = trial.gap()
        trial.set_apart(first, second, gap)
        trial.ask(call("intersect", first.text, second.text), check, first, second, gap)
    trial.run()


@pytest.mark.parametrize("name", SETTINGS)
def test_convex_pairs_that_overlap(vecscope, name):
    trial = Trial(vecscope, name, "overlap")
    measured = []

    def check(answer, first, second):
        assert answer["hit"], "they have a common point"
        least = least_over_directions(trial.random, lambda directions: overlap_along(first, second, directions))
        if name in REGULAR and first.kind in SOLID:
            assert not answer["boundary"], "that point is within a solid"
        if least < trial.noise / 1000:
            assert answer["boundary"], "they only touch"
        measured.append(answer["depth"] is not None)
        if answer["depth"] is not None:
            assert answer["depth"] <= least + 100 * trial.noise, f"a move of {least} parts them"
            shadows = overlap_along(first, second, np.array(answer["axis"]))
            assert trial.near(shadows, answer["depth"], 100), f"the shadows overlap by {shadows}"

    for kinds in list(product(CONVEX, repeat=2)) * TRIALS:
        first, second = map(trial.shape, kinds)
        second.shift = np.zeros(3)
        other = second.extreme(trial.random, trial.random.normal(size=3))
        if trial.random.random() < 0.5:
            other = second.inner_point(trial.random)
        second.shift = first.inner_point(trial.random) - other
        trial.ask(call("intersect", first.text, second.text), check, first, second)
    trial.run()
    assert np.mean(measured) > 0.8


@pytest.mark.parametrize("name", SETTINGS)
def test_frusta_and_concave_shapes(vecscope, name):
    trial = Trial(vecscope, name, "concave")

    def check(answer, gap):
        assert answer["hit"] is bool(gap == 0), f"the gap is {gap}"
        assert answer["boundary"] is bool(gap == 0), "boundary"

    def check_within(answer):
        assert answer["hit"] and not answer["boundary"], "it has a point within the frustum"

    for kind in CONCAVE * 10 * TRIALS:
        frustum, other, gap = trial.shape("frustum"), trial.shape(kind), trial.gap()
        trial.set_apart(frustum, other, gap)
        trial.ask(call("intersect", frustum.text, other.text), check, gap)
        if name in REGULAR:
            weights = [0.8, 0.1, 0, 0, 0.1] if kind == "polygon" else [0, 0.5, 0.5, 0]
            other.shift = frustum.inner_point(trial.random) - other.matrix @ (weights @ other.corners)
            trial.ask(call("intersect", other.text, frustum.text), check_within)
    trial.run()


@pytest.mark.parametrize("name", SETTINGS)
def test_distances_between_bounded_shapes(vecscope, name):
    trial = Trial(vecscope, name, "distance")

    def check(answer, first, second, direction, gap):
        distance, segment, *off_shapes = answer
        assert trial.near(distance, gap) and (distance == 0) == (gap == 0), f"the distance is {gap}"
        assert trial.near(segment["length"], gap), "the segment's length"
        assert trial.near(direction @ segment["a"], first.reach(direction), 1e5), "its start"
        assert trial.near(off_shapes, 0), "its ends are on the shapes"

    for kinds in list(product([*CONVEX, *CONCAVE, "segment"], repeat=2)) * TRIALS:
        first, second = map(trial.shape, kinds)
        gap = trial.gap()
        direction, _ = trial.set_apart(first, second, gap)
        answers = "[distance(a, b), s, distance(a, s.a), distance(s.b, b)]"
        query = f"[{answers} for a in [{first.text}] for b in [{second.text}] for s in [closest(a, b)]][0]"
        trial.ask(query, check, first, second, direction, gap)
    trial.run()


@pytest.mark.parametrize("name", SETTINGS)
def test_lines_and_planes_that_touch_or_pass(vecscope, name):
    trial = Trial(vecscope, name, "pass")

    def check_distance(distance, gap):
        assert trial.near(distance, gap), f"the distance is {gap}"

    def check(answer, gap):
        assert answer["hit"] is bool(gap == 0), f"the gap is {gap}"
        assert answer["boundary"] is bool(gap == 0), "boundary"
        assert (answer["gap"] > 0) == (gap > 0), "gap"

    for kind, other in list(product(CONVEX + CONCAVE, ["line", "ray", "segment", "plane"])) * 3 * TRIALS:
        shape, gap = trial.shape(kind), trial.gap()
        direction = shape.telling_direction(trial.random)
        passing = trial.unbounded(other, shape.extreme(trial.random, direction) + gap * direction, direction)
        pair = [shape.text, passing][:: trial.random.choice([1, -1])]
        trial.ask(call("distance", *pair), check_distance, gap)
        if other != "plane" or kind in CONVEX:
            trial.ask(call("intersect", *pair), check, gap)
    trial.run()


@pytest.mark.parametrize("name", SETTINGS)
def test_points(vecscope, name):
    trial = Trial(vecscope, name, "points")

    def check(answer, foot, gap):
        contained, distance, closest = answer
        assert contained is bool(gap == 0), f"the distance is {gap}"
        assert trial.near(distance, gap), f"the distance is {gap}"
        assert trial.near(closest, foot, 10), f"the nearest is {foot}"

    for kind in [*CONVEX, *CONCAVE, "segment"] * 12 * TRIALS:
        shape, gap = trial.shape(kind), trial.gap()
        direction = shape.telling_direction(trial.random)
        inner = kind in CONVEX and gap == 0 and trial.random.random() < 0.5
        foot = shape.inner_point(trial.random) if inner else shape.extreme(trial.random, direction)
        answers = "[contains(s, p), distance(s, p), closest(s, p)]"
        trial.ask(
            f"[{answers} for s in [{shape.text}] for p in [{call('point', foot + gap * direction)}]][0]",
            check,
            foot,
            gap,
        )
    trial.run()


def last_t_within(shape, origin, direction, far):
    """By bisection, from t = 1, which is within the solid."""
    inside, outside = 1.0, far
    for _ in range(60):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if shape.holds(origin + middle * direction) else (inside, middle)
    return inside


@pytest.mark.parametrize("name", REGULAR)
def test_rays_through_solids(vecscope, name):
    trial = Trial(vecscope, name, "solids")

    def check(answer, shape, kind, origin, direction):
        far = 40 * trial.scale / norm(direction)
        enter, leave = (last_t_within(shape, origin, direction, 1 + side * far) for side in (-1, 1))
        assert answer["hit"] and not answer["boundary"], "it passes through"
        crossings = np.outer([answer["t_enter"], answer["t_exit"]], direction)
        assert trial.near(crossings, np.outer([enter, leave], direction), 30), f"it is within from {enter} to {leave}"
        assert answer["inside"] is bool(enter < 0), "inside"
        t = enter if enter > 0 or kind == "line" else leave if kind == "ray" or leave < 2 else 0
        assert trial.near(answer["point"], origin + t * direction, 300), f"t is {t}"
        assert trial.near(answer["distance"], t * norm(direction), 300), "distance"
        if t != 0:
            normal = np.array(answer["normal"])
            assert abs(norm(normal) - 1) < 1e-12, "the normal's length"
            assert trial.near(shape.reach(normal), normal @ answer["point"], 1e5), (
                "the normal is of a plane that touches"
            )

    for kind, other in list(product(SOLID, ["line", "ray"])) * 3 * TRIALS:
        shape = trial.shape(kind)
        direction = trial.scale * trial.random.choice([0.3, 5]) * shape.telling_direction(trial.random)
        origin = shape.inner_point(trial.random) - direction
        second = origin + direction if other == "line" else direction
        direction = second - origin if other == "line" else direction
        trial.ask(call("intersect", call(other, origin, second), shape.text), check, shape, other, origin, direction)
    trial.run()


@pytest.mark.parametrize("name", REGULAR)
def test_rays_through_flat_shapes(vecscope, name):
    trial = Trial(vecscope, name, "flats")

    def check(answer, shape, aim, direction, normal):
        assert answer["hit"] and trial.near(answer["point"], aim, 1e4), f"it hits {aim}"
        assert trial.near(answer["t"] * direction, 2 * direction, 1e4), "t"
        assert abs(np.dot(answer["normal"], normal)) > 1 - 1e-6, "normal"
        assert answer["front"] is bool(np.dot(answer["normal"], direction) < 0), "front"
        if shape.kind == "triangle":
            weights = [1 - answer["u"] - answer["v"], answer["u"], answer["v"]]
            assert trial.near(shape.to_world(weights @ shape.corners), aim, 1e4), "u and v"

    for kind in FLAT * 8 * TRIALS:
        shape = trial.shape(kind)
        own = shape.axis if kind == "circle" else np.cross(*shape.edges[:2] / trial.scale)
        normal = unit(np.linalg.solve(shape.matrix.T, own))
        direction = trial.scale * (trial.random.choice([-1, 1]) * normal + across(trial.random.normal(size=3), normal))
        aim = shape.inner_point(trial.random)
        trial.ask(
            call("intersect", call("ray", aim - 2 * direction, direction), shape.text),
            check,
            shape,
            aim,
            direction,
            normal,
        )
    trial.run()


def test_rays_through_flattened_solids(vecscope):
    trial = Trial(vecscope, "flattened", "through")

    def check(answer, aim):
        assert answer["hit"] and trial.near(answer["point"], aim, 1e3), f"it hits {aim}"

    for kind in CONVEX * 10 * TRIALS:
        shape, direction = trial.shape(kind), trial.random.normal(size=3)
        aim = shape.inner_point(trial.random)
        trial.ask(call("intersect", call("ray", aim - direction, direction), shape.text), check, aim)
    trial.run()


@pytest.mark.parametrize("name", SETTINGS)
def test_bounds(vecscope, name):
    trial = Trial(vecscope, name, "bounds")

    def check_box(box, shape):
        assert trial.near(box["max"], shape.reach(np.eye(3))) and trial.near(box["min"], -shape.reach(-np.eye(3))), (
            "box"
        )

    def check_ball(ball, shape):
        farthest = -least_over_directions(trial.random, lambda n: n @ ball["center"] - shape.reach(n))
        assert farthest <= ball["radius"] + trial.noise, f"a point is {farthest} from the centre"
        if shape.kind not in ("cone", "triangle", "frustum", *CONCAVE):
            assert trial.near(ball["center"], shape.to_world(shape.corners.mean(axis=0)), 1e6), "it is symmetric"
        assert ball["radius"] <= farthest * 1.1 + trial.noise, f"no point is farther than {farthest}"

    for kind in (CONVEX + CONCAVE) * TRIALS:
        shape = trial.shape(kind)
        trial.ask(call("aabb", shape.text), check_box, shape)
        trial.ask(call("sphere", shape.text), check_ball, shape)
    trial.run()


@pytest.mark.parametrize("name", SETTINGS)
def test_areas_and_volumes(vecscope, name):
    trial = Trial(vecscope, name, "measures")

    def check(measure, expected, dimension):
        assert abs(measure - expected) <= 300 * trial.noise * trial.scale ** (dimension - 1), f"it is {expected}"

    def of_revolution(length, radius_at):
        """Simpson's rule, which is exact while the squared radius is a quadratic."""
        return np.pi * length / 6 * (radius_at(0) ** 2 + 4 * radius_at(0.5) ** 2 + radius_at(1) ** 2)

    def volume_of(shape):
        r, length = shape.radius, norm(shape.edges[0])
        ball = of_revolution(2 * r, lambda x: 2 * r * np.sqrt(x * (1 - x)))
        tube = of_revolution(length, lambda _: r)
        own = {"sphere": ball, "cylinder": tube, "capsule": ball + tube, "cone": of_revolution(length, lambda x: r * x)}
        own["frustum"] = shape.view.volume * np.linalg.det(shape.edges)
        return abs(np.linalg.det(shape.matrix) * own.get(shape.kind, np.linalg.det(shape.edges)))

    def area_of(shape):
        if shape.kind == "circle":
            stretches = np.linalg.svd(shape.matrix @ across(np.eye(3), shape.axis), compute_uv=False)
            return np.pi * shape.radius**2 * stretches[0] * stretches[1]
        share = {"triangle": 1 / 2, "parallelogram": 1, "polygon": 5 / 8}[shape.kind]
        return share * norm(np.cross(*shape.edges[:2] @ shape.matrix.T))

    for kind in [*CONVEX, "polygon"] * 3 * TRIALS:
        shape = trial.shape(kind)
        if kind in SOLID:
            trial.ask(f"{shape.text}.volume", check, volume_of(shape), 3)
        else:
            trial.ask(f"{shape.text}.area", check, area_of(shape), 2)
    trial.run()
