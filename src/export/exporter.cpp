#include "export/exporter.hpp"

#include "base/unicode.hpp"
#include "export/formats/animation.hpp"
#include "export/formats/cairo_output.hpp"
#include "export/formats/png.hpp"
#include "export/formats/svg.hpp"
#include "export/open_scene.hpp"
#include "export/page/packing.hpp"
#include "export/page/page.hpp"
#include "export/page/scorm_package.hpp"
#include "language/edits.hpp"
#include "system/atomic_file.hpp"
#include "system/paths.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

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

/// The vector renderer has no start-up cost, but it compares round solids in pairs, and faces too.
bool isQuickerAsVectors(const Picture& picture) {
    constexpr size_t breakEven = 2500;
    size_t roundSolids = 0;
    size_t faces = 0;
    for (const PanePicture& pane : picture.panes) {
        const auto isRound = [](const Solid& solid) { return solid.kind != Solid::Kind::Box; };
        roundSolids += static_cast<size_t>(std::ranges::count_if(pane.staged.solids, isRound));
        faces += pane.staged.faces.size();
    }
    return primitiveCount(picture) + 20 * roundSolids * roundSolids + 2 * faces * faces < breakEven;
}

void requireNoErrors(const AnimatedScene& animated) {
    if (animated.evaluation().hasErrors()) throw SceneError{animated.diagnostics()};
}

void requireSizeWithinLimit(const glm::dvec2& size, double scale) {
    if (std::round(std::max(size.x, size.y) * scale) > largestImageSide)
        throw std::runtime_error("the picture would be more than 16384 pixels a side, which is the limit");
}

