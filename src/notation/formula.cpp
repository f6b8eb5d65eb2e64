// Typesets the formulas of steps. They are written as plain text, in a small notation: "{name}" for an earlier step,
// brackets, "/", "√", bars and words. One recursive-descent pass copies the text and cuts it into pieces of TeX. A
// slash is the only sign that rearranges them, into a fraction.
#include "notation/formula.hpp"

#include "base/unicode.hpp"
#include "language/lexer.hpp"
#include "notation/tex.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vecscope {
namespace {

bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '\'' || c == '_'; }

/// The end of the braces that open at `begin`.
size_t endOfBraces(std::string_view text, size_t begin) {
    int depth = 0;
    for (size_t i = begin; i < text.size(); ++i) {
        if (text[i] == '{') ++depth;
        if (text[i] == '}' && --depth == 0) return i + 1;
    }
    return text.size();
}

struct Piece {
    enum class Kind { Atom, Group, Fraction, Times, Sign, Relation, Comma, Slash };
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
        return {plain_, tex, isDotProduct_};
    }

private:
    using Kind = Piece::Kind;

    static std::string joined(std::span<const Piece> pieces) {
        std::string tex;
        for (const Piece& piece : pieces) tex += piece.tex;
        return tex;
    }

    static std::string unbracketed(std::span<const Piece> pieces) {
        return pieces.size() == 1 && pieces[0].kind == Kind::Group ? pieces[0].inner : joined(pieces);
    }

    std::vector<Piece> sequence() {
        std::vector<Piece> pieces;
        while (cursor_ < text_.size() && text_[cursor_] != ')') {
            if (text_[cursor_] == ' ') {
                plain_ += text_[cursor_++];
                continue;
            }
            const bool opensSum =
                pieces.empty() || pieces.back().kind == Kind::Comma || pieces.back().kind == Kind::Relation;
            const bool afterSlash = !pieces.empty() && pieces.back().kind == Kind::Slash;
            pieces.push_back(piece(opensSum));
            // A power stays with its base, also below the bar of a fraction.
            while (isBeforePower(cursor_) || isBeforeRaised(cursor_)) {
                take(text_.find_first_not_of(' ', cursor_));
                const std::string base = pieces.back().tex;
                pieces.back() = {Kind::Atom,
                                 (base.find('^') != std::string::npos ? "{" + base + "}" : base) + piece(false).tex};
            }
            if (afterSlash) makeFraction(pieces);
        }
        return pieces;
    }

    /// The numerator reaches back to the last sign or comma; the denominator is one piece.
    static void makeFraction(std::vector<Piece>& pieces) {
        const auto slash = pieces.end() - 2;
        auto first = slash;
        const auto endsTerm = [](Kind kind) {
            return kind == Kind::Sign || kind == Kind::Relation || kind == Kind::Comma;
        };
        while (first != pieces.begin() && !endsTerm(first[-1].kind)) --first;
        const Piece fraction{Kind::Fraction, fmt::format("\\frac{{{}}}{{{}}}", unbracketed({first, slash}),
                                                         unbracketed({slash + 1, 1}))};
        pieces.erase(first, pieces.end());
        pieces.push_back(fraction);
    }

    [[nodiscard]] bool isBeforePower(size_t offset) const {
        const std::string_view rest = text_.substr(std::min(text_.find_first_not_of(' ', offset), text_.size()));
        return rest.starts_with('^');
    }

    [[nodiscard]] bool isBeforeRaised(size_t offset) const {
        const Token next = Lexer(text_, offset).next();
        return next.span.begin == offset && (next.kind == Token::Kind::Superscript || next.is("ᵀ"));
    }

    std::string_view take(size_t end) {
        const std::string_view taken = text_.substr(cursor_, end - cursor_);
        plain_ += taken;
        cursor_ = end;
        return taken;
    }

    Piece piece(bool opensSum) {
        const std::string_view rest = text_.substr(cursor_);
        if (rest[0] == '{') {
            const size_t end = endOfBraces(text_, cursor_);
            const Written filled = fill_(text_.substr(cursor_ + 1, end - cursor_ - 2),
                                         !opensSum || isBeforeRaised(end) || isBeforePower(end));
            cursor_ = end;
            const bool isFractionDivided = text_.substr(end).starts_with(" /") && !filled.plain.ends_with(')') &&
                                           filled.plain.find('/') != std::string::npos;
            plain_ += isFractionDivided ? "(" + filled.plain + ")" : filled.plain;
            return {Kind::Atom, filled.tex};
        }
        if (rest[0] == '(') return group();
        if (rest.starts_with("√")) {
            take(cursor_ + std::string_view("√").size());
            if (text_.substr(cursor_).starts_with("{")) return rootOfPlaceholder();
            const Piece radicand = piece(true);
            return {Kind::Atom, fmt::format("\\sqrt{{{}}}", unbracketed({&radicand, 1}))};
        }
        if (rest[0] == '^') return exponent();
        if (rest.starts_with("ᵀ")) {
            take(cursor_ + std::string_view("ᵀ").size());
            return {Kind::Atom, "^{T}"};
        }
        if (const Token raised = Lexer(rest).next(); raised.kind == Token::Kind::Superscript && raised.text != "²")
            return {Kind::Atom, fmt::format("^{{{}}}", loweredDigits(take(cursor_ + raised.span.end)))};
        if (rest.starts_with("‖") || rest[0] == '|') return barred(rest[0] == '|' ? "|" : "‖");
        if (isLetter(rest[0])) return words();
        size_t end = cursor_;
        const char32_t c = nextCharacter(text_, end);
        if (c >= '0' && c <= '9') end = std::min(text_.find_first_not_of("0123456789.", cursor_), text_.size());
        const bool isSpaced = cursor_ > 0 && text_[cursor_ - 1] == ' ';
        const std::string symbol(take(end));
        if (c == '/') return {Kind::Slash, symbol};
        if (c == ',') return {Kind::Comma, ", "};
        if (c == U'×') return {Kind::Times, " × "};
        isDotProduct_ = isDotProduct_ || (c == U'·' && isSpaced);
        if (c == U'·' || c == '*') return {Kind::Times, isSpaced ? " · " : "{·}"};
        const auto isAmong = [&](std::u32string_view signs) { return signs.find(c) != std::u32string_view::npos; };
        if (isAmong(U"+−-±")) return {Kind::Sign, " " + symbol + " "};
        if (isAmong(U"=≠≈<>≤≥")) return {Kind::Relation, " " + symbol + " "};
        return {Kind::Atom, c == '%' || c == '\\' || c == '"' ? texText(symbol) : symbol};
    }

    /// The plain text of √(3/4) needs brackets, where the TeX has the bar of the root.
    Piece rootOfPlaceholder() {
        const size_t end = endOfBraces(text_, cursor_);
        const std::string_view key = text_.substr(cursor_ + 1, end - cursor_ - 2);
        cursor_ = end;
        plain_ += fill_(key, true).plain;
        return {Kind::Atom, fmt::format("\\sqrt{{{}}}", fill_(key, false).tex)};
    }

    Piece exponent() {
        take(std::min(text_.find_first_not_of(" -", cursor_ + 1), text_.size()));
        const std::string_view sign = plain_.ends_with('-') ? "−" : "";
        if (cursor_ == text_.size()) return {Kind::Atom, texText("^")};
        // The T of A^T u is a word of its own.
        const bool isTranspose = text_[cursor_] == 'T';
        const Piece power = isTranspose ? Piece{Kind::Atom, std::string(take(cursor_ + 1))} : piece(false);
        return {Kind::Atom, fmt::format("^{{{}{}}}", sign, unbracketed({&power, 1}))};
    }

    Piece group() {
        const bool isWhole = cursor_ == 0 && asColumn_;
        take(cursor_ + 1);
        const std::vector<Piece> pieces = sequence();
        if (cursor_ < text_.size()) take(cursor_ + 1);
        const bool isTuple = std::ranges::find(pieces, Kind::Comma, &Piece::kind) != pieces.end();
        if (isWhole && isTuple && cursor_ == text_.size()) {
            std::vector<std::string> cells(1);
            for (const Piece& piece : pieces) {
                if (piece.kind == Kind::Comma) cells.emplace_back();
                else cells.back() += piece.tex;
            }
            return {Kind::Atom, texMatrix(cells, 1, "pmatrix")};
        }
        if (pieces.size() == 1 && pieces[0].kind == Kind::Fraction && text_.substr(cursor_).starts_with("·"))
            return pieces[0];
        return {isTuple ? Kind::Atom : Kind::Group, fmt::format("\\left({}\\right)", joined(pieces)), joined(pieces)};
    }

    Piece barred(std::string_view bar) {
        take(cursor_ + bar.size());
        size_t end = cursor_;
        while (end < text_.size() && !text_.substr(end).starts_with(bar))
            end = text_[end] == '{' ? endOfBraces(text_, end) : end + 1;
        // Bars within bars, or a lone one, keep the size of the text.
        const std::string_view held = text_.substr(cursor_, end - cursor_);
        if (trimmed(held).empty() || end == text_.size() || held.starts_with(' ') || held.ends_with(' ') ||
            std::ranges::count(held, '(') != std::ranges::count(held, ')'))
            return {Kind::Atom, std::string(bar)};
        const Written inner = writeFormula(held, fill_);
        plain_ += inner.plain;
        cursor_ = end;
        take(std::min(end + bar.size(), text_.size()));
        return {Kind::Atom, fmt::format("\\left{0}{1}\\right{0}", bar, inner.tex)};
    }

    /// A run of words keeps its spaces; one letter is a variable.
    Piece words() {
        const bool spaceBefore = cursor_ > 0 && text_[cursor_ - 1] == ' ' && cursor_ > 1 &&
                                 std::string_view("})0123456789").find(text_[cursor_ - 2]) != std::string_view::npos;
        size_t end = cursor_;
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
    size_t cursor_ = 0;
    bool asColumn_ = false;
    bool isDotProduct_ = false;
    std::string plain_;
};

} // namespace

Written writeFormula(std::string_view formula, const std::function<Written(std::string_view, bool)>& fill,
                     bool asColumn) {
    return FormulaWriter(formula, fill).write(asColumn);
}

std::vector<std::string> placeholdersOf(std::string_view formula) {
    std::vector<std::string> keys;
    for (size_t open = formula.find('{'); open != std::string_view::npos;) {
        const size_t end = endOfBraces(formula, open);
        keys.emplace_back(formula.substr(open + 1, end - open - 2));
        open = formula.find('{', end);
    }
    return keys;
}

Written inColor(Written text, std::string_view color) {
    if (!color.empty()) text.tex = fmt::format("\\textcolor{{{}}}{{{}}}", color, text.tex);
    return text;
}

} // namespace vecscope
