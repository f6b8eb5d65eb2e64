// The grid, the axes and their numbers.

#include "figure/compose/staging.hpp"

#include "notation/format.hpp"
#include "notation/tex.hpp"

namespace vecscope {
namespace {

/// Every how many ticks a number is written, if there is room for this share of them.
double ticksForEachNumber(double share) {
    if (share >= 1) return 1;
    if (share >= 0.5) return 2;
    return share >= 0.2 ? 5 : 10;
}

LabelRequest axisLetter(int axis, const std::string& name, Color color, const Anchor& anchor) {
    return {.label = {.markup = name, .color = color, .anchors = {anchor}},
            .kind = LabelRequest::Kind::Axis,
            .key = static_cast<size_t>(axis)};
}

/// Calls `visit` with each multiple of the spacing in a range, and with its number.
template <class Visit> void forEachMultiple(double low, double high, double spacing, const Visit& visit) {
    constexpr double mostLines = 400;
    const double first = std::ceil(low / spacing - 1e-9);
    const double count = std::floor(high / spacing + 1e-9) - first + 1;
    for (int i = 0; i < count && count <= mostLines; ++i) visit((first + i) * spacing, first + i);
}

} // namespace

/// 1, 2 or 5 times a power of ten.
double Stage::gridStep(int axis) const {
    const bool isEqual = stretch_ == glm::dvec3(1);
    const double leastPx = (isFlat() ? 36 : 30) * (isEqual || axis != 0 || !isFlat() ? 1 : 1.5);
    const double least = leastPx * lens_.pixelAt(view_.viewpoint.target) / stretch_[axis];
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    // Whole numbers are what people count in, so halves wait until the cells would be very large.
    if (isEqual && least <= 1 && least > 0.1) return least > 0.2 ? 1 : 0.5;
    for (const double factor : {1, 2, 5}) {
        if (least <= factor * power) return power * factor;
    }
    return power * 10;
}

glm::dvec3 Stage::chartCorner() const {
    const Aabb window = flatWindowOf(lens_);
    const double pixel = lens_.pixelAt(window.min);
    const glm::dvec2 insetPx = glm::min(
        glm::dvec2(numberColumnPx(window.min.y / stretch_.y, window.max.y / stretch_.y), 36), 0.3 * lens_.rect.size);
    glm::dvec3 corner(0);
    for (int axis = 0; axis < 2; ++axis) {
        const double edge = window.min[axis] + insetPx[axis] * pixel;
        if (edge > 0 || window.max[axis] < 30 * pixel) corner[axis] = edge;
    }
    return corner;
}

glm::dvec3 Stage::chartStart() const {
    const glm::dvec3 corner = chartCorner();
    glm::dvec3 start = flatWindowOf(lens_).min;
    const double marginPx =
        std::max(numberColumnPx(view_.stage.min.y / stretch_.y, view_.stage.max.y / stretch_.y), 36.0) + 30;
    for (int axis = 0; axis < 2; ++axis) {
        const bool isAtEdge = view_.stage.min[axis] >= 0 && -start[axis] < marginPx * lens_.pixelAt(corner);
        if (corner[axis] != 0 || isAtEdge) start[axis] = corner[axis];
    }
    return start;
}

void Stage::addGrid() {
    const glm::dmat3 ground = view_.viewpoint.groundFrame();
    const glm::dvec3 spacings = glm::dvec3(gridStep(0), gridStep(1), gridStep(2)) * stretch_ * ground;
    const glm::dvec2 spacing = spacings;
    glm::dvec2 low = view_.isChart ? chartStart() : flatWindowOf(lens_).min;
    glm::dvec2 high = flatWindowOf(lens_).max;
    double level = 0;
    if (!isFlat()) {
        const glm::dvec3 stageLow = view_.stage.min * ground;
        const glm::dvec3 stageHigh = view_.stage.max * ground;
        const double size = glm::distance(stageLow, stageHigh);
        const glm::dvec2 middle = (stageLow + stageHigh) / 2.0;
        const glm::dvec2 reach = glm::max(glm::dvec2(stageHigh - stageLow) / 2.0 + 0.08 * size, 0.33 * size);
        const glm::dvec2 target = view_.viewpoint.target * ground;
        low = glm::floor(glm::max(middle - reach, target - 25.0 * spacing) / spacing) * spacing;
        high = glm::ceil(glm::min(middle + reach, target + 25.0 * spacing) / spacing) * spacing;
        // A scene far from the origin gets a floor of its own.
        const bool isRemote = glm::length(glm::clamp(glm::dvec3(0), stageLow, stageHigh)) > size;
        if (isRemote && (stageLow.z > 0 || stageHigh.z < 0)) level = std::floor(stageLow.z / spacings.z) * spacings.z;
    }
    if (low.x > high.x || low.y > high.y) return;
    const auto line = [&](const glm::dvec2& from, const glm::dvec2& to) {
        pane_.backdrop.push_back({ground * glm::dvec3(from, level), ground * glm::dvec3(to, level), theme_.grid, 1.1F});
    };
    forEachMultiple(low.x, high.x, spacing.x, [&](double x, double) { line({x, low.y}, {x, high.y}); });
    forEachMultiple(low.y, high.y, spacing.y, [&](double y, double) { line({low.x, y}, {high.x, y}); });
}

void Stage::addTicks(const glm::dvec3& base, int axis, const glm::dvec2& range, const glm::dvec3& across) {
    const glm::dvec3 along = glm::dmat3(1)[axis];
    const double spacing = gridStep(axis) * stretch_[axis];
    const auto tickNumeral = [&](double value) { return numeralOf(value / stretch_[axis], {NumberMode::Float64, 12}); };
    // Where the numbers would crowd, only every second, fifth or tenth is written.
    const glm::dvec3 middle = base + along * (range.x + range.y) / 2.0;
    const glm::dvec2 stride = glm::abs(lens_.toPixel(middle + along * spacing) - lens_.toPixel(middle));
    const double farthest = (std::floor(std::max(-range.x, range.y) / spacing / 10) * 10 + 9) * spacing;
    const double room =
        std::max(stride.x / (8.0 * static_cast<double>(tickNumeral(farthest).plain().size()) + 22), stride.y / 24);
    const double every = ticksForEachNumber(room);
    // A number that steps aside stays well short of halfway to the next tick.
    const double leewayPx = 0.3 * glm::length(stride);
    forEachMultiple(range.x, range.y, spacing, [&](double value, double index) {
        // Where the axes cross at the origin, it gets no number, unless that would stand clear of both.
        if (index == 0 && (!view_.isChart || !isFlat() || (base == glm::dvec3(0) && chartStart()[1 - axis] != 0)))
            return;
        const glm::dvec3 tick = base + along * value;
        const glm::dvec3 half = across * (3.5 * lens_.pixelAt(tick));
        addPolyline(std::array{tick - half, tick + half}, false,
                    {.color = theme_.axis, .width = 1.1F, .showsWhenHidden = false});
        if (std::fmod(index, every) != 0) return;
        const Label number{.markup = "$" + texNumeral(tickNumeral(value)) + "$",
                           .color = theme_.axis,
                           .anchors = {{tick, tick - half}}};
        labels.push_back(
            {.label = number, .kind = LabelRequest::Kind::Tick, .isOnFlatAxis = isFlat(), .leewayPx = leewayPx});
    });
}

void Stage::addFlatAxisLine(const glm::dvec3& from, const glm::dvec3& to, int axis, const std::string& name) {
    const double pixel = lens_.pixelAt(from);
    pane_.staged.arrows.push_back(
        {{.from = from, .to = to, .color = theme_.axis, .width = 1.3F, .showsWhenHidden = false}});
    const glm::dvec3 letter = to - glm::dmat3(1)[axis] * (8 * pixel);
    labels.push_back(
        axisLetter(axis, name, theme_.axis,
                   {.at = letter, .from = letter - glm::dmat3(1)[1 - axis] * pixel, .clearance = 4 * pixel}));
}

void Stage::addChartAxis(int axis, const std::string& name) {
    const Aabb window = flatWindowOf(lens_);
    const double pixel = lens_.pixelAt(window.min);
    const glm::dvec3 along = glm::dmat3(1)[axis];
    glm::dvec3 base = chartCorner();
    const double start = chartStart()[axis];
    const double end = window.max[axis] - 10 * pixel;
    base[axis] = 0;
    addFlatAxisLine(base + along * start, base + along * end, axis, name);
    addTicks(base, axis, {start, end - 20 * pixel}, -glm::dmat3(1)[1 - axis]);
}

void Stage::addFlatAxis(int axis, const std::string& name) {
    if (view_.isChart) return addChartAxis(axis, name);
    const auto [low, high] = std::pair(flatWindowOf(lens_).min, flatWindowOf(lens_).max);
    const double pixel = lens_.pixelAt(low);
    const glm::dvec3 along = glm::dmat3(1)[axis];
    const glm::dvec3 across = -glm::dmat3(1)[1 - axis];
    // With the origin out of sight, the numbers stay at the edge.
    const double inset = std::min((axis == 0 ? 26 : 70) * pixel, (high[1 - axis] - low[1 - axis]) / 2);
    const bool isInSight = low[1 - axis] < 0 && high[1 - axis] > 0;
    const double nearEdge = low[1 - axis] > 0 ? low[1 - axis] + inset : high[1 - axis] - 6 * pixel;
    const glm::dvec3 base = isInSight ? glm::dvec3(0) : -across * nearEdge;
    const double end = high[axis] - 10 * pixel;
    if (isInSight) addFlatAxisLine(along * low[axis], along * end, axis, name);
    // Where the axis runs close to the edge, its numbers go on its other side.
    const bool isCramped = isInSight && -low[1 - axis] < (axis == 0 ? 26 : 36) * pixel;
    addTicks(base, axis, {low[axis], end - 20 * pixel}, isCramped ? -across : across);
}

void Stage::addSpaceAxis(int axis, const std::string& name) {
    auto range = axisRange(view_.stage, axis);
    if (!range) return;
    const glm::dvec3 along = glm::dmat3(1)[axis];
    // An axis ends in sight, so that it keeps its head and its letter.
    const auto inSight = lens_.visibleRange(glm::dvec3(0), along, *range, -28);
    if (inSight && inSight->y > 0) range->y = inSight->y;
    const glm::dvec3 end = along * range->y;
    const glm::dvec3 sideways = glm::cross(along, lens_.towardsViewer(end));
    // Seen end on, an axis would only be a blot on the origin.
    if (glm::length(sideways) < 0.05) return;
    pane_.staged.arrows.push_back({{along * range->x, end, theme_.axis, 1.3F}});
    labels.push_back(axisLetter(axis, name, theme_.axis, {.at = end}));

    const bool pointsDown = glm::dot(sideways, lens_.basis[1] + 0.6 * lens_.basis[0]) < 0;
    const auto shown = lens_.visibleRange(glm::dvec3(0), along,
                                          {range->x, range->y - 24 * lens_.pixelAt(end) / glm::length(sideways)});
    if (!shown || glm::length(sideways) < 0.3) return;
    addTicks(glm::dvec3(0), axis, *shown, glm::normalize(pointsDown ? sideways : -sideways));
}

void Stage::addAxes(const std::array<std::string, 3>& names) {
    for (int axis = 0; axis < (isFlat() ? 2 : 3); ++axis) {
        const std::string& name = names.at(axis);
        if (name.empty()) continue;
        if (isFlat()) addFlatAxis(axis, name);
        else addSpaceAxis(axis, name);
    }
}

} // namespace vecscope
