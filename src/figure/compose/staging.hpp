#pragma once

#include "figure/compose/framing.hpp"
#include "figure/compose/label_request.hpp"
#include "figure/compose/plane_patches.hpp"
#include "picture/picture.hpp"

namespace vecscope {

/// Gathers one pane's primitives and labels for one view. It makes all that takes its size from the view: the grid and
/// the axes (backdrop.cpp), what is shown of lines, planes and cameras (endless.cpp), curves and surfaces (curved.cpp),
/// and arcs, bars and outlines.
class Stage {
public:
    /// The view and all layers are those of the stretched world. Only the grid and the numbers need the stretch.
    Stage(PanePicture& pane, const View& view, const glm::dvec3& stretch, const Theme& theme)
        : pane_(pane), lens_(pane.lens), view_(view), stretch_(stretch), theme_(theme) {}

    std::vector<LabelRequest> labels;
    std::optional<PlanePatches> patches; ///< Must be set before a plane is added.

    void addGrid();
    void addAxes(const std::array<std::string, 3>& names);

    /// With `glow`, a broad pale copy of its strokes lies behind it.
    void addLayer(const Ref<Layer>& layer, double presence, std::optional<size_t> line, bool glow);

    /// Clips strokes to the view, and makes dashes run on along each polyline.
    void finish();

private:
    /// The style of a stroke that is drawn with the pen.
    static Stroke strokeWith(const Pen& pen, double usualWidth);

    void addPolyline(std::span<const glm::dvec3> points, bool closed, const Stroke& style);
    std::vector<Anchor> addArc(const Arc& arc);
    void addBar(const Bar& bar);
    void addOutlines(const Solid& solid, const Pen& pen);
    std::vector<Anchor> addEndless(const Linear& linear, const Pen& pen);
    std::vector<Anchor> addEndless(const Plane& plane, const Pen& pen);
    std::vector<Anchor> addEndless(const CameraOutline& outline, const Pen& pen);
    std::vector<Anchor> addEndless(const WholeSpace& space, const Pen& pen);
    std::vector<Anchor> addEndless(const Ref<CurvedFigure>& figure, const Pen& pen);
    void addChains(std::span<const PointChain> chains, const Stroke& style);
    void addArrowOnScreen(const CameraOutline& outline, const Pen& pen);
    void addLabels(const Layer& layer, std::optional<size_t> line);
    void addGlow(size_t firstArrow, size_t firstStroke, size_t firstDot);
    void addSpaceAxis(int axis, const std::string& name);
    void addFlatAxis(int axis, const std::string& name);
    void addFlatAxisLine(const glm::dvec3& from, const glm::dvec3& to, int axis, const std::string& name);
    void addChartAxis(int axis, const std::string& name);
    void addTicks(const glm::dvec3& base, int axis, const glm::dvec2& range, const glm::dvec3& across);

    /// Where a chart's axes cross: at the origin along each axis that has it in sight, and otherwise near the edge.
    [[nodiscard]] glm::dvec3 chartCorner() const;
    /// Where a chart's axes and grid start: at its corner, unless there is much to see beyond that.
    [[nodiscard]] glm::dvec3 chartStart() const;
    /// The step between an axis's grid lines, in the axis's own numbers.
    [[nodiscard]] double gridStep(int axis) const;
    [[nodiscard]] bool isFlat() const {
        return view_.viewpoint.projection == Projection::Flat && !view_.viewpoint.through;
    }

    PanePicture& pane_;
    const Lens& lens_;
    const View& view_;
    glm::dvec3 stretch_;
    const Theme& theme_;
};

} // namespace vecscope
