#include "figure/compose/framing.hpp"

#include "figure/compose/view_selection.hpp"
#include "geometry/shapes/measures.hpp"

#include <glm/matrix.hpp>

namespace vecscope {
namespace {

double diagonalOf(const Aabb& box) { return glm::distance(box.min, box.max); }

bool isNear(const Aabb& box, const glm::dvec3& point, double diagonals) {
    return glm::distance(point, glm::clamp(point, box.min, box.max)) <= diagonals * diagonalOf(box);
}

} // namespace

void Subject::add(const Drawing& drawing, size_t pane) {
    const PaneSettings& settings = drawing.panes[pane];
    std::vector<glm::dvec3> firmPoints;
    std::vector<glm::dvec3> softPoints;
    for (const Drawing::Item& item : drawing.items) {
        if (!drawing.shows(item, pane)) continue;
        firmPoints.insert(firmPoints.end(), item.layer->extent.begin(), item.layer->extent.end());
        softPoints.insert(softPoints.end(), item.layer->softExtent.begin(), item.layer->softExtent.end());
        isFlat = isFlat && !item.layer->leavesThePlane;
        layers.push_back(item.layer);
    }
    if (!settings.fit.empty()) {
        points.insert(points.end(), settings.fit.begin(), settings.fit.end());
        isChosen = true;
        return;
    }
    const bool hasSize = !firmPoints.empty() && diagonalOf(boundsOf(firmPoints)) > 0;
    const Aabb firm = hasSize ? boundsOf(firmPoints) : Aabb();
    if (settings.axes && (!hasSize || isNear(firm, glm::dvec3(0), 1.5))) firmPoints.emplace_back(0);
    std::ranges::copy_if(softPoints, std::back_inserter(firmPoints),
                         [&](const glm::dvec3& p) { return !hasSize || isNear(firm, p, 2); });
    points.insert(points.end(), firmPoints.begin(), firmPoints.end());
}

void Subject::addAxes(const Aabb& stage) {
    for (int axis = 0; axis < 3; ++axis) {
        if (const auto range = axisRange(stage, axis)) points.push_back(glm::dmat3(1)[axis] * range->y);
    }
}

Aabb Subject::bounds() const {
    const Aabb box = points.empty() ? Aabb() : boundsOf(points);
    // A single point has no size of its firmPoints; nor does anything smaller than the rounding of its position.
    const double least = 1e-12 * glm::length(box.min);
    if (diagonalOf(box) > std::max(least, 1e-140)) return box;
    const glm::dvec3 room = glm::dvec3(1, 1, isFlat ? 0 : 1) * std::max(3.0, least);
    return {box.min - room, box.max + room};
}

std::optional<glm::dvec2> axisRange(const Aabb& stage, int axis) {
    if (!isNear(stage, glm::dvec3(0), 0.25)) return std::nullopt;
    const double size = diagonalOf(stage);
    return glm::dvec2(std::min(stage.min[axis], 0.0), std::max(stage.max[axis] + 0.11 * size, 0.33 * size));
}

void fit(View& view, const Subject& subject, bool withAxes, const glm::dvec2& sizePx) {
    Viewpoint& viewpoint = view.viewpoint;
    view.stage = subject.bounds();
    Subject shown{subject.points, {}, subject.isFlat};
    std::vector<glm::dvec3>& points = shown.points;
    if (points.empty() || diagonalOf(boundsOf(points)) < diagonalOf(view.stage)) points = cornersOf(view.stage);
    if (withAxes && viewpoint.projection != Projection::Flat) shown.addAxes(view.stage);
    // The margin leaves room for labels.
    const double marginPx = std::min(viewpoint.projection == Projection::Flat ? 64.0 : 46.0,
                                     (subject.isChosen ? 0.06 : 0.14) * std::min(sizePx.x, sizePx.y));
    const glm::dvec2 slope = std::tan(viewpoint.fov / 2) * (sizePx - 2 * marginPx) / sizePx.y;
    const glm::dmat3 basis = viewpoint.basis();
    const glm::dvec3 middle = (view.stage.min + view.stage.max) / 2.0;

    // Each side of the frustum is pushed in until it touches a point; the eye goes where opposite sides meet.
    glm::dvec2 high(-std::numeric_limits<double>::infinity());
    glm::dvec2 low = -high;
    double nearest = 0;
    const bool tapers = viewpoint.projection == Projection::Perspective;
    for (const glm::dvec3& point : points) {
        const glm::dvec3 p = (point - middle) * basis;
        high = glm::max(high, glm::dvec2(p) + (tapers ? slope * p.z : glm::dvec2(0)));
        low = glm::min(low, glm::dvec2(p) - (tapers ? slope * p.z : glm::dvec2(0)));
        nearest = std::max(nearest, p.z);
    }
    const glm::dvec2 needed = (high - low) / (2.0 * slope);
    viewpoint.distance = std::max({needed.x, needed.y, tapers ? 1.2 * nearest : 0, 0.1 * diagonalOf(view.stage)});
    viewpoint.target = middle + basis * glm::dvec3((high + low) / 2.0, 0);
}

View frame(const Drawing& drawing, size_t pane, const Subject& subject, const glm::dvec2& sizePx) {
    const PaneSettings& settings = drawing.panes[pane];
    View view;
    Viewpoint& viewpoint = view.viewpoint;
    viewpoint.upAxis = drawing.upAxis;
    viewpoint.leftHanded = drawing.leftHanded;
    viewpoint.fov = settings.fov.value_or(viewpoint.fov);
    const bool isFlat =
        subject.isFlat && !settings.eye && !settings.side && !settings.through && !subject.layers.empty();
    viewpoint.projection = settings.projection.value_or(isFlat ? Projection::Flat : Projection::Perspective);
    if (settings.side) viewpoint.placeEye(*settings.side);
    else if (!settings.eye && viewpoint.projection != Projection::Flat)
        chooseSide(viewpoint, subject.layers, diagonalOf(subject.bounds()));
    fit(view, subject, settings.axes && settings.fit.empty(), sizePx);
    // An eye on its target has no direction to look in, so the view stays as it was framed.
    const glm::dvec3 target =
        settings.target.value_or(settings.eye ? (view.stage.min + view.stage.max) / 2.0 : viewpoint.target);
    if (!settings.eye || glm::distance(*settings.eye, target) > 1e-12 * glm::length(target)) {
        viewpoint.target = target;
        if (settings.eye) viewpoint.placeEye(*settings.eye);
    }
    viewpoint.through = settings.through;
    if (viewpoint.through)
        viewpoint.distance =
            std::max(glm::distance(viewpoint.through->eye(), viewpoint.target), 0.1 * diagonalOf(view.stage));
    return view;
}

} // namespace vecscope
