#pragma once

#include "base/color.hpp"
#include "geometry/mesh/mesh.hpp"

#include <glm/geometric.hpp>
#include <glm/mat4x3.hpp>
#include <glm/vec4.hpp>

#include <memory>
#include <vector>

/// What a drawing is made of. Positions are in the world; widths and radii are in pixels.
namespace vecscope {

struct Stroke {
    glm::dvec3 from{}, to{};
    Color color;
    float width = 1;
    float dashPhase = 0; ///< Pixels of the same polyline that come before it.
    bool dashed = false;
    bool continues = false;      ///< It starts where the stroke before it ends.
    bool showsWhenHidden = true; ///< Behind something opaque it is dashed and faint, not gone.
};

struct Arrow : Stroke {
    [[nodiscard]] double headLength() const { return 4.4 * width + 4; }
    [[nodiscard]] double headRadius() const { return 1.5 * width + 1.4; }
};

struct Dot {
    glm::dvec3 at{};
    Color color;
    float radius = 5;
    bool hasRim = true; ///< In the colour of the background, which sets it off from what it lies on.
};

/// A flat polygon, which is filled by the even–odd rule.
struct Face {
    std::vector<glm::dvec3> outline;
    Color color;
    std::vector<glm::dvec3> triangles = {}; ///< Corners, three at a time. Empty for a convex outline.
};

/// A unit form under an affine frame.
struct Solid {
    enum class Kind {
        Box,      ///< From (0, 0, 0) to (1, 1, 1).
        Sphere,   ///< Of radius 1, about the origin.
        Cylinder, ///< Of radius 1, from z = 0 to z = 1.
        Cone,     ///< Its base of radius 1 at z = 0, and its apex at z = 1.
        Capsule,  ///< Of radius 1, from z = 0 to z = stretch.
    };
    Kind kind = Kind::Box;
    glm::dmat4x3 frame{1}; ///< Never a mirror.
    Color color;
    double stretch = 0;

    [[nodiscard]] glm::dvec3 at(const glm::dvec3& local) const { return frame * glm::dvec4(local, 1); }
    [[nodiscard]] double radius() const {
        return std::max(
            {glm::length(frame[0]), glm::length(frame[1]), kind == Kind::Sphere ? glm::length(frame[2]) : 0});
    }
    [[nodiscard]] glm::dvec3 center() const {
        return at(kind == Kind::Box ? glm::dvec3(0.5)
                                    : glm::dvec3(0, 0,
                                                 kind == Kind::Sphere    ? 0
                                                 : kind == Kind::Capsule ? stretch / 2
                                                                         : 0.5));
    }
};

struct PlacedMesh {
    std::shared_ptr<const TriangleMesh> mesh;
    glm::dmat4x3 frame{1};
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

    [[nodiscard]] size_t size() const {
        return arrows.size() + strokes.size() + dots.size() + faces.size() + solids.size() + meshes.size();
    }

    /// Too many to go over in each frame: they are uploaded once, and get no outlines or hidden parts.
    [[nodiscard]] bool isBulk() const { return size() > mostStagedPrimitives || solids.size() > 150; }
};

/// The look that the GL and the vector renderer share.
namespace look {

constexpr double dashLength = 7;
constexpr double dashPeriod = 12;
constexpr double hiddenOpacity = 0.55;
constexpr double hiddenWidth = 1.4;
constexpr double dotRim = 1.3;
constexpr double haloWidth = 2.2;
constexpr double haloOpacity = 0.85;

/// How many pixels nearer than they are things count, so that they show on a face that they lie in, and the thicker
/// of two that coincide is in front.
inline double liftOf(const Stroke& stroke) { return 1 + stroke.width; }
inline double liftOf(const Arrow& arrow) { return 1.5 + 1.6 * arrow.width; }
inline double liftOf(const Dot& dot) { return 3 + 2.2 * dot.radius; }

/// A slanted surface also counts as lying where it is this many pixels farther down its slope.
constexpr double surfaceSetback = 1.2;

/// Towards the light, with x right, y up and z to the viewer.
constexpr glm::dvec3 light{-0.36, 0.48, 0.8};

/// For a unit normal on the viewer's side, in those axes.
inline double lighting(const glm::dvec3& normal) { return 0.72 + 0.37 * std::max(glm::dot(normal, light), 0.0); }

} // namespace look

} // namespace vecscope
