#pragma once

#include "ui/editor/text_editor.hpp"

namespace vecscope {

/// One thing that the window can do. This row gives its menu item, its key and its place in the searchable list.
struct Command {
    std::string menu; ///< "View", or "Add/Solids". Empty for one that has only its key.
    std::string title;
    Shortcut shortcut;
    std::function<void()> run;
    std::function<bool()> isEnabled = {};
    std::function<bool()> isOn = {};
    bool startsGroup = false;

    Command& enabledIf(std::function<bool()> test);

    /// Its menu item is ticked while the test holds.
    Command& checkedIf(std::function<bool()> test);

    /// Its menu has a line above it.
    Command& afterSeparator();

    [[nodiscard]] std::string keyName() const { return nameOf(shortcut.key, shortcut.modifiers); }
};

class CommandTable {
public:
    explicit CommandTable(const UiContext& context)
        : platform_(context.platform), search_(context, "type to search the commands", TextEditor::Content::Words) {}

    /// Menus list their commands in the order in which they were added. The reference holds until the next is added.
    Command& add(std::string menu, std::string title, Shortcut shortcut, std::function<void()> run);

    /// A key for something that has no menu item, or a second key for something that has one.
    Command& addKey(Shortcut shortcut, std::function<void()> run) { return add({}, {}, shortcut, std::move(run)); }

    /// Gives a submenu other commands, and puts it before the command that has this shortcut.
    void replaceMenu(const std::string& menu, const std::vector<Command>& commands, Shortcut before);

    [[nodiscard]] bool has(Shortcut shortcut) const {
        return std::ranges::count(commands_, shortcut, &Command::shortcut) > 0;
    }

    /// There must be one.
    [[nodiscard]] const Command& withShortcut(Shortcut shortcut) const;

    /// Runs those whose keys nothing else has taken.
    void handleKeys();

    /// Call it within a menu bar.
    void drawMenus();

    void openSearch();
    void drawSearch();
    [[nodiscard]] bool isSearching() const { return isSearching_; }

private:
    Platform& platform_;
    std::vector<Command> commands_;
    TextField search_;
    bool isSearching_ = false;
    bool wasActive_ = false;
    size_t chosen_ = 0;
};

} // namespace vecscope
