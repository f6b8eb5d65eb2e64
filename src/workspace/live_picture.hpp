#pragma once

#include "workspace/views.hpp"

namespace vecscope {

/// The picture of the views as they are now, with what the selection adds to it.
class LivePicture {
public:
    LivePicture(Typesetter& typesetter, const Views& views) : composer_(typesetter), views_(views) {}

    /// Shows the geometry of one step of a working, such as the step under the mouse. Give none to end that.
    void light(std::vector<Mark> marks) { litMarks_ = std::move(marks); }

    /// Composes the picture if anything in it has changed. True if so, and then the host has to render it.
    bool compose();
    [[nodiscard]] const Picture& current() const { return picture_; }

    /// Without the selection's glow and marks, as for a screenshot.
    [[nodiscard]] Picture clean();

private:
    [[nodiscard]] Overlay overlay() const;

    Composer composer_;
    const Views& views_;
    Picture picture_;
    std::vector<Mark> litMarks_;
    std::vector<Mark> composedMarks_;
    std::optional<size_t> composedRevision_;
};

} // namespace vecscope
