#include "figure/compose/staging.hpp"

#include "picture/silhouette.hpp"

#include <numbers>

namespace vecscope {
namespace {

Stroke strokeLike(const Pen& pen, double usualWidth) {
    return {{},
            {},
            pen.color.withOpacity(pen.opacity.value_or(1)),
            static_cast<float>(pen.width.value_or(usualWidth)),
            0,
            pen.dashed};
}

template <class Item> void fadeFrom(std::vector<Item>& items, size_t first, double presence) {
    for (size_t i = first; i < items.size() && presence < 1; ++i) items[i].color = items[i].color.faded(presence);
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

void Stage::addPolyline(std::span<const glm::dvec3> points, bool closed, const Stroke& like) {
    for (size_t i = 0; i + (closed ? 0 : 1) < points.size(); ++i) {
        Stroke& stroke = pane_.staged.strokes.emplace_back(like);
        stroke.from = points[i];
        stroke.to = points[(i + 1) % points.size()];
        stroke.continues = i > 0;
    }
}

std::vector<Anchor> Stage::addArc(const Arc& arc) {
    const double pixel = lens_.pixelAt(arc.center);
    const Stroke like{{}, {}, arc.color, static_cast<float>(arc.width)};
    if (std::abs(arc.angle - std::numbers::pi / 2) < 1e-7 && !arc.directed) {
        const double side = std::min(15 * pixel, 0.7 * arc.longestRadius);
        const glm::dvec3 corner = arc.center + (arc.start + arc.towards) * side;
        addPolyline(std::array{arc.center + arc.start * side, corner, arc.center + arc.towards * side}, false,
                    {{}, {}, arc.color, 1.4F});
        return {{corner, arc.center}};
    }
    // A narrow angle gets a longer arc, or it could not be seen.
    const double radius = std::min((arc.angle < 0.6 ? 84 : 54) * pixel, arc.longestRadius) * arc.scale;
    const auto at = [&](double angle) {
        return arc.center + (arc.start * std::cos(angle) + arc.towards * std::sin(angle)) * radius;
    };
    const double head = arc.directed ? std::min((4.4 * arc.width + 5) * pixel / radius, arc.angle) : 0;
    const int pieces = 2 + static_cast<int>(arc.angle * 12);
    std::vector<glm::dvec3> points;
    for (int i = 0; i <= pieces; ++i) points.push_back(at((arc.angle - 0.8 * head) * i / pieces));
    addPolyline(points, false, like);
    if (head > 0) pane_.staged.arrows.push_back({{at(arc.angle - 1.3 * head), at(arc.angle), arc.color, like.width}});
    if (arc.angle <= std::numbers::pi && arc.angle > 0) {
        points.back() = at(arc.angle);
        points.insert(points.begin(), arc.center);
        pane_.staged.faces.push_back({points, arc.color.withOpacity(0.16)});
    }
    // A label that the wedge is too narrow for moves out along it.
    std::vector<Anchor> anchors;
    for (const double px : {0, 22, 48, 80})
        anchors.push_back({glm::mix(arc.center, at(arc.angle / 2), 1 + px * pixel / radius), arc.center});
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
    LabelRequest label{{bar.name, bar.color}, LabelRequest::Rank::Axis, {}, 8 + static_cast<size_t>(bar.lane)};
    for (const size_t end : {0, 1})
        label.anchors.push_back({beside(ends.at(end), offset), beside(ends.at(1 - end), offset)});
    if (!bar.name.empty()) labels.push_back(std::move(label));
}

void Stage::addOutlines(const Solid& solid, const Pen& pen) {
    // A ball's equator lies across the up axis.
    Solid upright = solid;
    if (solid.kind == Solid::Kind::Sphere) upright.frame = solid.frame * glm::dmat4(view_.viewpoint.groundFrame());
    for (const Edge& edge : edgesOf(upright, lens_)) {
        if (edge.isBehind && edge.isDecoration) continue;
        Stroke like = strokeLike(pen, 1.6);
        like.showsWhenHidden = edge.isBehind;
        // Behind a translucent face nothing hides an edge, so it is dashed here.
        if (edge.isBehind && !solid.color.isOpaque())
            like = {{}, {}, like.color.faded(0.75), 0.75F * like.width, 0, true, false, false};
        if (edge.isDecoration) like = {{}, {}, like.color.faded(0.5), 1, 0, false, false, false};
        if (!(edge.isDecoration && solid.color.isOpaque())) addPolyline(edge.points, false, like);
    }
}

std::vector<Anchor> Stage::addEndless(const Linear& linear, const Pen& pen) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    if (glm::length(linear.direction) == 0) return {};
    const auto at = [&](double t) { return linear.origin + linear.direction * t; };
    // Towards its vanishing point a line would end in the middle of the picture, so it ends well behind the scene.
    const double farthest =
        4 * (lens_.distance + glm::distance(linear.origin, view_.viewpoint.target)) / glm::length(linear.direction);
    const glm::dvec2 whole =
        glm::dvec2(linear.kind == Linear::Kind::Line ? -1 : 0, 1) * (lens_.isPerspective ? farthest : infinity);
    // Seen end on, as a camera sees its own rays, it is a dot.
    const glm::dvec3 ahead = at(lens_.distance / 4 / glm::length(linear.direction));
    const glm::dvec3 beyond = at(lens_.distance / glm::length(linear.direction));
    if (lens_.isInFront(ahead) && lens_.isInFront(beyond) &&
        glm::distance(lens_.toPixel(ahead), lens_.toPixel(beyond)) < 1.5) {
        pane_.staged.dots.push_back({ahead, pen.color, 6});
        return {{ahead, ahead}};
    }
    const auto range =
        lens_.visibleRange(linear.origin, linear.direction, {linear.kind == Linear::Kind::Line ? whole.x : 0, whole.y});
    if (!range) return {};
    addPolyline(std::array{at(range->x), at(range->y)}, false, strokeLike(pen, 2));

    std::vector<Anchor> anchors;
    const auto inner = lens_.visibleRange(linear.origin, linear.direction, *range, -50);
    for (const double share : {0.9, 0.1, 0.7, 0.3, 0.5}) {
        if (!inner) break;
        // Shares of the length on screen, where equal steps of t crowd towards the far end.
        const double near = lens_.isPerspective ? lens_.toView(at(inner->x)).z : 1;
        const double far = lens_.isPerspective ? lens_.toView(at(inner->y)).z : 1;
        const glm::dvec3 point =
            at(inner->x + (inner->y - inner->x) * share * near / (share * near + (1 - share) * far));
        anchors.push_back({point, point});
    }
    return anchors;
}

std::vector<Anchor> Stage::addEndless(const Plane& plane, const Pen& pen) {
    if (view_.viewpoint.projection == Projection::Flat && std::abs(plane.normal.z) == 1) {
        // Seen from the front, a plane fills the pane.
        const Rect& rect = pane_.lens.rect;
        const auto at = [&](double x, double y) {
            return glm::dvec3(
                glm::dvec2(pane_.lens.toWorld(rect.origin + rect.size * glm::dvec2(x, y), pane_.lens.distance)),
                plane.point.z);
        };
        pane_.staged.faces.push_back(
            {{at(0, 0), at(0, 1), at(1, 1), at(1, 0)}, pen.color.withOpacity(pen.opacity.value_or(0.1))});
        return {{at(0.85, 0.1), {}, 0, true}, {at(0.15, 0.1), {}, 0, true}, {at(0.85, 0.9), {}, 0, true}};
    }
    const glm::dvec3 up = view_.viewpoint.groundFrame()[2];
    const glm::dvec3 level = glm::cross(up, plane.normal);
    const glm::dvec3 u = glm::length(level) > 1e-9 ? glm::normalize(level) : view_.viewpoint.groundFrame()[0];
    const glm::dvec3 v = glm::cross(plane.normal, u);
    const glm::dvec3 middle = (view_.stage.min + view_.stage.max) / 2.0;
    const glm::dvec3 center = middle - plane.normal * glm::dot(middle - plane.point, plane.normal);
    const glm::dvec3 half = (view_.stage.max - view_.stage.min) / 2.0;
    const auto reach = [&](const glm::dvec3& axis) {
        // On a long stage it reaches past the far end, where a glancing hit lies.
        const double across = glm::dot(glm::abs(axis), half);
        const bool isLong = std::max({half.x, half.y, half.z}) > 0.88 * glm::length(half);
        return axis * std::clamp(across * (isLong ? 1.1 : 1), 0.5 * glm::length(half),
                                 (isLong ? 1.1 : 0.72) * glm::length(half));
    };
    std::vector<glm::dvec3> outline{center + reach(u) + reach(v), center - reach(u) + reach(v),
                                    center - reach(u) - reach(v), center + reach(u) - reach(v)};
    addPolyline(outline, true, {{}, {}, pen.color.faded(0.8), 1.3F, 0, pen.dashed, false, false});
    std::vector<Anchor> anchors;
    for (const glm::dvec3& corner : outline) anchors.push_back({corner, center});
    for (const glm::dvec3& corner : outline) anchors.push_back({glm::mix(corner, center, 0.25), center, 0, true});
    pane_.staged.faces.push_back({std::move(outline), pen.color.withOpacity(pen.opacity.value_or(0.17))});
    return anchors;
}

std::vector<Anchor> Stage::addEndless(const WholeSpace&, const Pen& pen) {
    const glm::dvec3 size(0.46 * glm::distance(view_.stage.min, view_.stage.max));
    const glm::dvec3 corner = (view_.stage.min + view_.stage.max - size) / 2.0;
    const Solid box{Solid::Kind::Box,
                    {{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}, corner},
                    pen.color.withOpacity(pen.opacity.value_or(0.07))};
    pane_.staged.solids.push_back(box);
    addOutlines(box, {pen.color, 0.6, 1});
    std::vector<Anchor> anchors;
    for (const glm::dvec3& point : cornersOf(Aabb{corner, corner + size}))
        anchors.insert(anchors.begin(), {point, box.center()});
    return anchors;
}

std::vector<Anchor> Stage::addEndless(const CameraOutline& frustum, const Pen& pen) {
    const Camera& camera = frustum.camera;
    if (view_.viewpoint.through && view_.viewpoint.through->view == camera.view) {
        if (!frustum.pixel || !frustum.arrowTo) return {};
        // It lies just beyond the nearest depth that is drawn, so that nothing hides it.
        const auto onGlass = [&](const glm::dvec2& pixel) {
            glm::dvec2 share = (pixel - camera.viewport.origin) / camera.viewport.size;
            if (camera.convention.mouseFromBottom) share.y = 1 - share.y;
            return lens_.toWorld(lens_.rect.origin + lens_.rect.size * share,
                                 lens_.nearDepth() * (lens_.isPerspective ? 4 : 0.02));
        };
        pane_.staged.arrows.push_back({{onGlass(*frustum.pixel), onGlass(*frustum.arrowTo), pen.color, 2}});
        return {};
    }
    if (frustum.arrowTo) return {};
    const auto middle = unproject(camera, camera.viewport.center());
    if (!middle) return {};
    const glm::dvec3 forward = glm::normalize(glm::dvec3(camera.inverseView[2]));
    const auto depthOf = [&](const glm::dvec3& p) { return std::abs(glm::dot(p - camera.eye(), forward)); };
    const double reach = 0.9 * glm::distance(view_.stage.min, view_.stage.max);
    const double near = depthOf(middle->near);
    const double far = middle->far ? std::min(depthOf(*middle->far), near + reach) : near + reach;
    // The true near plane is usually too small to see, so a screen stands farther out as well.
    const double screen = camera.isPerspective && near < 0.12 * far ? 0.22 * far : near;
    const auto at = [&](const glm::dvec2& pixel, double depth) {
        const Unprojection through = unproject(camera, pixel).value_or(*middle);
        return through.near +
               through.ray.direction * ((depth - near) / std::abs(glm::dot(through.ray.direction, forward)));
    };
    if (frustum.pixel) {
        pane_.staged.dots.push_back({at(*frustum.pixel, near), pen.color, 3});
        pane_.staged.dots.push_back({at(*frustum.pixel, screen), pen.color, 4.5F});
        return {};
    }
    const auto rectangle = [&](double depth) {
        std::vector<glm::dvec3> corners;
        for (const glm::dvec2 share : {glm::dvec2(0, 0), {1, 0}, {1, 1}, {0, 1}})
            corners.push_back(at(camera.viewport.origin + camera.viewport.size * share, depth));
        return corners;
    };
    for (const double depth : screen == near ? std::vector{near} : std::vector{near, screen}) {
        addPolyline(rectangle(depth), true, {{}, {}, pen.color, 1.6F, 0, depth != near});
        pane_.staged.faces.push_back({rectangle(depth), pen.color.withOpacity(depth == near ? 0.4 : 0.14)});
    }
    const auto atScreen = rectangle(screen);
    const auto atFar = rectangle(far);
    for (size_t i = 0; i < 4; ++i) {
        if (camera.isPerspective) pane_.staged.strokes.push_back({camera.eye(), atScreen[i], pen.color, 1.4F});
        pane_.staged.strokes.push_back({atScreen[i], atFar[i], pen.color.faded(0.45), 1.1F, 0, false, false, false});
    }
    // Dashed where it is cut short of the far plane. Part of it would be only stray lines.
    const auto isInSight = [&](const glm::dvec3& p) {
        return lens_.isInFront(p) && lens_.rect.contains(lens_.toPixel(p));
    };
    if (std::ranges::all_of(atFar, isInSight))
        addPolyline(atFar, true, {{}, {}, pen.color.faded(0.45), 1.1F, 0, far >= near + reach, false, false});
    return {};
}

void Stage::addLayer(const Ref<Layer>& layer, double presence, std::optional<size_t> line, bool glow) {
    Primitives& staged = pane_.staged;
    const std::array firsts{staged.arrows.size(), staged.strokes.size(), staged.dots.size(),
                            staged.faces.size(),  staged.solids.size(),  staged.meshes.size()};
    const Primitives& own = layer->primitives;
    if (own.isBulk()) {
        if (presence > 0.5) pane_.bulk.emplace_back(layer, &own);
    } else {
        append(staged.arrows, own.arrows);
        append(staged.strokes, own.strokes);
        append(staged.dots, own.dots);
        append(staged.faces, own.faces);
        append(staged.solids, own.solids);
        append(staged.meshes, own.meshes);
        constexpr size_t mostOutlined = 400;
        for (size_t i = 0; i < layer->outlinePens.size() && firsts[4] < mostOutlined; ++i)
            addOutlines(own.solids[i], layer->outlinePens[i]);
    }
    const size_t firstLabel = labels.size();
    for (const Label& label : layer->labels) {
        const bool isOwn = &label == &layer->labels.back() && layer->labels.size() == 1;
        labels.push_back({label, LabelRequest::Rank::Named, isOwn ? line : std::nullopt,
                          64 + line.value_or(0) * 8191 + labels.size() - firstLabel});
    }
    std::vector<std::vector<Anchor>> arcAnchors;
    for (const Arc& arc : layer->arcs) arcAnchors.push_back(addArc(arc));
    for (LabelRequest& label : std::span(labels).subspan(firstLabel)) {
        if (label.arc) label.anchors = arcAnchors[*label.arc];
    }
    for (const Pointer& pointer : layer->pointers)
        staged.arrows.push_back(
            {{pointer.from, pointer.from + pointer.direction * (52 * lens_.pixelAt(pointer.from)), pointer.color, 2}});
    for (const Bar& bar : layer->bars) addBar(bar);
    for (const Endless& endless : layer->endless) {
        const auto anchors = std::visit([&](const auto& form) { return addEndless(form, endless.pen); }, endless.form);
        if (endless.label && *endless.label < layer->labels.size())
            append(labels[firstLabel + *endless.label].anchors, anchors);
    }

    fadeFrom(staged.arrows, firsts[0], presence);
    fadeFrom(staged.strokes, firsts[1], presence);
    fadeFrom(staged.dots, firsts[2], presence);
    fadeFrom(staged.faces, firsts[3], presence);
    fadeFrom(staged.solids, firsts[4], presence);
    fadeFrom(staged.meshes, firsts[5], presence);
    fadeFrom(labels, firstLabel, presence);
    if (!glow) return;
    const auto addGlow = [&](const Stroke& of, float width) {
        pane_.backdrop.push_back({of.from, of.to, of.color.mixed(theme_.background, 0.75).withOpacity(1), width + 9});
    };
    for (const Arrow& arrow : std::span(staged.arrows).subspan(firsts[0])) addGlow(arrow, arrow.width);
    for (const Stroke& stroke : std::span(staged.strokes).subspan(firsts[1])) addGlow(stroke, stroke.width - 2);
    for (const Dot& dot : std::span(staged.dots).subspan(firsts[2]))
        addGlow({dot.at, dot.at, dot.color}, 2 * dot.radius);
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
