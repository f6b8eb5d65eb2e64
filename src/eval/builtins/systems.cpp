// The built-ins of a first course that come down to determinants and to solving equations, and the covariance.
#include "eval/builtins/groups.hpp"
#include "eval/working/by_hand.hpp"
#include "geometry/algebra/matrices.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

constexpr ParameterType basisType{
    .description = "a matrix, or a list of vectors", .accepts = isOneOf<Type::Matrix, Type::List>, .isList = true};

Matrix cofactorsOf(const Matrix& square, NumberMode mode) {
    Matrix cofactors(square.rows, square.rows, 1);
    for (size_t row = 0; row < square.rows && square.rows > 1; ++row) {
        for (size_t column = 0; column < square.rows; ++column) {
            const double rest = determinant(withoutRowAndColumn(square, row, column), {mode});
            cofactors(row, column) = (row + column) % 2 == 0 ? rest : 0 - rest;
        }
    }
    return cofactors;
}

Cost cofactorsCost(const Args& args) {
    return {.steps = eliminationCost(args).steps * static_cast<double>(args.matrix(0).entries.size())};
}

/// A determinant may be out of range where the quotient is not, so the value comes from elimination.
Value cramerValue(const Args& args) {
    const Matrix& a = squareArgument(args, 0);
    const auto all = solutionsOf(a, rightSideArgument(args), {args.mode()});
    if (!all || !all->basis.empty()) return args.undefined(0, "has determinant 0, so Cramer's rule does not apply");
    return vectorOrNumber(all->origin);
}

Matrix basisArgument(const Args& args, size_t i) {
    if (typeOf(args[i]) == Type::Matrix) return args.matrix(i);
    std::vector<Vector> columns;
    for (size_t k = 0; k < args.list(i).size(); ++k) {
        const Value item = args.list(i)[k];
        if (const auto* undefined = std::get_if<Undefined>(&item)) throw *undefined;
        const auto* v = std::get_if<Vector>(&item);
        if (v == nullptr || (k > 0 && v->size() != columns[0].size()))
            Args::fail(i, "a basis must be vectors of one length", "write it as [(1, 0), (1, 1)]");
        columns.push_back(*v);
    }
    if (columns.empty()) Args::fail(i, "a basis needs at least one vector", "write it as [(1, 0), (1, 1)]");
    return fromColumns(columns);
}

/// The coordinates of each column in the basis, which is the call's second argument.
Matrix inBasis(const Args& args, const Matrix& vectors) {
    const Matrix basis = basisArgument(args, 1);
    if (basis.rows != vectors.rows)
        Args::fail(0, fmt::format("this has {} components, but the basis has {}", vectors.rows, basis.rows),
                   "make them equally long");
    const Matrix both = sideBySide(basis, vectors);
    args.checkpoint(static_cast<double>(both.entries.size()) * static_cast<double>(std::min(both.rows, both.columns)));
    const Echelon reduced = echelonOf(both, args.arithmetic(), Rows::Coordinates);
    const size_t count = basis.columns;
    if (reduced.pivotColumns.size() < count || reduced.pivotColumns[count - 1] >= count)
        throw args.undefined(1, "is no basis: its vectors are dependent");
    if (reduced.pivotColumns.size() > count) throw args.undefined(0, "is not within the span of the basis");
    Matrix result(count, vectors.columns);
    for (size_t row = 0; row < count; ++row) std::copy_n(&reduced.matrix(row, count), vectors.columns, &result(row, 0));
    return result;
}

