// tinygltf turns the JSON into structs, but is given only a checked part of it. By itself it passes over a member of
// the wrong type and a primitive that it cannot read, looks for buffers in the working folder too, loads every image,
// and refuses the buffers and accessors without data that meshopt and Draco compression have.
#include "import/meshes/gltf_file.hpp"

#include "base/percent_decoding.hpp"
#include "base/unicode.hpp"
#include "system/paths.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace vecscope {
namespace {

using Json = nlohmann::json;

/// The members that decide the geometry. A number stands for that many numbers, and "*" for any name.
constexpr std::string_view geometryMembers = R"({
    "scene": "whole",
    "scenes": [{"nodes": ["whole"]}],
    "nodes": [{
        "children": ["whole"], "mesh": "whole", "skin": "whole", "weights": ["number"],
        "matrix": 16, "translation": 3, "rotation": 4, "scale": 3,
        "extensions": {
            "EXT_mesh_gpu_instancing": {"attributes": {"*": "whole"}},
            "KHR_node_visibility": {"visible": "truth"}}}],
    "skins": [{"joints": ["whole"], "inverseBindMatrices": "whole"}],
    "meshes": [{
        "weights": ["number"],
        "primitives": [{
            "attributes": {"*": "whole"}, "indices": "whole", "mode": "whole", "targets": [{"*": "whole"}],
            "extensions": {"KHR_draco_mesh_compression": {"bufferView": "whole", "attributes": {"*": "whole"}}}}]}],
    "accessors": [{
        "bufferView": "whole", "byteOffset": "whole", "componentType": "whole", "normalized": "truth",
        "count": "whole", "type": "text",
        "sparse": {
            "count": "whole",
            "indices": {"bufferView": "whole", "byteOffset": "whole", "componentType": "whole"},
            "values": {"bufferView": "whole", "byteOffset": "whole"}}}],
    "bufferViews": [{
        "buffer": "whole", "byteOffset": "whole", "byteLength": "whole", "byteStride": "whole",
        "extensions": {
            "EXT_meshopt_compression": {
                "buffer": "whole", "byteOffset": "whole", "byteLength": "whole", "byteStride": "whole",
                "count": "whole", "mode": "text", "filter": "text"},
            "KHR_meshopt_compression": {
                "buffer": "whole", "byteOffset": "whole", "byteLength": "whole", "byteStride": "whole",
                "count": "whole", "mode": "text", "filter": "text"}}}],
    "buffers": [{"uri": "text", "byteLength": "whole"}]
})";

/// What `shape` names of a value, each member with the right type. `place` is for messages: "nodes[2].scale".
Json checkedPart(Json value, const Json& shape, const std::string& place, const GltfFile& file) {
    const auto require = [&](bool holds, std::string_view what) {
        if (!holds) file.failDamaged(fmt::format("{} is not {}", printable(shortened(place, 100)), what));
    };
    if (shape.is_object()) {
        require(value.is_object(), "an object");
        Json part = Json::object();
        for (auto member = value.begin(); member != value.end(); ++member) {
            const auto inner = shape.find(shape.contains("*") ? "*" : member.key());
            if (inner == shape.end() || member->is_null()) continue;
            part[member.key()] =
                checkedPart(std::move(*member), *inner, place + (place.empty() ? "" : ".") + member.key(), file);
        }
        return part;
    }
    if (shape.is_array()) {
        require(value.is_array(), "a list");
        for (size_t i = 0; i < value.size(); ++i)
            value[i] = checkedPart(std::move(value[i]), shape[0], fmt::format("{}[{}]", place, i), file);
    } else if (shape.is_number()) {
        require(value.is_array() && value.size() == shape.get<size_t>() &&
                    std::all_of(value.begin(), value.end(), [](const Json& item) { return item.is_number(); }),
                fmt::format("a list of {} numbers", shape.get<size_t>()));
    } else if (shape == "whole") {
        const double number = value.is_number() ? value.get<double>() : -1;
        require(number >= 0 && number <= std::numeric_limits<int>::max() && number == std::floor(number),
                "a whole number from 0 to 2147483647");
        return static_cast<unsigned>(number);
    } else if (shape == "number") {
        require(value.is_number(), "a number");
    } else if (shape == "truth") {
        require(value.is_boolean(), "true or false");
    } else {
        require(value.is_string(), "a text");
    }
    return value;
}

/// Whether the triangles come out right: the extension is read here, or concerns only their look, sound or motion.
bool canDoWith(std::string_view extension) {
    using namespace gltf_extension;
    constexpr std::array handled{draco, instancing, visibility, meshopt[0], meshopt[1], "KHR_mesh_quantization"};
    constexpr std::array harmless{"materials_", "texture_", "lights_", "technique",    "packing_",
                                  "animation_", "audio",    "xmp",     "interactivity"};
    const std::string_view subject = extension.substr(extension.find('_') + 1);
    return std::ranges::find(handled, extension) != handled.end() ||
           std::ranges::any_of(harmless, [&](const char* start) { return subject.starts_with(start); });
}

void requireSupport(const Json& root, const GltfFile& file, const MeshBuilder& mesh) {
    const Json::json_pointer versionAt("/asset/version");
    if (!root.is_object() || !root.contains("asset")) mesh.fail("is not glTF: it has no 'asset'");
    const bool hasVersion = root["asset"].is_object() && root.contains(versionAt) && root[versionAt].is_string();
    const std::string version = hasVersion ? root[versionAt].get<std::string>() : "1.0";
    if (!version.starts_with('2')) {
        mesh.fail(fmt::format("is glTF {}, and only glTF 2 is read: convert it, as gltf-pipeline does",
                              printable(shortened(version, 20))));
    }
    if (!root.contains("extensionsRequired")) return;
    for (const Json& name : root["extensionsRequired"]) {
        if (!name.is_string()) file.failDamaged("extensionsRequired is not a list of names");
        if (!canDoWith(name.get<std::string>())) {
            mesh.fail(fmt::format("needs the extension {}, which vecscope does not read: export it without that",
                                  printable(shortened(name.get<std::string>(), 60))));
        }
    }
}

