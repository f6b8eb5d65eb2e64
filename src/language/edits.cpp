#include "language/edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>
#include <utility>

namespace vecscope {

std::string applied(std::string_view text, std::vector<Edit> edits) {
    std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return edit.span.begin; });
    std::string result;
    size_t copied = 0;
    for (const Edit& edit : edits) {
        result += text.substr(copied, edit.span.begin - copied);
        result += edit.replacement;
        copied = edit.span.end;
    }
    return result += text.substr(copied);
}

std::string shortLiteral(double x, double resolution) {
    const int place = std::clamp(static_cast<int>(std::floor(std::log10(resolution) + 1e-9)), -300, 300);
    const std::string digits = fmt::format("{:.0f}e{}", x / std::pow(10.0, place), place);
    return fmt::format("{}", numberValue(digits) + 0.0);
}

Edit numberEdit(std::string_view text, Span span, double x, double resolution) {
    std::string literal = shortLiteral(x, resolution);
    const char last = text[span.end - 1];
    if (last == 'f' || last == 'F')
        literal += fmt::format("{}{}", literal.find_first_of(".e") == std::string::npos ? ".0" : "", last);
    // -2^2 would negate the power, not its base.
    const Token next = Lexer(text, span.end).next();
    if (x < 0 && (next.is("^") || next.kind == Token::Kind::Superscript)) literal = "(" + literal + ")";
    return {span, literal};
}

Edit styleEdit(const SourceLine& line, std::string_view key, std::string_view value) {
    const Statement& statement = *line.statement;
    const auto at = [&](Span span, std::string replacement) {
        return Edit{span.shifted(line.offset), std::move(replacement)};
    };
    const size_t end = statement.text.size();
    if (!statement.styleSpan) return at({end, end}, value.empty() ? "" : fmt::format(" {{{}: {}}}", key, value));

    // An entry runs from its key to the last token before the next key or the closing brace.
    const auto& style = statement.style;
    const auto endOf = [&](size_t i) {
        const size_t limit = i + 1 < style.size() ? style[i + 1].roleSpan.begin : statement.styleSpan->end - 1;
        Lexer lexer(std::string_view(statement.text).substr(0, limit), style[i].span.end);
        size_t last = style[i].span.end;
        for (Token token = lexer.next(); token.kind != Token::Kind::End; token = lexer.next())
            last = token.closes() ? token.span.end : last;
        return last;
    };
    const auto index = static_cast<size_t>(std::ranges::find(style, key, &Expr::role) - style.begin());
    if (index == style.size()) {
        const size_t after = style.empty() ? statement.styleSpan->begin + 1 : endOf(index - 1);
        return at({after, after}, value.empty() ? "" : fmt::format("{}{}: {}", style.empty() ? "" : ", ", key, value));
    }
    if (!value.empty()) return at({style[index].roleSpan.end, endOf(index)}, fmt::format(": {}", value));
    if (index > 0) return at({endOf(index - 1), endOf(index)}, "");
    if (style.size() > 1) return at({style[0].roleSpan.begin, style[1].roleSpan.begin}, "");
    if (!statement.value) return at(*statement.styleSpan, "{}");
    return at({statement.text.find_last_not_of(" \t", statement.styleSpan->begin - 1) + 1, statement.styleSpan->end},
              "");
}

Edit removal(const SourceLine& line) {
    const std::string_view text = line.source->text;
    Span span = line.span();
    Lexer lexer(text, span.end);
    Token next = lexer.next();
    if (next.is(";")) {
        span.end = next.span.end;
        next = lexer.next();
    }
    if (next.kind == Token::Kind::Comment) next = lexer.next();
    const size_t lineBegin = span.begin == 0 ? 0 : text.rfind('\n', span.begin - 1) + 1;
    const bool alone = Lexer(text, lineBegin).next().span.begin == span.begin &&
                       (next.kind == Token::Kind::LineEnd || next.kind == Token::Kind::End);
    return {alone ? Span{lineBegin == 0 ? span.begin : lineBegin, next.span.end} : span, ""};
}

Edit addition(std::string_view text, std::string_view lines) {
    const std::string_view lineEnd = text.find("\r\n") != std::string_view::npos ? "\r\n" : "\n";
    std::string added(text.empty() || text.ends_with('\n') ? "" : lineEnd);
    for (const char c : lines) added += c == '\n' ? lineEnd : std::string_view(&c, 1);
    if (!lines.ends_with('\n')) added += lineEnd;
    return {{text.size(), text.size()}, added};
}

std::string unusedName(std::string_view text, std::string_view wanted) {
    std::unordered_set<std::string_view> used;
    Lexer lexer(text);
    for (Token token = lexer.next(), next = lexer.next(); token.kind != Token::Kind::End;
         token = std::exchange(next, lexer.next())) {
        if (token.kind == Token::Kind::Name && token.text.starts_with(wanted) && !next.is("(") && !next.is(":"))
            used.insert(token.text);
    }
    std::string name(wanted);
    for (int number = 2; used.contains(name); ++number) name = fmt::format("{}{}", wanted, number);
    return name;
}

std::string quotedText(std::string_view text) {
    std::string result = "\"";
    for (const char c : text) {
        if (c == '"') result += '\\';
        result += c == '\n' || c == '\r' ? ' ' : c;
    }
    // A backslash before the closing quote would swallow it.
    return result + (text.ends_with('\\') ? " \"" : "\"");
}

} // namespace vecscope
