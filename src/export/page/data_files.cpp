#include "export/page/data_files.hpp"

#include "import/meshes/point_cloud.hpp"
#include "system/files.hpp"
#include "system/paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <span>

namespace vecscope {
namespace {

namespace fs = std::filesystem;

bool keepLoading(float /*share*/) { return true; }

/// With a header and tabs, nothing in it is left to the reader's guesses.
std::string textOfTable(const Table& table) {
    std::string text;
    const auto endCell = [&](size_t index) { text += (index + 1) % table.columns == 0 ? '\n' : '\t'; };
    for (size_t column = 0; column < table.columns; ++column) {
        text += fmt::format("column_{}", column + 1);
        endCell(column);
    }
    for (size_t i = 0; i < table.numbers.size(); ++i) {
        fmt::format_to(std::back_inserter(text), "{}", table.numbers[i]);
        endCell(i);
    }
    return text;
}

template <class Number> void appendBinary(std::string& bytes, Number number) {
    static_assert(std::endian::native == std::endian::little);
    bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

std::string plyOfMesh(const TriangleMesh& mesh) {
    const bool fitsFloats = std::ranges::all_of(mesh.vertices(), [](const glm::dvec3& vertex) {
        const auto fits = [](double x) { return std::abs(x) < 1e38 && static_cast<float>(x) == x; };
        return fits(vertex.x) && fits(vertex.y) && fits(vertex.z);
    });
    std::string bytes = fmt::format("ply\nformat binary_little_endian 1.0\n"
                                    "element vertex {0}\nproperty {1} x\nproperty {1} y\nproperty {1} z\n"
                                    "element face {2}\nproperty list uchar uint vertex_indices\nend_header\n",
                                    mesh.vertices().size(), fitsFloats ? "float" : "double", mesh.triangles().size());
    for (const glm::dvec3& vertex : mesh.vertices()) {
        for (const double x : {vertex.x, vertex.y, vertex.z}) {
            if (fitsFloats) appendBinary(bytes, static_cast<float>(x));
            else appendBinary(bytes, x);
        }
    }
    for (const TriangleMesh::Corners& triangle : mesh.triangles()) {
        appendBinary(bytes, std::uint8_t{3});
        for (const std::uint32_t corner : triangle) appendBinary(bytes, corner);
    }
    return bytes;
}

/// The player reads any mesh as PLY, but a file that is named as OBJ must be text.
std::string textPlyOf(std::span<const glm::dvec3> vertices, std::span<const TriangleMesh::Corners> triangles) {
    std::string text = fmt::format("ply\nformat ascii 1.0\n"
                                   "element vertex {}\nproperty double x\nproperty double y\nproperty double z\n"
                                   "element face {}\nproperty list uchar uint vertex_indices\nend_header\n",
                                   vertices.size(), triangles.size());
    for (const glm::dvec3& vertex : vertices) text += fmt::format("{} {} {}\n", vertex.x, vertex.y, vertex.z);
    for (const auto& [a, b, c] : triangles) text += fmt::format("3 {} {} {}\n", a, b, c);
    return text;
}

const fs::path& ifReadable(const fs::path& file, const ReadableFiles* readable) {
    if (readable != nullptr) readable->require(file);
    return file;
}

std::string rewriteTable(const fs::path& file, const fs::path& /*newName*/, const ReadableFiles* readable) {
    return textOfTable(parseTable(readTextFile(ifReadable(file, readable)), utf8Of(file)));
}

std::string rewritePoints(const fs::path& file, const fs::path& newName, const ReadableFiles* readable) {
    const Table table = loadPoints(ifReadable(file, readable), utf8Of(file), keepLoading).value();
    if (!isMeshFile(newName)) return textOfTable(table);
    std::vector<glm::dvec3> vertices;
    for (size_t i = 0; i < table.numbers.size(); i += 3)
        vertices.emplace_back(table.numbers[i], table.numbers[i + 1], table.numbers[i + 2]);
    return textPlyOf(vertices, {});
}

std::string rewriteMesh(const fs::path& file, const fs::path& newName, const ReadableFiles* readable) {
    const auto locate = [&](const std::string& name) -> fs::path {
        return ifReadable(file.parent_path() / pathInScene(name), readable);
    };
    const auto mesh = loadMesh(ifReadable(file, readable), locate, keepLoading);
    return endingOf(newName) == ".obj" ? textPlyOf(mesh->vertices(), mesh->triangles()) : plyOfMesh(*mesh);
}

bool mayBeTable(const fs::path& file) { return !isMeshFile(file); }

bool mayHavePoints(const fs::path& file) {
    return mayBeTable(file) || endingOf(file) == ".obj" || endingOf(file) == ".ply";
}

constexpr std::array<DataReader, 3> dataReaders{{
    {"table", ".tsv", mayBeTable, rewriteTable},
    {"points", ".tsv", mayHavePoints, rewritePoints},
    {"mesh", ".ply", isMeshFile, rewriteMesh},
}};

} // namespace

const DataReader* dataReaderNamed(std::string_view builtin) {
    const auto found = std::ranges::find(dataReaders, builtin, &DataReader::builtin);
    return found != dataReaders.end() ? &*found : nullptr;
}

} // namespace vecscope
