// All that vecscope knows of a browser. It defines what posix.cpp does, from the same headers, but for
// desktop.hpp.
// The files are Emscripten's, which it keeps in memory. They belong to one page and end with it.

#include "system/atomic_file.hpp"
#include "system/bulk.hpp"
#include "system/file_lock.hpp"
#include "system/offscreen_gl.hpp"
#include "system/paths.hpp"
#include "system/system_fonts.hpp"
#include "system/terminal.hpp"
#include "system/user_folders.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>

namespace vecscope {

namespace fs = std::filesystem;

// Atomic writes

/// No signal ever ends a page.
void finishWritesBeforeEnding() {}

void writeFileAtomically(const fs::path& path, std::string_view bytes) {
    // Nothing else writes at the same time, so one name serves for every temporary file.
    const fs::path temporary = path.parent_path() / ".vecscope.tmp";
    std::FILE* file = std::fopen(temporary.c_str(), "wb");
    const bool isWritten = file != nullptr && std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    const bool isClosed = file != nullptr && std::fclose(file) == 0;
    if (isWritten && isClosed && std::rename(temporary.c_str(), path.c_str()) == 0) return;
    const std::string reason = std::generic_category().message(errno);
    std::remove(temporary.c_str());
    throw FileError(fmt::format("cannot write '{}': {}", utf8Of(path), reason));
}

// Memory and locks

/// WebAssembly's memory has one size of page.
void adviseLargePages(void*, size_t) {}

/// No other process sees the files, so every claim succeeds.
std::unique_ptr<FileLock> FileLock::tryToTake(const fs::path&) { return std::make_unique<FileLock>(); }

// Graphics and fonts

OffscreenGl makeOffscreenGl() { throw NoOffscreenGl("the browser build can draw pixels only in a page's canvas"); }

/// A page cannot read the installed fonts.
std::optional<SystemFont> systemFontFor(char32_t) { return std::nullopt; }

// The terminal, of which a page has none

bool errorsGoToTerminal() { return false; }
std::optional<std::string> awaitInput(std::chrono::milliseconds) { return std::nullopt; }

// The user's folders

/// Emscripten makes this folder at the start.
fs::path homeFolder() { return "/home/web_user"; }
fs::path settingsFolder() { return homeFolder() / ".settings"; }
fs::path stateFolder() { return homeFolder() / ".state"; }

} // namespace vecscope
