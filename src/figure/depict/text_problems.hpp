#pragma once

#include "eval/evaluation.hpp"

#include <map>

namespace vecscope {

/// Finds the labels, texts, captions, readouts and titles that a picture would not set as they were written. It
/// remembers the lines of the last evaluation, since a list of labels can be long.
class TextChecker {
public:
    /// As warnings.
    std::vector<Diagnostic> check(const Evaluation& evaluation);

private:
    /// By the ids of a line's outcome and of its style.
    std::map<std::pair<std::uint64_t, std::uint64_t>, std::vector<Problem>> known_;
};

} // namespace vecscope
