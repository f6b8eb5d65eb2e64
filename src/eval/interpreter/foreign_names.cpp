#include "eval/interpreter/foreign_names.hpp"

#include "base/unicode.hpp"
#include "eval/spellings.hpp"
#include "language/bracket_contents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace vecscope {
namespace {

/// A function from elsewhere, and what does its job here.
struct Rewriting {
    std::string_view foreign; ///< As foldedName() gives it.
    size_t argumentCount;
    std::string_view own; ///< As rewrittenCall() takes it.
};

constexpr auto rewritings = std::to_array<Rewriting>({
    {"len", 1, "count($1) for a list, or length($1) for a vector"},
    {"size", 1, "count(columns($1)) for its columns, or count(columns(#1^T)) for its rows"},
    {"dim", 1, "#1.dimension"},
    {"dimension", 1, "#1.dimension"},
    {"eigvals", 1, "eigen($1).values"},
    {"eigenvalues", 1, "eigen($1).values"},
    {"eigenvals", 1, "eigen($1).values"},
    {"eigenvectors", 1, "eigen($1).vectors"},
    {"eigenvects", 1, "eigen($1).vectors"},
    {"poly", 1, "characteristic($1)"},
    {"orth", 1, "gram_schmidt($1)"},
    {"pinv", 1, "((#1^T #1)^-1 #1^T) if its columns are independent"},
    {"cond", 1, "(max(svd($1).s) / min(svd($1).s))"},
    {"cov", 1, "covariance($1) for a list of vectors, or covariance(#1^T) for a matrix's rows"},
    {"var", 1, "(sum((#1 - mean($1))^2) / (count($1) - 1)) for a list"},
    {"std", 1, "sqrt(sum((#1 - mean($1))^2) / (count($1) - 1)) for a list"},
    {"outer", 2, "(#1 #2^T)"},
    {"inner", 2, "dot($1, $2)"},
    {"proj", 2, "project($1, $2) to project the first onto the second"},
    {"comp", 2, "dot($1, normalize($2)) for the first along the second"},
    {"vector", 1, "vec3($1)"},
    {"vector", 2, "(#2 - #1) for the vector between two points"},
    {"vector", 3, "($1, $2, $3)"},
    {"matrix", 1, "$1"},
    {"array", 1, "$1"},
    {"area", 1, "#1.area"},
    {"area", 3, "triangle($1, $2, $3).area"},
    {"volume", 1, "#1.volume"},
    {"radius", 1, "#1.radius"},
    {"center", 1, "#1.center"},
    {"centroid", 1, "#1.centroid"},
    {"direction", 1, "#1.direction"},
    {"normal", 1, "#1.normal"},
    {"perpendicularvector", 1, "#1.normal for a plane"},
    {"applymatrix", 2, "(#1 * #2)"},
    {"dilate", 2, "(#2 * #1)"},
    {"x", 1, "#1.x"},
    {"y", 1, "#1.y"},
    {"z", 1, "#1.z"},
    {"log10", 1, "(ln($1) / ln(10))"},
    {"lg", 1, "(ln($1) / ln(10))"},
    {"log2", 1, "(ln($1) / ln(2))"},
    {"sec", 1, "(1 / cos($1))"},
    {"csc", 1, "(1 / sin($1))"},
    {"cot", 1, "(cos($1) / sin($1))"},
    {"sinh", 1, "((exp($1) - exp(-#1)) / 2)"},
    {"cosh", 1, "((exp($1) + exp(-#1)) / 2)"},
    {"tanh", 1, "(1 - 2 / (exp(2 * #1) + 1))"},
    {"cbrt", 1, "(sign($1) |$1|^(1/3))"},
    {"sind", 1, "sin(#1°)"},
    {"cosd", 1, "cos(#1°)"},
    {"tand", 1, "tan(#1°)"},
    {"acosd", 1, "degrees(acos($1))"},
    {"asind", 1, "degrees(asin($1))"},
    {"atand", 1, "degrees(atan($1))"},
});

/// The innermost part of an expression that passes the test.
template <class Test> const Expr* findPart(const Expr& expr, const Test& test) {
    for (const Expr& child : expr.children) {
        if (const Expr* found = findPart(child, test)) return found;
    }
    return test(expr) ? &expr : nullptr;
}

/// Explains one use of an undefined name.
class ForeignName {
public:
    ForeignName(const Reference& reference, const Statement& statement, const Evaluation& evaluation)
        : use_(reference), statement_(statement), text_(statement.text), evaluation_(evaluation) {}

