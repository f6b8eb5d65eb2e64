#include "import/printed/reading.hpp"

#include <algorithm>

namespace vecscope::printed {

Reading& Reading::operator<<(std::string_view syntax) {
    expression_ += syntax;
    return *this;
}

Reading& Reading::operator<<(const Item& number) {
    expression_ += number.scalar.expression;
    written_.push_back(&number);
    return *this;
}

Reading& Reading::operator<<(const Reading& part) {
    expression_ += part.expression_;
    written_.insert(written_.end(), part.written_.begin(), part.written_.end());
    adopt(part);
    return *this;
}

bool Reading::addRepeat(const Item& repeat, const Item& original) {
    if (repeat.scalar.expression != original.scalar.expression) return false;
    repeats_.push_back(&repeat);
    return true;
}

bool Reading::addSize(const Item& number, size_t size) {
    if (!number.isNumber() || number.scalar.value != static_cast<double>(size)) return false;
    repeats_.push_back(&number);
    return true;
}

void Reading::adopt(const Reading& part) {
    repeats_.insert(repeats_.end(), part.repeats_.begin(), part.repeats_.end());
    for (const std::string& what : part.doubts_) doubt(what);
}

void Reading::doubt(std::string_view what) {
    // The items of a long list could each raise a doubt of their own.
    constexpr size_t most = 16;
    if (doubts_.size() < most && std::ranges::find(doubts_, what) == doubts_.end()) doubts_.emplace_back(what);
}

Reading vectorOf(const Cells& cells) {
    Reading vector(ValueKind::Vector);
    for (size_t i = 0; i < cells.size(); ++i) vector << (i == 0 ? "(" : ", ") << *cells[i];
    vector << ")";
    return vector;
}

Reading quaternionOf(const Item& w, const Item& x, const Item& y, const Item& z) {
    Reading quaternion(ValueKind::Quaternion);
    quaternion << "quat" << vectorOf({&w, &x, &y, &z});
    return quaternion;
}

Reading matrixOf(const Grid& rows, bool isAffinePart) {
    if (rows.size() == 1) return vectorOf(rows[0]);
    if (rows[0].size() == 1) return vectorOf(transposed(rows)[0]);
    Reading matrix(ValueKind::Matrix);
    for (const Cells& row : rows) {
        matrix << (&row == rows.data() ? "[[" : "],\n [");
        for (size_t i = 0; i < row.size(); ++i) matrix << (i == 0 ? "" : ", ") << *row[i];
    }
    if (isAffinePart) matrix << (rows.size() == 2 ? "],\n [0, 0, 1" : "],\n [0, 0, 0, 1");
    matrix << "]]";
    return matrix;
}

Grid transposed(const Grid& grid) {
    Grid result(grid[0].size());
    for (const Cells& row : grid) {
        for (size_t i = 0; i < row.size(); ++i) result[i].push_back(row[i]);
    }
    return result;
}

Grid chunked(const Cells& cells, size_t length) {
    Grid grid;
    for (size_t i = 0; i < cells.size(); ++i) (i % length == 0 ? grid.emplace_back() : grid.back()).push_back(cells[i]);
    return grid;
}

bool isRectangular(const Grid& grid) {
    return std::ranges::all_of(grid, [&](const Cells& row) { return row.size() == grid[0].size(); });
}

} // namespace vecscope::printed
