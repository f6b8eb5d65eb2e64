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
    {{"graphics", "Vectors for graphics and games"}, {"algebra", "A first course in linear algebra"}}};

/// Whether it belongs to a course. The others are examples.
[[nodiscard]] bool isLesson(const EmbeddedFile& scene);

/// What its `figure` line calls it.
[[nodiscard]] std::string titleOf(const EmbeddedFile& scene);

/// The lessons as thumbnails, which are drawn one a frame so that it opens at once.
class LessonGallery {
public:
    LessonGallery(Platform& platform, Ink& ink) : platform_(platform), ink_(ink) {}

    void open() { isOpen_ = true; }
    [[nodiscard]] bool isOpen() const { return isOpen_; }

    /// The lesson that was chosen in this frame, or null.
    const EmbeddedFile* draw(std::string_view theme);

private:
    bool drawCard(const EmbeddedFile& lesson, bool isCurrent);
    GlTexture thumbnailOf(const EmbeddedFile& lesson);

    Platform& platform_;
    Ink& ink_;
    std::optional<Exporter> exporter_;
    std::map<const EmbeddedFile*, GlTexture> thumbnails_;
    std::string theme_;
    size_t current_ = 0; ///< The lesson that Enter opens.
    bool isOpen_ = false;
    bool hasDrawnThumbnail_ = false; ///< In this frame.
};

} // namespace vecscope
