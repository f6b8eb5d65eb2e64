// A ray, segment or line against a convex solid. Every solid is an intersection of simple convex regions: slabs,
// half-spaces and the insides of quadrics. The whole line passes through each region in one interval of t, and through
// the solid in the common part of those intervals, from the latest entry to the earliest exit. For boxes this is the
// slab test (Kay and Kajiya, Ray tracing complex scenes, 1986). Only then is the interval cut to the path's own range.

#include "geometry/queries/cast.hpp"
#include "geometry/queries/convex.hpp"
#include "geometry/queries/nearest.hpp"
#include "geometry/shapes/outlines.hpp"

#include <glm/geometric.hpp>

namespace vecscope {
namespace {

/// Where the whole line crosses a surface, and the outward direction there.
template <class S> struct Crossing {
    S t;
    Vec3<S> outward;
};

/// The part of the whole line that is in a convex region. Without crossings, all of it is.
template <class S> struct Passage {
    std::optional<Crossing<S>> enter;
    std::optional<Crossing<S>> exit;
    std::optional<Vec3<S>> grazed; ///< The outward direction of a surface that the line runs along.
    std::optional<Intersection> miss;

    static Passage none(std::string_view why, double gap) { return {.miss = missed(why, gap)}; }

    /// Keeps the part that is also in another region: the later entry, and the earlier exit.
    void narrowTo(const Passage& other) {
        if (!miss) miss = other.miss;
        if (!grazed) grazed = other.grazed;
        if (enter && other.enter) {
            const Crossing<S>& later = enter->t < other.enter->t ? *other.enter : *enter;
            enter = Crossing<S>{max(enter->t, other.enter->t), later.outward};
        }
        if (exit && other.exit) {
            const Crossing<S>& earlier = other.exit->t < exit->t ? *other.exit : *exit;
            exit = Crossing<S>{min(exit->t, other.exit->t), earlier.outward};
        }
        if (!enter) enter = other.enter;
        if (!exit) exit = other.exit;
    }
};

template <class S> class SolidCast {
public:
    using Vec = Vec3<S>;

    SolidCast(const Calculator<S>& calc, const Path<S>& path) : calc_(calc), path_(path) {}

    Passage<S> operator()(const Aabb& box) const {
        const Vec low = calc_.givenPoint(1, "min", box.min);
        const Vec high = calc_.givenPoint(1, "max", box.max);
        return slabs(path_.origin, path_.direction, low, high, {calc_.axis(0), calc_.axis(1), calc_.axis(2)}, "{O.#}",
                     "{d.#}");
    }

    Passage<S> operator()(const Obb& box) const {
        const Vec center = calc_.givenPoint(1, "C", box.center);
        const Vec half = calc_.given(1, "max", box.halfSize);
        calc_.let("min", "−{max}", -half);
        return alongAxes(center, axesOf(calc_, box), -half, half);
    }

    /// The rows of the inverse of (a b c) measure a point in edges.
    Passage<S> operator()(const Parallelepiped& box) const {
        const Vec corner = calc_.givenPoint(1, "C", box.origin);
        const Vec a = calc_.input(box.a);
        const Vec b = calc_.input(box.b);
        const Vec c = calc_.input(box.c);
        const S volume = dot(a, cross(b, c));
        if (isZero(volume)) return byIteration({box});
        const Vec low = calc_.let("min", "", calc_.input(glm::dvec3(0)));
        const Vec high = calc_.let("max", "", calc_.input(glm::dvec3(1)));
        return alongAxes(corner, {cross(b, c) / volume, cross(c, a) / volume, cross(a, b) / volume}, low, high);
    }

    Passage<S> operator()(const Sphere& sphere) const {
        const Vec center = calc_.givenPoint(1, "C", sphere.center);
        const S radius = calc_.given(1, "r", sphere.radius);
        const Vec offset = calc_.let("m", "{O} − {C}", path_.origin - center);
        calc_.markArrow(center, offset);
        calc_.let("v=d", "", path_.direction);
        return withinRadius(offset, path_.direction, radius);
    }

    Passage<S> operator()(const Cylinder& cylinder) const {
        const Axis axis = axisOf(cylinder.a, cylinder.b, cylinder.radius);
        Passage<S> passage = withinRadius(axis.offset, axis.drift, axis.radius);
        if (!passage.miss) passage.narrowTo(betweenCaps(axis));
        return ordered(passage, "it passes the side beyond a cap");
    }

    /// A capsule is convex, so its passage runs from the earliest entry of its three parts to their latest exit.
    Passage<S> operator()(const Capsule& capsule) const {
        calc_.remark("the side");
        Passage<S> side = (*this)(Cylinder{capsule.a, capsule.b, capsule.radius});
        if (!side.miss && side.grazed &&
            !isZero(cross(*side.grazed, calc_.input(capsule.b) - calc_.input(capsule.a)))) {
            side.enter->outward = side.exit->outward = *side.grazed;
        }
        Passage<S> whole = side;
        for (const glm::dvec3& end : {capsule.a, capsule.b}) {
            calc_.remark(end == capsule.a ? "the ball at {A}" : "the ball at {B}");
            const Passage<S> ball = (*this)(Sphere{end, capsule.radius});
            if (ball.miss) {
                if (whole.miss && ball.miss->gap < whole.miss->gap) whole.miss = ball.miss;
            } else if (whole.miss) {
                whole = ball;
            } else {
                // On a tie the ball's normal is right, and the flat cap's is not.
                if (sign(ball.enter->t - whole.enter->t) <= 0) whole.enter = ball.enter;
                if (sign(ball.exit->t - whole.exit->t) >= 0) whole.exit = ball.exit;
                if (!isZero(ball.exit->t - ball.enter->t)) whole.grazed.reset();
            }
        }
        if (!whole.miss) recordInterval(whole, prose("the earliest entry"), prose("the latest exit"));
        return whole;
    }

    /// Inside, ‖m + t·v‖ ≤ k·(h + t·p) with k = r / L. Squaring gives a·t² + 2b·t + c ≤ 0, which also holds in the
    /// cone's mirror image beyond the apex; the caps then cut that away.
    Passage<S> operator()(const Cone& cone) const {
        const Axis axis = axisOf(cone.apex, cone.base, cone.radius);
        if (isZero(axis.radius)) return (*this)(Cylinder{cone.apex, cone.base, 0});
        const S k2 = calc_.let("k²", "({r} / {L})²", axis.radius * axis.radius / (axis.length * axis.length));
        const S a = calc_.let("a", "{v} · {v} − {k²}·{p}²", dot(axis.drift, axis.drift) - k2 * axis.pace * axis.pace);
        const S b =
            calc_.let("b", "{m} · {v} − {k²}·{h}·{p}", dot(axis.offset, axis.drift) - k2 * axis.height * axis.pace);
        const S c =
            calc_.let("c", "{m} · {m} − {k²}·{h}²", dot(axis.offset, axis.offset) - k2 * axis.height * axis.height);
        const auto crossing = [&](const S& t) {
            const Vec outward = axis.offset + axis.drift * t - axis.unit * (k2 * (axis.height + axis.pace * t));
            return Crossing<S>{t, isZero(outward) ? -axis.unit : outward};
        };
        // By Lagrange's identity, which keeps its digits for a distant origin and for a flat or a thin cone.
        const Vec lean = axis.drift * axis.height - axis.offset * axis.pace;
        const Vec twist = cross(axis.offset, axis.drift);
        const S discriminant = calc_.let("Δ", "{b}² − {a}·{c}", k2 * dot(lean, lean) - dot(twist, twist));
        const bool crosses = calc_.test("{Δ} ≥ 0", discriminant, Is::AtLeast, calc_.zero());
        if (!crosses || (isZero(a) && isZero(b) && sign(c) > 0)) {
            if (crosses) calc_.remark("{a} and {b} are 0 and {c} is positive, so there is no root");
            return Passage<S>::none(crosses ? "it runs along the cone's side, outside it"
                                            : "it passes beside the cone: Δ < 0",
                                    distanceFromLinear(path_.plain(), {cone}));
        }
        Passage<S> passage;
        if (isZero(a) && isZero(b)) {
            passage.grazed = crossing((axis.length - axis.height) / axis.pace).outward;
        } else if (isZero(a)) {
            const bool enters = b < calc_.zero();
            const Crossing<S> only = crossing(calc_.let(enters ? "t₁" : "t₂", "−{c} / (2·{b})", -c / (b + b)));
            if (enters) passage.enter = only;
            else passage.exit = only;
        } else {
            // For a < 0 the two roots swap, and the line is inside beyond one of them.
            // A tangent's root is 0, but keeps its error bound for the comparison with the base.
            const S root = sqrt(discriminant) - (isZero(discriminant) ? trusted(sqrt(discriminant)) : calc_.zero());
            // For a line that is nearly along the side, one root is the quotient of two tiny numbers.
            const auto solution = [&](const S& signedRoot) {
                const bool cancels = sign(signedRoot) * sign(b) > 0 && abs(a * c) < discriminant;
                return cancels ? c / (-b - signedRoot) : (signedRoot - b) / a;
            };
            if (sign(a) > 0 || calc_.zero() < axis.pace)
                passage.enter = crossing(calc_.let("t₁", "(−{b} − √{Δ}) / {a}", solution(-root)));
            if (sign(a) > 0 || axis.pace < calc_.zero())
                passage.exit = crossing(calc_.let("t₂", "(−{b} + √{Δ}) / {a}", solution(root)));
        }
        passage.narrowTo(betweenCaps(axis));
        return ordered(passage, "it passes beyond the apex or the base");
    }

    /// The line is clipped to the half-space behind each face (Cyrus and Beck, 1978).
    Passage<S> operator()(const Polyhedron& polyhedron) const {
        if (polyhedron.isFlat()) return byIteration({polyhedron});
        Passage<S> passage;
        for (size_t i = 0; i < polyhedron.faceCount() && !passage.miss; ++i) {
            const std::vector<glm::dvec3> face = polyhedron.face(i);
            const auto normal = faceNormal(calc_, face);
            if (!normal) continue;
            if (calc_.recording()) calc_.remark(polyhedron.faceName(i));
            passage.narrowTo(behindPlane(face[0], *normal));
        }
        return ordered(passage, "it leaves the plane of one face before it enters that of another");
    }

    [[nodiscard]] Passage<S> byIteration(const Shape& flattened) const {
        calc_.remark("the shape is flattened, so it is met by iteration");
        const glm::dvec3 origin = toDouble(path_.origin);
        const glm::dvec3 direction = toDouble(path_.direction);
        const auto enter = firstContact(flattened, origin, direction);
        if (!enter)
            return Passage<S>::none("it passes beside the flattened shape",
                                    distanceFromLinear(path_.plain(), flattened));
        // A line that only grazes the shape may be found to miss it from the other side.
        const auto backwards = firstContact(flattened, origin, -direction);
        const double exit = backwards ? std::max(*enter, -*backwards) : *enter;
        // Adding and taking away a large number leaves the iteration's uncertainty as the error bound.
        const double reach = toleranceOf(flattened) / glm::length(direction);
        const S blur = calc_.input((reach + (std::abs(*enter) + std::abs(exit)) * iterationTolerance) / inputRoundoff);
        const auto uncertain = [&](double t) { return calc_.input(t) + (blur - blur); };
        const Vec none = calc_.input(glm::dvec3(0));
        return ordered({Crossing<S>{uncertain(*enter), none}, Crossing<S>{uncertain(exit), none}, none, {}}, "");
    }

private:
    /// The line split into its parts along an axis (h + t·p) and across it (m + t·v).
    struct Axis {
        Vec unit, offset, drift;
        S length, height, pace, radius;
    };

    [[nodiscard]] Axis axisOf(const glm::dvec3& from, const glm::dvec3& to, double r) const {
        const Vec a = calc_.givenPoint(1, "A", from);
        const Vec b = calc_.givenPoint(1, "B", to);
        const S radius = calc_.given(1, "r", r);
        const S size = calc_.let("L", "‖{B} − {A}‖", length(b - a));
        calc_.mark(Mark::Kind::Segment, a, b);
        const Vec w = calc_.let("w", "({B} − {A}) / {L}", (b - a) / size);
        calc_.markArrow(a, w);
        const S height = calc_.let("h", "({O} − {A}) · {w}", dot(path_.origin - a, w));
        const S pace = calc_.let("p", "{d} · {w}", dot(path_.direction, w));
        const Vec offset = calc_.let("m", "{O} − {A} − {h}·{w}", path_.origin - a - w * height);
        calc_.markArrow(path_.origin - offset, offset);
        const Vec drift = calc_.let("v", "{d} − {p}·{w}", path_.direction - w * pace);
        calc_.markArrow(path_.origin, drift);
        return {.unit = w,
                .offset = offset,
                .drift = drift,
                .length = size,
                .height = height,
                .pace = pace,
                .radius = radius};
    }

    /// Solves ‖m + t·v‖ = r. The discriminant comes from the nearest offset l, which keeps its digits for a
    /// distant origin where b² − ac does not (Haines et al., Ray Tracing Gems, 7).
    [[nodiscard]] Passage<S> withinRadius(const Vec& m, const Vec& v, const S& radius) const {
        Passage<S> passage;
        if (isZero(v)) {
            calc_.remark("it is parallel to the axis");
            if (!calc_.test("{m} · {m} ≤ {r}²", dot(m, m), Is::AtMost, radius * radius)) {
                return Passage<S>::none("it runs beside it, farther from the axis than the radius",
                                        toDouble(length(m) - radius));
            }
            if (isZero(dot(m, m) - radius * radius)) passage.grazed = m;
            return passage;
        }
        const S a = calc_.let("a", "{v} · {v}", dot(v, v));
        const S b = calc_.let("b", "{m} · {v}", dot(m, v));
        const S middle = -b / a;
        const Vec l = calc_.let("l", "{m} − ({b} / {a})·{v}", m + v * middle);
        calc_.markArrow(path_.at(middle) - l, l);
        const S discriminant = calc_.let("Δ", "{a}·({r}² − {l} · {l})", a * (radius * radius - dot(l, l)));
        if (!calc_.test("{Δ} ≥ 0", discriminant, Is::AtLeast, calc_.zero())) {
            return Passage<S>::none("it passes beside it: the discriminant is negative", toDouble(length(l) - radius));
        }
        // Multiplying by 0 would drop the error bound, which a tangent's t needs.
        const S root = sqrt(discriminant) / a;
        const S half = isZero(discriminant) ? root - trusted(root) : root;
        passage.enter = {calc_.let("t₁", "(−{b} − √{Δ}) / {a}", middle - half), l - v * trusted(half)};
        calc_.markDot(path_.at(passage.enter->t));
        passage.exit = {calc_.let("t₂", "(−{b} + √{Δ}) / {a}", middle + half), l + v * trusted(half)};
        calc_.markDot(path_.at(passage.exit->t));
        return passage;
    }

    /// The names that a slab's numbers have in the working.
    struct SlabText {
        std::string name, start, pace, low, high;
    };

    /// Where low ≤ start + t·pace ≤ high.
    [[nodiscard]] Passage<S> slab(const S& start, const S& pace, const S& low, const S& high, const Vec& normal,
                                  const SlabText& text, int lane) const {
        const auto said = [&](auto&&... parts) {
            return calc_.recording() ? (std::string() + ... + parts) : std::string();
        };
        Passage<S> passage;
        if (isZero(pace)) {
            calc_.remark(said("it is parallel to the ", text.name, " slab"));
            const bool above = calc_.test(said(text.start, " ≥ ", text.low), start, Is::AtLeast, low);
            if (!above || !calc_.test(said(text.start, " ≤ ", text.high), start, Is::AtMost, high)) {
                return Passage<S>::none("it runs parallel to a slab, outside it",
                                        toDouble((start - (above ? high : low)) / length(normal)));
            }
            if (isZero(start - low)) passage.grazed = -normal;
            if (isZero(start - high)) passage.grazed = normal;
            return passage;
        }
        passage.enter = {(low - start) / pace, -normal};
        passage.exit = {(high - start) / pace, normal};
        const bool backwards = pace < calc_.zero();
        if (backwards) std::swap(passage.enter, passage.exit);
        if (calc_.recording()) {
            const auto at = [&](const std::string& face) {
                return said("(", face, " − ", text.start, ") / ", text.pace);
            };
            calc_.let(said(text.name, " slab"),
                      said("(", at(backwards ? text.high : text.low), ", ", at(backwards ? text.low : text.high), ")"),
                      VecN<S>{passage.enter->t, passage.exit->t});
            calc_.markSlab(path_.at(passage.enter->t), path_.at(passage.exit->t), lane, text.name);
        }
        return passage;
    }

    /// Where h + t·p ≤ 0, for the height h of the origin over a plane, and the pace p at which the line rises.
    [[nodiscard]] Passage<S> behindPlane(const glm::dvec3& onPlane, const Vec& outward) const {
        const Vec point = calc_.givenPoint(1, "Q", onPlane);
        calc_.given(1, "n", toDouble(outward));
        calc_.markArrow(point, outward);
        const S height = calc_.let("h", "({O} − {Q}) · {n}", dot(path_.origin - point, outward));
        const S pace = calc_.let("p", "{d} · {n}", dot(path_.direction, outward));
        Passage<S> passage;
        if (isZero(pace)) {
            calc_.remark("it is parallel to this face");
            if (!calc_.test("{h} ≤ 0", height, Is::AtMost, calc_.zero()))
                return Passage<S>::none("it runs parallel to a face, outside it", toDouble(height));
            if (isZero(height)) passage.grazed = outward;
            return passage;
        }
        const bool enters = pace < calc_.zero();
        const Crossing<S> crossing{calc_.let(enters ? "entry" : "exit", "−{h} / {p}", -height / pace), outward};
        calc_.markDot(path_.at(crossing.t));
        if (enters) passage.enter = crossing;
        else passage.exit = crossing;
        return passage;
    }

    [[nodiscard]] Passage<S> betweenCaps(const Axis& axis) const {
        return slab(axis.height, axis.pace, calc_.zero(), axis.length, axis.unit, {"cap", "{h}", "{p}", "0", "{L}"}, 0);
    }

    [[nodiscard]] Passage<S> slabs(const Vec& start, const Vec& pace, const Vec& low, const Vec& high,
                                   const std::array<Vec, 3>& normals, std::string_view startText,
                                   std::string_view paceText) const {
        Passage<S> passage;
        for (size_t i = 0; i < 3 && !passage.miss; ++i) {
            const auto indexed = [&](std::string_view pattern) {
                std::string text(pattern);
                text[text.find('#')] = static_cast<char>('0' + i);
                return text;
            };
            const SlabText text = calc_.recording()
                                      ? SlabText{std::string(1, static_cast<char>('x' + i)), indexed(startText),
                                                 indexed(paceText), indexed("{min.#}"), indexed("{max.#}")}
                                      : SlabText{};
            passage.narrowTo(slab(start[i], pace[i], low[i], high[i], normals.at(i), text, static_cast<int>(i)));
        }
        return ordered(passage, "it leaves one slab before it enters another");
    }

    [[nodiscard]] Passage<S> alongAxes(const Vec& center, const std::array<Vec, 3>& axes, const Vec& low,
                                       const Vec& high) const {
        const auto measured = [&](const Vec& v) { return Vec{dot(v, axes[0]), dot(v, axes[1]), dot(v, axes[2])}; };
        const Vec start = calc_.let("m", prose("{O} − {C} along the box's axes"), measured(path_.origin - center));
        const Vec pace = calc_.let("v", prose("{d} along the box's axes"), measured(path_.direction));
        return slabs(start, pace, low, high, axes, "{m.#}", "{v.#}");
    }

    void recordInterval(const Passage<S>& passage, Formula entry, Formula exit) const {
        calc_.let("t₁", entry, passage.enter->t);
        calc_.markDot(path_.at(passage.enter->t));
        calc_.let("t₂", exit, passage.exit->t);
        calc_.markDot(path_.at(passage.exit->t));
    }

    [[nodiscard]] Passage<S> ordered(const Passage<S>& passage, std::string_view why) const {
        if (passage.miss) return passage;
        if (!passage.enter || !passage.exit)
            throw ArithmeticFault("the direction is too short beside the shape to be told from 0");
        recordInterval(passage, prose("the latest entry"), prose("the earliest exit"));
        if (calc_.test("{t₁} ≤ {t₂}", passage.enter->t, Is::AtMost, passage.exit->t)) return passage;
        return Passage<S>::none(why, path_.lengthOf(passage.enter->t - passage.exit->t));
    }

    const Calculator<S>& calc_;
    const Path<S>& path_;
};

/// Cuts the whole line's passage to the path's own range of t, and finds where the path first meets the surface.
template <class S> Intersection firstHitOf(const Calculator<S>& calc, const Path<S>& path, const Passage<S>& passage) {
    if (passage.miss) return *passage.miss;

    const Crossing<S>& enter = *passage.enter;
    const Crossing<S>& exit = *passage.exit;
    const bool tangent = isZero(exit.t - enter.t);
    Intersection result;
    if (path.hasStart() && !calc.test("{t₂} ≥ 0", exit.t, Is::AtLeast, calc.zero())) {
        result = missed("it lies behind the start: t < 0", path.lengthOf(exit.t));
    } else if (path.hasEnd() && !calc.test("{t₁} ≤ 1", enter.t, Is::AtMost, calc.one())) {
        result = missed("the segment ends before it: t > 1", path.lengthOf(enter.t - calc.one()));
    } else {
        const bool entersFirst = !path.hasStart() || calc.test("{t₁} ≥ 0", enter.t, Is::AtLeast, calc.zero());
        const bool leaves = !passage.grazed && (!path.hasEnd() || sign(exit.t - calc.one()) <= 0);
        if (!entersFirst)
            calc.remark(leaves ? "it starts within, so the hit is where it leaves"
                               : "it starts in the shape, so the hit is its start");
        // A start that is inside, and not on the surface, has no normal.
        Crossing<S> first{calc.zero(), passage.grazed.value_or(calc.input(glm::dvec3(0)))};
        if (entersFirst) first = enter;
        else if (leaves) first = exit;
        result = reaching(calc.quiet(), path, first.t);
        if (!isZero(first.outward)) result.normal = toDouble(unit(first.outward)) + 0.0;
        result.inside = sign(enter.t) < 0 && sign(exit.t) > 0 && !passage.grazed;
        result.boundary = passage.grazed || tangent || (path.hasStart() && isZero(exit.t)) ||
                          (path.hasEnd() && isZero(enter.t - calc.one()));
    }
    const auto settled = [](const S& t) { return isZero(t) ? 0 : toDouble(t); };
    result.interval = {settled(enter.t), settled(tangent ? enter.t : exit.t)};
    return result;
}

} // namespace

template <class S> Intersection castAtSolid(const Calculator<S>& calc, const Path<S>& path, const SolidForm& solid) {
    return firstHitOf(calc, path, std::visit(SolidCast<S>(calc, path), solid));
}

template <class S> Intersection castAtFlattened(const Calculator<S>& calc, const Path<S>& path, const Shape& shape) {
    return firstHitOf(calc, path, SolidCast<S>(calc, path).byIteration(shape));
}

template Intersection castAtSolid(const Calculator<Bounded>&, const Path<Bounded>&, const SolidForm&);
template Intersection castAtSolid(const Calculator<Traced>&, const Path<Traced>&, const SolidForm&);
template Intersection castAtFlattened(const Calculator<Bounded>&, const Path<Bounded>&, const Shape&);
template Intersection castAtFlattened(const Calculator<Traced>&, const Path<Traced>&, const Shape&);

} // namespace vecscope
