#include "ui/dialogs/lesson_gallery.hpp"

#include <fmt/format.h>

#include <utility>

namespace vecscope {
namespace {

constexpr glm::dvec2 thumbnailPx{152, 95};
constexpr glm::dvec2 cardPx{160, 138};
constexpr double cardGapPx = 7;
constexpr TextStyle headingStyle{TextStyle::Reading::Literal, 17, Font::Bold};

std::vector<const EmbeddedFile*> lessonsOf(size_t course) {
    std::vector<const EmbeddedFile*> lessons;
    for (const EmbeddedFile& scene : embeddedScenes()) {
        if (scene.folder == courses.at(course).first) lessons.push_back(&scene);
    }
    return lessons;
}

} // namespace

bool isLesson(const EmbeddedFile& scene) {
    return std::ranges::any_of(courses, [&](const auto& course) { return course.first == scene.folder; });
}

bool isLessonText(std::string_view text) {
    // A lesson is short, and a recording may be very long.
    constexpr size_t longestLesson = 100'000;
    bool hasStep = false;
    bool hasNote = false;
    Lexer lexer(text.substr(0, longestLesson));
    for (Token token = lexer.next(), next = lexer.next(); token.kind != Token::Kind::End;
         token = std::exchange(next, lexer.next())) {
        hasStep = hasStep || (token.isWord("step") && next.is(":"));
        hasNote = hasNote || (token.isWord("note") && next.is(":"));
    }
    return hasStep && hasNote;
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
    constexpr double shrinking = 3;
    if (!exporter_) exporter_.emplace(true);
    const auto source = share(Source{std::string(lesson.name), std::string(lesson.bytes), {}});
    Outline outline;
    outline.extend(source->text);
    const Program program = ProgramBuilder(readTextFile).build(source, outline, {});
    AnimatedScene atEnd(program, {}, theme_);
    // The step of a closing task is often bare, and the one before it shows what the lesson is about.
    EvaluationOptions moment;
    if (atEnd.draw({}, {}).showsTask() && atEnd.evaluation().lastStep > 1)
        moment.step = atEnd.evaluation().lastStep - 1;
    AnimatedScene animated(program, moment, theme_);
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
    ink_.draw(titleOf(lesson), corner + glm::dvec2(6, thumbnailPx.y + 18), ink_.palette.ink,
              {TextStyle::Reading::Markup, 12, Font::Sans, thumbnailPx.x - 2});
    return isClicked;
}

/// True if Enter was pressed.
bool LessonGallery::handleKeys(size_t columns) {
    bool opensCurrent = false;
    for (const KeyEvent& event : platform_.takeKeys()) {
        const size_t stride = event.key == Key::Up || event.key == Key::Down ? columns : 1;
        if (event.key == Key::Right || event.key == Key::Down) current_ += stride;
        if (event.key == Key::Left || event.key == Key::Up) current_ -= std::min(current_, stride);
        if (event.key == Key::Tab) course_ = (course_ + 1) % courses.size();
        opensCurrent = opensCurrent || event.key == Key::Enter;
        isOpen_ = isOpen_ && event.key != Key::Escape;
    }
    current_ = std::min(current_, lessonsOf(course_).size() - 1);
    return opensCurrent;
}

/// Gives the lesson that was clicked, or null.
const EmbeddedFile* LessonGallery::drawCourse(size_t course, size_t columns, bool scrolls) {
    const std::vector<const EmbeddedFile*> lessons = lessonsOf(course);
    const EmbeddedFile* clicked = nullptr;
    const glm::dvec2 size(static_cast<double>(columns) * (cardPx.x + cardGapPx) + 8,
                          std::max(ImGui::GetIO().DisplaySize.y - 135.0, 60.0));
    ImGui::BeginGroup();
    ink_.item(
        ink_.fitted(fmt::format("{} · {} lessons", courses.at(course).second, lessons.size()), size.x, headingStyle),
        ink_.palette.ink, headingStyle, false);
    ImGui::BeginChild(courses.at(course).first.data(), toImGui(size));
    for (size_t place = 0; place < lessons.size(); ++place) {
        if (place % columns > 0) ImGui::SameLine();
        const bool isCurrent = course == course_ && place == current_;
        if (drawCard(*lessons[place], isCurrent)) clicked = lessons[place];
        if (isCurrent && scrolls) ImGui::SetScrollHereY();
    }
    ImGui::EndChild();
    ImGui::EndGroup();
    return clicked;
}

const EmbeddedFile* LessonGallery::draw(std::string_view theme) {
    constexpr double marginsPx = 60;
    hasDrawnThumbnail_ = false;
    if (std::exchange(theme_, theme) != theme) thumbnails_.clear();
    const double allColumns =
        std::floor(std::clamp((ImGui::GetIO().DisplaySize.x - marginsPx) / (cardPx.x + cardGapPx), 2.0, 10.0));
    // The first course is the longer, and gets the odd column.
    const std::array<size_t, 2> columns{static_cast<size_t>(std::ceil(allColumns / 2)),
                                        static_cast<size_t>(allColumns / 2)};
    if (!beginDialog("Lessons", static_cast<float>(allColumns * (cardPx.x + cardGapPx) + marginsPx))) return nullptr;
    const std::pair before(course_, current_);
    const EmbeddedFile* chosen = handleKeys(columns.at(course_)) ? lessonsOf(course_)[current_] : nullptr;
    for (size_t course = 0; course < courses.size(); ++course) {
        if (course > 0) ImGui::SameLine(0, 20);
        if (const EmbeddedFile* clicked =
                drawCourse(course, columns.at(course), before != std::pair(course_, current_)))
            chosen = clicked;
    }
    if (ImGui::Button("Close") || chosen != nullptr) isOpen_ = false;
    if (!isOpen_) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return chosen;
}

} // namespace vecscope
