#include "eval/builtins/groups.hpp"
#include "eval/working/by_hand.hpp"
#include "geometry/algebra/decompositions.hpp"
#include "geometry/algebra/eigenvalues.hpp"
#include "geometry/algebra/matrices.hpp"
#include "geometry/algebra/subspaces.hpp"
#include "geometry/shapes/linear_equations.hpp"
#include "notation/format.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace vecscope {
namespace {

template <class Items, class Make> Value listOf(const Items& items, const Make& make) {
    ListBuilder builder;
    for (const auto& item : items) builder.add(make(item));
    return builder.finish();
}

/// The sums are taken about the centroid, so that large values of x, such as time stamps, lose no digits.
Value fittedLine(const Args& args) {
    const std::vector<glm::dvec3> points = args.positions(0);
    if (std::ranges::any_of(points, [](const glm::dvec3& point) { return point.z != 0; }))
        Args::fail(0, "a line is fitted to points in the plane z = 0", "for more coordinates, use least_squares(A, b)");
    if (std::ranges::all_of(points, [&](const glm::dvec3& point) { return point.x == points[0].x; }))
        return args.undefined(0, "needs two points with different x");
    glm::dvec3 offset(0);
    for (const glm::dvec3& point : points) offset += point - points[0];
    offset /= static_cast<double>(points.size());
    double variance = 0;
    double covariance = 0;
    for (const glm::dvec3& point : points) {
        const glm::dvec3 centred = point - points[0] - offset;
        variance += centred.x * centred.x;
        covariance += centred.x * centred.y;
    }
    const glm::dvec3 centroid = points[0] + offset;
    const double slope = covariance / variance;
    const double intercept = centroid.y - slope * centroid.x;
    if (!std::isnormal(variance) || !std::isfinite(intercept))
        return args.undefined(0, "is so small or so large that float64 cannot hold the products of its lengths");
    return shapeValue({lineWith({.coefficients = {-slope, 1, 0}, .constant = intercept, .subject = 1})});
}

std::string complexText(const Eigenpair& pair) {
    return fmt::format("{} ± {}i", formatNumber(pair.real, {}), formatNumber(std::abs(pair.imaginary), {}));
}

/// Why there are fewer real directions than rows; empty if there are not.
std::string shortfallOf(const std::vector<Eigenpair>& pairs) {
    std::vector<std::string> sentences;
    for (const Eigenpair& pair : pairs) {
        const auto isSame = [&](const Eigenpair& other) { return other.real == pair.real && other.imaginary == 0; };
        const auto directions =
            std::ranges::count_if(pairs, [&](const Eigenpair& other) { return isSame(other) && !other.isRepeat; });
        if (pair.imaginary > 0) {
            sentences.push_back(fmt::format(
                "{} is a complex pair with no real eigenvector: in its plane the matrix turns by {} and scales by {}.",
                complexText(pair), formatDegrees(std::atan2(pair.imaginary, pair.real), {}),
                formatNumber(std::hypot(pair.real, pair.imaginary), {})));
        } else if (pair.isRepeat) {
            sentences.push_back(fmt::format("{} is an eigenvalue {} times, but its eigenspace has dimension {}: the "
                                            "matrix is defective, and cannot be diagonalised.",
                                            formatNumber(pair.real, {}), std::ranges::count_if(pairs, isSame),
                                            directions));
        }
    }
    sentences.erase(std::unique(sentences.begin(), sentences.end()), sentences.end());
    return fmt::format("{}", fmt::join(sentences, " "));
}

/// It is only drawn, so rounded numbers will do: the eigenvector of a − bi is (a − d − bi, c) for the bottom row (c,
/// d).
std::optional<RotationScaling> turnOf(const Matrix& m, const Eigenpair& upper) {
    if (upper.imaginary == 0) return std::nullopt;
    const std::array<Vector, 2> parts{Vector{upper.real - m(1, 1), m(1, 0)}, Vector{-upper.imaginary, 0}};
    return RotationScaling{fromColumns(parts), std::hypot(upper.real, upper.imaginary),
                           std::atan2(upper.imaginary, upper.real)};
}

Value eigenValue(const Args& args) {
    std::ignore = squareArgument(args, 0);
    const std::vector<Eigenpair> pairs = eigenpairsOf(iteratedMatrix(args, 0));
    const auto vectorOf = [](const Eigenpair& pair) {
        return pair.vector ? vectorOrNumber(*pair.vector)
                           : Undefined(fmt::format("the eigenvalue {} is complex, and has no real eigenvector",
                                                   complexText(pair)));
    };
    const auto valueOf = [](const Eigenpair& pair) { return complexValue({pair.real, pair.imaginary}); };
    const Eigensystem system{.pairs = pairs,
                             .values = listOf(pairs, valueOf),
                             .vectors = listOf(pairs, vectorOf),
                             .remark = shortfallOf(pairs),
                             .turn = pairs.size() == 2 ? turnOf(args.matrix(0), pairs[0]) : std::nullopt};
    return recordValue(system,
                       {{"values", system.values},
                        {"imaginary", listOf(pairs, [](const Eigenpair& pair) { return Number{pair.imaginary}; })},
                        {"vectors", system.vectors},
                        {"remark", system.remark}});
}

Value svdValue(const Args& args) {
    const SingularValues svd = singularValuesOf(iteratedMatrix(args, 0));
    return recordValue(
        svd, {{"u", share(svd.u)}, {"s", listOf(svd.s, [](double x) { return Number{x}; })}, {"v", share(svd.v)}});
}

Cost diagonalCost(const Args& args) {
    const auto size = static_cast<double>(typeOf(args[0]) == Type::List ? args.list(0).size() : flattened(args).size());
    return costOfList(size * size);
}

Value diagonal(const std::vector<double>& entries) {
    if (entries.empty()) Args::fail(0, "a matrix needs at least one row", "give 1 or more numbers");

    Matrix m(entries.size(), entries.size());
    for (size_t i = 0; i < entries.size(); ++i) m(i, i) = entries[i];
    return share(std::move(m));
}

} // namespace

