#include "workspace/building/paste.hpp"

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "import/printed/printed.hpp"
#include "language/glsl.hpp"

#include <fmt/format.h>

#include <unordered_set>

namespace vecscope {
namespace {

/// Of a long log, the last value of each name is the one that counts.
std::vector<PrintedValue> latestOfEachName(const std::vector<PrintedValue>& values) {
    constexpr size_t mostPasted = 200;
    std::unordered_set<std::string_view> names;
    std::vector<PrintedValue> latest;
    for (auto value = values.rbegin(); value != values.rend() && latest.size() < mostPasted; ++value) {
        if (names.insert(value->name).second) latest.push_back(*value);
    }
    std::ranges::reverse(latest);
    return latest;
}

/// Whether a printer wrote what parses as a name: a special number, NumPy's prefix, or the units of a quaternion.
bool isPrintedName(const std::string& name, const Statement& statement) {
    const auto uses = [&](std::string_view unit) {
        return std::ranges::count(statement.valueReferences, unit, &Reference::name) == 1;
    };
    if (name == "i" || name == "j" || name == "k")
        return uses("i") && uses("j") && uses("k") && readPrinted(statement.text).isAllValues;
    return name == "nan" || name == "NaN" || name == "inf" || name == "Inf" || name == "Infinity" || name == "np";
}

} // namespace

bool isSceneText(const std::string& text) {
    Outline outline;
    outline.extend(text);
    bool saysMore = false;
    for (const Outline::Entry& entry : outline.entriesOf(0)) {
        const Statement statement = parseStatement(entry.span.in(text));
        if (statement.problem) return false;
        const auto isOwn = [&](const Reference& r) {
            const auto forms = builtinsNamed(r.name);
            const bool isConstructor = !forms.empty() && !constructorName(forms[0]->name).empty();
            // Engines print Ray(…) and Plane(…), which a scene may call too.
            const bool isPrinted = r.name[0] >= 'A' && r.name[0] <= 'Z';
            return r.isCall ? !forms.empty() && !isPrinted && !isConstructor && !isOperator(*forms[0])
                            : statement.kind == Statement::Kind::Definition && !isPrintedName(r.name, statement);
        };
        const bool isEquation = statement.value && statement.value->kind == Expr::Kind::Equation;
        saysMore = saysMore || isEquation || (statement.styleSpan && !statement.name.empty()) ||
                   std::ranges::any_of(statement.valueReferences, isOwn);
    }
    return saysMore;
}

void pasteIntoScene(Workspace& workspace, const std::string& text) {
    if (isSceneText(text)) return workspace.editor().addLines(text);
    const Printed printed = readPrinted(text);
    const std::string warnings = printed.warnings.empty() ? "" : " " + summaryOf(printed.warnings);
    if (printed.values.empty())
        return workspace.status().complain(fmt::format("Nothing was pasted: {}.{}", whyNoValues(text), warnings));
    std::vector<PrintedValue> values = latestOfEachName(printed.values);
    std::vector<std::string_view> names;
    std::vector<Edit> edits;
    std::string added;
    const Snapshot& snapshot = workspace.latest();
    for (PrintedValue& value : values) {
        if (!value.isNamed) value.name = unusedName(workspace.document().text() + added, value.name);
        names.push_back(value.name);
        const auto index = snapshot.lineOf(value.name);
        if (!index || !snapshot.isEditable(*index)) {
            // The parts of the form are drawn by its verdict.
            const bool isPart = value.name == "mouse" || value.name.starts_with("my_");
            if (isPart) value.remark.clear();
            added += value.line() + (isPart ? " {hidden: true}\n" : "\n");
            continue;
        }
        const Line& line = snapshot.evaluation.lines[*index];
        const auto& style = line.statement->styleSpan;
        // A comment at the end of the line would swallow the style.
        if (style && value.expression.find('\n') == std::string::npos) value.remark.clear();
        edits.push_back(
            {line.span(), value.line() + (style ? " " + std::string(style->in(line.statement->text)) : "")});
    }
    if (!added.empty()) edits.push_back(addition(workspace.document().text(), added));
    workspace.editor().apply(std::move(edits));
    const size_t earlier = printed.values.size() - values.size();
    const std::string leftOut = earlier == 0 ? ""
                                             : fmt::format(" Left out {} earlier {}: 'vecscope import' keeps them all.",
                                                           earlier, earlier == 1 ? "value" : "values");
    const std::string message = fmt::format("Pasted {}.{}{}", shortened(listed(names), 80), leftOut, warnings);
    if (warnings.empty() && earlier == 0) workspace.status().say(message);
    else workspace.status().complain(message);
}

} // namespace vecscope
