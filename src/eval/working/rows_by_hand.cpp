// The workings of a row reduction, an echelon form and LU: a matrix for each row operation.
#include "eval/working/blackboard.hpp"
#include "eval/working/by_hand.hpp"

#include <fmt/format.h>

#include <utility>

namespace vecscope {
namespace {

Written withPivots(const Blackboard& board, const HandMatrix& m) { return board.write().matrix(m, settledPivotsOf(m)); }

void addFirstMatrix(Blackboard& board, const HandMatrix& m) {
    if (m.columnsBeforeBar > 0) board.addShort("${}$", {withPivots(board, m)});
    else board.addShort("${} = {}$", {board.nameOf(0), withPivots(board, m)});
}

Written arrowOf(const Blackboard& board, std::span<const RowOperation> operations) {
    std::vector<Written> texts;
    for (const RowOperation& operation : operations) texts.push_back(board.write().operation(operation));
    const Written text = joinedBy(texts, {", ", " \\\\ "});
    const std::string label = texts.size() > 1 ? "\\begin{array}{l}" + text.tex + "\\end{array}" : text.tex;
    return {text.plain + ":", "\\xrightarrow{" + label + "}"};
}

void addOperation(Blackboard& board, const RowReduction& reduction, size_t i) {
    board.addShort("${} {}$", {arrowOf(board, std::span(reduction.operations).subspan(i, 1)),
                               withPivots(board, reduction.stages[i + 1])});
}

/// "ℓ₂₁ = 6/2 = 3": the entry that the operation clears, over its pivot.
Written multiplierOf(const HandWriter& write, const HandMatrix& before, const RowOperation& operation, size_t column) {
    const HandNumber& entry = before(operation.row, column);
    const HandNumber& pivot = before(operation.other, column);
    Written quotient{write.operand(entry).plain + "/" + write.operand(pivot).plain,
                     fmt::format("\\frac{{{}}}{{{}}}", write.number(entry).tex, write.number(pivot).tex)};
    if (const Written value = write.number(-operation.factor); value.plain != quotient.plain)
        (quotient += verbatim(" = ")) += value;
    return unbrokenEquation(numbered("ℓ", 10 * (operation.row + 1) + operation.other), quotient);
}

/// "x = 3 + z, y = 1 − z, with z free".
void addSolution(Blackboard& board, const HandMatrix& m) {
    const std::vector<size_t> pivots = settledPivotsOf(m);
    const size_t unknowns = unknownsOf(m);
    std::vector<Written> solved;
    std::vector<Written> frees;
    for (size_t column = 0; column < unknowns; ++column) {
        const size_t row = solved.size();
        if (row == pivots.size() || pivots[row] != column) {
            frees.push_back(HandWriter::unknown(column, unknowns));
            continue;
        }
        std::vector<HandTerm> terms{{m(row, unknowns), {}}};
        for (size_t k = column + 1; k < unknowns; ++k) terms.push_back({-m(row, k), HandWriter::unknown(k, unknowns)});
        solved.push_back(unbrokenEquation(HandWriter::unknown(column, unknowns), board.write().sum(terms)));
    }
    const Written equations = joinedBy(solved, {", ", ",\\quad "});
    if (frees.empty()) board.add("So ${}$.", {equations});
    else if (solved.empty()) board.add("Every unknown is free.");
    else board.add("So ${}$, with ${}$ free.", {equations, joinedBy(frees, verbatim(", "))});
}

bool isIdentityAfterBar(const HandMatrix& m) {
    if (m.columnsBeforeBar != m.rows || m.columns != 2 * m.rows || m.rows == 1) return false;
    for (size_t i = 0; i < m.rows * m.rows; ++i) {
        if (m(i / m.rows, m.rows + i % m.rows).value() != (i / m.rows == i % m.rows ? 1.0 : 0.0)) return false;
    }
    return true;
}

void addConclusion(Blackboard& board, const RowReduction& reduction) {
    const HandMatrix& m = reduction.stages.back();
    const size_t rank = settledPivotsOf(m).size();
    const bool isSystem = unknownsOf(m) + 1 == m.columns;
    const bool isInversion = isIdentityAfterBar(reduction.stages[0]);
    const auto contradiction = contradictionIn(m);
    if (contradiction && isSystem) {
        board.add("${}$ says ${}$, so there is no solution.",
                  {numbered("R", *contradiction), board.write().equation(m, *contradiction)});
    } else if (contradiction && isInversion) {
        board.add("The left half has a row of zeros, so there is no inverse.");
    } else if (!isReducedEchelon(m)) {
        if (isEchelon(m)) board.add("This is an echelon form.");
    } else if (isSystem) {
        addSolution(board, m);
    } else if (isInversion) {
        board.add("The left half is $I$, so the right half is the inverse.");
    } else {
        board.add(fmt::format("This is the reduced echelon form, with {} pivot{}.", rank, rank == 1 ? "" : "s"));
    }
}

/// The forward elimination of the whole matrix, with no regard to a bar.
RowReduction eliminationOfAll(const Blackboard& board) {
    Matrix m = board.matrix();
    const size_t bar = std::exchange(m.columnsBeforeBar, 0);
    RowReduction reduction = forwardElimination(m);
    for (HandMatrix& stage : reduction.stages) stage.columnsBeforeBar = bar;
    return reduction;
}

} // namespace

void workRowReduction(Blackboard& board) {
    const auto* reduction = recordIn<RowReduction>(board.result());
    if (reduction == nullptr) return;
    addFirstMatrix(board, reduction->stages[0]);
    for (size_t i = 0; i < reduction->operations.size(); ++i) {
        board.beginStage(i + 1);
        addOperation(board, *reduction, i);
    }
    addConclusion(board, *reduction);
}

void workEchelon(Blackboard& board) {
    const RowReduction reduction = eliminationOfAll(board);
    addFirstMatrix(board, reduction.stages[0]);
    for (size_t i = 0; i < reduction.operations.size(); ++i) addOperation(board, reduction, i);
    if (reduction.operations.empty()) board.add("It is in echelon form already.");
}

void workLu(Blackboard& board) {
    const HandWriter& write = board.write();
    const RowReduction reduction = eliminationOfAll(board);
    const std::span<const RowOperation> operations = reduction.operations;
    addFirstMatrix(board, reduction.stages[0]);
    HandMatrix l(board.given().rows, board.given().rows);
    for (size_t i = 0; i < operations.size();) {
        const RowOperation& first = operations[i];
        if (first.isSwap) {
            std::swap_ranges(&l(first.row, 0), &l(first.row, 0) + l.columns, &l(first.other, 0));
            board.addOpening("The pivot is 0, so swap: ${} {}$",
                             {arrowOf(board, operations.subspan(i, 1)), withPivots(board, reduction.stages[i + 1])});
            ++i;
            continue;
        }
        // The rows under one pivot are cleared together.
        const size_t begin = i;
        const size_t column = settledPivotsOf(reduction.stages.back())[first.other];
        std::vector<Written> multipliers;
        for (; i < operations.size() && !operations[i].isSwap && operations[i].other == first.other; ++i) {
            l(operations[i].row, first.other) = -operations[i].factor;
            multipliers.push_back(multiplierOf(write, reduction.stages[i], operations[i], column));
        }
        board.addOpening("${}$", {joinedBy(multipliers, {", ", ",\\quad "})});
        board.add("${} {}$",
                  {arrowOf(board, operations.subspan(begin, i - begin)), withPivots(board, reduction.stages[i])});
    }
    const bool hasSwaps = std::ranges::any_of(operations, &RowOperation::isSwap);
    const LuFactors factors = luOf(board.matrix());
    for (size_t i = 0; i < l.entries.size(); ++i) l.entries[i] = l.entries[i].agreeingWith(factors.l.entries[i]);
    board.addOpening(hasSwaps ? "$U$ is the echelon form. The multipliers go into $L$, and are swapped with their rows."
                              : "$U$ is the echelon form, and the multipliers go into $L$.");
    if (hasSwaps) board.addShort("$P = {}$", {write.matrix(handMatrixOf(factors.p))});
    board.add("${}{} = LU = {}{}$",
              {verbatim(hasSwaps ? "P" : ""), board.nameOf(0), write.matrix(l), write.matrix(reduction.stages.back())});
}

} // namespace vecscope
