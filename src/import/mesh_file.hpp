#pragma once

#include "geometry/mesh.hpp"

#include <filesystem>
#include <memory>

namespace vecscope {

constexpr size_t mostMeshTriangles = 20'000'000;

/// By its ending: OBJ, PLY, STL or glTF, in any letter case.
[[nodiscard]] bool isMeshFile(const std::filesystem::path& path);

/// All the faces of the file's scene, in their places, as triangles in the file's order. Throws FileError.
/// `progress` is told the share that is done; if it returns false, loading stops and gives null.
[[nodiscard]] std::shared_ptr<const TriangleMesh> loadMesh(const std::filesystem::path& path,
                                                           const std::function<bool(float)>& progress);

} // namespace vecscope
