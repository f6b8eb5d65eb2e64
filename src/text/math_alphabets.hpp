#pragma once

#include <optional>
#include <string_view>

namespace vecscope {

enum class Alphabet { Italic, Upright, Bold, BoldItalic, Blackboard, Script, Fraktur, Sans, Mono };

/// The alphabet that a command such as \mathbf chooses.
[[nodiscard]] std::optional<Alphabet> alphabetOfCommand(std::string_view name);

[[nodiscard]] bool isLatinLetter(char32_t c);
[[nodiscard]] bool isGreekLetter(char32_t c);

/// The letter or digit in Unicode's mathematical alphabets, and any other character as it is. None for a letter that
/// the math font lacks in that alphabet.
[[nodiscard]] std::optional<char32_t> inAlphabet(char32_t c, Alphabet alphabet);

/// The Latin or Greek letter that is `styled` in this alphabet, if there is one.
[[nodiscard]] std::optional<char32_t> plainLetterOf(char32_t styled, Alphabet alphabet);

} // namespace vecscope
