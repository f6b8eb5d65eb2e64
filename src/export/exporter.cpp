#include "export/exporter.hpp"

#include "base/unicode.hpp"
#include "export/formats/animation.hpp"
#include "export/formats/cairo_output.hpp"
#include "export/formats/png.hpp"
#include "export/formats/svg.hpp"
#include "export/open_scene.hpp"
#include "language/edits.hpp"
#include "system/atomic_file.hpp"
#include "system/paths.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

struct Shot {
    std::optional<double> time;
    std::optional<double> step;
    double turn = 0;
    double until = 0;
    double revealed = 0; ///< The last step whose answers show.
};

constexpr double holdSeconds = 2.5;

/// As in the window, a step shows the answers of the steps before it. A picture of the whole lesson shows none, since
/// any question may be in it. A line with no step belongs to the first.
double revealedAt(std::optional<double> step, const ExportOptions& options) {
    if (options.showsAnswers) return std::numeric_limits<double>::infinity();
    return step && *step > 1 ? std::ceil(*step) - 1 : -1;
}

/// The same shots, with one that reveals the answer after each whole step that keeps one back.
std::vector<Shot> withAnswers(std::span<const Shot> shots, AnimatedScene& animated) {
    std::vector<Shot> result;
    double delay = 0;
    for (Shot shot : shots) {
        shot.until += delay;
        result.push_back(shot);
        const bool isWhole = !shot.step || *shot.step == std::floor(*shot.step);
        if (!isWhole || !animated.draw(shot.time, shot.step, shot.revealed).withholdsAnswer) continue;
        shot.revealed = shot.step.value_or(std::numeric_limits<double>::infinity());
        shot.until += holdSeconds;
        delay += holdSeconds;
        result.push_back(shot);
    }
    return result;
}

Motion motionOf(const Evaluation& scene, const ExportOptions& options) {
    const bool hasSteps = scene.lastStep > 0 && !scene.options.step;
    return options.motion != Motion::Automatic ? options.motion
           : scene.duration() > 0              ? Motion::Time
           : hasSteps                          ? Motion::Steps
                                               : Motion::Turntable;
}

std::vector<Shot> shotsOf(const Evaluation& scene, const ExportOptions& options) {
    constexpr double turntableSeconds = 6;
    constexpr double glideSeconds = 0.6;
    constexpr double mostFrames = 10'000;
    const double rate = options.framesPerSecond;
    const Motion motion = motionOf(scene, options);
    if (motion == Motion::Time && scene.duration() == 0)
        throw std::runtime_error(
            "nothing in this scene changes with time: use the variable time, or set figure {duration: …}");
    if (motion == Motion::Steps && scene.lastStep == 0)
        throw std::runtime_error("this scene has no steps: give its lines {step: 1}, {step: 2}, …");

    const double count = std::max(std::round((motion == Motion::Time    ? scene.duration()
                                              : motion == Motion::Steps ? glideSeconds
                                                                        : turntableSeconds) *
                                             rate),
                                  1.0);
    if (count * (motion == Motion::Steps ? scene.lastStep : 1) > mostFrames)
        throw std::runtime_error("an animation has a limit of 10,000 frames: shorten it, or lower --fps");
    std::vector<Shot> shots;
    const auto add = [&](Shot shot, double seconds) {
        shot.until = (shots.empty() ? 0 : shots.back().until) + seconds;
        shots.push_back(shot);
    };
    for (int i = 0; i < count && motion != Motion::Steps; ++i) {
        add(motion == Motion::Time ? Shot{i / rate, scene.options.step}
                                   : Shot{scene.options.time, scene.options.step, 2 * std::numbers::pi * i / count},
            1 / rate);
    }
    for (int step = std::min(1, scene.lastStep); step <= scene.lastStep && motion == Motion::Steps; ++step) {
        add({scene.options.time, step}, holdSeconds);
        for (int i = 1; i < count && step < scene.lastStep; ++i)
            add({scene.options.time, step + glm::smoothstep(0.0, count, static_cast<double>(i))}, 1 / rate);
    }
    return shots;
}

