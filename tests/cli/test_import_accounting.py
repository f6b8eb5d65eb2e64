"""`vecscope import` accounts for every number: it is read, or is noise, or is named in a warning. So is each guess."""

import json
import pprint
import random
import re
from fractions import Fraction

import numpy as np
import pytest
from support.values import assert_matches, rotation_matrix

V = [-3.25, 8, 0.5]
POSE = [[0, 0, 2, -4.5], [1, 0, 0, 3], [0, -1, 0, 9], [0, 0, 0, 1]]
LENS = [[1.5, 0, 0, 0], [0, 2.25, 0, 0], [0, 0, -1.02, -0.404], [0, 0, -1, 0]]
Q = {"w": 0.7, "x": 0.1, "y": -0.5, "z": 0.5}
ROOT2 = 2**0.5


def imported(vecscope, text):
    """The values, and the warnings."""
    result = vecscope("import", "-", stdin=text + "\n", status=None)
    assert result.status == (0 if result.out else 1)
    return vecscope.values(result.out), result.err


def flat(rows, between=", "):
    return between.join(f"{x:g}" for row in rows for x in row)


def watched(rows):
    return "".join(f"\t\tm{i}{k}\t{rows[i][k]:g}\tfloat\n" for k in range(4) for i in range(4))


SETTLED = {
    "Blender matrix": ("Matrix(((1.0, 2.0),\n        (3.0, 4.0)))", {"m1": [[1, 2], [3, 4]]}),
    "Blender printed matrix": (
        "<Matrix 2x2 (1.0000, -2.0000)\n            (3.0000,  4.0000)>",
        {"m1": [[1, -2], [3, 4]]},
    ),
    "Blender vector": ("<Vector (-3.2500, 8.0000, 0.5000)>", {"v1": V}),
    "Blender quaternion": ("Quaternion((0.7, 0.1, -0.5, 0.5))", {"q1": Q}),
    "Blender printed quaternion": ("<Quaternion (w=0.7000, x=0.1000, y=-0.5000, z=0.5000)>", {"q1": Q}),
    "decimal commas": ("p = vec3(-3,250000, 8,000000, 0,500000)", {"p": V}),
    "decimal commas and commas alike": ("p = (-3,250,8,000,0,500)", {"p": V}),
    "decimal commas with labels": ("X=-3,25 Y=8 Z=0,5", {"v1": V}),
    "decimal commas at school": ("P(-3,25 | 8 | 0,5)\nQ = (1,5; 2)", {"P": V, "Q": [1.5, 2]}),
    "whole numbers and no blanks": ("a = (7,2,9)\nb = [640,480]\nC = [1,2; 3,4]", {"a": [7, 2, 9], "b": [640, 480]}),
    "rows by line": ("B = [ 1.5 2 3\n      4 5 6 ];", {"B": [[1.5, 2, 3], [4, 5, 6]]}),
    "tall matrix": ("1.5 2\n3 4\n5 6\n7 8\n9 10", {"m1": [[1.5, 2], [3, 4], [5, 6], [7, 8], [9, 10]]}),
    "OpenCV": ("K = [800, 0, 320;\n 0, 810, 240;\n 0, 0, 1]", {"K": [[800, 0, 320], [0, 810, 240], [0, 0, 1]]}),
    "OpenCV file": (
        "K: !!opencv-matrix\n   rows: 2\n   cols: 3\n   dt: d\n   data: [ 1., 2., 3.,\n       4., 5., 6. ]",
        {"K": [[1, 2, 3], [4, 5, 6]]},
    ),
    "PyTorch": (
        "tensor([[1., 2.],\n        [3., 4.]], device='cuda:0', grad_fn=<MmBackward0>)",
        {"m1": [[1, 2], [3, 4]]},
    ),
    "Octave's wide matrix": (
        "A =\n\n Columns 1 and 2:\n\n   1   2\n   4   5\n\n Column 3:\n\n   3\n   6\n",
        {"A": [[1, 2, 3], [4, 5, 6]]},
    ),
    "R matrix": ("     [,1] [,2]\n[1,]  1.5    2\n[2,]  3.0   -4", {"m1": [[1.5, 2], [3, -4]]}),
    "R vector": ("[1] -3.25  8.00\n[3]  0.50", {"v1": V}),
    "Julia": ("2×2 Matrix{Rational{Int64}}:\n 1//2  -3//4\n 2//1   0//1", {"m1": [[0.5, -0.75], [2, 0]]}),
    "Mathematica": ("{{1/Sqrt[2], 2.5*^-3}, {-Pi, 0}}", {"m1": [[1 / ROOT2, 0.0025], [-np.pi, 0]]}),
    "SymPy": ("Matrix([[-sqrt(2)/2, 1 - 2**(1/2)], [1/4, 3]])", {"m1": [[-ROOT2 / 2, 1 - ROOT2], [0.25, 3]]}),
    "SymPy's pretty matrix": ("⎡1/2  -√2⎤\n⎢        ⎥\n⎣2⋅π   4 ⎦", {"m1": [[0.5, -ROOT2], [2 * np.pi, 4]]}),
    "SymPy's plain matrix": ("[1/2  -2]\n[       ]\n[ 3   4 ]", {"m1": [[0.5, -2], [3, 4]]}),
    "LaTeX": (
        r"A = \left[\begin{array}{cc} - \frac{\sqrt{2}}{2} & 2 \pi \\ \frac14 & 1.5 \cdot 10^{-3} \end{array}\right]",
        {"A": [[-ROOT2 / 2, 2 * np.pi], [0.25, 0.0015]]},
    ),
    "LaTeX with a factor": (r"u = \frac{1}{2} \begin{pmatrix} 1{,}5 \\ - 4 \end{pmatrix}", {"u": [0.75, -2]}),
    "Python fractions": (repr([Fraction(1, 4), Fraction(-3, 2)]), {"v1": [0.25, -1.5]}),
    "Fortran": ("  -0.325D+01   0.800D+01   0.500D+00", {"v1": V}),
    "C suffixes": ("new Vector3(-3.25f, 8f, .5F)", {"v1": V}),
    "ROS message": (
        "header:\n  seq: 41\n  stamp:\n    secs: 1700000000\n    nsecs: 5\ntwist:\n"
        "  linear:\n    x: -3.25\n    y: 8.0\n    z: 0.5\n  angular:\n    x: 0.0\n    y: 0.0\n    z: 1.0\n---",
        {"linear": V, "angular": [0, 0, 1]},
    ),
    "ROS quaternion": ("- Rotation: in Quaternion (xyzw) [0.100, -0.500, 0.500, 0.700]", {"Rotation": Q}),
    "order in the name": ("turn_wxyz = [0.7 0.1 -0.5 0.5]", {"turn_wxyz": Q}),
    "YAML list": ("offset:\n- -3.25\n- 8.0\n- 0.5", {"offset": V}),
    "watch window": ("-\t\tpose\t{...}\tUnityEngine.Matrix4x4\n" + watched(POSE), {"pose": POSE}),
    "watched array": (
        "-\t\tp\t0x00aff8c4 {-3.25, 8.0, 0.5}\tfloat[3]\n\t\t[0]\t1\tfloat\n\t\t[1]\t2\tfloat",
        {"p": V, "v1": [1, 2]},
    ),
    "projection by columns": ("P = " + str(np.transpose(LENS).tolist()), {"P": LENS}),
    "projection by rows": ("P = " + str(LENS), {"P": LENS}),
    "flat pose": (f"Float32Array(16) [{flat(np.transpose(POSE))}]", {"m1": POSE}),
    "an array is as it was printed": (repr(np.transpose(POSE)), {"m1": np.transpose(POSE).tolist()}),
    "triangular factor": (
        "1 0 0 0\n2 1 0 0\n3 4 1 0\n5 6 7 1",
        {"m1": np.tril([[1] * 4, [2, 1] * 2, [3, 4, 1, 0], [5, 6, 7, 1]])},
    ),
    "four components": ("c = {x = 1, y = 2, z = 3, w = 4}", {"c": [1, 2, 3, 4]}),
    "rectangle": ("r = (x:0.00, y:20.00, width:800.00, height:600.00)", {"r": [0, 20, 800, 600]}),
    "gdb repeats": ("$1 = {7, 0 <repeats 10 times>, 2}", {"v1": [7, *[0] * 10, 2]}),
    "gdb reference": ("$2 = (const Vec &) @0x7ffc1234abcd: {x = -3.25, y = 8, z = 0.5}", {"v1": V}),
    "gdb list": (
        "$3 = std::vector of length 2, capacity 2 = {{x = 1, y = 2}, {x = 3, y = 4}}",
        {"l1": [[1, 2], [3, 4]]},
    ),
    "sphere": ("s = {center = {x = -3.25, y = 8, z = 0.5}, radius = 2}", {"s": {"center": V, "radius": 2}}),
    "triangle": ('{"a":[1,0,0],"b":[0,1,0],"c":[-3.25,8,0.5]}', {"s1": {"c": V}}),
    "further fields": ("hit = {x = -3.25, y = 8, z = 0.5, depth = 2}", {"hit": V, "depth": 2}),
    "members of one name": (
        "a = {p = {1, 2}, t = 5}\nb = {p = {3, 4}, t = 6}",
        {"a_p": [1, 2], "b_p": [3, 4], "b_t": 6},
    ),
    "names of two words": ("old eye: (1, 2)\nnew eye: (3, 4)", {"old_eye": [1, 2], "new_eye": [3, 4]}),
    "a name on the first row": ("A = [1.5,   2]\n[  3,   4]", {"A": [[1.5, 2], [3, 4]]}),
    "German quaternion": ("quat(0,700000, {0,100000, -0,500000, 0,500000})", {"q1": Q}),
    "German R": ("[1] -3,25  8,00\n[3]  0,50", {"v1": V}),
    "radius first": ('{"radius":2,"center":[-3.25,8,0.5]}', {"s1": {"center": V, "radius": 2}}),
    "Godot file": ("t = Transform3D(0, 0, 2, 1, 0, 0, 0, -1, 0, -4.5, 3, 9)", {"t": POSE}),
    "watched rows": ("".join(f"+\t\trow {i + 1}\t[{flat([POSE[i]], ' ')}]\t\n" for i in range(4)), {"m1": POSE}),
    "Eigen's constructor": (
        "a = Eigen::Quaterniond(0.7, 0.1, -0.5, 0.5)\nb = Eigen::Quaternion<float>{0.7, 0.1, -0.5, 0.5}",
        {"a": Q, "b": Q},
    ),
    "Eigen's coefficients": ("Eigen::Quaterniond(Eigen::Vector4d(0.1, -0.5, 0.5, 0.7))", {"q1": Q}),
    "Eigen's rows": ("Eigen::Matrix<double, 2, 2, 0>{{1, 2}, {3, 4}}", {"m1": [[1, 2], [3, 4]]}),
    "lined up with tabs": ("1.5\t\t2\n-3.1415926\t4", {"m1": [[1.5, 2], [-3.1415926, 4]]}),
    "two tabs throughout": ("\t1.5\t\t2\n\t3\t\t4", {"m1": [[1.5, 2], [3, 4]]}),
    "tabs beside a name": ("M = 1.5\t2\n\t3\t4", {"M": [[1.5, 2], [3, 4]]}),
    "two tabs under a header": ("x\t\ty\tz\n-3.25\t\t8\t0.5", {"v1": V}),
    "a header's order": ("z,x,y\n0.5,-3.25,8", {"v1": V}),
    "a header's order with tabs": ("Z (m)\tY (m)\tX (m)\n0.5\t8\t-3.25\n3\t2\t1", {"m1": [V, [1, 2, 3]]}),
    "a quaternion's header": ("qw qx qy qz\n0.7 0.1 -0.5 0.5", {"q1": Q}),
    "a sentence about axes": ("we swap y and x here\n-3.25 8 0.5", {"v1": V}),
    "a column among MATLAB's rows": ("A = [1 2; 3 4];\nb = [0.5; 6];", {"b": [0.5, 6]}),
    "a column at MATLAB's prompt": (">> b = [0.5; 6]", {"b": [0.5, 6]}),
    "degrees": ("tilt = 90 deg", {"tilt": np.pi / 2}),
    "noise": (
        "2031-05-06 09:41:07,512 - INFO - frame 12 took 3.5 ms\n[  17.250] main.cpp:42 p = (-3.25, 8, 0.5)\n"
        "\x1b[32m[2031.05.06-09.41.07:512][ 12]LogTemp: Warning: t=2\x1b[0m",
        {"p": V, "t": 2},
    ),
}