std::vector<Builtin> algebraBuiltins() {
    const Parameter m{"M", types::matrix};
    return {
        {.name = "rref",
         .parameters = {m},
         .summary = "The reduced row echelon form; its working is the row operations.",
         .example = "rref([[3, 1, 2], [6, 5, 1]])",
         .eval = [](const Args& args) { return share(echelonOf(args.matrix(0), args.arithmetic()).matrix); },
         .cost = eliminationCost},
        {.name = "eigen",
         .parameters = {m},
         .summary =
             "values, by descending real part; their imaginary parts; and unit vectors, one for each value. A complex "
             "value's vector is undefined, a defective value repeats its last, and remark explains either.",
         .example = "eigen([[2, 1], [1, 2]]).values",
         .eval = eigenValue,
         .cost = iterationCost,
         .working = workEigen},
        {.name = "svd",
         .parameters = {m},
         .summary = "u, s and v, with M = u * diag(s) * transpose(v) and s descending.",
         .example = "svd([[3, 0], [4, 5]]).s",
         .eval = svdValue,
         .cost = iterationCost,
         .working = workSingularValues},
        {.name = "gram_schmidt",
         .parameters = {{"vectors", types::list}},
         .summary = "Perpendicular unit vectors with the same span. One that the earlier ones reach is left out.",
         .example = "gram_schmidt([(3, 4), (1, 0)])",
         .eval =
             [](const Args& args) {
                 const std::vector<Vector> vectors = vectorsArgument(args);
                 return listOf(vectors.empty() ? vectors : gramSchmidt(vectors, args.arithmetic()),
                               [](const Vector& v) { return v; });
             },
         .cost = vectorSetCost},
        {.name = "gram_schmidt",
         .parameters = {m},
         .summary = "The same for the columns of a matrix.",
         .example = "gram_schmidt([[3, 1], [4, 0]])",
         .eval = [](const Args& args) -> Value {
             const std::vector<Vector> units = gramSchmidt(vectorsArgument(args), args.arithmetic());
             return units.empty() ? Value(args.undefined(0, "is zero")) : share(fromColumns(units));
         },
         .cost = vectorSetCost},
        {.name = "least_squares",
         .parameters = {{"A", types::matrix}, {"b", types::column}},
         .summary = "The x that brings A * x nearest to b; the shortest, if there are many.",
         .example = "least_squares([[1, 0], [1, 1], [1, 2]], (1, 2, 4))",
         .eval =
             [](const Args& args) {
                 return vectorOrNumber(leastSquares(iteratedMatrix(args, 0), rightSideArgument(args)));
             },
         .cost = iterationCost,
         .working = workLeastSquares},
        {.name = "fit_line",
         .parameters = {{"points", types::positions}},
         .summary = "The line y = m x + c whose vertical distances from the points have the least sum of squares.",
         .example = "fit_line([(0, 1), (1, 2), (2, 4)])",
         .eval = fittedLine,
         .cost = costPerItem<1>},
        {"columns",
         {{"vectors", types::list}},
         "The matrix with these columns.",
         "columns([(1, 2), (3, 4)])",
         [](const Args& args) {
             if (args.list(0).size() == 0)
                 Args::fail(0, "a matrix needs at least one column", "give 1 or more vectors");
             return share(fromColumns(vectorsArgument(args)));
         }},
        {.name = "columns",
         .parameters = {{"vectors", types::vector}},
         .eval = [](const Args& args) { return share(fromColumns(vectorsArgument(args))); },
         .variadic = true},
        {.name = "diag",
         .parameters = {{"numbers", types::list}},
         .summary = "The matrix with these numbers, or a vector's, on its diagonal.",
         .example = "diag([2, 3])",
         .eval =
             [](const Args& args) {
                 const Vector v = columnArgument(args, 0);
                 return diagonal({v.begin(), v.end()});
             },
         .cost = diagonalCost},
        {.name = "diag",
         .parameters = {{"numbers", types::numeric}},
         .eval = [](const Args& args) { return diagonal(flattened(args)); },
         .cost = diagonalCost,
         .variadic = true},
        {.name = "glide",
         .parameters = {m, {"t", types::finite}},
         .summary = "The map a share t of the way from the identity to a 2×2, 3×3 or affine 4×4 matrix, with t held "
                    "within 0 to "
                    "1.",
         .example = "glide([[0, -1], [1, 0]], 0.5)",
         .eval =
             [](const Args& args) {
                 const size_t size = iteratedMatrix(args, 0).rows;
                 return share(resized(toMatrix(partWay(affineArgument(args, 0), std::clamp(args.number(1), 0.0, 1.0))),
                                      size, size));
             },
         .cost = iterationCost},
    };
}

} // namespace vecscope
