#pragma once

#include "ui/panels/entry_field.hpp"

namespace vecscope {

/// The matrix of a row reduction as buttons. An entry offers the operations that make it 0 or 1, and a row's name
/// offers swaps. Any other operation can be typed.
class RowOperationPanel {
public:
    explicit RowOperationPanel(const UiContext& context)
        : context_(context), field_(context, "or type one: R2 <- R2 - 3R1") {}

    /// In the current window. It draws nothing unless a readout is a row reduction.
    void draw();

private:
    UiContext context_;
    EntryField field_;
};

} // namespace vecscope
