#include "import/meshes/mesh_formats.hpp"
#include "import/meshes/words.hpp"

#include <array>
#include <bit>
#include <cstring>

namespace vecscope {
namespace {

static_assert(std::endian::native == std::endian::little, "binary STL is read as it lies in memory");

/// STL repeats a vertex for each of its faces. Those are near each other in the file, so a small memory joins most.
class Welder {
public:
    explicit Welder(MeshBuilder& mesh) : mesh_(mesh) {}

    std::uint32_t indexOf(const glm::dvec3& vertex) {
        const auto bits = std::bit_cast<std::array<std::uint64_t, 3>>(vertex);
        const std::uint64_t hash =
            bits[0] * 0x9E3779B97F4A7C15U + bits[1] * 0xC2B2AE3D27D4EB4FU + bits[2] * 0x165667B19E3779F9U;
        Seen& seen = seen_[hash >> (64U - slotBits)];
        if (seen.vertex != vertex) {
            seen = {vertex, static_cast<std::uint32_t>(mesh_.vertexCount())};
            mesh_.addVertex(vertex);
        }
        return seen.index;
    }

private:
    static constexpr unsigned slotBits = 15;
    struct Seen {
        glm::dvec3 vertex{std::numeric_limits<double>::quiet_NaN()};
        std::uint32_t index = 0;
    };
    MeshBuilder& mesh_;
    std::vector<Seen> seen_ = std::vector<Seen>(1U << slotBits);
};

constexpr size_t headerBytes = 84;
constexpr size_t facetBytes = 50;

void readBinary(std::string_view bytes, size_t count, MeshBuilder& mesh) {
    if (count > (bytes.size() - headerBytes) / facetBytes)
        mesh.fail(fmt::format("is cut short: its header promises {} triangles, which it does not have", count));
    mesh.expect(count * 2 / 3, count);
    Welder welder(mesh);
    for (size_t i = 0; i < count; ++i) {
        std::array<glm::vec3, 4> facet{}; // The normal comes first.
        std::memcpy(facet.data(), bytes.data() + headerBytes + i * facetBytes, sizeof facet);
        mesh.addFace(std::array{welder.indexOf(facet[1]), welder.indexOf(facet[2]), welder.indexOf(facet[3])});
        mesh.advance(i, count);
    }
}

void readText(std::string_view text, MeshBuilder& mesh) {
    Welder welder(mesh);
    std::vector<std::uint32_t> corners;
    for (MeshWords words(text, mesh); !words.atEnd();) {
        const std::string keyword = lowercase(words.next());
        if (keyword.ends_with("solid")) words.skipLine();
        if (keyword == "vertex") corners.push_back(welder.indexOf(words.position()));
        if (keyword != "endloop") continue;
        if (corners.size() < 3) words.fail("this facet has fewer than three vertices");
        mesh.addFace(corners);
        corners.clear();
    }
    if (!corners.empty()) mesh.fail("is cut short in the middle of a facet");
}

} // namespace

void readStl(std::string_view bytes, MeshBuilder& mesh) {
    // A binary file's header may begin with "solid" too, but below the limit its count has a byte that no text has.
    if (bytes.size() < headerBytes ||
        bytes.substr(0, headerBytes).find_first_of(std::string_view("\0\1", 2)) == std::string_view::npos)
        return readText(bytes, mesh);
    std::uint32_t count = 0;
    std::memcpy(&count, bytes.data() + headerBytes - sizeof count, sizeof count);
    readBinary(bytes, count, mesh);
}

} // namespace vecscope
