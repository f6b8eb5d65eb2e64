#pragma once

#include "geometry/shapes/form.hpp"

#include <array>
#include <memory>

namespace vecscope {

/// A convex solid with flat faces. It is the basic form for any such solid that has no formulas of its own.
struct Polyhedron {
    /// Which points make each face and each edge, by their indices.
    struct Topology {
        struct Edge {
            std::array<size_t, 2> ends{};
            std::array<size_t, 2> faces{};
        };
        std::vector<std::vector<size_t>> faces; ///< Each runs anticlockwise when it is seen from outside.
        std::vector<Edge> edges;
    };

    std::vector<glm::dvec3> points;
    std::shared_ptr<const Topology> topology;
    std::span<const std::string_view> faceNames = {}; ///< What the working calls each face. Without these, it counts.

    /// Finds the two faces that meet at each edge. The edges are drawn in the order in which they are given.
    static std::shared_ptr<const Topology> topologyOf(std::vector<std::vector<size_t>> faces,
                                                      const std::vector<std::array<size_t, 2>>& edges);

    /// From eight corners that are joined as a box's are: bit i of the index chooses the side along direction i.
    /// Faces 0 to 2 are the low sides of the three directions, and faces 3 to 5 the high sides.
    static Polyhedron hexahedron(std::vector<glm::dvec3> corners);

    static constexpr int dimension = 3;
    static constexpr bool isConvex = true;
    static constexpr bool isRound = false;
    static constexpr DistanceMethod distanceMethod = DistanceMethod::Iteration;

    [[nodiscard]] static std::string_view name() { return "polyhedron"; }
    [[nodiscard]] static bool isBounded() { return true; }
    [[nodiscard]] const Polyhedron& basicForm() const { return *this; }
    [[nodiscard]] Polyhedron mappedBy(const AffineMap& map) const;
    [[nodiscard]] std::vector<glm::dvec3> corners() const { return points; }
    [[nodiscard]] glm::dvec3 support(const glm::dvec3& direction) const { return farthestAlong(points, direction); }
    [[nodiscard]] WorkingSize workingSize() const { return workingSizeOf(points); }
    [[nodiscard]] double volume(double stretch, const Arithmetic& arithmetic) const;
    void writeFields(FieldWriter& fields) const;

    [[nodiscard]] size_t faceCount() const { return topology->faces.size(); }
    [[nodiscard]] std::vector<glm::dvec3> face(size_t index) const;
    [[nodiscard]] std::string faceName(size_t index) const;

    /// The mean of the corners, which lies inside.
    [[nodiscard]] glm::dvec3 center() const;

    /// Whether its volume is 0 to within rounding. Its faces then have no inner and outer side.
    [[nodiscard]] bool isFlat() const;
};

} // namespace vecscope
