#include "eval/builtins/groups.hpp"
#include "eval/builtins/packed.hpp"
#include "eval/typed_brackets.hpp"
#include "geometry/algebra/matrices.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vecscope {
namespace {

constexpr ParameterType movable{"a shape",
                                [](const Value& v) { return typeOf(v) == Type::Shape || isTransformableRecord(v); }};

/// A shape, a grid or axes under a matrix.
Value moved(const glm::dmat4& m, const Value& value) {
    if (const auto* shape = shapeIn(value)) {
        const Shape result = transformed(m, *shape);
        if (const auto* linear = std::get_if<Linear>(&shape->form);
            linear != nullptr && linear->kind != Linear::Kind::Segment) {
            if (transformVector(result.model.value_or(m), linear->direction) == glm::dvec3(0))
                return Undefined("the matrix takes its direction to 0");
        }
        return movedShapeValue(result);
    }
    return transformedRecord(m, value);
}

/// Whether it looks like a translation of the plane in homogeneous coordinates.
bool isFlatTranslation(const Matrix& m) {
    return m.rows == 3 && m.columns == 3 && m(2, 0) == 0 && m(2, 1) == 0 && m(2, 2) == 1 &&
           (m(0, 2) != 0 || m(1, 2) != 0);
}

/// A column times a row, as in u vᵀ.
Value outerProduct(const Vector& u, const Matrix& row, const Args& args) {
    args.host().budget().charge(costOfList(static_cast<double>(u.size()) * static_cast<double>(row.columns), 3));
    Matrix column(u.size(), 1);
    std::copy(u.begin(), u.end(), column.entries.begin());
    return share(multiply(column, row, args.arithmetic()));
}

/// A transform of space takes a shorter vector, but in a course that product is not defined.
bool isMeantToFit(const Args& args, size_t matrixAt, bool isHomogeneous) {
    const Matrix& m = args.matrix(matrixAt);
    if (bracketsOf(args.host(), args.owner(1 - matrixAt)) == TypedBrackets::Column) return true;
    if (m.rows != m.columns && !isHomogeneous) return true;
    if (bracketsOf(args.host(), args.owner(matrixAt)) != TypedBrackets::Rows) return false;
    if (m.rows != 4 || m.columns != 4) return true;
    const Vector last = matrixAt == 0 ? rowOf(m, 3) : columnOf(m, 3);
    return toVec3(last) != glm::dvec3(0) || last[3] != 1;
}

/// M * v, or v * M.
Value applyMatrix(const Args& args, size_t matrixAt) {
    const size_t vectorAt = 1 - matrixAt;
    const Matrix& m = args.matrix(matrixAt);
    const bool isPoint = typeOf(args[vectorAt]) == Type::Point;
    const Vector given = args.vector(vectorAt);
    if (matrixAt == 1 && m.rows == 1) return outerProduct(given, m, args);
    const size_t inputs = matrixAt == 0 ? m.columns : m.rows;
    const size_t outputs = matrixAt == 0 ? m.rows : m.columns;
    const bool homogeneous = inputs == 4 && given.size() <= 3 && (outputs == 3 || outputs == 4);
    const bool fits =
        inputs == given.size() || homogeneous || (inputs == 3 && given.size() == 2) || (inputs == 2 && isPoint);
    const auto mismatch = [&] {
        return fmt::format("{} takes {} components, but {} has {}", describeType(args[matrixAt]), inputs,
                           args.nameOf(vectorAt), given.size());
    };
    if (!fits)
        Args::fail(vectorAt, mismatch(),
                   given.size() > inputs ? "take some of them, with .xy or .xyz" : "give it as many");
    if (inputs != given.size() && !isPoint && !isFlatTranslation(m) && isMeantToFit(args, matrixAt, homogeneous)) {
        args.host().warn(args.owner(vectorAt), mismatch() + ", so the rest is taken as 0",
                         "give it as many; as it stands, the product of these sizes is not defined");
    }

    const Vector v = Vector::generate(inputs, [&](size_t i) {
        if (i < given.size()) return given[i];
        return i == 3 && isPoint ? 1.0 : 0.0;
    });
    const Vector result = matrixAt == 0 ? multiply(m, v, args.arithmetic()) : multiply(v, m, args.arithmetic());
    if (outputs == 1) return Number{result[0]};
    if (matrixAt == 0 && isFlatTranslation(m) && v[2] == 0 && (isPoint || given.size() == 2)) {
        args.host().warn(args.owner(vectorAt),
                         "this has z = 0, so the last column of a 3×3 matrix does not translate it",
                         "for homogeneous coordinates write (x, y, 1); otherwise write (x, y, 0)");
    }
    if (isPoint && homogeneous && outputs == 4) {
        const auto divided = dividedByW(result, args.arithmetic());
        return divided ? Value(Point{*divided}) : args.undefined(vectorAt, "gets w = 0, and so lies at infinity");
    }
    if (isPoint && outputs == 3) return Point{toVec3(result)};
    // A 2×2 matrix leaves a point's z alone.
    if (isPoint && outputs == 2) return Point{{result[0], result[1], inputs == 2 ? given[2] : 0}};
    if (!homogeneous) return result;
    const glm::dvec3 translation = toVec3(matrixAt == 0 ? columnOf(m, 3) : rowOf(m, 3));
    if (translation != glm::dvec3(0)) questionUntranslated(args, vectorAt);
    return toVector(toVec3(result));
}

std::optional<Value> applyMatrixPacked(const Args& args) {
    const auto* m = referred<Matrix>(args[0]);
    const auto v = PackedOperand::of(args[1]);
    if (m == nullptr || !v || v->width() != 3 || m->rows != m->columns || m->rows < 3 || m->rows > 4)
        return std::nullopt;
    const glm::dmat4 matrix = toMat4(*m);
    const bool isPoint = v->type() == Type::Point;
    if (!isPoint && glm::dvec3(matrix[3]) != glm::dvec3(0)) questionUntranslated(args, 1);
    return mapPacked<3, 3>(args, *v, *v, v->type(), 0, [&](const double* p, const double*, double* out) {
        // Summed from the left, as for a single vector, so that both give the same last digit.
        const glm::dvec4 image =
            matrix[0] * p[0] + matrix[1] * p[1] + matrix[2] * p[2] + matrix[3] * (isPoint ? 1.0 : 0.0);
        const double divisor = isPoint ? image.w : 1;
        const double w = divisor != 0 ? divisor : std::numeric_limits<double>::quiet_NaN();
        store(Vec3<double>{image.x, image.y, image.z} / w, out);
    });
}

Cost matrixProductCost(const Args& args) {
    const Matrix& a = args.matrix(0);
    const Matrix& b = args.matrix(1);
    if (a.columns != b.rows) return {};
    const double entries = static_cast<double>(a.rows) * static_cast<double>(b.columns);
    // While it is computed, each entry carries a bound on its rounding error.
    return costOfList(entries, 3) + Cost{.steps = entries * static_cast<double>(a.columns) / 4};
}

Value multiplyMatrices(const Args& args) {
    const Matrix& a = args.matrix(0);
    const Matrix& b = args.matrix(1);
    if (a.columns != b.rows) {
        throw CallError{fmt::format("{} cannot multiply {}", describeType(args[0]), describeType(args[1])),
                        "the first needs as many columns as the second has rows; mat3(…) and mat4(…) convert"};
    }

    return share(multiply(a, b, args.arithmetic()));
}

Builtin scaling(Parameter a, Parameter b, std::string_view summary, std::string_view example) {
    return {.name = "*",
            .parameters = {std::move(a), std::move(b)},
            .summary = summary,
            .example = example,
            .eval = [](const Args& args) { return combine(Operation::Multiply, args); },
            .packed = [](const Args& args) { return combinePacked(Operation::Multiply, args); }};
}

} // namespace

