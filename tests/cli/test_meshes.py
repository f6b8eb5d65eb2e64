"""Mesh files, with those of Debian's assimp-testmodels as the ordinary ones."""

import json
import struct
from pathlib import Path

import numpy as np
import pytest
from support.solids import cube, globe, obj_text
from support.values import assert_matches, call

MODELS = Path("/usr/share/assimp/models")


def obj_triangles(data):
    return sum(len(line.split()) - 3 for line in data.splitlines() if line.startswith((b"f ", b"f\t")))


def text_ply_triangles(data):
    header, body = data.split(b"end_header")
    counts = {words[1]: int(words[2]) for words in map(bytes.split, header.splitlines()) if words[:1] == [b"element"]}
    faces = body.strip().splitlines()[counts[b"vertex"] :][: counts[b"face"]]
    return sum(int(face.split()[0]) - 2 for face in faces)


def text_stl_triangles(data):
    return data.count(b"endfacet")


def binary_stl_triangles(data):
    return struct.unpack_from("<I", data, 80)[0]


def gltf_triangles(data):
    """Each node that uses a mesh is a copy of it."""
    if data.startswith(b"glTF"):
        data = data[20 : 20 + struct.unpack_from("<I", data, 12)[0]]
    model = json.loads(data)
    meshes = [model["meshes"][node["mesh"]] for node in model["nodes"] if "mesh" in node]
    return sum(model["accessors"][part["indices"]]["count"] // 3 for mesh in meshes for part in mesh["primitives"])


COUNTERS = {
    "OBJ/box.obj": obj_triangles,
    "OBJ/box_longline.obj": obj_triangles,
    "OBJ/box_without_lineending.obj": obj_triangles,
    "OBJ/concave_polygon.obj": obj_triangles,
    "OBJ/cube_with_vertexcolors.obj": obj_triangles,
    "OBJ/multiple_spaces.obj": obj_triangles,
    "OBJ/regr01.obj": obj_triangles,
    "OBJ/spider.obj": obj_triangles,
    "OBJ/testmixed.obj": obj_triangles,
    "OBJ/WusonOBJ.obj": obj_triangles,
    "PLY/cube.ply": text_ply_triangles,
    "PLY/cube_uv.ply": text_ply_triangles,
    "PLY/Wuson.ply": text_ply_triangles,
    "STL/Spider_ascii.stl": text_stl_triangles,
    "STL/sphereWithHole.stl": text_stl_triangles,
    "STL/triangle_with_two_solids.stl": text_stl_triangles,
    "STL/Spider_binary.stl": binary_stl_triangles,
    "STL/3DSMaxExport.STL": binary_stl_triangles,
    "glTF2/BoxTextured-glTF/BoxTextured.gltf": gltf_triangles,
    "glTF2/BoxTextured-glTF-Embedded/BoxTextured.gltf": gltf_triangles,
    "glTF2/BoxTextured-glTF-Binary/BoxTextured.glb": gltf_triangles,
    "glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb": gltf_triangles,
}


@pytest.mark.parametrize("name", COUNTERS)
def test_every_face_of_an_ordinary_file_is_read(vecscope, name):
    expected = COUNTERS[name]((MODELS / name).read_bytes())
    assert vecscope.each([f'mesh("{MODELS / name}").triangles']) == [expected]


def test_binary_and_text_ply_give_the_same_cube(vecscope):
    for name in "cube.ply", "cube_binary.ply":
        values = vecscope.each(["m.triangles", "aabb(m)"], given=f'm = mesh("{MODELS / "PLY" / name}")')
        assert_matches(values, [12, {"min": [0, 0, 0], "max": [1, 1, 1]}])


def test_a_concave_polygon_is_filled_inside_its_outline_only(vecscope):
    comb = np.array([(0, 0), (5, 0), (5, 3), (4, 3), (4, 1), (3, 1), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)])
    vecscope.write("comb.obj", obj_text(np.c_[comb, np.zeros(12)], [range(12)]))
    probes = "[[intersect(ray((x + 0.5, y + 0.5, 1), (0, 0, -1)), m).hit for x in range(5)] for y in range(3)]"
    teeth = [True, False, True, False, True]
    assert vecscope.each(["m.triangles", probes], given='m = mesh("comb.obj")') == [10, [[True] * 5, teeth, teeth]]


