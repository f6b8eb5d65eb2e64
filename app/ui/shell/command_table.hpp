#pragma once

#include "ui/editor/text_editor.hpp"

namespace vecscope {

/// One thing that the window can do. This row gives its menu item, its key and its place in the searchable list.
struct Command {
    std::string menu; ///< "View", or "Add/Solids". Empty for one that has only its key.
    std::string title;
    int key = 0;
    int modifiers = 0;
    std::function<void()> run;
    std::function<bool()> isEnabled = {};
    std::function<bool()> isOn = {};
    bool startsGroup = false;

    [[nodiscard]] std::string keyName() const;
};

class CommandTable {
public:
    CommandTable(Workspace& workspace, Ink& ink)
        : workspace_(workspace), search_(workspace, ink, "type to search the commands", false) {}

    std::vector<Command> commands;

    /// Runs those whose keys nothing else has taken.
    void handleKeys();

    /// Within a menu bar.
    void drawMenus();

    void openSearch();
    void drawSearch();
    [[nodiscard]] bool isSearching() const { return isSearching_; }

private:
    Workspace& workspace_;
    TextField search_;
    bool isSearching_ = false;
    bool wasActive_ = false;
    size_t chosen_ = 0;
};

} // namespace vecscope
