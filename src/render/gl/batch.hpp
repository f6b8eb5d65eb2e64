#pragma once

#include "picture/picture.hpp"
#include "picture/unit_forms.hpp"
#include "render/gl/gl_objects.hpp"

#include <span>

namespace vecscope {

/// Primitives as GL buffers. Positions are stored as floats relative to `origin`, in lengths of `unit`.
class Batch {
public:
    /// Quads, four vertices each.
    struct Range {
        size_t first = 0;
        size_t count = 0;
    };

    /// Instances of one form, or one mesh.
    struct Run {
        std::optional<Solid::Kind> kind; ///< None for triangles and meshes.
        std::shared_ptr<const TriangleMesh> mesh = {};
        int sides = 0; ///< 0 to choose by the view.
        Range instances = {};
        glm::mat4x3 placement{1}; ///< Takes a mesh's compact space into the batch's.
        Color color = {};         ///< The colour of a mesh.
        std::shared_ptr<const UnitForm> closeUp =
            {};                  ///< The facets of a very large solid or a smooth surface, in the batch's space.
        bool isTwoSided = false; ///< It is a smooth surface.
    };

    glm::dvec3 origin{};
    double unit = 1;
    double typicalRadius = 0; ///< The mean radius of its solids.
    Range backdrop, strokes, arrows, dots;
    std::vector<Run> opaque;
    std::vector<Run> translucent;

    /// With a lens, the batch is for that view alone: it is centred on it, and translucent things are sorted far to
    /// near.
    void upload(const Primitives& primitives, std::span<const Stroke> backdropStrokes, const Lens* lens);

    void bindQuads() const;
    void bindInstances(size_t first) const;

private:
    void placeOrigin(const Primitives& primitives, const Lens* lens);
    void uploadQuads(const Primitives& primitives, std::span<const Stroke> backdropStrokes);
    void uploadSurfaces(const Primitives& primitives, const Lens* lens);
    [[nodiscard]] UnitForm closeUpOf(const Solid& solid, const Lens& lens) const;
    [[nodiscard]] UnitForm formOf(const SmoothSurface& surface, const Lens& lens) const;
    [[nodiscard]] glm::vec3 local(const glm::dvec3& p) const { return (p - origin) / unit; }

    GlBuffer quads_;
    GlBuffer instances_;
};

/// Enough sides that a circle of this radius looks round.
[[nodiscard]] int sidesFor(double radiusPx);

} // namespace vecscope
