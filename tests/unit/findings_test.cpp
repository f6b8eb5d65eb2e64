#include "../fuzz/targets.hpp"

#include "system/files.hpp"

#include <gtest/gtest.h>

namespace vecscope {

/// A finding's name starts with its target's. The target aborts if the fault is back.
TEST(FuzzFindings, StayFixed) {
    size_t replayed = 0;
    for (const auto& file : std::filesystem::directory_iterator(TESTS_FOLDER "/fuzz/findings")) {
        const std::string name = file.path().filename().string();
        const auto target = std::ranges::find(fuzzTargets(), name.substr(0, name.find('-')), &FuzzTarget::name);
        ASSERT_NE(target, fuzzTargets().end()) << name;
        target->run(readFile(file.path()));
        ++replayed;
    }
    EXPECT_GT(replayed, 0U);
}

} // namespace vecscope