    [[nodiscard]] std::optional<Problem> problem() const {
        if (use_.isCall && isValue(use_.name)) return calledValue();
        if (!use_.isCall && isFunction(use_.name)) {
            if (auto problem = bareFunction()) return problem;
            // LU is more likely L U than the function lu.
            if (use_.name == lowercase(use_.name) && use_.name != "degrees") return std::nullopt;
        }
        if (auto flat = parametricFlat()) return flat;
        if (auto rewritten = use_.isCall ? foreignCall() : foreignValue()) return rewritten;
        return runTogether();
    }

private:
    [[nodiscard]] bool isValue(std::string_view name) const {
        const bool isInEquation =
            isCoordinate(statement_.name) || (statement_.value && statement_.value->kind == Expr::Kind::Equation);
        const auto binds = [&](const Expr& part) {
            return (part.kind == Expr::Kind::For && part.text == name) ||
                   (part.bindsVariables && std::ranges::count(part.children, name, &Expr::role) > 0);
        };
        return evaluation_.named(name) != nullptr || std::ranges::count(constantNames, name) > 0 ||
               std::ranges::count(statement_.parameters, name) > 0 || (isInEquation && isCoordinate(name)) ||
               (statement_.value && findPart(*statement_.value, binds) != nullptr);
    }

    [[nodiscard]] bool isFunction(std::string_view name) const {
        return !builtinsNamed(name).empty() || evaluation_.functionLines.contains(name);
    }

    [[nodiscard]] Problem undefined(Span span, const std::string& replacement) const {
        return {span, fmt::format("the {} '{}' is not defined", use_.isCall ? "function" : "name", use_.name),
                "write " + replacement};
    }

    /// Null in a style, and for a call too long to quote.
    [[nodiscard]] const Expr* call() const {
        constexpr size_t longestQuoted = 300;
        const auto isIt = [&](const Expr& part) { return part.kind == Expr::Kind::Call && part.textSpan == use_.span; };
        const Expr* found = statement_.value ? findPart(*statement_.value, isIt) : nullptr;
        return found != nullptr && found->span.size() <= longestQuoted ? found : nullptr;
    }

    /// A(v), or MATLAB's A(1, 2).
    [[nodiscard]] std::optional<Problem> calledValue() const {
        Problem problem{use_.span, fmt::format("'{}' is a value, not a function", use_.name),
                        fmt::format("write {} * to multiply; an entry is {}[i], counted from 0", use_.name, use_.name)};
        const Expr* written = call();
        if (written == nullptr || written->children.empty()) return problem;
        std::string entry = use_.name;
        for (const Expr& index : written->children) {
            entry += index.kind == Expr::Kind::Number && index.number >= 1
                         ? fmt::format("[{}]", index.number - 1)
                         : fmt::format("[{} - 1]", index.span.in(text_));
        }
        problem.span = written->span;
        problem.message = "this could be a product, or an entry as MATLAB writes one";
        problem.suggestion = fmt::format("write {} * {} for the product, or {} for the entry, which counts from 0",
                                         use_.name, Span{use_.span.end, written->span.end}.in(text_), entry);
        return problem;
    }

    /// sin x, det A and cos²(t).
    [[nodiscard]] std::optional<Problem> bareFunction() const {
        Lexer lexer(text_, use_.span.end);
        Token next = lexer.next();
        std::string power;
        if (next.kind == Token::Kind::Superscript) power = loweredDigits(next.text);
        if (next.is("^")) {
            for (next = lexer.next(); next.is("-"); next = lexer.next()) power += '-';
            power += next.text;
        }
        if (!power.empty()) next = lexer.next();
        // The argument of sin 2x runs on for as long as its factors touch.
        Span argument{next.span.begin, next.span.begin};
        while (next.span.begin == argument.end && !isKeyword(next.text) &&
               (next.kind == Token::Kind::Name || next.kind == Token::Kind::Number || next.is("°") || next.opens())) {
            if (next.is("{")) break;
            argument.end = next.opens() ? contentsOfBracket(lexer, true).end : next.span.end;
            lexer = Lexer(text_, argument.end);
            next = lexer.next();
        }
        if (argument.size() == 0) return std::nullopt;
        const bool isBracketed = text_[argument.begin] == '(' && text_[argument.end - 1] == ')';
        const std::string arguments =
            fmt::format("{}{}{}", isBracketed ? "" : "(", shortened(argument.in(text_), 200), isBracketed ? "" : ")");
        const bool isInverse = power == "-1" && isFunction("arc" + use_.name);
        if (power == "-1" && !isInverse) {
            return Problem{{use_.span.begin, argument.end},
                           fmt::format("the inverse of the function '{}' cannot be worked out", use_.name),
                           fmt::format("define the inverse as a function of its own; the reciprocal is 1 / {}{}",
                                       use_.name, arguments)};
        }
        return Problem{{use_.span.begin, argument.end},
                       fmt::format("'{}' is a function, whose argument follows it in round brackets", use_.name),
                       isInverse
                           ? fmt::format("write arc{}{}", use_.name, arguments)
                           : fmt::format("write {}{}{}{}", use_.name, arguments, power.empty() ? "" : "^", power)};
    }

