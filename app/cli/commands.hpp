#pragma once

#include "eval/evaluator.hpp"

#include <glm/vec2.hpp>

/// The commands, apart from the parsing of their arguments. Each returns the exit status.
namespace vecscope {

constexpr int exitDone = 0;
constexpr int exitBadInput = 1;
constexpr int exitWrongCall = 2;

/// The call asks for something that cannot be.
struct WrongCall : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// What every command that evaluates a scene takes.
struct SceneOptions {
    std::optional<std::string> text; ///< The scene itself, in place of a file.
    std::vector<std::string> overrides;
    std::optional<size_t> frame;
    EvaluationOptions evaluation;
};

struct EvalOptions {
    std::string file;
    SceneOptions scene;
    std::vector<std::string> only;
    bool json = false;
    bool steps = false;
    bool timings = false;
};

int runEval(const EvalOptions& options);

} // namespace vecscope
