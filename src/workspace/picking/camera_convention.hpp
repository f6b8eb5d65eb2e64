#pragma once

#include "language/edits.hpp"
#include "picking/conventions.hpp"
#include "workspace/snapshots/snapshot.hpp"

namespace vecscope {

/// Edits that give a camera's line another convention. The lines that it names get it too, if they are calls that take
/// one, so that matrices such as those of the example stay in step with their camera.
[[nodiscard]] std::vector<Edit> conventionEdits(const Snapshot& snapshot, const Line& camera,
                                                const Convention& convention);

} // namespace vecscope
