#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace vecscope {

/// The comment on a value whose layout was guessed starts with this word. It stays in the scene's text, where the
/// window finds it again when the user flips the value.
constexpr std::string_view guessMarker = "guessed";

constexpr size_t largestPrintedBytes = size_t{64} << 20U;

/// A value that a debugger, an engine or a log printed.
struct PrintedValue {
    enum class Kind { Number, Vector, Matrix, Quaternion, Ray, Box, Shape, List };
    Kind kind = Kind::Vector;
    std::string name;       ///< The identifier before its '=' or ':', or else v1, m1, q1, …
    std::string expression; ///< With the digits as they were printed, since those say how exact it is.
    std::string remark;     ///< How it was read, where that is not plain to see; otherwise empty.
    bool isNamed = false;   ///< Whether the name comes from the text.
    size_t firstLine = 1;   ///< Where it begins in the text.

    /// The definition, with the remark as a comment on its first line.
    [[nodiscard]] std::string line() const;
};

/// Numbers that were skipped, or a guess that the text does not settle.
struct PrintedWarning {
    size_t line = 1;
    std::string message;
};

/// Each number of a text is in one of the values, or is named in a warning, or is noise such as a time stamp.
/// Whoever uses the values must therefore show the warnings.
struct Printed {
    std::vector<PrintedValue> values;     ///< In the order of the text.
    std::vector<PrintedWarning> warnings; ///< Likewise.
    bool isAllValues = true;              ///< False if numbers, words or marks lie between the values.
};

/// Finds the values in any text, in time proportional to its length.
[[nodiscard]] Printed readPrinted(std::string_view text);

/// "file:line: warning: …", a line for each.
[[nodiscard]] std::string describe(std::span<const PrintedWarning> warnings, std::string_view file);

/// The first few warnings as sentences for a status line, with a count of the rest. Empty if there are none.
[[nodiscard]] std::string summaryOf(std::span<const PrintedWarning> warnings);

/// A line for each value. A name that comes again starts a new frame.
[[nodiscard]] std::string sceneOf(const std::vector<PrintedValue>& values);

/// The values of readPrinted alone.
[[nodiscard]] std::vector<PrintedValue> findPrintedValues(std::string_view text);

/// Why a text gave no values.
[[nodiscard]] std::string whyNoValues(std::string_view text);

} // namespace vecscope
