#include "workspace/live_picture.hpp"

#include "figure/depict/depict.hpp"

namespace vecscope {
namespace {

bool isSameMark(const Mark& a, const Mark& b) { return a.kind == b.kind && a.from == b.from && a.to == b.to; }

/// A selected test shows its slabs along the ray without being asked.
void depictSlabs(Sketch& sketch, std::span<const Readout> readouts) {
    for (const Readout& readout : readouts) {
        for (const WorkingLine& step : readout.working) {
            if (!step.marks.empty() && step.marks[0].isSlab()) depictMarks(sketch, step.marks, SlabNames::Shown);
        }
    }
}

size_t paneOfLine(const Drawing& drawing, size_t line) {
    const auto item = std::ranges::find(drawing.items, line, &Drawing::Item::line);
    return item != drawing.items.end() ? item->pane : 0;
}

} // namespace

Overlay LivePicture::overlay() const {
    const Snapshot& snapshot = *views_.snapshot();
    const Theme& theme = *snapshot.drawing.theme;
    const std::vector<size_t> selected = snapshot.linesOf(snapshot.request.selection);
    Layer marks;
    Sketch sketch(marks, theme);
    sketch.pen.color = theme.ink;
    depictMarks(sketch, litMarks_);
    const bool isBarLit = !litMarks_.empty() && litMarks_[0].kind == Mark::Kind::Bar;
    if (!selected.empty() && !isBarLit) depictSlabs(sketch, snapshot.readouts);

    Overlay result{.items = snapshot.readoutItems, .glowingLines = selected};
    result.items.push_back({share(std::move(marks))});
    const size_t pane = selected.empty() ? 0 : paneOfLine(snapshot.drawing, selected[0]);
    for (Drawing::Item& item : result.items) item.pane = pane;
    return result;
}

bool LivePicture::compose() {
    if (composedRevision_ == views_.revision() && std::ranges::equal(litMarks_, composedMarks_, isSameMark))
        return false;
    composedRevision_ = views_.revision();
    composedMarks_ = litMarks_;
    picture_ = composer_.compose(views_.drawing(), views_.all(), views_.size(), overlay());
    return true;
}

Picture LivePicture::clean() {
    // The composer remembers where it put each label, so the current picture has to be composed again afterwards.
    composedRevision_.reset();
    return composer_.compose(views_.drawing(), views_.all(), views_.size(), {.items = views_.snapshot()->readoutItems});
}

} // namespace vecscope
