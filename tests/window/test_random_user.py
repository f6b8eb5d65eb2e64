"""Whatever a user does, the window lives, and undoing everything gives back the first text.

VECSCOPE_RANDOM_STEPS and VECSCOPE_RANDOM_SEEDS (such as "1 2 3") ask for a longer run.
"""

import os
import random

import pytest

from .display import SCREEN
from .picture import MARKED
from .stage import OBLIQUE, Stage

STEPS = int(os.environ.get("VECSCOPE_RANDOM_STEPS", 30))
SEEDS = [int(seed) for seed in os.environ.get("VECSCOPE_RANDOM_SEEDS", "1").split()]

# Every scene has a handle at each of these.
HANDLES = [(2, 0, 1), (0, 3, 0), (-2, -1, 0), (0, 0, 2)]

SCENES = {
    "vectors": f"""\
a = (2, 0, 1) {MARKED}  # 😀\r
b = (0, 3, 0)\r
k = 1 {{range: (0, 5)}}\r
c = k * cross(a, b) / 6 {{label: "$\\vec c = \\val{{length(c)}}$"}}\r
M = [[1, 0.5, 0], [0, 1, 0], [0, 0, 2]]\r
segment((-2, -1, 0), (0, 0, 2))\r
angle(a, b)""",
    "queries": f"""\
T = triangle((2, 0, 1), (0, 3, 0), (-2, -1, 0))
ball = sphere((0, 0, 2), 0.5) {MARKED}
r = ray((1, 1, 3), (-0.3, -0.2, -1))
h = intersect(r, T) {{working: true}}
box = aabb((1, -3, 0), (2, -2, 1))
""",
    "steps and frames": f"""\
a = (2, 0, 1) {MARKED}
p = point(0, 3, 0) {{step: 1, note: "A point"}}
s = simulate([particle((-2, -1, 0), (1, 0, 0)), particle((0, 0, 2), (0, 0, -1))], steps: 60) {{step: 2}}
d = distance(p, (cos(time), sin(time), 0))
---
p = point(0, 3, 0)
""",
}

# Nothing here quits, writes a file or replaces the document. Hence no File, Lessons or Help menu.
MENUS = {"Edit": 78, "Add": 129, "View": 183, "Play": 238}
KEYS = [
    *"fxyzo23rpaew",
    *("Home", "End", "Left", "Right", "Up", "Down", "Prior", "Next", "space", "Tab", "Return", "Escape", "F5"),
    *("Delete", "BackSpace", "shift+Left", "shift+Down", "ctrl+Home", "ctrl+End", "ctrl+space"),
    *(f"ctrl+{key}" for key in "123adkcxv"),
]
WORDS = ["a", "cross(a, ", ")", "(", "[", "{", '"', "$", "#", "1e300", "inf", "-", "0", ".5", " = ", "\\theta", "---"]
LINES = ["a = (0, 0, 0)", "q = point(1e9, 0, 0)", "span(a)", "plane((0, 0, 1), a)", "a * time", "view w {}", "f(x) = x"]
GROUPS = ["Lines", "Flat shapes", "Solids", "Of vectors", "Queries", "Transforms", "Linear algebra", "Motion"]


class RandomUser:
    def __init__(self, window, seed):
        self.window = window
        self.stage = Stage(window, OBLIQUE)
        self.random = random.Random(seed)

    def act(self):
        weights = {
            self.click: 5,
            self.drag: 3,
            self.drag_handle: 3,
            self.scroll: 1,
            self.press: 5,
            self.type: 2,
            self.enter: 1,
            self.add: 1,
            self.use_menu: 1,
            self.undo_or_redo: 2,
        }
        (action,) = self.random.choices(list(weights), list(weights.values()))
        print(action.__name__, end=" ")
        action()

    def back_out(self):
        self.window.press(*["Escape"] * 4, "ctrl+1")

    def pixel(self):
        """Under the menu bar, and most often where there is something to hit."""
        between = self.random.randrange
        return self.random.choice(
            [
                (between(SCREEN[0]), between(32, SCREEN[1])),
                (between(10, 300), between(40, 300)),
                (between(940, 1270), between(35, 300)),
                self.stage.area.at(self.random.uniform(0.25, 0.75), self.random.uniform(0.3, 0.7)),
                self.stage.pixel(*self.random.choice(HANDLES)),
            ]
        )

    def click(self):
        self.window.move(self.pixel())
        single, double, right = ["click", 1], ["click", "--repeat", 2, "--delay", 5, 1], ["click", 3]
        shifted = ["keydown", "shift", *single, "keyup", "shift"]
        self.window.display.xdotool(*self.random.choice([single, single, double, right, shifted]))

    def drag(self, start=None):
        with self.window.grabbing(start or self.pixel(), 1 if start else self.random.choice([1, 1, 2, 3])):
            for _ in range(self.random.randint(1, 3)):
                self.window.move(self.pixel())
                if self.random.random() < 0.3:
                    self.window.press(self.random.choice([*"xyzgf", "Escape", "Delete", "ctrl+z", "ctrl+2"]))

    def drag_handle(self):
        self.drag(self.stage.pixel(*self.random.choice(HANDLES)))

    def scroll(self):
        self.window.move(self.pixel())
        turns, direction = self.random.randint(1, 8), self.random.choice([4, 5])
        self.window.display.xdotool("click", "--repeat", turns, "--delay", 1, direction)

    def press(self):
        self.window.press(*self.random.choices(KEYS, k=self.random.randint(1, 3)))

    def type(self):
        if self.random.random() < 0.6:
            self.window.press("ctrl+2")
        self.window.type("".join(self.random.choices(WORDS, k=2)))

    def enter(self):
        self.back_out()
        self.window.enter(self.random.choice(LINES))

    def add(self):
        self.back_out()
        self.window.command(f"Add/{self.random.choice(GROUPS)}", self.random.randrange(5))

    def use_menu(self):
        self.back_out()
        x, y = self.random.choice(list(MENUS.values())), self.random.randrange(40, 400)
        for pixel in (x, 15), (x + 20, y), (x + 240, y + self.random.randrange(60)):
            self.window.click(pixel)
        # Larger menus would put File where Edit was.
        self.back_out()
        self.window.press("ctrl+0")

    def undo_or_redo(self):
        self.window.press(*self.random.choices(["ctrl+z", "ctrl+y"], [2, 1], k=self.random.randint(1, 4)))


def press_until_nothing_changes(window, key):
    texts = [window.text()]
    # One batch may happen to end on the text that it started from.
    while len(texts) < 3 or len(set(texts[-3:])) > 1:
        window.press(*[key] * (7 + len(texts)))
        texts.append(window.text())
    return texts[-1]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", SCENES)
def test_undoing_everything_gives_back_the_first_text(launch, name, seed):
    first = OBLIQUE.lines + SCENES[name]
    with launch.scene(first) as window:
        user = RandomUser(window, f"{name} {seed}")
        for step in range(1, STEPS + 1):
            user.act()
            if step % 15 == 0:
                # Lets the window catch up.
                user.back_out()
                window.text()
        user.back_out()
        # Undo also stops a running slider, and the new line leaves nothing to redo.
        window.press("ctrl+z")
        window.command("Add Vector")
        last = window.text()
        # The clipboard is read with Unix line ends; the title tells whether the bytes are the file's.
        assert press_until_nothing_changes(window, "ctrl+z") == first.replace("\r\n", "\n") != last
        assert not window.is_modified()
        assert press_until_nothing_changes(window, "ctrl+y") == last
