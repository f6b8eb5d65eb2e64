#pragma once

#include "ui/dialogs/manual.hpp"
#include "ui/editor/text_editor.hpp"

namespace vecscope {

/// The manual in the window, with its contents and a search beside the page.
class ManualDialog {
public:
    explicit ManualDialog(const UiContext& context)
        : platform_(context.platform), ink_(context.ink), search_(context, "Search", TextEditor::Content::Words) {}

    void open();
    [[nodiscard]] bool isOpen() const { return isOpen_; }

    /// A scene that the reader has asked to open in this frame: a linked one, or one that stands on the page.
    struct Choice {
        const EmbeddedFile* builtIn = nullptr;
        std::string text = {};
    };
    [[nodiscard]] Choice draw();

private:
    void goTo(const Manual::Place& place) { wanted_ = place; }
    void drawEntry(const Manual::Place& place, bool isIndented);
    void drawContents();
    void drawPage();
    void drawBlock(const ManualBlock& block);
    void drawTable(const ManualBlock& table);
    void drawText(const ManualText& text, double size, bool isBold = false);
    void followLink(const std::string& link);

    Platform& platform_;
    Ink& ink_;
    TextField search_;
    std::optional<Manual> manual_; ///< It is read when it is first opened.
    std::string searched_;
    std::vector<Manual::Place> found_;
    size_t page_ = 0;
    std::optional<Manual::Place> wanted_;
    Choice choice_;
    bool isOpen_ = false;
};

} // namespace vecscope
