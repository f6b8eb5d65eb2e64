#include "export/open_scene.hpp"

#include "base/unicode.hpp"
#include "export/exporter.hpp"
#include "export/formats/png.hpp"
#include "export/formats/svg_scene.hpp"
#include "export/page/page.hpp"
#include "import/meshes/point_cloud.hpp"
#include "language/edits.hpp"
#include "system/paths.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

std::optional<EmbeddedScene> sceneInFigure(std::string_view bytes, std::optional<Format> format) {
    if (format == Format::Png) return sceneInPng(bytes);
    if (format == Format::Svg) return sceneInSvg(bytes);
    if (format == Format::Html) return sceneInPage(bytes);
    return std::nullopt;
}

} // namespace

OpenedScene openScene(const std::filesystem::path& path) {
    const auto format = formatOf(path);
    if (isMeshFile(path) || isPointTableFile(path)) {
        sizeOfOrdinaryFile(path);
        if (isPointCloudFile(path)) {
            return {fmt::format("cloud = points({}) {{label: false, color: blue}}\n",
                                quotedText(utf8Of(absolutePath(path)))),
                    false};
        }
        // Printers and CAD keep z up; the formats that come from graphics keep y up.
        const bool isYUp =
            lowercase(utf8Of(path.extension())) != ".stl" && lowercase(utf8Of(path.extension())) != ".ply";
        return {fmt::format("{}m = mesh({}) {{label: false, color: blue}}\n", isYUp ? "figure {up: \"y\"}\n" : "",
                            quotedText(utf8Of(absolutePath(path)))),
                false};
    }
    if (!format) return {readTextFile(path), true, utf8Of(path.filename())};
    const std::string bytes = readFile(path);
    try {
        if (auto scene = sceneInFigure(bytes, format)) return {std::move(scene->text), false, scene->origin};
    } catch (const FileError& error) {
        throw FileError(fmt::format("cannot read '{}': {}", utf8Of(path), error.what()));
    }
    throw FileError(
        fmt::format("'{}' has no scene in it: a PNG, an SVG or a page holds one only if it was rendered with --embed",
                    utf8Of(path)));
}

bool holdsAnotherScene(const std::filesystem::path& figure, std::string_view text,
                       const std::filesystem::path& sceneFile) {
    std::error_code ignored;
    const auto format = formatOf(figure);
    if (!format || !canHoldScene(*format) || !std::filesystem::is_regular_file(figure, ignored)) return false;
    const std::string bytes = readFile(figure);
    try {
        const auto held = sceneInFigure(bytes, format);
        if (!held || held->text == text) return false;
        if (sceneFile.empty()) return true;
        return held->origin ? *held->origin != utf8Of(sceneFile.filename()) : figure.stem() != sceneFile.stem();
    } catch (const UnreadableScene&) {
        return true;
    } catch (const FileError&) {
        return false;
    }
}

} // namespace vecscope
