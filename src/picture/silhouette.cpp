#include "picture/silhouette.hpp"

#include <glm/matrix.hpp>

#include <numbers>

namespace vecscope {
namespace {

using SolidKind = Solid::Kind;
using std::numbers::pi;

/// Works in the solid's own space, where it is a unit form and a surface faces the eye if n · (eye − p) > 0.
class EdgeFinder {
public:
    EdgeFinder(const Solid& solid, const Lens& lens) : solid_(solid), eye_(eyeInFrameOf(solid, lens)) {
        const double radiusPx = solid.radius() / lens.pixelAt(solid.center());
        piecesPerRadian_ = std::clamp(std::sqrt(radiusPx / 0.8), 2.5, 400.0);
        // Just outside the ball, so that no chord of its outline dips under its own surface.
        swell_ = 1 + std::min(0.15 / radiusPx, 0.05);
    }

    std::vector<Edge> find() {
        switch (solid_.kind) {
        case SolidKind::Box: box(); break;
        case SolidKind::Sphere: sphere(); break;
        case SolidKind::Cylinder: cylinder(); break;
        case SolidKind::Cone: cone(); break;
        case SolidKind::Capsule: capsule(); break;
        }
        return std::move(edges_);
    }

private:
    [[nodiscard]] bool facesEye(const glm::dvec3& normal, const glm::dvec3& at) const {
        return glm::dot(normal, glm::dvec3(eye_) - at * eye_.w) > 0;
    }

    void line(const glm::dvec3& from, const glm::dvec3& to, bool isBehind = false) {
        edges_.push_back({{solid_.at(from), solid_.at(to)}, isBehind});
    }

    void arc(const glm::dvec3& center, const glm::dvec3& u, const glm::dvec3& v, double from, double to, bool isBehind,
             bool isDecoration = false) {
        if (!(to > from)) return;
        const int pieces = 1 + static_cast<int>((to - from) * piecesPerRadian_);
        Edge& edge = edges_.emplace_back(Edge{{}, isBehind, isDecoration});
        for (int i = 0; i <= pieces; ++i) {
            const double angle = from + (to - from) * i / pieces;
            edge.points.push_back(solid_.at(center + u * std::cos(angle) + v * std::sin(angle)));
        }
    }

    static glm::dvec3 onRim(double angle, double z) { return {std::cos(angle), std::sin(angle), z}; }

    void rim(double z, const glm::dvec2& facing, bool capFacesEye, bool isDecoration = false) {
        const glm::dvec2 front = capFacesEye ? glm::dvec2(0, 2 * pi) : facing;
        arc({0, 0, z}, {1, 0, 0}, {0, 1, 0}, front.x, front.y, false, isDecoration);
        arc({0, 0, z}, {1, 0, 0}, {0, 1, 0}, front.y, front.x + 2 * pi, true, isDecoration);
    }

    void sides(const glm::dvec2& facing, double height) {
        if (facing.y <= facing.x) return;
        for (const double angle : {facing.x, facing.y}) line(onRim(angle, 0), onRim(angle, height));
    }

    /// The outline of a unit ball at height z; with `side`, only its part below (−1) or above (1) that height.
    void ball(double z, double side) {
        const glm::dvec3 toEye = glm::dvec3(eye_) - glm::dvec3(0, 0, z) * eye_.w;
        const double offset = eye_.w / glm::length(toEye);
        if (!(offset < 1)) return;
        const glm::dvec3 axis = glm::normalize(toEye);
        const double radius = std::sqrt(1 - offset * offset) * swell_;
        const glm::dvec3 level =
            std::hypot(axis.x, axis.y) > 1e-9 ? glm::normalize(glm::dvec3(-axis.y, axis.x, 0)) : glm::dvec3(1, 0, 0);
        const glm::dvec3 rising = glm::cross(axis, level) * (side < 0 ? -1.0 : 1.0);
        const double least = -side * axis.z * offset;
        const double most = side * rising.z * radius;
        const double half = side == 0                ? pi
                            : most > std::abs(least) ? std::acos(least / most)
                            : side * axis.z > 0      ? pi
                                                     : 0;
        arc(glm::dvec3(0, 0, z) + axis * offset, rising * radius, level * radius, -half, half, false);
    }

