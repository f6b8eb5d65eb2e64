#include "ui/paste.hpp"

#include "import/printed.hpp"
#include "language/unicode.hpp"

#include <fmt/format.h>

namespace vecscope {

bool isSceneText(const std::string& text) {
    Outline outline;
    outline.extend(text);
    bool saysMore = false;
    for (const Outline::Entry& entry : outline.entriesOf(0)) {
        const Statement statement = parseStatement(entry.span.in(text));
        if (statement.problem) return false;
        const auto isOwn = [&](const Reference& r) {
            const auto forms = builtinsNamed(r.name);
            const bool isConstructor =
                !forms.empty() &&
                (forms[0]->name.find("vec") <= 1 || forms[0]->name.starts_with("mat") || forms[0]->name == "quat");
            return r.isCall ? !forms.empty() && !isConstructor && !isOperator(*forms[0])
                            : statement.kind == Statement::Kind::Definition && r.name != "nan" && r.name != "inf";
        };
        saysMore = saysMore || (statement.styleSpan && !statement.name.empty()) ||
                   std::ranges::any_of(statement.valueReferences, isOwn);
    }
    return saysMore;
}

void pasteIntoScene(Workspace& workspace, const std::string& text) {
    if (isSceneText(text)) return workspace.addLines(text);
    const std::vector<PrintedValue> values = findPrintedValues(text);
    if (values.empty()) return workspace.say("Nothing was pasted: " + whyNoValues(text), true);
    // Of a long log, the last value of each name is the one that counts.
    std::vector<std::string_view> names;
    std::vector<Edit> edits;
    std::string added;
    const Snapshot& snapshot = workspace.latest();
    for (PrintedValue value : std::vector(values.rbegin(), values.rend())) {
        const auto original = std::ranges::find(values, value.name, &PrintedValue::name);
        if (std::ranges::find(names, value.name) != names.end() || names.size() >= 200) continue;
        names.insert(names.begin(), original->name);
        if (text.find(value.name) == std::string::npos)
            value.name = unusedName(workspace.document.text() + added, value.name);
        const auto index = snapshot.lineOf(value.name);
        if (!index || !snapshot.isEditable(*index)) {
            // The parts of the form are drawn by its verdict.
            const bool isPart = value.name == "mouse" || value.name.starts_with("my_");
            if (isPart) value.remark.clear();
            added.insert(0, value.line() + (isPart ? " {hidden: true}\n" : "\n"));
            continue;
        }
        const Line& line = snapshot.evaluation.lines[*index];
        const auto& style = line.statement->styleSpan;
        if (style && value.kind != PrintedValue::Kind::Matrix) value.remark.clear();
        edits.push_back(
            {line.span(), value.line() + (style ? " " + std::string(style->in(line.statement->text)) : "")});
    }
    if (!added.empty()) edits.push_back(addition(workspace.document.text(), added));
    workspace.edit(std::move(edits));
    const bool hasGuess =
        std::ranges::any_of(values, [](const PrintedValue& value) { return value.remark.starts_with("guessed"); });
    workspace.say(fmt::format(
        "Pasted {}.{}", shortened(listed(names), 80),
        hasGuess ? " Rows or columns had to be guessed: the object list shows how, and can flip them." : ""));
}

} // namespace vecscope
