#pragma once

#include "import/printed/printed.hpp"
#include "import/printed/tree.hpp"

namespace vecscope::printed {

using Cells = std::vector<const Item*>;
using Grid = std::vector<Cells>;
using ValueKind = PrintedValue::Kind;

/// A value while it is being written. A number counts as read only by being written here, or by being the same as one
/// that is: so a rule that overlooks a number leaves it to be warned about, and cannot lose it.
class Reading {
public:
    explicit Reading(ValueKind itsKind) : kind(itsKind) {}

    Reading& operator<<(std::string_view syntax);
    Reading& operator<<(const Item& number);
    Reading& operator<<(const Reading& part);

    /// Accounts for a number that only repeats another, as glm's r repeats its x. False if the two differ.
    [[nodiscard]] bool addRepeat(const Item& repeat, const Item& original);

    /// Accounts for a number that gives a size. False if it gives another.
    [[nodiscard]] bool addSize(const Item& number, size_t size);

    /// Takes over the doubts and the repeats of a part whose cells are written one by one.
    void adopt(const Reading& part);

    /// Records a guess that the text does not settle, as the rest of a sentence that begins with the value's name.
    void doubt(std::string_view what);

    [[nodiscard]] const std::string& expression() const { return expression_; }
    [[nodiscard]] const Cells& written() const { return written_; }
    [[nodiscard]] const Cells& repeats() const { return repeats_; }
    [[nodiscard]] const std::vector<std::string>& doubts() const { return doubts_; }

    ValueKind kind;
    std::string remark;
    bool isBareRow = false; ///< A vector with no labels and no type, which may be a row or a column of a matrix.

private:
    std::string expression_;
    Cells written_;
    Cells repeats_;
    std::vector<std::string> doubts_;
};

using MaybeReading = std::optional<Reading>;

[[nodiscard]] Reading vectorOf(const Cells& cells);
[[nodiscard]] Reading quaternionOf(const Item& w, const Item& x, const Item& y, const Item& z);

/// The rows must be equally long. One row or one column is a vector. `isAffinePart` adds the row 0 … 0 1.
[[nodiscard]] Reading matrixOf(const Grid& rows, bool isAffinePart = false);

[[nodiscard]] Grid transposed(const Grid& grid);
[[nodiscard]] Grid chunked(const Cells& cells, size_t length);
[[nodiscard]] bool isRectangular(const Grid& grid);

} // namespace vecscope::printed
