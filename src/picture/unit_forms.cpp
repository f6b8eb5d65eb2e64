#include "picture/unit_forms.hpp"

#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>

#include <numbers>
#include <utility>

namespace vecscope {
namespace {

constexpr float halfTurn = std::numbers::pi_v<float>;

/// A point of a profile, which becomes a ring of vertices.
struct ProfilePoint {
    float radius = 0;
    float z = 0;
    glm::vec2 normal{};  ///< Its parts are outwards and up.
    float stretched = 0; ///< The share of the solid's own stretch that is added to z.

    bool operator==(const ProfilePoint&) const = default;
};

/// Adds a smooth strip of triangles between each ring and the next.
void spin(UnitForm& form, const std::vector<ProfilePoint>& rings, int sides) {
    const auto base = static_cast<std::uint32_t>(form.vertices.size());
    const auto count = static_cast<std::uint32_t>(sides);
    for (const ProfilePoint& ring : rings) {
        for (int i = 0; i < sides; ++i) {
            const float angle = 2 * halfTurn * static_cast<float>(i) / static_cast<float>(sides);
            const glm::vec2 outwards{std::cos(angle), std::sin(angle)};
            form.vertices.push_back(
                {{outwards * ring.radius, ring.z, ring.stretched}, {outwards * ring.normal.x, ring.normal.y}});
        }
    }
    for (std::uint32_t ring = 0; ring + 1 < rings.size(); ++ring) {
        for (std::uint32_t i = 0; i < count; ++i) {
            const std::uint32_t here = base + ring * count + i;
            const std::uint32_t next = base + ring * count + (i + 1) % count;
            if (rings[ring].radius > 0) form.indices.insert(form.indices.end(), {here, next, next + count});
            if (rings[ring + 1].radius > 0) form.indices.insert(form.indices.end(), {here, next + count, here + count});
        }
    }
}

/// Where along a piece of a profile its rings go.
std::vector<double> sharesAlong(const ProfilePiece& piece, int sides) {
    if (piece.latitudes) {
        const int steps = std::max((sides + 2) / 4, 1);
        std::vector<double> shares;
        for (int i = 0; i <= steps; ++i) shares.push_back(1.0 * i / steps);
        return shares;
    }
    // Light is blended across each triangle, and would show streaks in long ones that meet at an apex.
    const bool endsInApex = piece.to.x == 0 && piece.to.y != piece.from.y;
    if (endsInApex) return {0, 0.6, 0.9, 1};
    return {0, 1};
}

/// A stretched model must have a height of 1.
UnitForm triangulated(const Revolution& model, int sides) {
    UnitForm form;
    std::vector<ProfilePoint> strip;
    for (const ProfilePiece& piece : model.profile()) {
        for (const double share : sharesAlong(piece, sides)) {
            const glm::dvec2 point = piece.pointAt(share);
            const bool isOnAxis = point.x < 1e-9;
            const double stretched = model.isStretched() ? std::clamp(point.y, 0.0, 1.0) : 0;
            const ProfilePoint ring{.radius = isOnAxis ? 0 : static_cast<float>(point.x),
                                    .z = static_cast<float>(point.y - stretched),
                                    .normal = glm::vec2(piece.normalAt(share)),
                                    .stretched = static_cast<float>(stretched)};
            // Two pieces share a ring if they join smoothly. At a crease, a new strip starts.
            if (share == 0 && !strip.empty()) {
                if (strip.back() == ring) continue;
                spin(form, std::exchange(strip, {}), sides);
            }
            strip.push_back(ring);
        }
    }
    spin(form, strip, sides);
    return form;
}

UnitForm triangulated(const Polyhedron& model) {
    UnitForm form;
    for (size_t index = 0; index < model.faceCount(); ++index) {
        const std::vector<glm::dvec3> face = model.face(index);
        const glm::vec3 normal(glm::normalize(glm::cross(face[1] - face[0], face[2] - face[0])));
        const auto base = static_cast<std::uint32_t>(form.vertices.size());
        for (const glm::dvec3& corner : face) form.vertices.push_back({glm::vec4(corner, 0), normal});
        for (std::uint32_t i = 1; i + 1 < face.size(); ++i)
            form.indices.insert(form.indices.end(), {base, base + i, base + i + 1});
    }
    return form;
}

} // namespace

UnitForm unitForm(Solid::Kind kind, int sides) {
    assert(kind != Solid::Kind::Polyhedron);
    const auto model = revolutionOf(kind, 1);
    return model ? triangulated(*model, sides) : triangulated(unitCube());
}

UnitForm unitTriangle() {
    return {{{{0, 0, 0, 0}, {0, 0, 1}}, {{1, 0, 0, 0}, {0, 0, 1}}, {{0, 1, 0, 0}, {0, 0, 1}}}, {0, 1, 2}};
}

} // namespace vecscope
