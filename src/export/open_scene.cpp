#include "export/open_scene.hpp"

#include "export/exporter.hpp"
#include "export/png.hpp"
#include "export/svg.hpp"
#include "import/mesh_file.hpp"
#include "language/edits.hpp"
#include "language/unicode.hpp"

#include <fmt/format.h>

namespace vecscope {

OpenedScene openScene(const std::filesystem::path& path) {
    const auto format = formatOf(path);
    if (isMeshFile(path)) {
        sizeOfOrdinaryFile(path);
        // Printers and CAD keep z up; the formats that come from graphics keep y up.
        const bool isYUp =
            lowercase(path.extension().string()) != ".stl" && lowercase(path.extension().string()) != ".ply";
        return {fmt::format("{}m = mesh({}) {{label: false, color: blue}}\n", isYUp ? "figure {up: \"y\"}\n" : "",
                            quotedText(std::filesystem::absolute(path).string())),
                false};
    }
    if (!format) return {readTextFile(path), true};
    const std::string bytes = readFile(path);
    try {
        if (auto scene = format == Format::Png   ? sceneInPng(bytes)
                         : format == Format::Svg ? sceneInSvg(bytes)
                                                 : std::nullopt)
            return {std::move(*scene), false};
    } catch (const FileError& error) {
        throw FileError(fmt::format("cannot read '{}': {}", path.string(), error.what()));
    }
    throw FileError(fmt::format(
        "'{}' has no scene in it: a PNG or an SVG holds one only if it was rendered with --embed", path.string()));
}

} // namespace vecscope
