// Arithmetic as SymPy, Mathematica, Julia and LaTeX write it, by recursive descent. No printer leaves a sum of two
// plain numbers undone, so "1.5 - 5" and "800 × 600" mean something else, and the scalar ends before the operator.
#include "import/printed/scalar.hpp"

#include "base/unicode.hpp"
#include "import/printed/text.hpp"
#include "language/lexer.hpp"

#include <cmath>
#include <numbers>

namespace vecscope::printed {
namespace {

enum class Binding { Sum, Product, Power, Atom };

struct Operand : Scalar {
    Binding binding = Binding::Atom;

    /// With parentheses, unless it binds at least this tightly.
    [[nodiscard]] std::string within(Binding needed) const {
        return binding >= needed ? expression : "(" + expression + ")";
    }
};

using MaybeOperand = std::optional<Operand>;

Operand quotientOf(const Operand& a, const Operand& b) {
    return {{a.within(Binding::Product) + "/" + b.within(Binding::Power), a.value / b.value, false}, Binding::Product};
}

std::optional<double> valueOfFunction(std::string_view name, double x) {
    if (name == "sqrt") return std::sqrt(x);
    if (name == "sin") return std::sin(x);
    if (name == "cos") return std::cos(x);
    if (name == "tan") return std::tan(x);
    if (name == "exp") return std::exp(x);
    return std::nullopt;
}

class ScalarParser {
public:
    ScalarParser(std::span<const PrintedToken> tokens, size_t at) : tokens_(tokens), start_(at), at_(at) {}

    [[nodiscard]] size_t position() const { return at_; }

    MaybeOperand sum() {
        MaybeOperand left = product();
        // As in MATLAB, "1 -2" is two entries and "1 - 2" is one.
        while (left && (token().is("+") || token().is("-")) && (!token().isSpaced || token(1).isSpaced)) {
            const size_t before = at_++;
            const bool adds = tokens_[before].is("+");
            const MaybeOperand right = product();
            if (!right || (left->isLiteral && right->isLiteral)) return backTo(before, left);
            left = {{left->expression + (adds ? " + " : " - ") + right->within(Binding::Product),
                     adds ? left->value + right->value : left->value - right->value, false},
                    Binding::Sum};
        }
        return left;
    }

private:
    [[nodiscard]] const PrintedToken& token(size_t ahead = 0) const {
        // The limit on its length also limits the depth of the recursion.
        constexpr size_t mostTokens = 100;
        return at_ + ahead < std::min(tokens_.size(), start_ + mostTokens) ? tokens_[at_ + ahead] : tokens_.back();
    }
    MaybeOperand backTo(size_t position, MaybeOperand result) {
        at_ = position;
        return result;
    }

    /// "2\pi" and "3 \sqrt{2}", but not "2\frac{1}{2}", which may be a mixed number.
    [[nodiscard]] bool startsImpliedFactor() const {
        // Mathematica writes a product with a blank.
        if (isOneOf(token().text, {"Pi", "Sqrt", "Sin", "Cos", "Exp"})) return true;
        return token().isWord() && !token().isSpaced &&
               isOneOf(token().text, {"pi", "\\pi", "\\sqrt", "\\sin", "\\cos"});
    }

    /// Outside brackets, a slash with blanks round it may just as well part two rows.
    [[nodiscard]] bool isBetweenCommas() const {
        const auto parts = [](const PrintedToken& t) { return t.is(",") || t.is("=") || t.opens(); };
        return start_ > 0 && parts(tokens_[start_ - 1]) &&
               (token().is(",") || token().endsLine() || token().kind == PrintedToken::Kind::Close);
    }

    MaybeOperand product() {
        MaybeOperand left = signedPower();
        bool hasDivided = false;
        while (left) {
            const size_t before = at_;
            const PrintedToken& sign = token();
            const bool divides = sign.is("/") || (sign.is("//") && !sign.isSpaced);
            if (divides || sign.is("*") || sign.is("×")) ++at_;
            else if (hasDivided || !startsImpliedFactor()) break;
            const MaybeOperand right = signedPower();
            if (!right || (divides && hasDivided)) return backTo(before, left);
            if (left->isLiteral && right->isLiteral && (sign.is("×") || (sign.isSpaced && !isBetweenCommas())))
                return backTo(before, left);
            hasDivided = hasDivided || divides;
            left = divides ? quotientOf(*left, *right)
                           : Operand{{left->within(Binding::Product) + "*" + right->within(Binding::Power),
                                      left->value * right->value, false},
                                     Binding::Product};
        }
        return left;
    }

