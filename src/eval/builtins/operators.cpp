#include "eval/builtins/groups.hpp"
#include "eval/builtins/packed.hpp"
#include "geometry/algebra/elimination.hpp"
#include "geometry/algebra/matrices.hpp"
#include "geometry/numbers/typed.hpp"
#include "notation/format.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace vecscope {
namespace {

constexpr ParameterType comparable{
    "a value",
    isOneOf<Type::Number, Type::Truth, Type::Text, Type::Vector, Type::Point, Type::Matrix, Type::Quaternion>};
constexpr ParameterType branch{.description = "a value", .accepts = types::anything.accepts, .acceptsUndefined = true};

Vector componentsOf(const Value& value) {
    if (const auto* number = std::get_if<Number>(&value)) return {number->value};
    if (const auto* point = std::get_if<Point>(&value)) return toVector(point->position);
    if (const auto* q = std::get_if<Quaternion>(&value)) return partsOf(*q);
    if (const auto* m = referred<Matrix>(value))
        return Vector::generate(m->entries.size(), [&](size_t i) { return m->entries[i]; });
    return std::get<Vector>(value);
}

bool isArrow(Type type) { return type == Type::Vector || type == Type::Point; }

/// Point − point is a vector; a point that is moved, or weighted as in (A + B) / 2, stays a point.
Type combinedType(Operation operation, Type a, Type b) {
    if (operation == Operation::Subtract && b == Type::Point) return Type::Vector;
    if (a == Type::Point || b == Type::Point) return Type::Point;
    return a == Type::Number ? b : a;
}

/// Adding it to every entry, as NumPy does, is not what A − λ means on a blackboard.
void refuseNumberBesideWhole(const Args& args) {
    for (const size_t wholeAt : {size_t{0}, size_t{1}}) {
        if (typeOf(args[1 - wholeAt]) != Type::Number) continue;
        const std::string number = args.nameOf(1 - wholeAt);
        const std::string message =
            fmt::format("a number cannot be added to or taken from {}", describeType(args[wholeAt]));
        if (typeOf(args[wholeAt]) == Type::Quaternion)
            throw CallError{message, fmt::format("write quat({}, 0, 0, 0) for the number", number)};
        const auto* m = referred<Matrix>(args[wholeAt]);
        if (m == nullptr) continue;
        const std::string everyEntry =
            fmt::format("[[{} for _k in range({})] for _i in range({})]", number, m->columns, m->rows);
        if (m->rows != m->columns)
            throw CallError{message, fmt::format("to change every entry, write {} for the number", everyEntry)};
        const bool isSum = args.source(1 - wholeAt) != nullptr && args.source(1 - wholeAt)->kind == Expr::Kind::Chain;
        throw CallError{message, fmt::format("write {} * identity({}) for the diagonal, or {} for every entry",
                                             isSum ? "(" + number + ")" : number, m->rows, everyEntry)};
    }
}

/// Whether dividing by this changes an angle's unit: to degrees, to turns or to multiples of π.
bool changesAngleUnit(double divisor) {
    const double inPi = std::abs(divisor) / std::numbers::pi;
    return std::abs(inPi * 180 - 1) < 1e-3 || (inPi > 0 && denominatorNear(inPi, 360, 1e-14) > 0);
}

/// A multiple of an angle is shown as an angle, unless it is the user's own conversion, such as t * 180 / pi.
bool staysAnAngle(Operation operation, const Number& a, const Number& b) {
    if (!a.isAngle && !b.isAngle) return false;
    if (operation == Operation::Divide) return !b.isAngle && !changesAngleUnit(b.value);
    if (operation != Operation::Multiply) return true;
    const double factor = a.isAngle ? b.value : a.value;
    return a.isAngle != b.isAngle && (factor == 0 || !changesAngleUnit(1 / factor));
}

Value raised(const Args& args) {
    constexpr double longestProduct = 64;
    const double base = args.number(0);
    const double exponent = args.number(1);
    if (base == 0 && exponent < 0) return Undefined("0 to a negative power divides by zero");
    if (base < 0 && exponent != std::floor(exponent))
        return args.undefined(0, "is negative, and the power is a fraction");
    if (args.mode() == NumberMode::Float64 || exponent != std::floor(exponent) || std::abs(exponent) > longestProduct)
        return Number{std::pow(base, exponent)};
    // An engine would multiply, and round each time.
    double product = 1;
    for (int i = 0; i < static_cast<int>(std::abs(exponent)); ++i)
        product = apply(Operation::Multiply, product, base, args.mode());
    return Number{exponent < 0 ? apply(Operation::Divide, 1, product, args.mode()) : product};
}

Value matrixPower(const Args& args) {
    std::optional<Matrix> base = squareArgument(args, 0);
    if (args.number(1) < 0) base = inverseOf(*base, {args.mode()});
    if (!base) return args.undefined(0, "is singular");
    Matrix result = identityMatrix(base->rows);
    for (auto rest = static_cast<std::uint64_t>(std::min(std::abs(args.number(1)), 1e18)); rest > 0; rest /= 2) {
        args.checkpoint(std::pow(static_cast<double>(base->rows), 3));
        if (rest % 2 == 1) result = multiply(result, *base, {args.mode()});
        if (rest > 1) base = multiply(*base, *base, {args.mode()});
    }
    return share(std::move(result));
}

bool areEqual(const Args& args) {
    const Type a = typeOf(args[0]);
    const Type b = typeOf(args[1]);
    if (isArrow(a) && isArrow(b)) {
        const auto [first, second] = args.vectors(0, 1);
        return std::equal(first.begin(), first.end(), second.begin());
    }
    if (a != b)
        throw CallError{fmt::format("{} cannot be compared with {}", describeType(args[0]), describeType(args[1])),
                        "compare values of one kind"};
    if (a == Type::Truth) return args.get<bool>(0) == args.get<bool>(1);
    if (a == Type::Text) return args.get<std::string>(0) == args.get<std::string>(1);
    if (a == Type::Matrix && args.matrix(0).rows != args.matrix(1).rows) return false;
    return std::ranges::equal(componentsOf(args[0]), componentsOf(args[1]));
}

void recordComparison(const Args& args, std::string_view sign, bool passed) {
    std::vector<Step>& steps = *args.arithmetic().steps;
    steps.push_back({.kind = Step::Kind::Operand, .name = "a", .value = {.numbers = {args.number(0)}}, .argument = 0});
    steps.push_back({.kind = Step::Kind::Operand, .name = "b", .value = {.numbers = {args.number(1)}}, .argument = 1});
    steps.push_back({.kind = Step::Kind::Test,
                     .formula = fmt::format("{{a}} {} {{b}}", sign),
                     .passed = passed,
                     .margin = std::abs(args.number(0) - args.number(1))});
}

/// `sign` is how the working writes the operator.
Builtin ordering(std::string_view name, std::string_view sign, std::string_view summary, std::string_view example,
                 bool (*compare)(double, double)) {
    return {name, {{"a", types::number}, {"b", types::number}}, summary, example, [=](const Args& args) -> Value {
                const bool passed = compare(args.number(0), args.number(1));
                if (args.explaining()) recordComparison(args, sign, passed);
                return passed;
            }};
}

Builtin arithmetic(std::string_view name, Operation operation, std::string_view summary, std::string_view example) {
    return {.name = name,
            .parameters = {{"a", scalable}, {"b", scalable}},
            .summary = summary,
            .example = example,
            .eval = [=](const Args& args) { return combine(operation, args); },
            .packed = [=](const Args& args) { return combinePacked(operation, args); },
            .kind = operation == Operation::Subtract ? Builtin::Kind::Difference : Builtin::Kind::Ordinary,
            .brackets = operation == Operation::Divide ? Brackets::WhereWanted : Brackets::LikeOtherOperand};
}

Value negated(const Args& args) {
    const Value minusOne = Number{-1};
    const std::array<Argument, 2> factors{{{&args[0], args.source(0)}, {&minusOne}}};
    return combine(Operation::Multiply, Args(args.host(), factors, nullptr));
}

} // namespace

