"""Does what each page of the manual says, in its order, in a folder of its own."""

import os
import re
import shlex
import shutil
import subprocess

import pytest
from support.runner import HANG_SECONDS, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r"^(`{3,})([^\n]*)\n(.*?)^\1$", re.M | re.S)
COMMANDS = ("eval", "render", "site", "docs", "import", "bench", "header", "reference")
# packaging/check-clean-root.sh runs the first two, in a system of their own, and .ci/run the others.
SET_UP = ("./run", "sudo ", "pytest-3 ", "npm test")
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


class Reader:
    def __init__(self, vecscope, launch, display):
        self.vecscope, self.launch = vecscope, launch
        (vecscope.folder / ".bin").mkdir()
        (vecscope.folder / ".bin/vecscope").symlink_to(vecscope.program)
        path = f"{vecscope.folder / '.bin'}:{os.environ['PATH']}"
        self.options = {"cwd": vecscope.folder, "env": vecscope.environment({"PATH": path, "DISPLAY": display.name})}
        shutil.copy(ROOT / "docs/examples/planted_bug/main.cpp", vecscope.folder)

    def scene(self, heading, text):
        if name := re.search(r"name=([\w-]+)", heading) or re.match(r"# (\w+)\.scene", text):
            self.vecscope.write(f"{name[1]}.scene", text)
        assert self.vecscope.report(text)["diagnostics"] == []

    def command(self, line):
        words = shlex.split(line, comments=True)
        if line.startswith(SET_UP):
            return ""
        if words[0] == "vecscope" and words[1] not in COMMANDS:
            with self.launch(*words[1:]) as window:
                return window.text()
        if "--watch" in words:
            with subprocess.Popen(words, stderr=subprocess.PIPE, text=True, **self.options) as watching:
                first = watching.stderr.readline()
                watching.terminate()
            assert first.startswith("watching")
            return ""
        shell = ["bash", "-eo", "pipefail", "-c", line]
        done = subprocess.run(shell, capture_output=True, text=True, timeout=HANG_SECONDS, check=False, **self.options)
        if "built without the player" in done.stderr:
            return ""
        assert (done.returncode, done.stderr) == (0, ""), line
        return done.stdout

    def follow(self, heading, text, words_before):
        kind = heading.split(" ")[0]
        if kind in ("scene", "vecscope"):
            self.scene(heading, text)
        elif kind == "sh":
            for line in text.splitlines():
                self.command(line)
        elif kind == "console":
            for line, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", text, re.M):
                assert self.command(line) == shown
        elif kind in ("markdown", "make"):
            self.vecscope.write(re.findall(r"`(\w+\.md|Makefile)`", words_before)[-1], text)
        else:
            assert kind == "cpp", "a fence must say what it holds"
            self.compile(text)

    def compile(self, statements):
        self.vecscope.write("vecscope.hpp", self.vecscope("header").out)
        given = "glm::mat4 view(1), projection(1); glm::vec2 mouse(9); glm::vec3 origin(0), direction(1);"
        program = (
            f'#include <glm/glm.hpp>\n#include "vecscope.hpp"\nint main() {{ int width = 80, height = 60; {given}\n'
        )
        self.vecscope.write("lines.cpp", f"{program}{statements}}}\n")
        assert "d = " in self.command("c++ lines.cpp -o lines && ./lines && vecscope eval pick.scene")


@each_page
def test_the_scenes_and_commands_work(page, vecscope, launch, display):
    if page.name == "web.md":
        pytest.skip("tests/web runs this page's examples, in a browser")
    text = page.read_text()
    reader = Reader(vecscope, launch, display)
    for fence in FENCE.finditer(text):
        reader.follow(fence[2], fence[3], text[: fence.start()])


@each_page
def test_the_links_lead_somewhere(page):
    text = FENCE.sub("", page.read_text())
    for link in re.findall(r"\]\(([^)\s]+)\)", text) + re.findall(r'src(?:set)?="([^"]+)"', text):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists() or file.startswith("https://"), link
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.M) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings], link
