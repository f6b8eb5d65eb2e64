#include "geometry/algebra/rotations.hpp"

#include "base/hypotenuse.hpp"
#include "geometry/algebra/matrices.hpp"
#include "geometry/numbers/calculator.hpp"

#include <glm/gtc/quaternion.hpp>

#include <numbers>

namespace vecscope {
namespace {

/// (w, x, y, z).
template <class S> using Quat = VecN<S>;

template <class S> Vec3<S> vectorPart(const Quat<S>& q) { return {q[1], q[2], q[3]}; }

template <class S> Quaternion toQuaternion(const Quat<S>& q, const glm::dvec3& restingAxis = {0, 0, 1}) {
    return {toDouble(q[0]), toDouble(vectorPart(q)), restingAxis};
}

template <class S>
Quat<S> quatOperand(const Calculator<S>& calc, int argument, std::string_view name, const Quaternion& q) {
    Quat<S> result = calc.operand(argument, name, partsOf(q));
    calc.showAs(Quantity::Kind::Quaternion);
    return result;
}

template <class S>
Quat<S> letQuat(const Calculator<S>& calc, std::string_view name, Formula formula, const Quat<S>& q) {
    calc.let(name, formula, q);
    calc.showAs(Quantity::Kind::Quaternion);
    return q;
}

template <class S> Quat<S> aboutUnitAxis(const Calculator<S>& calc, const Vec3<S>& axis, const S& angle) {
    const double half = toDouble(angle) / 2;
    const Vec3<S> v = axis * calc.input(std::sin(half));
    // The double nearest to π has a cosine of 6e-17, which would litter every half turn.
    return {calc.input(std::abs(half) == std::numbers::pi / 2 ? 0 : std::cos(half)), v.x, v.y, v.z};
}

template <class S> Quat<S> letTurn(const Calculator<S>& calc, const Vec3<S>& axis, const S& angle) {
    return letQuat(calc, "q", "(cos({θ} / 2), sin({θ} / 2)·{axis})", aboutUnitAxis(calc, axis, angle));
}

template <class S> Quat<S> product(const Quat<S>& p, const Quat<S>& q) {
    const Vec3<S> u = vectorPart(p);
    const Vec3<S> v = vectorPart(q);
    const Vec3<S> w = v * p[0] + u * q[0] + cross(u, v);
    return {p[0] * q[0] - dot(u, v), w.x, w.y, w.z};
}

template <class S> Quat<S> unitQuat(const Calculator<S>& calc, const Quat<S>& q) {
    const S squared = dot(q, q);
    return isZero(squared - calc.one()) ? q : q / sqrt(squared);
}

/// An operand that stands for a rotation. If it is not unit, the working shows it made so.
template <class S>
Quat<S> turnOperand(const Calculator<S>& calc, int argument, const std::string& name, const Quaternion& q) {
    const Quat<S> given = quatOperand(calc, argument, name, q);
    if (isZero(dot(given, given) - calc.one())) return given;
    return letQuat(calc, name + "=unit " + name, calc.recording() ? "normalize({" + name + "})" : "",
                   unitQuat(calc, given));
}

template <class S> MatrixOf<S> matrixOf(const Calculator<S>& calc, const Quat<S>& q, size_t size) {
    MatrixOf<S> m(size, size, calc.zero());
    m(size - 1, size - 1) = calc.one();
    const S two = calc.constant(2);
    const Vec3<S> v = vectorPart(q);
    const auto settled = [&](const S& x) { return isZero(x) ? calc.zero() : x; };
    for (size_t i = 0; i < 3; ++i) {
        const size_t j = (i + 1) % 3;
        const size_t k = (i + 2) % 3;
        m(i, i) = settled(calc.one() - two * (v[j] * v[j] + v[k] * v[k]));
        m(i, j) = settled(two * (v[i] * v[j] - q[0] * v[k]));
        m(j, i) = settled(two * (v[i] * v[j] + q[0] * v[k]));
    }
    return m;
}

template <class S> struct Turn {
    Vec3<S> axis;
    S angle;
};

/// The unit vectors must have been recorded as "u" and "d". Marks are drawn from `at`.
template <class S>
Turn<S> shortestTurn(const Calculator<S>& calc, const Vec3<S>& u, const Vec3<S>& d, const Vec3<S>& at) {
    const Vec3<S> normal = calc.let("{u} × {d}", "{u} × {d}", cross(u, d));
    calc.markArrow(at, normal);
    const S cosine = calc.let("{u} · {d}", "{u} · {d}", dot(u, d));
    if (!calc.testNonzero("{{u} × {d}} ≠ 0", normal)) {
        const bool opposite = cosine < calc.zero();
        calc.remark(opposite ? "opposite: a half turn about any perpendicular" : "parallel: no turn is needed");
        const Vec3<S> axis =
            calc.let("axis", prose("a perpendicular of {u}"), calc.input(perpendicularTo(toDouble(u))));
        calc.markArrow(at, axis);
        return {axis, calc.letAngle("θ", "acos({{u} · {d}})", calc.input(opposite ? std::numbers::pi : 0))};
    }
    // A tiny cross product is mostly rounding, and leans towards u; near π that lean would spoil the turn.
    const Vec3<S> axis = calc.let("axis", "normalize({{u} × {d}})", unit(unit(normal) - u * dot(unit(normal), u)));
    calc.markArrow(at, axis);
    // atan2 gives the acos's angle without its loss of digits near 0 and π.
    const double angle = std::atan2(toDouble(length(normal)), toDouble(cosine));
    return {axis, calc.letAngle("θ", "acos({{u} · {d}})", calc.input(angle))};
}

size_t axisIndex(char letter) { return static_cast<size_t>(letter - 'X'); }

} // namespace

glm::dvec3 perpendicularTo(const glm::dvec3& v) {
    const glm::dvec3 size = glm::abs(v);
    const glm::dvec3 scaled = v / std::max({size.x, size.y, size.z});
    return glm::normalize(size.z > std::max(size.x, size.y) ? glm::dvec3(scaled.z, 0, -scaled.x)
                                                            : glm::dvec3(-scaled.y, scaled.x, 0)) +
           0.0;
}

AxisAngle axisAngleOf(const Quaternion& q) {
    const double sine = hypotenuse(q.xyz.x, q.xyz.y, q.xyz.z);
    return {sine == 0 ? q.restingAxis : q.xyz / sine, 2 * std::atan2(sine, q.w)};
}

std::optional<Quaternion> rotationAbout(const glm::dvec3& axis, double angle, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&](const auto& calc) -> std::optional<Quaternion> {
        const auto given = calc.given(-1, "n", axis);
        const auto theta = calc.given(-1, "θ", angle);
        calc.showAs(Quantity::Kind::Angle);
        if (isZero(given)) return std::nullopt;
        const auto unitAxis = calc.let("axis", "normalize({n})", unit(given));
        calc.markArrow(calc.input(glm::dvec3(0)), unitAxis);
        return toQuaternion(letTurn(calc, unitAxis, theta), toDouble(unitAxis));
    });
}

