// Each plane here comes from a point A and a normal n, often the cross product of two directions in the plane. Its
// equation is n · (x, y, z) = n · A.

#include "geometry/flats/constructions.hpp"

#include "geometry/flats/feet.hpp"
#include "geometry/queries/cast.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace vecscope {
namespace {

/// "2(x − 1) + (y − 3) − z = 0".
void statePointNormalForm(const Worksheet& sheet, const glm::dvec3& point, const glm::dvec3& normal) {
    if (!sheet.recording() || point == glm::dvec3(0)) return;
    std::vector<Worksheet::Term> terms;
    for (size_t axis = 0; axis < sheet.dimensions(); ++axis) {
        const double coordinate = point[static_cast<int>(axis)];
        const std::string difference =
            sheet.sumOf(std::array<Worksheet::Term, 2>{{{1, coordinateName(axis)}, {-coordinate}}});
        terms.push_back({normal[static_cast<int>(axis)], coordinate == 0 ? difference : "(" + difference + ")"});
    }
    sheet.state(sheet.sumOf(terms) + " = 0");
}

/// With the normal's own components for its coefficients.
Plane letPlaneAcross(const Worksheet& sheet, const glm::dvec3& point, const glm::dvec3& normal) {
    const Plane plane = planeThrough(point, normal);
    statePointNormalForm(sheet, point, normal);
    sheet.showEquation("plane", equationOf(plane));
    return plane;
}

/// The same, with the common factor taken out.
Plane letSimplestPlane(const Worksheet& sheet, const glm::dvec3& point, const glm::dvec3& normal) {
    Plane plane = planeThrough(point, normal);
    if (wholeMultipleOf(normal)) plane.givenEquation = simplestEquation(point, normal);
    statePointNormalForm(sheet, point, normal);
    sheet.showEquation("plane", equationOf(plane));
    return plane;
}

Constructed letSpannedPlane(const Worksheet& sheet, const Worksheet::Named& point, const Worksheet::Named& u,
                            const Worksheet::Named& v, std::string_view whyNone) {
    const Worksheet::Vec normal = sheet.letCross("n", u, v).value;
    sheet.markArrow(point.value, normal);
    if (isZero(normal)) {
        sheet.remark(whyNone);
        return whyNone;
    }
    Plane plane = letSimplestPlane(sheet, toDouble(point.value), toDouble(normal) + 0.0);
    plane.givenDirections = {toDouble(u.value) + 0.0, toDouble(v.value) + 0.0};
    return plane;
}

void showBothForms(const Worksheet& sheet, const Linear& line) {
    sheet.showLine("line", line);
    if (const auto equation = equationOf(line)) sheet.showEquation("equation", *equation);
}

Linear letLine(const Worksheet& sheet, const glm::dvec3& point, const glm::dvec3& direction) {
    Linear line = Linear::line(point, direction + 0.0);
    if (!hasDirection(line, sheet.mode()))
        throw ArithmeticFault("the point is too far out for float64 to hold a line through it");
    line.isSpatial = sheet.dimensions() == 3;
    showBothForms(sheet, line);
    return line;
}

} // namespace

Constructed planeThroughPoints(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c,
                               const Arithmetic& arithmetic) {
    const Worksheet sheet(arithmetic);
    const std::array points{sheet.point(0, "A", a), sheet.point(1, "B", b), sheet.point(2, "C", c)};
    const Worksheet::Named u = sheet.letOffset("u", points[0], points[1]);
    return letSpannedPlane(sheet, points[0], u, sheet.letOffset("v", points[0], points[2]),
                           "the three points lie on one line, so many planes hold them");
}

Constructed planeAlong(const glm::dvec3& point, const glm::dvec3& u, const glm::dvec3& v,
                       const Arithmetic& arithmetic) {
    const Worksheet sheet(arithmetic);
    const std::array given{sheet.point(0, "A", point), sheet.vector(1, "u", u), sheet.vector(2, "v", v)};
    return letSpannedPlane(sheet, given[0], given[1], given[2],
                           "the two directions are parallel, so they span no plane");
}

