#pragma once

#include "eval/args.hpp"
#include "eval/parameter.hpp"

#include <functional>

namespace vecscope {

/// When a list of numbers is taken as one vector, or a list of such lists as one matrix, and is not mapped over.
enum class Brackets {
    WhereWanted,     ///< Wherever a parameter takes one and does not take a number.
    AsLastResort,    ///< The same, but only if no form of the function takes the list's items.
    LikeOtherOperand ///< Beside a vector or a matrix.
};

/// What the vectors that a built-in makes stand for.
enum class Provenance { Unstated, Direction, Rows };

/// What a picture adds to the value of a line whose outermost call is this built-in. Each has its drawing function in
/// figure/depict/calls.cpp, which finds the arguments by the order of the parameters.
enum class Marking {
    None,
    Angle,           ///< The arc between two vectors.
    SignedAngle,     ///< The same with an arrowhead, about a third vector.
    InDegrees,       ///< Whatever its one argument is marked with. The label gets a degree sign.
    Component,       ///< The perpendicular from the tip of the first vector to the result.
    CrossProduct,    ///< The right angles between the result and its two factors.
    Distance,        ///< The shortest line between two points or shapes.
    ClosestPoint,    ///< The line from the given point to the result, which lies on the given shape.
    ImageOfPoint,    ///< The line from the first argument to the result.
    ImageOfShape,    ///< The lines from the corners of the first argument to their images.
    ShortestSegment, ///< The right angles at the ends of the result, which joins two shapes.
    AngleOfFlats,    ///< The arc between lines, planes or vectors, where they meet.
    AngleAtCorner,   ///< The arc at the second of three points.
    Perpendicular,   ///< The right angles that the result makes with the lines and planes among the arguments.
    Bisector,        ///< The segment between two points, and the right angle at its middle.
    Barycentric,     ///< The lines from a point to a triangle's corners, in place of the weights.
    Intersection,    ///< The hit, the common part or the gap of two shapes.
    Unprojection,    ///< Where a pixel lies on a camera's planes.
    NothingAtAll,    ///< Not even the value is drawn, since its numbers are no place or direction.
};

class Blackboard;

/// One form of a built-in function or operator. This row drives calls, costs, marks, handles, completion, help and the
/// reference page.
struct Builtin {
    /// The few built-ins whose calls the picture, the working or the window must recognise.
    enum class Kind {
        Ordinary,
        PointConstructor,      ///< Its arguments are the coordinates of a point, or one vector that holds them.
        VectorConstructor,     ///< Its arguments are the components of a vector, unchanged.
        MatrixConstructor,     ///< Its arguments are the columns of a matrix, or the entries by columns.
        QuaternionConstructor, ///< Its arguments are the four parts of a quaternion.
        DegreeSign,            ///< It turns the number before it from degrees into radians.
        Difference,            ///< Of two points, it is drawn as the arrow that joins them.
        Product,               ///< Its first operand may be a transform of its second.
        Text,                  ///< It puts words into the picture.
        Assertion,             ///< It checks the scene, and has nothing to show.
        Task,                  ///< It sets an exercise, whose test may be undefined and whose working is a secret.
        NearestOfList,         ///< It chooses one of a list of intersections.
    };

    std::string_view name;
    std::vector<Parameter> parameters;
    std::string_view summary; ///< Empty for a form that another row's summary covers.
    std::string_view example;

    /// May return or throw an Undefined, and throws CallError for bad input.
    std::function<Value(const Args&)> eval;

    /// Maps over whole packed lists at once in float64. It gives nothing where an item needs `eval`'s care.
    std::function<std::optional<Value>(const Args&)> packed = {};

    /// Charged before `eval`, so that too large a job is refused before it starts. A row needs one if its work or its
    /// result is not in proportion to its arguments: see costs.hpp.
    Cost (*cost)(const Args&) = nullptr;
    /// Charged after `eval`, for work that only the result reveals.
    Cost (*costAfter)(const Args&, const Value& result) = nullptr;

    /// Writes the calculation as a course does it by hand, for a row whose `eval` goes another way and records no
    /// steps.
    void (*working)(Blackboard&) = nullptr;

    Marking marking = Marking::None;
    Kind kind = Kind::Ordinary;
    bool variadic = false;            ///< The last parameter repeats.
    bool dragsArguments = false;      ///< Its arguments get handles even though its result is a point or a vector.
    std::string_view glmMeaning = {}; ///< What glm's function of this name does, where that is something else.
    Brackets brackets = Brackets::WhereWanted;
    Provenance provenance = Provenance::Unstated; ///< Only the first form's counts.
    std::string_view group = {};                  ///< Its heading on the reference page.
};

[[nodiscard]] std::span<const Builtin> builtins();

/// The forms of a name, or none. GLSL's and glm's spellings of constructors, such as "dmat3x3", count. So do
/// any letter case, and the aliases in spellings.hpp.
[[nodiscard]] std::span<const Builtin* const> builtinsNamed(std::string_view name);

/// "sphere(center, radius)".
[[nodiscard]] std::string signatureOf(const Builtin& builtin);

[[nodiscard]] bool isOperator(const Builtin& builtin);

} // namespace vecscope
