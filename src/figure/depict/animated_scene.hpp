#pragma once

#include "eval/evaluator.hpp"
#include "figure/depict/drawing.hpp"

#include <set>

namespace vecscope {

/// A program with what is needed to draw it at any time or step, reusing whatever those do not change.
class AnimatedScene {
public:
    /// `theme` overrides the scene's own.
    AnimatedScene(Program program, EvaluationOptions options, std::string theme);

    [[nodiscard]] const Evaluation& evaluation() const { return evaluation_; }

    /// Those of the latest evaluation and drawing.
    [[nodiscard]] std::vector<Diagnostic> diagnostics() const;

    /// The warnings of drawings that the first moment did not have, one for each place.
    [[nodiscard]] const std::vector<Diagnostic>& laterWarnings() const { return laterWarnings_; }
    /// Whether any moment so far has had a text that is not set as it was written.
    [[nodiscard]] bool hasWrongText() const { return hasWrongText_; }

    /// Answers that start after the step `revealed` are kept back.
    const Drawing& draw(std::optional<double> time, std::optional<double> step,
                        double revealed = std::numeric_limits<double>::infinity());

    /// The drawing at the options' own time and step first; then, if the scene changes with either, a sample of the
    /// others, so that one view can hold them all.
    std::vector<Drawing> forFraming();

private:
    Program program_;
    EvaluationOptions options_;
    std::string theme_;
    Evaluator evaluator_;
    Depictor depictor_;
    Evaluation evaluation_;
    Drawing drawing_;
    double revealed_ = 0;
    std::set<std::pair<std::string, size_t>> warnedPlaces_;
    std::vector<Diagnostic> laterWarnings_;
    bool hasWrongText_ = false;
};

/// The times and steps, apart from the evaluation's own, at which a scene should be looked at to frame it.
[[nodiscard]] std::vector<EvaluationOptions> otherKeyframes(const Evaluation& evaluation);

} // namespace vecscope
