#include "import/meshes/mesh_builder.hpp"

#include "geometry/mesh/triangulation.hpp"
#include "import/tables/table.hpp"
#include "system/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace vecscope {

void MeshBuilder::checkCounts(std::uint64_t vertices, std::uint64_t triangles) const {
    if (!wantsFaces() && vertices > mostTableRows) fail("has more than 20 million points, which is the limit");
    if (triangles > mostMeshTriangles || vertices > 3 * mostMeshTriangles)
        fail("has more than 20 million triangles, which is the limit");
}

void MeshBuilder::expect(size_t vertices, size_t triangles) {
    checkCounts(vertices, triangles);
    const auto grow = [](auto& items, size_t count, size_t most) {
        if (count > items.capacity()) items.reserve(std::clamp(2 * items.capacity(), count, most));
    };
    grow(vertices_, vertices, 3 * mostMeshTriangles);
    grow(triangles_, triangles, mostMeshTriangles);
}

void MeshBuilder::addFace(std::span<const std::uint32_t> corners) {
    if (corners.size() < 3) return;
    if (triangles_.size() + corners.size() - 2 > triangles_.capacity())
        expect(0, triangles_.size() + corners.size() - 2);
    if (corners.size() > 3) fans_.emplace_back(triangles_.size(), corners.size() - 2);
    for (size_t i = 2; i < corners.size(); ++i) triangles_.push_back({corners[0], corners[i - 1], corners[i]});
}

void MeshBuilder::report(float share) const {
    if (!progress_(share)) throw LoadingStopped();
}

void MeshBuilder::fail(std::string_view what) const { throw FileError(fmt::format("'{}' {}", name_, what)); }

void MeshBuilder::failInLine(std::string_view text, size_t offset, std::string_view message) const {
    throw FileError(fmt::format("{}:{}: {}", name_, 1 + std::ranges::count(text.substr(0, offset), '\n'), message));
}

void MeshBuilder::recutConcaveFaces() {
    std::vector<std::uint32_t> corners;
    std::vector<glm::dvec3> outline;
    for (const auto& [first, count] : fans_) {
        const std::span fan = std::span(triangles_).subspan(first, count);
        corners = {fan[0][0], fan[0][1]};
        for (const TriangleMesh::Corners& triangle : fan) corners.push_back(triangle[2]);
        outline.clear();
        for (const std::uint32_t corner : corners) outline.emplace_back(vertices_[corner]);
        const std::vector<std::uint32_t> concave = triangulate(outline);
        for (size_t i = 0; i < concave.size(); ++i) fan[i / 3].at(i % 3) = corners[concave[i]];
        if (!concave.empty()) report(0.99F);
    }
}

void MeshBuilder::dropUnusedVertices(std::vector<std::uint8_t> isUsed) {
    if (std::ranges::count(isUsed, 0) == 0) return;
    std::vector<std::uint32_t> places(vertices_.size());
    std::uint32_t kept = 0;
    for (size_t i = 0; i < vertices_.size(); ++i) {
        places[i] = kept;
        if (isUsed[i] != 0) vertices_[kept++] = vertices_[i];
    }
    vertices_.resize(kept);
    for (TriangleMesh::Corners& triangle : triangles_) {
        for (std::uint32_t& corner : triangle) corner = places[corner];
    }
}

TriangleMesh::Array<glm::dvec3> MeshBuilder::finishVertices() {
    if (vertices_.empty()) fail("has no vertices");
    checkCounts(vertices_.size(), 0);
    return std::move(vertices_);
}

std::shared_ptr<const TriangleMesh> MeshBuilder::finish() {
    if (vertices_.empty() && triangles_.empty()) fail("has no faces");
    if (triangles_.empty()) fail("has no faces: points(…) reads its vertices alone");
    for (size_t i = 0; i < vertices_.size(); ++i) {
        const glm::dvec3& vertex = vertices_[i];
        if (!(std::abs(vertex.x) + std::abs(vertex.y) + std::abs(vertex.z) < 1e300))
            fail(fmt::format("has a vertex that is not a finite number below 1e300: vertex {} of {}", i + 1,
                             vertices_.size()));
    }
    std::vector<std::uint8_t> isUsed(vertices_.size());
    for (const TriangleMesh::Corners& triangle : triangles_) {
        for (const std::uint32_t corner : triangle) {
            if (corner >= isUsed.size())
                fail(fmt::format("has a face with a vertex that is out of range: there are only {}", isUsed.size()));
            isUsed[corner] = 1;
        }
    }
    recutConcaveFaces();
    dropUnusedVertices(std::move(isUsed));
    return std::make_shared<const TriangleMesh>(std::move(vertices_), std::move(triangles_));
}

} // namespace vecscope