    void box() {
        const glm::dmat3 axes(1);
        for (int along = 0; along < 3; ++along) {
            const glm::dvec3& u = axes[(along + 1) % 3];
            const glm::dvec3& v = axes[(along + 2) % 3];
            for (const glm::dvec2 side : {glm::dvec2(0, 0), {0, 1}, {1, 0}, {1, 1}}) {
                const glm::dvec3 start = u * side.x + v * side.y;
                line(start, start + axes[along],
                     !facesEye(u * (2 * side.x - 1), start) && !facesEye(v * (2 * side.y - 1), start));
            }
        }
    }

    void sphere() {
        ball(0, 0);
        if (std::hypot(eye_.x, eye_.y) > 0.05 * std::abs(eye_.z)) rim(0, anglesFacing(eye_, false), false, true);
    }

    void cylinder() {
        const glm::dvec2 facing = anglesFacing(eye_, false);
        rim(0, facing, facesEye({0, 0, -1}, {0, 0, 0}));
        rim(1, facing, facesEye({0, 0, 1}, {0, 0, 1}));
        sides(facing, 1);
    }

    void cone() {
        const glm::dvec2 facing = anglesFacing(eye_, true);
        rim(0, facing, facesEye({0, 0, -1}, {0, 0, 0}));
        if (facing.y <= facing.x || facing.y - facing.x >= 2 * pi) return;
        for (const double angle : {facing.x, facing.y}) line(onRim(angle, 0), {0, 0, 1});
    }

    void capsule() {
        ball(0, -1);
        ball(solid_.stretch, 1);
        sides(anglesFacing(eye_, false), solid_.stretch);
    }

    const Solid& solid_;
    glm::dvec4 eye_;
    double piecesPerRadian_ = 1;
    double swell_ = 1;
    std::vector<Edge> edges_;
};

} // namespace

glm::dvec2 anglesFacing(const glm::dvec4& eye, bool isCone) {
    // The side faces the eye where cos·eye.x + sin·eye.y exceeds this.
    const double threshold = eye.w - (isCone ? eye.z : 0);
    const double reach = std::hypot(eye.x, eye.y);
    const double half = reach > std::abs(threshold) ? std::acos(threshold / reach) : threshold < 0 ? pi : 0;
    return std::atan2(eye.y, eye.x) + glm::dvec2(-half, half);
}

glm::dmat3 thickenedAxes(const Solid& solid) {
    glm::dmat3 axes(solid.frame);
    const double size = std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]), 1e-100});
    const double volume = glm::length(axes[0]) * glm::length(axes[1]) * glm::length(axes[2]);
    // Any nudge that is not itself singular will do.
    if (glm::determinant(axes) <= 1e-9 * volume)
        axes += 1e-6 * size * glm::dmat3(0.9, 0.2, -0.3, -0.1, 1.1, 0.4, 0.35, -0.25, 0.8);
    return axes;
}

glm::dvec4 eyeInFrameOf(const Solid& solid, const Lens& lens) {
    const glm::dmat3 inverse = glm::inverse(thickenedAxes(solid));
    return lens.isPerspective ? glm::dvec4(inverse * (lens.eye - solid.frame[3]), 1)
                              : glm::dvec4(glm::normalize(inverse * lens.basis[2]), 0);
}

std::vector<Edge> edgesOf(const Solid& solid, const Lens& lens) { return EdgeFinder(solid, lens).find(); }

std::vector<glm::dvec3> ellipseOf(const glm::dmat4x3& frame, size_t corners) {
    std::vector<glm::dvec3> points(corners);
    for (size_t i = 0; i < corners; ++i) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(corners);
        points[i] = frame * glm::dvec4(std::cos(angle), std::sin(angle), 0, 1);
    }
    return points;
}

} // namespace vecscope