std::optional<Quaternion> align(const glm::dvec3& from, const glm::dvec3& to, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&](const auto& calc) -> std::optional<Quaternion> {
        const auto start = calc.operand(0, "from", from);
        const auto end = calc.operand(1, "to", to);
        if (isZero(start) || isZero(end)) return std::nullopt;
        const auto origin = calc.input(glm::dvec3(0));
        const auto u = calc.let("u", "normalize({from})", unit(start));
        calc.markArrow(origin, u);
        const auto d = calc.let("d", "normalize({to})", unit(end));
        calc.markArrow(origin, d);
        const auto turn = shortestTurn(calc, u, d, origin);
        return toQuaternion(letTurn(calc, turn.axis, turn.angle), toDouble(turn.axis));
    });
}

std::optional<Placement> placeAlong(const glm::dvec3& a, const glm::dvec3& b, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&](const auto& calc) -> std::optional<Placement> {
        const auto start = calc.givenPoint(-1, "A", a);
        const auto end = calc.givenPoint(-1, "B", b);
        if (isZero(end - start)) return std::nullopt;
        const auto z = calc.let("u=z", "", calc.axis(2));
        calc.markArrow(start, z);
        const auto d = calc.let("d", "normalize({B} − {A})", unit(end - start));
        calc.markArrow(start, d);
        const auto turn = shortestTurn(calc, z, d, start);

        auto model = matrixOf(calc, aboutUnitAxis(calc, turn.axis, turn.angle), 4);
        for (size_t i = 0; i < 3; ++i) model(i, 3) = start[i];
        calc.let("model", "translate({A})·rotate({θ}, {axis})", model);
        return Placement{{toDouble(turn.axis), toDouble(turn.angle)}, toDouble(model)};
    });
}

Quaternion multiply(const Quaternion& p, const Quaternion& q, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&](const auto& calc) {
        const auto first = quatOperand(calc, 0, "p", p);
        const auto second = quatOperand(calc, 1, "q", q);
        calc.let("u", prose("the vector part of {p}"), vectorPart(first));
        calc.let("v", prose("the vector part of {q}"), vectorPart(second));
        return toQuaternion(letQuat(calc, "{p}·{q}", "({p.0}·{q.0} − {u} · {v}, {p.0}·{v} + {q.0}·{u} + {u} × {v})",
                                    product(first, second)));
    });
}

glm::dvec3 rotate(const Quaternion& q, const glm::dvec3& v, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&](const auto& calc) {
        const auto turn = turnOperand(calc, 0, "q", q);
        const auto vector = calc.operand(1, "v", v);
        const auto w = calc.let("w", prose("the scalar part of {q}"), turn[0]);
        const auto u = calc.let("u", prose("the vector part of {q}"), vectorPart(turn));
        const auto t = calc.let("t", "2·{u} × {v}", cross(u, vector) * calc.constant(2));
        const auto result = calc.let("{q}·{v}", "{v} + {w}·{t} + {u} × {t}", vector + t * w + cross(u, t));
        calc.markArrow(calc.input(glm::dvec3(0)), result);
        return toDouble(result);
    });
}

