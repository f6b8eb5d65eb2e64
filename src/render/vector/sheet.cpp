// A smooth surface as vector art. A path for each triangle would make a large file, with facets and seams. So the
// surface is cut into a few sheets, each of which covers its pixels once, and so can be ordered and painted as a whole.
//
// A sheet grows from its nearest triangle, across each edge at which the surface does not fold back on screen, and
// stops short of what would overlap it. Most cuts are thus along the outline, which is drawn over them.
//
// SVG has no gradient that follows a mesh. A sheet is painted as bands between level lines of the light, in steps too
// small to see. Each band reaches under the next, so no seam can open between them.

#include "render/vector/sheet.hpp"

#include "picture/smooth_surface.hpp"
#include "render/vector/surfaces.hpp"

#include <map>

namespace vecscope {
namespace {

/// Finds the triangles that have an edge which runs from one vertex to another.
class DirectedEdges {
public:
    explicit DirectedEdges(std::span<const ScreenSheet::Corners> triangles) {
        for (size_t i = 0; i < triangles.size(); ++i) {
            for (size_t k = 0; k < 3; ++k) edges_.emplace_back(keyOf(triangles[i][k], triangles[i][(k + 1) % 3]), i);
        }
        std::sort(edges_.begin(), edges_.end());
    }

    /// Pairs of the edge's key and a triangle's index.
    [[nodiscard]] std::span<const std::pair<std::uint64_t, size_t>> along(std::uint32_t from, std::uint32_t to) const {
        const auto first = std::lower_bound(edges_.begin(), edges_.end(), std::pair(keyOf(from, to), size_t{0}));
        auto last = first;
        while (last != edges_.end() && last->first == keyOf(from, to)) ++last;
        return {first, last};
    }

private:
    static std::uint64_t keyOf(std::uint32_t from, std::uint32_t to) { return std::uint64_t{from} << 32U | to; }

    std::vector<std::pair<std::uint64_t, size_t>> edges_;
};

std::vector<std::pair<std::uint32_t, std::uint32_t>> borderOf(std::span<const ScreenSheet::Corners> triangles) {
    const DirectedEdges edges(triangles);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> border;
    for (const ScreenSheet::Corners& corners : triangles) {
        for (size_t k = 0; k < 3; ++k) {
            if (edges.along(corners[(k + 1) % 3], corners[k]).empty())
                border.emplace_back(corners[k], corners[(k + 1) % 3]);
        }
    }
    return border;
}

Region regionWithin(std::span<const std::pair<std::uint32_t, std::uint32_t>> border,
                    std::span<const glm::dvec3> points) {
    std::vector<MeshSegment> segments;
    for (const auto& [a, b] : border) segments.push_back({edgeKey(a, a), edgeKey(b, b), points[a], points[b]});
    Region region;
    for (const PointChain& chain : chainsOf(std::move(segments))) region.emplace_back(chain.begin() + 1, chain.end());
    return region;
}

BoxIndex indexOfFacets(std::span<const ScreenFacet> facets) {
    std::vector<Box2> boxes;
    Box2 all;
    for (const ScreenFacet& facet : facets) {
        const Box2& box = boxes.emplace_back(Box2::around(facet.outline));
        all = {glm::min(all.low, box.low), glm::max(all.high, box.high)};
    }
    return {{all.low, all.high - all.low + 1.0}, std::move(boxes)};
}

/// Whether one of a convex outline's edges has all of the other outline outside it, or as good as on it.
bool hasSeparatingEdge(const Ring& outline, const Ring& other) {
    const glm::dvec2* corners = outline.data();
    for (size_t i = 0, before = outline.size() - 1; i < outline.size(); before = i++) {
        const double x = corners[i].x - corners[before].x;
        const double y = corners[i].y - corners[before].y;
        const double touching = x * corners[i].y - y * corners[i].x + 1e-4 * (std::abs(x) + std::abs(y));
        const glm::dvec2* point = other.data();
        const glm::dvec2* end = point + other.size();
        while (point != end && x * point->y - y * point->x <= touching) ++point;
        if (point == end) return true;
    }
    return false;
}

bool doOverlap(const Ring& a, const Ring& b) { return !hasSeparatingEdge(a, b) && !hasSeparatingEdge(b, a); }

/// For each vertex, the first that lies at the same place. This closes the seams of a surface.
std::vector<std::uint32_t> weldedVertices(std::span<const glm::dvec3> positions) {
    double size = 0;
    for (const glm::dvec3& position : positions) size = std::max(size, glm::distance(position, positions[0]));
    std::map<std::array<double, 3>, std::uint32_t> firstAt;
    std::vector<std::uint32_t> first;
    for (const glm::dvec3& position : positions) {
        const glm::dvec3 cell = glm::round((position - positions[0]) * (size > 0 ? 1e7 / size : 0));
        first.push_back(
            firstAt.try_emplace({cell.x, cell.y, cell.z}, static_cast<std::uint32_t>(first.size())).first->second);
    }
    return first;
}

class SheetCutter {
public:
    SheetCutter(const Tessellation& surface, const Lens& lens) {
        const std::vector<std::uint32_t> welded = weldedVertices(surface.positions);
        std::vector<bool> isInFront;
        for (const glm::dvec3& position : surface.positions) {
            const glm::dvec3 view = lens.toView(position);
            points_.emplace_back(lens.viewToPixel(view), nearnessOf(view.z, lens));
            isInFront.push_back(view.z >= lens.nearDepth());
        }
        const Box2 view{lens.rect.origin - 8.0, lens.rect.origin + lens.rect.size + 8.0};
        for (ScreenSheet::Corners corners : surface.triangles) {
            if (!isInFront[corners[0]] || !isInFront[corners[1]] || !isInFront[corners[2]]) continue;
            const auto pointAt = [&](size_t k) { return points_[welded[corners[k]]]; };
            if (cross2(pointAt(1) - pointAt(0), pointAt(2) - pointAt(0)) < 0) std::swap(corners[1], corners[2]);
            auto facet = facetThrough(std::array{pointAt(0), pointAt(1), pointAt(2)});
            if (!facet || !Box2::around(facet->outline).meets(view)) continue;
            facets_.push_back(std::move(*facet));
            triangles_.push_back({welded[corners[0]], welded[corners[1]], welded[corners[2]]});
            brightness_.push_back(brightnessOf(corners, surface, lens));
        }
    }

