#include "eval/evaluation.hpp"

#include <algorithm>
#include <numbers>

namespace vecscope {

const Derivation* Derivation::operand(std::string_view name) const {
    const auto found = std::ranges::find(operands, name, &Derivation::parameter);
    return found != operands.end() ? &*found : nullptr;
}

const Value* Outcome::setting(std::string_view key) const {
    const auto found =
        std::ranges::find(settings, key, [](const auto& entry) -> std::string_view { return entry.first; });
    return found != settings.end() ? &found->second : nullptr;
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

const Value* Evaluation::setting(Statement::Kind kind, std::string_view key, std::string_view pane) const {
    for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
        if (line->statement->kind != kind || line->statement->name != pane || !line->style) continue;
        if (const Value* value = line->style->setting(key)) return value;
    }
    return nullptr;
}

bool Evaluation::reads(std::string_view constant) const {
    const auto isRead = [&](const Reference& reference) { return reference.name == constant && !reference.isCall; };
    return named(constant) == nullptr && std::ranges::any_of(lines, [&](const Line& line) {
               return std::ranges::any_of(line.statement->valueReferences, isRead) ||
                      std::ranges::any_of(line.statement->styleReferences, isRead);
           });
}

double Evaluation::duration() const {
    if (const Value* set = setting(Statement::Kind::Figure, "duration")) return std::get<Number>(*set).value;
    constexpr double unlessSet = 10;
    double longest = 0;
    const bool readsTime = reads("time");
    bool isPlayed = false;
    for (const Line& line : lines) {
        const auto* run = line.value() != nullptr ? referred<Simulation>(*line.value()) : nullptr;
        isPlayed = isPlayed || (run != nullptr && !line.statement->name.starts_with('_'));
        if (run != nullptr) longest = std::max(longest, run->settings.dt * static_cast<double>(run->settings.steps));
    }
    return longest > 0 && (isPlayed || readsTime) ? longest : readsTime ? unlessSet : 0;
}

std::optional<Value> Evaluation::constant(std::string_view name) const {
    if (name == "pi" || name == "π") return Number{std::numbers::pi};
    if (name == "inf" || name == "∞") return Number{std::numeric_limits<double>::infinity()};
    if (name == "nan") return Undefined("nan is not a number");
    if (name == "true" || name == "false") return name == "true";
    if (name == "time") return Number{options.time.value_or(0)};
    if (name == "step") return Number{options.step.value_or(lastStep)};
    return std::nullopt;
}

} // namespace vecscope
