#pragma once

#include "import/printed/layout.hpp"

/// Values whose parts have labels: x, y and z; m00 to m33; origin and direction.
namespace vecscope::printed {

/// The last part of a label, in lower case and without the underscores or the "m_" of a private member.
[[nodiscard]] std::string keyOf(std::string_view label);

/// The number in a label such as "[3]".
[[nodiscard]] std::optional<size_t> indexOf(std::string_view label);

[[nodiscard]] bool isAxis(std::string_view key);

/// The value that all these labelled items make together, if they make one.
[[nodiscard]] MaybeReading readFields(const Cells& fields, const Clues& clues);

/// Numbers labelled x, y, z and w once each. Any others must repeat them, as the members of glm's unions do.
[[nodiscard]] MaybeReading readComponents(const Cells& numbers, Clues clues);

/// How many items from the first could be the fields of one value, although no brackets hold them together.
[[nodiscard]] size_t lengthOfFieldRun(std::span<const Item> items, bool isInBrackets);

} // namespace vecscope::printed
