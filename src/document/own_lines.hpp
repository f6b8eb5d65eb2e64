#pragma once

#include <string>
#include <string_view>

namespace vecscope {

/// The lines that the user typed into a recording, in a form that can stand before the program's next run.
/// `recorded` is what the program wrote, and `edited` is that with the user's edits. A line that would define a name a
/// second time, such as one of the program's that the user changed, is kept as a comment.
[[nodiscard]] std::string ownLinesOf(std::string_view edited, std::string_view recorded);

} // namespace vecscope
