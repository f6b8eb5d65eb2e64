#include "assist/assistance.hpp"
#include "scenes.hpp"

#include <gtest/gtest.h>

namespace vecscope {
namespace {

class Assistance : public testing::Test {
protected:
    [[nodiscard]] bool offers(std::string_view typed, std::string_view start) const {
        const auto items = completionsAt(typed, typed.size(), scene.evaluation).items;
        return std::ranges::any_of(items, [&](const Completion& item) { return item.insertion.starts_with(start); });
    }

    Snapshot scene = snapshotOf("velocity = (3, 4)\nT = triangle((0, 0, 0), (2, 0, 0), (0, 2, 0))");
};

TEST_F(Assistance, CompletesFunctionsNamesFieldsKeysAndSymbols) {
    EXPECT_TRUE(offers("x = gram", "gram_schmidt"));
    EXPECT_TRUE(offers("x = vel", "velocity"));
    EXPECT_TRUE(offers("x = T.cen", "centroid"));
    EXPECT_TRUE(offers("x = 1 {opa", "opacity"));
    EXPECT_TRUE(offers("x = \\thet", "θ"));
    EXPECT_FALSE(offers("x = velocity.cen", "centroid"));
}

TEST_F(Assistance, CallHelpNamesTheParameters) {
    const std::string_view typed = "x = cylinder((0, 0, 0), ";
    EXPECT_TRUE(callHelpAt(typed, typed.size(), scene.evaluation).at(0).text.starts_with("cylinder(a, b, radius)"));
    EXPECT_TRUE(callHelpAt("x = 1", 5, scene.evaluation).empty());
}

TEST_F(Assistance, HoveringANameShowsItsValue) {
    EXPECT_NE(hoverHelpAt("x = velocity", 6, scene.evaluation).at(0).text.find("(3, 4)"), std::string::npos);
}

} // namespace
} // namespace vecscope