@pytest.mark.parametrize("place", [(0, 0, 0), (612345.678, 4321098.765, 250)])
def test_a_ray_finds_the_nearest_triangle_as_trying_them_all_does(vecscope, place):
    random = np.random.default_rng(10)
    vertices, faces = globe(12, 20)
    vertices = vertices * random.uniform(0.6, 1.4, (len(vertices), 1)) + place
    vecscope.write("rock.obj", obj_text(vertices, faces))
    a, b, c = vertices[np.array(faces)].transpose(1, 0, 2)

    def nearest(origin, direction):
        systems = np.stack([b - a, c - a, np.broadcast_to(-direction, a.shape)], axis=2)
        u, v, t = np.linalg.solve(systems, (origin - a)[..., None])[..., 0].T
        t = np.where((u >= 0) & (v >= 0) & (u + v <= 1) & (t >= 0), t, np.inf)
        index = t.argmin()
        return {"hit": False} if t[index] == np.inf else {"hit": True, "t": t[index], "index": index, "u": u[index]}

    rays = [(origin + place, random.normal(size=3) - origin) for origin in random.uniform(-3, 3, (150, 3))]
    expected = [nearest(*ray) for ray in rays]
    assert 30 < sum(answer["hit"] for answer in expected) < 140
    answers = vecscope.each([call("intersect", call("ray", *ray), "m") for ray in rays], given='m = mesh("rock.obj")')
    assert_matches(answers, expected, 1e-7)


def test_a_small_part_far_from_the_rest_is_closed_and_keeps_its_digits(vecscope):
    """The hierarchy holds floats, which cannot tell this part's vertices apart."""
    ball, faces = globe(5, 8)
    far = np.array([612345.678, 4321098.765, 250])
    vertices = np.concatenate([ball, ball + 3, 0.01 * ball + far])
    vecscope.write("far.obj", obj_text(vertices, np.concatenate([np.add(faces, i * len(ball)) for i in range(3)])))
    rays = ", ".join(call("ray", far, vertex - far) for vertex in vertices[-len(ball) :])
    above = call("point", far + (0, 0, 0.5))
    t, gap = vecscope.each([f"intersect([{rays}], m).t", f"distance({above}, m)"], given='m = mesh("far.obj")')
    assert_matches([t, gap], [[1] * len(ball), 0.49], 1e-6)


def test_a_placed_mesh_shows_the_working_of_the_triangle_that_was_hit(vecscope):
    vecscope.write("cube.obj", obj_text(*cube()))
    scene = 'h = intersect(ray((0.5, 0.25, 9), (0, 0, -1)), translate((0, 0, 1)) * scale(2) * mesh("cube.obj"))\n'
    report = vecscope.report(scene, "--steps")
    assert_matches(report["values"]["h"], {"t": 6, "point": [0.5, 0.25, 3], "normal": [0, 0, 1], "front": True})
    assert any(step.startswith("det = ") for step in report["steps"]["h"])


def ply(vertices, faces, body):
    properties = "".join(f"property float {axis}\n" for axis in "xyz")
    return (
        f"ply\nformat ascii 1.0\nelement vertex {vertices}\n{properties}"
        f"element face {faces}\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n{body}"
    )


