#include "eval/evaluation.hpp"

#include "language/special_calls.hpp"

#include <algorithm>
#include <numbers>

namespace vecscope {

const Derivation* Derivation::argument(size_t wantedSlot) const {
    const auto found =
        std::ranges::find_if(operands, [&](const Derivation& operand) { return operand.slot == wantedSlot; });
    return found != operands.end() ? &*found : nullptr;
}

std::string_view Line::title() const {
    if (!statement->name.empty()) return statement->name;
    const std::string_view text = statement->text;
    const std::string_view body =
        text.substr(0, statement->value && statement->styleSpan ? statement->styleSpan->begin : text.size());
    return body.substr(0, body.find_last_not_of(" \t") + 1);
}

bool Evaluation::hasErrors() const {
    return std::ranges::any_of(diagnostics, [](const Diagnostic& d) { return d.severity == Severity::Error; });
}

const Line* Evaluation::named(std::string_view name) const {
    const auto found = valueLines.find(name);
    return found != valueLines.end() ? &lines[found->second] : nullptr;
}

bool Evaluation::reads(std::string_view constant) const {
    const auto isRead = [&](const Reference& reference) { return reference.name == constant && !reference.isCall; };
    return named(constant) == nullptr && std::ranges::any_of(lines, [&](const Line& line) {
               return std::ranges::any_of(line.statement->valueReferences, isRead) ||
                      std::ranges::any_of(line.statement->styleReferences, isRead);
           });
}

bool Evaluation::drawsFromSeed() const {
    return std::ranges::any_of(lines, [](const Line& line) {
        return std::ranges::count(line.statement->valueReferences, seedName, &Reference::name) > 0;
    });
}

double Evaluation::duration() const {
    if (figure.duration) return *figure.duration;
    constexpr double unlessSet = 10;
    double longest = 0;
    const bool readsTime = reads("time");
    bool isPlayed = false;
    for (const Line& line : lines) {
        const auto* run = line.value() != nullptr ? referred<Simulation>(*line.value()) : nullptr;
        isPlayed = isPlayed || (run != nullptr && !line.statement->name.starts_with('_'));
        if (run != nullptr) longest = std::max(longest, run->settings.dt * static_cast<double>(run->settings.steps));
    }
    if (longest > 0 && (isPlayed || readsTime)) return longest;
    return readsTime ? unlessSet : 0;
}

std::optional<Value> Evaluation::constant(std::string_view name) const {
    if (name == "pi" || name == "π") return Number{std::numbers::pi};
    if (name == "e") return Number{std::numbers::e};
    if (name == "inf" || name == "∞") return Number{std::numeric_limits<double>::infinity()};
    if (name == "nan") return Undefined("nan is not a number");
    if (name == "true" || name == "false") return name == "true";
    if (name == "time") return Number{options.time.value_or(0)};
    if (name == seedName) return Number{1};
    if (name == "step") return Number{options.step.value_or(lastStep)};
    return std::nullopt;
}

} // namespace vecscope
