#include "eval/evaluator.hpp"
#include "eval/interpreter/interpreter.hpp"

namespace vecscope {

/// Evaluates the expression in a copy of the scene whose definitions are put back to what they were.
std::optional<Value> Interpreter::earlierValueOf(const Expr& expr, size_t framesBack) {
    constexpr double fractionOfBudget = 0.002; // Ample for a camera or a model matrix.
    const EarlierFrames& earlier = evaluation_.earlierFrames;
    if (evaluation_.frameCount > 1) outcome_.readsEarlierFrames = true;
    if (framesBack == 0 || framesBack > earlier.entries.size()) return std::nullopt;
    budget_.spend(fractionOfBudget * Budget::defaultSteps + 10 * static_cast<double>(evaluation_.lines.size()));

    Program program;
    program.lines.assign(evaluation_.lines.begin(), evaluation_.lines.end());
    const std::string_view text = earlier.source->text;
    for (const Outline::Entry& entry : earlier.entries[framesBack - 1]) {
        const Heading heading = headingAt(text, entry.span.begin);
        const auto current = evaluation_.valueLines.find(heading.name.in(text));
        if (heading.kind != Statement::Kind::Definition || current == evaluation_.valueLines.end()) continue;
        SourceLine& line = program.lines[current->second];
        if (line.source != earlier.source || line.offset == entry.span.begin) continue;
        budget_.spend(static_cast<double>(entry.span.size()));
        line = {share(parseStatement(entry.span.in(text))), earlier.source, entry.span.begin, entry.line};
    }
    program.lines.push_back({share(parseStatement("(" + std::string(sourceOf(expr)) + ")")), reading_->source});

    EvaluationOptions options = evaluation_.options;
    options.budget = fractionOfBudget;
    options.onlyFor = program.lines.size() - 1;
    const Evaluation then = Evaluator().evaluate(program, options);
    const Value* value = then.lines.back().value();
    return value != nullptr ? std::optional(*value) : std::nullopt;
}

} // namespace vecscope
