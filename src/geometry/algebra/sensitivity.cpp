#include "geometry/algebra/sensitivity.hpp"

#include "geometry/numbers/bounded.hpp"
#include "geometry/numbers/typed.hpp"

namespace vecscope {
namespace {

/// Whether it is what is left when two nearly equal numbers of its neighbours' size are subtracted.
bool isCancellation(double entry, double neighbourSize) {
    if (!isRoundingDust(entry, neighbourSize)) return false;
    // Such a difference is a small multiple of the last place of the two numbers, so it has few binary digits.
    int exponent = 0;
    const double leadingBits = std::ldexp(std::frexp(entry, &exponent), 8);
    return leadingBits == std::floor(leadingBits);
}

} // namespace

Sensitivity::Sensitivity(const Matrix& m, size_t unknowns, Rows rows)
    : kind_(rows), rows_(m.rows), columnSizes_(m.columns), weights_(m.rows, std::min(m.rows, unknowns)) {
    constexpr double smallestByChance = 1e-6;
    const auto measureColumns = [&] {
        std::ranges::fill(columnSizes_, 0);
        for (size_t row = 0; row < m.rows; ++row) {
            for (size_t column = 0; column < m.columns; ++column)
                columnSizes_[column] = std::max(columnSizes_[column], std::abs(m(row, column)) / rows_[row].scale);
        }
    };
    measureColumns();
    if (rows == Rows::Coordinates) return;
    for (size_t row = 0; row < m.rows; ++row) {
        double size = 0;
        for (size_t column = 0; column < unknowns; ++column) {
            const double entry = m(row, column);
            if (entry != 0 && !isCancellation(entry, columnSizes_[column]))
                size = std::max(size, std::abs(entry) / columnSizes_[column]);
        }
        if (size > 0) rows_[row] = {size, size < smallestByChance ? size : 1};
    }
    measureColumns();
}

double Sensitivity::sizeBehind(double entry, size_t row, size_t column) const {
    const double size = std::abs(entry);
    const double neighbours = rows_[row].scale * columnSizes_[column];
    if (size == 0) return 0;
    if (isCancellation(entry, neighbours)) return 2 * neighbours;
    // Near its neighbours' size it hardly matters whether an entry was typed, and finding out takes time.
    if (size > 1e-3 * neighbours) return neighbours;
    const bool isBelowRounding = kind_ == Rows::Equations && size < 1e-19 * neighbours;
    return isBelowRounding || asTyped(entry) ? size : neighbours;
}

double Sensitivity::errorOfRow(size_t row) const {
    double sum = row < pivots_ ? 0 : rows_[row].scale;
    for (size_t k = 0; k < pivots_; ++k) sum += std::abs(weights_(row, k));
    return inputRoundoff * sum;
}

void Sensitivity::swapRows(size_t a, size_t b) {
    std::swap(rows_[a], rows_[b]);
    std::swap_ranges(&weights_(a, 0), &weights_(a, 0) + pivots_, &weights_(b, 0));
}

void Sensitivity::divideByPivot(size_t row, double pivot) {
    weights_(row, pivots_++) = rows_[row].scale;
    for (size_t k = 0; k < pivots_; ++k) weights_(row, k) /= pivot;
}

void Sensitivity::subtractMultiple(size_t row, double factor, size_t pivotRow) {
    for (size_t k = 0; k < pivots_; ++k) weights_(row, k) -= factor * weights_(pivotRow, k);
}

} // namespace vecscope
