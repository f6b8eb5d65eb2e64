#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

/// The index of a site of lessons, and the links between its pages. All links are relative, so that the site works from
/// any folder of any host, and from a disk.
namespace vecscope {

constexpr std::string_view siteIndexName = "index.html";
constexpr std::string_view sitePlayerName = "vecscope-player.js";
constexpr int thumbnailWidthPx = 520;
constexpr int thumbnailHeightPx = 325;

struct SiteLesson {
    std::filesystem::path
        stem;          ///< Within the site, and without an ending: "algebra/01-span". Its folder is its course.
    std::string title; ///< Markup, as a figure's title is.
    int steps = 0;
    size_t tasks = 0;

    [[nodiscard]] std::filesystem::path page() const { return std::filesystem::path(stem) += ".html"; }
    [[nodiscard]] std::filesystem::path thumbnail() const { return std::filesystem::path(stem) += ".png"; }
};

/// "Linear algebra" for "02-linear_algebra".
[[nodiscard]] std::string titleFromName(const std::filesystem::path& name);

/// The order of a site: by course and then by name, with 2 before 10. The lessons of the top folder come first.
[[nodiscard]] bool comesBeforeInSite(const std::filesystem::path& a, const std::filesystem::path& b);

/// From a lesson's page to a file of the site.
[[nodiscard]] std::string urlFrom(const SiteLesson& lesson, const std::filesystem::path& file);

/// The links to the index, and to the lessons before and after this one in its course.
[[nodiscard]] std::string navigationOf(std::span<const SiteLesson> lessons, size_t index, std::string_view siteTitle);

/// The title is plain text.
[[nodiscard]] std::string siteIndexOf(std::span<const SiteLesson> lessons, std::string_view siteTitle);

} // namespace vecscope
