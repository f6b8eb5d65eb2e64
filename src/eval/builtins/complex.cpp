#include "eval/builtins/groups.hpp"

#include <cmath>

namespace vecscope {
namespace {

constexpr ParameterType complexOnly{"a complex number", isOneOf<Type::Complex>};
constexpr ParameterType realOrComplex{"a number", isOneOf<Type::Number, Type::Complex>};

Complex complexArgument(const Args& args, size_t i) {
    return typeOf(args[i]) == Type::Number ? Complex{args.number(i), 0} : args.get<Complex>(i);
}

/// a + b, or 0 where they cancel but for rounding, so that the product of all the eigenvalues is real.
double cancellingSum(double a, double b) { return std::abs(a + b) <= 1e-15 * std::abs(a) ? 0 : a + b; }

Complex times(const Complex& a, const Complex& b) {
    return {cancellingSum(a.re * b.re, -a.im * b.im), cancellingSum(a.re * b.im, a.im * b.re)};
}

Complex quotient(const Complex& a, const Complex& b) {
    if (b.re == 0 && b.im == 0) throw Undefined("it divides by 0");
    // A power of two keeps the square of b in range, and rounds nothing.
    const double scale = std::ldexp(1.0, std::ilogb(std::max(std::abs(b.re), std::abs(b.im))));
    const Complex scaled{b.re / scale, -b.im / scale};
    const Complex above = times(a, scaled);
    const double below = (scaled.re * scaled.re + scaled.im * scaled.im) * scale;
    return {above.re / below, above.im / below};
}

Complex complexPower(Complex base, double exponent) {
    if (exponent != std::floor(exponent) || std::abs(exponent) > 1e9) {
        const double size = std::pow(std::hypot(base.re, base.im), exponent);
        const double angle = std::atan2(base.im, base.re) * exponent;
        return {size * std::cos(angle), size * std::sin(angle)};
    }
    Complex result{1, 0};
    for (auto rest = static_cast<std::uint64_t>(std::abs(exponent)); rest > 0; rest /= 2) {
        if (rest % 2 == 1) result = times(result, base);
        base = times(base, base);
    }
    return exponent < 0 ? quotient({1, 0}, result) : result;
}

Builtin complexOperator(std::string_view name, Complex (*operation)(const Complex&, const Complex&)) {
    return {.name = name, .parameters = {{"a", realOrComplex}, {"b", realOrComplex}}, .eval = [=](const Args& args) {
                return complexValue(operation(complexArgument(args, 0), complexArgument(args, 1)));
            }};
}

Builtin ofComplex(std::string_view name, const ParameterType& type, std::string_view summary, std::string_view example,
                  Value (*f)(const Complex&)) {
    return {name, {{"z", type}}, summary, example, [=](const Args& args) { return f(complexArgument(args, 0)); }};
}

} // namespace

std::vector<Builtin> complexBuiltins() {
    const auto areSame = [](const Args& args) { return complexArgument(args, 0) == complexArgument(args, 1); };
    return {
        {"complex",
         {{"re", types::finite}, {"im", types::finite}},
         "The number re + im·i. It has the fields re, im, abs and arg, and takes + - * / and ^.",
         "complex(3, 4) ^ 2",
         [](const Args& args) {
             return complexValue({args.number(0), args.number(1)});
         }},
        ofComplex("re", realOrComplex, "The real part.", "re(complex(3, 4))",
                  [](const Complex& z) -> Value { return Number{z.re}; }),
        ofComplex("im", realOrComplex, "The imaginary part.", "im(complex(3, 4))",
                  [](const Complex& z) -> Value { return Number{z.im}; }),
        ofComplex("abs", complexOnly, "Its distance from 0.", "abs(complex(3, 4))",
                  [](const Complex& z) -> Value { return Number{std::hypot(z.re, z.im)}; }),
        ofComplex("arg", realOrComplex, "Its angle from the real axis, in (−π, π].", "arg(complex(0, 2))",
                  angleOfComplex),
        ofComplex("conjugate", realOrComplex, "Its mirror image in the real axis.", "conjugate(complex(3, 4))",
                  [](const Complex& z) {
                      return complexValue({z.re, -z.im});
                  }),
        ofComplex("-", complexOnly, "", "",
                  [](const Complex& z) {
                      return complexValue({-z.re, -z.im});
                  }),
        complexOperator("+",
                        [](const Complex& a, const Complex& b) {
                            return Complex{a.re + b.re, cancellingSum(a.im, b.im)};
                        }),
        complexOperator("-",
                        [](const Complex& a, const Complex& b) {
                            return Complex{a.re - b.re, cancellingSum(a.im, -b.im)};
                        }),
        complexOperator("*", times),
        complexOperator("/", quotient),
        {.name = "^",
         .parameters = {{"a", complexOnly}, {"b", types::finite}},
         .eval = [](const Args& args) { return complexValue(complexPower(complexArgument(args, 0), args.number(1))); }},
        {.name = "==", .parameters = {{"a", realOrComplex}, {"b", realOrComplex}}, .eval = areSame},
        {.name = "!=",
         .parameters = {{"a", realOrComplex}, {"b", realOrComplex}},
         .eval = [=](const Args& args) { return !areSame(args); }},
    };
}

} // namespace vecscope
