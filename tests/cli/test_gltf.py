"""glTF files give the triangles that a viewer shows, or a message."""

import base64
import json
import os
from pathlib import Path

import numpy as np
import pytest
from support.values import assert_matches, call, rotation_matrix

PACKED = Path(__file__).with_name("gltf")
MODELS = Path("/usr/share/assimp/models")
COMPONENTS = {"i1": 5120, "u1": 5121, "i2": 5122, "u2": 5123, "u4": 5125, "f4": 5126}
TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
CORNERS = np.array([(0, 0, 0), (1, 0, 0.25), (0, 2, 0.5), (1, 2, 1.5), (-1, 3, 0.5)])
TRIANGLE = CORNERS[:3]


class Model:
    """One node with one triangle, to be changed by a test."""

    def __init__(self, positions=TRIANGLE, stored="f4", **accessor):
        self.data = b""
        self.node = {"mesh": 0}
        self.primitive = {"attributes": {"POSITION": 0}}
        self.mesh = {"primitives": [self.primitive]}
        self.root = {
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [self.node],
            "meshes": [self.mesh],
            "accessors": [],
            "bufferViews": [],
        }
        self.accessor(positions, stored, **accessor)

    def view(self, values, stored):
        raw = np.asarray(values).astype(stored).tobytes()
        self.root["bufferViews"].append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(raw)})
        self.data += raw + bytes(-len(raw) % 4)
        return len(self.root["bufferViews"]) - 1

    def accessor(self, values, stored="f4", **more):
        kind = {"componentType": COMPONENTS[stored], "count": len(values), "type": TYPES[np.size(values[0])]}
        self.root["accessors"].append({"bufferView": self.view(values, stored), **kind, **more})
        return len(self.root["accessors"]) - 1

    def text(self, uri=None):
        uri = uri or "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        return json.dumps({**self.root, "buffers": [{"byteLength": len(self.data), "uri": uri}]})


def assert_has_triangles(vecscope, path, triangles, tolerance=1e-6):
    """Each is met from its front, a little way from each of its corners."""
    triangles = np.asarray(triangles, dtype=float)
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    spots = 0.4 * triangles + 0.6 * triangles.mean(axis=1, keepdims=True)
    height = 2 * tolerance
    rays = [call("ray", spot + height * n, -n) for three, n in zip(spots, normals, strict=True) for spot in three]
    given = f'm = mesh("{path}")\nhits = intersect([{", ".join(rays)}], m)'
    count, box, t, front = vecscope.each(["m.triangles", "aabb(m)", "hits.t", "hits.front"], given=given)
    assert count == len(triangles)
    assert_matches(box, {"min": triangles.min(axis=(0, 1)), "max": triangles.max(axis=(0, 1))}, tolerance)
    assert_matches(t, [height] * len(rays), tolerance)
    assert all(front)


def check(vecscope, model, triangles):
    assert_has_triangles(vecscope, vecscope.write("m.gltf", model.text()), triangles)


def refusal(vecscope, text):
    vecscope.write("bad.gltf", text)
    message = vecscope.report('m = mesh("bad.gltf")\n', status=1)["diagnostics"][0]["message"]
    assert "bad.gltf" in message
    return message


@pytest.mark.parametrize("name", ["plain", "meshopt", "gltfpack", "draco"])
def test_a_packed_scene_has_the_triangles_that_three_js_shows(vecscope, name):
    triangles = json.loads((PACKED / "triangles.json").read_text())[name]
    assert_has_triangles(vecscope, PACKED / f"{name}.glb", triangles, 2e-4)


def test_the_newer_meshopt_format_is_read_or_named(vecscope):
    report = vecscope.report(f'n = mesh("{PACKED / "meshopt-version-1.glb"}").triangles\n', status=None)
    if report["diagnostics"]:
        assert "version 1 of KHR_meshopt_compression" in report["diagnostics"][0]["message"]
    else:
        assert report["values"]["n"] == len(json.loads((PACKED / "triangles.json").read_text())["plain"])


def test_an_engine_packed_by_draco_fills_the_box_of_the_plain_one(vecscope):
    names = "draco/2CylinderEngine.gltf", "2CylinderEngine-glTF-Binary/2CylinderEngine.glb"
    packed, plain = vecscope.each([f'aabb(mesh("{MODELS / "glTF2" / name}"))' for name in names])
    assert_matches(packed, plain, 1e-2)


@pytest.mark.parametrize(("stored", "largest"), [("i1", 127), ("u1", 255), ("i2", 32767), ("u2", 65535)])
def test_quantised_positions(vecscope, stored, largest):
    lowest = np.iinfo(stored).min
    corners = np.array([(lowest, 0, 0), (largest, 0, 9), (0, 100, 50)])
    check(vecscope, Model(corners, stored), [corners])
    check(vecscope, Model(corners, stored, normalized=True), [np.maximum(corners / largest, -1)])


