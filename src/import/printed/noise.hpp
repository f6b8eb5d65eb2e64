#pragma once

#include <string_view>

/// All the digits that a paste may pass over in silence are listed here. Each function takes the rest of the text and
/// gives the length of the noise at its start, or 0.
namespace vecscope::printed {

/// Time stamps, addresses, places in source files, counters such as "frame 12", and the sizes that printers put before
/// an array.
[[nodiscard]] size_t lengthOfNoise(std::string_view text);

/// What a logger or a prompt puts at the start of a line: "[ 12.345]", "INFO", "Out[3]:".
[[nodiscard]] size_t lengthOfLinePrefix(std::string_view text);

/// "250 ms", or a version such as "4.6.0". These are noise only after a word.
[[nodiscard]] size_t lengthOfNoiseInProse(std::string_view text);

/// Whether it can be the name of a C++ or C# type, whose numbers are template arguments or array sizes.
[[nodiscard]] bool isTypeName(std::string_view text);

} // namespace vecscope::printed
