#include "render/gl/level_of_detail.hpp"

#include <meshoptimizer.h>

#include <cmath>
#include <numbers>

namespace vecscope {
namespace {

constexpr size_t simplifiedTriangles = 70'000;

/// The place in each stretch follows the golden ratio sequence. A fixed stride would pick stripes out of a lattice.
template <class Item> std::vector<Item> sampled(const std::vector<Item>& items, double share) {
    const auto count = static_cast<size_t>(std::ceil(static_cast<double>(items.size()) * share));
    std::vector<Item> kept;
    kept.reserve(count);
    for (size_t i = 0; i < count; ++i) {
        const auto place = static_cast<double>(i);
        const double jitter = glm::fract(place * std::numbers::phi);
        kept.push_back(items[std::min(static_cast<size_t>((place + jitter) / share), items.size() - 1)]);
    }
    return kept;
}

} // namespace

bool isWorthSimplifying(const TriangleMesh& mesh) { return mesh.triangles().size() > 2 * simplifiedTriangles; }

TriangleMesh::Array<glm::vec3> compactVerticesOf(const TriangleMesh& mesh) {
    TriangleMesh::Array<glm::vec3> compact(mesh.vertices().size());
    for (size_t i = 0; i < compact.size(); ++i) compact[i] = mesh.toCompact(mesh.vertices()[i]);
    return compact;
}

SimplifiedMesh simplified(const TriangleMesh& mesh) {
    constexpr float largestRelativeError = 0.01F;
    const auto all = compactVerticesOf(mesh);
    std::vector<std::uint32_t> indices(3 * mesh.triangles().size());
    indices.resize(meshopt_simplifySloppy(indices.data(), mesh.triangles()[0].data(), indices.size(), &all[0].x,
                                          all.size(), sizeof(glm::vec3), 3 * simplifiedTriangles, largestRelativeError,
                                          nullptr));
    // This drops the vertices that no triangle uses any more.
    std::vector<glm::vec3> vertices(std::min(all.size(), indices.size()));
    vertices.resize(meshopt_optimizeVertexFetch(vertices.data(), indices.data(), indices.size(), all.data(), all.size(),
                                                sizeof(glm::vec3)));
    return {.vertices = std::move(vertices), .indices = std::move(indices)};
}

double shareWhileMoving(const Primitives& crowd) {
    constexpr double strokesInASample = 50'000;
    constexpr size_t strokesASolid = 5; // A solid takes about as long to draw as this many strokes.
    const auto weight = static_cast<double>(crowd.size() + (strokesASolid - 1) * crowd.solids.size());
    return weight > 2 * strokesInASample ? strokesInASample / weight : 1;
}

Primitives sampleOf(const Primitives& crowd, double share) {
    return {.arrows = sampled(crowd.arrows, share),
            .strokes = sampled(crowd.strokes, share),
            .dots = sampled(crowd.dots, share),
            .faces = sampled(crowd.faces, share),
            .solids = sampled(crowd.solids, share),
            .meshes = sampled(crowd.meshes, share)};
}

} // namespace vecscope
