#pragma once

#include "render/gl/batch.hpp"
#include "render/gl/depth_peeling.hpp"

#include <functional>
#include <map>

namespace vecscope {

/// Which part of a picture a target holds, and how it is drawn.
struct Pass {
    glm::dvec2 corner{}; ///< Where the target's top left corner is in the picture, in the target's pixels.
    double scale = 1;    ///< The target's pixels for one logical pixel.
    /// A still picture has all its detail, and its translucent surfaces are peeled. In a moving one they are only
    /// sorted.
    bool isStill = false;
    Color background;
    std::function<bool()> abandoned = {}; ///< Is asked now and then whether the picture is no longer wanted.
};

/// Draws panes into a target, and keeps on the GPU what stays the same between pictures.
///
/// A pane is drawn in this order: the backdrop; opaque surfaces; the hidden parts of strokes, dashed, where the depth
/// test fails; their visible parts; translucent surfaces. Colours are premultiplied by their alpha.
class PanePainter {
public:
    /// False if the pass was abandoned.
    bool paint(const PanePicture& pane, const RenderTarget& target, const Pass& pass);

    /// Frees what no pane has drawn since the last call.
    void sweep();

private:
    struct Geometry {
        GlBuffer vertices, indices;
        size_t indexCount = 0;
    };

    /// The two levels of detail of a mesh or a crowd. Each is uploaded when it is first drawn.
    template <class Source, class Uploaded> struct Cached {
        std::shared_ptr<const Source> source; ///< Keeps the address, which is the cache's key, from being used again.
        std::optional<Uploaded> whole, reduced;
        bool isUsed = true;
    };

    /// A pass over strokes draws only the pixels that they cover by more than `above` and at most `upTo`.
    struct Coverage {
        float above = 0;
        float upTo = 1;
    };
    enum class Part { Visible, Hidden };

    void gatherBatches(const PanePicture& pane);
    const Batch& batchOf(const std::shared_ptr<const Primitives>& crowd);
    const Geometry& geometryOf(const std::shared_ptr<const TriangleMesh>& mesh);
    const Geometry& geometryOf(const Batch::Run& run, int sides);

    void useInView(Shader& shader, const Batch& batch);
    void drawInParts(size_t firstIndex, size_t indexCount, size_t instances);
    void drawQuads(Shader& shader, const Batch& batch, Batch::Range range, Part part, Coverage coverage);
    void drawHiddenStrokes();
    void drawStrokes(const Batch& batch, bool hasSoftEdges);
    Shader& shaderFor(const Batch::Run& run, bool isPeeled);
    void bindRun(Shader& shader, const Batch& batch, const Batch::Run& run, const Geometry& geometry);
    /// With a texture for `inFrontOf`, it draws only what is nearer than the depth in it.
    void drawSurfaces(std::vector<Batch::Run> Batch::*runs, GLuint inFrontOf = 0);
    [[nodiscard]] bool hasAny(std::vector<Batch::Run> Batch::*runs) const;
    bool isAbandoned();

    Shader stroke_{"stroke"}, arrow_{"stroke", "#define ARROW"}, dot_{"stroke", "#define DOT"};
    Shader smooth_{"surface"}, flat_{"surface", "#define FLAT"};
    Shader smoothPeel_{"surface", "#define PEEL"}, flatPeel_{"surface", "#define FLAT\n#define PEEL"};
    Shader twoSided_{"surface", "#define TWO_SIDED"}, twoSidedPeel_{"surface", "#define TWO_SIDED\n#define PEEL"};
    GlVertexArray quadArray_ = GlVertexArray::create();
    GlVertexArray surfaceArray_ = GlVertexArray::create();
    GlBuffer quadIndices_ = GlBuffer::create();
    size_t indexedQuads_ = 0;
    DepthPeeler peeler_;

    Batch staged_;
    std::map<const Primitives*, Cached<Primitives, Batch>> crowds_;
    std::map<const TriangleMesh*, Cached<TriangleMesh, Geometry>> meshes_;
    std::map<std::pair<std::optional<Solid::Kind>, int>, Geometry> forms_; ///< By kind and number of sides.

    // These are valid during paint().
    std::vector<const Batch*> batches_;
    std::map<const UnitForm*, Geometry> closeUps_;
    const Lens* lens_ = nullptr;
    const Pass* pass_ = nullptr;
    glm::dvec2 targetSize_{};
    bool abandoned_ = false;
};

} // namespace vecscope
