#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

/// What each program that turns Markdown into a site needs in order to show a figure.
namespace vecscope {

/// GitHub stands for any page that no generator builds, and Mdx for Docusaurus too.
enum class SiteGenerator { GitHub, MkDocs, Sphinx, MdBook, Mdx };
constexpr std::array<std::string_view, 5> siteGeneratorNames{"github", "mkdocs", "sphinx", "mdbook", "mdx"};

struct Site {
    SiteGenerator generator = SiteGenerator::GitHub;
    /// The top folder of the pages that the generator builds, with links resolved. None where no configuration says.
    std::optional<std::filesystem::path> top = {};
};

/// By the page's ending, or by the nearest configuration file above it within its repository.
[[nodiscard]] Site siteOf(const std::filesystem::path& page);

/// The NAME in the files of the figure with this name.
[[nodiscard]] std::string fileNameFor(SiteGenerator generator, std::string_view name);

/// "figures/NAME.THEME.svg", from the page's folder. The theme "auto" holds both the light and the dark picture.
[[nodiscard]] std::string figureFile(std::string_view name, std::string_view theme);

/// Whether the generator's sites turn dark for readers who want that, and so show the figure with both themes.
[[nodiscard]] bool showsAutoTheme(SiteGenerator generator);

/// The lines that show a figure under its fence.
[[nodiscard]] std::vector<std::string> pictureLines(SiteGenerator generator, std::string_view name,
                                                    std::string_view alt);

/// The figure that such lines show, whichever generator they were written for and however a formatter has broken
/// them since; empty for any other text.
[[nodiscard]] std::string figureShownBy(std::string_view markup);

/// The script that makes a figure live, from the page's folder.
[[nodiscard]] std::string liveFile(std::string_view name);

/// The player that all of a site's figures share, from a page that lies `depth` folders below the site's top.
[[nodiscard]] std::string sitePlayerLink(size_t depth);

/// MDX reads HTML as JSX, which has no attributes that run a script.
[[nodiscard]] constexpr bool canBeLive(SiteGenerator generator) { return generator != SiteGenerator::Mdx; }

/// The line under a picture that makes it live in a built site.
[[nodiscard]] std::string liveLine(std::string_view name, size_t depth);
[[nodiscard]] bool isLiveLine(std::string_view markup);

} // namespace vecscope