Value combine(Operation operation, const Args& args) {
    const Type typeA = typeOf(args[0]);
    const Type typeB = typeOf(args[1]);
    if (typeA != typeB && (operation == Operation::Add || operation == Operation::Subtract))
        refuseNumberBesideWhole(args);
    const auto [a, b] =
        isArrow(typeA) && isArrow(typeB) ? args.vectors(0, 1) : std::pair(componentsOf(args[0]), componentsOf(args[1]));
    const bool alike =
        typeA == typeB && a.size() == b.size() && (typeA != Type::Matrix || args.matrix(0).rows == args.matrix(1).rows);
    const bool dividesWholes = operation == Operation::Divide && (typeB == Type::Matrix || typeB == Type::Quaternion);
    if (dividesWholes ||
        (!alike && typeA != Type::Number && typeB != Type::Number && !(isArrow(typeA) && isArrow(typeB)))) {
        throw CallError{
            fmt::format("{} and {} cannot be combined in this way", describeType(args[0]), describeType(args[1])),
            dividesWholes ? "multiply by inverse(…)" : "use two of one kind and size"};
    }

    if (operation == Operation::Divide && std::find(b.begin(), b.end(), 0.0) != b.end()) {
        if (args.source(1) == nullptr || args.source(1)->kind == Expr::Kind::Number)
            return Undefined("it divides by 0");
        return Undefined(fmt::format("{} {} 0, and divides", args.nameOf(1), b.size() > 1 ? "has a" : "is"));
    }
    const Vector result = Vector::generate(std::max(a.size(), b.size()), [&, &first = a, &second = b](size_t i) {
        return apply(operation, first[first.size() > 1 ? i : 0], second[second.size() > 1 ? i : 0], args.mode());
    });
    switch (combinedType(operation, typeA, typeB)) {
    case Type::Number: return Number{result[0], staysAnAngle(operation, args.get<Number>(0), args.get<Number>(1))};
    case Type::Point: return Point{toVec3(result)};
    case Type::Quaternion: return Quaternion{result[0], {result[1], result[2], result[3]}};
    case Type::Matrix: {
        Matrix matrix = args.matrix(typeA == Type::Matrix ? 0 : 1);
        matrix.entries.assign(result.begin(), result.end());
        return share(std::move(matrix));
    }
    default: return result;
    }
}

