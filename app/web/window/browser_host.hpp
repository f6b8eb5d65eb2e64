#pragma once

#include "ui/shell/window_host.hpp"

#include <emscripten/html5_webgl.h>
#include <emscripten/val.h>

namespace vecscope {

/// A window that fills a web page. `page` is the script's side of it, which script/program.d.ts describes.
/// Its files lie in memory, in the current folder: the page puts there those that the user picks or drops.
class BrowserHost final : public WindowHost {
public:
    /// Throws GlError where there is no WebGL 2.
    explicit BrowserHost(emscripten::val page);
    ~BrowserHost() override;

    [[nodiscard]] bool hasLostContext() const { return emscripten_is_webgl_context_lost(context_); }

    /// The user has pressed Ctrl+V, and the browser has told what the clipboard holds.
    void takePaste(std::string text);

    /// The browser has answered askForClipboard().
    void takeClipboard(const std::string& text);

    /// Forgets the last paste once the window has had all input, since the clipboard may change unseen.
    void endTick();

    /// The user has closed the browser's file dialog, with this file chosen or with none.
    void takeChoice(const std::optional<std::filesystem::path>& file);

    void poll() override {}
    [[nodiscard]] double now() const override;
    [[nodiscard]] glm::ivec2 framebufferSize() const override;
    [[nodiscard]] float contentScale() const override;
    [[nodiscard]] std::optional<glm::ivec2> chosenSize() const override { return std::nullopt; }
    void present() override {}
    void setTitle(const std::string& title) override;
    void setCursor(Cursor cursor) override;
    void setFullScreen(bool wanted) override;
    [[nodiscard]] std::string clipboard() const override { return pasted_.value_or(""); }
    void askForClipboard(std::function<void(const std::string&)> then) override;
    void setClipboard(const std::string& text) override;
    void copyPicture(const Image& image) override;
    [[nodiscard]] std::unique_ptr<FileDialog> openFileDialog(const std::string& title,
                                                             const std::filesystem::path& folder,
                                                             const std::string& suggestion) override;

    /// Downloads it.
    std::string deliver(const std::filesystem::path& file) override;

private:
    struct Choice {
        FileDialog::State state = FileDialog::State::Open;
        std::filesystem::path file;
    };
    class Dialog;

    emscripten::val page_;
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context_ = 0;
    std::optional<std::string> pasted_;
    std::function<void(const std::string&)> clipboardAsker_;
    Choice choice_;
};

} // namespace vecscope
