// Calling a built-in. The arguments are tried in four ways, and the first that works is taken:
//  1. as they are, against each form in the order of the table;
//  2. with lists of numbers converted to the vectors or matrices that a form wants;
//  3. item by item, for the lists that no form takes whole. This is what NumPy calls broadcasting;
//  4. with each subspace or intersection replaced by the point, line or plane that it is.
// Every call ends in Call::evaluateForm(), which is where a built-in's cost is charged.
#include "eval/interpreter/call.hpp"

#include "eval/conversions.hpp"
#include "eval/costs.hpp"
#include "eval/stored_value.hpp"
#include "geometry/numbers/bounded.hpp"
#include "value/flat_values.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vecscope {
namespace {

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
    Call(Host& host, std::span<const Builtin* const> forms, std::span<WrittenArgument> given,
         std::vector<CallSteps>* working)
        : host_(host), forms_(forms), given_(given), working_(working), bindings_(bindingsOf(forms, given)) {}

    CallResult run() {
        result_.value = dispatch(ArgumentValues::generate(given_.size(), [&](size_t i) { return &given_[i].value; }));
        return std::move(result_);
    }

private:
    [[nodiscard]] const Binding* fitting(const ArgumentValues& values) const {
        const auto found = std::ranges::find_if(bindings_, [&](const Binding& b) { return b.accepts(values); });
        return found != bindings_.end() ? &*found : nullptr;
    }

    /// The arguments that this form would take as vectors or matrices. None if there are no such, or if it still would
    /// not take the others; with `mayMap`, it need not take those that are lists.
    [[nodiscard]] static std::vector<size_t> conversionsFor(const Binding& binding, const ArgumentValues& values,
                                                            bool mayMap) {
        std::vector<size_t> chosen;
        for (size_t slot = 0; slot < binding.givenFor.size(); ++slot) {
            const size_t i = binding.givenFor[slot];
            const ParameterType& type = binding.parameter(slot).type;
            if (i == Binding::notGiven || typeOf(*values[i]) == Type::Undefined || type.accepts(*values[i])) continue;
            const bool followsOther = binding.form->brackets == Brackets::LikeOtherOperand;
            const auto isLike = [&](const Value* other) { return isConvertibleBeside(*values[i], *other, type); };
            if (followsOther ? std::any_of(values.begin(), values.end(), isLike) : isConvertible(*values[i], type))
                chosen.push_back(i);
            else if (typeOf(*values[i]) != Type::List || !(mayMap || followsOther)) return {};
        }
        return chosen;
    }

    [[nodiscard]] std::vector<size_t> conversionsFor(const ArgumentValues& values, bool asLastResort) const {
        for (const Binding& binding : bindings_) {
            if (binding.form->brackets == Brackets::AsLastResort && !asLastResort) continue;
            if (auto chosen = conversionsFor(binding, values, asLastResort); !chosen.empty()) return chosen;
        }
        return {};
    }

