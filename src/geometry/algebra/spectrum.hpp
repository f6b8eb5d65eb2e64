#pragma once

#include "geometry/algebra/hand_polynomial.hpp"

/// Eigenvalues and eigenvectors as a course finds them: exactly, from the factors of the characteristic polynomial and
/// by row reduction. What cannot be found in that way is taken from eigenpairsOf(). Entries must be below 10¹⁵⁰.
namespace vecscope {

struct Eigenvalue {
    HandNumber value;
    size_t multiplicity = 0;
    std::vector<Vector> units = {}; ///< Its real eigenvectors as eigenpairsOf() gives them.
    /// In whole numbers where they are exact. It is empty for a complex value of a matrix too large to be explained.
    std::vector<HandVector> basis = {};
    HandMatrix reduced = {}; ///< The reduced form of M − λ·I. It is empty for a matrix too large to be explained.

    [[nodiscard]] bool isComplex() const { return value.value().imag() != 0; }
};

struct Spectrum {
    /// det(λ·I − M). It and its factors are empty if the matrix is too large to be explained, or a coefficient is out
    /// of float64's range.
    HandPolynomial polynomial;
    std::vector<PolynomialFactor> factors;
    std::vector<Eigenvalue> eigenvalues; ///< Each once, in the order of eigenpairsOf().
};

[[nodiscard]] Spectrum spectrumOf(const Matrix& square);

/// The eigenvalue that agrees with λ to nine digits. Null if there is none.
[[nodiscard]] const Eigenvalue* eigenvalueNear(const Spectrum& spectrum, std::complex<double> lambda);

/// M − λ·I.
[[nodiscard]] HandMatrix shiftedMatrix(HandMatrix square, const HandNumber& lambda);

/// At least one and at most `most` independent eigenvectors of a complex eigenvalue. Each has a component that is 1.
[[nodiscard]] std::vector<HandVector> complexEigenvectorsOf(const Matrix& square, std::complex<double> lambda,
                                                            size_t most);

/// M = p·d·p⁻¹.
struct Similarity {
    HandMatrix p;
    HandMatrix d;
};

/// With eigenvectors in p and a diagonal d. None if an eigenvalue is complex or has too few eigenvectors.
[[nodiscard]] std::optional<Similarity> diagonalizationOf(const Spectrum& spectrum);

/// For a 2×2 with the eigenvalue a − bi, b > 0, and its eigenvector v: p = [Re v, Im v] and d = [[a, −b], [b, a]],
/// which turns and scales. None for any other matrix.
[[nodiscard]] std::optional<Similarity> rotationScalingOf(const Spectrum& spectrum);

} // namespace vecscope
