#pragma once

#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <mutex>
#include <vector>

#include "system/bulk.hpp"

namespace vecscope {

/// Immutable. Its bounding volume hierarchy is built when it is first searched, so drawing never waits for it.
class TriangleMesh {
public:
    using Corners = std::array<std::uint32_t, 3>;
    template <class T> using Array = std::vector<T, BulkAllocator<T>>;

    /// There must be a triangle; every corner must be a vertex, and no coordinate larger than 1e300.
    TriangleMesh(Array<glm::dvec3> vertices, Array<Corners> triangles);

    [[nodiscard]] const Array<glm::dvec3>& vertices() const { return vertices_; }
    [[nodiscard]] const Array<Corners>& triangles() const { return triangles_; }
    /// Few enough vertices to go over for each copy of the mesh: a sample, and the farthest along each axis.
    [[nodiscard]] const std::vector<glm::dvec3>& extentSamples() const { return extentSamples_; }
    [[nodiscard]] std::array<glm::dvec3, 3> corners(size_t triangle) const;

    /// The hierarchy and the GPU hold floats, which would lose a small mesh far from the origin. They work in the
    /// mesh's compact space: a position there is measured from center(), in lengths of unit(), and is within ±1.
    [[nodiscard]] glm::dvec3 toCompact(const glm::dvec3& position) const { return (position - center_) * perUnit_; }
    [[nodiscard]] const glm::dvec3& center() const { return center_; }
    [[nodiscard]] double unit() const { return 1 / perUnit_; }

    /// Calls `test` with each triangle that origin + t·direction may meet for t in [least, limit], nearer ones first.
    /// `test` returns the new limit. None is left out, however closely the line grazes it.
    void alongLine(const glm::dvec3& origin, const glm::dvec3& direction, double least, double limit,
                   const std::function<double(size_t)>& test) const;

    /// Calls `test` with each triangle that may lie within the distance that `test` last returned.
    void around(const glm::dvec3& point, const std::function<double(size_t)>& test) const;

    /// Builds the hierarchy now, if it is not there yet. Any thread may call this.
    void prepare() const;

private:
    /// A box in compact space, rounded outwards. Two siblings lie side by side, in one cache line.
    struct Node {
        glm::vec3 low, high;
        std::uint32_t first; ///< Its first entry of sorted_, or its first child.
        std::uint32_t count; ///< 0 for an inner node.
    };
    /// A triangle with a rounded copy of its corners in compact space, since a search waits mostly for memory.
    struct Sorted {
        std::array<glm::vec3, 3> corners;
        std::uint32_t index;
    };

    void build() const;
    [[nodiscard]] Node split(const Array<std::uint64_t>& keys, size_t begin, size_t end) const;
    template <class Reach, class Test> void search(double limit, const Reach& reach, const Test& test) const;

    Array<glm::dvec3> vertices_;
    Array<Corners> triangles_;
    std::vector<glm::dvec3> extentSamples_;
    glm::dvec3 center_{};
    double perUnit_ = 1; ///< A power of two, so that scaling rounds nothing.
    mutable std::once_flag built_;
    mutable Node root_{};
    mutable Array<Node> nodes_;
    mutable Array<Sorted> sorted_;
};

} // namespace vecscope
