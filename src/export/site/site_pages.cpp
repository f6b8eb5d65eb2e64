#include "export/site/site_pages.hpp"

#include "base/embedded.hpp"
#include "base/unicode.hpp"
#include "system/paths.hpp"
#include "text/markup.hpp"
#include "text/mathml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <tuple>

namespace vecscope {

std::span<const EmbeddedFile> embeddedSiteStyles();

namespace {

std::string siteUrlOf(const std::filesystem::path& relative) {
    std::string url;
    for (const char c : utf8Of(relative)) {
        const auto byte = static_cast<unsigned char>(c);
        const bool isPlain = byte < 128 && (std::isalnum(byte) != 0 || c == '-' || c == '_' || c == '.' || c == '/');
        url += isPlain ? std::string(1, c) : fmt::format("%{:02X}", byte);
    }
    return url;
}

/// With each run of digits made equally long, so that texts sort as their numbers do.
std::string siteSortKeyOf(const std::filesystem::path& path) {
    constexpr std::string_view digits = "0123456789";
    const std::string name = lowercase(utf8Of(path));
    std::string key;
    for (size_t at = 0; at < name.size();) {
        const size_t end = std::min(name.find_first_not_of(digits, at), name.size());
        key += end > at ? fmt::format("{:0>20}", name.substr(at, end - at)) : name.substr(at, 1);
        at = std::max(end, at + 1);
    }
    return key;
}

std::string courseTitleOf(const std::filesystem::path& folder) {
    std::string title;
    for (const std::filesystem::path& part : folder) title += (title.empty() ? "" : ": ") + titleFromName(part);
    return title;
}

std::string lessonCardOf(const SiteLesson& lesson, size_t number) {
    std::string facts;
    if (lesson.steps > 1) facts = fmt::format("{} steps", lesson.steps);
    if (lesson.tasks > 0)
        facts += fmt::format("{}{} task{}", facts.empty() ? "" : " · ", lesson.tasks, lesson.tasks > 1 ? "s" : "");
    return fmt::format(R"(<li><a href="{}"><img src="{}" alt="" width="{}" height="{}" loading="lazy">)"
                       "<span><b>{}. {}</b> <small>{}</small></span></a></li>\n",
                       siteUrlOf(lesson.page()), siteUrlOf(lesson.thumbnail()), thumbnailWidthPx, thumbnailHeightPx,
                       number, mathMlOf(lesson.title), facts);
}

} // namespace

std::string titleFromName(const std::filesystem::path& name) {
    std::string title = printable(utf8Of(name));
    const size_t afterNumber = title.find_first_not_of("0123456789");
    // "01-span" has a number for its order, but "3d" has not.
    if (afterNumber > 0 && afterNumber < title.size() - 1 && title.find_first_of("-_. ", afterNumber) == afterNumber)
        title.erase(0, afterNumber + 1);
    for (const char* joint : {"-", "_"}) replaceAll(title, joint, " ");
    title = std::string(trimmed(title));
    if (!title.empty() && title[0] >= 'a' && title[0] <= 'z') title[0] = static_cast<char>(title[0] - 'a' + 'A');
    return title.empty() ? "Lessons" : title;
}

bool comesBeforeInSite(const std::filesystem::path& a, const std::filesystem::path& b) {
    const auto keyOf = [](const std::filesystem::path& path) {
        return std::tuple(siteSortKeyOf(path.parent_path()), path.parent_path(), siteSortKeyOf(path.stem()), path);
    };
    return keyOf(a) < keyOf(b);
}

std::string urlFrom(const SiteLesson& lesson, const std::filesystem::path& file) {
    const std::filesystem::path course = lesson.stem.parent_path();
    return siteUrlOf(course.empty() ? file : file.lexically_relative(course));
}

std::string navigationOf(std::span<const SiteLesson> lessons, size_t index, std::string_view siteTitle) {
    const SiteLesson& lesson = lessons[index];
    const auto linkTo = [&](size_t other, std::string_view relation, std::string_view words) -> std::string {
        if (other >= lessons.size() || lessons[other].stem.parent_path() != lesson.stem.parent_path())
            return "<span></span>";
        return fmt::format(R"(<a rel="{}" href="{}" title="{}">{}</a>)", relation,
                           urlFrom(lesson, lessons[other].page()), escapedMarkup(plainMarkup(lessons[other].title)),
                           words);
    };
    return fmt::format("<nav class=\"vs-site\" aria-label=\"Lessons\">{}<a href=\"{}\">{}</a>{}</nav>\n",
                       linkTo(index > 0 ? index - 1 : lessons.size(), "prev", "‹ Previous lesson"),
                       urlFrom(lesson, pathFromUtf8(siteIndexName)), escapedMarkup(siteTitle),
                       linkTo(index + 1, "next", "Next lesson ›"));
}

std::string siteIndexOf(std::span<const SiteLesson> lessons, std::string_view siteTitle) {
    std::string contents;
    std::string courses;
    size_t courseCount = 0;
    for (size_t first = 0, end = 0; first < lessons.size(); first = end) {
        const std::filesystem::path course = lessons[first].stem.parent_path();
        if (!course.empty()) {
            const std::string title = escapedMarkup(courseTitleOf(course));
            contents += fmt::format(R"(<a href="#course-{}">{}</a>)", ++courseCount, title);
            courses += fmt::format("<h2 id=\"course-{}\">{}</h2>\n", courseCount, title);
        }
        courses += "<ol>\n";
        for (; end < lessons.size() && lessons[end].stem.parent_path() == course; ++end)
            courses += lessonCardOf(lessons[end], end - first + 1);
        courses += "</ol>\n";
    }
    return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="generator" content="vecscope">
<title>{0}</title>
<link rel="icon" href="data:,">
<style>
{1}</style>
</head>
<body>
<main>
<h1>{0}</h1>
{2}{3}</main>
</body>
</html>
)",
                       escapedMarkup(siteTitle), embeddedBytes(embeddedSiteStyles(), "index.css"),
                       courseCount > 1 ? "<nav aria-label=\"Courses\">" + contents + "</nav>\n" : "", courses);
}

} // namespace vecscope
