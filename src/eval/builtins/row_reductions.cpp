// The built-ins that reduce a matrix an operation at a time.
#include "eval/builtins/groups.hpp"
#include "eval/row_operation_text.hpp"
#include "eval/working/by_hand.hpp"
#include "geometry/algebra/matrices.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

constexpr size_t mostChosenOperations = 200;

/// A list is done in order, and is not mapped over.
constexpr ParameterType operationTexts{
    .description = "text, or a list of texts", .accepts = isOneOf<Type::Text, Type::List>, .isList = true};

std::string operationsText(const Args& args, size_t i) {
    if (typeOf(args[i]) == Type::Text) return args.get<std::string>(i);
    std::string text;
    for (size_t k = 0; k < args.list(i).size() && text.size() <= longestOperationsText; ++k) {
        const Value item = args.list(i)[k];
        if (typeOf(item) != Type::Text)
            Args::fail(i, fmt::format("this list holds {}, but must hold texts", describeType(item)),
                       "write an operation as \"R2 <- R2 - 3R1\"");
        text += std::get<std::string>(item) + ";";
    }
    return text;
}

const Matrix& handSizedMatrix(const Args& args) {
    const Matrix& m = iteratedMatrix(args, 0);
    if (m.rows > mostHandRows || m.columns > mostHandColumns) {
        Args::fail(0,
                   fmt::format("this is {}, but one that is reduced by steps has at most {} rows and {} columns",
                               describeType(args[0]), mostHandRows, mostHandColumns),
                   "use rref for the result alone");
    }
    return m;
}

/// An operation copies the matrix, and there are about as many as the matrix has rows squared.
Cost reductionCost(const Args& args) {
    constexpr double stepsAnEntry = 5;
    const Matrix& m = args.matrix(0);
    const double rows = static_cast<double>(std::min(m.rows, mostHandRows));
    return {.steps = stepsAnEntry * rows * rows * static_cast<double>(m.entries.size())};
}

Cost reductionSize(const Args& /*args*/, const Value& result) {
    constexpr double numbersAnEntry = 9;
    const auto* reduction = recordIn<RowReduction>(result);
    if (reduction == nullptr) return {};
    return costOfList(static_cast<double>(reduction->stages.size() * reduction->stages[0].entries.size()),
                      numbersAnEntry);
}

Value reductionValue(RowReduction reduction) {
    ListBuilder stages;
    for (const HandMatrix& stage : reduction.stages) stages.add(share(realPartOf(stage)));
    std::vector<std::string> operations;
    for (const RowOperation& operation : reduction.operations) operations.push_back(textOfRowOperation(operation));
    const HandMatrix& last = reduction.stages.back();
    std::vector<Field> fields{{"matrix", share(realPartOf(last))},
                              {"echelon", isEchelon(last)},
                              {"reduced", isReducedEchelon(last)},
                              {"operations", listOfTexts(operations)},
                              {"stages", stages.finish()}};
    return recordValue(std::move(reduction), std::move(fields));
}

Value automaticReduction(const Args& args) {
    RowReduction reduction = forwardElimination(handSizedMatrix(args));
    // Once a row says 0 = 1, one stops.
    const HandMatrix& echelon = reduction.stages.back();
    if (unknownsOf(echelon) + 1 != echelon.columns || !contradictionIn(echelon)) eliminateBackward(reduction);
    return reductionValue(std::move(reduction));
}

Value chosenReduction(const Args& args) {
    const Matrix& m = handSizedMatrix(args);
    RowReduction reduction{.stages = {handMatrixOf(m)}};
    for (size_t i = 1; i < args.size(); ++i) {
        try {
            for (const RowOperation& operation : rowOperationsIn(operationsText(args, i), m.rows)) {
                if (reduction.operations.size() == mostChosenOperations)
                    throw CallError{"there are too many row operations",
                                    fmt::format("the limit is {}", mostChosenOperations)};
                reduction.apply(operation);
            }
        } catch (CallError& error) {
            error.argument = i;
            throw;
        }
    }
    return reductionValue(std::move(reduction));
}

} // namespace

std::vector<Builtin> rowReductionBuiltins() {
    const Parameter m{"M", types::matrix};
    return {
        {.name = "row_reduce",
         .parameters = {m},
         .summary = "Reduces M with one step of the lesson for each row operation. It has the last matrix, all the "
                    "stages and the operations.",
         .example = "row_reduce([[1, 2], [3, 4]]).operations",
         .eval = automaticReduction,
         .cost = reductionCost,
         .costAfter = reductionSize,
         .working = workRowReduction},
        {.name = "row_ops",
         .parameters = {m, {"operations", operationTexts}},
         .summary = "The same with operations of your own. echelon and reduced say how far they have come.",
         .example = R"(row_ops([[1, 2], [3, 4]], "R2 <- R2 - 3R1").matrix)",
         .eval = chosenReduction,
         .cost = reductionCost,
         .costAfter = reductionSize,
         .working = workRowReduction,
         .variadic = true},
        {.name = "row_ops",
         .parameters = {m},
         .eval = chosenReduction,
         .cost = reductionCost,
         .working = workRowReduction},
    };
}

} // namespace vecscope
