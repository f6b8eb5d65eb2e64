#pragma once

#include "base/color.hpp"
#include "base/ref.hpp"
#include "geometry/shapes/shapes.hpp"

#include <mutex>

namespace vecscope {

/// A curve or a surface in a layer. How much of it is drawn depends on the view, so it is tessellated only when a
/// picture is composed. Any thread may ask.
class CurvedFigure {
public:
    /// `fineness` is as for Curved::tessellate().
    CurvedFigure(Curved shape, Color fill, int fineness) : shape_(std::move(shape)), fill_(fill), fineness_(fineness) {}

    [[nodiscard]] const Curved& shape() const { return shape_; }
    [[nodiscard]] Color fill() const { return fill_; }

    /// The part within a box, oriented for drawing, and with each coordinate multiplied by its stretch. The last one
    /// is kept, since most pictures have the box of the one before.
    [[nodiscard]] Ref<Tessellation> within(const Aabb& box, const glm::dvec3& stretch) const;

private:
    Curved shape_;
    Color fill_;
    int fineness_;

    mutable std::mutex mutex_;
    mutable std::array<glm::dvec3, 3> keptFor_{};
    mutable Ref<Tessellation> kept_;
};

} // namespace vecscope
