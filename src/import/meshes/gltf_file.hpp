#pragma once

#include "import/meshes/mesh_builder.hpp"
#include "system/files.hpp"

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <optional>

namespace vecscope {

namespace gltf_extension {
inline constexpr const char* draco = "KHR_draco_mesh_compression";
inline constexpr const char* instancing = "EXT_mesh_gpu_instancing";
inline constexpr const char* visibility = "KHR_node_visibility";
inline constexpr std::array meshopt{"EXT_meshopt_compression", "KHR_meshopt_compression"};
} // namespace gltf_extension

/// A glTF 2.0 or GLB file: what it says of its geometry, and its buffers. Throws FileError.
class GltfFile {
public:
    /// Its arguments must outlive it.
    GltfFile(std::string_view bytes, const FileLocator& locate, const MeshBuilder& mesh);

    /// It has no buffers, materials, images or animations. Its indices are as the file has them, so use item().
    [[nodiscard]] const tinygltf::Model& model() const { return model_; }

    /// Reads the buffer when it is first asked for, so one that holds only images or a fallback may be missing.
    std::string_view buffer(int index);

    template <class Items> auto& item(Items& items, int index, std::string_view kind) const {
        if (index < 0 || static_cast<size_t>(index) >= items.size())
            failDamaged(fmt::format("it refers to {} {}, but has only {}", kind, index, items.size()));
        return items[index];
    }

    [[noreturn]] void failDamaged(std::string_view how) const { mesh_.fail(fmt::format("is damaged: {}", how)); }

private:
    struct Buffer {
        std::string uri;
        size_t length = 0;
        std::optional<BulkBytes> bytes = {};
    };

    /// Gives the JSON.
    std::string_view splitChunks(std::string_view bytes);
    [[nodiscard]] BulkBytes decodeDataUri(const std::string& uri) const;
    /// Each further file that a glTF file names is opened here, and nowhere else.
    [[nodiscard]] BulkBytes readFileBeside(const std::string& uri);

    const FileLocator& locate_;
    const MeshBuilder& mesh_;
    std::optional<std::string_view> binaryChunk_;
    std::vector<Buffer> buffers_;
    size_t bytesReadBeside_ = 0;
    tinygltf::Model model_;
};

/// A member of an extension's object, or a null value. Any step of the way may be missing.
[[nodiscard]] const tinygltf::Value& memberOf(const tinygltf::Value& owner, const std::string& key);
[[nodiscard]] const tinygltf::Value& memberOf(const tinygltf::ExtensionMap& extensions, const std::string& name);

} // namespace vecscope
