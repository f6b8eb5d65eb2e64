#include "geometry/mesh/triangulation.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace vecscope {

std::vector<std::uint32_t> triangulate(std::span<const glm::dvec3> outline) {
    const auto count = static_cast<std::uint32_t>(outline.size());
    glm::dvec3 normal(0);
    for (std::uint32_t i = 1; i + 1 < count; ++i)
        normal += glm::cross(outline[i] - outline[0], outline[i + 1] - outline[0]);
    const auto turn = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        return glm::dot(glm::cross(outline[b] - outline[a], outline[c] - outline[a]), normal);
    };

    std::vector<std::uint32_t> reflex;
    for (std::uint32_t i = 0; i < count; ++i) {
        if (turn((i + count - 1) % count, i, (i + 1) % count) < 0) reflex.push_back(i);
    }
    if (reflex.empty()) return {};

    // Cuts off ears: convex corners whose triangle holds no reflex corner.
    std::vector<std::uint32_t> next(count);
    for (std::uint32_t i = 0; i < count; ++i) next[i] = (i + 1) % count;
    std::vector<std::uint32_t> triangles;
    size_t testsLeft = 100'000'000;
    for (std::uint32_t a = 0, left = count, refused = 0; left > 2;) {
        const std::uint32_t b = next[a];
        const std::uint32_t c = next[b];
        const auto blocks = [&](std::uint32_t p) {
            return outline[p] != outline[a] && outline[p] != outline[b] && outline[p] != outline[c] &&
                   turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
        };
        testsLeft -= std::min(testsLeft, reflex.size());
        // An outline that crosses itself may have no ear; any corner then has to do.
        if (refused < left && testsLeft > 0 && (turn(a, b, c) < 0 || std::ranges::any_of(reflex, blocks))) {
            a = b;
            ++refused;
            continue;
        }
        triangles.insert(triangles.end(), {a, b, c});
        next[a] = c;
        if (testsLeft > 0) std::erase(reflex, b);
        refused = 0;
        --left;
    }
    return triangles;
}

} // namespace vecscope