Constructed planeThroughLine(const glm::dvec3& point, const Linear& linear, const Arithmetic& arithmetic) {
    const Worksheet sheet(arithmetic);
    const Worksheet::Named a = sheet.point(0, "A", point);
    const Worksheet::WorkedLine line = sheet.line(1, "P", "d", linear);
    return letSpannedPlane(sheet, line.point, line.direction, sheet.letOffset("w", line.point, a),
                           "the point lies on the line, so many planes hold both");
}

Constructed planeOfLines(const Linear& first, const Linear& second, const Arithmetic& arithmetic) {
    const Worksheet sheet(arithmetic);
    const Worksheet::WorkedLine a = sheet.line(0, "P", "d", first);
    const Worksheet::WorkedLine b = sheet.line(1, "Q", "e", second);
    if (isZero(cross(a.direction.value, b.direction.value))) {
        sheet.remark("the lines are parallel, so the second direction comes from their points");
        return letSpannedPlane(sheet, a.point, a.direction, sheet.letOffset("w", a.point, b.point),
                               "they are the same line, so many planes hold them");
    }
    if (!linesMeet(sheet, pathOf(sheet, first), pathOf(sheet, second))) {
        constexpr std::string_view why = "the lines are skew, so no plane holds both";
        const Worksheet::Named normal = sheet.letCross("n", a.direction, b.direction);
        sheet.letDot(sheet.letOffset("w", a.point, b.point), normal);
        sheet.remark("that is not 0: " + std::string(why));
        return why;
    }
    return letSpannedPlane(sheet, a.point, a.direction, b.direction, {});
}

void showLineThrough(const Linear& line, bool isOfTwoPoints, const Arithmetic& arithmetic) {
    const Worksheet sheet({NumberMode::Float64, arithmetic.steps}, isPlanar(line));
    const Worksheet::Named a = sheet.point(0, "A", line.origin);
    if (isOfTwoPoints) sheet.letOffset("d", a, sheet.point(1, "B", line.end));
    else static_cast<void>(sheet.vector(1, "d", line.direction));
    showBothForms(sheet, line);
}

Plane perpendicularPlane(const glm::dvec3& point, const Arm& across, const Arithmetic& arithmetic) {
    const Worksheet sheet(arithmetic);
    static_cast<void>(sheet.point(0, "A", point));
    const auto* linear = std::get_if<Linear>(&across);
    const Worksheet::Named normal =
        linear != nullptr ? sheet.direction(1, "d", *linear) : sheet.vector(1, "n", std::get<glm::dvec3>(across));
    if (linear != nullptr) sheet.remark("the line's direction is the plane's normal");
    else sheet.markArrow(sheet.input(point), normal.value);
    return letPlaneAcross(sheet, point, toDouble(normal.value));
}

Constructed parallelThrough(const glm::dvec3& point, const Arm& model, const Arithmetic& arithmetic) {
    const auto* linear = std::get_if<Linear>(&model);
    const auto* v = std::get_if<glm::dvec3>(&model);
    const Worksheet sheet(arithmetic,
                          point.z == 0 && (linear != nullptr ? isPlanar(*linear) : v != nullptr && v->z == 0));
    const Worksheet::Named a = sheet.point(0, "A", point);
    if (v != nullptr) return letLine(sheet, point, toDouble(sheet.vector(1, "d", *v).value));
    if (linear != nullptr && (sheet.dimensions() == 3 || !linear->givenEquation.isSet()))
        return letLine(sheet, point, toDouble(sheet.direction(1, "d", *linear).value));

    // A parallel has the same coefficients, and the constant that makes the point fit.
    const auto* plane = std::get_if<Plane>(&model);
    const Worksheet::WorkedPlane worked =
        plane != nullptr ? sheet.plane(1, "n", *plane) : sheet.plane(1, "n", linear->givenEquation, linear->origin);
    LinearEquation equation = worked.equation;
    equation.constant = toDouble(sheet.letDot(worked.normal, a)) + 0.0;
    sheet.showEquation("parallel", equation);
    if (plane != nullptr) return Plane{point, plane->normal, equation, plane->givenDirections};
    Linear line = Linear::line(point, linear->direction);
    line.givenEquation = equation;
    return line;
}

