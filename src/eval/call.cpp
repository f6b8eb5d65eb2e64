#include "eval/call.hpp"

#include "base/overloaded.hpp"
#include "base/wording.hpp"
#include "eval/conversions.hpp"
#include "geometry/numbers/bounded.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vecscope {
namespace {

constexpr size_t notGiven = std::numeric_limits<size_t>::max();

/// Short arrays on the stack: a call in a comprehension may run millions of times.
using Slots = VecN<size_t>;

struct Binding {
    const Builtin* form = nullptr;
    Slots givenFor; ///< For each parameter, which argument it gets.

    [[nodiscard]] const Parameter& parameter(size_t slot) const {
        return form->parameters[std::min(slot, form->parameters.size() - 1)];
    }
};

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
std::optional<Binding> bindArguments(const Builtin& form, std::span<const Given> given, CallError* error) {
    const auto& parameters = form.parameters;
    const auto failed = [&](const auto& explain) {
        if (error != nullptr) *error = explain();
        return std::nullopt;
    };
    Binding binding{&form,
                    Slots::generate(form.variadic ? std::max(given.size(), parameters.size()) : parameters.size(),
                                    [](size_t) { return notGiven; })};
    Slots& slots = binding.givenFor;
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
        if (slot != notGiven)
            return failed([&] {
                return CallError{fmt::format("'{}' is given twice", given[i].name), "remove one", i};
            });
        slot = i;
    }
    size_t* free = slots.begin();
    for (size_t i = 0; i < given.size(); ++i) {
        if (!given[i].name.empty()) continue;
        free = std::find(free, slots.end(), notGiven);
        if (free == slots.end())
            return failed([&] { return CallError{fmt::format("{} is given too many arguments", form.name), "", i}; });
        *free = i;
    }
    for (size_t slot = 0; slot < parameters.size(); ++slot) {
        if (slots[slot] != notGiven || parameters[slot].fallback || parameters[slot].optional) continue;
        return failed([&] {
            return CallError{fmt::format("{} is missing its argument '{}'", form.name, parameters[slot].name)};
        });
    }
    return binding;
}

template <class Test> bool anyNumber(const Value& value, const Test& test) {
    const auto any = [&](const auto& numbers) { return std::any_of(numbers.begin(), numbers.end(), test); };
    if (const auto* number = std::get_if<Number>(&value)) return test(number->value);
    if (const auto* vector = std::get_if<Vector>(&value)) return any(*vector);
    if (const auto* point = std::get_if<Point>(&value)) return any(toVector(point->position));
    if (const auto* q = std::get_if<Quaternion>(&value)) return test(q->w) || any(toVector(q->xyz));
    const auto* matrix = referred<Matrix>(value);
    return matrix != nullptr && any(matrix->entries);
}

class Call {
public:
    Call(Host& host, std::span<const Builtin* const> forms, std::span<Given> given, std::vector<CallSteps>* working)
        : host_(host), forms_(forms), given_(given), working_(working) {
        bindings_.reserve(forms.size());
        for (const Builtin* form : forms) {
            if (auto binding = bindArguments(*form, given, nullptr)) bindings_.push_back(std::move(*binding));
        }
        if (bindings_.empty()) failToBind();
    }

    CallResult run() {
        result_.value = dispatch(Values::generate(given_.size(), [&](size_t i) { return &given_[i].value; }));
        return std::move(result_);
    }

private:
    using Values = VecN<const Value*>;

    [[noreturn]] void failToBind() const {
        const auto distance = [&](const Builtin* form) {
            return std::abs(static_cast<long>(form->parameters.size()) - static_cast<long>(given_.size()));
        };
        CallError error;
        bindArguments(**std::ranges::min_element(forms_, {}, distance), given_, &error);
        if (error.suggestion.empty()) error.suggestion = usageOf(forms_);
        throw error;
    }

    /// The first parameter that does not take its argument, or the count of them if all do.
    static size_t firstMisfit(const Binding& binding, const Values& values) {
        for (size_t slot = 0; slot < binding.givenFor.size(); ++slot) {
            const size_t i = binding.givenFor[slot];
            if (i != notGiven && typeOf(*values[i]) != Type::Undefined &&
                !binding.parameter(slot).type.accepts(*values[i]))
                return slot;
        }
        return binding.givenFor.size();
    }

    [[nodiscard]] const Binding* fitting(const Values& values) const {
        const auto found = std::ranges::find_if(
            bindings_, [&](const Binding& b) { return firstMisfit(b, values) == b.givenFor.size(); });
        return found != bindings_.end() ? &*found : nullptr;
    }

