#pragma once

#include "ui/widgets/widgets.hpp"

namespace vecscope {

enum class StartChoice { Lessons, EmptyPlane, EmptySpace, Picking, Figure, Manual, ThisScene };

/// The three jobs, in the current window. Gives what was chosen in this frame.
[[nodiscard]] std::optional<StartChoice> drawStartPanel(Ink& ink);

} // namespace vecscope
