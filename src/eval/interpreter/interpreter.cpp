// A tree-walking interpreter for the expressions of one line. As it goes it fills in a Derivation, a copy of the tree
// with each part's value, from which marks and handles are made. A part of a loop that does not depend on the loop's
// variable is computed once: see invariant(). Calls and access to fields have files of their own.
#include "eval/interpreter/interpreter.hpp"

#include "eval/costs.hpp"
#include "eval/live_text.hpp"
#include "eval/scoped.hpp"
#include "eval/stored_value.hpp"
#include "geometry/numbers/bounded.hpp"
#include "import/readable_files.hpp"
#include "system/paths.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vecscope {
namespace {

/// Rows that are equally long lists of numbers, written out in brackets, are a matrix.
std::optional<Value> asMatrix(const Expr& expr, const List& rows) {
    if (rows.size() == 0 ||
        !std::ranges::all_of(expr.children, [](const Expr& row) { return row.kind == Expr::Kind::List; }))
        return std::nullopt;
    Matrix matrix(rows.size(), expr.children[0].children.size());
    std::optional<Value> hole;
    for (size_t i = 0; i < matrix.rows; ++i) {
        const Value held = rows[i];
        const auto* row = referred<List>(held);
        if (row == nullptr || row->size() != matrix.columns || matrix.columns == 0) return std::nullopt;
        for (size_t k = 0; k < matrix.columns; ++k) {
            const Value entry = (*row)[k];
            if (const auto* number = std::get_if<Number>(&entry)) matrix(i, k) = number->value;
            else if (typeOf(entry) == Type::Undefined) hole = entry;
            else return std::nullopt;
        }
    }
    return hole ? *hole : share(std::move(matrix));
}

} // namespace

Interpreter::Interpreter(const Evaluation& evaluation, const Line& line, Budget& budget, Outcome& outcome,
                         std::vector<RecordedCall>* working)
    : evaluation_(evaluation), line_(line), reading_(&line), budget_(budget), outcome_(outcome), working_(working) {}

void Interpreter::warn(const Expr* culprit, std::string message, std::string suggestion) {
    const Span span = callSite_.value_or(culprit != nullptr ? culprit->span : current_);
    if (std::ranges::find(outcome_.problems, span, &Problem::span) != outcome_.problems.end()) return;
    outcome_.problems.push_back({span, std::move(message), std::move(suggestion), Severity::Warning});
}

const Expr* Interpreter::definitionOf(const Expr& name) const {
    const Line* line =
        name.kind == Expr::Kind::Name && local(name.text) == nullptr ? evaluation_.named(name.text) : nullptr;
    return line != nullptr && line->statement->value ? &*line->statement->value : nullptr;
}

std::filesystem::path Interpreter::dataFile(const std::string& name) {
    std::filesystem::path path = reading_->source->folder / pathInScene(name);
    if (evaluation_.options.readable != nullptr) evaluation_.options.readable->require(path);
    if (std::ranges::find(outcome_.files, path, &FileStamp::path) == outcome_.files.end())
        outcome_.files.push_back(FileStamp::of(path));
    return path;
}

const Value* Interpreter::local(std::string_view name) const {
    for (size_t i = locals_.size(); i > firstVisibleLocal_; --i) {
        if (locals_[i - 1].name == name) return &locals_[i - 1].value;
    }
    return nullptr;
}

void Interpreter::noteUse(const Expr& expr, Use use) {
    if (use == Use::Value || !locals_.empty() || callSite_) return;
    if (expr.kind == Expr::Kind::Name) outcome_.uses.emplace_back(expr.text, use);
    // In range(n + 1), n is a count too.
    const bool isSum = expr.kind == Expr::Kind::Chain && (expr.children[1].role == "+" || expr.children[1].role == "-");
    if (expr.kind != Expr::Kind::List && !(use == Use::Count && isSum)) return;
    for (const Expr& child : expr.children) noteUse(child, use);
}

