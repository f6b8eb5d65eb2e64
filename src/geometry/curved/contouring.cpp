// The zero set of a function, from its signs on a grid. A curve comes from marching squares, and a surface from surface
// nets (Gibson, Constrained elastic surface nets, 1998), with each vertex moved onto the true surface. Interval
// arithmetic discards most of the grid unseen, and tells where a change of sign may be a pole or a jump.
#include "geometry/curved/tracing.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <unordered_map>

namespace vecscope {
namespace {

/// Its nodes reach a little beyond a box, and avoid round numbers, where functions tend to be exactly 0.
class SignGrid {
public:
    SignGrid(const Tape& function, size_t unknowns, const Aabb& box, int cellsAcross)
        : function_(function), unknowns_(unknowns), run_(function), encloser_(function, unknowns),
          cell_((box.max - box.min) / static_cast<double>(cellsAcross)),
          first_(box.min - glm::dvec3(1.37, 1.29, 1.43) * cell_),
          cells_(cellsAcross + 3, cellsAcross + 3, unknowns == 3 ? cellsAcross + 3 : 1) {}

    [[nodiscard]] const glm::dvec3& cellSize() const { return cell_; }
    [[nodiscard]] glm::dvec3 pointOf(const glm::ivec3& node) const { return first_ + glm::dvec3(node) * cell_; }
    [[nodiscard]] size_t nodeCount() const { return indexOf(cells_) + 1; }
    [[nodiscard]] size_t indexOf(const glm::ivec3& node) const {
        return static_cast<size_t>((node.z * (cells_.y + 1) + node.y) * (cells_.x + 1) + node.x);
    }
    TapeRun<double>& run() { return run_; }

    /// Calls `visit(low, high, mayBreak)` for small blocks of cells, which hold all of the zero set.
    void visitBlocks(const std::function<void(const glm::ivec3&, const glm::ivec3&, bool)>& visit) {
        divide({}, cells_, visit);
    }

    /// Where the function passes through 0 between two points at which its signs differ. None if it jumps across.
    std::optional<glm::dvec3> crossing(glm::dvec3 a, double atA, glm::dvec3 b, double atB, bool mayBreak) {
        const double rise = std::abs(atA - atB);
        const int halvings = unknowns_ == 2 ? 2 : 0;
        for (int i = 0; i < (mayBreak ? 14 : halvings); ++i) {
            const glm::dvec3 middle = (a + b) / 2.0;
            const double value = valueAt(run_, middle);
            if (std::isnan(value)) return std::nullopt;
            if ((value < 0) == (atA < 0)) std::tie(a, atA) = std::pair(middle, value);
            else std::tie(b, atB) = std::pair(middle, value);
            if (mayBreak && i > 1 && std::abs(atA - atB) < rise / 8) break;
        }
        if (mayBreak && !(std::abs(atA - atB) < rise / 8)) return std::nullopt;
        const double share = atA / (atA - atB);
        return glm::mix(a, b, std::isnan(share) ? 0.5 : share);
    }

private:
    void divide(const glm::ivec3& low, const glm::ivec3& high,
                const std::function<void(const glm::ivec3&, const glm::ivec3&, bool)>& visit) {
        const glm::ivec3 size = high - low;
        const int axis = size.x >= std::max(size.y, size.z) ? 0 : 1 + static_cast<int>(size.z > size.y);
        const bool isEstimate = !function_.calls.empty();
        const glm::dvec3 from = pointOf(low);
        const glm::dvec3 to = pointOf(high);
        const bool isJudged = !isEstimate || size[axis] * (unknowns_ == 2 ? 12 : 4) <= cells_.x;
        if (isJudged &&
            !encloser_.mayHoldRoot({Interval{from.x, to.x}, Interval{from.y, to.y}, Interval{from.z, to.z}}))
            return;
        if (size[axis] <= 5) return visit(low, high, isEstimate || encloser_.mayBreak());
        glm::ivec3 middleHigh = high;
        glm::ivec3 middleLow = low;
        middleHigh[axis] = middleLow[axis] = low[axis] + size[axis] / 2;
        divide(low, middleHigh, visit);
        divide(middleLow, high, visit);
    }

