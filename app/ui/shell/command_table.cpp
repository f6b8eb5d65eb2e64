#include "ui/shell/command_table.hpp"

#include "base/unicode.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>

#include <cassert>

namespace vecscope {
namespace {

bool isEnabled(const Command& command) { return !command.isEnabled || command.isEnabled(); }

/// Draws the commands whose menu starts with `path`, and gives the one that was chosen.
const Command* drawItems(std::span<const Command> commands, const std::string& path) {
    const Command* chosen = nullptr;
    std::vector<std::string> opened;
    for (const Command& command : commands) {
        if (command.menu.empty() || !(command.menu + "/").starts_with(path)) continue;
        if (command.menu + "/" == path) {
            if (command.startsGroup) ImGui::Separator();
            if (ImGui::MenuItem(command.title.c_str(), command.keyName().c_str(), command.isOn && command.isOn(),
                                isEnabled(command)))
                chosen = &command;
            continue;
        }
        const std::string submenu = command.menu.substr(path.size(), command.menu.find('/', path.size()) - path.size());
        if (std::ranges::find(opened, submenu) != opened.end()) continue;
        if (!ImGui::BeginMenu(opened.emplace_back(submenu).c_str())) continue;
        if (const Command* inner = drawItems(commands, path + submenu + "/")) chosen = inner;
        ImGui::EndMenu();
    }
    return chosen;
}

} // namespace

Command& Command::enabledIf(std::function<bool()> test) {
    isEnabled = std::move(test);
    return *this;
}

Command& Command::checkedIf(std::function<bool()> test) {
    isOn = std::move(test);
    return *this;
}

Command& Command::afterSeparator() {
    startsGroup = true;
    return *this;
}

Command& CommandTable::add(std::string menu, std::string title, Shortcut shortcut, std::function<void()> run) {
    if (std::ranges::count(platform_.host().traits().reservedShortcuts, shortcut) > 0) shortcut = {};
    return commands_.emplace_back(
        Command{.menu = std::move(menu), .title = std::move(title), .shortcut = shortcut, .run = std::move(run)});
}

void CommandTable::replaceMenu(const std::string& menu, const std::vector<Command>& commands, Shortcut before) {
    std::erase_if(commands_, [&](const Command& command) { return command.menu == menu; });
    commands_.insert(std::ranges::find(commands_, before, &Command::shortcut), commands.begin(), commands.end());
}

const Command& CommandTable::withShortcut(Shortcut shortcut) const {
    const auto found = std::ranges::find(commands_, shortcut, &Command::shortcut);
    assert(found != commands_.end());
    return *found;
}

void CommandTable::handleKeys() {
    // Dear ImGui's flag stays up for a frame after the one in which its field is left.
    const bool isActive = ImGui::IsAnyItemActive();
    const bool isTyping = (std::exchange(wasActive_, isActive) || isActive) && ImGui::GetIO().WantTextInput;
    for (const KeyEvent& key : platform_.takeKeys()) {
        if (key.key == Key::None) continue;
        if (key.key == Key::Escape && !ImGui::GetCurrentContext()->OpenPopupStack.empty()) {
            ImGui::ClosePopupToLevel(0, true);
            continue;
        }
        // While one of Dear ImGui's own fields is typed in, only saving gets past it.
        if (isTyping && !(key.key == Key::S && key.modifiers.control)) continue;
        const auto command = std::ranges::find_if(commands_, [&](const Command& c) {
            return c.shortcut == Shortcut{key.key, key.modifiers} && isEnabled(c);
        });
        if (command != commands_.end()) command->run();
    }
}

void CommandTable::drawMenus() {
    if (const Command* chosen = drawItems(commands_, "")) chosen->run();
}

void CommandTable::openSearch() {
    isSearching_ = true;
    search_.set("");
    chosen_ = 0;
}

void CommandTable::drawSearch() {
    if (!isSearching_ || !beginDialog("Commands", 600)) return;
    search_.focus();
    const bool entered = search_.draw("search", ImGui::GetContentRegionAvail().x);
    std::vector<const Command*> found;
    for (const Command& command : commands_) {
        if (!command.menu.empty() && isEnabled(command) &&
            lowercase(command.menu + " " + command.title).find(lowercase(search_.text())) != std::string::npos)
            found.push_back(&command);
    }
    const size_t before = chosen_;
    if (platform_.takeKey(Key::Down)) ++chosen_;
    if (platform_.takeKey(Key::Up) && chosen_ > 0) --chosen_;
    chosen_ = std::min(chosen_, std::max<size_t>(found.size(), 1) - 1);
    const Command* picked = entered && !found.empty() ? found[chosen_] : nullptr;
    ImGui::BeginChild("found", {0, std::min(400.0F, ImGui::GetIO().DisplaySize.y * 0.6F)});
    for (size_t i = 0; i < found.size(); ++i) {
        if (ImGui::Selectable(fmt::format("{}: {}", found[i]->menu, found[i]->title).c_str(), i == chosen_))
            picked = found[i];
        if (i == chosen_ && chosen_ != before) ImGui::SetScrollHereY();
        ImGui::SameLine(430);
        ImGui::TextDisabled("%s", found[i]->keyName().c_str());
    }
    ImGui::EndChild();
    isSearching_ = picked == nullptr && !platform_.takeKey(Key::Escape);
    if (!isSearching_) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    if (picked != nullptr) picked->run();
}

} // namespace vecscope
