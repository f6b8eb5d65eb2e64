"""Writes a rippled torus as PLY, STL or OBJ, a ring at a time so that this process stays small."""

import math
import struct
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

Point = tuple[float, float, float]
Face = tuple[int, int, int]


class Torus:
    """Rings of points around the tube; twice as many rings as points in one."""

    def __init__(self, triangles: int) -> None:
        self.ring_size = round(math.sqrt(triangles / 4))
        self.ring_count = 2 * self.ring_size
        self.point_count = self.ring_count * self.ring_size
        self.face_count = 2 * self.point_count

    def ring(self, index: int) -> list[Point]:
        around = math.tau * (index % self.ring_count) / self.ring_count
        ripple, cos_around, sin_around = 0.04 * math.sin(12 * around), math.cos(around), math.sin(around)
        points = []
        for step in range(self.ring_size):
            across = math.tau * step / self.ring_size
            tube = 0.4 + ripple * math.sin(8 * across)
            from_axis = 1 + tube * math.cos(across)
            points.append((from_axis * cos_around, from_axis * sin_around, tube * math.sin(across)))
        return points

    def band(self, near: int, far: int) -> Iterator[Face]:
        """The faces between two rings, given the indices of their first points."""
        for step in range(self.ring_size):
            following = (step + 1) % self.ring_size
            yield near + step, far + step, far + following
            yield near + step, far + following, near + following

    def points(self) -> Iterator[Point]:
        for index in range(self.ring_count):
            yield from self.ring(index)

    def faces(self) -> Iterator[Face]:
        for near in range(0, self.point_count, self.ring_size):
            yield from self.band(near, (near + self.ring_size) % self.point_count)


def write_ply(torus: Torus, file: BinaryIO) -> None:
    header = [
        "ply",
        "format binary_little_endian 1.0",
        f"element vertex {torus.point_count}",
        *(f"property float {axis}" for axis in "xyz"),
        f"element face {torus.face_count}",
        "property list uchar int vertex_indices",
        "end_header\n",
    ]
    file.write("\n".join(header).encode())
    file.writelines(struct.pack("<3f", *point) for point in torus.points())
    file.writelines(struct.pack("<B3i", 3, *face) for face in torus.faces())


def write_stl(torus: Torus, file: BinaryIO) -> None:
    file.write(struct.pack("<80xI", torus.face_count))
    band = list(torus.band(0, torus.ring_size))
    for index in range(torus.ring_count):
        corners = [struct.pack("<3f", *point) for point in torus.ring(index) + torus.ring(index + 1)]
        # A zero normal tells a reader to take it from the winding.
        file.writelines(bytes(12) + corners[a] + corners[b] + corners[c] + bytes(2) for a, b, c in band)


def write_obj(torus: Torus, file: BinaryIO) -> None:
    file.writelines(b"v %.6f %.6f %.6f\n" % point for point in torus.points())
    file.writelines(b"f %d %d %d\n" % (a + 1, b + 1, c + 1) for a, b, c in torus.faces())


WRITERS: dict[str, Callable[[Torus, BinaryIO], None]] = {"ply": write_ply, "stl": write_stl, "obj": write_obj}


def torus_file(folder: Path, triangles: int, kind: str) -> Path:
    """Written on first use."""
    path = folder / f"torus-{triangles}.{kind}"
    if not path.exists():
        with path.open("wb") as file:
            WRITERS[kind](Torus(triangles), file)
    return path
