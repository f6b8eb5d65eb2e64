#pragma once

#include "base/ref.hpp"
#include "geometry/algebra/elimination.hpp"
#include "geometry/motion.hpp"
#include "geometry/queries/intersection.hpp"
#include "system/bulk.hpp"

#include <memory>

namespace vecscope {

/// What has no answer, and why.
struct Undefined {
    struct Cause {
        std::string reason;
        std::optional<glm::dvec3> rayOrigin; ///< A ray with no direction still starts somewhere.
    };
    Ref<Cause> cause;

    explicit Undefined(std::string reason = "it has no value", std::optional<glm::dvec3> rayOrigin = {})
        : cause(share(Cause{std::move(reason), rayOrigin})) {}
    [[nodiscard]] const std::string& reason() const { return cause->reason; }
};

struct Number {
    double value = 0;
    bool isAngle = false; ///< Shown with its degrees.
};

/// Its imaginary part is never 0: see complexValue().
struct Complex {
    double re = 0;
    double im = 0;

    bool operator==(const Complex&) const = default;
};

struct Point {
    glm::dvec3 position{};
};

struct ShapeValue;
struct Record; // In records.hpp.
class List;

using Value = std::variant<Number, bool, std::string, Vector, Point, Ref<Matrix>, Quaternion, Ref<ShapeValue>,
                           Ref<Intersection>, Particle, Ref<Simulation>, Ref<Record>, Ref<List>, Complex, Undefined>;

/// In the order of Value's alternatives.
enum class Type {
    Number,
    Truth,
    Text,
    Vector,
    Point,
    Matrix,
    Quaternion,
    Shape,
    Result,
    Particle,
    Simulation,
    Record,
    List,
    Complex,
    Undefined
};

inline Type typeOf(const Value& value) { return static_cast<Type>(value.index()); }

template <Type... Types> bool isOneOf(const Value& value) { return ((typeOf(value) == Types) || ...); }

struct Field {
    std::string_view name;
    Value value;
};

struct ShapeValue {
    Shape shape;
    std::vector<Field> extraFields = {};
};

constexpr size_t longestList = 20'000'000;

/// Immutable. Numbers, truths, points and equally long vectors are packed into one array.
class List {
public:
    explicit List(std::vector<Value> items) : items_(std::move(items)), size_(items_.size()) {}
    List(Type itemType, size_t width, Doubles numbers)
        : itemType_(itemType), width_(width), numbers_(std::move(numbers)), size_(numbers_.size() / width) {}

    [[nodiscard]] size_t size() const { return size_; }
    [[nodiscard]] Value operator[](size_t index) const;

    [[nodiscard]] bool isPacked() const { return width_ > 0; }

    /// These describe a packed list, in which an undefined item is NaN.
    [[nodiscard]] Type itemType() const { return itemType_; }
    [[nodiscard]] size_t width() const { return width_; }
    [[nodiscard]] const Doubles& numbers() const { return numbers_; }
    [[nodiscard]] bool hasHoles() const { return hole_.has_value(); }

    [[nodiscard]] size_t bytes() const { return numbers_.size() * sizeof(double) + boxedBytes_; }

    /// 1 for a list with no lists in it.
    [[nodiscard]] size_t depth() const { return depth_; }

private:
    friend class ListBuilder;

    std::vector<Value> items_;
    Type itemType_ = Type::Undefined;
    size_t width_ = 0;
    Doubles numbers_;
    size_t size_ = 0;
    size_t boxedBytes_ = 0;
    size_t depth_ = 1;
    bool holdsAngles_ = false;
    std::optional<Undefined> hole_;
};

/// Packs items for as long as they are alike.
class ListBuilder {
public:
    explicit ListBuilder(size_t expectedSize = 0) : expectedSize_(expectedSize) {}

    void add(const Value& item);
    [[nodiscard]] size_t size() const { return list_.size(); }
    [[nodiscard]] size_t bytes() const { return list_.bytes(); }
    [[nodiscard]] Value finish() { return share(std::move(list_)); }

private:
    void unpack();

    List list_{std::vector<Value>{}};
    size_t expectedSize_;
    bool onlyHoles_ = true;
};

inline Value shapeValue(Shape shape) { return share(ShapeValue{std::move(shape)}); }
inline Value angleValue(double radians) { return Number{radians, true}; }

/// A plain number where it is real.
[[nodiscard]] Value complexValue(const Complex& z);
[[nodiscard]] Value angleOfComplex(const Complex& z);

[[nodiscard]] Value pointList(std::span<const glm::dvec3> points);

/// What the value points to, or null if it is of another type.
template <class T> const T* referred(const Value& value) {
    const auto* reference = std::get_if<Ref<T>>(&value);
    return reference != nullptr ? reference->get() : nullptr;
}

inline const Shape* shapeIn(const Value& value) {
    const auto* held = referred<ShapeValue>(value);
    return held != nullptr ? &held->shape : nullptr;
}

/// Of a point, or of a 2D or 3D vector.
[[nodiscard]] std::optional<glm::dvec3> positionOf(const Value& value);

/// "a 3D vector", "a 2×2 matrix", "an aabb".
[[nodiscard]] std::string describeType(const Value& value);

/// The memory that it holds, shared or not.
[[nodiscard]] size_t bytesOf(const Value& value);

} // namespace vecscope
