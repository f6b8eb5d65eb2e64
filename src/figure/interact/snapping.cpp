// Snapping a dragged handle to special places. Every such place is an affine subspace of the handle's numbers: a line
// for "parallel to a", a plane for "perpendicular to a". Each is cut down to the part that the drag can reach, and
// least squares in pixels finds that part's point nearest to the mouse. The lowest dimension wins, and then the
// nearest.
#include "figure/interact/snapping.hpp"

#include "eval/dependents.hpp"
#include "geometry/algebra/decompositions.hpp"
#include "geometry/algebra/eigenvalues.hpp"
#include "geometry/algebra/matrices.hpp"
#include "geometry/algebra/subspaces.hpp"
#include "notation/format.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

constexpr double snapReachPx = 7;
constexpr size_t mostVectors = 6;
constexpr size_t mostTargets = 64;

Matrix columnsOf(const std::vector<glm::dvec3>& vectors) {
    Matrix m(3, vectors.size());
    for (size_t i = 0; i < m.entries.size(); ++i)
        m.entries[i] = vectors[i % m.columns][static_cast<int>(i / m.columns)];
    return m;
}

glm::dvec3 combined(glm::dvec3 origin, const std::vector<glm::dvec3>& basis, const double* weights) {
    for (const glm::dvec3& v : basis) origin += v * *weights++;
    return origin;
}

int largestAxisOf(const glm::dvec3& v) {
    const glm::dvec3 size = glm::abs(v);
    if (size.x >= std::max(size.y, size.z)) return 0;
    return size.y >= size.z ? 1 : 2;
}

/// Where the places that the drag allows meet a target: an origin and a basis of weights on the target's basis.
std::optional<Subspace> reachablePart(const glm::dvec3& origin, const std::vector<glm::dvec3>& basis,
                                      const glm::dvec3& start, const std::vector<glm::dvec3>& freeAxes) {
    const Subspace forbidden = nullSpaceOf(transposed(columnsOf(freeAxes)));
    const Matrix normals = forbidden.basis.empty() ? Matrix(1, 3) : transposed(fromColumns(forbidden.basis));
    return solutionsOf(multiply(normals, columnsOf(basis)), multiply(normals, toVector(start - origin)));
}

/// The eigenvectors of such a line would give the task away, even in the steps before it.
bool isReadByTask(const Evaluation& evaluation, const Drawing& drawing, size_t line) {
    if (drawing.tasks.empty()) return false;
    const std::vector<bool> depends = dependentsOf(evaluation, {&line, 1});
    return std::ranges::any_of(drawing.tasks, [&](const Drawing::ShownTask& shown) { return depends[shown.line]; });
}

} // namespace

void Snapper::add(const Subspace& space, std::string name) {
    if (space.origin.size() < 2 || space.origin.size() > 3 || space.basis.size() >= dimensions_ ||
        targets_.size() >= mostTargets)
        return;
    Target& target = targets_.emplace_back(Target{toVec3(space.origin), {}, std::move(name)});
    for (const Vector& v : space.basis) target.basis.push_back(toVec3(v));
}

void Snapper::addRelationsTo(const std::vector<std::pair<std::string, glm::dvec3>>& vectors) {
    for (size_t i = 0; i < vectors.size(); ++i) {
        const std::string& name = vectors[i].first;
        const glm::dvec3& v = vectors[i].second;
        add({Vector(3), {toVector(v)}}, "parallel to " + name);
        // Crossing with the axes, unlike dividing, keeps short decimals short.
        const int largest = largestAxisOf(v);
        const auto across = [&](int axis) { return toVector(glm::cross(v, glm::dmat3(1)[axis % 3])); };
        add({Vector(3),
             dimensions_ == 2 ? std::vector{across(2)} : std::vector{across(largest + 1), across(largest + 2)}},
            "perpendicular to " + name);
        for (size_t k = 0; k < i; ++k) {
            const Subspace span = columnSpaceOf(columnsOf({vectors[k].second, v}));
            if (span.basis.size() == 2) add(span, fmt::format("in the span of {} and {}", vectors[k].first, name));
        }
    }
}

