#include "web/window/browser_host.hpp"

#include "export/exporter.hpp"
#include "export/formats/png.hpp"
#include "system/files.hpp"
#include "system/paths.hpp"

#include <emscripten.h>

namespace vecscope {
namespace {

using emscripten::val;

/// The script must copy them before it returns.
val viewOf(std::string_view bytes) {
    return val(emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data())));
}

std::string cssNameOf(Cursor cursor) {
    switch (cursor) {
    case Cursor::Text: return "text";
    case Cursor::Hand: return "pointer";
    case Cursor::ResizeSideways: return "ew-resize";
    case Cursor::Arrow: break;
    }
    return "default";
}

} // namespace

class BrowserHost::Dialog final : public FileDialog {
public:
    explicit Dialog(const Choice& choice) : choice_(choice) {}

    State state() override { return choice_.state; }
    [[nodiscard]] std::filesystem::path chosen() const override { return choice_.file; }

private:
    const Choice& choice_;
};

BrowserHost::BrowserHost(val page)
    : WindowHost({.glslVersion = "#version 300 es",
                  .hasFolders = false,
                  .hasEveryEncoder = false,
                  .canQuit = false,
                  .reservedShortcuts = {withControl(Key::N), withControl(Key::Tab)}}),
      page_(std::move(page)) {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    // The picture is copied onto the canvas, which a canvas with several samples a pixel does not allow.
    attributes.antialias = attributes.alpha = attributes.depth = false;
    context_ = emscripten_webgl_create_context("canvas", &attributes);
    if (context_ == 0) throw GlError("this browser does not give the page WebGL 2");
    emscripten_webgl_make_context_current(context_);
}

BrowserHost::~BrowserHost() { emscripten_webgl_destroy_context(context_); }

double BrowserHost::now() const { return emscripten_get_now() / 1000; }

glm::ivec2 BrowserHost::framebufferSize() const {
    glm::ivec2 pixels(0);
    emscripten_webgl_get_drawing_buffer_size(context_, &pixels.x, &pixels.y);
    return pixels;
}

float BrowserHost::contentScale() const { return page_.call<float>("pixelRatio"); }
void BrowserHost::setTitle(const std::string& title) { page_.call<void>("setTitle", title); }
void BrowserHost::setCursor(Cursor cursor) { page_.call<void>("setCursor", cssNameOf(cursor)); }
void BrowserHost::setFullScreen(bool wanted) { page_.call<void>("setFullScreen", wanted); }
void BrowserHost::setClipboard(const std::string& text) { page_.call<void>("copyText", text); }
void BrowserHost::copyPicture(const Image& image) { page_.call<void>("copyPng", viewOf(pngOf(image))); }

void BrowserHost::takePaste(std::string text) {
    pasted_ = std::move(text);
    events().emplace_back(KeyEvent{Key::V, {.control = true}});
}

void BrowserHost::endTick() {
    if (events().empty()) pasted_.reset();
}

void BrowserHost::askForClipboard(std::function<void(const std::string&)> then) {
    if (pasted_) return then(*pasted_);
    clipboardAsker_ = std::move(then);
    page_.call<void>("readClipboard");
}

void BrowserHost::takeClipboard(const std::string& text) {
    if (const auto asker = std::exchange(clipboardAsker_, nullptr)) asker(text);
}

std::unique_ptr<FileDialog> BrowserHost::openFileDialog(const std::string& /*title*/,
                                                        const std::filesystem::path& /*folder*/,
                                                        const std::string& suggestion) {
    // Not every browser has a dialog for saving, so the window itself asks for the name of the download.
    if (!suggestion.empty()) return nullptr;
    choice_ = {};
    page_.call<void>("chooseFiles");
    return std::make_unique<Dialog>(choice_);
}

void BrowserHost::takeChoice(const std::optional<std::filesystem::path>& file) {
    choice_ = {.state = file ? FileDialog::State::Chosen : FileDialog::State::Cancelled, .file = file.value_or("")};
}

std::string BrowserHost::deliver(const std::filesystem::path& file) {
    const std::string name = utf8Of(file.filename());
    const std::string bytes = readFile(file);
    page_.call<void>("download", name, viewOf(bytes));
    // A scene's file stays, since the document is compared with it. A figure would only take up memory.
    if (formatOf(file)) std::filesystem::remove(file);
    return name + " to your downloads";
}

} // namespace vecscope