Value Interpreter::evaluate(const Expr& expr, Derivation* derivation) {
    constexpr size_t deepestEvaluation = 600;
    constexpr size_t longestKeptList = 100'000;
    const Scoped deeper(depth_, depth_ + 1);
    try {
        if (depth_ > deepestEvaluation) {
            throw LimitReached{
                fmt::format("calls and brackets are nested more than {} deep, which is the limit", deepestEvaluation),
                "give the inner results names of their own"};
        }
        budget_.spend(2);
        if (derivation != nullptr) *derivation = {.kind = expr.kind, .name = expr.text, .span = expr.span};
        Value value = expr.variablesNeeded && !needsIdentitySize(expr) ? invariant(expr) : dispatch(expr, derivation);
        const auto* items = referred<List>(value);
        if (derivation != nullptr &&
            (items == nullptr || items->size() <= longestKeptList || expr.kind == Expr::Kind::Name))
            derivation->value = value;
        return value;
    } catch (const LimitReached& limit) {
        throw Problem{callSite_.value_or(expr.span), limit.message, limit.suggestion};
    }
}

Value Interpreter::invariant(const Expr& expr) {
    const size_t needed = *expr.variablesNeeded;
    const size_t version = needed > 0 ? locals_[firstVisibleLocal_ + needed - 1].version : 0;
    Kept& kept = kept_[&expr];
    if (kept.value && kept.version == version && kept.mode == mode()) return *kept.value;
    const std::uint64_t drawsBefore = draws_;
    Value value = dispatch(expr, nullptr);
    if (draws_ != drawsBefore) return value; // Each turn of a loop draws its own random numbers.
    const size_t bytes = std::max(bytesOf(value), kept.bytesHeld);
    budget_.hold(bytes - kept.bytesHeld);
    kept = {value, version, mode(), bytes};
    return value;
}

Value Interpreter::operand(const Expr& expr, Derivation* parent) {
    return evaluate(expr, parent != nullptr ? &parent->operands.emplace_back() : nullptr);
}

Value Interpreter::dispatch(const Expr& expr, Derivation* derivation) {
    Derivation* const parent = expr.children.size() <= mostRecordedOperands ? derivation : nullptr;
    switch (expr.kind) {
    case Expr::Kind::Number: return literal(expr, Number{expr.number});
    case Expr::Kind::Text: return expr.text;
    case Expr::Kind::Template: return interpolated(expr);
    case Expr::Kind::Name: return name(expr);
    case Expr::Kind::Tuple: return tuple(expr, parent);
    case Expr::Kind::List: return expr.isMatrixLiteral ? matrixLiteral(expr, parent) : list(expr, parent);
    case Expr::Kind::Call: return call(expr, parent);
    case Expr::Kind::Chain: return chain(expr, parent);
    case Expr::Kind::Field: return field(expr, operand(expr.children[0], parent));
    case Expr::Kind::Index: return index(expr, parent);
    case Expr::Kind::Equation: return equation(expr);
    default: break;
    }
    ListBuilder builder;
    comprehend(expr, 1, builder);
    budget_.hold(depth_ > 1 && locals_.empty() ? builder.bytes() : 0);
    return builder.finish();
}

Value Interpreter::literal(const Expr& expr, const Value& value) {
    try {
        return storedValue(value, mode());
    } catch (const ArithmeticFault& fault) {
        warn(&expr, fmt::format("this is undefined: {}", fault.what()), "");
        return Undefined(fault.what());
    }
}

Value Interpreter::name(const Expr& expr) {
    if (const Value* value = local(expr.text)) return *value;
    if (const Line* line = evaluation_.named(expr.text)) {
        if (line->value() == nullptr) throw FailedDependency();
        // Any other large value is shared, and not copied.
        if (isOneOf<Type::Text, Type::Vector>(*line->value())) budget_.spend(stepsToTraverse(*line->value()));
        return *line->value();
    }
    if (expr.holdsIdentity) return identity(expr);
    const auto constant = evaluation_.constant(expr.text);
    // What is left, once names have been checked, is a style's bare word.
    if (!constant) return expr.text;
    if (const auto* undefined = std::get_if<Undefined>(&*constant))
        warn(&expr, "this is undefined: " + undefined->reason(), "");
    return literal(expr, *constant);
}

