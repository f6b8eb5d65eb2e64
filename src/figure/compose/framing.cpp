#include "figure/compose/framing.hpp"

#include "figure/compose/curved_extent.hpp"
#include "figure/compose/plane_patches.hpp"
#include "figure/compose/stretching.hpp"
#include "figure/compose/view_selection.hpp"
#include "geometry/curved/locus.hpp"
#include "geometry/shapes/measures.hpp"

#include <glm/matrix.hpp>

namespace vecscope {
namespace {

double diagonalOf(const Aabb& box) { return glm::distance(box.min, box.max); }

bool isNear(const Aabb& box, const glm::dvec3& point, double diagonals) {
    return glm::distance(point, glm::clamp(point, box.min, box.max)) <= diagonals * diagonalOf(box);
}

/// Whether a flat box is more than this many times as wide as it is high, or the other way round.
bool isLopsided(const Aabb& box, double ratio) {
    const glm::dvec3 size = box.max - box.min;
    const double shorter = std::min(size.x, size.y);
    return shorter > 1e-12 * std::abs(size.x < size.y ? box.max.x : box.max.y) &&
           std::max(size.x, size.y) > ratio * shorter;
}

/// Whether it has things whose lengths and angles are meant to be seen.
bool isGeometric(const Ref<Layer>& layer) {
    const Primitives& all = layer->primitives;
    return !all.arrows.empty() || !all.faces.empty() || !all.solids.empty() || !layer->arcs.empty();
}

/// The point of a chart that is nearest to the origin. An axis starts at 0 if its values come fairly near that.
glm::dvec3 originOfChart(const Aabb& box) {
    glm::dvec3 origin = glm::clamp(glm::dvec3(0), box.min, box.max);
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(origin[axis]) <= 0.6 * (box.max[axis] - box.min[axis])) origin[axis] = 0;
    }
    return origin;
}

/// Moves the points into the ranges that a view gives, and adds the ends of those.
void confineToRanges(std::vector<glm::dvec3>& points, const PaneSettings& settings) {
    if (points.empty()) points.emplace_back(0);
    Aabb box = boundsOf(points);
    for (int axis = 0; axis < 3; ++axis) {
        const std::optional<glm::dvec2>& range = settings.ranges.at(axis);
        box.min[axis] = range ? range->x : box.min[axis];
        box.max[axis] = range ? range->y : box.max[axis];
    }
    // The corners of a box in space are usually empty, and would leave the rest small.
    for (glm::dvec3& point : points) point = glm::clamp(point, box.min, box.max);
    for (int axis = 0; axis < 3; ++axis) {
        for (const glm::dvec3& end : {box.min, box.max})
            points.emplace_back((box.min + box.max) / 2.0)[axis] = end[axis];
    }
}

/// Adds the points of a pane's curves and surfaces. An unbounded one counts unless it runs through a data set, or what
/// is worth seeing of it lies far from all that is bounded. True if one of them is a graph too tall for equal scales.
bool addCurves(const Drawing& drawing, size_t pane, bool hasData, std::vector<glm::dvec3>& points) {
    bool hasTallGraph = false;
    for (const bool takesBounded : {true, false}) {
        const Aabb firm = points.empty() ? Aabb() : boundsOf(points);
        for (const Drawing::Item& item : drawing.items) {
            for (const Endless& endless : item.layer->endless) {
                const auto* figure = std::get_if<Ref<CurvedFigure>>(&endless.form);
                if (figure == nullptr || !drawing.shows(item, pane)) continue;
                const Curved& shape = (*figure)->shape();
                const glm::dvec3 nearest = glm::clamp(firm.min, shape.focus().min, shape.focus().max);
                const bool isFar = diagonalOf(firm) > 0 && !isNear(firm, nearest, 1) && !drawing.panes[pane].ranges[0];
                if (shape.isBounded() != takesBounded || (!takesBounded && (hasData || isFar))) continue;
                const std::vector<glm::dvec3> more = pointsToFrame(shape, drawing.panes[pane], drawing.hasSlider);
                points.insert(points.end(), more.begin(), more.end());
                const Implicit* implicit = shape.locus->implicit();
                const glm::dvec3 size = shape.focus().max - shape.focus().min;
                hasTallGraph = hasTallGraph || (implicit != nullptr && implicit->graphAxis == 1 && size.y > 4 * size.x);
            }
        }
    }
    return hasTallGraph;
}

