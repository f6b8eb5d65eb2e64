#include "language/diagnostic.hpp"

#include "base/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vecscope {
namespace {

/// Room on a terminal for the text, keeping tabs so that the caret lines up.
std::string blanksUnder(std::string_view text, char fill) {
    std::string result;
    for (size_t at = 0; at < text.size();) {
        const char32_t c = nextCharacter(text, at);
        result.append(isWide(c) ? 2 : 1, c == '\t' && fill == ' ' ? '\t' : fill);
    }
    return result;
}

} // namespace

Diagnostic locate(const Problem& problem, const Source& source, size_t offset, size_t lineAtOffset) {
    constexpr size_t context = 80;
    const std::string_view text = source.text;
    Diagnostic result{problem, source.name, 0, 0, {}, {}};
    result.span = {std::min(problem.span.begin + offset, text.size()),
                   std::min(problem.span.end + offset, text.size())};
    const size_t at = result.span.begin;
    result.line = lineAtOffset + static_cast<size_t>(std::count(text.begin() + offset, text.begin() + at, '\n'));

    size_t lineBegin = at == 0 ? 0 : text.find_last_of("\r\n", at - 1) + 1;
    if (lineBegin == 0 && at >= byteOrderMark.size() && text.starts_with(byteOrderMark))
        lineBegin = byteOrderMark.size();
    result.column = 1 + characterCount(text.substr(lineBegin, at - lineBegin));

    const size_t begin = startOfCharacter(text, std::max(lineBegin + context, at) - context);
    const size_t end = std::min(text.substr(0, at + context).find_first_of("\r\n", at),
                                startOfCharacter(text, std::min(at + context, text.size())));
    result.excerpt = printable(text.substr(begin, end - begin));
    result.caret = blanksUnder(text.substr(begin, at - begin), ' ');
    const std::string marked = blanksUnder(text.substr(at, std::min(result.span.end, end) - at), '~');
    result.caret += "^" + marked.substr(std::min<size_t>(1, marked.size()));
    result.message = printable(result.message);
    result.suggestion = printable(result.suggestion);
    return result;
}

std::string describe(const Diagnostic& diagnostic, bool colored) {
    const bool isError = diagnostic.severity == Severity::Error;
    const std::string_view redOrMagenta = isError ? "\x1b[1;31m" : "\x1b[1;35m";
    const std::string_view tint = colored ? redOrMagenta : "";
    const std::string_view plain = colored ? "\x1b[0m" : "";
    std::string text = fmt::format("{}:{}:{}: {}{}:{} {}\n  {}\n  {}{}{}\n", diagnostic.file, diagnostic.line,
                                   diagnostic.column, tint, isError ? "error" : "warning", plain, diagnostic.message,
                                   diagnostic.excerpt, tint, diagnostic.caret, plain);
    if (!diagnostic.suggestion.empty()) text += fmt::format("  {}\n", diagnostic.suggestion);
    return text;
}

} // namespace vecscope
