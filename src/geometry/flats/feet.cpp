// The foot of the perpendicular from a point A lies at A − t·n on a plane with the normal n, and at P + t·d on a line
// through P along d. Everything else here follows from the foot: the mirror image lies as far again beyond it, and the
// image of a shape is that of its points.

#include "geometry/flats/feet.hpp"

#include "geometry/algebra/vectors.hpp"
#include "geometry/flats/sections.hpp"
#include "geometry/queries/cast.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace vecscope {
namespace {

/// A line that was given by its equation is treated by that, for points of its own plane.
using WorkedFlat = std::variant<Worksheet::WorkedLine, Worksheet::WorkedPlane>;

WorkedFlat workedFlat(const Worksheet& sheet, const LineOrPlane& flat) {
    if (const auto* plane = std::get_if<Plane>(&flat)) return sheet.plane(1, "n", *plane);
    const auto& line = std::get<Linear>(flat);
    const double size = largestComponent(line.givenEquation.coefficients);
    if (sheet.dimensions() == 2 && size > 1e-30 && size < 1e30)
        return sheet.plane(1, "n", line.givenEquation, line.origin);
    return sheet.line(1, "P", "d", line);
}

Worksheet::Named letImage(const Worksheet& sheet, const Worksheet::Named& point, const WorkedFlat& flat, Image image) {
    const auto foot = std::visit([&](const auto& worked) { return letFoot(sheet, "foot", point, worked); }, flat);
    if (image == Image::Foot) return foot;
    auto mirrored = sheet.letPoint("image", "2·{foot} − " + point.cited(),
                                   sheet.along(-point.value, sheet.constant(2), foot.value));
    sheet.mark(Mark::Kind::Segment, foot.value, mirrored.value);
    return mirrored;
}

glm::dmat4 matrixOfImage(const LineOrPlane& flat, Image image) {
    const auto* plane = std::get_if<Plane>(&flat);
    const glm::dvec3 axis = plane != nullptr ? equationOf(*plane).coefficients : std::get<Linear>(flat).direction;
    const glm::dmat3 ontoAxis = glm::outerProduct(axis, axis) / glm::dot(axis, axis);
    const glm::dmat3 projection = plane != nullptr ? glm::dmat3(1) - ontoAxis : ontoAxis;
    glm::dmat4 matrix(image == Image::Foot ? projection : 2.0 * projection - glm::dmat3(1));
    matrix[3] = glm::dvec4(imageOf(glm::dvec3(0), flat, image), 1);
    return matrix;
}

std::variant<glm::dvec3, Shape> imageOfLinear(const Linear& linear, const LineOrPlane& flat, Image image,
                                              const Arithmetic& arithmetic) {
    const Worksheet sheet(arithmetic, isPlanar(linear) && isPlanar(flat));
    const Worksheet::WorkedLine line = sheet.line(0, "A", "u", linear);
    const WorkedFlat worked = workedFlat(sheet, flat);
    const glm::dvec3 origin = toDouble(letImage(sheet, line.point, worked, image).value) + 0.0;

    const auto* plane = std::get_if<Worksheet::WorkedPlane>(&worked);
    const Worksheet::Named& axis = plane != nullptr ? plane->normal : std::get<Worksheet::WorkedLine>(worked).direction;
    const Worksheet::Vec& u = line.direction.value;
    const Traced product = sheet.letDot(line.direction, axis);
    const Traced share = sheet.let("k", "{{u} · " + axis.cited() + "} / {" + axis.cited() + " · " + axis.cited() + "}",
                                   product / dot(axis.value, axis.value));
    const Traced times = image == Image::Foot ? share : share + share;
    const std::string part = (image == Image::Foot ? "{k}·" : "2·{k}·") + axis.cited();
    const bool isEndOn = image == Image::Foot && (plane != nullptr ? isZero(cross(u, axis.value)) : isZero(product));
    Worksheet::Vec along = sheet.input(glm::dvec3(0));
    std::string formula = "{u} − " + part;
    if (plane == nullptr) formula = image == Image::Foot ? part : part + " − {u}";
    if (!isEndOn && plane != nullptr) along = sheet.along(u, -times, axis.value);
    else if (!isEndOn) along = image == Image::Foot ? axis.value * times : sheet.along(-u, times, axis.value);
    sheet.letVector("v={u}′", formula, along);

    const glm::dvec3 direction = toDouble(along) + 0.0;
    if (linear.kind == Linear::Kind::Segment)
        return Shape{Linear::between(origin, isEndOn ? origin : imageOf(linear.end, flat, image, {arithmetic.mode}))};
    if (isEndOn) {
        sheet.remark("it is perpendicular, so all its points have the one foot");
        return origin;
    }
    if (linear.kind == Linear::Kind::Ray) return Shape{Linear::ray(origin, direction)};
    // A line's direction may be any multiple, so it gets whole numbers.
    const bool isWholeAlready = direction == glm::round(direction);
    Linear result = Linear::line(origin, isWholeAlready ? direction : wholeMultipleOf(direction).value_or(direction));
    result.isSpatial = sheet.dimensions() == 3;
    sheet.showLine("line", result);
    return Shape{result};
}

std::variant<glm::dvec3, Shape> imageOfPlane(const Plane& plane, const LineOrPlane& flat, Image image,
                                             const Arithmetic& arithmetic) {
    const Worksheet sheet(arithmetic);
    const Worksheet::Named normal = sheet.plane(0, "m", plane).normal;
    const WorkedFlat worked = workedFlat(sheet, flat);
    const auto* other = std::get_if<Worksheet::WorkedPlane>(&worked);
    const Worksheet::Named& axis = other != nullptr ? other->normal : std::get<Worksheet::WorkedLine>(worked).direction;
    if (image == Image::Foot && other != nullptr) {
        if (!isZero(sheet.letDot(normal, axis))) {
            sheet.remark("the planes are not perpendicular, so the image is all of the second");
            return Shape{std::get<Plane>(flat)};
        }
        sheet.remark("the planes are perpendicular, so the image is the line that they share");
        return Shape{lineOfPlanes(plane, std::get<Plane>(flat))};
    }
    if (image == Image::Foot) {
        if (isZero(sheet.letCross("{m} × {d}", normal, axis).value)) {
            sheet.remark("the plane is perpendicular to the line, so all its points have the one foot");
            return imageOf(plane.point, flat, image, {arithmetic.mode});
        }
        sheet.remark("the plane is not perpendicular to the line, so the image is all of the line");
        const auto& line = std::get<Linear>(flat);
        return Shape{line.kind == Linear::Kind::Line ? line : Linear::line(line.origin, line.direction)};
    }
    const auto point = sheet.letPoint("A", prose("a point of the first"), sheet.input(plane.point));
    const glm::dvec3 mirroredPoint = toDouble(letImage(sheet, point, worked, image).value) + 0.0;
    const Traced share = sheet.letDot(normal, axis) / dot(axis.value, axis.value);
    const std::string part =
        "2·({{m} · " + axis.cited() + "} / {" + axis.cited() + " · " + axis.cited() + "})·" + axis.cited();
    const Worksheet::Vec turned = sheet.along(normal.value, -(share + share), axis.value);
    sheet.letVector("v={m}′", other != nullptr ? "{m} − " + part : part + " − {m}",
                    other != nullptr ? turned : -turned);
    // The normal goes where the mirror takes it, whichever way the coefficients point.
    const bool keepsSide = (glm::dot(toDouble(normal.value), plane.normal) > 0) == (other != nullptr);
    Plane result{mirroredPoint, glm::normalize(toDouble(keepsSide ? turned : -turned)) + 0.0};
    if (!plane.hasOwnPoint) {
        const glm::dvec3 side = result.normal;
        result = planeWith(simplestEquation(mirroredPoint, side));
        result.normal = side;
    }
    sheet.showEquation("mirrored plane", equationOf(result));
    return Shape{result};
}

/// A sphere's shadow is a disc on a plane, and a diameter on a line.
Shape imageOfSphere(const Sphere& sphere, const LineOrPlane& flat, Image image, const Arithmetic& arithmetic) {
    const Worksheet sheet(arithmetic);
    const Worksheet::Named given{sheet.givenPoint(0, "C", sphere.center), "C"};
    const glm::dvec3 center = toDouble(letImage(sheet, given, workedFlat(sheet, flat), image).value) + 0.0;
    sheet.remark("that is the center of the image, and the radius stays the same");
    if (image == Image::Mirrored) return {Sphere{center, sphere.radius}};
    if (const auto* plane = std::get_if<Plane>(&flat)) return {Circle{center, sphere.radius, plane->normal}};
    const glm::dvec3 half = glm::normalize(std::get<Linear>(flat).direction) * sphere.radius;
    return {Linear::between(center - half, center + half)};
}

} // namespace