/// The scales at which a box fills a flat pane, or is nearly a cube. An axis along which it has no size is left to show
/// about as much as its one value is large.
glm::dvec3 stretchToFill(const Aabb& box, const Viewpoint& viewpoint, const glm::dvec2& roomPx) {
    const bool isFlat = viewpoint.projection == Projection::Flat;
    glm::dvec3 wanted = isFlat ? glm::dvec3(roomPx, 1) : glm::dvec3(1);
    if (!isFlat) wanted[viewpoint.upAxis] = 0.8;
    glm::dvec3 size = box.max - box.min;
    for (int axis = 0; axis < 3; ++axis) {
        const double value = std::abs(box.max[axis]);
        if (!(size[axis] > 1e-12 * value)) size[axis] = value > 0 ? value : 1;
    }
    const glm::dvec3 stretch = glm::clamp(wanted / size * (size.x / wanted.x), 1e-40, 1e40);
    return {1, stretch.y, isFlat ? 1 : stretch.z};
}

/// The room in pixels that is left round the subject: on the left and below, and on the right and above.
std::pair<glm::dvec2, glm::dvec2> marginsOf(const View& view, const Subject& subject, const glm::dvec2& sizePx) {
    const bool isFlat = view.viewpoint.projection == Projection::Flat;
    // The margin leaves room for labels, and that of a chart for the numbers on its axes too.
    if (isFlat && view.isChart) {
        const glm::dvec2 after = glm::min(subject.hasRanges ? glm::dvec2(32) : glm::dvec2(52, 48), 0.12 * sizePx);
        glm::dvec2 before(numberColumnPx(view.stage.min.y, view.stage.max.y) + 26, subject.hasRanges ? 42 : 62);
        for (int axis = 0; axis < 2; ++axis) {
            const bool crossesWithin = view.stage.max[axis] >= 0 && view.stage.min[axis] < -0.3 * view.stage.max[axis];
            if (crossesWithin) before[axis] = after[axis];
        }
        return {glm::min(before, 0.35 * sizePx), after};
    }
    const glm::dvec2 margin(
        std::min(isFlat ? 64.0 : 46.0, (subject.isChosen ? 0.06 : 0.14) * std::min(sizePx.x, sizePx.y)));
    return {margin, margin};
}

} // namespace

Aabb flatWindowOf(const Lens& lens) {
    const auto cornerAt = [&](double x, double y) {
        return glm::dvec3(glm::dvec2(lens.toWorld(lens.rect.origin + lens.rect.size * glm::dvec2(x, y), 0)), 0);
    };
    return {cornerAt(0, 1), cornerAt(1, 0)};
}

View asShown(View view, const PaneSettings& settings, const Subject& live) {
    if (view.viewpoint.through) view.viewpoint.through = settings.through;
    for (const glm::dvec3& p : live.points) view.stage = {glm::min(view.stage.min, p), glm::max(view.stage.max, p)};
    return stretched(view);
}

double numberColumnPx(double low, double high) {
    const double before = std::floor(std::log10(std::max({-low, high, 1.0}))) + 1;
    const double after = std::max(std::ceil(-std::log10(std::max(high - low, 1e-9) / 15)), 0.0);
    return 22 + 8 * (std::min(before + (after > 0 ? after + 0.5 : 0), 12.0) + (low < 0 ? 1.5 : 0));
}

void Subject::add(const Drawing& drawing, size_t pane, Curves curves) {
    const PaneSettings& settings = drawing.panes[pane];
    std::vector<glm::dvec3> firmPoints;
    std::vector<glm::dvec3> softPoints;
    bool hasData = false;
    for (const Drawing::Item& item : drawing.items) {
        if (!drawing.shows(item, pane)) continue;
        firmPoints.insert(firmPoints.end(), item.layer->extent.begin(), item.layer->extent.end());
        softPoints.insert(softPoints.end(), item.layer->softExtent.begin(), item.layer->softExtent.end());
        isFlat = isFlat && !item.layer->leavesThePlane;
        hasData = hasData || (item.layer->isData && !item.layer->extent.empty());
        layers.push_back(item.layer);
    }
    hasSlider = hasSlider || drawing.hasSlider;
    hasRanges = settings.ranges[0] || settings.ranges[1] || settings.ranges[2];
    const bool hasTallGraph =
        curves == Curves::Included && settings.fit.empty() && addCurves(drawing, pane, hasData, firmPoints);
    const bool hasSize = !firmPoints.empty() && diagonalOf(boundsOf(firmPoints)) > 0;
    const Aabb firm = hasSize ? boundsOf(firmPoints) : Aabb();
    if (!settings.fit.empty()) {
        firmPoints = settings.fit;
        isChosen = true;
    } else if (hasSize && (hasData || settings.fitsScales == true)) {
        // What is near cannot be told before the scales are known, so lines and curves only run through a chart.
        if (settings.axes) firmPoints.push_back(originOfChart(firm));
    } else {
        if (settings.axes && (!hasSize || isNear(firm, glm::dvec3(0), 1.5))) firmPoints.emplace_back(0);
        std::ranges::copy_if(softPoints, std::back_inserter(firmPoints),
                             [&](const glm::dvec3& p) { return !hasSize || isNear(firm, p, 2); });
    }
    if (hasRanges) confineToRanges(firmPoints, settings);
    points.insert(points.end(), firmPoints.begin(), firmPoints.end());

    isChart = isChart || hasData || hasRanges || settings.fitsScales == true || settings.stretch != glm::dvec3(1);
    // Scales differ unasked only where equal ones would squeeze a chart into a strip.
    const bool mayDiffer = isFlat && (hasData || hasTallGraph || settings.ranges[0]);
    fitsScales = !settings.through &&
                 settings.fitsScales.value_or(
                     mayDiffer && isLopsided(boundsOf(points), std::ranges::any_of(layers, isGeometric) ? 25 : 4));
}

