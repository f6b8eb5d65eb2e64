#include "text/markup.hpp"

#include "base/tex_symbols.hpp"
#include "base/unicode.hpp"
#include "text/math_alphabets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace vecscope {
namespace {

using NodeKind = MathNode::Kind;

/// Parts a label into words and math, and reads the escapes in its words.
class MarkupReader {
public:
    explicit MarkupReader(std::string_view markup) : markup_(markup) {
        while (at_ < markup_.size()) {
            if (markup_[at_] == '$') readDollar();
            else if (markup_[at_] == '\\') readBackslash();
            else words() += markup_[at_++];
        }
    }

    std::vector<MarkupPiece> pieces;
    std::optional<MarkupProblem> problem; ///< The first one outside the math.

private:
    static constexpr auto npos = std::string_view::npos;

    std::string& words() {
        if (pieces.empty() || pieces.back().isMath) pieces.emplace_back();
        return pieces.back().text;
    }

    void complain(MarkupProblem found) {
        if (!problem) problem = std::move(found);
    }

    [[nodiscard]] bool isDigitAt(size_t at) const {
        return at < markup_.size() && markup_[at] >= '0' && markup_[at] <= '9';
    }

    void readDollar() {
        size_t closing = at_ + 1;
        while (closing < markup_.size() && markup_[closing] != '$') closing += markup_[closing] == '\\' ? 2 : 1;
        if (closing >= markup_.size()) {
            // A price, as in "$5" or "cost ($)", means what it shows.
            const size_t after = markup_.find_first_not_of("0123456789.,", at_ + 1);
            const bool isPrice = isDigitAt(at_ + 1) ? after == npos || markup_[after] == ' ' || markup_[after] == ')'
                                                    : markup_.substr(at_).starts_with("$)");
            if (!isPrice || markup_.find_first_of("^_", at_) != npos)
                complain({"this $ has no partner, so nothing after it is set as math",
                          "close the math with another $, or write \\$ for a dollar", "$"});
            words() += markup_[at_++];
            return;
        }
        if (closing == at_ + 1) complain({"$$ does not open math here", "write one $ on each side", "$$"});
        if (isDigitAt(at_ + 1) && isDigitAt(closing + 1))
            complain({"what stands between these two prices is set as math", "write \\$ for a dollar"});
        pieces.push_back({std::string(markup_.substr(at_ + 1, closing - at_ - 1)), true});
        at_ = closing + 1;
    }

    void breakLine(size_t length) {
        words().erase(words().find_last_not_of(' ') + 1) += '\n';
        at_ = std::min(markup_.find_first_not_of(' ', at_ + length), markup_.size());
    }

    void readBackslash() {
        const std::string_view rest = markup_.substr(at_ + 1);
        size_t letters = 0;
        while (letters < rest.size() && isLatinLetter(static_cast<unsigned char>(rest[letters]))) ++letters;
        const std::string_view name = rest.substr(0, std::max<size_t>(letters, 1));
        const bool isCommand =
            std::ranges::count(texSymbols(), name, &TexSymbol::command) > 0 || isWordIn(name, " not neg norm ");
        if (name == "\\" || name == "newline") return breakLine(1 + name.size());
        if (name.starts_with('n') && !isCommand) return breakLine(2);
        if (isWordIn(name, " $ { } % & _ # ")) {
            words() += name;
            at_ += 2;
            return;
        }
        if (letters > 0 || isWordIn(name, " ( [ , ; : ! ' ` ^ ~ ")) {
            const std::string typed = "\\" + std::string(name);
            std::string suggestion = "put TeX between $ and $";
            if (name == "val") suggestion = "its braces must hold an expression";
            if (name.starts_with('n')) suggestion = "put it between $ and $; for a new line, put a space after \\n";
            complain({fmt::format("{} stands outside math, and is shown as it is", shortened(typed, 20)), suggestion,
                      typed});
        }
        words() += markup_[at_++];
    }

    std::string_view markup_;
    size_t at_ = 0;
};

/// Splits words so that each lone letter becomes math. "a" and "I" before a word are English, though.
void appendWords(std::vector<MarkupPiece>& pieces, std::string_view text) {
    size_t copied = 0;
    for (size_t at = 0; at < text.size();) {
        const size_t begin = at;
        const char32_t first = nextCharacter(text, at);
        if (!continuesName(first)) continue;
        bool isLone = isLatinLetter(first) || isGreekLetter(first);
        for (size_t after = at; at < text.size(); at = after) {
            const char32_t next = nextCharacter(text, after);
            if (!continuesName(next)) break;
            isLone = isLone && (lowered(next) != 0 || raised(next) != 0);
        }
        const std::string_view rest = text.substr(at);
        const bool beforeWord = rest.size() > 2 && rest[0] == ' ' &&
                                isLatinLetter(static_cast<unsigned char>(rest[1])) &&
                                isLatinLetter(static_cast<unsigned char>(rest[2]));
        const bool beforeVerb = beforeWord && isWordIn(rest.substr(1, rest.find(' ', 1) - 1),
                                                       " and or is onto on to from along across has in ");
        if (!isLone || ((first == 'a' || first == 'A' || first == 'I') && beforeWord && !beforeVerb)) continue;
        pieces.push_back({std::string(text.substr(copied, begin - copied)), false});
        pieces.push_back({std::string(text.substr(begin, at - begin)), true});
        copied = at;
    }
    pieces.push_back({std::string(text.substr(copied)), false});
}

void appendPlain(const MathNode& node, std::string& text) {
    if (node.kind == NodeKind::Root) {
        if (node.children.size() > 1) appendPlain(node.children[1], text);
        return appendPlain(node.children[0], text += "√");
    }
    if (node.kind == NodeKind::Symbol || (node.kind == NodeKind::Fenced && node.symbol != 0))
        text += encoded(node.symbol);
    text += node.text;
    for (const MathNode& child : node.children) {
        const bool isFirst = &child == node.children.data();
        if (!isFirst && node.kind == NodeKind::Fraction) text += "/";
        if (!isFirst && node.kind == NodeKind::Table) {
            const auto cell = static_cast<size_t>(&child - node.children.data());
            text += node.columns > 1 && cell % node.columns == 0 ? "; " : ", ";
        }
        appendPlain(child, text);
    }
    if (node.closing != 0) text += encoded(node.closing);
}

} // namespace

std::vector<MarkupPiece> splitMarkup(std::string_view markup, bool lettersAreMath) {
    MarkupReader reader(markup);
    std::vector<MarkupPiece> pieces;
    for (MarkupPiece& piece : reader.pieces) {
        if (lettersAreMath && !piece.isMath) appendWords(pieces, piece.text);
        else pieces.push_back(std::move(piece));
    }
    std::erase_if(pieces, [](const MarkupPiece& piece) { return piece.text.empty(); });
    return pieces;
}

std::optional<MarkupProblem> markupProblem(std::string_view markup) {
    const MarkupReader reader(markup);
    if (reader.problem) return reader.problem;
    for (const MarkupPiece& piece : reader.pieces) {
        if (auto problem = piece.isMath ? parseMath(piece.text).problem : std::nullopt) {
            problem->message.insert(0, "in this math, ");
            return problem;
        }
    }
    return std::nullopt;
}

std::string plainMarkup(std::string_view markup) {
    std::string text;
    for (const MarkupPiece& piece : splitMarkup(markup, false)) {
        if (piece.isMath) appendPlain(parseMath("\\mathrm{" + piece.text + "}").root, text);
        else text += piece.text;
    }
    std::ranges::replace(text, '\n', ' ');
    return printable(text);
}

} // namespace vecscope
