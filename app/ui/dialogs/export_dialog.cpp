#include "ui/dialogs/export_dialog.hpp"

#include "eval/style.hpp"
#include "system/paths.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

constexpr glm::dvec2 previewRoom{560, 380};

constexpr auto formatTitles = std::to_array<std::pair<Format, const char*>>({{Format::Png, "PNG"},
                                                                             {Format::Svg, "SVG"},
                                                                             {Format::Pdf, "PDF"},
                                                                             {Format::Gif, "GIF"},
                                                                             {Format::Webp, "WebP"},
                                                                             {Format::Html, "Live web page"},
                                                                             {Format::Scorm, "SCORM package"}});

constexpr const char* lackedFormats = "PDF, GIF and WebP need the desktop program.";

} // namespace

void ExportDialog::open() {
    isOpen_ = true;
    refused_.clear();
    size_ = workspace_.latest().drawing.size;
    theme_ = static_cast<int>(std::ranges::find(themeNames, workspace_.theme().name) - themeNames.begin());
    if (!exporter_) exporter_.emplace(true);
    updatePreview();
}

bool ExportDialog::canWrite(Format format) const {
    return platform_.host().traits().hasEveryEncoder || format == Format::Png || format == Format::Svg ||
           isPageFormat(format);
}

AnimatedScene ExportDialog::animated(Format format) const {
    const Moment& moment = workspace_.playback().moment();
    Program program = workspace_.latest().program;
    // The other formats go through all the steps of a lesson.
    const bool isStill = format == Format::Png || format == Format::Svg;
    return {std::move(program),
            {.mode = workspace_.numberMode(), .time = moment.time, .step = isStill ? moment.step : std::nullopt},
            std::string(themeNames.at(theme_))};
}

ExportOptions ExportDialog::options(Format format) const {
    const HostTraits& host = platform_.host().traits();
    ExportOptions result{.size = size_};
    if (isPageFormat(format)) {
        result.fixesTheme = !followsReadersTheme_;
    } else {
        result.scale = scale_;
        result.transparent = transparent_;
        if (usesWindowView_) result.views = workspace_.views().all();
    }
    if (!host.hasEveryEncoder) result.renderer = RendererChoice::Gl;
    result.numbersFrames = host.hasFolders;
    result.embeds = embeds_;
    result.showsAnswers = showsAnswers_;
    if (const auto& file = workspace_.document().file()) result.sceneFile = file->path;
    result.scene = {workspace_.document().text(), utf8Of(result.sceneFile.filename())};
    return result;
}

void ExportDialog::updatePreview() {
    const double fit = std::min(previewRoom.x / size_.x, previewRoom.y / size_.y);
    ExportOptions small = options(format_);
    small.scale = fit * platform_.scale();
    previewSize_ = glm::dvec2(size_) * fit;
    problem_.clear();
    try {
        AnimatedScene scene = animated(format_);
        preview_ = textureOf(exporter_.value().preview(scene, small));
    } catch (const SceneError&) {
        problem_ = "The scene has an error. Mend it first.";
    } catch (const std::runtime_error& error) {
        problem_ = error.what();
    }
}

void ExportDialog::write(const std::filesystem::path& path) {
    // The name has the last word, since the user may have given it another ending.
    const Format format = formatOf(path).value_or(format_);
    if (!canWrite(format)) throw std::runtime_error(lackedFormats);
    ExportOptions settings = options(format);
    settings.replacesOtherScenes = std::exchange(refused_, {}) == path;
    bool stopped = false;
    settings.progress = [&](size_t frame, size_t frames) {
        platform_.host().setTitle(fmt::format("Exporting frame {} of {}: Esc cancels", frame + 1, frames));
        stopped = frames > 1 && platform_.isEscapeWaiting();
        return !stopped;
    };
    try {
        AnimatedScene scene = animated(format);
        exporter_.value().write(scene, path, settings);
    } catch (const SceneError& error) {
        throw std::runtime_error("The scene has an error: " + error.diagnostics.at(0).message);
    } catch (const WouldLoseScene& error) {
        refused_ = path;
        throw std::runtime_error(fmt::format("{}. Press Export again to replace it all the same.", error.what()));
    }
    workspace_.status().say(stopped ? "The export was cancelled." : "Wrote " + platform_.host().deliver(path));
}

/// True if the choice has changed.
bool ExportDialog::drawFormatChoice() {
    const Format before = format_;
    if (!ImGui::BeginCombo("Format",
                           std::ranges::find(formatTitles, format_, &std::pair<Format, const char*>::first)->second))
        return false;
    for (const auto& [format, title] : formatTitles) {
        if (!canWrite(format)) continue;
        if (ImGui::Selectable(title, format == before)) format_ = format;
        if (format == before) ImGui::SetItemDefaultFocus();
    }
    ImGui::EndCombo();
    return format_ != before;
}

/// True if the preview has to be drawn again.
bool ExportDialog::drawChoices() {
    ImGui::PushItemWidth(150);
    bool changed = drawFormatChoice();
    const bool isPage = isPageFormat(format_);
    ImGui::DragInt2("Size", &size_.x, 4, 16, largestImageSide, "%d", ImGuiSliderFlags_AlwaysClamp);
    changed = ImGui::IsItemEdited() || changed;
    if (!isPage) ImGui::DragFloat("Scale", &scale_, 0.02F, 0.25F, 16, "%.2f", ImGuiSliderFlags_AlwaysClamp);
    changed = choose("Theme", theme_, themeNames) || changed;
    if (isPage) {
        ImGui::Checkbox("Follow the reader's theme", &followsReadersTheme_);
        tooltip("Light or dark, unless the scene names a theme of its own");
    } else {
        changed = ImGui::Checkbox("Transparent", &transparent_) || changed;
        changed = ImGui::Checkbox("The window's view", &usesWindowView_) || changed;
        tooltip("Otherwise the scene is framed as vecscope render would frame it");
    }
    if (canHoldScene(format_)) {
        ImGui::Checkbox("Embed the scene", &embeds_);
        tooltip("vecscope can then open the figure as a scene, with its comments");
    }
    if (workspace_.latest().hasAnswers()) {
        changed = ImGui::Checkbox("Show the answers", &showsAnswers_) || changed;
        tooltip(isPage ? "Otherwise the page keeps each answer back until its reader asks"
                       : "Otherwise a PDF has each answer on the page after its question, and a picture leaves it out");
    }
    if (format_ == Format::Scorm)
        ink_.item("For a learning system, such as Moodle or Canvas, to which it reports the score.",
                  ink_.palette.quiet);
    if (isPage && !workspace_.latest().drawing.tasks.empty())
        ink_.item("A page holds its answers, and a student can read them in its source. Use it for practice, not for "
                  "an exam.",
                  ink_.palette.ink);
    if (!platform_.host().traits().hasEveryEncoder) ink_.item(lackedFormats, ink_.palette.quiet);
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
    const std::string name =
        fmt::format("{}.{}", utf8Of(pathFromUtf8(source.name).stem()), formatNames.at(static_cast<size_t>(format_)));
    chooser_.ask("Export", source.folder, name, [this](const std::filesystem::path& path) { write(path); });
}

} // namespace vecscope
