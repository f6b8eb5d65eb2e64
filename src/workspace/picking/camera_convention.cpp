#include "workspace/picking/camera_convention.hpp"

namespace vecscope {
namespace {

constexpr std::string_view conventionParameter = "convention";

bool takesConvention(const Expr& expression) {
    if (expression.kind != Expr::Kind::Call || expression.children.empty()) return false;
    return std::ranges::any_of(builtinsNamed(expression.text), [](const Builtin* form) {
        return std::ranges::count(form->parameters, conventionParameter, &Parameter::name) > 0;
    });
}

} // namespace

std::vector<Edit> conventionEdits(const Snapshot& snapshot, const Line& camera, const Convention& convention) {
    const std::string name = quotedText(convention.name);
    std::vector<Edit> edits;
    for (const Line& line : snapshot.evaluation.lines) {
        const bool isUsed =
            std::ranges::count(camera.statement->valueReferences, line.statement->name, &Reference::name) > 0;
        const auto& call = line.statement->value;
        if (!(&line == &camera || isUsed) || line.source != snapshot.request.source || !call || !takesConvention(*call))
            continue;
        const auto old = std::ranges::find(call->children, conventionParameter, &Expr::role);
        const size_t closingBracket = line.offset + call->span.end - 1;
        if (old != call->children.end()) edits.push_back({old->span.shifted(line.offset), name});
        else edits.push_back({{closingBracket, closingBracket}, ", convention: " + name});
    }
    return edits;
}

} // namespace vecscope
