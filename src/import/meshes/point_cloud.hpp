#pragma once

#include "import/meshes/mesh_file.hpp"
#include "import/tables/table.hpp"

#include <optional>

namespace vecscope {

/// By its ending: XYZ, PTS, CSV or TSV, in any letter case.
[[nodiscard]] bool isPointTableFile(const std::filesystem::path& path);

/// Whether it has points and nothing else: it is such a table, or a PLY file whose header declares no faces.
[[nodiscard]] bool isPointCloudFile(const std::filesystem::path& path);

/// The vertices of a PLY or an OBJ file, or the positions in a table, as three columns. Nothing if `progress` stops
/// it. Messages call the file `name`. Throws FileError.
[[nodiscard]] std::optional<Table> loadPoints(const std::filesystem::path& path, const std::string& name,
                                              const LoadingProgress& progress);
/// The same, from the file's bytes.
[[nodiscard]] std::optional<Table> parsePoints(std::string_view bytes, const std::string& name,
                                               const LoadingProgress& progress);

} // namespace vecscope
