#pragma once

#include "language/program.hpp"

/// Changes to a scene's text that leave all else in it, comments and spacing too, as it was.
namespace vecscope {

struct Edit {
    Span span;
    std::string replacement;
};

/// The spans must not overlap.
[[nodiscard]] std::string applied(std::string_view text, std::vector<Edit> edits);

/// The shortest decimal for x rounded to a multiple of a power of ten: "1.25", never "1.2500001".
[[nodiscard]] std::string shortLiteral(double x, double resolution);

/// Rewrites the number at `span`, keeping a suffix such as the f of "1.0f".
[[nodiscard]] Edit numberEdit(std::string_view text, Span span, double x, double resolution);

/// Sets a key of the statement's style or settings, or removes it if `value` is empty.
[[nodiscard]] Edit styleEdit(const SourceLine& line, std::string_view key, std::string_view value);

/// Removes the statement, and its line with its comment if nothing else is on it.
[[nodiscard]] Edit removal(const SourceLine& line);

/// Adds lines at the end, with the line ends that the text has.
[[nodiscard]] Edit addition(std::string_view text, std::string_view lines);

/// `wanted`, or else that with the least number after it that the text does not use as a name.
[[nodiscard]] std::string unusedName(std::string_view text, std::string_view wanted);

/// A text literal that reads back as `text`.
[[nodiscard]] std::string quotedText(std::string_view text);

} // namespace vecscope
