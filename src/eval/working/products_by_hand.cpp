// The workings that come down to dot products and determinants: QR, least squares, singular values, cofactors and
// Cramer's rule. Each ends on the numbers of the value, which a stabler method has given.
#include "eval/working/blackboard.hpp"
#include "eval/working/by_hand.hpp"
#include "geometry/algebra/matrices.hpp"
#include "geometry/algebra/qr.hpp"
#include "geometry/algebra/spectrum.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

Written writtenQuotient(const Written& above, const Written& below) {
    return {fmt::format("({}/{})", above.plain, below.plain), fmt::format("\\frac{{{}}}{{{}}}", above.tex, below.tex)};
}

/// The value's numbers, exact where the working has them so.
HandMatrix agreeingMatrix(HandMatrix worked, const Matrix& value) {
    double largest = 0;
    for (const double x : value.entries) largest = std::max(largest, std::abs(x));
    for (size_t i = 0; i < worked.entries.size(); ++i) {
        HandNumber& x = worked.entries[i];
        if (!x.isZero() || std::abs(value.entries[i]) > 1e-14 * largest) x = x.agreeingWith(value.entries[i]);
    }
    return worked;
}

/// Aᵀ·B.
HandMatrix dotsOfColumns(const HandMatrix& a, const HandMatrix& b) {
    HandMatrix result(a.columns, b.columns);
    for (size_t i = 0; i < result.entries.size(); ++i)
        result.entries[i] = handDot(handColumnOf(a, i / b.columns), handColumnOf(b, i % b.columns));
    return result;
}

HandNumber handDeterminant(const HandMatrix& square) {
    MatrixOf<HandPolynomial> constants(square.rows, square.rows);
    for (size_t i = 0; i < square.entries.size(); ++i) constants.entries[i] = {square.entries[i]};
    return polynomialDeterminant(constants)[0].agreeingWith(determinant(realPartOf(square)));
}

Written determinantBars(const HandWriter& write, const HandMatrix& square) {
    std::vector<Written> cells;
    for (const HandNumber& x : square.entries) cells.push_back(write.number(x));
    return writtenDeterminant(cells, square.columns);
}

/// The second argument of a call that has a value, as a column.
Matrix rightSideOf(const Blackboard& board) {
    Matrix b(board.given().rows, 1);
    const Value& given = board.argument(1);
    for (size_t i = 0; i < b.rows; ++i) {
        if (const auto* list = referred<List>(given)) b.entries[i] = std::get<Number>((*list)[i]).value;
        else if (const auto* v = std::get_if<Vector>(&given)) b.entries[i] = (*v)[i];
        else if (const auto* point = std::get_if<Point>(&given)) b.entries[i] = toVector(point->position)[i];
        else if (const auto* column = referred<Matrix>(given)) b.entries[i] = column->entries[i];
        else b.entries[i] = std::get<Number>(given).value;
    }
    return b;
}

/// None if the call has no value.
std::optional<Vector> solutionOf(const Blackboard& board) {
    if (const auto* x = std::get_if<Number>(&board.result())) return Vector{x->value};
    const auto* x = std::get_if<Vector>(&board.result());
    return x != nullptr ? std::optional(*x) : std::nullopt;
}

/// Takes from a column its parts along the perpendicular vectors so far, and gives what is left.
HandVector addStraightening(Blackboard& board, size_t column, const std::vector<HandVector>& perpendiculars,
                            const Vector& expected) {
    const HandWriter& write = board.write();
    const HandVector a = handColumnOf(board.given(), column);
    const Written name = numbered("a", column);
    HandVector rest = a;
    Written formula = name;
    std::vector<HandTerm> terms{{1, write.vector(a)}};
    for (size_t i = 0; i < perpendiculars.size(); ++i) {
        const HandVector& w = perpendiculars[i];
        const Written symbol = numbered("w", i);
        const HandNumber share = handDot(a, w) / handDot(w, w);
        for (size_t k = 0; k < rest.size(); ++k) rest[k] = rest[k] - share * w[k];
        const Written below = (Written(symbol) += {"·", "{·}"}) += symbol;
        formula += verbatim(" − ");
        (formula += writtenQuotient((Written(name) += {"·", "{·}"}) += symbol, {"(" + below.plain + ")", below.tex})) +=
            symbol;
        terms.push_back({-share, write.vector(w)});
    }
    rest = agreeingMatrix(handMatrixOfColumns({rest}), asColumn(expected)).entries;
    const Written result = numbered("w", perpendiculars.size());
    if (perpendiculars.empty()) board.addOpening("${} = {} = {}$", {result, name, write.vector(rest)});
    else board.addOpening("${} = {} = {} = {}$", {result, formula, write.sum(terms), write.vector(rest)});
    return rest;
}

