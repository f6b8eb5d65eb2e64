"""`vecscope import`: what debuggers and engines print comes back as the same values."""

import numpy as np
import pytest
from support.values import assert_matches

V = [-3.25, 8, 0.5]
Q = {"w": 0.7, "x": 0.1, "y": -0.5, "z": 0.5}
ROWS = [[0, 0, 2, -4.5], [1, 0, 0, 3], [0, -1, 0, 9], [0, 0, 0, 1]]
COLUMNS = np.transpose(ROWS).tolist()


def grid(groups, number="{:g}", within=", ", group="{}", between="\n"):
    return between.join(group.format(within.join(number.format(x) for x in items)) for items in groups)


def aliased(numbers, form, between):
    """glm keeps each component in a union of three names."""
    names = ["xrs", "ygt", "zbp", "waq"]
    unions = [", ".join(f"{name} = {x:g}" for name in names[i]) for i, x in enumerate(numbers)]
    return between.join(form.format(union) for union in unions)


def lldb_column(index):
    return f"    [{index}] = {{\n" + aliased(COLUMNS[index], "       = ({})", "\n") + "\n    }\n"


def labelled(labels, groups, form):
    return ", ".join(form.format(label, grid([items], "{:.1f}")) for label, items in zip(labels, groups, strict=True))


def numerics_row(row):
    return "{" + " ".join(f"M{row + 1}{i + 1}:{x:g}" for i, x in enumerate(COLUMNS[row])) + "}"


PRINTED = {
    "glm vector": ("dvec3(-3.250000, 8.000000, 0.500000)", V),
    "glm quaternion": ("quat(0.700000, {0.100000, -0.500000, 0.500000})", Q),
    "glm matrix": ("mat4x4(" + grid(COLUMNS, "{:f}", group="({})", between=", ") + ")", ROWS),
    "glm stream vector": ("[   -3.250,    8.000,    0.500]", V),
    "glm stream matrix": ("\n[" + grid(ROWS, "{:9.3f}", ",", "[{}]", "\n ") + "]", ROWS),
    "gdb vector": ("$7 = {" + aliased(V, "{{{}}}", ", ") + "}", V),
    "gdb vec4": ("$7 = {" + aliased([*V, 1], "{{{}}}", ", ") + "}", [*V, 1]),
    "gdb quaternion": ("$8 = {x = 0.100000001, y = -0.5, z = 0.5, w = 0.699999988}", Q),
    "gdb quaternion, w first": ("$8 = {w = 0.699999988, x = 0.100000001, y = -0.5, z = 0.5}", Q),
    "gdb matrix": ("$9 = {value = {" + ", ".join("{" + aliased(c, "{{{}}}", ", ") + "}" for c in COLUMNS) + "}}", ROWS),
    "gdb Eigen matrix": (
        "$2 = {<Eigen::PlainObjectBase<Eigen::Matrix<float, 4, 4, 0, 4, 4> >> = {m_storage = {m_data = {array = {"
        + grid(COLUMNS, between=", ")
        + "}}}}, <No data fields>}",
        ROWS,
    ),
    "lldb vector": ("(glm::vec3) eye = {\n" + aliased(V, "   = ({})", "\n") + "\n}", V),
    "lldb quaternion": ("(glm::quat) turn = (x = 0.100000001, y = -0.5, z = 0.5, w = 0.699999988)", Q),
    "lldb matrix": ("(glm::mat4) model = {\n  value = {\n" + "".join(map(lldb_column, range(4))) + "  }\n}", ROWS),
    "Visual Studio vector": ("[-3.25 8 0.5]", V),
    "Visual Studio quaternion": ("0.7 + 0.1i + -0.5j + 0.5k", Q),
    "Visual Studio matrix": ("[" + grid(COLUMNS, within=" ", group="[{}]", between=" ") + "]", ROWS),
    "Eigen vector": ("-3.25\n    8\n  0.5", V),
    "Eigen quaternion": ("0.1i + -0.5j + 0.5k + 0.7", Q),
    "Eigen matrix": (grid(ROWS, "{:4g}", " "), ROWS),
    "NumPy vector": (str(np.array(V)), V),
    "NumPy exponents": (str(np.array([1e-5, -2, 3e6])), [1e-5, -2, 3e6]),
    "NumPy scalars": ("[np.float32(-3.25), np.float32(8.0), np.float32(0.5)]", V),
    "NumPy matrix": (str(np.array(ROWS)), ROWS),
    "NumPy repr": (repr(np.array(ROWS, dtype=np.float32)), ROWS),
    "Unity vector": ("(-3.25, 8.00, 0.50)", V),
    "Unity matrix": (grid(ROWS, "{:.5f}", "\t"), ROWS),
    "Unity ray": ("Origin: (-3.25, 8.00, 0.50), Dir: (0.60, 0.00, 0.80)", {"origin": V, "direction": [0.6, 0, 0.8]}),
    "Unity bounds": (
        "Center: (1.00, 2.00, 3.00), Extents: (0.50, 1.00, 2.00)",
        {"min": [0.5, 1, 1], "max": [1.5, 3, 5]},
    ),
    "Unreal vector": ("X=-3.250 Y=8.000 Z=0.500", V),
    "Unreal quaternion": ("X=0.100000000 Y=-0.500000000 Z=0.500000000 W=0.700000000", Q),
    "Unreal matrix stays for row vectors": (grid(COLUMNS, within=" ", group="[{}] ", between=""), COLUMNS),
    "Godot projection": ("[" + labelled("XYZW", COLUMNS, "{}: ({})") + "]", ROWS),
    "Godot older projection": ("\n" + grid(COLUMNS), ROWS),
    "Godot transform": ("[" + labelled("XYZO", [column[:3] for column in COLUMNS], "{}: ({})") + "]", ROWS),
    "Godot box": ("[P: (1.0, 2.0, 3.0), S: (0.5, 1.0, 2.0)]", {"min": [1, 2, 3], "max": [1.5, 3, 5]}),
    "three.js JSON vector": ('{"x":-3.25,"y":8,"z":0.5}', V),
    "three.js JSON matrix": ('{"elements":[' + grid(COLUMNS, within=",", between=",") + "]}", ROWS),
    "three.js JSON ray": (
        '{"origin":{"x":-3.25,"y":8,"z":0.5},"direction":{"x":0,"y":1,"z":0}}',
        {"origin": V, "direction": [0, 1, 0]},
    ),
    "three.js console quaternion": ("Quaternion { isQuaternion: true, _x: 0.1, _y: -0.5, _z: 0.5, _w: 0.7 }", Q),
    "three.js console matrix": (
        "Matrix4 {\n  elements: [\n    0, 1, 0, 0, 0, 0,\n    -1, 0, 2, 0, 0, 0,\n    -4.5, 3, 9, 1\n  ]\n}",
        ROWS,
    ),
    "glam vector": ("Vec3(-3.25, 8.0, 0.5)", V),
    "glam quaternion": ("Quat(0.1, -0.5, 0.5, 0.7)", Q),
    "glam matrix": ("Mat4 { " + labelled("xyzw", COLUMNS, "{}_axis: Vec4({})") + " }", ROWS),
    "glam displayed matrix": ("[" + grid(COLUMNS, group="[{}]", between=", ") + "]", ROWS),
    ".NET vector": ("<-3.25, 8, 0.5>", V),
    ".NET vector in German": ("<-3,25. 8. 0,5>", V),
    ".NET infinity": ("<∞, -∞, 1E-07>", ["inf", "-inf", 1e-7]),
    ".NET quaternion": ("{X:0.1 Y:-0.5 Z:0.5 W:0.7}", Q),
    ".NET matrix stays for row vectors": ("{ " + " ".join(map(numerics_row, range(4))) + " }", COLUMNS),
    "Octave vector": ("p =\n\n  -3.2500   8.0000   0.5000\n", V),
    "Octave matrix": ("A =\n\n" + grid(ROWS, "{:9.4f}", ""), ROWS),
    "Octave mat2str": ("[" + grid(ROWS, within=" ", between=";") + "]", ROWS),
    "MATLAB common factor": ("p =\n\n   1.0e+03 *\n\n    1.2500   -0.0020    3.0000\n", [1250, -2, 3000]),
    "LaTeX vector": (r"\begin{bmatrix} -3.25 \\ 8 \\ 0.5 \end{bmatrix}", V),
    "LaTeX matrix": (r"\begin{bmatrix} " + grid(ROWS, within=" & ", between=r" \\ ") + r" \end{bmatrix}", ROWS),
}


