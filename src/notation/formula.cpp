#include "notation/formula.hpp"

#include "base/unicode.hpp"
#include "notation/tex.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vecscope {
namespace {

bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '\'' || c == '_'; }

/// The end of the braces that open at `at`.
size_t endOfBraces(std::string_view text, size_t at) {
    for (int depth = 0; at < text.size();) {
        depth += text[at] == '{' ? 1 : text[at] == '}' ? -1 : 0;
        if (++at, depth == 0) break;
    }
    return at;
}

struct Piece {
    enum class Kind { Atom, Group, Fraction, Times, Sign, Comma, Slash };
    Kind kind = Kind::Atom;
    std::string tex;
    std::string inner = {}; ///< Of a group: without its brackets.
};

/// Reads a formula once, writing its plain text as it goes, and gathering its TeX so that "/" can become a fraction.
class FormulaWriter {
public:
    FormulaWriter(std::string_view formula, const std::function<Written(std::string_view, bool)>& fill)
        : text_(formula), fill_(fill) {}

    Written write(bool asColumn) {
        asColumn_ = asColumn;
        const std::string tex = joined(sequence());
        return {plain_, tex};
    }

private:
    using Kind = Piece::Kind;

    static std::string joined(std::span<const Piece> pieces) {
        std::string tex;
        for (const Piece& piece : pieces) tex += piece.tex;
        return tex;
    }

    static bool isRelation(const Piece& piece) {
        return piece.kind == Kind::Sign && piece.tex != " + " && piece.tex != " − " && piece.tex != " - " &&
               piece.tex != " ± ";
    }

    static std::string unbracketed(std::span<const Piece> pieces) {
        return pieces.size() == 1 && pieces[0].kind == Kind::Group ? pieces[0].inner : joined(pieces);
    }

    std::vector<Piece> sequence() {
        std::vector<Piece> pieces;
        while (at_ < text_.size() && text_[at_] != ')') {
            if (text_[at_] == ' ') {
                plain_ += text_[at_++];
                continue;
            }
            const bool opensSum = pieces.empty() || pieces.back().kind == Kind::Comma || isRelation(pieces.back());
            const bool afterSlash = !pieces.empty() && pieces.back().kind == Kind::Slash;
            pieces.push_back(piece(opensSum));
            if (afterSlash) makeFraction(pieces);
        }
        return pieces;
    }

    /// The numerator reaches back to the last sign or comma; the denominator is one piece.
    static void makeFraction(std::vector<Piece>& pieces) {
        const auto slash = pieces.end() - 2;
        auto first = slash;
        while (first != pieces.begin() && first[-1].kind != Kind::Sign && first[-1].kind != Kind::Comma) --first;
        const Piece fraction{Kind::Fraction, fmt::format("\\frac{{{}}}{{{}}}", unbracketed({first, slash}),
                                                         unbracketed({slash + 1, 1}))};
        pieces.erase(first, pieces.end());
        pieces.push_back(fraction);
    }

    [[nodiscard]] bool isBeforePower(size_t at) const {
        const std::string_view rest = text_.substr(std::min(text_.find_first_not_of(' ', at), text_.size()));
        return rest.starts_with('^') || rest.starts_with("**");
    }

    std::string_view take(size_t end) {
        const std::string_view taken = text_.substr(at_, end - at_);
        plain_ += taken;
        at_ = end;
        return taken;
    }