Value movedShapeValue(const Shape& shape) {
    const auto* curved = std::get_if<Curved>(&shape.form);
    if (curved == nullptr || !shape.model) return shapeValue(shape);
    if (!curved->survives(AffineMap(*shape.model)))
        return Undefined("it is flattened into something that has no equation");
    return shapeValue(simplified(shape));
}

glm::dmat4 affineArgument(const Args& args, size_t i, bool forRowVectors) {
    Matrix m = forRowVectors ? transposed(args.matrix(i)) : args.matrix(i);
    if (m.rows > 4 || m.columns > 4)
        Args::fail(i, fmt::format("{} cannot act on a shape", describeType(args[i])), "use a 2×2, 3×3 or 4×4 matrix");
    if (!std::ranges::all_of(m.entries, [](double x) { return std::isfinite(x); }))
        throw args.undefined(i, "has an infinite entry");
    glm::dmat4 result = toMat4(m);
    if (m.rows != m.columns && std::min(m.rows, m.columns) == 2) result[2][2] = 0;
    // inverse() can leave rounding in the last row.
    const glm::dvec3 lastRow = glm::abs(glm::dvec3(result[0][3], result[1][3], result[2][3]));
    if (lastRow.x + lastRow.y + lastRow.z > 1e-14 * std::abs(result[3][3]) || result[3][3] == 0) {
        const bool isTransposed = glm::dvec3(result[3]) == glm::dvec3(0);
        Args::fail(i, "a shape needs an affine matrix, whose last row is 0, 0, 0, 1",
                   isTransposed ? "this one is for the other side: swap the two, or use transpose(…)"
                                : "a projection can act on points, but not on shapes");
    }
    result /= result[3][3];
    result[0][3] = result[1][3] = result[2][3] = 0;
    return result;
}

