#pragma once

#include "render/vector/artwork.hpp"
#include "render/vector/box_index.hpp"

#include <functional>

namespace vecscope {

/// A flat, convex piece of a surface on screen.
struct ScreenFacet {
    Ring outline;       ///< The outline has a positive signed area.
    glm::dvec3 plane{}; ///< The nearness at a pixel is plane · (x, y, 1).
};

/// The facet with these three or four corners, each a pixel and its nearness. None if it is seen edge on.
[[nodiscard]] std::optional<ScreenFacet> facetThrough(std::span<const glm::dvec3> corners);

/// Along an outline, single triangles face the other way than their neighbours. Slivers thinner than this are left out.
constexpr double thinnestSheetPx = 0.12;

/// A connected part of a smooth surface that covers each of its pixels once.
class ScreenSheet {
public:
    using Corners = std::array<std::uint32_t, 3>;

    /// Each point is a pixel and its nearness, and has a brightness. The triangles have positive signed areas.
    ScreenSheet(std::vector<glm::dvec3> points, std::vector<double> brightness, std::vector<Corners> triangles,
                std::vector<ScreenFacet> facets);

    [[nodiscard]] const Region& region() const { return region_; }
    [[nodiscard]] const std::vector<glm::dvec3>& points() const { return points_; }

    /// One for each triangle.
    [[nodiscard]] const std::vector<ScreenFacet>& facets() const { return facets_; }

    /// Null outside the sheet.
    [[nodiscard]] const ScreenFacet* facetAt(const glm::dvec2& pixel) const;

    /// Calls `visit` with the index of each facet that overlaps a convex outline, and with the overlap.
    void forEachOverlap(const Ring& outline, const std::function<void(size_t, const Ring&)>& visit) const;

    /// What the chosen facets cover. Its outer rings have positive signed areas, and its holes negative ones.
    [[nodiscard]] Region regionOf(const std::vector<bool>& isChosen) const;

    /// The sheet in the light.
    [[nodiscard]] PaintedPath painted(Color color) const;

private:
    /// Where the brightness is between two levels.
    [[nodiscard]] Path2 pathBetween(double low, double high) const;

    std::vector<glm::dvec3> points_;
    std::vector<double> brightness_;
    std::vector<Corners> triangles_;
    std::vector<ScreenFacet> facets_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> border_; ///< The edges that only one triangle has.
    Region region_;
    mutable BoxIndex index_;
};

/// The sheets that make up what is in view of an oriented surface. They leave out the triangles that reach behind the
/// eye.
[[nodiscard]] std::vector<ScreenSheet> sheetsOf(const Tessellation& surface, const Lens& lens);

} // namespace vecscope
