#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "cli/progress.hpp"
#include "cli/scene_input.hpp"
#include "eval/evaluator.hpp"
#include "eval/working/explanation.hpp"
#include "eval/working/typed_exactly.hpp"
#include "notation/code.hpp"
#include "notation/flat_text.hpp"
#include "notation/format.hpp"
#include "notation/json.hpp"
#include "text/markup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include <map>

namespace vecscope {
namespace {

/// The lines to print: those named by --only, or all that have a value.
std::vector<size_t> chosenLines(const Evaluation& evaluation, const EvalOptions& options) {
    for (const std::string& name : options.only) {
        if (evaluation.named(name) != nullptr) continue;
        std::vector<std::string_view> names;
        for (const Line& line : evaluation.lines) names.push_back(line.statement->name);
        throw WrongCall(fmt::format("--only: the scene does not define '{}'; {}", name,
                                    suggest(name, names, "leave it out to see all values")));
    }
    std::vector<size_t> chosen;
    for (size_t i = 0; i < evaluation.lines.size(); ++i) {
        const Line& line = evaluation.lines[i];
        const bool wanted = options.only.empty()
                                ? !(options.json && line.statement->name.empty())
                                : std::ranges::find(options.only, line.statement->name) != options.only.end();
        if (wanted && line.value() != nullptr) chosen.push_back(i);
    }
    return chosen;
}

template <class Items, class PrintItem> void printJoined(const Items& items, const PrintItem& printItem) {
    const char* joint = "";
    for (const auto& item : items) {
        fmt::print("{}", std::exchange(joint, ", "));
        printItem(item);
    }
}

void printJson(const Evaluation& evaluation, const std::vector<size_t>& chosen, const EvalOptions& options) {
    const auto printKey = [&](size_t index) { fmt::print("{}: ", jsonText(evaluation.lines[index].statement->name)); };
    fmt::print(R"({{"values": {{)");
    printJoined(chosen, [&](size_t index) {
        printKey(index);
        writeJson(*evaluation.lines[index].value(), evaluation.options.mode,
                  [](std::string_view piece) { fmt::print("{}", piece); });
    });
    fmt::print("}},\n \"diagnostics\": [");
    printJoined(evaluation.diagnostics, [](const Diagnostic& d) {
        fmt::print(R"({{"severity": "{}", "line": {}, "column": {}, "message": {}, "suggestion": {}, "file": {}}})",
                   d.severity == Severity::Error ? "error" : "warning", d.line, d.column, jsonText(d.message),
                   jsonText(d.suggestion), jsonText(d.file));
    });
    fmt::print("]");
    if (options.steps) {
        fmt::print(",\n \"steps\": {{");
        printJoined(chosen, [&](size_t index) {
            printKey(index);
            fmt::print("[");
            printJoined(explain(evaluation, index),
                        [](const WorkingLine& step) { fmt::print("{}", jsonText(trimmed(plainText({step}, "")))); });
            fmt::print("]");
        });
        fmt::print("}}");
    }
    if (options.timings) {
        std::vector<size_t> definitions;
        for (const auto& [name, index] : evaluation.valueLines) definitions.push_back(index);
        std::ranges::sort(definitions);
        fmt::print(",\n \"timings_ms\": {{");
        printJoined(definitions, [&](size_t index) {
            printKey(index);
            fmt::print("{:.6f}", evaluation.lines[index].outcome->milliseconds);
        });
        fmt::print("}}");
    }
    fmt::print("}}\n");
}

void printText(const Program& program, const Evaluation& evaluation, const std::vector<size_t>& chosen,
               const EvalOptions& options) {
    Notation notation{evaluation.options.mode, 9, 20, false};
    for (const size_t index : chosen) {
        const Line& line = evaluation.lines[index];
        const Value& value = *line.value();
        notation.exact = isWrittenAsFlat(value) && isTypedExactly(evaluation, line);
        std::string text = fmt::format("{} = {}", line.title(), formatValue(value, notation));
        // The text of an unnamed task would show its test and its hint.
        if (const auto* task = recordIn<Task>(value)) {
            const std::string& name = line.statement->name;
            text = fmt::format("{} = {}: {}", name.empty() ? "task" : name, formatValue(value, notation),
                               plainMarkup(task->question));
        }
        fmt::print("{}{}\n", printable(text),
                   options.timings ? fmt::format("  [{:.3f} ms]", line.outcome->milliseconds) : "");
        if (!options.steps) continue;
        fmt::print("{}", plainText(explain(evaluation, index), "    "));
        if (const auto other = disagreementInFloat32(program, evaluation, index)) {
            fmt::print("    {}\n{}", other->summary,
                       other->otherStep ? plainText({*other->otherStep}, "    They part at  ") : "");
        }
    }
}

void printCode(const Evaluation& evaluation, const std::vector<size_t>& chosen, const std::string& name) {
    const std::map<std::string, CodeLanguage> languages{
        {"cpp", CodeLanguage::Cpp}, {"glsl", CodeLanguage::Glsl}, {"latex", CodeLanguage::Latex}};
    const CodeLanguage language = languages.at(name);
    for (const size_t index : chosen) {
        const Line& line = evaluation.lines[index];
        fmt::print("{}\n", trimmed(codeFor(*line.value(), line.title(), language, evaluation.options.mode)));
    }
}

} // namespace

int runEval(const EvalOptions& options) {
    const Program program = programOf(readScene(options.file, options.scene), options.scene);
    const Evaluation evaluation = [&] {
        const ProgressLine progress("evaluating");
        return Evaluator().evaluate(program, options.scene.evaluation);
    }();
    const std::vector<size_t> chosen = chosenLines(evaluation, options);
    printDiagnostics(evaluation.diagnostics);
    if (options.json) printJson(evaluation, chosen, options);
    else if (!options.language.empty()) printCode(evaluation, chosen, options.language);
    else printText(program, evaluation, chosen, options);
    return evaluation.hasErrors() ? exitBadInput : exitDone;
}

} // namespace vecscope
