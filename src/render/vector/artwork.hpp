#pragma once

#include "picture/picture.hpp"

#include <glm/mat3x2.hpp>

namespace vecscope {

struct Gradient {
    struct Stop {
        double at = 0;
        Color color;
    };
    /// Linear: from x = 0 to x = 1 of the frame. Radial: from the focus out to the frame's unit circle.
    glm::dmat3x2 frame{1};
    std::optional<glm::dvec2> focus;
    std::vector<Stop> stops; ///< Opaque: the figure's own colour gives the opacity.
};

/// One filled or stroked path.
struct PaintedPath {
    Path2 path;
    Color color;
    std::optional<Gradient> gradient = {};
    double strokeWidth = 0; ///< 0 to fill, by the even–odd rule.
    std::optional<double> dashPhase = {};
    bool roundEnds = false;
    bool sealed = false; ///< A fill that reaches a little beyond its path, so that no seam shows beside its neighbours.
    Path2 clip = {};
};

constexpr double sealWidth = 0.7;

/// A picture as flat paths in the order of painting, with all hiding already done.
struct Artwork {
    struct Pane {
        Rect rect;
        std::vector<PaintedPath> figures;
    };
    std::vector<Pane> panes;
    Picture picture; ///< For its size, background and texts.
    bool transparent = false;
};

/// Faces, triangles, solids and strokes together.
constexpr size_t mostVectorPrimitives = 250'000;

[[nodiscard]] size_t primitiveCount(const Picture& picture);

/// Throws std::runtime_error past the limit.
[[nodiscard]] Artwork flatten(const Picture& picture, bool transparent);

} // namespace vecscope
