#pragma once

#include "ui/editor/text_editor.hpp"
#include "ui/panels/offer_list.hpp"

namespace vecscope {

/// The menu that a right click opens on a line, in the picture or in the list, and the question that some items ask.
class LineMenu {
public:
    /// What only the window can do.
    struct Actions {
        std::function<void(Span)> showInText;
        std::function<void()> showWorking;
    };

    LineMenu(const UiContext& context, OfferList& offers, Actions actions)
        : workspace_(context.workspace), platform_(context.platform), ink_(context.ink), offers_(offers),
          actions_(std::move(actions)), answer_(context, " ", TextEditor::Content::Words) {}

    /// For a line of the latest snapshot, which becomes the selection unless it is part of that.
    void open(size_t line);

    /// Call these two outside all panels.
    void draw();
    void drawQuestion();
    [[nodiscard]] bool isAsking() const { return question_ != nullptr; }

private:
    struct Question {
        const char* title;
        std::string_view key; ///< Of the style. Empty for the line's name.
        std::string_view help;
        int rows = 1;
    };

    void askFor(const Question& question, const Line& line);
    void drawColors(std::span<const size_t> lines);
    void drawLessonItems(const Line& line, std::span<const size_t> lines);
    void drawStepMenu(const Line& line, std::span<const size_t> lines);
    void drawLookItems(const Line& line, std::span<const size_t> lines);
    void drawToggle(const char* title, std::span<const size_t> lines, std::string_view key, std::string_view value,
                    bool isSet);
    void drawItems(size_t index);

    Workspace& workspace_;
    Platform& platform_;
    Ink& ink_;
    OfferList& offers_;
    Actions actions_;
    std::string key_; ///< Of the line.
    bool opens_ = false;
    const Question* question_ = nullptr;
    TextField answer_;
    std::string refusal_;
};

} // namespace vecscope
