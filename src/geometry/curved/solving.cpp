// Branch and prune with interval arithmetic (Neumaier, Interval Methods for Systems of Equations, 1990). A cell is
// dropped once its bounds show that it holds no root, and is halved otherwise, so no root is missed however thin the
// feature. With one unknown the halving goes on down to rounding. With two that would take too long at a tangency, so
// small cells are finished by the Gauss-Newton method. Either way, a root is accepted only if the equations hold there
// to within their rounding.
#include "geometry/curved/solving.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <queue>
#include <tuple>

namespace vecscope {
namespace {

using SearchCell = Encloser::Cell;

constexpr size_t mostRoots = 200;
/// An interval with its derivatives costs about this many plain evaluations.
constexpr double evaluationsOfACell = 25;

glm::dvec3 middleOf(const SearchCell& cell) { return {cell[0].middle(), cell[1].middle(), cell[2].middle()}; }

/// The unknown whose range is widest beside its size, and that share. Each share is at most its cap.
std::pair<size_t, double> widestOf(const SearchCell& cell, const Domain& domain,
                                   const std::array<double, 3>& caps = {9, 9, 9}) {
    std::pair<size_t, double> widest{0, 0};
    for (size_t i = 0; i < domain.count; ++i) {
        const double size = std::min(domain.ranges[i].width(), domain.unit + std::abs(cell[i].middle()));
        const double share = size > 0 ? std::min(cell[i].width() / size, caps[i]) : 0;
        if (share > widest.second) widest = {i, share};
    }
    return widest;
}

/// The half that is nearer to 0 comes first.
std::array<SearchCell, 2> halvesOf(const SearchCell& cell, size_t unknown) {
    std::array<SearchCell, 2> halves{cell, cell};
    halves[0][unknown].high = halves[1][unknown].low = cell[unknown].middle();
    if (cell[unknown].middle() < 0) std::swap(halves[0], halves[1]);
    return halves;
}

/// The bounds of a routine are only estimates, which a wide cell would fool.
bool isTooWideToJudge(const Tape& tape, double share) { return !tape.calls.empty() && share > 1.0 / 24; }

/// Cells in the order of a key, the least first.
class CellQueue {
public:
    void push(double key, const SearchCell& cell) { queue_.push({key, cell}); }
    [[nodiscard]] bool isEmpty() const { return queue_.empty(); }
    [[nodiscard]] double leastKey() const { return queue_.top().key; }
    SearchCell pop() {
        const SearchCell cell = queue_.top().cell;
        queue_.pop();
        return cell;
    }

private:
    struct Entry {
        double key;
        SearchCell cell;
        bool operator<(const Entry& other) const { return key > other.key; }
    };
    std::priority_queue<Entry> queue_;
};

double distanceToCell(const glm::dvec3& point, const SearchCell& cell) {
    const glm::dvec3 low(cell[0].low, cell[1].low, cell[2].low);
    return glm::distance(point, glm::clamp(point, low, glm::dvec3(cell[0].high, cell[1].high, cell[2].high)));
}

glm::dvec3 clampedTo(const Domain& domain, glm::dvec3 at) {
    for (int i = 0; i < 3; ++i) {
        const Interval& range = domain.ranges[static_cast<size_t>(i)];
        at[i] = std::clamp(at[i], range.low, range.high);
    }
    return at;
}

class RootTest {
public:
    RootTest(const Tape& tape, size_t unknowns) : tape_(tape), unknowns_(unknowns), plain_(tape), bounded_(tape) {}

    /// `slack` is how far the point itself may be off.
    bool holdsAt(const glm::dvec3& point, double slack) {
        for (size_t k = 0; k < tape_.outputs.size(); ++k) {
            const Interval range = rangeAround(point, slack, k);
            if (range.isEmpty() ||
                (range.course != Interval::Course::Broken && !(std::abs(range.middle()) <= 2 * range.width())))
                return false;
            if (range.course != Interval::Course::Broken && std::isfinite(range.width()) && !isNearAPole()) continue;
            // The bounds are so wide that they say nothing.
            plain_.evaluate(asTriple(point));
            if (!(std::abs(plain_.value(k)) <= 1e-12) && !surelyCrosses(point, 16 * slack, k)) return false;
        }
        return true;
    }

private:
    Interval rangeAround(const glm::dvec3& point, double slack, size_t output) {
        SearchCell cell{};
        for (size_t i = 0; i < unknowns_; ++i) cell[i] = Interval::around(asTriple(point)[i], slack);
        bounded_.evaluate(cell);
        return bounded_.value(output);
    }