def test_strips_and_fans_keep_their_winding_and_lines_are_passed_over(vecscope):
    for mode, faces in (5, [(0, 1, 2), (1, 3, 2), (2, 3, 4)]), (6, [(0, 1, 2), (0, 2, 3), (0, 3, 4)]):
        model = Model(CORNERS)
        model.primitive["mode"] = mode
        model.mesh["primitives"].append({"attributes": {"POSITION": model.accessor(9 * CORNERS)}, "mode": 1})
        check(vecscope, model, CORNERS[np.array(faces)])


def test_sparse_items_replace_stored_ones_and_zeros(vecscope):
    model = Model()
    indices = {"bufferView": model.view([1, 2], "u1"), "componentType": 5121}
    sparse = {"count": 2, "indices": indices, "values": {"bufferView": model.view(CORNERS[3:], "f4")}}
    model.root["accessors"][0]["sparse"] = sparse
    check(vecscope, model, [CORNERS[[0, 3, 4]]])
    del model.root["accessors"][0]["bufferView"]
    check(vecscope, model, [CORNERS[[0, 3, 4]]])


def test_nodes_place_their_children_and_a_mirror_keeps_the_front(vecscope):
    model = Model()
    model.node.update(translation=[5e6, 0.1, 0], rotation=[0, 0, np.sin(0.5), np.cos(0.5)], scale=[-1, 2, 3])
    parent = np.array([[0, 0, 1, 7], [1, 0, 0, 8], [0, 1, 0, 9], [0, 0, 0, 1]])
    model.root["nodes"] += [{"children": [0], "matrix": parent.T.ravel().tolist()}, {"mesh": 0}]
    model.root.update(scene=1, scenes=[{"nodes": [2]}, {"nodes": [1]}])
    placed = TRIANGLE * (-1, 2, 3) @ rotation_matrix((0, 0, 1), 1).T + (5e6, 0.1, 0)
    check(vecscope, model, [(placed @ parent[:3, :3].T + (7, 8, 9))[::-1]])


def test_a_hidden_node_hides_its_children(vecscope):
    model = Model()
    hidden = {"children": [2], "extensions": {"KHR_node_visibility": {"visible": False}}}
    model.root["nodes"] += [hidden, {"mesh": 0, "translation": [9, 0, 0]}]
    model.root["scenes"] = [{"nodes": [0, 1]}]
    check(vecscope, model, [TRIANGLE])


def test_the_weights_of_a_node_come_before_those_of_its_mesh(vecscope):
    model = Model()
    model.primitive["targets"] = [{"POSITION": model.accessor(moves)} for moves in (CORNERS[1:4], CORNERS[2:])]
    model.mesh["weights"] = [0.5, 0]
    check(vecscope, model, [TRIANGLE + 0.5 * CORNERS[1:4]])
    model.node["weights"] = [1, -0.25]
    check(vecscope, model, [TRIANGLE + CORNERS[1:4] - 0.25 * CORNERS[2:]])


def test_a_skin_places_the_vertices_whatever_the_node_says(vecscope):
    model = Model()
    model.node.update(skin=0, scale=[100, 100, 100])
    model.root["nodes"] += [{"translation": [4, 0, 0], "children": [2]}, {"translation": [0, 0, 8]}]
    bind = [np.eye(4).ravel(), np.diag([2, 2, 2, 1]).ravel()]
    model.root["skins"] = [{"joints": [1, 2], "inverseBindMatrices": model.accessor(bind)}]
    shares = np.array([[255], [51], [0]])
    for joint, weights in enumerate([shares, 255 - shares]):
        model.primitive["attributes"] |= {
            f"JOINTS_{joint}": model.accessor([(joint, 0, 0, 0)] * 3, "u1"),
            f"WEIGHTS_{joint}": model.accessor(weights * (1, 0, 0, 0), "u1", normalized=True),
        }
    check(vecscope, model, [shares / 255 * (TRIANGLE + (4, 0, 0)) + (1 - shares / 255) * (2 * TRIANGLE + (4, 0, 8))])


def test_each_instance_is_placed_within_its_node(vecscope):
    model = Model()
    moves = {"TRANSLATION": model.accessor([(0, 0, 0), (5, 0, 0)]), "SCALE": model.accessor([(1, 1, 1), (1, 1, -1)])}
    model.node.update(scale=[2, 2, 2], extensions={"EXT_mesh_gpu_instancing": {"attributes": moves}})
    check(vecscope, model, [2 * TRIANGLE, 2 * (TRIANGLE * (1, 1, -1) + (5, 0, 0))[::-1]])


def test_primitives_that_share_their_positions_count_only_their_own(vecscope):
    model = Model(np.resize(CORNERS, (100_000, 3)))
    model.primitive["indices"] = model.accessor([99_995, 1, 2], "u4")
    model.mesh["primitives"] *= 1000
    assert vecscope.each([f'mesh("{vecscope.write("m.gltf", model.text())}").triangles']) == [1000]


