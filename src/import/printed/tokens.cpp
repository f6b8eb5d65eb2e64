#include "import/printed/tokens.hpp"

#include "base/unicode.hpp"
#include "import/printed/commas.hpp"
#include "import/printed/noise.hpp"
#include "import/printed/text.hpp"
#include "language/lexer.hpp"

#include <array>
#include <utility>

namespace vecscope {
namespace printed {
namespace {

using TokenKind = PrintedToken::Kind;

struct Respelling {
    std::string_view printed;
    TokenKind kind;
    std::string_view usual;
};

constexpr std::array<Respelling, 33> respellings{{
    {"...", TokenKind::Mark, "…"},
    {"⋮", TokenKind::Mark, "…"},
    {"⋯", TokenKind::Mark, "…"},
    {"⋱", TokenKind::Mark, "…"},
    {"−", TokenKind::Mark, "-"},
    {"–", TokenKind::Mark, "-"},
    {"**", TokenKind::Mark, "^"},
    {"⋅", TokenKind::Mark, "*"},
    {"·", TokenKind::Mark, "*"},
    {":=", TokenKind::Mark, "="},
    {"=>", TokenKind::Mark, "="},
    {"//", TokenKind::Mark, "//"},
    {"π", TokenKind::Word, "pi"},
    {"√", TokenKind::Word, "\\sqrt"},
    {"⎡", TokenKind::Open, drawnBracket},
    {"⎛", TokenKind::Open, drawnBracket},
    {"┌", TokenKind::Open, drawnBracket},
    {"⎦", TokenKind::Close, "⎦"},
    {"⎠", TokenKind::Close, "⎦"},
    {"┘", TokenKind::Close, "⎦"},
    {"⟨", TokenKind::Open, "("},
    {"⟩", TokenKind::Close, ")"},
    {"^\\circ", TokenKind::Mark, "°"},
    {"^{\\circ}", TokenKind::Mark, "°"},
    {"\\langle", TokenKind::Open, "("},
    {"\\rangle", TokenKind::Close, ")"},
    {"\\times", TokenKind::Mark, "×"},
    {"\\cdots", TokenKind::Mark, "…"},
    {"\\cdot", TokenKind::Mark, "*"},
    {"\\dfrac", TokenKind::Word, "\\frac"},
    {"\\tfrac", TokenKind::Word, "\\frac"},
    {"\\infty", TokenKind::Number, "inf"},
    {"∞", TokenKind::Number, "inf"},
}};

bool isPrintedBlank(char32_t c) {
    constexpr std::u32string_view sidesOfMatrices = U"⎤⎢⎥⎣⎞⎜⎟⎝┐│└";
    return c == ' ' || c == '\t' || c == '\r' ||
           (c >= 0xA0 && (c == 0xA0 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F || c == 0xFEFF ||
                          sidesOfMatrices.find(c) != std::u32string_view::npos));
}

class Tokenizer {
public:
    explicit Tokenizer(std::string_view text) : text_(text) {}

    std::vector<PrintedToken> run() {
        startLine();
        while (at_ < text_.size()) {
            if (tokens_.size() > mostPrintedTokens) return {};
            if (at_ >= watchedType_.begin && at_ < watchedType_.end) at_ = watchedType_.end;
            else if (!blank() && !lineEnd() && !rowHeading() && !noise() && !phrase() && !respelled() && !latex() &&
                     !angled() && !index() && !number() && !word())
                mark();
        }
        add(TokenKind::End, "", 0);
        return std::move(tokens_);
    }

private:
    [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }
    [[nodiscard]] char peek(size_t ahead = 0) const { return characterAt(text_, at_ + ahead); }
    [[nodiscard]] PrintedToken last() const { return tokens_.empty() ? PrintedToken{} : tokens_.back(); }

    /// Adds a token that stands for the next `length` bytes.
    bool add(TokenKind kind, std::string_view text, size_t length) {
        tokens_.push_back({.kind = kind,
                           .isSpaced = std::exchange(isSpaced_, false) && latexDepth_ == 0,
                           .offset = static_cast<uint32_t>(at_),
                           .line = line_,
                           .column = static_cast<uint32_t>(at_ - lineStart_),
                           .text = text});
        at_ += length;
        lineHasData_ = lineHasData_ || kind == TokenKind::Number || text == "=" || text == ",";
        return true;
    }
    bool take(TokenKind kind, size_t length) { return length > 0 && add(kind, rest().substr(0, length), length); }
    bool skip(size_t length) {
        at_ += length;
        isSpaced_ = isSpaced_ || length > 0;
        return length > 0;
    }

