"""The Picking tab's snippets, run inside real picking code. What they print must be judged right."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from support.compiler import build, run
from support.runner import ROOT

THREE = Path(os.environ.get("THREE_JS", "/usr/share/javascript/three/build/three.js"))

GLM_PROGRAM = """
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <cstdio>

int main() {
    const int viewportX = 40, viewportY = 20, viewportWidth = 900, viewportHeight = 600;
    const int windowWidth = 1000, windowHeight = 700;
    const double mouseX = 700.5, mouseY = 130;
    const glm::mat4 view = glm::lookAt(glm::vec3(9, 8, 18), glm::vec3(0, 1, 0), glm::vec3(0, 1, 0));
    const glm::mat4 projection = glm::perspective(0.9F, 1.5F, 0.1F, 500.0F);
    const glm::vec4 fromBottom(viewportX, windowHeight - viewportY - viewportHeight, viewportWidth, viewportHeight);
    const glm::vec2 pixel(mouseX, windowHeight - mouseY);
    const glm::vec3 origin = glm::unProject(glm::vec3(pixel, 0), view, projection, fromBottom);
    const glm::vec3 end = glm::unProject(glm::vec3(pixel, 1), view, projection, fromBottom);
    const glm::vec3 direction = glm::normalize(end - origin);
SNIPPET
}
"""

THREE_PROGRAM = """
const THREE = require(LIBRARY);
const innerWidth = 1440, innerHeight = 900, event = { clientX: 1177, clientY: 334 };
const rect = { left: 260, top: 64, width: 1180, height: 836 };
const renderer = { domElement: { getBoundingClientRect: () => rect } }, canvas = renderer.domElement;
const camera = CAMERA;
camera.position.set(6.5, 4.5, 9.7);
camera.lookAt(0, 0, 0);
camera.updateMatrixWorld();
const raycaster = new THREE.Raycaster();
const x = (2 * (event.clientX - rect.left)) / rect.width - 1, y = 1 - (2 * (event.clientY - rect.top)) / rect.height;
raycaster.setFromCamera(new THREE.Vector2(x, y), camera);
const view = new Float32Array(camera.matrixWorldInverse.elements);
const projection = new Float32Array(camera.projectionMatrix.elements);
const origin = new Float32Array(raycaster.ray.origin.toArray());
const direction = new Float32Array(raycaster.ray.direction.toArray());
SNIPPET
"""


def snippet(name):
    source = (ROOT / "app/ui/panels/engine_snippets.cpp").read_text()
    return re.search(rf'{name} =\s+R"code\((.*?)\)code";', source, re.DOTALL).group(1)


def values_of(vecscope, printed, convention):
    imported = vecscope("import", "-", stdin=printed)
    assert imported.err == ""
    return vecscope.values(f"""{imported.out}
cam = camera(V, P, viewport, window, convention: "{convention}")
d = diagnose(cam, mouse, ray(my_origin, my_direction))
""")


@pytest.mark.parametrize(("flags", "convention"), [([], "opengl"), (["-DGLM_FORCE_DEPTH_ZERO_TO_ONE"], "webgpu")])
def test_the_glm_snippet_prints_a_right_click(vecscope, flags, convention):
    source = vecscope.write("click.cpp", GLM_PROGRAM.replace("SNIPPET", snippet("withGlm")))
    values = values_of(vecscope, run(build(source, vecscope.folder, *flags, standard="c++14")), convention)
    assert values["d"]["ok"] and values["d"]["pixels"] < 0.05 and values["d"]["remarks"] == []
    assert values["window"] == [1000, 700] and values.get("clip_depth") == ([0, 1] if flags else None)


@pytest.mark.skipif(not THREE.exists() or not shutil.which("node"), reason="needs three.js and Node")
@pytest.mark.parametrize(
    ("name", "camera"),
    [
        ("threejs", "new THREE.PerspectiveCamera(50, 1180 / 836, 0.1, 2000)"),
        ("threejs", "new THREE.OrthographicCamera(-5.9, 5.9, 4.18, -4.18, 0.1, 100)"),
        ("webgpu", "new THREE.PerspectiveCamera(50, 1180 / 836, 0.1, 2000)"),
    ],
)
def test_the_browser_snippets_print_a_right_click(vecscope, name, camera):
    program = THREE_PROGRAM.replace("LIBRARY", json.dumps(str(THREE))).replace("CAMERA", camera)
    printed = run("node", vecscope.write("click.js", program.replace("SNIPPET", snippet(name))))
    values = values_of(vecscope, printed, "threejs")
    assert values["d"]["ok"] and values["d"]["pixels"] < 0.01 and values["d"]["remarks"] == []
    assert values["window"] == [1440, 900]
