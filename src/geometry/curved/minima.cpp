// Branch and bound (Hansen, Global Optimization Using Interval Analysis, 1992). Cells are taken in the order of the
// least value that they could hold, until none can beat the best point so far. A local search then gives that point its
// digits.
#include "geometry/curved/root_test.hpp"

#include <tuple>

namespace vecscope {
namespace {

/// Goes downhill from a point by a compass search, whose steps start at this share of the cell.
glm::dvec3 descended(TapeRun<double>& run, const Domain& domain, glm::dvec3 best, glm::dvec3 step) {
    double least = valueAt(run, best);
    const int across = domain.count > 1 ? 1 : 0;
    for (int round = 0, halvings = 0; round < 400 && halvings < 50; ++round) {
        const glm::dvec3 from = best;
        for (int i = -1; i <= 1; ++i) {
            for (int k = -across; k <= across; ++k) {
                const glm::dvec3 trial = clampedTo(domain, from + step * glm::dvec3(i, k, 0));
                if (const double value = valueAt(run, trial); value < least)
                    std::tie(least, best) = std::pair(value, trial);
            }
        }
        if (best != from) continue;
        step /= 2;
        ++halvings;
    }
    return best;
}

} // namespace

std::optional<glm::dvec3> minimumOf(const Tape& objective, const Domain& domain) {
    Encloser encloser(objective, domain.count);
    TapeRun<double> run(objective);
    std::optional<SearchCell> best;
    double least = std::numeric_limits<double>::infinity();
    CellQueue cells;
    cells.push(-least, domain.ranges);
    // Only a level valley, such as a circle seen from its centre, uses up the cells. Any point of it will do.
    const double mostCells = std::min(2e4, stepsOfASearch / (2 * evaluationsOfACell * objective.steps()));
    for (int count = 0; count < mostCells && !cells.isEmpty(); ++count) {
        if (best && cells.leastKey() >= least - 1e-10 * std::abs(least)) break;
        const SearchCell cell = cells.pop();
        const auto [unknown, share] = widestOf(cell, domain);
        if (share < 1e-13) continue;
        for (const SearchCell& half : halvesOf(cell, unknown)) {
            if (const double value = valueAt(run, middleOf(half)); value < least)
                std::tie(least, best) = std::pair(value, half);
            if (isTooWideToJudge(objective, share)) cells.push(-std::numeric_limits<double>::max(), half);
            else if (const Interval range = encloser.rangeOver(half); !range.isEmpty()) cells.push(range.low, half);
        }
    }
    if (!best) return std::nullopt;
    return descended(run, domain, middleOf(*best), {(*best)[0].width(), (*best)[1].width(), 0});
}

std::optional<glm::dvec3> nearestRootOf(const Tape& equation, const Domain& domain, const glm::dvec3& point) {
    Encloser encloser(equation, domain.count);
    RootTest test(equation, domain.count);
    TapeRun<double> run(equation);
    const auto gradientAt = [&](const glm::dvec3& at) {
        run.evaluate(asTriple(at));
        run.differentiate(domain.count);
        return fromTriple(run.gradient());
    };
    const auto projected = [&](glm::dvec3 at) -> std::optional<glm::dvec3> {
        for (int i = 0; i < 40; ++i) {
            const glm::dvec3 gradient = gradientAt(at);
            const glm::dvec3 step = gradient * (run.value() / glm::dot(gradient, gradient));
            if (!(glm::length(step) > unitRoundoff * glm::length(at))) break;
            at -= step;
        }
        return test.holdsAt(at, inputRoundoff * (domain.unit + glm::length(at))) ? std::optional(at) : std::nullopt;
    };

    // Cells are taken nearest first, until none is left that could beat the best root by more than its own size.
    std::optional<glm::dvec3> best;
    const auto consider = [&](const std::optional<glm::dvec3>& root) {
        const bool isBetter = root && (!best || glm::distance(*root, point) < glm::distance(*best, point));
        if (isBetter) best = root;
        return isBetter;
    };
    const double smallShare = domain.count == 2 ? 1e-4 : 1e-2;
    CellQueue cells;
    cells.push(0, domain.ranges);
    for (double spent = 0; !cells.isEmpty() && (!best || cells.leastKey() < glm::distance(*best, point));) {
        spent += evaluationsOfACell * equation.steps();
        if (spent > stepsOfASearch) throw Unsettled("the search for the nearest point does not settle");
        const double away = cells.leastKey();
        const SearchCell cell = cells.pop();
        const auto [unknown, share] = widestOf(cell, domain);
        if (!isTooWideToJudge(equation, share) && !encloser.mayHoldRoot(cell)) continue;
        if (cell[unknown].width() > smallShare * std::max(away, 1e-6 * domain.unit)) {
            for (const SearchCell& half : halvesOf(cell, unknown)) cells.push(distanceToCell(point, half), half);
        } else {
            spent += evaluationsOfACell * equation.steps();
            consider(projected(middleOf(cell)));
        }
    }

    // Then it slides along the tangent for as long as that brings it nearer.
    double share = 1;
    for (int i = 0; best && i < 300 && share > 1e-9; ++i) {
        const glm::dvec3 normal = glm::normalize(gradientAt(*best));
        const glm::dvec3 offset = point - *best;
        share *= consider(projected(*best + (offset - normal * glm::dot(offset, normal)) * share)) ? 1.5 : 0.4;
    }
    return best;
}

} // namespace vecscope
