#pragma once

#include "figure/depict/layer.hpp"
#include "figure/depict/theme.hpp"

namespace vecscope {

/// Adds to a layer with the current pen, keeps its extent, and gathers places for its label.
/// Anything with a coordinate that is not finite is left out.
class Sketch {
public:
    /// `items` is how many things will be drawn: many get thinner strokes.
    Sketch(Layer& layer, const Theme& theme, size_t items = 1) : layer_(layer), theme_(theme), items_(items) {}

    Pen pen;
    bool labelsItself = false; ///< The line needs no label of its own name.
    bool joinsPlaces = false;  ///< Its arrows run from a place to a place, even if that is the origin.
    bool widensPicture = true;
    std::vector<Anchor> anchors;
    std::vector<std::vector<Anchor>> partAnchors; ///< For parts that are labelled one by one, as columns are.

    [[nodiscard]] Layer& layer() const { return layer_; }
    [[nodiscard]] const Theme& theme() const { return theme_; }
    [[nodiscard]] bool isCrowd() const { return items_ > 150; }

    void arrow(const glm::dvec3& from, const glm::dvec3& to, double weight = 1);
    void stroke(const glm::dvec3& from, const glm::dvec3& to, double weight = 1);
    void polyline(std::span<const glm::dvec3> points, bool closed, double weight = 1);
    void dot(const glm::dvec3& at, double weight = 1);

    /// Draws a dot of a data set. A few are smaller than points, and some dozens shrink less than points would.
    void datum(const glm::dvec3& at) { dot(at, items_ > 30 && !isCrowd() ? 1.25 : 0.9); }

    /// Draws a construction line, which is thin and dashed.
    void guide(const glm::dvec3& from, const glm::dvec3& to);

    /// These draw a surface and its outline. `usualOpacity` applies unless the pen has an opacity.
    void face(std::vector<glm::dvec3> outline, double usualOpacity = 0.3);
    void solid(Solid::Kind kind, const glm::dmat4& worldFromLocal, double usualOpacity, double stretch = 0);
    void polyhedron(Polyhedron inWorld, double usualOpacity);
    void mesh(const std::shared_ptr<const TriangleMesh>& mesh, const glm::dmat4& worldFromLocal);

    /// Draws an arc from the direction a to the direction b; a right angle gets a square. `axis` settles a half turn.
    /// The arc stays within the shorter of the two vectors.
    void angle(const glm::dvec3& corner, const glm::dvec3& a, const glm::dvec3& b, bool directed = false,
               const glm::dvec3& axis = {0, 0, 1});

    void pointer(const glm::dvec3& from, const glm::dvec3& direction);
    void curved(const Curved& shape);
    void endless(decltype(Endless::form) form);

    /// These make the view include a point: always, or only if it is not far from the rest of the scene.
    void frameAlso(const glm::dvec3& point);
    void frameIfNear(const glm::dvec3& point);

    /// Offers a place for the label, unless there are enough.
    void offer(const Anchor& anchor);

private:
    void addSolid(Solid solid);
    [[nodiscard]] Stroke strokeOf(const glm::dvec3& from, const glm::dvec3& to, double usualWidth, double weight) const;
    [[nodiscard]] Color fill(double usualOpacity) const;

    Layer& layer_;
    const Theme& theme_;
    size_t items_;
    size_t framed_ = 0;
    std::array<size_t, 6> extremes_{};
};

[[nodiscard]] bool isFinite(const glm::dvec3& point);

} // namespace vecscope