    std::vector<ScreenSheet> cut() {
        if (triangles_.empty()) return {};
        const DirectedEdges edges(triangles_);
        BoxIndex index = indexOfFacets(facets_);
        std::vector<std::pair<double, size_t>> seeds;
        for (size_t i = 0; i < triangles_.size(); ++i) seeds.emplace_back(-nearnessOfTriangle(i), i);
        std::sort(seeds.begin(), seeds.end());
        seedOf_.assign(triangles_.size(), triangles_.size());
        std::vector<ScreenSheet> sheets;
        for (const auto& [depth, seed] : seeds) {
            if (!isFree(seed)) continue;
            if (ScreenSheet sheet = sheetOf(grow(seed, edges, index)); !isNegligible(sheet.region(), thinnestSheetPx))
                sheets.push_back(std::move(sheet));
        }
        return sheets;
    }

private:
    /// The light at the corners, on the side of the triangle that shows.
    static std::array<double, 3> brightnessOf(const ScreenSheet::Corners& corners, const Tessellation& surface,
                                              const Lens& lens) {
        const glm::dvec3& a = surface.positions[corners[0]];
        const glm::dvec3 facing = glm::cross(surface.positions[corners[1]] - a, surface.positions[corners[2]] - a);
        const glm::dvec3 mean = surface.normals[corners[0]] + surface.normals[corners[1]] + surface.normals[corners[2]];
        const double side = (glm::dot(facing, lens.towardsViewer(a)) > 0) == (glm::dot(facing, mean) > 0) ? 1 : -1;
        std::array<double, 3> brightness{};
        for (size_t k = 0; k < 3; ++k)
            brightness[k] = look::smoothLighting(surface.normals[corners[k]] * lens.basis * side);
        return brightness;
    }

    [[nodiscard]] bool isFree(size_t triangle) const { return seedOf_[triangle] == triangles_.size(); }
    [[nodiscard]] double nearnessOfTriangle(size_t i) const {
        return points_[triangles_[i][0]].z + points_[triangles_[i][1]].z + points_[triangles_[i][2]].z;
    }

