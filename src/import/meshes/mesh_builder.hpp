#pragma once

#include "import/meshes/mesh_file.hpp"

#include <span>
#include <string>

namespace vecscope {

/// Thrown through a reader when the mesh is no longer wanted.
struct LoadingStopped : std::exception {};

/// Gathers what a reader finds, and checks it. A face may come before its vertices. Throws FileError.
class MeshBuilder {
public:
    enum class Wanted { Faces, Vertices };

    MeshBuilder(std::string name, const LoadingProgress& progress, Wanted wanted = Wanted::Faces)
        : name_(std::move(name)), progress_(progress), wanted_(wanted) {}

    /// If not, a reader passes over the faces, and finishVertices() gives the result.
    [[nodiscard]] bool wantsFaces() const { return wanted_ == Wanted::Faces; }

    /// Refuses counts that are past the limit.
    void checkCounts(std::uint64_t vertices, std::uint64_t triangles) const;
    /// Checks the counts, and makes room.
    void expect(size_t vertices, size_t triangles);
    [[nodiscard]] size_t vertexCount() const { return vertices_.size(); }
    [[nodiscard]] size_t expectedVertices() const { return vertices_.capacity(); }
    void addVertex(const glm::dvec3& vertex) {
        if (vertices_.size() == vertices_.capacity()) expect(vertices_.size() + 1, 0);
        vertices_.push_back(vertex);
    }
    /// Points and lines are passed over.
    void addFace(std::span<const std::uint32_t> corners);

    /// Cheap enough to call for every item. Throws LoadingStopped.
    void advance(size_t done, size_t whole) {
        if (++advances_ % (1U << 16U) == 0) report(static_cast<float>(done) / static_cast<float>(whole + 1));
    }
    void report(float share) const;

    /// `what` follows the file's name: "has no faces".
    [[noreturn]] void fail(std::string_view what) const;
    [[noreturn]] void failInLine(std::string_view text, size_t offset, std::string_view message) const;

    /// With concave faces cut within their outlines, and without the vertices that no face uses.
    std::shared_ptr<const TriangleMesh> finish();
    /// All of them, as they are in the file.
    TriangleMesh::Array<glm::dvec3> finishVertices();

private:
    void recutConcaveFaces();
    void dropUnusedVertices(std::vector<std::uint8_t> isUsed);

    std::string name_;
    const LoadingProgress& progress_;
    Wanted wanted_;
    TriangleMesh::Array<glm::dvec3> vertices_;
    TriangleMesh::Array<TriangleMesh::Corners> triangles_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> fans_; ///< Each polygon's first triangle, and their number.
    size_t advances_ = 0;
};

} // namespace vecscope
