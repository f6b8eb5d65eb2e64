#include "text/mathml.hpp"

#include "base/unicode.hpp"
#include "text/markup.hpp"
#include "text/math_alphabets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

namespace vecscope {
namespace {

std::string elementOf(const MathNode& node);

std::string textOf(char32_t character) { return escapedMarkup(encoded(character)); }

bool isDigitNode(const MathNode& node) {
    return node.kind == MathNode::Kind::Symbol && node.symbol >= '0' && node.symbol <= '9';
}

/// How many of the first nodes spell one number. TeX has each digit for itself, but "2.5" must be read as one word.
size_t lengthOfNumber(std::span<const MathNode> nodes) {
    size_t length = 0;
    const auto isPointAt = [&](size_t i) {
        return i > 0 && i + 1 < nodes.size() && nodes[i].symbol == '.' && isDigitNode(nodes[i + 1]);
    };
    while (length < nodes.size() && (isDigitNode(nodes[length]) || isPointAt(length))) ++length;
    return length;
}

std::string scriptedElement(const std::string& base, const MathNode& scripts) {
    const MathNode& low = scripts.children[1];
    const MathNode& high = scripts.children[2];
    if (high.children.empty()) return fmt::format("<msub>{}{}</msub>", base, elementOf(low));
    if (low.children.empty()) return fmt::format("<msup>{}{}</msup>", base, elementOf(high));
    return fmt::format("<msubsup>{}{}{}</msubsup>", base, elementOf(low), elementOf(high));
}

/// Whether a sign that comes next is the sign of a term, as in "= −2", and not an operator between two.
bool isBeforeTerm(const MathNode& node) {
    return node.role != MathNode::Role::Ordinary && node.role != MathNode::Role::Closing;
}

std::string binaryElement(const MathNode& node, bool isSign) {
    return fmt::format(R"(<mo form="{}">{}</mo>)", isSign ? "prefix" : "infix", textOf(node.symbol));
}

bool isBinarySymbol(const MathNode& node) {
    return node.kind == MathNode::Kind::Symbol && node.role == MathNode::Role::Binary;
}

/// `startsTerm` is false for nodes that go on with a formula after its last term.
std::string elementsOf(std::span<const MathNode> nodes, bool startsTerm = true) {
    std::string result;
    while (!nodes.empty()) {
        size_t used = lengthOfNumber(nodes);
        const MathNode& first = nodes.front();
        if (used > 0) {
            std::string digits;
            for (const MathNode& digit : nodes.first(used)) digits += textOf(digit.symbol);
            // In 10^3, TeX hangs the script on the last digit alone.
            const bool hasPoint = used + 1 < nodes.size() && nodes[used].symbol == '.';
            const size_t next = used + (hasPoint ? 1 : 0);
            if (next < nodes.size() && nodes[next].kind == MathNode::Kind::Scripts &&
                isDigitNode(nodes[next].children[0])) {
                digits += (hasPoint ? "." : "") + textOf(nodes[next].children[0].symbol);
                result += scriptedElement("<mn>" + digits + "</mn>", nodes[next]);
                used = next + 1;
            } else {
                result += "<mn>" + digits + "</mn>";
            }
        } else {
            const bool isFunction = first.role == MathNode::Role::Function;
            if (isFunction && !startsTerm) result += R"(<mspace width="0.167em"></mspace>)";
            result += isBinarySymbol(first) ? binaryElement(first, startsTerm) : elementOf(first);
            if (isFunction) result += "<mo rspace=\"0.167em\">\u2061</mo>";
            used = 1;
        }
        if (first.kind != MathNode::Kind::Space) startsTerm = isBeforeTerm(first);
        nodes = nodes.subspan(used);
    }
    return result;
}

std::string symbolElement(const MathNode& node) {
    const char32_t c = node.symbol;
    if (isDigitNode(node)) return fmt::format("<mn>{}</mn>", textOf(c));
    // MathML slants a plain letter by itself, and screen readers know plain letters best.
    if (const auto letter = plainLetterOf(c, Alphabet::Italic); letter && *letter != c)
        return fmt::format("<mi>{}</mi>", textOf(*letter));
    if (isLatinLetter(c) || isGreekLetter(c)) return fmt::format(R"(<mi mathvariant="normal">{}</mi>)", textOf(c));
    if (node.role == MathNode::Role::Ordinary && startsName(c)) return fmt::format("<mi>{}</mi>", textOf(c));
    // As in TeX, a bracket grows only after \left or \right, and an ordinary sign such as | has no space beside it.
    const bool isTight = node.role == MathNode::Role::Ordinary;
    return fmt::format(R"(<mo stretchy="false"{}>{}</mo>)", isTight ? R"( lspace="0" rspace="0")" : "", textOf(c));
}

std::string wordsElement(const MathNode& node) {
    std::string text = escapedMarkup(node.text);
    if (node.role == MathNode::Role::Function) return fmt::format(R"(<mi mathvariant="normal">{}</mi>)", text);
    // A browser drops the spaces at the ends of an element.
    replaceAll(text, " ", "\u00A0");
    return fmt::format("<mtext>{}</mtext>", text);
}

/// The tree has combining marks, and MathML wants the same shapes as characters of their own.
char32_t spacingAccentOf(char32_t combining) {
    switch (combining) {
    case U'\u20D7': return U'→';
    case U'\u0302': return U'^';
    case U'\u0303': return U'~';
    case U'\u0307': return U'˙';
    case U'\u0308': return U'¨';
    default: return U'‾';
    }
}

std::string accentElement(const MathNode& node) {
    const bool stretches = node.isWide || node.symbol == 0;
    return fmt::format(R"(<mover accent="true">{}<mo stretchy="{}"{}>{}</mo></mover>)", elementOf(node.children[0]),
                       stretches, node.symbol == U'\u20D7' ? R"( mathsize="70%")" : "",
                       textOf(spacingAccentOf(node.symbol)));
}

bool isTall(const MathNode& node) {
    return node.kind == MathNode::Kind::Table || node.kind == MathNode::Kind::Fraction ||
           std::ranges::any_of(node.children, isTall);
}

/// Chromium gives a bracket that may stretch the width of its largest form, so only those that have to are allowed to.
std::string fencedElement(const MathNode& node) {
    const auto fence = [stretches = isTall(node)](char32_t bracket) {
        return bracket == 0 ? "" : fmt::format(R"(<mo fence="true" stretchy="{}">{}</mo>)", stretches, textOf(bracket));
    };
    return fmt::format("<mrow>{}{}{}</mrow>", fence(node.symbol), elementOf(node.children[0]), fence(node.closing));
}

/// The class of each column's cells: "left", "right" or "center", and "ruled" where a rule stands before it.
std::vector<std::string> columnClassesOf(const MathNode& table) {
    std::vector<std::string> classes;
    std::string ruled;
    for (const char mark : table.alignment) {
        if (mark == '|') ruled = " ruled";
        else if (mark == 'l') classes.push_back("left" + std::exchange(ruled, {}));
        else if (mark == 'r') classes.push_back("right" + std::exchange(ruled, {}));
        else if (mark == 'c') classes.push_back("center" + std::exchange(ruled, {}));
    }
    classes.resize(table.columns, "center");
    return classes;
}

std::string tableElement(const MathNode& table) {
    const std::vector<std::string> classes = columnClassesOf(table);
    std::string result = "<mtable>";
    for (size_t first = 0; first < table.children.size(); first += table.columns) {
        result += "<mtr>";
        for (size_t column = 0; column < table.columns; ++column)
            result +=
                fmt::format(R"(<mtd class="{}">{}</mtd>)", classes[column], elementOf(table.children[first + column]));
        result += "</mtr>";
    }
    return result + "</mtable>";
}

/// Always exactly one element, since scripts, fractions and roots tell their parts by position.
std::string elementOf(const MathNode& node) {
    const auto part = [&](size_t i) { return elementOf(node.children[i]); };
    switch (node.kind) {
    case MathNode::Kind::Symbol: return symbolElement(node);
    case MathNode::Kind::Words: return wordsElement(node);
    case MathNode::Kind::Space: return fmt::format(R"(<mspace width="{}em"></mspace>)", std::max(node.space, 0.0));
    case MathNode::Kind::Scripts: return scriptedElement(part(0), node);
    case MathNode::Kind::Fraction:
        return fmt::format(R"(<mfrac displaystyle="{}">{}{}</mfrac>)", !node.isSmall, part(0), part(1));
    case MathNode::Kind::Root:
        if (node.children.size() == 1) return fmt::format("<msqrt>{}</msqrt>", part(0));
        return fmt::format("<mroot>{}{}</mroot>", part(0), part(1));
    case MathNode::Kind::Accent: return accentElement(node);
    case MathNode::Kind::Fenced: return fencedElement(node);
    case MathNode::Kind::Boxed:
        return fmt::format(R"(<mrow style="border:0.05em solid;padding:0.14em">{}</mrow>)", part(0));
    case MathNode::Kind::Arrow:
        return fmt::format(
            R"(<mover><mo stretchy="true">→</mo><mstyle scriptlevel="0" mathsize="85%">{}</mstyle></mover>)", part(0));
    case MathNode::Kind::Table: return tableElement(node);
    case MathNode::Kind::Row: break;
    }
    const std::string color = node.color ? fmt::format(R"( mathcolor="#{:06x}")", node.color->rgb()) : "";
    return fmt::format("<mrow{}>{}</mrow>", color, elementsOf(node.children));
}

/// Roughly how many characters the node has.
size_t symbolCountOf(const MathNode& node) {
    size_t count = node.kind == MathNode::Kind::Symbol ? 1 : characterCount(node.text);
    for (const MathNode& child : node.children) count += symbolCountOf(child);
    return count;
}

/// How many of the first nodes stay together. A screen reader announces each part, so short ones are avoided.
size_t lengthOfPart(std::span<const MathNode> nodes) {
    constexpr size_t mostSymbolsBeforeOperator = 12;
    constexpr size_t mostSymbolsBeforeRelation = 3;
    size_t symbols = 0;
    for (size_t length = 1; length < nodes.size(); ++length) {
        symbols += symbolCountOf(nodes[length - 1]);
        const MathNode& next = nodes[length];
        const bool isOperator = isBinarySymbol(next) && !isBeforeTerm(nodes[length - 1]);
        if (next.space >= 1) return length;
        if (next.role == MathNode::Role::Relation && symbols > mostSymbolsBeforeRelation) return length;
        if (isOperator && symbols > mostSymbolsBeforeOperator) return length;
    }
    return nodes.size();
}

/// A browser would start a line with the full stop after a formula, so `punctuation` is tied to the last part.
std::string partsOf(std::string_view tex, std::string_view punctuation) {
    const MathNode root = parseMath(tex).root;
    std::string result;
    for (std::span<const MathNode> rest = root.children; !rest.empty();) {
        const size_t length = lengthOfPart(rest);
        const bool isFirst = result.empty();
        const std::string part = "<math>" + elementsOf(rest.first(length), isFirst) + "</math>";
        rest = rest.subspan(length);
        if (!isFirst) result += "<wbr>";
        if (rest.empty() && !punctuation.empty())
            return fmt::format(R"({}<span style="white-space:nowrap">{}{}</span>)", result, part, punctuation);
        result += part;
    }
    return result.append(punctuation);
}

} // namespace

std::string breakableMathMlOfTex(std::string_view tex) { return partsOf(tex, ""); }

std::string mathMlOf(std::string_view markup, bool lettersAreMath) {
    std::vector<MarkupPiece> pieces = splitMarkup(markup, lettersAreMath);
    std::string result;
    for (size_t i = 0; i < pieces.size(); ++i) {
        if (!pieces[i].isMath) {
            std::string words = escapedMarkup(pieces[i].text);
            replaceAll(words, "\n", "<br>");
            result += words;
            continue;
        }
        std::string punctuation;
        if (i + 1 < pieces.size() && !pieces[i + 1].isMath) {
            std::string& next = pieces[i + 1].text;
            punctuation = next.substr(0, next.find_first_not_of(".,:;!?)"));
            next.erase(0, punctuation.size());
        }
        result += partsOf(pieces[i].text, punctuation);
    }
    return result;
}

} // namespace vecscope
