"""What a lecturer types who knows GeoGebra, MATLAB, NumPy or a textbook: it works, or its hint does."""

import re
import subprocess

import numpy as np
import pytest
from numpy.linalg import det, inv, norm
from numpy.testing import assert_allclose

GIVEN = """u = (1, 2, 3)
v = (2, -1, 5)
w = (0, 4, 1)
b = (3, 4)
A = [[2, 1, 0], [1, 3, 4], [0, -1, 5]]
B = [[1, 0, 2], [0, 2, 1], [3, 0, 1]]
M = [[1, 2], [3, 4]]
P = point(1, 1, 0)
Q = point(2, 3, 0)
R = point(0, 0, 4)
s = 2
k = -3
λ = 5
θ = 0.5
"""
u, v, w, b = (np.array(x, float) for x in [(1, 2, 3), (2, -1, 5), (0, 4, 1), (3, 4)])
A = np.array([[2, 1, 0], [1, 3, 4], [0, -1, 5]], float)
B = np.array([[1, 0, 2], [0, 2, 1], [3, 0, 1]], float)
M = np.array([[1, 2], [3, 4]], float)
I3 = np.eye(3)
sin, cos, sqrt = np.sin(0.5), np.cos(0.5), np.sqrt

# Each value, with the ways to type it, parted by two spaces.
READ = [
    (A @ v, "A v  A (v)  A @ v  A (2, -1, 5)  A(2, -1, 5)  A [2; -1; 5]  A[2; -1; 5]  A [2, -1, 5]  A ⟨2, -1, 5⟩"),
    (A @ (u + v), "A (u + v)  A(u + v)  A u + A v  (A)(u + v)  np.matmul(A, u + v)"),
    (A.T, "A^T  Aᵀ  A'  A′  A.T  A^⊤  A^{T}  A^(T)  Transpose(A)  (A)'  A'''  np.transpose(A)"),
    (A.T @ A, "A^T A  AᵀA  A'A  A' * A  A.T @ A  (A^T A)^T"),
    (A.T @ (u + v), "A^T(u + v)  A'(u + v)  Aᵀ (u + v)"),
    ((A @ B).T, "(A B)^T  (A B)'  (A B)ᵀ  B^T A^T"),
    (inv(A), "A^-1  A⁻¹  A^(-1)  A^{-1}  A^−1  inv(A)  Invert(A)  Inverse(A)  np.linalg.inv(A)  adj(A) / |A|"),
    (inv(A).T, "A^T^-1  Aᵀ⁻¹  A⁻¹ᵀ  (A^-1)^T  inv(A)'  A^-1^T  A^-1'  A^-1ᵀ"),
    ((A @ A).T @ u, "A^2' u  A^2^T u"),
    (inv(A) @ B, "A\\B"),
    (inv(A) @ u, "A^-1 u  A⁻¹u  A\\u  A \\ u  linsolve(A, u)  np.linalg.solve(A, u)  (A^T A)^-1 A^T u  A\\[1; 2; 3]"),
    (inv(B) @ A @ B, "B^-1 A B  B⁻¹A B  inv(B) A B"),
    (A @ A, "A²  A A  A**2  np.linalg.matrix_power(A, 2)"),
    (
        u @ v,
        "u^T v  u'v  u' * v  uᵀv  ⟨u, v⟩  <u, v>  u • v  Dot(u, v)  np.dot(u, v)  [1 2 3] v  dot([1 2 3], [2 -1 5])",
    ),
    (np.outer(u, v), "u v^T  u v'  u * vᵀ  [1; 2; 3] [2 -1 5]"),
    (u @ A @ u, "u^T A u  u' * A * u  uᵀA u  u^T (A u)  u · (A u)"),
    (np.cross(u, v), "Cross(u, v)  CROSS(u, v)  np.cross(u, v)  cross([1 2 3], [2 -1 5])"),
    (inv(M) @ b, "solve(M, [3 4])  inv(diag([1 1]) M) b"),
    (norm(u), "|u|  ||u||  ‖u‖  ∥u∥  norm(u)  Length(u)  √(u · u)  √14  |[1 2 3]|  norm([1 2 3])  |<1, 2, 3>|  | u |"),
    (norm(u) * norm(v), "|u| |v|  |u||v|  ‖u‖‖v‖  ‖u‖ ‖v‖  ||u|| ||v||  ||u||||v||  | |u| v |  ‖‖u‖ v‖"),
    (2 * norm(u), "2|u|  2 |u|  2||u||  s |u|  |2u|  2‖u‖"),
    (u @ u, "|u|^2  ‖u‖²  ||u||^2"),
    (u / norm(u), "u / |u|  u/‖u‖  1/|u| u  UnitVector(u)  unit(u)  u / ||u||  1/√14 u"),
    (u @ v / (v @ v) * v, "(u · v)/(v · v) v  (u^T v / (v^T v)) v  (u · v) / |v|^2 v  v v^T u / |v|²"),
    (u @ v / norm(u) / norm(v), "u · v / (|u| |v|)  cos(Angle(u, v))"),
    (3, "|k|  |s + 1|  |2|k| - 9|  ||k| - 6|  |6 - |k||  ||s| - |λ||  rank(A)  MatrixRank(A)  Nul(zeros(3)).dimension"),
    (det(A), "|A|  Determinant(A)  Det(A)  |A^T|  |[2 1 0; 1 3 4; 0 -1 5]|"),
    (10, "tr(A)  Trace(A)  s λ  s(λ + 0)  (s + 3)(λ - 3)  s (λ)"),
    (
        A - 5 * I3,
        "A - λ I  A - 5I  A − 5 I  -5I + A  A - I λ  A - 5 eye(3)  A - 2I - 3I  A - (2I + 3I)  A - 5 Identity(3)",
    ),
    ((A - I3) @ v, "(A - I) v  A v - I v  (A - I)(v + 0v)"),
    (A @ A - 5 * A + 6 * I3, "A^2 - 5A + 6I  (A - 2I)(A - 3I)"),
    (I3 - 2 * np.outer(u, u) / 14, "I - 2 u u^T / (u^T u)  I - u u'/7"),
    (det(5 * I3 - A), "det(λ I - A)  |λ I - A|"),
    ([det(M - 2 * np.eye(2)), det(A - 2 * I3)], "[det(X - 2I) for X in [M, A]]"),
    (
        M,
        "[1 2; 3 4]  [1, 2; 3, 4]  [1 2; 3 4;]  [[1 2], [3 4]]  [[1; 3] [2; 4]]  "
        "[[1 2]; [3 4]]  np.array([[1, 2], [3, 4]])",
    ),
    ([[1, -2], [3, 4]], "[1 -2; 3 4]  [1 −2; 3 +4]  [2 - 1 -s; 3 2s]  [1 (-2); |k| s^2]  [3-2 -2; 3 √16]"),
    ([[cos, -sin], [sin, cos]], "[cos(θ) -sin(θ); sin(θ) cos(θ)]  [Cos(θ), -Sin(θ); Sin(θ), Cos(θ)]"),
    (
        u,
        "[1; 2; 3]  [1 2 3]'  [1 2 3]^T  <1, 2, 3>  ⟨1, 2, 3⟩  np.array([1, 2, 3])  u''  "
        "[1; s; 3]  ones(3, 1) + (0, 1, 2)",
    ),
    (np.column_stack([u, v, w]), "[u v w]  [u^T; v^T; w^T]^T  [u v | w]"),
    (np.column_stack([M, b]), "[M b]  [M | b]  [M|b]  [1 2 | 3; 3 4 | 4]"),
    (np.hstack([M, np.eye(2)]), "[M I]  [M | I]"),
    (np.e**2, "e^2  e²  exp(2)  e e  e^s"),
    (2, "ln(e^2)  Ln(e²)  √2 √2  √2²  √4  √|k - 1|  Sqrt(4)  arccos(-1) / π * 2"),
    (2 * cos, "2cos(θ)  2 cos(θ)  s cos(θ)  cos(θ) s"),
    (sin * cos, "sin(θ) cos(θ)  sin(θ)cos(θ)"),
    (-9, "-k²  -3²  −3^2  k |k|"),
    (sqrt(2) / 2, "√2/2  1/√2  2^-0.5  2⁻¹ √2"),
    (sorted(np.linalg.eigvals(M))[-1], "max(eig(M).values)  max(Eigen(M).values)"),
    (sqrt(5), "|Q - P|  Distance(P, Q)  dist(P, Q)  Segment(P, Q).length"),
]

