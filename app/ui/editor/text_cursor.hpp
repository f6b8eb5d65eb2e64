#pragma once

#include "language/edits.hpp"
#include "ui/editor/text_rows.hpp"
#include "workspace/key.hpp"

#include <optional>

namespace vecscope {

/// A caret and its selection in a text, and what keys do to them. Offsets are bytes, never inside a character or a
/// CRLF.
class TextCursor {
public:
    size_t caret = 0;
    size_t anchor = 0;

    [[nodiscard]] Span selection() const { return {std::min(caret, anchor), std::max(caret, anchor)}; }
    void moveTo(size_t offset, bool selecting = false);

    /// Keeps it valid in a text that has changed under it.
    void clampTo(std::string_view text);

    /// Keeps it at its place in a text that something else has changed.
    void follow(std::string_view from, std::string_view to);

    /// True if the key is one that moves it. Up and Down go by rows of at most this many columns.
    bool move(std::string_view text, const KeyEvent& key, size_t pageRows, size_t columns);

    /// The edit that a key or a character makes, if it makes one.
    [[nodiscard]] std::optional<Edit> editFor(std::string_view text, const KeyEvent& key) const;

    /// With the text's own line ends.
    [[nodiscard]] Edit insertion(std::string_view text, std::string_view inserted) const;

    void selectWord(std::string_view text);

private:
    std::optional<size_t> wantedColumn_;
};

} // namespace vecscope
