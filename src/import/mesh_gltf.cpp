#include "import/mesh_formats.hpp"
#include "language/unicode.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <assimp/NullLogger.hpp>
#include <assimp/ProgressHandler.hpp>
#include <assimp/scene.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstring>
#include <mutex>

namespace vecscope {
namespace {

using Json = nlohmann::json;

/// Assimp ignores a handler's wish to stop, but does end an import that throws.
class Progress final : public Assimp::ProgressHandler {
public:
    explicit Progress(const MeshBuilder& mesh) : mesh_(mesh) {}
    bool Update(float share) override {
        mesh_.report(0.9F * share);
        return true;
    }

private:
    const MeshBuilder& mesh_;
};

/// A mesh can name other files, and a device or a pipe among them would never end.
class OrdinaryFiles final : public Assimp::IOSystem {
public:
    bool Exists(const char* path) const override {
        std::error_code ignored;
        return std::filesystem::is_regular_file(path, ignored);
    }
    Assimp::IOStream* Open(const char* path, const char* mode) override {
        return Exists(path) ? usual_.Open(path, mode) : nullptr;
    }
    void Close(Assimp::IOStream* file) override { usual_.Close(file); }
    [[nodiscard]] char getOsSeparator() const override { return usual_.getOsSeparator(); }

private:
    Assimp::DefaultIOSystem usual_;
};

/// Assimp drops a face whose vertex does not exist, and says so only in its log.
class DroppedFaces final : public Assimp::NullLogger {
public:
    static inline thread_local bool seen = false;

    void OnWarn(const char* message) override {
        seen = seen || std::string_view(message).find("out-of-range indices") != std::string_view::npos;
    }
};

constexpr int deepestNesting = 256;

Json descriptionIn(std::string_view bytes, const MeshBuilder& mesh) {
    if (bytes.starts_with("glTF") && bytes.size() >= 20) {
        std::uint32_t length = 0;
        std::memcpy(&length, bytes.data() + 12, sizeof length);
        bytes = bytes.substr(20, length);
    }
    const auto keeps = [&](int depth, Json::parse_event_t event, const Json& parsed) {
        if (depth > deepestNesting) mesh.fail("has brackets nested more than 256 deep, which is the limit");
        return depth != 1 || event != Json::parse_event_t::key || parsed == "nodes" || parsed == "accessors";
    };
    try {
        return Json::parse(bytes.substr(0, bytes.find('\0')), keeps);
    } catch (const Json::exception& error) {
        mesh.fail(fmt::format("is not glTF: {}", printable(shortened(error.what(), 200))));
    }
}

/// Assimp walks the nodes by recursion, copies one for each of its parents, and believes every count.
void checkDescription(const Json& description, const MeshBuilder& mesh) {
    const Json none = Json::array();
    const auto member = [&](const Json& owner, const char* key) -> const Json& {
        return owner.contains(key) ? owner[key] : none;
    };
    for (const Json& accessor : member(description, "accessors")) {
        if (const Json& count = member(accessor, "count"); count.is_number() && count > 3 * mostMeshTriangles)
            mesh.fail("has more than 20 million triangles, which is the limit");
    }
    // Version 1 has names where version 2 has indices.
    std::unordered_map<std::string, std::string> parents;
    for (const auto& node : member(description, "nodes").items()) {
        for (const Json& child : member(node.value(), "children")) {
            if (!parents.emplace(child.is_string() ? child.get<std::string>() : child.dump(), node.key()).second)
                mesh.fail("has a node with two parents");
        }
    }
    for (auto node = parents.begin(); node != parents.end(); ++node) {
        int depth = 0;
        for (auto above = node; above != parents.end(); above = parents.find(above->second)) {
            if (++depth > deepestNesting) mesh.fail("has nodes nested more than 256 deep, which is the limit");
        }
    }
}

void addPart(const aiMesh& part, const aiMatrix4x4& placement, MeshBuilder& mesh) {
    if (part.mFaces == nullptr || part.mVertices == nullptr) return;
    const auto base = static_cast<std::uint32_t>(mesh.vertexCount());
    for (const aiVector3D& own : std::span(part.mVertices, part.mNumVertices)) {
        const aiVector3D p = placement * own;
        mesh.addVertex({p.x, p.y, p.z});
    }
    const size_t mirrored = placement.Determinant() < 0 ? 1 : 0;
    for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
        if (face.mIndices == nullptr || face.mNumIndices != 3) continue;
        const std::span at(face.mIndices, 3);
        if (std::ranges::max(at) >= part.mNumVertices) mesh.fail("has a face with a vertex that is out of range");
        mesh.addFace(std::array{base + at[0], base + at[1 + mirrored], base + at[2 - mirrored]});
    }
}

void addScene(const aiScene& scene, MeshBuilder& mesh) {
    std::vector<std::pair<const aiMesh*, aiMatrix4x4>> parts;
    size_t vertices = 0;
    size_t triangles = 0;
    std::vector<std::pair<const aiNode*, aiMatrix4x4>> pending{{scene.mRootNode, {}}};
    while (!pending.empty() && pending.back().first != nullptr) {
        const aiNode& node = *pending.back().first;
        const aiMatrix4x4 placement = pending.back().second * node.mTransformation;
        pending.pop_back();
        for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
            const aiMesh& part = *parts.emplace_back(scene.mMeshes[index], placement).first;
            vertices += part.mNumVertices;
            triangles += part.mNumFaces;
        }
        for (unsigned i = node.mNumChildren; i > 0; --i) pending.emplace_back(node.mChildren[i - 1], placement);
    }
    mesh.expect(vertices, triangles);
    for (const auto& [part, placement] : parts) addPart(*part, placement, mesh);
}

} // namespace

void readGltf(std::string_view bytes, const std::filesystem::path& path, MeshBuilder& mesh) {
    checkDescription(descriptionIn(bytes, mesh), mesh);
    static std::once_flag listening;
    std::call_once(listening, [] { Assimp::DefaultLogger::set(new DroppedFaces()); });
    DroppedFaces::seen = false;
    Assimp::Importer importer;
    // The importer takes these over.
    importer.SetIOHandler(new OrdinaryFiles());
    importer.SetProgressHandler(new Progress(mesh));
    const aiScene* scene = importer.ReadFile(path.string(), 0);
    mesh.report(0.9F);
    if (scene == nullptr) mesh.fail("cannot be read: " + shortened(importer.GetErrorString(), 200));
    if (DroppedFaces::seen) mesh.fail("has a face with a vertex that is out of range");
    addScene(*scene, mesh);
}

} // namespace vecscope
