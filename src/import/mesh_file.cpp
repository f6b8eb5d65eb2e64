#include "import/mesh_file.hpp"

#include "geometry/triangulation.hpp"
#include "import/files.hpp"
#include "language/unicode.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <assimp/ProgressHandler.hpp>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <cmath>
#include <fstream>
#include <mutex>
#include <sstream>

namespace vecscope {
namespace {

struct Stopped : std::exception {};

/// Assimp ignores a handler's wish to stop, but does end an import that throws.
class Progress final : public Assimp::ProgressHandler {
public:
    explicit Progress(const std::function<bool(float)>& report) : report_(report) {}

    bool Update(float share) override {
        if (!report_(share)) throw Stopped();
        return true;
    }

private:
    const std::function<bool(float)>& report_;
};

/// A mesh can name other files, and a device or a pipe among them would never end.
class OrdinaryFiles final : public Assimp::DefaultIOSystem {
public:
    bool Exists(const char* path) const override {
        std::error_code ignored;
        return std::filesystem::is_regular_file(path, ignored);
    }
    Assimp::IOStream* Open(const char* path, const char* mode) override {
        return Exists(path) ? DefaultIOSystem::Open(path, mode) : nullptr;
    }
};

/// Assimp drops a face whose vertex does not exist, and says so only in its log.
class DroppedFaces final : public Assimp::NullLogger {
public:
    static inline thread_local bool seen = false;

    void OnWarn(const char* message) override {
        seen = seen || std::string_view(message).find("out-of-range indices") != std::string_view::npos;
    }
};

size_t bytesOfPlyType(std::string_view type) {
    return type.ends_with("char") || type.ends_with('8')     ? 1
           : type.ends_with("short") || type.ends_with("16") ? 2
           : type == "double" || type.ends_with("64")        ? 8
                                                             : 4;
}

/// Assimp sets memory aside for whatever a PLY header promises, and makes up what the file then lacks.
void checkPlyHeader(const std::filesystem::path& path, size_t fileSize) {
    std::ifstream file(path, std::ios::binary);
    std::string start(std::min<size_t>(fileSize, 1U << 16U), '\0');
    file.read(start.data(), static_cast<std::streamsize>(start.size()));
    const size_t headerEnd = start.find("end_header");
    if (headerEnd == std::string::npos)
        throw FileError(fmt::format("'{}' is not a whole PLY file: its header never ends", path.string()));
    std::istringstream header(start.substr(0, headerEnd));
    bool isText = false;
    double elements = 0;
    double leastBytes = 0;
    double count = 0;
    for (std::string word, type, name; header >> word;) {
        if (word == "comment") std::getline(header, name);
        if (word == "format" && header >> type) isText = type == "ascii";
        if (word == "element" && header >> name >> count) elements += std::abs(count);
        if (word != "property" || !(header >> type)) continue;
        if (type != "list") leastBytes += count * static_cast<double>(bytesOfPlyType(type));
        else if (header >> type >> word >> name)
            leastBytes += count * static_cast<double>(bytesOfPlyType(type) +
                                                      (name.starts_with("vertex_ind") ? 3 * bytesOfPlyType(word) : 0));
    }
    bool isWhole = std::max(leastBytes, elements) <=
                   static_cast<double>(fileSize - headerEnd - std::string_view("end_header").size());
    if (isText) {
        file.seekg(static_cast<std::streamoff>(headerEnd));
        double rows = -1;
        for (std::string row; rows < elements && std::getline(file, row);) rows += trimmed(row).empty() ? 0 : 1;
        isWhole = rows >= elements;
    }
    if (!isWhole)
        throw FileError(fmt::format("'{}' is cut short: its header promises {:.0f} elements, which it does not have",
                                    path.string(), elements));
}

void checkEncoding(const std::filesystem::path& path) {
    std::string mark(2, '\0');
    std::ifstream(path, std::ios::binary).read(mark.data(), 2);
    if (mark == "\xFF\xFE" || mark == "\xFE\xFF")
        throw FileError(fmt::format("'{}' is in UTF-16; save it as UTF-8", path.string()));
}

class Gatherer {
public:
    Gatherer(const aiScene& scene, std::string name) : scene_(scene), name_(std::move(name)) {}

