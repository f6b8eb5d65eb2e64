#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

/// What each program that turns Markdown into a site needs in order to show a figure.
namespace vecscope {

/// GitHub stands for any page that no generator builds, and Mdx for Docusaurus too.
enum class SiteGenerator { GitHub, MkDocs, Sphinx, MdBook, Mdx };
constexpr std::array<std::string_view, 5> siteGeneratorNames{"github", "mkdocs", "sphinx", "mdbook", "mdx"};

/// By the page's ending, or by the nearest configuration file above it within its repository.
[[nodiscard]] SiteGenerator siteGeneratorOf(const std::filesystem::path& page);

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

} // namespace vecscope
