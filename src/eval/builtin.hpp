#pragma once

#include "eval/budget.hpp"
#include "language/syntax.hpp"
#include "system/files.hpp"
#include "value/records.hpp"

#include <functional>

namespace vecscope {

/// What a vector stands for where it is used, which decides how it is drawn.
enum class Use { Value, Position, Pixel };

/// What a parameter accepts.
struct ParameterType {
    std::string_view description;
    bool (*accepts)(const Value&);
    Use use = Use::Value;
    bool isList = false;   ///< It takes a whole list, so lists do not map over it.
    bool isFinite = false; ///< An infinite argument makes the result undefined.
    bool acceptsUndefined = false;
};

namespace types {

bool isPosition(const Value& value);
bool isWhole(const Value& value);
bool isPixel(const Value& value);
bool isColumn(const Value& value);

constexpr ParameterType number{"a number", isOneOf<Type::Number>};
constexpr ParameterType finite{.description = "a number", .accepts = isOneOf<Type::Number>, .isFinite = true};
constexpr ParameterType whole{"a whole number", isWhole};
constexpr ParameterType truth{"true or false", isOneOf<Type::Truth>};
constexpr ParameterType text{"text", isOneOf<Type::Text>};
constexpr ParameterType vector{"a vector", isOneOf<Type::Vector, Type::Point>};
constexpr ParameterType numeric{"a number or a vector", isOneOf<Type::Number, Type::Vector, Type::Point>};
constexpr ParameterType direction{.description = "a 2D or 3D vector", .accepts = isPosition, .isFinite = true};
constexpr ParameterType position{
    .description = "a point", .accepts = isPosition, .use = Use::Position, .isFinite = true};
constexpr ParameterType pixel{
    .description = "(x, y) in pixels", .accepts = isPixel, .use = Use::Pixel, .isFinite = true};
constexpr ParameterType camera{"a camera", isCamera};
constexpr ParameterType matrix{"a matrix", isOneOf<Type::Matrix>};
constexpr ParameterType quaternion{
    .description = "a quaternion", .accepts = isOneOf<Type::Quaternion>, .isFinite = true};
constexpr ParameterType shape{"a shape", isOneOf<Type::Shape>};
constexpr ParameterType list{.description = "a list", .accepts = isOneOf<Type::List>, .isList = true};
constexpr ParameterType column{.description = "a vector, or a list of numbers", .accepts = isColumn, .isList = true};
constexpr ParameterType positions{
    .description = "a list of points", .accepts = isOneOf<Type::List>, .use = Use::Position, .isList = true};
constexpr ParameterType anything{.description = "a value",
                                 .accepts = [](const Value& v) { return typeOf(v) != Type::List; }};

} // namespace types

using Takes = ParameterType;
namespace takes {
using namespace types;
using vecscope::isCamera;
using vecscope::isOneOf;
} // namespace takes

struct Parameter {
    std::string_view name;
    ParameterType type;
    std::optional<Value> fallback = {};
    bool optional = false; ///< May be left out although it has no fallback.
};

/// A built-in's complaint about its call, or about one argument.
struct CallError {
    std::string message;
    std::string suggestion = {};
    std::optional<size_t> argument = {};
};

/// What built-ins may ask of the evaluation that calls them.
class Host {
public:
    Host() = default;
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    virtual ~Host() = default;

    [[nodiscard]] virtual NumberMode mode() const = 0;
    virtual Budget& budget() = 0;
    virtual void warn(const Expr* at, std::string message, std::string suggestion) = 0;
    [[nodiscard]] virtual std::string_view sourceOf(const Expr& expr) const = 0;

    /// The expression that defines a name, or null for anything else.
    [[nodiscard]] virtual const Expr* definitionOf(const Expr& name) const = 0;

    /// What an expression gave some frames earlier in a recording. None where it failed, or there is no such frame.
    virtual std::optional<Value> earlierValueOf(const Expr& expr, size_t framesBack) = 0;

    /// Finds a data file, and has the line evaluated again when that file changes.
    virtual std::filesystem::path dataFile(const std::string& name) = 0;
};

struct Argument {
    const Value* value = nullptr; ///< Null for an optional one that was left out.
    const Expr* source = nullptr; ///< Null where it was not written as such.
    const Expr* owner = nullptr;  ///< The same, or for an item of a list that is mapped over, that list's.
};

/// A call's arguments, in the order of the parameters and already of the types that they take.
class Args {
public:
    Args(Host& host, std::span<const Argument> arguments, std::vector<Step>* steps)
        : host_(host), arguments_(arguments), steps_(steps) {}