std::vector<Builtin> productBuiltins() {
    std::vector<Builtin> rows{
        scaling({"k", types::number}, {"a", scalable}, "A multiple; the number may stand on either side.",
                "2 * (1, 2, 3)"),
        scaling({"a", scalable}, {"k", types::number}, "", ""),
        {.name = "*",
         .parameters = {{"M", types::matrix}, {"v", types::vector}},
         .summary = "A matrix times a column vector. A 4×4 gives a point w = 1 and a 3D vector w = 0.",
         .example = "translate((1, 0, 0)) * point(0, 2, 0)",
         .eval = [](const Args& args) { return applyMatrix(args, 0); },
         .packed = applyMatrixPacked},
        {"*",
         {{"v", types::vector}, {"M", types::matrix}},
         "A row vector times a matrix.",
         "(1, 0) * [[1, 2], [3, 4]]",
         [](const Args& args) { return applyMatrix(args, 1); }},
        {.name = "*",
         .parameters = {{"A", types::matrix}, {"B", types::matrix}},
         .summary = "The matrix product: B first, then A.",
         .example = "[[0, -1], [1, 0]] * [[2, 0], [0, 1]]",
         .eval = multiplyMatrices,
         .cost = matrixProductCost},
        {"*",
         {{"q", types::quaternion}, {"v", types::direction}},
         "A vector, point or shape turned about the origin.",
         "rotation((0, 0, 1), 90°) * (1, 0, 0)",
         [](const Args& args) -> Value {
             const glm::dvec3 turned = rotate(rotationArgument(args, 0), args.vec3(1), args.arithmetic());
             return typeOf(args[1]) == Type::Point ? Value(Point{turned}) : toVector(turned);
         }},
        {"*",
         {{"p", types::quaternion}, {"q", types::quaternion}},
         "Two rotations as one: q first, then p.",
         "rotation((0, 0, 1), 30°) * rotation((0, 0, 1), 60°)",
         [](const Args& args) {
             return multiply(args.get<Quaternion>(0), args.get<Quaternion>(1), args.arithmetic());
         }},
        {"*",
         {{"M", types::matrix}, {"shape", movable}},
         "A shape under any affine matrix: a sphere may become an ellipsoid.",
         "(scale((2, 1, 1)) * sphere((0, 0, 0), 1)).volume",
         [](const Args& args) { return moved(affineArgument(args, 0), args[1]); }},
        {.name = "*",
         .parameters = {{"shape", movable}, {"M", types::matrix}},
         .eval = [](const Args& args) { return moved(affineArgument(args, 1, true), args[0]); }},
        {.name = "*",
         .parameters = {{"q", types::quaternion}, {"shape", movable}},
         .eval =
             [](const Args& args) {
                 return moved(toMat4(rotationMatrix(rotationArgument(args, 0), args.arithmetic())), args[1]);
             }},
        {.name = "*",
         .parameters = {{"a", types::vector}, {"b", types::vector}},
         .eval = [](const Args&) -> Value {
             throw CallError{"a product of two vectors could mean dot or cross",
                             "write · for dot(a, b), or × for cross(a, b)"};
         },
         .brackets = Brackets::AsLastResort},
    };
    for (Builtin& row : rows) row.kind = Builtin::Kind::Product;
    return rows;
}

} // namespace vecscope
