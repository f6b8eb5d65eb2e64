#include "language/bracket_contents.hpp"

namespace vecscope {
namespace {

bool isNameOrNumber(const Token& token) {
    return token.kind == Token::Kind::Number || (token.kind == Token::Kind::Name && !isKeyword(token.text));
}

} // namespace

BracketContents contentsOfBracket(Lexer lexer, bool isThorough) {
    // Each bracket is searched once for every one that encloses it, and a list of data may be very long.
    constexpr size_t mostTokens = 20'000;
    BracketContents contents;
    size_t depth = 0;
    Token previous;
    for (size_t count = 0; count < mostTokens; ++count) {
        const Token token = lexer.next();
        contents.end = token.span.end;
        if (token.kind == Token::Kind::End || (token.closes() && depth == 0)) return contents;
        const bool areValues = isNameOrNumber(previous) && isNameOrNumber(token);
        contents.hasGap = contents.hasGap || (depth == 0 && areValues && token.span.begin > previous.span.end);
        previous = token;
        if (token.opens()) ++depth;
        if (token.closes()) --depth;
        if (depth > 0) continue;
        contents.hasSemicolon = contents.hasSemicolon || token.is(";");
        contents.hasComma = contents.hasComma || token.is(",");
        contents.hasFor = contents.hasFor || token.isWord("for");
        if (contents.hasComma && !isThorough) return contents;
    }
    // A first item that is this long is one of a list.
    contents.hasComma = contents.hasComma || depth > 0;
    return contents;
}

} // namespace vecscope