@pytest.mark.parametrize("case", SETTLED)
def test_what_the_text_settles_is_read_quietly(vecscope, case):
    text, expected = SETTLED[case]
    values, warnings = imported(vecscope, text)
    assert_matches(values, expected)
    assert warnings == ""


UNSETTLED = {
    "[[1.0, 2.0], [3.0, 4.0]]": "by rows",
    "[1, 2, 3, 4, 5, 6, 7, 8, 9]": "by columns",
    "[[1, 0, 0, 0], [2, 1, 0, 0], [3, 4, 1, 0], [5, 6, 7, 1]]": "by rows",
    "\n".join(flat([column], " ") for column in np.transpose(POSE)): "by columns",
    "rotation = (0.1, -0.5, 0.5, 0.7)": "w last",
    "Quaternion(0.1, -0.5, 0.5, 0.7)": "w last",
    "quat(0.1, -0.5, 0.5, 0.7)": "w first",
    "{x = 0, y = 0, z = 0, w = 1}": "may be a point",
    "(1,25, 2,75)": "1,25 as 1.25",
    "(1,234.5, 2.0)": "1,234.5 as 1234.5",
    "cv::Quat<double>(0.7, 0.1, -0.5, 0.5)": "w last",
    "Quat [0.7, 0.1, -0.5, 0.5]": "w last",
    "(glm::quat) turn = {0.1, -0.5, 0.5, 0.7}": "w first",
    "arma::mat({{1.5, 2}, {3, 4}})": "by rows",
    "Matrix { data: [[1.5, 0.0], [7.0, 2.0]] }": "by rows",
    "size = [2.5; 4]": "Rust",
    "let many = vec![2.5; 4000000000];": "Rust",
    "7\t8\t\n\t2\t3": "empty cells",
    "7\t\t8\t9": "empty cells",
    "7.5\t\t8\n-3.1415926\t2\t": "empty cells",
    "7;;8\n1;2;": "empty cells",
    ",7.5,8.5\n1.5,2.5,": "empty cells",
    "x,y,z\n7.5,8.5,": "empty cells",
    "x\ty\tz\n\t7\t8": "empty cells",
    "y z\n7 8": "y in column 1",
    "time,x,y\n0.5,7,8": "x in column 2",
    "Plane(0, 1, 0, 5)": "Plane",
    "(0,174,8,976,7,227)": "0,174 as 0.174",
    "(1,23456,-7,5,6,97712)": "comma after 1",
    "1,5\t2,5": "1,5 as 1.5",
    "M =\n1 2\n\n3 4": "further rows",
    "normalize(vec3(1, 2, 3))": "without the normalize",
    "a = (1, 2) - (3, 4)": "without the '-'",
    "T = [1 2; 3 4].'": "without the",
    "[1.5 2]\n[3 4]": "rows of a matrix",
    "    x    y\n0  1.5  2.0\n1  4.0  5.0": "first column",
    "{min = {x = 2, y = 0}, max = {x = 1, y = 1}}": "min",
    "[0. 1. 2. ... 7. 8. 9.]": "cut short",
    "{x=1.5 r=1.5 s=1.5 ...}": "cut short",
    "{0 <repeats 4000000000 times>}": "cut short",
    "1 2\n3 4\n⋮\n7 8": "cut short",
    "[[1, 2, 3],\n [4, 5, 6],": "bracket",
    "1 2 3\n4 5\n6 7 8": "does not fit",
    "{x = 1, y = 2, z = <optimized out>}": "without its z",
    "A = [1 2; 3 4]'": "without the",
    r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}^{T}": "without the",
    "d = -(1, 2, 3)": "without the '-'",
    "[[1, 2], [3, x]]": "skipped 1, 2 and 3",
    "[1.+2.j 1.-2.j]": "skipped",
    "(1.5, , 3)": "skipped 1.5 and 3",
    "(1 - 2, 3)": "skipped 1, 2 and 3",
    "(1'234.5, 2)": "skipped",
    "size = 800 × 600": "skipped 800 and 600",
    "radius = 5 mm": "skipped 5",
    "12.50-100.25-3.00": "skipped",
}


