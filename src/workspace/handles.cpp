#include "workspace/handles.hpp"

#include "figure/interact/dragging.hpp"
#include "notation/format.hpp"

#include <fmt/format.h>
#include <glm/matrix.hpp>

namespace vecscope {
namespace {

PlacedHandle placeHandle(const Drawing& drawing, const Drawing::Item& item, size_t index, const Lens& lens) {
    const Handle handle = facing(item.layer->handles[index], lens.basis);
    return {.id = {item.line, index},
            .pane = item.pane,
            .handle = handle,
            .pixel = lens.toPixel(handle.position()),
            .isInFront = lens.isInFront(handle.position()),
            .color = drawing.lineColors[item.line]};
}

} // namespace

std::vector<PlacedHandle> handlesInSight(const Views& views) {
    const Drawing& drawing = views.drawing();
    std::vector<Lens> lenses;
    for (size_t pane = 0; pane < views.all().size(); ++pane) lenses.push_back(views.lens(pane));
    std::vector<PlacedHandle> found;
    for (const Drawing::Item& item : drawing.items) {
        if (item.presenceAt(drawing.step) < 0.5 || !views.snapshot()->isEditable(item.line)) continue;
        for (size_t index = 0; index < item.layer->handles.size(); ++index) {
            PlacedHandle placed = placeHandle(drawing, item, index, lenses[item.pane]);
            if (placed.isInFront) found.push_back(std::move(placed));
        }
    }
    return found;
}

std::optional<PlacedHandle> findHandle(const Views& views, HandleId id) {
    for (const Drawing::Item& item : views.drawing().items) {
        if (item.line == id.line && id.index < item.layer->handles.size())
            return placeHandle(views.drawing(), item, id.index, views.lens(item.pane));
    }
    return std::nullopt;
}

std::string describe(const Handle& handle) {
    if (handle.isRadius) return fmt::format("{} {}", handle.name, formatNumber(handle.numbers.x, {}));
    const Vector numbers = handle.spans[2] ? toVector(handle.numbers) : Vector{handle.numbers.x, handle.numbers.y};
    return fmt::format("{} {}", handle.name, formatValue(numbers, {}));
}

std::string textAfterMoving(const Views& views, const PlacedHandle& placed, const glm::dvec3& byPixels) {
    const Snapshot& snapshot = *views.snapshot();
    const Lens lens = views.lens(placed.pane);
    const Handle& handle = placed.handle;
    const Drag drag(handle, snapshot.request.source, snapshot.evaluation.lines[placed.id.line].offset, lens,
                    placed.pixel);
    glm::dvec3 numbers = drag.numbersAt(placed.pixel + glm::dvec2(byPixels));
    // No mouse can move a handle in depth, so that part is taken into the handle's frame directly.
    const glm::dmat3 axes(handle.worldFromNumbers);
    if (byPixels.z != 0 && !handle.isRadius && glm::determinant(axes) != 0)
        numbers += glm::inverse(axes) * (lens.basis[2] / lens.stretch * byPixels.z * lens.pixelAt(handle.position()));
    return drag.textWith(numbers);
}

} // namespace vecscope
