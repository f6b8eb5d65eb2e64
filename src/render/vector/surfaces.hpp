#pragma once

#include "render/vector/artwork.hpp"
#include "render/vector/sheet.hpp"

namespace vecscope {

/// Nearness stands in for depth: it is larger for what is nearer. It is 1 / depth in perspective and −depth otherwise,
/// with depths in lengths of the lens's distance. The nearness of a plane is then a linear function of the pixel.
[[nodiscard]] double nearnessOf(double depth, const Lens& lens);

/// A projected surface that covers each of its pixels once: a flat face, the near or the far side of a round solid, or
/// a sheet of a smooth surface.
struct Surface {
    Ring outline; ///< The outline has a positive signed area. For a sheet it is the convex hull.
    Box2 box;
    bool isConvex = true;
    bool isOpaque = false;
    glm::dvec2 nearnessRange{}; ///< The least and the greatest nearness.

    /// A flat surface has these.
    glm::dvec3 plane{};  ///< The nearness at a pixel is plane · (x, y, 1).
    Color color;         ///< The light is already applied.
    bool sealed = false; ///< See PaintedPath::sealed.

    /// A round surface has these. The two sides of one solid share the pointer.
    std::shared_ptr<const Shape> solid;
    std::shared_ptr<const Solid> model;
    bool isFarSide = false;

    std::shared_ptr<const ScreenSheet> sheet;
    std::vector<PaintedPath> shading; ///< The paths of any surface that is not flat.

    [[nodiscard]] bool isFlat() const { return !solid && !sheet; }
    [[nodiscard]] Region region() const { return sheet ? sheet->region() : Region{outline}; }

    /// A flat surface or a round one as facets. A sheet has its own.
    [[nodiscard]] std::vector<ScreenFacet> facets(const Lens& lens) const;

    /// A round surface has no nearness outside its outline. This is not for a sheet.
    [[nodiscard]] std::optional<double> nearnessAt(const glm::dvec2& pixel, const Lens& lens) const;
};

/// All the surfaces of a pane that may be seen, clipped to the view.
[[nodiscard]] std::vector<Surface> projectSurfaces(const PanePicture& pane);

/// The paths that shade one side of a round solid.
[[nodiscard]] std::vector<PaintedPath> shadingOf(const Solid& solid, const Revolution& model, bool farSide,
                                                 const Lens& lens);

/// The solid's outline on screen. Empty where it reaches behind the eye.
[[nodiscard]] Ring outlineOf(const Solid& solid, const Lens& lens);

/// The colour of a surface with this world normal at this point, from whichever side shows.
[[nodiscard]] Color litColor(Color color, const glm::dvec3& normal, const glm::dvec3& at, const Lens& lens);

} // namespace vecscope
