#pragma once

#include "eval/costs.hpp"

namespace vecscope {

/// An argument of a tight loop: a packed list, or one value that stands for every item.
class PackedOperand {
public:
    /// None for anything else, and for a list with undefined items.
    static std::optional<PackedOperand> of(const Value& value) {
        PackedOperand operand;
        if (const auto* list = referred<List>(value)) {
            if (!list->isPacked() || list->hasHoles() || list->itemType() == Type::Truth) return std::nullopt;
            operand.list_ = list;
        } else if (const auto* number = std::get_if<Number>(&value)) {
            operand.single_ = {number->value};
        } else if (const auto* point = std::get_if<Point>(&value)) {
            operand.single_ = toVector(point->position);
        } else if (const auto* vector = std::get_if<Vector>(&value)) {
            operand.single_ = *vector;
        } else {
            return std::nullopt;
        }
        operand.type_ = operand.list_ != nullptr ? operand.list_->itemType() : typeOf(value);
        return operand;
    }

    [[nodiscard]] Type type() const { return type_; }
    [[nodiscard]] size_t width() const { return list_ != nullptr ? list_->width() : single_.size(); }
    [[nodiscard]] size_t stride() const { return list_ != nullptr ? width() : 0; }
    [[nodiscard]] size_t count() const { return list_ != nullptr ? list_->size() : 0; }
    [[nodiscard]] const double* data() const { return list_ != nullptr ? list_->numbers().data() : single_.begin(); }

private:
    const List* list_ = nullptr;
    Vector single_;
    Type type_ = Type::Number;
};

/// Fills a new packed list by `item(a, b, out)`. Gives nothing if any result is NaN, since that needs its reason.
/// Widths that are known here let the compiler use vector instructions; 0 means any.
/// Every packed loop runs here, and is charged here in place of the calls that it saves.
template <size_t InWidth, size_t OutWidth, class Item>
std::optional<Value> mapPacked(const Args& args, const PackedOperand& a, const PackedOperand& b, Type type,
                               size_t anyWidth, const Item& item) {
    const size_t count = std::max(a.count(), b.count());
    const size_t width = OutWidth > 0 ? OutWidth : anyWidth;
    args.host().budget().charge(costOfList(static_cast<double>(count), static_cast<double>(width)));
    Doubles numbers(count * width);
    const auto loop = [&](auto strideA, auto strideB) {
        const double* __restrict first = a.data();
        const double* __restrict second = b.data();
        double* __restrict out = numbers.data();
        unsigned holes = 0;
        for (size_t i = 0; i < count; ++i) {
            item(first + i * strideA, second + i * strideB, out + i * width);
            for (size_t k = 0; k < width; ++k) {
                // Functions of 3D vectors take no infinite ones, which show here as an infinite result.
                const double checked = InWidth == 3 ? out[i * width + k] * 0 : out[i * width + k];
                holes |= static_cast<unsigned>(checked != checked);
            }
        }
        return holes == 0;
    };
    constexpr std::integral_constant<size_t, InWidth> known;
    const bool hasKnownStrides = InWidth > 0 && a.stride() == known && b.stride() == known;
    const bool complete = hasKnownStrides ? loop(known, known) : loop(a.stride(), b.stride());
    return complete ? std::optional<Value>(share(List(type, width, std::move(numbers)))) : std::nullopt;
}

inline Vec3<double> load(const double* numbers) { return {numbers[0], numbers[1], numbers[2]}; }

inline void store(const Vec3<double>& v, double* numbers) {
    numbers[0] = v.x;
    numbers[1] = v.y;
    numbers[2] = v.z;
}

/// The `packed` of a function of one or two 3D vectors.
template <size_t OutWidth, class Item> auto overVectors(Item item) {
    return [item](const Args& args) -> std::optional<Value> {
        const auto a = PackedOperand::of(args[0]);
        const auto b = PackedOperand::of(args[args.size() - 1]);
        if (!a || !b || a->width() != 3 || b->width() != 3) return std::nullopt;
        return mapPacked<3, OutWidth>(
            args, *a, *b, OutWidth == 1 ? Type::Number : Type::Vector, 0,
            [&](const double* p, const double* q, double* out) { item(load(p), load(q), out); });
    };
}

} // namespace vecscope