Matrix rotationMatrix(const Quaternion& q, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&](const auto& calc) {
        const auto turn = unitQuat(calc, calc.input(partsOf(q)));
        calc.let("w", "", turn[0]);
        calc.let("v", "", vectorPart(turn));
        return toDouble(calc.let("R", "I + 2·{w}·skew({v}) + 2·skew({v})²", matrixOf(calc, turn, 3)));
    });
}

Quaternion slerp(const Quaternion& p, const Quaternion& q, double t, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&](const auto& calc) {
        const auto from = turnOperand(calc, 0, "p", p);
        auto to = turnOperand(calc, 1, "q", q);
        calc.operand(2, "t", t);
        const auto cosine = calc.let("c", "{p} · {q}", dot(from, to));
        const bool flips = !calc.test("{c} ≥ 0", cosine, Is::AtLeast, calc.zero());
        if (flips) {
            calc.remark("the same rotation with all signs flipped is nearer, so the second is subtracted");
            to = to * -calc.one();
        }
        const double arc =
            2 * std::atan2(toDouble(sqrt(dot(from - to, from - to))), toDouble(sqrt(dot(from + to, from + to))));
        calc.letAngle("Ω", "acos(|{c}|)", calc.input(arc));
        const auto weight = [&](double fraction) {
            return calc.input(arc == 0 ? fraction : std::sin(fraction * arc) / std::sin(arc));
        };
        const auto alpha = calc.let("α", "sin((1 − {t})·{Ω}) / sin({Ω})", weight(1 - t));
        const auto beta = calc.let("β", "sin({t}·{Ω}) / sin({Ω})", weight(t));
        return toQuaternion(
            letQuat(calc, "slerp", flips ? "{α}·{p} − {β}·{q}" : "{α}·{p} + {β}·{q}", from * alpha + to * beta),
            q.restingAxis);
    });
}

std::optional<Quaternion> quaternionOf(const Matrix& m) {
    constexpr double printedPrecision = 2e-2;
    const glm::dmat3 rotation(toMat4(m));
    const glm::dmat3 offIdentity = glm::transpose(rotation) * rotation - glm::dmat3(1);
    const double deviation = glm::length(offIdentity[0]) + glm::length(offIdentity[1]) + glm::length(offIdentity[2]);
    if (!(deviation < 3 * printedPrecision) || glm::determinant(rotation) < 0) return std::nullopt;
    const glm::dquat q = glm::normalize(glm::quat_cast(rotation));
    const double side = q.w < 0 ? -1 : 1;
    return Quaternion{side * q.w, side * glm::dvec3(q.x, q.y, q.z)};
}

Quaternion fromEuler(const glm::dvec3& angles, std::string_view order, const Arithmetic& arithmetic) {
    constexpr std::array<std::string_view, 3> names{"q₁", "q₂", "q₃"};
    constexpr std::array<std::string_view, 3> formulas{"{θ} about x", "{θ} about y", "{θ} about z"};
    return calculate(arithmetic, [&]<class S>(const Calculator<S>& calc) {
        std::array<Quat<S>, 3> turns;
        for (size_t i = 0; i < 3; ++i) {
            const size_t axis = axisIndex(order[i]);
            const S angle = calc.given(static_cast<int>(i), "θ", angles[static_cast<int>(i)]);
            calc.showAs(Quantity::Kind::Angle);
            turns.at(i) =
                letQuat(calc, names.at(i), prose(formulas.at(axis)), aboutUnitAxis(calc, calc.axis(axis), angle));
        }
        return toQuaternion(letQuat(calc, "q", "{q₁}·{q₂}·{q₃}", product(product(turns[0], turns[1]), turns[2])));
    });
}

glm::dvec3 toEuler(const Quaternion& q, std::string_view order) {
    const Matrix m = rotationMatrix(q);
    const size_t i = axisIndex(order[0]);
    const size_t j = axisIndex(order[1]);
    const size_t k = axisIndex(order[2]);
    const double parity = (i + 1) % 3 == j ? 1 : -1;
    const double cosMiddle = std::hypot(m(i, i), m(i, j));
    // In gimbal lock the outer turns share an axis, and the first takes it all.
    const double last = cosMiddle < 1e-13 ? 0 : std::atan2(-parity * m(i, j), m(i, i));
    // The first angle comes from what the last leaves, so the three rebuild q even next to the lock.
    const double sine = parity * std::sin(last);
    const double cosine = std::cos(last);
    const double first = std::atan2(parity * (m(k, j) * cosine + m(k, i) * sine), m(j, j) * cosine + m(j, i) * sine);
    return glm::dvec3(first, std::atan2(parity * m(i, k), cosMiddle), last) + 0.0;
}

} // namespace vecscope
