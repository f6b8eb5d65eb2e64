#pragma once

#include "ui/shell/main_window.hpp"
#include "web/window/browser_host.hpp"
#include "web/window/browser_recovery.hpp"

namespace vecscope {

/// The program as a page's script sees it: the script passes input in, and calls tick() when it has been asked to.
/// script/program.d.ts describes each function.
class BrowserWindow {
public:
    BrowserWindow(emscripten::val page, emscripten::val unsavedWork, const std::string& settings);

    /// A window needs a GL context, and is opened anew when a lost one comes back. The work is not in the window.
    void openWindow();
    void closeWindow();
    double tick();
    std::string store();

    void move(double x, double y) { push(input::Move{glm::dvec2(x, y)}); }
    void leave() { push(input::Move()); }
    void button(int index, bool isDown) { push(input::Button{index, isDown}); }
    void scroll(double x, double y) { push(input::Scroll{{x, y}}); }
    void hold(Modifiers modifiers) { push(input::Hold{modifiers}); }
    void redraw() { push(input::Redraw()); }
    bool press(const std::string& key, const std::string& code, Modifiers modifiers);
    void type(const std::string& text);
    void paste(const std::string& text);
    void takeClipboard(const std::string& text);

    void takeChosenFiles(const emscripten::val& names);
    void takeDroppedFiles(const emscripten::val& names);
    void openLinkedScene(const std::string& text);
    void say(const std::string& message, bool isError);

private:
    void push(InputEvent event);
    void addCommands();
    void copyLink();
    [[nodiscard]] bool isReadByScene(const std::filesystem::path& file) const;
    void reportMissingFiles();

    emscripten::val page_;
    BrowserRecovery recovery_;
    Typesetter typesetter_;
    Workspace workspace_;
    std::optional<BrowserHost> host_;
    std::optional<MainWindow> window_;
    Ref<Source> linked_; ///< The text that the page's address holds, if it holds one.
    std::vector<std::string> missingFiles_;
    std::string announced_;
    bool hasScene_ = false;
};

} // namespace vecscope
