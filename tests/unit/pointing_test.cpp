#include "figure/interact/pointing.hpp"
#include "scenes.hpp"

#include <gtest/gtest.h>

namespace vecscope {
namespace {

TEST(Pointing, AFrustumIsPickedWithinItsOutline) {
    const Snapshot snapshot = snapshotOf("F = frustum(camera(mat4(1), perspective(60°, 1, 1, 4), (0, 0, 600, 600)))");
    const Lens lens(Viewpoint{.distance = 16}, {{0, 0}, {800, 600}});
    const auto pickTowards = [&](const glm::dvec3& target) {
        return pick(snapshot.evaluation, snapshot.drawing, 0, {}, lens,
                    Linear::ray(lens.eye, glm::normalize(target - lens.eye)));
    };

    const auto found = pickTowards({0, 0, -3});
    ASSERT_TRUE(found);
    EXPECT_EQ(found->line, 0U);
    // The eye is on the +x side, so the ray enters through the right face.
    EXPECT_NEAR(found->point.x, -found->point.z * std::tan(std::numbers::pi / 6), 1e-9);
    EXPECT_FALSE(pickTowards({0, 3, 0}));
}

} // namespace
} // namespace vecscope
