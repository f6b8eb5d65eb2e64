#pragma once

#include "ui/editor/text_editor.hpp"

namespace vecscope {

/// A field for one line of a scene. A line that is refused stays in it, with the reason beside it.
class EntryField {
public:
    /// Gives the reason if it refuses the line.
    using Taker = std::function<std::optional<std::string>(const std::string&)>;

    EntryField(const UiContext& context, std::string placeholder)
        : ink_(context.ink), field_(context, std::move(placeholder), TextEditor::Content::Scene) {}

    /// True if a line was taken.
    bool draw(double width, const Taker& take);
    void focus(bool wanted = true) { field_.focus(wanted); }

private:
    Ink& ink_;
    TextField field_;
    std::string refused_;
    std::string reason_;
};

} // namespace vecscope
