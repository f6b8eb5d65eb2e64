"""A small mesh file cannot take the stack, the memory or the day."""

import base64
import json
import os
import struct

import pytest
from support.capped import CappedRunner

CORNERS = struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)
LEAF = {"mesh": 0}


def gltf(nodes=(LEAF,), corners=CORNERS, count=None, uri=None):
    uri = uri or "data:application/octet-stream;base64," + base64.b64encode(corners).decode()
    model = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": count or len(corners) // 12, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": len(corners)}],
        "buffers": [{"byteLength": len(corners), "uri": uri}],
    }
    return json.dumps(model).encode()


def glb(text):
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I", len(text)) + b"JSON" + text + struct.pack("<I", len(CORNERS)) + b"BIN\0" + CORNERS
    return b"glTF" + struct.pack("<2I", 2, 12 + len(chunks)) + chunks


def ply(encoding, body, vertices=3, faces=1):
    properties = "".join(f"property float {axis}\n" for axis in "xyz")
    return (
        f"ply\nformat {encoding} 1.0\nelement vertex {vertices}\n{properties}"
        f"element face {faces}\nproperty list uint int vertex_indices\nend_header\n"
    ).encode() + body


BINARY = "binary_little_endian"
DEEP_JSON = gltf()[:-1] + b', "extras": ' + b"[" * 300_000 + b"]" * 300_000 + b"}"

HOSTILE = {
    "doubling nodes.gltf": gltf([*({"children": [i + 1, i + 1]} for i in range(40)), LEAF]),
    "ring of nodes.gltf": gltf([{**LEAF, "children": [1]}, {"children": [0]}]),
    "many vertices.gltf": gltf(count=900_000_000),
    "device.gltf": gltf(uri="zero.bin"),
    "many vertices.ply": ply(BINARY, CORNERS, vertices=500_000_000),
    "many faces.ply": ply(BINARY, CORNERS + struct.pack("<4I", 3, 0, 1, 2), faces=2_000_000_000),
    "long face.ply": ply(BINARY, CORNERS + struct.pack("<4I", 400_000_000, 0, 1, 2)),
    "long face in text.ply": ply("ascii", b"0 0 0\n1 0 0\n0 1 0\n400000000 0 1 2\n"),
    "negative index.ply": ply(BINARY, CORNERS + struct.pack("<4i", 3, 0, 1, -1)),
    "negative index.obj": b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf -1 -2 -9\n",
}


@pytest.fixture
def vecscope(program, tmp_path):
    return CappedRunner(program, tmp_path)


def test_the_files_are_sound_but_for_their_one_fault(vecscope):
    sound = {"a.gltf": gltf(), "a.glb": glb(gltf()), "a.ply": ply(BINARY, CORNERS + struct.pack("<4I", 3, 0, 1, 2))}
    paths = [vecscope.write(name, content) for name, content in sound.items()]
    assert vecscope.each([f'mesh("{path.name}").triangles' for path in paths]) == [1, 1, 1]


def test_depth_does_not_take_the_stack(vecscope):
    deep = {
        "brackets.gltf": DEEP_JSON,
        "brackets.glb": glb(DEEP_JSON),
        "nodes.gltf": gltf([*({"children": [i + 1]} for i in range(50_000)), LEAF]),
    }
    paths = [vecscope.write(name, content) for name, content in deep.items()]
    assert vecscope.each([f'mesh("{path.name}").triangles' for path in paths]) == [1, 1, 1]


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_file_is_refused_by_name(vecscope, name):
    vecscope.write(name, HOSTILE[name])
    (vecscope.folder / "zero.bin").symlink_to("/dev/zero")
    report = vecscope.report(f'fine = 1\nm = mesh("{name}")\n', status=1)
    assert report["values"] == {"fine": 1} and name in report["diagnostics"][0]["message"]


def test_a_header_that_counts_too_many_triangles_is_enough_to_refuse(vecscope):
    count = 20_000_001
    sparse = vecscope.write("huge.stl", bytes(80) + struct.pack("<I", count))
    os.truncate(sparse, 84 + 50 * count)
    message = vecscope("eval", "-e", 'mesh("huge.stl")', status=1).err
    sparse.unlink()
    assert "20 million triangles" in message


def test_copies_count_towards_the_limit_on_triangles(vecscope):
    model = json.loads(gltf([LEAF] * 21_000, corners=CORNERS * 1000))
    model["scenes"][0]["nodes"] = list(range(21_000))
    vecscope.write("copies.gltf", json.dumps(model))
    assert "20 million triangles" in vecscope("eval", "-e", 'mesh("copies.gltf")', status=1).err
