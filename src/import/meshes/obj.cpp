#include "import/meshes/mesh_formats.hpp"
#include "import/meshes/words.hpp"

#include <charconv>

namespace vecscope {
namespace {

bool endsLine(std::string_view word) { return word.empty() || word[0] == '#'; }

/// Of "7", "7/2" or "7//3". It counts from 1, or back from the latest vertex if it is negative.
std::uint32_t indexIn(std::string_view word, const MeshWords& words, size_t verticesSoFar) {
    std::int32_t index = 0;
    const char* const end = word.data() + word.size();
    const char* const after = std::from_chars(word.data(), end, index).ptr;
    const auto place = index < 0 ? static_cast<std::int64_t>(verticesSoFar) + index : index - 1;
    if ((after != end && *after != '/') || place < 0)
        words.fail(fmt::format("'{}' is not the number of a vertex", printable(shortened(word, 30))));
    return static_cast<std::uint32_t>(place);
}

} // namespace

void readObj(std::string_view text, MeshBuilder& mesh) {
    std::vector<std::uint32_t> corners;
    for (MeshWords words(text, mesh); !words.atEnd(); words.skipLine()) {
        const std::string_view keyword = words.next();
        // A fourth number is a weight, which only rational curves and surfaces use. Three more are a colour.
        if (keyword == "v") mesh.addVertex(words.position());
        if (keyword != "f" || !mesh.wantsFaces()) continue;
        corners.clear();
        for (std::string_view word = words.inLine(); !endsLine(word); word = words.inLine())
            corners.push_back(indexIn(word, words, mesh.vertexCount()));
        mesh.addFace(corners);
    }
}

} // namespace vecscope
