#include "export/exporter.hpp"

#include "document/atomic_file.hpp"
#include "export/animation.hpp"
#include "export/cairo_output.hpp"
#include "export/png.hpp"
#include "export/svg.hpp"
#include "language/edits.hpp"
#include "language/unicode.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

struct Shot {
    std::optional<double> time;
    std::optional<double> step;
    double turn = 0;
    double until = 0;
};

std::vector<Shot> shotsOf(const Evaluation& scene, const ExportOptions& options) {
    constexpr double turntableSeconds = 6;
    constexpr double glideSeconds = 0.6;
    constexpr double holdSeconds = 2.5;
    constexpr double mostFrames = 10'000;
    const double rate = options.framesPerSecond;
    const bool hasSteps = scene.lastStep > 0 && !scene.options.step;
    const Motion motion = options.motion != Motion::Automatic ? options.motion
                          : scene.duration() > 0              ? Motion::Time
                          : hasSteps                          ? Motion::Steps
                                                              : Motion::Turntable;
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

/// Where the % of "%d" or "%03d" is, and the length of it all.
std::optional<Span> numberSlot(const std::string& name) {
    for (size_t at = name.find('%'); at != std::string::npos; at = name.find('%', at + 1)) {
        const size_t end = name.find_first_not_of("0123456789", at + 1);
        if (end != std::string::npos && name[end] == 'd' && end - at <= 3) return Span{at, end + 1};
    }
    return std::nullopt;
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
    const std::string ending = lowercase(path.extension().string());
    const auto* found = std::ranges::find(formatNames, ending.empty() ? "" : ending.substr(1));
    return found != formatNames.end() ? std::optional(static_cast<Format>(found - formatNames.begin())) : std::nullopt;
}

bool isNumbered(const std::filesystem::path& path) {
    return formatOf(path) == Format::Png && numberSlot(path.filename().string());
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

bool Exporter::film(Moments& moments, const ExportOptions& options, Format format, bool moving,
                    const std::function<void(const Picture&, double)>& take) {
    const auto requireNoErrors = [&] {
        if (moments.evaluation().hasErrors()) throw SceneError{moments.diagnostics()};
    };
    requireNoErrors();
    const Evaluation& scene = moments.evaluation();
    std::vector<Shot> shots =
        moving ? shotsOf(scene, options) : std::vector<Shot>{{scene.options.time, scene.options.step}};
    for (int step = 1; format == Format::Pdf && !scene.options.step && step <= scene.lastStep; ++step) {
        if (step == 1) shots.clear();
        shots.push_back({scene.options.time, step});
    }
    const auto shown = [&](Drawing drawing) {
        if (!options.isBare) return drawing;
        drawing.title.clear();
        drawing.captions.clear();
        drawing.readouts.clear();
        drawing.workings.clear();
        return drawing;
    };
    std::vector<Drawing> drawings = moments.forFraming();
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
        const Drawing drawing = shown(moments.draw(shot.time, shot.step));
        requireNoErrors();
        std::vector<View> turned = views;
        for (View& view : turned) view.viewpoint.yaw += shot.turn;
        take(composer.compose(drawing, turned, size), shot.until);
    }
    return true;
}

Image Exporter::preview(Moments& moments, const ExportOptions& options) {
    Image image;
    film(moments, options, Format::Png, false,
         [&](const Picture& picture, double) { image = imageOf(picture, options); });
    return image;
}

std::string Exporter::bytesOf(Moments& moments, Format format, const ExportOptions& options) {
    std::string bytes;
    std::vector<Artwork> pages;
    std::unique_ptr<AnimationWriter> animation;
    const bool moving = format == Format::Gif || format == Format::Webp;
    const bool finished = film(moments, options, format, moving, [&](const Picture& picture, double until) {
        if (format == Format::Png) bytes = pngOf(imageOf(picture, options), options.scene);
        if (format == Format::Svg)
            bytes = svgOf(flatten(picture, options.transparent), typesetter_.fonts(), options.scale, options.scene);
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

void Exporter::write(Moments& moments, const std::filesystem::path& path, const ExportOptions& options) {
    const auto format = formatOf(path);
    if (!format)
        throw std::runtime_error(fmt::format("'{}' must end in .png, .svg, .pdf, .gif or .webp", path.string()));
    std::vector<std::filesystem::path> inputs = moments.evaluation().files;
    inputs.insert(inputs.end(), options.inputs.begin(), options.inputs.end());
    const auto spared = [&](const std::filesystem::path& target) {
        if (std::ranges::any_of(inputs, [&](const auto& input) { return isSameFile(input, target); }))
            throw WouldOverwriteInput(fmt::format("'{}' is an input, and is never written over", target.string()));
        return target;
    };
    if (!isNumbered(spared(path))) {
        const std::string bytes = bytesOf(moments, *format, options);
        if (!bytes.empty()) writeFileAtomically(path, bytes);
        return;
    }
    const std::string name = path.filename().string();
    const Span slot = numberSlot(name).value_or(Span());
    const int digits = std::stoi("0" + name.substr(slot.begin + 1, slot.size() - 2));
    size_t index = 0;
    film(moments, options, *format, true, [&](const Picture& picture, double until) {
        // Files have no durations, so a picture that is held is written once for each frame that it lasts.
        const std::string bytes = pngOf(imageOf(picture, options), options.scene);
        do
            writeFileAtomically(
                spared(path.parent_path() / applied(name, {{slot, fmt::format("{:0{}}", index++, digits)}})), bytes);
        while (static_cast<double>(index) + 0.5 < until * options.framesPerSecond);
    });
}

} // namespace vecscope
