#include "ui/panels/inspector_panel.hpp"

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "notation/format.hpp"
#include "notation/test_program.hpp"
#include "picking/mistakes.hpp"
#include "ui/panels/engine_snippets.hpp"
#include "value/records.hpp"
#include "workspace/building/paste.hpp"
#include "workspace/picking/camera_convention.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace vecscope {
namespace {

struct FieldCaption {
    const char* title;
    const char* placeholder = "type or paste it";
};

/// In the order of the roles.
constexpr std::array<FieldCaption, 10> fieldCaptions{{
    {"View matrix"},
    {"Projection matrix"},
    {"Viewport", "x, y, width, height"},
    {"Window size", "width, height (optional)"},
    {"Target", "model * shape (optional)"},
    {"Mouse", "x, y"},
    {"Ray origin"},
    {"Ray direction"},
    {"Hit", "t, or false (optional)"},
    {"Normal", "x, y, z (optional)"},
}};

const FieldCaption& captionOf(Role role) { return fieldCaptions.at(static_cast<size_t>(role)); }

std::string listedNames(const std::vector<std::string>& names) {
    return shortened(listed(std::vector<std::string_view>(names.begin(), names.end())), 80);
}

/// "the viewport and the mouse".
std::string listedRoles(const std::vector<Role>& roles) {
    std::vector<std::string> titles;
    for (const Role role : roles) titles.push_back("the " + lowercase(captionOf(role).title));
    return listed(std::vector<std::string_view>(titles.begin(), titles.end()));
}

/// Joins the lines of an expression, without their comments. No value of the form has text in it, so any # starts one.
std::string asFieldText(std::string_view expression) {
    std::string joined;
    for (size_t at = 0; at < expression.size(); at = lineAround(expression, at).end + 1) {
        const std::string_view line = lineAround(expression, at).in(expression);
        joined += fmt::format("{}{}", at == 0 ? "" : " ", trimmed(line.substr(0, line.find('#'))));
    }
    return joined;
}

size_t indexOfConvention(std::string_view name) {
    return static_cast<size_t>(std::ranges::find(conventions, name, &Convention::name) - conventions.begin());
}

const Line* firstLineWith(const Snapshot& snapshot, bool (*test)(const Value&)) {
    const auto& lines = snapshot.evaluation.lines;
    const auto found = std::ranges::find_if(lines, [&](const Line& line) {
        return !line.statement->name.empty() && line.value() != nullptr && test(*line.value());
    });
    return found != lines.end() ? &*found : nullptr;
}

} // namespace

InspectorPanel::InspectorPanel(const UiContext& context)
    : workspace_(context.workspace), platform_(context.platform), ink_(context.ink) {
    for (const FieldCaption& caption : fieldCaptions)
        fields_.emplace_back(context, caption.placeholder, TextEditor::Content::Scene);
}

void InspectorPanel::blur() {
    for (TextField& field : fields_) field.focus(false);
}

const PickingForm& InspectorPanel::form() {
    const std::pair now(workspace_.document().source(), workspace_.playback().moment().frame);
    if (std::exchange(formReadFrom_, now) != now) {
        form_.emplace(now.first->text, now.second.value_or(SIZE_MAX));
        click_ = std::min(click_, std::max<size_t>(form_->clickCount(), 1) - 1);
    }
    return *form_;
}

void InspectorPanel::store(const PickingForm& changed) {
    // Another camera may stand anywhere, so the picture is framed anew.
    if (changed.expression(Role::View, 0) != form().expression(Role::View, 0) || form().missing() != changed.missing())
        workspace_.snapshots().reframe();
    workspace_.document().apply(changed.edits(conventions.at(convention_)));
    workspace_.selection().clear();
}

