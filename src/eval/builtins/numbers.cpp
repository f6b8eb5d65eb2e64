#include "eval/builtins/groups.hpp"
#include "eval/builtins/packed.hpp"
#include "notation/format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace vecscope {
namespace {

using std::numbers::pi;

/// How a function of one number differs from the usual.
struct Rule {
    bool givesAngle = false;
    std::string_view outsideDomain = "has no answer here";
    bool takesAngle = false;
    bool isSquareRoot = false; ///< Each number mode has its own.
    Marking marking = Marking::None;
};

/// How many twelfths of a half turn x is, from 0 to 23, if it is a whole number of them. The double nearest to π is
/// not π, and its sine of 1e-16 is not what anyone who writes sin(180°) means.
std::optional<int> twelfthsOfPi(double x) {
    const double count = std::round(x / pi * 12);
    if (!(std::abs(count) < 1e4) || std::abs(x - count / 12 * pi) > 4e-16 * std::abs(x)) return std::nullopt;
    return (static_cast<int>(count) % 24 + 24) % 24;
}

double sineOfTwelfths(int count) {
    constexpr std::array quarterWave{
        0.0, 0.25881904510252074, 0.5, std::numbers::sqrt2 / 2, std::numbers::sqrt3 / 2, 0.9659258262890683, 1.0};
    const double size = quarterWave.at(static_cast<size_t>(std::min(count % 12, 12 - count % 12)));
    return count % 24 > 12 ? -size : size;
}

double sine(double x) {
    const auto count = twelfthsOfPi(x);
    return count && x != 0 ? sineOfTwelfths(*count) : std::sin(x);
}

double cosine(double x) {
    const auto count = twelfthsOfPi(x);
    return count ? sineOfTwelfths(*count + 6) : std::cos(x);
}

double tangent(double x) {
    if (!twelfthsOfPi(x)) return std::tan(x);
    return cosine(x) != 0 ? sine(x) / cosine(x) + 0.0 : std::nan("");
}

Builtin ofOneNumber(std::string_view name, std::string_view summary, std::string_view example, double (*f)(double),
                    Rule rule = {}) {
    const auto eval = [=](const Args& args) {
        if (rule.takesAngle) questionDegrees(args, 0);
        Value result = componentwise(args, [&](const Vector& x) {
            const double y = rule.isSquareRoot && x[0] >= 0 ? squareRoot(x[0], args.mode()) : f(x[0]);
            if (std::isnan(y))
                throw Undefined(
                    fmt::format("{}({}) {}", name, formatNumber(x[0], {args.mode(), 17}), rule.outsideDomain));
            return y;
        });
        if (auto* number = std::get_if<Number>(&result)) number->isAngle = rule.givesAngle;
        return result;
    };
    const auto packed = [=](const Args& args) -> std::optional<Value> {
        const auto x = PackedOperand::of(args[0]);
        if (!x || x->width() != 1 || rule.givesAngle) return std::nullopt;
        if (rule.takesAngle) questionDegrees(args, 0);
        return mapPacked<1, 1>(args, *x, *x, Type::Number, 0,
                               [=](const double* in, const double*, double* out) { *out = f(*in); });
    };
    return {.name = name,
            .parameters = {{"x", types::numeric}},
            .summary = summary,
            .example = example,
            .eval = eval,
            .packed = packed,
            .marking = rule.marking};
}

Cost extremeCost(const Args& args) { return costPerItem<3>(args) + Cost{.steps = stepsToTraverse(args[0])}; }

Value extremeOf(const Args& args, bool greatest) {
    const List& list = args.list(0);
    if (list.size() == 0) return args.undefined(0, "is empty");
    Value best = list[0];
    for (size_t i = 0; i < list.size(); ++i) {
        const Value item = list[i];
        if (typeOf(item) == Type::Undefined) return item;
        if (!types::numeric.accepts(item))
            Args::fail(0, fmt::format("item {} is {}", i, describeType(item)), "give a list of numbers or vectors");

        const std::array<Argument, 2> pair{{{&best}, {&item}}};
        best = componentwise(Args(args.host(), pair, nullptr),
                             [&](const Vector& x) { return greatest ? std::max(x[0], x[1]) : std::min(x[0], x[1]); });
    }
    return best;
}

Builtin extreme(std::string_view name, std::string_view summary, std::string_view example, bool greatest) {
    return {.name = name,
            .parameters = {{"a", types::numeric}, {"b", types::numeric}},
            .summary = summary,
            .example = example,
            .eval =
                [=](const Args& args) {
                    return componentwise(
                        args, [&](const Vector& x) { return greatest ? std::ranges::max(x) : std::ranges::min(x); });
                },
            .variadic = true,
            .brackets = Brackets::LikeOtherOperand};
}

bool isWholeMultipleOf15(const Expr& angle) {
    return angle.kind == Expr::Kind::Number && std::fmod(angle.number, 15) == 0 &&
           angle.text.find('.') == std::string::npos;
}

} // namespace

void questionDegrees(const Args& args, size_t angleAt) {
    const Expr* written = throughNames(args.host(), args.owner(angleAt));
    if (written == nullptr) return;
    constexpr size_t mostAngles = 25; // From 0° to 360°. The rest of a long list is not read again for each item.
    const bool isSeveral = written->kind == Expr::Kind::List || written->kind == Expr::Kind::Tuple;
    const auto angles = isSeveral ? std::span(written->children).first(std::min(written->children.size(), mostAngles))
                                  : std::span(written, 1);
    const auto usual = std::ranges::find_if(
        angles, [](const Expr& angle) { return std::abs(angle.number) >= 30 && std::abs(angle.number) <= 360; });
    if (usual == angles.end() || !std::ranges::all_of(angles, isWholeMultipleOf15)) return;
    args.host().warn(args.owner(angleAt),
                     fmt::format("{} {} radians", isSeveral ? "this has" : "this is", usual->number),
                     fmt::format("for degrees write {0}° or {0}deg; for radians, {0}.0 says so", usual->number));
}

