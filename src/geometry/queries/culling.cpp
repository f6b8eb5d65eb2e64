// Frustum culling. An engine rejects a shape if one of the frustum's six planes has all of the shape on its outer side.
// That test never rejects what is in view, but it keeps a shape that lies past an edge or a corner of the frustum. So
// intersect() answers exactly, and reports beside its answer which planes would have been enough.

#include "geometry/queries/culling.hpp"

#include "geometry/queries/cast.hpp"
#include "geometry/queries/convex.hpp"
#include "geometry/queries/nearest.hpp"
#include "geometry/shapes/outlines.hpp"

namespace vecscope {
namespace {

template <class S> struct BoundingPlane {
    size_t face = 0;
    Vec3<S> point;
    Vec3<S> outward; ///< Has length 1.
};

/// A frustum that a matrix has flattened has no outer sides, and so no planes.
template <class S> std::vector<BoundingPlane<S>> planesOf(const Calculator<S>& calc, const Frustum& frustum) {
    std::vector<BoundingPlane<S>> planes;
    if (frustum.solid.isFlat()) return planes;
    for (const size_t face : Frustum::usualOrder) {
        const std::vector<glm::dvec3> corners = frustum.solid.face(face);
        if (const auto normal = faceNormal(calc, corners)) planes.push_back({face, calc.input(corners[0]), *normal});
    }
    return planes;
}

/// The point of a simplified shape that is lowest along a unit normal. None if the shape runs on downwards for ever.
template <class S>
std::optional<glm::dvec3> lowestPoint(const Calculator<S>& calc, const Shape& shape, const Vec3<S>& up) {
    if (isBounded(shape.form)) return supportOf(shape, -toDouble(up));
    if (const auto* plane = std::get_if<Plane>(&shape.form))
        return isZero(cross(calc.input(plane->normal), up)) ? std::optional(plane->point) : std::nullopt;
    const auto& linear = std::get<Linear>(shape.form);
    const int rise = sign(dot(pathOf(calc, linear).direction, up));
    const bool descends = linear.kind == Linear::Kind::Ray ? rise < 0 : rise != 0;
    return descends ? std::nullopt : std::optional(linear.origin);
}

/// Tests convex pieces one by one. The whole only touches the frustum if every piece that meets it only touches.
template <class S> class PiecewiseOverlap {
public:
    PiecewiseOverlap(const Calculator<S>& calc, const Frustum& frustum)
        : calc_(calc), frustum_(frustum), shape_{frustum.solid}, planes_(planesOf(calc, frustum)) {}

    [[nodiscard]] const Intersection& result() const { return result_; }

    template <class Whole> void addPieces(const Whole& whole, const std::optional<glm::dmat4>& model) {
        for (size_t i = 0; i < whole.pieceCount() && !isSettled(); ++i) addPiece(simplified({whole.piece(i), model}));
    }

    /// If the outline stays out of the frustum, then the frustum's cross-section in the polygon's plane is either all
    /// within the outline or all outside it. So one point in the middle of the cross-section decides.
    void addPolygon(const std::vector<glm::dvec3>& corners) {
        addPieces(Polyline::around(corners), std::nullopt);
        const auto normal = normalWithError(calc_, corners);
        if (isSettled() || !normal) return;
        const auto middle = middleOfCrossSection(calc_.input(corners[0]), *normal);
        if (!middle || !isWithinOutline(calc_, corners, calc_.input(*middle))) return;
        const Intersection withPlane = overlap({Plane{corners[0], toDouble(*normal)}}, shape_, {calc_.mode()});
        addHit(!withPlane.hit || withPlane.boundary);
    }

private:
    [[nodiscard]] bool isSettled() const { return result_.hit && !result_.boundary; }

    void addHit(bool onlyTouches) { result_ = {.hit = true, .boundary = onlyTouches}; }

    void addMiss(double gap) {
        if (!result_.hit) result_.gap = std::min(result_.gap, gap);
    }

    void addPiece(const Shape& piece) {
        // Most pieces that miss are outside one plane, which is far quicker to find.
        for (const BoundingPlane<S>& plane : planes_) {
            const S height = dot(calc_.input(supportOf(piece, -toDouble(plane.outward))) - plane.point, plane.outward);
            // A height within a few roundings of 0 is left to the exact test.
            if (sign(height) > 0 && toDouble(height) > margin_) return addMiss(toDouble(height));
        }
        const Intersection exact = intersect(piece, shape_, false, {calc_.mode()});
        if (exact.hit) addHit(exact.boundary);
        else addMiss(exact.gap);
    }

    [[nodiscard]] std::optional<glm::dvec3> middleOfCrossSection(const Vec3<S>& onPlane, const Vec3<S>& normal) const {
        const std::vector<glm::dvec3>& points = frustum_.solid.points;
        glm::dvec3 sum(0);
        double count = 0;
        for (const Polyhedron::Topology::Edge& edge : frustum_.solid.topology->edges) {
            const glm::dvec3& a = points[edge.ends[0]];
            const glm::dvec3& b = points[edge.ends[1]];
            const S heightOfA = dot(calc_.input(a) - onPlane, normal);
            const S heightOfB = dot(calc_.input(b) - onPlane, normal);
            if (sign(heightOfA) * sign(heightOfB) > 0) continue;
            const bool liesInPlane = isZero(heightOfA) && isZero(heightOfB);
            const double share = liesInPlane ? 0.5 : toDouble(heightOfA) / (toDouble(heightOfA) - toDouble(heightOfB));
            sum += glm::mix(a, b, std::clamp(share, 0.0, 1.0));
            ++count;
        }
        return count > 0 ? std::optional(sum / count) : std::nullopt;
    }

    Calculator<S> calc_;
    const Frustum& frustum_;
    Shape shape_;
    double margin_ = toleranceOf(shape_);
    std::vector<BoundingPlane<S>> planes_;
    Intersection result_ = missed("no part of it is in the frustum", std::numeric_limits<double>::infinity());
};

} // namespace

FrustumPlanes planesThatReject(const Frustum& frustum, const Shape& other, const Arithmetic& arithmetic) {
    const Shape plain = simplified(other);
    return calculate(arithmetic, [&](const auto& calc) {
        FrustumPlanes rejecting;
        for (const auto& plane : planesOf(calc.quiet(), frustum)) {
            const auto lowest = lowestPoint(calc, plain, plane.outward);
            if (!lowest) continue;
            const auto point = calc.input(*lowest);
            const auto height = dot(point - plane.point, plane.outward);
            if (sign(height) <= 0) continue;
            rejecting.set(plane.face);
            calc.let(Frustum::faceNames.at(plane.face), prose("how far the shape lies outside this plane"), height);
            calc.mark(Mark::Kind::Segment, point, point - plane.outward * height);
        }
        if (rejecting.none()) calc.remark("no one plane has all of it outside, so culling by planes would keep it");
        return rejecting;
    });
}

Intersection overlapWithConcave(const Frustum& frustum, const Shape& other, const Arithmetic& arithmetic) {
    const Shape plain = simplified(other);
    Intersection result = calculate(arithmetic, [&](const auto& calc) {
        PiecewiseOverlap pieces(calc.quiet(), frustum);
        std::visit(
            [&]<class T>(const T& s) {
                if constexpr (T::distanceMethod == DistanceMethod::Pieces) pieces.addPieces(s, plain.model);
                else if constexpr (T::distanceMethod == DistanceMethod::Outline) pieces.addPolygon(s.corners());
                else static_assert(T::isConvex || T::distanceMethod == DistanceMethod::None);
            },
            plain.form);
        calc.remark("the shape need not be convex, so it is tested piece by piece");
        calc.remark(pieces.result().hit ? "a part of it is in the frustum" : "no part of it is in the frustum");
        return pieces.result();
    });
    result.kind = Intersection::Kind::Overlap;
    return result;
}

} // namespace vecscope
