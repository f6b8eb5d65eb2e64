#include "geometry/shapes/shapes.hpp"

#include "geometry/algebra/matrices.hpp"
#include "geometry/numbers/calculator.hpp"
#include "geometry/numbers/wide_real.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace vecscope {
namespace {

/// Far above the rounding that a product of many matrices gathers, far below a distortion that was meant.
constexpr double shapeTolerance = 1e-13;

/// The factor by which m scales every length, if it does.
std::optional<double> uniformScale(const glm::dmat3& m) {
    const glm::dmat3 gram = glm::transpose(m) * m;
    const glm::dmat3 rest = gram - glm::dmat3(gram[0][0]);
    const double deviation = glm::length(rest[0]) + glm::length(rest[1]) + glm::length(rest[2]);
    if (deviation > shapeTolerance * gram[0][0]) return std::nullopt;
    return glm::length(m[0]);
}

bool liesAlongAnAxis(const glm::dvec3& v) {
    const glm::dvec3 size = glm::abs(v);
    return size.x + size.y + size.z <= std::max({size.x, size.y, size.z}) * (1 + shapeTolerance);
}

glm::dmat3 inverseWithTwiceTheDigits(const glm::dmat3& m) {
    const auto column = [&](int i) { return widened<WideReal>(m[i % 3]); };
    glm::dmat3 rows;
    for (int i = 0; i < 3; ++i) rows[i] = narrowed(cross(column(i + 1), column(i + 2)));
    return glm::transpose(rows) / static_cast<double>(dot(column(0), cross(column(1), column(2))));
}

class Mapping {
public:
    explicit Mapping(const glm::dmat4& m) : m_(m), scale_(uniformScale(glm::dmat3(m))) {}

