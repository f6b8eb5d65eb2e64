#include "figure/compose/staging.hpp"

#include "picture/silhouette.hpp"

#include <numbers>

namespace vecscope {
namespace {

/// The keys of labels start with those of the axes, which are their numbers.
constexpr size_t firstBarKey = 8;
constexpr size_t firstNamedKey = 64;
constexpr size_t keysForEachLine = 8191;

template <class Item> void fadeFrom(std::vector<Item>& items, size_t first, double presence) {
    for (Item& item : std::span(items).subspan(first)) item.color = item.color.faded(presence);
}

template <class Item> void append(std::vector<Item>& to, const std::vector<Item>& more) {
    to.insert(to.end(), more.begin(), more.end());
}

/// An end far outside the view would cost a float its precision, and a dashed stroke thousands of dashes.
void clipToView(std::vector<Stroke>& strokes, const Lens& lens) {
    constexpr double marginPx = 60;
    double phase = 0;
    bool previousIsWhole = false;
    std::erase_if(strokes, [&](Stroke& stroke) {
        const glm::dvec3 direction = stroke.to - stroke.from;
        const auto range = lens.visibleRange(stroke.from, direction, {0, 1}, marginPx);
        stroke.continues = stroke.continues && previousIsWhole;
        previousIsWhole = range && range->y == 1;
        if (!range) return true;
        if (range->y < 1) stroke.to = stroke.from + direction * range->y;
        stroke.from += direction * range->x;
        stroke.dashPhase = static_cast<float>(stroke.continues ? phase : 0);
        phase = stroke.dashPhase + glm::distance(lens.toPixel(stroke.from), lens.toPixel(stroke.to));
        return false;
    });
}

} // namespace

Stroke Stage::strokeWith(const Pen& pen, double usualWidth) {
    return {.color = pen.color.withOpacity(pen.opacity.value_or(1)),
            .width = static_cast<float>(pen.width.value_or(usualWidth)),
            .dashed = pen.dashed};
}

void Stage::addPolyline(std::span<const glm::dvec3> points, bool closed, const Stroke& style) {
    for (size_t i = 0; i + (closed ? 0 : 1) < points.size(); ++i) {
        Stroke& stroke = pane_.staged.strokes.emplace_back(style);
        stroke.from = points[i];
        stroke.to = points[(i + 1) % points.size()];
        stroke.continues = i > 0;
    }
}

std::vector<Anchor> Stage::addArc(const Arc& arc) {
    const double pixel = lens_.pixelAt(arc.center);
    const Stroke style{.color = arc.color, .width = static_cast<float>(arc.width)};
    if (std::abs(arc.trueAngle.value_or(arc.angle) - std::numbers::pi / 2) < 1e-7 && !arc.directed) {
        const double side = std::min(15 * pixel, 0.7 * arc.longestRadius);
        // With unequal scales the mark leans as its sides do.
        const glm::dvec3 end =
            arc.trueAngle ? arc.start * std::cos(arc.angle) + arc.towards * std::sin(arc.angle) : arc.towards;
        const glm::dvec3 corner = arc.center + (arc.start + end) * side;
        addPolyline(std::array{arc.center + arc.start * side, corner, arc.center + end * side}, false,
                    {.color = arc.color, .width = 1.4F});
        return {{corner, arc.center}};
    }
    // A narrow angle gets a longer arc, or it could not be seen.
    const double radius = std::min((arc.angle < 0.6 ? 84 : 54) * pixel, arc.longestRadius) * arc.scale;
    const auto pointAt = [&](double angle) {
        return arc.center + (arc.start * std::cos(angle) + arc.towards * std::sin(angle)) * radius;
    };
    const double headAngle = arc.directed ? std::min((4.4 * arc.width + 5) * pixel / radius, arc.angle) : 0;
    const int pieces = 2 + static_cast<int>(arc.angle * 12);
    std::vector<glm::dvec3> points;
    for (int i = 0; i <= pieces; ++i) points.push_back(pointAt((arc.angle - 0.8 * headAngle) * i / pieces));
    addPolyline(points, false, style);
    if (headAngle > 0)
        pane_.staged.arrows.push_back(
            {{pointAt(arc.angle - 1.3 * headAngle), pointAt(arc.angle), arc.color, style.width}});
    if (arc.angle <= std::numbers::pi && arc.angle > 0) {
        points.back() = pointAt(arc.angle);
        points.insert(points.begin(), arc.center);
        pane_.staged.faces.push_back({points, arc.color.withOpacity(0.16)});
    }
    // A label that the wedge is too narrow for moves out along it.
    std::vector<Anchor> anchors;
    for (const double px : {0, 22, 48, 80})
        anchors.push_back({glm::mix(arc.center, pointAt(arc.angle / 2), 1 + px * pixel / radius), arc.center});
    return anchors;
}

void Stage::addBar(const Bar& bar) {
    const auto range = lens_.visibleRange(bar.from, bar.to - bar.from, {0, 1});
    if (!range) return;
    const std::array ends{glm::mix(bar.from, bar.to, range->x), glm::mix(bar.from, bar.to, range->y)};
    glm::dvec2 along = lens_.toPixel(ends[1]) - lens_.toPixel(ends[0]);
    along = glm::length(along) > 1e-6 ? glm::normalize(along.x < 0 ? -along : along) : glm::dvec2(1, 0);
    const auto beside = [&](const glm::dvec3& end, double px) {
        return lens_.toWorld(lens_.toPixel(end) + glm::dvec2(-along.y, along.x) * px, lens_.toView(end).z);
    };
    const double offset = 16 + 15 * bar.lane;
    pane_.staged.strokes.push_back({beside(ends[0], offset), beside(ends[1], offset), bar.color, 5});
    for (const glm::dvec3& end : ends) pane_.staged.strokes.push_back({end, beside(end, offset), bar.color, 1});
    if (bar.name.empty()) return;
    LabelRequest request{.label = {.markup = bar.name, .color = bar.color},
                         .kind = LabelRequest::Kind::Axis,
                         .key = firstBarKey + static_cast<size_t>(bar.lane)};
    for (const size_t end : {0, 1})
        request.label.anchors.push_back({beside(ends.at(end), offset), beside(ends.at(1 - end), offset)});
    labels.push_back(std::move(request));
}

void Stage::addOutlines(const Solid& solid, const Pen& pen) {
    // A ball's equator lies across the up axis.
    Solid upright = solid;
    if (solid.kind == Solid::Kind::Sphere)
        upright.worldFromLocal = solid.worldFromLocal * glm::dmat4(view_.viewpoint.groundFrame());
    for (const Edge& edge : edgesOf(upright, lens_)) {
        if (edge.isBehind && edge.isDecoration) continue;
        if (edge.isDecoration && solid.color.isOpaque()) continue;
        Stroke style = strokeWith(pen, 1.6);
        style.showsWhenHidden = edge.isBehind;
        // Behind a translucent face nothing hides an edge, so it is dashed here.
        if (edge.isBehind && !solid.color.isOpaque())
            style = {.color = style.color.faded(0.75),
                     .width = 0.75F * style.width,
                     .dashed = true,
                     .showsWhenHidden = false};
        if (edge.isDecoration) style = {.color = style.color.faded(0.5), .width = 1, .showsWhenHidden = false};
        addPolyline(edge.points, false, style);
    }
}

void Stage::addLabels(const Layer& layer, std::optional<size_t> line) {
    // A line has one offset for its label, so only a lone label can be dragged.
    const bool canBeDragged = layer.labels.size() == 1;
    size_t key = firstNamedKey + (line ? *line * keysForEachLine : 0);
    for (const Label& label : layer.labels)
        labels.push_back({.label = label, .line = canBeDragged ? line : std::nullopt, .key = key++});
}

void Stage::addGlow(size_t firstArrow, size_t firstStroke, size_t firstDot) {
    const auto glow = [&](const glm::dvec3& from, const glm::dvec3& to, Color color, float width) {
        pane_.backdrop.push_back({from, to, color.mixed(theme_.background, 0.75).withOpacity(1), width + 9});
    };
    const Primitives& staged = pane_.staged;
    for (const Arrow& arrow : std::span(staged.arrows).subspan(firstArrow))
        glow(arrow.from, arrow.to, arrow.color, arrow.width);
    for (const Stroke& stroke : std::span(staged.strokes).subspan(firstStroke)) {
        const bool isGridLine = stroke.width < 1 && !stroke.showsWhenHidden;
        if (!isGridLine) glow(stroke.from, stroke.to, stroke.color, stroke.width - 2);
    }
    for (const Dot& dot : std::span(staged.dots).subspan(firstDot)) glow(dot.at, dot.at, dot.color, 2 * dot.radius);
}

void Stage::addLayer(const Ref<Layer>& layer, double presence, std::optional<size_t> line, bool glow) {
    Primitives& staged = pane_.staged;
    const size_t firstArrow = staged.arrows.size();
    const size_t firstStroke = staged.strokes.size();
    const size_t firstDot = staged.dots.size();
    const size_t firstFace = staged.faces.size();
    const size_t firstSolid = staged.solids.size();
    const size_t firstMesh = staged.meshes.size();
    const size_t firstSmooth = staged.smoothSurfaces.size();
    const size_t firstLabel = labels.size();

    const Primitives& primitives = layer->primitives;
    if (primitives.isBulk()) {
        // What is uploaded once cannot fade, so it comes and goes halfway.
        if (presence > 0.5) pane_.bulk.emplace_back(layer, &primitives);
    } else {
        append(staged.arrows, primitives.arrows);
        append(staged.strokes, primitives.strokes);
        append(staged.dots, primitives.dots);
        append(staged.faces, primitives.faces);
        append(staged.solids, primitives.solids);
        append(staged.meshes, primitives.meshes);
        constexpr size_t mostOutlined = 400;
        for (size_t i = 0; i < layer->outlinePens.size() && firstSolid < mostOutlined; ++i)
            addOutlines(primitives.solids[i], layer->outlinePens[i]);
    }

    addLabels(*layer, line);
    std::vector<std::vector<Anchor>> arcAnchors;
    for (const Arc& arc : layer->arcs) arcAnchors.push_back(addArc(arc));
    for (LabelRequest& request : std::span(labels).subspan(firstLabel)) {
        if (request.label.arc) request.label.anchors = arcAnchors[*request.label.arc];
    }
    for (const Pointer& pointer : layer->pointers) {
        constexpr double lengthPx = 52;
        const glm::dvec3 tip = pointer.from + pointer.direction * (lengthPx * lens_.pixelAt(pointer.from));
        staged.arrows.push_back({{pointer.from, tip, pointer.color, 2}});
    }
    for (const Bar& bar : layer->bars) addBar(bar);
    for (const Endless& endless : layer->endless) {
        const auto anchors = std::visit([&](const auto& form) { return addEndless(form, endless.pen); }, endless.form);
        if (endless.label && *endless.label < layer->labels.size())
            append(labels[firstLabel + *endless.label].label.anchors, anchors);
    }

    if (presence < 1) {
        fadeFrom(staged.arrows, firstArrow, presence);
        fadeFrom(staged.strokes, firstStroke, presence);
        fadeFrom(staged.dots, firstDot, presence);
        fadeFrom(staged.faces, firstFace, presence);
        fadeFrom(staged.solids, firstSolid, presence);
        fadeFrom(staged.meshes, firstMesh, presence);
        fadeFrom(staged.smoothSurfaces, firstSmooth, presence);
        for (LabelRequest& request : std::span(labels).subspan(firstLabel))
            request.label.color = request.label.color.faded(presence);
    }
    if (glow) addGlow(firstArrow, firstStroke, firstDot);
}

void Stage::finish() {
    // An arrow whose head is out of sight is just a stroke.
    std::erase_if(pane_.staged.arrows, [&](Arrow& arrow) {
        const auto range = lens_.visibleRange(arrow.from, arrow.to - arrow.from, {0, 1}, 200);
        if (range && range->y < 1) pane_.staged.strokes.push_back(arrow);
        if (range) arrow.from = glm::mix(arrow.from, arrow.to, range->x);
        return !range || range->y < 1;
    });
    clipToView(pane_.staged.strokes, lens_);
    clipToView(pane_.backdrop, lens_);
}

} // namespace vecscope
