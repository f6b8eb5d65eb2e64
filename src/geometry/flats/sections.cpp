// Whether two shapes meet is left to intersect(), so that every query gives the same verdict in a borderline case.
// This file then finds the common part by the method of a course: it puts a line into a plane's equation, equates the
// coordinates of two lines, or fixes one coordinate in the equations of two planes and solves for the other two.

#include "geometry/flats/sections.hpp"

#include "geometry/algebra/elimination.hpp"
#include "geometry/flats/feet.hpp"
#include "geometry/queries/cast.hpp"
#include "geometry/shapes/own_space.hpp"

#include <glm/geometric.hpp>

#include <cmath>
#include <utility>

namespace vecscope {
namespace {

using Term = Worksheet::Term;
using Section = Intersection::Section;

void setCommonPart(Intersection& result, const CommonPart& part) {
    result.common = std::make_shared<const CommonPart>(part);
}

/// The two coordinates other than this one, in their usual order.
std::pair<size_t, size_t> otherAxes(size_t axis) { return {axis == 0 ? 1 : 0, axis == 2 ? 1 : 2}; }

size_t axisOfLargest(const glm::dvec3& v) {
    const glm::dvec3 sizes = glm::abs(v);
    if (sizes.z >= sizes.x && sizes.z >= sizes.y) return 2;
    return sizes.y >= sizes.x ? 1 : 0;
}

/// a·first + b·second = c.
struct EquationInTwo {
    Traced a, b, c;
};

/// By Cramer's rule. The determinant must not be 0.
std::pair<Traced, Traced> solved(const Worksheet& sheet, const EquationInTwo& p, const EquationInTwo& q) {
    const Traced determinant = p.a * q.b - q.a * p.b;
    return {sheet.settled(p.c * q.b - q.c * p.b) / determinant, sheet.settled(p.a * q.c - q.a * p.c) / determinant};
}

void stateEquation(const Worksheet& sheet, const EquationInTwo& equation, const std::string& first,
                   const std::string& second) {
    if (!sheet.recording()) return;
    const std::string left =
        sheet.sumOf(std::array<Term, 2>{{{toDouble(equation.a), first}, {toDouble(equation.b), second}}});
    sheet.state(left + " = " + sheet.numeral(toDouble(equation.c)));
}

/// The same, with the rule written out for each unknown.
std::pair<Traced, Traced> letSolution(const Worksheet& sheet, const EquationInTwo& p, const EquationInTwo& q,
                                      const std::string& first, const std::string& second) {
    const std::pair<Traced, Traced> solution = solved(sheet, p, q);
    if (!sheet.recording()) return solution;
    const auto crosswise = [&](const Traced& a, const Traced& b, const Traced& c, const Traced& d) {
        std::string formula = "(" + sheet.numeral(toDouble(a));
        formula += "·" + sheet.numeral(toDouble(b));
        formula += " − " + sheet.numeral(toDouble(c));
        return formula + "·" + sheet.numeral(toDouble(d)) + ")";
    };
    const std::string determinant = crosswise(p.a, q.b, q.a, p.b);
    sheet.let(first, crosswise(p.c, q.b, q.c, p.b) + " / " + determinant, solution.first);
    sheet.let(second, crosswise(p.a, q.c, q.a, p.c) + " / " + determinant, solution.second);
    return solution;
}

/// What is left of a plane's equation when one coordinate has this value.
EquationInTwo withCoordinate(const Worksheet& sheet, const Worksheet::WorkedPlane& plane, size_t axis, double value) {
    const auto [i, k] = otherAxes(axis);
    const Worksheet::Vec& n = plane.normal.value;
    return {n[i], n[k], sheet.input(plane.equation.constant) - n[axis] * sheet.constant(value)};
}

/// The coordinate to fix, and its value, that give the simplest point of the line near the origin.
std::pair<size_t, double> simplestChoice(const Worksheet::WorkedPlane& first, const Worksheet::WorkedPlane& second,
                                         const glm::dvec3& direction) {
    constexpr int farthestTried = 12;
    std::pair<size_t, double> best{axisOfLargest(direction), 0};
    const auto isWholeNumber = [](double x) { return x == std::floor(x); };
    if (direction != glm::round(direction) || !isWholeNumber(first.equation.constant) ||
        !isWholeNumber(second.equation.constant))
        return best;
    const Worksheet sheet({});
    double leastCost = std::numeric_limits<double>::infinity();
    for (size_t axis = 3; axis-- > 0;) {
        // Along a coordinate that hardly changes, the point would be far away.
        if (100 * std::abs(direction[static_cast<int>(axis)]) < largestComponent(direction)) continue;
        const auto at = [&](double value) {
            const auto [u, v] =
                solved(sheet, withCoordinate(sheet, first, axis, value), withCoordinate(sheet, second, axis, value));
            return glm::dvec3(toDouble(u), toDouble(v), value);
        };
        const glm::dvec3 start = at(0);
        const glm::dvec3 step = at(1) - start;
        for (int i = 0; i <= 2 * farthestTried; ++i) {
            const int value = i % 2 == 1 ? (i + 1) / 2 : -i / 2;
            const glm::dvec3 point = start + step * static_cast<double>(value);
            const bool isWholePoint = largestComponent(point - glm::round(point)) < 1e-9;
            if (value != 0 && !isWholePoint) continue;
            // On paper one puts 0, unless another small number avoids fractions.
            const double cost = (isWholePoint ? 0 : 40) + (value == 0 ? 0 : 8) + glm::length(point);
            if (cost < leastCost - 1e-9) best = {axis, value};
            leastCost = std::min(leastCost, cost);
        }
    }
    return best;
}

Linear letSharedLine(const Worksheet& sheet, const Worksheet::WorkedPlane& first, const Worksheet::WorkedPlane& second,
                     const Worksheet::Vec& along) {
    const glm::dvec3 direction = simplestAlong(toDouble(along) + 0.0);
    const auto [axis, value] = simplestChoice(first, second, direction);
    const auto [i, k] = otherAxes(axis);
    const EquationInTwo p = withCoordinate(sheet, first, axis, value);
    const EquationInTwo q = withCoordinate(sheet, second, axis, value);
    if (sheet.recording())
        sheet.remark("for a point of the line, put " + coordinateName(axis) + " = " + sheet.numeral(value));
    stateEquation(sheet, p, coordinateName(i), coordinateName(k));
    stateEquation(sheet, q, coordinateName(i), coordinateName(k));
    Worksheet::Vec point = sheet.input(glm::dvec3(value));
    std::tie(point[i], point[k]) = letSolution(sheet, p, q, coordinateName(i), coordinateName(k));
    const glm::dvec3 origin = toDouble(point) + 0.0;
    Linear line = Linear::line(origin, lengthenedFor(origin, direction));
    line.isSpatial = true;
    sheet.showLine("line", line);
    return line;
}

void meetPlanes(const Plane& a, const Plane& b, const Arithmetic& arithmetic, Intersection& result) {
    const Worksheet sheet(arithmetic);
    const Worksheet::WorkedPlane first = sheet.plane(0, "n", a);
    const Worksheet::WorkedPlane second = sheet.plane(1, "m", b);
    const Worksheet::Vec along = sheet.letCross("{n} × {m}", first.normal, second.normal).value;
    result.section = Section::OfPlanes;
    // Only parallel planes have an axis that parts them.
    if (!result.axis) {
        sheet.remark("that is not 0, so the planes meet in a line along it");
        result.relation = Relation::Crossing;
        return setCommonPart(result, letSharedLine(sheet, first, second, along));
    }
    sheet.remark("the normals are parallel, and so are the planes");
    const auto point = sheet.letPoint("A", prose("a point of the first"), first.point);
    letDistance(sheet, "distance", point, second);
    sheet.remark(result.hit ? "so they are the same plane" : "so they have no point in common");
    result.relation = result.hit ? Relation::Overlapping : Relation::Parallel;
    if (result.hit) setCommonPart(result, a);
}

/// "1 + 2t": one coordinate of the points of a line.
std::string coordinateOfLine(const Worksheet& sheet, const Worksheet::WorkedLine& line, size_t axis,
                             const std::string& parameter) {
    return sheet.sumOf(
        std::array<Term, 2>{{{toDouble(line.point.value[axis])}, {toDouble(line.direction.value[axis]), parameter}}});
}

/// "2(1 + t) − (3 − t) = 4", and then "−1 + 3t = 4".
void stateSubstitution(const Worksheet& sheet, const Worksheet::WorkedLine& line, const Worksheet::WorkedPlane& plane,
                       const Traced& pace) {
    if (!sheet.recording()) return;
    sheet.remark("put the point {P} + t·{d} into the equation");
    std::vector<Term> terms;
    for (size_t axis = 0; axis < 3; ++axis) {
        terms.push_back({plane.equation.coefficients[static_cast<int>(axis)],
                         "(" + coordinateOfLine(sheet, line, axis, "t") + ")"});
    }
    const std::string right = " = " + sheet.numeral(plane.equation.constant);
    sheet.state(sheet.sumOf(terms) + right);
    const double start = toDouble(sheet.settled(dot(plane.normal.value, line.point.value)));
    sheet.state(sheet.sumOf(std::array<Term, 2>{{{start}, {toDouble(pace), "t"}}}) + right);
}

void setCrossing(const Worksheet& sheet, const Worksheet::WorkedLine& line, const Traced& t, Intersection& result) {
    const auto point = sheet.letPoint("point", "{P} + {t}·{d}", sheet.along(line.point.value, t, line.direction.value));
    result.t = toDouble(t) + 0.0;
    result.point = toDouble(point.value) + 0.0;
    result.distance = toDouble(t * length(line.direction.value));
}

void meetLineAndPlane(const Linear& linear, const Plane& plane, const Arithmetic& arithmetic, Intersection& result) {
    const Worksheet sheet(arithmetic);
    const Worksheet::WorkedLine line = sheet.line(0, "P", "d", linear);
    const Worksheet::WorkedPlane worked = sheet.plane(1, "", plane);
    const Traced pace = sheet.settled(dot(line.direction.value, worked.normal.value));
    stateSubstitution(sheet, line, worked, pace);
    result.section = Section::OfLineAndPlane;
    if (!result.hit) {
        sheet.remark("no t solves that, so the line is parallel to the plane");
        result.relation = Relation::Parallel;
    } else if (isZero(pace)) {
        sheet.remark("every t solves that, so the line lies in the plane");
        result.relation = Relation::Overlapping;
        setCommonPart(result, linear);
    } else {
        const Traced shortfall = -sheet.excess(worked, line.point.value);
        std::string formula = sheet.numeral(toDouble(shortfall));
        formula += " / " + sheet.numeral(toDouble(pace));
        setCrossing(sheet, line, sheet.let("t", formula, shortfall / pace), result);
        result.relation = Relation::Crossing;
        setCommonPart(result, result.point);
    }
}

/// Of two lines that were given by their equations. It only shows the working, since those do not give t and s.
void showSystem(const Linear& a, const Linear& b, const Arithmetic& arithmetic, const Intersection& result) {
    const Worksheet sheet(arithmetic, true);
    const auto first = sheet.plane(0, "", a.givenEquation, a.origin);
    const auto second = sheet.plane(1, "", b.givenEquation, b.origin);
    const EquationInTwo p = withCoordinate(sheet, first, 2, 0);
    const EquationInTwo q = withCoordinate(sheet, second, 2, 0);
    if (a.givenEquation.subject || b.givenEquation.subject) {
        sheet.remark("with x and y on the left");
        stateEquation(sheet, p, "x", "y");
        stateEquation(sheet, q, "x", "y");
    }
    if (result.relation == Relation::Crossing) {
        sheet.remark("by Cramer's rule");
        letSolution(sheet, p, q, "x", "y");
        sheet.letPoint("point", "", sheet.input(result.point));
    } else {
        sheet.remark(result.hit
                         ? "one equation is a multiple of the other, so they are the same line"
                         : "the left sides are in proportion but the right sides are not, so the lines are parallel");
    }
}

void meetLines(const Linear& a, const Linear& b, const Arithmetic& arithmetic, Intersection& result) {
    const Worksheet sheet(arithmetic, isPlanar(a) && isPlanar(b));
    const Worksheet::WorkedLine first = sheet.line(0, "P", "d", a);
    const Worksheet::WorkedLine second = sheet.line(1, "Q", "e", b);
    const Worksheet::Vec& d = first.direction.value;
    const Worksheet::Vec& e = second.direction.value;
    const Worksheet::Vec w = second.point.value - first.point.value;
    result.section = Section::OfLines;
    if (result.relation == Relation::Parallel || result.relation == Relation::Overlapping) {
        sheet.remark("{e} is a multiple of {d}, so the lines are parallel");
        sheet.letVector("w", "{Q} − {P}", w);
        sheet.markArrow(first.point.value, w);
        sheet.remark(result.hit ? "{w} is a multiple of {d} too, so they are the same line"
                                : "{w} is no multiple of {d}, so they have no point in common");
        if (result.hit) setCommonPart(result, a);
        return;
    }
    sheet.remark("equate the coordinates of {P} + t·{d} and {Q} + s·{e}");
    for (size_t axis = 0; axis < sheet.dimensions() && sheet.recording(); ++axis) {
        const std::string left = coordinateOfLine(sheet, first, axis, "t");
        sheet.state(left + " = " + coordinateOfLine(sheet, second, axis, "s"));
    }
    const size_t spare = axisOfLargest(toDouble(cross(d, e)));
    const auto [i, k] = otherAxes(spare);
    if (sheet.dimensions() == 3)
        sheet.remark("the equations for " + coordinateName(i) + " and " + coordinateName(k) + " give");
    const auto [t, s] = letSolution(sheet, {d[i], -e[i], w[i]}, {d[k], -e[k], w[k]}, "t", "s");
    if (sheet.dimensions() == 3 && sheet.recording()) {
        const std::string left = sheet.numeral(toDouble(sheet.along(first.point.value, t, d)[spare]));
        const std::string right = sheet.numeral(toDouble(sheet.along(second.point.value, s, e)[spare]));
        sheet.remark("with these, the equation for " + coordinateName(spare) + " reads " + left + " = " + right +
                     (result.hit ? ", which is true" : ", which is false"));
    }
    if (!result.hit) {
        sheet.remark("the lines are not parallel and do not meet, so they are skew");
        sheet.letCross("n", first.direction, second.direction);
        sheet.letOffset("w", first.point, second.point);
        sheet.let("distance", "|{w} · {n}| / ‖{n}‖", sheet.input(result.gap));
        return;
    }
    setCrossing(sheet, first, t, result);
    result.s = toDouble(s) + 0.0;
    setCommonPart(result, result.point);
}

void meetSphereAndPlane(const Sphere& sphere, const Plane& plane, const Arithmetic& arithmetic, Intersection& result) {
    const Worksheet sheet(arithmetic);
    const Worksheet::Named center{sheet.givenPoint(0, "C", sphere.center), "C"};
    const Traced radius = sheet.given(0, "r", sphere.radius);
    const Worksheet::WorkedPlane worked = sheet.plane(1, "n", plane);
    const Traced height = letDistance(sheet, "h", center, worked);
    sheet.test("{h} ≤ {r}", result.boundary ? radius : height, Is::AtMost, radius);
    result.section = Section::OfSphere;
    if (!result.hit) return sheet.remark("so the plane misses the sphere");
    sheet.remark(result.boundary ? "so the plane touches the sphere at the foot of {C}"
                                 : "so they share a circle, whose center is the foot of {C}");
    const glm::dvec3 foot = toDouble(letFoot(sheet, result.boundary ? "point" : "center", center, worked).value) + 0.0;
    const Traced size = result.boundary
                            ? sheet.zero()
                            : sheet.let("radius", "√({r}² − {h}²)", sqrt((radius - height) * (radius + height)));
    setCommonPart(result, Circle{foot, toDouble(size), plane.normal});
}

/// Goes on from the working of intersect(), which has named the centers P and C, their distance, and the radii R and r.
void meetSpheres(const Sphere& first, const Sphere& second, const Arithmetic& arithmetic, Intersection& result) {
    result.section = Section::OfSphere;
    if (!result.hit) return;
    const Worksheet sheet(arithmetic);
    const Worksheet::Vec offset = sheet.input(second.center) - sheet.input(first.center);
    const Traced large = sheet.input(first.radius);
    const Traced small = sheet.input(second.radius);
    const int nesting = isZero(offset) ? -1 : sign(length(offset) - abs(large - small));
    if (nesting < 0) return sheet.remark("one lies within the other, so their surfaces share no circle");
    const Traced distance = length(offset);
    const Traced height = sheet.let("h", "({distance}² + {R}² − {r}²) / (2·{distance})",
                                    (dot(offset, offset) + (large - small) * (large + small)) / (distance + distance));
    const auto center = sheet.letPoint("center", "{P} + ({h} / {distance})·({C} − {P})",
                                       sheet.along(sheet.input(first.center), height / distance, offset));
    const bool touches = result.boundary || nesting == 0;
    const Traced size =
        sheet.let("radius", "√({R}² − {h}²)", touches ? sheet.zero() : sqrt((large - height) * (large + height)));
    setCommonPart(result, Circle{toDouble(center.value) + 0.0, toDouble(size), toDouble(offset / distance) + 0.0});
}

/// The shape in the world, if it is a whole line, a plane or a sphere.
std::optional<Form> sectionedForm(const Shape& shape) {
    const auto* linear = std::get_if<Linear>(&shape.form);
    const bool isOfKind = linear != nullptr
                              ? linear->kind == Linear::Kind::Line
                              : std::holds_alternative<Plane>(shape.form) || std::holds_alternative<Sphere>(shape.form);
    auto world = isOfKind ? worldForm(shape) : std::nullopt;
    // A matrix may flatten a line or a plane to a point.
    const auto* image = world ? std::get_if<Linear>(&*world) : nullptr;
    return image != nullptr && (image->kind != Linear::Kind::Line || !hasDirection(*image)) ? std::nullopt : world;
}

template <class First, class Second> bool arePair(const Form& first, const Form& second) {
    return std::holds_alternative<First>(first) && std::holds_alternative<Second>(second);
}

/// False for a pair that has no case, or that has one only the other way round.
bool addSection(const Form& a, const Form& b, const Arithmetic& arithmetic, Intersection& result) {
    if (arePair<Plane, Plane>(a, b)) {
        meetPlanes(std::get<Plane>(a), std::get<Plane>(b), arithmetic, result);
    } else if (arePair<Linear, Plane>(a, b)) {
        meetLineAndPlane(std::get<Linear>(a), std::get<Plane>(b), arithmetic, result);
    } else if (arePair<Sphere, Plane>(a, b)) {
        meetSphereAndPlane(std::get<Sphere>(a), std::get<Plane>(b), arithmetic, result);
    } else if (arePair<Linear, Linear>(a, b)) {
        const auto& first = std::get<Linear>(a);
        const auto& second = std::get<Linear>(b);
        const bool hasEquations = first.givenEquation.isSet() && second.givenEquation.isSet();
        meetLines(first, second, hasEquations ? Arithmetic{} : arithmetic, result);
        if (hasEquations && arithmetic.steps != nullptr) showSystem(first, second, arithmetic, result);
    } else {
        return false;
    }
    return true;
}

} // namespace

Linear lineOfPlanes(const Plane& first, const Plane& second, const Arithmetic& arithmetic) {
    const Worksheet sheet(arithmetic);
    const Worksheet::WorkedPlane a = sheet.plane(0, "n", first);
    const Worksheet::WorkedPlane b = sheet.plane(1, "m", second);
    return letSharedLine(sheet, a, b, sheet.letCross("{n} × {m}", a.normal, b.normal).value);
}

Intersection sectionOf(const Shape& first, const Shape& second, bool cull, const Arithmetic& arithmetic) {
    const auto a = sectionedForm(first);
    const auto b = a ? sectionedForm(second) : std::nullopt;
    if (!b || arePair<Linear, Sphere>(*a, *b) || arePair<Sphere, Linear>(*a, *b))
        return intersect(first, second, cull, arithmetic);
    const bool isFloat64 = arithmetic.mode == NumberMode::Float64;
    if (arePair<Sphere, Sphere>(*a, *b)) {
        Intersection result = intersect(first, second, cull, arithmetic);
        const bool goesOn = isFloat64 && !first.model && !second.model;
        meetSpheres(std::get<Sphere>(*a), std::get<Sphere>(*b), goesOn ? arithmetic : Arithmetic{}, result);
        return result;
    }
    // Culling and the other number modes are an engine's concerns, so they keep its working and its numbers.
    const bool isCourse = isFloat64 && !cull;
    const Intersection verdict = intersect(first, second, cull, isCourse ? Arithmetic{} : arithmetic);
    if (cull && !verdict.hit) return verdict;
    Intersection result = isFloat64 ? verdict : intersect(first, second, cull);
    const Arithmetic own = isCourse ? arithmetic : Arithmetic{};
    if (const size_t firstStep = stepCount(own); !addSection(*a, *b, own, result)) {
        addSection(*b, *a, own, result);
        swapArguments(own, firstStep);
    }
    if (isFloat64) return result;
    Intersection inMode = verdict;
    inMode.section = result.section;
    if (result.section != Section::OfLines) inMode.relation = result.relation;
    if (inMode.hit && result.hit)
        setCommonPart(inMode, std::holds_alternative<glm::dvec3>(*result.common) ? verdict.point : *result.common);
    return inMode;
}

Intersection sectionOf(std::span<const Plane, 3> planes, const Arithmetic& arithmetic) {
    const Worksheet sheet(arithmetic);
    Matrix coefficients(3, 3);
    Vector constants(3);
    for (size_t row = 0; row < 3; ++row) {
        const LinearEquation equation = sheet.plane(static_cast<int>(row), "", planes[row]).equation;
        for (size_t i = 0; i < 3; ++i) coefficients(row, i) = equation.coefficients[static_cast<int>(i)];
        constants[row] = equation.constant;
    }
    const size_t firstStep = stepCount(arithmetic);
    const std::optional<Subspace> solutions = solutionsOf(coefficients, constants, arithmetic);
    forgetArguments(arithmetic, firstStep);

    // The pair that is farthest from parallel gives the line, if there is one.
    const auto sine = [&](size_t i) { return glm::length(glm::cross(planes[i].normal, planes[(i + 1) % 3].normal)); };
    size_t sharpest = 0;
    bool hasParallelPair = false;
    for (size_t i = 0; i < 3; ++i) {
        if (sine(i) > sine(sharpest)) sharpest = i;
        hasParallelPair = hasParallelPair || !intersect({planes[i]}, {planes[(i + 1) % 3]}).hit;
    }
    Intersection result{
        .kind = Intersection::Kind::Overlap, .hit = solutions.has_value(), .section = Section::OfPlanes};
    if (!solutions) {
        result.why =
            hasParallelPair ? "two of the planes are parallel" : "the planes meet in pairs, in three parallel lines";
        result.relation = hasParallelPair ? Relation::Parallel : Relation::Apart;
        sheet.remark("they have no point in common: " + std::string(result.why));
    } else if (solutions->basis.empty()) {
        result.relation = Relation::Crossing;
        setCommonPart(result, toVec3(solutions->origin));
        sheet.letPoint("point", "", sheet.input(toVec3(solutions->origin)));
    } else if (solutions->basis.size() == 1) {
        const Linear line = lineOfPlanes(planes[sharpest], planes[(sharpest + 1) % 3]);
        result.relation = Relation::Crossing;
        setCommonPart(result, line);
        sheet.remark("one unknown is free, so they share a line");
        sheet.showLine("line", line);
    } else {
        result.relation = Relation::Overlapping;
        setCommonPart(result, planes[0]);
        sheet.remark("two unknowns are free, so all three are the same plane");
    }
    return result;
}

} // namespace vecscope
