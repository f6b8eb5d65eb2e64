#include "import/meshes/mesh_file.hpp"

#include "base/unicode.hpp"
#include "import/meshes/mesh_formats.hpp"
#include "import/meshes/point_cloud.hpp"
#include "system/files.hpp"
#include "system/paths.hpp"

#include <fmt/format.h>

namespace vecscope {

std::string endingOf(const std::filesystem::path& path) { return lowercase(utf8Of(path.extension())); }

bool isMeshFile(const std::filesystem::path& path) {
    const std::string ending = endingOf(path);
    return ending == ".obj" || ending == ".ply" || ending == ".stl" || ending == ".gltf" || ending == ".glb";
}

std::shared_ptr<const TriangleMesh> parseMesh(std::string_view bytes, const std::filesystem::path& path,
                                              const FileLocator& locate, const LoadingProgress& progress) {
    const std::string ending = endingOf(path);
    MeshBuilder mesh(utf8Of(path), progress);
    std::string converted;
    if (ending == ".obj") bytes = textIn(bytes, utf8Of(path), converted);
    try {
        if (ending == ".obj") readObj(bytes, mesh);
        else if (ending == ".ply") readPly(bytes, mesh);
        else if (ending == ".stl") readStl(bytes, mesh);
        else readGltf(bytes, locate, mesh);
        return mesh.finish();
    } catch (const LoadingStopped&) {
        return nullptr;
    }
}

std::shared_ptr<const TriangleMesh> loadMesh(const std::filesystem::path& path, const FileLocator& locate,
                                             const LoadingProgress& progress) {
    sizeOfOrdinaryFile(path);
    if (isPointTableFile(path))
        throw FileError(fmt::format("'{}' has no faces: points(…) reads its points", utf8Of(path)));
    if (!isMeshFile(path))
        throw FileError(
            fmt::format("'{}' is not a mesh: its name must end in .obj, .ply, .stl, .gltf or .glb", utf8Of(path)));
    const BulkBytes bytes = readLargeFile(path);
    auto mesh = parseMesh({bytes.data(), bytes.size()}, path, locate, progress);
    return progress(1) ? mesh : nullptr;
}

} // namespace vecscope
