"""The right thing is in front, in every kind of output, against pictures worked out here."""

from itertools import permutations, product

import numpy as np
import pytest
from PIL import Image, ImageDraw
from support.pictures import (
    BLUE,
    EYE,
    GREEN,
    HEIGHT,
    OUTPUTS,
    PRIMARIES,
    RED,
    STAGE,
    WIDTH,
    bare,
    color_at,
    inked,
    interior,
    pictures,
    pixel_directions,
    pixel_of,
)
from support.values import call, rotation_matrix, unit

pytestmark = pytest.mark.parametrize("output", OUTPUTS)

DIRECTIONS = [d for d in product((-1, 0, 1), repeat=3) if any(d)] + [(1e-9, 0, 1), (0, 1e-9, -1), (0.02, 0, -1)]


def cylinder_silhouette(a, b, radius):
    across = radius * unit(np.cross(b - a, (0.3, 0.5, 0.7)))
    rim = [rotation_matrix(b - a, angle) @ across for angle in np.linspace(0, 2 * np.pi, 65)]
    near, far = ([tuple(np.subtract(pixel_of(end + offset), 0.5).round()) for offset in rim] for end in (a, b))
    image = Image.new("1", (WIDTH, HEIGHT))
    for outline in [near, far, *([near[i], near[i + 1], far[i + 1], far[i]] for i in range(64))]:
        ImageDraw.Draw(image).polygon(outline, fill=1)
    return np.asarray(image)


def test_a_cylinder_runs_from_a_to_b_in_every_direction(vecscope, output):
    start = np.array([0.3, 0, -0.2])
    cylinders = [(start, start + 2.2 * unit(direction), 0.5) for direction in DIRECTIONS]
    scenes = [f"{STAGE}{call('cylinder', *cylinder)} {bare(BLUE)}\n" for cylinder in cylinders]
    for direction, cylinder, picture in zip(DIRECTIONS, cylinders, pictures(vecscope, scenes, output), strict=True):
        assert not interior(inked(picture) ^ cylinder_silhouette(*cylinder)).any(), direction


def nearest_triangle(triangles):
    """For each pixel, the index of the triangle that is seen, or −1."""
    directions = pixel_directions()
    depths = []
    for a, b, c in np.asarray(triangles) - EYE:
        sides = np.stack([directions @ np.cross(p, q) for p, q in ((a, b), (b, c), (c, a))])
        normal = np.cross(b - a, c - a)
        depths.append(
            np.where((sides > 0).all(axis=0) | (sides < 0).all(axis=0), a @ normal / (directions @ normal), np.inf)
        )
    return np.where(np.isfinite(depths).any(axis=0), np.argmin(depths, axis=0), -1)


def scene_of(triangles):
    return STAGE + "".join(f"{call('triangle', *t)} {bare(PRIMARIES[i % 3])}\n" for i, t in enumerate(triangles))


def wrong_pixels(picture, triangles):
    nearest = nearest_triangle(triangles)
    seen = np.where(inked(picture), picture.argmax(axis=2), -1)
    return interior(seen != np.where(nearest < 0, -1, nearest % 3)).sum()


def test_triangles_that_cut_through_each_other(vecscope, output):
    heaps = np.random.default_rng(11).uniform(-2.5, 2.5, (8, 6, 3, 3))
    drawn = pictures(vecscope, [scene_of(heap) for heap in heaps], output)
    assert [wrong_pixels(picture, heap) for picture, heap in zip(drawn, heaps, strict=True)] == [0] * len(heaps)


def test_three_triangles_that_each_cover_the_next(vecscope, output):
    blade = np.array([(-2.4, 0.6, -1.6), (-2.4, 0.6, -0.4), (3, -0.6, -1)])
    blades = [blade @ rotation_matrix((0, 1, 0), turn * 2 * np.pi / 3) for turn in range(3)]
    # No order of whole triangles gives this picture.
    seen, covers = nearest_triangle(blades), [nearest_triangle([one]) == 0 for one in blades]
    assert all(interior(cover & (seen != index)).sum() > 20 for index, cover in enumerate(covers))
    assert wrong_pixels(pictures(vecscope, [scene_of(blades)], output)[0], blades) == 0


def pane(left_depth, right_depth):
    corners = [(-2, left_depth, -2), (2, right_depth, -2), (2, right_depth, 2), (-2, left_depth, 2)]
    return f"polygon([{', '.join(map(str, corners))}])"


def test_translucent_faces_blend_from_back_to_front_whatever_their_order_in_the_file(vecscope, output):
    layers = [f"{pane(depth, depth)} {bare(color, 0.5)}\n" for depth, color in ((1, GREEN), (0, BLUE), (-1, RED))]
    scenes = [STAGE + "".join(order) for order in permutations(layers)]
    alone = [color_at(picture, (0.5, 0, 0.2)) for picture in pictures(vecscope, [STAGE + x for x in layers], output)]
    # Each layer halves what is behind it, and adds what it adds to white.
    expected = np.full(3, 255.0)
    for color in alone:
        expected = expected / 2 + (color - 255 / 2)
    assert expected[0] > expected[2] + 10 > expected[1] + 20
    for picture in pictures(vecscope, scenes, output):
        assert color_at(picture, (0.5, 0, 0.2)) == pytest.approx(expected, abs=4)


def test_crossing_translucent_faces_change_order_where_they_cross(vecscope, output):
    scene = f"{STAGE}{pane(-1, 1)} {bare(RED, 0.6)}\n{pane(1, -1)} {bare(BLUE, 0.6)}\n"
    (picture,) = pictures(vecscope, [scene], output)
    left, right = color_at(picture, (-0.2, 0, 0.5)), color_at(picture, (0.2, 0, 0.5))
    assert left[0] > left[2] + 25 and right[2] > right[0] + 25


def test_a_line_is_solid_before_the_face_that_it_pierces_and_dashed_behind(vecscope, output):
    scene = f"{STAGE}{pane(0, 0)} {bare(RED)}\nsegment((-3, -3, 0), (3, 3, 0)) {{color: {BLUE}, width: 4}}\n"
    (picture,) = pictures(vecscope, [scene], output)
    red_along_the_line = picture[HEIGHT // 2, :, 0]
    before, behind = red_along_the_line[WIDTH // 2 - 50 : WIDTH // 2 - 4], red_along_the_line[WIDTH // 2 + 8 :][:42]
    assert before.max() < 40
    assert behind.min() > 60
    assert np.count_nonzero(np.diff(behind > (behind.min() + behind.max()) / 2)) >= 4


def test_a_face_that_was_split_shows_no_seam(vecscope, output):
    behind = "".join(f"triangle((-3, 3, {z}), (3, -1, {z + 1}), (4, 3, {z - 1})) {bare(BLUE)}\n" for z in (-1, 0.5))
    (picture,) = pictures(vecscope, [f"{STAGE}{pane(0, 0)} {bare(RED)}\n{behind}"], output)
    (left, top), (right, bottom) = np.array([pixel_of((-1.9, 0, 1.9)), pixel_of((1, 0, -1.9))], dtype=int)
    assert np.ptp(picture[top:bottom, left:right], axis=(0, 1)).max() <= 3
