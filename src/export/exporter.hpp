#pragma once

#include "export/formats/embedded_scene.hpp"
#include "export/shots.hpp"
#include "figure/compose/composer.hpp"
#include "render/gl/headless.hpp"
#include "render/gl/renderer.hpp"

namespace vecscope {

enum class Format { Png, Svg, Pdf, Gif, Webp, Html, Scorm };
constexpr std::array<std::string_view, 7> formatNames{"png", "svg", "pdf", "gif", "webp", "html", "zip"};
constexpr std::string_view formatEndings = ".png, .svg, .pdf, .gif, .webp, .html or .zip"; ///< As a message lists them.

/// Whether it is a live page, alone or in a package.
[[nodiscard]] constexpr bool isPageFormat(Format format) { return format == Format::Html || format == Format::Scorm; }

/// Whether a figure in this format can be opened again as a scene, if it was asked to hold its scene.
[[nodiscard]] constexpr bool canHoldScene(Format format) {
    return format == Format::Png || format == Format::Svg || format == Format::Html;
}

/// By the name's ending, in any letter case.
[[nodiscard]] std::optional<Format> formatOf(const std::filesystem::path& path);

/// Whether the name has a %d, or a %03d, for the number of a frame. "my%20d.png" and "50%dark.png" have none.
[[nodiscard]] bool isNumbered(const std::filesystem::path& path);

enum class RendererChoice { Quickest, Gl, Vector };

struct ExportOptions {
    std::optional<glm::ivec2> size; ///< In logical pixels; the scene's own if left out.
    double scale = 1;
    bool transparent = false;
    bool embeds = false;       ///< Whether a PNG or an SVG holds the scene, and a page its comments.
    bool showsAnswers = false; ///< Otherwise an answer comes a page or a pause after its question, or not at all.
    RendererChoice renderer = RendererChoice::Quickest;
    Motion motion = Motion::Automatic;
    double framesPerSecond = 25;
    std::vector<View> views; ///< One for each pane, or none to frame the scene. A page always frames it.
    bool fixesTheme = false; ///< Otherwise the page of a scene that names no theme follows its reader's.
    bool fixesSeed = false;  ///< Otherwise a page with tasks gives each reader a seed of their own.
    std::string playerUrl;   ///< For a page of a site: see PageSurroundings.
    std::string navigation;

    EmbeddedScene scene;
    std::filesystem::path sceneFile;  ///< Where the scene's text is kept; empty if it is in no scene file.
    bool replacesOtherScenes = false; ///< Whether a figure that holds another scene may be written over.
    bool numbersFrames = true;        ///< Whether a %d in the name of a PNG asks for frames.

    std::vector<std::filesystem::path> inputs; ///< Never written over, nor are the files that the scene reads.
    bool isBare = false;                       ///< No title, caption, readouts or working: for a thumbnail.

    /// Told which frame of how many comes next. If it returns false, the export stops and writes no more.
    std::function<bool(size_t, size_t)> progress;
};

/// The scene has an error, perhaps only at some moment of an animation.
struct SceneError {
    std::vector<Diagnostic> diagnostics;
};

struct WouldOverwriteInput : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct WouldLoseScene : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Makes figures, keeping its fonts and its GL context from one to the next. Throws SceneError and std::runtime_error.
class Exporter {
public:
    /// With `hasContext`, it draws in the GL context that is current. Otherwise it makes its own when it needs one.
    explicit Exporter(bool hasContext = false) : hasContext_(hasContext) {}

    /// Starts OpenGL now, so that the wait for it can pass while something else is done. Any failure comes up again
    /// later.
    void warmUp();
    /// A lesson's PDF has a page for each step, unless a step was chosen, and another after each question.
    /// It is empty if the options' `progress` stopped it.
    std::string bytesOf(AnimatedScene& animated, Format format, const ExportOptions& options);

    /// In the format that the name asks for; a numbered name gives a PNG for each frame.
    void write(AnimatedScene& animated, const std::filesystem::path& path, const ExportOptions& options);

    /// The still picture, as pixels.
    Image preview(AnimatedScene& animated, const ExportOptions& options);

    [[nodiscard]] Typesetter& typesetter() { return typesetter_; }

private:
    void startGl();
    Image imageOf(const Picture& picture, const ExportOptions& options);

    std::string livePageOf(AnimatedScene& animated, Format format, const ExportOptions& options);
    std::string animationOf(AnimatedScene& animated, Format format, const ExportOptions& options);
    void writeFrames(AnimatedScene& animated, const std::filesystem::path& pattern, const ExportOptions& options);

    /// Calls `take` with each shot's picture and the time until which it shows. False if it was stopped.
    bool film(AnimatedScene& animated, std::span<const Shot> shots, const ExportOptions& options,
              const std::function<void(const Picture&, double)>& take);

    bool hasContext_;
    Typesetter typesetter_;
    std::optional<HeadlessContext> context_;
    std::optional<Renderer> renderer_;
    bool glFailed_ = false;
};

} // namespace vecscope
