#include "eval/scene_context.hpp"

#include "eval/builtin.hpp"

#include <algorithm>
#include <unordered_set>

namespace vecscope {
namespace {

using NameSet = std::unordered_set<std::string_view>;

/// As y = 2x + 1, xy = x + 1 and sin(x) = y do.
bool looksLikeEquation(const Statement& statement) {
    if (!statement.value || statement.value->kind == Expr::Kind::Equation) return false;
    if (statement.kind == Statement::Kind::Function)
        return std::ranges::all_of(statement.parameters, isCoordinate) && !builtinsNamed(statement.name).empty();
    // A declaration such as float y = x is code.
    return statement.kind == Statement::Kind::Definition && statement.nameSpan.begin == 0 &&
           isMadeOfCoordinates(statement.name);
}

/// Marks the lines that cannot be definitions, because they use a coordinate to which the scene gives no value.
std::vector<bool> equationsAmong(std::span<const Line> lines) {
    std::vector<bool> isEquation(lines.size());
    NameSet defined;
    const auto lacksValue = [&](const Statement& statement) {
        return std::ranges::any_of(statement.valueReferences, [&](const Reference& used) {
            return !used.isCall && isMadeOfCoordinates(used.name) && used.name != statement.name &&
                   !defined.contains(used.name);
        });
    };
    // Lines come in any order, and x may define y, which may define z, which may define xy.
    constexpr int passes = 5;
    for (int pass = 0; pass < passes; ++pass) {
        const size_t known = defined.size();
        for (size_t i = 0; i < lines.size(); ++i) {
            const Statement& statement = *lines[i].statement;
            isEquation[i] = looksLikeEquation(statement) && lacksValue(statement);
            if (!isEquation[i] && statement.kind == Statement::Kind::Definition && isMadeOfCoordinates(statement.name))
                defined.insert(statement.name);
        }
        if (defined.size() == known) break;
    }
    return isEquation;
}

struct SceneNames {
    NameSet values;
    NameSet functions;

    void noteCalls(std::span<const Reference> references, SceneContext& context) const {
        const auto note = [](std::vector<std::string>& names, const std::string& name) {
            constexpr size_t mostNames = 1000;
            if (names.size() < mostNames && std::ranges::count(names, name) == 0) names.push_back(name);
        };
        for (const Reference& call : references) {
            if (!call.isCall) continue;
            if (functions.contains(call.name)) {
                if (takesFormula(call.name)) note(context.ownFunctions, call.name);
            } else if (builtinsNamed(call.name).empty() && (call.callsVariable || values.contains(call.name) ||
                                                            std::ranges::count(constantNames, call.name) > 0)) {
                note(context.factors, call.name);
            }
        }
    }
};

} // namespace

void readInContext(std::span<Line> lines) {
    const std::vector<bool> isEquation = equationsAmong(lines);
    SceneNames names;
    for (size_t i = 0; i < lines.size(); ++i) {
        const Statement& statement = *lines[i].statement;
        if (statement.kind == Statement::Kind::Definition && !isEquation[i]) names.values.insert(statement.name);
        if (statement.kind == Statement::Kind::Function && !isEquation[i]) names.functions.insert(statement.name);
    }
    // The program still holds the first reading of each statement, into which the names point.
    for (size_t i = 0; i < lines.size(); ++i) {
        const Statement& statement = *lines[i].statement;
        SceneContext context{.isEquation = isEquation[i]};
        names.noteCalls(statement.valueReferences, context);
        names.noteCalls(statement.styleReferences, context);
        if (context.isEquation || !context.factors.empty() || !context.ownFunctions.empty())
            lines[i].statement = share(parseStatement(statement.text, context));
    }
}

} // namespace vecscope