    bool blank() {
        if (peek() == '\r' && peek(1) != '\n') return false;
        if (size_t after = at_; isPrintedBlank(nextCharacter(text_, after))) return skip(after - at_);
        if (rest().starts_with("\x1b[")) {
            const size_t end = pastAll(text_, at_ + 2, "0123456789;");
            at_ = isLetter(characterAt(text_, end)) ? end + 1 : end;
            return true;
        }
        // Quotes are passed over, but do not part two numbers. After a bracket, one is MATLAB's transpose.
        const bool transposes =
            peek() == '\'' && (last().kind == TokenKind::Close || last().is(".")) && !isSpaced_ && !isQuoted_;
        if ((peek() != '"' && peek() != '\'' && peek() != '`') || transposes) return false;
        if (const size_t key = lengthOfMatch(rest(), "\"@\":")) {
            add(TokenKind::Word, rest().substr(1, key - 3), key - 1);
        } else {
            isQuoted_ = isQuoted_ != (peek() == '\'');
            ++at_;
        }
        return true;
    }

    bool lineEnd() {
        if (peek() != '\n' && peek() != '\r') return false;
        if (latexDepth_ > 0) ++at_;
        else take(TokenKind::LineEnd, 1);
        ++line_;
        startLine();
        return true;
    }

    void startLine() {
        lineStart_ = at_;
        lineHasData_ = isQuoted_ = false;
        isSpaced_ = true;
        watchLine();
    }

    /// A debugger's watch window is copied as a name, a value and a type between tabs. That becomes "(type) name =".
    void watchLine() {
        const std::string_view line = rest().substr(0, rest().find_first_of("\r\n"));
        const size_t name = pastAll(line, lengthOfMatch(line, {"+\t", "-\t", "▶\t", "◢\t"}), " \t");
        const size_t value = line.find('\t', name);
        const size_t type = line.rfind('\t');
        if (value == type || value == std::string_view::npos || line.find('\t', value + 1) != type) return;
        const std::string_view label = line.substr(name, value - name);
        const bool isLabel = isTypeName(label) || label.size() == lengthOfMatch(label, {"[@]", "row @", "col @"});
        const bool hasType = type + 1 < line.size();
        if (label.empty() || !isLabel || (hasType && !isTypeName(line.substr(type + 1)))) return;
        watchedType_ = {at_ + type, at_ + line.size()};
        at_ += name;
        if (hasType) {
            add(TokenKind::Open, "(", 0);
            add(TokenKind::Word, line.substr(type + 1), 0);
            add(TokenKind::Close, ")", 0);
        }
        take(TokenKind::Word, label.size());
        add(TokenKind::Mark, "=", 0);
    }

    /// How R numbers its rows and columns, and how MATLAB and Octave head the parts of a wide matrix.
    bool rowHeading() {
        if (!last().endsLine()) return false;
        if (lengthOfMatch(rest(), {"[,@]", "Columns @ through @", "Columns @ and @", "Column @:", "Column @\n"}) > 0) {
            const bool isFirst = lengthOfMatch(rest(), {"[,1]", "Columns 1 "}) > 0;
            if (!isFirst) add(TokenKind::Mark, moreColumns, 0);
            skip(lengthOfMatch(rest(), {"Columns @ through @", "Columns @ and @", "Column @"}));
            while (skip(lengthOfMatch(rest(), {"~[,@]", ":"}))) {
            }
            return true;
        }
        if (lengthOfMatch(rest(), "[@,] ") > 0) return skip(lengthOfMatch(rest(), "[@,]"));
        if (lengthOfMatch(rest(), {"[@] ~#", "[@] ~-#"}) == 0) return false;
        const size_t length = lengthOfMatch(rest(), "[@]");
        const double position = numberValue(rest().substr(1, length - 2));
        if (position == 1) numbersInRow_ = 0;
        else if (!tokens_.empty() && position == static_cast<double>(numbersInRow_ + 1)) tokens_.pop_back();
        else return false;
        return skip(length);
    }

    bool noise() {
        if (!isSpaced_ && last().isNumber()) return false;
        const bool isIndex = lengthOfMatch(rest(), "[@]:") > 0 && last().endsLine();
        const bool isValue = peek() == '[' && last().is(":");
        return (!lineHasData_ && !isIndex && !isValue && take(TokenKind::Noise, lengthOfLinePrefix(rest()))) ||
               take(TokenKind::Noise, lengthOfNoise(rest())) ||
               (last().isWord() && take(TokenKind::Noise, lengthOfNoiseInProse(rest())));
    }

