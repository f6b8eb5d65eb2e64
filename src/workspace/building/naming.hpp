// Names for new lines, and other names for old ones.
#pragma once

#include "workspace/snapshots/snapshot.hpp"

#include "language/edits.hpp"

namespace vecscope {

/// The first of the letters that the text does not use. Once all are used, they come again with a number.
[[nodiscard]] std::string freshName(std::string_view text, std::string_view letters);

constexpr std::string_view pointLetters = "ABCDEFGHPQRS";
constexpr std::string_view lineLetters = "LKMN";
constexpr std::string_view planeLetters = "PQR";
constexpr std::string_view vectorLetters = "uvwabcpq";

/// The letters that a textbook would call such a value by.
[[nodiscard]] std::string_view lettersFor(const Value& value);

/// The edit that gives a name to a line that has none.
[[nodiscard]] Edit naming(const Line& line, std::string_view name);

/// The edits that rename a definition and all its uses. Throws Problem if the scene would then mean something else.
[[nodiscard]] std::vector<Edit> renaming(const Snapshot& snapshot, size_t line, const std::string& name);

} // namespace vecscope
