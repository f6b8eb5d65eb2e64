#include "base/unicode.hpp"
#include "cli/scene_input.hpp"
#include "export/exporter.hpp"
#include "export/formats/svg.hpp"
#include "export/open_scene.hpp"
#include "export/page/page.hpp"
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

/// In the order of their names, and without hidden folders or those of npm.
std::set<fs::path> pagesBelow(const fs::path& folder) {
    std::set<fs::path> pages;
    for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::end(entry); ++entry) {
        const std::string name = lowercase(utf8Of(entry->path().filename()));
        if (name.starts_with('.') || name == "node_modules") entry.disable_recursion_pending();
        else if (isMarkdownPage(*entry)) pages.insert(entry->path());
    }
    return pages;
}

struct FoundPage {
    fs::path path;
    fs::path givenFolder; ///< The folder of the command line in which it was found, or else its own.
};

std::vector<FoundPage> pagesIn(const std::vector<std::string>& paths) {
    std::vector<FoundPage> pages;
    std::set<fs::path> seen;
    for (const std::string& text : paths) {
        const fs::path given = pathFromUtf8(text);
        const bool isFolder = fs::is_directory(given);
        for (const fs::path& page : isFolder ? pagesBelow(given) : std::set{given}) {
            if (seen.insert(destinationOf(page)).second)
                pages.push_back({page, isFolder ? given : absolutePath(given).parent_path()});
        }
    }
    return pages;
}

/// How many folders lie between the site's top and the page. Where no configuration names the top, the folder that the
/// user gave is taken for it.
size_t depthInSite(const FoundPage& page) {
    const fs::path top = siteOf(page.path).top.value_or(destinationOf(page.givenFolder));
    const fs::path steps = destinationOf(absolutePath(page.path).parent_path()).lexically_relative(top);
    return static_cast<size_t>(std::ranges::count_if(steps, [](const fs::path& step) { return step != "."; }));
}

class DocsRun {
public:
    explicit DocsRun(const DocsOptions& options) : options_(options) {}

    /// Nothing of a page is written until all of it has rendered.
    bool update(const FoundPage& found) {
        const fs::path& path = found.path;
        try {
            const ReadableFiles readable = readableFor(path.parent_path(), options_.paths, options_.allowed);
            // A page that was found in a folder may be a link to any file.
            readable.require(path);
            const std::string text = readTextFile(path);
            const bool isLive = options_.live && canBeLive(generatorOf(path));
            const auto liveDepth = isLive ? std::optional(depthInSite(found)) : std::nullopt;
            const FigurePage page = readFigurePage(text, generatorOf(path), liveDepth);
            if (options_.live && !isLive && !page.blocks.empty())
                fmt::print(stderr, "{}: warning: the figures of an MDX page stay pictures\n", utf8Of(path));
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
                hasWrongText = !render(path, block, readable, isLive, outputs) || hasWrongText;
            }
            if (liveDepth && !page.blocks.empty()) addPlayer(path, *liveDepth, page.blocks[0], outputs);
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
                                                  : siteOf(page).generator;
    }

