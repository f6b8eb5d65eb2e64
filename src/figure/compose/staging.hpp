#pragma once

#include "figure/compose/framing.hpp"
#include "picture/picture.hpp"

namespace vecscope {

/// A label with the places that this view gives it.
struct LabelRequest : Label {
    enum class Rank { Named, Axis, Tick }; ///< A tick is left out unless it has room.
    Rank rank = Rank::Named;
    std::optional<size_t> line = {};
    size_t key = 0;      ///< The same from frame to frame.
    bool isFlat = false; ///< A number on a 2D axis, which is still read through a shape.
    double leewayPx = 0; ///< How far such a number may move along its axis, and still be read as that of its tick.
};

/// Gathers one pane's primitives and labels for one view.
class Stage {
public:
    Stage(PanePicture& pane, const View& view, const Theme& theme)
        : pane_(pane), lens_(pane.lens), view_(view), theme_(theme) {}

    std::vector<LabelRequest> labels;

    void addGrid();
    void addAxes(const std::array<std::string, 3>& names);

    /// With `glow`, a broad pale copy of its strokes lies behind it.
    void addLayer(const Ref<Layer>& layer, double presence, std::optional<size_t> line, bool glow);

    /// Clips strokes to the view, and makes dashes run on along each polyline.
    void finish();

private:
    void addPolyline(std::span<const glm::dvec3> points, bool closed, const Stroke& like);
    std::vector<Anchor> addArc(const Arc& arc);
    void addBar(const Bar& bar);
    void addOutlines(const Solid& solid, const Pen& pen);
    std::vector<Anchor> addEndless(const Linear& linear, const Pen& pen);
    std::vector<Anchor> addEndless(const Plane& plane, const Pen& pen);
    std::vector<Anchor> addEndless(const CameraOutline& frustum, const Pen& pen);
    std::vector<Anchor> addEndless(const WholeSpace& space, const Pen& pen);
    void addFlatAxis(int axis, const std::string& name);
    void addTicks(const glm::dvec3& base, const glm::dvec3& along, const glm::dvec2& range, const glm::dvec3& across);
    [[nodiscard]] double gridSpacing() const;
    [[nodiscard]] bool isFlat() const {
        return view_.viewpoint.projection == Projection::Flat && !view_.viewpoint.through;
    }

    PanePicture& pane_;
    const Lens& lens_;
    const View& view_;
    const Theme& theme_;
};

} // namespace vecscope
