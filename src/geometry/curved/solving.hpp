#pragma once

#include "geometry/curved/tape_run.hpp"
#include "geometry/numbers/bounded.hpp"

#include <optional>

/// Where all the outputs of a tape are 0, and where one is least.
namespace vecscope {

/// The most that one search may cost, in steps of about ten nanoseconds.
constexpr double stepsOfASearch = 3e7;

/// A query on a curve or a surface has no answer that can be vouched for. The text says why.
struct Unsettled : ArithmeticFault {
    using ArithmeticFault::ArithmeticFault;
};

/// The values that the unknowns may take.
struct Domain {
    size_t count = 1;
    std::array<Interval, 3> ranges{};
    /// A length on which the functions change. Where a range is much longer, it is searched outwards from 0.
    double unit = 1;
};

struct Root {
    glm::dvec3 at{};
    bool isMultiple = false; ///< The derivatives vanish too, as at a tangency.
};

struct Roots {
    std::vector<Root> found;
    bool isContinuum = false; ///< A whole stretch solves the equations. One of its ends is listed.
    bool isComplete = true; ///< Otherwise there are too many or the search ran out, and those nearest to 0 are listed.
};

/// The point that the unknowns stand for, and the size of the shape on which it lies.
struct RootImage {
    const Tape& point;
    double size = 1;
};

/// For one or two unknowns and up to three equations. A pole or a jump across 0 is no root. Roots with the same image
/// are one, as they are at the seam or the pole of a sphere.
[[nodiscard]] Roots rootsOf(const Tape& equations, const Domain& domain, const RootImage& image);

/// Whether every output is 0 at the point, as far as rounding can tell. `size` is that of the numbers that gave the
/// point.
[[nodiscard]] bool isRootOf(const Tape& equations, const glm::dvec3& point, double size = 0);

/// The worst that any output may do over the domain.
[[nodiscard]] Interval::Course courseOver(const Tape& tape, const Domain& domain);

/// Where the first output is least, for one or two unknowns. None if it is defined nowhere.
[[nodiscard]] std::optional<glm::dvec3> minimumOf(const Tape& objective, const Domain& domain);

/// The root of one equation in two or three unknowns that is nearest to a point. None if the domain has no root.
[[nodiscard]] std::optional<glm::dvec3> nearestRootOf(const Tape& equation, const Domain& domain,
                                                      const glm::dvec3& point);

/// Bounds the outputs of a tape over cells, by the tighter of plain interval arithmetic and the mean value theorem.
class Encloser {
public:
    using Cell = std::array<Interval, 3>;

    Encloser(const Tape& tape, size_t unknowns) : tape_(tape), unknowns_(unknowns), run_(tape), atMiddle_(tape) {}

    /// False if some output is certainly not 0 anywhere in the cell.
    [[nodiscard]] bool mayHoldRoot(const Cell& cell);
    /// Of the first output.
    [[nodiscard]] Interval rangeOver(const Cell& cell);
    /// Whether the first output may jump or have a pole in the cell that was last asked about.
    [[nodiscard]] bool mayBreak() const { return run_.value().course == Interval::Course::Broken; }

private:
    void prepareMeanValue(const Cell& cell);
    [[nodiscard]] Interval tightened(const Cell& cell, size_t output) const;

    const Tape& tape_;
    size_t unknowns_;
    TapeRun<Interval> run_;
    TapeRun<Interval> atMiddle_;
};

} // namespace vecscope