def test_a_buffer_is_read_beside_its_file_and_nowhere_else(vecscope):
    model = Model()
    model.root["images"] = [{"uri": "missing.png"}]
    vecscope.write("models/data/a b+é.bin", model.data)
    vecscope.write("models/m.gltf", model.text("data/a%20b+%C3%A9.bin"))
    assert_has_triangles(vecscope, "models/m.gltf", [TRIANGLE])

    here = vecscope.write("here.bin", model.data)
    vecscope.write("models/m.gltf", model.text("here.bin"))
    assert "no such file" in vecscope("eval", "-e", 'mesh("models/m.gltf")', status=1).err
    for uri in str(here), here.as_uri(), str(here).replace("/", "%2F"):
        assert "relative" in refusal(vecscope, model.text(uri))


def test_a_required_extension_is_refused_by_name_unless_it_leaves_the_geometry_alone(vecscope):
    model = Model()
    model.root["extensionsRequired"] = ["KHR_texture_basisu", "KHR_materials_unlit", "KHR_lights_punctual"]
    check(vecscope, model, [TRIANGLE])
    model.root["extensionsRequired"].append("CESIUM_RTC")
    assert "CESIUM_RTC" in refusal(vecscope, model.text())


@pytest.mark.parametrize("name", ["TwoBoxes/TwoBoxes.gltf", "BoxTextured-glTF-Binary/BoxTextured.glb"])
def test_version_1_is_named(vecscope, name):
    assert "only glTF 2" in vecscope("eval", "-e", f'mesh("{MODELS / "glTF" / name}")', status=1).err


DAMAGE = {
    "a short translation": lambda m: m.node.update(translation=[1, 2]),
    "a text for a number": lambda m: m.node.update(scale=[1, "2", 3]),
    "a text for an index": lambda m: m.primitive.update(indices="0"),
    "a negative offset": lambda m: m.root["accessors"][0].update(byteOffset=-4),
    "an accessor past its view": lambda m: m.root["accessors"][0].update(byteOffset=4),
    "a view past its buffer": lambda m: m.root["bufferViews"][0].update(byteOffset=4),
    "overlapping items": lambda m: m.root["bufferViews"][0].update(byteStride=4),
    "positions with no data": lambda m: m.root["accessors"][0].pop("bufferView"),
    "positions in 2D": lambda m: m.root["accessors"][0].update(type="VEC2"),
    "a primitive with no attributes": lambda m: m.mesh["primitives"].append({}),
    "an unknown mode": lambda m: m.primitive.update(mode=7),
    "a missing mesh": lambda m: m.node.update(mesh=1),
    "a missing skin": lambda m: m.node.update(skin=0),
    "a missing scene": lambda m: m.root.update(scene=1),
    "a missing child": lambda m: m.node.update(children=[1]),
    "a missing vertex": lambda m: m.primitive.update(indices=m.accessor([0, 1, 3], "u2")),
    "fractions for indices": lambda m: m.primitive.update(indices=m.accessor([0, 1, 2])),
    "a short morph target": lambda m: (
        m.mesh.update(weights=[1]),
        m.primitive.update(targets=[{"POSITION": m.accessor(CORNERS[:2])}]),
    ),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_refused(vecscope, damage):
    model = Model()
    DAMAGE[damage](model)
    assert "damaged" in (message := refusal(vecscope, model.text())) or "out of range" in message


def test_a_file_with_changed_bytes_is_read_or_refused_by_name(vecscope):
    random = np.random.default_rng(3)
    names = []
    for source in "plain", "meshopt", "gltfpack":
        for _ in range(60):
            data = np.frombuffer((PACKED / f"{source}.glb").read_bytes(), np.uint8).copy()
            digits = np.flatnonzero((data >= ord("0")) & (data <= ord("9")))
            data[random.choice(digits, 2)] = random.integers(ord("1"), ord("9"), 2)
            names.append(vecscope.write(f"{len(names)}.glb", data.tobytes()).name)
    report = vecscope.report("".join(f'n{i} = mesh("{name}").triangles\n' for i, name in enumerate(names)), status=1)
    assert len(report["values"]) + len(report["diagnostics"]) == len(names)
    assert all(".glb" in diagnostic["message"] for diagnostic in report["diagnostics"])


def test_render_follows_a_buffer_only_into_folders_that_the_scene_may_read(vecscope, tmp_path_factory):
    model = Model()
    private = tmp_path_factory.mktemp("private")
    (private / "data.bin").write_bytes(model.data)
    vecscope.write("m.gltf", model.text(os.path.relpath(private / "data.bin", vecscope.folder)))
    assert "--allow" in vecscope("render", "m.gltf", "-o", "m.svg", status=1).err
    vecscope("render", "m.gltf", "-o", "m.svg", "--allow", private)
