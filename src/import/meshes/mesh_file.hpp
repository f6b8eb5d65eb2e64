#pragma once

#include "geometry/mesh/mesh.hpp"

#include <filesystem>
#include <functional>
#include <memory>

namespace vecscope {

constexpr size_t mostMeshTriangles = 20'000'000;

/// In lower case, with its dot.
[[nodiscard]] std::string endingOf(const std::filesystem::path& path);

/// By its ending: OBJ, PLY, STL or glTF, in any letter case.
[[nodiscard]] bool isMeshFile(const std::filesystem::path& path);

/// Is told the share that is done. If it returns false, loading stops and gives null.
using LoadingProgress = std::function<bool(float)>;

/// Gives the path of a further file that a mesh file names, relative to itself. It may refuse by throwing FileError.
using FileLocator = std::function<std::filesystem::path(const std::string& relativePath)>;

/// All the faces of the file's scene, in their places, as triangles in the file's order. Throws FileError.
[[nodiscard]] std::shared_ptr<const TriangleMesh> loadMesh(const std::filesystem::path& path, const FileLocator& locate,
                                                           const LoadingProgress& progress);
/// The same, from the file's bytes.
[[nodiscard]] std::shared_ptr<const TriangleMesh> parseMesh(std::string_view bytes, const std::filesystem::path& path,
                                                            const FileLocator& locate, const LoadingProgress& progress);

} // namespace vecscope