    /// Of every page in the folder, whether or not this run was given it: they all share the folder figures.
    const NameUses& namesBeside(const fs::path& page, const ReadableFiles& readable) {
        const fs::path folder = page.has_parent_path() ? page.parent_path() : ".";
        const auto [known, isNew] = names_.try_emplace(destinationOf(folder));
        if (!isNew) return known->second;
        std::set<fs::path> pages;
        for (const std::string& given : options_.paths) pages.insert(pathFromUtf8(given));
        std::erase_if(pages, [&](const fs::path& given) {
            return !isSameFile(absolutePath(given).parent_path(), folder) || fs::is_directory(given);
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

    /// Where a file of the block goes, given its name from the page's folder.
    static fs::path outputPath(const fs::path& page, const FigureBlock& block, std::string_view name) {
        fs::path figure = page.parent_path() / pathFromUtf8(name);
        if (isLink(figure) || isLink(figure.parent_path()))
            throw PageError{
                block.line,
                fmt::format("'{}' is reached through a link, which may point outside the folder", utf8Of(figure))};
        if (holdsAnotherScene(figure, block.scene, {}))
            throw PageError{block.line, fmt::format("'{}' holds another scene, which would be lost: move it, or give "
                                                    "this figure another name",
                                                    utf8Of(figure))};
        return figure;
    }

    /// Adds the player that the site's pages share, unless an earlier page has.
    void addPlayer(const fs::path& page, size_t depth, const FigureBlock& block, Outputs& outputs) {
        const fs::path player = outputPath(page, block, sitePlayerLink(depth));
        if (!players_.contains(destinationOf(player)))
            outputs.emplace_back(player, sitePlayerScript(exporter_.typesetter().fonts()));
        players_.insert(destinationOf(player));
    }

    /// Adds the block's figures to the outputs. False if one of its texts cannot be set as it was written.
    bool render(const fs::path& page, const FigureBlock& block, const ReadableFiles& readable, bool isLive,
                Outputs& outputs) {
        // Blank lines stand for the page above, so that messages give the page's own line numbers.
        const auto source =
            share(Source{utf8Of(page), std::string(block.line, '\n') + block.scene, page.parent_path()});
        const Program program = programOf(source, {}, &readable);
        AnimatedScene light(program, {.readable = &readable}, "light");
        AnimatedScene dark(program, {.readable = &readable}, "dark");
        if (!light.evaluation().hasErrors()) printDiagnostics(light.diagnostics());
        const std::string lightSvg = exporter_.bytesOf(light, Format::Svg, {});
        const std::string darkSvg = exporter_.bytesOf(dark, Format::Svg, {});
        outputs.emplace_back(outputPath(page, block, figureFile(block.name, "light")), lightSvg);
        outputs.emplace_back(outputPath(page, block, figureFile(block.name, "dark")), darkSvg);
        if (showsAutoTheme(generatorOf(page)))
            outputs.emplace_back(outputPath(page, block, figureFile(block.name, "auto")),
                                 svgForBothThemes(lightSvg, darkSvg, light.draw({}, {}).size));
        if (isLive)
            outputs.emplace_back(outputPath(page, block, liveFile(block.name)),
                                 liveScriptOf(program, readable, page, block));
        printDiagnostics(light.laterWarnings());
        return !light.hasWrongText();
    }

    std::string liveScriptOf(const Program& program, const ReadableFiles& readable, const fs::path& page,
                             const FigureBlock& block) {
        // The live figure has the theme of the picture that it replaces.
        const SiteGenerator generator = generatorOf(page);
        const bool isAlwaysLight = generator != SiteGenerator::GitHub && !showsAutoTheme(generator);
        AnimatedScene animated(program, {.readable = &readable}, isAlwaysLight ? "light" : "");
        LiveFigure figure = liveFigureOf(animated, {.fixesTheme = isAlwaysLight}, exporter_.typesetter());
        // The blank lines that stand for the page above would change the script with each edit of the page.
        figure.scene.text.erase(0, figure.scene.text.find_first_not_of('\n'));
        return siteFigureScript(figure, block.alt, exporter_.typesetter().fonts());
    }

    [[nodiscard]] bool bringUpToDate(const fs::path& path, const std::string& bytes) const {
        const bool exists = fs::exists(path);
        std::string present = exists ? readFile(path) : "";
        // Git may have given a figure Windows line ends.
        if (path.extension() == ".svg" || path.extension() == ".js") std::erase(present, '\r');
        if (exists && present == bytes) return true;
        if (options_.check) {
            fmt::print(stderr, "{}: error: this is {}; run vecscope docs{}\n", utf8Of(path),
                       exists ? "stale" : "missing", options_.live ? " --live" : "");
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
    std::set<fs::path> players_;
};

} // namespace

int runDocs(const DocsOptions& options) {
    DocsRun run(options);
    bool succeeded = true;
    for (const FoundPage& page : pagesIn(options.paths)) succeeded = run.update(page) && succeeded;
    return succeeded ? exitDone : exitBadInput;
}

} // namespace vecscope
