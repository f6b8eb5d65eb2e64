#include "eval/parameter.hpp"

#include <cmath>

namespace vecscope {

bool types::isPosition(const Value& value) { return positionOf(value).has_value(); }

bool types::isPixel(const Value& value) { return typeOf(value) == Type::Vector && std::get<Vector>(value).size() == 2; }

bool types::isColumn(const Value& value) {
    const auto* items = referred<List>(value);
    return items != nullptr ? items->isPacked() && items->itemType() == Type::Number : numeric.accepts(value);
}

bool types::isWhole(const Value& value) {
    const auto* held = std::get_if<Number>(&value);
    return held != nullptr && held->value == std::floor(held->value);
}

} // namespace vecscope