    MaybeOperand signedPower() {
        const bool negates = token().is("-");
        if (negates || token().is("+")) ++at_;
        MaybeOperand operand = power();
        if (!operand || !negates) return operand;
        return Operand{{"-" + operand->within(Binding::Product), -operand->value, operand->isLiteral},
                       Binding::Product};
    }

    MaybeOperand power() {
        MaybeOperand base = atom();
        if (!base) return base;
        if (token().is("°") || (token().isWord() && isOneOf(token().text, {"deg", "degrees"}))) {
            ++at_;
            return Operand{{base->within(Binding::Atom) + "°", base->value * std::numbers::pi / 180, false},
                           Binding::Power};
        }
        if (!token().is("^")) return base;
        const size_t before = at_++;
        const MaybeOperand exponent = token().text == "{" ? enclosed() : signedPower();
        if (!exponent) return backTo(before, base);
        return Operand{{base->within(Binding::Atom) + "^" + exponent->within(Binding::Atom),
                        std::pow(base->value, exponent->value), false},
                       Binding::Power};
    }

    MaybeOperand enclosed() {
        if (!token().opens()) return std::nullopt;
        const size_t close = token().partner;
        ++at_;
        MaybeOperand inner = sum();
        return at_++ == close ? inner : std::nullopt;
    }

    MaybeOperand texArgument() {
        if (token().text == "[") return std::nullopt;
        return token().text == "{" ? enclosed() : atom();
    }

    /// "Fraction(1, 3)" and "Rational(1, 3)".
    MaybeOperand ratio() {
        const size_t close = token().partner;
        ++at_;
        const MaybeOperand top = signedPower();
        if (!top || !token().is(",")) return std::nullopt;
        ++at_;
        const MaybeOperand bottom = signedPower();
        return bottom && at_++ == close ? MaybeOperand(quotientOf(*top, *bottom)) : std::nullopt;
    }

    MaybeOperand atom() {
        const PrintedToken& first = token();
        if (first.isNumber()) {
            ++at_;
            std::string digits = first.digits();
            const double value = numberValue(digits);
            return Operand{{std::move(digits), value}};
        }
        if (first.opens() && first.text == "(") return enclosed();
        if (!first.isWord()) return std::nullopt;
        ++at_;
        const std::string name = lowercase(first.text[0] == '\\' ? first.text.substr(1) : lastPartOf(first.text));
        if (name == "pi") return Operand{{"pi", std::numbers::pi, false}};
        if (first.text == "\\frac") {
            const MaybeOperand top = texArgument();
            const MaybeOperand bottom = top ? texArgument() : std::nullopt;
            return top && bottom ? MaybeOperand(quotientOf(*top, *bottom)) : std::nullopt;
        }
        const bool isCall = token().opens() && !token().isSpaced;
        if (isCall && (name == "fraction" || name == "rational")) return ratio();
        if (isCall && isOneOf(name, {"float", "double", "float16", "float32", "float64", "int32", "int64", "decimal",
                                     "mpf", "tensor", "array"}))
            return token().text == "(" ? enclosed() : std::nullopt;
        if (!valueOfFunction(name, 0) || (!isCall && first.text != "\\sqrt")) return std::nullopt;
        const MaybeOperand argument = first.text == "\\sqrt" ? texArgument() : enclosed();
        if (!argument) return std::nullopt;
        return Operand{
            {name + "(" + argument->expression + ")", valueOfFunction(name, argument->value).value_or(0), false}};
    }

    std::span<const PrintedToken> tokens_;
    size_t start_;
    size_t at_;
};

} // namespace

std::optional<Scalar> readScalar(std::span<const PrintedToken> tokens, size_t& at) {
    ScalarParser parser(tokens, at);
    MaybeOperand operand = parser.sum();
    // A plain number in parentheses is as likely a count or a footnote.
    if (!operand || (operand->isLiteral && tokens[at].opens())) return std::nullopt;
    at = parser.position();
    return std::move(static_cast<Scalar&>(*operand));
}

} // namespace vecscope::printed
