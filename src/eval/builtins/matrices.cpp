#include "geometry/algebra/matrices.hpp"

#include "eval/builtins/groups.hpp"
#include "eval/conversions.hpp"
#include "geometry/algebra/elimination.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

/// GLSL's constructors, which go by columns.
void addConstructors(std::vector<Builtin>& rows, std::string_view name, std::string_view summary = {},
                     std::string_view example = {}) {
    const auto columns = static_cast<size_t>(name[3] - '0');
    const auto height = static_cast<size_t>(name.back() - '0');
    rows.push_back({.name = name,
                    .parameters = {{"columns", types::numeric}},
                    .summary = summary,
                    .example = example,
                    .eval =
                        [=](const Args& args) {
                            const std::vector<double> parts = flattened(args);
                            if (parts.size() != 1 && parts.size() != columns * height) {
                                throw CallError{fmt::format("{} needs {} numbers, but is given {}", name,
                                                            columns * height, parts.size()),
                                                "give its columns, or one number for the diagonal"};
                            }
                            Matrix m(height, columns);
                            for (size_t i = 0; i < m.entries.size(); ++i) {
                                const size_t row = i % height;
                                const size_t column = i / height;
                                if (parts.size() > 1) m(row, column) = parts[i];
                                else if (row == column) m(row, column) = parts[0];
                            }
                            return share(std::move(m));
                        },
                    .kind = Builtin::Kind::MatrixConstructor,
                    .variadic = true});
    // With a form that takes no number, a list of all the entries makes one matrix, and not one for each.
    rows.push_back({.name = name, .parameters = {{"entries", types::vector}}, .eval = rows.back().eval});
    rows.push_back({.name = name, .parameters = {{"M", types::matrix}}, .eval = [=](const Args& args) {
                        return share(resized(args.matrix(0), height, columns));
                    }});
    if (columns != height || columns < 3) return;
    rows.push_back({name,
                    {{"q", types::quaternion}},
                    "The matrix of a rotation.",
                    columns == 3 ? "mat3(rotation((0, 0, 1), 90°))" : "mat4(quat(1, 0, 0, 0))",
                    [=](const Args& args) {
                        return share(
                            resized(rotationMatrix(rotationArgument(args, 0), args.arithmetic()), height, columns));
                    }});
}

enum class Slice { Row, Column };

Builtin slice(std::string_view name, Slice which, std::string_view summary, std::string_view example) {
    return {.name = name,
            .parameters = {{"M", types::matrix}, {"i", types::whole}},
            .summary = summary,
            .example = example,
            .eval =
                [=](const Args& args) {
                    const Matrix& m = args.matrix(0);
                    const size_t count = which == Slice::Row ? m.rows : m.columns;
                    if (args.count(1) >= count)
                        Args::fail(1, fmt::format("{} has no {} {}", describeType(args[0]), name, args.count(1)),
                                   fmt::format("they count from 0 to {}", count - 1));
                    return vectorOrNumber(which == Slice::Row ? rowOf(m, args.count(1)) : columnOf(m, args.count(1)));
                },
            .cost = constantCost,
            .costAfter = [](const Args&, const Value& result) { return Cost{.steps = stepsToTraverse(result)}; }};
}

Matrix translation(const Args& args, size_t first) {
    Matrix m = identityMatrix(4);
    for (size_t i = 0; i < 3; ++i) m(i, 3) = toVector(args.vec3(first))[i];
    return m;
}

Matrix scaling(const Args& args, size_t first) {
    const Vector factors =
        typeOf(args[first]) == Type::Number ? toVector(glm::dvec3(args.number(first))) : args.vector(first);
    Matrix m = identityMatrix(4);
    for (size_t i = 0; i < factors.size(); ++i) m(i, i) = factors[i];
    return m;
}

Matrix turning(const Args& args, size_t first) {
    questionDegrees(args, first);
    const auto q = rotationAbout(args.vec3(first + 1), args.number(first), args.arithmetic());
    if (!q) throw args.undefined(first + 1, "has length 0");
    return resized(rotationMatrix(*q, args.arithmetic()), 4, 4);
}

/// Also adds glm's form, which takes a matrix first and multiplies it by the transform.
void addTransform(std::vector<Builtin>& rows, std::string_view name, std::vector<Parameter> parameters,
                  std::string_view summary, std::string_view example, Matrix (*make)(const Args&, size_t)) {
    rows.push_back({name, parameters, summary, example, [=](const Args& args) { return share(make(args, 0)); }});
    parameters.insert(parameters.begin(), {"M", types::matrix});
    rows.push_back({.name = name, .parameters = parameters, .eval = [=](const Args& args) {
                        return share(multiply(resized(args.matrix(0), 4, 4), make(args, 1), {args.mode()}));
                    }});
}

