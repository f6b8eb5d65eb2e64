#include "picture/solid_model.hpp"

#include <glm/common.hpp>

#include <cmath>
#include <numbers>

namespace vecscope {

glm::dvec2 ProfilePiece::pointAt(double share) const {
    return latitudes ? from + normalAt(share) : glm::mix(from, to, share);
}

glm::dvec2 ProfilePiece::normalAt(double share) const {
    if (!latitudes) return {to.y - from.y, from.x - to.x};
    const double latitude = glm::mix(latitudes->x, latitudes->y, share);
    return {std::cos(latitude), std::sin(latitude)};
}

std::vector<ProfilePiece> Revolution::profile() const {
    constexpr double pole = std::numbers::pi / 2;
    std::vector<ProfilePiece> pieces;
    if (lower == End::Disc) pieces.push_back({.from = {0, 0}, .to = {1, 0}});
    if (lower == End::Dome) pieces.push_back({.from = {0, 0}, .latitudes = glm::dvec2(-pole, 0)});
    if (height > 0) pieces.push_back({.from = {1, 0}, .to = {upperRadius(), height}});
    if (upper == End::Disc) pieces.push_back({.from = {1, height}, .to = {0, height}});
    if (upper == End::Dome) pieces.push_back({.from = {0, height}, .latitudes = glm::dvec2(0, pole)});
    return pieces;
}

glm::dvec2 Revolution::anglesFacing(const glm::dvec4& eye) const {
    // The side faces the eye where cos·eye.x + sin·eye.y exceeds this.
    const double threshold = eye.w - (tapers() ? eye.z : 0);
    const double reach = std::hypot(eye.x, eye.y);
    double half = threshold < 0 ? std::numbers::pi : 0;
    if (reach > std::abs(threshold)) half = std::acos(threshold / reach);
    return std::atan2(eye.y, eye.x) + glm::dvec2(-half, half);
}

Form Revolution::asForm() const {
    if (!hasSide) return Sphere{.center = {}, .radius = 1};
    const glm::dvec3 top{0, 0, height};
    if (upper == End::Apex) return Cone{.apex = top, .base = {}, .radius = 1};
    if (upper == End::Disc) return Cylinder{.a = {}, .b = top, .radius = 1};
    return Capsule{.a = {}, .b = top, .radius = 1};
}

std::optional<Revolution> revolutionOf(SolidKind kind, double stretch) {
    using End = Revolution::End;
    switch (kind) {
    case SolidKind::Sphere: return Revolution{.lower = End::Dome, .upper = End::Dome, .hasSide = false, .height = 0};
    case SolidKind::Cylinder: return Revolution{.lower = End::Disc, .upper = End::Disc, .hasSide = true, .height = 1};
    case SolidKind::Cone: return Revolution{.lower = End::Disc, .upper = End::Apex, .hasSide = true, .height = 1};
    case SolidKind::Capsule:
        return Revolution{.lower = End::Dome, .upper = End::Dome, .hasSide = true, .height = stretch};
    case SolidKind::Box:
    case SolidKind::Polyhedron: break;
    }
    return std::nullopt;
}

const Polyhedron& unitCube() {
    static const Polyhedron cube = Polyhedron::hexahedron(Aabb{glm::dvec3(0), glm::dvec3(1)}.corners());
    return cube;
}

} // namespace vecscope
