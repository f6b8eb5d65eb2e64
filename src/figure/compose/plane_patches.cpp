// A plane is drawn as a rectangle round its point nearest to the middle of the stage. One side is level, except that
// two planes that meet each have a side along their common line, like the pages of an open book.

#include "figure/compose/plane_patches.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace vecscope {

bool isOnDisplay(const Plane& plane) { return !plane.hasOwnPoint || plane.givenDirections[0] != glm::dvec3(0); }

PlanePatches::PlanePatches(std::span<const Ref<Layer>> layers, const Aabb& stage, const glm::dmat3& groundFrame)
    : stage_(stage), groundFrame_(groundFrame) {
    // Each plane of each frame is tested against all the landmarks.
    constexpr size_t mostLandmarks = 600;
    constexpr size_t mostPlanes = 12;
    const double nearby = 0.1 * glm::distance(stage.min, stage.max);
    const auto isOnStage = [&](const glm::dvec3& p) {
        return glm::distance(p, glm::clamp(p, stage.min, stage.max)) <= nearby;
    };
    for (const Ref<Layer>& layer : layers) {
        for (size_t i = 0; i < layer->endless.size() && planes_.size() < mostPlanes; ++i) {
            const auto* plane = std::get_if<Plane>(&layer->endless[i].form);
            // The keyframes of a lesson repeat each other's planes.
            const auto isSame = [&](const Plane& other) {
                return other.point == plane->point && other.normal == plane->normal;
            };
            if (plane != nullptr && std::ranges::none_of(planes_, isSame)) planes_.push_back(*plane);
        }
        if (landmarks_.size() + layer->extent.size() + layer->softExtent.size() > mostLandmarks) continue;
        std::ranges::copy_if(layer->extent, std::back_inserter(landmarks_), isOnStage);
        std::ranges::copy_if(layer->softExtent, std::back_inserter(landmarks_), isOnStage);
    }
    if (planes_.size() != 2) return;
    const glm::dvec3 common = glm::cross(planes_[0].normal, planes_[1].normal);
    if (glm::length(common) > 1e-9) hinge_ = glm::normalize(common);
}

std::vector<glm::dvec3> PlanePatches::outlineOf(const Plane& plane) const {
    const glm::dvec3 level = glm::cross(groundFrame_[2], plane.normal);
    glm::dvec3 u = glm::length(level) > 1e-9 ? glm::normalize(level) : groundFrame_[0];
    if (hinge_ && std::abs(glm::dot(*hinge_, plane.normal)) < 1e-6) u = *hinge_;
    const glm::dvec3 v = glm::cross(plane.normal, u);
    const glm::dvec3 middle = (stage_.min + stage_.max) / 2.0;
    const glm::dvec3 center = middle - plane.normal * glm::dot(middle - plane.point, plane.normal);
    const glm::dvec3 half = (stage_.max - stage_.min) / 2.0;
    const auto reach = [&](const glm::dvec3& axis) {
        // On a long stage it reaches past the far end, where a glancing hit lies.
        const double across = glm::dot(glm::abs(axis), half);
        const bool isLong = std::max({half.x, half.y, half.z}) > 0.88 * glm::length(half);
        return std::clamp(across * (isLong ? 1.1 : 1), 0.5 * glm::length(half),
                          (isLong ? 1.1 : 0.72) * glm::length(half));
    };
    glm::dvec2 high(reach(u), reach(v));
    glm::dvec2 low = -high;
    const double margin = 0.12 * glm::length(half);
    for (const glm::dvec3& point : landmarks_) {
        if (std::abs(glm::dot(point - center, plane.normal)) > 1e-6 * margin) continue;
        const glm::dvec2 within(glm::dot(point - center, u), glm::dot(point - center, v));
        high = glm::max(high, within + margin);
        low = glm::min(low, within - margin);
    }
    return {center + u * high.x + v * high.y, center + u * low.x + v * high.y, center + u * low.x + v * low.y,
            center + u * high.x + v * low.y};
}

std::vector<glm::dvec3> PlanePatches::cornersToFrame() const {
    const glm::dvec3 middle = (stage_.min + stage_.max) / 2.0;
    std::vector<glm::dvec3> corners;
    for (const Plane& plane : planes_) {
        const bool isNearStage =
            std::abs(glm::dot(middle - plane.point, plane.normal)) <= glm::distance(stage_.min, stage_.max);
        if (isOnDisplay(plane) && isNearStage) std::ranges::copy(outlineOf(plane), std::back_inserter(corners));
    }
    return corners;
}

} // namespace vecscope
