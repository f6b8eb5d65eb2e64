#pragma once

#include "language/lexer.hpp"
#include "language/syntax.hpp"

#include <unordered_map>

namespace vecscope {

constexpr size_t largestSceneBytes = size_t{64} << 20U; ///< In one frame.

/// What the first tokens of a statement say that it is.
struct Heading {
    Statement::Kind kind = Statement::Kind::Expression;
    Span name;
    size_t bodyBegin = 0;    ///< After the '=', or at a setting's '{'.
    bool isEquation = false; ///< The body is an equation. Its name, if it has one, stands before a ':'.
};

[[nodiscard]] Heading headingAt(std::string_view text, size_t start);

/// Where the statements and frames of a text lie, found without parsing them. The text may grow at its end.
class Outline {
public:
    struct Entry {
        Span span;
        size_t line = 1;
        size_t frame = 0;
    };

    /// Reads what has been added since the last call.
    void extend(std::string_view text);

    /// Frames that have a statement, or are closed by a later "---". At least 1.
    [[nodiscard]] size_t frameCount() const;

    /// The statements in force in a frame, in the order of the text: its own, the latest definitions and settings
    /// that it does not replace, and the unnamed lines of the first frame.
    [[nodiscard]] std::vector<Entry> entriesOf(size_t frame) const;

    /// Where the last statement begins, if the text ends before it does.
    [[nodiscard]] std::optional<size_t> openFrom() const {
        return lastIsOpen_ ? std::optional(entries_.back().span.begin) : std::nullopt;
    }

private:
    void add(std::string_view text, const Entry& entry);

    std::vector<Entry> entries_;
    std::unordered_map<std::string, std::vector<size_t>> entriesByKey_; ///< Unnamed lines have the empty key.
    std::string lastKey_;
    size_t breaks_ = 0;
    size_t line_ = 1;
    size_t scanned_ = 0;
    bool lastIsOpen_ = false; ///< More text could still belong to the last entry.
};

} // namespace vecscope
