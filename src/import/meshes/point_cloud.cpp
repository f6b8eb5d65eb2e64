#include "import/meshes/point_cloud.hpp"

#include "base/unicode.hpp"
#include "import/meshes/mesh_formats.hpp"
#include "system/files.hpp"
#include "system/paths.hpp"

namespace vecscope {
namespace {

Table verticesIn(std::string_view bytes, const std::string& ending, MeshBuilder& cloud) {
    if (ending == ".obj") readObj(bytes, cloud);
    else readPly(bytes, cloud);
    const auto vertices = cloud.finishVertices();
    Table table{3, Doubles(3 * vertices.size())};
    for (size_t i = 0; i < table.numbers.size(); ++i) table.numbers[i] = vertices[i / 3][static_cast<int>(i % 3)];
    return table;
}

Table positionsIn(std::string_view text, const std::string& name, const MeshBuilder& cloud) {
    const std::string ending = endingOf(pathFromUtf8(name));
    Table table = parseTable(text, name, ending == ".xyz" || ending == ".pts" ? RowsAre::Xyz : RowsAre::Positions,
                             [&](float share) { cloud.report(share); });
    if (table.columns == 1) cloud.fail("has only one column of numbers, and a point needs two or three");
    if (table.columns == 3) return table;
    Doubles padded(table.numbers.size() / 2 * 3);
    for (size_t i = 0; i < padded.size(); ++i) padded[i] = i % 3 == 2 ? 0 : table.numbers[i / 3 * 2 + i % 3];
    return {3, std::move(padded), std::move(table.warnings)};
}

} // namespace

bool isPointTableFile(const std::filesystem::path& path) {
    const std::string ending = endingOf(path);
    return ending == ".xyz" || ending == ".pts" || ending == ".csv" || ending == ".tsv";
}

bool isPointCloudFile(const std::filesystem::path& path) {
    if (endingOf(path) != ".ply") return isPointTableFile(path);
    constexpr size_t longestHeader = 1U << 16U;
    const std::string start = readStartOfFile(path, longestHeader);
    const LoadingProgress goOn = [](float) { return true; };
    MeshBuilder mesh(utf8Of(path), goOn);
    return declaresNoFaces(start, mesh);
}

std::optional<Table> parsePoints(std::string_view bytes, const std::string& name, const LoadingProgress& progress) {
    const std::string ending = endingOf(pathFromUtf8(name));
    MeshBuilder cloud(name, progress, MeshBuilder::Wanted::Vertices);
    const bool hasVertices = ending == ".ply" || ending == ".obj";
    if (isMeshFile(pathFromUtf8(name)) && !hasVertices)
        cloud.fail("is not an XYZ, CSV, PLY or OBJ file: mesh(…) reads it");
    std::string converted;
    if (ending != ".ply") bytes = textIn(bytes, name, converted);
    try {
        return hasVertices ? verticesIn(bytes, ending, cloud) : positionsIn(bytes, name, cloud);
    } catch (const LoadingStopped&) {
        return std::nullopt;
    }
}

std::optional<Table> loadPoints(const std::filesystem::path& path, const std::string& name,
                                const LoadingProgress& progress) {
    const BulkBytes bytes = readLargeFile(path);
    auto table = parsePoints({bytes.data(), bytes.size()}, name, progress);
    if (!progress(1)) return std::nullopt;
    return table;
}

} // namespace vecscope
