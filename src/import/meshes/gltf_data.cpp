#include "import/meshes/gltf_data.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <cstring>

namespace vecscope {
namespace {

template <class T> glm::dvec4 componentsAt(const char* bytes, size_t offset, size_t count, bool isNormalized) {
    glm::dvec4 result(0);
    for (size_t k = 0; k < count; ++k) {
        T stored{};
        std::memcpy(&stored, bytes + (offset + k) * sizeof(T), sizeof(T));
        double value = stored;
        if (std::is_integral_v<T> && isNormalized) value = std::max(value / std::numeric_limits<T>::max(), -1.0);
        result[static_cast<int>(k)] = value;
    }
    return result;
}

bool isUnsigned(int componentType) {
    return componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE ||
           componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
           componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
}

} // namespace

size_t GltfAccessor::itemBytes() const { return components * tinygltf::GetComponentSizeInBytes(componentType); }

glm::dvec4 GltfAccessor::at(size_t item, size_t offset) const {
    const char* bytes = first != nullptr ? first + item * stride : nullptr;
    if (const auto sparse = std::ranges::lower_bound(sparseIndices, item);
        sparse != sparseIndices.end() && *sparse == item)
        bytes = sparseValues + (sparse - sparseIndices.begin()) * itemBytes();
    if (bytes == nullptr) return glm::dvec4(0);
    const size_t wanted = std::min<size_t>(components - offset, 4);
    switch (componentType) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return componentsAt<std::int8_t>(bytes, offset, wanted, isNormalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return componentsAt<std::uint8_t>(bytes, offset, wanted, isNormalized);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return componentsAt<std::int16_t>(bytes, offset, wanted, isNormalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return componentsAt<std::uint16_t>(bytes, offset, wanted, isNormalized);
    case TINYGLTF_COMPONENT_TYPE_INT: return componentsAt<std::int32_t>(bytes, offset, wanted, isNormalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return componentsAt<std::uint32_t>(bytes, offset, wanted, isNormalized);
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return componentsAt<float>(bytes, offset, wanted, false);
    default: return componentsAt<double>(bytes, offset, wanted, false);
    }
}

void GltfData::charge(std::uint64_t numbers) {
    constexpr size_t mostNumbers = 1'000'000'000;
    numbersRead_ += numbers;
    if (numbersRead_ > mostNumbers) mesh_.fail("needs more than a billion numbers to be read, which is the limit");
}

std::string_view GltfData::within(std::string_view bytes, size_t offset, std::uint64_t length) const {
    if (offset > bytes.size() || length > bytes.size() - offset)
        file_.failDamaged(fmt::format("it refers to bytes {} to {} of only {}", offset, offset + length, bytes.size()));
    return bytes.substr(offset, static_cast<size_t>(length));
}

BulkBytes GltfData::decodeMeshopt(const tinygltf::Value& compression, std::string_view extension) {
    const auto whole = [&](const char* key) {
        return static_cast<size_t>(memberOf(compression, key).GetNumberAsInt());
    };
    const std::string& mode = memberOf(compression, "mode").Get<std::string>();
    const std::string& filter = memberOf(compression, "filter").Get<std::string>();
    const size_t count = whole("count");
    const size_t stride = whole("byteStride");
    const std::string_view packed =
        within(file_.buffer(static_cast<int>(whole("buffer"))), whole("byteOffset"), whole("byteLength"));
    const auto require = [&](bool holds) {
        if (!holds) file_.failDamaged(fmt::format("its {} data cannot be decoded", extension));
    };

    // The decoders assert these. None of them packs tighter than a thousand to one.
    if (mode == "ATTRIBUTES") require(stride > 0 && stride <= 256 && stride % 4 == 0);
    else require((stride == 2 || stride == 4) && (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0)));
    const std::uint64_t unpackedBytes = std::uint64_t{count} * stride;
    require(count > 0 && unpackedBytes <= std::uint64_t{1024} * packed.size());
    decodedBytes_ += unpackedBytes;
    if (decodedBytes_ > largestFileBytes) mesh_.fail("unpacks to more than 1 GB, which is the limit");

    BulkBytes bytes(count * stride);
    using Decoder = int (*)(void*, size_t, size_t, const unsigned char*, size_t);
    Decoder decode = meshopt_decodeIndexSequence;
    if (mode == "ATTRIBUTES") decode = meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
    const int status =
        decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()), packed.size());
    constexpr char version1 = '\xA1';
    if (status != 0 && packed.front() == version1 && MESHOPTIMIZER_VERSION < 230) {
        mesh_.fail(fmt::format("uses version 1 of {}, which is newer than this build's meshoptimizer: export it with "
                               "EXT_meshopt_compression",
                               extension));
    }
    require(status == 0);

    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) meshopt_decodeFilterOct(bytes.data(), count, stride);
    else if (filter == "QUATERNION" && stride == 8) meshopt_decodeFilterQuat(bytes.data(), count, stride);
    else if (filter == "EXPONENTIAL" && stride % 4 == 0) meshopt_decodeFilterExp(bytes.data(), count, stride);
    else require(filter.empty() || filter == "NONE");
    return bytes;
}

