"""Figures as arrays of pixels, and a fixed stage on which the right picture can be worked out."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image  # type: ignore

from support.compiler import run
from support.runner import Runner
from support.values import Array, literal

Mask = NDArray[np.bool_]

WIDTH, HEIGHT = 240, 180
EYE = np.array([0.0, -10, 0])
FOV = 0.6
FOCAL_LENGTH = HEIGHT / 2 / np.tan(FOV / 2)

# The eye looks along +y, so x is to the right and z is up.
STAGE = f"""figure {{size: ({WIDTH}, {HEIGHT}), grid: false, axes: false}}
view {{eye: {literal(EYE)}, target: (0, 0, 0), fov: {FOV}, projection: "perspective"}}
"""

RED, GREEN, BLUE = PRIMARIES = ('"#ff0000"', '"#00ff00"', '"#0000ff"')

# Each way to make a picture: the kind of file, and its options.
OUTPUTS: dict[str, tuple[str, list[str]]] = {
    "gl": ("png", ["--renderer", "gl"]),
    "vector": ("png", ["--renderer", "vector"]),
    "svg": ("svg", []),
    "pdf": ("pdf", []),
}


def bare(color: str, opacity: float = 1) -> str:
    """The style of faces with no outline."""
    return f"{{color: {color}, opacity: {opacity}, width: 0, label: false}}"


def pixel_of(point: Any) -> tuple[float, float]:
    x, depth, z = np.asarray(point) - EYE
    return WIDTH / 2 + FOCAL_LENGTH * x / depth, HEIGHT / 2 - FOCAL_LENGTH * z / depth


def pixel_directions() -> Array:
    """From the eye through the middle of each pixel."""
    rows, columns = np.mgrid[:HEIGHT, :WIDTH] + 0.5
    return np.stack([columns - WIDTH / 2, np.full_like(rows, FOCAL_LENGTH), HEIGHT / 2 - rows], axis=2)


def color_at(picture: Array, point: Any) -> Array:
    x, y = pixel_of(point)
    color: Array = picture[int(y), int(x)]
    return color


def pixels(path: Path, mode: str = "RGB") -> Array:
    """An SVG or a PDF is rasterised by a program that shares no code with vecscope's exports."""
    raster = path.with_name(path.name + ".png")
    if path.suffix == ".svg":
        run("rsvg-convert", path, "-o", raster)
    elif path.suffix == ".pdf":
        run("pdftoppm", "-r", "96", "-png", "-singlefile", path, path)
    else:
        raster = path
    with Image.open(raster) as image:
        return np.asarray(image.convert(mode), dtype=float)


def pictures(vecscope: Runner, scenes: list[str], output: str, *options: str) -> list[Array]:
    """Renders many scenes in one process."""
    kind, own_options = OUTPUTS[output]
    files = [vecscope.write(f"{index}.scene", scene) for index, scene in enumerate(scenes)]
    vecscope("render", *files, "-o", f"{output}/", "--format", kind, *own_options, *options)
    return [pixels(vecscope.folder / output / f"{file.stem}.{kind}") for file in files]


def inked(picture: Array) -> Mask:
    """Where it is not white."""
    mask: Mask = picture.min(axis=2) < 235
    return mask


def interior(mask: Mask) -> Mask:
    """Without its rim of one pixel, where rasterisers may differ."""
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(mask, 1), (3, 3))
    return np.asarray(windows.all(axis=(2, 3)))


def disagreement(a: Array, b: Array) -> int:
    """How many pixels differ by more than a gradient does from true shading, and not just along an edge."""
    assert a.shape == b.shape
    return int(interior(np.abs(a - b).max(axis=2) > 48).sum())
