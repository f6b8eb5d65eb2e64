"""A window whose scene has a fixed view, so that a test can aim the mouse at points of the scene."""

from collections.abc import Sequence

from .display import wait_for
from .driver import Window
from .picture import Area, Pixel, View, marked_spot, picture_area

# x runs to the right and z up, so a free drag stays in the plane y = 0.
FRONT = View((0, -12, 0))
OBLIQUE = View((7, -9, 5))


def wait_for_picture(window: Window) -> Area:
    area = wait_for(lambda: picture_area(window.screen()))
    assert area is not None
    return area


def status_line_shows_an_error(window: Window) -> bool:
    red, green, blue = window.screen()[-24:].astype(int).transpose(2, 0, 1)
    return bool(((red - green > 80) & (red - blue > 80)).sum() > 100)


class Stage:
    """The scene must hold something MARKED: when that shows, the scene has been evaluated and can be dragged."""

    def __init__(self, window: Window, view: View) -> None:
        self._window = window
        self._view = view
        wait_for(self.marked_spot)
        self.area = wait_for_picture(window)

    def marked_spot(self) -> Pixel | None:
        screen = self._window.screen()
        area = picture_area(screen)
        spot = marked_spot(area.of(screen)) if area else None
        return (area.left + spot[0], area.top + spot[1]) if area and spot else None

    def pixel(self, *point: float) -> Pixel:
        return self._view.pixel(self.area, point)

    def drag(self, start: Sequence[float], end: Sequence[float]) -> None:
        self._window.drag(self.pixel(*start), self.pixel(*end))
