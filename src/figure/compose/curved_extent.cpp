#include "figure/compose/curved_extent.hpp"

#include "geometry/curved/locus.hpp"
#include "geometry/shapes/measures.hpp"

#include <numbers>

namespace vecscope {
namespace {

Aabb enlarged(const Aabb& box, const glm::dvec3& factors) {
    const glm::dvec3 middle = (box.min + box.max) / 2.0;
    const glm::dvec3 half = (box.max - box.min) / 2.0 * factors;
    return {middle - half, middle + half};
}

/// The box with no side shorter than this share of the longest.
Aabb thickened(const Aabb& box, double share) {
    const glm::dvec3 size = box.max - box.min;
    const glm::dvec3 extra = glm::max(share * std::max({size.x, size.y, size.z}) - size, 0.0) / 2.0;
    return {box.min - extra, box.max + extra};
}

/// A box that holds all of a bounded shape, with room to spare.
Aabb boxAround(const Aabb& focus) { return enlarged(thickened(focus, 0.05), glm::dvec3(1.25)); }

bool holds(const Aabb& outer, const Aabb& inner) {
    return glm::all(glm::lessThanEqual(outer.min, inner.min)) && glm::all(glm::lessThanEqual(inner.max, outer.max));
}

/// A few hundred points, with some of each edge and the farthest along each axis.
std::vector<glm::dvec3> samplesOf(const Curved& shape, const Aabb& box) {
    constexpr int coarse = 16;
    const Tessellation mesh = shape.tessellate(box, coarse);
    std::vector<glm::dvec3> all;
    for (const auto& corners : mesh.triangles) {
        for (const std::uint32_t corner : corners) all.push_back(mesh.positions[corner]);
    }
    for (const PointChain& chain : mesh.curves) all.insert(all.end(), chain.begin(), chain.end());
    std::vector<glm::dvec3> samples;
    for (size_t i = 0; i < all.size(); i += 1 + all.size() / 300) samples.push_back(all[i]);
    for (const PointChain& chain : mesh.boundaries) {
        for (size_t i = 0; i < chain.size(); i += 1 + chain.size() / 64) samples.push_back(chain[i]);
    }
    for (int axis = 0; axis < 3 && !all.empty(); ++axis) {
        const auto [least, most] = std::minmax_element(
            all.begin(), all.end(), [&](const glm::dvec3& a, const glm::dvec3& b) { return a[axis] < b[axis]; });
        samples.insert(samples.end(), {*least, *most});
    }
    return samples;
}

bool isUprightSaddle(const Curved& shape) {
    const Quadric* quadric = shape.locus->quadric();
    return quadric != nullptr && quadric->kind == Quadric::Kind::HyperbolicParaboloid &&
           std::abs(quadric->axes[2].z) > 1 - 1e-9;
}

/// A saddle is known by its edges, so it is shown over a square so small that none of them is cut off.
Aabb boxOfSaddle(const Curved& saddle, const Aabb& focus) {
    constexpr double tall = 64;
    const std::vector<glm::dvec3> uncut = samplesOf(saddle, enlarged(focus, {1, 1, tall}));
    if (uncut.empty()) return focus;
    const double height = boundsOf(uncut).max.z - boundsOf(uncut).min.z;
    const double share = std::min(std::sqrt(0.55 * (focus.max.z - focus.min.z) / height), 1.0);
    return enlarged(focus, {share, share, 1});
}

/// Over given ranges a graph shows all its values, unless they seem to have no end.
std::vector<glm::dvec3> samplesOverRanges(const Curved& shape, const Aabb& box, int freeAxis) {
    for (const double factor : {1.0, 8.0, 64.0, 512.0, 4096.0, 32768.0}) {
        glm::dvec3 factors(1);
        factors[freeAxis] = factor;
        const Aabb tall = enlarged(box, factors);
        std::vector<glm::dvec3> samples = samplesOf(shape, tall);
        if (samples.empty()) continue;
        const Aabb found = boundsOf(samples);
        const Aabb inner = enlarged(tall, glm::dvec3(0.9));
        if (found.min[freeAxis] > inner.min[freeAxis] && found.max[freeAxis] < inner.max[freeAxis]) return samples;
    }
    return samplesOf(shape, box);
}

} // namespace

std::vector<glm::dvec3> pointsToFrame(const Curved& shape, const PaneSettings& settings, bool hasSlider) {
    const Aabb focus = shape.focus();
    Aabb box = shape.isBounded() ? boxAround(focus) : focus;
    if (isUprightSaddle(shape)) box = boxOfSaddle(shape, focus);
    for (int axis = 0; axis < 3; ++axis) {
        if (const auto& range = settings.ranges.at(axis)) {
            box.min[axis] = range->x;
            box.max[axis] = range->y;
        }
    }
    const int heightAxis = shape.isSurface() ? 2 : 1;
    if (!shape.isBounded() && settings.ranges[0] && settings.ranges.at(heightAxis - 1) &&
        !settings.ranges.at(heightAxis))
        return samplesOverRanges(shape, box, heightAxis);

    std::vector<glm::dvec3> points = samplesOf(shape, box);
    // An equation that has no points yet may get some from a slider.
    if (points.empty()) return cornersOf(focus);
    // A slider may open an ellipsoid into a hyperboloid, which needs room beyond its waist.
    if (hasSlider && shape.isBounded() && shape.locus->quadric() != nullptr) {
        const Aabb room = enlarged(focus, glm::dvec3(shape.isSurface() ? 1.5 : 1.2));
        for (int axis = 0; axis < 3; ++axis) {
            for (const glm::dvec3& end : {room.min, room.max})
                points.emplace_back((room.min + room.max) / 2.0)[axis] = end[axis];
        }
    }
    return points;
}

std::vector<glm::dvec3> roomForQuadrics(std::span<const Ref<Layer>> layers, const Aabb& stage) {
    const auto isQuadric = [](const Endless& endless) {
        const auto* figure = std::get_if<Ref<CurvedFigure>>(&endless.form);
        return figure != nullptr && (*figure)->shape().isSurface() && (*figure)->shape().locus->quadric() != nullptr;
    };
    if (std::ranges::none_of(layers,
                             [&](const Ref<Layer>& layer) { return std::ranges::any_of(layer->endless, isQuadric); }))
        return {};
    constexpr int pointsARim = 8;
    std::vector<glm::dvec3> points;
    for (int i = 0; i < 2 * pointsARim; ++i) {
        const double angle = 2 * std::numbers::pi * i / pointsARim;
        const glm::dvec3 onRim(std::cos(angle), std::sin(angle), i < pointsARim ? -1 : 1);
        points.push_back(glm::mix(stage.min, stage.max, (onRim + 1.0) / 2.0));
    }
    return points;
}

Aabb boxToDraw(const Curved& shape, const View& view, const Lens& lens, const glm::dvec3& stretch) {
    const Aabb focus{shape.focus().min * stretch, shape.focus().max * stretch};
    const Aabb whole = boxAround(focus);
    Aabb box = view.stage;
    if (view.viewpoint.projection == Projection::Flat && !view.viewpoint.through) {
        const Aabb window = enlarged(flatWindowOf(lens), glm::dvec3(1.04));
        const double depth = shape.leavesThePlane() ? glm::distance(window.min, window.max) : 0;
        box = {{window.min.x, window.min.y, std::min(box.min.z, 0.0) - depth},
               {window.max.x, window.max.y, std::max(box.max.z, 0.0) + depth}};
    } else if (view.hasRanges) {
        // Only a sampled extreme could otherwise fall just outside.
        box = enlarged(thickened(box, 0.01), glm::dvec3(1 + 1e-9));
    } else if (shape.isBounded() &&
               (shape.locus->parametric() != nullptr || holds(enlarged(thickened(box, 1), glm::dvec3(2)), focus))) {
        box = whole;
    } else {
        box = enlarged(thickened(box, 0.7), glm::dvec3(1.02));
        if (isUprightSaddle(shape)) box = enlarged(box, {1, 1, 1.5});
    }
    // A small shape is tessellated for its own size.
    if (shape.isBounded() && holds(box, whole)) box = whole;
    return {box.min / stretch, box.max / stretch};
}

} // namespace vecscope
