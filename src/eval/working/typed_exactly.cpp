#include "eval/working/typed_exactly.hpp"

#include "value/records.hpp"

#include <algorithm>
#include <cmath>

namespace vecscope {
namespace {

bool hasOnlyWholeNumbers(const Expr& expr) {
    return expr.number == std::floor(expr.number) && std::ranges::all_of(expr.children, hasOnlyWholeNumbers);
}

/// Pixels and device coordinates are whole or round by chance, and a programmer compares them with printed decimals.
bool usesCamera(const Derivation& derivation) {
    const auto* record = derivation.value ? referred<Record>(*derivation.value) : nullptr;
    return (record != nullptr && std::holds_alternative<SceneCamera>(record->content)) ||
           std::ranges::any_of(derivation.operands, usesCamera);
}

} // namespace

bool isTypedExactly(const Evaluation& evaluation, const Line& line) {
    // An exercise is short, and this is asked of each line that is shown.
    constexpr size_t mostLines = 60;
    constexpr size_t longestLine = 2000;
    if (evaluation.options.mode != NumberMode::Float64) return false;
    std::vector<const Line*> used{&line};
    for (size_t i = 0; i < used.size(); ++i) {
        const Statement& statement = *used[i]->statement;
        const Ref<Outcome>& outcome = used[i]->outcome;
        if (used.size() > mostLines || statement.text.size() > longestLine || !statement.value ||
            !hasOnlyWholeNumbers(*statement.value) ||
            (outcome && (!outcome->files.empty() || usesCamera(outcome->derivation))))
            return false;
        for (const Reference& reference : statement.valueReferences) {
            const auto& names = reference.isCall ? evaluation.functionLines : evaluation.valueLines;
            const auto found = names.find(reference.name);
            if (found == names.end() && reference.name == "time") return false;
            if (found != names.end() && std::ranges::count(used, &evaluation.lines[found->second]) == 0)
                used.push_back(&evaluation.lines[found->second]);
        }
    }
    return true;
}

} // namespace vecscope
