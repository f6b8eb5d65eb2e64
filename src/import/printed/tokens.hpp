#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace vecscope {

struct PrintedToken {
    enum class Kind : uint8_t {
        Number, ///< Without its sign.
        Word,   ///< With its namespaces, template arguments and indices; or an index alone, before its '='.
        Mark,   ///< Any other character, in its usual spelling. A bracket with no partner is one too.
        Open,
        Close,
        Noise,   ///< Digits that are plainly not data, such as a time stamp or an address.
        Repeats, ///< gdb's "<repeats 11 times>". The text is the count.
        LineEnd,
        End,
    };
    Kind kind = Kind::End;
    bool isSpaced = false;         ///< A blank comes before it. Never so within LaTeX, where blanks mean nothing.
    char decimalMark = '.';        ///< Of a number. The other of '.' and ',' groups its thousands.
    bool hasDoubtfulComma = false; ///< The comma in or after this number could be read in another way.
    uint32_t offset = 0;           ///< In the text, in bytes.
    uint32_t line = 1;
    uint32_t column = 0;  ///< In bytes, from 0.
    uint32_t partner = 0; ///< Of an opening bracket, the index of the one that closes it.
    std::string_view text;

    [[nodiscard]] bool is(std::string_view mark) const { return kind == Kind::Mark && text == mark; }
    [[nodiscard]] bool isNumber() const { return kind == Kind::Number; }
    [[nodiscard]] bool isWord() const { return kind == Kind::Word; }
    [[nodiscard]] bool opens() const { return kind == Kind::Open; }
    [[nodiscard]] bool endsLine() const { return kind == Kind::LineEnd || kind == Kind::End; }

    /// Of a number: as a scene writes it, with every digit that was printed and no suffix.
    [[nodiscard]] std::string digits() const;
};

/// The text of the bracket that opens a matrix which is drawn row by row, in LaTeX or with box characters.
constexpr std::string_view drawnBracket = "⎡";

/// The mark that stands for "Columns 9 through 12", after which a wide matrix goes on.
constexpr std::string_view moreColumns = "→";

/// Bounds the memory that reading takes.
constexpr size_t mostPrintedTokens = 8'000'000;

/// Splits any text. The tokens point into it, and the last is End. There are none if there would be too many.
[[nodiscard]] std::vector<PrintedToken> tokenizePrinted(std::string_view text);

} // namespace vecscope