    std::shared_ptr<const TriangleMesh> gather() {
        std::vector<std::pair<const aiNode*, aiMatrix4x4>> pending{{scene_.mRootNode, {}}};
        while (!pending.empty() && pending.back().first != nullptr) {
            const aiNode& node = *pending.back().first;
            const aiMatrix4x4 placement = pending.back().second * node.mTransformation;
            pending.pop_back();
            for (unsigned i = 0; i < node.mNumMeshes; ++i) add(*scene_.mMeshes[node.mMeshes[i]], placement);
            for (unsigned i = node.mNumChildren; i > 0; --i) pending.emplace_back(node.mChildren[i - 1], placement);
        }
        if (triangles_.empty()) fail("has no faces, only points or lines");
        return std::make_shared<const TriangleMesh>(std::move(vertices_), std::move(triangles_));
    }

private:
    [[noreturn]] void fail(std::string_view what) const { throw FileError(fmt::format("'{}' {}", name_, what)); }

    void add(const aiMesh& mesh, const aiMatrix4x4& placement) {
        if (mesh.mFaces == nullptr || mesh.mVertices == nullptr) return;
        if (triangles_.size() + mesh.mNumFaces > mostMeshTriangles ||
            vertices_.size() + mesh.mNumVertices > 3 * mostMeshTriangles)
            fail("has more than 20 million triangles, which is the limit");
        const auto base = static_cast<std::uint32_t>(vertices_.size());
        if (base == 0) {
            vertices_.reserve(mesh.mNumVertices);
            triangles_.reserve(mesh.mNumFaces);
        }
        for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
            const aiVector3D p = placement * mesh.mVertices[i];
            if (!std::isfinite(p.x + p.y + p.z))
                fail(fmt::format("has a vertex that is not a finite number: vertex {}", i));
            vertices_.emplace_back(p.x, p.y, p.z);
        }
        const bool mirrored = placement.Determinant() < 0;
        std::vector<glm::dvec3> outline;
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            const std::span indices(face.mIndices, face.mIndices != nullptr ? face.mNumIndices : 0);
            outline.clear();
            for (const unsigned index : indices) {
                if (index >= mesh.mNumVertices)
                    fail(fmt::format("has a face with the vertex {}, but only {} vertices", index, mesh.mNumVertices));
                if (indices.size() > 3) outline.emplace_back(vertices_[base + index]);
            }
            const std::vector<std::uint32_t> concave =
                indices.size() > 3 ? triangulate(outline) : std::vector<std::uint32_t>();
            for (size_t i = 0; i + 2 < indices.size(); ++i) {
                const auto corner = [&](size_t k) {
                    return base + indices[!concave.empty() ? concave[3 * i + k] : k == 0 ? 0 : i + k];
                };
                triangles_.push_back({corner(0), corner(mirrored ? 2 : 1), corner(mirrored ? 1 : 2)});
            }
        }
    }

    const aiScene& scene_;
    std::string name_;
    std::vector<glm::vec3> vertices_;
    std::vector<TriangleMesh::Corners> triangles_;
};

} // namespace

bool isMeshFile(const std::filesystem::path& path) {
    const std::string ending = lowercase(path.extension().string());
    return ending == ".obj" || ending == ".ply" || ending == ".stl" || ending == ".gltf" || ending == ".glb";
}

std::shared_ptr<const TriangleMesh> loadMesh(const std::filesystem::path& path,
                                             const std::function<bool(float)>& progress) {
    const size_t size = sizeOfOrdinaryFile(path);
    if (!isMeshFile(path))
        throw FileError(
            fmt::format("'{}' is not a mesh: its name must end in .obj, .ply, .stl, .gltf or .glb", path.string()));
    if (lowercase(path.extension().string()) == ".ply") checkPlyHeader(path, size);
    if (lowercase(path.extension().string()) == ".obj") checkEncoding(path);
    static std::once_flag listening;
    std::call_once(listening, [] { Assimp::DefaultLogger::set(new DroppedFaces()); });
    DroppedFaces::seen = false;
    Assimp::Importer importer;
    // The importer takes these over.
    importer.SetIOHandler(new OrdinaryFiles());
    importer.SetProgressHandler(new Progress(progress));
    const aiScene* scene = importer.ReadFile(path.string(), 0);
    if (!progress(1)) return nullptr;
    if (scene == nullptr)
        throw FileError(
            fmt::format("cannot read the mesh '{}': {}", path.string(), shortened(importer.GetErrorString(), 200)));
    if (DroppedFaces::seen)
        throw FileError(fmt::format("'{}' has a face with a vertex that is out of range", path.string()));
    return Gatherer(*scene, path.string()).gather();
}

} // namespace vecscope