    Value dispatchConverted(ArgumentValues values, const std::vector<size_t>& chosen) {
        std::vector<Value> held(values.size());
        for (const size_t i : chosen) {
            const bool isWhole = values[i] == &given_[i].value;
            Value& place = isWhole ? given_[i].value : held[i];
            try {
                host_.budget().charge(costOfConverting(*values[i]));
                place = converted(*values[i]);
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
    [[nodiscard]] bool takesItems(ArgumentValues values, const std::vector<size_t>& mapped) const {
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

    Value dispatch(const ArgumentValues& values) {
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
        if (!mapped.empty()) return map(values, mapped);
        if (auto value = dispatchStandIns(values)) return std::move(*value);
        throw typeError(forms_, bindings_, values, item_.has_value());
    }

    /// Whether some form takes a position, a line or a plane for this argument.
    [[nodiscard]] bool wantsGeometry(size_t argument) const {
        return std::ranges::any_of(bindings_, [&](const Binding& b) {
            const auto slot = std::find(b.givenFor.begin(), b.givenFor.end(), argument) - b.givenFor.begin();
            const ParameterType& type = b.parameter(static_cast<size_t>(slot)).type;
            return type.use == Use::Position || b.form->kind == Builtin::Kind::PointConstructor ||
                   type.accepts(shapeValue({Plane{}})) || type.accepts(shapeValue({Linear::line({}, {1, 0, 0})}));
        });
    }

    /// None if no argument has a stand-in, or if no form takes them.
    std::optional<Value> dispatchStandIns(ArgumentValues values) {
        if (isOperator(*forms_[0])) return std::nullopt;
        std::vector<Value> held(values.size());
        std::vector<size_t> chosen;
        const ArgumentValues originals = values;
        for (size_t i = 0; i < values.size(); ++i) {
            auto standIn = standInFor(*values[i]);
            if (!standIn || !wantsGeometry(i)) continue;
            if (const auto* undefined = std::get_if<Undefined>(&*standIn)) {
                if (!result_.newlyUndefined) result_.newlyUndefined = *undefined;
                return standIn;
            }
            values[i] = &(held[i] = std::move(*standIn));
            chosen.push_back(i);
        }
        if (chosen.empty()) return std::nullopt;
        // Where only a shape will do, a point is a segment of length 0.
        for (size_t k = 0; k < chosen.size() && fitting(values) == nullptr; ++k) {
            if (const auto position = positionOf(held[chosen[k]]))
                held[chosen[k]] = shapeValue({Linear::between(*position, *position)});
        }
        const Binding* binding = fitting(values);
        if (binding == nullptr) return std::nullopt;
        for (const size_t i : chosen) {
            if (originals[i] != &given_[i].value) continue;
            values[i] = &(given_[i].value = held[i]);
            given_[i].isConverted = true;
        }
        return invoke(*binding, values);
    }

    /// Also notes which form was called, and what each argument was taken for.
    VecN<Argument> argumentsFor(const Binding& binding, const ArgumentValues& values) {
        result_.form = binding.form;
        return VecN<Argument>::generate(binding.givenFor.size(), [&](size_t slot) -> Argument {
            const Parameter& parameter = binding.parameter(slot);
            const size_t i = binding.givenFor[slot];
            if (i == Binding::notGiven) return {parameter.fallback ? &*parameter.fallback : nullptr};
            given_[i].parameter = &parameter;
            given_[i].slot = slot;
            return {values[i], values[i] == &given_[i].value ? given_[i].source : nullptr, given_[i].source};
        });
    }

    Value map(const ArgumentValues& values, const std::vector<size_t>& mapped) {
        const size_t size = referred<List>(*values[mapped[0]])->size();
        for (const size_t i : mapped) {
            if (const size_t other = referred<List>(*values[i])->size(); other != size) {
                throw CallError{
                    fmt::format("this list has {} items, but the other has {}", other, size),
                    "lists are paired item by item; for every combination, write [f(a, b) for a in as for b in bs]", i};
            }
        }
        std::vector<Value> items(values.size());
        ArgumentValues current = values;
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

    Value invoke(const Binding& binding, const ArgumentValues& values) {
        constexpr double stepsACall = 6;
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
        if (!steps.empty() || (args.explaining() && binding.form->working != nullptr))
            record(*binding.form, args, std::move(steps), *value);
        return std::move(*value);
    }

    Value evaluateForm(const Builtin& form, const Args& args) {
        host_.budget().charge(costBeforeCall(form, args));
        Value value = form.eval(args);
        host_.budget().charge(costAfterCall(form, args, value));
        return value;
    }

    /// Turns what the built-in throws into an undefined value, or into an error that blames a written argument.
    Value guarded(const Binding& binding, const Args& args) {
        try {
            Value value = storedValue(evaluateForm(*binding.form, args), host_.mode());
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
                error.argument = binding.givenFor[*error.argument] == Binding::notGiven
                                     ? std::nullopt
                                     : std::optional(binding.givenFor[*error.argument]);
            throw;
        }
    }

    /// sum() and its like pass on the reason of an undefined item, which has had its warning.
    static bool isFromAList(const Undefined& undefined, const ArgumentValues& values) {
        return std::any_of(values.begin(), values.end(), [&](const Value* value) {
            const List* list = referred<List>(*value);
            for (size_t i = 0; list != nullptr && i < list->size(); ++i) {
                const Value item = (*list)[i];
                if (const auto* hole = std::get_if<Undefined>(&item)) return hole->cause == undefined.cause;
            }
            return false;
        });
    }

    void record(const Builtin& form, const Args& args, std::vector<Step> steps, const Value& result) {
        CallSteps& call = working_->emplace_back(CallSteps{std::move(steps), {}, {}, item_, &form});
        for (size_t slot = 0; slot < args.size(); ++slot) {
            call.arguments.push_back(args.source(slot));
            call.owners.push_back(args.owner(slot));
            if (form.working != nullptr) call.values.push_back(args.has(slot) ? args[slot] : Value());
        }
        if (form.working != nullptr) call.values.push_back(result);
    }

    Host& host_;
    std::span<const Builtin* const> forms_;
    std::span<WrittenArgument> given_;
    std::vector<CallSteps>* working_;
    std::vector<Binding> bindings_;
    std::optional<size_t> item_;
    CallResult result_;
};

} // namespace

CallResult callBuiltin(Host& host, std::span<const Builtin* const> forms, std::span<WrittenArgument> given,
                       std::vector<CallSteps>* working) {
    return Call(host, forms, given, working).run();
}

} // namespace vecscope
