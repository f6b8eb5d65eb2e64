// OBJ, PLY and STL have readers of their own because the usual libraries pass over damaged vertices in silence, which
// shifts every later index, and trust a file's counts with the memory.
#pragma once

#include "import/meshes/mesh_builder.hpp"

namespace vecscope {

void readObj(std::string_view text, MeshBuilder& mesh);
void readPly(std::string_view bytes, MeshBuilder& mesh);
void readStl(std::string_view bytes, MeshBuilder& mesh);
void readGltf(std::string_view bytes, const FileLocator& locate, MeshBuilder& mesh);

/// Whether a PLY file's header, which need not be whole, is that of a point cloud.
[[nodiscard]] bool declaresNoFaces(std::string_view plyStart, MeshBuilder& mesh);

} // namespace vecscope
