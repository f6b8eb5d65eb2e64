#include "figure/depict/curved_figure.hpp"

#include "picture/smooth_surface.hpp"

namespace vecscope {
namespace {

void stretchTessellation(Tessellation& mesh, const glm::dvec3& factors) {
    for (glm::dvec3& position : mesh.positions) position *= factors;
    for (glm::dvec3& normal : mesh.normals) {
        if (normal != glm::dvec3(0)) normal = glm::normalize(normal / factors);
    }
    for (std::vector<PointChain>* chains : {&mesh.gridLines, &mesh.boundaries, &mesh.curves}) {
        for (PointChain& chain : *chains) {
            for (glm::dvec3& point : chain) point *= factors;
        }
    }
}

} // namespace

Ref<Tessellation> CurvedFigure::within(const Aabb& box, const glm::dvec3& stretch) const {
    const std::array key{box.min, box.max, stretch};
    const std::scoped_lock lock(mutex_);
    if (!kept_ || keptFor_ != key) {
        Tessellation mesh = shape_.tessellate(box, fineness_);
        if (stretch != glm::dvec3(1)) stretchTessellation(mesh, stretch);
        kept_ = share(oriented(std::move(mesh)));
        keptFor_ = key;
    }
    return kept_;
}

} // namespace vecscope