std::optional<Value> combinePacked(Operation operation, const Args& args) {
    const auto a = PackedOperand::of(args[0]);
    const auto b = PackedOperand::of(args[1]);
    if (!a || !b || (a->width() != b->width() && a->width() > 1 && b->width() > 1)) return std::nullopt;
    const size_t width = std::max(a->width(), b->width());
    const size_t stepA = a->width() > 1 ? 1 : 0;
    const size_t stepB = b->width() > 1 ? 1 : 0;
    const auto with = [&](auto f) {
        return mapPacked<0, 0>(args, *a, *b, combinedType(operation, a->type(), b->type()), width,
                               [=](const double* p, const double* q, double* out) {
                                   for (size_t k = 0; k < width; ++k) out[k] = f(p[k * stepA], q[k * stepB]);
                               });
    };
    switch (operation) {
    case Operation::Add: return with(std::plus());
    case Operation::Subtract: return with(std::minus());
    case Operation::Multiply: return with(std::multiplies());
    case Operation::Divide: break;
    }
    return with([](double x, double y) { return y != 0 ? x / y : std::numeric_limits<double>::quiet_NaN(); });
}

std::vector<Builtin> operatorBuiltins() {
    return {
        arithmetic("+", Operation::Add, "The sum. A point plus a vector is a point.", "(1, 2) + (3, 4)"),
        arithmetic("-", Operation::Subtract, "The difference. A point minus a point is a vector.",
                   "point(4, 2, 0) - point(1, 1, 0)"),
        {"-", {{"a", scalable}}, "The opposite.", "-(1, 2)", negated},
        arithmetic("/", Operation::Divide, "The quotient; undefined for 0.", "(2, 4) / 2"),
        {"%",
         {{"a", types::numeric}, {"b", types::numeric}},
         "The floored remainder: it has the sign of b.",
         "-1 % 3",
         [](const Args& args) {
             return componentwise(args, [&](const Vector& x) {
                 if (x[1] == 0) throw Undefined("it divides by 0");
                 const double rest = std::fmod(x[0], x[1]);
                 // 0.1 is a little more than a tenth in binary, but still goes into 5.
                 const double missBy = std::min(std::abs(rest), std::abs(x[1]) - std::abs(rest));
                 if (x[1] != std::floor(x[1]) && args.mode() == NumberMode::Float64 &&
                     missBy <= std::min(4e-16 * std::abs(x[0]), 1e-6 * std::abs(x[1])))
                     return 0.0;
                 return rest != 0 && (rest < 0) != (x[1] < 0) ? rest + x[1] : rest;
             });
         }},
        {"^", {{"a", types::number}, {"b", types::number}}, "The power.", "2 ^ 10", raised},
        {.name = "^",
         .parameters = {{"M", types::matrix}, {"n", types::whole}},
         .summary = "A square matrix multiplied by itself.",
         .example = "[[1, 1], [0, 1]] ^ 3",
         .eval = matrixPower,
         .cost = eliminationCost},
        {.name = "^",
         .parameters = {{"a", types::vector}, {"b", types::vector}},
         .eval = [](const Args&) -> Value {
             throw CallError{"'^' of two vectors has no meaning", "write cross(a, b) or dot(a, b)"};
         },
         .brackets = Brackets::AsLastResort},
        {.name = "°",
         .parameters = {{"x", types::number}},
         .summary = "x degrees, in radians. Also written x deg.",
         .example = "90°",
         .eval = [](const Args& args) { return angleValue(args.number(0) / 180 * std::numbers::pi); },
         .kind = Builtin::Kind::DegreeSign},
        ordering("<", "<", "Less than.", "1 < 2", [](double a, double b) { return a < b; }),
        ordering("<=", "≤", "At most.", "2 <= 2", [](double a, double b) { return a <= b; }),
        ordering(">", ">", "Greater than.", "1 > 2", [](double a, double b) { return a > b; }),
        ordering(">=", "≥", "At least.", "1 >= 2", [](double a, double b) { return a >= b; }),
        {.name = "==",
         .parameters = {{"a", comparable}, {"b", comparable}},
         .summary = "Exactly equal.",
         .example = "(1, 2) == (1, 2, 0)",
         .eval = areEqual,
         .brackets = Brackets::LikeOtherOperand},
        {.name = "!=",
         .parameters = {{"a", comparable}, {"b", comparable}},
         .summary = "Not exactly equal.",
         .example = "0.1 + 0.2 != 0.3",
         .eval = [](const Args& args) { return !areEqual(args); },
         .brackets = Brackets::LikeOtherOperand},
        {"not",
         {{"a", types::truth}},
         "The opposite truth.",
         "not 1 < 2",
         [](const Args& args) { return !args.get<bool>(0); }},
        {"and",
         {{"a", types::truth}, {"b", types::truth}},
         "Both. b is not evaluated if a is false.",
         "1 < 2 and 2 < 3",
         [](const Args& args) { return args.get<bool>(0) && args.get<bool>(1); }},
        {"or",
         {{"a", types::truth}, {"b", types::truth}},
         "Either. b is not evaluated if a is true.",
         "1 > 2 or 2 < 3",
         [](const Args& args) { return args.get<bool>(0) || args.get<bool>(1); }},
        {.name = "if",
         .parameters = {{"test", types::truth}, {"yes", branch}, {"no", branch}},
         .summary = "Chooses, and evaluates only what it chooses.",
         .example = "if(1 < 2, 10, 20)",
         .eval = [](const Args& args) { return args[args.get<bool>(0) ? 1 : 2]; },
         .cost = constantCost},
        {"in_numbers",
         {{"mode", types::text}, {"value", branch}},
         "Works the value out in float64, float32, fixed or q16, whatever the scene's own mode. Other lines that it "
         "names stay as they are.",
         "in_numbers(\"float32\", 0.1 + 0.2)",
         [](const Args& args) -> Value {
             Args::fail(0, args.get<std::string>(0) + " is not a number mode, or does not come first",
                        "the modes are float64, float32, fixed and q16");
         }},
        {.name = "assert",
         .parameters = {{"test",
                         {.description = "true or false", .accepts = types::truth.accepts, .acceptsUndefined = true}},
                        {"why", types::text, std::string()}},
         .summary = "An error unless the test is true, so that a figure cannot drift from its caption.",
         .example = "assert(dot((1, 0), (0, 1)) == 0, \"they are perpendicular\")",
         .eval = [](const Args& args) -> Value {
             if (typeOf(args[0]) == Type::Truth && args.get<bool>(0)) return true;
             const auto& why = args.get<std::string>(1);
             Args::fail(0, why.empty() ? "the assertion fails" : "the assertion fails: " + why,
                        "the test is " + formatValue(args[0], {}));
         },
         .kind = Builtin::Kind::Assertion},
    };
}

} // namespace vecscope