Snapper::Snapper(const Evaluation& evaluation, const Drawing& drawing, size_t line, const Handle& handle)
    : dimensions_(handle.spans[2] || handle.numbers.z != 0 ? 3 : 2) {
    // Any place but whole numbers may be the answer.
    if (drawing.showsTask()) return;
    const glm::dmat3 linear(handle.worldFromNumbers);
    // Under a matrix, the numbers are not the direction that is seen.
    if (handle.isRadius || linear != glm::dmat3(linear[0][0])) return;
    std::vector<std::pair<std::string, glm::dvec3>> vectors;
    const auto offer = [&](std::string name, const Vector& v) {
        const bool isUsable = v.size() <= 3 && toVec3(v) != glm::dvec3(0) && glm::length(toVec3(v)) < 1e100 &&
                              (dimensions_ == 3 || toVec3(v).z == 0);
        if (isUsable && handle.isDirection && vectors.size() < mostVectors)
            vectors.emplace_back(std::move(name), toVec3(v));
    };
    const Value* dragged = evaluation.lines[line].value();
    const Matrix* draggedMatrix = dragged != nullptr ? referred<Matrix>(*dragged) : nullptr;
    for (size_t i = 0; draggedMatrix != nullptr && i < draggedMatrix->columns; ++i) {
        if (handle.column != i) offer(fmt::format("column {}", i + 1), columnOf(*draggedMatrix, i));
    }
    const std::vector<bool> depends = dependentsOf(evaluation, {&line, 1});
    const size_t pane = itemFor(evaluation.lines[line], drawing).pane;
    std::vector<bool> isSeen(depends.size());
    for (const Drawing::Item& item : drawing.items)
        isSeen[item.line] = item.pane == pane && item.presenceAt(drawing.step) > 0.5;
    for (size_t i = 0; i < depends.size() && targets_.size() < mostTargets; ++i) {
        const Value* value = evaluation.lines[i].value();
        if (depends[i] || value == nullptr) continue;
        const std::string name(evaluation.lines[i].title());
        if (const auto* v = std::get_if<Vector>(value); v != nullptr && isSeen[i]) offer(name, *v);
        if (const Subspace* space = subspaceIn(*value); space != nullptr && isSeen[i]) add(*space, "in " + name);
        const Matrix* m = referred<Matrix>(*value);
        if (m == nullptr || !handle.isDirection || draggedMatrix != nullptr || m->rows != dimensions_ ||
            m->columns != dimensions_)
            continue;
        if (!isSeen[i] && isReadByTask(evaluation, drawing, i)) continue;
        if (!std::ranges::all_of(m->entries, [](double x) { return std::abs(x) < 1e100; })) continue;
        for (const Eigenpair& pair : eigenpairsOf(*m)) {
            if (pair.vector && !pair.isRepeat)
                add(eigenspaceOf(*m, pair.real),
                    fmt::format("an eigenvector of {}, with λ = {}", name, formatNumber(pair.real, {})));
        }
    }
    addRelationsTo(vectors);
}

std::optional<Snap> Snapper::near(const Drag& drag, const glm::dvec3& numbers, const Confinement& confinement) const {
    // A move in depth cannot be seen, so it counts for less, but not for nothing.
    constexpr double depthWeight = 0.1;
    constexpr double smallestUnitPx = 4 * snapReachPx;
    const Handle& handle = drag.handle();
    const Lens& lens = drag.lens();
    const glm::dmat3 linear(handle.worldFromNumbers);
    const glm::dvec3 position = handle.worldFromNumbers * glm::dvec4(numbers, 1);
    const glm::dvec3 sight = lens.ofStretchedWorld().towardsViewer(position * lens.stretch);
    const auto inPixels = [&](const glm::dvec3& change, double weight) {
        const glm::dvec3 seen = linear * change * lens.stretch;
        return (seen - sight * glm::dot(seen, sight) * (1 - weight)) / lens.pixelAt(position);
    };

    std::vector<glm::dvec3> freeAxes;
    glm::dvec3 whole = numbers;
    for (int i = 0; i < 3; ++i) {
        const auto moves = [&](const glm::dvec3& way) { return glm::dot(way, linear[i]) != 0; };
        if (!handle.spans.at(i) || (!confinement.empty() && std::ranges::none_of(confinement, moves))) continue;
        freeAxes.push_back(glm::dmat3(1)[i]);
        whole[i] = std::round(numbers[i]);
    }
    if (freeAxes.empty() || !std::isfinite(numbers.x + numbers.y + numbers.z)) return std::nullopt;
    const bool isWhole = glm::length(linear * freeAxes[0] * lens.stretch) / lens.pixelAt(position) >= smallestUnitPx &&
                         glm::length(inPixels(whole - numbers, depthWeight)) <= snapReachPx;

    std::optional<Snap> best;
    std::pair<size_t, double> bestRank{3, 0};
    for (const Target& target : targets_) {
        if (isWhole) {
            Subspace space{toVector(target.origin), {}};
            for (const glm::dvec3& v : target.basis) space.basis.push_back(toVector(v));
            if (whole != glm::dvec3(0) && contains(space, toVector(whole))) return Snap{whole, target.name};
            continue;
        }
        const auto reachable = reachablePart(target.origin, target.basis, handle.numbers, freeAxes);
        // A target that holds all that the drag can reach is nothing to snap to.
        if (!reachable || reachable->basis.size() >= freeAxes.size()) continue;
        const double weight = reachable->basis.size() == 2 ? 1 : depthWeight;
        Vector weights = reachable->origin;
        if (!reachable->basis.empty()) {
            std::vector<glm::dvec3> seen;
            for (const Vector& free : reachable->basis)
                seen.push_back(inPixels(combined({}, target.basis, free.begin()), weight));
            const Vector amounts = leastSquares(
                columnsOf(seen),
                toVector(inPixels(numbers - combined(target.origin, target.basis, weights.begin()), weight)));
            for (size_t i = 0; i < seen.size(); ++i) {
                // Short weights give short numbers that are still exactly on the target.
                const double step = std::pow(10.0, std::floor(std::log10(3 / std::max(glm::length(seen[i]), 1e-100))));
                weights = weights + reachable->basis[i] * (std::round(amounts[i] / step) * step);
            }
        }
        const glm::dvec3 place = combined(target.origin, target.basis, weights.begin());
        const std::pair rank{reachable->basis.size(), glm::length(inPixels(place - numbers, weight))};
        if (rank.second <= snapReachPx && rank < bestRank)
            std::tie(best, bestRank) = std::pair(Snap{place, target.name}, rank);
    }
    return isWhole ? Snap{whole, freeAxes.size() > 1 ? "whole numbers" : "a whole number"} : best;
}

} // namespace vecscope