# These are errors. The first thing that the hint says to write gives the value.
HINTED = [
    (A @ v, "Av  A(v)  ApplyMatrix(A, v)"),
    (A @ B @ u, "ABu  A Bu  AB(u + 0u)"),
    (A.T @ u, "A^Tu  A.transpose() u  A.' u  A^t u"),
    (u @ A @ u, "u^TAu  uᵀAu"),
    (inv(A).T, "A^-T"),
    (A - 5 * I3, "A - λI  A - 5 I3  A - 5I_3  A - 5I₃"),
    (5 * v, "λv  vλ  λ(v)  Dilate(v, 5)"),
    (u @ v, "u . v  u.dot(v)  inner(u, v)  u * v  u v  uv"),
    (np.cross(u, v), "u x v  u.cross(v)  u ⨯ v"),
    (np.outer(u, v), "outer(u, v)  np.outer(u, v)"),
    (u @ v / norm(u) / norm(v), "u · v / |u| |v|  (u · v)/‖u‖‖v‖"),
    (5 / 6 * -1, "λ/s k"),
    (u @ v / (v @ v) * v, "proj(u, v)  proj_v(u)"),
    (sin, "sin θ  sin 0.5  sinθ"),
    (np.sin(1), "sin 2θ"),
    (0.5, "sin 30°  sind(30)  ½  sin^-1(sin(θ))  sin⁻¹(sin(θ))"),
    (cos**2, "cos^2(θ)  cos²θ  cos^2 θ"),
    (det(A), "det A  detA  A.det()"),
    (3, "rank A  dim(Col(A))  len([u, v, w])  log10(1000)  log2(8)  cbrt(27)  z(u)  sqrt 9"),
    (2 * sqrt(2), "√2s"),
    (M, "{{1, 2}, {3, 4}}  Matrix([[1, 2], [3, 4]])"),
    (np.array([u, v]), "[u; v]"),
    ([1, 2, 0], "PQ  Vector(P, Q)"),
    (norm(np.cross([1, 2, 0], [-1, -1, 4])) / 2, "Area(P, Q, R)  Area(Triangle(P, Q, R))"),
    (norm(A, 2), "norm(A)  ‖A‖  ||A||"),
    (np.linalg.cond(A), "cond(A)"),
    (inv(A), "pinv(A)"),
    (np.poly(A), "poly(A)"),
    (sorted(np.linalg.eigvals(M))[-1], "max(eigvals(M))  max(Eigenvalues(M))"),
    (np.eye(2), "I  e^(0M)"),
    (4, "A[1, 2]  s 2"),
    (A[:, 1], "A(:, 2)  A[:, 1]  A(:,s)"),
    (A[0], "A(1, :)  A[0, :]"),
    (True, "dim(Row A) == 3  u · v = 15"),
    (np.pi, "Pi  180 degrees"),
    (np.cosh(0.5), "cosh(θ)"),
    (1 / cos, "sec(θ)"),
    (u @ np.cross(v, w), "u · v × w  det([u, v, w])"),
    (np.cross(u, 2 * v), "u × 2v  u × s (v)"),
    (u @ A @ v, "u·A v"),
    (inv(A) @ (2 * u), "A\\2u"),
    (u @ v / (u @ u), "u^T v / u^T u"),
    (1 / (2 * sqrt(3)), "1/2√3  1/√4√3"),
    (u + v, "Translate(u, v)"),
    (norm(u), "norm(u, 2)"),
    (norm(A, 2), "norm(A, 2)"),
    (np.std([1, 2, 4], ddof=1), "std([1, 2, 4])  sqrt(var([1, 2, 4]))"),
]