    [[noreturn]] void failForTypes(const Values& values) const {
        const Binding& best =
            *std::ranges::max_element(bindings_, {}, [&](const Binding& b) { return firstMisfit(b, values); });
        if (isOperator(*best.form)) {
            const std::string operands = values.size() == 1
                                             ? describeType(*values[0])
                                             : describeType(*values[0]) + " and " + describeType(*values[1]);
            const bool hasResult = std::any_of(values.begin(), values.end(), [](const Value* v) {
                return typeOf(*v) == Type::Result || typeOf(*v) == Type::Shape;
            });
            throw CallError{
                fmt::format("'{}' does not work on {}", best.form->name, operands),
                hasResult ? "take one of its fields, such as .hit or .center, or move a shape with translate(v) * shape"
                          : examplesOf(forms_, values.size())};
        }
        const size_t slot = firstMisfit(best, values);
        const Value& wrong = *values[best.givenFor[slot]];
        const size_t culprit = best.givenFor[slot];
        const bool isFraction = typeOf(wrong) == Type::Number && best.parameter(slot).type.accepts == types::isWhole;
        // Every form that got as far says what it would have taken there.
        std::vector<std::string_view> wanted;
        std::string_view example;
        for (const Binding& binding : bindings_) {
            if (firstMisfit(binding, values) != slot || binding.givenFor[slot] != culprit) continue;
            const std::string_view description = binding.parameter(slot).type.description;
            if (std::ranges::find(wanted, description) == wanted.end()) wanted.push_back(description);
            // An example may go on to take a field, which the hint leaves out.
            const std::string_view own = binding.form->example;
            if (example.empty()) example = own.substr(0, own.rfind(')') + 1);
        }
        throw CallError{fmt::format("'{}' of {} must be {}, but {} {}", best.parameter(slot).name, best.form->name,
                                    listed(wanted, "or"), item_ ? "this list holds" : "this is",
                                    isFraction ? "a fraction" : describeType(wrong)),
                        isFraction        ? "round it with round() or floor()"
                        : example.empty() ? usageOf(forms_)
                                          : fmt::format("write it like {}", example),
                        culprit};
    }

    /// The arguments that this form would take as vectors or matrices. None if there are no such, or if it still would
    /// not take the others; with `mayMap`, it need not take those that are lists.
    [[nodiscard]] static std::vector<size_t> conversionsFor(const Binding& binding, const Values& values, bool mayMap) {
        std::vector<size_t> chosen;
        for (size_t slot = 0; slot < binding.givenFor.size(); ++slot) {
            const size_t i = binding.givenFor[slot];
            const ParameterType& type = binding.parameter(slot).type;
            if (i == notGiven || typeOf(*values[i]) == Type::Undefined || type.accepts(*values[i])) continue;
            const bool followsOther = binding.form->brackets == Brackets::LikeOtherOperand;
            if (followsOther ? isConvertibleBeside(*values[i], *values[1 - i]) : isConvertible(*values[i], type))
                chosen.push_back(i);
            else if (typeOf(*values[i]) != Type::List || !(mayMap || followsOther)) return {};
        }
        return chosen;
    }

    [[nodiscard]] std::vector<size_t> conversionsFor(const Values& values, bool asLastResort) const {
        for (const Binding& binding : bindings_) {
            if (binding.form->brackets == Brackets::AsLastResort && !asLastResort) continue;
            if (auto chosen = conversionsFor(binding, values, asLastResort); !chosen.empty()) return chosen;
        }
        return {};
    }

    Value dispatchConverted(Values values, const std::vector<size_t>& chosen) {
        std::vector<Value> held(values.size());
        for (const size_t i : chosen) {
            const bool isWhole = values[i] == &given_[i].value;
            Value& place = isWhole ? given_[i].value : held[i];
            try {
                place = converted(*values[i], host_.budget());
            } catch (CallError& error) {
                error.argument = i;
                throw;
            }
            given_[i].isConverted = isWhole;
            values[i] = &place;
        }
        return dispatch(values);
    }

    /// Whether some form takes the first items of these lists. Lists of lists are mapped over too, unless one could be
    /// a matrix that acts on the other list's items.
    [[nodiscard]] bool takesItems(Values values, const std::vector<size_t>& mapped) const {
        const auto isNested = [&](size_t i) { return referred<List>(*values[i])->depth() > 1; };
        if (std::ranges::any_of(mapped, isNested))
            return std::ranges::none_of(mapped, [&](size_t i) { return isListOfThingsToMove(*values[i]); });
        std::vector<Value> items(values.size());
        for (const size_t i : mapped) {
            const List& list = *referred<List>(*values[i]);
            if (list.size() == 0) return true;
            values[i] = &(items[i] = list[0]);
        }
        return fitting(values) != nullptr;
    }

