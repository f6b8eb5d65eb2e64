#include "eval/interpreter/binding.hpp"

#include "base/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vecscope {
namespace {

std::string usageOf(std::span<const Builtin* const> forms) {
    std::vector<std::string> signatures;
    for (const Builtin* form : forms) {
        std::string signature = signatureOf(*form);
        if (!form->summary.empty() && std::ranges::find(signatures, signature) == signatures.end())
            signatures.push_back(std::move(signature));
    }
    return "write " + listed(std::vector<std::string_view>(signatures.begin(), signatures.end()), "or");
}

std::string examplesOf(std::span<const Builtin* const> forms, size_t argumentCount) {
    constexpr size_t mostExamples = 3;
    std::vector<std::string_view> examples;
    for (const Builtin* form : forms) {
        if (!form->example.empty() && form->parameters.size() == argumentCount && examples.size() < mostExamples)
            examples.push_back(form->example);
    }
    return examples.empty() ? usageOf(forms) : "write it like " + listed(examples, "or");
}

/// Matches arguments to parameters by position and name. On failure, fills `error` if one is given.
std::optional<Binding> bindArguments(const Builtin& form, std::span<const WrittenArgument> given, CallError* error) {
    const auto& parameters = form.parameters;
    const auto failed = [&](const auto& explain) {
        if (error != nullptr) *error = explain();
        return std::nullopt;
    };
    Binding binding{
        &form, VecN<size_t>::generate(form.variadic ? std::max(given.size(), parameters.size()) : parameters.size(),
                                      [](size_t) { return Binding::notGiven; })};
    VecN<size_t>& slots = binding.givenFor;
    for (size_t i = 0; i < given.size(); ++i) {
        if (given[i].name.empty()) continue;
        const auto named = std::ranges::find(parameters, given[i].name, &Parameter::name);
        if (named == parameters.end()) {
            return failed([&] {
                std::vector<std::string_view> names;
                for (const Parameter& parameter : parameters) names.push_back(parameter.name);
                return CallError{fmt::format("{} has no parameter '{}'", form.name, given[i].name),
                                 suggest(given[i].name, names, ""), i};
            });
        }
        size_t& slot = slots[static_cast<size_t>(named - parameters.begin())];
        if (slot != Binding::notGiven)
            return failed([&] {
                return CallError{fmt::format("'{}' is given twice", given[i].name), "remove one", i};
            });
        slot = i;
    }
    size_t* free = slots.begin();
    for (size_t i = 0; i < given.size(); ++i) {
        if (!given[i].name.empty()) continue;
        free = std::find(free, slots.end(), Binding::notGiven);
        if (free == slots.end())
            return failed([&] { return CallError{fmt::format("{} is given too many arguments", form.name), "", i}; });
        *free = i;
    }
    for (size_t slot = 0; slot < parameters.size(); ++slot) {
        if (slots[slot] != Binding::notGiven || parameters[slot].fallback || parameters[slot].optional) continue;
        return failed([&] {
            return CallError{fmt::format("{} is missing its argument '{}'", form.name, parameters[slot].name)};
        });
    }
    return binding;
}

CallError operatorError(std::span<const Builtin* const> forms, const ArgumentValues& values) {
    const std::string operands =
        values.size() == 1 ? describeType(*values[0]) : describeType(*values[0]) + " and " + describeType(*values[1]);
    const bool hasFields = std::any_of(values.begin(), values.end(),
                                       [](const Value* v) { return isOneOf<Type::Result, Type::Shape>(*v); });
    return {fmt::format("'{}' does not work on {}", forms[0]->name, operands),
            hasFields ? "take one of its fields, such as .hit or .center, or move a shape with translate(v) * shape"
                      : examplesOf(forms, values.size())};
}

/// An example's code may go on to take a field of the call's result, which a hint leaves out.
std::string_view callOfExample(std::string_view example) { return example.substr(0, example.rfind(')') + 1); }

} // namespace

size_t Binding::firstMisfit(const ArgumentValues& values) const {
    for (size_t slot = 0; slot < givenFor.size(); ++slot) {
        const size_t i = givenFor[slot];
        if (i != notGiven && typeOf(*values[i]) != Type::Undefined && !parameter(slot).type.accepts(*values[i]))
            return slot;
    }
    return givenFor.size();
}

std::vector<Binding> bindingsOf(std::span<const Builtin* const> forms, std::span<const WrittenArgument> given) {
    std::vector<Binding> bindings;
    bindings.reserve(forms.size());
    for (const Builtin* form : forms) {
        if (auto binding = bindArguments(*form, given, nullptr)) bindings.push_back(std::move(*binding));
    }
    if (!bindings.empty()) return bindings;

    // The error is that of the form whose number of parameters is nearest.
    const auto distance = [&](const Builtin* form) {
        return std::abs(static_cast<long>(form->parameters.size()) - static_cast<long>(given.size()));
    };
    CallError error;
    bindArguments(**std::ranges::min_element(forms, {}, distance), given, &error);
    if (error.suggestion.empty()) error.suggestion = usageOf(forms);
    throw error;
}

CallError typeError(std::span<const Builtin* const> forms, std::span<const Binding> bindings,
                    const ArgumentValues& values, bool areItems) {
    if (isOperator(*forms[0])) return operatorError(forms, values);
    const Binding& best =
        *std::ranges::max_element(bindings, {}, [&](const Binding& b) { return b.firstMisfit(values); });
    const size_t slot = best.firstMisfit(values);
    const size_t culprit = best.givenFor[slot];
    const Value& wrong = *values[culprit];

    // Every form that got as far says what it would have taken there.
    std::vector<std::string_view> wanted;
    std::string_view example;
    for (const Binding& binding : bindings) {
        if (binding.firstMisfit(values) != slot || binding.givenFor[slot] != culprit) continue;
        const std::string_view description = binding.parameter(slot).type.description;
        if (std::ranges::find(wanted, description) == wanted.end()) wanted.push_back(description);
        if (example.empty()) example = callOfExample(binding.form->example);
    }
    const bool isFraction = typeOf(wrong) == Type::Number && best.parameter(slot).type.accepts == types::isWhole;
    CallError error{.message =
                        fmt::format("'{}' of {} must be {}, but {} {}", best.parameter(slot).name, best.form->name,
                                    listed(wanted, "or"), areItems ? "this list holds" : "this is",
                                    isFraction ? "a fraction" : describeType(wrong)),
                    .argument = culprit};
    if (isFraction) error.suggestion = "round it with round() or floor()";
    else if (example.empty()) error.suggestion = usageOf(forms);
    else error.suggestion = fmt::format("write it like {}", example);
    return error;
}

} // namespace vecscope