def each(table):
    return [(typed, value) for value, spellings in table for typed in spellings.split("  ")]


def check_all(vecscope, cases):
    report = vecscope.report(GIVEN + "".join(f"r{i} = {typed}\n" for i, (typed, _) in enumerate(cases)))
    first = GIVEN.count("\n") + 1
    assert [(cases[d["line"] - first][0], d["message"]) for d in report["diagnostics"]] == []
    for i, (typed, value) in enumerate(cases):
        assert np.shape(report["values"][f"r{i}"]) == np.shape(value), typed
        assert_allclose(report["values"][f"r{i}"], value, rtol=1e-12, atol=1e-12, err_msg=typed)


def follow_hints(vecscope, given, lines):
    """Replaces what each error underlines by the first thing that its hint says to write, until no error is left."""
    lines = list(lines)
    for _ in range(4):
        scene = given + "\n".join(lines) + "\n"
        run = subprocess.run([vecscope.program, "eval", "-"], input=scene, capture_output=True, text=True, check=False)
        errors = re.findall(r":(\d+):\d+: error: .*\n  .*\n  ( *)(\^~*)\n  (.*)", run.stderr)
        for line, indent, caret, hint in errors:
            i = int(line) - given.count("\n") - 1
            advice = re.match(r"write (.*?)(?: for [a-z0-9]+[ ×(;]| to [a-z]+\b| if its |, or |$)", hint)
            if advice:
                lines[i] = lines[i][: len(indent)] + advice[1] + lines[i][len(indent) + len(caret) :]
    return lines