    std::optional<Form> operator()(const Linear& s) const {
        if (s.kind == Linear::Kind::Ray) return Linear::ray(point(s.origin), vector(s.direction));
        return Linear::between(point(s.origin), point(s.end), s.kind);
    }
    std::optional<Form> operator()(const Plane& s) const {
        const glm::dvec3 first = perpendicularTo(s.normal);
        const glm::dvec3 u = vector(first);
        const glm::dvec3 v = vector(glm::cross(s.normal, first));
        const glm::dvec3 normal = glm::cross(u, v);
        const glm::dvec3 at = point(s.point);
        if (glm::length(normal) > shapeTolerance * glm::length(u) * glm::length(v)) {
            // The normal stays on the side that the matrix takes it to, also through a mirror.
            return Plane{at, glm::normalize(glm::dot(normal, vector(s.normal)) < 0 ? -normal : normal)};
        }
        const glm::dvec3 along = glm::length(u) > glm::length(v) ? u : v;
        return Linear::between(at, at + along, along == glm::dvec3(0) ? Linear::Kind::Segment : Linear::Kind::Line);
    }
    std::optional<Form> operator()(const Triangle& s) const { return Triangle{point(s.a), point(s.b), point(s.c)}; }
    std::optional<Form> operator()(const Aabb& s) const {
        const glm::dmat3 m(m_);
        const glm::dmat3 rows = glm::transpose(m);
        if (liesAlongAnAxis(m[0]) && liesAlongAnAxis(m[1]) && liesAlongAnAxis(m[2]) && liesAlongAnAxis(rows[0]) &&
            liesAlongAnAxis(rows[1]) && liesAlongAnAxis(rows[2])) {
            return Aabb{glm::min(point(s.min), point(s.max)), glm::max(point(s.min), point(s.max))};
        }
        return (*this)(Obb{(s.min + s.max) / 2.0, (s.max - s.min) / 2.0, {}});
    }
    std::optional<Form> operator()(const Obb& s) const {
        const glm::dmat3 axes = glm::dmat3(m_) * glm::dmat3(toMat4(rotationMatrix(s.rotation)));
        const glm::dvec3 stretch{glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
        glm::dmat3 turn{axes[0] / stretch.x, axes[1] / stretch.y, axes[2] / stretch.z};
        if (glm::determinant(turn) < 0) turn[2] = -turn[2];
        const auto rotation = quaternionOf(toMatrix(glm::dmat4(turn)));
        if (rotation && uniformScale(turn)) return Obb{point(s.center), s.halfSize * stretch, *rotation};
        return (*this)(asBox(s).value_or(Parallelepiped{}));
    }
    std::optional<Form> operator()(const Sphere& s) const {
        return scale_ ? std::optional<Form>(Sphere{point(s.center), s.radius * *scale_}) : std::nullopt;
    }
    std::optional<Form> operator()(const Cylinder& s) const {
        return scale_ ? std::optional<Form>(Cylinder{point(s.a), point(s.b), s.radius * *scale_}) : std::nullopt;
    }
    std::optional<Form> operator()(const Capsule& s) const {
        return scale_ ? std::optional<Form>(Capsule{point(s.a), point(s.b), s.radius * *scale_}) : std::nullopt;
    }
    std::optional<Form> operator()(const Cone& s) const {
        return scale_ ? std::optional<Form>(Cone{point(s.apex), point(s.base), s.radius * *scale_}) : std::nullopt;
    }
    std::optional<Form> operator()(const Circle& s) const {
        const glm::dvec3 first = perpendicularTo(s.normal);
        const glm::dvec3 u = vector(first);
        const glm::dvec3 v = vector(glm::cross(s.normal, first));
        const double squared = glm::dot(u, u);
        if (std::abs(squared - glm::dot(v, v)) + std::abs(glm::dot(u, v)) >= shapeTolerance * squared)
            return std::nullopt;
        const glm::dvec3 normal = glm::normalize(glm::cross(u, v));
        return Circle{point(s.center), s.radius * glm::length(u),
                      glm::dot(normal, vector(s.normal)) < 0 ? -normal : normal};
    }
    std::optional<Form> operator()(const Polygon& s) const { return Polygon{points(s.points)}; }
    std::optional<Form> operator()(const Polyline& s) const { return Polyline{points(s.points)}; }
    std::optional<Form> operator()(const Parallelogram& s) const {
        return Parallelogram{point(s.origin), vector(s.a), vector(s.b)};
    }
    std::optional<Form> operator()(const Parallelepiped& s) const {
        return Parallelepiped{point(s.origin), vector(s.a), vector(s.b), vector(s.c)};
    }

    std::optional<Form> operator()(const Mesh&) const { return std::nullopt; }

private:
    [[nodiscard]] glm::dvec3 point(const glm::dvec3& p) const { return transformPoint(m_, p); }
    [[nodiscard]] glm::dvec3 vector(const glm::dvec3& v) const { return transformVector(m_, v); }
    [[nodiscard]] std::vector<glm::dvec3> points(std::vector<glm::dvec3> all) const {
        for (glm::dvec3& p : all) p = point(p);
        return all;
    }

    glm::dmat4 m_;
    std::optional<double> scale_;
};

} // namespace

std::string_view nameOf(const Form& form) {
    constexpr std::array<std::string_view, 3> linearNames{"segment", "ray", "line"};
    constexpr std::array<std::string_view, std::variant_size_v<Form>> names{
        "",     "plane",  "triangle", "aabb",     "obb",           "sphere",         "cylinder", "capsule",
        "cone", "circle", "polygon",  "polyline", "parallelogram", "parallelepiped", "mesh"};
    if (const auto* linear = std::get_if<Linear>(&form)) return linearNames.at(static_cast<size_t>(linear->kind));
    return names.at(form.index());
}

bool isSolid(const Form& form) {
    return std::holds_alternative<Aabb>(form) || std::holds_alternative<Obb>(form) ||
           std::holds_alternative<Sphere>(form) || std::holds_alternative<Cylinder>(form) ||
           std::holds_alternative<Capsule>(form) || std::holds_alternative<Cone>(form) ||
           std::holds_alternative<Parallelepiped>(form);
}

std::optional<Parallelepiped> asBox(const Form& form) {
    if (const auto* box = std::get_if<Parallelepiped>(&form)) return *box;
    if (const auto* box = std::get_if<Aabb>(&form)) {
        const glm::dvec3 size = box->max - box->min;
        return Parallelepiped{box->min, {size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}};
    }
    const auto* box = std::get_if<Obb>(&form);
    if (box == nullptr) return std::nullopt;
    const glm::dmat3 axes(toMat4(rotationMatrix(box->rotation)));
    const glm::dvec3 size = 2.0 * box->halfSize;
    return Parallelepiped{box->center - axes * box->halfSize, axes[0] * size.x, axes[1] * size.y, axes[2] * size.z};
}

std::vector<glm::dvec3> cornersOf(const Form& form) {
    if (const auto* s = std::get_if<Triangle>(&form)) return {s->a, s->b, s->c};
    if (const auto* s = std::get_if<Polygon>(&form)) return s->points;
    if (const auto* s = std::get_if<Polyline>(&form)) return s->points;
    if (const auto* s = std::get_if<Parallelogram>(&form)) {
        return {s->origin, s->origin + s->a, s->origin + s->a + s->b, s->origin + s->b};
    }
    if (const auto* s = std::get_if<Linear>(&form); s != nullptr && s->kind == Linear::Kind::Segment)
        return {s->origin, s->end};
    std::vector<glm::dvec3> corners;
    const auto* aabb = std::get_if<Aabb>(&form);
    if (const auto box = asBox(form)) {
        for (int i = 0; i < 8; ++i) {
            const glm::bvec3 far{(i & 1) != 0, (i & 2) != 0, (i & 4) != 0};
            corners.push_back(aabb != nullptr ? glm::mix(aabb->min, aabb->max, far)
                                              : box->origin + glm::dmat3(box->a, box->b, box->c) * glm::dvec3(far));
        }
    }
    return corners;
}

Form withoutEmptyAxis(const Form& form) {
    const Calculator<Bounded> calc({});
    const auto coincide = [&](const glm::dvec3& a, const glm::dvec3& b) {
        return isZero(calc.input(a) - calc.input(b));
    };
    if (const auto* s = std::get_if<Cylinder>(&form); s != nullptr && coincide(s->a, s->b)) return Sphere{s->a, 0};
    if (const auto* s = std::get_if<Cone>(&form); s != nullptr && coincide(s->apex, s->base)) return Sphere{s->apex, 0};
    if (const auto* s = std::get_if<Capsule>(&form); s != nullptr && coincide(s->a, s->b))
        return Sphere{s->a, s->radius};
    return form;
}

glm::dvec3 transformPoint(const glm::dmat4& m, const glm::dvec3& p) { return {m * glm::dvec4(p, 1)}; }
glm::dvec3 transformVector(const glm::dmat4& m, const glm::dvec3& v) { return glm::dmat3(m) * v; }

Shape transformed(const glm::dmat4& m, const Shape& shape) { return {shape.form, shape.model ? m * *shape.model : m}; }

std::optional<Form> worldForm(const Shape& shape) {
    return shape.model ? std::visit(Mapping(*shape.model), shape.form) : shape.form;
}

std::optional<glm::dmat4> inverseOfAffine(const glm::dmat4& m) {
    const Calculator<Bounded> calc({});
    const auto column = [&](int i) { return calc.input(glm::dvec3(m[i])); };
    const auto row = [&](int i) { return calc.input(glm::dvec3(m[0][i], m[1][i], m[2][i])); };
    // A thin scale before a turn leaves a small column, and one after it a small row; neither is rounding.
    const Bounded determinant = dot(column(0), cross(column(1), column(2)));
    if (isZero(determinant) && isZero(dot(row(0), cross(row(1), row(2))))) return std::nullopt;
    const bool cancels = determinant.error > 100 * inputRoundoff * std::abs(determinant.value);
    glm::dmat4 inverse(cancels ? inverseWithTwiceTheDigits(glm::dmat3(m)) : glm::inverse(glm::dmat3(m)));
    inverse[3] = glm::dvec4(-transformVector(inverse, glm::dvec3(m[3])), 1);
    return inverse;
}

} // namespace vecscope
