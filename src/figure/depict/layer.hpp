#pragma once

#include "figure/depict/curved_figure.hpp"
#include "language/diagnostic.hpp"
#include "picking/camera.hpp"
#include "picture/primitives.hpp"
#include "value/value.hpp"

namespace vecscope {

/// How strokes and faces are drawn.
struct Pen {
    Color color;
    std::optional<double> opacity;
    std::optional<double> width;
    bool dashed = false;
    bool isExact = false;  ///< The colour was given in numbers, so faces get it as it is.
    bool showsGrid = true; ///< A smooth surface gets its grid lines.
};

/// A place where a label may stand: beside `at`, by preference on the side away from `from`.
struct Anchor {
    glm::dvec3 at{};
    glm::dvec3 from{};
    double clearance = 0;  ///< A world radius to stay outside of.
    bool centered = false; ///< On the point, not beside it.
};

struct Label {
    std::string markup;
    Color color;
    std::vector<Anchor> anchors;      ///< The better ones first.
    std::optional<size_t> arc;        ///< Stands by this arc of its layer, wherever the view puts that.
    std::optional<glm::dvec2> offset; ///< Pins it this many pixels right of and below its anchor.
    std::string symbol = {};          ///< The TeX that takes this label's colour in a caption; empty for none.
};

/// The mark of an angle. Arcs, pointers, bars and endless things take their size from the view, so they become
/// primitives only when a picture is composed.
struct Arc {
    glm::dvec3 center{};
    glm::dvec3 start{};   ///< Unit.
    glm::dvec3 towards{}; ///< Unit, a quarter turn on from `start`.
    double angle = 0;
    double longestRadius = 0;
    Color color;
    bool directed = false;
    double width = 1.8;
    double scale = 1;
    bool isBetweenFlats = false; ///< Its arms are lines or planes, which show it only from a side that faces it.
    std::optional<double> trueAngle = {}; ///< Where unequal scales have made `angle` another.
};

/// An arrow of a fixed length on screen, such as a normal.
struct Pointer {
    glm::dvec3 from{};
    glm::dvec3 direction{};
    Color color;
};

/// An interval along a line, drawn beside it.
struct Bar {
    glm::dvec3 from{}, to{};
    int lane = 0;
    Color color;
    std::string name = {};
};

/// A camera, or with a pixel just that pixel's point on its planes.
struct CameraOutline {
    Camera camera;
    std::optional<glm::dvec2> pixel = {};
    std::optional<glm::dvec2> arrowTo = {}; ///< Draws an arrow across the camera's picture, from `pixel` to this pixel.
    glm::dvec3 stretch{1};                  ///< The scales of the axes that it is drawn in.
};

struct WholeSpace {};

/// What may reach beyond any picture, so that the view decides how much of it is drawn.
struct Endless {
    std::variant<Linear, Plane, CameraOutline, WholeSpace, Ref<CurvedFigure>> form;
    Pen pen;
    std::optional<size_t> label; ///< This label of its layer may stand anywhere along what is shown of it.
};

/// Literal numbers of a statement that a drag can rewrite.
struct Handle {
    glm::dmat4x3 worldFromNumbers{1};
    glm::dvec3 numbers{};
    std::array<std::optional<Span>, 3> spans; ///< None for a component that is computed, or absent.
    std::string name;                         ///< What the status line calls it: "tip", "radius", …
    std::optional<size_t> column;             ///< Which column of a matrix it is, if it is one.
    bool isRadius = false;
    bool isDirection = false; ///< An arrow from where the numbers are all 0.
    bool turnsFreely = false; ///< It is a ball's radius. Any other radius stays perpendicular to the z of its numbers.

    [[nodiscard]] glm::dvec3 position() const { return worldFromNumbers * glm::dvec4(numbers, 1); }
};

/// A radius can be taken hold of anywhere round its shape: this puts it where the view shows it best.
[[nodiscard]] Handle facing(Handle handle, const glm::dmat3& viewBasis);

/// One line's share of a drawing. Nothing in it depends on the view.
struct Layer {
    Primitives primitives;
    std::vector<Pen> outlinePens; ///< One for each solid, or none for a crowd.
    std::vector<Arc> arcs;
    std::vector<Pointer> pointers;
    std::vector<Bar> bars;
    std::vector<Endless> endless;
    std::vector<Label> labels;
    std::vector<Handle> handles;
    std::vector<glm::dvec3> extent;     ///< Points to frame.
    std::vector<glm::dvec3> softExtent; ///< Points to frame unless they are far from the rest.
    bool leavesThePlane = false;        ///< Something in it is off z = 0.
    bool isData = false;                ///< Its dots are a data set, whose axes may want different scales.
    std::vector<Problem> problems;
};

} // namespace vecscope
