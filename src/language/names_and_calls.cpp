// A name, and the arguments of a call. The name may have a library's prefix, as in glm::vec3 and np.linalg.inv.
#include "language/expression_parser.hpp"

#include "language/glsl.hpp"
#include "language/special_calls.hpp"

#include <algorithm>
#include <utility>

namespace vecscope {

/// Skips the np. or np.linalg. before a call, or before pi.
bool ExpressionParser::acceptLibraryPrefix() {
    if (!current_.isWord("np") && !current_.isWord("numpy") && !current_.isWord("math")) return false;
    Lexer ahead = lexer_;
    if (!ahead.next().is(".")) return false;
    Token name = ahead.next();
    const bool isInModule = name.isWord("linalg") && ahead.next().is(".");
    if (isInModule) name = ahead.next();
    if (name.kind != Token::Kind::Name || !(name.isWord("pi") || ahead.next().is("("))) return false;
    while (current_.span != name.span) advance();
    return true;
}

/// Whether a bracket follows that holds the arguments of a call, and not the second factor of a product.
bool ExpressionParser::atArgumentsOf(const std::string& name) const {
    if (!current_.is("(") || atNextEntry() || (inEquation_ && isCoordinate(name))) return false;
    if (context_ == nullptr || std::ranges::count(context_->factors, name) == 0) return true;
    if (isAfterSpace()) return false;
    // In MATLAB, v(1) and A(i, 2) are entries. They stay calls, and get an error that gives both readings.
    Lexer ahead = lexer_;
    for (;;) {
        const Token index = significant(ahead);
        const Token after = significant(ahead);
        if (index.kind != Token::Kind::Number && index.kind != Token::Kind::Name && !index.is(":"))
            return index.is(")");
        if (!after.is(",")) return after.is(")");
    }
}

Expr ExpressionParser::nameOrCall() {
    const size_t begin = current_.span.begin;
    const bool isPython = acceptLibraryPrefix();
    // The first letter of xy is a factor of its own, so that xy^2 squares only y.
    if (inEquation_ && isMadeOfCoordinates(current_.text)) splitCurrent(1);
    if (context_ != nullptr && std::ranges::count(context_->transposed, current_.text) > 0)
        splitCurrent(transposeMarkIn(current_.text));
    const Token first = advance();
    Expr result = node(Expr::Kind::Name, first.span, first.text);
    result.span.begin = begin;
    if ((first.text == "glm" || first.text == "std") && accept("::")) {
        if (current_.kind != Token::Kind::Name) failForValue();
        result.fromGlm = first.text == "glm";
        result.text = advance().text;
        result.span.end = result.textSpan.end = consumedEnd_;
        if (result.text == "pi" && accept("<")) { // glm::pi<float>()
            advance();
            if (!accept(">") || !accept("(") || !accept(")")) failAfterValue("write pi");
            result.span.end = consumedEnd_;
        }
    }
    if (!atArgumentsOf(result.text)) return result;
    result.kind = Expr::Kind::Call;
    argumentsInto(result);
    if (isPython && result.text == "array" && result.children.size() == 1) {
        Expr array = std::move(result.children[0]);
        const bool isFlat = array.kind == Expr::Kind::List && array.children.size() > 1 &&
                            std::ranges::count(array.children, Expr::Kind::Number, &Expr::kind) > 0;
        if (isFlat) array.kind = Expr::Kind::Tuple;
        array.fromNumPy = true;
        return array;
    }
    result.fromNumPy = isPython;
    result.bindsVariables = takesFormula(result.text) && result.children.size() > 1 &&
                            result.children[0].role.empty() &&
                            (context_ == nullptr || std::ranges::count(context_->ownFunctions, result.text) == 0);
    result.span.end = consumedEnd_;
    return result;
}

void ExpressionParser::argumentsInto(Expr& call) {
    Deeper deeper(*this);
    deeper.descend();
    const Token opening = advance();
    const bool wasInLabel = std::exchange(inLabel_, inLabel_ || showsItsTexts(call.text));
    const bool wasInConstructor = std::exchange(inConstructor_, call.fromGlm || !constructorName(call.text).empty());
    ++openBrackets_;
    Enclosure outer = std::exchange(enclosure_, {});
    while (!current_.is(")") && current_.kind != Token::Kind::End) {
        Token name;
        if (current_.kind == Token::Kind::Name && lookAhead().is(":")) {
            name = advance();
            advance();
        }
        Expr& argument = call.children.emplace_back(expression());
        argument.role = name.text;
        argument.roleSpan = name.span;
        if (!accept(",")) break;
    }
    --openBrackets_;
    enclosure_ = std::move(outer);
    inLabel_ = wasInLabel;
    inConstructor_ = wasInConstructor;
    close(opening, ")");
}

} // namespace vecscope
