#include "eval/scene_context.hpp"

#include "eval/builtin.hpp"

#include <algorithm>
#include <unordered_map>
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

/// What a scene defines. The program holds the first reading of each statement, into which these names point.
class SceneNames {
public:
    SceneNames(std::span<const Line> lines, const std::vector<bool>& isEquation) {
        for (size_t i = 0; i < lines.size(); ++i) {
            const Statement& statement = *lines[i].statement;
            if (isEquation[i]) continue;
            if (statement.kind == Statement::Kind::Definition) values_.emplace(statement.name, &statement);
            if (statement.kind == Statement::Kind::Function) functions_.emplace(statement.name, &statement);
        }
        findWhatTUses();
    }

    /// Adds what the scene says about the names in one reading of a statement.
    void settle(const Statement& reading, const Statement& first, SceneContext& context) const {
        for (const Reference& use : reading.valueReferences) settle(use, !usedByT_.contains(&first), context);
        for (const Reference& use : reading.styleReferences) settle(use, true, context);
    }

private:
    using Definitions = std::unordered_map<std::string_view, const Statement*>;

    static void note(std::vector<std::string>& names, const std::string& name) {
        constexpr size_t mostNames = 1000;
        if (names.size() < mostNames && std::ranges::count(names, name) == 0) names.push_back(name);
    }

    /// In T = B A^T, and in the definition of B, a ^T cannot be a power, since T would depend on itself.
    void findWhatTUses() {
        if (!values_.contains("T")) return;
        std::vector<const Statement*> pending{values_.at("T")};
        while (!pending.empty()) {
            const Statement* statement = pending.back();
            pending.pop_back();
            if (!usedByT_.insert(statement).second) continue;
            for (const Reference& use : statement->valueReferences) {
                const Definitions& names = use.isCall && functions_.contains(use.name) ? functions_ : values_;
                if (const auto found = names.find(use.name); found != names.end()) pending.push_back(found->second);
            }
        }
    }

    void settle(const Reference& use, bool mayUseT, SceneContext& context) const {
        const std::string& name = use.name;
        if (use.isCall && functions_.contains(name)) {
            if (takesFormula(name)) note(context.ownFunctions, name);
        } else if (name == "ᵀ") {
            context.definesT = context.definesT || use.callsVariable || (mayUseT && values_.contains("T"));
        } else if (use.callsVariable || values_.contains(name)) {
            if (use.isCall && builtinsNamed(name).empty()) note(context.factors, name);
        } else if (const size_t mark = transposeMarkIn(name); mark < name.size()) {
            if (values_.contains(name.substr(0, mark)) || !functions_.contains(name.substr(0, mark)))
                note(context.transposed, name);
        } else if (use.isCall && std::ranges::count(constantNames, name) > 0) {
            note(context.factors, name);
        }
    }

    Definitions values_;
    Definitions functions_;
    std::unordered_set<const Statement*> usedByT_;
};

} // namespace

bool isTransposeMark(const Reference& use, const Statement& statement, const Evaluation& evaluation) {
    const Line* line = use.name == "T" ? evaluation.named("T") : nullptr;
    if (line == nullptr || line->value() == nullptr || isOneOf<Type::Number, Type::List>(*line->value())) return false;
    const size_t before = statement.text.find_last_not_of(" ({", use.span.begin - 1);
    return use.span.begin > 0 && before != std::string::npos && statement.text[before] == '^';
}

void readInContext(std::span<Line> lines) {
    const std::vector<bool> isEquation = equationsAmong(lines);
    const SceneNames names(lines, isEquation);
    for (size_t i = 0; i < lines.size(); ++i) {
        const Statement& first = *lines[i].statement;
        // A new reading may bring more names to light, as that of A'B(u + v) does.
        constexpr int mostReadings = 8;
        SceneContext context;
        for (int reading = 0; reading < mostReadings; ++reading) {
            SceneContext fuller = context;
            fuller.isEquation = isEquation[i];
            names.settle(*lines[i].statement, first, fuller);
            if (fuller == context) break;
            context = std::move(fuller);
            lines[i].statement = share(parseStatement(first.text, context));
        }
    }
}

} // namespace vecscope
