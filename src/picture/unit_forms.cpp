#include "picture/unit_forms.hpp"

#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>

#include <numbers>

namespace vecscope {
namespace {

constexpr float halfTurn = std::numbers::pi_v<float>;

/// A point of the outline that is spun about z.
struct Ring {
    float radius = 0;
    float z = 0;
    glm::vec2 normal{}; ///< Outwards and up.
    float stretched = 0;
};

void spin(UnitForm& form, const std::vector<Ring>& rings, int sides) {
    const auto base = static_cast<std::uint32_t>(form.vertices.size());
    const auto count = static_cast<std::uint32_t>(sides);
    for (const Ring& ring : rings) {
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

std::vector<Ring> ballRings(int sides, bool isCapsule) {
    const int quarter = std::max((sides + 2) / 4, 1);
    std::vector<Ring> rings;
    for (int i = -quarter; i <= quarter; ++i) {
        const float latitude = halfTurn / 2 * static_cast<float>(i) / static_cast<float>(quarter);
        const glm::vec2 outwards{std::abs(i) == quarter ? 0 : std::cos(latitude), std::sin(latitude)};
        if (i == 0 && isCapsule) rings.push_back({1, 0, outwards, 0});
        rings.push_back({outwards.x, outwards.y, outwards, i >= 0 ? 1.0F : 0.0F});
    }
    return rings;
}

UnitForm unitBox() {
    UnitForm form;
    const glm::mat3 axes(1);
    for (int face = 0; face < 6; ++face) {
        const bool isFar = face >= 3;
        const glm::vec3 u = axes[(face + (isFar ? 1 : 2)) % 3];
        const glm::vec3 v = axes[(face + (isFar ? 2 : 1)) % 3];
        const glm::vec3 corner = isFar ? axes[face % 3] : glm::vec3(0);
        const auto base = static_cast<std::uint32_t>(form.vertices.size());
        for (const glm::vec3& p : {corner, corner + u, corner + u + v, corner + v})
            form.vertices.push_back({{p, 0}, glm::cross(u, v)});
        form.indices.insert(form.indices.end(), {base, base + 1, base + 2, base, base + 2, base + 3});
    }
    return form;
}

} // namespace

UnitForm unitForm(Solid::Kind kind, int sides) {
    using Kind = Solid::Kind;
    if (kind == Kind::Box) return unitBox();
    UnitForm form;
    if (kind == Kind::Sphere || kind == Kind::Capsule) {
        spin(form, ballRings(sides, kind == Kind::Capsule), sides);
        return form;
    }
    spin(form, {{0, 0, {0, -1}}, {1, 0, {0, -1}}}, sides);
    if (kind == Kind::Cone) {
        spin(form, {{1, 0, {1, 1}}, {0.4F, 0.6F, {1, 1}}, {0.1F, 0.9F, {1, 1}}, {0, 1, {1, 1}}}, sides);
    } else {
        spin(form, {{1, 0, {1, 0}}, {1, 1, {1, 0}}}, sides);
        spin(form, {{1, 1, {0, 1}}, {0, 1, {0, 1}}}, sides);
    }
    return form;
}

UnitForm unitTriangle() {
    return {{{{0, 0, 0, 0}, {0, 0, 1}}, {{1, 0, 0, 0}, {0, 0, 1}}, {{0, 1, 0, 0}, {0, 0, 1}}}, {0, 1, 2}};
}

} // namespace vecscope