    /// Nearer triangles join first, so that where a sheet would overlap itself, it is the part behind that is cut off.
    std::vector<size_t> grow(size_t seed, const DirectedEdges& edges, BoxIndex& index) {
        std::vector<size_t> members;
        for (std::vector<std::pair<double, size_t>> open{{0, seed}}; !open.empty();) {
            std::pop_heap(open.begin(), open.end());
            const size_t next = open.back().second;
            open.pop_back();
            if (!isFree(next)) continue;
            bool overlaps = false;
            index.forEachMeeting(Box2::around(facets_[next].outline), [&](size_t other) {
                overlaps =
                    overlaps || (seedOf_[other] == seed && doOverlap(facets_[next].outline, facets_[other].outline));
            });
            if (overlaps) continue;
            seedOf_[next] = seed;
            members.push_back(next);
            // Triangles that fold over each other run along their shared edge the same way, and so are not found.
            for (size_t k = 0; k < 3; ++k) {
                for (const auto& [key, neighbour] : edges.along(triangles_[next][(k + 1) % 3], triangles_[next][k])) {
                    if (!isFree(neighbour)) continue;
                    open.emplace_back(nearnessOfTriangle(neighbour), neighbour);
                    std::push_heap(open.begin(), open.end());
                }
            }
        }
        return members;
    }

    [[nodiscard]] ScreenSheet sheetOf(std::span<const size_t> members) const {
        std::map<std::uint32_t, std::uint32_t> ownIndex;
        std::vector<glm::dvec3> points;
        std::vector<double> brightness;
        std::vector<ScreenSheet::Corners> triangles;
        std::vector<ScreenFacet> facets;
        for (const size_t member : members) {
            facets.push_back(facets_[member]);
            ScreenSheet::Corners& corners = triangles.emplace_back();
            for (size_t k = 0; k < 3; ++k) {
                const auto [entry, isNew] =
                    ownIndex.try_emplace(triangles_[member][k], static_cast<std::uint32_t>(points.size()));
                corners[k] = entry->second;
                if (!isNew) continue;
                points.push_back(points_[entry->first]);
                brightness.push_back(brightness_[member][k]);
            }
        }
        return {std::move(points), std::move(brightness), std::move(triangles), std::move(facets)};
    }