/// Where "%d" or "%03d" is. With other digits, or a letter or a digit after it, a % is a percentage or part of a URL's
/// escape.
std::optional<Span> numberSlot(std::string_view name) {
    const auto isAlphanumeric = [](char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; };
    for (size_t at = name.find('%'); at != std::string::npos; at = name.find('%', at + 1)) {
        const std::string_view rest = name.substr(at);
        const bool isPadded = rest.size() > 3 && rest[1] == '0' && rest[2] >= '1' && rest[2] <= '9';
        const size_t length = isPadded ? 4 : 2;
        if (rest.size() > length && rest[length - 1] == 'd' && !isAlphanumeric(rest[length]))
            return Span{at, at + length};
    }
    return std::nullopt;
}

std::optional<EmbeddedScene> sceneToEmbed(const ExportOptions& options) {
    return options.embeds ? std::optional(options.scene) : std::nullopt;
}

/// The vector path has no start-up cost, but its work grows faster with the scene.
bool isQuickerAsVectors(const Picture& picture) {
    constexpr size_t breakEven = 2500;
    size_t round = 0;
    for (const PanePicture& pane : picture.panes)
        round += static_cast<size_t>(
            std::ranges::count_if(pane.staged.solids, [](const Solid& s) { return s.kind != Solid::Kind::Box; }));
    size_t translucent = 0;
    for (const PanePicture& pane : picture.panes) translucent += pane.staged.faces.size();
    return primitiveCount(picture) + 20 * round * round + 2 * translucent * translucent < breakEven;
}

} // namespace

std::optional<Format> formatOf(const std::filesystem::path& path) {
    const std::string ending = lowercase(utf8Of(path.extension()));
    const auto found = std::ranges::find(formatNames, ending.empty() ? "" : ending.substr(1));
    return found != formatNames.end() ? std::optional(static_cast<Format>(found - formatNames.begin())) : std::nullopt;
}

bool isNumbered(const std::filesystem::path& path) {
    return formatOf(path) == Format::Png && numberSlot(utf8Of(path.filename()));
}

void Exporter::startGl() {
    if (!hasContext_ && !context_) context_.emplace();
    if (!renderer_) renderer_.emplace(typesetter_.fonts());
}

void Exporter::warmUp() {
    try {
        startGl();
    } catch (const GlError&) {
        return;
    }
}

Image Exporter::imageOf(const Picture& picture, const ExportOptions& options) {
    const bool wantsGl = options.renderer == RendererChoice::Gl ||
                         (options.renderer == RendererChoice::Quickest && !glFailed_ && !isQuickerAsVectors(picture));
    try {
        if (wantsGl) startGl();
    } catch (const GlError& error) {
        if (options.renderer == RendererChoice::Gl)
            throw GlError(fmt::format("{}; --renderer vector needs none", error.what()));
        if (primitiveCount(picture) > mostVectorPrimitives) throw;
        glFailed_ = true;
    }
    if (wantsGl && renderer_) return renderer_->capture(picture, options.scale, options.transparent);
    return rasterize(flatten(picture, options.transparent), typesetter_.fonts(), options.scale);
}

bool Exporter::film(AnimatedScene& animated, const ExportOptions& options, Format format, bool moving,
                    const std::function<void(const Picture&, double)>& take) {
    const auto requireNoErrors = [&] {
        if (animated.evaluation().hasErrors()) throw SceneError{animated.diagnostics()};
    };
    requireNoErrors();
    const Evaluation& scene = animated.evaluation();
    std::vector<Shot> shots =
        moving ? shotsOf(scene, options) : std::vector<Shot>{{scene.options.time, scene.options.step}};
    for (int step = 1; format == Format::Pdf && !scene.options.step && step <= scene.lastStep; ++step) {
        if (step == 1) shots.clear();
        shots.push_back({scene.options.time, step});
    }
    for (Shot& shot : shots) shot.revealed = revealedAt(shot.step, options);
    if (format == Format::Pdf || (moving && motionOf(scene, options) == Motion::Steps))
        shots = withAnswers(shots, animated);
    const auto shown = [&](Drawing drawing) {
        if (!options.isBare) return drawing;
        drawing.title.clear();
        drawing.captions.clear();
        drawing.readouts.clear();
        drawing.workings.clear();
        return drawing;
    };
    std::vector<Drawing> drawings = animated.forFraming();
    for (Drawing& drawing : drawings) drawing = shown(std::move(drawing));
    const glm::dvec2 size = options.size.value_or(drawings[0].size);
    if (std::round(std::max(size.x, size.y) * options.scale) > largestImageSide)
        throw std::runtime_error("the picture would be more than 16384 pixels a side, which is the limit");

    Composer composer(typesetter_);
    std::vector<View> views =
        options.views.size() == drawings[0].panes.size() ? options.views : composer.frameAll(drawings, size);
    if (shots.back().turn > 0 && options.views.empty()) composer.fitForTurning(drawings, size, views);
    for (const Shot& shot : shots) {
        if (options.progress && !options.progress(static_cast<size_t>(&shot - shots.data()), shots.size()))
            return false;
        const Drawing drawing = shown(animated.draw(shot.time, shot.step, shot.revealed));
        requireNoErrors();
        std::vector<View> turned = views;
        for (View& view : turned) view.viewpoint.yaw += shot.turn;
        take(composer.compose(drawing, turned, size), shot.until);
    }
    return true;
}