bool InspectorPanel::paste(const std::string& text) {
    const Printed printed = isSceneText(text) ? Printed() : readPrinted(text);
    const MatchedValues matched = matchRoles(printed.values);
    const auto has = [&](Role role) {
        return std::ranges::any_of(matched.clicks,
                                   [&](const PrintedClick& click) { return click.values.contains(role); });
    };
    const bool isShowing = ImGui::GetFrameCount() - drawnAtFrame_ <= 1;
    const bool isOfClick =
        has(Role::Mouse) && (has(Role::Projection) || (has(Role::Direction) && form().clickCount() > 0));
    if (matched.clicks.empty() || (!isShowing && !isOfClick)) {
        pasteIntoScene(workspace_, text);
        return false;
    }
    if (const Line* camera = firstLineWith(workspace_.latest(), isCamera))
        convention_ = indexOfConvention(cameraIn(*camera->value())->convention.name);

    // Of a long log, only the last clicks count.
    constexpr size_t mostRead = 200;
    PickingForm changed = form();
    bool droppedClicks = false;
    for (size_t i = 0; i < matched.clicks.size(); ++i) {
        PrintedClick click = matched.clicks[i];
        if (i + mostRead < matched.clicks.size())
            std::erase_if(click.values, [](const auto& entry) { return entry.first >= Role::Mouse; });
        droppedClicks = changed.add(click) || droppedClicks;
        for (const auto& [role, value] : click.values) lastPasted_[role] = value;
        // WebGPU's convention differs from OpenGL's in nothing but the range of depth.
        if (click.depthFromZero.value_or(false) && !conventions.at(convention_).depthFromZero)
            convention_ = indexOfConvention("webgpu");
    }
    store(changed);
    click_ = std::max<size_t>(changed.clickCount(), 1) - 1;

    std::string message =
        changed.missing().empty()
            ? fmt::format("The form has {} click{}.", changed.clickCount(), changed.clickCount() == 1 ? "" : "s")
            : fmt::format("The form still needs {}.", listedRoles(changed.missing()));
    if (droppedClicks) message += " The camera or the target has changed, so the earlier clicks were dropped.";
    if (!matched.unused.empty()) message += fmt::format(" Not used: {}.", listedNames(matched.unused));
    if (!printed.warnings.empty()) message += " " + summaryOf(printed.warnings);
    if (printed.warnings.empty()) workspace_.status().say(message);
    else workspace_.status().complain(message);
    return true;
}

/// Puts what was typed or pasted into one field.
void InspectorPanel::take(Role role, const std::string& text) {
    const std::string name(PickingForm::nameOf(role));
    const bool isBlank = text.find_first_not_of(" \t\r\n") == std::string::npos;
    const bool isExpression = !isBlank && !parseStatement(name + " = " + text).problem;
    const bool isFormula =
        isExpression && (isSceneText(name + " = " + text) || text.find_first_of("*/^") != std::string::npos);
    const Printed printed = isBlank || isFormula ? Printed() : readPrinted(name + " = " + text);
    const MatchedValues matched = matchRoles(printed.values);
    RoleValue value;
    if (!matched.clicks.empty() && matched.clicks.back().values.contains(role))
        value = matched.clicks.back().values.at(role);
    else if (!printed.values.empty()) value = {printed.values[0].expression, "", printed.values[0].remark};
    else if (isExpression) value = {text};
    else if (!isBlank) return workspace_.status().complain(fmt::format("That is not a value: {}", whyNoValues(text)));
    if (!printed.warnings.empty()) workspace_.status().complain(summaryOf(printed.warnings));
    PickingForm changed = form();
    if (value.expression == changed.expression(role, click_)) return;
    changed.set(role, click_, std::move(value));
    store(changed);
}

void InspectorPanel::drawStart() {
    ink_.item("Do your clicks miss? This form takes your camera and the ray that your code made, shows both from "
              "outside, and names the mistake.",
              ink_.palette.ink);
    if (!ImGui::Button("Start with an example")) return;
    PickingForm changed = form();
    changed.addExample(conventions.at(convention_));
    store(changed);
}

void InspectorPanel::drawVerdict() {
    constexpr TextStyle heading{TextStyle::Reading::Literal, 17, Font::Bold};
    const Line* line = firstLineWith(workspace_.latest(), isDiagnosis);
    if (line == nullptr) {
        if (form().clickCount() == 0 || form().missing().empty()) return;
        ink_.item("No verdict yet", ink_.palette.ink, heading);
        return ink_.item(fmt::format("The form still needs {}.", listedRoles(form().missing())), ink_.palette.ink);
    }
    const JudgedClicks& judged = *recordIn<JudgedClicks>(*line->value());
    const Verdict& verdict = judged.verdict;
    std::string title = form().isExample() ? "Example: " + judged.headline : judged.headline;
    if (!verdict.causes.empty()) title += fmt::format(": {}", fmt::join(verdict.causes, " and "));
    const bool isOnlyRounding = verdict.causes.size() == 1 && verdict.causes[0] == "float-cancellation";
    Color color = isOnlyRounding ? ink_.palette.warning : ink_.palette.error;
    if (verdict.ok) color = workspace_.theme().named("green");
    ink_.item(title, color, heading);
    ink_.item(verdict.measured, ink_.palette.ink);
    if (!verdict.advice.empty()) ink_.item(verdict.advice, ink_.palette.ink);
    for (const std::string& remark : verdict.remarks) ink_.item(remark, ink_.palette.warning);
    if (!ImGui::SmallButton("Copy as a C++ test")) return;
    platform_.host().setClipboard(testProgramFor(judged));
    workspace_.status().say(judged.targets.empty() ? "Copied a test with the right rays in it."
                                                   : "Copied a test with the right rays and hits in it.");
}

void InspectorPanel::drawConvention(const Line* camera) {
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("##convention", conventions.at(convention_).title.data())) return;
    for (size_t i = 0; i < conventions.size(); ++i) {
        if (!ImGui::Selectable(conventions.at(i).title.data(), i == convention_)) continue;
        convention_ = i;
        if (camera != nullptr)
            workspace_.editor().apply(conventionEdits(workspace_.latest(), *camera, conventions.at(i)));
    }
    ImGui::EndCombo();
}