    /// Fixed wordings of gdb, Node, ROS and Blender.
    bool phrase() {
        if (const size_t length = lengthOfMatch(rest(), "<repeats @ times>"))
            return add(TokenKind::Repeats, rest().substr(9, length - 16), length);
        if (const size_t length = lengthOfMatch(rest(), {"... @ more items", "... @ more item"}))
            return add(TokenKind::Mark, "…", length);
        if (const size_t length = lengthOfMatch(rest(), "std::vector of length @, capacity @ ="))
            return add(TokenKind::Word, "std::vector", length);
        if (const size_t length = lengthOfMatch(rest(), "in Quaternion ["))
            return add(TokenKind::Word, "quaternion_xyzw", length - 2);
        if (rest().starts_with("in Quaternion (")) return skip(3);
        if (const size_t length = lengthOfMatch(rest(), {"<Matrix @x@ (", "<Vector (", "<Quaternion (", "<Euler ("})) {
            add(TokenKind::Word, rest().substr(1, rest().find(' ') - 1), 0);
            ++openAngles_;
            return add(TokenKind::Open, "<", length - 1);
        }
        if (last().endsLine() && rest().starts_with("members of ")) {
            // gdb's heading above the members of a class that has base classes.
            const std::string_view line = rest().substr(0, rest().find('\n'));
            if (isTypeName(trimmed(line))) return skip(line.size());
        }
        return skip(lengthOfMatch(rest(), {"<No data fields>", "!!opencv-matrix"}));
    }

    bool respelled() {
        if (isLetter(peek()) || isNumeral(peek())) return false;
        const auto found = std::ranges::find_if(respellings, [&](const Respelling& respelling) {
            return respelling.printed[0] == peek() && rest().starts_with(respelling.printed);
        });
        return found != respellings.end() && add(found->kind, found->usual, found->printed.size());
    }

    bool latex() {
        if (latexDepth_ > 0 && peek() == '&') return add(TokenKind::Mark, "&", 1);
        if (latexDepth_ > 0 && rest().starts_with("{,}")) return add(TokenKind::Mark, ",", 3);
        if (peek() == '$' || (latexDepth_ > 0 && peek() == '~')) return skip(1);
        if (peek() != '\\') return false;
        if (peek(1) == '\\') {
            return add(TokenKind::Mark, ";", lengthOfMatch(rest(), {"\\\\[@pt]", "\\\\[@mm]", "\\\\[@ex]", "\\\\"}));
        }
        if (!isLetter(peek(1))) return holds(",;:! []()", rest().substr(1, 1)) && peek(1) != '\0' && skip(2);
        size_t length = 1;
        while (isLetter(peek(length)) && peek(length) != '_') ++length;
        const std::string_view command = rest().substr(0, length);
        if (command == "\\begin" || command == "\\end") return environment(command == "\\begin", length);
        if (command == "\\left" || command == "\\right") {
            at_ += length;
            return true;
        }
        if (isOneOf(command, {"\\displaystyle", "\\hline", "\\quad", "\\mathbf", "\\vec", "\\boldsymbol"})) {
            skip(length);
            // A bold name is still that name.
            if (peek() == '{' && isLetter(peek(1)) && peek(2) == '}') add(TokenKind::Word, rest().substr(1, 1), 3);
            return true;
        }
        if (skip(lengthOfMatch(rest(), {"\\phantom{-}", "\\hphantom{-}"}))) return true;
        return take(TokenKind::Word, length);
    }

    bool environment(bool begins, size_t commandLength) {
        constexpr std::string_view inBraces = "abcdefghijklmnopqrstuvwxyzBV*|";
        const auto pastBraces = [&](size_t from) {
            const size_t end = pastAll(rest(), from + 1, inBraces);
            return peek(from) == '{' && peek(end) == '}' ? end + 1 : from;
        };
        size_t length = pastBraces(commandLength);
        const std::string_view name = rest().substr(0, length);
        if (!holdsAny(name, {"matrix", "array"}) || holds(name, "eqn")) return skip(length);
        if (begins && holds(name, "array")) length = pastBraces(length);
        add(begins ? TokenKind::Open : TokenKind::Close, begins ? drawnBracket : "⎦", length);
        latexDepth_ = begins ? latexDepth_ + 1 : std::max(latexDepth_ - 1, 0);
        return true;
    }

