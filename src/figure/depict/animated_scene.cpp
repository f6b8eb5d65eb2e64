#include "figure/depict/animated_scene.hpp"

#include "eval/reduction_steps.hpp"

namespace vecscope {

std::vector<EvaluationOptions> otherKeyframes(const Evaluation& evaluation) {
    constexpr int timeSamples = 12;
    constexpr int mostSteps = 24;
    const auto isStepped = [](const Line& line) { return lastStepOfReduction(line) > 0; };
    const bool changesWithStep = evaluation.reads("step") || std::ranges::any_of(evaluation.lines, isStepped);
    std::vector<EvaluationOptions> keyframes;
    for (int i = 0; i <= timeSamples && evaluation.reads("time"); ++i)
        keyframes.emplace_back(evaluation.options).time = evaluation.duration() * i / timeSamples;
    for (int i = 0; i <= std::min(evaluation.lastStep, mostSteps) && changesWithStep; ++i)
        keyframes.emplace_back(evaluation.options).step = i;
    return keyframes;
}

AnimatedScene::AnimatedScene(Program program, EvaluationOptions options, std::string theme)
    : program_(std::move(program)), options_(options), theme_(std::move(theme)) {
    draw(options_.time, options_.step);
    laterWarnings_.clear();
}

const Drawing& AnimatedScene::draw(std::optional<double> time, std::optional<double> step, double revealed) {
    const bool isEvaluated =
        !evaluation_.lines.empty() && evaluation_.options.time == time && evaluation_.options.step == step;
    if (isEvaluated && revealed == revealed_) return drawing_;
    EvaluationOptions options = options_;
    options.time = time;
    options.step = step;
    if (!isEvaluated) evaluation_ = evaluator_.evaluate(program_, options);
    revealed_ = revealed;
    drawing_ = depictor_.depict(evaluation_, theme_, "light", revealed);
    hasWrongText_ = hasWrongText_ || drawing_.hasWrongText;
    for (const Diagnostic& warning : drawing_.diagnostics) {
        if (warnedPlaces_.emplace(warning.file, warning.span.begin).second) laterWarnings_.push_back(warning);
    }
    return drawing_;
}

std::vector<Diagnostic> AnimatedScene::diagnostics() const {
    std::vector<Diagnostic> all = evaluation_.diagnostics;
    all.insert(all.end(), drawing_.diagnostics.begin(), drawing_.diagnostics.end());
    return all;
}

std::vector<Drawing> AnimatedScene::forFraming() {
    std::vector<Drawing> drawings{draw(options_.time, options_.step)};
    for (const EvaluationOptions& other : otherKeyframes(evaluation_)) drawings.push_back(draw(other.time, other.step));
    return drawings;
}

} // namespace vecscope
