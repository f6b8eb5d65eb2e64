#pragma once

#include <span>
#include <string>
#include <string_view>

namespace vecscope {

/// "did you mean 'x'?" for the candidate that a slip of the keys explains best, or else `fallback`.
[[nodiscard]] std::string suggest(std::string_view typed, std::span<const std::string_view> candidates,
                                  std::string fallback);

/// "a, b and c".
[[nodiscard]] std::string listed(std::span<const std::string_view> items, std::string_view lastJoint = "and");

} // namespace vecscope