Value Interpreter::tuple(const Expr& expr, Derivation* derivation) {
    Vector vector(expr.children.size());
    std::vector<WrittenArgument> parts;
    for (size_t i = 0; i < vector.size(); ++i) {
        Value part = operand(expr.children[i], derivation);
        const auto* number = std::get_if<Number>(&part);
        if (number != nullptr && parts.empty()) {
            vector[i] = number->value;
            continue;
        }
        if (i == 0 && vector.size() == 2 && !expr.text.empty() && typeOf(part) == Type::Vector) {
            // ⟨u, v⟩ is the inner product.
            parts = {{std::move(part), expr.children.data()},
                     {operand(expr.children[1], derivation), &expr.children[1]}};
            return callNamed("dot", expr, expr.span, parts, derivation);
        }
        if (number == nullptr && typeOf(part) != Type::List && typeOf(part) != Type::Undefined) {
            throw Problem{expr.children[i].span,
                          fmt::format("a vector's component must be a number, but this is {}", describeType(part)),
                          "a list goes in square brackets; to lengthen a vector, write vec4(v, 1)"};
        }
        while (parts.size() < i) parts.push_back({Number{vector[parts.size()]}, &expr.children[parts.size()]});
        parts.push_back({std::move(part), &expr.children[i]});
    }
    // Lists and undefined components follow the same rules as in any call.
    return parts.empty() ? vector : callNamed("(…)", expr, expr.span, parts, nullptr);
}

Value Interpreter::list(const Expr& expr, Derivation* derivation) {
    ListBuilder builder(expr.children.size());
    for (const Expr& child : expr.children) addWithinBudget(builder, operand(child, derivation), budget_);
    const Value items = builder.finish();
    return asMatrix(expr, *referred<List>(items)).value_or(items);
}

void Interpreter::comprehend(const Expr& expr, size_t clause, ListBuilder& builder) {
    constexpr size_t explainedItems = 3;
    if (clause == expr.children.size()) {
        const Scoped explained(working_, builder.size() < explainedItems ? working_ : nullptr);
        addWithinBudget(builder, evaluate(expr.children[0]), budget_);
        return;
    }
    const Expr& head = expr.children[clause];
    const Value subject = [&] {
        const Scoped<std::vector<RecordedCall>*> unexplained(working_, nullptr);
        return evaluate(head.children[0]);
    }();
    if (typeOf(subject) == Type::Undefined) {
        addWithinBudget(builder, subject, budget_);
    } else if (head.kind == Expr::Kind::If) {
        if (typeOf(subject) != Type::Truth)
            throw Problem{head.children[0].span,
                          fmt::format("'if' needs true or false, but this is {}", describeType(subject)),
                          "compare it, as in x > 0"};
        if (std::get<bool>(subject)) comprehend(expr, clause + 1, builder);
    } else if (const auto* items = referred<List>(subject)) {
        const size_t slot = locals_.size();
        locals_.push_back({head.text});
        for (size_t i = 0; i < items->size(); ++i) {
            locals_[slot].value = (*items)[i];
            locals_[slot].version = ++lastVersion_;
            comprehend(expr, clause + 1, builder);
        }
        locals_.pop_back();
    } else {
        throw Problem{head.children[0].span,
                      fmt::format("'for' runs over a list, but this is {}", describeType(subject)),
                      "write range(n), or [a, b, c]"};
    }
}

Value Interpreter::interpolated(const Expr& expr) {
    constexpr size_t longestText = 10'000;
    std::string text;
    for (const Expr& child : expr.children) {
        const Value value = evaluate(child);
        budget_.spend(typeOf(value) == Type::Text ? 2 : 40);
        const std::string part = templatePart(child, value, mode());
        text += needsBrackets(expr, child, value) ? "(" + part + ")" : part;
        if (text.size() > longestText)
            throw LimitReached{"a text with live values is longer than 10,000 bytes, which is the limit", "shorten it"};
    }
    return text;
}

} // namespace vecscope
