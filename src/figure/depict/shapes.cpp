#include "figure/depict/constructions.hpp"
#include "figure/depict/depict.hpp"
#include "geometry/algebra/matrices.hpp"
#include "geometry/shapes/measures.hpp"
#include "picture/silhouette.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace vecscope {
namespace {

/// Round solids are opaque; those that are drawn around other things are not.
constexpr double boxOpacity = 0.16;
constexpr double ballOpacity = 0.24;

/// Whether its shortest edge would be only a few pixels long in a picture that showed its longest.
bool isElongated(const Polyhedron& solid) {
    constexpr double ratio = 200;
    std::vector<double> lengths;
    for (const Polyhedron::Topology::Edge& edge : solid.topology->edges)
        lengths.push_back(glm::distance(solid.points[edge.ends[0]], solid.points[edge.ends[1]]));
    const auto [shortest, longest] = std::minmax_element(lengths.begin(), lengths.end());
    return *longest > ratio * *shortest;
}

/// Draws each basic form. Only a mesh and a distorted round shape come with a matrix.
class ShapeDepiction {
public:
    ShapeDepiction(Sketch& sketch, const std::optional<glm::dmat4>& model)
        : sketch_(sketch), model_(model.value_or(glm::dmat4(1))) {}

    void operator()(const Linear& s) const {
        if (s.kind == Linear::Kind::Segment) {
            for (const double share : {0.5, 0.36, 0.64})
                sketch_.offer({glm::mix(s.origin, s.end, share), glm::mix(s.origin, s.end, share)});
            sketch_.stroke(s.origin, s.end);
            if (sketch_.isCrowd() || sketch_.pen.dashed) return;
            // At an end, its name would read as that of the point.
            const size_t offered = sketch_.anchors.size();
            sketch_.dot(s.origin, 0.62);
            sketch_.dot(s.end, 0.62);
            sketch_.anchors.resize(offered);
            return;
        }
        sketch_.frameIfNear(s.origin);
        sketch_.frameIfNear(s.end);
        if (s.kind == Linear::Kind::Line) return sketch_.endless(s);
        sketch_.endless(Linear::ray(s.end, s.direction));
        // The arrow shows what t = 1 means. Like the rest of a ray, it must not widen the picture.
        sketch_.widensPicture = sketch_.isCrowd();
        sketch_.offer({s.origin, s.end});
        sketch_.arrow(s.origin, s.end, 0.85);
        sketch_.dot(s.origin, 0.85);
        sketch_.widensPicture = true;
    }

    void operator()(const Plane& s) const {
        const glm::dvec3 shown = shownPointOf(s);
        sketch_.frameIfNear(shown);
        // A plane from an equation is placed by where it cuts the axes, and any other by the points that gave it.
        for (int axis = 0; axis < 3 && !s.hasOwnPoint; ++axis) {
            if (std::abs(s.normal[axis]) > 0.25)
                sketch_.frameIfNear(glm::dmat3(1)[axis] * (glm::dot(shown, s.normal) / s.normal[axis]));
        }
        for (const glm::dvec3& direction : s.givenDirections) {
            if (s.hasOwnPoint && direction != glm::dvec3(0)) sketch_.frameIfNear(shown + direction);
        }
        sketch_.layer().leavesThePlane = true;
        sketch_.endless(s);
        sketch_.pointer(shown, s.normal);
    }

    void operator()(const Sphere& s) const {
        if (s.radius == 0) return sketch_.dot(transformPoint(model_, s.center));
        round(s, SolidKind::Sphere, glm::scale(glm::translate(glm::dmat4(1), s.center), glm::dvec3(s.radius)),
              ballOpacity);
    }

    void operator()(const Cylinder& s) const { alongAxis(s, SolidKind::Cylinder, s.a, s.b, s.radius); }
    void operator()(const Capsule& s) const { alongAxis(s, SolidKind::Capsule, s.a, s.b, s.radius); }
    void operator()(const Cone& s) const { alongAxis(s, SolidKind::Cone, s.base, s.apex, s.radius); }

    void operator()(const Circle& s) const {
        sketch_.face(ellipseOf(glm::dmat4x3(model_ * frameOf(s)), sketch_.isCrowd() ? 24 : 120), 0.2);
    }

    void operator()(const Polyline& s) const {
        sketch_.polyline(s.points, false);
        for (const size_t tenths : {5, 7, 3}) {
            const size_t i = (s.points.size() - 1) * tenths / 10;
            const glm::dvec3 along = (s.points[i] + s.points[std::min(i + 1, s.points.size() - 1)]) / 2.0;
            sketch_.offer({along, along});
        }
        sketch_.offer({s.points.back(), s.points[s.points.size() - std::min<size_t>(2, s.points.size())]});
    }