    const Tape& function_;
    size_t unknowns_;
    TapeRun<double> run_;
    Encloser encloser_;
    glm::dvec3 cell_;
    glm::dvec3 first_;
    glm::ivec3 cells_;
};

bool signsDiffer(double a, double b) { return (a < 0 && b >= 0) || (b < 0 && a >= 0); }

glm::ivec3 stepAlong(int axis) {
    glm::ivec3 step(0);
    step[axis % 3] = 1;
    return step;
}

} // namespace

std::vector<PointChain> contourOf(const Tape& function, const Aabb& box, int fineness) {
    const double affordable = stepsOfAPicture / (80 * function.steps());
    SignGrid grid(function, 2, {{box.min.x, box.min.y, 0}, {box.max.x, box.max.y, 0}},
                  static_cast<int>(std::clamp(affordable, 24.0, std::max(8.0 * fineness, 24.0))));
    std::vector<glm::dvec3> points;
    std::vector<Link> links;
    std::unordered_map<size_t, std::optional<Sheet::Index>> crossings; // By twice the edge's first node, plus its axis.
    grid.visitBlocks([&](const glm::ivec3& low, const glm::ivec3& high, bool mayBreak) {
        std::array<std::array<double, 6>, 6> values{};
        const auto at = [&](const glm::ivec3& node) -> double& {
            return values[static_cast<size_t>(node.x - low.x)][static_cast<size_t>(node.y - low.y)];
        };
        for (glm::ivec3 node = low; node.y <= high.y; ++node.y) {
            for (node.x = low.x; node.x <= high.x; ++node.x) at(node) = valueAt(grid.run(), grid.pointOf(node));
        }
        std::vector<Sheet::Index> ends;
        const auto tryEdge = [&](const glm::ivec3& from, int axis) {
            const glm::ivec3 to = from + stepAlong(axis);
            if (!signsDiffer(at(from), at(to))) return;
            const auto [entry, isNew] = crossings.try_emplace(2 * grid.indexOf(from) + static_cast<size_t>(axis));
            if (const auto p = isNew ? grid.crossing(grid.pointOf(from), at(from), grid.pointOf(to), at(to), mayBreak)
                                     : std::nullopt) {
                entry->second = static_cast<Sheet::Index>(points.size());
                points.push_back(*p);
            }
            if (entry->second) ends.push_back(*entry->second);
        };
        for (glm::ivec3 node = low; node.y < high.y; ++node.y) {
            for (node.x = low.x; node.x < high.x; ++node.x) {
                ends.clear();
                tryEdge(node, 0);
                tryEdge(node + stepAlong(0), 1);
                tryEdge(node + stepAlong(1), 0);
                tryEdge(node, 1);
                // At a saddle, the sign in the middle says which corners are joined.
                if (ends.size() == 4 &&
                    signsDiffer(at(node), valueAt(grid.run(), grid.pointOf(node) + grid.cellSize() / 2.0)))
                    std::swap(ends[1], ends[3]);
                for (size_t i = 0; i + 1 < ends.size(); i += 2) links.emplace_back(ends[i], ends[i + 1]);
            }
        }
    });
    return chained(links, points);
}

Tessellation isosurfaceOf(const Tape& function, const Aabb& box, int fineness) {
    const auto occupied = boundsOfZeros(function, 3, box);
    if (!occupied) return {};
    const double affordable = std::cbrt(stepsOfAPicture / function.steps());
    const int cellsAcross = static_cast<int>(std::clamp(affordable, 8.0, std::max(0.75 * fineness, 8.0)));
    SignGrid grid(function, 3, *occupied, cellsAcross);
    TapeRun<double>& run = grid.run();

    // Each edge that the surface crosses gets a quadrilateral, which joins the vertices of the four cells round it.
    constexpr double unknown = std::numeric_limits<double>::max();
    std::vector<double> values(grid.nodeCount(), unknown);
    const auto at = [&](const glm::ivec3& node) {
        double& value = values[grid.indexOf(node)];
        return value == unknown ? value = valueAt(run, grid.pointOf(node)) : value;
    };
    std::vector<Sheet::Index> vertexOfCell(grid.nodeCount()); // Counts from 1.
    std::vector<glm::dvec4> sums;                             // Of the crossings round each cell, with their count.
    std::vector<std::array<Sheet::Index, 4>> quadrilaterals;
    const auto tryEdge = [&](const glm::ivec3& node, int axis, bool mayBreak) {
        const glm::ivec3 to = node + stepAlong(axis);
        const glm::ivec3 u = stepAlong(axis + 1);
        const glm::ivec3 v = stepAlong(axis + 2);
        if (!signsDiffer(at(node), at(to)) || node[(axis + 1) % 3] == 0 || node[(axis + 2) % 3] == 0) return;
        const auto p = grid.crossing(grid.pointOf(node), at(node), grid.pointOf(to), at(to), mayBreak);
        if (!p) return;
        auto& corners = quadrilaterals.emplace_back();
        const std::array cells{node - u - v, node - v, node, node - u};
        for (size_t i = 0; i < 4; ++i) {
            Sheet::Index& vertex = vertexOfCell[grid.indexOf(cells[i])];
            if (vertex == 0) sums.emplace_back(0);
            if (vertex == 0) vertex = static_cast<Sheet::Index>(sums.size());
            sums[vertex - 1] += glm::dvec4(*p, 1);
            corners[at(node) < 0 ? i : 3 - i] = vertex - 1;
        }
    };
    grid.visitBlocks([&](const glm::ivec3& low, const glm::ivec3& high, bool mayBreak) {
        const glm::ivec3 size = high - low;
        for (int i = 0; i < size.x * size.y * size.z; ++i) {
            const glm::ivec3 node = low + glm::ivec3(i % size.x, i / size.x % size.y, i / (size.x * size.y));
            for (int axis = 0; axis < 3; ++axis) tryEdge(node, axis, mayBreak);
        }
    });

    Sheet sheet;
    for (const glm::dvec4& sum : sums) {
        Sheet::Sample vertex{glm::dvec3(sum) / sum.w, {}};
        for (int i = 0; i < 2; ++i) {
            const double value = valueAt(run, vertex.position);
            run.differentiate(3);
            vertex.normal = fromTriple(run.gradient());
            const glm::dvec3 step = vertex.normal * (value / glm::dot(vertex.normal, vertex.normal));
            if (glm::length(step / grid.cellSize()) < 0.6) vertex.position -= step;
        }
        sheet.add(vertex);
    }
    for (const auto& [a, b, c, d] : quadrilaterals) {
        sheet.add(Sheet::Face{{a, b, c}});
        sheet.add(Sheet::Face{{a, c, d}});
    }
    sheet.clipTo(box);
    const double spacing = largestComponent(occupied->max - occupied->min) / std::min(12.0, cellsAcross / 3.0);
    for (int axis = 0; axis < 2; ++axis) sheet.addLevelLines(axis, spacing);
    return sheet.finish();
}

} // namespace vecscope
