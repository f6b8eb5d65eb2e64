#pragma once

#include "language/source.hpp"

#include <span>
#include <vector>

namespace vecscope {

enum class Severity { Warning, Error };

/// Something wrong with one statement. The span is within that statement's text.
struct Problem {
    Span span;
    std::string message;
    std::string suggestion = {};
    Severity severity = Severity::Error;
};

/// A problem with its place in a file. The span is within that file.
struct Diagnostic : Problem {
    std::string file;
    size_t line = 0;
    size_t column = 0;   ///< From 1, in characters.
    std::string excerpt; ///< The line, shortened if it is long.
    std::string caret;   ///< What goes under the excerpt.
};

/// `lineAtOffset` is the line on which the statement, at `offset`, begins.
[[nodiscard]] Diagnostic locate(const Problem& problem, const Source& source, size_t offset, size_t lineAtOffset);

/// "file:line:column: error: …", the line, a caret and the suggestion.
[[nodiscard]] std::string describe(const Diagnostic& diagnostic, bool colored = false);

} // namespace vecscope
