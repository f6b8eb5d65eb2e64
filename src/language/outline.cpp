#include "language/outline.hpp"

#include <algorithm>

namespace vecscope {
namespace {

using StatementKind = Statement::Kind;

/// The words before the name in a pasted C++ or GLSL declaration.
bool isTypeWord(std::string_view word) {
    const std::string_view bare =
        word.substr(word.size() > 4 && std::string_view("diuf").find(word[0]) != std::string_view::npos ? 1 : 0);
    const bool isGlsl =
        (bare.starts_with("vec") || bare.starts_with("mat")) && bare.size() > 3 && bare[3] >= '2' && bare[3] <= '4';
    return isGlsl || bare == "quat" || word == "const" || word == "constexpr" || word == "static" || word == "auto" ||
           word == "float" || word == "double" || word == "int" || word == "bool";
}

/// Also the ax of ax + by = c, which then gets the advice to write a x.
bool endsInCoordinate(std::string_view name) {
    return isMadeOfCoordinates(name) || (name.size() == 2 && isCoordinate(name.substr(1)));
}

bool endsStatement(const Token& token) {
    return token.kind == Token::Kind::End || token.kind == Token::Kind::FrameBreak;
}

/// Whether the rest of the line has a '=' outside all brackets, and a coordinate.
bool equationFollows(std::string_view text, size_t start) {
    // Most lines have no '=', and a line of data may be long.
    constexpr size_t longestEquation = 20'000;
    Lexer lexer(text.substr(0, start + longestEquation), start);
    size_t depth = 0;
    bool hasEquals = false;
    bool hasCoordinate = false;
    bool isField = false;
    for (Token token = lexer.next(); !endsStatement(token); token = lexer.next()) {
        if (token.kind == Token::Kind::LineEnd || (depth == 0 && (token.is(";") || token.is("{") || token.closes())))
            break;
        if (token.opens()) ++depth;
        if (token.closes()) --depth;
        hasEquals = hasEquals || (depth == 0 && token.is("="));
        hasCoordinate = hasCoordinate || (token.kind == Token::Kind::Name && !isField && endsInCoordinate(token.text));
        if (hasEquals && hasCoordinate) return true;
        isField = token.is(".");
    }
    return false;
}

/// Whether the line that begins here cannot be the rest of an open bracket.
bool startsAfresh(std::string_view text, size_t at) {
    if (at >= text.size() || text[at] == ' ' || text[at] == '\t') return false;
    const StatementKind kind = headingAt(text, at).kind;
    return kind != StatementKind::Expression;
}

} // namespace

Heading headingAt(std::string_view text, size_t start) {
    Lexer lexer(text, start);
    Token name = lexer.next();
    Token next = name.kind == Token::Kind::Name ? lexer.next() : Token{};
    if (name.isWord("include") && (next.kind == Token::Kind::Text || next.kind == Token::Kind::OpenText))
        return {StatementKind::Include, {}, next.span.begin};
    if (name.isWord("figure") && next.is("{")) return {StatementKind::Figure, {}, next.span.begin};
    if (name.isWord("view") && next.is("{")) return {StatementKind::View, {}, next.span.begin};
    if (name.isWord("view") && next.kind == Token::Kind::Name) {
        if (const Token brace = Lexer(lexer).next(); brace.is("{"))
            return {StatementKind::View, next.span, brace.span.begin};
    }
    while ((name.isWord("glm") && next.is("::")) || (isTypeWord(name.text) && next.kind == Token::Kind::Name)) {
        name = next.is("::") ? lexer.next() : next;
        next = lexer.next();
    }
    if (name.kind != Token::Kind::Name) return {StatementKind::Expression, {}, start, equationFollows(text, start)};
    if (next.is(":")) {
        if (!equationFollows(text, next.span.end)) return {StatementKind::Expression, {}, start};
        return {StatementKind::Definition, name.span, next.span.end, true};
    }
    // An assignment to a part, as in x[0] = 1, is no equation.
    if (next.is("[") || next.is(".")) return {StatementKind::Expression, {}, start};
    if (next.is("=")) return {StatementKind::Definition, name.span, next.span.end};
    if (next.is("(")) {
        do next = lexer.next();
        while (next.kind == Token::Kind::Name || next.is(","));
        if (const Token equals = next.is(")") ? lexer.next() : Token{}; equals.is("="))
            return {StatementKind::Function, name.span, equals.span.end};
    }
    return {StatementKind::Expression, {}, start, equationFollows(text, start)};
}

void Outline::add(std::string_view text, const Entry& entry) {
    const Heading heading = headingAt(text.substr(0, entry.span.end), entry.span.begin);
    lastKey_.clear();
    if (heading.kind != StatementKind::Expression && heading.kind != StatementKind::Include) {
        lastKey_ += static_cast<char>('0' + static_cast<int>(heading.kind));
        lastKey_ += heading.name.in(text);
    }
    entriesByKey_[lastKey_].push_back(entries_.size());
    entries_.push_back(entry);
}

void Outline::extend(std::string_view text) {
    if (lastIsOpen_) {
        scanned_ = entries_.back().span.begin;
        line_ = entries_.back().line;
        entries_.pop_back();
        entriesByKey_[lastKey_].pop_back();
    }
    if (std::min(text.find("\n---", scanned_), text.size()) - scanned_ > largestSceneBytes) {
        // It is going to be refused, so it need not be read.
        add(text, {{scanned_, text.size()}, line_, breaks_});
        lastIsOpen_ = false;
        scanned_ = text.size();
    }
    Lexer lexer(text, scanned_);
    std::optional<Entry> open;
    size_t depth = 0;
    for (Token token = lexer.next();; token = lexer.next()) {
        const bool atLineEnd = token.kind == Token::Kind::LineEnd;
        if (endsStatement(token) || (depth == 0 && token.is(";")) ||
            (atLineEnd && (depth == 0 || startsAfresh(text, token.span.end)))) {
            lastIsOpen_ = open && token.kind == Token::Kind::End;
            if (open) add(text, *open);
            open.reset();
            depth = 0;
        } else if (!atLineEnd && token.kind != Token::Kind::Comment) {
            if (!open) open = Entry{token.span, line_, breaks_};
            open->span.end = token.span.end;
            if (token.opens()) ++depth;
            if (token.closes() && depth > 0) --depth;
        }
        if (token.kind == Token::Kind::End) break;
        if (token.kind == Token::Kind::FrameBreak) ++breaks_;
        if (atLineEnd) ++line_;
    }
    scanned_ = text.size();
}

size_t Outline::frameCount() const { return std::max(breaks_, entries_.empty() ? 1 : entries_.back().frame + 1); }

std::vector<Outline::Entry> Outline::entriesOf(size_t frame) const {
    if (breaks_ == 0) return entries_;
    std::vector<size_t> chosen;
    for (const auto& [key, indices] : entriesByKey_) {
        const auto frameOf = [&](size_t index) { return entries_[index].frame; };
        const auto take = [&, &all = indices](size_t from) {
            chosen.insert(chosen.end(), std::ranges::lower_bound(all, from, {}, frameOf),
                          std::ranges::upper_bound(all, from, {}, frameOf));
        };
        const auto later = std::ranges::upper_bound(indices, frame, {}, frameOf);
        if (key.empty()) {
            take(0);
            if (frame > 0) take(frame);
        } else if (later != indices.begin()) {
            take(frameOf(*(later - 1)));
        }
    }
    std::ranges::sort(chosen);
    std::vector<Entry> result;
    for (const size_t index : chosen) result.push_back(entries_[index]);
    return result;
}

} // namespace vecscope
