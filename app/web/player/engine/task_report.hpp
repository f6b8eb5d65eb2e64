#pragma once

#include "json_object.hpp"
#include "workspace/workspace.hpp"

namespace vecscope {

/// Each task of the scene, as `Task` in protocol.d.ts has it.
[[nodiscard]] std::vector<JsonObject> tasksOf(Workspace& workspace);

} // namespace vecscope
