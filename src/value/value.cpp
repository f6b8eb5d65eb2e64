#include "value/value.hpp"

#include "base/overloaded.hpp"
#include "value/records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace vecscope {
namespace {

/// The numbers of a value that can be packed; empty for any other.
Vector packable(const Value& item) {
    if (const auto* number = std::get_if<Number>(&item)) return {number->value};
    if (const auto* truth = std::get_if<bool>(&item)) return {*truth ? 1.0 : 0.0};
    if (const auto* point = std::get_if<Point>(&item)) return toVector(point->position);
    const auto* vector = std::get_if<Vector>(&item);
    return vector != nullptr ? *vector : Vector();
}

std::string withArticle(std::string_view noun) {
    return fmt::format("{} {}", std::string_view("aeio").find(noun[0]) != std::string_view::npos ? "an" : "a", noun);
}

} // namespace

Value List::operator[](size_t index) const {
    if (!isPacked()) return items_[index];
    const double* item = &numbers_[index * width_];
    if (hole_ && std::isnan(item[0])) return *hole_;
    switch (itemType_) {
    case Type::Number: return Number{item[0], holdsAngles_};
    case Type::Truth: return item[0] != 0;
    case Type::Point: return Point{{item[0], item[1], item[2]}};
    default: return Vector::generate(width_, [&](size_t i) { return item[i]; });
    }
}

void ListBuilder::unpack() {
    std::vector<Value> items;
    for (size_t i = 0; i < list_.size(); ++i) items.push_back(list_[i]);
    list_ = List(std::move(items));
    list_.boxedBytes_ = list_.size() * sizeof(Value);
}

void ListBuilder::add(const Value& item) {
    constexpr double hole = std::numeric_limits<double>::quiet_NaN();
    const auto* undefined = std::get_if<Undefined>(&item);
    const Vector numbers = packable(item);
    if (onlyHoles_ && numbers.size() > 0) {
        if (list_.size() > 0) list_.hole_ = std::get<Undefined>(list_.items_[0]);
        list_.items_ = {};
        list_.boxedBytes_ = 0;
        list_.itemType_ = typeOf(item);
        list_.width_ = numbers.size();
        list_.holdsAngles_ = typeOf(item) == Type::Number && std::get<Number>(item).isAngle;
        list_.numbers_.reserve(std::min(expectedSize_, 4 * longestList / numbers.size()) * numbers.size());
        list_.numbers_.assign(list_.size() * numbers.size(), hole);
    }
    onlyHoles_ = onlyHoles_ && undefined != nullptr;
    if (list_.isPacked() && undefined == nullptr && (typeOf(item) != list_.itemType_ || numbers.size() != list_.width_))
        unpack();

    if (!list_.isPacked()) {
        list_.items_.push_back(item);
        list_.boxedBytes_ += sizeof(Value) + bytesOf(item);
        if (const auto* inner = referred<List>(item)) list_.depth_ = std::max(list_.depth_, inner->depth() + 1);
    } else if (undefined != nullptr) {
        // A packed list has room for only one reason.
        constexpr std::string_view several = "it is one of a list's items that are undefined for different reasons";
        if (!list_.hole_) list_.hole_ = *undefined;
        else if (list_.hole_->reason() != undefined->reason() && list_.hole_->reason() != several)
            list_.hole_ = Undefined(std::string(several));
        list_.numbers_.insert(list_.numbers_.end(), list_.width_, hole);
    } else {
        list_.holdsAngles_ = list_.holdsAngles_ && std::get<Number>(item).isAngle;
        for (const double number : numbers) list_.numbers_.push_back(number);
    }
    ++list_.size_;
}

Value complexValue(const Complex& z) {
    if (std::isnan(z.re) || std::isnan(z.im)) return Undefined("the complex numbers are too large");
    return z.im == 0 ? Value(Number{z.re + 0.0}) : Complex{z.re + 0.0, z.im};
}

Value angleOfComplex(const Complex& z) {
    return z == Complex{} ? Value(Undefined("0 has no direction")) : angleValue(std::atan2(z.im + 0.0, z.re));
}

Value pointList(std::span<const glm::dvec3> points) {
    ListBuilder builder(points.size());
    for (const glm::dvec3& point : points) builder.add(Point{point});
    return builder.finish();
}

std::optional<glm::dvec3> positionOf(const Value& value) {
    if (const auto* point = std::get_if<Point>(&value)) return point->position;
    const auto* vector = std::get_if<Vector>(&value);
    return vector != nullptr && vector->size() <= 3 ? std::optional(toVec3(*vector)) : std::nullopt;
}

std::string describeType(const Value& value) {
    using Text = std::string;
    return std::visit(Overloaded{
                          [](const Number&) -> Text { return "a number"; },
                          [](bool) -> Text { return "a truth value"; },
                          [](const std::string&) -> Text { return "text"; },
                          [](const Vector& v) { return fmt::format("a {}D vector", v.size()); },
                          [](const Point&) -> Text { return "a point"; },
                          [](const Ref<Matrix>& m) { return fmt::format("a {}×{} matrix", m->rows, m->columns); },
                          [](const Quaternion&) -> Text { return "a quaternion"; },
                          [](const Ref<ShapeValue>& held) { return withArticle(nameOf(held->shape.form)); },
                          [](const Ref<Intersection>&) -> Text { return "an intersection"; },
                          [](const Particle&) -> Text { return "a particle"; },
                          [](const Ref<Simulation>&) -> Text { return "a simulation"; },
                          [](const Ref<Record>& record) { return withArticle(nameOf(*record)); },
                          [](const Ref<List>&) -> Text { return "a list"; },
                          [](const Complex&) -> Text { return "a complex number"; },
                          [](const Undefined&) -> Text { return "undefined"; },
                      },
                      value);
}

size_t bytesOf(const Value& value) {
    return std::visit(
        Overloaded{
            [](const std::string& text) { return text.size(); },
            [](const Vector& vector) { return vector.size() > 4 ? vector.size() * sizeof(double) : 0; },
            [](const Ref<Matrix>& matrix) { return sizeof(Matrix) + matrix->entries.size() * sizeof(double); },
            [](const Ref<ShapeValue>& held) {
                size_t points = 0;
                if (const auto* polygon = std::get_if<Polygon>(&held->shape.form)) points = polygon->points.size();
                if (const auto* polyline = std::get_if<Polyline>(&held->shape.form)) points = polyline->points.size();
                return sizeof(ShapeValue) + points * sizeof(glm::dvec3);
            },
            [](const Ref<Intersection>&) { return sizeof(Intersection); },
            [](const Ref<Simulation>& run) { return 2 * run->positions.size() * sizeof(glm::dvec3); },
            [](const Ref<Record>& record) {
                size_t bytes = 0;
                for (const Field& field : record->fields) bytes += sizeof(Field) + bytesOf(field.value);
                return bytes;
            },
            [](const Ref<List>& list) { return list->bytes(); },
            [](const auto&) { return size_t{0}; },
        },
        value);
}

} // namespace vecscope
