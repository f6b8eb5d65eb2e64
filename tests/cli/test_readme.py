import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_readme_shows_the_scene_that_its_figure_is_made_from():
    source = re.search(r"```vecscope name=first-scene.*?\n(.*?)```", (ROOT / "docs/language.md").read_text(), re.DOTALL)
    assert source[1] in (ROOT / "README.md").read_text()
