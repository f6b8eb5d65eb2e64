// The triangles of a glTF scene as a viewer shows them before any animation plays. As the glTF 2.0 specification has
// it, a vertex is first moved by the morph targets, and then placed by its skin if it has one, or else by its node.
#include "import/meshes/gltf_data.hpp"
#include "import/meshes/mesh_formats.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

namespace vecscope {
namespace {

/// The rotation is stored as x, y, z, w. It should have length 1; where it has not, viewers take it as it is.
glm::dmat4 matrixOf(const glm::dvec3& translation, const glm::dvec4& rotation, const glm::dvec3& scale) {
    const glm::dquat turn(rotation.w, rotation.x, rotation.y, rotation.z);
    return glm::scale(glm::translate(glm::dmat4(1), translation) * glm::mat4_cast(turn), scale);
}

glm::dmat4 parentFromNode(const tinygltf::Node& node) {
    if (!node.matrix.empty()) return glm::make_mat4(node.matrix.data());
    return matrixOf(node.translation.empty() ? glm::dvec3(0) : glm::make_vec3(node.translation.data()),
                    node.rotation.empty() ? glm::dvec4(0, 0, 0, 1) : glm::make_vec4(node.rotation.data()),
                    node.scale.empty() ? glm::dvec3(1) : glm::make_vec3(node.scale.data()));
}

bool isMirror(const glm::dmat4& matrix) { return glm::determinant(glm::dmat3(matrix)) < 0; }

size_t triangleCount(int mode, size_t corners) {
    return mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : std::max<size_t>(corners, 2) - 2;
}

/// Where the corners of a triangle stand among a primitive's indices.
std::array<size_t, 3> placesOfTriangle(int mode, size_t i) {
    if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) return {i, i + 1 + i % 2, i + 2 - i % 2};
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN) return {i + 1, i + 2, 0};
    return {3 * i, 3 * i + 1, 3 * i + 2};
}

/// A primitive's triangles, with only the vertices that they use: many primitives may share one array of positions.
struct GltfSurface {
    GltfPrimitive data;
    TriangleMesh::Array<TriangleMesh::Corners> triangles = {};
    std::vector<std::uint32_t> vertices = {}; ///< For each index in `triangles`, the item of the attributes.
};

void renumberUsedVertices(GltfSurface& surface) {
    const size_t corners = 3 * surface.triangles.size();
    if (surface.data.positions.count <= corners) {
        surface.vertices.resize(surface.data.positions.count);
        std::iota(surface.vertices.begin(), surface.vertices.end(), 0);
        return;
    }
    for (const auto& triangle : surface.triangles)
        surface.vertices.insert(surface.vertices.end(), triangle.begin(), triangle.end());
    std::ranges::sort(surface.vertices);
    surface.vertices.erase(std::unique(surface.vertices.begin(), surface.vertices.end()), surface.vertices.end());
    for (auto& triangle : surface.triangles) {
        for (std::uint32_t& corner : triangle)
            corner = static_cast<std::uint32_t>(std::ranges::lower_bound(surface.vertices, corner) -
                                                surface.vertices.begin());
    }
}

class GltfSceneReader {
public:
    GltfSceneReader(GltfFile& file, MeshBuilder& mesh)
        : file_(file), model_(file.model()), data_(file, mesh), mesh_(mesh) {}

    void read() {
        placeNodes();
        const std::vector<int> shown = shownNodes();
        // The surfaces come first, so that a file with too many copies is refused before any is made.
        std::uint64_t vertices = 0;
        std::uint64_t triangles = 0;
        for (const int index : shown) {
            const tinygltf::Node& node = model_.nodes[index];
            const std::uint64_t copies = instancesOf(node).count;
            for (const tinygltf::Primitive& primitive : meshOf(node).primitives) {
                const GltfSurface& surface = surfaceOf(primitive, node.skin >= 0);
                data_.charge(lookupCost);
                vertices += copies * surface.vertices.size();
                triangles += copies * surface.triangles.size();
                mesh_.checkCounts(vertices, triangles);
            }
        }
        mesh_.expect(static_cast<size_t>(vertices), static_cast<size_t>(triangles));
        for (const int index : shown) addNode(model_.nodes[index], worldFromNode_[index]);
    }

private:
    /// What finding a primitive or an accessor is charged as, in numbers read.
    static constexpr size_t lookupCost = 50;

