#pragma once

#include "value/records.hpp"

namespace vecscope {

/// A C++ program that needs no library, and checks a pickRay() against the right rays, and a hitTest() against the
/// right hits.
[[nodiscard]] std::string testProgramFor(const JudgedClicks& judged);

} // namespace vecscope
