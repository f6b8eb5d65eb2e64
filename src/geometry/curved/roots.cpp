// Branch and prune with interval arithmetic (Neumaier, Interval Methods for Systems of Equations, 1990). A cell is
// dropped once its bounds show that it holds no root, and is halved otherwise, so no root is missed however thin the
// feature. With one unknown the halving goes on down to rounding. With two that would take too long at a tangency, so
// small cells are finished by the Gauss-Newton method. Either way, a root is accepted only if the equations hold there
// to within their rounding.
#include "geometry/curved/cells.hpp"
#include "geometry/curved/root_test.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <tuple>

namespace vecscope {
namespace {

constexpr size_t mostRoots = 200;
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

} // namespace

Roots rootsOf(const Tape& equations, const Domain& domain, const RootImage& image) {
    return RootSearch(equations, domain, image).run();
}

} // namespace vecscope
