#include "eval/args.hpp"

#include "base/unicode.hpp"
#include "eval/conversions.hpp"
#include "eval/typed_brackets.hpp"
#include "notation/format.hpp"

#include <fmt/format.h>

#include <cmath>

namespace vecscope {

const Expr* throughNames(const Host& host, const Expr* expr) {
    // This runs for each item of a list, so a long chain of names must not multiply the work.
    constexpr int mostNames = 32;
    for (int i = 0; i < mostNames && expr != nullptr && expr->kind == Expr::Kind::Name; ++i)
        expr = host.definitionOf(*expr);
    return expr;
}

Vector Args::vector(size_t i) const {
    const auto* point = std::get_if<Point>(&(*this)[i]);
    return point != nullptr ? toVector(point->position) : get<Vector>(i);
}

std::pair<Vector, Vector> Args::vectors(size_t i, size_t k) const {
    const Vector a = vector(i);
    const Vector b = vector(k);
    if (a.size() == b.size()) return {a, b};
    const auto mismatch = [&] {
        return fmt::format("{} has {} components, but {} has {}", nameOf(i), a.size(), nameOf(k), b.size());
    };
    if (a.size() > 3 || b.size() > 3) fail(k, mismatch(), "make them equally long, with .xyz or vec4(v, 1)");
    const auto isShaped = [&](size_t at) {
        const TypedBrackets brackets = bracketsOf(host_, source(at));
        return brackets == TypedBrackets::Column || brackets == TypedBrackets::Rows;
    };
    if (isShaped(i) && isShaped(k)) fail(k, mismatch(), "make them equally long");
    if ((isShaped(i) || isShaped(k)) && typeOf((*this)[i]) == typeOf((*this)[k]))
        host_.warn(nullptr, mismatch() + ", so the shorter is given z = 0", "make them equally long");
    return {toVector(toVec3(a)), toVector(toVec3(b))};
}

size_t Args::count(size_t i) const {
    constexpr double beyondEveryLimit = 1e9;
    return static_cast<size_t>(std::min(length(i), beyondEveryLimit));
}

double Args::length(size_t i) const {
    if (number(i) < 0)
        fail(i, fmt::format("this is {}, but cannot be negative", formatValue((*this)[i], {})), "give 0 or more");
    return number(i);
}

std::vector<glm::dvec3> Args::positions(size_t i) const {
    const List& items = list(i);
    std::vector<glm::dvec3> result;
    result.reserve(items.size());
    for (size_t k = 0; k < items.size(); ++k) {
        const Value item = listAsVector(items[k]);
        if (const auto* hole = std::get_if<Undefined>(&item)) throw *hole;
        const auto position = positionOf(item);
        if (!position)
            fail(i, fmt::format("item {} is {}, not a point", k, describeType(item)),
                 "write the list like [(0, 0), (1, 0), (0, 1)]");
        if (!std::isfinite(position->x + position->y + position->z)) throw undefined(i, "has an infinite point");
        result.push_back(*position);
    }
    return result;
}

std::string Args::nameOf(size_t i) const {
    return source(i) != nullptr ? shortened(host_.sourceOf(*source(i)), 40) : formatValue((*this)[i], {});
}

Undefined Args::undefined(size_t i, std::string_view predicate) const {
    return Undefined(fmt::format("{} {}", nameOf(i), predicate));
}

void Args::fail(size_t i, std::string message, std::string suggestion) {
    throw CallError{std::move(message), std::move(suggestion), i};
}

} // namespace vecscope
