#pragma once

#include "figure/depict/drawing.hpp"

namespace vecscope {

/// One pane's viewpoint, and the box that its grid, axes and planes are sized by.
struct View {
    Viewpoint viewpoint;
    Aabb stage{glm::dvec3(-1), glm::dvec3(1)};
    bool isChart = false;   ///< A flat axis whose place is out of sight then stands at the edge of the pane.
    bool hasRanges = false; ///< The pane gives ranges, so surfaces end exactly where the stage does.
};

/// The points that a pane is to show. Points of other keyframes can be added, so that one view holds them all.
struct Subject {
    std::vector<glm::dvec3> points;
    std::vector<Ref<Layer>> layers;
    bool isFlat = true;
    bool isChosen = false; ///< By a view's `fit`, which needs little margin.
    bool isChart = false;  ///< It has a data set, or a view's ranges or scales.
    bool hasRanges = false;
    bool hasSlider = false;
    bool fitsScales = false; ///< Each axis is to get the scale that fills the pane.

    /// Curves and surfaces are framed, but do not move the stage as they change.
    enum class Curves { Included, LeftOut };

    void add(const Drawing& drawing, size_t pane, Curves curves = Curves::Included);
    void addAxes(const Aabb& stage);
    [[nodiscard]] Aabb bounds() const;
};

/// What the pane's settings ask for; where they are silent, all of the subject, from a side that hides nothing.
[[nodiscard]] View frame(const Drawing& drawing, size_t pane, const Subject& subject, const glm::dvec2& sizePx);

/// Moves the viewpoint, without turning it, until the subject and the axes just fit. Scales that are free are set.
void fit(View& view, const Subject& subject, bool withAxes, const glm::dvec2& sizePx);

/// The view in which a pane is drawn, which is one of the stretched world. A scene's camera is followed as it moves,
/// and the stage grows with what is dragged off it.
[[nodiscard]] View asShown(View view, const PaneSettings& settings, const Subject& live);

/// The part of the plane that a flat pane shows.
[[nodiscard]] Aabb flatWindowOf(const Lens& lens);

/// How much room the numbers of a chart's y axis need beside it, between these two values.
[[nodiscard]] double numberColumnPx(double low, double high);

/// The two ends of an axis of a 3D stage; none where the stage is far from the origin.
[[nodiscard]] std::optional<glm::dvec2> axisRange(const Aabb& stage, int axis);

} // namespace vecscope