    /// Whether rounding alone has left some quotient or the like with few digits, as it does to x/x near 0.
    [[nodiscard]] bool isNearAPole() const {
        constexpr std::array magnifying{Op::Divide, Op::Power, Op::Log, Op::Sin, Op::Cos, Op::Tan, Op::Atan2};
        for (Slot slot = 0; slot < tape_.instructions.size(); ++slot) {
            const Interval& range = bounded_.resultOf(slot);
            if (range.width() > 1e-5 * (1 + std::abs(range.middle())) &&
                std::ranges::count(magnifying, tape_.instructions[slot].op) > 0)
                return true;
        }
        return false;
    }

    /// By the intermediate value theorem.
    bool surelyCrosses(const glm::dvec3& point, double reach, size_t output) {
        if (rangeAround(point, reach, output).course != Interval::Course::Continuous) return false;
        for (size_t i = 0; i < unknowns_; ++i) {
            const glm::dvec3 step = reach * glm::dmat3(1)[static_cast<int>(i)];
            const Interval before = rangeAround(point - step, 0, output);
            if ((before * rangeAround(point + step, 0, output)).high < 0) return true;
        }
        return false;
    }

    const Tape& tape_;
    size_t unknowns_;
    TapeRun<double> plain_;
    TapeRun<Interval> bounded_;
};

class RootSearch {
public:
    RootSearch(const Tape& tape, const Domain& domain, const RootImage& image)
        : tape_(tape), domain_(domain), image_(image), encloser_(tape, domain.count), test_(tape, domain.count),
          run_(tape), imageRun_(image.point) {}

    Roots run() {
        constexpr double smallCell = 1e-5;
        CellQueue cells;
        cells.push(0, domain_.ranges);
        while (!cells.isEmpty()) {
            spent_ += evaluationsOfACell * tape_.steps();
            if (spent_ > stepsOfASearch || roots_.found.size() + stretches_.size() > mostRoots || roots_.isContinuum) {
                roots_.isComplete = false;
                break;
            }
            const SearchCell cell = cells.pop();
            auto [unknown, share] = widestOf(cell, domain_);
            if (!isTooWideToJudge(tape_, share)) {
                if (!encloser_.mayHoldRoot(withSlack(cell))) continue;
                if (domain_.count == 1 && share < 0.5 && settles(cell[0], share)) continue;
                if (domain_.count == 2) std::tie(unknown, share) = widestOf(cell, domain_, reachesOf(cell));
                if (domain_.count == 2 && share < smallCell) {
                    refine(cell);
                    continue;
                }
            }
            for (const SearchCell& half : halvesOf(cell, unknown)) cells.push(distanceToCell({}, half), half);
        }
        for (const Interval& stretch : stretches_) {
            // Rounding cannot tell an asymptote from a meeting.
            if (stretch.width() > 1e4 * domain_.unit && !stretch.contains(0)) roots_.isComplete = false;
            else if (const Root root = rootIn(stretch); !isKnown(root)) roots_.found.push_back(root);
        }
        return roots_;
    }

private:
    [[nodiscard]] double sizeAt(const glm::dvec3& at) const { return domain_.unit + glm::length(at); }
    [[nodiscard]] double slackAt(const glm::dvec3& at) const { return 4 * unitRoundoff * sizeAt(at); }
    bool holdsAt(const glm::dvec3& at) { return test_.holdsAt(at, slackAt(at)); }
    bool holdsAt(double t) { return holdsAt({t, 0, 0}); }

    /// A range that ends at π ends at the nearest double, so a root at the end may lie just beyond it.
    [[nodiscard]] SearchCell withSlack(SearchCell cell) const {
        for (size_t i = 0; i < domain_.count; ++i) {
            if (cell[i].low == domain_.ranges[i].low) cell[i].low -= inputRoundoff * std::abs(cell[i].low);
            if (cell[i].high == domain_.ranges[i].high) cell[i].high += inputRoundoff * std::abs(cell[i].high);
        }
        return cell;
    }

    /// How far the image moves along each unknown of a cell, as a share of the shape. Near a pole, one hardly moves it.
    std::array<double, 3> reachesOf(const SearchCell& cell) {
        std::array<double, 3> reaches{};
        for (const double share : {0.0, 0.43, 1.0}) {
            pointAt(imageRun_, {cell[0].at(share), cell[1].at(share), 0});
            const auto tangents = tangentsOf(imageRun_);
            for (size_t i = 0; i < 2; ++i) {
                const double reach = glm::length(tangents[i]) * cell[i].width() / (2 * image_.size);
                reaches[i] = std::isnan(reach) ? 1 : std::max(reaches[i], reach);
            }
        }
        return reaches;
    }