    /// Up to the '>' that matches the '<' at `from`, on the same line; or 0.
    [[nodiscard]] size_t lengthOfAngles(size_t from) const {
        constexpr size_t longest = 600;
        int depth = 0;
        for (size_t i = 0; i < longest && peek(from + i) != '\n' && peek(from + i) != '\0'; ++i) {
            if (peek(from + i) == '<') ++depth;
            if (peek(from + i) == '>') --depth;
            if (depth == 0) return i + 1;
        }
        return 0;
    }

    /// Either System.Numerics' vector, or a debugger's name for a base class or for a value that it lacks.
    bool angled() {
        if (peek() == '>' && openAngles_ > 0) {
            --openAngles_;
            return add(TokenKind::Close, ">", 1);
        }
        const size_t length = peek() == '<' ? lengthOfAngles(0) : 0;
        if (length == 0) return false;
        const std::string_view inner = rest().substr(1, length - 2);
        if (isTypeName(inner)) return take(TokenKind::Word, length);
        if (inner.find_first_not_of("0123456789+-.,;eE NaInfity∞−\u00A0\u202F") != std::string_view::npos) return false;
        ++openAngles_;
        return take(TokenKind::Open, 1);
    }

    /// "[0] =", and "[0,1] =" for an entry of a matrix.
    bool index() {
        if (lengthOfMatch(rest(), {"[@]~=", "[@]:", "[@,@] ="}) == 0) return false;
        return take(TokenKind::Word, rest().find(']') + 1);
    }

    [[nodiscard]] size_t lengthOfSpecialNumber() const {
        if (rest().starts_with("1.#"))
            return pastAll(rest(), pastAll(rest(), 3, "ADFINQS"), decimalDigits); // Microsoft's older 1.#INF00.
        if (!holds("nNiI", rest().substr(0, 1))) return 0;
        size_t length = lengthOfMatch(lowercase(rest().substr(0, 9)), {"infinity", "inf", "nan(ind)", "nan"});
        if (length > 0 && rest().substr(length).starts_with("(0x")) {
            const size_t end = pastAll(rest(), length + 3, "0123456789abcdef");
            if (peek(end) == ')') length = end + 1;
        }
        const bool isName =
            isLetter(peek(length)) || isNumeral(peek(length)) || lengthOfMatch(rest().substr(length), {"~=", ":"}) > 0;
        return isName ? 0 : length;
    }

    bool number() {
        if (const size_t length = lengthOfSpecialNumber()) {
            ++numbersInRow_;
            return add(TokenKind::Number, holds(lowercase(rest().substr(0, length)), "inf") ? "inf" : "nan", length);
        }
        if (!isNumeral(peek()) && !(peek() == '.' && isNumeral(peek(1)))) return false;
        if (isSpaced_ || !last().is(",")) ++numbersInRow_;
        // TeX takes one digit for an argument that has no braces.
        const bool isSecondArgument = tokens_.size() > 1 && last().isNumber() && tokens_.end()[-2].text == "\\frac";
        if (isSecondArgument || last().text == "\\frac" || (last().text == "\\sqrt" && text_[last().offset] == '\\'))
            return take(TokenKind::Number, 1);
        size_t length = pastAll(rest(), 0, decimalDigits);
        const bool hasPoint = peek(length) == '.' && (peek(length + 1) != '.' || rest().substr(length, 4) == "....");
        if (hasPoint) length = pastAll(rest(), length + 1, decimalDigits);
        const std::string_view after = rest().substr(length);
        size_t suffix = lengthOfMatch(after, {"f32", "f64", "_f32", "_f64"});
        if (suffix == 0) {
            length += lengthOfMatch(after, {"e@", "e-@", "e+@", "E@", "E-@", "E+@", "*^@", "*^-@"});
            // Fortran's doubles and Julia's floats have their own letters.
            if (hasPoint) length += lengthOfMatch(after, {"D+@", "D-@", "d@", "d-@", "f@", "f-@"});
            suffix = lengthOfMatch(rest().substr(length), {"f", "F", "u", "U", "L"});
        }
        if (isLetter(peek(length + suffix)) || isNumeral(peek(length + suffix))) suffix = 0;
        return add(TokenKind::Number, rest().substr(0, length), length + suffix);
    }

    /// The end of the identifier at `from`, which is `from` if there is none.
    [[nodiscard]] size_t pastIdentifier(size_t from) const {
        size_t end = from;
        for (size_t after = from; end < text_.size(); end = after) {
            const char32_t c = nextCharacter(text_, after);
            if (c == '\'' || !(end == from ? startsName(c) : continuesName(c))) break;
        }
        return end;
    }

