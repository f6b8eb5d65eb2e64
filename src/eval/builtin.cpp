#include "eval/builtin.hpp"

#include "eval/builtins/groups.hpp"
#include "eval/spellings.hpp"
#include "language/glsl.hpp"
#include "language/lexer.hpp"
#include "notation/format.hpp"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <unordered_map>

namespace vecscope {
namespace {

std::vector<Builtin> collectBuiltins() {
    const std::vector<std::pair<std::string_view, std::vector<Builtin> (*)()>> groups{
        {"Operators", operatorBuiltins},
        {"Operators", productBuiltins},
        {"Operators", blackboardOperators},
        {"Numbers", numberBuiltins},
        {"Complex numbers", complexBuiltins},
        {"Vectors", vectorBuiltins},
        {"Lists", listBuiltins},
        {"Matrices", matrixBuiltins},
        {"Matrices", filledMatrixBuiltins},
        {"Rotations", rotationBuiltins},
        {"Shapes", shapeBuiltins},
        {"Curves and surfaces", curveBuiltins},
        {"Files", fileBuiltins},
        {"Queries", queryBuiltins},
        {"Lines and planes", flatBuiltins},
        {"Linear algebra", algebraBuiltins},
        {"Linear algebra", factorizationBuiltins},
        {"Linear algebra", rowReductionBuiltins},
        {"Linear algebra", systemBuiltins},
        {"Subspaces", subspaceBuiltins},
        {"Motion", motionBuiltins},
        {"Cameras and picking", cameraBuiltins},
        {"Cameras and picking", doctorBuiltins},
        {"To draw", drawingBuiltins},
        {"Exercises", exerciseBuiltins},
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

/// "center", "normal: (0, 0, 1)" for one with a default, and "window:" for one that may be left out.
std::string signatureOf(const Parameter& parameter) {
    if (!parameter.fallback) return fmt::format("{}{}", parameter.name, parameter.optional ? ":" : "");
    // The usual text of a quaternion goes on to its axis and angle.
    const auto* q = std::get_if<Quaternion>(&*parameter.fallback);
    return fmt::format("{}: {}", parameter.name,
                       q != nullptr ? "quat" + formatValue(partsOf(*q), {}) : formatValue(*parameter.fallback, {}));
}

} // namespace

std::span<const Builtin> builtins() {
    static const std::vector<Builtin> table = collectBuiltins();
    return table;
}

std::span<const Builtin* const> builtinsNamed(std::string_view name) {
    static const auto index = [] {
        std::unordered_map<std::string_view, std::vector<const Builtin*>> byName;
        for (const Builtin& builtin : builtins()) byName[builtin.name].push_back(&builtin);
        return byName;
    }();
    static const auto spellings = [] {
        std::unordered_map<std::string, std::string_view> usualNames;
        for (const Builtin& builtin : builtins()) usualNames.emplace(foldedName(builtin.name), builtin.name);
        for (const auto& [alias, usual] : functionAliases) usualNames.emplace(alias, usual);
        return usualNames;
    }();
    auto found = index.find(name);
    if (found != index.end()) return found->second;
    auto spelling = spellings.find(std::string(name));
    if (spelling == spellings.end()) spelling = spellings.find(foldedName(name));
    found = spelling != spellings.end() ? index.find(spelling->second) : index.find(constructorName(name));
    return found != index.end() ? found->second : std::span<const Builtin* const>();
}

bool isOperator(const Builtin& builtin) {
    return builtin.name != "if" && (isKeyword(builtin.name) || Lexer(builtin.name).next().kind != Token::Kind::Name);
}

std::string signatureOf(const Builtin& builtin) {
    const auto& parameters = builtin.parameters;
    if (isOperator(builtin)) {
        if (parameters.size() == 2)
            return fmt::format("{} {} {}", parameters[0].name, builtin.name, parameters[1].name);
        if (const size_t gap = builtin.name.find("…"); gap != std::string_view::npos && builtin.name[0] != '(')
            return fmt::format("{0}{1}{0}", builtin.name.substr(0, gap), parameters[0].name);
        if (builtin.kind == Builtin::Kind::DegreeSign || builtin.name == "ᵀ")
            return fmt::format("{}{}", parameters[0].name, builtin.name);
        return fmt::format("{}{}{}", builtin.name, isKeyword(builtin.name) ? " " : "", parameters[0].name);
    }
    std::vector<std::string> parts;
    for (const Parameter& parameter : parameters) parts.push_back(signatureOf(parameter));
    return fmt::format("{}({}{})", builtin.name, fmt::join(parts, ", "), builtin.variadic ? ", …" : "");
}

} // namespace vecscope
