#pragma once

#include "figure/depict/drawing.hpp"
#include "figure/interact/dragging.hpp"

namespace vecscope {

/// A special place for a handle's numbers.
struct Snap {
    glm::dvec3 numbers{};
    std::string name; ///< "perpendicular to a".
};

/// Finds the special cases that a free hand never lands on: whole numbers, parallel, perpendicular, in a span, on an
/// eigenvector. What follows the dragged line is left out, since it would hold the handle wherever it is.
class Snapper {
public:
    Snapper(const Evaluation& evaluation, const Drawing& drawing, size_t line, const Handle& handle);

    /// The most special place within a few pixels of where the drag would be, that the confinement allows.
    [[nodiscard]] std::optional<Snap> near(const Drag& drag, const glm::dvec3& numbers,
                                           const Confinement& confinement) const;

private:
    struct Target {
        glm::dvec3 origin{};
        std::vector<glm::dvec3> basis; ///< At most two vectors.
        std::string name;
    };

    void addRelationsTo(const std::vector<std::pair<std::string, glm::dvec3>>& vectors);
    void add(const Subspace& space, std::string name);

    size_t dimensions_;
    std::vector<Target> targets_;
};

} // namespace vecscope