@pytest.mark.parametrize("text", UNSETTLED)
def test_what_is_guessed_or_skipped_is_said(vecscope, text):
    _, warnings = imported(vecscope, text)
    assert re.search(r"^<stdin>:\d+: warning: .*" + re.escape(UNSETTLED[text]), warnings, re.MULTILINE), warnings


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("let mut a = [2.5; 3];", [2.5] * 3),
        ("a = vec![-1.0; 2]", [-1, -1]),
        ("const a = [[0.5; 2]; 2];", [[0.5, 0.5]] * 2),
    ],
)
def test_rust_repeats_an_entry(vecscope, text, meant):
    assert imported(vecscope, text) == ({"a": meant}, "")


def test_a_warning_has_its_file_and_line(vecscope):
    result = vecscope("import", vecscope.write("a.log", "p = (1, 2)\r\n\r\nthe radius is -2.5 or so\r\n").name)
    assert result.out == "p = (1, 2)\n"
    assert result.err == 'a.log:3: warning: skipped -2.5 in "the radius is -2.5 or so"\n'


def test_a_text_past_the_limit_is_refused(vecscope):
    assert "the limit" in vecscope("import", "-", stdin=b" " * (65 << 20) + b"(1, 2)", status=1).err


def test_digits_stay_as_they_were_printed(vecscope):
    assert vecscope("import", "-", stdin="p = vec3(1,500000, -0,000000, 2,000010)").out == (
        "p = (1.500000, -0.000000, 2.000010)\n"
    )


