#include "ui/shell/command_table.hpp"

#include "base/unicode.hpp"

#include <fmt/format.h>

#include <imgui_internal.h>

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

std::string Command::keyName() const {
    static const std::map<int, std::string> names{{GLFW_KEY_DELETE, "Del"},
                                                  {GLFW_KEY_ESCAPE, "Esc"},
                                                  {GLFW_KEY_HOME, "Home"},
                                                  {GLFW_KEY_PAGE_UP, "Page Up"},
                                                  {GLFW_KEY_PAGE_DOWN, "Page Down"},
                                                  {GLFW_KEY_LEFT, "Left"},
                                                  {GLFW_KEY_RIGHT, "Right"},
                                                  {GLFW_KEY_SPACE, "Space"},
                                                  {GLFW_KEY_UP, "Up"},
                                                  {GLFW_KEY_DOWN, "Down"},
                                                  {GLFW_KEY_TAB, "Tab"},
                                                  {GLFW_KEY_ENTER, "Enter"},
                                                  {GLFW_KEY_BACKSPACE, "Backspace"}};
    if (key == 0) return {};
    const std::string name = names.contains(key)  ? names.at(key)
                             : key >= GLFW_KEY_F1 ? fmt::format("F{}", key - GLFW_KEY_F1 + 1)
                                                  : std::string(1, static_cast<char>(key));
    return fmt::format("{}{}{}", (modifiers & GLFW_MOD_CONTROL) != 0 ? "Ctrl+" : "",
                       (modifiers & GLFW_MOD_SHIFT) != 0 ? "Shift+" : "", name);
}

void CommandTable::handleKeys() {
    // Dear ImGui's flag stays up for a frame after the one in which its field is left.
    const bool isActive = ImGui::IsAnyItemActive();
    const bool isTyping = (std::exchange(wasActive_, isActive) || isActive) && ImGui::GetIO().WantTextInput;
    for (const KeyEvent& key : std::exchange(workspace_.platform.keys, {})) {
        if (key.key == GLFW_KEY_ESCAPE && !ImGui::GetCurrentContext()->OpenPopupStack.empty()) {
            ImGui::ClosePopupToLevel(0, true);
            continue;
        }
        // While one of Dear ImGui's own fields is typed in, only saving gets past it.
        if (isTyping && !(key.key == GLFW_KEY_S && key.has(GLFW_MOD_CONTROL))) continue;
        const auto command = std::ranges::find_if(commands, [&](const Command& c) {
            return c.key != 0 && c.key == key.key && c.modifiers == key.modifiers && isEnabled(c);
        });
        if (command != commands.end()) command->run();
    }
}

void CommandTable::drawMenus() {
    if (const Command* chosen = drawItems(commands, "")) chosen->run();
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
    for (const Command& command : commands) {
        if (!command.menu.empty() && isEnabled(command) &&
            lowercase(command.menu + " " + command.title).find(lowercase(search_.text())) != std::string::npos)
            found.push_back(&command);
    }
    const bool down = workspace_.platform.takeKey(GLFW_KEY_DOWN);
    const bool up = workspace_.platform.takeKey(GLFW_KEY_UP) && chosen_ > 0;
    chosen_ = std::min(chosen_ + (down ? 1 : 0) - (up ? 1 : 0), std::max<size_t>(found.size(), 1) - 1);
    const Command* picked = entered && !found.empty() ? found[chosen_] : nullptr;
    ImGui::BeginChild("found", {0, std::min(400.0F, ImGui::GetIO().DisplaySize.y * 0.6F)});
    for (size_t i = 0; i < found.size(); ++i) {
        if (ImGui::Selectable(fmt::format("{}: {}", found[i]->menu, found[i]->title).c_str(), i == chosen_))
            picked = found[i];
        if (i == chosen_ && (up || down)) ImGui::SetScrollHereY();
        ImGui::SameLine(430);
        ImGui::TextDisabled("%s", found[i]->keyName().c_str());
    }
    ImGui::EndChild();
    isSearching_ = picked == nullptr && !workspace_.platform.takeKey(GLFW_KEY_ESCAPE);
    if (!isSearching_) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    if (picked != nullptr) picked->run();
}

} // namespace vecscope
