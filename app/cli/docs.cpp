#include "cli/scene_input.hpp"
#include "document/atomic_file.hpp"
#include "export/exporter.hpp"
#include "export/markdown.hpp"
#include "language/unicode.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace vecscope {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> pagesIn(const std::vector<std::string>& paths) {
    std::vector<fs::path> pages;
    std::set<fs::path> seen;
    for (const fs::path path : paths) {
        std::set<fs::path> found{path};
        if (fs::is_directory(path)) found.clear();
        for (auto entry = fs::is_directory(path) ? fs::recursive_directory_iterator(path)
                                                 : fs::recursive_directory_iterator();
             entry != fs::end(entry); ++entry) {
            const std::string name = lowercase(entry->path().filename().string());
            if (name.starts_with('.') || name == "node_modules") entry.disable_recursion_pending();
            else if (entry->is_regular_file() && (name.ends_with(".md") || name.ends_with(".markdown")))
                found.insert(entry->path());
        }
        std::ranges::copy_if(found, std::back_inserter(pages),
                             [&](const fs::path& page) { return seen.insert(fs::weakly_canonical(page)).second; });
    }
    return pages;
}

class DocsRun {
public:
    explicit DocsRun(bool check) : check_(check) {}

    /// Nothing of a page is written until all of it has rendered.
    bool update(const fs::path& page) {
        try {
            const std::string text = readTextFile(page);
            std::vector<std::pair<fs::path, std::string>> outputs;
            std::vector<Edit> edits;
            for (const FigureBlock& block : figureBlocksOf(text)) {
                for (const std::string_view theme : {"light", "dark"}) {
                    const fs::path figure = claim(page, block, theme);
                    outputs.emplace_back(figure, render(page, block, theme));
                }
                edits.push_back(block.picture);
            }
            outputs.emplace_back(page, applied(text, edits));
            return std::ranges::count_if(
                       outputs, [&](const auto& output) { return !bringUpToDate(output.first, output.second); }) == 0;
        } catch (const PageError& error) {
            fmt::print(stderr, "{}:{}:1: error: {}\n", page.string(), error.line, error.message);
        } catch (const SceneError& error) {
            printDiagnostics(error.diagnostics);
        } catch (const std::runtime_error& error) {
            fmt::print(stderr, "vecscope: error: {}\n", error.what());
        }
        return false;
    }

private:
    fs::path claim(const fs::path& page, const FigureBlock& block, std::string_view theme) {
        fs::path figure = page.parent_path() / "figures" / fmt::format("{}.{}.svg", block.name, theme);
        if (fs::is_symlink(figure) || fs::is_symlink(figure.parent_path()))
            throw PageError{
                block.line,
                fmt::format("'{}' is reached through a link, which may point outside the folder", figure.string())};
        // Names that differ only in case are one file on Windows and macOS.
        const auto [owner, isNew] = owners_.try_emplace(lowercase(fs::weakly_canonical(fs::absolute(figure)).string()),
                                                        fmt::format("{}:{}", page.string(), block.line));
        if (!isNew)
            throw PageError{block.line, fmt::format("the name '{}' is already used at {}", block.name, owner->second)};
        return figure;
    }

    std::string render(const fs::path& page, const FigureBlock& block, std::string_view theme) {
        // Blank lines stand for the page above, so that messages give the page's own line numbers.
        const auto source =
            share(Source{page.string(), std::string(block.line, '\n') + block.scene, page.parent_path()});
        Moments moments(programOf(source, {}), {}, std::string(theme));
        if (theme == "light" && !moments.evaluation().hasErrors()) printDiagnostics(moments.diagnostics());
        return exporter_.bytesOf(moments, Format::Svg, {});
    }

    [[nodiscard]] bool bringUpToDate(const fs::path& path, const std::string& bytes) const {
        const bool exists = fs::exists(path);
        std::string present = exists ? readFile(path) : "";
        // Git may have given a figure Windows line ends.
        if (path.extension() == ".svg") std::erase(present, '\r');
        if (exists && present == bytes) return true;
        if (check_) {
            fmt::print(stderr, "{}: error: this is {}; run vecscope docs\n", path.string(),
                       exists ? "stale" : "missing");
            return false;
        }
        if (path.has_parent_path()) fs::create_directories(path.parent_path());
        writeFileAtomically(path, bytes);
        fmt::print("wrote {}\n", path.string());
        return true;
    }

    bool check_;
    Exporter exporter_;
    std::map<std::string, std::string> owners_;
};

} // namespace

int runDocs(const DocsOptions& options) {
    DocsRun run(options.check);
    return std::ranges::count_if(pagesIn(options.paths), [&](const fs::path& page) { return !run.update(page); }) == 0
               ? exitDone
               : exitBadInput;
}

} // namespace vecscope
