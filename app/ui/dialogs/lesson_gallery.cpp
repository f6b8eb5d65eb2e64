#include "ui/dialogs/lesson_gallery.hpp"

#include <utility>

namespace vecscope {
namespace {

constexpr glm::dvec2 thumbnailPx{208, 130};
constexpr glm::dvec2 cardPx{216, 178};

} // namespace

std::string titleOf(const EmbeddedFile& scene) {
    constexpr std::string_view key = "title: \"";
    const size_t at = scene.bytes.find(key);
    return std::string(
        at == std::string_view::npos
            ? scene.name
            : scene.bytes.substr(at + key.size(), scene.bytes.find('"', at + key.size()) - at - key.size()));
}

GlTexture LessonGallery::thumbnailOf(const EmbeddedFile& lesson) {
    constexpr double shrinking = 2.5;
    if (!exporter_) exporter_.emplace(true);
    const auto source = share(Source{std::string(lesson.name), std::string(lesson.bytes), {}});
    Outline outline;
    outline.extend(source->text);
    AnimatedScene animated(ProgramBuilder(readTextFile).build(source, outline, {}), {}, theme_);
    ExportOptions options{glm::ivec2(thumbnailPx * shrinking), platform_.scale() / shrinking};
    options.isBare = true;
    return textureOf(exporter_->preview(animated, options));
}

bool LessonGallery::drawCard(const EmbeddedFile& lesson, bool isCurrent) {
    const glm::dvec2 corner = glm::round(fromImGui(ImGui::GetCursorScreenPos()));
    const bool isClicked = ImGui::InvisibleButton(lesson.name.data(), toImGui(cardPx));
    if (!ImGui::IsItemVisible()) return false;
    if (!thumbnails_.contains(&lesson) && !std::exchange(isStillDrawing_, true))
        thumbnails_.emplace(&lesson, thumbnailOf(lesson));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(
        toImGui(corner), toImGui(corner + cardPx),
        toImGui(ink_.palette.field.mixed(ink_.palette.accent, isCurrent || ImGui::IsItemHovered() ? 0.3 : 0)), 6);
    if (thumbnails_.contains(&lesson))
        list.AddImage(textureId(thumbnails_.at(&lesson).id()), toImGui(corner + 4.0),
                      toImGui(corner + 4.0 + thumbnailPx));
    ink_.draw(titleOf(lesson), corner + glm::dvec2(8, thumbnailPx.y + 21), ink_.palette.ink,
              {TextStyle::Reading::Markup, 13, Font::Sans, thumbnailPx.x - 8});
    return isClicked;
}

const EmbeddedFile* LessonGallery::draw(std::string_view theme) {
    isStillDrawing_ = false;
    if (std::exchange(theme_, theme) != theme) thumbnails_.clear();
    const glm::dvec2 room = fromImGui(ImGui::GetIO().DisplaySize);
    const auto columns = static_cast<size_t>(std::clamp((room.x - 80) / (cardPx.x + 7), 1.0, 5.0));
    if (!beginDialog("Lessons", static_cast<float>(static_cast<double>(columns) * (cardPx.x + 7) + 32))) return nullptr;
    const size_t before = current_;
    bool opensCurrent = false;
    for (const KeyEvent& event : std::exchange(platform_.keys, {})) {
        const size_t stride = event.key == GLFW_KEY_UP || event.key == GLFW_KEY_DOWN ? columns : 1;
        if (event.key == GLFW_KEY_RIGHT || event.key == GLFW_KEY_DOWN) current_ += stride;
        if (event.key == GLFW_KEY_LEFT || event.key == GLFW_KEY_UP) current_ -= std::min(current_, stride);
        opensCurrent = opensCurrent || event.key == GLFW_KEY_ENTER;
        isOpen_ = isOpen_ && event.key != GLFW_KEY_ESCAPE;
    }
    current_ = std::min<size_t>(current_, std::ranges::count_if(embeddedScenes(), [](const EmbeddedFile& file) {
                                              return file.folder != "examples";
                                          }) - 1);

    const EmbeddedFile* chosen = nullptr;
    size_t number = 0;
    ImGui::BeginChild("cards", toImGui(glm::dvec2(0, std::max(room.y - 140, 60.0))));
    for (const auto& [folder, title] : courses) {
        ink_.item(title, ink_.palette.ink, {TextStyle::Reading::Literal, 17, Font::Bold});
        size_t place = 0;
        for (const EmbeddedFile& lesson : embeddedScenes()) {
            if (lesson.folder != folder) continue;
            if (place++ % columns > 0) ImGui::SameLine();
            const bool isCurrent = number++ == current_;
            if (drawCard(lesson, isCurrent) || (isCurrent && opensCurrent)) chosen = &lesson;
            if (isCurrent && current_ != before) ImGui::SetScrollHereY();
        }
    }
    ImGui::EndChild();
    if (ImGui::Button("Close") || chosen != nullptr) isOpen_ = false;
    if (!isOpen_) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return chosen;
}

} // namespace vecscope
