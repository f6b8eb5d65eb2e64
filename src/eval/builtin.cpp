#include "eval/builtin.hpp"

#include "base/unicode.hpp"
#include "eval/builtins/groups.hpp"
#include "eval/conversions.hpp"
#include "language/glsl.hpp"
#include "language/lexer.hpp"
#include "notation/format.hpp"

#include <fmt/format.h>

#include <cmath>
#include <fmt/ranges.h>
#include <unordered_map>

namespace vecscope {
namespace {

std::vector<Builtin> collectBuiltins() {
    const std::vector<std::pair<std::string_view, std::vector<Builtin> (*)()>> groups{
        {"Operators", operatorBuiltins},
        {"Operators", productBuiltins},
        {"Numbers", numberBuiltins},
        {"Complex numbers", complexBuiltins},
        {"Vectors", vectorBuiltins},
        {"Lists", listBuiltins},
        {"Matrices", matrixBuiltins},
        {"Rotations", rotationBuiltins},
        {"Shapes", shapeBuiltins},
        {"Files", fileBuiltins},
        {"Queries", queryBuiltins},
        {"Linear algebra", algebraBuiltins},
        {"Subspaces", subspaceBuiltins},
        {"Motion", motionBuiltins},
        {"Cameras and picking", cameraBuiltins},
        {"Cameras and picking", doctorBuiltins},
        {"To draw", drawingBuiltins},
    };
    std::vector<Builtin> all;
    for (const auto& [group, rows] : groups) {
        for (Builtin& row : rows()) {
            row.group = group;
            all.push_back(std::move(row));
        }
    }
    return all;
}

} // namespace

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

Vector Args::vector(size_t i) const {
    const auto* point = std::get_if<Point>(&(*this)[i]);
    return point != nullptr ? toVector(point->position) : get<Vector>(i);
}

std::pair<Vector, Vector> Args::vectors(size_t i, size_t k) const {
    const Vector a = vector(i);
    const Vector b = vector(k);
    if (a.size() == b.size()) return {a, b};
    if (a.size() <= 3 && b.size() <= 3) return {toVector(toVec3(a)), toVector(toVec3(b))};
    fail(k, fmt::format("{} has {} components, but {} has {}", nameOf(i), a.size(), nameOf(k), b.size()),
         "make them equally long, with .xyz or vec4(v, 1)");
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
    host_.budget().chargeList(items.size(), 3);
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

std::span<const Builtin> builtins() {
    static const std::vector<Builtin> table = collectBuiltins();
    return table;
}

std::span<const Builtin* const> builtinsNamed(std::string_view name) {
    static const auto index = [] {
        std::unordered_map<std::string_view, std::vector<const Builtin*>> byName;
        for (const Builtin& builtin : builtins()) byName[builtin.name].push_back(&builtin);
        for (const auto& [alias, own] : glmAliases) byName[alias] = byName[own];
        return byName;
    }();
    auto found = index.find(name);
    if (found == index.end()) found = index.find(constructorName(name));
    return found != index.end() ? found->second : std::span<const Builtin* const>();
}

bool isOperator(const Builtin& builtin) {
    return builtin.name != "if" && (isKeyword(builtin.name) || Lexer(builtin.name).next().kind == Token::Kind::Symbol);
}

std::string signatureOf(const Builtin& builtin) {
    const auto& parameters = builtin.parameters;
    if (isOperator(builtin)) {
        if (parameters.size() == 2)
            return fmt::format("{} {} {}", parameters[0].name, builtin.name, parameters[1].name);
        return builtin.name == "°"
                   ? fmt::format("{}°", parameters[0].name)
                   : fmt::format("{}{}{}", builtin.name, builtin.name == "not" ? " " : "", parameters[0].name);
    }
    std::vector<std::string> parts;
    for (const Parameter& parameter : parameters) {
        // A quaternion's text goes on to its axis and angle.
        const std::string fallback = parameter.fallback ? formatValue(*parameter.fallback, {}) : "";
        parts.push_back(parameter.fallback
                            ? fmt::format("{}: {}", parameter.name, fallback.substr(0, fallback.find(": ")))
                            : fmt::format("{}{}", parameter.name, parameter.optional ? ":" : ""));
    }
    return fmt::format("{}({}{})", builtin.name, fmt::join(parts, ", "), builtin.variadic ? ", …" : "");
}

} // namespace vecscope
