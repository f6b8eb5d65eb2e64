"""What each fuzz target starts from: the manual's own examples, and a few small inputs of every form."""

import re
import struct
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

PASTED = [
    "view = mat4x4((1.0, 0.0, 0.0, 0.0), (0.0, 1.0, 0.0, 0.0), (0.0, 0.0, 1.0, 0.0), (0.0, -2.5, -5.0, 1.0))",
    "[12:00:01.250] eye: dvec3(-3.25, 8.0, 0.5) turn=quat(0.7, {0.1, -0.5, 0.5})",
    "$7 = {{x = 1, r = 1, s = 1}, {y = 2, g = 2, t = 2}, {z = -nan(0x400000), b = inf, p = 3}}",
    "$2 = {<Eigen::Matrix<float, 2, 2, 0, 2, 2> > = {m_data = {array = {1, 2, 3, 4}}}, <No data fields>}",
    "(glm::quat) turn = (x = 0.1, y = -0.5, z = 0.5, w = 0.7)\n0.7 + 0.1i + -0.5j + 0.5k",
    "X=1.500 Y=-2.000 Z=0.250 P=10 Y=20 R=30\nOrigin: (1.00, 2.00, 3.00), Dir: (0.00, 0.00, 1.00)",
    "Center: (0,5, 1,5, 2,0), Extents: (1,0, 1,0, 1,0)\n<1,5. 2,5. 3>",
    "[X: (1, 0, 0), Y: (0, 1, 0), Z: (0, 0, 1), O: (4, 5, 6)]\n{ {M11:1 M12:0} {M21:0 M22:1} }",
    "M =\n 1 0 0 4\n 0 1 0 5\n 0 0 1 6\n 0 0 0 1\narray([[1., 2.], [3., 4e-3]], dtype=float32)",
    "\\begin{pmatrix} 1 & 2 \\\\ 3 & \\frac{1}{2} \\end{pmatrix} Vec3 { x: 1.0f, y: 1.#QNAN, z: 3 }",
]
BLACKBOARD = [
    "A = [1 -2; 3 4]\nu = ⟨1, 2⟩\nv = [3; 4]\nr = u^T A⁻¹ v + |u| ||v|| / (‖u - v‖² √2) {working: true}\n",
    "A = [[1 2], [3 4]]\nT = A'A - 2I\nb = <1, 2>\nrref([T | b])\nx = A^T\\b + np.linalg.inv(A)(b + b)\n",
    "a = 2\nP: a(x + 1) - y = 3z {color: red}\ny = |x| + e^x\nxy + x² = 1\ncurve((t, t(1 - t)), t: (0, 1))\n",
    "A = {{1, 2}}\nu = (1, 2)\nuu + sin²θ + u.dot(u) + u(1) + Eigenvalues([u; u])\nq := u·u / |u| |u|\n",
]
TABLES = [
    "x,y,z\n1,2,3\n4.5,-6,7e2\n",
    '\ufeffSurvey\r\n\r\n"name";Z (m);X (m);Y (m)\r\n"a;b";1,5;2,25;−3\r\nTotal;1;2;3\r\n',
    "# comment\n 1\t2  3\n 4\t5  6\n",
    "# id x y z\n#1 1 2 3\n2 4 NA 6 # remark\n",
    ",0,1,2\n0,1,2,3\n1,4,5,6\n",
    'id|pos_x|pos_y\n1|"1,234"|nan\n',
]
PAGES = [
    '# Title\n\n```vecscope name=a alt="An \\"arrow\\""\n(1, 2)\n```\n\nText.\n',
    "\ufeff> 1. item\r\n>\r\n>    ~~~~vecscope name='b.c'\r\n>    a = (1, 2)\r\n>    ~~~~\r\n> more",
    "<!--\n```vecscope name=no\n```\n-->\n````md\n```vecscope name=no\n```\n````\n- ```vecscope name=c\n  1\n  ```\n",
]


PLY_HEADER = (
    "ply\nformat {} 1.0\ncomment a\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
    "element {} 1\nproperty list uchar int vertex_indices\nend_header\n"
)
CORNERS = struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)
MESHES = [
    b"# a\r\nv 0 0 0\nv 2,5 0 0 1\nv 1 1 0 \\\n 1 0 0\nv 1 4 0\nv +2 4e0 1\nvn 0 0 1\nf 1/1 2//1 3 -2 -1\nl 1 2\n",
    b"solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid",
    bytes(80) + struct.pack("<I3f", 1, 0, 0, 1) + CORNERS + bytes(2),
    PLY_HEADER.format("ascii", "tristrips").encode() + b"0 0 0\n1 0 0\n0 1 0\n7 0 1 2 -1 2 1 0\n",
    PLY_HEADER.format("binary_little_endian", "face").encode() + CORNERS + struct.pack("<B3i", 3, 0, 1, 2),
]


def scenes(program: Path) -> list[str]:
    reference = subprocess.run([program, "reference"], capture_output=True, text=True, check=True).stdout
    examples = re.findall(r"\| `([^`]+)`(?: → `[^`]*`)? \|$", reference, re.MULTILINE)
    lessons = [path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("docs/**/*.scene"))]
    styles = ["", " {working: true}", ' {opacity: 1, width: 2, label: "{v}"}', " {readout: true, scale: 2}"]
    return lessons + BLACKBOARD + [f"v = {example}{styles[i % len(styles)]}\n" for i, example in enumerate(examples)]


def labels(program: Path) -> list[str]:
    return sorted({text for scene in scenes(program) for text in re.findall(r'"([^"\n]*\$[^"\n]*)"', scene)})[::4]


def figures_with_scenes(program: Path) -> list[bytes]:
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, "small.png"), Path(folder, "small.svg")]
        for file in files:
            scene = "figure {axes: false, grid: false} # 100% <é>\r\n"
            subprocess.run([program, "render", "-e", scene, "--size", "2x2", "--embed", "-o", file], check=True)
        return [file.read_bytes() for file in files]


def seeds_for(target: str, program: Path) -> list[bytes]:
    if target == "mesh":
        # Draco's decoder is not built for the fuzzer, which would only stumble about in it.
        models = sorted(path for path in ROOT.glob("tests/cli/gltf/*.glb") if "draco" not in path.name)
        return MESHES + [path.read_bytes() for path in models]
    if target == "embedded":
        return figures_with_scenes(program)
    texts = {"paste": PASTED, "table": TABLES, "markdown": PAGES}.get(target)
    return [text.encode() for text in texts or (labels if target == "label" else scenes)(program)]