Value componentwise(const Args& args, const std::function<double(const Vector&)>& f) {
    size_t widest = 0;
    const auto widthOf = [&](size_t i) { return typeOf(args[i]) == Type::Number ? 1 : args.vector(i).size(); };
    for (size_t i = 1; i < args.size(); ++i) widest = widthOf(i) > widthOf(widest) ? i : widest;
    const auto operands = VecN<Vector>::generate(args.size(), [&](size_t i) {
        return widthOf(i) == 1 ? Vector{args.number(i)} : args.vectors(widest, i).second;
    });
    const Vector result = Vector::generate(widthOf(widest), [&](size_t k) {
        return f(Vector::generate(args.size(), [&](size_t i) { return operands[i][operands[i].size() > 1 ? k : 0]; }));
    });
    if (result.size() == 1) return Number{result[0], args.get<Number>(0).isAngle};
    return typeOf(args[widest]) == Type::Point ? Value(Point{toVec3(result)}) : result;
}

std::vector<Builtin> numberBuiltins() {
    constexpr Rule inverseWave{.givesAngle = true, .outsideDomain = "has no answer: it takes −1 to 1"};
    const auto arctangent = [](const Args& args) -> Value {
        if (args.number(0) == 0 && args.number(1) == 0) return Undefined("(0, 0) has no direction");
        return angleValue(std::atan2(args.number(0) + 0.0, args.number(1)));
    };
    return {
        ofOneNumber("sin", "The sine of x radians.", "sin(30°)", sine, {.takesAngle = true}),
        ofOneNumber("cos", "The cosine of x radians.", "cos(60°)", cosine, {.takesAngle = true}),
        ofOneNumber("tan", "The tangent of x radians.", "tan(45°)", tangent, {.takesAngle = true}),
        ofOneNumber(
            "asin", "The angle with this sine.", "asin(0.5)", [](double x) { return std::asin(x); }, inverseWave),
        ofOneNumber(
            "acos", "The angle with this cosine.", "acos(0.5)", [](double x) { return std::acos(x); }, inverseWave),
        ofOneNumber("atan", "The angle with this tangent.", "atan(1)", [](double x) { return std::atan(x); },
                    {.givesAngle = true}),
        {.name = "atan", .parameters = {{"y", types::number}, {"x", types::number}}, .eval = arctangent},
        {"atan2",
         {{"y", types::number}, {"x", types::number}},
         "The angle of (x, y), in (−π, π].",
         "atan2(1, -1)",
         arctangent},
        ofOneNumber("sqrt", "The square root.", "sqrt(2)", [](double x) { return std::sqrt(x); },
                    {.outsideDomain = "is not a real number", .isSquareRoot = true}),
        ofOneNumber("abs", "The size, without the sign.", "abs((-1, 2))", [](double x) { return std::abs(x); }),
        ofOneNumber("sign", "−1, 0 or 1.", "sign(-3)", [](double x) { return x == 0 ? 0.0 : std::copysign(1.0, x); }),
        extreme("min", "The least, component by component.", "min(3, 1, 2)", false),
        {.name = "min",
         .parameters = {{"list", types::list}},
         .summary = "The least item.",
         .example = "min([3, 1, 2])",
         .eval = [](const Args& args) { return extremeOf(args, false); },
         .cost = extremeCost},
        extreme("max", "The greatest, component by component.", "max((1, 5), (4, 2))", true),
        {.name = "max",
         .parameters = {{"list", types::list}},
         .summary = "The greatest item.",
         .example = "max([3, 1, 2])",
         .eval = [](const Args& args) { return extremeOf(args, true); },
         .cost = extremeCost},
        {.name = "clamp",
         .parameters = {{"x", types::numeric}, {"low", types::numeric}, {"high", types::numeric}},
         .summary = "x, kept between low and high.",
         .example = "clamp(1.2, -1, 1)",
         .eval =
             [](const Args& args) {
                 return componentwise(args, [](const Vector& x) { return std::min(std::max(x[0], x[1]), x[2]); });
             },
         .brackets = Brackets::LikeOtherOperand},
        ofOneNumber("floor", "The whole number at or below x.", "floor(-1.5)", [](double x) { return std::floor(x); }),
        ofOneNumber("ceil", "The whole number at or above x.", "ceil(1.2)", [](double x) { return std::ceil(x); }),
        ofOneNumber("round", "The nearest whole number; halves go away from 0.", "round(2.5)",
                    [](double x) { return std::round(x); }),
        ofOneNumber("fract", "x − floor(x).", "fract(2.25)", [](double x) { return x - std::floor(x); }),
        ofOneNumber("exp", "e to the power x.", "exp(1)", [](double x) { return std::exp(x); }),
        ofOneNumber("log", "The natural logarithm.", "log(exp(2))",
                    [](double x) { return x > 0 ? std::log(x) : std::nan(""); },
                    {.outsideDomain = "has no answer: it takes positive numbers"}),
        ofOneNumber("radians", "Degrees to radians.", "radians(180)", [](double x) { return x / 180 * pi; },
                    {.givesAngle = true}),
        ofOneNumber("degrees", "Radians to degrees.", "degrees(pi / 2)", [](double x) { return x / pi * 180; },
                    {.marking = Marking::InDegrees}),
    };
}

} // namespace vecscope
