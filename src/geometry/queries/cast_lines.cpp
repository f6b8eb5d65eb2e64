// Where two rays, segments or lines meet. With n = d × e, the two whole lines are parallel if n = 0, and skew if the
// offset w between their origins has a part along n. Otherwise they lie in one plane, and Cramer's rule gives the
// parameter of the crossing on each.

#include "geometry/queries/cast.hpp"

namespace vecscope {
namespace {

Intersection related(Intersection result, Relation relation) {
    result.relation = relation;
    return result;
}

/// Two whole lines keep this distance, so no parts of them meet.
template <class S>
Intersection missedBy(const Calculator<S>& calc, std::string_view formula, const S& distance, std::string_view why) {
    calc.let("distance=distance of the lines", formula, distance);
    calc.test("{distance} = 0", trusted(distance), Is::Equal, calc.zero());
    return missed(why, toDouble(distance));
}

/// What the signs of a segment's two ends say, given their product.
std::string aboutSides(const std::string& which, int product) {
    if (product == 0) return "a side is 0: the " + which + " has an end on the other's line";
    return product > 0 ? "same signs: the " + which + " stays on one side of the other's line"
                       : "opposite signs: the " + which + " crosses the other's line";
}

/// Where a single point lies on a path; the result's t is along that path.
template <class S> Intersection pointOnPath(const Calculator<S>& calc, const Vec3<S>& point, const Path<S>& path) {
    calc.remark("a segment of length 0 is a point");
    const Vec3<S> offset = point - path.origin;
    const bool alsoAPoint = isZero(path.direction);
    const Vec3<S> aside = alsoAPoint ? offset : cross(offset, path.direction);
    if (!isZero(aside)) {
        return missed("the point is not on the other",
                      toDouble(alsoAPoint ? length(aside) : length(aside) / length(path.direction)));
    }
    const S t = alsoAPoint ? calc.zero() : dot(offset, path.direction) / dot(path.direction, path.direction);
    Intersection result = reaching(calc, path, calc.let("t", "", t));
    result.boundary = result.hit;
    return related(result, result.hit ? Relation::Overlapping : Relation::Apart);
}

/// Both lie on one line: the second covers an interval of the first's t.
template <class S> Intersection alongOneLine(const Calculator<S>& calc, const Path<S>& first, const Path<S>& second) {
    calc.remark("they lie on one line");
    const S squared = dot(first.direction, first.direction);
    const S start =
        calc.let("t₀", "{w} · {d} / ({d} · {d})", dot(second.origin - first.origin, first.direction) / squared);
    const S pace = dot(second.direction, first.direction) / squared;
    const S end = calc.let("t₁", "{t₀} + {e} · {d} / ({d} · {d})", start + pace);

    std::optional<S> low;
    std::optional<S> high;
    const bool forwards = calc.zero() < pace;
    if (second.hasStart()) low = start;
    if (second.hasEnd()) high = end;
    if (!forwards) std::swap(low, high);
    if (first.hasStart()) low = low ? max(*low, calc.zero()) : calc.zero();
    if (first.hasEnd()) high = high ? min(*high, calc.one()) : calc.one();
    if (low && high) {
        calc.let("from", prose("the later start"), *low);
        calc.let("to", prose("the earlier end"), *high);
        if (!calc.test("{from} ≤ {to}", *low, Is::AtMost, *high)) {
            return missed("they are on one line, but end before they meet", first.lengthOf(*low - *high));
        }
    }
    // With no least t, the common point nearest to the first's own origin stands in.
    S t = calc.zero();
    if (low) t = *low;
    else if (high) t = min(*high, calc.zero());
    Intersection result = reaching(calc.quiet(), first, t);
    result.s = isZero(t - start) ? 0 : toDouble((t - start) / pace);
    result.boundary = low && high && isZero(*low - *high);
    return related(result, Relation::Overlapping);
}

} // namespace

template <class S> Intersection crossPaths(const Calculator<S>& calc, const Path<S>& first, const Path<S>& second) {
    if (isZero(second.direction)) return pointOnPath(calc, second.origin, first);
    if (isZero(first.direction)) {
        Intersection result = pointOnPath(calc, first.origin, second);
        std::swap(result.s, result.t);
        return result;
    }
    const Vec3<S>& d = first.direction;
    const Vec3<S>& e = second.direction;
    const Vec3<S> w = calc.let("w", "{Q} − {O}", second.origin - first.origin);
    calc.markArrow(first.origin, w);
    const Vec3<S> n = calc.let("n", "{d} × {e}", cross(d, e));
    calc.markArrow(first.origin, n);
    if (!calc.testNonzero("{n} ≠ 0", n)) {
        if (!calc.testNonzero("{w} × {d} ≠ 0", cross(w, d))) return alongOneLine(calc, first, second);
        const S distance = length(cross(w, d)) / length(d);
        return related(missedBy(calc, "‖{w} × {d}‖ / ‖{d}‖", distance, "they are parallel"), Relation::Parallel);
    }
    if (!linesMeet(calc, first, second)) {
        const Vec3<S> normal = commonNormal(d, e);
        const S distance = abs(dot(w, normal)) / length(normal);
        return related(missedBy(calc, "|{w} · {n}| / ‖{n}‖", distance, "they are skew: no plane holds both"),
                       Relation::Skew);
    }
    calc.test("{w} · {n} = 0", dot(w, n), Is::Equal, calc.zero());

    // Each side value is a numerator of Cramer's rule for O + t·d = Q + s·e, and says which side of one line
    // an end of the other is on. A segment crosses a line when its ends are on opposite sides.
    const Vec3<S> up = calc.let("k", "normalize({n})", trusted(unit(n)));
    const S det = calc.let("det", "{n} · {k}", dot(n, up));
    const S sideOfO = calc.let("sideO=side of {O}", "({w} × {e}) · {k}", dot(cross(w, e), up));
    calc.markDot(first.origin);
    if (first.hasEnd()) {
        calc.let("end=side of {O} + {d}", "{sideO} − {det}", sideOfO - det);
        calc.markDot(first.at(calc.one()));
        if (calc.recording()) calc.remark(aboutSides("first", sign(sideOfO) * sign(sideOfO - det)));
    }
    const S sideOfQ = calc.let("sideQ=side of {Q}", "({w} × {d}) · {k}", dot(cross(w, d), up));
    calc.markDot(second.origin);
    if (second.hasEnd()) {
        calc.let("end=side of {Q} + {e}", "{sideQ} − {det}", sideOfQ - det);
        calc.markDot(second.at(calc.one()));
        if (calc.recording()) calc.remark(aboutSides("second", sign(sideOfQ) * sign(sideOfQ - det)));
    }
    calc.remark("Cramer's rule");
    const S t = calc.let("t", "{sideO} / {det}", sideOfO / det);
    calc.markDot(first.at(t));
    Intersection result = reaching(calc, first, t);
    if (!result.hit) return result;

    const S s = calc.let("t=s", "{sideQ} / {det}", sideOfQ / det);
    calc.markDot(second.at(s));
    const Intersection onSecond = reaching(calc, second, s);
    if (!onSecond.hit)
        return missed(s < calc.zero() ? "it lies behind the second's start: s < 0" : "the second ends before it: s > 1",
                      onSecond.gap);
    result.s = onSecond.t;
    result.boundary = result.boundary || onSecond.boundary;
    return related(result, Relation::Crossing);
}

template Intersection crossPaths(const Calculator<Bounded>&, const Path<Bounded>&, const Path<Bounded>&);
template Intersection crossPaths(const Calculator<Traced>&, const Path<Traced>&, const Path<Traced>&);

} // namespace vecscope
