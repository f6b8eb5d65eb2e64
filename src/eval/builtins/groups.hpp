#pragma once

#include "eval/builtin.hpp"
#include "eval/costs.hpp"
#include "geometry/algebra/vectors.hpp"

/// The rows of the table of built-ins, a file a group, and what several groups share.
namespace vecscope {

std::vector<Builtin> operatorBuiltins();
std::vector<Builtin> productBuiltins();
std::vector<Builtin> blackboardOperators();
std::vector<Builtin> filledMatrixBuiltins();
std::vector<Builtin> numberBuiltins();
std::vector<Builtin> complexBuiltins();
std::vector<Builtin> vectorBuiltins();
std::vector<Builtin> listBuiltins();
std::vector<Builtin> matrixBuiltins();
std::vector<Builtin> algebraBuiltins();
std::vector<Builtin> factorizationBuiltins();
std::vector<Builtin> rowReductionBuiltins();
std::vector<Builtin> systemBuiltins();
std::vector<Builtin> subspaceBuiltins();
std::vector<Builtin> rotationBuiltins();
std::vector<Builtin> shapeBuiltins();
std::vector<Builtin> curveBuiltins();
std::vector<Builtin> fileBuiltins();
std::vector<Builtin> queryBuiltins();
std::vector<Builtin> flatBuiltins();
std::vector<Builtin> motionBuiltins();
std::vector<Builtin> cameraBuiltins();
std::vector<Builtin> doctorBuiltins();
std::vector<Builtin> drawingBuiltins();
std::vector<Builtin> exerciseBuiltins();

constexpr ParameterType scalable{"a number, a vector, a matrix or a quaternion",
                                 isOneOf<Type::Number, Type::Vector, Type::Point, Type::Matrix, Type::Quaternion>};

template <class Texts> Value listOfTexts(const Texts& texts) {
    std::vector<Value> items;
    for (const auto& text : texts) items.emplace_back(std::string(text));
    return share(List(std::move(items)));
}

/// A translation leaves this vector where it is. Warns unless the text shows it to be a direction, and fails for data.
void questionUntranslated(const Args& args, size_t vectorAt);

/// Warns of a typed 30, 45, 90 or the like where radians are wanted, alone or in a list of such numbers.
void questionDegrees(const Args& args, size_t angleAt);

/// Applies f to numbers, or to vectors component by component as GLSL does, with numbers repeated to fit.
[[nodiscard]] Value componentwise(const Args& args, const std::function<double(const Vector&)>& f);

/// a + b, a − b, a·b or a / b, component by component.
[[nodiscard]] Value combine(Operation operation, const Args& args);
[[nodiscard]] std::optional<Value> combinePacked(Operation operation, const Args& args);

/// A quaternion that stands for a rotation; throws Undefined for the zero one.
[[nodiscard]] const Quaternion& rotationArgument(const Args& args, size_t i);

[[nodiscard]] Value vectorOrNumber(const Vector& v);

/// The costs of Gaussian elimination, and of the several sweeps of an iteration, on the matrix in the first argument.
[[nodiscard]] Cost eliminationCost(const Args& args);
[[nodiscard]] Cost iterationCost(const Args& args);

/// The cost of eliminating or orthogonalising what vectorsArgument() gives.
[[nodiscard]] Cost vectorSetCost(const Args& args);

/// A matrix whose entries an iteration can square. Throws Undefined for any other.
[[nodiscard]] const Matrix& iteratedMatrix(const Args& args, size_t i);

/// Of a vector, a number or a list of numbers.
[[nodiscard]] Vector columnArgument(const Args& args, size_t i);

/// The b of a call that starts with (A, b).
[[nodiscard]] Vector rightSideArgument(const Args& args);

/// The columns of a matrix, the items of a list, or all the arguments, made equally long.
[[nodiscard]] std::vector<Vector> vectorsArgument(const Args& args);

/// Fails unless the argument is a square matrix.
[[nodiscard]] const Matrix& squareArgument(const Args& args, size_t i);

/// A shape with a new matrix. A curve or a surface takes the matrix into its formula, and is Undefined if it cannot.
[[nodiscard]] Value movedShapeValue(const Shape& shape);

/// Fails unless the matrix is affine. A 2×2 leaves z alone.
[[nodiscard]] glm::dmat4 affineArgument(const Args& args, size_t i, bool forRowVectors = false);

/// What unproject() gives: the ray, with its stages as further fields.
[[nodiscard]] Value rayValue(const Camera& camera, const glm::dvec2& mouse, const Arithmetic& arithmetic);

/// The components of numbers, vectors and points in a row, as GLSL's constructors take them.
[[nodiscard]] std::vector<double> flattened(const Args& args);

} // namespace vecscope
