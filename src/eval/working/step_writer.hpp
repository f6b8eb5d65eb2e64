#pragma once

#include "eval/interpreter/interpreter.hpp"
#include "eval/working/explanation.hpp"

namespace vecscope {

/// Writes one call's steps for people, in the scene's own names and colours, with numbers of this many digits.
void appendSteps(const Evaluation& evaluation, const RecordedCall& call, const ColorOfLine& colorOf, int digits,
                 Working& working);

} // namespace vecscope
