#include "geometry/shapes/compounds.hpp"

#include "geometry/algebra/vectors.hpp"
#include "geometry/shapes/shapes.hpp"

namespace vecscope {

// Polyline

Polyline Polyline::around(std::vector<glm::dvec3> corners) {
    corners.push_back(corners.front());
    return {std::move(corners)};
}

void Polyline::writeFields(FieldWriter& fields) const {
    double length = 0;
    for (size_t i = 1; i < points.size(); ++i) length += distanceBetween(toVector(points[i - 1]), toVector(points[i]));
    fields.points("points", points);
    fields.computedNumber("length", length);
}

// A single point counts as one segment of length 0.
size_t Polyline::pieceCount() const { return std::max<size_t>(points.size(), 2) - 1; }

Linear Polyline::piece(size_t index) const {
    return Linear::between(points[index], points[(index + 1) % points.size()]);
}

// Mesh

void Mesh::writeFields(FieldWriter& fields) const { fields.count("triangles", pieceCount()); }

Triangle Mesh::piece(size_t index) const { return triangle(index); }

Triangle Mesh::triangle(size_t index) const {
    const auto [a, b, c] = data->corners(index);
    return {a, b, c};
}

} // namespace vecscope
