#include "ui/editor/text_rows.hpp"

#include "base/unicode.hpp"

#include <algorithm>

namespace vecscope {
namespace {

size_t cellsOf(char32_t c) {
    constexpr char32_t orderMark = 0xFEFF;
    if (c == '\t') return 4;
    if (c == orderMark) return 0;
    return isWide(c) ? 2 : 1;
}

} // namespace

Span lineAround(std::string_view text, size_t offset) {
    const size_t begin = offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
    const size_t end = std::min(text.find('\n', offset), text.size());
    return {begin, end > begin && end < text.size() && text[end - 1] == '\r' ? end - 1 : end};
}

size_t columnsOf(std::string_view line) {
    size_t columns = 0;
    for (size_t at = 0; at < line.size();) columns += cellsOf(nextCharacter(line, at));
    return columns;
}

TextRows::TextRows(std::string_view text, size_t columns) : text_(text), columns_(columns) {
    for (size_t begin = 0, line = 0; begin <= text.size(); ++line) {
        addLine(lineAround(text, begin), line);
        begin = std::min(text.find('\n', begin), text.size()) + 1;
    }
}

void TextRows::addLine(Span span, size_t line) {
    rows_.push_back({span.begin, line});
    // Only a tab takes more cells than bytes, so most lines need no measuring.
    if (columns_ == unwrapped || (span.size() <= columns_ && span.in(text_).find('\t') == std::string_view::npos))
        return;
    size_t used = 0;
    size_t lastBreak = span.begin;
    for (size_t at = span.begin; at < span.end;) {
        size_t next = at;
        const char32_t c = nextCharacter(text_, next);
        used += cellsOf(c);
        // One space may hang over the edge, so that the next row does not start with it.
        if (used > columns_ + (c == ' ' ? 1 : 0) && at > rows_.back().begin) {
            if (lastBreak > rows_.back().begin) at = lastBreak;
            rows_.push_back({at, line});
            used = indent;
            continue;
        }
        if (c == ' ' || (c == ',' && !text_.substr(next).starts_with(' '))) lastBreak = next;
        at = next;
    }
}

Span TextRows::span(size_t row) const {
    const size_t begin = rows_[row].begin;
    if (continues(row + 1)) return {begin, rows_[row + 1].begin};
    if (row + 1 == count()) return {begin, text_.size()};
    const size_t end = rows_[row + 1].begin - 1;
    return {begin, end > begin && text_[end - 1] == '\r' ? end - 1 : end};
}

size_t TextRows::rowOf(size_t offset) const {
    return static_cast<size_t>(std::ranges::upper_bound(rows_, offset, {}, &Row::begin) - rows_.begin()) - 1;
}

size_t TextRows::columnOf(size_t row, size_t offset) const {
    const Span whole = span(row);
    return (continues(row) ? indent : 0) +
           columnsOf(Span{whole.begin, std::clamp(offset, whole.begin, whole.end)}.in(text_));
}

size_t TextRows::offsetAt(size_t row, size_t column) const {
    const Span whole = span(row);
    size_t at = whole.begin;
    for (size_t reached = continues(row) ? indent : 0, next = at; at < whole.end; at = next) {
        reached += cellsOf(nextCharacter(text_, next));
        if (reached > column || (next == whole.end && continues(row + 1))) break;
    }
    return at;
}

} // namespace vecscope