HandMatrix addCofactors(Blackboard& board) {
    const HandMatrix& m = board.given();
    board.addGiven();
    HandMatrix cofactors(m.rows, m.rows);
    for (size_t i = 0; i < m.entries.size(); ++i) {
        const size_t row = i / m.rows;
        const size_t column = i % m.rows;
        const HandMatrix rest = withoutRowAndColumn(m, row, column);
        const bool isEven = (row + column) % 2 == 0;
        cofactors.entries[i] = handDeterminant(rest) * (isEven ? 1 : -1);
        const Written name = numbered("C", 10 * (row + 1) + column);
        const Written value = board.write().number(cofactors.entries[i]);
        if (m.rows == 2) board.addShort("${} = {}$", {name, value});
        else
            board.addShort("${} = {}{} = {}$",
                           {name, verbatim(isEven ? "+" : "−"), determinantBars(board.write(), rest), value});
    }
    return cofactors;
}

bool hasShownCofactors(const Blackboard& board) { return board.given().rows > 1 && board.given().rows <= 4; }

} // namespace

void workQr(Blackboard& board) {
    const HandWriter& write = board.write();
    const HandMatrix& m = board.given();
    if (m.columns > largestExplained) return;
    const QrFactors factors = qrOf(board.matrix());
    board.addGiven();
    board.add("Gram–Schmidt on its columns $a$:");
    std::vector<HandVector> perpendiculars;
    std::vector<HandVector> units;
    for (size_t column = 0; column < m.columns; ++column) {
        const size_t i = units.size();
        if (!std::ranges::binary_search(factors.pivotColumns, column)) {
            board.addOpening("${}$ is a combination of the columns before it, and gives no new vector.",
                             {numbered("a", column)});
            continue;
        }
        HandVector w = addStraightening(board, column, perpendiculars, columnOf(factors.q, i) * factors.r(i, column));
        const auto isFraction = [](const HandNumber& x) { return x.isRational() && x.exact()->denominator > 1; };
        if (const HandNumber factor = factorToWholeNumbers(w);
            i > 0 && std::ranges::any_of(w, isFraction) && factor.value() != 1.0) {
            w = scaledBy(w, factor);
            board.add("Rescale it: ${}$", {unbrokenEquation(numbered("w", i), write.vector(w))});
        }
        const HandNumber length = sqrt(handDot(w, w));
        units.push_back(scaledBy(w, 1 / length));
        perpendiculars.push_back(w);
        const Written symbol = numbered("w", i);
        board.add("${} = {} = {}{}$",
                  {numbered("q", i), writtenQuotient(symbol, {"‖" + symbol.plain + "‖", "‖" + symbol.tex + "‖"}),
                   writtenQuotient(verbatim("1"), write.operand(length)), write.vector(w)});
    }
    if (units.size() < factors.q.columns) board.add("Further perpendicular unit vectors fill out $Q$.");
    units.resize(factors.q.columns, HandVector(m.rows));
    const HandMatrix q = agreeingMatrix(handMatrixOfColumns(units), factors.q);
    board.addOpening("$Q = {},  R = Qᵀ{} = {}$",
                     {write.matrix(q), board.nameOf(0), write.matrix(agreeingMatrix(dotsOfColumns(q, m), factors.r))});
}

void workLeastSquares(Blackboard& board) {
    const HandWriter& write = board.write();
    const HandMatrix& a = board.given();
    const auto solution = solutionOf(board);
    if (!solution || a.columns > largestExplained) return;
    const HandMatrix b = handMatrixOf(rightSideOf(board));
    const Written nameOfA = board.nameOf(0);
    const Written nameOfB = board.nameOf(1, "b");
    board.addGiven();
    board.addShort("${} = {}$", {nameOfB, write.vector(b.entries)});
    const HandMatrix gram = dotsOfColumns(a, a);
    const HandVector target = dotsOfColumns(a, b).entries;
    board.add("The normal equations ${}ᵀ{}x = {}ᵀ{}$ are ${}x = {}$",
              {nameOfA, nameOfA, nameOfA, nameOfB, write.matrix(gram), write.vector(target)});
    std::vector<HandVector> columns;
    for (size_t column = 0; column < gram.columns; ++column) columns.push_back(handColumnOf(gram, column));
    columns.push_back(target);
    const auto reduced = exactlyReduced(handMatrixOfColumns(columns));
    const HandVector worked = reduced ? handColumnOf(*reduced, a.columns) : HandVector(a.columns);
    const HandVector x = agreeingMatrix(handMatrixOfColumns({worked}), asColumn(*solution)).entries;
    const bool isUnique = echelonOf(board.matrix()).pivotColumns.size() == a.columns;
    board.add(isUnique ? "So $x = {}$" : "They have many solutions, and the shortest is $x = {}$", {write.vector(x)});
}

