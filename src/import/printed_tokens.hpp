#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace vecscope {

struct PrintedToken {
    enum class Kind { Number, Word, Mark, LineEnd, End };
    Kind kind = Kind::End;
    std::string text; ///< Of a number: as a scene would write it.

    [[nodiscard]] bool is(std::string_view mark) const { return kind == Kind::Mark && text == mark; }
    [[nodiscard]] bool isNumber() const { return kind == Kind::Number; }
    [[nodiscard]] bool isWord() const { return kind == Kind::Word; }
    [[nodiscard]] bool endsLine() const { return kind == Kind::LineEnd || kind == Kind::End; }
};

/// Drops the digits that are not data, such as timestamps, "$1" and template arguments, and writes LaTeX's matrices
/// and locale-formatted vectors with plain brackets. Eigen's type becomes a word such as "Eigen4x4". Ends with End.
[[nodiscard]] std::vector<PrintedToken> tokenizePrinted(std::string_view text);

} // namespace vecscope
