// The lines that draw a solid: its creases, and its silhouette, where the surface turns away from the eye. An affine
// matrix keeps both, so they are found in the solid's own space, where a surface faces the eye if n · (eye − p) > 0.
// There a dome's silhouette is an arc of a circle, and a side's is two straight lines.

#include "picture/silhouette.hpp"

#include <glm/matrix.hpp>

#include <numbers>

namespace vecscope {
namespace {

using std::numbers::pi;

bool facesEye(const glm::dvec4& eye, const glm::dvec3& normal, const glm::dvec3& point) {
    return glm::dot(normal, glm::dvec3(eye) - point * eye.w) > 0;
}

/// An edge is behind its solid if neither of its faces looks towards the eye.
std::vector<Edge> edgesOfPolyhedron(const Solid& solid, const Lens& lens) {
    const Polyhedron& model = solid.polyhedron();
    const glm::dvec4 eye = eyeInSpaceOf(solid, lens);
    std::vector<bool> isFront;
    for (const std::vector<size_t>& face : model.topology->faces) {
        const glm::dvec3& first = model.points[face[0]];
        isFront.push_back(
            facesEye(eye, glm::cross(model.points[face[1]] - first, model.points[face[2]] - first), first));
    }
    std::vector<Edge> edges;
    for (const Polyhedron::Topology::Edge& edge : model.topology->edges) {
        edges.push_back(
            {.points = {solid.toWorld(model.points[edge.ends[0]]), solid.toWorld(model.points[edge.ends[1]])},
             .isBehind = !isFront[edge.faces[0]] && !isFront[edge.faces[1]]});
    }
    return edges;
}

class RevolutionEdges {
public:
    RevolutionEdges(const Solid& solid, const Revolution& model, const Lens& lens)
        : solid_(solid), model_(model), eye_(eyeInSpaceOf(solid, lens)), facing_(model.anglesFacing(eye_)) {
        const double radiusPx = solid.radius() / lens.pixelAt(solid.center());
        piecesPerRadian_ = std::clamp(std::sqrt(radiusPx / 0.8), 2.5, 400.0);
        // The outline runs just outside a ball, so that none of its chords dips under the ball's own surface.
        swell_ = 1 + std::min(0.15 / radiusPx, 0.05);
    }

    std::vector<Edge> find() {
        if (model_.hasSide) {
            end(model_.lower, 0, -1);
            end(model_.upper, model_.height, 1);
            side();
        } else {
            ball(0, 0);
            // Seen from a pole, the equator would only double the outline.
            if (std::hypot(eye_.x, eye_.y) > 0.05 * std::abs(eye_.z)) rim(0, facing_, true);
        }
        return std::move(edges_);
    }

private:
    /// `outwards` is −1 for the lower end, and 1 for the upper.
    void end(Revolution::End kind, double z, double outwards) {
        switch (kind) {
        case Revolution::End::Disc:
            rim(z, facesEye(eye_, {0, 0, outwards}, {0, 0, z}) ? glm::dvec2(0, 2 * pi) : facing_, false);
            break;
        case Revolution::End::Dome: ball(z, outwards); break;
        case Revolution::End::Apex: break;
        }
    }

    void side() {
        // A side that is all hidden, or all in view, has no silhouette.
        if (facing_.y <= facing_.x || facing_.y - facing_.x >= 2 * pi) return;
        for (const double angle : {facing_.x, facing_.y}) {
            const glm::dvec2 outwards{std::cos(angle), std::sin(angle)};
            edges_.push_back(
                {{solid_.toWorld({outwards, 0}), solid_.toWorld({outwards * model_.upperRadius(), model_.height})}});
        }
    }

    void arc(const glm::dvec3& center, const glm::dvec3& u, const glm::dvec3& v, double from, double to, bool isBehind,
             bool isDecoration = false) {
        if (!(to > from)) return;
        const int pieces = 1 + static_cast<int>((to - from) * piecesPerRadian_);
        Edge& edge = edges_.emplace_back(Edge{{}, isBehind, isDecoration});
        for (int i = 0; i <= pieces; ++i) {
            const double angle = from + (to - from) * i / pieces;
            edge.points.push_back(solid_.toWorld(center + u * std::cos(angle) + v * std::sin(angle)));
        }
    }

    /// The unit circle at height z, of which the angles in `front` are in view.
    void rim(double z, const glm::dvec2& front, bool isDecoration) {
        arc({0, 0, z}, {1, 0, 0}, {0, 1, 0}, front.x, front.y, false, isDecoration);
        arc({0, 0, z}, {1, 0, 0}, {0, 1, 0}, front.y, front.x + 2 * pi, true, isDecoration);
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
        // The point at angle θ from `rising` is on the wanted side if most·cos θ ≥ least.
        const double least = -side * axis.z * offset;
        const double most = side * rising.z * radius;
        double half = side == 0 || side * axis.z > 0 ? pi : 0;
        if (most > std::abs(least)) half = std::acos(least / most);
        arc(glm::dvec3(0, 0, z) + axis * offset, rising * radius, level * radius, -half, half, false);
    }

    const Solid& solid_;
    Revolution model_;
    glm::dvec4 eye_;
    glm::dvec2 facing_;
    double piecesPerRadian_ = 1;
    double swell_ = 1;
    std::vector<Edge> edges_;
};

} // namespace

glm::dmat3 thickenedAxes(const Solid& solid) {
    glm::dmat3 axes(solid.worldFromLocal);
    const double size = std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]), 1e-100});
    const double volume = glm::length(axes[0]) * glm::length(axes[1]) * glm::length(axes[2]);
    // Any nudge that is not itself singular will do.
    if (glm::determinant(axes) <= 1e-9 * volume)
        axes += 1e-6 * size * glm::dmat3(0.9, 0.2, -0.3, -0.1, 1.1, 0.4, 0.35, -0.25, 0.8);
    return axes;
}

glm::dvec4 eyeInSpaceOf(const Solid& solid, const Lens& lens) {
    const glm::dmat3 inverse = glm::inverse(thickenedAxes(solid));
    return lens.isPerspective ? glm::dvec4(inverse * (lens.eye - solid.worldFromLocal[3]), 1)
                              : glm::dvec4(glm::normalize(inverse * lens.basis[2]), 0);
}

std::vector<Edge> edgesOf(const Solid& solid, const Lens& lens) {
    const auto model = solid.revolution();
    return model ? RevolutionEdges(solid, *model, lens).find() : edgesOfPolyhedron(solid, lens);
}

std::vector<glm::dvec3> ellipseOf(const glm::dmat4x3& worldFromLocal, size_t corners) {
    std::vector<glm::dvec3> points(corners);
    for (size_t i = 0; i < corners; ++i) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(corners);
        points[i] = worldFromLocal * glm::dvec4(std::cos(angle), std::sin(angle), 0, 1);
    }
    return points;
}

} // namespace vecscope