/// Throws if writing there would lose an input, or a scene that the file holds.
void requireNothingLost(const std::filesystem::path& target, const Evaluation& scene, const ExportOptions& options) {
    const auto isTarget = [&](const std::filesystem::path& input) { return isSameFile(input, target); };
    if (std::ranges::any_of(scene.files, isTarget) || std::ranges::any_of(options.inputs, isTarget))
        throw WouldOverwriteInput(fmt::format("'{}' is an input, and is never written over", utf8Of(target)));
    if (!options.replacesOtherScenes && holdsAnotherScene(target, options.scene.text, options.sceneFile))
        throw WouldLoseScene(fmt::format("'{}' holds another scene, and may be the only copy of it", utf8Of(target)));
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
        return; // The picture that needs OpenGL reports it.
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

bool Exporter::film(AnimatedScene& animated, std::span<const Shot> shots, const ExportOptions& options,
                    const std::function<void(const Picture&, double)>& take) {
    const auto shown = [&](const Drawing& drawing) { return options.isBare ? withoutTexts(drawing) : drawing; };
    std::vector<Drawing> drawings = animated.forFraming();
    for (Drawing& drawing : drawings) drawing = shown(drawing);
    const glm::dvec2 size = options.size.value_or(drawings[0].size);
    requireSizeWithinLimit(size, options.scale);

    Composer composer(typesetter_);
    std::vector<View> views =
        options.views.size() == drawings[0].panes.size() ? options.views : composer.frameAll(drawings, size);
    if (shots.back().turn > 0 && options.views.empty()) composer.fitForTurning(drawings, size, views);
    for (size_t index = 0; index < shots.size(); ++index) {
        if (options.progress && !options.progress(index, shots.size())) return false;
        const Shot& shot = shots[index];
        const Drawing drawing = shown(animated.draw(shot.time, shot.step, shot.revealed));
        requireNoErrors(animated);
        std::vector<View> turned = views;
        for (View& view : turned) view.viewpoint.yaw += shot.turn;
        take(composer.compose(drawing, turned, size), shot.until);
    }
    return true;
}

Image Exporter::preview(AnimatedScene& animated, const ExportOptions& options) {
    requireNoErrors(animated);
    Image image;
    film(animated, stillShot(animated.evaluation(), options.showsAnswers), options,
         [&](const Picture& picture, double) { image = imageOf(picture, options); });
    return image;
}

std::string Exporter::livePageOf(AnimatedScene& animated, Format format, const ExportOptions& options) {
    const LiveOptions live{.size = options.size,
                           .keepsComments = options.embeds,
                           .showsAnswers = options.showsAnswers,
                           .fixesTheme = options.fixesTheme,
                           .fixesSeed = options.fixesSeed};
    const LiveFigure figure = liveFigureOf(animated, live, typesetter_);
    requireNoErrors(animated);
    requireSizeWithinLimit(figure.size, 1);
    const auto makeStill = [&](const Picture& picture) {
        constexpr size_t mostPrimitivesAsSvg = 2500;
        if (primitiveCount(picture) <= mostPrimitivesAsSvg)
            return svgOf(flatten(picture, false), typesetter_.fonts(), 1, std::nullopt);
        // As vector art, a crowded picture would weigh more than the rest of the page, and be slow to show.
        return fmt::format(R"(<img alt="{}" src="data:image/png;base64,{}">)", escapedMarkup(picture.description),
                           base64Of(pngOf(imageOf(picture, {.renderer = options.renderer}), std::nullopt)));
    };
    const PageSurroundings surroundings{.origin = options.embeds ? std::optional(options.scene.origin.value_or(""))
                                                                 : std::nullopt,
                                        .isInScormPackage = format == Format::Scorm,
                                        .playerUrl = options.playerUrl,
                                        .navigation = options.navigation};
    std::string page = pageOf(figure, surroundings, typesetter_, makeStill);
    if (format == Format::Scorm) return scormPackageOf(std::move(page), plainTitleOf(figure.atStart[0]));
    return page;
}

std::string Exporter::animationOf(AnimatedScene& animated, Format format, const ExportOptions& options) {
    const auto shots = shotsForAnimation(animated, options.motion, options.framesPerSecond, options.showsAnswers);
    std::unique_ptr<AnimationWriter> writer;
    const bool isWhole = film(animated, shots, options, [&](const Picture& picture, double until) {
        const glm::ivec2 size = pixelSize(picture, options.scale);
        if (!writer) writer = format == Format::Gif ? makeGifWriter(size, options.transparent) : makeWebpWriter(size);
        writer->add(imageOf(picture, options), until);
    });
    return isWhole ? writer->finish() : "";
}

std::string Exporter::bytesOf(AnimatedScene& animated, Format format, const ExportOptions& options) {
    requireNoErrors(animated);
    Fonts& fonts = typesetter_.fonts();
    if (isPageFormat(format)) return livePageOf(animated, format, options);
    if (format == Format::Gif || format == Format::Webp) return animationOf(animated, format, options);
    if (format == Format::Pdf) {
        std::vector<Artwork> pages;
        const bool isWhole =
            film(animated, shotsForPrint(animated, options.showsAnswers), options,
                 [&](const Picture& picture, double) { pages.push_back(flatten(picture, options.transparent)); });
        return isWhole ? pdfOf(pages, fonts, options.scale) : "";
    }
    std::string bytes;
    film(animated, stillShot(animated.evaluation(), options.showsAnswers), options,
         [&](const Picture& picture, double) {
             if (format == Format::Png) bytes = pngOf(imageOf(picture, options), sceneToEmbed(options));
             else bytes = svgOf(flatten(picture, options.transparent), fonts, options.scale, sceneToEmbed(options));
         });
    return bytes;
}

void Exporter::writeFrames(AnimatedScene& animated, const std::filesystem::path& pattern,
                           const ExportOptions& options) {
    requireNoErrors(animated);
    const std::string name = utf8Of(pattern.filename());
    const Span slot = numberSlot(name).value();
    const int digits = std::stoi("0" + name.substr(slot.begin + 1, slot.size() - 2));
    const auto shots = shotsForAnimation(animated, options.motion, options.framesPerSecond, options.showsAnswers);
    size_t index = 0;
    film(animated, shots, options, [&](const Picture& picture, double until) {
        // Files have no durations, so a picture that is held is written once for each frame that it lasts.
        const std::string bytes = pngOf(imageOf(picture, options), sceneToEmbed(options));
        do {
            const std::string numbered = applied(name, {{slot, fmt::format("{:0{}}", index++, digits)}});
            const std::filesystem::path path = pattern.parent_path() / pathFromUtf8(numbered);
            requireNothingLost(path, animated.evaluation(), options);
            writeFileAtomically(path, bytes);
        } while (static_cast<double>(index) + 0.5 < until * options.framesPerSecond);
    });
}

void Exporter::write(AnimatedScene& animated, const std::filesystem::path& path, const ExportOptions& options) {
    const auto format = formatOf(path);
    if (!format) throw std::runtime_error(fmt::format("'{}' must end in {}", utf8Of(path), formatEndings));
    requireNothingLost(path, animated.evaluation(), options);
    if (options.numbersFrames && isNumbered(path)) return writeFrames(animated, path, options);
    const std::string bytes = bytesOf(animated, *format, options);
    if (!bytes.empty()) writeFileAtomically(path, bytes);
}

} // namespace vecscope
