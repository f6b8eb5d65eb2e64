#pragma once

#include "geometry/curved/solving.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <queue>

/// What the searches that halve cells share.
namespace vecscope {

using SearchCell = Encloser::Cell;

/// An interval with its derivatives costs about this many plain evaluations.
constexpr double evaluationsOfACell = 25;

inline glm::dvec3 middleOf(const SearchCell& cell) { return {cell[0].middle(), cell[1].middle(), cell[2].middle()}; }

/// The unknown whose range is widest beside its size, and that share. Each share is at most its cap.
inline std::pair<size_t, double> widestOf(const SearchCell& cell, const Domain& domain,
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
inline std::array<SearchCell, 2> halvesOf(const SearchCell& cell, size_t unknown) {
    std::array<SearchCell, 2> halves{cell, cell};
    halves[0][unknown].high = halves[1][unknown].low = cell[unknown].middle();
    if (cell[unknown].middle() < 0) std::swap(halves[0], halves[1]);
    return halves;
}

/// The bounds of a routine are only estimates, which a wide cell would fool.
inline bool isTooWideToJudge(const Tape& tape, double share) { return !tape.calls.empty() && share > 1.0 / 24; }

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

inline double distanceToCell(const glm::dvec3& point, const SearchCell& cell) {
    const glm::dvec3 low(cell[0].low, cell[1].low, cell[2].low);
    return glm::distance(point, glm::clamp(point, low, glm::dvec3(cell[0].high, cell[1].high, cell[2].high)));
}

inline glm::dvec3 clampedTo(const Domain& domain, glm::dvec3 at) {
    for (int i = 0; i < 3; ++i) {
        const Interval& range = domain.ranges[static_cast<size_t>(i)];
        at[i] = std::clamp(at[i], range.low, range.high);
    }
    return at;
}

} // namespace vecscope
