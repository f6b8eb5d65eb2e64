#include "picture/lens.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace vecscope {
namespace {

/// Rebuilds a scene's camera from the rays of its corners, so that any convention or off-centre frustum will do.
bool lookThrough(Lens& lens, const Camera& camera) {
    const Rect& viewport = camera.viewport;
    const double top = camera.convention.mouseFromBottom ? 1 : 0;
    const auto cornerAt = [&](double u, double v) {
        return unproject(camera, viewport.origin + viewport.size * glm::dvec2(u, v));
    };
    const auto topLeft = cornerAt(0, top);
    const auto topRight = cornerAt(1, top);
    const auto bottomLeft = cornerAt(0, 1 - top);
    if (!topLeft || !topRight || !bottomLeft) return false;
    const glm::dvec3 across = topRight->near - topLeft->near;
    const glm::dvec3 upwards = topLeft->near - bottomLeft->near;
    const glm::dvec3 normal = glm::normalize(glm::cross(across, upwards));
    if (!std::isfinite(normal.x + normal.y + normal.z)) return false;

    lens.basis = {glm::normalize(across), glm::normalize(upwards),
                  glm::dot(normal, topLeft->ray.direction) < 0 ? normal : -normal};
    lens.eye = camera.eye();
    lens.isPerspective = camera.isPerspective;
    const glm::dvec2 size =
        viewport.size * std::min(lens.rect.size.x / viewport.size.x, lens.rect.size.y / viewport.size.y);
    lens.rect = {lens.rect.center() - size / 2.0, size};
    lens.focal = size / glm::dvec2(glm::length(across), glm::length(upwards)) *
                 (lens.isPerspective ? lens.toView(topLeft->near).z : 1);
    lens.center += lens.rect.origin - lens.toPixel(topLeft->near);
    return true;
}

} // namespace

glm::dmat3 Viewpoint::groundFrame() const {
    const glm::dmat3 axes(1);
    const int up = projection == Projection::Flat ? 2 : upAxis;
    return {axes[(up + 1) % 3], axes[(up + 2) % 3], axes[up]};
}

glm::dmat3 Viewpoint::basis() const {
    if (projection == Projection::Flat) return glm::dmat3(1);
    const glm::dvec3 outwards{std::cos(yaw), std::sin(yaw), 0};
    const glm::dvec3 upwards{0, 0, 1};
    const glm::dvec3 right{-outwards.y, outwards.x, 0};
    return groundFrame() * glm::dmat3(leftHanded ? -right : right,
                                      upwards * std::cos(pitch) - outwards * std::sin(pitch),
                                      outwards * std::cos(pitch) + upwards * std::sin(pitch));
}

void Viewpoint::placeEye(const glm::dvec3& eye) {
    const glm::dvec3 offset = (eye - target) * stretch * groundFrame();
    const double level = std::hypot(offset.x, offset.y);
    if (level == 0 && offset.z == 0) return;
    distance = std::hypot(level, offset.z);
    yaw = level > 0 ? std::atan2(offset.y, offset.x) : -std::numbers::pi / 2;
    pitch = std::atan2(offset.z, level);
}

Lens::Lens(const Viewpoint& viewpoint, const Rect& pane)
    : distance(viewpoint.distance), center(pane.center()), rect(pane) {
    if (viewpoint.through && lookThrough(*this, *viewpoint.through)) return;
    eye = viewpoint.eye();
    basis = viewpoint.basis();
    stretch = viewpoint.stretch;
    isPerspective = viewpoint.projection == Projection::Perspective;
    focal = glm::dvec2(pane.size.y / 2 / std::tan(viewpoint.fov / 2) / (isPerspective ? 1 : distance));
}

glm::dvec3 Lens::toWorld(const glm::dvec2& pixel, double depth) const {
    const glm::dvec2 offset = (pixel - center) / focal * (isPerspective ? depth : 1);
    return eye + basis * glm::dvec3(offset.x, -offset.y, -depth) / stretch;
}

glm::dvec3 Lens::towardsViewer(const glm::dvec3& world) const {
    if (isPerspective && world != eye) return glm::normalize(eye - world);
    return stretch == glm::dvec3(1) ? basis[2] : glm::normalize(basis[2] / stretch);
}

Lens Lens::ofStretchedWorld() const {
    Lens plain = *this;
    plain.eye *= stretch;
    plain.stretch = glm::dvec3(1);
    return plain;
}

std::optional<glm::dvec2> Lens::visibleRange(const glm::dvec3& origin, const glm::dvec3& direction, glm::dvec2 range,
                                             double marginPx) const {
    const glm::dvec3 start = toView(origin);
    const glm::dvec3 pace = direction * stretch * basis * glm::dvec3(1, 1, -1);
    if (!std::isfinite(glm::dot(start + pace, glm::dvec3(1)))) return std::nullopt;
    const auto keepWhere = [&](const glm::dvec3& weights, double constant) {
        const double atStart = glm::dot(weights, start) + constant;
        const double rate = glm::dot(weights, pace);
        if (rate > 0) range.x = std::max(range.x, -atStart / rate);
        else if (rate < 0) range.y = std::min(range.y, -atStart / rate);
        else if (atStart < 0) range = {1, 0};
    };
    keepWhere({0, 0, 1}, -nearDepth());
    keepWhere({0, 0, -1}, 100 * distance);
    const glm::dvec2 before = (center - rect.origin + marginPx) / focal;
    const glm::dvec2 after = (rect.origin + rect.size - center + marginPx) / focal;
    for (const glm::dvec3& side : {glm::dvec3(1, 0, before.x), glm::dvec3(-1, 0, after.x), glm::dvec3(0, -1, before.y),
                                   glm::dvec3(0, 1, after.y)}) {
        keepWhere({side.x, side.y, isPerspective ? side.z : 0}, isPerspective ? 0 : side.z);
    }
    return range.x <= range.y && std::isfinite(range.y - range.x) ? std::optional(range) : std::nullopt;
}

std::optional<Camera> Lens::camera() const {
    glm::dmat4 view(glm::transpose(basis));
    for (int axis = 0; axis < 3; ++axis) view[axis] *= stretch[axis];
    view[3] = glm::dvec4(-(eye * stretch * basis), 1);
    const double near = isPerspective ? nearDepth() : -distance;
    glm::dmat4 projection = isPerspective ? perspective(1, 1, near, 100 * distance, false, openGl)
                                          : orthographic({-1, -1, near}, {1, 1, 100 * distance}, false, openGl);
    const glm::dvec2 shift = (center - rect.center()) / rect.size * glm::dvec2(2, -2);
    projection[0].x = 2 * focal.x / rect.size.x;
    projection[1].y = 2 * focal.y / rect.size.y;
    projection[isPerspective ? 2 : 3] += glm::dvec4(isPerspective ? -shift : shift, 0, 0);
    return makeCamera(view, projection, rect, openGl);
}

} // namespace vecscope