Traced letDistance(const Worksheet& sheet, std::string_view name, const Worksheet::Named& point,
                   const Worksheet::WorkedPlane& plane) {
    const Traced size = sheet.letLength(plane.normal);
    const Traced excess = sheet.excess(plane, point.value);
    if (!sheet.recording()) return abs(excess) / size;
    const Traced distance = sheet.let(
        name, "|" + sheet.excessFormula(plane, point) + "| / {‖" + plane.normal.cited() + "‖}", abs(excess) / size);
    sheet.mark(Mark::Kind::Segment, point.value, point.value - plane.normal.value * (excess / (size * size)));
    return distance;
}

Worksheet::Named letFoot(const Worksheet& sheet, std::string_view name, const Worksheet::Named& point,
                         const Worksheet::WorkedPlane& plane) {
    const Worksheet::Named& n = plane.normal;
    const Traced t = sheet.excess(plane, point.value) / sheet.letDot(n, n);
    const Worksheet::Vec foot = sheet.along(point.value, -t, n.value);
    if (!sheet.recording()) return {foot, {}};
    sheet.let("t", "(" + sheet.excessFormula(plane, point) + ") / {" + n.cited() + " · " + n.cited() + "}", t);
    auto named = sheet.letPoint(name, point.cited() + " − {t}·" + n.cited(), foot);
    sheet.mark(Mark::Kind::Segment, point.value, foot);
    return named;
}

