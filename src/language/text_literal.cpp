// Quoted texts, and the live values within those that a picture shows.
#include "base/unicode.hpp"
#include "language/expression_parser.hpp"

#include <utility>

namespace vecscope {
namespace {

Expr textNode(Span span, std::string text) {
    return {.kind = Expr::Kind::Text, .span = span, .textSpan = span, .text = std::move(text)};
}

/// Whether it is a number's format: an optional "+", an optional point with one or two digits, and f, e, g or %.
bool isNumberFormat(std::string_view format) {
    if (format.starts_with('+')) format.remove_prefix(1);
    if (format.starts_with('.')) {
        const size_t end = format.find_first_not_of("0123456789", 1);
        if (end != 2 && end != 3) return false;
        format.remove_prefix(end);
    }
    return format == "f" || format == "e" || format == "g" || format == "%";
}

} // namespace

/// The expression in the braces that open at `open`, with any format as its role. None where they hold something else.
std::optional<Expr> ExpressionParser::liveValue(size_t open, size_t limit) const {
    const size_t closing = text_.substr(0, limit).find_first_of("{}", open + 1);
    if (closing == std::string_view::npos || text_[closing] != '}') return std::nullopt;
    const std::string_view inside = text_.substr(open + 1, closing - open - 1);
    const size_t colon = inside.rfind(':');
    const bool hasFormat = colon != std::string_view::npos && isNumberFormat(trimmed(inside.substr(colon + 1)));
    try {
        ExpressionParser inner(text_.substr(0, hasFormat ? open + 1 + colon : closing), open + 1, depth_ + 1, context_);
        Expr value = inner.expression();
        value.role = hasFormat ? std::string(trimmed(inside.substr(colon + 1))) : "";
        value.roleSpan = {open, closing + 1};
        if (inner.current().kind == Token::Kind::End) return value;
    } catch (const Problem&) {
        return std::nullopt;
    }
    return std::nullopt;
}

Expr ExpressionParser::textLiteral() {
    const Token token = advance();
    if (!isValidUtf8(token.text))
        throw Problem{token.span, "this is not UTF-8 text", "save the file with the encoding UTF-8"};
    size_t offset = token.span.begin;
    nextCharacter(text_, offset);
    const size_t end = startOfCharacter(text_, token.span.end - 1);

    Expr result{.kind = Expr::Kind::Template, .span = token.span, .textSpan = token.span};
    std::string piece;
    const auto addPart = [&](Expr part) {
        result.children.push_back(textNode(token.span, std::exchange(piece, {})));
        result.children.push_back(std::move(part));
    };
    bool inMath = false;
    while (offset < end) {
        const std::string_view rest = text_.substr(offset, end - offset);
        const bool isVal = rest.starts_with("\\val{");
        const bool opensValue = inLabel_ && (isVal || (rest[0] == '{' && !inMath));
        const bool isDoubledBrace = inLabel_ && !inMath && (rest.starts_with("{{") || rest.starts_with("}}"));
        if (auto live = opensValue ? liveValue(isVal ? offset + 4 : offset, end) : std::nullopt) {
            offset = live->roleSpan.end;
            live->inMath = inMath;
            addPart(std::move(*live));
        } else if (rest.starts_with("\\\"") || isDoubledBrace) {
            piece += rest[1];
            offset += 2;
        } else if (opensValue && !isVal) {
            // Braces that hold no expression are shown as they are, and marked so that the figure can say so.
            const size_t next = rest.find_first_of("{}", 1);
            const size_t length = next != std::string_view::npos && rest[next] == '}' ? next + 1 : 1;
            Expr brace = textNode({offset, offset + length}, "{");
            brace.isUnreadBrace = true;
            addPart(std::move(brace));
            ++offset;
        } else {
            // An escaped character is the typesetter's business, and opens neither math nor a live value.
            const bool isEscape = rest.starts_with("\\$") || rest.starts_with("\\{") ||
                                  (rest.starts_with("\\\\") && !rest.starts_with("\\\\\""));
            if (rest[0] == '$') inMath = !inMath && rest.find('$', 1) != std::string_view::npos;
            piece += rest.substr(0, isEscape ? 2 : 1);
            offset += isEscape ? 2 : 1;
        }
    }
    if (result.children.empty()) return textNode(token.span, piece);
    result.children.push_back(textNode(token.span, piece));
    return result;
}

} // namespace vecscope