PIECES = [
    *"()[]{}<>,,,;:=-+*/^|&'\"\n\n\n\t…√°",
    *[", ", " = ", ": ", " ", " ", " ", "x", "y", "z", "w", "x = ", "y = ", "z = ", "r = ", "min: ", "max: ", "m00 = "],
    *["origin = ", "dir = ", "vec3(", "mat2(", "quat(", "array(", "Matrix(", "sqrt(", "...", "row 1 ", "[0] = ", "i"],
    *[r"\begin{bmatrix}", r"\end{bmatrix}", r"\\", r"\frac{", "}{", " <repeats 2 times>", "value = ", "radius = "],
]


def test_a_negative_radius_makes_no_sphere_and_is_not_lost(vecscope):
    result = vecscope("import", "-", stdin="ball = {center = {x = 1, y = 2, z = 3}, radius = -1.25}")
    assert "1.25" in result.out + result.err and [1, 2, 3] in vecscope.values(result.out).values()


def test_no_number_goes_unaccounted_in_any_text(vecscope):
    """Each number is unique, and is set among known formats that are broken at random and among random marks."""
    rng = random.Random(11)
    samples = [text for text, _ in SETTLED.values()] + list(UNSETTLED)
    samples = [text for text in samples if not re.search(r"\d\d:\d\d|seq|\.\.\.|…", text)]
    for _ in range(40):
        fresh = iter(rng.sample(range(100_001, 999_999, 2), 3000))
        numbers = []

        def number(_=None, fresh=fresh, numbers=numbers):
            numbers.append(f"{rng.randrange(1, 99)}.{next(fresh)}")
            return f" {numbers[-1]} " if rng.random() < 0.5 else f" {numbers[-1]}"

        parts = []
        for _ in range(30):
            pieces = re.split(r"(?<![\w.])\d+\.?\d*(?![\w.])", rng.choice(samples))
            if rng.random() < 0.3:
                pieces = ["".join(rng.choices(PIECES, k=rng.randrange(3))) for _ in range(12)]
            for _ in range(rng.randrange(3)):
                pieces[rng.randrange(len(pieces))] += rng.choice(PIECES)
            parts.append("".join(piece + number() for piece in pieces[:-1]) + " " + pieces[-1])
        text = "\n".join("a = " + part for part in parts)
        result = vecscope("import", "-", stdin=text, status=None)
        named = "\n".join(line.partition(' in "')[0] for line in result.err.splitlines())
        clocks = re.findall(r"^\[ *([\d.]+)\]", text, re.MULTILINE)
        assert [n for n in numbers if n not in result.out and n not in named and n not in clocks] == []
        assert "error" not in [
            problem["severity"] for problem in vecscope.report(result.out, status=None)["diagnostics"]
        ]


