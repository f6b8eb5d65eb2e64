// The bounds on which the searches in roots.cpp and minima.cpp rest.
#include "geometry/curved/root_test.hpp"

namespace vecscope {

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

Interval::Course courseOver(const Tape& tape, const Domain& domain) {
    if (!tape.calls.empty()) return Interval::Course::Broken;
    TapeRun<Interval> bounds(tape);
    bounds.evaluate(domain.ranges);
    Interval::Course worst = Interval::Course::Continuous;
    for (size_t k = 0; k < tape.outputs.size(); ++k) worst = std::max(worst, bounds.value(k).course);
    return worst;
}

bool isRootOf(const Tape& equations, const glm::dvec3& point, double size) {
    return RootTest(equations, 3).holdsAt(point, inputRoundoff / 2 * (glm::length(point) + size));
}

} // namespace vecscope
