#include "geometry/algebra/vectors.hpp"

#include "geometry/algebra/elimination.hpp"
#include "geometry/algebra/matrices.hpp"
#include "geometry/numbers/calculator.hpp"
#include "geometry/numbers/cancellation.hpp"

#include <numbers>

namespace vecscope {
namespace {

/// "{a.0}·{b.0} + {a.1}·{b.1} + …" from the pattern "{a.#}·{b.#}".
std::string sumOver(size_t count, std::string_view pattern) {
    std::string formula;
    for (size_t i = 0; i < count; ++i) {
        if (i > 0) formula += " + ";
        for (const char c : pattern) formula += c == '#' ? std::to_string(i) : std::string(1, c);
    }
    return formula;
}

/// The squares of very large or small doubles leave the range; a power of two brings them back without rounding.
template <class S> S norm(const Calculator<S>& calc, const VecN<S>& v) {
    const S squared = dot(v, v);
    const double size = toDouble(squared);
    if (calc.mode() != NumberMode::Float64 || (size > 1e-280 && size < 1e280)) return sqrt(squared);
    const S factor = calc.constant(size < 1 ? 0x1p600 : 0x1p-600);
    return sqrt(dot(v * factor, v * factor)) / factor;
}

template <class S> VecN<S> vectorOperand(const Calculator<S>& calc, int argument, const Vector& v) {
    auto result = calc.operand(argument, argument == 0 ? "a" : "b", v);
    calc.markArrow(result);
    return result;
}

/// The other number modes keep their rounding, since they are there to show it.
template <class S> S settled(const Calculator<S>& calc, const VecN<S>& a, const VecN<S>& b) {
    const S sum = dot(a, b);
    if (calc.mode() != NumberMode::Float64) return sum;
    const double value = settledDot(toDouble(a), toDouble(b), toDouble(sum));
    return value == toDouble(sum) ? sum : calc.input(value);
}

template <class S> Vec3<S> settledCross(const Calculator<S>& calc, const Vec3<S>& a, const Vec3<S>& b) {
    if (calc.mode() != NumberMode::Float64) return cross(a, b);
    const auto component = [&](size_t i, size_t k) { return settled<S>(calc, {a[i], -a[k]}, {b[k], b[i]}); };
    return {component(1, 2), component(2, 0), component(0, 1)};
}

template <class S> bool mayBeOnlyRounding(const VecN<S>& v) {
    return std::all_of(v.begin(), v.end(), [](const S& x) { return isZero(x); });
}

/// `across` is the part of a across b, as the calculator gave it.
template <class S>
VecN<S> settledAcross(const Calculator<S>& calc, const Vector& a, const Vector& b, const VecN<S>& across) {
    constexpr double cancelledShare = 1e-6; // Of a's length. Below it, fewer than ten digits are left.
    if (calc.mode() != NumberMode::Float64 || !(lengthOf(toDouble(across)) < cancelledShare * lengthOf(a)))
        return across;
    if (const auto exact = exactRejection(a, b)) return calc.input(*exact);
    return mayBeOnlyRounding(across) ? calc.input(Vector(a.size())) : across;
}

template <class S> S letDot(const Calculator<S>& calc, const VecN<S>& a, const VecN<S>& b) {
    return calc.let("{a} · {b}", calc.recording() ? sumOver(a.size(), "{a.#}·{b.#}") : "", settled(calc, a, b));
}

template <class S> S letLength(const Calculator<S>& calc, const std::string& name, const VecN<S>& v) {
    if (!calc.recording()) return norm(calc, v);
    return calc.let("‖{" + name + "}‖", "√(" + sumOver(v.size(), "{" + name + ".#}²") + ")", norm(calc, v));
}

template <class S> Vec3<S> letCross(const Calculator<S>& calc, const glm::dvec3& first, const glm::dvec3& second) {
    const Vec3<S> origin = calc.input(glm::dvec3(0));
    const Vec3<S> a = calc.operand(0, "a", first);
    calc.markArrow(origin, a);
    const Vec3<S> b = calc.operand(1, "b", second);
    calc.markArrow(origin, b);
    const Vec3<S> product =
        calc.let("{a} × {b}", "({a.1}·{b.2} − {a.2}·{b.1}, {a.2}·{b.0} − {a.0}·{b.2}, {a.0}·{b.1} − {a.1}·{b.0})",
                 settledCross(calc, a, b));
    calc.markArrow(origin, product);
    return product;
}

template <class S> std::optional<S> letAngle(const Calculator<S>& calc, const Vector& first, const Vector& second) {
    const auto a = vectorOperand(calc, 0, first);
    const auto b = vectorOperand(calc, 1, second);
    if (calc.recording()) letDot(calc, a, b);
    const S lengthA = letLength(calc, "a", a);
    const S lengthB = letLength(calc, "b", b);
    if (toDouble(lengthA) == 0 || toDouble(lengthB) == 0) return std::nullopt;

    const auto unitA = a / lengthA;
    const auto unitB = b / lengthB;
    const S cosine = dot(unitA, unitB);
    const bool isRightAngle = isZero(cosine);
    calc.let("cos θ", "{{a} · {b}} / ({‖{a}‖}·{‖{b}‖})", isRightAngle ? calc.zero() : cosine);
    calc.showNameAsFormula();
    // Making them unit rounds two parallel vectors differently, and that difference is no angle.
    const auto chord = [&](const VecN<S>& v) { return mayBeOnlyRounding(v) ? 0 : toDouble(norm(calc, v)); };
    // The same angle as the acos, but with all its digits near 0 and π (Kahan, "Mindless assessments", 12).
    const double angle =
        isRightAngle ? std::numbers::pi / 2 : 2 * std::atan2(chord(unitA - unitB), chord(unitA + unitB));
    return calc.letAngle("θ", "acos({cos θ})", calc.input(angle));
}

template <class S> S applied(Operation operation, const S& a, const S& b) {
    switch (operation) {
    case Operation::Add: return a + b;
    case Operation::Subtract: return a - b;
    case Operation::Multiply: return a * b;
    case Operation::Divide: break;
    }
    return a / b;
}

} // namespace

double apply(Operation operation, double a, double b, NumberMode mode) {
    return calculate({mode},
                     [&](const auto& calc) { return toDouble(applied(operation, calc.input(a), calc.input(b))); });
}

double squareRoot(double x, NumberMode mode) {
    return calculate({mode}, [&](const auto& calc) { return toDouble(sqrt(calc.input(x))); });
}

double dotProduct(const Vector& a, const Vector& b, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&](const auto& calc) {
        const auto first = vectorOperand(calc, 0, a);
        return toDouble(letDot(calc, first, vectorOperand(calc, 1, b)));
    });
}

