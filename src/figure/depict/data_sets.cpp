#include "figure/depict/data_sets.hpp"

#include <set>

namespace vecscope {
namespace {

/// Whether the pairs read as the values of a function.
bool isSeries(const List& pairs) {
    constexpr size_t fewest = 4;
    double before = -std::numeric_limits<double>::infinity();
    for (size_t i = 0; i < pairs.size(); ++i) {
        const Value item = pairs[i];
        const auto* pair = std::get_if<Vector>(&item);
        if (pair == nullptr || pair->size() != 2 || !((*pair)[0] > before)) return false;
        before = (*pair)[0];
    }
    return pairs.size() >= fewest;
}

bool comesFromData(const Derivation& expr, const std::set<std::string_view>& dataNames) {
    if (expr.kind == Expr::Kind::Name) return dataNames.contains(expr.name);
    if (expr.builtin == nullptr) return false;
    const auto isData = [&](const Derivation& operand) { return comesFromData(operand, dataNames); };
    return expr.builtin->provenance == Provenance::Rows ||
           (isOperator(*expr.builtin) && std::ranges::any_of(expr.operands, isData));
}

bool isDataSet(const Line& line, const std::set<std::string_view>& dataNames) {
    if (line.value() == nullptr) return false;
    if (line.style->asDots) return *line.style->asDots;
    const auto* list = referred<List>(*line.value());
    if (list == nullptr || list->size() == 0 || typeOf((*list)[0]) != Type::Vector) return false;
    if (line.style->tail.isSet() || line.style->scale.isSet()) return false;
    const Derivation& derivation = line.outcome->derivation;
    if (derivation.kind != Expr::Kind::List) return comesFromData(derivation, dataNames);
    const auto isWrittenOut = [](const Derivation& item) { return item.kind == Expr::Kind::Tuple; };
    return std::ranges::all_of(derivation.operands, isWrittenOut) && isSeries(*list);
}

} // namespace

std::vector<bool> dataSetsOf(const Evaluation& evaluation) {
    std::vector<bool> areData;
    std::set<std::string_view> dataNames;
    for (const Line& line : evaluation.lines) {
        areData.push_back(isDataSet(line, dataNames));
        if (areData.back()) dataNames.insert(line.statement->name);
    }
    return areData;
}

} // namespace vecscope
