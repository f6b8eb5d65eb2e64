#pragma once

#include "import/printed/recording.hpp"

namespace vecscope {

/// What a running program has written since it was last looked at.
struct FollowedNews {
    bool startsOver = false;                   ///< The file was cut short or replaced.
    std::string text;                          ///< Whole statements only: a half-written one waits for its end.
    std::vector<PrintedWarning> warnings = {}; ///< About values that were not printed as scene lines.
};

} // namespace vecscope