    bool isKnown(const Root& root) {
        const glm::dvec3 point = pointAt(imageRun_, root.at);
        const double tolerance = root.isMultiple ? 1e-7 * image_.size : 1e-12 * (image_.size + glm::length(point));
        const auto isSame = [&](const Root& known) {
            return glm::distance(pointAt(imageRun_, known.at), point) <= tolerance;
        };
        return std::ranges::any_of(roots_.found, isSame);
    }

    /// Whether a range of the one unknown needs no more halving.
    bool settles(const Interval& range, double share) {
        const bool isLeast = share < 2 * unitRoundoff || range.middle() == range.low || range.middle() == range.high;
        // Uneven shares, so that the roots of a wave do not pass for a stretch.
        const auto holdsAtShare = [&](double part) { return holdsAt(range.at(part)); };
        const bool holds = isLeast ? std::ranges::any_of(std::array{0.0, 1.0}, holdsAtShare)
                                   : std::ranges::all_of(std::array{0.0, 1.0, 0.381966, 0.707107}, holdsAtShare);
        if (holds) addStretch(range);
        return holds || isLeast;
    }

    /// Rounding scatters a multiple root into many. They are one if the equations also hold between them.
    void addStretch(Interval range) {
        for (size_t i = stretches_.size(); i-- > 0;) {
            const Interval gap{std::min(range.high, stretches_[i].high), std::max(range.low, stretches_[i].low)};
            const double size = sizeAt({gap.low, 0, 0});
            const double length = std::max(range.width(), stretches_[i].width());
            const bool joins = gap.width() <= std::max(1e-14 * size, std::min(length / 16, 1e-4 * size)) ||
                               (gap.width() < 1e-3 * size && holdsAt(gap.at(0.381966)));
            if (!joins) continue;
            range = {std::min(range.low, stretches_[i].low), std::max(range.high, stretches_[i].high)};
            stretches_.erase(stretches_.begin() + static_cast<std::ptrdiff_t>(i));
        }
        stretches_.push_back(range);
    }

    /// Where the value or the slope of an output changes sign.
    std::optional<double> signChangeIn(Interval range, size_t output, bool ofSlope) {
        const auto signAt = [&](double t) {
            run_.evaluate({t, 0, 0});
            if (ofSlope) run_.differentiate(1);
            return applied(Op::Sign, ofSlope ? run_.gradient(output)[0] : run_.value(output));
        };
        const double atLow = signAt(range.low);
        if (!(atLow * signAt(range.high) < 0)) return std::nullopt;
        for (int i = 0; i < 60; ++i) {
            const double atMiddle = signAt(range.middle());
            if (atMiddle == 0) break;
            (atMiddle == atLow ? range.low : range.high) = range.middle();
        }
        return range.middle();
    }

    Root rootIn(const Interval& stretch) {
        const Interval& whole = domain_.ranges[0];
        const double nearestToZero = std::clamp(0.0, stretch.low, stretch.high);
        const double size = std::min(sizeAt({nearestToZero, 0, 0}), whole.width());
        if (stretch.width() > 0.02 * size) {
            roots_.isContinuum = true;
            return {{nearestToZero, 0, 0}, true};
        }
        const bool isMultiple = stretch.width() > 1e-9 * size;
        if (nearestToZero == 0) return {{}, isMultiple};
        if (stretch.low == whole.low || stretch.high == whole.high)
            return {{stretch.low == whole.low ? whole.low : whole.high, 0, 0}, isMultiple};
        for (const bool ofSlope : {false, true}) {
            for (size_t k = 0; k < tape_.outputs.size(); ++k) {
                const auto t = signChangeIn(stretch, k, ofSlope);
                if (t && holdsAt(*t)) return {{*t, 0, 0}, isMultiple};
            }
        }
        return {{stretch.middle(), 0, 0}, isMultiple};
    }

