#include "figure/depict/sketch.hpp"

#include "figure/depict/cloud.hpp"
#include "geometry/curved/locus.hpp"
#include "geometry/mesh/even_odd_fill.hpp"

#include <fmt/format.h>
#include <glm/matrix.hpp>

#include <numbers>
#include <utility>

namespace vecscope {

bool isFinite(const glm::dvec3& point) {
    // Beyond this, the squares that framing and clipping take would overflow.
    constexpr double largest = 1e150;
    return std::abs(point.x) + std::abs(point.y) + std::abs(point.z) < largest;
}

void Sketch::frameAlso(const glm::dvec3& point) {
    constexpr size_t keptInFull = 1024;
    if (!isFinite(point)) return;
    auto& extent = layer_.extent;
    layer_.leavesThePlane =
        layer_.leavesThePlane || std::abs(point.z) > 1e-12 * (std::abs(point.x) + std::abs(point.y));
    if (!widensPicture) return;
    // An ever thinner sample and the six extremes say enough about a crowd's outline.
    ++framed_;
    if (framed_ <= keptInFull || framed_ % (framed_ / 256) == 0) extent.push_back(point);
    if (framed_ == keptInFull) {
        for (size_t& extreme : extremes_) {
            extreme = extent.size();
            extent.push_back(point);
        }
    }
    for (int i = 0; i < 6 && framed_ > keptInFull; ++i) {
        glm::dvec3& extreme = extent[extremes_[i]];
        if ((point[i / 2] > extreme[i / 2]) == (i % 2 == 0)) extreme = point;
    }
}

void Sketch::frameIfNear(const glm::dvec3& point) {
    if (!isFinite(point)) return;
    layer_.leavesThePlane = layer_.leavesThePlane || point.z != 0;
    if (layer_.softExtent.size() < 1024) layer_.softExtent.push_back(point);
}

void Sketch::offer(const Anchor& anchor) {
    if (anchors.size() < 8 && isFinite(anchor.at) && isFinite(anchor.from)) anchors.push_back(anchor);
}

Stroke Sketch::strokeOf(const glm::dvec3& from, const glm::dvec3& to, double usualWidth, double weight) const {
    double thinning = 1;
    if (items_ > 30) thinning = 0.6;
    if (items_ > 3000) thinning = 0.33;
    const double width = pen.width.value_or(std::max(usualWidth * thinning, 1.0)) * weight;
    return {.from = from,
            .to = to,
            .color = pen.color.withOpacity(pen.opacity.value_or(1)),
            .width = static_cast<float>(width),
            .dashed = pen.dashed};
}

Color Sketch::fill(double usualOpacity) const {
    // A solid fill is paler than its outline and label, which must stand out against it.
    const double opacity = pen.opacity.value_or(isCrowd() && usualOpacity > 0.15 ? 1 : usualOpacity);
    if (pen.isExact) return pen.color.withOpacity(opacity);
    return pen.color.mixed(theme_.background, (theme_.isDark ? 0.3 : 0.48) * opacity * opacity).withOpacity(opacity);
}

void Sketch::arrow(const glm::dvec3& from, const glm::dvec3& to, double weight) {
    if (!isFinite(from) || !isFinite(to)) return;
    if (glm::distance(from, to) == 0) return dot(to, 0.8);
    layer_.primitives.arrows.push_back({strokeOf(from, to, 3.4, weight)});
    frameAlso(from);
    frameAlso(to);
    // At the tip of an arrow that joins two places, its name would read as that of the place.
    const bool isFree = from == glm::dvec3(0) && !joinsPlaces;
    if (isFree) offer({to, from});
    for (const double share : isFree ? std::array{0.8, 0.6, 0.45} : std::array{0.55, 0.4, 0.72})
        offer({from + (to - from) * share, from + (to - from) * share});
    if (!isFree) offer({to, from});
}

void Sketch::stroke(const glm::dvec3& from, const glm::dvec3& to, double weight) {
    polyline(std::array{from, to}, false, weight);
}

void Sketch::polyline(std::span<const glm::dvec3> points, bool closed, double weight) {
    for (size_t i = 0; i < points.size(); ++i) {
        frameAlso(points[i]);
        const glm::dvec3& next = points[(i + 1) % points.size()];
        if ((i + 1 == points.size() && !closed) || !isFinite(points[i]) || !isFinite(next)) continue;
        layer_.primitives.strokes.emplace_back(strokeOf(points[i], next, 2.4, weight)).continues = i > 0;
    }
}

void Sketch::guide(const glm::dvec3& from, const glm::dvec3& to) {
    const Pen savedPen = std::exchange(pen, {.color = pen.color, .opacity = 0.85, .width = 1.4, .dashed = true});
    stroke(from, to);
    pen = savedPen;
}

void Sketch::dot(const glm::dvec3& at, double weight) {
    if (!isFinite(at)) return;
    const Stroke style = strokeOf(at, at, 3.4, weight);
    layer_.primitives.dots.push_back({at, style.color, 1.6F * style.width, items_ <= mostSeparateDots});
    frameAlso(at);
    offer({at, at});
}

void Sketch::face(std::vector<glm::dvec3> outline, double usualOpacity) {
    if (!std::ranges::all_of(outline, isFinite)) return;
    glm::dvec3 middle(0);
    for (const glm::dvec3& corner : outline) middle += corner / static_cast<double>(outline.size());
    // A circle's middle is usually taken, and its name belongs on its rim.
    if (outline.size() < 20) offer({middle, middle, 0, true});
    for (size_t i = 0; i < outline.size(); i += 1 + outline.size() / 6)
        offer({(outline[i] + outline[(i + 1) % outline.size()]) / 2.0, middle});

    const Pen savedPen = pen;
    pen.opacity.reset();
    if (items_ <= 3000) polyline(outline, true, savedPen.width ? 1 : 0.7);
    else std::ranges::for_each(outline, [&](const glm::dvec3& corner) { frameAlso(corner); });
    pen = savedPen;
    if (fill(usualOpacity).a == 0) return;
    const bool isConvex = outline.size() <= 3 || isConvexOutline(outline);
    std::vector<glm::dvec3> triangles = isConvex ? std::vector<glm::dvec3>() : evenOddFill(outline);
    if (isConvex || !triangles.empty())
        layer_.primitives.faces.push_back({std::move(outline), fill(usualOpacity), std::move(triangles)});
}

void Sketch::addSolid(Solid solid) {
    for (int column = 0; column < 4; ++column) {
        if (!isFinite(solid.worldFromLocal[column])) return;
    }
    layer_.primitives.solids.push_back(std::move(solid));
    const Pen outlinePen{.color = pen.color, .width = pen.width, .dashed = pen.dashed};
    layer_.outlinePens.resize(isCrowd() ? 0 : layer_.primitives.solids.size(), outlinePen);
}

void Sketch::solid(Solid::Kind kind, const glm::dmat4& worldFromLocal, double usualOpacity, double stretch) {
    Solid solid{kind, glm::dmat4x3(worldFromLocal), fill(usualOpacity), stretch};
    // A mirror would turn the faces inside out. Each model is its own mirror image in x, so mirroring it again is free.
    if (glm::determinant(glm::dmat3(worldFromLocal)) < 0) {
        if (!solid.revolution()) solid.worldFromLocal[3] += solid.worldFromLocal[0];
        solid.worldFromLocal[0] = -solid.worldFromLocal[0];
    }
    addSolid(std::move(solid));
}

void Sketch::polyhedron(Polyhedron inWorld, double usualOpacity) {
    if (!std::ranges::all_of(inWorld.points, isFinite)) return;
    // Like the other models, it gets a size of about 1 around its own origin.
    const glm::dvec3 center = inWorld.center();
    double size = 0;
    for (const glm::dvec3& point : inWorld.points) size = std::max(size, glm::distance(point, center));
    if (size == 0) return dot(center);
    for (glm::dvec3& point : inWorld.points) point = (point - center) / size;
    glm::dmat4x3 worldFromLocal(size);
    worldFromLocal[3] = center;
    addSolid({.kind = Solid::Kind::Polyhedron,
              .worldFromLocal = worldFromLocal,
              .color = fill(usualOpacity),
              .ownModel = std::make_shared<const Polyhedron>(std::move(inWorld))});
}

void Sketch::mesh(const std::shared_ptr<const TriangleMesh>& mesh, const glm::dmat4& worldFromLocal) {
    const PlacedMesh placed{mesh, glm::dmat4x3(worldFromLocal), fill(1)};
    layer_.primitives.meshes.push_back(placed);
    for (const glm::dvec3& vertex : mesh->extentSamples()) frameAlso(placed.worldFromLocal * glm::dvec4(vertex, 1));
}

void Sketch::angle(const glm::dvec3& corner, const glm::dvec3& a, const glm::dvec3& b, bool directed,
                   const glm::dvec3& axis) {
    const double shortest = std::min(glm::length(a), glm::length(b));
    if (!(shortest > 0) || !isFinite(corner) || !isFinite(a) || !isFinite(b)) return;
    const glm::dvec3 start = glm::normalize(a);
    const glm::dvec3 end = glm::normalize(b);
    glm::dvec3 across = end - start * glm::dot(start, end);
    const double angle = std::atan2(glm::length(across), glm::dot(start, end));
    if (glm::length(across) < 1e-9) across = glm::cross(axis, start);
    across = glm::length(across) < 1e-9 ? perpendicularTo(start) : glm::normalize(across);
    layer_.arcs.push_back({.center = corner,
                           .start = start,
                           .towards = across,
                           .angle = angle,
                           .longestRadius = 0.5 * shortest,
                           .color = pen.color,
                           .directed = directed,
                           .width = pen.width.value_or(1.8)});
    frameAlso(corner);
}

void Sketch::pointer(const glm::dvec3& from, const glm::dvec3& direction) {
    if (isFinite(from) && isFinite(direction) && !isCrowd()) layer_.pointers.push_back({from, direction, pen.color});
}

void Sketch::curved(const Curved& shape) {
    const size_t most = shape.isSurface() ? 24 : 500;
    if (layer_.endless.size() >= most) {
        if (layer_.problems.empty())
            layer_.problems.push_back(
                {.message = fmt::format("only the first {} are drawn, which is the limit of a line", most),
                 .severity = Severity::Warning});
        return;
    }
    if (!isFinite(shape.focus().min) || !isFinite(shape.focus().max)) return;
    layer_.leavesThePlane = layer_.leavesThePlane || shape.leavesThePlane();
    // The surfaces of a list often lie within each other, as level sets do.
    const Color color = fill(items_ > 1 ? 0.25 : 1);
    int fineness = items_ > (shape.isSurface() ? 4 : 30) ? 32 : 48;
    // A parameter often runs a whole turn, which needs more cells than a side of a box does.
    if (items_ == 1 && shape.locus->parametric() != nullptr) fineness = 72;
    endless(std::make_shared<const CurvedFigure>(shape, color, fineness));
    layer_.endless.back().pen.width = strokeOf({}, {}, shape.isSurface() ? 1.6 : 2.4, 1).width;
}

void Sketch::endless(decltype(Endless::form) form) {
    const auto* linear = std::get_if<Linear>(&form);
    const auto* plane = std::get_if<Plane>(&form);
    const bool isSound = linear != nullptr ? isFinite(linear->origin) && isFinite(linear->direction)
                                           : plane == nullptr || (isFinite(plane->point) && isFinite(plane->normal));
    // It keeps its place in the list, for its label, as a line with no direction, which is never in view.
    if (!isSound) form = Linear::ray({}, {});
    Pen endlessPen = pen;
    endlessPen.width = strokeOf({}, {}, 2, 1).width;
    layer_.endless.push_back(
        {form, endlessPen, layer_.endless.empty() ? std::optional(layer_.labels.size()) : std::nullopt});
}

} // namespace vecscope
