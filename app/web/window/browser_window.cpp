#include "web/window/browser_window.hpp"

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "system/atomic_file.hpp"
#include "system/paths.hpp"
#include "system/user_folders.hpp"
#include "web/window/browser_keys.hpp"
#include "workspace/snapshots/in_place_runner.hpp"

#include <emscripten/bind.h>
#include <fmt/format.h>

namespace vecscope {
namespace {

namespace fs = std::filesystem;
using emscripten::val;

/// The longest that a scene may hold the page up. It leaves time for a line to reach its own limit and say so.
constexpr std::chrono::seconds evaluationLimit(6);

/// Those with the ending of a scene come first, since the others are likely to be their data.
std::vector<fs::path> scenesFirst(const val& names) {
    std::vector<fs::path> files;
    for (const std::string& name : emscripten::vecFromJSArray<std::string>(names)) files.push_back(pathFromUtf8(name));
    std::ranges::stable_partition(files, [](const fs::path& file) { return file.extension() == ".scene"; });
    return files;
}

} // namespace

BrowserWindow::BrowserWindow(val page, val unsavedWork, const std::string& settings)
    : page_(std::move(page)), recovery_(std::move(unsavedWork)),
      workspace_(std::make_unique<InPlaceRunner>(evaluationLimit), typesetter_) {
    fs::current_path(homeFolder());
    fs::create_directories(settingsFolder());
    writeFileAtomically(settingsFile(), settings);
    workspace_.setUsualTheme(Settings::load().theme);
}

void BrowserWindow::openWindow() {
    closeWindow();
    try {
        window_.emplace(host_.emplace(page_), workspace_, typesetter_, recovery_);
    } catch (const std::exception& error) {
        host_.reset();
        return page_.call<void>("fail", std::string(error.what()));
    }
    addCommands();
    if (std::exchange(hasScene_, true)) return say("The graphics were reset. Nothing is lost.", false);
    window_->openWelcome();
    window_->offerRecovery();
}

void BrowserWindow::closeWindow() {
    if (window_) window_->finish();
    window_.reset();
    host_.reset();
}

void BrowserWindow::addCommands() {
    CommandTable& commands = window_->commands();
    commands.add("File", "Copy a link to the scene", {}, [this] { copyLink(); }).afterSeparator();
    commands.add("Help", "What is different in a browser…", {}, [this] { page_.call<void>("showDifferences"); });
}

void BrowserWindow::copyLink() {
    const bool readsFiles = !workspace_.latest().evaluation.files.empty();
    page_.call<void>("copyLink", workspace_.document().text(), readsFiles);
}

double BrowserWindow::tick() {
    constexpr double never = std::numeric_limits<double>::infinity();
    if (!window_) return never;
    try {
        const double idleSeconds = window_->tick();
        host_->endTick();
        reportMissingFiles();
        if (linked_ && linked_ != workspace_.document().source()) {
            linked_.reset();
            page_.call<void>("forgetLink");
        }
        if (const std::string& message = workspace_.status().message(); message != announced_)
            page_.call<void>("announce", announced_ = message);
        return host_->events().empty() ? idleSeconds : 0;
    } catch (const std::exception& error) {
        // The loss of a context shows as an error of GL's before the page is told of it.
        if (!host_->hasLostContext()) page_.call<void>("fail", std::string(error.what()));
        closeWindow();
        return never;
    }
}

std::string BrowserWindow::store() {
    if (window_) window_->store();
    return readFile(settingsFile());
}

void BrowserWindow::push(InputEvent event) {
    if (host_) host_->events().push_back(std::move(event));
}

void BrowserWindow::say(const std::string& message, bool isError) {
    if (isError) workspace_.status().complain(message);
    else workspace_.status().say(message);
    redraw();
}

bool BrowserWindow::press(const std::string& key, const std::string& code, Modifiers modifiers) {
    const KeyEvent event = keyEventOf(key, code, modifiers);
    const Shortcut shortcut{event.key, event.modifiers};
    // The browser pastes by itself, and only then tells what it has pasted.
    if (!window_ || event.key == Key::None || shortcut == withControl(Key::V)) return false;
    push(event);
    // The browser has to go on with a key that types, or no character would come of it.
    if (event.key < Key::Escape && !modifiers.control) return false;
    return window_->commands().has(shortcut) || isEditingKey(event);
}

void BrowserWindow::type(const std::string& text) {
    for (size_t at = 0; at < text.size();) {
        if (const char32_t character = nextCharacter(text, at); character >= ' ')
            push(KeyEvent{.character = character});
    }
}

void BrowserWindow::paste(const std::string& text) {
    if (host_) host_->takePaste(text);
}

void BrowserWindow::takeClipboard(const std::string& text) {
    if (host_) host_->takeClipboard(text);
    redraw();
}

void BrowserWindow::takeChosenFiles(const val& names) {
    const std::vector<fs::path> files = scenesFirst(names);
    if (host_) host_->takeChoice(files.empty() ? std::nullopt : std::optional(files[0]));
    redraw();
}

bool BrowserWindow::isReadByScene(const fs::path& file) const {
    std::error_code ignored;
    return std::ranges::any_of(workspace_.latest().evaluation.files,
                               [&](const fs::path& read) { return fs::equivalent(read, file, ignored); });
}

void BrowserWindow::takeDroppedFiles(const val& names) {
    // A file that the scene reads has only to be there. The scene notices it by itself.
    std::vector<fs::path> files = scenesFirst(names);
    std::erase_if(files, [&](const fs::path& file) { return isReadByScene(file); });
    if (files.empty()) redraw();
    else push(input::Drop{{files[0]}});
}

void BrowserWindow::reportMissingFiles() {
    std::vector<std::string> missing;
    std::error_code ignored;
    for (const fs::path& file : workspace_.latest().evaluation.files) {
        const std::string name = utf8Of(file.filename());
        if (!fs::exists(file, ignored) && std::ranges::count(missing, name) == 0) missing.push_back(name);
    }
    if (std::exchange(missingFiles_, missing) == missing || missing.empty()) return;
    const std::string names = shortened(listed(std::vector<std::string_view>(missing.begin(), missing.end())), 80);
    say(fmt::format("A page cannot look in your folders: drop {} on this window.", names), true);
}

void BrowserWindow::openLinkedScene(const std::string& text) {
    if (!window_) return;
    // It gets no file, so that nothing of the user's can be saved over with it.
    window_->guard([this, text] {
        workspace_.open(Document(text, "from a link"));
        linked_ = workspace_.document().source();
    });
    redraw();
}

EMSCRIPTEN_BINDINGS(window) {
    emscripten::value_object<Modifiers>("Modifiers")
        .field("control", &Modifiers::control)
        .field("shift", &Modifiers::shift)
        .field("alt", &Modifiers::alt);
    emscripten::class_<BrowserWindow>("BrowserWindow")
        .constructor<val, val, const std::string&>()
        .function("openWindow", &BrowserWindow::openWindow)
        .function("closeWindow", &BrowserWindow::closeWindow)
        .function("tick", &BrowserWindow::tick)
        .function("store", &BrowserWindow::store)
        .function("move", &BrowserWindow::move)
        .function("leave", &BrowserWindow::leave)
        .function("button", &BrowserWindow::button)
        .function("scroll", &BrowserWindow::scroll)
        .function("hold", &BrowserWindow::hold)
        .function("redraw", &BrowserWindow::redraw)
        .function("press", &BrowserWindow::press)
        .function("type", &BrowserWindow::type)
        .function("paste", &BrowserWindow::paste)
        .function("takeClipboard", &BrowserWindow::takeClipboard)
        .function("takeChosenFiles", &BrowserWindow::takeChosenFiles)
        .function("takeDroppedFiles", &BrowserWindow::takeDroppedFiles)
        .function("openLinkedScene", &BrowserWindow::openLinkedScene)
        .function("say", &BrowserWindow::say);
}

} // namespace vecscope