Constructed perpendicularLine(const glm::dvec3& point, const LineOrPlane& flat, const Arithmetic& arithmetic) {
    const Worksheet sheet(arithmetic, point.z == 0 && isPlanar(flat));
    const Worksheet::Named a = sheet.point(0, "A", point);
    if (const auto* plane = std::get_if<Plane>(&flat)) {
        const Worksheet::Vec normal = sheet.plane(1, "n", *plane).normal.value;
        sheet.remark("the plane's normal is the line's direction");
        return letLine(sheet, point, toDouble(normal));
    }
    if (sheet.dimensions() == 2) {
        const Worksheet::Vec d = sheet.direction(1, "d", std::get<Linear>(flat)).value;
        return letLine(sheet, point, toDouble(sheet.letVector("n", "(−{d.1}, {d.0})", {-d.y, d.x, d.z}).value));
    }
    const Worksheet::Named foot = letFoot(sheet, "foot", a, sheet.line(1, "P", "d", std::get<Linear>(flat)));
    const Worksheet::Vec drop = sheet.letOffset("h", a, foot).value;
    if (isZero(drop)) return "the point lies on the line, so a whole plane of lines is perpendicular to it there";
    return letLine(sheet, point, wholeMultipleOf(toDouble(drop)).value_or(toDouble(drop)));
}

Constructed commonPerpendicular(const Linear& first, const Linear& second, const Arithmetic& arithmetic) {
    const Worksheet sheet(arithmetic);
    const Worksheet::Vec normal = commonNormal(pathOf(sheet, first).direction, pathOf(sheet, second).direction);
    if (isZero(normal)) return "the lines are parallel, so many lines meet both at right angles";
    const auto whole = [](Linear linear) {
        linear.kind = Linear::Kind::Line;
        return Shape{linear};
    };
    const Shortest shortest = shortestBetween(whole(first), whole(second), arithmetic);
    return letLine(sheet, shortest.onFirst, wholeMultipleOf(toDouble(normal)).value_or(toDouble(normal)));
}

Constructed bisectorOf(const glm::dvec3& a, const glm::dvec3& b, bool isPlanar, const Arithmetic& arithmetic) {
    const Worksheet sheet(arithmetic, isPlanar);
    const std::array ends{sheet.point(0, "A", a), sheet.point(1, "B", b)};
    const Worksheet::Vec normal = sheet.letOffset("n", ends[0], ends[1]).value;
    if (isZero(normal)) return "the two points coincide, so every point is as far from one as from the other";
    const glm::dvec3 middle =
        toDouble(sheet.letPoint("M", "({A} + {B}) / 2", (ends[0].value + ends[1].value) / sheet.constant(2)).value);
    if (!isPlanar) return letSimplestPlane(sheet, middle, toDouble(normal));
    return letLine(sheet, middle,
                   toDouble(sheet.letVector("d", "(−{n.1}, {n.0})", {-normal.y, normal.x, normal.z}).value));
}

bool areCollinear(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c, const Arithmetic& arithmetic) {
    const Worksheet sheet(arithmetic);
    const std::array points{sheet.point(0, "A", a), sheet.point(1, "B", b), sheet.point(2, "C", c)};
    const Worksheet::Named u = sheet.letOffset("u", points[0], points[1]);
    const Worksheet::Vec normal = sheet.letCross("{u} × {v}", u, sheet.letOffset("v", points[0], points[2])).value;
    return sheet.test("{{u} × {v}} = 0", isZero(normal) ? sheet.zero() : trusted(length(normal)), Is::Equal,
                      sheet.zero());
}

bool areCoplanarPoints(const std::array<glm::dvec3, 4>& points, const Arithmetic& arithmetic) {
    const Worksheet sheet(arithmetic);
    const std::array named{sheet.point(0, "A", points[0]), sheet.point(1, "B", points[1]),
                           sheet.point(2, "C", points[2]), sheet.point(3, "D", points[3])};
    const std::array edges{sheet.letOffset("u", named[0], named[1]), sheet.letOffset("v", named[0], named[2]),
                           sheet.letOffset("w", named[0], named[3])};
    const Traced volume = sheet.letDot(sheet.letCross("n", edges[0], edges[1]), edges[2]);
    return sheet.test("{{n} · {w}} = 0", volume, Is::Equal, sheet.zero());
}

} // namespace vecscope
