// Where a curve or a surface lies, for framing a picture.
#include "geometry/curved/locus.hpp"
#include "geometry/shapes/measures.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace vecscope {
namespace {

/// How far from the origin a picture reaches when nothing gives it a size.
constexpr double usualReach = 3;

Aabb cubeAround(const glm::dvec3& center, double reach, size_t dimensions) {
    const glm::dvec3 half(reach, reach, dimensions == 3 ? reach : 0);
    return {center - half, center + half};
}

Locus::Extent extentOf(const Quadric& q) {
    const auto dimensions = static_cast<size_t>(q.dimensions);
    if (q.kind == Quadric::Kind::Point) return {{q.origin, q.origin}, true};
    if (q.isBounded()) {
        glm::dvec3 squared(0);
        for (int i = 0; i < q.rank(); ++i) squared += q.axes[i] * q.axes[i] / q.squares[i];
        return {{q.origin - glm::sqrt(squared), q.origin + glm::sqrt(squared)}, true};
    }
    if (q.isParabolic) {
        const double size = 2 / std::max(std::abs(q.squares[0]), std::abs(q.squares[q.rank() - 1]));
        const double reach = std::clamp(size, usualReach / 2, usualReach);
        const bool isSaddle = q.kind == Quadric::Kind::HyperbolicParaboloid;
        return {cubeAround(q.origin + q.axes[q.rank()] * (isSaddle ? 0 : 0.8 * reach), reach, dimensions)};
    }
    if (q.constant == 0 || q.kind == Quadric::Kind::Empty) return {cubeAround(q.origin, usualReach, dimensions)};
    return {cubeAround(q.origin, 2.5 * q.semiAxis(0), dimensions)};
}

Locus::Extent extentOf(const Parametric& p) {
    const size_t across = p.domain.count == 1 ? 1 : 25;
    const size_t along = p.domain.count == 1 ? 601 : 25;
    TapeRun<double> run(p.point);
    std::array<std::vector<double>, 3> coordinates;
    for (size_t i = 0; i < along * across; ++i) {
        const size_t row = i / along;
        const glm::dvec3 point =
            pointAt(run, {p.domain.ranges[0].at(static_cast<double>(i % along) / static_cast<double>(along - 1)),
                          p.domain.ranges[1].at(static_cast<double>(row) / 24), 0});
        if (!(glm::length(point) < 1e100)) continue;
        for (size_t k = 0; k < 3; ++k) coordinates[k].push_back(asTriple(point)[k]);
    }
    if (coordinates[0].empty()) return {};

    TapeRun<Interval> bounds(p.point);
    bounds.evaluate(p.domain.ranges);
    Locus::Extent extent{.isBounded = true};
    for (size_t k = 0; k < 3; ++k) {
        std::vector<double>& all = coordinates[k];
        const auto [low, high] = std::minmax_element(all.begin(), all.end());
        Interval range{*low, *high};
        // Near a pole the values run off, and must not shrink the rest to a speck.
        if (p.point.calls.empty() && !std::isfinite(bounds.value(k).width())) {
            std::ranges::sort(all);
            const Interval most{all[all.size() / 8], all[all.size() - 1 - all.size() / 8]};
            if (range.width() > 5 * most.width()) {
                range = {std::max(range.low, most.low - most.width() / 2),
                         std::min(range.high, most.high + most.width() / 2)};
                extent.isBounded = false;
            }
        }
        // The true extremes lie between the samples.
        extent.focus.min[static_cast<int>(k)] = range.at(-0.02);
        extent.focus.max[static_cast<int>(k)] = range.at(1.02);
    }
    return extent;
}

Locus::Extent extentOfZeros(const Tape& function, size_t unknowns, bool isGraph) {
    std::optional<Aabb> firstSeen;
    for (const double reach : {usualReach, 4 * usualReach, 32 * usualReach, 512 * usualReach}) {
        const Aabb box = cubeAround({}, reach, unknowns);
        const auto found = boundsOfZeros(function, unknowns, box);
        if (!found) continue;
        if (std::max(largestComponent(found->min), largestComponent(found->max)) < reach)
            return {boundsOfZeros(function, unknowns, *found).value_or(*found)};
        if (firstSeen || isGraph) return {firstSeen.value_or(box)};
        firstSeen = box;
    }
    return {firstSeen.value_or(cubeAround({}, usualReach, unknowns))};
}

bool isPolynomial(const Tape& tape) {
    return std::ranges::all_of(tape.instructions, [&](const Tape::Instruction& step) {
        if (step.op != Op::Power && step.op != Op::Divide)
            return step.op == Op::Input || step.op == Op::Constant || step.op == Op::Negate || step.op == Op::Add ||
                   step.op == Op::Subtract || step.op == Op::Multiply;
        const Tape::Instruction& second = tape.instructions[step.b];
        return second.op == Op::Constant &&
               (step.op == Op::Divide || (second.constant > 0 && second.constant == std::floor(second.constant)));
    });
}

/// The graph of a polynomial is known by its roots and turning points. None if the usual picture shows them all.
std::optional<Aabb> boxOfLandmarks(const Tape& graph) {
    constexpr int samples = 600;
    TapeRun<double> run(graph);
    // The samples reach beyond ±1000, and are closest near 0.
    const auto sample = [&](int i) { return pointAt(run, {std::sinh(8.0 * (i + 0.3) / samples), 0, 0}); };
    std::vector<glm::dvec3> landmarks;
    bool turns = false;
    glm::dvec3 before = sample(-samples - 1);
    glm::dvec3 here = sample(-samples);
    for (int i = 1 - samples; i <= samples; ++i) {
        const glm::dvec3 after = sample(i);
        const bool isTurn = (here.y - before.y) * (after.y - here.y) < 0;
        if (isTurn) landmarks.push_back(here);
        if (here.y * after.y <= 0) landmarks.emplace_back(here.x, 0, 0);
        turns = turns || isTurn;
        before = here;
        here = after;
    }
    if (!turns) return std::nullopt;
    landmarks.emplace_back(landmarks[0].x, 0, 0);
    const Aabb box = boundsOf(landmarks);
    const double reach = std::max(largestComponent(box.min), largestComponent(box.max));
    if (!(reach > usualReach && reach < 1e30)) return std::nullopt;
    const glm::dvec3 room = glm::max(0.25 * (box.max - box.min), glm::dvec3(1, 1, 0));
    return Aabb{box.min - room, box.max + room};
}

Locus::Extent extentOf(const Implicit& implicit, const Tape& function, size_t unknowns) {
    if (unknowns == 2 && implicit.graphAxis == 1 && isPolynomial(implicit.graph)) {
        if (const auto box = boxOfLandmarks(implicit.graph)) return {*box};
    }
    return extentOfZeros(function, unknowns, implicit.graphAxis.has_value());
}

} // namespace

