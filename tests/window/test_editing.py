"""Building a scene by typing, pasting and the Add menu."""

from itertools import count

import pytest

from .display import wait_for
from .stage import status_line_shows_an_error

PAIR = "a = (2, 0, 0)\nb = (0, 3, 0)\n"


def test_with_no_file_it_opens_on_a_scene_with_readouts(launch, vecscope):
    with launch() as window:
        window.wait_for_working("Cross product")
        assert window.title() == "untitled - vecscope"
        report = vecscope.report(window.text())
    assert report["diagnostics"] == []
    assert len(report["values"]) >= 4


def test_the_text_view_completes_functions_names_and_symbols(launch):
    with launch.scene("velocity = (2, 0, 0)\nb = (0, 3, 0)\nn = length(b)\n") as window:
        window.wait_for_working("n = length(b): 3")
        window.press("ctrl+2", "ctrl+End")
        for start in ("c = cro", "velo"):
            window.type(start)
            window.press("Tab")
        window.type(", b)")
        window.press("Return")
        window.type("\\thet")
        window.press("Tab")
        window.type(" = angle(b, c)")
        window.wait_for_working("θ = angle(b, c): 1.571")
        assert window.save().endswith("\nc = cross(velocity, b)\nθ = angle(b, c)")


def test_an_entered_line_is_added_or_replaces_the_definition_of_its_name(launch):
    with launch.scene(PAIR) as window:
        window.enter("c = cross(a, b)")
        window.wait_for_working("c = cross(a, b): (0, 0, 6)")
        window.enter("a = (5, 0, 0)")
        window.wait_for_working("c = cross(a, b): (0, 0, 15)")
        assert window.text() == "a = (5, 0, 0)\nb = (0, 3, 0)\nc = cross(a, b)\n"


def test_a_bad_line_leaves_the_others_working(launch):
    with launch.scene(PAIR + "oops = cross(a, nothing\n") as window:
        window.enter("c = cross(a, b)")
        window.wait_for_working("c = cross(a, b): (0, 0, 6)")


def test_values_are_pasted_out_of_a_noisy_log(launch, vecscope):
    with launch.scene(PAIR + "c = cross(a, b)\n") as window:
        window.wait_for_working("(0, 0, 6)")
        window.paste("[info] frame 12 begins\na = vec3(4.000000, 0.000000, 0.000000)\nup = vec3(0.0, 1.0, 0.5)\n")
        values = vecscope.values(window.text())
    assert values == {"a": [4, 0, 0], "b": [0, 3, 0], "c": [0, 0, 12], "up": [0, 1, 0.5]}


def test_a_paste_says_what_it_skipped(launch):
    with launch.scene(PAIR + "c = cross(a, b)\n") as window:
        window.wait_for_working("(0, 0, 6)")
        window.paste("up: X=0 Y=1 Z=0.5\nthe radius is 2.5\n")
        wait_for(lambda: status_line_shows_an_error(window), bool)


def test_time_plays(launch):
    with launch.scene("figure {duration: 1000}\nlate = max(time, 0.1)\n") as window:
        window.wait_for_working("): 0.1\n")
        window.press("p")
        wait_for(window.working, lambda working: float(working.splitlines()[0].split(": ")[1]) > 0.1)


def added_to_an_empty_scene(window, words, skipping=0):
    window.command(words, skipping)
    text = window.text()
    window.press("ctrl+z")
    return text


def assert_sound(vecscope, scene):
    report = vecscope.report(scene)
    assert report["diagnostics"] == [], scene
    assert report["values"] and None not in report["values"].values(), scene


def test_the_plain_entries_of_the_add_menu_evaluate_cleanly(launch, vecscope):
    with launch.scene("") as window:
        scenes = {added_to_an_empty_scene(window, f"Add {title}") for title in ("Vector", "Point", "Slider", "Text")}
    assert len(scenes) == 4
    for scene in scenes:
        assert_sound(vecscope, scene)


@pytest.mark.parametrize(
    "group",
    ["Lines", "Flat shapes", "Solids", "Of vectors", "Queries", "Transforms", "Linear algebra", "Lists", "Motion"],
)
def test_every_entry_in_a_group_of_the_add_menu_evaluates_cleanly(launch, vecscope, group):
    scenes = []
    with launch.scene("") as window:
        for index in count():
            scene = added_to_an_empty_scene(window, f"Add/{group}", index)
            # Past the end of the list, the choice stays on the last entry.
            if scene in scenes:
                break
            scenes.append(scene)
    assert len(scenes) >= 2
    for scene in scenes:
        assert_sound(vecscope, scene)


def test_an_added_product_uses_the_vectors_that_are_there(launch):
    with launch.scene(PAIR) as window:
        window.command("Of vectors Cross product")
        assert window.text() == PAIR + "c = cross(a, b)\n"