    std::vector<glm::dvec3> points_;
    /// These four have an entry for each triangle in view.
    std::vector<ScreenSheet::Corners> triangles_;
    std::vector<ScreenFacet> facets_;
    std::vector<std::array<double, 3>> brightness_;
    std::vector<size_t> seedOf_; ///< The triangle that its sheet grew from.
};

} // namespace

std::optional<ScreenFacet> facetThrough(std::span<const glm::dvec3> corners) {
    // For a triangle too, this is the cross product of the diagonals.
    const glm::dvec3 normal = glm::cross(corners[2] - corners[0], corners.back() - corners[1]);
    if (!(std::abs(normal.z) > 1e-7)) return std::nullopt;
    ScreenFacet facet{.outline = Ring(corners.begin(), corners.end()),
                      .plane = glm::dvec3(-normal.x, -normal.y, glm::dot(normal, corners[0])) / normal.z};
    if (normal.z < 0) std::ranges::reverse(facet.outline);
    facet.outline.erase(std::unique(facet.outline.begin(), facet.outline.end()), facet.outline.end());
    if (facet.outline.front() == facet.outline.back()) facet.outline.pop_back();
    return facet;
}

ScreenSheet::ScreenSheet(std::vector<glm::dvec3> points, std::vector<double> brightness, std::vector<Corners> triangles,
                         std::vector<ScreenFacet> facets)
    : points_(std::move(points)), brightness_(std::move(brightness)), triangles_(std::move(triangles)),
      facets_(std::move(facets)), border_(borderOf(triangles_)), region_(regionWithin(border_, points_)),
      index_(indexOfFacets(facets_)) {}

const ScreenFacet* ScreenSheet::facetAt(const glm::dvec2& pixel) const {
    const ScreenFacet* found = nullptr;
    index_.forEachMeeting({pixel, pixel}, [&](size_t i) {
        const Ring& corners = facets_[i].outline;
        const auto isWithin = [&](size_t from, size_t to) {
            return cross2(corners[to] - corners[from], pixel - corners[from]) >= -1e-9;
        };
        if (found == nullptr && isWithin(0, 1) && isWithin(1, 2) && isWithin(2, 0)) found = &facets_[i];
    });
    return found;
}

void ScreenSheet::forEachOverlap(const Ring& outline, const std::function<void(size_t, const Ring&)>& visit) const {
    Ring overlap;
    Ring scratch;
    index_.forEachMeeting(Box2::around(outline), [&](size_t i) {
        if (!doOverlap(facets_[i].outline, outline)) return;
        overlap = facets_[i].outline;
        clipToConvex(overlap, outline, 0, scratch);
        if (!overlap.empty()) visit(i, overlap);
    });
}

Region ScreenSheet::regionOf(const std::vector<bool>& isChosen) const {
    std::vector<Corners> chosen;
    for (size_t i = 0; i < triangles_.size(); ++i) {
        if (isChosen[i]) chosen.push_back(triangles_[i]);
    }
    return regionWithin(borderOf(chosen), points_);
}

Path2 ScreenSheet::pathBetween(double low, double high) const {
    // An edge may cross both levels, so its crossing of the higher one gets a key of its own.
    constexpr std::uint64_t ofHigh = std::uint64_t{1} << 63U;
    std::vector<MeshSegment> segments;
    addLevelSegments(points_, triangles_, brightness_, high, segments);
    for (MeshSegment& s : segments) s = {s.toKey | ofHigh, s.fromKey | ofHigh, s.to, s.from};
    addLevelSegments(points_, triangles_, brightness_, low, segments);
    for (const auto& edge : border_) {
        const std::uint32_t a = edge.first;
        const std::uint32_t b = edge.second;
        if (std::max(brightness_[a], brightness_[b]) < low || std::min(brightness_[a], brightness_[b]) >= high)
            continue;
        const auto endNear = [&](std::uint32_t vertex) {
            const double own = brightness_[vertex];
            if (own >= low && own < high) return std::pair(edgeKey(vertex, vertex), points_[vertex]);
            const double share = ((own < low ? low : high) - brightness_[a]) / (brightness_[b] - brightness_[a]);
            return std::pair(edgeKey(a, b) | (own < low ? 0 : ofHigh), glm::mix(points_[a], points_[b], share));
        };
        const auto [fromKey, from] = endNear(a);
        const auto [toKey, to] = endNear(b);
        segments.push_back({fromKey, toKey, from, to});
    }
    // Tones are so alike that their edges need little precision.
    constexpr double tolerancePx = 0.3;
    Path2 path;
    for (PointChain& chain : chainsOf(std::move(segments))) {
        for (glm::dvec3& point : chain) point.z = 0;
        const PointChain corners = thinned(chain, tolerancePx);
        if (corners.size() < 4) continue;
        for (size_t i = 0; i + 1 < corners.size(); ++i)
            path.push_back({i == 0 ? PathCommand::Kind::Move : PathCommand::Kind::Line, corners[i]});
        path.push_back({PathCommand::Kind::Close});
    }
    return path;
}

PaintedPath ScreenSheet::painted(Color color) const {
    // A step changes a channel by about two of its 255, and a translucent one can be coarser.
    const double step = 0.01 / std::max(color.opacity(), 0.3);
    const auto [darkest, brightest] = std::minmax_element(brightness_.begin(), brightness_.end());
    // All sheets take their tones from one scale, so that they match where they meet.
    const auto toneAt = [&](int i) { return color.shadedInHue((i + 0.5) * step); };
    const int first = static_cast<int>(*darkest / step);
    const int last = static_cast<int>(*brightest / step);
    PaintedPath painted{.path = pathOf(region_), .color = toneAt((first + last) / 2), .sealed = color.isOpaque()};
    for (int i = first; i <= last && first < last; ++i) {
        if (Path2 path = pathBetween(i * step, (i + 2) * step); !path.empty())
            painted.tones.push_back({std::move(path), toneAt(i).withOpacity(1)});
    }
    // Translucent sheets must not reach over each other where they meet.
    if (!painted.tones.empty() && !color.isOpaque()) painted.clip = painted.path;
    return painted;
}

std::vector<ScreenSheet> sheetsOf(const Tessellation& surface, const Lens& lens) {
    return SheetCutter(surface, lens).cut();
}

} // namespace vecscope
