"""points() reads the positions in a file, whatever else is in it."""

import struct

import numpy as np
import pytest

POSITIONS = [[612345.678, 4321098.765, 12.5], [612346.001, 4321098.002, -3.25], [612344.5, 4321099.25, 0.125]]


def rows(pattern):
    return "".join(pattern.format(*position, i=index) + "\n" for index, position in enumerate(POSITIONS))


def ply_header(encoding, before="", after=""):
    properties = "property uchar red\n" + "".join(f"property double {axis}\n" for axis in "xyz")
    return f"ply\nformat {encoding} 1.0\n{before}element vertex 3\n{properties}{after}end_header\n"


FACE = "element face 1\nproperty list uchar int vertex_indices\n"
CLOUDS = {
    "plain.xyz": rows("{} {} {}"),
    "colours and normals.XYZ": rows("{}\t{}\t{}\t255\t0\t17\t0.6\t0.8\t0"),
    "counted.pts": "3\n" + rows("{} {} {} -1200 1 2 3"),
    "molecule.xyz": "3\nwater\n" + rows("H {} {} {}"),
    "slashed header.txt": "//Z,X,Y,Intensity\n" + rows("{2},{0},{1},9"),
    "named columns.csv": "id,w,z,y,x\n" + rows("{i},1,{2},{1},{0}"),
    "text.ply": ply_header("ascii") + rows("9 {} {} {}"),
    "binary.ply": ply_header("binary_big_endian").encode() + b"".join(struct.pack(">B3d", 9, *p) for p in POSITIONS),
    "faces first.ply": ply_header("ascii", before=FACE) + "3 0 0 1\n" + rows("9 {} {} {}"),
    "with unused vertices.obj": rows("v {} {} {} 0.5") + "vn 0 0 1\nf 1 1 2\n",
}


@pytest.mark.parametrize("name", CLOUDS)
def test_every_digit_of_every_position_is_kept(vecscope, name):
    vecscope.write(name, CLOUDS[name])
    report = vecscope.report(f'ps = points("{name}")\nmoved = translate((0, 0, 1)) * ps\n')
    assert report["diagnostics"] == []
    assert report["values"] == {"ps": POSITIONS, "moved": (np.array(POSITIONS) + (0, 0, 1)).tolist()}


@pytest.mark.parametrize(
    ("content", "positions", "said"),
    [
        ("1,2\n3,4\n", [[1, 2, 0], [3, 4, 0]], None),
        ("x,z\n7,8\n", [[7, 0, 8]], None),
        ("id,Z (m),Y (m)\n1,7,8\n", [[0, 8, 7]], None),
        ("# z x\n7 8\n", [[8, 0, 7]], None),
        ("x,z,heat\n7,8,9\n", [[7, 8, 9]], "'z' is taken as y"),
        ("0,1,2\n7.0,8.5,9.0\n", [[7, 8.5, 9]], "passed over"),
        ("0,1,2\n7,8.5,9\n", [[0, 1, 2], [7, 8.5, 9]], "may only number"),
        ("a,7,8,9\nAverage,7,8,9\n", [[7, 8, 9]], "'Average'"),
        ("x,y,height\n1,2,7\n", [[1, 2, 0]], "height"),
        ("time,a,b,c\n5,1,2,3\n", [[5, 1, 2]], "columns 1, 2 and 3"),
        ("7\n1,2,3\n", [[1, 2, 3]], "cloud.csv:1"),
        ("1,2,3\nnan,nan,nan\n", [[1, 2, 3], None], "nan"),
    ],
)
def test_what_is_guessed_or_left_out_is_said(vecscope, content, positions, said):
    vecscope.write("cloud.csv", content)
    report = vecscope.report('ps = points("cloud.csv")\n')
    assert report["values"]["ps"] == positions
    assert [said in warning["message"] for warning in report["diagnostics"]] == ([True] if said else [])


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.xyz", "1\n2\n", "one column"),
        ("a.xyz", "1 5 5 5 9\n2 6 7 8 9\n3 1 0 2 9\n", "row number"),
        ("a.xyz", "5 5 5 9\n6 8 9\n", "a.xyz:2"),
        ("a.ply", ply_header("ascii").replace(" x", " east") + rows("9 {} {} {}"), "'x'"),
        ("a.ply", ply_header("ascii") + "9 1 2 3\n", "cut short"),
        ("a.obj", "# nothing\n", "no vertices"),
        ("a.stl", "solid\n", "mesh("),
    ],
)
def test_a_doubtful_cloud_is_refused(vecscope, name, content, said):
    vecscope.write(name, content)
    assert said in vecscope("eval", "-e", f'points("{name}")', status=1).err


@pytest.mark.parametrize("name", ["plain.xyz", "named columns.csv", "text.ply", "binary.ply"])
def test_a_cloud_opens_like_a_scene_and_is_no_mesh(vecscope, name):
    vecscope.write(name, CLOUDS[name])
    assert vecscope("eval", name, "--json").json["values"] == {"cloud": POSITIONS}
    assert "points(" in vecscope("eval", "-e", f'mesh("{name}")', status=1).err


def test_a_ply_file_opens_as_a_mesh_only_if_it_has_faces(vecscope):
    vecscope.write("some.ply", ply_header("ascii", after=FACE) + rows("9 {} {} {}") + "3 0 1 2\n")
    vecscope.write("none.ply", ply_header("ascii", after=FACE.replace("1", "0")) + rows("9 {} {} {}"))
    assert [list(vecscope("eval", name, "--json").json["values"]) for name in ("some.ply", "none.ply")] == [
        ["m"],
        ["cloud"],
    ]


def test_a_cloud_past_the_limit_of_a_picture_is_drawn_as_a_sample(vecscope):
    count = 1_000_001
    header = f"ply\nformat binary_little_endian 1.0\nelement vertex {count}\n"
    properties = "".join(f"property uchar {axis}\n" for axis in "xyz")
    vecscope.write("scan.ply", f"{header}{properties}end_header\n".encode() + np.random.default_rng(6).bytes(3 * count))
    assert "one point in 2 is drawn" in vecscope("render", "scan.ply", "-o", "scan.png", "--size", "60x60").err