    /// The Gauss-Newton step for two unknowns, and whether the equations' gradients are all but parallel.
    std::pair<glm::dvec3, bool> stepFrom(const glm::dvec3& at) {
        run_.evaluate(asTriple(at));
        run_.differentiate(2);
        glm::dvec3 values(0);
        glm::dvec3 byU(0);
        glm::dvec3 byV(0);
        for (size_t k = 0; k < tape_.outputs.size(); ++k) {
            const double slope = std::hypot(run_.gradient(k)[0], run_.gradient(k)[1]);
            if (!(slope > 0)) continue;
            values[static_cast<int>(k)] = run_.value(k) / slope;
            byU[static_cast<int>(k)] = run_.gradient(k)[0] / slope;
            byV[static_cast<int>(k)] = run_.gradient(k)[1] / slope;
        }
        const glm::dvec3 normal = glm::cross(byU, byV);
        const double determinant = glm::dot(normal, normal);
        if (determinant < 1e-28)
            return {glm::dvec3(glm::dot(values, byU), glm::dot(values, byV), 0) /
                        (glm::dot(byU, byU) + glm::dot(byV, byV)),
                    true};
        return {glm::dvec3(glm::dot(glm::cross(values, byV), normal), glm::dot(glm::cross(byU, values), normal), 0) /
                    determinant,
                determinant < 1e-11};
    }

    void refine(const SearchCell& cell) {
        const glm::dvec3 start = middleOf(cell);
        const double reach = 200 * (cell[0].width() + cell[1].width());
        Root root{start};
        for (int i = 0; i < 60; ++i) {
            spent_ += 4 * tape_.steps();
            const auto [step, isSingular] = stepFrom(root.at);
            if (!(glm::length(step) > unitRoundoff * sizeAt(root.at))) break;
            root = {clampedTo(domain_, root.at - step), isSingular};
            if (glm::distance(root.at, start) > reach) return;
        }
        if (!holdsAt(root.at) || isKnown(root)) return;
        for (Root& known : roots_.found) {
            const double apart = glm::distance(known.at, root.at) / sizeAt(root.at);
            if (apart > 1e-3 || (apart > 1e-7 && !holdsAt(glm::mix(known.at, root.at, 0.381966)))) continue;
            known.isMultiple = known.isMultiple || root.isMultiple;
            roots_.isContinuum = roots_.isContinuum || apart > 9e-4;
            return;
        }
        roots_.found.push_back(root);
    }

    const Tape& tape_;
    const Domain& domain_;
    const RootImage& image_;
    Encloser encloser_;
    RootTest test_;
    TapeRun<double> run_;
    TapeRun<double> imageRun_;
    Roots roots_;
    std::vector<Interval> stretches_;
    double spent_ = 0;
};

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

void Encloser::prepareMeanValue(const Cell& cell) {
    run_.differentiate(unknowns_);
    const glm::dvec3 middle = middleOf(cell);
    atMiddle_.evaluate({Interval{middle.x, middle.x}, Interval{middle.y, middle.y}, Interval{middle.z, middle.z}});
}

Interval Encloser::tightened(const Cell& cell, size_t output) const {
    const Interval& plain = run_.value(output);
    if (plain.course != Interval::Course::Continuous) return plain;
    Interval range = atMiddle_.value(output);
    for (size_t i = 0; i < unknowns_; ++i)
        range = range +
                run_.gradient(output)[i] * Interval{cell[i].low - cell[i].middle(), cell[i].high - cell[i].middle()};
    return {std::fmax(plain.low, range.low), std::fmin(plain.high, range.high)};
}

bool Encloser::mayHoldRoot(const Cell& cell) {
    run_.evaluate(cell);
    for (size_t k = 0; k < tape_.outputs.size(); ++k) {
        if (!run_.value(k).contains(0)) return false;
    }
    prepareMeanValue(cell);
    for (size_t k = 0; k < tape_.outputs.size(); ++k) {
        if (!tightened(cell, k).contains(0)) return false;
    }
    return true;
}

Interval Encloser::rangeOver(const Cell& cell) {
    run_.evaluate(cell);
    prepareMeanValue(cell);
    return tightened(cell, 0);
}

Roots rootsOf(const Tape& equations, const Domain& domain, const RootImage& image) {
    return RootSearch(equations, domain, image).run();
}

bool isRootOf(const Tape& equations, const glm::dvec3& point, double size) {
    return RootTest(equations, 3).holdsAt(point, inputRoundoff / 2 * (glm::length(point) + size));
}

Interval::Course courseOver(const Tape& tape, const Domain& domain) {
    if (!tape.calls.empty()) return Interval::Course::Broken;
    TapeRun<Interval> bounds(tape);
    bounds.evaluate(domain.ranges);
    Interval::Course worst = Interval::Course::Continuous;
    for (size_t k = 0; k < tape.outputs.size(); ++k) worst = std::max(worst, bounds.value(k).course);
    return worst;
}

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