def random_array(rng):
    shape = [(3,), (4,), (7,), (18,), (2, 2), (3, 3), (4, 4), (3, 4), (2, 9), (7, 3)][rng.integers(10)]
    array = rng.normal(size=shape) * 10.0 ** rng.choice([0, 0, 3, -5])
    return [array, array.astype("f4"), np.round(array, 1), rng.integers(-9, 10, shape)][rng.integers(4)]


def test_what_numpy_and_python_print_is_read_right_or_warned_about(vecscope):
    rng = np.random.default_rng(5)
    options = [{}, {"precision": 5}, {"suppress": True}, {"sign": "+"}, {"linewidth": 50}, {"threshold": 8}]
    printers = [str, repr, lambda a: pprint.pformat(a.tolist()), lambda a: json.dumps(a.tolist(), indent=1)]
    arrays, text = {}, ""
    for index in range(600):
        arrays[f"a{index}"] = array = random_array(rng)
        with np.printoptions(**options[rng.integers(len(options))]):
            text += f"a{index} = {printers[rng.integers(len(printers))](array)}\n"
    values, warnings = imported(vecscope, text)
    doubted = set(re.findall(r"warning: (a\d+) ", warnings))
    assert "skipped" not in warnings and len(doubted) < 200
    for name in arrays.keys() - doubted:
        assert_matches(values[name], arrays[name].astype(float), 1e-4, name)


def test_a_transform_is_recognised_in_either_order(vecscope):
    rng = np.random.default_rng(6)
    matrices, text = {}, ""
    for index in range(200):
        pose = np.eye(4)
        pose[:3] = np.c_[rotation_matrix(rng.normal(size=3), rng.uniform(0, 6)), rng.normal(size=3) * 9]
        matrices[f"m{index}"] = matrix = [pose, np.array(LENS) @ pose][index % 2].round(6)
        groups = [matrix, matrix.T][rng.integers(2)]
        text += f"m{index} = {[groups, groups.ravel()][rng.integers(2)].tolist()}\n"
    values, warnings = imported(vecscope, text)
    assert_matches(values, matrices)
    assert warnings == ""
