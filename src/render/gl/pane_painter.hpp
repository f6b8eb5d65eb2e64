#pragma once

#include "render/gl/batch.hpp"

#include <functional>
#include <map>

namespace vecscope {

/// A colour texture with its depth.
struct Target {
    glm::ivec2 size{};
    GlFramebuffer framebuffer;
    GlTexture color;
    GlTexture depth;
    GLenum colorFormat = GL_RGBA8;

    /// Binds it, making it anew if its size or format is another.
    void bind(const glm::ivec2& wanted, GLenum format = GL_RGBA8);
};

/// Which part of a picture a target holds, and how.
struct Pass {
    glm::dvec2 corner{}; ///< Of the target in the picture, in the target's pixels.
    double scale = 1;    ///< The target's pixels for one logical pixel.
    bool exact = false;  ///< Peels translucent surfaces into their true order, where otherwise they are sorted whole.
    Color background;
    std::function<bool()> abandoned = {};
};

/// Draws panes into a target, and keeps on the GPU what stays the same between pictures.
class PanePainter {
public:
    /// False if the pass was abandoned.
    bool paint(const PanePicture& pane, Target& target, const Pass& pass);

    /// Frees what no pane has drawn since the last call.
    void sweep();

private:
    struct Geometry {
        GlBuffer vertices, indices;
        size_t indexCount = 0;
    };
    template <class Source, class Uploaded> struct Kept {
        std::shared_ptr<const Source> source;
        Uploaded uploaded;
        bool used = true;
    };

    void setView(Shader& shader, const Batch& batch);
    void drawQuads(Shader& shader, const Batch& batch, Batch::Range range, bool hidden, const glm::vec2& coverages);
    void drawStrokes(const Batch& batch, bool isCrowd);
    void drawSurfaces(bool translucent, GLuint peeledDepth = 0);
    void drawInParts(size_t firstIndex, size_t indexCount, size_t instances);
    void peel(Target& target);
    bool isAbandoned();
    const Geometry& geometryOf(const Batch::Run& run, int sides);

    Shader stroke_{"stroke"}, arrow_{"stroke", "#define ARROW"}, dot_{"stroke", "#define DOT"};
    Shader smooth_{"surface"}, flat_{"surface", "#define FLAT"};
    Shader smoothPeel_{"surface", "#define PEEL"}, flatPeel_{"surface", "#define FLAT\n#define PEEL"};
    GlVertexArray quadArray_ = GlVertexArray::create();
    GlVertexArray surfaceArray_ = GlVertexArray::create();
    GlBuffer quadIndices_ = GlBuffer::create();
    size_t indexedQuads_ = 0;
    GlQuery query_ = GlQuery::create();
    std::array<GlTexture, 2> peelDepths_;
    glm::ivec2 peelSize_{};

    Batch staged_;
    std::map<const Primitives*, Kept<Primitives, std::array<std::optional<Batch>, 2>>> bulk_; ///< Whole, and thinned.
    std::map<const TriangleMesh*, Kept<TriangleMesh, std::array<Geometry, 2>>> meshes_;       ///< Whole, and rough.
    std::map<std::pair<std::optional<Solid::Kind>, int>, Geometry> forms_;

    // While painting.
    std::vector<const Batch*> batches_;
    std::map<const UnitForm*, Geometry> closeUps_;
    const Lens* lens_ = nullptr;
    const Pass* pass_ = nullptr;
    glm::dvec2 targetSize_{};
    bool abandoned_ = false;
};

} // namespace vecscope