    /// The copies that EXT_mesh_gpu_instancing makes of a node's mesh, or else the one that every node has.
    struct Instances {
        size_t count = 1;
        std::optional<GltfAccessor> translations, rotations, scales;

        [[nodiscard]] glm::dmat4 nodeFromInstance(size_t i) const {
            return matrixOf(translations ? translations->at(i) : glm::dvec4(0),
                            rotations ? rotations->at(i) : glm::dvec4(0, 0, 0, 1),
                            scales ? scales->at(i) : glm::dvec4(1));
        }
    };

    [[nodiscard]] const tinygltf::Mesh& meshOf(const tinygltf::Node& node) const {
        return file_.item(model_.meshes, node.mesh, "mesh");
    }

    /// All of them, since the joints of a skin may lie outside the scene.
    void placeNodes() {
        std::vector<std::uint8_t> hasParent(model_.nodes.size());
        for (const tinygltf::Node& node : model_.nodes) {
            for (const int child : node.children) {
                if (std::exchange(file_.item(hasParent, child, "node"), 1) != 0)
                    file_.failDamaged("a node has two parents");
            }
        }
        for (size_t i = 0; i < model_.nodes.size(); ++i) {
            worldFromNode_.push_back(parentFromNode(model_.nodes[i]));
            if (hasParent[i] == 0) roots_.push_back(static_cast<int>(i));
        }
        std::vector<int> placed = roots_;
        for (size_t i = 0; i < placed.size(); ++i) {
            for (const int child : model_.nodes[placed[i]].children) {
                worldFromNode_[child] = worldFromNode_[placed[i]] * worldFromNode_[child];
                placed.push_back(child);
            }
        }
        if (placed.size() < model_.nodes.size()) file_.failDamaged("a node is its own ancestor");
    }

    /// The visible nodes of the default scene that have a mesh, each before its children.
    [[nodiscard]] std::vector<int> shownNodes() const {
        const std::vector<int>& tops =
            model_.scenes.empty() ? roots_ : file_.item(model_.scenes, std::max(model_.defaultScene, 0), "scene").nodes;
        std::vector<int> shown;
        std::vector<std::uint8_t> isVisited(model_.nodes.size());
        for (std::vector<int> pending(tops.rbegin(), tops.rend()); !pending.empty();) {
            const int index = pending.back();
            pending.pop_back();
            if (std::exchange(file_.item(isVisited, index, "node"), 1) != 0) continue;
            const tinygltf::Node& node = model_.nodes[index];
            const tinygltf::Value& visible = memberOf(memberOf(node.extensions, gltf_extension::visibility), "visible");
            if (visible.IsBool() && !visible.Get<bool>()) continue;
            if (node.mesh >= 0) shown.push_back(index);
            pending.insert(pending.end(), node.children.rbegin(), node.children.rend());
        }
        return shown;
    }

    Instances instancesOf(const tinygltf::Node& node) {
        const tinygltf::Value& attributes =
            memberOf(memberOf(node.extensions, gltf_extension::instancing), "attributes");
        std::optional<size_t> count;
        for (const std::string& name : attributes.Keys()) {
            const size_t own = file_.item(model_.accessors, attributes.Get(name).GetNumberAsInt(), "accessor").count;
            if (count.value_or(own) != own) file_.failDamaged("the attributes of a node's instances differ in length");
            count = own;
        }
        const auto attribute = [&](const char* name, int type) {
            return attributes.Has(name) ? std::optional(data_.accessor(attributes.Get(name).GetNumberAsInt(), type))
                                        : std::nullopt;
        };
        return {count.value_or(1), attribute("TRANSLATION", TINYGLTF_TYPE_VEC3),
                attribute("ROTATION", TINYGLTF_TYPE_VEC4), attribute("SCALE", TINYGLTF_TYPE_VEC3)};
    }

