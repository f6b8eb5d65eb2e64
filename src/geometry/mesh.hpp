#pragma once

#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <mutex>
#include <vector>

#include "geometry/bulk.hpp"

namespace vecscope {

/// Immutable. Its bounding volume hierarchy is built when it is first searched, so drawing never waits for it.
class TriangleMesh {
public:
    using Corners = std::array<std::uint32_t, 3>;
    template <class T> using Array = std::vector<T, BulkAllocator<T>>;

    /// There must be a triangle; every corner must be a vertex, and finite.
    TriangleMesh(Array<glm::vec3> vertices, Array<Corners> triangles);

    [[nodiscard]] const Array<glm::vec3>& vertices() const { return vertices_; }
    [[nodiscard]] const Array<Corners>& triangles() const { return triangles_; }
    /// Few enough vertices to go over for each copy of the mesh: a sample, and the farthest along each axis.
    [[nodiscard]] const std::vector<glm::vec3>& outposts() const { return outposts_; }
    [[nodiscard]] std::array<glm::dvec3, 3> corners(size_t triangle) const;

    /// Calls `test` with each triangle that origin + t·direction may meet for t in [least, limit], nearer ones first.
    /// `test` returns the new limit. None is left out, however closely the line grazes it.
    void alongLine(const glm::dvec3& origin, const glm::dvec3& direction, double least, double limit,
                   const std::function<double(size_t)>& test) const;

    /// Calls `test` with each triangle that may lie within the distance that `test` last returned.
    void around(const glm::dvec3& point, const std::function<double(size_t)>& test) const;

    /// Builds the hierarchy now, if it is not there yet. Any thread may call this.
    void prepare() const;

private:
    /// Two siblings lie side by side, in one cache line.
    struct Node {
        glm::vec3 low, high;
        std::uint32_t first; ///< Its first entry of sorted_, or its first child.
        std::uint32_t count; ///< 0 for an inner node.
    };
    /// A triangle with its own copy of the corners, since a search waits mostly for memory.
    struct Sorted {
        std::array<glm::vec3, 3> corners;
        std::uint32_t index;
    };

    void build() const;
    [[nodiscard]] Node split(const Array<std::uint64_t>& keys, size_t begin, size_t end) const;
    template <class Reach, class Test> void search(double limit, const Reach& reach, const Test& test) const;

    Array<glm::vec3> vertices_;
    Array<Corners> triangles_;
    std::vector<glm::vec3> outposts_;
    mutable std::once_flag built_;
    mutable Node root_{};
    mutable Array<Node> nodes_;
    mutable Array<Sorted> sorted_;
};

} // namespace vecscope
