"""Finds things on a screenshot, and works out where a point of a scene must be drawn."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .display import Pixels

Pixel = tuple[int, int]

# A colour that no theme uses.
MARKED = '{color: "#ff00ff"}'


def marked_spot(pixels: Pixels) -> Pixel | None:
    """The middle of all that is drawn in the MARKED colour, shaded or not."""
    red, green, blue = (pixels[..., channel].astype(int) for channel in range(3))
    rows, columns = np.nonzero((red - green > 130) & (blue - green > 130))
    return (round(columns.mean()), round(rows.mean())) if rows.size else None


@dataclass(frozen=True)
class Area:
    left: int
    top: int
    width: int
    height: int

    def at(self, across: float, down: float) -> Pixel:
        return round(self.left + across * self.width), round(self.top + down * self.height)

    def of(self, pixels: Pixels) -> Pixels:
        return pixels[self.top : self.top + self.height, self.left : self.left + self.width]


def picture_area(pixels: Pixels) -> Area | None:
    """The picture of a sparse scene in the light theme: the one large white area, with its border."""
    white = (pixels == 255).all(axis=2)
    columns = np.nonzero(white.mean(axis=0) > 0.3)[0]
    if columns.size < 100:
        return None
    rows = np.nonzero(white[:, columns].mean(axis=1) > 0.3)[0]
    left, top = int(columns[0]) - 1, int(rows[0]) - 1
    return Area(left, top, int(columns[-1]) + 2 - left, int(rows[-1]) + 2 - top)


@dataclass(frozen=True)
class View:
    """A perspective view of the origin with z up, projected here with no help from the program."""

    eye: tuple[float, float, float]
    fov_degrees: float = 40

    @property
    def lines(self) -> str:
        return (
            "figure {grid: false, axes: false}\n"
            f'view {{eye: {self.eye}, target: (0, 0, 0), fov: {self.fov_degrees}°, projection: "perspective"}}\n'
        )

    def pixel(self, area: Area, point: Sequence[float]) -> Pixel:
        forward = -np.array(self.eye) / np.linalg.norm(self.eye)
        right = np.cross(forward, (0, 0, 1))
        right /= np.linalg.norm(right)
        up = np.cross(right, forward)
        offset = np.array(point) - self.eye
        scale = area.height / 2 / math.tan(math.radians(self.fov_degrees) / 2) / (offset @ forward)
        return (
            round(area.left + area.width / 2 + scale * (offset @ right)),
            round(area.top + area.height / 2 - scale * (offset @ up)),
        )
