// Definitions that keep large parts of the libraries out of the player: the linker takes these, and so never looks for
// the real ones.
#include "base/embedded.hpp"
#include "import/meshes/mesh_formats.hpp"
#include "system/files.hpp"

namespace vecscope {

/// A page brings its own fonts.
std::span<const EmbeddedFile> embeddedFonts() { return {}; }

/// A page's writer has turned each of its meshes into PLY.
void readGltf(std::string_view /*bytes*/, const FileLocator& /*locate*/, MeshBuilder& /*mesh*/) {
    throw FileError("a web page cannot read glTF");
}

} // namespace vecscope