double eliminationOperations(const Matrix& m) {
    return static_cast<double>(m.entries.size()) * static_cast<double>(std::min(m.rows, m.columns));
}

/// The first argument, if it is a list of vectors. A list of numbers is one vector.
const List* listOfVectors(const Args& args) {
    const List* list = referred<List>(args[0]);
    const bool isOneVector =
        list != nullptr && list->isPacked() && list->itemType() == Type::Number && list->size() > 1;
    return isOneVector ? nullptr : list;
}

/// These two see the vectors of vectorsArgument() one by one, unchecked.
size_t vectorCount(const Args& args) {
    if (const auto* m = referred<Matrix>(args[0])) return m->columns;
    return listOfVectors(args) != nullptr ? listOfVectors(args)->size() : args.size();
}

Value vectorOfSet(const Args& args, size_t i) {
    if (const auto* m = referred<Matrix>(args[0])) return columnOf(*m, i);
    return listAsVector(listOfVectors(args) != nullptr ? (*listOfVectors(args))[i] : args[i]);
}

} // namespace

Value vectorOrNumber(const Vector& v) { return v.size() == 1 ? Value(Number{v[0]}) : v; }

Cost eliminationCost(const Args& args) {
    constexpr double slownessOfExactNumbers = 20;
    const double operations = eliminationOperations(args.matrix(0));
    const bool mayBeExact = operations <= static_cast<double>(mostExactOperations);
    return {.steps = mayBeExact ? slownessOfExactNumbers * operations : operations};
}

Cost iterationCost(const Args& args) {
    constexpr double furtherSweeps = 3;
    return eliminationCost(args) + Cost{.steps = furtherSweeps * eliminationOperations(args.matrix(0))};
}

Cost vectorSetCost(const Args& args) {
    const size_t count = vectorCount(args);
    // Vectors of different lengths are an error, unless they are short.
    const Value first = count > 0 ? vectorOfSet(args, 0) : Value();
    const auto* vector = std::get_if<Vector>(&first);
    const auto length = static_cast<double>(vector != nullptr ? vector->size() : 3);
    return {.steps = static_cast<double>(count) * (2 + length * std::min(length, static_cast<double>(count)))};
}

const Matrix& iteratedMatrix(const Args& args, size_t i) {
    const Matrix& m = args.matrix(i);
    if (!std::ranges::all_of(m.entries, [](double x) { return std::abs(x) < 1e150; }))
        throw args.undefined(i, "has an entry that is too large");
    return m;
}

Vector columnArgument(const Args& args, size_t i) {
    if (typeOf(args[i]) == Type::Number) return {args.number(i)};
    if (typeOf(args[i]) != Type::List) return args.vector(i);
    return Vector::generate(args.list(i).size(), [&](size_t k) {
        const Value item = args.list(i)[k];
        if (const auto* undefined = std::get_if<Undefined>(&item)) throw *undefined;
        if (typeOf(item) != Type::Number)
            Args::fail(i, fmt::format("this list holds {}, but must hold numbers", describeType(item)),
                       "give a list of numbers, or a vector");
        return std::get<Number>(item).value;
    });
}

Vector rightSideArgument(const Args& args) {
    Vector b = columnArgument(args, 1);
    if (b.size() != args.matrix(0).rows)
        Args::fail(1, fmt::format("this has {} components, but the matrix has {} rows", b.size(), args.matrix(0).rows),
                   "give one for each row");
    return b;
}

std::vector<Vector> vectorsArgument(const Args& args) {
    std::vector<Vector> vectors;
    size_t longest = 0;
    for (size_t i = 0; i < vectorCount(args); ++i) {
        const Value item = vectorOfSet(args, i);
        if (const auto* undefined = std::get_if<Undefined>(&item)) throw *undefined;
        if (!types::vector.accepts(item))
            Args::fail(0, fmt::format("this list holds {}, but must hold vectors", describeType(item)),
                       "write a vector as (x, y, z)");
        vectors.push_back(typeOf(item) == Type::Point ? toVector(std::get<Point>(item).position)
                                                      : std::get<Vector>(item));
        longest = std::max(longest, vectors.back().size());
    }
    for (Vector& v : vectors) {
        if (v.size() < longest && longest > 3)
            throw CallError{fmt::format("one vector has {} components and another {}", v.size(), longest),
                            "make them equally long"};
        if (v.size() < longest) v = toVector(toVec3(v));
    }
    return vectors;
}

