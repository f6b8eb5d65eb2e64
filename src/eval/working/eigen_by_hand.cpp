// The workings of the characteristic polynomial, of eigenvalues and eigenvectors, and of what follows from them.
#include "eval/working/blackboard.hpp"
#include "eval/working/by_hand.hpp"
#include "geometry/algebra/matrices.hpp"
#include "geometry/algebra/spectrum.hpp"
#include "geometry/numbers/bounded.hpp"
#include "notation/tex.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

using PolynomialMatrix = MatrixOf<HandPolynomial>;

bool isZeroEntry(const HandPolynomial& p) { return std::ranges::all_of(p, &HandNumber::isZero); }

bool isTriangular(const HandMatrix& m) {
    bool isUpper = true;
    bool isLower = true;
    for (size_t row = 0; row < m.rows; ++row) {
        for (size_t column = 0; column < row; ++column) {
            isUpper = isUpper && m(row, column).isZero();
            isLower = isLower && m(column, row).isZero();
        }
    }
    return isUpper || isLower;
}

/// The rows and then the columns are numbered together. The first with the most zeros is the least work.
size_t bestLineToExpand(const PolynomialMatrix& m) {
    std::vector<int> zeros(2 * m.rows);
    for (size_t i = 0; i < m.entries.size(); ++i) {
        if (!isZeroEntry(m.entries[i])) continue;
        ++zeros[i / m.rows];
        ++zeros[m.rows + i % m.rows];
    }
    return static_cast<size_t>(std::ranges::max_element(zeros) - zeros.begin());
}

class EigenWriter {
public:
    explicit EigenWriter(Blackboard& board)
        : board_(board), write_(board.write()), name_(board.nameOf(0)), spectrum_(spectrumOf(board.matrix())) {
        board.addGiven();
    }

    [[nodiscard]] const Spectrum& spectrum() const { return spectrum_; }

    /// det(A − λI), from the determinant to its factors.
    void addPolynomial() {
        if (spectrum_.polynomial.empty()) throw ArithmeticFault("the polynomial is out of float64's range");
        const PolynomialMatrix m = minusLambda(board_.given());
        board_.addOpening("$det({} − λI) = {}$", {name_, determinantOf(m)});
        if (m.rows > 1) addExpansion(m);
        const bool isOdd = m.rows % 2 == 1;
        if (m.rows > 1) board_.add("$= {}$", {write_.polynomial(scaledBy(spectrum_.polynomial, isOdd ? -1 : 1))});
        const PolynomialFactor& first = spectrum_.factors[0];
        if (spectrum_.factors.size() == 1 && (first.power == 1 || first.polynomial[0].isZero())) return;
        Written product = verbatim(isOdd ? "−" : "");
        for (const PolynomialFactor& factor : spectrum_.factors)
            product += raisedTo(asFactor(factor.polynomial), factor.power);
        board_.add("$= {}$", {product});
    }

    /// The quadratic formula wherever it is needed, and the list of the roots.
    void addEigenvalues() {
        for (const PolynomialFactor& factor : spectrum_.factors) {
            const HandPolynomial& p = factor.polynomial;
            if (p.size() > 3) board_.add("The roots of ${}$ are found numerically.", {write_.polynomial(p)});
            if (p.size() != 3) continue;
            const Written b = write_.number(-p[1]);
            const Written discriminant = write_.number(p[1] * p[1] - 4 * p[0]);
            board_.add("${} = 0$ for $λ = {}$",
                       {write_.polynomial(p),
                        {fmt::format("({} ± √({}))/2", b.plain, discriminant.plain),
                         fmt::format("\\frac{{{} ± \\sqrt{{{}}}}}{{2}}", b.tex, discriminant.tex)}});
        }
        std::vector<Written> roots;
        for (const Eigenvalue& one : spectrum_.eigenvalues) {
            Written& root = roots.emplace_back(valueOf(one, true));
            if (one.multiplicity == 1) continue;
            const std::string times = fmt::format(" (multiplicity {})", one.multiplicity);
            root += {times, texText(times)};
        }
        board_.add("${}$", {joinedBy(roots, {", ", ",\\quad "})});
    }

    void addAllEigenvectors(bool withUnits) {
        for (const Eigenvalue& one : spectrum_.eigenvalues) {
            if (one.value.value().imag() >= 0) addEigenvectors(one, withUnits);
            else board_.add("Conjugates give ${}$ for ${}$.", {namedBasis(one), symbolOf(one)});
        }
    }

