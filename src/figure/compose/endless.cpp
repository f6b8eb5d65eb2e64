// What is shown of things that reach beyond any picture: rays, lines, planes, all of space, and a camera's view.

#include "figure/compose/staging.hpp"

#include <cassert>

namespace vecscope {

std::vector<Anchor> Stage::addEndless(const Linear& linear, const Pen& pen) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    if (glm::length(linear.direction) == 0) return {};
    const auto pointAt = [&](double t) { return linear.origin + linear.direction * t; };
    // Towards its vanishing point a line would end in the middle of the picture, so it ends well behind the scene.
    const double farthest =
        4 * (lens_.distance + glm::distance(linear.origin, view_.viewpoint.target)) / glm::length(linear.direction);
    const double highest = lens_.isPerspective ? farthest : infinity;
    const double lowest = linear.kind == Linear::Kind::Line ? -highest : 0;
    // Seen end on, as a camera sees its own rays, it is a dot.
    const glm::dvec3 ahead = pointAt(lens_.distance / 4 / glm::length(linear.direction));
    const glm::dvec3 beyond = pointAt(lens_.distance / glm::length(linear.direction));
    if (lens_.isInFront(ahead) && lens_.isInFront(beyond) &&
        glm::distance(lens_.toPixel(ahead), lens_.toPixel(beyond)) < 1.5) {
        pane_.staged.dots.push_back({ahead, pen.color, 6});
        return {{ahead, ahead}};
    }
    const auto range = lens_.visibleRange(linear.origin, linear.direction, {lowest, highest});
    if (!range) return {};
    addPolyline(std::array{pointAt(range->x), pointAt(range->y)}, false, strokeWith(pen, 2));

    std::vector<Anchor> anchors;
    const auto inner = lens_.visibleRange(linear.origin, linear.direction, *range, -50);
    for (const double share : {0.9, 0.1, 0.7, 0.3, 0.5}) {
        if (!inner) break;
        // Shares of the length on screen, where equal steps of t crowd towards the far end.
        const double near = lens_.isPerspective ? lens_.toView(pointAt(inner->x)).z : 1;
        const double far = lens_.isPerspective ? lens_.toView(pointAt(inner->y)).z : 1;
        const glm::dvec3 point =
            pointAt(inner->x + (inner->y - inner->x) * share * near / (share * near + (1 - share) * far));
        anchors.push_back({point, point});
    }
    return anchors;
}

std::vector<Anchor> Stage::addEndless(const Plane& plane, const Pen& pen) {
    if (view_.viewpoint.projection == Projection::Flat && std::abs(plane.normal.z) == 1) {
        // Seen from the front, a plane fills the pane.
        const Rect& rect = pane_.lens.rect;
        const auto pointAt = [&](double x, double y) {
            return glm::dvec3(
                glm::dvec2(pane_.lens.toWorld(rect.origin + rect.size * glm::dvec2(x, y), pane_.lens.distance)),
                plane.point.z);
        };
        pane_.staged.faces.push_back({{pointAt(0, 0), pointAt(0, 1), pointAt(1, 1), pointAt(1, 0)},
                                      pen.color.withOpacity(pen.opacity.value_or(0.1))});
        return {{.at = pointAt(0.85, 0.1), .centered = true},
                {.at = pointAt(0.15, 0.1), .centered = true},
                {.at = pointAt(0.85, 0.9), .centered = true}};
    }
    assert(patches);
    std::vector<glm::dvec3> outline = patches->outlineOf(plane);
    const glm::dvec3 center = (outline[0] + outline[2]) / 2.0;
    addPolyline(outline, true,
                {.color = pen.color.faded(0.8), .width = 1.3F, .dashed = pen.dashed, .showsWhenHidden = false});
    std::vector<Anchor> anchors;
    for (const glm::dvec3& corner : outline) anchors.push_back({corner, center});
    for (const glm::dvec3& corner : outline)
        anchors.push_back({.at = glm::mix(corner, center, 0.25), .from = center, .centered = true});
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
    addOutlines(box, {.color = pen.color, .opacity = 0.6, .width = 1});
    std::vector<Anchor> anchors;
    for (const glm::dvec3& point : cornersOf(Aabb{corner, corner + size}))
        anchors.insert(anchors.begin(), {point, box.center()});
    return anchors;
}

