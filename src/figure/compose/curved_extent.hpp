#pragma once

#include "figure/compose/framing.hpp"

/// How much of a curve or a surface a picture frames, and how much it draws.
namespace vecscope {

/// Points of the part that shows what it is, within the ranges that the pane gives.
[[nodiscard]] std::vector<glm::dvec3> pointsToFrame(const Curved& shape, const PaneSettings& settings, bool hasSlider);

/// If the layers have a quadric, points that leave room for the rims that a slider may open it into. Otherwise none.
[[nodiscard]] std::vector<glm::dvec3> roomForQuadrics(std::span<const Ref<Layer>> layers, const Aabb& stage);

/// The box of the world in which it is drawn. The view and its lens are those of the stretched world.
[[nodiscard]] Aabb boxToDraw(const Curved& shape, const View& view, const Lens& lens, const glm::dvec3& stretch);

} // namespace vecscope
