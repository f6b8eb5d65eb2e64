#pragma once

#include "geometry/mesh/mesh.hpp"
#include "geometry/shapes/form.hpp"

#include <memory>

namespace vecscope {

/// The segments from each point to the next. There is at least one point.
struct Polyline {
    std::vector<glm::dvec3> points;

    /// Through the corners of an outline, and back to the first.
    static Polyline around(std::vector<glm::dvec3> corners);

    static constexpr int dimension = 1;
    static constexpr bool isConvex = false;
    static constexpr bool isRound = false;
    static constexpr DistanceMethod distanceMethod = DistanceMethod::Pieces;

    [[nodiscard]] static std::string_view name() { return "polyline"; }
    [[nodiscard]] static bool isBounded() { return true; }
    [[nodiscard]] const Polyline& basicForm() const { return *this; }
    [[nodiscard]] Polyline mappedBy(const AffineMap& map) const { return {map.points(points)}; }
    [[nodiscard]] std::vector<glm::dvec3> corners() const { return points; }
    [[nodiscard]] glm::dvec3 support(const glm::dvec3& direction) const { return farthestAlong(points, direction); }
    [[nodiscard]] WorkingSize workingSize() const { return workingSizeOf(points); }
    void writeFields(FieldWriter& fields) const;
    [[nodiscard]] size_t pieceCount() const;
    [[nodiscard]] Linear piece(size_t index) const;
};

/// A surface of triangles. It keeps its matrix beside it, so that moving a mesh copies no vertices.
struct Mesh {
    std::shared_ptr<const TriangleMesh> data;

    static constexpr int dimension = 2;
    static constexpr bool isConvex = false;
    static constexpr bool isRound = false;
    static constexpr DistanceMethod distanceMethod = DistanceMethod::Pieces;

    [[nodiscard]] static std::string_view name() { return "mesh"; }
    [[nodiscard]] static bool isBounded() { return true; }
    [[nodiscard]] const Mesh& basicForm() const { return *this; }
    [[nodiscard]] static std::optional<Mesh> mappedBy(const AffineMap&) { return std::nullopt; }
    [[nodiscard]] static std::vector<glm::dvec3> corners() { return {}; }
    [[nodiscard]] glm::dvec3 support(const glm::dvec3& direction) const {
        return farthestAlong(data->vertices(), direction);
    }
    [[nodiscard]] static WorkingSize workingSize() { return {.length = 0}; }
    [[nodiscard]] static std::optional<double> area(const std::optional<glm::dmat4>&, const Arithmetic&) { return {}; }
    void writeFields(FieldWriter& fields) const;
    [[nodiscard]] size_t pieceCount() const { return data->triangles().size(); }
    [[nodiscard]] Triangle piece(size_t index) const;

    [[nodiscard]] Triangle triangle(size_t index) const;
};

} // namespace vecscope
