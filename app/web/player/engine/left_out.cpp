// Definitions that keep large parts of the libraries out of the player: the linker takes these in place of the real
// ones, and then drops all that only those used.
#include "base/embedded.hpp"
#include "export/formats/svg_scene.hpp"
#include "import/meshes/mesh_formats.hpp"
#include "import/printed/printed.hpp"
#include "import/printed/recording.hpp"

namespace vecscope {

/// A page brings its own fonts.
std::span<const EmbeddedFile> embeddedFonts() { return {}; }

/// A page's writer has turned each of its meshes into PLY, even one that had to keep its name.
void readObj(std::string_view text, MeshBuilder& mesh) { readPly(text, mesh); }
void readStl(std::string_view bytes, MeshBuilder& mesh) { readPly(bytes, mesh); }
void readGltf(std::string_view bytes, const FileLocator& /*locate*/, MeshBuilder& mesh) { readPly(bytes, mesh); }

/// A page's writer has turned a recording into scene text.
std::optional<Translation> translateRecording(std::string_view /*text*/) { return std::nullopt; }

/// The player's SVGs are only shown, and hold no scene.
std::string svgMetadataOf(const EmbeddedScene& /*scene*/) { return {}; }

/// Nothing is pasted into a page.
Printed readPrinted(std::string_view /*text*/) { return {}; }

} // namespace vecscope
