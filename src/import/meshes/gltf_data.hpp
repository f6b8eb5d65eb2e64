#pragma once

#include "import/meshes/gltf_file.hpp"

#include <glm/vec4.hpp>

#include <map>

namespace vecscope {

/// An accessor's items, decoded one at a time where they lie. All of them are known to lie within their buffer.
struct GltfAccessor {
    size_t count = 0;
    int componentType = TINYGLTF_COMPONENT_TYPE_FLOAT;
    size_t components = 1;
    bool isNormalized = false;
    const char* first = nullptr; ///< Null where the items are zeros, but for the sparse ones.
    size_t stride = 0;
    std::vector<std::uint32_t> sparseIndices = {}; ///< The items that are replaced, in rising order.
    const char* sparseValues = nullptr;
    std::shared_ptr<const BulkBytes> storage = {}; ///< Holds items that Draco decoded.

    /// Up to four components of an item, from the one at `offset` on. Those that it lacks are 0.
    [[nodiscard]] glm::dvec4 at(size_t item, size_t offset = 0) const;
    [[nodiscard]] size_t itemBytes() const;
};

/// A primitive's vertex attributes and indices, however they were stored.
struct GltfPrimitive {
    GltfAccessor positions;
    std::vector<std::pair<GltfAccessor, GltfAccessor>> influences = {}; ///< Sets of four joints, and their weights.
    std::optional<GltfAccessor> indices = {};
};

/// Finds the numbers of a glTF file in its buffers, through meshopt and Draco compression. Throws FileError.
class GltfData {
public:
    GltfData(GltfFile& file, const MeshBuilder& mesh) : file_(file), mesh_(mesh) {}

    /// `type` is the TINYGLTF_TYPE that it must have.
    GltfAccessor accessor(int index, int type);

    /// It must have positions. Every attribute has as many items as they do.
    GltfPrimitive primitive(const tinygltf::Primitive& source, bool withInfluences);

    /// Counts numbers that are about to be read: a small file can ask for the same ones without end.
    void charge(std::uint64_t numbers);

private:
    std::string_view bufferView(int index);
    std::string_view within(std::string_view bytes, size_t offset, std::uint64_t length) const;
    BulkBytes decodeMeshopt(const tinygltf::Value& compression, std::string_view extension);
    void addSparseItems(const tinygltf::Accessor& source, GltfAccessor& accessor);
    /// The attributes that were compressed, by name, and the faces under the name "".
    std::map<std::string, GltfAccessor> decodeDraco(const tinygltf::Primitive& source);

    GltfFile& file_;
    const MeshBuilder& mesh_;
    std::map<int, BulkBytes> decodedViews_;
    // Here and in the checks, products of a file's counts have 64 bits, since size_t has only 32 in a browser.
    std::uint64_t decodedBytes_ = 0;
    std::uint64_t numbersRead_ = 0;
};

} // namespace vecscope
