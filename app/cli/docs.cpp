#include "base/unicode.hpp"
#include "cli/scene_input.hpp"
#include "export/exporter.hpp"
#include "export/formats/svg.hpp"
#include "export/open_scene.hpp"
#include "markdown/figure_page.hpp"
#include "system/atomic_file.hpp"
#include "system/paths.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace vecscope {
namespace {

namespace fs = std::filesystem;

bool isMarkdownPage(const fs::directory_entry& entry) {
    const std::string name = lowercase(utf8Of(entry.path().filename()));
    std::error_code ignored;
    return !name.starts_with('.') && (name.ends_with(".md") || name.ends_with(".markdown") || name.ends_with(".mdx")) &&
           entry.is_regular_file(ignored);
}

std::vector<fs::path> pagesIn(const std::vector<std::string>& paths) {
    std::vector<fs::path> pages;
    std::set<fs::path> seen;
    for (const fs::path path : paths) {
        std::set<fs::path> found{path};
        if (fs::is_directory(path)) found.clear();
        for (auto entry = fs::is_directory(path) ? fs::recursive_directory_iterator(path)
                                                 : fs::recursive_directory_iterator();
             entry != fs::end(entry); ++entry) {
            const std::string name = lowercase(utf8Of(entry->path().filename()));
            if (name.starts_with('.') || name == "node_modules") entry.disable_recursion_pending();
            else if (isMarkdownPage(*entry)) found.insert(entry->path());
        }
        std::ranges::copy_if(found, std::back_inserter(pages),
                             [&](const fs::path& page) { return seen.insert(fs::weakly_canonical(page)).second; });
    }
    return pages;
}

class DocsRun {
public:
    explicit DocsRun(const DocsOptions& options) : options_(options) {}

    /// Nothing of a page is written until all of it has rendered.
    bool update(const fs::path& path) {
        try {
            const ReadableFiles readable = readableFor(path.parent_path(), options_.paths, options_.allowed);
            // A page that was found in a folder may be a link to any file.
            readable.require(path);
            const std::string text = readTextFile(path);
            const FigurePage page = readFigurePage(text, generatorOf(path));
            for (const size_t line : page.indentedLines)
                fmt::print(stderr,
                           "{}:{}:1: warning: this fence gets no figure: it is indented so far that Markdown "
                           "takes it for a sample of code\n",
                           utf8Of(path), line);
            if (!page.errors.empty()) throw PageError(page.errors[0]);
            Outputs outputs;
            bool hasWrongText = false;
            for (const FigureBlock& block : page.blocks) {
                requireOwnName(path, block, readable);
                hasWrongText = !render(path, block, readable, outputs) || hasWrongText;
            }
            outputs.emplace_back(path, applied(text, page.edits));
            const auto isStale = [&](const auto& output) { return !bringUpToDate(output.first, output.second); };
            if (options_.check && hasWrongText)
                fmt::print(stderr, "{}: error: a text of a figure is not set as it was written\n", utf8Of(path));
            return std::ranges::count_if(outputs, isStale) == 0 && !(options_.check && hasWrongText);
        } catch (const PageError& error) {
            fmt::print(stderr, "{}:{}:1: error: {}\n", utf8Of(path), error.line, error.message);
        } catch (const SceneError& error) {
            printDiagnostics(error.diagnostics);
        } catch (const std::runtime_error& error) {
            fmt::print(stderr, "vecscope: error: {}\n", error.what());
        }
        return false;
    }

private:
    using Outputs = std::vector<std::pair<fs::path, std::string>>;
    struct NameUse {
        fs::path page;
        size_t line = 0;
    };
    /// By the name in lower case, since names that differ only in case are one file on Windows and macOS.
    using NameUses = std::multimap<std::string, NameUse>;

    [[nodiscard]] SiteGenerator generatorOf(const fs::path& page) const {
        const auto chosen = std::ranges::find(siteGeneratorNames, options_.generator);
        return chosen != siteGeneratorNames.end() ? static_cast<SiteGenerator>(chosen - siteGeneratorNames.begin())
                                                  : siteGeneratorOf(page);
    }

