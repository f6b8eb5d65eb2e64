#include "import/meshes/gltf_data.hpp"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <cstring>

namespace vecscope {
namespace {

struct DracoCounts {
    std::uint32_t vertices = 0;
    std::uint32_t faces = 0;
};

/// Draco makes room for what the stream's header promises before it finds that the stream is damaged. The layout is
/// that of bitstream 2.2, which the glTF extension prescribes.
std::optional<DracoCounts> promisedCounts(std::string_view bytes) {
    draco::DecoderBuffer stream;
    stream.Init(bytes.data(), bytes.size());
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&stream, &header).ok() || header.version_major != 2 ||
        header.version_minor != 2 || header.encoder_type != draco::TRIANGULAR_MESH)
        return std::nullopt;
    draco::GeometryMetadata metadata;
    if ((header.flags & METADATA_FLAG_MASK) != 0 &&
        !draco::MetadataDecoder().DecodeGeometryMetadata(&stream, &metadata))
        return std::nullopt;
    DracoCounts counts;
    std::uint8_t traversal = 0;
    const bool isRead =
        header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING
            ? draco::DecodeVarint(&counts.faces, &stream) && draco::DecodeVarint(&counts.vertices, &stream)
            : stream.Decode(&traversal) && draco::DecodeVarint(&counts.vertices, &stream) &&
                  draco::DecodeVarint(&counts.faces, &stream);
    return isRead ? std::optional(counts) : std::nullopt;
}

/// 0 for a type that glTF does not have.
int componentTypeOf(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8: return TINYGLTF_COMPONENT_TYPE_BYTE;
    case draco::DT_UINT8: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
    case draco::DT_INT16: return TINYGLTF_COMPONENT_TYPE_SHORT;
    case draco::DT_UINT16: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
    case draco::DT_INT32: return TINYGLTF_COMPONENT_TYPE_INT;
    case draco::DT_UINT32: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    case draco::DT_FLOAT32: return TINYGLTF_COMPONENT_TYPE_FLOAT;
    default: return 0;
    }
}

/// Gives the accessor storage of its own, and the place to write its items one after the other.
char* makeRoomFor(GltfAccessor& accessor) {
    accessor.stride = accessor.itemBytes();
    const auto storage = std::make_shared<BulkBytes>(accessor.count * accessor.stride);
    accessor.storage = storage;
    accessor.first = storage->data();
    return storage->data();
}

GltfAccessor cornersOf(const draco::Mesh& decoded) {
    GltfAccessor corners{.count = size_t{3} * decoded.num_faces(),
                         .componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT};
    char* const room = makeRoomFor(corners);
    for (size_t i = 0; i < corners.count; ++i) {
        const std::uint32_t corner = decoded.face(draco::FaceIndex(static_cast<std::uint32_t>(i / 3)))[i % 3].value();
        std::memcpy(room + i * sizeof corner, &corner, sizeof corner);
    }
    return corners;
}

std::optional<GltfAccessor> itemsOf(const draco::PointAttribute* attribute, size_t points, bool isNormalized) {
    if (attribute == nullptr || componentTypeOf(attribute->data_type()) == 0 || attribute->buffer() == nullptr ||
        (!attribute->is_mapping_identity() && attribute->indices_map_size() < points))
        return std::nullopt;
    GltfAccessor items{.count = points,
                       .componentType = componentTypeOf(attribute->data_type()),
                       .components = attribute->num_components(),
                       .isNormalized = isNormalized};
    if (items.components == 0 || items.components > 4) return std::nullopt;
    char* const room = makeRoomFor(items);
    for (std::uint32_t point = 0; point < points; ++point) {
        const draco::AttributeValueIndex value = attribute->mapped_index(draco::PointIndex(point));
        if (attribute->GetBytePos(value) + items.stride > attribute->buffer()->data_size()) return std::nullopt;
        std::memcpy(room + point * items.stride, attribute->GetAddress(value), items.stride);
    }
    return items;
}

} // namespace

std::map<std::string, GltfAccessor> GltfData::decodeDraco(const tinygltf::Primitive& source) {
    const tinygltf::Value& compression = memberOf(source.extensions, gltf_extension::draco);
    const auto undecodable = fmt::format("its {} data cannot be decoded", gltf_extension::draco);
    if (!memberOf(compression, "bufferView").IsInt()) file_.failDamaged(undecodable);
    const std::string_view bytes = bufferView(memberOf(compression, "bufferView").GetNumberAsInt());
    const auto promised = promisedCounts(bytes);
    if (!promised) file_.failDamaged(undecodable);
    mesh_.checkCounts(promised->vertices, promised->faces);
    charge(9 * std::uint64_t{promised->faces} + 3 * std::uint64_t{promised->vertices});

    draco::DecoderBuffer stream;
    stream.Init(bytes.data(), bytes.size());
    auto result = draco::Decoder().DecodeMeshFromBuffer(&stream);
    if (!result.ok()) file_.failDamaged(undecodable);
    const std::unique_ptr<draco::Mesh> decoded = std::move(result).value();

    std::map<std::string, GltfAccessor> attributes{{"", cornersOf(*decoded)}};
    for (const auto& [name, index] : source.attributes) {
        const tinygltf::Value& id = memberOf(memberOf(compression, "attributes"), name);
        if (!id.IsInt() || (name != "POSITION" && !name.starts_with("JOINTS_") && !name.starts_with("WEIGHTS_")))
            continue;
        auto items = itemsOf(decoded->GetAttributeByUniqueId(id.GetNumberAsInt()), decoded->num_points(),
                             file_.item(file_.model().accessors, index, "accessor").normalized);
        if (!items) file_.failDamaged(undecodable);
        attributes[name] = std::move(*items);
    }
    return attributes;
}

} // namespace vecscope