    [[nodiscard]] std::optional<Problem> foreignCall() const {
        const Expr* written = call();
        if (written == nullptr) return std::nullopt;
        const auto& arguments = written->children;
        if (use_.name.starts_with("proj_") && arguments.size() == 1)
            return undefined(written->span,
                             fmt::format("project({}, {})", arguments[0].span.in(text_), use_.name.substr(5)));
        const std::string folded = foldedName(use_.name);
        const auto found = std::ranges::find_if(rewritings, [&](const Rewriting& row) {
            return row.foreign == folded && row.argumentCount == arguments.size();
        });
        if (found == rewritings.end()) return std::nullopt;
        const auto sourceOf = [&](const Expr& argument) { return std::string(argument.span.in(text_)); };
        return undefined(written->span, rewrittenCall(found->own, *written, sourceOf));
    }

    /// Curve(cos(t), sin(t), t, 0, 2pi).
    [[nodiscard]] std::optional<Problem> curveOfGeoGebra() const {
        const auto isCurve = [&](const Expr& part) {
            const size_t count = part.children.size();
            return part.kind == Expr::Kind::Call && takesFormula(part.text) && count >= 4 && count <= 6 &&
                   part.children[count - 3].kind == Expr::Kind::Name && part.children[count - 3].text == use_.name;
        };
        const Expr* curve = statement_.value ? findPart(*statement_.value, isCurve) : nullptr;
        if (curve == nullptr) return std::nullopt;
        const auto arguments = std::span(curve->children);
        const auto range = arguments.last(2);
        const std::string_view formula = trimmed(Span{curve->textSpan.end, arguments.last(3)[0].span.begin}.in(text_));
        return undefined(curve->span,
                         fmt::format("curve({}), {}: ({}, {}))", shortened(formula.substr(0, formula.size() - 1), 300),
                                     use_.name, range[0].span.in(text_), range[1].span.in(text_)));
    }

    /// The d of t d, t * d or t(1, 2), if the term is the multiple of something by a letter that has no value.
    [[nodiscard]] std::optional<std::string> directionIn(const Expr& term, size_t end) const {
        const bool isProduct = term.kind == Expr::Kind::Chain && term.children[1].role == "*";
        const Expr& factor = isProduct ? term.children[0] : term;
        if (term.role != "+" || factor.kind != (isProduct ? Expr::Kind::Name : Expr::Kind::Call) ||
            (!isProduct && term.children.size() < 2) || characterCount(factor.text) != 1 || isValue(factor.text) ||
            isFunction(factor.text) || isCoordinate(factor.text))
            return std::nullopt;
        const size_t begin = isProduct ? term.children[1].roleSpan.end : factor.textSpan.end;
        return shortened(trimmed(Span{begin, end}.in(text_)), 200);
    }