    /// Empty for points and lines.
    const GltfSurface& surfaceOf(const tinygltf::Primitive& primitive, bool isSkinned) {
        const auto [entry, isNew] = surfaces_.try_emplace({&primitive, isSkinned});
        GltfSurface& surface = entry->second;
        if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN)
            file_.failDamaged(fmt::format("a primitive has the mode {}", primitive.mode));
        if (!isNew || primitive.mode < TINYGLTF_MODE_TRIANGLES || !primitive.attributes.contains("POSITION"))
            return surface;
        surface.data = data_.primitive(primitive, isSkinned);
        const auto& indices = surface.data.indices;
        const size_t vertices = surface.data.positions.count;
        // Draco gives separate triangles, whatever went into it.
        const int mode =
            primitive.extensions.contains(gltf_extension::draco) ? TINYGLTF_MODE_TRIANGLES : primitive.mode;
        const size_t count = triangleCount(mode, indices ? indices->count : vertices);
        storedTriangles_ += count;
        mesh_.checkCounts(0, storedTriangles_);
        surface.triangles.resize(count);
        for (size_t i = 0; i < count; ++i) {
            const auto places = placesOfTriangle(mode, i);
            for (size_t k = 0; k < 3; ++k) {
                const auto corner = indices ? static_cast<size_t>(indices->at(places.at(k)).x) : places.at(k);
                if (corner >= vertices)
                    mesh_.fail(
                        fmt::format("has a face with a vertex that is out of range: there are only {}", vertices));
                surface.triangles[i].at(k) = static_cast<std::uint32_t>(corner);
            }
            mesh_.advance(0, 1);
        }
        surface.data.indices.reset();
        renumberUsedVertices(surface);
        return surface;
    }

    TriangleMesh::Array<glm::dvec3> morphed(const GltfSurface& surface, const tinygltf::Primitive& primitive,
                                            const std::vector<double>& weights) {
        TriangleMesh::Array<glm::dvec3> positions(surface.vertices.size());
        data_.charge(3 * positions.size() + primitive.targets.size());
        for (size_t i = 0; i < positions.size(); ++i) positions[i] = surface.data.positions.at(surface.vertices[i]);
        for (size_t k = 0; k < std::min(weights.size(), primitive.targets.size()); ++k) {
            const auto target = primitive.targets[k].find("POSITION");
            if (weights[k] == 0 || target == primitive.targets[k].end()) continue;
            const GltfAccessor moves = data_.accessor(target->second, TINYGLTF_TYPE_VEC3);
            if (moves.count != surface.data.positions.count)
                file_.failDamaged("a morph target and its primitive differ in length");
            data_.charge(3 * positions.size() + lookupCost);
            for (size_t i = 0; i < positions.size(); ++i) {
                positions[i] += weights[k] * glm::dvec3(moves.at(surface.vertices[i]));
                reportProgress();
            }
        }
        return positions;
    }

    /// For each joint, the matrix that takes the mesh into the world.
    std::vector<glm::dmat4> jointMatricesOf(const tinygltf::Skin& skin) {
        std::vector<glm::dmat4> matrices;
        data_.charge(lookupCost * skin.joints.size());
        for (const int joint : skin.joints) matrices.push_back(file_.item(worldFromNode_, joint, "node"));
        if (skin.inverseBindMatrices < 0) return matrices;
        const GltfAccessor jointFromMesh = data_.accessor(skin.inverseBindMatrices, TINYGLTF_TYPE_MAT4);
        if (jointFromMesh.count < matrices.size()) file_.failDamaged("a skin has fewer matrices than joints");
        for (size_t i = 0; i < matrices.size(); ++i)
            matrices[i] *= glm::dmat4(jointFromMesh.at(i, 0), jointFromMesh.at(i, 4), jointFromMesh.at(i, 8),
                                      jointFromMesh.at(i, 12));
        return matrices;
    }

    /// Quantised weights do not quite add up to 1, so they are scaled until they do.
    [[nodiscard]] glm::dmat4 blendedMatrix(const GltfPrimitive& data, size_t vertex,
                                           const std::vector<glm::dmat4>& jointMatrices) const {
        const auto matrixOfJoint = [&](double joint) -> const glm::dmat4& {
            return file_.item(jointMatrices, joint >= 0 && joint < 1e9 ? static_cast<int>(joint) : -1, "joint");
        };
        glm::dmat4 sum(0);
        double total = 0;
        for (const auto& [jointSet, weightSet] : data.influences) {
            const glm::dvec4 joints = jointSet.at(vertex);
            const glm::dvec4 weights = weightSet.at(vertex);
            for (int k = 0; k < 4; ++k) {
                if (weights[k] != 0) sum += weights[k] * matrixOfJoint(joints[k]);
                total += weights[k];
            }
        }
        return total != 0 ? sum / total : matrixOfJoint(data.influences[0].first.at(vertex).x);
    }

    void addNode(const tinygltf::Node& node, const glm::dmat4& worldFromNode) {
        const tinygltf::Mesh& source = meshOf(node);
        const Instances instances = instancesOf(node);
        std::vector<glm::dmat4> jointMatrices;
        if (node.skin >= 0) jointMatrices = jointMatricesOf(file_.item(model_.skins, node.skin, "skin"));
        for (const tinygltf::Primitive& primitive : source.primitives) {
            const GltfSurface& surface = surfaceOf(primitive, node.skin >= 0);
            if (surface.triangles.empty() || instances.count == 0) continue;
            auto positions = morphed(surface, primitive, node.weights.empty() ? source.weights : node.weights);
            const bool isSkinned = !surface.data.influences.empty();
            data_.charge(std::uint64_t{8} * surface.data.influences.size() * positions.size());
            size_t mirroredVertices = 0;
            for (size_t i = 0; isSkinned && i < positions.size(); ++i) {
                const glm::dmat4 matrix = blendedMatrix(surface.data, surface.vertices[i], jointMatrices);
                positions[i] = matrix * glm::dvec4(positions[i], 1);
                if (isMirror(matrix)) ++mirroredVertices;
                reportProgress();
            }
            for (size_t i = 0; i < instances.count; ++i) {
                const glm::dmat4 placement =
                    (isSkinned ? glm::dmat4(1) : worldFromNode) * instances.nodeFromInstance(i);
                addCopy(surface, positions, placement,
                        isMirror(placement) != (2 * mirroredVertices > positions.size()));
            }
        }
    }

    /// A mirror would turn the faces inside out, so their corners are then swapped.
    void addCopy(const GltfSurface& surface, std::span<const glm::dvec3> positions, const glm::dmat4& placement,
                 bool isMirrored) {
        const auto base = static_cast<std::uint32_t>(mesh_.vertexCount());
        for (const glm::dvec3& position : positions) mesh_.addVertex(placement * glm::dvec4(position, 1));
        for (const auto& [a, b, c] : surface.triangles) {
            mesh_.addFace(std::array{base + a, base + (isMirrored ? c : b), base + (isMirrored ? b : c)});
            reportProgress();
        }
    }

    void reportProgress() { mesh_.advance(mesh_.vertexCount(), mesh_.expectedVertices()); }

    const GltfFile& file_;
    const tinygltf::Model& model_;
    GltfData data_;
    MeshBuilder& mesh_;
    std::vector<int> roots_;
    std::vector<glm::dmat4> worldFromNode_;
    std::map<std::pair<const tinygltf::Primitive*, bool>, GltfSurface> surfaces_; ///< Without and with a skin.
    size_t storedTriangles_ = 0;
};

} // namespace

void readGltf(std::string_view bytes, const FileLocator& locate, MeshBuilder& mesh) {
    GltfFile file(bytes, locate, mesh);
    GltfSceneReader(file, mesh).read();
}

} // namespace vecscope
