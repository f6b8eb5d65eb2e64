// The built-ins that write a matrix as a product of simpler ones, and those that follow from its eigenvalues.
#include "eval/builtins/groups.hpp"
#include "eval/working/by_hand.hpp"
#include "geometry/algebra/characteristic.hpp"
#include "geometry/algebra/exponential.hpp"
#include "geometry/algebra/matrices.hpp"
#include "geometry/algebra/qr.hpp"
#include "geometry/algebra/spectrum.hpp"
#include "notation/format.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

const Matrix& iteratedSquare(const Args& args) {
    std::ignore = squareArgument(args, 0);
    return iteratedMatrix(args, 0);
}

/// l and p are square, however few columns the matrix has.
Cost luCost(const Args& args) {
    const auto rows = static_cast<double>(args.matrix(0).rows);
    return eliminationCost(args) + costOfList(2 * rows, rows);
}

/// Exact fractions take a product of matrices for each coefficient.
Cost characteristicCost(const Args& args) {
    const Matrix& m = args.matrix(0);
    const bool mayBeExact = m.entries.size() * m.rows <= mostExactOperations;
    return {.steps = iterationCost(args).steps * (mayBeExact ? static_cast<double>(m.rows) : 1)};
}

/// A product of matrices for each term of the series, and for each doubling.
Cost exponentialCost(const Args& args) {
    constexpr double terms = 20;
    constexpr double stepsAProduct = 0.1;
    const Matrix& m = args.matrix(0);
    double largest = 1;
    for (const double x : m.entries) largest = std::max(largest, std::abs(x));
    const double products = terms + std::min(std::log2(largest * static_cast<double>(m.rows)), 500.0);
    return {.steps = products * (2 + stepsAProduct * static_cast<double>(m.entries.size() * m.rows))};
}

Value luValue(const Args& args) {
    const LuFactors factors = luOf(iteratedMatrix(args, 0));
    return recordValue(Factorization{"lu"},
                       {{"p", share(factors.p)}, {"l", share(factors.l)}, {"u", share(factors.u)}});
}

Value qrValue(const Args& args) {
    const QrFactors factors = qrOf(iteratedMatrix(args, 0));
    return recordValue(Factorization{"qr"}, {{"q", share(factors.q)}, {"r", share(factors.r)}});
}

Value characteristicValue(const Args& args) {
    ListBuilder coefficients;
    for (const double x : characteristicOf(iteratedSquare(args))) coefficients.add(Number{x});
    return coefficients.finish();
}

/// A small matrix is also worked out by hand, which takes a determinant by cofactors.
Cost spectrumCost(const Args& args) {
    const size_t n = args.matrix(0).rows;
    double terms = 1;
    for (size_t i = 2; i <= n && n <= largestExplained; ++i) terms *= static_cast<double>(i);
    constexpr double stepsATerm = 300;
    return iterationCost(args) + Cost{.steps = stepsATerm * (terms + static_cast<double>(n * n))};
}

Value diagonalizationValue(const Args& args) {
    const Spectrum spectrum = spectrumOf(iteratedSquare(args));
    if (const auto form = diagonalizationOf(spectrum))
        return recordValue(Factorization{"diagonalize"},
                           {{"p", share(realPartOf(form->p))}, {"d", share(realPartOf(form->d))}});
    if (std::ranges::none_of(spectrum.eigenvalues, &Eigenvalue::isComplex))
        return args.undefined(0, "has too few independent eigenvectors to be diagonalised");
    return args.undefined(0, args.matrix(0).rows == 2 ? "has complex eigenvalues: rotation_scaling gives its real form"
                                                      : "has complex eigenvalues, and so no real diagonal form");
}

Value rotationScalingValue(const Args& args) {
    if (iteratedSquare(args).rows != 2)
        Args::fail(0, fmt::format("this is {}, but must be 2×2", describeType(args[0])),
                   "use eigen for a larger matrix");
    const auto form = rotationScalingOf(spectrumOf(args.matrix(0)));
    if (!form) return args.undefined(0, "has real eigenvalues, and so does not turn the plane");
    const Matrix c = realPartOf(form->d);
    const RotationScaling turn{realPartOf(form->p), std::hypot(c(0, 0), c(1, 0)), std::atan2(c(1, 0), c(0, 0))};
    return recordValue(
        turn, {{"p", share(turn.p)}, {"c", share(c)}, {"r", Number{turn.scale}}, {"angle", angleValue(turn.angle)}});
}

Value eigenvectorValue(const Args& args) {
    const Spectrum spectrum = spectrumOf(iteratedSquare(args));
    const Eigenvalue* one = eigenvalueNear(spectrum, complexOf(args[1]));
    if (one == nullptr) return args.undefined(1, fmt::format("is no eigenvalue of {}", args.nameOf(0)));
    const HandVector v =
        one->basis.empty() ? complexEigenvectorsOf(args.matrix(0), one->value.value(), 1)[0] : one->basis[0];
    if (!one->isComplex())
        return vectorOrNumber(Vector::generate(v.size(), [&](size_t i) { return v[i].value().real(); }));
    ListBuilder components;
    for (const HandNumber& x : v) components.add(complexValue({x.value().real(), x.value().imag()}));
    return components.finish();
}

Value definitenessValue(const Args& args) {
    // xᵀ·M·x sees only the symmetric part, whose eigenvalues have the signs of those of M + Mᵀ.
    const Matrix& m = iteratedSquare(args);
    Matrix symmetric = transposed(m);
    const bool isSymmetric = symmetric.entries == m.entries;
    for (size_t i = 0; !isSymmetric && i < m.entries.size(); ++i) symmetric.entries[i] += m.entries[i];
    const std::vector<Eigenpair> pairs = eigenpairsOf(symmetric);
    const double highest = pairs.front().real;
    const double lowest = pairs.back().real;
    if (highest > 0 && lowest < 0) return std::string("indefinite");
    if (highest > 0) return std::string(lowest > 0 ? "positive definite" : "positive semidefinite");
    if (lowest < 0) return std::string(highest < 0 ? "negative definite" : "negative semidefinite");
    return std::string("zero");
}