void workSingularValues(Blackboard& board) {
    const HandWriter& write = board.write();
    const HandMatrix& a = board.given();
    const auto* svd = recordIn<SingularValues>(board.result());
    if (svd == nullptr || a.columns > largestExplained || !(svd->s[0] < 1e70)) return;
    const Written name = board.nameOf(0);
    const HandMatrix gram = dotsOfColumns(a, a);
    board.addGiven();
    board.addShort("${}ᵀ{} = {}$", {name, name, write.matrix(gram)});
    board.add("Its eigenvalues are the squares of the singular values, and its unit eigenvectors are the $v$.");
    HandVector squares;
    for (const Eigenvalue& one : spectrumOf(realPartOf(gram)).eigenvalues)
        squares.resize(squares.size() + one.multiplicity, one.value);
    const auto columnAsWritten = [&](const Matrix& m, size_t i) {
        return write.vector(handMatrixOf(asColumn(columnOf(m, i))).entries);
    };
    for (size_t i = 0; i < svd->s.size(); ++i) {
        const HandNumber square = squares[i].agreeingWith(svd->s[i] * svd->s[i]);
        const Written radicand = write.number(square);
        Written sigma{"√(" + radicand.plain + ")", "\\sqrt{" + radicand.tex + "}"};
        if (const HandNumber root = sqrt(square); !write.isShownExactly(root) || root.exact()->roots != 1)
            (sigma += verbatim(" = ")) += write.number(root);
        const Written symbol = numbered("σ", i);
        const Written v = numbered("v", i);
        const Written image =
            svd->s[i] > 0 ? writtenQuotient(Written(name) += v, symbol) += verbatim(" = ") : Written();
        board.add("${} = {},  {} = {},  {} = {}{}$",
                  {symbol, sigma, v, columnAsWritten(svd->v, i), numbered("u", i), image, columnAsWritten(svd->u, i)});
    }
}

void workCofactors(Blackboard& board) {
    if (hasShownCofactors(board)) board.addOpening("$C = {}$", {board.write().matrix(addCofactors(board))});
}

void workAdjugate(Blackboard& board) {
    if (!hasShownCofactors(board)) return;
    HandMatrix m = addCofactors(board);
    for (size_t row = 0; row < m.rows; ++row) {
        for (size_t column = 0; column < row; ++column) std::swap(m(row, column), m(column, row));
    }
    board.addOpening("The adjugate is $Cᵀ = {}$", {board.write().matrix(m)});
}

void workCramer(Blackboard& board) {
    const HandWriter& write = board.write();
    const HandMatrix& a = board.given();
    if (a.rows > largestExplained) return;
    const Written name = board.nameOf(0);
    const HandNumber whole = handDeterminant(a);
    board.add("$det {} = {} = {}$", {name, determinantBars(write, a), write.number(whole)});
    const auto solution = solutionOf(board);
    if (!solution) return;
    const HandVector b = handMatrixOf(rightSideOf(board)).entries;
    board.add("For each unknown, ${} = {}$ takes the place of its column.", {board.nameOf(1, "b"), write.vector(b)});
    for (size_t column = 0; column < a.columns; ++column) {
        HandMatrix replaced = a;
        for (size_t row = 0; row < a.rows; ++row) replaced(row, column) = b[row];
        const HandNumber part = handDeterminant(replaced);
        const Written bars = determinantBars(write, replaced);
        const Written below = write.operand(whole);
        board.add("${} = {}{} = {} = {}$", {numbered("x", column), writtenQuotient(verbatim("1"), below), bars,
                                            writtenQuotient(write.operand(part), below),
                                            write.number((part / whole).agreeingWith((*solution)[column]))});
    }
}

} // namespace vecscope