void preparePrimitives(Json& description, const GltfFile& file) {
    for (Json& owner : description["meshes"]) {
        for (Json& primitive : owner["primitives"]) {
            if (!primitive.contains("attributes")) file.failDamaged("a primitive has no attributes");
            // Draco's faces come from its own data, and tinygltf would refuse their empty accessor.
            if (primitive["extensions"].contains(gltf_extension::draco)) primitive.erase("indices");
        }
    }
}

} // namespace

GltfFile::GltfFile(std::string_view bytes, const FileLocator& locate, const MeshBuilder& mesh)
    : locate_(locate), mesh_(mesh) {
    const std::string_view text = bytes.starts_with("glTF") ? splitChunks(bytes) : bytes;
    Json root;
    try {
        // Some programs pad a GLB's text with zeros, where it should be spaces.
        root = Json::parse(text.substr(0, text.find('\0')));
    } catch (const Json::exception& error) {
        mesh.fail(fmt::format("is not glTF: {}", printable(shortened(error.what(), 200))));
    }
    requireSupport(root, *this, mesh);
    Json description = checkedPart(std::move(root), Json::parse(geometryMembers), "", *this);
    preparePrimitives(description, *this);
    for (const Json& buffer : description["buffers"])
        buffers_.push_back({buffer.value("uri", ""), buffer.value("byteLength", size_t{0})});
    description.erase("buffers");

    const std::string checked = description.dump();
    std::string error;
    std::string warning;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model_, &error, &warning, checked.data(),
                                                  static_cast<unsigned>(checked.size()), "", tinygltf::NO_REQUIRE))
        failDamaged(printable(shortened(trimmed(error), 200)));
}

std::string_view GltfFile::splitChunks(std::string_view bytes) {
    const auto take = [&](size_t count) {
        if (bytes.size() < count) mesh_.fail("is cut short: it has less in it than its header promises");
        const std::string_view taken = bytes.substr(0, count);
        bytes.remove_prefix(count);
        return taken;
    };
    const auto takeNumber = [&] {
        std::uint32_t number = 0;
        std::memcpy(&number, take(sizeof number).data(), sizeof number);
        return number;
    };
    take(4);
    const std::uint32_t version = takeNumber();
    take(4); // The file's length, which its chunks tell too.
    const std::uint32_t textLength = takeNumber();
    if (take(4) != "JSON" && version != 1) failDamaged("its first chunk is not JSON");
    const std::string_view text = take(textLength);
    if (bytes.size() >= 8 && bytes.substr(4).starts_with("BIN")) {
        const std::uint32_t length = takeNumber();
        take(4);
        binaryChunk_ = take(length);
    }
    return text;
}

BulkBytes GltfFile::decodeDataUri(const std::string& uri) const {
    std::vector<unsigned char> decoded;
    std::string type;
    if (!tinygltf::DecodeDataURI(&decoded, type, uri, 0, false))
        failDamaged(fmt::format("its buffer '{}' cannot be decoded", printable(shortened(uri, 50))));
    return {decoded.begin(), decoded.end()};
}

BulkBytes GltfFile::readFileBeside(const std::string& uri) {
    // Some programs write a file's name as it is, with a bare % in it.
    const std::string name = percentDecoded(uri).value_or(uri);
    const bool hasScheme = uri.find(':') < uri.find('/');
    if (hasScheme || pathInScene(name).has_root_path() || name.find('\0') != std::string::npos) {
        mesh_.fail(fmt::format("keeps its data in '{}', but only a path relative to the file is followed",
                               printable(shortened(uri, 100))));
    }
    BulkBytes bytes;
    try {
        bytes = readLargeFile(locate_(name));
    } catch (const FileError& error) {
        mesh_.fail(fmt::format("keeps its data in another file: {}", printable(error.what())));
    }
    bytesReadBeside_ += bytes.size();
    if (bytesReadBeside_ > largestFileBytes) mesh_.fail("has more than 1 GB of buffers, which is the limit");
    return bytes;
}

std::string_view GltfFile::buffer(int index) {
    Buffer& buffer = item(buffers_, index, "buffer");
    std::string_view bytes;
    if (buffer.uri.empty()) {
        if (index != 0 || !binaryChunk_) failDamaged(fmt::format("buffer {} has no data", index));
        bytes = *binaryChunk_;
    } else {
        if (!buffer.bytes)
            buffer.bytes = buffer.uri.starts_with("data:") ? decodeDataUri(buffer.uri) : readFileBeside(buffer.uri);
        bytes = {buffer.bytes->data(), buffer.bytes->size()};
    }
    if (bytes.size() < buffer.length) {
        mesh_.fail(fmt::format("is cut short: buffer {} has {} of its {} bytes", index, bytes.size(), buffer.length));
    }
    return bytes.substr(0, buffer.length);
}

const tinygltf::Value& memberOf(const tinygltf::Value& owner, const std::string& key) {
    static const tinygltf::Value none;
    return owner.IsObject() ? owner.Get(key) : none;
}

const tinygltf::Value& memberOf(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    static const tinygltf::Value none;
    const auto found = extensions.find(name);
    return found != extensions.end() ? found->second : none;
}

} // namespace vecscope
