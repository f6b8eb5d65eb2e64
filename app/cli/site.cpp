// `vecscope site`: a folder of lessons as a static site. All of it is made in memory first, so that a lesson with an
// error leaves the site as it was.
#include "base/unicode.hpp"
#include "cli/progress.hpp"
#include "cli/scene_input.hpp"
#include "export/exporter.hpp"
#include "export/page/page.hpp"
#include "export/site/site_folder.hpp"
#include "export/site/site_pages.hpp"
#include "system/paths.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vecscope {
namespace {

/// Relative to the folder, and in the site's order. A name that starts with _ or a dot is no lesson and holds none.
std::vector<std::filesystem::path> lessonFilesIn(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files;
    for (auto entry = std::filesystem::recursive_directory_iterator(folder); entry != end(entry); ++entry) {
        const std::string name = utf8Of(entry->path().filename());
        if (name.starts_with('_') || name.starts_with('.')) entry.disable_recursion_pending();
        else if (entry->is_regular_file() && lowercase(name).ends_with(".scene"))
            files.push_back(entry->path().lexically_relative(folder));
    }
    std::ranges::sort(files, comesBeforeInSite);
    return files;
}

class SiteMaker {
public:
    explicit SiteMaker(const SiteOptions& options) : options_(options), folder_(pathFromUtf8(options.folder)) {
        title_ = options.title ? printable(*options.title) : titleFromName(destinationOf(folder_).filename());
    }

    /// None if a lesson has an error, which has then been printed.
    std::optional<SiteFiles> make() {
        const std::vector<std::filesystem::path> sources = lessonFilesIn(folder_);
        if (sources.empty()) throw FileError(fmt::format("'{}' holds no .scene file", options_.folder));
        add(pathFromUtf8(sitePlayerName), sitePlayerScript(exporter_.typesetter().fonts()));
        // A page names its neighbours, so the titles come first.
        if (!forEach(sources, &SiteMaker::addToIndex)) return std::nullopt;
        add(pathFromUtf8(siteIndexName), siteIndexOf(lessons_, title_));
        if (!forEach(sources, &SiteMaker::addPage)) return std::nullopt;
        return std::move(files_);
    }

    [[nodiscard]] size_t lessonCount() const { return lessons_.size(); }

private:
    struct Job {
        size_t index = 0;
        std::filesystem::path source;
        Program program;
        EvaluationOptions evaluation;
    };

    bool forEach(std::span<const std::filesystem::path> sources, void (SiteMaker::*work)(const Job&)) {
        bool succeeded = true;
        for (size_t index = 0; index < sources.size(); ++index) {
            const std::string file = utf8Of(folder_ / sources[index]);
            try {
                const Ref<Source> source = readScene(file, {});
                const ReadableFiles readable =
                    readableFor(source->folder, std::array{options_.folder}, options_.allowed);
                (this->*work)({index, sources[index], programOf(source, {}, &readable), {.readable = &readable}});
                continue;
            } catch (const SceneError& error) {
                printDiagnostics(error.diagnostics);
            } catch (const std::runtime_error& error) {
                fmt::print(stderr, "vecscope: error: {}: {}\n", file, error.what());
            }
            succeeded = false;
        }
        return succeeded;
    }

    void add(const std::filesystem::path& path, std::string bytes) {
        if (!files_.emplace(path, std::move(bytes)).second)
            throw FileError(fmt::format("the site already has a file '{}'; rename the lesson", utf8Of(path)));
    }

    void addToIndex(const Job& job) {
        AnimatedScene animated(job.program, job.evaluation, options_.theme);
        if (animated.evaluation().hasErrors()) throw SceneError{animated.diagnostics()};
        printDiagnostics(animated.diagnostics());
        const ProgressLine progress("drawing " + utf8Of(job.source));
        const Drawing drawing = animated.draw({}, {});
        const std::filesystem::path stem = std::filesystem::path(job.source).replace_extension();
        const SiteLesson lesson{.stem = stem,
                                .title = drawing.title.empty() ? titleFromName(stem.filename()) : drawing.title,
                                .steps = animated.evaluation().lastStep,
                                .tasks = drawing.tasks.size()};
        lessons_.push_back(lesson);

        // The step of a closing task is often bare, and the one before it shows what the lesson is about.
        EvaluationOptions moment = job.evaluation;
        if (drawing.showsTask() && lesson.steps > 1) moment.step = lesson.steps - 1;
        AnimatedScene pictured(job.program, moment, options_.theme);
        ExportOptions picture{.size = glm::ivec2(thumbnailWidthPx, thumbnailHeightPx)};
        picture.isBare = true;
        add(lesson.thumbnail(), exporter_.bytesOf(pictured, Format::Png, picture));
    }

    void addPage(const Job& job) {
        const SiteLesson& lesson = lessons_[job.index];
        const ProgressLine progress("writing " + utf8Of(lesson.page()));
        AnimatedScene animated(job.program, job.evaluation, options_.theme);
        ExportOptions page;
        page.fixesTheme = !options_.theme.empty();
        page.playerUrl = urlFrom(lesson, pathFromUtf8(sitePlayerName));
        page.navigation = navigationOf(lessons_, job.index, title_);
        add(lesson.page(), exporter_.bytesOf(animated, Format::Html, page));
    }

    const SiteOptions& options_;
    std::filesystem::path folder_;
    std::string title_;
    Exporter exporter_;
    std::vector<SiteLesson> lessons_;
    SiteFiles files_;
};

} // namespace

int runSite(const SiteOptions& options) {
    SiteMaker maker(options);
    const std::optional<SiteFiles> files = maker.make();
    if (!files) return exitBadInput;
    const std::filesystem::path output = pathFromUtf8(options.output);
    writeSite(output, *files);
    fmt::print("{} lesson{}; open {}\n", maker.lessonCount(), maker.lessonCount() == 1 ? "" : "s",
               utf8Of(output / pathFromUtf8(siteIndexName)));
    return exitDone;
}

} // namespace vecscope
