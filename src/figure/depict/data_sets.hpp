#pragma once

#include "eval/evaluation.hpp"

namespace vecscope {

/// For each line, whether it is a data set, whose vectors are drawn as dots. The style key `dots` decides. Without it,
/// these are: a table, a written list of four or more pairs whose first numbers increase, and what operators make of
/// either, such as a table less its mean. Vectors with a `from` or a `scale` are arrows.
[[nodiscard]] std::vector<bool> dataSetsOf(const Evaluation& evaluation);

} // namespace vecscope
