// The point of a shape that is nearest to a point P, with a formula for each basic form. A solid or a flat shape is
// filled, so P is its own nearest point if it lies within. Most of the formulas clamp P's coordinates in a frame that
// suits the shape; see Ericson, Real-Time Collision Detection, section 5.1.

#include "geometry/queries/nearest.hpp"

#include "geometry/algebra/matrices.hpp"
#include "geometry/queries/curved_queries.hpp"
#include "geometry/queries/mesh_queries.hpp"
#include "geometry/shapes/outline_area.hpp"
#include "geometry/shapes/outlines.hpp"

namespace vecscope {
namespace {

template <class S> S clamp(const S& x, const S& low, const S& high) {
    if (x < low) return low;
    return high < x ? high : x;
}

/// The answer for a nearest point, which counts as P itself if the two differ only by rounding.
template <class S> Nearest<S> settle(const Vec3<S>& point, const Vec3<S>& p) {
    const Vec3<S> offset = point - p;
    const bool contained = isZero(offset.x) && isZero(offset.y) && isZero(offset.z);
    return {contained ? p : point, contained};
}

template <class S> Vec3<S> nearer(const Vec3<S>& first, const Vec3<S>& second, const Vec3<S>& p) {
    return dot(second - p, second - p) < dot(first - p, first - p) ? second : first;
}

template <class S> Vec3<S> onSegment(const Calculator<S>& calc, const Vec3<S>& a, const Vec3<S>& b, const Vec3<S>& p) {
    const Vec3<S> edge = b - a;
    if (isZero(edge)) return a;
    const S t = dot(p - a, edge) / dot(edge, edge);
    if (t < calc.zero()) return a;
    return calc.one() < t ? b : a + edge * t;
}

template <class S>
Vec3<S> onEdges(const Calculator<S>& calc, std::span<const glm::dvec3> corners, bool closed, const Vec3<S>& p) {
    Vec3<S> best = calc.input(corners[0]);
    for (size_t i = 0; i + (closed ? 0 : 1) < corners.size(); ++i) {
        best =
            nearer(best, onSegment(calc, calc.input(corners[i]), calc.input(corners[(i + 1) % corners.size()]), p), p);
    }
    return best;
}

template <class S> class NearestPoint {
public:
    using Vec = Vec3<S>;

    NearestPoint(const Calculator<S>& calc, const Vec& p) : calc_(calc), p_(p) {}

    Nearest<S> operator()(const Linear& s) const {
        const Vec origin = calc_.givenPoint(0, "A", s.origin);
        const Vec d = s.kind == Linear::Kind::Ray
                          ? calc_.given(0, "d", s.direction)
                          : calc_.let("d", "{B} − {A}", calc_.givenPoint(0, "B", s.end) - origin);
        if (isZero(d)) return found("{A}", origin);
        const S t = calc_.let("t", "({P} − {A}) · {d} / ({d} · {d})", dot(p_ - origin, d) / dot(d, d));
        if (s.kind != Linear::Kind::Line && !calc_.test("{t} ≥ 0", t, Is::AtLeast, calc_.zero()))
            return found("{A}", origin);
        if (s.kind == Linear::Kind::Segment && !calc_.test("{t} ≤ 1", t, Is::AtMost, calc_.one())) {
            return found("{B}", calc_.input(s.end));
        }
        return found("{A} + {t}·{d}", origin + d * t);
    }

    Nearest<S> operator()(const Plane& s) const {
        const Vec point = calc_.givenPoint(0, "Q", s.point);
        const Vec normal = calc_.given(0, "n", s.normal);
        const S height = calc_.let("h", "({P} − {Q}) · {n}", dot(p_ - point, normal));
        if (calc_.test("{h} = 0", height, Is::Equal, calc_.zero())) return {p_, true};
        return outside("{P} − {h}·{n}", p_ - normal * height);
    }

    Nearest<S> operator()(const Triangle& s) const {
        constexpr std::array<std::array<std::string_view, 3>, 3> texts{{
            {"c₁", "({B} − {A}) × ({P} − {A})", "{c₁} · {n} ≥ 0"},
            {"c₂", "({C} − {B}) × ({P} − {B})", "{c₂} · {n} ≥ 0"},
            {"c₃", "({A} − {C}) × ({P} − {C})", "{c₃} · {n} ≥ 0"},
        }};
        const std::array<Vec, 3> v{calc_.givenPoint(0, "A", s.a), calc_.givenPoint(0, "B", s.b),
                                   calc_.givenPoint(0, "C", s.c)};
        const Vec normal = calc_.let("n", "({B} − {A}) × ({C} − {A})", cross(v[1] - v[0], v[2] - v[0]));
        calc_.markArrow(v[0], normal);
        const auto onOutline = [&] { return onEdges(calc_, std::array{s.a, s.b, s.c}, true, p_); };
        if (!calc_.testNonzero("{n} ≠ 0", normal)) return found(prose("the nearest point of an edge"), onOutline());

        // P is over the triangle when it is on the inner side of every edge.
        bool over = true;
        for (size_t i = 0; i < 3; ++i) {
            const Vec& from = v.at(i);
            const Vec& to = v.at((i + 1) % 3);
            const Vec side = calc_.let(texts.at(i)[0], texts.at(i)[1], cross(to - from, p_ - from));
            calc_.markArrow(from, side);
            calc_.markArrow(from, p_ - from);
            over = calc_.test(texts.at(i)[2], dot(side, normal), Is::AtLeast, calc_.zero()) && over;
            calc_.mark(Mark::Kind::Segment, from, to);
        }
        if (!over) return outside(prose("the nearest point of an edge"), onOutline());
        const S height = dot(p_ - v[0], normal);
        if (calc_.test("({P} − {A}) · {n} = 0", height, Is::Equal, calc_.zero())) return {p_, true};
        return outside(prose("{P} dropped along {n}"), p_ - normal * (height / dot(normal, normal)));
    }

    Nearest<S> operator()(const Aabb& s) const {
        const Vec low = calc_.givenPoint(0, "min", s.min);
        const Vec high = calc_.givenPoint(0, "max", s.max);
        return found("clamp({P}, {min}, {max})", clamped(p_, low, high));
    }

    Nearest<S> operator()(const Obb& s) const {
        const Vec center = calc_.givenPoint(0, "C", s.center);
        const Vec half = calc_.given(0, "h", s.halfSize);
        const auto axes = axesOf(calc_, s);
        const Vec offset = p_ - center;
        const Vec local = calc_.let("L", prose("{P} − {C} along the box's axes"),
                                    Vec{dot(offset, axes[0]), dot(offset, axes[1]), dot(offset, axes[2])});
        const Vec within = calc_.let("K", "clamp({L}, −{h}, {h})", clamped(local, -half, half));
        if (settle(within, local).contained) return {p_, true};
        return outside(prose("{C} + {K} along the box's axes"),
                       center + axes[0] * within.x + axes[1] * within.y + axes[2] * within.z);
    }

    Nearest<S> operator()(const Sphere& s) const { return nearBall(calc_.givenPoint(0, "C", s.center), s.radius); }

    Nearest<S> operator()(const Capsule& s) const {
        const Vec a = calc_.givenPoint(0, "A", s.a);
        const Vec b = calc_.givenPoint(0, "B", s.b);
        const Vec center =
            calc_.let("C", prose("the point from {A} to {B} nearest to {P}"), onSegment(calc_, a, b, p_));
        calc_.markDot(center);
        return nearBall(center, s.radius);
    }

    Nearest<S> operator()(const Cylinder& s) const {
        const Axial at = alongAxis(s.a, s.b, s.radius);
        const bool within = calc_.test("{h} ≥ 0", at.height, Is::AtLeast, calc_.zero()) &&
                            calc_.test("{h} ≤ {L}", at.height, Is::AtMost, at.length) &&
                            calc_.test("{ρ} ≤ {r}", at.distance, Is::AtMost, at.radius);
        if (within) return {p_, true};
        const Vec radial = at.radius < at.distance ? at.radial * (at.radius / at.distance) : at.radial;
        return outside(prose("{P} with {h} and {ρ} clamped"),
                       at.start + at.axis * clamp(at.height, calc_.zero(), at.length) + radial);
    }

    Nearest<S> operator()(const Cone& s) const {
        const Axial at = alongAxis(s.apex, s.base, s.radius);
        const bool within = calc_.test("{h} ≥ 0", at.height, Is::AtLeast, calc_.zero()) &&
                            calc_.test("{h} ≤ {L}", at.height, Is::AtMost, at.length) &&
                            // Implied by the next, but for a flat cone that one's rounding reaches far past the rim.
                            calc_.test("{ρ} ≤ {r}", at.distance, Is::AtMost, at.radius) &&
                            calc_.test("{ρ}·{L} ≤ {r}·{h}", at.distance * at.length, Is::AtMost, at.radius * at.height);
        if (within) return {p_, true};
        // The nearest point is on the outline in the half-plane through the axis and P.
        const Vec base = calc_.input(s.base);
        const Vec rim = isZero(at.radial) ? base : base + at.radial * (at.radius / at.distance);
        return outside(prose("the nearest point of the side or the base"),
                       nearer(onSegment(calc_, at.start, rim, p_), onSegment(calc_, base, rim, p_), p_));
    }

    Nearest<S> operator()(const Circle& s) const {
        const Vec center = calc_.givenPoint(0, "C", s.center);
        const Vec normal = calc_.given(0, "n", s.normal);
        const S radius = calc_.given(0, "r", s.radius);
        const Vec radial = calc_.let("ρ", prose("{P} − {C} without its part along {n}"),
                                     p_ - center - normal * dot(p_ - center, normal));
        const bool over = calc_.test("‖{ρ}‖ ≤ {r}", length(radial), Is::AtMost, radius);
        return over ? found("{C} + {ρ}", center + radial)
                    : outside("{C} + {r}·{ρ} / ‖{ρ}‖", center + unit(radial) * radius);
    }

    Nearest<S> operator()(const Polygon& s) const { return nearFlat(s.points); }
    Nearest<S> operator()(const Polyline& s) const {
        return found(prose("the nearest point of an edge"), onEdges(calc_, s.points, false, p_));
    }

    Nearest<S> operator()(const Parallelepiped& s) const {
        const std::array<glm::dvec3, 3> edges{s.a, s.b, s.c};
        const Vec offset = p_ - calc_.givenPoint(0, "O", s.origin);
        bool within = true;
        bool hasVolume = true;
        Vec weights = offset;
        for (size_t i = 0; i < 3; ++i) {
            const Vec normal = cross(calc_.input(edges.at((i + 1) % 3)), calc_.input(edges.at((i + 2) % 3)));
            const S extent = dot(calc_.input(edges.at(i)), normal);
            const S along = dot(offset, normal);
            const int side = sign(extent);
            hasVolume = hasVolume && side != 0;
            within = within && hasVolume && sign(along) != -side && sign(along - extent) != side;
            if (hasVolume && calc_.recording()) weights[i] = along / extent;
        }
        if (hasVolume) {
            calc_.let("weights", prose("{P} − {O} in lengths of the three edges"), weights);
            calc_.remark(within ? "each is from 0 to 1" : "not all are from 0 to 1");
        }
        if (within) return {p_, true};
        Vec best = calc_.input(s.origin);
        for (size_t i = 0; i < 3; ++i) {
            for (const glm::dvec3& corner : {s.origin, s.origin + edges.at(i)}) {
                const Parallelogram face{corner, edges.at((i + 1) % 3), edges.at((i + 2) % 3)};
                best = nearer(best, NearestPoint(calc_.quiet(), p_).nearFlat(face.corners()).point, p_);
            }
        }
        return found(prose("the nearest point of a face"), best);
    }

    /// P is inside if it is behind every face. Otherwise the nearest point is on one of the faces that P is over.
    Nearest<S> operator()(const Polyhedron& s) const {
        const bool isFlat = s.isFlat();
        bool within = !isFlat;
        std::vector<std::vector<glm::dvec3>> candidates;
        for (size_t i = 0; i < s.faceCount(); ++i) {
            std::vector<glm::dvec3> face = s.face(i);
            if (const auto normal = isFlat ? std::nullopt : faceNormal(calc_, face)) {
                const S height = dot(p_ - calc_.input(face[0]), *normal);
                if (calc_.recording())
                    calc_.let("h" + subscript(i + 1), prose("the height of {P} over " + s.faceName(i)), height);
                within = within && !(calc_.zero() < height);
                if (sign(height) < 0) continue;
            }
            candidates.push_back(std::move(face));
        }
        if (within) {
            calc_.remark("no height is positive, so {P} is inside");
            return {p_, true};
        }
        Vec best = calc_.input(s.points[0]);
        for (const std::vector<glm::dvec3>& face : candidates)
            best = nearer(best, NearestPoint(calc_.quiet(), p_).nearFlat(face).point, p_);
        return found(prose("the nearest point of a face"), best);
    }

    Nearest<S> operator()(const Mesh& s) const { return (*this)(nearestTriangle({s}, toDouble(p_))); }

    Nearest<S> operator()(const Curved& s) const {
        if (liesOn(s, toDouble(p_))) {
            calc_.remark("{P} satisfies the shape's formula, to within rounding");
            return {p_, true};
        }
        const Vec nearest = calc_.let("nearest", prose("the nearest point, found by a search"),
                                      calc_.input(nearestPointOn(s, toDouble(p_))));
        calc_.mark(Mark::Kind::Segment, p_, nearest);
        return {nearest, false};
    }

private:
    /// P in cylindrical coordinates about an axis.
    struct Axial {
        Vec start, axis, radial;
        S length, height, distance, radius;
    };

    [[nodiscard]] Axial alongAxis(const glm::dvec3& from, const glm::dvec3& to, double r) const {
        const Vec a = calc_.givenPoint(0, "A", from);
        const Vec b = calc_.givenPoint(0, "B", to);
        const S radius = calc_.given(0, "r", r);
        const S size = calc_.let("L", "‖{B} − {A}‖", length(b - a));
        const Vec axis = calc_.let("w", "({B} − {A}) / {L}", (b - a) / size);
        const S height = calc_.let("h", "({P} − {A}) · {w}", dot(p_ - a, axis));
        const Vec radial = p_ - a - axis * height;
        const S distance = calc_.let("ρ", "‖{P} − {A} − {h}·{w}‖", length(radial));
        calc_.mark(Mark::Kind::Segment, p_ - radial, p_);
        return {a, axis, radial, size, height, distance, radius};
    }

    [[nodiscard]] Nearest<S> nearBall(const Vec& center, double r) const {
        const S radius = calc_.given(0, "r", r);
        const Vec offset = calc_.let("m", "{P} − {C}", p_ - center);
        calc_.markArrow(center, offset);
        if (calc_.test("{m} · {m} ≤ {r}²", dot(offset, offset), Is::AtMost, radius * radius)) return {p_, true};
        return outside("{C} + {r}·{m} / ‖{m}‖", center + unit(offset) * radius);
    }

    [[nodiscard]] Nearest<S> nearFlat(std::span<const glm::dvec3> corners) const {
        if (const auto unitNormal = normalOf(corners, {calc_.mode()})) {
            const Vec normal = calc_.given(0, "n", *unitNormal);
            const Vec first = calc_.givenPoint(0, "A", corners[0]);
            const S height = calc_.let("h", "({P} − {A}) · {n}", dot(p_ - first, normal));
            if (isWithinOutline(calc_, corners, p_ - normal * height)) {
                calc_.remark("{P} is over the shape");
                const Vec3<S> area = cross(calc_.input(corners[1]) - first, calc_.input(corners.back()) - first);
                const bool inPlane = isZero(height) || (!isZero(area) && isZero(dot(p_ - first, area)));
                return inPlane ? Nearest<S>{p_, true} : outside("{P} − {h}·{n}", p_ - normal * height);
            }
            calc_.remark("{P} is not over the shape");
        }
        return found(prose("the nearest point of an edge"), onEdges(calc_, corners, true, p_));
    }

    static Vec clamped(const Vec& v, const Vec& low, const Vec& high) {
        return {clamp(v.x, low.x, high.x), clamp(v.y, low.y, high.y), clamp(v.z, low.z, high.z)};
    }

    [[nodiscard]] Nearest<S> outside(Formula formula, const Vec& point) const {
        calc_.let("nearest", formula, point);
        calc_.markDot(point);
        calc_.mark(Mark::Kind::Segment, p_, point);
        return {point, false};
    }

    [[nodiscard]] Nearest<S> found(Formula formula, const Vec& point) const {
        const Nearest<S> result = settle(outside(formula, point).point, p_);
        calc_.test("‖{nearest} − {P}‖ = 0", result.contained ? length(point - p_) : trusted(length(point - p_)),
                   Is::Equal, calc_.zero());
        return result;
    }

    Calculator<S> calc_;
    Vec p_;
};

} // namespace

template <class S> Nearest<S> nearestOn(const Calculator<S>& calc, const Form& form, const Vec3<S>& p) {
    return visitBasicForm(NearestPoint<S>(calc, p), form);
}

template <class S>
bool isWithinOutline(const Calculator<S>& calc, std::span<const glm::dvec3> corners, const Vec3<S>& p) {
    if (settle(onEdges(calc, corners, true, p), p).contained) return true;
    // Count crossings in the coordinate plane that shows the outline largest.
    const auto normal = normalOf(corners);
    const size_t u = normal ? (dominantAxis(*normal) + 1) % 3 : 0;
    const size_t v = (u + 1) % 3;
    bool within = false;
    for (size_t i = 0; i < corners.size(); ++i) {
        const Vec3<S> a = calc.input(corners[i]) - p;
        const Vec3<S> b = calc.input(corners[(i + 1) % corners.size()]) - p;
        const bool rises = calc.zero() < b[v];
        if ((calc.zero() < a[v]) != rises && (calc.zero() < a[u] * b[v] - a[v] * b[u]) == rises) within = !within;
    }
    return within;
}

template <class S> std::array<Vec3<S>, 3> axesOf(const Calculator<S>& calc, const Obb& box) {
    const Matrix m = rotationMatrix(box.rotation, {calc.mode()});
    const auto axis = [&](size_t i) { return calc.input(toVec3(columnOf(m, i))); };
    return {axis(0), axis(1), axis(2)};
}

template Nearest<Bounded> nearestOn(const Calculator<Bounded>&, const Form&, const Vec3<Bounded>&);
template Nearest<Traced> nearestOn(const Calculator<Traced>&, const Form&, const Vec3<Traced>&);
template bool isWithinOutline(const Calculator<Bounded>&, std::span<const glm::dvec3>, const Vec3<Bounded>&);
template bool isWithinOutline(const Calculator<Traced>&, std::span<const glm::dvec3>, const Vec3<Traced>&);
template std::array<Vec3<Bounded>, 3> axesOf(const Calculator<Bounded>&, const Obb&);
template std::array<Vec3<Traced>, 3> axesOf(const Calculator<Traced>&, const Obb&);

} // namespace vecscope
