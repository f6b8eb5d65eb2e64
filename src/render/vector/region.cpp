#include "render/vector/region.hpp"

#include <clipper.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <optional>

namespace vecscope {
namespace {

/// Clipper works in integers: this many to a pixel.
constexpr double gridSteps = 1024;

ClipperLib::Paths onGrid(const Region& region) {
    ClipperLib::Paths paths;
    for (const Ring& ring : region) {
        ClipperLib::Path& path = paths.emplace_back();
        for (const glm::dvec2& p : ring)
            path.emplace_back(std::llround(std::clamp(p.x, -1e9, 1e9) * gridSteps),
                              std::llround(std::clamp(p.y, -1e9, 1e9) * gridSteps));
    }
    return paths;
}

Region combined(ClipperLib::ClipType operation, const Region& a, const Region& b,
                ClipperLib::PolyFillType rule = ClipperLib::pftEvenOdd) {
    ClipperLib::Clipper clipper;
    clipper.AddPaths(onGrid(a), ClipperLib::ptSubject, true);
    clipper.AddPaths(onGrid(b), ClipperLib::ptClip, true);
    ClipperLib::Paths paths;
    clipper.Execute(operation, paths, rule);
    ClipperLib::CleanPolygons(paths, gridSteps / 200);
    Region result;
    for (const ClipperLib::Path& path : paths) {
        if (path.size() < 3) continue;
        Ring& ring = result.emplace_back();
        for (const ClipperLib::IntPoint& p : path)
            ring.emplace_back(static_cast<double>(p.X) / gridSteps, static_cast<double>(p.Y) / gridSteps);
    }
    return result;
}

/// Whether a corner is just where a curve was sampled.
bool isGentle(const glm::dvec2& before, const glm::dvec2& after) {
    const double shorter = std::min(glm::length(before), glm::length(after));
    const double longer = std::max(glm::length(before), glm::length(after));
    const double turn = std::abs(std::atan2(cross2(before, after), glm::dot(before, after)));
    return turn < 0.3 && longer < 2.5 * shorter && longer * turn / 8 < 0.2;
}

/// The cubic Bézier curve from the first point to the last, if it passes through the others. Its handles have the
/// length that best fits a circular arc, and a few Newton steps find its nearest place to each point.
std::optional<PathCommand> curveThrough(std::span<const glm::dvec2> points, const glm::dvec2& startTangent,
                                        const glm::dvec2& endTangent) {
    const double turn = std::atan2(cross2(startTangent, endTangent), glm::dot(startTangent, endTangent));
    const double handle = glm::distance(points.front(), points.back()) / (3 * std::pow(std::cos(turn / 4), 2));
    const PathCommand curve{PathCommand::Kind::Curve, points.back(), points.front() + startTangent * handle,
                            points.back() - endTangent * handle};
    const auto at = [&](double t) {
        const double s = 1 - t;
        return points.front() * (s * s * s) + curve.control1 * (3 * s * s * t) + curve.control2 * (3 * s * t * t) +
               curve.to * (t * t * t);
    };
    for (size_t i = 1; i + 1 < points.size(); ++i) {
        double t = static_cast<double>(i) / static_cast<double>(points.size() - 1);
        for (int step = 0; step < 3; ++step) {
            const glm::dvec2 pace = (at(t + 1e-3) - at(t)) * 1e3;
            t += glm::dot(points[i] - at(t), pace) / glm::dot(pace, pace);
        }
        if (!(glm::distance(points[i], at(t)) < 0.06)) return std::nullopt;
    }
    return curve;
}

} // namespace

Box2 Box2::around(std::span<const glm::dvec2> points, double margin) {
    Box2 box;
    for (const glm::dvec2& p : points) box = {glm::min(box.low, p - margin), glm::max(box.high, p + margin)};
    return box;
}

Region intersectionOf(const Region& a, const Region& b) { return combined(ClipperLib::ctIntersection, a, b); }
Region differenceOf(const Region& a, const Region& b) { return combined(ClipperLib::ctDifference, a, b); }
Region unionOf(const Region& pieces) { return combined(ClipperLib::ctUnion, pieces, {}, ClipperLib::pftNonZero); }

double signedArea(const Ring& ring) {
    double twice = 0;
    for (size_t i = 1; i + 1 < ring.size(); ++i) twice += cross2(ring[i] - ring[0], ring[i + 1] - ring[0]);
    return twice / 2;
}

bool isNegligible(const Region& region, double widthPx) {
    return std::ranges::all_of(region, [&](const Ring& ring) {
        const Box2 box = Box2::around(ring);
        return std::abs(signedArea(ring)) < widthPx * glm::distance(box.low, box.high);
    });
}

bool contains(const Region& region, const glm::dvec2& point) {
    bool inside = false;
    for (const Ring& ring : region) {
        for (size_t i = 0, before = ring.size() - 1; i < ring.size(); before = i++) {
            const bool rises = ring[i].y > point.y;
            if ((ring[before].y > point.y) != rises && (cross2(ring[before] - point, ring[i] - point) > 0) == rises)
                inside = !inside;
        }
    }
    return inside;
}

Ring convexHull(Ring points) {
    std::ranges::sort(points, {}, [](const glm::dvec2& p) { return std::pair(p.x, p.y); });
    Ring hull;
    for (int side = 0; side < 2 && !points.empty(); ++side) {
        const size_t start = hull.size();
        for (const glm::dvec2& p : points) {
            while (hull.size() >= start + 2 && cross2(hull.back() - hull[hull.size() - 2], p - hull.back()) <= 1e-9)
                hull.pop_back();
            hull.push_back(p);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

void clipToHalfPlane(const Ring& ring, const glm::dvec3& line, Ring& out) {
    out.clear();
    for (size_t i = 0, before = ring.size() - 1; i < ring.size(); before = i++) {
        const double from = glm::dot(line, glm::dvec3(ring[before], 1));
        const double to = glm::dot(line, glm::dvec3(ring[i], 1));
        if ((from >= 0) != (to >= 0)) out.push_back(glm::mix(ring[before], ring[i], from / (from - to)));
        if (to >= 0) out.push_back(ring[i]);
    }
}

void clipToConvex(Ring& ring, const Ring& window, double insetPx, Ring& scratch) {
    for (size_t i = 0, before = window.size() - 1; i < window.size() && !ring.empty(); before = i++) {
        const glm::dvec2 edge = window[i] - window[before];
        const double inset = insetPx * (std::abs(edge.x) + std::abs(edge.y));
        clipToHalfPlane(ring, {-edge.y, edge.x, cross2(window[before], edge) - inset}, scratch);
        ring.swap(scratch);
    }
    if (ring.size() < 3) ring.clear();
}

void appendPath(Path2& path, std::span<const glm::dvec2> points, bool closed) {
    constexpr size_t longestRun = 16;
    if (points.empty()) return;
    Ring all(points.begin(), points.end());
    if (closed) all.push_back(points[0]);
    const auto piece = [&](size_t i) { return all[i + 1] - all[i]; };
    const auto gentleAt = [&](size_t i) { return i > 0 && i + 1 < all.size() && isGentle(piece(i - 1), piece(i)); };
    // At the end of a run, the tangent turns on from the last piece by half of the turn before it.
    const auto tangentAt = [&](size_t i, bool atStart) {
        if (gentleAt(i))
            return glm::normalize(glm::normalize(piece(i - 1)) * glm::length(piece(i)) +
                                  glm::normalize(piece(i)) * glm::length(piece(i - 1)));
        return glm::normalize(3.0 * glm::normalize(piece(atStart ? i : i - 1)) -
                              glm::normalize(piece(atStart ? i + 1 : i - 2)));
    };
    path.push_back({PathCommand::Kind::Move, all[0]});
    for (size_t i = 0; i + 1 < all.size();) {
        size_t run = 1;
        while (run < longestRun && gentleAt(i + run)) ++run;
        std::optional<PathCommand> curve;
        for (; run > 1; run /= 2) {
            curve = curveThrough(std::span(all).subspan(i, run + 1), tangentAt(i, true), tangentAt(i + run, false));
            if (curve) break;
        }
        i += run;
        if (curve || !closed || i + 1 < all.size())
            path.push_back(curve.value_or(PathCommand{PathCommand::Kind::Line, all[i]}));
    }
    if (closed) path.push_back({PathCommand::Kind::Close});
}

Path2 pathOf(const Region& region) {
    Path2 path;
    for (const Ring& ring : region) appendPath(path, ring, true);
    return path;
}

} // namespace vecscope