Worksheet::Named letFoot(const Worksheet& sheet, std::string_view name, const Worksheet::Named& point,
                         const Worksheet::WorkedLine& line) {
    const Worksheet::Named& d = line.direction;
    const Worksheet::Named offset = sheet.letOffset("w", line.point, point);
    const Traced product = sheet.letDot(offset, d);
    const Traced t = sheet.let("t", "{{w} · " + d.cited() + "} / {" + d.cited() + " · " + d.cited() + "}",
                               product / sheet.letDot(d, d));
    const Worksheet::Vec foot = sheet.along(line.point.value, t, d.value);
    const Worksheet::Vec rest = foot - point.value;
    const bool isOnLine = isZero(rest.x) && isZero(rest.y) && isZero(rest.z);
    auto named = sheet.letPoint(name, line.point.cited() + " + {t}·" + d.cited(), isOnLine ? point.value : foot);
    sheet.mark(Mark::Kind::Segment, point.value, foot);
    return named;
}

glm::dvec3 imageOf(const glm::dvec3& point, const LineOrPlane& flat, Image image, const Arithmetic& arithmetic) {
    const Worksheet sheet(arithmetic, point.z == 0 && isPlanar(flat));
    const Worksheet::Named p = sheet.point(0, "A", point);
    return toDouble(letImage(sheet, p, workedFlat(sheet, flat), image).value) + 0.0;
}

std::variant<glm::dvec3, Shape> imageOf(const Shape& shape, const LineOrPlane& flat, Image image,
                                        const Arithmetic& arithmetic) {
    const Shape plain = simplified(shape);
    if (const auto* linear = std::get_if<Linear>(&plain.form)) return imageOfLinear(*linear, flat, image, arithmetic);
    if (const auto* plane = std::get_if<Plane>(&plain.form)) return imageOfPlane(*plane, flat, image, arithmetic);
    if (const auto* ball = std::get_if<Sphere>(&plain.form); ball != nullptr && !plain.model)
        return imageOfSphere(*ball, flat, image, arithmetic);
    const glm::dmat4 matrix = matrixOfImage(flat, image);
    const Worksheet sheet(arithmetic);
    if (sheet.recording()) {
        static_cast<void>(workedFlat(sheet, flat));
        Matrix linearPart(3, 3);
        for (int i = 0; i < 9; ++i) linearPart.entries[static_cast<size_t>(i)] = matrix[i % 3][i / 3];
        const std::string onto =
            std::holds_alternative<Plane>(flat) ? "{n}{n}ᵀ / ({n} · {n})" : "{d}{d}ᵀ / ({d} · {d})";
        const std::string times = image == Image::Foot ? onto : "2" + onto;
        const std::string formula =
            std::holds_alternative<Plane>(flat) ? "I − " + times : times + (image == Image::Foot ? "" : " − I");
        sheet.let("M", prose(formula), sheet.input(linearPart));
        sheet.letPoint("c", prose("the image of the origin"), sheet.input(glm::dvec3(matrix[3])));
        sheet.remark("each point x of the shape goes to {M} x + {c}");
    }
    return transformed(matrix, shape);
}

