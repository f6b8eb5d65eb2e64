#pragma once

#include "base/embedded.hpp"
#include "export/exporter.hpp"
#include "ui/widgets/widgets.hpp"

#include <map>

namespace vecscope {

/// The examples and lessons that are built into the program.
std::span<const EmbeddedFile> embeddedScenes();

/// Each folder of lessons, and the title of its course.
constexpr std::array<std::pair<std::string_view, std::string_view>, 2> courses{
    {{"algebra", "A first course in linear algebra"}, {"graphics", "Vectors for graphics and games"}}};

/// Whether it belongs to a course. The others are examples.
[[nodiscard]] bool isLesson(const EmbeddedFile& scene);

/// Whether a scene has both steps and captions.
[[nodiscard]] bool isLessonText(std::string_view text);

/// What its `figure` line calls it.
[[nodiscard]] std::string titleOf(const EmbeddedFile& scene);

/// The courses side by side. The lessons are thumbnails, which are drawn one a frame so that it opens at once.
class LessonGallery {
public:
    LessonGallery(Platform& platform, Ink& ink) : platform_(platform), ink_(ink) {}

    void open() { isOpen_ = true; }
    [[nodiscard]] bool isOpen() const { return isOpen_; }

    /// The lesson that was chosen in this frame, or null.
    const EmbeddedFile* draw(std::string_view theme);

private:
    bool handleKeys(size_t columns);
    const EmbeddedFile* drawCourse(size_t course, size_t columns, bool scrolls);
    bool drawCard(const EmbeddedFile& lesson, bool isCurrent);
    GlTexture thumbnailOf(const EmbeddedFile& lesson);

    Platform& platform_;
    Ink& ink_;
    std::optional<Exporter> exporter_;
    std::map<const EmbeddedFile*, GlTexture> thumbnails_;
    std::string theme_;
    size_t course_ = 0;
    size_t current_ = 0; ///< The lesson of that course that Enter opens.
    bool isOpen_ = false;
    bool hasDrawnThumbnail_ = false; ///< In this frame.
};

} // namespace vecscope