    Value dispatch(const Values& values) {
        if (const Binding* binding = fitting(values)) return invoke(*binding, values);
        if (const auto chosen = conversionsFor(values, false); !chosen.empty())
            return dispatchConverted(values, chosen);
        std::vector<size_t> mapped;
        for (size_t i = 0; i < values.size(); ++i) {
            const auto takesItWhole = [&](const Binding& b) {
                const auto slot = std::find(b.givenFor.begin(), b.givenFor.end(), i) - b.givenFor.begin();
                return b.parameter(static_cast<size_t>(slot)).type.isList;
            };
            if (typeOf(*values[i]) == Type::List && std::ranges::none_of(bindings_, takesItWhole)) mapped.push_back(i);
        }
        if (mapped.empty() || !takesItems(values, mapped)) {
            if (const auto chosen = conversionsFor(values, true); !chosen.empty())
                return dispatchConverted(values, chosen);
        }
        if (mapped.empty()) failForTypes(values);
        return map(values, mapped);
    }

    VecN<Argument> argumentsFor(const Binding& binding, const Values& values) {
        return VecN<Argument>::generate(binding.givenFor.size(), [&](size_t slot) -> Argument {
            const Parameter& parameter = binding.parameter(slot);
            const size_t i = binding.givenFor[slot];
            if (i == notGiven) return {parameter.fallback ? &*parameter.fallback : nullptr};
            given_[i].parameter = &parameter;
            return {values[i], values[i] == &given_[i].value ? given_[i].source : nullptr, given_[i].source};
        });
    }

    Value map(const Values& values, const std::vector<size_t>& mapped) {
        const size_t size = referred<List>(*values[mapped[0]])->size();
        for (const size_t i : mapped) {
            if (const size_t other = referred<List>(*values[i])->size(); other != size) {
                throw CallError{
                    fmt::format("this list has {} items, but the other has {}", other, size),
                    "lists are paired item by item; for every combination, write [f(a, b) for a in as for b in bs]", i};
            }
        }
        std::vector<Value> items(values.size());
        Values current = values;
        const auto select = [&](size_t index) {
            for (const size_t i : mapped) current[i] = &(items[i] = (*referred<List>(*values[i]))[index]);
        };
        constexpr size_t explainedItems = 8;
        if (size > (working_ != nullptr ? explainedItems : 0) && host_.mode() == NumberMode::Float64) {
            select(0);
            if (const Binding* binding = fitting(current); binding != nullptr && binding->form->packed) {
                const auto arguments = argumentsFor(*binding, values);
                if (auto whole = binding->form->packed(Args(host_, {arguments.begin(), arguments.end()}, nullptr)))
                    return std::move(*whole);
            }
        }
        std::vector<CallSteps>* const working = working_;
        ListBuilder builder(size);
        for (size_t index = 0; index < size; ++index) {
            select(index);
            item_ = index;
            working_ = size <= explainedItems || index == 0 ? working : nullptr;
            addWithinBudget(builder, dispatch(current), host_.budget());
        }
        working_ = nullptr;
        return builder.finish();
    }

    Value invoke(const Binding& binding, const Values& values) {
        constexpr size_t stepsACall = 6;
        host_.budget().spend(host_.mode() == NumberMode::Float64 ? stepsACall : 4 * stepsACall);
        const auto arguments = argumentsFor(binding, values);
        std::vector<Step> steps;
        const Args args(host_, {arguments.begin(), arguments.end()}, working_ != nullptr ? &steps : nullptr);
        const Undefined* passedOn = nullptr;
        std::optional<Value> value;
        for (size_t slot = 0; slot < args.size(); ++slot) {
            const ParameterType& type = binding.parameter(slot).type;
            if (!args.has(slot)) continue;
            if (const auto* undefined = std::get_if<Undefined>(&args[slot])) {
                if (!type.acceptsUndefined) return *undefined;
                passedOn = undefined;
            }
            if (type.isFinite && anyNumber(args[slot], [](double x) { return std::isinf(x); }))
                value = args.undefined(slot, "is infinite");
        }
        if (!value) value = guarded(binding, args);
        if (const auto* undefined = std::get_if<Undefined>(&*value); undefined != nullptr && passedOn == nullptr &&
                                                                     !result_.newlyUndefined &&
                                                                     !isFromAList(*undefined, values)) {
            result_.newlyUndefined = *undefined;
            result_.undefinedItem = item_;
        }
        if (!steps.empty()) record(args, std::move(steps));
        return std::move(*value);
    }

