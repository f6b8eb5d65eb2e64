// Tasks, and the whole numbers that a seed draws for them.
#include "eval/builtins/groups.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace vecscope {
namespace {

// None of a task's parameters maps over a list: `xs > 0` as its test would make a task of each item in silence.
constexpr ParameterType taskText{.description = "text", .accepts = isOneOf<Type::Text>, .isList = true};
constexpr ParameterType taskTest{.description = "true or false",
                                 .accepts = isOneOf<Type::Truth, Type::List>,
                                 .isList = true,
                                 .acceptsUndefined = true};
constexpr ParameterType taskInput{
    .description = "a name", .accepts = [](const Value&) { return true; }, .isList = true, .acceptsUndefined = true};
constexpr ParameterType vectorOrMatrix{"a vector or a matrix", isOneOf<Type::Vector, Type::Point, Type::Matrix>};

/// Whether a box can stand for each of its numbers.
bool isWrittenInNumbers(const Expr& expr) {
    using Kind = Builtin::Kind;
    if (expr.kind == Expr::Kind::Number) return true;
    const auto forms = expr.kind == Expr::Kind::Call ? builtinsNamed(expr.text) : std::span<const Builtin* const>();
    const Kind kind = forms.empty() ? Kind::Ordinary : forms[0]->kind;
    const bool holdsNumbers = expr.kind == Expr::Kind::Tuple || expr.kind == Expr::Kind::List ||
                              kind == Kind::DegreeSign || kind == Kind::PointConstructor ||
                              kind == Kind::VectorConstructor;
    return holdsNumbers && !expr.children.empty() && std::ranges::all_of(expr.children, isWrittenInNumbers);
}

std::vector<std::string> taskInputsOf(const Args& args, size_t slot) {
    if (!args.has(slot)) return {};
    const Expr* written = args.owner(slot);
    const std::string_view usage = "write input: v, or input: [a, b] for several";
    if (written == nullptr) Args::fail(slot, "a task's input must be written out", std::string(usage));
    const bool isSeveral = written->kind == Expr::Kind::List || written->kind == Expr::Kind::Tuple;
    std::vector<std::string> names;
    for (const Expr& name : isSeveral ? std::span<const Expr>(written->children) : std::span(written, 1)) {
        const Expr* definition = args.host().definitionOf(name);
        if (definition == nullptr)
            Args::fail(slot, "a task's input is the name of the line that the student fills in", std::string(usage));
        if (!isWrittenInNumbers(*definition)) {
            Args::fail(slot, fmt::format("'{}' is worked out, so a student cannot fill it in", name.text),
                       fmt::format("start it with plain numbers, as in {0} = 0 or {0} = (1, 0)", name.text));
        }
        names.push_back(name.text);
    }
    return names;
}

Value makeTask(const Args& args) {
    if (typeOf(args[1]) == Type::List)
        Args::fail(1, "a task has one test, but this is a list", "write all(…) or any(…) round it");
    Task task{.question = args.get<std::string>(0),
              .hint = args.get<std::string>(2),
              .inputs = taskInputsOf(args, 3),
              .isDone = typeOf(args[1]) == Type::Truth && args.get<bool>(1)};
    std::vector<Field> fields{{"done", task.isDone}, {"question", task.question}, {"hint", task.hint}};
    return recordValue(std::move(task), std::move(fields));
}

Value areApproximatelyEqual(const Args& args) {
    if (args.number(2) < 0) Args::fail(2, "a tolerance cannot be negative", "give 0 or more");
    const std::array<Argument, 2> pair{{{&args[0], args.source(0)}, {&args[1], args.source(1)}}};
    const Value gap = combine(Operation::Subtract, Args(args.host(), pair, nullptr));
    const auto isSmall = [&](double x) { return std::abs(x) <= args.number(2); };
    if (const auto* number = std::get_if<Number>(&gap)) return isSmall(number->value);
    if (const auto* matrix = referred<Matrix>(gap)) return std::ranges::all_of(matrix->entries, isSmall);
    const Vector components =
        typeOf(gap) == Type::Point ? toVector(std::get<Point>(gap).position) : std::get<Vector>(gap);
    return std::all_of(components.begin(), components.end(), isSmall);
}

/// Whole numbers between the two arguments from `lowAt` on, both included.
class WholeDraws {
public:
    WholeDraws(const Args& args, size_t lowAt, double largest = 1e9)
        : args_(args), low_(args.number(lowAt)), high_(args.number(lowAt + 1)) {
        if (low_ > high_) Args::fail(lowAt, "low is above high", "give the smaller number first");
        if (std::max(-low_, high_) > largest)
            Args::fail(lowAt, fmt::format("low and high must lie within ±{:.0f}, which is the limit", largest),
                       "give a smaller range");
    }