std::optional<Aabb> boundsOfZeros(const Tape& function, size_t unknowns, const Aabb& box) {
    const bool isEstimate = !function.calls.empty();
    if (isEstimate && unknowns == 3) return box;
    const size_t deepest = (unknowns == 2 ? 5 : 4) * unknowns;
    Encloser encloser(function, unknowns);
    std::optional<Aabb> found;
    const std::function<void(const Encloser::Cell&, size_t)> visit = [&](const Encloser::Cell& cell, size_t depth) {
        const Aabb own{{cell[0].low, cell[1].low, cell[2].low}, {cell[0].high, cell[1].high, cell[2].high}};
        const Aabb both = found ? Aabb{glm::min(found->min, own.min), glm::max(found->max, own.max)} : own;
        if (found && both.min == found->min && both.max == found->max) return;
        if ((!isEstimate || depth >= 6) && !encloser.mayHoldRoot(cell)) return;
        if (depth == deepest) {
            found = both;
            return;
        }
        // The outer half goes first, since it may spare the search of the inner one.
        const size_t axis = depth % unknowns;
        std::array halves{cell, cell};
        halves[0][axis].high = halves[1][axis].low = cell[axis].middle();
        if (cell[axis].middle() > asTriple(box.min + box.max)[axis] / 2) std::swap(halves[0], halves[1]);
        for (const Encloser::Cell& half : halves) visit(half, depth + 1);
    };
    visit({Interval{box.min.x, box.max.x}, Interval{box.min.y, box.max.y}, Interval{box.min.z, box.max.z}}, 0);
    return found;
}

const Locus::Extent& Locus::extent() const {
    std::call_once(hasExtent_, [&] {
        if (quadric() != nullptr) extent_ = extentOf(*quadric());
        else if (parametric() != nullptr) extent_ = extentOf(*parametric());
        else extent_ = extentOf(*implicit(), function, static_cast<size_t>(dimension) + 1);
    });
    return extent_;
}

} // namespace vecscope
