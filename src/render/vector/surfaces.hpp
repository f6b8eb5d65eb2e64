#pragma once

#include "render/vector/artwork.hpp"
#include "render/vector/region.hpp"

namespace vecscope {

/// A surface that covers each of its pixels once: a flat face, or the near or the far side of a round solid.
/// Its nearness is 1 / depth in perspective and −depth otherwise, so a flat one's is linear on screen.
struct Sheet {
    Ring outline; ///< With a positive area.
    Box2 box;
    bool isConvex = true;
    bool isOpaque = false;
    glm::dvec2 nearnessRange{};
    glm::dvec3 plane{};                 ///< Of a flat one: nearness = plane · (x, y, 1).
    std::shared_ptr<const Shape> solid; ///< Of a round one.
    bool isFarSide = false;
    Color color; ///< Of a flat one, lit.
    bool sealed = false;
    std::vector<PaintedPath> shading; ///< Of a round one.

    /// A round one has none outside its outline.
    [[nodiscard]] std::optional<double> nearnessAt(const glm::dvec2& pixel, const Lens& lens) const;
};

[[nodiscard]] double nearnessOf(double depth, const Lens& lens);

/// Of all the surfaces of a pane that can be seen.
[[nodiscard]] std::vector<Sheet> sheetsOf(const PanePicture& pane);

/// The paths that shade one side of a round solid.
[[nodiscard]] std::vector<PaintedPath> shadingOf(const Solid& solid, const Revolution& model, bool farSide,
                                                 const Lens& lens);

/// The solid's outline on screen. Empty where it reaches behind the eye.
[[nodiscard]] Ring outlineOf(const Solid& solid, const Lens& lens);

/// The colour of a surface with this world normal at this point, from whichever side shows.
[[nodiscard]] Color litColor(Color color, const glm::dvec3& normal, const glm::dvec3& at, const Lens& lens);

} // namespace vecscope
