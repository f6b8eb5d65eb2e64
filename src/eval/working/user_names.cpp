#include "eval/working/user_names.hpp"

#include <algorithm>

namespace vecscope {
namespace {

/// For the working of the call that makes the shape.
constexpr int anyArgument = -1;

const Derivation* derivationAt(const Derivation& derivation, const Span& span) {
    if (derivation.span == span) return &derivation;
    for (const Derivation& operand : derivation.operands) {
        if (const Derivation* found = derivationAt(operand, span)) return found;
    }
    return nullptr;
}

bool isShape(const Derivation& derivation) { return derivation.value && shapeIn(*derivation.value) != nullptr; }

bool isShownByEquation(const Line& line) {
    const Shape* shape = line.value() != nullptr ? shapeIn(*line.value()) : nullptr;
    return shape != nullptr &&
           (std::holds_alternative<Plane>(shape->form) || line.statement->value->kind == Expr::Kind::Equation);
}

} // namespace

UserNames::UserNames(const Evaluation& evaluation, const RecordedCall& call) : evaluation_(evaluation) {
    if (call.line->statement->kind == Statement::Kind::Function || !call.line->outcome) return;
    bool hasShape = false;
    for (size_t i = 0; i < call.owners.size(); ++i) {
        const Derivation* owner =
            call.owners[i] != nullptr ? derivationAt(call.line->outcome->derivation, call.owners[i]->span) : nullptr;
        if (owner == nullptr) continue;
        if (isShape(*owner)) addParts(evaluation, *owner, static_cast<int>(i));
        else if (owner->kind == Expr::Kind::Name) taken_.insert(owner->name);
        hasShape = hasShape || isShape(*owner);
    }
    const Derivation* whole = derivationAt(call.line->outcome->derivation, call.span);
    if (hasShape) return;
    taken_.clear();
    if (whole != nullptr && isShape(*whole)) addParts(evaluation, *whole, anyArgument);
}

void UserNames::addParts(const Evaluation& evaluation, const Derivation& shape, int argument) {
    const Derivation* maker = &shape;
    while (maker->kind == Expr::Kind::Name || maker->is(Builtin::Kind::Product)) {
        if (maker->kind != Expr::Kind::Name) {
            maker = &maker->operands.back();
            continue;
        }
        // A plane P would be taken for the point P, but nobody takes a radius r for the ray r.
        if (maker->name[0] >= 'A' && maker->name[0] <= 'Z') taken_.insert(maker->name);
        const auto line = evaluation.valueLines.find(maker->name);
        if (line == evaluation.valueLines.end() || !evaluation.lines[line->second].outcome) return;
        // The working shows an equation under its name, which the normal n cannot then share.
        const Line& defining = evaluation.lines[line->second];
        if (isShownByEquation(defining)) taken_.insert(maker->name);
        maker = &defining.outcome->derivation;
    }
    for (const Derivation& operand : maker->operands) {
        if (operand.kind != Expr::Kind::Name || !operand.value) continue;
        std::vector<double> numbers;
        if (const auto* number = std::get_if<Number>(&*operand.value)) numbers = {number->value};
        else if (const auto position = positionOf(*operand.value)) numbers = {position->x, position->y, position->z};
        else continue;
        taken_.insert(operand.name);
        parts_.push_back({argument, operand.name, std::move(numbers), operand.isPosition});
    }
}

std::string UserNames::nameFor(const Step& step, std::string_view algorithmName) {
    const bool isPosition = !step.marks.empty() && step.marks[0].kind == Mark::Kind::Dot;
    // A vector of the plane may be shown without its z.
    std::vector<double> numbers = step.value.numbers;
    if (step.value.kind == Quantity::Kind::Vector && numbers.size() == 2) numbers.push_back(0);
    const auto isStep = [&](const Part& part) {
        return step.kind == Step::Kind::Given && (part.argument == anyArgument || part.argument == step.argument) &&
               part.isPosition == isPosition && part.numbers == numbers;
    };
    // Two corners may coincide, and each then keeps its own name.
    auto part = std::ranges::find_if(parts_, [&](const Part& p) { return isStep(p) && !p.isShown; });
    if (part == parts_.end()) part = std::ranges::find_if(parts_, isStep);
    if (part == parts_.end()) {
        // A point that the working brings in must not pass for a point or a plane elsewhere in the scene.
        const bool isTaken = taken_.contains(algorithmName) || (isPosition && algorithmName.size() == 1 &&
                                                                evaluation_.valueLines.contains(algorithmName));
        // Nor may the matrix that it starts from pass for another of the scene's.
        const Line* namesake = evaluation_.named(algorithmName);
        const Matrix* other =
            namesake != nullptr && namesake->value() != nullptr ? referred<Matrix>(*namesake->value()) : nullptr;
        const bool isOtherMatrix = other != nullptr && step.kind != Step::Kind::Operand && step.formula.empty() &&
                                   !std::ranges::equal(other->entries, step.value.numbers);
        return std::string(algorithmName) + (isTaken || isOtherMatrix ? subscript(0) : "");
    }
    part->isShown = true;
    return part->name;
}

} // namespace vecscope