void Subject::addAxes(const Aabb& stage) {
    for (int axis = 0; axis < 3; ++axis) {
        if (const auto range = axisRange(stage, axis)) points.push_back(glm::dmat3(1)[axis] * range->y);
    }
}

Aabb Subject::bounds() const {
    const Aabb box = points.empty() ? Aabb() : boundsOf(points);
    // A single point has no size of its own; nor does anything smaller than the rounding of its position.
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
    view.isChart = subject.isChart;
    view.hasRanges = subject.hasRanges;
    const auto [beforePx, afterPx] = marginsOf(view, subject, sizePx);
    const glm::dvec2 roomPx = sizePx - (beforePx + afterPx);
    if (subject.fitsScales) viewpoint.stretch = stretchToFill(view.stage, viewpoint, roomPx);

    Subject shown{subject.points, {}, subject.isFlat};
    std::vector<glm::dvec3>& points = shown.points;
    if (points.empty() || diagonalOf(boundsOf(points)) < diagonalOf(view.stage)) points = cornersOf(view.stage);
    if (!subject.isChosen && viewpoint.projection != Projection::Flat)
        std::ranges::copy(PlanePatches(subject.layers, view.stage, viewpoint.groundFrame()).cornersToFrame(),
                          std::back_inserter(points));
    if (subject.hasSlider && viewpoint.projection != Projection::Flat)
        std::ranges::copy(roomForQuadrics(subject.layers, view.stage), std::back_inserter(points));
    for (glm::dvec3& point : points) point *= viewpoint.stretch;
    const Aabb stage = stretched(view).stage;
    if (withAxes && viewpoint.projection != Projection::Flat) shown.addAxes(stage);
    const glm::dvec2 slope = std::tan(viewpoint.fov / 2) * roomPx / sizePx.y;
    const glm::dmat3 basis = viewpoint.basis();
    const glm::dvec3 middle = (stage.min + stage.max) / 2.0;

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
    viewpoint.distance = std::max({needed.x, needed.y, tapers ? 1.2 * nearest : 0, 0.1 * diagonalOf(stage)});
    const glm::dvec2 offCenter = (afterPx - beforePx) * viewpoint.distance * slope / roomPx;
    viewpoint.target = (middle + basis * glm::dvec3((high + low) / 2.0 + offCenter, 0)) / viewpoint.stretch;
}

View frame(const Drawing& drawing, size_t pane, const Subject& subject, const glm::dvec2& sizePx) {
    const PaneSettings& settings = drawing.panes[pane];
    View view;
    Viewpoint& viewpoint = view.viewpoint;
    viewpoint.upAxis = drawing.upAxis;
    viewpoint.leftHanded = drawing.leftHanded;
    viewpoint.fov = settings.fov.value_or(viewpoint.fov);
    if (!settings.through) viewpoint.stretch = settings.stretch;
    const bool isFlat = subject.isFlat && !settings.eye && !settings.side && !settings.through && !settings.ranges[2] &&
                        (!subject.layers.empty() || subject.isChart);
    viewpoint.projection = settings.projection.value_or(isFlat ? Projection::Flat : Projection::Perspective);
    if (settings.side) viewpoint.placeEye(*settings.side);
    else if (!settings.eye && viewpoint.projection != Projection::Flat && !subject.fitsScales &&
             viewpoint.stretch == glm::dvec3(1))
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