    void operator()(const Mesh& s) const {
        sketch_.mesh(s.data, model_);
        offerAround();
    }

    void operator()(const Curved& s) const { sketch_.curved(s); }

    void operator()(const Triangle& s) const { sketch_.face(s.corners()); }
    void operator()(const Polygon& s) const { sketch_.face(s.points); }
    void operator()(const Aabb& s) const { box(s.asParallelepiped(), s.corners()); }
    void operator()(const Obb& s) const { box(s.asParallelepiped(), s.corners()); }
    void operator()(const Parallelepiped& s) const { box(s, s.corners()); }

    void operator()(const Polyhedron& s) const {
        sketch_.polyhedron(s, boxOpacity);
        // A frustum with a distant far plane would shrink the rest of the scene to a speck, so it may run off the page.
        const bool mayRunOff = isElongated(s);
        for (const glm::dvec3& corner : s.points) {
            if (mayRunOff) sketch_.frameIfNear(corner);
            else sketch_.frameAlso(corner);
        }
        for (auto corner = s.points.rbegin(); corner != s.points.rend(); ++corner) sketch_.offer({*corner, s.center()});
    }

private:
    void box(const Parallelepiped& s, std::span<const glm::dvec3> corners) const {
        const std::array<glm::dvec3, 3> edges{s.a, s.b, s.c};
        for (size_t i = 0; i < 3; ++i) {
            if (edges.at(i) == glm::dvec3(0))
                return sketch_.face(Parallelogram{s.origin, edges.at((i + 1) % 3), edges.at((i + 2) % 3)}.corners());
        }
        sketch_.solid(SolidKind::Box, {{s.a, 0}, {s.b, 0}, {s.c, 0}, {s.origin, 1}}, boxOpacity);
        const glm::dvec3 center = s.origin + (s.a + s.b + s.c) / 2.0;
        for (auto corner = corners.rbegin(); corner != corners.rend(); ++corner) {
            sketch_.frameAlso(*corner);
            sketch_.offer({*corner, center});
        }
    }

    /// The model lies along +z, and is turned by the same axis and angle that the working shows.
    void alongAxis(const Form& form, SolidKind kind, const glm::dvec3& a, const glm::dvec3& b, double radius) const {
        const auto placement = placeAlong(a, b);
        if (!placement || radius == 0)
            return (*this)(Linear::between(transformPoint(model_, a), transformPoint(model_, b)));
        const double length = glm::distance(a, b);
        const bool isCapsule = kind == SolidKind::Capsule;
        round(form, kind, glm::scale(toMat4(placement->model), {radius, radius, isCapsule ? radius : length}), 1,
              isCapsule ? length / radius : 0);
    }

    void round(const Form& form, SolidKind kind, const glm::dmat4& ownFromLocal, double usualOpacity,
               double stretch = 0) const {
        sketch_.solid(kind, model_ * ownFromLocal, usualOpacity, stretch);
        // It is framed by its farthest points towards the 3×3×3 neighbours of a cell; in a crowd, by the first and
        // last.
        const Shape shape{form, model_};
        for (int i = 0; i < 27; i += sketch_.isCrowd() ? 26 : 1)
            sketch_.frameAlso(supportOf(shape, glm::dvec3(glm::ivec3(i % 3, i / 3 % 3, i / 9) - 1)));

        const Solid placed{kind, glm::dmat4x3(model_ * ownFromLocal), {}, stretch};
        const auto model = placed.revolution();
        assert(model);
        const double radius = std::max(glm::length(placed.worldFromLocal[0]), glm::length(placed.worldFromLocal[1]));
        sketch_.offer({placed.center(), placed.center(), model->tapers() ? 0.55 * radius : radius});
        if (!model->hasSide) return;
        sketch_.offer({placed.toWorld({0, 0, model->height}), placed.center(), model->upperRadius() * radius});
        sketch_.offer({placed.worldFromLocal[3], placed.center(), radius});
    }

    void offerAround() const {
        const auto& extent = sketch_.layer().extent;
        if (extent.empty() || !sketch_.anchors.empty()) return;
        const Sphere ball = enclosingSphere(extent);
        sketch_.offer({ball.center, ball.center, 0.85 * ball.radius});
    }

    Sketch& sketch_;
    glm::dmat4 model_;
};

} // namespace

glm::dmat4 frameOf(const Circle& circle) {
    const glm::dvec3 first = perpendicularTo(circle.normal);
    return {{first * circle.radius, 0},
            {glm::cross(circle.normal, first) * circle.radius, 0},
            {circle.normal, 0},
            {circle.center, 1}};
}

void depictShape(Sketch& sketch, const Shape& shape) {
    const Shape plain = simplified(shape);
    visitBasicForm(ShapeDepiction(sketch, plain.model), plain.form);
}

} // namespace vecscope