Image Exporter::preview(AnimatedScene& animated, const ExportOptions& options) {
    Image image;
    film(animated, options, Format::Png, false,
         [&](const Picture& picture, double) { image = imageOf(picture, options); });
    return image;
}

std::string Exporter::bytesOf(AnimatedScene& animated, Format format, const ExportOptions& options) {
    std::string bytes;
    std::vector<Artwork> pages;
    std::unique_ptr<AnimationWriter> animation;
    const bool moving = format == Format::Gif || format == Format::Webp;
    const bool finished = film(animated, options, format, moving, [&](const Picture& picture, double until) {
        if (format == Format::Png) bytes = pngOf(imageOf(picture, options), sceneToEmbed(options));
        if (format == Format::Svg)
            bytes =
                svgOf(flatten(picture, options.transparent), typesetter_.fonts(), options.scale, sceneToEmbed(options));
        if (format == Format::Pdf) pages.push_back(flatten(picture, options.transparent));
        if (!moving) return;
        const glm::ivec2 size = pixelSize(picture, options.scale);
        if (!animation)
            animation = format == Format::Gif ? makeGifWriter(size, options.transparent) : makeWebpWriter(size);
        animation->add(imageOf(picture, options), until);
    });
    return !finished       ? ""
           : animation     ? animation->finish()
           : pages.empty() ? bytes
                           : pdfOf(pages, typesetter_.fonts(), options.scale);
}

void Exporter::write(AnimatedScene& animated, const std::filesystem::path& path, const ExportOptions& options) {
    const auto format = formatOf(path);
    if (!format)
        throw std::runtime_error(fmt::format("'{}' must end in .png, .svg, .pdf, .gif or .webp", utf8Of(path)));
    std::vector<std::filesystem::path> inputs = animated.evaluation().files;
    inputs.insert(inputs.end(), options.inputs.begin(), options.inputs.end());
    const auto spared = [&](const std::filesystem::path& target) {
        if (std::ranges::any_of(inputs, [&](const auto& input) { return isSameFile(input, target); }))
            throw WouldOverwriteInput(fmt::format("'{}' is an input, and is never written over", utf8Of(target)));
        if (!options.replacesOtherScenes && holdsAnotherScene(target, options.scene.text, options.sceneFile))
            throw WouldLoseScene(
                fmt::format("'{}' holds another scene, and may be the only copy of it", utf8Of(target)));
        return target;
    };
    if (!isNumbered(spared(path)) || !options.numbersFrames) {
        const std::string bytes = bytesOf(animated, *format, options);
        if (!bytes.empty()) writeFileAtomically(path, bytes);
        return;
    }
    const std::string name = utf8Of(path.filename());
    const Span slot = numberSlot(name).value();
    const int digits = std::stoi("0" + name.substr(slot.begin + 1, slot.size() - 2));
    size_t index = 0;
    film(animated, options, *format, true, [&](const Picture& picture, double until) {
        // Files have no durations, so a picture that is held is written once for each frame that it lasts.
        const std::string bytes = pngOf(imageOf(picture, options), sceneToEmbed(options));
        do
            writeFileAtomically(
                spared(path.parent_path() / applied(name, {{slot, fmt::format("{:0{}}", index++, digits)}})), bytes);
        while (static_cast<double>(index) + 0.5 < until * options.framesPerSecond);
    });
}

} // namespace vecscope