    /// The reduction of A − λI, its equations and their solutions.
    void addEigenvectors(const Eigenvalue& one, bool withUnits) {
        const bool isShort = one.value.isRational() && write_.isShownExactly(one.value) && !one.value.isZero();
        const std::array<HandTerm, 2> terms{
            {{1, name_}, {isShort ? -one.value : -1, (isShort ? Written() : symbolOf(one)) += verbatim("I")}}};
        board_.addOpening("For ${}$: ${} = {} ∼ {}$", {valueOf(one, false), write_.sum(terms),
                                                       write_.matrix(shiftedMatrix(board_.given(), one.value)),
                                                       write_.matrix(one.reduced, settledPivotsOf(one.reduced))});
        Written basis = namedBasis(one);
        // The value has the unit vector, which is this one over its length.
        if (withUnits && one.units.size() == 1) {
            const HandNumber length = sqrt(handDot(one.basis[0], one.basis[0]));
            if (std::abs(length.value() - 1.0) > 1e-12)
                (basis += {", of length ", texText(", of length ")}) += write_.number(length);
        }
        const Written equations = equationsOf(one.reduced);
        if (equations.plain.empty()) board_.add("Every vector will do: ${}$", {basis});
        else board_.add("So ${}$, and ${}$", {equations, basis});
        if (one.basis.size() < one.multiplicity) {
            board_.add(
                fmt::format("${{}}$ has multiplicity {} but its eigenspace has dimension {}, so ${{}}$ cannot be "
                            "diagonalised.",
                            one.multiplicity, one.basis.size()),
                {symbolOf(one), name_});
        } else if (withUnits && one.units.size() > 1) {
            board_.add("Gram–Schmidt makes these perpendicular and unit.");
        }
    }

    /// Nothing, unless the matrix is a 2×2 with complex eigenvalues.
    void addRotationScaling() {
        const auto form = rotationScalingOf(spectrum_);
        if (!form) return;
        const HandNumber a = form->d(0, 0);
        const HandNumber b = form->d(1, 0);
        const HandNumber r = sqrt(a * a + b * b);
        const double angle = std::atan2(b.value().real(), a.value().real());
        board_.addOpening("The columns of $P$ are Re ${}$ and Im ${}$.", {numbered("v", 1), numbered("v", 1)});
        board_.add("${} = PCP⁻¹,  P = {},  C = {}$", {name_, write_.matrix(form->p), write_.matrix(form->d)});
        board_.add("$C$ scales by $r = |λ| = {}$ and turns by $θ = {}$.",
                   {withDecimal(r), {formatDegrees(angle, {}), texValue(angleValue(angle), {})}});
        if (board_.matrix()(1, 0) < 0) board_.add("$P$ mirrors the plane, so ${}$ itself turns clockwise.", {name_});
    }

private:
    [[nodiscard]] Written determinantOf(const PolynomialMatrix& m) const {
        std::vector<Written> cells;
        for (const HandPolynomial& entry : m.entries) cells.push_back(write_.polynomial(entry));
        return writtenDeterminant(cells, m.columns);
    }

    [[nodiscard]] Written asFactor(const HandPolynomial& p) const {
        const bool isLambda = p.size() == 2 && p[0].isZero() && p[1].value() == 1.0;
        return isLambda ? write_.polynomial(p) : inBrackets(write_.polynomial(p));
    }

    void addExpansion(const PolynomialMatrix& m) {
        if (isTriangular(board_.given()) || m.rows == 2) {
            Written product;
            for (size_t i = 0; i < m.rows; ++i) product += asFactor(m(i, i));
            if (isTriangular(board_.given())) board_.add("$= {}$, as it is triangular", {product});
            else board_.add("$= {} − {}{}$", {product, asFactor(m(0, 1)), asFactor(m(1, 0))});
            return;
        }
        const size_t line = bestLineToExpand(m);
        std::vector<HandTerm> withMinors;
        std::vector<HandTerm> workedOut;
        for (size_t i = 0; i < m.rows; ++i) {
            const size_t row = line < m.rows ? line : i;
            const size_t column = line < m.rows ? i : line - m.rows;
            const PolynomialMatrix rest = withoutRowAndColumn(m, row, column);
            const HandNumber factor = (row == column ? 1 : m(row, column)[0]) * ((row + column) % 2 == 0 ? 1 : -1);
            const Written entry = row == column ? asFactor(m(row, column)) : Written();
            withMinors.push_back({factor, Written(entry) += determinantOf(rest)});
            workedOut.push_back({factor, Written(entry) += asFactor(polynomialDeterminant(rest))});
        }
        const std::string along =
            fmt::format("$= {{}}$, along {} {}", line < m.rows ? "row" : "column", line % m.rows + 1);
        if (m.rows == 3) board_.add(along, {write_.sum(withMinors)});
        board_.add(m.rows == 3 ? "$= {}$" : along, {write_.sum(workedOut)});
    }

    [[nodiscard]] Written symbolOf(const Eigenvalue& one) const {
        const auto& all = spectrum_.eigenvalues;
        return all.size() == 1 ? verbatim("λ") : numbered("λ", static_cast<size_t>(&one - all.data()));
    }

    [[nodiscard]] Written withDecimal(const HandNumber& x) const {
        Written text = write_.number(x);
        const bool hasRoot = write_.isShownExactly(x) && x.exact()->roots != 0 && x.exact()->radicand != -1;
        return hasRoot ? (text += verbatim(" ≈ ")) += write_.decimal(x) : text;
    }

