"""The picking inspector: from a pasted matrix to the name of the mistake."""

import math
import re

import numpy as np
import pytest

from .display import wait_for
from .stage import wait_for_picture

START_BUTTON = (100, 187)


def start_example(window):
    window.press("ctrl+3")
    window.text()
    window.click(START_BUTTON)
    window.wait_for_working("y-flip")


def glm_text(kind, numbers):
    return f"{kind}({', '.join(f'{number:f}' for number in numbers)})"


def glm_matrix(matrix):
    return f"mat4x4({', '.join(glm_text('', column) for column in matrix.T)})"


def printed_by_a_program(ndc_y, x=600):
    """What the inspector's snippet prints for a click at (x, 150), where NDC y ought to be 0.5."""
    view = np.identity(4)
    view[2, 3] = -5
    focal = 1 / math.tan(math.radians(45) / 2)
    projection = np.array([[focal * 3 / 4, 0, 0, 0], [0, focal, 0, 0], [0, 0, -101 / 99, -200 / 99], [0, 0, -1, 0]])
    direction = np.array([(x / 400 - 1) / projection[0, 0], ndc_y / focal, -1])
    return f"""\
[info] left button down
V = {glm_matrix(view)}
P = {glm_matrix(projection)}
viewport = {glm_text("vec4", (0, 0, 800, 600))}
mouse = {glm_text("vec2", (x, 150))}
my_origin = {glm_text("vec3", (0, 0, 5))}
my_direction = {glm_text("vec3", direction / np.linalg.norm(direction))}
"""


def stages_in(working):
    """The pixel and the NDC of the ray under the mouse, if that is what the working shows."""
    found = re.search(r"^The ray under the mouse.*ndc: \((\S+), (\S+)\).*\n\s*pixel = \((\S+), (\S+)\)", working)
    return [float(number.replace("−", "-")) for number in found.groups()] if found else None


def test_the_stages_follow_the_mouse_over_the_cameras_pane(launch):
    with launch.scene("") as window:
        start_example(window)
        area = wait_for_picture(window)
        x, y = area.at(0.25, 0.45)
        window.move((x, y))
        first = wait_for(lambda: stages_in(window.working()))
        window.move((x + 30, y + 20))
        second = wait_for(lambda: stages_in(window.working()), lambda stages: stages and stages != first)
    assert second[2] > first[2] and second[3] > first[3]
    for ndc_x, ndc_y, pixel_x, pixel_y in (first, second):
        assert (ndc_x, ndc_y) == pytest.approx((pixel_x / 400 - 1, 1 - pixel_y / 300), abs=1e-3)


def test_pasting_printed_values_is_enough_to_have_the_mistake_named(launch):
    with launch.scene("") as window:
        window.press("ctrl+3")
        window.paste(printed_by_a_program(ndc_y=-0.5))
        assert "diagnose(" in window.text()
        assert "mouse = (600, 150)" in window.wait_for_working("y-flip")


def test_a_right_ray_pasted_over_the_example_clears_its_verdict(launch, vecscope):
    with launch.scene("") as window:
        start_example(window)
        window.save()
        window.paste(printed_by_a_program(ndc_y=0.5))
        assert "y-flip" not in window.wait_for_working("mouse = (600, 150)")
        assert vecscope.values(window.text())["verdict"]["ok"]


def test_right_code_under_its_own_names_is_not_judged_by_the_example(launch, vecscope):
    printed = printed_by_a_program(ndc_y=0.5)
    for ours, theirs in [("V =", "view ="), ("P =", "proj ="), ("my_origin", "rayOrigin"), ("my_direction", "rayDir")]:
        printed = printed.replace(ours, theirs)
    with launch.scene("") as window:
        start_example(window)
        window.save()
        window.paste(printed)
        window.wait_for_working("The ray is right")
        assert "mistake(" not in window.text() and vecscope.values(window.text())["verdict"]["ok"]


def test_each_paste_adds_a_click(launch, vecscope):
    with launch.scene("") as window:
        window.press("ctrl+3")
        window.paste(printed_by_a_program(-0.5, x=600) + printed_by_a_program(-0.5, x=120))
        window.save()
        window.paste(printed_by_a_program(-0.5, x=300))
        values = vecscope.values(window.text())
    assert values["mouse"] == [[600, 150], [120, 150], [300, 150]] and values["verdict"]["causes"] == ["y-flip"]
