#pragma once

#include "picture/picture.hpp"

#include <glm/mat3x2.hpp>

/// The vector renderer. It has no depth buffer, so it turns a picture into flat paths that give the right image when
/// they are painted in order (the painter's algorithm). flatten() does this for each pane in four stages:
///
/// 1. surfaces.hpp projects faces, meshes and solids onto the screen. shading.cpp gives round solids their gradients,
///    and sheet.hpp cuts smooth surfaces into sheets and shades those.
/// 2. depth_order.hpp sorts those surfaces from back to front, and cuts into patches the ones that cross.
/// 3. hidden_lines.hpp cuts strokes, arrows and dots where they pass behind a patch, and places each piece in the
/// order.
/// 4. faint_layers.hpp blends runs of very faint patches, which 8-bit colour would spoil.
///
/// Positions are in logical pixels. Depth is measured as nearness, which surfaces.hpp defines.
namespace vecscope {

struct Gradient {
    struct Stop {
        double at = 0; ///< The stop's place along the gradient, from 0 to 1.
        Color color;
    };
    /// Takes the gradient's own space to pixels. A linear gradient runs from x = 0 to x = 1 there. A radial gradient
    /// has a focus, and runs from that out to the unit circle.
    glm::dmat3x2 frame{1};
    std::optional<glm::dvec2> focus;
    std::vector<Stop> stops; ///< The stops are opaque. The path's own colour gives the opacity.
};

/// One filled or stroked path.
struct PaintedPath {
    Path2 path;
    Color color;
    std::optional<Gradient> gradient = {};
    double strokeWidth = 0; ///< With a width of 0 the path is filled, by the even–odd rule.
    std::optional<double> dashPhase = {};
    bool roundEnds = false;
    bool sealed = false; ///< The fill reaches a little beyond its path, so that no seam shows at its edges.
    Path2 clip = {};

    struct Tone {
        Path2 path; ///< It has no curves.
        Color color;
    };
    /// Opaque, sealed fills that are painted over this one in order. The path's own colour gives the opacity of the
    /// whole, which has a clip unless it is opaque.
    std::vector<Tone> tones = {};
};

constexpr double sealWidth = 0.7;

/// A picture as flat paths in the order of painting, with all hiding already done.
struct Artwork {
    struct Pane {
        Rect rect;
        std::vector<PaintedPath> figures;
    };
    std::vector<Pane> panes;
    Picture picture; ///< This keeps the size, background and texts, but not the panes.
    bool transparent = false;
};

/// The limit counts faces, triangles, solids and strokes together.
constexpr size_t mostVectorPrimitives = 250'000;

[[nodiscard]] size_t primitiveCount(const Picture& picture);

/// Whether flatten() is sure to take no longer than a few frames.
[[nodiscard]] bool isQuickAsVectorArt(const Picture& picture);

/// Throws std::runtime_error past the limit.
[[nodiscard]] Artwork flatten(const Picture& picture, bool transparent);

} // namespace vecscope