def test_it_reads_what_a_lecturer_types(vecscope):
    check_all(vecscope, each(READ))


def test_every_hint_works_when_followed(vecscope):
    cases = each(HINTED)
    lines = [f"r{i} = {typed}" for i, (typed, _) in enumerate(cases)]
    followed = follow_hints(vecscope, GIVEN, lines)
    assert [line for line in followed if line in lines] == []
    check_all(vecscope, [(line.split(" = ", 1)[1], value) for line, (_, value) in zip(followed, cases, strict=True)])


def test_hints_for_whole_lines_work_when_followed(vecscope):
    lines = [
        "E = 2x + y - z = 3",
        "G: sx + ky + z = 1",
        "g := 4",
        "[V, D] = eig(M)",
        "% a comment",
        "h: point(1, 2, 3)",
        "d = distance(E, h) + g",
    ]
    values = vecscope.values(GIVEN + "\n".join(follow_hints(vecscope, GIVEN, lines)))
    assert len(values["F"]["values"]) == 2
    assert values["d"] == pytest.approx(2 / sqrt(6) + 4)
    assert_allclose(np.abs(values["G"]["normal"]), np.array([2, 3, 1]) / sqrt(14))


@pytest.mark.parametrize(
    ("scene", "value"),
    [
        ("T = 2\nr = M^T", M @ M),
        ("T = 2\nr = s^T^2", 16),
        ("T = triangle(P, Q, R)\nr = M^T", M.T),
        ("T = M^T\nr = T^T", M),
        ("r = M^T\nT = det(r)", M.T),
        ("f(T) = M^T\nr = f(2)", M @ M),
        ("r = [M^T for T in [1, 2]]", [M, M @ M]),
        ("M' = 2M\nr = M'", 2 * M),
        ("Mᵀ = 3\nr = Mᵀ", 3),
        ("I = 3\ne = 4\nr = 2I + e", 10),
        ("norm(a) = 7\nr = norm(u) + |b|", 12),
        ("curve(a, t) = a + t\nt = 1\nr = curve(t, t: 2)", 3),
        ("x = 3\ny = 2x\nr = y", 6),
        ("x = 3\nL: x + y = 1\nr = distance(L, (1, 0))", 0),
        ("f(t) = t(1 - t)^2\nr = f(3)", 12),
        ("p = true\nq = false\nr = [q || p, q||p, q||q||p, s>0||q||p, |k| > 9 || |s| > 1]", [True] * 5),
        ("r = [1 2\n     3 4]", M),
        ("r = [1 2\n-3 4]", [[1, 2], [-3, 4]]),
        ("r = [s\n + 1]", [3]),
        ("r = [M b, s b]", [[11, 25], [6, 8]]),
    ],
)
def test_the_scene_settles_the_reading(vecscope, scene, value):
    assert_allclose(vecscope.values(GIVEN + scene)["r"], value, atol=1e-15)


