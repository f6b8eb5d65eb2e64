// Finds where float32 would decide a line otherwise than float64 does. It evaluates the line in both, and if a
// yes-or-no answer differs, it walks the two workings side by side to the first test that goes another way.
#include "eval/evaluator.hpp"
#include "eval/working/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vecscope {
namespace {

enum class Decision { True, False, Hit, Miss, Undefined };

std::string_view wordsFor(Decision decision) {
    switch (decision) {
    case Decision::True: return "true";
    case Decision::False: return "false";
    case Decision::Hit: return "a hit";
    case Decision::Miss: return "a miss";
    case Decision::Undefined: break;
    }
    return "undefined";
}

/// The yes-or-no answers in a value, or in the start of a long list.
void collectDecisions(const Value& value, std::vector<Decision>& decisions) {
    constexpr size_t most = 10'000;
    if (const auto* truth = std::get_if<bool>(&value)) decisions.push_back(*truth ? Decision::True : Decision::False);
    if (const auto* result = referred<Intersection>(value))
        decisions.push_back(result->hit ? Decision::Hit : Decision::Miss);
    if (typeOf(value) == Type::Undefined) decisions.push_back(Decision::Undefined);
    const auto* list = referred<List>(value);
    if (list == nullptr || (list->isPacked() && list->itemType() != Type::Truth)) return;
    for (size_t i = 0; i < list->size() && i < most && decisions.size() < most; ++i)
        collectDecisions((*list)[i], decisions);
}

void findFirstOtherTest(const Working& wide, const Working& narrow, Disagreement& result) {
    auto next = narrow.begin();
    for (size_t i = 0; i < wide.size(); ++i) {
        if (wide[i].kind != WorkingLine::Kind::Test) continue;
        next = std::ranges::find(next, narrow.end(), WorkingLine::Kind::Test, &WorkingLine::kind);
        if (next == narrow.end()) return;
        if (next->comparison != wide[i].comparison || next->passed != wide[i].passed) {
            result.step = i;
            result.otherStep = *next;
            return;
        }
        ++next;
    }
}

} // namespace

std::optional<Disagreement> disagreementInFloat32(const Program& program, const Evaluation& evaluation, size_t line,
                                                  const ColorOfLine& colorOf) {
    constexpr double smallBudget = 0.04;
    constexpr int allDigitsOfAFloat = 9;
    const Value* value = evaluation.lines[line].value();
    std::vector<Decision> wide;
    if (value != nullptr && evaluation.options.mode == NumberMode::Float64 && typeOf(*value) != Type::Undefined)
        collectDecisions(*value, wide);
    if (wide.empty()) return std::nullopt;

    const Evaluation other = Evaluator().evaluate(program, {.mode = NumberMode::Float32,
                                                            .budget = smallBudget,
                                                            .time = evaluation.options.time,
                                                            .step = evaluation.options.step,
                                                            .onlyFor = line});
    std::vector<Decision> narrow;
    if (const Value* otherValue = other.lines[line].value()) collectDecisions(*otherValue, narrow);
    const auto [here, there] = std::ranges::mismatch(wide, narrow);
    if (here == wide.end() || there == narrow.end()) return std::nullopt;

    Disagreement result;
    result.summary = fmt::format("In float32 {} is {}, not {}.",
                                 wide.size() > 1 ? fmt::format("item {}", here - wide.begin()) : "this",
                                 wordsFor(*there), wordsFor(*here));
    findFirstOtherTest(explain(evaluation, line, {}, allDigitsOfAFloat), explain(other, line, colorOf), result);
    return result;
}

} // namespace vecscope