glm::dvec3 crossProduct(const glm::dvec3& a, const glm::dvec3& b, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&](const auto& calc) { return toDouble(letCross(calc, a, b)); });
}

double tripleProduct(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&](const auto& calc) {
        const auto base = letCross(calc, a, b);
        const auto third = calc.operand(2, "c", c);
        // As a determinant, the volume of three vectors in one plane is 0.
        const std::array columns{toVector(a), toVector(b), toVector(c)};
        const auto volume = dot(base, third);
        const bool isUnsure = calc.mode() == NumberMode::Float64 && isZero(volume);
        return toDouble(calc.let("({a} × {b}) · {c}", "{{a} × {b}} · {c}",
                                 isUnsure ? calc.input(determinant(fromColumns(columns))) : volume));
    });
}

double lengthOf(const Vector& a, const Arithmetic& arithmetic) {
    return calculate(arithmetic,
                     [&](const auto& calc) { return toDouble(letLength(calc, "a", vectorOperand(calc, 0, a))); });
}

double distanceBetween(const Vector& a, const Vector& b, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&](const auto& calc) {
        const auto from = calc.operand(0, "a", a);
        const auto to = calc.operand(1, "b", b);
        return toDouble(letLength(calc, "Δ", calc.let("Δ", "{b} − {a}", to - from)));
    });
}

std::optional<Vector> normalized(const Vector& a, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&](const auto& calc) -> std::optional<Vector> {
        const auto v = vectorOperand(calc, 0, a);
        const auto size = letLength(calc, "a", v);
        if (toDouble(size) == 0) return std::nullopt;
        const auto result = calc.let("unit", "{a} / {‖{a}‖}", v / size);
        calc.markArrow(result);
        return toDouble(result);
    });
}

Vector interpolate(const Vector& a, const Vector& b, double t, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&](const auto& calc) {
        const auto from = calc.operand(0, "a", a);
        const auto to = calc.operand(1, "b", b);
        const auto weight = calc.operand(2, "t", t);
        return toDouble(calc.let("lerp", "(1 − {t})·{a} + {t}·{b}", from * (calc.one() - weight) + to * weight));
    });
}

std::optional<double> angleBetween(const Vector& a, const Vector& b, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&](const auto& calc) -> std::optional<double> {
        const auto angle = letAngle(calc, a, b);
        return angle ? std::optional(toDouble(*angle)) : std::nullopt;
    });
}

std::optional<double> signedAngle(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& axis,
                                  const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&](const auto& calc) -> std::optional<double> {
        const auto angle = letAngle(calc, toVector(a), toVector(b));
        const auto about = calc.operand(2, "axis", axis);
        if (!angle || isZero(about)) return std::nullopt;
        const auto side = calc.let("side", "({a} × {b}) · {axis}", dot(cross(calc.input(a), calc.input(b)), about));
        if (calc.test("{side} ≥ 0", side, Is::AtLeast, calc.zero())) return toDouble(*angle);
        return toDouble(calc.letAngle("signed θ", "−{θ}", -*angle));
    });
}

std::optional<Vector> partOf(const Vector& a, const Vector& b, Part part, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&](const auto& calc) -> std::optional<Vector> {
        const auto whole = vectorOperand(calc, 0, a);
        const auto direction = vectorOperand(calc, 1, b);
        const auto product = letDot(calc, whole, direction);
        const auto squared =
            calc.let("{b} · {b}", calc.recording() ? sumOver(b.size(), "{b.#}²") : "", dot(direction, direction));
        if (toDouble(squared) == 0) return std::nullopt;

        auto result = calc.let("along", "({{a} · {b}} / {{b} · {b}})·{b}", direction * (product / squared));
        calc.markArrow(result);
        if (part == Part::Along) return toDouble(result);
        result = part == Part::Across ? calc.let("across", "{a} − {along}", settledAcross(calc, a, b, whole - result))
                                      : calc.let("mirrored", "{a} − 2·{along}", whole - result - result);
        calc.markArrow(result);
        return toDouble(result);
    });
}

} // namespace vecscope
