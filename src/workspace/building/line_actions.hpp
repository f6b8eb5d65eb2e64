// What a line's menu does. Each is one undo step, and leaves alone lines that are not in the document's own text.
#pragma once

#include "workspace/workspace.hpp"

namespace vecscope {

/// The lines that a menu on this one acts on: the selection if that holds it, and otherwise itself.
[[nodiscard]] std::vector<size_t> linesMeantBy(Workspace& workspace, size_t line);

/// What stands between the quotes of a style's text, such as a label. Empty if the key is not set to a plain text.
[[nodiscard]] std::string writtenText(const Line& line, std::string_view key);

/// An empty text takes the key out.
void setWrittenText(Workspace& workspace, size_t line, std::string_view key, std::string_view text);

/// An answer that has nothing to draw also gets a readout, so that there is something to reveal.
void setAnswer(Workspace& workspace, std::span<const size_t> lines, bool isAnswer);

/// Gives the reason if the line cannot have that name.
[[nodiscard]] std::optional<std::string> rename(Workspace& workspace, size_t line, std::string_view name);

/// Deletes the lines and all that is built on them, and says so if that is more than was asked for.
void removeWithDependents(Workspace& workspace, std::span<const size_t> lines);

} // namespace vecscope
