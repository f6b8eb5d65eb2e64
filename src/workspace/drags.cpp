#include "workspace/drags.hpp"

#include <fmt/format.h>

namespace vecscope {

HandleDrag::HandleDrag(const Views& views, const PlacedHandle& placed, const glm::dvec2& pixel)
    : drag_(placed.handle, views.snapshot()->request.source, views.snapshot()->evaluation.lines[placed.id.line].offset,
            views.lens(placed.pane), pixel),
      snapper_(views.snapshot()->evaluation, views.snapshot()->drawing, placed.id.line, placed.handle),
      groundFrame_(views.viewpoint(placed.pane).groundFrame()) {}

Confinement HandleDrag::confinement() const {
    switch (lock_) {
    case Lock::X: return {glm::dvec3(1, 0, 0)};
    case Lock::Y: return {glm::dvec3(0, 1, 0)};
    case Lock::Z: return {glm::dvec3(0, 0, 1)};
    case Lock::Ground: return {groundFrame_[0], groundFrame_[1]};
    case Lock::Free: break;
    }
    return {};
}

std::string HandleDrag::textAt(const glm::dvec2& pixel, bool snaps) {
    const glm::dvec3 numbers = drag_.numbersAt(pixel, confinement());
    snap_ = snaps ? snapper_.near(drag_, numbers, confinement()) : std::nullopt;
    return drag_.textWith(snap_ ? snap_->numbers : numbers, snap_.has_value());
}

std::string LabelDrag::textAt(const glm::dvec2& pixel) const {
    // The style's y runs up. Adding to zero keeps a "-0" out of the text.
    const glm::dvec2 offset = 0.0 + glm::round(offsetFromPointer_ + pixel) * glm::dvec2(1, -1);
    return applied(line_.source->text, {styleEdit(line_, "label_offset", fmt::format("({}, {})", offset.x, offset.y))});
}

} // namespace vecscope
