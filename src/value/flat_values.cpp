#include "value/flat_values.hpp"

#include "geometry/queries/proximity.hpp"
#include "geometry/shapes/linear_equations.hpp"

#include <glm/geometric.hpp>

namespace vecscope {
namespace {

/// Why a field that names one kind of common part has no value.
Undefined absenceOfPart(const Intersection& result) {
    constexpr std::array<std::string_view, 4> parts{"a point", "a line", "a plane", "a circle"};
    if (!result.hit) return Undefined("they do not meet: " + std::string(result.why));
    if (!result.common) return Undefined("one sphere lies within the other");
    return Undefined("what they share is " + std::string(parts.at(result.common->index())));
}

/// A touch is a circle of radius 0, and a point as well.
std::optional<glm::dvec3> commonPointOf(const Intersection& result) {
    const auto* point = std::get_if<glm::dvec3>(result.common.get());
    const auto* circle = std::get_if<Circle>(result.common.get());
    if (point != nullptr) return *point;
    return circle != nullptr && circle->radius == 0 ? std::optional(circle->center) : std::nullopt;
}

} // namespace

std::optional<LineOrPlane> lineOrPlaneIn(const Value& value) {
    const Shape* shape = shapeIn(value);
    if (shape == nullptr ||
        !(std::holds_alternative<Linear>(shape->form) || std::holds_alternative<Plane>(shape->form)))
        return std::nullopt;
    const Form form = simplified(*shape).form;
    if (const auto* linear = std::get_if<Linear>(&form)) return *linear;
    return std::get<Plane>(form);
}

std::optional<LineOrPlane> wholeFlatIn(const Value& value) {
    const auto flat = lineOrPlaneIn(value);
    const auto* linear = flat ? std::get_if<Linear>(&*flat) : nullptr;
    return linear != nullptr && (linear->kind != Linear::Kind::Line || linear->direction == glm::dvec3(0))
               ? std::nullopt
               : flat;
}

Value valueOf(const CommonPart& part) {
    return std::visit(Overloaded{[](const glm::dvec3& point) -> Value { return Point{point}; },
                                 [](const auto& form) { return shapeValue({form}); }},
                      part);
}

std::optional<CommonPart> flatOf(const Subspace& space) {
    if (space.origin.size() < 2 || space.origin.size() > 3 || space.basis.size() > 2) return std::nullopt;
    const glm::dvec3 origin = toVec3(space.origin);
    if (space.basis.empty()) return origin;
    // A basis vector may have any length, but the queries raise it to the fourth power and add it to the origin.
    const auto along = [&](size_t i) {
        const glm::dvec3 v = toVec3(space.basis[i]);
        const double size = largestComponent(v);
        const double least = std::max(1e-6 * largestComponent(origin), 1e-6);
        return size >= least && size <= 1e12 * least ? v : v / size * (1e6 * least);
    };
    if (space.basis.size() == 1) {
        Linear line = Linear::line(origin, along(0));
        line.isSpatial = space.origin.size() == 3;
        return line;
    }
    const glm::dvec3 normal = glm::cross(along(0) / largestComponent(along(0)), along(1) / largestComponent(along(1)));
    if (normal == glm::dvec3(0)) return std::nullopt;
    Plane plane = planeThrough(origin, normal);
    plane.givenEquation = simplestEquation(origin, plane.normal);
    plane.givenDirections = {along(0), along(1)};
    return plane;
}

std::optional<Subspace> subspaceOf(const LineOrPlane& flat) {
    if (!containsPoint(std::visit([](const auto& form) { return Shape{form}; }, flat), glm::dvec3(0)))
        return std::nullopt;
    if (const auto* plane = std::get_if<Plane>(&flat)) {
        const auto directions = directionsIn(*plane);
        return Subspace{Vector(3), {toVector(directions[0]), toVector(directions[1])}};
    }
    const auto& line = std::get<Linear>(flat);
    const glm::dvec3& d = line.direction;
    return isPlanar(line) ? Subspace{Vector(2), {{d.x, d.y}}} : Subspace{Vector(3), {toVector(d)}};
}

std::optional<Value> standInFor(const Value& value) {
    if (const Subspace* space = subspaceIn(value)) {
        if (const auto flat = flatOf(*space)) return valueOf(*flat);
        if (space->origin.size() == 3) return Undefined("the subspace is all of space, and no line or plane");
    }
    const auto* result = referred<Intersection>(value);
    if (result == nullptr) return std::nullopt;
    if (result->section != Intersection::Section::None)
        return result->common ? valueOf(*result->common) : absenceOfPart(*result);
    if (result->meeting && result->meeting->section) return shapeValue(*result->meeting->section);
    if (result->meeting && (result->meeting->points.size() > 1 || !result->meeting->whyNoList.empty()))
        return Undefined("they share more than one point; take one of its points");
    // A path may meet a solid in two points, and neither is the intersection.
    if (result->kind == Intersection::Kind::Solid || result->kind == Intersection::Kind::Overlap) return std::nullopt;
    if (!result->hit) return absenceOfPart(*result);
    if (result->relation == Relation::Overlapping && !result->boundary)
        return Undefined("they share more than a point");
    return Point{result->point};
}

std::vector<Field> equationFields(const LineOrPlane& flat) {
    std::vector<Field> fields{{"equation", recordValue(WrittenFlat{flat, false}, {})},
                              {"parametric", recordValue(WrittenFlat{flat, true}, {})}};
    if (const auto* plane = std::get_if<Plane>(&flat)) {
        const LinearEquation equation = equationOf(*plane);
        fields.push_back({"coefficients", toVector(equation.coefficients)});
        fields.push_back({"constant", Number{equation.constant}});
    }
    return fields;
}

std::vector<Field> commonPartFields(const Intersection& result) {
    using Section = Intersection::Section;
    if (result.section == Section::None) return {};
    const Value absent = absenceOfPart(result);
    const auto part = [&](const auto* form) { return form != nullptr ? shapeValue({*form}) : absent; };
    const CommonPart* common = result.common.get();
    const Field line{"line", part(std::get_if<Linear>(common))};
    if (result.kind != Intersection::Kind::Overlap) return {line};
    const auto position = commonPointOf(result);
    const Field point{"point", position ? Value(Point{*position}) : absent};
    if (result.section == Section::OfSphere) return {{"circle", part(std::get_if<Circle>(common))}, point};
    return {point, line, {"plane", part(std::get_if<Plane>(common))}};
}

} // namespace vecscope
