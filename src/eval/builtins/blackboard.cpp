// The operators and small functions that a blackboard or MATLAB has, and that are not just another name for a built-in.
#include "eval/builtins/groups.hpp"
#include "geometry/algebra/matrices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace vecscope {
namespace {

Value transposeOfMatrix(const Args& args) {
    const Matrix& m = args.matrix(0);
    return m.rows == 1 ? vectorOrNumber(rowOf(m, 0)) : Value(share(transposed(m)));
}

Value transposeOfVector(const Args& args) {
    const Vector v = args.vector(0);
    Matrix row(1, v.size());
    std::copy(v.begin(), v.end(), row.entries.begin());
    return share(std::move(row));
}

/// A row or a column has a length. For any other matrix, MATLAB and NumPy disagree.
Value normOfMatrix(const Args& args) {
    const Matrix& m = args.matrix(0);
    if (m.rows == 1 || m.columns == 1)
        return Number{lengthOf(m.rows == 1 ? rowOf(m, 0) : columnOf(m, 0), args.arithmetic())};
    throw CallError{"a matrix has several norms",
                    fmt::format("write svd({0}).s[0] for the spectral norm, or sqrt(trace(transpose({0}) * ({0}))) for "
                                "Frobenius's",
                                args.nameOf(0)),
                    {},
                    true};
}

/// MATLAB's A\b fits what has no solution, and warns of a singular matrix.
Value questioned(Value solution, const Args& args) {
    const Matrix& a = args.matrix(0);
    const std::string operands = fmt::format("({}, {})", args.source(0) != nullptr ? args.nameOf(0) : "A",
                                             args.source(1) != nullptr ? args.nameOf(1) : "b");
    if (const auto* none = std::get_if<Undefined>(&solution))
        return Undefined(fmt::format("{}; least_squares{} gives the best fit", none->reason(), operands));
    if (a.rows >= a.columns && echelonOf(a, {args.mode()}).pivotColumns.size() < a.columns)
        args.host().warn(nullptr, "this is one of many solutions", fmt::format("write solutions{} for all", operands));
    return solution;
}

constexpr ParameterType severalColumns{
    "a matrix", [](const Value& v) { return referred<Matrix>(v) != nullptr && referred<Matrix>(v)->rows > 1; }};

Value leftQuotient(const Args& args) {
    const Matrix& b = args.matrix(1);
    const auto inverse = inverseOf(squareArgument(args, 0), {args.mode()});
    if (args.matrix(0).rows != b.rows)
        Args::fail(1, fmt::format("this has {} rows, but the first has {}", b.rows, args.matrix(0).rows),
                   "give it as many");
    args.checkpoint(static_cast<double>(b.rows) * static_cast<double>(b.entries.size()) / 4);
    return inverse ? Value(share(multiply(*inverse, b, {args.mode()}))) : args.undefined(0, "is singular");
}

Cost filledMatrixCost(const Args& args) { return costOfList(args.length(0) * args.length(args.has(1) ? 1 : 0)); }

Builtin filledMatrix(std::string_view name, double entry, std::string_view summary, std::string_view example) {
    return {.name = name,
            .parameters = {{"rows", types::whole}, {.name = "columns", .type = types::whole, .optional = true}},
            .summary = summary,
            .example = example,
            .eval = [=](const Args& args) -> Value {
                const size_t columns = args.count(args.has(1) ? 1 : 0);
                if (args.count(0) == 0 || columns == 0)
                    throw CallError{"a matrix needs at least one row and one column", "give 1 or more"};
                const Matrix m(args.count(0), columns, entry);
                return columns == 1 ? vectorOrNumber(columnOf(m, 0)) : Value(share(m));
            },
            .cost = filledMatrixCost};
}

/// One row for each form of a function that the operator stands for. Only the first has the summary.
void addOperator(std::vector<Builtin>& rows, std::string_view name, std::span<const Builtin> table,
                 std::string_view function, std::string_view summary = {}, std::string_view example = {}) {
    for (Builtin form : table) {
        if (form.name != function) continue;
        form.name = name;
        form.summary = std::exchange(summary, {});
        form.example = std::exchange(example, {});
        rows.push_back(std::move(form));
    }
}

} // namespace

std::vector<Builtin> blackboardOperators() {
    std::vector<Builtin> rows{
        {"ᵀ",
         {{"M", types::matrix}},
         "The transpose, also written M^T and M'. That of a vector is a row.",
         "[1 2; 3 4]ᵀ",
         transposeOfMatrix},
        {.name = "ᵀ", .parameters = {{"v", types::vector}}, .eval = transposeOfVector},
        {.name = "^",
         .parameters = {{"a", types::number}, {"M", types::matrix}},
         .eval = [](const Args& args) -> Value {
             const std::string factor = args.nameOf(0) == "e" ? "" : fmt::format("ln({}) * ", args.nameOf(0));
             throw CallError{"a matrix cannot be a power",
                             fmt::format("write expm({}({})) for the matrix exponential", factor, args.nameOf(1)),
                             {},
                             true};
         },
         .brackets = Brackets::AsLastResort},
    };
    const std::vector<Builtin> ofVectors = vectorBuiltins();
    const std::vector<Builtin> ofMatrices = matrixBuiltins();
    const std::vector<Builtin> ofComplexNumbers = complexBuiltins();
    addOperator(rows, "‖…‖", ofVectors, "length", "The length of a vector, also written ||a|| and norm(a).",
                "‖(3, 4)‖");
    addOperator(rows, "‖…‖", ofComplexNumbers, "abs");
    rows.push_back({.name = "‖…‖",
                    .parameters = {{"M", types::matrix}},
                    .eval = normOfMatrix,
                    .brackets = Brackets::AsLastResort});
    addOperator(rows, "|…|", ofVectors, "length",
                "The length of a vector, the size of a number, or the determinant of a square matrix.", "|(3, 4)|");
    addOperator(rows, "|…|", ofComplexNumbers, "abs");
    addOperator(rows, "|…|", ofMatrices, "det");
    rows.back().parameters[0].type.accepts = [](const Value& value) {
        const auto* m = referred<Matrix>(value);
        return m != nullptr && (m->rows == m->columns || std::min(m->rows, m->columns) > 1);
    };
    addOperator(rows, "\\", ofMatrices, "solve", "The same as solve(A, b).", "[2 1; 1 3] \\ (3, 4)");
    rows.back().eval = [solved = rows.back().eval](const Args& args) { return questioned(solved(args), args); };
    rows.push_back({.name = "\\",
                    .parameters = {{"A", types::matrix}, {"B", severalColumns}},
                    .eval = leftQuotient,
                    .cost = eliminationCost});
    return rows;
}

std::vector<Builtin> filledMatrixBuiltins() {
    return {filledMatrix("zeros", 0, "A matrix of zeros, which is square unless `columns` is given.", "zeros(2, 3)"),
            filledMatrix("ones", 1, "A matrix of ones. With one column it is a vector.", "ones(3, 1)")};
}

} // namespace vecscope
