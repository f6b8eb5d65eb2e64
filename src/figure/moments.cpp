#include "figure/moments.hpp"

namespace vecscope {

std::vector<EvaluationOptions> otherMoments(const Evaluation& evaluation) {
    constexpr int timeSamples = 12;
    constexpr int mostSteps = 24;
    const auto reads = [&](std::string_view name) {
        const auto isRead = [&](const Reference& reference) { return reference.name == name && !reference.isCall; };
        return evaluation.named(name) == nullptr && std::ranges::any_of(evaluation.lines, [&](const Line& line) {
                   return std::ranges::any_of(line.statement->valueReferences, isRead) ||
                          std::ranges::any_of(line.statement->styleReferences, isRead);
               });
    };
    std::vector<EvaluationOptions> moments;
    for (int i = 0; i <= timeSamples && reads("time"); ++i)
        moments.emplace_back(evaluation.options).time = evaluation.duration() * i / timeSamples;
    for (int i = 0; i <= std::min(evaluation.lastStep, mostSteps) && reads("step"); ++i)
        moments.emplace_back(evaluation.options).step = i;
    return moments;
}

Moments::Moments(Program program, EvaluationOptions options, std::string theme, std::string usualTheme)
    : program_(std::move(program)), options_(options), theme_(std::move(theme)), usualTheme_(std::move(usualTheme)) {
    draw(options_.time, options_.step);
}

const Drawing& Moments::draw(std::optional<double> time, std::optional<double> step) {
    if (!evaluation_.lines.empty() && evaluation_.options.time == time && evaluation_.options.step == step)
        return drawing_;
    evaluation_ = evaluator_.evaluate(program_, {options_.mode, options_.budget, time, step});
    return drawing_ = depictor_.depict(evaluation_, theme_, usualTheme_);
}

std::vector<Diagnostic> Moments::diagnostics() const {
    std::vector<Diagnostic> all = evaluation_.diagnostics;
    all.insert(all.end(), drawing_.diagnostics.begin(), drawing_.diagnostics.end());
    return all;
}

std::vector<Drawing> Moments::forFraming() {
    std::vector<Drawing> drawings{draw(options_.time, options_.step)};
    for (const EvaluationOptions& other : otherMoments(evaluation_)) drawings.push_back(draw(other.time, other.step));
    return drawings;
}

} // namespace vecscope