double distanceFrom(const glm::dvec3& point, const LineOrPlane& flat, const Arithmetic& arithmetic) {
    const Worksheet sheet(arithmetic, point.z == 0 && isPlanar(flat));
    const Worksheet::Named p = sheet.point(0, "A", point);
    const WorkedFlat worked = workedFlat(sheet, flat);
    if (const auto* plane = std::get_if<Worksheet::WorkedPlane>(&worked))
        return toDouble(letDistance(sheet, "distance", p, *plane));
    const Worksheet::Named foot = letFoot(sheet, "foot", p, std::get<Worksheet::WorkedLine>(worked));
    const Worksheet::Named drop = sheet.letOffset("h", foot, p);
    if (sheet.recording()) sheet.letLength(drop);
    // Unlike the step above, this holds where the squares overflow.
    return toDouble(
        sheet.let("distance", "{‖{h}‖}", sheet.input(lengthOf(toVector(toDouble(drop.value)), {arithmetic.mode}))));
}

bool liesIn(const glm::dvec3& point, const Plane& plane, const Arithmetic& arithmetic) {
    const Worksheet sheet(arithmetic);
    const Worksheet::Named p = sheet.point(0, "A", point);
    const Worksheet::WorkedPlane worked = sheet.plane(1, "", plane);
    return sheet.test(sheet.excessFormula(worked, p) + " = 0", dot(worked.normal.value, p.value - worked.point),
                      Is::Equal, sheet.zero());
}

Shortest shortestToPlane(const LineOrPlane& flat, const Plane& plane, const Arithmetic& arithmetic) {
    const Worksheet sheet(arithmetic);
    const auto meetingAt = [&](std::string_view why, const glm::dvec3& point) {
        sheet.remark(why);
        sheet.letPoint("common point", "", sheet.input(point));
        sheet.let("distance", "", sheet.zero());
        return Shortest{point, point, 0};
    };
    const auto dropped = [&](const Worksheet::Named& from, const Worksheet::WorkedPlane& onto) {
        const double distance = toDouble(letDistance(sheet, "distance", from, onto));
        const glm::dvec3 start = toDouble(from.value);
        return Shortest{start, imageOf(start, plane, Image::Foot), distance};
    };
    if (const auto* linear = std::get_if<Linear>(&flat)) {
        const Worksheet::WorkedLine line = sheet.line(0, "P", "d", *linear);
        const Worksheet::WorkedPlane worked = sheet.plane(1, "n", plane);
        const Traced pace = sheet.letDot(line.direction, worked.normal);
        if (!isZero(pace)) {
            const Traced t = -sheet.excess(worked, line.point.value) / pace;
            return meetingAt("that is not 0, so the line meets the plane",
                             toDouble(sheet.along(line.point.value, t, line.direction.value)) + 0.0);
        }
        sheet.remark("the line is parallel to the plane, so all its points are as far from it as {P}");
        return dropped(line.point, worked);
    }
    const auto& first = std::get<Plane>(flat);
    const Worksheet::WorkedPlane own = sheet.plane(0, "n", first);
    const Worksheet::WorkedPlane other = sheet.plane(1, "m", plane);
    if (!isZero(sheet.letCross("{n} × {m}", own.normal, other.normal).value)) {
        return meetingAt("the normals are not parallel, so the planes meet in a line",
                         imageOf(first.point, lineOfPlanes(first, plane), Image::Foot));
    }
    sheet.remark("the planes are parallel, so all points of the first are equally far from the second");
    return dropped(sheet.letPoint("A", prose("a point of the first"), own.point), other);
}

} // namespace vecscope
