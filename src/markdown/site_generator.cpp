#include "markdown/site_generator.hpp"

#include "base/unicode.hpp"
#include "import/readable_files.hpp"
#include "system/paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace vecscope {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view liveLineOpening = R"(<span hidden class="vecscope-live">)";

bool hasOneOf(const fs::path& folder, std::initializer_list<const char*> names) {
    std::error_code ignored;
    return std::ranges::any_of(names, [&](const char* name) { return fs::is_regular_file(folder / name, ignored); });
}

/// As character references, which Python-Markdown reads too, though it lacks most of CommonMark's escapes.
std::string escapedInMarkdown(std::string_view text) {
    const std::string clean = printable(text);
    std::string result;
    for (size_t at = 0; at < clean.size(); ++at) {
        const char c = clean[at];
        const char next = clean[at + 1];
        // ":word" is a directive in Docusaurus, and mdBook makes a dash of "--".
        const bool isMarkup = std::string_view("\\`*_[]<>&{}$~|\"").find(c) != std::string_view::npos ||
                              (c == ':' && next != ' ') || (c == '-' && next == '-');
        result += isMarkup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
    }
    return result;
}

/// The NAME of the last "figures/NAME.THEME.svg" in the text; empty if there is none.
std::string figureNamedIn(std::string_view text, std::string_view theme) {
    constexpr std::string_view folder = "figures/";
    const size_t end = text.rfind(fmt::format(".{}.svg", theme));
    const size_t begin = end != std::string_view::npos ? text.substr(0, end).rfind(folder) : end;
    if (begin == std::string_view::npos) return {};
    return std::string(text.substr(begin + folder.size(), end - begin - folder.size()));
}

} // namespace

Site siteOf(const fs::path& page) {
    if (lowercase(utf8Of(page.extension())) == ".mdx") return {SiteGenerator::Mdx};
    const fs::path own = destinationOf(absolutePath(page).parent_path());
    const fs::path repository = repositoryOf(own).value_or(own.root_path());
    std::optional<fs::path> book;  // The highest folder so far that has a table of contents.
    std::optional<fs::path> below; // The folder that the search has just come from.
    for (fs::path folder = own;; below = std::exchange(folder, folder.parent_path())) {
        if (hasOneOf(folder, {"SUMMARY.md"})) book = folder;
        if (book && hasOneOf(folder, {"book.toml"})) return {SiteGenerator::MdBook, book};
        if (hasOneOf(folder, {"conf.py"})) return {SiteGenerator::Sphinx, folder};
        // These two keep their pages in folders below the configuration, so a README beside it is GitHub's.
        if (below && hasOneOf(folder, {"mkdocs.yml", "mkdocs.yaml"})) return {SiteGenerator::MkDocs, below};
        if (below && hasOneOf(folder, {"docusaurus.config.js", "docusaurus.config.mjs", "docusaurus.config.cjs",
                                       "docusaurus.config.ts", "docusaurus.config.mts", "docusaurus.config.cts"}))
            return {SiteGenerator::Mdx, below};
        if (folder == repository) return {SiteGenerator::GitHub};
    }
}

std::string fileNameFor(SiteGenerator generator, std::string_view name) {
    // MyST escapes any letter beyond ASCII as in a URL, and then looks for a file with the escapes in its name.
    std::string result;
    for (size_t at = 0; at < name.size();) {
        const char32_t c = nextCharacter(name, at);
        result += c < 0x80 || generator != SiteGenerator::Sphinx ? encoded(c)
                                                                 : fmt::format("u{:04x}", static_cast<unsigned>(c));
    }
    return result;
}

std::string figureFile(std::string_view name, std::string_view theme) {
    return fmt::format("figures/{}.{}.svg", name, theme);
}

bool showsAutoTheme(SiteGenerator generator) {
    return generator == SiteGenerator::MdBook || generator == SiteGenerator::Mdx;
}

std::vector<std::string> pictureLines(SiteGenerator generator, std::string_view name, std::string_view alt) {
    // A generator moves its pages, and mends the paths of Markdown's own images but not those within HTML.
    if (generator != SiteGenerator::GitHub)
        return {fmt::format("![{}]({}{})", escapedInMarkdown(alt), generator == SiteGenerator::Mdx ? "./" : "",
                            figureFile(name, showsAutoTheme(generator) ? "auto" : "light"))};
    return {"<picture>",
            fmt::format(R"x(  <source media="(prefers-color-scheme: dark)" srcset="{}">)x", figureFile(name, "dark")),
            fmt::format(R"(  <img alt="{}" src="{}">)", escapedMarkup(alt), figureFile(name, "light")), "</picture>"};
}

std::string figureShownBy(std::string_view markup) {
    if (markup.starts_with("<picture>") && markup.ends_with("</picture>")) {
        const std::string name = figureNamedIn(markup, "light");
        const auto shows = [&](std::string_view theme) {
            return markup.find(fmt::format("=\"{}\"", figureFile(name, theme))) != std::string_view::npos;
        };
        const bool hasOnlyOurTags = std::ranges::count(markup, '<') == 4;
        return hasOnlyOurTags && shows("light") && shows("dark") ? name : "";
    }
    if (!markup.starts_with("![") || markup.find("](") == std::string_view::npos) return {};
    const std::string_view target = markup.substr(markup.find("](") + 1);
    for (const std::string_view theme : {"light", "auto"}) {
        const std::string name = figureNamedIn(target, theme);
        const std::string file = figureFile(name, theme);
        if (target == "(" + file + ")" || target == "(./" + file + ")") return name;
    }
    return {};
}

std::string liveFile(std::string_view name) { return fmt::format("figures/{}.live.js", name); }

std::string sitePlayerLink(size_t depth) {
    std::string link;
    for (size_t level = 0; level < depth; ++level) link += "../";
    return link + "figures/vecscope-player.js";
}

// The line must work with no plugin in every generator, and show nothing on GitHub. A generator copies the files that
// Markdown's own links name, and mends their paths when it moves a page, so two empty links carry the scripts'
// addresses. GitHub would print a script element as text, but it drops an event attribute without a trace; so the first
// script is started by an image that holds no picture, and fails at once with no request.
std::string liveLine(std::string_view name, size_t depth) {
    return fmt::format(R"x({}[]({})[]({})<img alt="" src="data:," onerror="this.parentNode.append()x"
                       R"x(Object.assign(document.createElement('script'), )x"
                       R"x({{src: this.parentNode.querySelector('a').href}}))"></span>)x",
                       liveLineOpening, liveFile(name), sitePlayerLink(depth));
}

bool isLiveLine(std::string_view markup) { return markup.starts_with(liveLineOpening) && markup.ends_with("</span>"); }

} // namespace vecscope