def test_what_has_no_one_reading_is_an_error(vecscope):
    typed = (
        "1 2  (1 2)  u 2  [1 2; 3]  [1 - 2; 3 4]  [2 u]  [[1 2] [3 4]]  A(1, 2)  v(1)  |u  ‖u|  A [1 2 3]  x⁻  √  <1>"
    )
    for text in typed.split("  "):
        report = vecscope.report(f"{GIVEN}r = {text}", status=1)
        assert [d["severity"] for d in report["diagnostics"]] == ["error"], text


def test_a_parametric_form_gets_a_hint_that_works(vecscope):
    lines = ["g = (1, -2, 4) + t(1, 3, -1)", "h: X = P + t v", "E = P + t * u + μ (0, 1, 0)", "x u + y v = (4, 3, 11)"]
    *flats, system = follow_hints(vecscope, GIVEN, lines)
    values = vecscope.values(GIVEN + "\n".join([*flats, f"r = {system}.origin"]))
    assert_allclose([values["g"]["direction"], values["h"]["direction"]], [(1, 3, -1), v])
    assert_allclose(np.abs(values["E"]["normal"]), np.array([3, 0, 1]) / sqrt(10))
    assert_allclose(values["r"], [2, 1])


@pytest.mark.parametrize(
    ("scene", "severity", "words"),
    [
        ("[1, 2 -3]", "warning", "comma"),
        ("(1, 2 -3)", "warning", "comma"),
        ("[2 s, s -1]", "warning", "comma"),
        ("y = x^2\nx = 2", "warning", "E: x = 2"),
        ("50% u", "warning", "50/100"),
        ("[1; 2] + [1; 2; 3]", "error", "equally long"),
        ("c = [1; 2]\nc · u", "warning", "z = 0"),
        ("A [1; 2]", "warning", "not defined"),
        ("[1 2 3 4; 5 6 7 8; 9 8 7 6] u", "warning", "not defined"),
        ("c = [3; 4]\nc * [1, 2]", "warning", "no row"),
        ("diag([1, 2], 1)", "warning", "main diagonal"),
        ("Mirror(P, Q)", "warning", "GeoGebra"),
        ("Cone(P, Q, 1)", "warning", "apex"),
        ("T = M\nE: x^T M x = 1", "error", "(x, y)^T"),
        ("f(x) = x^2\nf^-1(4)", "error", "inverse"),
        ("E: r = 2cos(θ)", "error", "polar"),
        ("surface(x y, x: (0, 1), y: (0, x))", "error", "range cannot depend"),
    ],
)
def test_a_habit_from_elsewhere_is_named(vecscope, scene, severity, words):
    (problem,) = vecscope.report(f"{GIVEN}{scene}\n", status=int(severity == "error"))["diagnostics"]
    assert problem["severity"] == severity
    assert words in problem["message"] + problem["suggestion"]


def test_what_is_plain_is_left_alone(vecscope):
    plain = "[1, 2 - 3]  [1, (s -3)]  [1, 2-3]  u + b  A b  7 % s  1/2 √3  [1 0 0 0; 0 2 0 0; 0 0 1 0; 0 0 0 1] u"
    lines = [*plain.split("  "), "y = x^2", "x = 2 {range: (0, 3)}", "E: (x, y)^T M (x, y) = 1"]
    assert vecscope.report(GIVEN + "\n".join(lines))["diagnostics"] == []


def test_the_working_keeps_the_notation_that_was_typed(vecscope):
    out = vecscope("eval", "-", "--steps", stdin=GIVEN + "q = M^T b\np = M^-1 b\nn = 2s(s + 1)^2 - k²\n").out
    assert "Mᵀ = [[1, 3], [2, 4]]" in out
    assert "M⁻¹ = [[−2, 1], " in out
    assert "2s(s + 1)^2 - k² = 2·2·(2 + 1)^2 - (−3)² = 27" in out
