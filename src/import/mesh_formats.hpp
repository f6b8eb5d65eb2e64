// OBJ, PLY and STL have readers of their own because Assimp's pass over damaged vertices in silence, which shifts every
// later index, and trust a file's counts with the memory.
#pragma once

#include "import/mesh_builder.hpp"

namespace vecscope {

void readObj(std::string_view text, MeshBuilder& mesh);
void readPly(std::string_view bytes, MeshBuilder& mesh);
void readStl(std::string_view bytes, MeshBuilder& mesh);
/// The files that it names are looked for beside `path`.
void readGltf(std::string_view bytes, const std::filesystem::path& path, MeshBuilder& mesh);

} // namespace vecscope
