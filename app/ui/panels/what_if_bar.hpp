#pragma once

#include "ui/panels/entry_field.hpp"
#include "workspace/building/typed_line.hpp"

namespace vecscope {

/// While presenting: the field for a "what if", and the button that takes it back.
class WhatIfBar {
public:
    explicit WhatIfBar(const UiContext& context)
        : ink_(context.ink), whatIfs_(context.workspace), entry_(context, "What if…  (Enter)") {}

    void draw(double width);

    /// Tells the class which "what if" is in force, in the top left corner of the current window.
    void drawBanner(const Rect& picture);
    void focus(bool wanted = true) { entry_.focus(wanted); }
    [[nodiscard]] WhatIfs& whatIfs() { return whatIfs_; }

private:
    Ink& ink_;
    WhatIfs whatIfs_;
    EntryField entry_;
};

} // namespace vecscope
