#pragma once

#include "base/color.hpp"
#include "geometry/mesh/mesh.hpp"
#include "geometry/mesh/tessellation.hpp"
#include "picture/look.hpp"
#include "picture/solid_model.hpp"

#include <glm/geometric.hpp>
#include <glm/mat4x3.hpp>
#include <glm/vec4.hpp>

#include <cassert>
#include <memory>
#include <vector>

/// What a drawing is made of. Positions are in the world; widths and radii are in pixels.
namespace vecscope {

struct Stroke {
    glm::dvec3 from{}, to{};
    Color color;
    float width = 1;
    float dashPhase = 0; ///< The length in pixels of the same polyline before this stroke.
    bool dashed = false;
    bool continues = false;      ///< It starts where the stroke before it ends.
    bool showsWhenHidden = true; ///< Behind something opaque it is dashed and faint, not gone.
};

struct Arrow : Stroke {
    [[nodiscard]] double headLength() const { return look::headLengthPerWidth * width + look::headExtraLength; }
    [[nodiscard]] double headRadius() const { return look::headRadiusPerWidth * width + look::headExtraRadius; }
};

struct Dot {
    glm::dvec3 at{};
    Color color;
    float radius = 5;
    bool hasRim = true; ///< A rim in the background's colour sets it off from what it lies on.
};

/// A flat polygon, which is filled by the even–odd rule.
struct Face {
    std::vector<glm::dvec3> outline;
    Color color;
    std::vector<glm::dvec3> triangles = {}; ///< Corners, three at a time. Empty for a convex outline.
};

/// A convex model under an affine matrix. Renderers ask for its revolution() or its polyhedron(), not for its kind.
struct Solid {
    using Kind = SolidKind;
    Kind kind = Kind::Box;
    glm::dmat4x3 worldFromLocal{1}; ///< Takes the model into the world. It is never a mirror.
    Color color;
    double stretch = 0;                              ///< The length of a capsule's axis, in radii.
    std::shared_ptr<const Polyhedron> ownModel = {}; ///< Only Kind::Polyhedron has one.

    [[nodiscard]] std::optional<Revolution> revolution() const { return revolutionOf(kind, stretch); }

    /// The solid must not be one of revolution.
    [[nodiscard]] const Polyhedron& polyhedron() const {
        assert(!revolution());
        return ownModel ? *ownModel : unitCube();
    }

    [[nodiscard]] glm::dvec3 toWorld(const glm::dvec3& local) const { return worldFromLocal * glm::dvec4(local, 1); }

    /// The corners of one of a polyhedron's faces, which run anticlockwise when it is seen from outside.
    [[nodiscard]] std::vector<glm::dvec3> faceInWorld(size_t index) const {
        std::vector<glm::dvec3> corners = polyhedron().face(index);
        for (glm::dvec3& corner : corners) corner = toWorld(corner);
        return corners;
    }

    /// The largest radius of a round solid in the world. For a polyhedron it is a rough size.
    [[nodiscard]] double radius() const {
        const auto round = revolution();
        const bool isBall = round && !round->hasSide;
        return std::max({glm::length(worldFromLocal[0]), glm::length(worldFromLocal[1]),
                         isBall ? glm::length(worldFromLocal[2]) : 0});
    }

    [[nodiscard]] glm::dvec3 center() const {
        const auto round = revolution();
        return toWorld(round ? glm::dvec3(0, 0, round->height / 2) : polyhedron().center());
    }
};

struct PlacedMesh {
    std::shared_ptr<const TriangleMesh> mesh;
    glm::dmat4x3 worldFromLocal{1};
    Color color;
};

/// The triangles of a curved surface, which is lit on both sides. Its lines are strokes of their own.
struct SmoothSurface {
    std::shared_ptr<const Tessellation> tessellation; ///< It is oriented(), and has a triangle.
    Color color;
};

constexpr size_t mostStagedPrimitives = 2500;

struct Primitives {
    std::vector<Arrow> arrows;
    std::vector<Stroke> strokes;
    std::vector<Dot> dots;
    std::vector<Face> faces;
    std::vector<Solid> solids;
    std::vector<PlacedMesh> meshes;
    std::vector<SmoothSurface> smoothSurfaces; ///< These are made for one view, so bulk has none.

    [[nodiscard]] size_t size() const {
        return arrows.size() + strokes.size() + dots.size() + faces.size() + solids.size() + meshes.size() +
               smoothSurfaces.size();
    }

    /// Whether they are too many to go over in each frame. They are then uploaded once, and get no outlines or
    /// hidden parts.
    [[nodiscard]] bool isBulk() const { return size() > mostStagedPrimitives || solids.size() > 150; }
};

namespace look {

/// How many pixels nearer than they are things count, so that they show on a face that they lie in, and the thicker
/// of two that coincide is in front.
inline double liftOf(const Stroke& stroke) { return 1 + stroke.width; }
inline double liftOf(const Arrow& arrow) { return 1.5 + 1.6 * arrow.width; }
inline double liftOf(const Dot& dot) { return 3 + 2.2 * dot.radius; }

} // namespace look

} // namespace vecscope