    Value guarded(const Binding& binding, const Args& args) {
        try {
            Value value = storedValue(binding.form->eval(args), host_.mode());
            if (!anyNumber(value, [](double x) { return std::isnan(x); })) return value;
            return Undefined(fmt::format("{} has no answer for infinite or huge numbers",
                                         isOperator(*binding.form) ? fmt::format("'{}'", binding.form->name)
                                                                   : std::string(binding.form->name)));
        } catch (const Undefined& undefined) {
            return undefined;
        } catch (const ArithmeticFault& fault) {
            return Undefined(fault.what());
        } catch (const MissingFile& error) {
            throw CallError{error.what(), "paths count from the scene's folder", 0};
        } catch (const FileError& error) {
            throw CallError{error.what(), "", 0};
        } catch (CallError& error) {
            if (error.argument)
                error.argument = binding.givenFor[*error.argument] == notGiven
                                     ? std::nullopt
                                     : std::optional(binding.givenFor[*error.argument]);
            throw;
        }
    }

    /// sum() and its like pass on the reason of an undefined item, which has had its warning.
    static bool isFromAList(const Undefined& undefined, const Values& values) {
        return std::any_of(values.begin(), values.end(), [&](const Value* value) {
            const List* list = referred<List>(*value);
            for (size_t i = 0; list != nullptr && i < list->size(); ++i) {
                const Value item = (*list)[i];
                if (const auto* hole = std::get_if<Undefined>(&item)) return hole->cause == undefined.cause;
            }
            return false;
        });
    }

    void record(const Args& args, std::vector<Step> steps) {
        CallSteps& call = working_->emplace_back(CallSteps{std::move(steps), {}, {}, item_});
        for (size_t slot = 0; slot < args.size(); ++slot) {
            call.arguments.push_back(args.source(slot));
            call.owners.push_back(args.owner(slot));
        }
    }

    Host& host_;
    std::span<const Builtin* const> forms_;
    std::span<Given> given_;
    std::vector<CallSteps>* working_;
    std::vector<Binding> bindings_;
    std::optional<size_t> item_;
    CallResult result_;
};

} // namespace

CallResult callBuiltin(Host& host, std::span<const Builtin* const> forms, std::span<Given> given,
                       std::vector<CallSteps>* working) {
    return Call(host, forms, given, working).run();
}

Value storedValue(Value value, NumberMode mode) {
    if (mode == NumberMode::Float64) return value;
    const auto all = [&](auto numbers) {
        for (double& x : numbers) x = stored(x, mode);
        return numbers;
    };
    return std::visit(Overloaded{
                          [&](const Number& n) -> Value {
                              return Number{stored(n.value, mode), n.isAngle};
                          },
                          [&](const Complex& z) {
                              return complexValue({stored(z.re, mode), stored(z.im, mode)});
                          },
                          [&](const Vector& v) -> Value { return all(v); },
                          [&](const Point& p) -> Value { return Point{toVec3(all(toVector(p.position)))}; },
                          [&](const Ref<Matrix>& m) -> Value {
                              Matrix result = *m;
                              result.entries = all(result.entries);
                              return share(std::move(result));
                          },
                          [&](const Quaternion& q) -> Value {
                              return Quaternion{stored(q.w, mode), toVec3(all(toVector(q.xyz))), q.restingAxis};
                          },
                          [&](const Ref<List>& list) -> Value {
                              if (!list->isPacked() || list->hasHoles()) return list;
                              return share(List(list->itemType(), list->width(), all(list->numbers())));
                          },
                          [&](const auto&) { return value; },
                      },
                      value);
}

void addWithinBudget(ListBuilder& builder, const Value& item, Budget& budget) {
    if (builder.size() >= longestList) budget.chargeList(builder.size() + 1, 0);
    if (const auto* inner = referred<List>(item); inner != nullptr && inner->depth() >= deepestNesting) {
        throw LimitReached{fmt::format("lists are nested more than {} deep, which is the limit", deepestNesting),
                           "use one flat list"};
    }
    const size_t before = builder.bytes();
    builder.add(item);
    const size_t added = builder.bytes() - std::min(before, builder.bytes());
    // An item that cannot be packed is moved again each time the list grows.
    budget.spend((added >= sizeof(Value) ? 10 : 1) + added / 32);
    budget.allow(builder.bytes() + builder.bytes() / 2);
}

} // namespace vecscope
