#pragma once

#include "geometry/curved/cells.hpp"

#include <glm/mat3x3.hpp>

namespace vecscope {

/// Decides whether all the outputs of a tape are 0 at a point, as far as rounding can tell.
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

} // namespace vecscope