Value covarianceValue(const Args& args) {
    const std::vector<Vector> data = vectorsArgument(args);
    if (data.size() < 2) return args.undefined(0, "has fewer than two observations");
    if (const auto* m = referred<Matrix>(args[0]); m != nullptr && m->rows > m->columns) {
        args.host().warn(args.owner(0), fmt::format("its {} columns are taken as the observations", m->columns),
                         "transpose it if its rows are the observations");
    }
    const List* list = referred<List>(args[0]);
    const bool isFlat = list != nullptr && list->itemType() == Type::Point &&
                        std::ranges::all_of(data, [](const Vector& v) { return v[2] == 0; });
    const size_t size = isFlat ? 2 : data[0].size();
    const auto count = static_cast<double>(data.size());
    args.host().budget().charge(costOfList(static_cast<double>(size), static_cast<double>(size)));
    args.checkpoint(count * static_cast<double>(size) * static_cast<double>(size) / 4);
    // Summing the offsets from the first keeps the digits of data that lie far from the origin.
    Vector mean(data[0].size());
    for (const Vector& v : data) mean = mean + (v - data[0]);
    mean = mean / count;
    Matrix covariance(size, size);
    for (const Vector& v : data) {
        const Vector offset = v - data[0] - mean;
        for (size_t row = 0; row < size; ++row) {
            for (size_t column = 0; column < size; ++column) covariance(row, column) += offset[row] * offset[column];
        }
    }
    for (double& x : covariance.entries) x /= count - 1;
    return share(std::move(covariance));
}

} // namespace

std::vector<Builtin> systemBuiltins() {
    const Parameter m{"M", types::matrix};
    return {
        {.name = "nullity",
         .parameters = {m},
         .summary = "How many columns have no pivot: the dimension of the null space.",
         .example = "nullity([[1, 2], [2, 4]])",
         .eval =
             [](const Args& args) {
                 const size_t rank = echelonOf(args.matrix(0), args.arithmetic()).pivotColumns.size();
                 return Number{static_cast<double>(args.matrix(0).columns - rank)};
             },
         .cost = eliminationCost},
        {.name = "cofactors",
         .parameters = {m},
         .summary = "For each entry, the determinant without its row and column, with alternating signs.",
         .example = "cofactors([[1, 2], [3, 4]])",
         .eval = [](const Args& args) { return share(cofactorsOf(squareArgument(args, 0), args.mode())); },
         .cost = cofactorsCost,
         .working = workCofactors},
        {.name = "adjugate",
         .parameters = {m},
         .summary = "The transpose of the cofactors. Divided by det(M), it is the inverse.",
         .example = "adjugate([[1, 2], [3, 4]])",
         .eval = [](const Args& args) { return share(transposed(cofactorsOf(squareArgument(args, 0), args.mode()))); },
         .cost = cofactorsCost,
         .working = workAdjugate},
        {.name = "cramer",
         .parameters = {{"A", types::matrix}, {"b", types::column}},
         .summary = "The x with A * x = b, worked by Cramer's rule; undefined if det(A) is 0.",
         .example = "cramer([[2, 1], [1, 3]], (3, 4))",
         .eval = cramerValue,
         .cost = eliminationCost,
         .working = workCramer},
        {.name = "coordinates",
         .parameters = {{"v", types::vector}, {"basis", basisType}},
         .summary = "The weights that make v from a basis, which is a list of vectors or a matrix's columns.",
         .example = "coordinates((3, 1), [(1, 1), (1, -1)])",
         .eval = [](const Args& args) { return vectorOrNumber(columnOf(inBasis(args, asColumn(args.vector(0))), 0)); }},
        {.name = "change_of_basis",
         .parameters = {{"from", basisType}, {"to", basisType}},
         .summary = "The matrix that turns coordinates in one basis into those in another.",
         .example = "change_of_basis([(1, 0), (0, 1)], [(1, 1), (1, -1)])",
         .eval = [](const Args& args) { return share(inBasis(args, basisArgument(args, 0))); }},
        {.name = "covariance",
         .parameters = {{"data", basisType}},
         .summary =
             "The sample covariance matrix, over n − 1, of a list of vectors or points, or of a matrix's columns. "
             "Points that all have z = 0 give a 2×2.",
         .example = "covariance([(1, 2), (3, 3), (5, 7)])",
         .eval = covarianceValue},
    };
}

} // namespace vecscope
