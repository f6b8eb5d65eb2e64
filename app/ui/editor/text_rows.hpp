#pragma once

#include "language/source.hpp"

#include <vector>

namespace vecscope {

/// A text as the rows of an editor, in cells of a fixed-width font. A long line is wrapped, after a space or a comma
/// where it has one, and its further rows are indented. The text must outlive this.
class TextRows {
public:
    static constexpr size_t unwrapped = SIZE_MAX;

    explicit TextRows(std::string_view text = {}, size_t columns = unwrapped);

    [[nodiscard]] size_t count() const { return rows_.size(); }
    [[nodiscard]] size_t columns() const { return columns_; }

    /// Without its line end.
    [[nodiscard]] Span span(size_t row) const;

    /// The line that the row is part of, from 0, and whether the row goes on from the one before.
    [[nodiscard]] size_t lineOf(size_t row) const { return rows_[row].line; }
    [[nodiscard]] bool continues(size_t row) const {
        return row > 0 && row < count() && lineOf(row - 1) == lineOf(row);
    }

    /// The offset at which a line is wrapped belongs to the later row.
    [[nodiscard]] size_t rowOf(size_t offset) const;

    /// With the row's indent. An offset outside the row counts as its nearer end.
    [[nodiscard]] size_t columnOf(size_t row, size_t offset) const;

    /// Always an offset that belongs to this row.
    [[nodiscard]] size_t offsetAt(size_t row, size_t column) const;

private:
    struct Row {
        size_t begin = 0;
        size_t line = 0;
    };
    static constexpr size_t indent = 2;

    void addLine(Span span, size_t line);

    std::string_view text_;
    size_t columns_;
    std::vector<Row> rows_;
};

/// Without its line end.
[[nodiscard]] Span lineAround(std::string_view text, size_t offset);

/// In cells of a fixed-width font.
[[nodiscard]] size_t columnsOf(std::string_view line);

} // namespace vecscope