    /// "λ₁ = 3".
    [[nodiscard]] Written valueOf(const Eigenvalue& one, bool showsDecimal) const {
        return (symbolOf(one) += verbatim(write_.isShownExactly(one.value) ? " = " : " ≈ ")) +=
               showsDecimal ? withDecimal(one.value) : write_.number(one.value);
    }

    /// "v₂ = (1, 0, 1), v₃ = (0, 1, 0)". The vectors of all the eigenvalues are numbered together.
    [[nodiscard]] Written namedBasis(const Eigenvalue& one) const {
        size_t index = 0;
        for (const Eigenvalue* earlier = spectrum_.eigenvalues.data(); earlier != &one; ++earlier)
            index += earlier->basis.size();
        std::vector<Written> vectors;
        for (const HandVector& v : one.basis)
            vectors.push_back(unbrokenEquation(numbered("v", index++), write_.vector(v)));
        return joinedBy(vectors, verbatim(", "));
    }

    /// Each pivot's unknown in terms of the free ones.
    [[nodiscard]] Written equationsOf(const HandMatrix& reduced) const {
        std::vector<Written> equations;
        for (const size_t pivot : settledPivotsOf(reduced)) {
            std::vector<HandTerm> terms;
            for (size_t k = pivot + 1; k < reduced.columns; ++k)
                terms.push_back({-reduced(equations.size(), k), numbered("x", k)});
            equations.push_back(unbrokenEquation(numbered("x", pivot), write_.sum(terms)));
        }
        return joinedBy(equations, verbatim(", "));
    }

    Blackboard& board_;
    const HandWriter& write_;
    Written name_;
    Spectrum spectrum_;
};

/// None for a matrix that is too large to be explained.
std::optional<EigenWriter> startWithEigenvalues(Blackboard& board) {
    if (board.given().rows > largestExplained) return std::nullopt;
    EigenWriter writer(board);
    writer.addPolynomial();
    writer.addEigenvalues();
    return writer;
}

} // namespace

void workCharacteristic(Blackboard& board) {
    if (board.given().rows > largestExplained) return;
    EigenWriter writer(board);
    writer.addPolynomial();
    board.add(board.given().rows % 2 == 0 ? "$det(λI − {}) = {}$ is the same, as the size is even."
                                          : "$det(λI − {}) = {}$ is its negative, as the size is odd.",
              {board.nameOf(0), board.write().polynomial(writer.spectrum().polynomial)});
}

void workEigen(Blackboard& board) {
    auto writer = startWithEigenvalues(board);
    if (!writer) return;
    writer->addAllEigenvectors(true);
    writer->addRotationScaling();
}

void workEigenvector(Blackboard& board) {
    const std::complex<double> lambda = complexOf(board.argument(1));
    if (board.given().rows > largestExplained || !std::isfinite(std::abs(lambda))) return;
    EigenWriter writer(board);
    if (const Eigenvalue* one = eigenvalueNear(writer.spectrum(), lambda)) return writer.addEigenvectors(*one, false);
    const HandMatrix shifted = shiftedMatrix(board.given(), HandNumber::of(lambda.real()));
    const auto reduced = lambda.imag() == 0 ? exactlyReduced(shifted) : std::nullopt;
    if (!reduced || settledPivotsOf(*reduced).size() < reduced->rows) return;
    board.add("${} − λI = {} ∼ I$, so only $0$ solves it, and $λ$ is no eigenvalue.",
              {board.nameOf(0), board.write().matrix(shifted)});
}

void workDiagonalization(Blackboard& board) {
    auto writer = startWithEigenvalues(board);
    if (!writer) return;
    writer->addAllEigenvectors(false);
    const auto form = diagonalizationOf(writer->spectrum());
    if (!form) return;
    board.addOpening("${} = PDP⁻¹,  P = {},  D = {}$",
                     {board.nameOf(0), board.write().matrix(form->p), board.write().matrix(form->d)});
}

void workRotationScaling(Blackboard& board) {
    auto writer = startWithEigenvalues(board);
    if (!writer || !writer->spectrum().eigenvalues[0].isComplex()) return;
    writer->addAllEigenvectors(false);
    writer->addRotationScaling();
}

void workDefiniteness(Blackboard& board) {
    const auto* verdict = std::get_if<std::string>(&board.result());
    if (verdict == nullptr || board.matrix().entries != transposed(board.matrix()).entries) return;
    if (startWithEigenvalues(board)) board.add(fmt::format("By the signs of its eigenvalues, it is {}.", *verdict));
}

void workSteadyState(Blackboard& board) {
    const auto* steady = std::get_if<Vector>(&board.result());
    if (steady == nullptr || steady->size() > largestExplained) return;
    EigenWriter writer(board);
    const Eigenvalue* one = eigenvalueNear(writer.spectrum(), 1);
    if (one == nullptr) return;
    writer.addEigenvectors(*one, false);
    const HandNumber total = handDot(one->basis[0], HandVector(steady->size(), 1));
    board.add("Divided by the sum of its entries, ${}$, it is ${}$.",
              {board.write().number(total), board.write().vector(scaledBy(one->basis[0], 1 / total))});
}

} // namespace vecscope
