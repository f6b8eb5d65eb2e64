#pragma once

#include "ui/panels/entry_field.hpp"
#include "workspace/building/placing.hpp"

namespace vecscope {

/// The row above the picture: what a click does, and the field for typing a line.
class Toolbar {
public:
    static constexpr double height = 38;

    explicit Toolbar(const UiContext& context)
        : workspace_(context.workspace), ink_(context.ink),
          entry_(context, "Type a line:  2x + y - z = 3   or   A = [1 2; 3 4]") {}

    void draw();
    void focusEntry(bool wanted = true) { entry_.focus(wanted); }

    /// What a click in the picture places. None while it selects.
    [[nodiscard]] const std::optional<Placeable>& tool() const { return tool_; }
    void setTool(std::optional<Placeable> tool);

private:
    void drawTool(const char* title, std::optional<Placeable> tool, const char* tip);

    Workspace& workspace_;
    Ink& ink_;
    EntryField entry_;
    std::optional<Placeable> tool_;
};

} // namespace vecscope
