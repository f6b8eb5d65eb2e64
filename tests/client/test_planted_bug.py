"""The example in docs/examples/planted_bug, as its README tells it."""

from support.compiler import build, run
from support.runner import ROOT

SOURCE = (ROOT / "docs" / "examples" / "planted_bug" / "main.cpp").read_text()


def click_on_the_triangle(vecscope, source):
    """What the example printed, and what vecscope makes of its recording."""
    vecscope.write("vecscope.hpp", vecscope("header").out)
    example = build(vecscope.write("main.cpp", source), vecscope.folder, "-lglfw", "-lGL")
    command = ["xvfb-run", "--auto-servernum", "env", "-C", vecscope.folder, example, "560", "195"]
    printed = run(*command, env=vecscope.environment())
    return printed, vecscope("eval", "pick.scene", "--json").json["values"]["verdict"]


def test_the_click_misses_and_the_bug_is_named(vecscope):
    printed, verdict = click_on_the_triangle(vecscope, SOURCE)
    assert printed == "(560, 195): miss\n"
    assert (verdict["ok"], verdict["causes"]) == (False, ["y-flip"])


def test_with_the_readmes_fix_the_click_hits_and_the_ray_is_right(vecscope):
    fixed = SOURCE.replace("pixel(mouse.x, mouse.y)", "pixel(mouse.x, camera.size.y - mouse.y)")
    printed, verdict = click_on_the_triangle(vecscope, fixed)
    assert printed == "(560, 195): hit\n"
    assert (verdict["ok"], verdict["causes"]) == (True, [])
