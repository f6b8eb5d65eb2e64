#include "ui/dialogs/export_dialog.hpp"

#include "eval/style.hpp"
#include "system/paths.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

constexpr glm::dvec2 previewRoom{560, 380};

bool hasAnswers(const Evaluation& evaluation) {
    return std::ranges::any_of(evaluation.lines, [](const Line& line) { return line.style->isAnswer.has_value(); });
}

} // namespace

void ExportDialog::open() {
    isOpen_ = true;
    refused_.clear();
    size_ = workspace_.latest().drawing.size;
    theme_ = static_cast<int>(std::ranges::find(themeNames, workspace_.theme().name) - themeNames.begin());
    if (!exporter_) exporter_.emplace(true);
    updatePreview();
}

AnimatedScene ExportDialog::animated() const {
    const Moment& moment = workspace_.playback().moment();
    Program program = workspace_.latest().program;
    const bool isStill = static_cast<Format>(format_) <= Format::Svg;
    return {std::move(program),
            {.mode = workspace_.numberMode(), .time = moment.time, .step = isStill ? moment.step : std::nullopt},
            std::string(themeNames.at(theme_))};
}

ExportOptions ExportDialog::options() const {
    ExportOptions result{.size = size_, .scale = scale_, .transparent = transparent_};
    result.embeds = embeds_;
    result.showsAnswers = showsAnswers_;
    if (const auto& file = workspace_.document().file()) result.sceneFile = file->path;
    result.scene = {workspace_.document().text(), utf8Of(result.sceneFile.filename())};
    if (usesWindowView_) result.views = workspace_.views().all();
    return result;
}

void ExportDialog::updatePreview() {
    const double fit = std::min(previewRoom.x / size_.x, previewRoom.y / size_.y);
    ExportOptions small = options();
    small.scale = fit * platform_.scale();
    previewSize_ = glm::dvec2(size_) * fit;
    problem_.clear();
    try {
        AnimatedScene scene = animated();
        preview_ = textureOf(exporter_.value().preview(scene, small));
    } catch (const SceneError&) {
        problem_ = "The scene has an error. Mend it first.";
    } catch (const std::runtime_error& error) {
        problem_ = error.what();
    }
}

void ExportDialog::write(const std::filesystem::path& path) {
    ExportOptions settings = options();
    settings.replacesOtherScenes = std::exchange(refused_, {}) == path;
    bool stopped = false;
    settings.progress = [&](size_t frame, size_t frames) {
        platform_.host().setTitle(fmt::format("Exporting frame {} of {}: Esc cancels", frame + 1, frames));
        stopped = frames > 1 && platform_.isEscapeWaiting();
        return !stopped;
    };
    try {
        AnimatedScene scene = animated();
        exporter_.value().write(scene, path, settings);
    } catch (const SceneError& error) {
        throw std::runtime_error("The scene has an error: " + error.diagnostics.at(0).message);
    } catch (const WouldLoseScene& error) {
        refused_ = path;
        throw std::runtime_error(fmt::format("{}. Press Export again to replace it all the same.", error.what()));
    }
    workspace_.status().say(stopped ? "The export was cancelled." : "Wrote " + utf8Of(path));
}

bool ExportDialog::drawChoices() {
    ImGui::PushItemWidth(150);
    ImGui::Combo("Format", &format_, "PNG\0SVG\0PDF\0GIF\0WebP\0");
    ImGui::DragInt2("Size", &size_.x, 4, 16, largestImageSide, "%d", ImGuiSliderFlags_AlwaysClamp);
    bool changed = ImGui::IsItemEdited();
    ImGui::DragFloat("Scale", &scale_, 0.02F, 0.25F, 16, "%.2f", ImGuiSliderFlags_AlwaysClamp);
    changed = choose("Theme", theme_, themeNames) || changed;
    changed = ImGui::Checkbox("Transparent", &transparent_) || changed;
    changed = ImGui::Checkbox("The window's view", &usesWindowView_) || changed;
    tooltip("Otherwise the scene is framed as vecscope render would frame it");
    if (static_cast<Format>(format_) <= Format::Svg) ImGui::Checkbox("Embed the scene", &embeds_);
    if (hasAnswers(workspace_.latest().evaluation)) {
        changed = ImGui::Checkbox("Show the answers", &showsAnswers_) || changed;
        tooltip("Otherwise a PDF has each answer on the page after its question, and a picture leaves it out");
    }
    ImGui::PopItemWidth();
    return changed;
}

void ExportDialog::draw() {
    if (!isOpen_ || !beginDialog("Export a figure", 830)) return;
    const glm::dvec2 corner = fromImGui(ImGui::GetCursorScreenPos()) + glm::round((previewRoom - previewSize_) / 2.0);
    ImGui::Dummy(toImGui(previewRoom));
    ImGui::SameLine(0, 16);
    ImGui::BeginGroup();
    // Enter and Escape belong first to a list that is open or a number that is being changed.
    if (std::exchange(isChoosing_, false)) platform_.giveKeysBack({});
    if (drawChoices()) updatePreview();
    isChoosing_ = ImGui::IsAnyItemActive() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId);
    if (!problem_.empty()) ink_.item(problem_, ink_.palette.error);
    ImGui::Spacing();
    const bool goesOn = problem_.empty() && (ImGui::Button("Export…") || platform_.takeKey(Key::Enter));
    if (problem_.empty()) ImGui::SameLine();
    isOpen_ = !ImGui::Button("Cancel") && !platform_.takeKey(Key::Escape) && !goesOn;
    ImGui::EndGroup();
    if (problem_.empty())
        ImGui::GetWindowDrawList()->AddImage(textureId(preview_.id()), toImGui(corner), toImGui(corner + previewSize_));
    ImGui::GetWindowDrawList()->AddRect(toImGui(corner - 1.0), toImGui(corner + previewSize_ + 1.0),
                                        toImGui(ink_.palette.quiet));
    if (!isOpen_) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    if (!goesOn) return;
    const Source& source = *workspace_.document().source();
    const std::string name = fmt::format("{}.{}", utf8Of(pathFromUtf8(source.name).stem()), formatNames.at(format_));
    chooser_.ask("Export", source.folder, name, [this](const std::filesystem::path& path) { write(path); });
}

} // namespace vecscope
