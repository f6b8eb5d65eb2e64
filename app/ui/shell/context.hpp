#pragma once

#include "ui/widgets/widgets.hpp"
#include "workspace/workspace.hpp"

namespace vecscope {

/// What each panel and dialog works with. The main window sees to it that all three outlive them.
struct UiContext {
    Workspace& workspace;
    Platform& platform;
    Ink& ink;
};

} // namespace vecscope