def imported(vecscope, text):
    return vecscope.values(vecscope("import", "-", stdin=text).out)


@pytest.mark.parametrize("printer", PRINTED)
def test_format(vecscope, printer):
    text, expected = PRINTED[printer]
    assert_matches(list(imported(vecscope, text + "\n").values()), [expected], 1e-7)


def test_values_are_named_and_log_noise_is_left_out(vecscope):
    log = (
        "[2031-05-06 09:41:07.512] [info] loaded 3 models in 250 ms\r\n"
        "[2031-05-06 09:41:08.003] [debug] eye = vec3(-3.250000, 8.000000, 0.500000)\r\n"
        "09:41:08 WARN frame 1207 took too long\r\n"
        "$1 = {x = 1, y = 2, z = 3}\r\n"
        "X=4.000 Y=5.000 Z=6.000\r\n"
    )
    values = vecscope.values(vecscope("import", vecscope.write("game.log", log)).out)
    assert values == {"eye": V, "v1": [1, 2, 3], "v2": [4, 5, 6]}


def test_a_guess_about_rows_and_columns_stands_in_a_comment(vecscope):
    lines = vecscope("import", "-", stdin=grid(COLUMNS, within=" ") + "\n").out
    assert "column" in lines.partition("#")[2]


def test_a_nan_direction_keeps_its_origin(vecscope):
    values = imported(vecscope, "o = vec3(1.000000, 2.000000, 3.000000)\nd = vec3(-nan, nan, -nan)\n")
    assert values == {"o": [1, 2, 3], "d": None}


@pytest.mark.parametrize("text", ["", "Segmentation fault (core dumped)\n"])
def test_text_with_no_values_gets_a_message(vecscope, text):
    result = vecscope("import", "-", stdin=text, status=1)
    assert result.out == "" and "vector" in result.err