    /// P + t d and P + s u + t v, as a book writes a line and a plane.
    [[nodiscard]] std::optional<Problem> parametricFlat() const {
        if (!statement_.value || statement_.value->kind != Expr::Kind::Chain) return std::nullopt;
        const Expr& sum = *statement_.value;
        const Expr& origin = sum.children[0];
        const Line* line = origin.kind == Expr::Kind::Name ? evaluation_.named(origin.text) : nullptr;
        const bool isPosition = line != nullptr && line->value() != nullptr && positionOf(*line->value());
        const bool isWrittenOut =
            origin.kind == Expr::Kind::Tuple || (origin.kind == Expr::Kind::Call && origin.text == "point");
        if (sum.children.size() > 3 || !(isPosition || isWrittenOut)) return std::nullopt;
        const bool isPlane = sum.children.size() == 3;
        const auto first = directionIn(sum.children[1], isPlane ? sum.children[2].roleSpan.begin : sum.span.end);
        const auto last = directionIn(sum.children.back(), sum.span.end);
        if (!first || !last || characterCount(use_.name) != 1) return std::nullopt;
        const std::string start = shortened(origin.span.in(text_), 200);
        return Problem{
            sum.span, fmt::format("the name '{}' is not defined", use_.name),
            isPlane ? fmt::format("write plane({}, u: {}, v: {}) for the plane, or define the parameters for one point",
                                  start, *first, *last)
                    : fmt::format("write line({}, direction: {}) for the line, or define {} for one point", start,
                                  *first, use_.name)};
    }

    /// The x of y: (0, x).
    [[nodiscard]] std::optional<Problem> parameterInRange() const {
        const auto bindsIt = [&](const Expr& part) {
            return part.bindsVariables && part.span.begin < use_.span.begin && use_.span.end < part.span.end &&
                   std::ranges::count(part.children, use_.name, &Expr::role) > 0;
        };
        if (!statement_.value || findPart(*statement_.value, bindsIt) == nullptr) return std::nullopt;
        return Problem{use_.span, fmt::format("a range cannot depend on the parameter '{}'", use_.name),
                       "let a parameter run from 0 to 1 and scale it: for y from 0 to x, write surface((x, t x, …), x: "
                       "(0, 1), t: (0, 1))"};
    }

    [[nodiscard]] std::optional<Problem> foreignValue() const {
        const std::string& name = use_.name;
        const std::string_view before = trimmed(text_.substr(0, use_.span.begin));
        const Token next = Lexer(text_, use_.span.end).next();
        if (name == "T" && before.ends_with("^-")) return undefined({before.size() - 2, use_.span.end}, "^T^-1");
        if (name == "t" && before.ends_with('^')) return undefined(use_.span, "T for the transpose, or define t");
        if (auto curve = curveOfGeoGebra()) return curve;
        if (auto range = parameterInRange()) return range;
        if (name == "Pi" || name == "PI") return undefined(use_.span, "pi");
        if (name == "True" || name == "False") return undefined(use_.span, lowercase(name));
        if (name == "degrees" || name == "º") return undefined(use_.span, "°");
        for (const auto& [suffix, size] : {std::pair("2", 2), {"3", 3}, {"4", 4}, {"₂", 2}, {"₃", 3}, {"₄", 4}}) {
            if (name == fmt::format("I{}", suffix) || name == fmt::format("I_{}", suffix))
                return undefined(use_.span, fmt::format("identity({})", size));
        }
        const bool followsValue =
            !before.empty() && std::string_view("=+-*/(,[^<>:").find(before.back()) == std::string_view::npos;
        if (name == "x" && followsValue && text_[use_.span.begin - 1] == ' ' && next.span.begin > use_.span.end &&
            (next.kind == Token::Kind::Name || next.is("(")))
            return undefined(use_.span, "× for the cross product, or define x");
        return std::nullopt;
    }

    /// Whether the scene defines it by its coordinates, as a book does a point.
    [[nodiscard]] bool isNamedPoint(std::string_view name) const {
        const Line* line = evaluation_.named(name);
        if (line == nullptr || !line->statement->value || name[0] < 'A' || name[0] > 'Z') return false;
        const Expr& value = *line->statement->value;
        const auto forms = builtinsNamed(value.kind == Expr::Kind::Call ? value.text : "");
        return value.kind == Expr::Kind::Tuple || (!forms.empty() && forms[0]->kind == Builtin::Kind::PointConstructor);
    }

