#include "ui/inspector_panel.hpp"

#include "eval/cameras.hpp"
#include "eval/format.hpp"
#include "import/printed.hpp"
#include "language/unicode.hpp"
#include "picking/mistakes.hpp"
#include "ui/engine_snippets.hpp"
#include "ui/paste.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

struct FormField {
    const char* title;
    const char* name;
    const char* example; ///< {} takes the convention argument.
};

constexpr std::array<FormField, 6> formFields{{
    {"View matrix", "V", "look_at((2, 3, 9), (0, 0.5, 0), (0, 1, 0){})"},
    {"Projection matrix", "P", "perspective(45°, 800 / 600, 0.1, 100{})"},
    {"Viewport: x, y, width, height", "viewport", "(0, 0, 800, 600)"},
    {"Mouse", "mouse", "(560, 190)"},
    {"My ray's origin", "my_origin", "mistake(cam, mouse, \"y-flip\").origin"},
    {"My ray's direction", "my_direction", "mistake(cam, mouse, \"y-flip\").direction"},
}};

std::string expressionOf(const PrintedValue& value) {
    const std::string line = value.line();
    return line.substr(line.find('=') + 2);
}

constexpr std::string_view exampleTarget =
    "target = translate((2, 1.4, 0)) * aabb((-1, -1, -1), (1, 1, 1)) {color: blue}\n";

const Line* firstLineWith(const Snapshot& snapshot, bool (*test)(const Value&)) {
    const auto& lines = snapshot.evaluation.lines;
    const auto found = std::ranges::find_if(lines, [&](const Line& line) {
        return !line.statement->name.empty() && line.value() != nullptr && test(*line.value());
    });
    return found != lines.end() ? &*found : nullptr;
}

} // namespace

InspectorPanel::InspectorPanel(Workspace& workspace, Ink& ink) : workspace_(workspace), ink_(ink) {
    while (fields_.size() < formFields.size()) fields_.emplace_back(workspace, ink, "type or paste it", true);
}

void InspectorPanel::blur() {
    for (TextField& field : fields_) field.focus(false);
}

void InspectorPanel::drawStart() {
    ink_.item("Do your clicks miss? This form takes your camera and the ray that your code made, shows both from "
              "outside, and names the mistake.",
              ink_.palette.ink);
    if (!ImGui::Button("Start with an example")) return;
    completeForm();
}

void InspectorPanel::completeForm() {
    const std::string argument =
        convention_ == 0 ? "" : fmt::format(", convention: \"{}\"", conventions.at(convention_).name);
    const auto isFree = [&](const char* name) { return !workspace_.latest().lineOf(name); };
    std::string lines;
    for (const FormField& field : formFields) {
        if (isFree(field.name))
            lines += fmt::format("{} = {}{}\n", field.name, fmt::format(fmt::runtime(field.example), argument),
                                 field.name[0] == 'm' ? " {hidden: true}" : "");
    }
    if (isFree("cam")) lines += fmt::format("cam = camera(V, P, viewport: viewport{}) {{color: gray}}\n", argument);
    lines += fmt::format("{} = diagnose(cam, mouse, ray(my_origin, my_direction))\n",
                         unusedName(workspace_.document.text(), "verdict"));
    if (isFree("V") && workspace_.latest().drawing.items.empty()) lines += exampleTarget;
    workspace_.addLines(lines);
    workspace_.request.selection.clear();
}

bool InspectorPanel::paste(const std::string& text) {
    pasteIntoScene(workspace_, text);
    // Beside the user's own camera, the example's box would pass for one of theirs.
    const std::string& scene = workspace_.document.text();
    if (const size_t at = scene.find(exampleTarget); at != std::string::npos &&
                                                     scene.find("V = look_at((2, 3, 9)") == std::string::npos &&
                                                     scene.find("target", at + 1) == std::string::npos)
        workspace_.document.apply({{{at, at + exampleTarget.size()}, ""}});
    workspace_.sync(std::chrono::milliseconds(1000));
    const auto isDefined = [&](const FormField& field) { return workspace_.latest().lineOf(field.name).has_value(); };
    const bool isForm = std::ranges::all_of(formFields, isDefined);
    if (isForm && !workspace_.latest().lineOf("cam")) completeForm();
    return isForm;
}

void InspectorPanel::applyConvention(const Line& camera) {
    // Every call that has a convention gets the new one, so that the example matrices stay in step with their camera.
    const auto retitle = [&](const Line& line, std::vector<Edit>& edits) {
        const auto& call = line.statement->value;
        if (!call || call->kind != Expr::Kind::Call ||
            (call->text != "camera" && call->text != "look_at" && call->text != "perspective" &&
             call->text != "ortho") ||
            call->children.empty())
            return;
        const auto old = std::ranges::find(call->children, "convention", &Expr::role);
        const std::string name = quotedText(conventions.at(convention_).name);
        edits.push_back(old != call->children.end()
                            ? Edit{old->span.shifted(line.offset), name}
                            : Edit{Span{0, 0}.shifted(line.offset + call->span.end - 1), ", convention: " + name});
    };
    std::vector<Edit> edits;
    for (const Line& line : workspace_.latest().evaluation.lines) {
        const bool isUsed =
            std::ranges::count(camera.statement->valueReferences, line.statement->name, &Reference::name) > 0;
        if ((&line == &camera || isUsed) && line.source == workspace_.latest().request.source) retitle(line, edits);
    }
    workspace_.edit(std::move(edits));
}