void InspectorPanel::drawClickChooser() {
    const size_t count = form().clickCount();
    const auto titleOf = [&](size_t click) {
        return click < count ? fmt::format("Click {} of {}", click + 1, count) : std::string("A new click");
    };
    ImGui::Separator();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - 80);
    if (ImGui::BeginCombo("##click", titleOf(click_).c_str())) {
        for (size_t click = 0; click <= count; ++click) {
            if (ImGui::Selectable(titleOf(click).c_str(), click == click_)) click_ = click;
        }
        ImGui::EndCombo();
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(click_ >= count);
    if (ImGui::Button("Remove", {-1, 0})) {
        PickingForm changed = form();
        // Emptying a role drops an example's camera too, which must not outlive its ray.
        if (changed.isExample()) changed.set(Role::Mouse, 0, {});
        changed.removeClick(click_);
        store(changed);
    }
    ImGui::EndDisabled();
}

void InspectorPanel::drawField(Role role) {
    TextField& field = fields_[static_cast<size_t>(role)];
    const std::string expression = form().expression(role, click_);
    if (!field.isFocused()) field.set(asFieldText(expression), true);
    const auto pasted = lastPasted_.find(role);
    const bool hasSource = pasted != lastPasted_.end() && !expression.empty() &&
                           pasted->second.source != PickingForm::nameOf(role) && !pasted->second.source.empty() &&
                           numbersIn(pasted->second.expression) == numbersIn(expression);
    ImGui::PushID(static_cast<int>(role));
    ImGui::TextDisabled("%s", captionOf(role).title);
    if (hasSource) {
        ImGui::SameLine();
        ink_.item("from " + shortened(pasted->second.source, 22), ink_.palette.accent, Ink::plain, false);
    }
    const bool entered = field.draw("field", ImGui::GetContentRegionAvail().x - 62);
    ImGui::SameLine();
    const bool wantsPaste = ImGui::Button("Paste");
    ImGui::PopID();
    if (wantsPaste) {
        platform_.host().askForClipboard([this, role](const std::string& text) {
            if (!text.empty()) take(role, text);
        });
    }
    if (!entered) return;
    if (field.text() != asFieldText(expression)) take(role, field.text());
    field.focus(false);
}

void InspectorPanel::drawMistakes() {
    std::optional<Inspection> inspection = workspace_.selection().inspection();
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
    workspace_.selection().inspect(inspection);
}

void InspectorPanel::drawSnippet() {
    const std::string_view snippet = snippetFor(conventions.at(convention_).name);
    ImGui::Separator();
    ink_.item(
        "Put these lines in your click handler, copy what they print, and press Ctrl+V here. Each paste adds a click.",
        ink_.palette.quiet);
    if (ImGui::SmallButton("Copy the code")) {
        platform_.host().setClipboard(std::string(snippet) + "\n");
        workspace_.status().say("Copied the code.");
    }
    for (size_t at = 0; at < snippet.size(); at = lineAround(snippet, at).end + 1)
        ink_.item(lineAround(snippet, at).in(snippet), ink_.palette.ink,
                  {TextStyle::Reading::Literal, 11.5, Font::Mono});
}

void InspectorPanel::draw() {
    drawnAtFrame_ = ImGui::GetFrameCount();
    const Line* camera = firstLineWith(workspace_.latest(), isCamera);
    std::optional<Inspection> inspection = workspace_.selection().inspection();
    if (camera == nullptr) inspection.reset();
    else if (!inspection || inspection->camera != camera->statement->name)
        inspection = Inspection{.camera = camera->statement->name};
    if (camera != nullptr && workspace_.editor().isCurrent())
        convention_ = indexOfConvention(cameraIn(*camera->value())->convention.name);

    // Back at the form, the working is the verdict's again.
    if (inspection && ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows) && inspection->mistake.empty())
        inspection->mouse.reset();
    workspace_.selection().inspect(inspection);
    ImGui::BeginChild("form");
    drawVerdict();
    drawConvention(camera);
    const bool isBlank = camera == nullptr && form().clickCount() == 0 && !workspace_.latest().lineOf("cam");
    if (isBlank) {
        drawStart();
        drawSnippet();
        ImGui::Separator();
    }
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {7, 3});
    for (const Role role : {Role::View, Role::Projection, Role::Viewport, Role::Window, Role::Target}) drawField(role);
    drawClickChooser();
    for (const Role role : {Role::Mouse, Role::Origin, Role::Direction, Role::Hit, Role::Normal}) drawField(role);
    drawMistakes();
    ImGui::PopStyleVar();
    if (!isBlank) drawSnippet();
    ImGui::EndChild();
}

} // namespace vecscope
