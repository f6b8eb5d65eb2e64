#pragma once

#include "eval/evaluation.hpp"

namespace vecscope {

/// Evaluates programs in the order of their dependencies, reusing what the previous one already worked out.
class Evaluator {
public:
    /// Errors become diagnostics. Throws only Cancelled.
    Evaluation evaluate(const Program& program, const EvaluationOptions& options = {});

private:
    class Run;
    using Cache = std::unordered_map<std::string, Ref<Outcome>>;

    Cache cache_;
    std::uint64_t lastId_ = 0;
};

} // namespace vecscope
