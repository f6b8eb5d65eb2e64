"""Small closed meshes."""

from collections.abc import Sequence

import numpy as np

from support.values import Array

Faces = Sequence[Sequence[int]]


def obj_text(vertices: Array, faces: Faces) -> str:
    lines = ["v " + " ".join(repr(float(x)) for x in vertex) for vertex in vertices]
    lines += ["f " + " ".join(str(index + 1) for index in face) for face in faces]
    return "\n".join([*lines, ""])


def cube() -> tuple[Array, Faces]:
    """From −1 to 1, with square faces that wind outward."""
    vertices = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)], dtype=float)
    return vertices, [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]


def globe(rings: int, meridians: int) -> tuple[Array, Faces]:
    """Triangles on the unit sphere, with a fan at each pole."""
    latitudes = np.linspace(0, np.pi, rings + 2)[1:-1]
    longitudes = np.linspace(0, 2 * np.pi, meridians, endpoint=False)
    points = [(np.sin(a) * np.cos(b), np.sin(a) * np.sin(b), np.cos(a)) for a in latitudes for b in longitudes]
    north, south, last = len(points), len(points) + 1, len(points) - meridians
    faces = []
    for i in range(meridians):
        j = (i + 1) % meridians
        faces += [(north, i, j), (south, last + j, last + i)]
        for above in range(0, last, meridians):
            below = above + meridians
            faces += [(above + i, below + i, below + j), (above + i, below + j, above + j)]
    return np.array([*points, (0, 0, 1), (0, 0, -1)], dtype=float), faces
