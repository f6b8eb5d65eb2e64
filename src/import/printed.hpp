#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace vecscope {

/// A value that a debugger, an engine or a log printed.
struct PrintedValue {
    enum class Kind { Number, Vector, Matrix, Quaternion, Ray, Box };
    Kind kind = Kind::Vector;
    std::string name;       ///< The identifier before its '=', or else v1, m1, q1, …
    std::string expression; ///< With the digits as they were printed, since those say how exact it is.
    std::string remark;     ///< What had to be guessed; empty if nothing.

    /// The definition, with the remark as a comment on its first line.
    [[nodiscard]] std::string line() const;
};

/// All the values in the text, in order, whatever log noise lies between them.
[[nodiscard]] std::vector<PrintedValue> findPrintedValues(std::string_view text);

/// A line for each. A name that comes again starts a new frame.
[[nodiscard]] std::string sceneOf(const std::vector<PrintedValue>& values);

/// Why a text gave no values.
[[nodiscard]] std::string whyNoValues(std::string_view text);

} // namespace vecscope