    /// Draws until the matrix is wanted, so that all the wanted ones are equally likely.
    Matrix until(size_t rows, size_t columns, std::string_view wanted,
                 const std::function<bool(const Matrix&)>& isWanted) const {
        constexpr int mostTries = 20'000;
        const auto choices = static_cast<std::uint64_t>(high_ - low_) + 1;
        Matrix matrix(rows, columns);
        for (int tried = 0; tried < mostTries; ++tried) {
            args_.checkpoint(static_cast<double>(matrix.entries.size()));
            for (double& entry : matrix.entries) entry = low_ + static_cast<double>(args_.host().draw() % choices);
            if (isWanted(matrix)) return matrix;
        }
        throw CallError{fmt::format("the numbers from {:.0f} to {:.0f} gave no {}", low_, high_, wanted),
                        "give a range such as low: -2, high: 2"};
    }

private:
    const Args& args_;
    double low_;
    double high_;
};

size_t drawnSize(const Args& args, size_t slot, size_t least, size_t most) {
    if (args.count(slot) < least || args.count(slot) > most)
        Args::fail(slot, fmt::format("this must be from {} to {}, which is the limit", least, most), "");
    return args.count(slot);
}

bool hasNonzeroEntry(const Matrix& m) {
    return std::ranges::any_of(m.entries, [](double x) { return x != 0; });
}

/// By expansion along a row, which is exact: 6! products of six entries up to 100 stay below 2⁵³.
double wholeDeterminant(const Matrix& m, size_t row = 0, unsigned usedColumns = 0) {
    if (row == m.rows) return 1;
    double sum = 0;
    double sign = 1;
    for (size_t column = 0; column < m.columns; ++column) {
        if ((usedColumns >> column & 1U) != 0) continue;
        sum += sign * m(row, column) * wholeDeterminant(m, row + 1, usedColumns | 1U << column);
        sign = -sign;
    }
    return sum;
}

Value drawInteger(const Args& args) {
    const auto isWanted = [&](const Matrix& m) { return !args.get<bool>(2) || hasNonzeroEntry(m); };
    return Number{WholeDraws(args, 0).until(1, 1, "number but 0", isWanted).entries[0]};
}

Value drawChoice(const Args& args) {
    const List& items = args.list(0);
    if (items.size() == 0) return args.undefined(0, "is empty");
    return items[static_cast<size_t>(args.host().draw() % items.size())];
}

Value drawVector(const Args& args) {
    const Matrix column = WholeDraws(args, 1).until(drawnSize(args, 0, 2, 100), 1, "vector but 0", hasNonzeroEntry);
    return Vector::generate(column.rows, [&](size_t i) { return column.entries[i]; });
}

Value drawMatrix(const Args& args) {
    const size_t rows = drawnSize(args, 0, 1, 100);
    return share(WholeDraws(args, 2).until(rows, drawnSize(args, 1, 1, 100), "", [](const Matrix&) { return true; }));
}

Value drawInvertible(const Args& args) {
    const bool isUnimodular = args.get<bool>(3);
    const size_t size = drawnSize(args, 0, 1, 6);
    double termsOfDeterminant = 1;
    for (size_t factor = 2; factor <= size; ++factor) termsOfDeterminant *= static_cast<double>(factor);
    const auto isWanted = [&](const Matrix& m) {
        args.checkpoint(termsOfDeterminant);
        const double volume = std::abs(wholeDeterminant(m));
        return isUnimodular ? volume == 1 : volume != 0;
    };
    return share(WholeDraws(args, 1, 100)
                     .until(size, size, isUnimodular ? "matrix with determinant ±1" : "invertible matrix", isWanted));
}

} // namespace

std::vector<Builtin> exerciseBuiltins() {
    const Parameter within{"within", types::finite, Number{0.01}};
    const Parameter low{"low", types::whole, Number{-3}};
    const Parameter high{"high", types::whole, Number{3}};
    return {
        {.name = "task",
         .parameters = {{"question", taskText},
                        {"test", taskTest},
                        {"hint", taskText, std::string()},
                        {.name = "input", .type = taskInput, .optional = true}},
         .summary = "An exercise, which is `done` while its test is true. `input` names the lines that get boxes to "
                    "type in.",
         .example = "task(\"Make them perpendicular\", dot((1, 2), (2, 1)) == 0, hint: \"Use the dot product\").done",
         .eval = makeTask,
         .kind = Builtin::Kind::Task},
        {"approx",
         {{"a", vectorOrMatrix}, {"b", vectorOrMatrix}, within},
         "Whether two numbers, vectors or matrices differ by no more than this in every entry.",
         "approx((0.333, 1), (1 / 3, 1))",
         areApproximatelyEqual},
        {.name = "approx",
         .parameters = {{"a", types::number}, {"b", types::number}, within},
         .eval = areApproximatelyEqual},
        {"random_integer",
         {{"low", types::whole}, {"high", types::whole}, {"nonzero", types::truth, false}},
         "A whole number from low to high, which depends on `seed` and on the line's name.",
         "random_integer(1, 6)",
         drawInteger},
        {.name = "random_choice",
         .parameters = {{"list", types::list}},
         .summary = "One of its items, chosen in the same way.",
         .example = "random_choice([2, 3, 5, 7])",
         .eval = drawChoice,
         .cost = constantCost},
        {"random_vector",
         {{"size", types::whole}, low, high},
         "A vector of such whole numbers, which is never the zero vector.",
         "random_vector(3)",
         drawVector},
        {"random_matrix",
         {{"rows", types::whole}, {"columns", types::whole}, low, high},
         "A matrix of such whole numbers.",
         "random_matrix(2, 3)",
         drawMatrix},
        {"random_invertible",
         {{"size", types::whole}, low, high, {"unimodular", types::truth, false}},
         "An invertible one. A unimodular one has determinant ±1, so its inverse has whole numbers too.",
         "random_invertible(2, unimodular: true)",
         drawInvertible},
    };
}

} // namespace vecscope