void InspectorPanel::drawField(size_t index) {
    const FormField& form = formFields.at(index);
    const Line* line = workspace_.latest().evaluation.named(form.name);
    if (line == nullptr) return;
    TextField& field = fields_[index];
    const auto take = [&](const std::string& text) {
        const auto values = isSceneText("x = " + text) ? std::vector<PrintedValue>()
                                                       : findPrintedValues(std::string(form.name) + " = " + text);
        const auto own = std::ranges::find(values, form.name, &PrintedValue::name);
        if (!values.empty()) workspace_.define(form.name, expressionOf(own != values.end() ? *own : values[0]));
        else if (!parseStatement(text).problem) workspace_.define(form.name, text);
        else workspace_.say("That is not a value: " + whyNoValues(text), true);
    };
    if (!field.isFocused()) {
        const bool isLong = line->statement->text.find('\n') != std::string::npos && line->value() != nullptr;
        field.set(isLong                   ? formatValue(*line->value(), {NumberMode::Float64, 9, 4, false})
                  : line->statement->value ? std::string(line->statement->value->span.in(line->statement->text))
                                           : "",
                  true);
    }
    ImGui::PushID(form.name);
    ImGui::TextDisabled("%s", form.title);
    const bool entered = field.draw("field", ImGui::GetContentRegionAvail().x - 62);
    ImGui::SameLine();
    const bool pasted = ImGui::Button("Paste");
    ImGui::PopID();
    if (entered || pasted) take(pasted ? workspace_.platform.clipboard() : std::string(field.text()));
    if (entered) field.focus(false);
}

void InspectorPanel::drawVerdict() {
    const Line* line = firstLineWith(workspace_.latest(), isDiagnosis);
    if (line == nullptr) return;
    const Record& record = *referred<Record>(*line->value());
    const std::string text = formatValue(*line->value(), {});
    ink_.item(text.substr(0, text.find(':')),
              std::get<bool>(record["ok"]) ? workspace_.theme().named("green") : ink_.palette.error,
              {TextStyle::Reading::Literal, 17, Font::Bold});
    ink_.item(text.substr(text.find(':') + 2), ink_.palette.ink);
    if (!ImGui::SmallButton("Copy as a C++ test")) return;
    workspace_.platform.setClipboard(testProgramFor(std::any_cast<const JudgedClicks&>(record.payload)));
    workspace_.say("Copied a test with the right ray in it.");
}

void InspectorPanel::drawMistakes() {
    auto& inspection = workspace_.request.inspection;
    if (!inspection) return;
    ImGui::TextDisabled("See what a mistake looks like");
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("##mistake", inspection->mistake.empty() ? "none" : inspection->mistake.c_str(),
                           ImGuiComboFlags_HeightLarge))
        return;
    if (ImGui::Selectable("none")) inspection->mistake.clear();
    for (const RayMistake& mistake : rayMistakes()) {
        if (ImGui::Selectable(mistake.id.data(), mistake.id == inspection->mistake)) inspection->mistake = mistake.id;
        tooltip(mistake.symptom.data());
    }
    ImGui::EndCombo();
}

void InspectorPanel::drawSnippet() {
    const std::string_view snippet = snippetFor(conventions.at(convention_).name);
    ImGui::Separator();
    ink_.item(
        "Put these lines in your click handler, copy what they print, and press Ctrl+V here. They fill the whole form.",
        ink_.palette.quiet);
    if (ImGui::SmallButton("Copy the code")) {
        workspace_.platform.setClipboard(std::string(snippet) + "\n");
        workspace_.say("Copied the code.");
    }
    for (size_t at = 0; at < snippet.size(); at = lineAround(snippet, at).end + 1)
        ink_.item(lineAround(snippet, at).in(snippet), ink_.palette.ink,
                  {TextStyle::Reading::Literal, 11.5, Font::Mono});
}

void InspectorPanel::draw() {
    const Line* camera = firstLineWith(workspace_.latest(), takes::isCamera);
    auto& inspection = workspace_.request.inspection;
    if (camera == nullptr) inspection.reset();
    else if (!inspection || inspection->camera != camera->statement->name)
        inspection = Inspection{camera->statement->name, {}, {}};
    if (camera != nullptr)
        convention_ = static_cast<size_t>(
            std::ranges::find(conventions, cameraIn(*camera->value())->convention.name, &Convention::name) -
            conventions.begin());

    // Back at the form, the working is the verdict's again.
    if (inspection && ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows) && inspection->mistake.empty())
        inspection->mouse.reset();
    ImGui::BeginChild("form");
    drawVerdict();
    ImGui::SetNextItemWidth(-1);
    if (ImGui::BeginCombo("##convention", conventions.at(convention_).title.data())) {
        for (size_t i = 0; i < conventions.size(); ++i) {
            if (!ImGui::Selectable(conventions.at(i).title.data(), i == convention_)) continue;
            convention_ = i;
            if (camera != nullptr) applyConvention(*camera);
        }
        ImGui::EndCombo();
    }
    if (camera == nullptr && !workspace_.latest().lineOf("cam")) drawStart();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {7, 3});
    for (size_t index = 0; index < formFields.size(); ++index) drawField(index);
    drawMistakes();
    ImGui::PopStyleVar();
    drawSnippet();
    ImGui::EndChild();
}

} // namespace vecscope
