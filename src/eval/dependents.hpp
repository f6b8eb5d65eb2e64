#pragma once

#include "eval/evaluation.hpp"

namespace vecscope {

/// For each line, whether it is one of these or its value reads one of them, however indirectly.
[[nodiscard]] std::vector<bool> dependentsOf(const Evaluation& evaluation, std::span<const size_t> lines);

} // namespace vecscope
