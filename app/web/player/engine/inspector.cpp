#include "inspector.hpp"

#include "base/unicode.hpp"
#include "export/page/page_text.hpp"
#include "notation/tex.hpp"
#include "value/fields.hpp"
#include "value/records.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

std::string htmlOfValue(const Value& value, Color color, const Theme& theme, NumberMode mode) {
    if (typeOf(value) == Type::Matrix) return htmlOfTex(texValue(value, {.mode = mode}), color, theme);
    return fmt::format(R"(<span style="color:#{:06x}">{}</span>)", legible(color, theme).rgb(),
                       escapedMarkup(formatValue(value, {.mode = mode, .listItems = 8})));
}

/// A shape or a query's result is shown field by field.
std::string htmlOfResult(const Readout& readout, const Theme& theme, NumberMode mode) {
    // The working of a row reduction ends on its value.
    if (recordIn<RowReduction>(readout.value) != nullptr && !readout.working.empty()) return {};
    const bool hasFields = shapeIn(readout.value) != nullptr ||
                           (referred<Record>(readout.value) != nullptr && !isDiagnosis(readout.value));
    if (!hasFields)
        return fmt::format(R"(<p class="vs-value">{}</p>)", htmlOfValue(readout.value, readout.color, theme, mode));
    std::string html = "<dl>";
    for (const Field& field : fieldsOf(readout.value, mode)) {
        html += fmt::format("<dt>{}</dt><dd>{}</dd>", escapedMarkup(field.name),
                            htmlOfValue(field.value, theme.ink, theme, mode));
    }
    return html + "</dl>";
}

} // namespace

std::string inspectorHtmlOf(const Snapshot& snapshot) {
    if (snapshot.request.selection.empty()) return {};
    const Theme& theme = *snapshot.drawing.theme;
    std::string html;
    for (const Readout& readout : snapshot.readouts) {
        const bool isSceneLine = readout.expression.empty();
        html += fmt::format(R"(<div><p class="vs-subject{}">{}</p>)", isSceneLine ? " vs-code" : "",
                            escapedMarkup(readout.title));
        html += htmlOfResult(readout, theme, snapshot.request.mode);
        if (readout.disagreement) html += fmt::format("<p>{}</p>", escapedMarkup(readout.disagreement->summary));
        html += htmlOfWorking(readout.working, theme) + "</div>";
    }
    return html;
}

bool isForReader(const Snapshot& snapshot, size_t index) {
    const Line& line = snapshot.evaluation.lines[index];
    const bool isKeptBack = line.style->isAnswer.value_or(false) && line.style->firstStep > snapshot.request.revealed;
    const bool isDrawn = std::ranges::count(snapshot.drawing.items, index, &Drawing::Item::line) > 0;
    const std::string& name = line.statement->name;
    // In a scene with tasks, a line that is not drawn may hold what one of them asks for.
    return !isKeptBack && (isDrawn || (snapshot.drawing.tasks.empty() && !name.empty() && !name.starts_with('_')));
}

} // namespace vecscope