    bool word() {
        size_t length = pastIdentifier(at_) - at_;
        if (length == 0) return false;
        const std::string_view first = rest().substr(0, length);
        if (isOneOf(first, {"row", "col", "Row", "column", "Column"})) {
            const std::string_view after = rest().substr(length);
            if (lengthOfMatch(after, {" #:", " # =", " # ~[", " #\t["}) > 0) {
                take(TokenKind::Word, length + 2);
                return lengthOfMatch(rest(), {":", " ="}) > 0 || add(TokenKind::Mark, "=", 0);
            }
        }
        // Mathematica calls its functions with square brackets.
        const bool takesIndex = !isOneOf(first, {"Sqrt", "Sin", "Cos", "Tan", "Exp", "Log"});
        for (size_t before = 0; before != length;) {
            before = length;
            const std::string_view after = rest().substr(length);
            const size_t joint = lengthOfMatch(after, {"::", "->", "."});
            const size_t angles = after.starts_with('<') ? lengthOfAngles(length) : 0;
            if (joint > 0 && pastIdentifier(at_ + length + joint) > at_ + length + joint)
                length = pastIdentifier(at_ + length + joint) - at_;
            else if (angles > 0 && isTypeName("T" + std::string(after.substr(0, angles)))) length += angles;
            else if (takesIndex) length += lengthOfMatch(after, "[@]");
        }
        return take(TokenKind::Word, length);
    }

    void mark() {
        size_t after = at_;
        nextCharacter(text_, after);
        const std::string_view c = text_.substr(at_, after - at_);
        if (holds("([{", c)) take(TokenKind::Open, c.size());
        else take(holds(")]}", c) ? TokenKind::Close : TokenKind::Mark, c.size());
    }

    std::string_view text_;
    size_t at_ = 0;
    size_t lineStart_ = 0;
    uint32_t line_ = 1;
    bool isSpaced_ = true;
    bool isQuoted_ = false;
    bool lineHasData_ = false;
    int latexDepth_ = 0;
    size_t openAngles_ = 0;
    size_t numbersInRow_ = 0; ///< Since R's last "[1]".
    Span watchedType_;
    std::vector<PrintedToken> tokens_;
};

/// Gives each opening bracket its partner, and makes marks of the brackets that have none.
void pairBrackets(std::vector<PrintedToken>& tokens) {
    constexpr std::array<std::string_view, 5> openers{"(", "[", "{", "<", drawnBracket};
    constexpr std::array<std::string_view, 5> closers{")", "]", "}", ">", "⎦"};
    std::array<std::vector<uint32_t>, 5> open;
    const auto abandonAfter = [&](size_t first) {
        for (std::vector<uint32_t>& stack : open) {
            for (; !stack.empty() && stack.back() >= first; stack.pop_back())
                tokens[stack.back()].kind = TokenKind::Mark;
        }
    };
    for (uint32_t i = 0; i < tokens.size(); ++i) {
        PrintedToken& token = tokens[i];
        if (!token.opens() && token.kind != TokenKind::Close) continue;
        const auto& spellings = token.opens() ? openers : closers;
        auto& stack = open.at(static_cast<size_t>(std::ranges::find(spellings, token.text) - spellings.begin()));
        if (token.opens()) {
            stack.push_back(i);
        } else if (stack.empty()) {
            token.kind = TokenKind::Mark;
        } else {
            const uint32_t opener = stack.back();
            stack.pop_back();
            tokens[opener].partner = i;
            abandonAfter(opener);
        }
    }
    abandonAfter(0);
}

} // namespace
} // namespace printed

std::string PrintedToken::digits() const {
    if (text == "nan" || text == "inf") return std::string(text);
    std::string result;
    for (size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        // A bare point says nothing of how exact the number is.
        if (c == decimalMark && printed::lengthOfMatch(text.substr(i + 1), {"#", "}#"}) > 0) result += '.';
        else if (printed::isNumeral(c) || c == '+' || c == '-' || c == 'E') result += c;
        else if (printed::isLetter(c) || c == '^') result += 'e';
    }
    return result;
}

std::vector<PrintedToken> tokenizePrinted(std::string_view text) {
    std::vector<PrintedToken> tokens = printed::Tokenizer(text).run();
    printed::pairBrackets(tokens);
    if (printed::joinAtCommas(tokens)) printed::pairBrackets(tokens);
    return tokens;
}

} // namespace vecscope
