#include "geometry/curved/sheet.hpp"

#include "geometry/shapes/discs.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <unordered_map>

namespace vecscope {
namespace {

using VertexIndex = Sheet::Index;
using PatchFunction = std::function<Sheet::Sample(double, double)>;
using EdgeVertices = std::unordered_map<std::uint64_t, VertexIndex>;

std::uint64_t keyOfEdge(VertexIndex a, VertexIndex b) { return std::uint64_t{std::min(a, b)} << 32U | std::max(a, b); }

/// Follows the longer half of a step of the parameters. Across a jump or a pole, that does not shrink.
bool breaksBetween(const PatchFunction& surface, glm::dvec2 from, glm::dvec2 to) {
    glm::dvec3 a = surface(from.x, from.y).position;
    glm::dvec3 b = surface(to.x, to.y).position;
    const double length = glm::distance(a, b);
    for (int i = 0; i < 16 && glm::distance(a, b) > length / 4; ++i) {
        const glm::dvec2 middle = (from + to) / 2.0;
        const glm::dvec3 p = surface(middle.x, middle.y).position;
        if (!isDrawable(p)) return true;
        if (glm::distance(a, p) > glm::distance(p, b)) std::tie(to, b) = std::pair(middle, p);
        else std::tie(from, a) = std::pair(middle, p);
    }
    return glm::distance(a, b) > length / 4;
}

/// What runs along the two sides of a patch at the ends of one parameter. Two sides that meet are a seam, and a side
/// that is one point is a pole. `at(end, i)` is the i-th of the side's count + 1 points.
std::array<Sheet::Edge, 2> sidesOf(const std::function<glm::dvec3(int, int)>& at, int count, Sheet::Edge gridLine) {
    const double tolerance = 1e-9 * (glm::length(at(0, count / 3)) + glm::length(at(1, count / 2)));
    const auto coincide = [&](const auto& first, const auto& second) {
        for (int i = 0; i <= count; ++i) {
            if (!(glm::distance(first(i), second(i)) <= tolerance)) return false;
        }
        return true;
    };
    const auto low = [&](int i) { return at(0, i); };
    const auto high = [&](int i) { return at(1, i); };
    if (coincide(low, high) || coincide(low, [&](int i) { return at(1, count - i); }))
        return {gridLine, Sheet::Edge::Plain};
    return {coincide(low, [&](int) { return at(0, 0); }) ? Sheet::Edge::Plain : Sheet::Edge::Boundary,
            coincide(high, [&](int) { return at(1, 0); }) ? Sheet::Edge::Plain : Sheet::Edge::Boundary};
}

} // namespace

std::vector<PointChain> chained(std::span<const Link> links, std::span<const glm::dvec3> points) {
    // End 2i is the first of link i, and end 2i + 1 its second. Each is paired with another end at the same point.
    constexpr size_t none = std::numeric_limits<size_t>::max();
    const auto pointOf = [&](size_t end) { return end % 2 == 0 ? links[end / 2].first : links[end / 2].second; };
    std::vector<size_t> waiting(points.size(), none);
    std::vector<size_t> partner(2 * links.size(), none);
    for (size_t end = 0; end < partner.size(); ++end) {
        size_t& other = waiting[pointOf(end)];
        if (other != none) std::tie(partner[end], partner[other]) = std::pair(other, end);
        other = other == none ? end : none;
    }
    std::vector<PointChain> chains;
    std::vector<char> isTaken(links.size());
    for (const bool takesLoops : {false, true}) {
        for (size_t start = 0; start < partner.size(); ++start) {
            if (isTaken[start / 2] != 0 || (partner[start] != none && !takesLoops)) continue;
            PointChain chain{points[pointOf(start)]};
            for (size_t end = start; end != none && isTaken[end / 2] == 0; end = partner[end ^ 1U]) {
                isTaken[end / 2] = 1;
                if (points[pointOf(end ^ 1U)] != chain.back()) chain.push_back(points[pointOf(end ^ 1U)]);
            }
            if (chain.size() > 1) chains.push_back(std::move(chain));
        }
    }
    return chains;
}

Sheet::Index Sheet::add(const Sample& sample) {
    result_.positions.push_back(sample.position);
    result_.normals.push_back(isDrawable(sample.normal) ? unitOrZero(sample.normal) : glm::dvec3(0));
    return static_cast<Index>(result_.positions.size() - 1);
}

void Sheet::addPatch(const PatchFunction& surface, const Division& u, const Division& v, bool mayBreak) {
    const int columns = u.strips * u.cellsAStrip;
    const int rows = v.strips * v.cellsAStrip;
    const auto first = static_cast<Index>(result_.positions.size());
    const size_t firstFace = faces_.size();
    const auto indexAt = [&](int i, int k) { return first + static_cast<Index>(k * (columns + 1) + i); };
    const auto pointOf = [&](Index i) { return result_.positions[i]; };
    std::vector<glm::dvec2> parameters;
    for (int k = 0; k <= rows; ++k) {
        for (int i = 0; i <= columns; ++i) {
            parameters.emplace_back(u.range.at(1.0 * i / columns), v.range.at(1.0 * k / rows));
            add(surface(parameters.back().x, parameters.back().y));
        }
    }

    const auto endsOfU =
        sidesOf([&](int end, int k) { return pointOf(indexAt(end * columns, k)); }, rows, Edge::AlongV);
    const auto endsOfV =
        sidesOf([&](int end, int i) { return pointOf(indexAt(i, end * rows)); }, columns, Edge::AlongU);
    const auto lineBefore = [](int i, const Division& division, Edge side, Edge gridLine) {
        if (i == 0) return side;
        return i % division.cellsAStrip == 0 ? gridLine : Edge::Plain;
    };
    const auto breaks = [&](Index a, Index b) {
        return mayBreak && isDrawable(pointOf(a)) && isDrawable(pointOf(b)) &&
               breaksBetween(surface, parameters[a - first], parameters[b - first]);
    };
    for (int k = 0; k < rows; ++k) {
        for (int i = 0; i < columns; ++i) {
            const std::array c{indexAt(i, k), indexAt(i + 1, k), indexAt(i + 1, k + 1), indexAt(i, k + 1)};
            if (breaks(c[0], c[2]) || breaks(c[1], c[3])) continue;
            const Edge below = lineBefore(k, v, endsOfV[0], Edge::AlongU);
            const Edge left = lineBefore(i, u, endsOfU[0], Edge::AlongV);
            const Edge above = k + 1 == rows ? endsOfV[1] : Edge::Plain;
            const Edge right = i + 1 == columns ? endsOfU[1] : Edge::Plain;
            add(Face{{c[0], c[1], c[2]}, {below, right, Edge::Plain}});
            add(Face{{c[0], c[2], c[3]}, {Edge::Plain, above, left}});
        }
    }

    // The edge of the formula's domain is found by bisection.
    const auto lastDefined = [&](Index defined, Index undefined) {
        glm::dvec2 inside = parameters[defined - first];
        glm::dvec2 outside = parameters[undefined - first];
        for (int i = 0; i < 24; ++i) {
            const glm::dvec2 middle = (inside + outside) / 2.0;
            (isDrawable(surface(middle.x, middle.y).position) ? inside : outside) = middle;
        }
        return add(surface(inside.x, inside.y));
    };
    cut(
        firstFace, [&](Index i) { return isDrawable(pointOf(i)); }, lastDefined);
}

// Sutherland and Hodgman's clipping, of one triangle at a time.
void Sheet::cut(size_t firstFace, const std::function<bool(Index)>& isKept,
                const std::function<Index(Index, Index)>& crossing) {
    std::vector<char> keeps(result_.positions.size());
    for (Index i = 0; i < keeps.size(); ++i) keeps[i] = isKept(i) ? 1 : 0;
    if (std::ranges::count(keeps, 0) == 0) return;
    EdgeVertices made;
    std::vector<Face> kept(faces_.begin(), faces_.begin() + static_cast<std::ptrdiff_t>(firstFace));
    kept.reserve(faces_.size());
    for (const Face& face : std::span(faces_).subspan(firstFace)) {
        std::array<Index, 4> corners{};
        std::array<Edge, 4> edges{};
        size_t count = 0;
        for (size_t i = 0; i < 3; ++i) {
            const Index from = face.corners[i];
            const Index to = face.corners[(i + 1) % 3];
            const bool startsInside = keeps[from] != 0;
            if (startsInside) {
                corners[count] = from;
                edges[count++] = face.edges[i];
            }
            if (keeps[from] == keeps[to]) continue;
            const auto [entry, isNew] = made.try_emplace(keyOfEdge(from, to));
            if (isNew) entry->second = startsInside ? crossing(from, to) : crossing(to, from);
            corners[count] = entry->second;
            edges[count++] = startsInside ? Edge::Boundary : face.edges[i];
        }
        if (count >= 3)
            kept.push_back(
                {{corners[0], corners[1], corners[2]}, {edges[0], edges[1], count == 3 ? edges[2] : Edge::Plain}});
        if (count == 4) kept.push_back({{corners[0], corners[2], corners[3]}, {Edge::Plain, edges[2], edges[3]}});
    }
    faces_ = std::move(kept);
}

void Sheet::clipTo(const Aabb& box) {
    const auto& points = result_.positions;
    for (int side = 0; side < 6; ++side) {
        const int axis = side / 2;
        const double limit = side % 2 == 0 ? box.min[axis] : box.max[axis];
        const double slack = 1e-9 * (box.max[axis] - box.min[axis]);
        const auto isWithin = [&](Index i) {
            return (side % 2 == 0 ? limit - points[i][axis] : points[i][axis] - limit) <= slack;
        };
        cut(0, isWithin, [&](Index a, Index b) {
            const double share = std::max(0.0, (limit - points[a][axis]) / (points[b][axis] - points[a][axis]));
            return add(
                Sample{glm::mix(points[a], points[b], share), glm::mix(result_.normals[a], result_.normals[b], share)});
        });
    }
}

void Sheet::addLevelLines(int axis, double spacing) {
    const auto& points = result_.positions;
    const auto levelOf = [&](Index i) { return std::floor(points[i][axis] / spacing); };
    EdgeVertices made;
    std::vector<glm::dvec3> crossings;
    std::vector<Link> links;
    // The spacing is several cells, so a triangle meets one level at most.
    for (const Face& face : faces_) {
        std::array<Index, 3> ends{};
        size_t count = 0;
        for (size_t i = 0; i < 3; ++i) {
            const Index a = face.corners[i];
            const Index b = face.corners[(i + 1) % 3];
            if (levelOf(a) == levelOf(b)) continue;
            const auto [entry, isNew] = made.try_emplace(keyOfEdge(a, b), static_cast<Index>(crossings.size()));
            const double share =
                (std::max(levelOf(a), levelOf(b)) * spacing - points[a][axis]) / (points[b][axis] - points[a][axis]);
            if (isNew) crossings.push_back(glm::mix(points[a], points[b], share));
            ends[count++] = entry->second;
        }
        if (count == 2) links.emplace_back(ends[0], ends[1]);
    }
    for (PointChain& line : chained(links, crossings)) result_.gridLines.push_back(std::move(line));
}

Tessellation Sheet::finish() {
    Tessellation whole{.gridLines = std::move(result_.gridLines)};
    const auto& points = result_.positions;
    std::array<std::vector<Link>, 4> links;
    constexpr Index unused = std::numeric_limits<Index>::max();
    std::vector<Index> moved(points.size(), unused);
    for (const Face& face : faces_) {
        bool hasArea = true;
        for (size_t i = 0; i < 3; ++i) {
            const Link link{face.corners[i], face.corners[(i + 1) % 3]};
            if (face.edges[i] != Edge::Plain) links[static_cast<size_t>(face.edges[i])].push_back(link);
            hasArea = hasArea && points[link.first] != points[link.second];
        }
        if (!hasArea) continue;
        for (const Index corner : face.corners) {
            if (moved[corner] != unused) continue;
            moved[corner] = static_cast<Index>(whole.positions.size());
            whole.positions.push_back(points[corner]);
            whole.normals.push_back(result_.normals[corner]);
        }
        whole.triangles.push_back({moved[face.corners[0]], moved[face.corners[1]], moved[face.corners[2]]});
    }
    for (const Edge family : {Edge::AlongU, Edge::AlongV}) {
        for (PointChain& line : chained(links[static_cast<size_t>(family)], points))
            whole.gridLines.push_back(std::move(line));
    }
    whole.boundaries = chained(links[static_cast<size_t>(Edge::Boundary)], points);
    return whole;
}

} // namespace vecscope