std::string_view GltfData::bufferView(int index) {
    const tinygltf::BufferView& view = file_.item(file_.model().bufferViews, index, "buffer view");
    for (const char* extension : gltf_extension::meshopt) {
        const tinygltf::Value& compression = memberOf(view.extensions, extension);
        if (!compression.IsObject()) continue;
        BulkBytes& decoded = decodedViews_[index];
        if (decoded.empty()) decoded = decodeMeshopt(compression, extension);
        return within({decoded.data(), decoded.size()}, 0, view.byteLength);
    }
    return within(file_.buffer(view.buffer), view.byteOffset, view.byteLength);
}

void GltfData::addSparseItems(const tinygltf::Accessor& source, GltfAccessor& accessor) {
    const auto& sparse = source.sparse;
    if (!isUnsigned(sparse.indices.componentType)) file_.failDamaged("its sparse indices are not whole numbers");
    GltfAccessor indices{.count = static_cast<size_t>(sparse.count), .componentType = sparse.indices.componentType};
    indices.stride = indices.itemBytes();
    const std::uint64_t count = indices.count;
    indices.first =
        within(bufferView(sparse.indices.bufferView), sparse.indices.byteOffset, count * indices.stride).data();
    accessor.sparseValues =
        within(bufferView(sparse.values.bufferView), sparse.values.byteOffset, count * accessor.itemBytes()).data();
    charge(indices.count);
    for (size_t i = 0; i < indices.count; ++i) {
        const auto index = static_cast<std::uint32_t>(indices.at(i).x);
        if (index >= accessor.count || (i > 0 && index <= accessor.sparseIndices.back()))
            file_.failDamaged("its sparse indices are out of range or out of order");
        accessor.sparseIndices.push_back(index);
    }
}

GltfAccessor GltfData::accessor(int index, int type) {
    const tinygltf::Accessor& source = file_.item(file_.model().accessors, index, "accessor");
    if (source.type != type || tinygltf::GetComponentSizeInBytes(source.componentType) < 0)
        file_.failDamaged(fmt::format("accessor {} has the wrong type for its use", index));
    GltfAccessor accessor{.count = source.count,
                          .componentType = source.componentType,
                          .components = static_cast<size_t>(tinygltf::GetNumComponentsInType(type)),
                          .isNormalized = source.normalized};
    if (source.bufferView >= 0 && source.count > 0) {
        const std::string_view view = bufferView(source.bufferView);
        const size_t stride = file_.model().bufferViews[source.bufferView].byteStride;
        accessor.stride = stride != 0 ? stride : accessor.itemBytes();
        if (accessor.stride < accessor.itemBytes())
            file_.failDamaged(fmt::format("the items of accessor {} overlap", index));
        accessor.first =
            within(view, source.byteOffset, std::uint64_t{source.count - 1} * accessor.stride + accessor.itemBytes())
                .data();
    }
    if (source.sparse.isSparse) addSparseItems(source, accessor);
    return accessor;
}

GltfPrimitive GltfData::primitive(const tinygltf::Primitive& source, bool withInfluences) {
    std::map<std::string, GltfAccessor> decoded;
    if (source.extensions.contains(gltf_extension::draco)) decoded = decodeDraco(source);
    const auto attribute = [&](const std::string& name, int type) {
        const auto index = source.attributes.find(name);
        if (index == source.attributes.end()) file_.failDamaged(fmt::format("a primitive has no {}", name));
        if (!decoded.contains(name)) return accessor(index->second, type);
        if (decoded[name].components != static_cast<size_t>(tinygltf::GetNumComponentsInType(type)))
            file_.failDamaged(fmt::format("its compressed {} has the wrong type", name));
        return decoded[name];
    };

    GltfPrimitive primitive{attribute("POSITION", TINYGLTF_TYPE_VEC3)};
    if (primitive.positions.count > 0 && primitive.positions.first == nullptr &&
        primitive.positions.sparseIndices.empty())
        file_.failDamaged("the positions of a primitive have no data");
    for (int set = 0; withInfluences && source.attributes.contains(fmt::format("JOINTS_{}", set)); ++set) {
        GltfAccessor joints = attribute(fmt::format("JOINTS_{}", set), TINYGLTF_TYPE_VEC4);
        GltfAccessor weights = attribute(fmt::format("WEIGHTS_{}", set), TINYGLTF_TYPE_VEC4);
        if (joints.count != primitive.positions.count || weights.count != primitive.positions.count)
            file_.failDamaged("the attributes of a primitive differ in length");
        primitive.influences.emplace_back(std::move(joints), std::move(weights));
    }
    if (decoded.contains("")) primitive.indices = decoded[""];
    else if (source.indices >= 0) primitive.indices = accessor(source.indices, TINYGLTF_TYPE_SCALAR);
    if (primitive.indices && (!isUnsigned(primitive.indices->componentType) || primitive.indices->isNormalized))
        file_.failDamaged("the indices of a primitive are not whole numbers");
    return primitive;
}

} // namespace vecscope
