// A line stands as its direction and a plane as its normal. Between two of a kind, the angle is that of these vectors.
// Between a line and a plane it is the complement of theirs, so the cosine becomes a sine, and parallel and
// perpendicular change places.

#include "geometry/flats/angles.hpp"

#include <array>
#include <cmath>

namespace vecscope {
namespace {

struct WorkedArms {
    Worksheet sheet;
    Worksheet::Named first, second;
    bool isMixed = false; ///< Just one of them is a plane.
};

WorkedArms workedArms(const Arm& first, const Arm& second, const Arithmetic& arithmetic) {
    const auto liesFlat = [](const Arm& arm) {
        const auto* linear = std::get_if<Linear>(&arm);
        const auto* v = std::get_if<glm::dvec3>(&arm);
        return linear != nullptr ? isPlanar(*linear) : v != nullptr && v->z == 0;
    };
    const Worksheet sheet(arithmetic, liesFlat(first) && liesFlat(second));
    const bool isMixed = std::holds_alternative<Plane>(first) != std::holds_alternative<Plane>(second);
    const auto named = [&](int argument, const Arm& arm) {
        const bool isFirstOfKind = argument == 0 || isMixed;
        if (const auto* plane = std::get_if<Plane>(&arm))
            return sheet.plane(argument, isFirstOfKind ? "n" : "m", *plane).normal;
        if (const auto* linear = std::get_if<Linear>(&arm))
            return sheet.direction(argument, isFirstOfKind ? "d" : "e", *linear);
        return sheet.vector(argument, isFirstOfKind ? "u" : "v", std::get<glm::dvec3>(arm));
    };
    return {sheet, named(0, first), named(1, second), isMixed};
}

bool haveProductZero(const WorkedArms& arms) {
    const Traced product = arms.sheet.letDot(arms.first, arms.second);
    return arms.sheet.test("{" + arms.first.cited() + " · " + arms.second.cited() + "} = 0", product, Is::Equal,
                           arms.sheet.zero());
}

bool areMultiples(const WorkedArms& arms) {
    const std::string name = arms.first.cited() + " × " + arms.second.cited();
    const Worksheet::Vec product = arms.sheet.letCross(name, arms.first, arms.second).value;
    return arms.sheet.test("{" + name + "} = 0", isZero(product) ? arms.sheet.zero() : trusted(length(product)),
                           Is::Equal, arms.sheet.zero());
}

double letAngleOfArms(const WorkedArms& arms, bool isAcute) {
    const Worksheet& sheet = arms.sheet;
    const Traced signedProduct = sheet.letDot(arms.first, arms.second);
    const Traced product = isAcute ? abs(signedProduct) : signedProduct;
    const Traced firstLength = sheet.letLength(arms.first);
    const Traced lengths = firstLength * sheet.letLength(arms.second);
    if (sheet.recording()) {
        const std::string cited = "{" + arms.first.cited() + " · " + arms.second.cited() + "}";
        sheet.let(arms.isMixed ? "sin θ" : "cos θ",
                  (isAcute ? "|" + cited + "|" : cited) + " / ({‖" + arms.first.cited() + "‖}·{‖" +
                      arms.second.cited() + "‖})",
                  product / lengths);
        sheet.showNameAsFormula();
    }
    // The tangent keeps the digits that the cosine loses near 0, and the sine near a right angle.
    const Worksheet::Vec normal = cross(arms.first.value, arms.second.value);
    const double across = isZero(normal) ? 0 : toDouble(length(normal));
    const double angle = arms.isMixed ? std::atan2(toDouble(product), across) : std::atan2(across, toDouble(product));
    return toDouble(sheet.letAngle("θ", arms.isMixed ? "asin({sin θ})" : "acos({cos θ})", sheet.input(angle + 0.0)));
}

} // namespace

bool isDirected(const Arm& arm) {
    const auto* linear = std::get_if<Linear>(&arm);
    return linear != nullptr ? linear->kind != Linear::Kind::Line : std::holds_alternative<glm::dvec3>(arm);
}

double angleBetweenArms(const Arm& first, const Arm& second, const Arithmetic& arithmetic) {
    return letAngleOfArms(workedArms(first, second, arithmetic), !isDirected(first) || !isDirected(second));
}

double angleAt(const glm::dvec3& a, const glm::dvec3& corner, const glm::dvec3& b, const Arithmetic& arithmetic) {
    const Worksheet sheet(arithmetic, a.z == 0 && corner.z == 0 && b.z == 0);
    const std::array points{sheet.point(0, "A", a), sheet.point(1, "B", corner), sheet.point(2, "C", b)};
    return letAngleOfArms(
        {sheet, sheet.letOffset("u", points[1], points[0]), sheet.letOffset("v", points[1], points[2])}, false);
}

bool areParallel(const Arm& first, const Arm& second, const Arithmetic& arithmetic) {
    const WorkedArms arms = workedArms(first, second, arithmetic);
    return arms.isMixed ? haveProductZero(arms) : areMultiples(arms);
}

bool arePerpendicular(const Arm& first, const Arm& second, const Arithmetic& arithmetic) {
    const WorkedArms arms = workedArms(first, second, arithmetic);
    return arms.isMixed ? areMultiples(arms) : haveProductZero(arms);
}

} // namespace vecscope
