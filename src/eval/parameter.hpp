#pragma once

#include "value/records.hpp"

namespace vecscope {

/// What a value stands for where it is used. That decides how a vector is drawn, and how a number's slider moves.
enum class Use { Value, Position, Pixel, Count, Data };

/// What a parameter or a style's key accepts.
struct ParameterType {
    std::string_view description; ///< For help and messages: "a point".
    bool (*accepts)(const Value&);
    Use use = Use::Value;
    bool isList = false;           ///< It takes a whole list, so lists do not map over it.
    bool isFinite = false;         ///< An infinite argument makes the result undefined.
    bool acceptsUndefined = false; ///< Otherwise an undefined argument is the result, with no call.
    bool isFileName = false;       ///< The call reads the file of this name.
};

namespace types {

bool isPosition(const Value& value);
bool isWhole(const Value& value);
bool isPixel(const Value& value);
bool isColumn(const Value& value);

constexpr ParameterType number{"a number", isOneOf<Type::Number>};
constexpr ParameterType finite{.description = "a number", .accepts = isOneOf<Type::Number>, .isFinite = true};
constexpr ParameterType whole{.description = "a whole number", .accepts = isWhole, .use = Use::Count};
constexpr ParameterType truth{"true or false", isOneOf<Type::Truth>};
constexpr ParameterType text{"text", isOneOf<Type::Text>};
constexpr ParameterType file{.description = "text", .accepts = isOneOf<Type::Text>, .isFileName = true};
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

/// Where an argument lies in the picture, so that numbers written there can be dragged. An argument whose type has
/// Use::Position needs no role: its handle is at that position.
enum class HandleRole {
    None,
    VectorFromPosition, ///< An arrow from the call's first position, as a ray's direction is.
    VectorFromTail,     ///< An arrow from the place that the line's style gives with `from`.
    RotationAxis,       ///< The same, but a transform in front of the call does not turn it.
    BoxCorner,          ///< An offset from the call's first position, along axes that an Orientation turns.
    Orientation,        ///< A rotation. It has no handle of its own.
    BallRadius,         ///< Round the call's position, in any direction.
    DiscRadius,         ///< Round the call's position, and perpendicular to its VectorFromPosition.
    TubeRadius,         ///< Round the middle of the line between the call's two positions.
    BaseRadius,         ///< Round the second of the call's two positions, and perpendicular to the line between them.
};

struct Parameter {
    std::string_view name;
    ParameterType type;
    std::optional<Value> fallback = {};
    bool optional = false; ///< May be left out although it has no fallback.
    HandleRole role = HandleRole::None;
};

} // namespace vecscope