const Matrix& squareArgument(const Args& args, size_t i) {
    if (args.matrix(i).rows != args.matrix(i).columns)
        Args::fail(i, fmt::format("this is {}, but must be square", describeType(args[i])),
                   "give it as many rows as columns");
    return args.matrix(i);
}

std::vector<Builtin> matrixBuiltins() {
    const Parameter m{"M", types::matrix};
    std::vector<Builtin> rows{
        {.name = "identity",
         .parameters = {{"n", types::whole}},
         .summary = "The n×n identity.",
         .example = "identity(2)",
         .eval =
             [](const Args& args) {
                 if (args.count(0) == 0) Args::fail(0, "a matrix needs at least one row", "give 1 or more");

                 return share(identityMatrix(args.count(0)));
             },
         .cost = [](const Args& args) { return costOfList(args.length(0) * args.length(0)); }},
        {"transpose",
         {m},
         "Rows as columns.",
         "transpose([[1, 2], [3, 4]])",
         [](const Args& args) { return share(transposed(args.matrix(0))); }},
        {.name = "inverse",
         .parameters = {m},
         .summary = "The matrix, or the quaternion, that undoes it; undefined for a singular one.",
         .example = "inverse([[2, 0], [0, 4]])",
         .eval = [](const Args& args) -> Value {
             auto inverse = inverseOf(squareArgument(args, 0), args.arithmetic());
             return inverse ? Value(share(std::move(*inverse))) : args.undefined(0, "is singular");
         },
         .cost = eliminationCost},
        {.name = "det",
         .parameters = {m},
         .summary = "The determinant.",
         .example = "det([[1, 2], [3, 4]])",
         .eval = [](const Args& args) { return Number{determinant(squareArgument(args, 0), args.arithmetic())}; },
         .cost = eliminationCost},
        {"trace",
         {m},
         "The sum of the diagonal.",
         "trace([[1, 2], [3, 4]])",
         [](const Args& args) {
             const Matrix& square = squareArgument(args, 0);
             double total = 0;
             for (size_t i = 0; i < square.rows; ++i) total = apply(Operation::Add, total, square(i, i), args.mode());
             return Number{total};
         }},
        {.name = "rank",
         .parameters = {m},
         .summary = "How many columns are independent.",
         .example = "rank([[1, 2], [2, 4]])",
         .eval =
             [](const Args& args) {
                 return Number{static_cast<double>(echelonOf(args.matrix(0), args.arithmetic()).pivotColumns.size())};
             },
         .cost = eliminationCost},
        slice("row", Slice::Row, "Row i, from 0.", "row([[1, 2], [3, 4]], 0)"),
        slice("column", Slice::Column, "Column i, from 0.", "column([[1, 2], [3, 4]], 0)"),
        {.name = "solve",
         .parameters = {{"A", types::matrix}, {"b", types::column}},
         .summary = "An x with A * x = b; undefined if there is none. Free unknowns are 0.",
         .example = "solve([[2, 1], [1, 3]], (3, 4))",
         .eval = [](const Args& args) -> Value {
             const auto x = solve(args.matrix(0), rightSideArgument(args), args.arithmetic());
             return x ? vectorOrNumber(*x) : Undefined("the equations contradict each other");
         },
         .cost = eliminationCost},
    };
    addConstructors(rows, "mat2", "A 2×2 matrix by columns, as in GLSL.", "mat2(1, 2, 3, 4)");
    addConstructors(rows, "mat3", "A 3×3 matrix by columns, or cut from another. One number fills the diagonal.",
                    "mat3(2)");
    addConstructors(rows, "mat4", "A 4×4 matrix by columns. mat3x2 and its like have 3 columns and 2 rows.", "mat4(1)");
    for (const std::string_view name : {"mat2x3", "mat2x4", "mat3x2", "mat3x4", "mat4x2", "mat4x3"})
        addConstructors(rows, name);
    addTransform(rows, "translate", {{"v", types::direction}}, "The 4×4 that moves points by v.",
                 "translate((1, 2, 3))", translation);
    addTransform(rows, "scale", {{"v", types::direction}}, "The 4×4 that stretches each axis, or all by one number.",
                 "scale((2, 1, 1))", scaling);
    addTransform(rows, "scale", {{"k", types::finite}}, "", "", scaling);
    addTransform(rows, "rotate", {{"angle", types::finite}, {"axis", types::direction}},
                 "The 4×4 that turns anticlockwise about the axis.", "rotate(90°, (0, 0, 1))", turning);
    return rows;
}

} // namespace vecscope