void Stage::addArrowOnScreen(const CameraOutline& outline, const Pen& pen) {
    const Camera& camera = outline.camera;
    // It lies just beyond the nearest depth that is drawn, so that nothing hides it.
    const auto onScreen = [&](const glm::dvec2& pixel) {
        glm::dvec2 share = (pixel - camera.viewport.origin) / camera.viewport.size;
        if (camera.convention.mouseFromBottom) share.y = 1 - share.y;
        return lens_.toWorld(lens_.rect.origin + lens_.rect.size * share,
                             lens_.nearDepth() * (lens_.isPerspective ? 4 : 0.02));
    };
    pane_.staged.arrows.push_back({{onScreen(*outline.pixel), onScreen(*outline.arrowTo), pen.color, 2}});
}

std::vector<Anchor> Stage::addEndless(const CameraOutline& outline, const Pen& pen) {
    const Camera& camera = outline.camera;
    // A pane that looks through the camera shows only the arrow, and any other pane shows all but that.
    if (view_.viewpoint.through && view_.viewpoint.through->view == camera.view) {
        if (outline.pixel && outline.arrowTo) addArrowOnScreen(outline, pen);
        return {};
    }
    if (outline.arrowTo) return {};
    const auto middle = unproject(camera, camera.viewport.center());
    if (!middle) return {};
    const glm::dvec3 forward = glm::normalize(glm::dvec3(camera.inverseView[2]));
    const auto depthOf = [&](const glm::dvec3& p) { return std::abs(glm::dot(p - camera.eye(), forward)); };
    const double reach = 0.9 * glm::distance(view_.stage.min, view_.stage.max);
    const double near = depthOf(middle->near);
    const double far = middle->far ? std::min(depthOf(*middle->far), near + reach) : near + reach;
    // The true near plane is usually too small to see, so a screen stands farther out as well.
    const double screen = camera.isPerspective && near < 0.12 * far ? 0.22 * far : near;
    const auto pointAt = [&](const glm::dvec2& pixel, double depth) {
        const Unprojection through = unproject(camera, pixel).value_or(*middle);
        return outline.stretch *
               (through.near +
                through.ray.direction * ((depth - near) / std::abs(glm::dot(through.ray.direction, forward))));
    };
    if (outline.pixel) {
        pane_.staged.dots.push_back({pointAt(*outline.pixel, near), pen.color, 3});
        pane_.staged.dots.push_back({pointAt(*outline.pixel, screen), pen.color, 4.5F});
        return {};
    }
    const auto rectangle = [&](double depth) {
        std::vector<glm::dvec3> corners;
        for (const glm::dvec2 share : {glm::dvec2(0, 0), {1, 0}, {1, 1}, {0, 1}})
            corners.push_back(pointAt(camera.viewport.origin + camera.viewport.size * share, depth));
        return corners;
    };
    for (const double depth : screen == near ? std::vector{near} : std::vector{near, screen}) {
        addPolyline(rectangle(depth), true, {.color = pen.color, .width = 1.6F, .dashed = depth != near});
        pane_.staged.faces.push_back({rectangle(depth), pen.color.withOpacity(depth == near ? 0.4 : 0.14)});
    }
    const auto atScreen = rectangle(screen);
    const auto atFar = rectangle(far);
    Stroke faint{.color = pen.color.faded(0.45), .width = 1.1F, .showsWhenHidden = false};
    for (size_t i = 0; i < 4; ++i) {
        if (camera.isPerspective)
            pane_.staged.strokes.push_back({camera.eye() * outline.stretch, atScreen[i], pen.color, 1.4F});
        addPolyline(std::array{atScreen[i], atFar[i]}, false, faint);
    }
    // The far end is dashed where it is cut short of the far plane. Only part of it would look like stray lines.
    faint.dashed = far >= near + reach;
    const auto isInSight = [&](const glm::dvec3& p) {
        return lens_.isInFront(p) && lens_.rect.contains(lens_.toPixel(p));
    };
    if (std::ranges::all_of(atFar, isInSight)) addPolyline(atFar, true, faint);
    return {};
}

} // namespace vecscope