    /// Of every page in the folder, whether or not this run was given it: they all share the folder figures.
    const NameUses& namesBeside(const fs::path& page, const ReadableFiles& readable) {
        const fs::path folder = page.has_parent_path() ? page.parent_path() : ".";
        const auto [known, isNew] = names_.try_emplace(fs::canonical(folder));
        if (!isNew) return known->second;
        std::set<fs::path> pages(options_.paths.begin(), options_.paths.end());
        std::erase_if(pages, [&](const fs::path& given) {
            return !isSameFile(fs::absolute(given).parent_path(), folder) || fs::is_directory(given);
        });
        for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
            if (isMarkdownPage(entry) && readable.allows(entry))
                pages.insert(page.parent_path() / entry.path().filename());
        }
        for (const fs::path& other : pages) {
            if (!fs::exists(other)) continue;
            for (const FigureBlock& block : readFigurePage(readFile(other), generatorOf(other)).blocks)
                known->second.emplace(lowercase(block.name), NameUse{other, block.line});
        }
        return known->second;
    }

    void requireOwnName(const fs::path& page, const FigureBlock& block, const ReadableFiles& readable) {
        const auto [first, end] = namesBeside(page, readable).equal_range(lowercase(block.name));
        for (auto use = first; use != end; ++use) {
            if (!isSameFile(use->second.page, page) || use->second.line < block.line)
                throw PageError{block.line, fmt::format("the name '{}' is also used at {}:{}", block.name,
                                                        utf8Of(use->second.page), use->second.line)};
        }
    }

    static fs::path figurePath(const fs::path& page, const FigureBlock& block, std::string_view theme) {
        fs::path figure = page.parent_path() / figureFile(block.name, theme);
        if (fs::is_symlink(figure) || fs::is_symlink(figure.parent_path()))
            throw PageError{
                block.line,
                fmt::format("'{}' is reached through a link, which may point outside the folder", utf8Of(figure))};
        if (holdsAnotherScene(figure, block.scene, {}))
            throw PageError{block.line, fmt::format("'{}' holds another scene, which would be lost: move it, or give "
                                                    "this figure another name",
                                                    utf8Of(figure))};
        return figure;
    }

    /// Adds the block's figures to the outputs. False if one of its texts cannot be set as it was written.
    bool render(const fs::path& page, const FigureBlock& block, const ReadableFiles& readable, Outputs& outputs) {
        // Blank lines stand for the page above, so that messages give the page's own line numbers.
        const auto source =
            share(Source{utf8Of(page), std::string(block.line, '\n') + block.scene, page.parent_path()});
        const Program program = programOf(source, {}, &readable);
        AnimatedScene light(program, {.readable = &readable}, "light");
        AnimatedScene dark(program, {.readable = &readable}, "dark");
        if (!light.evaluation().hasErrors()) printDiagnostics(light.diagnostics());
        const std::string lightSvg = exporter_.bytesOf(light, Format::Svg, {});
        const std::string darkSvg = exporter_.bytesOf(dark, Format::Svg, {});
        outputs.emplace_back(figurePath(page, block, "light"), lightSvg);
        outputs.emplace_back(figurePath(page, block, "dark"), darkSvg);
        if (showsAutoTheme(generatorOf(page)))
            outputs.emplace_back(figurePath(page, block, "auto"),
                                 svgForBothThemes(lightSvg, darkSvg, light.draw({}, {}).size));
        printDiagnostics(light.laterWarnings());
        return !light.hasWrongText();
    }

    [[nodiscard]] bool bringUpToDate(const fs::path& path, const std::string& bytes) const {
        const bool exists = fs::exists(path);
        std::string present = exists ? readFile(path) : "";
        // Git may have given a figure Windows line ends.
        if (path.extension() == ".svg") std::erase(present, '\r');
        if (exists && present == bytes) return true;
        if (options_.check) {
            fmt::print(stderr, "{}: error: this is {}; run vecscope docs\n", utf8Of(path),
                       exists ? "stale" : "missing");
            return false;
        }
        if (path.has_parent_path()) fs::create_directories(path.parent_path());
        writeFileAtomically(path, bytes);
        fmt::print("wrote {}\n", utf8Of(path));
        return true;
    }

    const DocsOptions& options_;
    Exporter exporter_;
    std::map<fs::path, NameUses> names_; ///< By folder.
};

} // namespace

int runDocs(const DocsOptions& options) {
    DocsRun run(options);
    return std::ranges::count_if(pagesIn(options.paths), [&](const fs::path& page) { return !run.update(page); }) == 0
               ? exitDone
               : exitBadInput;
}

} // namespace vecscope
