#include "geometry/shapes/lines_and_planes.hpp"

#include "geometry/shapes/shapes.hpp"

#include <glm/geometric.hpp>

#include <cassert>

namespace vecscope {

// Linear

std::string_view Linear::name() const {
    if (kind == Kind::Segment) return "segment";
    return kind == Kind::Ray ? "ray" : "line";
}

Linear Linear::mappedBy(const AffineMap& map) const {
    if (kind == Kind::Ray) return ray(map.point(origin), map.vector(direction));
    return between(map.point(origin), map.point(end), kind);
}

std::vector<glm::dvec3> Linear::corners() const {
    if (kind != Kind::Segment) return {};
    return {origin, end};
}

void Linear::writeFields(FieldWriter& fields) const {
    if (kind == Kind::Ray) {
        fields.point("origin", origin);
        fields.vector("direction", direction);
        return;
    }
    fields.point("a", origin);
    fields.point("b", end);
    fields.computedVector("direction", direction);
    fields.length(origin, end);
}

// Plane

Form Plane::mappedBy(const AffineMap& map) const {
    const glm::dvec3 first = perpendicularTo(normal);
    const glm::dvec3 u = map.vector(first);
    const glm::dvec3 v = map.vector(glm::cross(normal, first));
    const glm::dvec3 across = glm::cross(u, v);
    const glm::dvec3 mappedPoint = map.point(point);
    if (glm::length(across) > AffineMap::tolerance * glm::length(u) * glm::length(v)) {
        // The normal stays on the side that the matrix takes it to, also through a mirror.
        return Plane{mappedPoint, glm::normalize(glm::dot(across, map.vector(normal)) < 0 ? -across : across)};
    }
    // The matrix flattens the plane to a line, or to a point.
    const glm::dvec3 along = glm::length(u) > glm::length(v) ? u : v;
    return Linear::between(mappedPoint, mappedPoint + along,
                           along == glm::dvec3(0) ? Linear::Kind::Segment : Linear::Kind::Line);
}

glm::dvec3 Plane::support(const glm::dvec3&) const {
    assert(false && "only a bounded shape has a farthest point");
    return point;
}

void Plane::writeFields(FieldWriter& fields) const {
    fields.point("point", point);
    fields.vector("normal", normal);
}

} // namespace vecscope
