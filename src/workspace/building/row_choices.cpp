#include "workspace/building/row_choices.hpp"

#include "eval/reduction_steps.hpp"
#include "eval/row_operation_text.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

size_t zerosInFront(const HandMatrix& m, size_t row) {
    size_t count = 0;
    while (count < m.columns && m(row, count).isZero()) ++count;
    return count;
}

/// The texts that hold only kept operations stay as the user wrote them.
std::vector<Edit> editsToContinue(const Line& line, const RowReduction& reduction, size_t kept, std::string_view more) {
    const Expr& call = *line.statement->value;
    const std::vector<Derivation>& arguments = line.outcome->derivation.operands;
    size_t written = 0;
    size_t last = 0;
    for (; last + 1 < arguments.size(); ++last) {
        const auto& value = arguments[last + 1].value;
        const auto* text = value ? std::get_if<std::string>(&*value) : nullptr;
        const size_t count = text != nullptr ? rowOperationsIn(*text, reduction.stages[0].rows).size() : 0;
        if (count == 0 || written + count > kept) break;
        written += count;
    }
    std::string rest;
    for (; written < kept; ++written) rest += ", " + quotedText(textOfRowOperation(reduction.operations[written]));
    if (!more.empty()) rest += ", " + quotedText(more);
    return {{{line.offset + call.textSpan.begin, line.offset + call.textSpan.end}, "row_ops"},
            {{line.offset + call.children[last].span.end, line.offset + call.span.end}, rest + ")"}};
}

/// Whether the line is a call with the matrix first, and nothing round it or its arguments.
bool isPlainReductionCall(const Line& line) {
    const Expr& call = *line.statement->value;
    const Derivation& derivation = line.outcome->derivation;
    const std::string_view text = line.statement->text;
    if (call.kind != Expr::Kind::Call || derivation.builtin == nullptr || derivation.builtin->working == nullptr ||
        call.span.begin != call.textSpan.begin || derivation.operands.size() != call.children.size())
        return false;
    const size_t end = call.children.back().span.end;
    return derivation.operands[0].slot == 0 && std::ranges::count(text.substr(end, call.span.end - end), ')') == 1;
}

} // namespace

std::optional<ShownReduction> shownReductionOf(const Snapshot& snapshot) {
    for (const Readout& readout : snapshot.readouts) {
        const auto* reduction = recordIn<RowReduction>(readout.value);
        if (reduction == nullptr || !readout.line || !snapshot.isEditable(*readout.line)) continue;
        const Line& line = snapshot.evaluation.lines[*readout.line];
        if (!isPlainReductionCall(line)) continue;
        const double stage = stageOfReduction(line, snapshot.evaluation.options.step);
        return ShownReduction{*readout.line, reduction, static_cast<size_t>(std::lround(stage))};
    }
    return std::nullopt;
}

std::vector<RowOperation> operationsForEntry(const HandMatrix& m, size_t row, size_t column) {
    std::vector<RowOperation> operations;
    if (m(row, column).isZero()) return operations;
    // A row that starts in this column spoils no zero that has been won.
    for (const bool startsHere : {true, false}) {
        for (size_t other = 0; other < m.rows; ++other) {
            if (other != row && !m(other, column).isZero() && (zerosInFront(m, other) == column) == startsHere)
                operations.push_back(RowOperation::clearing(m, row, column, other));
        }
    }
    if ((m(row, column) - 1).isZero()) return operations;
    const std::vector<size_t> pivots = settledPivotsOf(m);
    const bool isPivot = row < pivots.size() && pivots[row] == column;
    operations.insert(isPivot ? operations.begin() : operations.end(), RowOperation::scalingToOne(m, row, column));
    return operations;
}

std::optional<std::string> continueReduction(Workspace& workspace, const ShownReduction& shown, size_t kept,
                                             std::string_view more) {
    try {
        std::ignore = rowOperationsIn(more, shown.matrix().rows);
    } catch (const CallError& error) {
        return fmt::format("{}: {}", error.message, error.suggestion);
    }
    const Line& line = workspace.latest().evaluation.lines[shown.line];
    if (!workspace.editor().apply(editsToContinue(line, *shown.reduction, kept, more))) return std::nullopt;
    workspace.settle();
    const auto& lines = workspace.latest().evaluation.lines;
    if (workspace.playback().moment().step && shown.line < lines.size() && lastStepOfReduction(lines[shown.line]) > 0)
        workspace.playback().goToStep(lastStepOfReduction(lines[shown.line]));
    return std::nullopt;
}

} // namespace vecscope