    /// Av for A v, the Tu of A^Tu, cost for cos(t), and AB for the vector from A to B.
    [[nodiscard]] std::optional<Problem> runTogether() const {
        constexpr size_t longestRun = 8;
        const std::string_view name = use_.name;
        if (name.size() > longestRun) return std::nullopt;
        std::vector<std::string_view> factors;
        for (std::string_view rest = name; !rest.empty(); rest.remove_prefix(factors.back().size())) {
            const bool isTranspose =
                factors.empty() && rest[0] == 'T' && text_.substr(0, use_.span.begin).ends_with('^');
            size_t length = use_.isCall && !factors.empty() && isFunction(rest) ? rest.size() : 0;
            for (size_t n = rest.size(); length == 0 && n > 0; --n) length = isValue(rest.substr(0, n)) ? n : 0;
            if (length == 0 && !isTranspose) return appliedWithoutBrackets();
            factors.push_back(rest.substr(0, isTranspose ? 1 : length));
        }
        if (factors.size() < 2) return std::nullopt;
        if (factors.size() == 2 && isNamedPoint(factors[0]) && isNamedPoint(factors[1]))
            return undefined(use_.span,
                             fmt::format("({1} - {0}) for the vector, or segment({0}, {1})", factors[0], factors[1]));
        // Three letters that are each a name are as likely a misspelt word.
        if (factors.size() > 2 && std::ranges::count(factors, "e") > 0) return std::nullopt;
        std::string product;
        for (const std::string_view factor : factors)
            product += fmt::format("{}{}", product.empty() ? "" : " ", factor);
        return undefined(use_.span, product + " for the product");
    }

    [[nodiscard]] std::optional<Problem> appliedWithoutBrackets() const {
        const std::string_view name = use_.name;
        for (size_t length = 2; length <= 3 && length < name.size() && !use_.isCall; ++length) {
            if (isFunction(name.substr(0, length)) && name.substr(length) != "e" && isValue(name.substr(length)))
                return undefined(use_.span, fmt::format("{}({})", name.substr(0, length), name.substr(length)));
        }
        return std::nullopt;
    }

    const Reference& use_;
    const Statement& statement_;
    std::string_view text_;
    const Evaluation& evaluation_;
};

} // namespace

std::string rewrittenCall(std::string_view pattern, const Expr& call,
                          const std::function<std::string(const Expr&)>& sourceOf) {
    std::string own;
    for (size_t at = 0; at < pattern.size(); ++at) {
        const char c = pattern[at];
        if (c != '$' && c != '#') {
            own += c;
            continue;
        }
        const Expr& argument = call.children.at(static_cast<size_t>(pattern[++at] - '1'));
        const std::string source = sourceOf(argument);
        const bool isCall = argument.kind == Expr::Kind::Call && source.starts_with(argument.text + "(");
        const bool isBare = isCall || argument.kind == Expr::Kind::Name || argument.kind == Expr::Kind::Tuple;
        own += c == '$' || isBare ? source : "(" + source + ")";
    }
    return own;
}

std::optional<Problem> problemWithForeignName(const Reference& reference, const Statement& statement,
                                              const Evaluation& evaluation) {
    return ForeignName(reference, statement, evaluation).problem();
}

std::optional<std::string> hintForUndefinedName(std::string_view name, const Statement& statement) {
    const std::string define = fmt::format("define it with {} = …", name);
    if (name == "f" || name == "F" || name == "u" || name == "U")
        return define + ", or drop it if it is C's suffix to a number";
    if (name == "i") return define + ", or write complex(0, 1) for the imaginary unit";
    if (!statement.value || statement.value->kind == Expr::Kind::Equation) return std::nullopt;
    const std::string body = shortened(statement.value->span.in(statement.text), 200);
    const std::string named = statement.kind == Statement::Kind::Definition ? statement.name : "";
    const std::vector<Expr>& sides = statement.value->children;
    if (isMadeOfCoordinates(name) && statement.value->kind == Expr::Kind::Chain &&
        sides[1].role.find_first_of("<>=") == 0) {
        const auto quoted = [&](const Expr& side) { return shortened(side.span.in(statement.text), 200); };
        return fmt::format("{}; {} is drawn by the equation {}{}{} = {}", define,
                           sides[1].role == "==" ? "the shape" : "a region cannot be shaded, but its boundary", named,
                           named.empty() ? "" : ": ", quoted(sides[0]), quoted(sides[1]));
    }
    if (name == "t" && statement.kind != Statement::Kind::Function && body.find('(') != std::string::npos)
        return fmt::format("{}; to draw a path as t runs, use curve({}, t: (0, 1))", define, body);
    if (isCoordinate(name) && !named.empty() && name != "y")
        return fmt::format("{}; a graph is an equation, such as {}: y = {}", define, named, body);
    return std::nullopt;
}

} // namespace vecscope
