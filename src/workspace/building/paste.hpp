#pragma once

#include "workspace/workspace.hpp"

namespace vecscope {

/// Whether it says more than printed numbers can: it parses, and uses a name, a style or a function that builds no
/// plain value.
[[nodiscard]] bool isSceneText(const std::string& text);

/// Scene lines are added as they are. Printed values become lines, or replace those that have their names.
void pasteIntoScene(Workspace& workspace, const std::string& text);

} // namespace vecscope
