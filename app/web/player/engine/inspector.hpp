#pragma once

#include "workspace/snapshots/snapshot.hpp"

namespace vecscope {

/// The values and the working of what is selected, as HTML. It is empty where nothing is.
[[nodiscard]] std::string inspectorHtmlOf(const Snapshot& snapshot);

/// False for the lines that only serve the scene's author, and for an answer that is kept back.
[[nodiscard]] bool isForReader(const Snapshot& snapshot, size_t line);

} // namespace vecscope
