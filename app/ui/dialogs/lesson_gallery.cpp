#include "ui/dialogs/lesson_gallery.hpp"

#include <utility>

namespace vecscope {
namespace {

constexpr glm::dvec2 thumbnailPx{208, 130};
constexpr glm::dvec2 cardPx{216, 178};

} // namespace

bool isLesson(const EmbeddedFile& scene) {
    return std::ranges::any_of(courses, [&](const auto& course) { return course.first == scene.folder; });
}

std::string titleOf(const EmbeddedFile& scene) {
    Outline outline;
    outline.extend(scene.bytes);
    for (const Outline::Entry& entry : outline.entriesOf(0)) {
        if (headingAt(scene.bytes, entry.span.begin).kind != Statement::Kind::Figure) continue;
        const Statement figure = parseStatement(entry.span.in(scene.bytes));
        const auto title = std::ranges::find(figure.style, "title", &Expr::role);
        if (title != figure.style.end()) return title->text;
    }
    return std::string(scene.name);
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
    if (!platform_.host().traits().hasEveryEncoder) options.renderer = RendererChoice::Gl;
    return textureOf(exporter_->preview(animated, options));
}

bool LessonGallery::drawCard(const EmbeddedFile& lesson, bool isCurrent) {
    const glm::dvec2 corner = glm::round(fromImGui(ImGui::GetCursorScreenPos()));
    const bool isClicked = ImGui::InvisibleButton(lesson.name.data(), toImGui(cardPx));
    if (!ImGui::IsItemVisible()) return false;
    if (!thumbnails_.contains(&lesson) && !std::exchange(hasDrawnThumbnail_, true)) {
        thumbnails_.emplace(&lesson, thumbnailOf(lesson));
        platform_.wakeIn(0);
    }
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
    hasDrawnThumbnail_ = false;
    if (std::exchange(theme_, theme) != theme) thumbnails_.clear();
    const glm::dvec2 room = fromImGui(ImGui::GetIO().DisplaySize);
    const auto columns = static_cast<size_t>(std::clamp((room.x - 80) / (cardPx.x + 7), 1.0, 5.0));
    if (!beginDialog("Lessons", static_cast<float>(static_cast<double>(columns) * (cardPx.x + 7) + 32))) return nullptr;
    const size_t before = current_;
    bool opensCurrent = false;
    for (const KeyEvent& event : platform_.takeKeys()) {
        const size_t stride = event.key == Key::Up || event.key == Key::Down ? columns : 1;
        if (event.key == Key::Right || event.key == Key::Down) current_ += stride;
        if (event.key == Key::Left || event.key == Key::Up) current_ -= std::min(current_, stride);
        opensCurrent = opensCurrent || event.key == Key::Enter;
        isOpen_ = isOpen_ && event.key != Key::Escape;
    }
    current_ = std::min<size_t>(current_, std::ranges::count_if(embeddedScenes(), isLesson) - 1);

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
