#pragma once

#include "figure/depict/layer.hpp"
#include "language/edits.hpp"
#include "picture/lens.hpp"

namespace vecscope {

/// The world directions that a drag is confined to: none for no limit, one for an axis, two for the ground.
using Confinement = std::vector<glm::dvec3>;

/// A handle that is being moved. Each position is worked out from the text as it was at the start.
class Drag {
public:
    /// `offset` is where the handle's statement begins in the text. The handle keeps its distance from `pixel`.
    Drag(Handle handle, std::shared_ptr<const Source> source, size_t offset, const Lens& lens, const glm::dvec2& pixel);

    /// The handle's numbers with the mouse at this pixel. Left free, it moves in the plane that faces the viewer.
    [[nodiscard]] glm::dvec3 numbersAt(const glm::dvec2& pixel, const Confinement& confinement = {}) const;

    /// The text with these numbers, each rounded to about a pixel unless `exactly`. Those that have not moved stay as
    /// typed.
    [[nodiscard]] std::string textWith(const glm::dvec3& numbers, bool exactly = false) const;

    [[nodiscard]] const Handle& handle() const { return handle_; }
    [[nodiscard]] const Lens& lens() const { return lens_; }

    /// The power of ten that a component is rounded to.
    [[nodiscard]] double resolution(int component) const;

private:
    Handle handle_;
    std::shared_ptr<const Source> source_;
    size_t offset_;
    Lens lens_;
    glm::dvec2 grip_;
};

} // namespace vecscope