SQUARE = [(0, 0, 0), (2, 0, 0), (2, 1.5, 0), (0, 1.5, 0)]
SQUARE_HEADER = """ply
format {} 1.0
element {} 1
property list ushort short vertex_indices
property uchar red
element vertex 4
property double z
property float64 x
property double y
end_header
"""
SQUARE_ROWS = "".join(f"{z} {x} {y}\n" for x, y, z in SQUARE)
SQUARES = {
    "faces first.ply": SQUARE_HEADER.format("ascii", "face") + "4 0 1 2 3 255\n" + SQUARE_ROWS,
    "strip.ply": (SQUARE_HEADER.format("ascii", "tristrips") + "5 0 1 3 2 -1 9\n\n" + SQUARE_ROWS).replace(
        "\n", "\r\n"
    ),
    "big-endian.ply": SQUARE_HEADER.format("binary_big_endian", "face").encode()
    + struct.pack(">H4hB", 4, 0, 1, 2, 3, 9)
    + b"".join(struct.pack(">3d", z, x, y) for x, y, z in SQUARE),
    "relative.obj": "  v 0 0 0\n  v 2 0 0 5\n v 2 \\\n 1,5 0 # a remark\nv 0 1.5 0 1 0 0\nf -4/1 -3//1 \\\n -2/1/1 -1",
    "capitals.stl": "SOLID vertex\n"
    + "".join(
        "FACET\nOUTER LOOP\n" + "".join("VERTEX {} {} {}\n".format(*SQUARE[i]) for i in face) + "ENDLOOP\nENDFACET\n"
        for face in [(0, 1, 2), (0, 2, 3)]
    ),
    "solid header.stl": b"solid".ljust(80)
    + struct.pack("<I", 2)
    + b"".join(struct.pack("<12fH", 0, 0, 1, *SQUARE[0], *SQUARE[i], *SQUARE[i + 1], 0) for i in (1, 2)),
}


@pytest.mark.parametrize("name", SQUARES)
def test_each_way_to_write_a_square_gives_the_square(vecscope, name):
    vecscope.write(name, SQUARES[name])
    hits = "intersect([ray((x, y, 1), (0, 0, -1)) for x in [0.1, 1.9] for y in [0.1, 1.4]], m).front"
    values = vecscope.each(["m.triangles", "aabb(m)", hits], given=f'm = mesh("{name}")')
    assert_matches(values, [2, {"min": [0, 0, 0], "max": [2, 1.5, 0]}, [True] * 4])


BROKEN = {
    "empty.obj": "",
    "index.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 1 2 9\n",
    "index.ply": ply(3, 1, "3 0 1 9\n"),
    "too many vertices.ply": ply(2_000_000_000, 1, "3 0 1 2\n"),
    "cut short.ply": ply(3, 5, "3 0 1 2\n"),
    "cut short.stl": bytes(80) + struct.pack("<I", 4_000_000_000) + bytes(50),
    "cut short.gltf": '{"asset": {"version": "2.0"}, "meshes": [',
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_file_is_refused_by_name(vecscope, name):
    vecscope.write(name, BROKEN[name])
    assert name in vecscope.report(f'm = mesh("{name}")\n', status=1)["diagnostics"][0]["message"]


@pytest.mark.parametrize(
    "name",
    [
        "glTF2/IndexOutOfRange/IndexOutOfRange.gltf",
        "glTF2/MissingBin/BoxTextured.gltf",
        "glTF2/BoxWithInfinites-glTF-Binary/BoxWithInfinites.glb",
        "PLY/points.ply",
    ],
)
def test_a_file_with_no_usable_surface_is_refused(vecscope, name):
    assert (MODELS / name).is_file()
    assert name in vecscope.report(f'm = mesh("{MODELS / name}")\n', status=1)["diagnostics"][0]["message"]


def test_an_obj_in_utf16_is_read_or_its_encoding_is_named(vecscope):
    vecscope.write("wide.obj", obj_text(*cube()).encode("utf-16"))
    result = vecscope("eval", "-e", 'n = mesh("wide.obj").triangles', status=None)
    assert result.out == "n = 12\n" or "UTF-16" in result.err