    [[nodiscard]] size_t size() const { return arguments_.size(); }
    [[nodiscard]] bool has(size_t i) const { return arguments_[i].value != nullptr; }
    [[nodiscard]] const Value& operator[](size_t i) const { return *arguments_[i].value; }
    [[nodiscard]] const Expr* source(size_t i) const { return arguments_[i].source; }

    [[nodiscard]] const Expr* owner(size_t i) const { return arguments_[i].owner; }

    template <class T> [[nodiscard]] const T& get(size_t i) const { return std::get<T>((*this)[i]); }
    [[nodiscard]] double number(size_t i) const { return get<Number>(i).value; }
    [[nodiscard]] const Matrix& matrix(size_t i) const { return *get<Ref<Matrix>>(i); }
    [[nodiscard]] const Shape& shape(size_t i) const { return get<Ref<ShapeValue>>(i)->shape; }
    [[nodiscard]] const List& list(size_t i) const { return *get<Ref<List>>(i); }
    [[nodiscard]] glm::dvec3 vec3(size_t i) const { return toVec3(vector(i)); }

    /// Of a vector or a point.
    [[nodiscard]] Vector vector(size_t i) const;

    /// Two vectors made equally long: a 2D one meets a 3D one with z = 0.
    [[nodiscard]] std::pair<Vector, Vector> vectors(size_t i, size_t k) const;

    /// These fail for a negative number.
    [[nodiscard]] size_t count(size_t i) const;
    [[nodiscard]] double length(size_t i) const;

    /// Throws the Undefined of an undefined item.
    [[nodiscard]] std::vector<glm::dvec3> positions(size_t i) const;

    [[nodiscard]] Host& host() const { return host_; }
    [[nodiscard]] NumberMode mode() const { return host_.mode(); }
    [[nodiscard]] Arithmetic arithmetic() const { return {mode(), steps_}; }
    [[nodiscard]] bool explaining() const { return steps_ != nullptr; }

    /// The argument as it was written, for messages.
    [[nodiscard]] std::string nameOf(size_t i) const;

    /// "a has length 0", for the argument and `predicate`.
    [[nodiscard]] Undefined undefined(size_t i, std::string_view predicate) const;

    [[noreturn]] static void fail(size_t i, std::string message, std::string suggestion);

private:
    Host& host_;
    std::span<const Argument> arguments_;
    std::vector<Step>* steps_;
};

/// When a list of numbers is taken as one vector, or a list of such lists as one matrix, and is not mapped over.
enum class Brackets {
    WhereWanted,     ///< Wherever a parameter takes one and does not take a number.
    AsLastResort,    ///< The same, but only if no form of the function takes the list's items.
    LikeOtherOperand ///< Beside a vector or a matrix.
};

/// What the vectors that a built-in makes stand for.
enum class Gives { Unstated, Direction, Rows };

/// One form of a built-in function or operator. This row drives calls, completion, help and the reference page.
/// `eval` may return or throw an Undefined, and throws CallError for bad input.
struct Builtin {
    std::string_view name;
    std::vector<Parameter> parameters;
    std::string_view summary; ///< Empty for a form that another row's summary covers.
    std::string_view example;
    std::function<Value(const Args&)> eval;

    /// Maps over whole packed lists at once in float64. It gives nothing where an item needs `eval`'s care.
    std::function<std::optional<Value>(const Args&)> packed = {};

    bool variadic = false;            ///< The last parameter repeats.
    std::string_view glmMeaning = {}; ///< What glm's function of this name does, where that is something else.
    Brackets brackets = Brackets::WhereWanted;
    Gives gives = Gives::Unstated; ///< Only the first form's counts.
    std::string_view group = {};
};

[[nodiscard]] std::span<const Builtin> builtins();

/// The forms of a name, or none. GLSL's and glm's spellings of constructors, such as "dmat3x3", count.
[[nodiscard]] std::span<const Builtin* const> builtinsNamed(std::string_view name);

/// "sphere(center, radius)".
[[nodiscard]] std::string signatureOf(const Builtin& builtin);

[[nodiscard]] bool isOperator(const Builtin& builtin);

} // namespace vecscope