double sumOfEntries(const Vector& v) {
    double sum = 0;
    for (const double x : v) sum += x;
    return sum;
}

/// The first column that does not add up to 1, as far as rounding can tell.
std::optional<size_t> columnThatLeaks(const Matrix& m) {
    for (size_t column = 0; column < m.columns; ++column) {
        if (std::abs(sumOfEntries(columnOf(m, column)) - 1) > 1e-15 * static_cast<double>(m.rows)) return column;
    }
    return std::nullopt;
}

Value steadyStateValue(const Args& args) {
    const Matrix& m = iteratedSquare(args);
    if (std::ranges::min(m.entries) < -1e-15) return args.undefined(0, "has a negative entry, which is no probability");
    if (const auto column = columnThatLeaks(m)) {
        if (!columnThatLeaks(transposed(m)))
            Args::fail(0, "this matrix's rows add up to 1, but its columns must",
                       fmt::format("write transpose({})", args.nameOf(0)));
        return args.undefined(0, fmt::format("has a column that adds up to {}, and not to 1",
                                             formatNumber(sumOfEntries(columnOf(m, *column)), {.digits = 6})));
    }
    const Subspace steady = eigenspaceOf(m, 1);
    if (steady.basis.size() != 1) return args.undefined(0, "has no one steady state: it depends on the start");
    return vectorOrNumber(steady.basis[0] / sumOfEntries(steady.basis[0]));
}

} // namespace

std::vector<Builtin> factorizationBuiltins() {
    const Parameter m{"M", types::matrix};
    return {
        {.name = "lu",
         .parameters = {m},
         .summary = "p, l and u, with p * M = l * u. Rows are swapped only for a zero pivot.",
         .example = "lu([[2, 1], [6, 8]]).l",
         .eval = luValue,
         .cost = luCost,
         .working = workLu},
        {.name = "echelon",
         .parameters = {m},
         .summary = "A row echelon form, with no row scaled: the u of lu.",
         .example = "echelon([[2, 1], [6, 8]])",
         .eval = [](const Args& args) { return share(luOf(iteratedMatrix(args, 0)).u); },
         .cost = luCost,
         .working = workEchelon},
        {.name = "qr",
         .parameters = {m},
         .summary = "q with perpendicular unit columns and upper triangular r, with M = q * r. The diagonal of r is "
                    "positive if M's columns are independent.",
         .example = "qr([[3, 1], [4, 0]]).r",
         .eval = qrValue,
         .cost = iterationCost,
         .working = workQr},
        {.name = "characteristic",
         .parameters = {m},
         .summary = "The coefficients of det(λI − M), highest first.",
         .example = "characteristic([[2, 1], [1, 2]])",
         .eval = characteristicValue,
         .cost = characteristicCost,
         .working = workCharacteristic},
        {.name = "eigenvector",
         .parameters = {m, {"λ", {.description = "a number", .accepts = isOneOf<Type::Number, Type::Complex>}}},
         .summary = "An eigenvector of λ, in whole numbers where that can be. For a complex λ it is a list of numbers.",
         .example = "eigenvector([[1, 6], [5, 2]], -4)",
         .eval = eigenvectorValue,
         .cost = spectrumCost,
         .working = workEigenvector},
        {.name = "diagonalize",
         .parameters = {m},
         .summary =
             "Eigenvectors p and a diagonal d, with M = p * d * inverse(p); undefined if there are no real ones.",
         .example = "diagonalize([[1, 6], [5, 2]]).p",
         .eval = diagonalizationValue,
         .cost = spectrumCost,
         .working = workDiagonalization},
        {.name = "diagonalise",
         .parameters = {m},
         .summary = "The same, spelt the other way.",
         .example = "diagonalise([[1, 6], [5, 2]]).d",
         .eval = diagonalizationValue,
         .cost = spectrumCost,
         .working = workDiagonalization},
        {.name = "rotation_scaling",
         .parameters = {m},
         .summary = "For a 2×2 with complex eigenvalues: p and c, with M = p * c * inverse(p), where c scales by r and "
                    "turns by angle.",
         .example = "rotation_scaling([[1, -2], [1, 3]]).c",
         .eval = rotationScalingValue,
         .cost = spectrumCost,
         .working = workRotationScaling},
        {.name = "expm",
         .parameters = {m},
         .summary = "The matrix exponential. expm(t * A) * x0 solves x′ = A * x.",
         .example = "expm([[0, 1], [0, 0]])",
         .eval = [](const Args& args) { return share(exponentialOf(iteratedSquare(args))); },
         .cost = exponentialCost},
        {.name = "definiteness",
         .parameters = {m},
         .summary = "Whether xᵀMx is \"positive definite\", \"positive semidefinite\", \"indefinite\", \"negative "
                    "semidefinite\", \"negative definite\" or \"zero\".",
         .example = "definiteness([[2, 1], [1, 2]])",
         .eval = definitenessValue,
         .cost = iterationCost,
         .working = workDefiniteness},
        {.name = "steady_state",
         .parameters = {m},
         .summary = "The probabilities that a Markov matrix leaves as they are. Its columns must add up to 1.",
         .example = "steady_state([[0.9, 0.3], [0.1, 0.7]])",
         .eval = steadyStateValue,
         .cost = iterationCost,
         .working = workSteadyState},
    };
}

} // namespace vecscope
