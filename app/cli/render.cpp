#include "cli/progress.hpp"
#include "cli/scene_input.hpp"
#include "export/exporter.hpp"
#include "system/atomic_file.hpp"
#include "system/paths.hpp"

#include <fmt/format.h>

#include <future>
#include <set>
#include <thread>

namespace vecscope {
namespace {

namespace fs = std::filesystem;

struct Job {
    std::string input;
    fs::path output;
    bool isNamedByUser = true;           ///< Otherwise a %d in the name comes from the scene's, and asks for no frames.
    std::vector<FileStamp> sources = {}; ///< What it read when it last ran.
};

std::vector<Job> jobsOf(const RenderOptions& options) {
    const fs::path target = pathFromUtf8(options.output);
    const auto format = formatOf(target);
    std::error_code ignored;
    const bool isFolder = fs::is_directory(target, ignored);
    const bool intoFolder = options.files.size() > 1 || isFolder || utf8Of(target).ends_with('/') ||
                            (!options.format.empty() && !target.has_extension());
    if (!intoFolder) {
        if (!format) throw WrongCall(fmt::format("'{}' must end in {}", options.output, formatEndings));
        if (!options.format.empty() && options.format != formatNames.at(static_cast<size_t>(*format)))
            throw WrongCall(fmt::format("--format {} does not match '{}'", options.format, options.output));
        return {{.input = options.files.empty() ? "" : options.files[0], .output = target}};
    }
    if (format && !isFolder) throw WrongCall("for several files, -o names a folder, and --format the kind of file");
    std::vector<Job> jobs;
    std::set<fs::path> taken;
    for (const std::string& file : options.files.empty() ? std::vector<std::string>{""} : options.files) {
        fs::path name = pathFromUtf8(file.empty() || file == "-" ? "figure" : file).filename();
        const fs::path output =
            target / name.replace_extension(pathFromUtf8(options.format.empty() ? "png" : options.format));
        if (!taken.insert(output).second)
            throw WrongCall(fmt::format("two of the files would both be written to '{}'", utf8Of(output)));
        jobs.push_back({.input = file, .output = output, .isNamedByUser = false});
    }
    fs::create_directories(target);
    return jobs;
}

RendererChoice rendererNamed(std::string_view name) {
    if (name == "gl") return RendererChoice::Gl;
    return name == "vector" ? RendererChoice::Vector : RendererChoice::Quickest;
}

Motion motionNamed(std::string_view name) {
    if (name == "time") return Motion::Time;
    if (name == "steps") return Motion::Steps;
    return name == "turntable" ? Motion::Turntable : Motion::Automatic;
}

ExportOptions exportOptionsOf(const RenderOptions& options) {
    ExportOptions result;
    if (!options.size.empty()) result.size = parseSize(options.size);
    result.scale = options.scale;
    result.transparent = options.transparent;
    result.embeds = options.embed;
    result.showsAnswers = options.answers;
    result.fixesTheme = !options.theme.empty();
    result.fixesSeed = options.scene.seed.has_value();
    result.replacesOtherScenes = options.force;
    for (const std::string& file : options.files) result.inputs.push_back(pathFromUtf8(file));
    result.framesPerSecond = options.framesPerSecond;
    result.renderer = rendererNamed(options.renderer);
    result.motion = motionNamed(options.motion);
    return result;
}

/// The scene as it was drawn: the chosen frame, with its overrides and its included lines in place.
std::string textToEmbed(const Program& program, const Source& source) {
    const bool isPlain = program.frameCount == 1 && std::ranges::all_of(program.lines, [&](const SourceLine& line) {
                             return line.source.get() == &source;
                         });
    if (isPlain && program.includedFiles.empty()) return source.text;
    std::string text;
    for (const SourceLine& line : program.lines) text += line.statement->text + "\n";
    return text;
}

/// A large mesh takes about as long to load as OpenGL does to start, so the two go side by side.
AnimatedScene evaluated(const Program& program, const RenderOptions& options, const ReadableFiles& readable,
                        bool mayNeedGl, Exporter& exporter) {
    EvaluationOptions evaluation = options.scene.evaluation;
    evaluation.readable = &readable;
    const auto evaluate = [&] { return AnimatedScene(program, evaluation, options.theme); };
    const auto loadsMesh = [](const SourceLine& line) {
        return std::ranges::count(line.statement->valueReferences, "mesh", &Reference::name) > 0;
    };
    if (!mayNeedGl || std::ranges::none_of(program.lines, loadsMesh)) return evaluate();
    std::future<AnimatedScene> animated = std::async(std::launch::async, evaluate);
    if (animated.wait_for(std::chrono::milliseconds(4)) == std::future_status::timeout) exporter.warmUp();
    return animated.get();
}

bool runJob(Job& job, const RenderOptions& options, ExportOptions settings, Exporter& exporter) {
    job.sources = {FileStamp::of(pathFromUtf8(job.input))};
    try {
        const SceneInput input = readSceneInput(job.input, options.scene);
        const Ref<Source>& source = input.source;
        ReadableFiles readable = readableFor(source->folder, options.files, options.allowed);
        allowFilesNamedIn(options.scene.overrides, source->folder, readable);
        const Program program = programOf(source, options.scene, &readable);
        settings.scene = {textToEmbed(program, *source), input.origin};
        settings.sceneFile = input.sceneFile;
        settings.numbersFrames = job.isNamedByUser;
        std::optional<ProgressLine> progress(std::in_place, "evaluating " + source->name);
        const bool isPixels = formatOf(job.output) != Format::Svg && formatOf(job.output) != Format::Pdf;
        AnimatedScene animated =
            evaluated(program, options, readable, isPixels && settings.renderer != RendererChoice::Vector, exporter);
        progress.reset();
        for (const fs::path& file : animated.evaluation().files) job.sources.push_back(FileStamp::of(file));
        if (!animated.evaluation().hasErrors()) printDiagnostics(animated.diagnostics());
        progress.emplace("drawing " + utf8Of(job.output));
        settings.progress = [&](size_t frame, size_t frames) {
            if (frames > 1) progress->setDetail(fmt::format(", frame {} of {}", frame + 1, frames));
            return true;
        };
        exporter.write(animated, job.output, settings);
        progress.reset();
        printDiagnostics(animated.laterWarnings());
        return true;
    } catch (const SceneError& error) {
        printDiagnostics(error.diagnostics);
    } catch (const WouldOverwriteInput& error) {
        throw WrongCall(error.what());
    } catch (const WouldLoseScene& error) {
        fmt::print(stderr, "vecscope: error: {}; choose another name, or add --force\n", error.what());
    } catch (const WrongCall&) {
        throw;
    } catch (const std::runtime_error& error) {
        fmt::print(stderr, "vecscope: error: {}\n", error.what());
    }
    return false;
}

} // namespace

int runRender(const RenderOptions& options) {
    const ExportOptions settings = exportOptionsOf(options);
    if (options.watch && (options.files.empty() || std::ranges::count(options.files, "-") > 0))
        throw WrongCall("--watch needs files to watch");
    std::vector<Job> jobs = jobsOf(options);
    const Format format = formatOf(jobs[0].output).value();
    if (options.embed && !canHoldScene(format)) throw WrongCall("--embed works for PNG and SVG, and for a page");
    if (isPageFormat(format) && (options.transparent || options.scale != 1))
        throw WrongCall("a page has its own background and fits the screen, so it takes no --transparent or --scale");
    const bool hasFrames = jobs[0].isNamedByUser && isNumbered(jobs[0].output);
    if (!options.motion.empty() && format != Format::Gif && format != Format::Webp && !hasFrames)
        throw WrongCall("--animate needs a .gif, a .webp, or a .png with %d in its name");
    Exporter exporter;
    bool succeeded = true;
    for (Job& job : jobs) succeeded = runJob(job, options, settings, exporter) && succeeded;
    if (options.watch) fmt::print(stderr, "watching for changes; Ctrl+C stops\n");
    while (options.watch) {
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        for (Job& job : jobs) {
            if (!std::ranges::all_of(job.sources, &FileStamp::isCurrent) && runJob(job, options, settings, exporter))
                fmt::print(stderr, "wrote {}\n", utf8Of(job.output));
        }
    }
    return succeeded ? exitDone : exitBadInput;
}

} // namespace vecscope
