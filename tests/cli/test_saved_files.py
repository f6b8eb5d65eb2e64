"""Scenes and meshes as people save them, wherever they keep them and in any locale, give the clean file's result."""

from pathlib import Path

import pytest
from support.compiler import run

SCENE = '# Café\na = (1.5, 2, 3) {label: "é {a.x}"}\nM = [[1, 2],\n  [3, 4]]\n---\nb = 2 * a\n'
VALUES = {"a": [1.5, 2, 3], "M": [[1, 2], [3, 4]], "b": [3, 4, 6]}

# If a vertex were skipped, the face would take the last one.
OBJ = "v 0 0 0\nv 1.5 0 0\nv 0 1 0\nv 9 9 9\nf 1 2 3\n"
BOUNDS = {"min": [0, 0, 0], "max": [1.5, 1, 0]}

WAYS = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "mixed line ends": lambda text: text.replace("\n", "\r\n", 2),
    "no last line end": str.rstrip,
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "tabs": lambda text: text.replace(" ", "\t"),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_scene_reads_as_the_clean_one(vecscope, way):
    vecscope.write("saved.scene", WAYS[way](SCENE))
    assert vecscope("eval", "saved.scene", "--json").json["values"] == VALUES


def test_a_scene_with_carriage_returns_alone_is_not_taken_for_one_comment(vecscope):
    report = vecscope.report(SCENE.replace("\n", "\r"), status=None)
    assert report["values"] == VALUES or "line end" in str(report["diagnostics"])


@pytest.mark.parametrize("way", WAYS)
def test_an_obj_reads_as_the_clean_one(vecscope, way):
    vecscope.write("saved.obj", WAYS[way](OBJ))
    assert BOUNDS.items() <= vecscope.each(['aabb(mesh("saved.obj"))'])[0].items()


@pytest.mark.parametrize("vertex", ["v 1.5 x 0", "v 1.5 0"])
def test_a_damaged_vertex_does_not_shift_the_others(vecscope, vertex):
    vecscope.write("bad.obj", OBJ.replace("v 1.5 0 0", vertex))
    assert "bad.obj" in vecscope("eval", "-e", 'mesh("bad.obj")', status=1).err.splitlines()[0]


def test_paths_and_locales_change_nothing(vecscope):
    folder = "мои сцены/図 😀 100%"
    vecscope.write(f"{folder}/κοινό.scene", SCENE.split("---")[0])
    vecscope.write(f"{folder}/נקודות.csv", "x,y\n1200.5,2\n")
    vecscope.write(f"{folder}/сетка 1.obj", OBJ)
    scene = f"{folder}/é.scene"
    vecscope.write(scene, 'include "κοινό.scene"\nt = table("נקודות.csv")\nm = mesh("сетка 1.obj")\nb = aabb(m)\n')
    # Turkish has decimal commas, and its own idea of the letter i. Without its source, it is a missing locale.
    if Path("/usr/share/i18n/locales/tr_TR").exists():
        run("localedef", "-i", "tr_TR", "-f", "ISO-8859-9", vecscope.folder / "tr_TR")

    def outputs(locale):
        env = {"LC_ALL": locale, "LOCPATH": str(vecscope.folder)}
        figures = [vecscope.folder / folder / f"图 {locale}.{kind}" for kind in ("svg", "pdf")]
        for figure in figures:
            vecscope("render", scene, "-o", figure, env=env)
        return [vecscope("eval", scene, env=env).out, *(figure.read_bytes() for figure in figures)]

    plain = outputs("C")
    assert "(1200.5, 2)" in plain[0] and "(1.5, 1, 0)" in plain[0]
    assert outputs("tr_TR") == plain