    Piece piece(bool opensSum) {
        const std::string_view rest = text_.substr(at_);
        if (rest[0] == '{') {
            const size_t end = endOfBraces(text_, at_);
            const Written filled = fill_(text_.substr(at_ + 1, end - at_ - 2),
                                         !opensSum || text_.substr(end).starts_with("²") || isBeforePower(end));
            at_ = end;
            plain_ += filled.plain;
            return {Kind::Atom, filled.tex};
        }
        if (rest[0] == '(') return group();
        if (rest.starts_with("√")) {
            take(at_ + std::string_view("√").size());
            const Piece radicand = piece(true);
            return {Kind::Atom, fmt::format("\\sqrt{{{}}}", unbracketed({&radicand, 1}))};
        }
        if (rest.starts_with("‖") || rest[0] == '|') return barred(rest[0] == '|' ? "|" : "‖");
        if (isLetter(rest[0])) return words();
        size_t end = at_;
        const char32_t c = nextCharacter(text_, end);
        if (c >= '0' && c <= '9') end = std::min(text_.find_first_not_of("0123456789.", at_), text_.size());
        const bool isSpaced = at_ > 0 && text_[at_ - 1] == ' ';
        const std::string symbol(take(end));
        if (c == '/') return {Kind::Slash, symbol};
        if (c == ',') return {Kind::Comma, ", "};
        if (c == U'·' || c == U'×' || c == '*') return {Kind::Times, c == U'×' ? " × " : isSpaced ? " · " : "{·}"};
        if (std::u32string_view(U"+−-±=≠<>≤≥").find(c) != std::u32string_view::npos)
            return {Kind::Sign, " " + symbol + " "};
        return {Kind::Atom, c == '%' || c == '^' || c == '"' ? texText(symbol) : symbol};
    }

    Piece group() {
        const bool isWhole = at_ == 0 && asColumn_;
        take(at_ + 1);
        const std::vector<Piece> pieces = sequence();
        if (at_ < text_.size()) take(at_ + 1);
        const bool isTuple = std::ranges::find(pieces, Kind::Comma, &Piece::kind) != pieces.end();
        if (isWhole && isTuple && at_ == text_.size()) {
            std::vector<std::string> cells(1);
            for (const Piece& piece : pieces)
                piece.kind == Kind::Comma ? cells.emplace_back() : cells.back() += piece.tex;
            return {Kind::Atom, texMatrix(cells, 1, "pmatrix")};
        }
        if (pieces.size() == 1 && pieces[0].kind == Kind::Fraction && text_.substr(at_).starts_with("·"))
            return pieces[0];
        return {isTuple ? Kind::Atom : Kind::Group, fmt::format("\\left({}\\right)", joined(pieces)), joined(pieces)};
    }

    Piece barred(std::string_view bar) {
        take(at_ + bar.size());
        size_t end = at_;
        while (end < text_.size() && !text_.substr(end).starts_with(bar))
            end = text_[end] == '{' ? endOfBraces(text_, end) : end + 1;
        const Written inner = writeFormula(text_.substr(at_, end - at_), fill_);
        plain_ += inner.plain;
        at_ = end;
        take(std::min(end + bar.size(), text_.size()));
        return {Kind::Atom, fmt::format("\\left{0}{1}\\right{0}", bar, inner.tex)};
    }

    /// A run of words keeps its spaces; one letter is a variable.
    Piece words() {
        const bool spaceBefore = at_ > 0 && text_[at_ - 1] == ' ' && at_ > 1 &&
                                 std::string_view("})0123456789").find(text_[at_ - 2]) != std::string_view::npos;
        size_t end = at_;
        while (end < text_.size() &&
               (isLetter(text_[end]) || (text_[end] == ' ' && end + 1 < text_.size() && isLetter(text_[end + 1]))))
            ++end;
        const std::string phrase(take(end));
        if (phrase.size() == 1) return {Kind::Atom, phrase};
        const bool spaceAfter =
            text_.substr(end).starts_with(" {") || text_.substr(end).starts_with(" θ") ||
            (text_.substr(end).starts_with(" ") && (phrase == "and" || phrase == "or" || phrase == "not"));
        Piece result{Kind::Atom, texText(fmt::format("{}{}{}", spaceBefore ? " " : "", phrase, spaceAfter ? " " : ""))};
        if (text_.substr(end).starts_with("(")) result.tex += group().tex;
        return result;
    }

    std::string_view text_;
    const std::function<Written(std::string_view, bool)>& fill_;
    size_t at_ = 0;
    bool asColumn_ = false;
    std::string plain_;
};

} // namespace

Written writeFormula(std::string_view formula, const std::function<Written(std::string_view, bool)>& fill,
                     bool asColumn) {
    return FormulaWriter(formula, fill).write(asColumn);
}

bool isProse(std::string_view formula) {
    for (size_t at = 0; at + 2 < formula.size(); at = formula[at] == '{' ? endOfBraces(formula, at) : at + 1) {
        if (isLetter(formula[at]) && isLetter(formula[at + 1]) && formula[at + 2] == ' ') return true;
    }
    return false;
}

} // namespace vecscope
