// The two drags that change the scene. Each gives the whole text for a place of the pointer, from the text as it was
// at the start, so that it never has to wait for an evaluation.
#pragma once

#include "figure/interact/snapping.hpp"
#include "workspace/handles.hpp"

namespace vecscope {

/// A handle on its way, with snapping and confinement.
class HandleDrag {
public:
    enum class Lock { Free, X, Y, Z, Ground };

    HandleDrag(const Views& views, const PlacedHandle& placed, const glm::dvec2& pixel);

    [[nodiscard]] Lock lock() const { return lock_; }
    void setLock(Lock lock) { lock_ = lock; }

    [[nodiscard]] std::string textAt(const glm::dvec2& pixel, bool snaps);

    /// Where the last textAt() snapped to.
    [[nodiscard]] const std::optional<Snap>& snap() const { return snap_; }

private:
    [[nodiscard]] Confinement confinement() const;

    Drag drag_;
    Snapper snapper_;
    glm::dmat3 groundFrame_;
    Lock lock_ = Lock::Free;
    std::optional<Snap> snap_;
};

/// A label on its way, which pins it with a `label_offset`.
class LabelDrag {
public:
    LabelDrag(SourceLine line, const PlacedText& label, const glm::dvec2& pixel)
        : line_(std::move(line)), offsetFromPointer_(label.box().center() - label.anchor - pixel) {}

    [[nodiscard]] std::string textAt(const glm::dvec2& pixel) const;

private:
    SourceLine line_;
    glm::dvec2 offsetFromPointer_; ///< The label's offset from its anchor, less the pointer's pixel.
};

} // namespace vecscope
