// The working of a line. Evaluation keeps no steps, since most lines are never asked for theirs. So the line is
// evaluated again, under a small budget, with every built-in recording its steps, and these are then written out call
// by call.
#include "eval/working/explanation.hpp"

#include "base/unicode.hpp"
#include "eval/interpreter/interpreter.hpp"
#include "eval/reduction_steps.hpp"
#include "eval/working/blackboard.hpp"
#include "eval/working/step_writer.hpp"
#include "eval/working/substitution.hpp"
#include "eval/working/typed_exactly.hpp"
#include "notation/tex.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vecscope {
namespace {

/// Of a long list, only the first item's steps are recorded. Under nearest(), the item that it chose takes its place.
void showChosenItems(const Evaluation& evaluation, const Line& line, const Derivation& derivation,
                     std::vector<RecordedCall>& calls) {
    for (const Derivation& operand : derivation.operands) showChosenItems(evaluation, line, operand, calls);
    const auto* chosen = derivation.is(Builtin::Kind::NearestOfList) && derivation.value
                             ? referred<Intersection>(*derivation.value)
                             : nullptr;
    if (chosen == nullptr || !chosen->index) return;
    const Derivation& query = derivation.operands[0];
    const auto isItem = [&](const RecordedCall& call) {
        return call.line == &line && call.span == query.span && call.item;
    };
    const auto call = std::ranges::find_if(calls, isItem);
    if (std::ranges::count_if(calls, isItem) != 1 || call->item == chosen->index) return;

    const auto itemOf = [&](size_t slot) -> Value {
        const Derivation* operand = query.marking() == Marking::Intersection ? query.argument(slot) : nullptr;
        if (operand == nullptr || !operand->value) return false;
        const List* list = referred<List>(*operand->value);
        return list != nullptr ? (*list)[*chosen->index] : *operand->value;
    };
    const Value first = itemOf(0);
    const Value second = itemOf(1);
    if (shapeIn(first) == nullptr || shapeIn(second) == nullptr) {
        calls.erase(call);
        return;
    }
    call->item = chosen->index;
    call->steps.clear();
    static_cast<void>(intersect(*shapeIn(first), *shapeIn(second), std::get<bool>(itemOf(2)),
                                {evaluation.options.mode, &call->steps}));
}

} // namespace

Working explain(const Evaluation& evaluation, size_t index, const ColorOfLine& colorOf, int digits) {
    constexpr size_t mostCalls = 24;
    constexpr double slowestMilliseconds = 30;
    const Line& line = evaluation.lines[index];
    // A line that reads large files or works through long lists would take as long again, for the steps of one item.
    if (line.value() == nullptr || !line.statement->value ||
        (!line.outcome->files.empty() && line.outcome->milliseconds > 10 * slowestMilliseconds) ||
        line.outcome->bytes > 1'000'000)
        return {};
    std::vector<RecordedCall> calls;
    try {
        Budget budget(evaluation.options.budget * slowestMilliseconds / 750);
        Outcome scratch;
        budget.beginLine();
        Interpreter(evaluation, line, budget, scratch, &calls).evaluate(*line.statement->value);
    } catch (const Problem&) {
        // Out of budget: the calls so far are still worth showing.
        calls.resize(std::min<size_t>(calls.size(), 1));
    }
    showChosenItems(evaluation, line, line.outcome->derivation, calls);
    Working working;
    const Span whole = line.outcome->derivation.span;
    const bool explainsWhole = !calls.empty() && calls.back().line == &line && calls.back().span == whole;
    const auto summary =
        explainsWhole
            ? std::nullopt
            : substitution(
                  evaluation, line, colorOf,
                  {.mode = evaluation.options.mode, .digits = digits, .exact = isTypedExactly(evaluation, line)});
    const auto heading = [&](std::string text) {
        working.push_back({WorkingLine::Kind::Heading, {text, texText(text)}});
    };
    for (const RecordedCall& call : std::span(calls).last(std::min(calls.size(), mostCalls))) {
        if (calls.size() > 1 || !explainsWhole || call.item) {
            heading(onOneLine(call.span.in(call.line->statement->text)) +
                    (call.item ? fmt::format(", item {}", *call.item) : ""));
        }
        appendSteps(evaluation, call, colorOf, digits, working);
        appendHandWorking(evaluation, call, colorOf, digits, working);
        if (!working.empty() && working.back().kind == WorkingLine::Kind::Heading) working.pop_back();
    }
    if (lastStepOfReduction(line) > 0) {
        const double stage = std::round(stageOfReduction(line, evaluation.options.step));
        for (WorkingLine& step : working) step.isHeldBack = static_cast<double>(step.stage) > stage;
    }
    if (summary && !working.empty()) heading("all together");
    if (summary) working.push_back(*summary);
    return working;
}

Working withHeading(const std::string& heading, Working working) {
    working.insert(working.begin(), {WorkingLine::Kind::Heading, {heading, texText(heading)}});
    return working;
}

std::string plainText(const Working& working, std::string_view indent) {
    std::string text;
    for (const WorkingLine& line : working) {
        if (line.isHeldBack) continue;
        const std::string verdict =
            line.kind == WorkingLine::Kind::Test ? fmt::format("  {} {}", line.passed ? "✓" : "✗", line.verdict) : "";
        text += line.kind == WorkingLine::Kind::Heading ? fmt::format("{}[{}]\n", indent, line.text.plain)
                                                        : fmt::format("{}{}{}\n", indent, line.text.plain, verdict);
    }
    return text;
}

} // namespace vecscope
