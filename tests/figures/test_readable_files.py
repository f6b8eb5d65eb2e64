"""`render` and `docs` let a scene read its own project, and nothing else unless the command says so."""

import json
import struct

import pytest
from support.runner import Runner
from support.solids import cube, obj_text

SECRET = "31337"
READERS = {
    "include": ('include "{}"', "data.scene", f"({SECRET}, 1)\n"),
    "table": ('t = table("{}")', "data.csv", f"{SECRET}, 1\n2, 3\n"),
    "points": ('p = points("{}")', "data.xyz", f"{SECRET} 1 2\n2 3 4\n"),
    "mesh": ('m = mesh("{}")', "data.obj", obj_text(*cube())),
}


@pytest.fixture
def project(vecscope):
    """Runs in a folder that has others beside it."""
    (vecscope.folder / "project").mkdir()
    return Runner(vecscope.program, vecscope.folder / "project")


def draw(runner, scene, *options, command="render", folder=".", status=0, env=None):
    if command == "docs":
        page = runner.write(f"{folder}/page.md", f"```vecscope name=a\n{scene}\n```\n")
        return runner("docs", page, *options, status=status, env=env).err
    file = runner.write(f"{folder}/a.scene", scene + "\n")
    return runner("render", file, "-o", "a.svg", *options, status=status, env=env).err


@pytest.mark.parametrize("command", ["render", "docs"])
@pytest.mark.parametrize("reader", READERS)
def test_a_file_outside_is_refused_by_every_road_until_it_is_allowed(project, reader, command):
    line, name, content = READERS[reader]
    outside = project.write(f"../project-private/{name}", content).resolve()
    (project.folder / name).symlink_to(outside)
    (project.folder / "door").symlink_to(outside.parent)
    roads = [outside, f"../project-private/{name}", name, f"door/{name}", f"door/../project-private/{name}"]
    for path in roads:
        error = draw(project, line.format(path), command=command, status=1)
        assert f"'{outside}' is outside" in error and f"--allow '{outside.parent}'" in error
        assert ("page.md:2:" if command == "docs" else "a.scene:1:") in error and SECRET not in error
    assert not list(project.folder.rglob("*.svg"))
    assert draw(project, line.format(roads[1]), "--allow", outside.parent, command=command) == ""


@pytest.mark.parametrize("uri", ["../corners.bin", "%2E%2E/corners.bin", "link.bin"])
def test_a_gltf_files_buffers_are_held_to_the_same_limit(project, uri):
    outside = project.write("../corners.bin", struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)).resolve()
    (project.folder / "link.bin").symlink_to(outside)
    model = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": uri, "byteLength": 36}],
    }
    project.write("model.gltf", json.dumps(model))
    error = project("render", "model.gltf", "-o", "a.svg", status=1).err
    assert f"'{outside}' is outside" in error and "--allow" in error
    project("render", "model.gltf", "-o", "a.svg", "--allow", outside)


def test_the_refusal_does_not_tell_whether_the_file_exists(project):
    absent = draw(project, 'table("../data.csv")', status=1)
    project.write("../data.csv", "1, 2\n")
    assert draw(project, 'table("../data.csv")', status=1) == absent


@pytest.mark.parametrize(
    "scene",
    [
        'include "inner.scene"',
        'f(name) = table(name)\nf("../data.csv")',
        '(1, 2) {label: "{table(\\"../data.csv\\")}", from: table("../data.csv")[0]}',
        'table(if(time > 0.5, "../data.csv", "own.csv"))\nfigure {duration: 1}',
    ],
    ids=["in an included file", "in a function", "in a style", "at a later time"],
)
def test_the_limit_holds_wherever_the_scene_reads(project, scene):
    project.write("../data.csv", "1, 2\n")
    project.write("own.csv", "1, 2\n")
    project.write("inner.scene", 'table("../data.csv")\n')
    project.write("a.scene", scene + "\n")
    assert "--allow" in project("render", "a.scene", "-o", "a.gif", "--size", "40x30", "--fps", 4, status=1).err


def test_a_scene_reads_its_folder_its_repository_and_the_working_folder(project):
    for name in "project/here.csv", "repo/shared/style.csv", "repo/figures/sub/own.csv":
        project.write(f"../{name}", "1, 2\n")
    assert draw(project, 'table("sub/own.csv")\ntable("../../project/here.csv")', folder="../repo/figures") == ""
    assert "--allow" in draw(project, 'table("../shared/style.csv")', folder="../repo/figures", status=1)
    project.write("../repo/.git", "gitdir: elsewhere\n")
    assert draw(project, 'table("../shared/style.csv")', folder="../repo/figures") == ""


def test_a_repository_within_another_ends_at_its_own_top(project):
    for name in "outer/.git/HEAD", "outer/vendored/.git/HEAD", "outer/data.csv":
        project.write(f"../{name}", "1, 2\n")
    assert "--allow" in draw(project, 'table("../data.csv")', folder="../outer/vendored", status=1)


@pytest.mark.parametrize("name", [".git/config", ".env"])
def test_hidden_files_of_the_project_need_leave(project, name):
    project.write(name, f"token = {SECRET}\n")
    error = draw(project, f'include "{name}"', status=1)
    assert "hidden" in error and SECRET not in error
    assert draw(project, f'include "{name}"', "--allow", ".") == ""


def test_a_scene_in_a_hidden_folder_reads_its_own_files(project):
    project.write(".github/data.csv", "1, 2\n")
    assert draw(project, 'table("data.csv")', folder=".github") == ""


def test_the_home_folder_is_no_project_even_as_a_repository(project):
    home = {"HOME": str(project.folder)}
    for name in ".git/HEAD", "top.csv", "documents/pay.csv":
        project.write(name, "1, 2\n")
    for path in "../top.csv", "../documents/pay.csv":
        assert "--allow" in draw(project, f'table("{path}")', folder="downloads", status=1, env=home)
    assert "--allow" in draw(project, 'table("documents/pay.csv")', status=1, env=home)
    assert draw(project, 'table("top.csv")', env=home) == ""


def test_the_root_as_working_folder_allows_nothing(project):
    data = project.write("../data.csv", "1, 2\n")
    scene = project.write("a.scene", f'table("{data}")\n')
    at_root = Runner(project.program, project.folder.parents[-1])
    assert "--allow" in at_root("render", scene, "-o", project.folder / "a.svg", status=1).err
    assert "--allow" in at_root("render", "-e", scene.read_text(), "-o", project.folder / "a.svg", status=1).err


def test_a_path_on_the_command_line_is_leave_to_read_it(project):
    mesh = project.write("../elsewhere/cube.obj", obj_text(*cube()))
    project("render", mesh, "-o", "cube.svg")
    assert draw(project, "m = (1, 2)", "--set", f'm=mesh("{mesh}")') == ""
    project.write("../site/data.csv", "1, 2\n")
    project.write("../site/guide/page.md", '```vecscope name=a\ntable("../data.csv")\n```\n')
    assert "--allow" in project("docs", "../site/guide", status=1).err
    project("docs", "../site")


def test_docs_neither_reads_nor_writes_a_page_that_is_a_link_to_the_outside(project):
    text = "```vecscope name=a\n(1, 2)\n```\n"
    outside = project.write("../notes.md", text)
    (project.folder / "page.md").symlink_to(outside)
    assert "--allow" in project("docs", ".", status=1).err
    assert outside.read_text() == text


def test_eval_reads_any_file(project):
    project.write("../data.csv", "1, 2\n")
    assert project.values('t = table("../data.csv")') == {"t": [[1, 2]]}
