// The process and its terminal. vecscope.exe is a windowed program, so that a double click opens no console. It joins
// the console of whatever started it, if that has one. packaging/windows/console.cpp makes a shell wait for it.

#include "system/process.hpp"

#include "system/bulk.hpp"
#include "system/paths.hpp"
#include "system/terminal.hpp"
#include "system/windows/win32.hpp"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <thread>

namespace vecscope {

namespace fs = std::filesystem;

namespace {

HANDLE handleOf(std::FILE* stream) { return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))); }

bool leadsSomewhere(std::FILE* stream) {
    return _fileno(stream) >= 0 && GetFileType(handleOf(stream)) != FILE_TYPE_UNKNOWN;
}

/// How the console was found. It belongs to the shell, and what puts it back can reach nothing but globals.
struct {
    UINT outputCodePage = 0;
    DWORD errorMode = 0;
    bool hasErrorStream = true;
} atStart;

void restoreConsole() {
    std::fflush(stdout);
    SetConsoleOutputCP(atStart.outputCodePage);
    if (atStart.errorMode != 0) SetConsoleMode(handleOf(stderr), atStart.errorMode);
}

void connectStreams() {
    const bool hasConsole = AttachConsole(ATTACH_PARENT_PROCESS) != 0 || GetConsoleCP() != 0;
    atStart.hasErrorStream = hasConsole || leadsSomewhere(stderr);
    for (std::FILE* stream : {stdin, stdout, stderr}) {
        const char* console = stream == stdin ? "CONIN$" : "CONOUT$";
        if (!leadsSomewhere(stream)) std::ignore = std::freopen(hasConsole ? console : "NUL", "r+", stream);
        // What is typed has to stay text, in which Ctrl+Z ends the input.
        if (stream != stdin || _isatty(_fileno(stream)) == 0) _setmode(_fileno(stream), _O_BINARY);
    }
    std::setvbuf(stderr, nullptr, _IONBF, 0);
    if (!hasConsole) return;

    atStart.outputCodePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    if (GetConsoleMode(handleOf(stderr), &atStart.errorMode) != 0)
        SetConsoleMode(handleOf(stderr), atStart.errorMode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    std::atexit(restoreConsole);
    SetConsoleCtrlHandler(
        [](DWORD /*event*/) {
            restoreConsole();
            return FALSE;
        },
        TRUE);
}

/// The files that a name with * or ? in its last part stands for, in order. Windows shells leave this to the program.
std::vector<std::string> filesMatching(std::wstring_view pattern) {
    std::vector<std::string> names;
    const std::wstring folder(pattern.substr(0, pattern.find_last_of(L"/\\:") + 1));
    const std::wstring_view name = pattern.substr(folder.size());
    // The search also takes < > and " for wildcards, and a scene's text may have those.
    if (name.find_first_of(L"*?") == name.npos || pattern.find_first_of(L"<>\"=\n") != name.npos) return names;
    WIN32_FIND_DATAW found{};
    const HANDLE search = FindFirstFileW(win32::extendedName(pattern).c_str(), &found);
    if (search == INVALID_HANDLE_VALUE) return names;
    do {
        if (found.cFileName[0] != '.') names.push_back(win32::narrowed(folder + found.cFileName));
    } while (FindNextFileW(search, &found) != 0);
    FindClose(search);
    std::ranges::sort(names);
    return names;
}

fs::path programFolder() {
    constexpr DWORD longestPath = 32768;
    std::wstring name(longestPath, L'\0');
    name.resize(GetModuleFileNameW(nullptr, name.data(), longestPath));
    return fs::path(name).parent_path();
}

} // namespace

std::vector<std::string> startProcess(int /*argc*/, char** /*argv*/) {
    connectStreams();
    std::vector<std::string> arguments;
    int count = 0;
    wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
    for (int i = 0; i < count; ++i) {
        const bool isScene = i > 0 && std::wstring_view(words[i - 1]) == L"-e";
        const std::vector<std::string> files = isScene ? std::vector<std::string>() : filesMatching(words[i]);
        if (files.empty()) arguments.push_back(win32::narrowed(words[i]));
        arguments.insert(arguments.end(), files.begin(), files.end());
    }
    LocalFree(words);
    return arguments;
}

bool readerHasLeft(const std::error_code& error) {
    // The C library has no number of its own for the usual case.
    return error == std::errc::broken_pipe ||
           (error == std::errc::invalid_argument && GetFileType(handleOf(stdout)) == FILE_TYPE_PIPE);
}

void reportFailure(const std::string& message, Remedy remedy) {
    const fs::path page = programFolder() / "vecscope.html";
    std::error_code ignored;
    const bool offersPage = remedy == Remedy::BrowserVersion && fs::exists(page, ignored);
    if (atStart.hasErrorStream) {
        std::string text = "vecscope: error: " + message + "\n";
        if (offersPage) text += "The same window works in a web browser: open '" + utf8Of(page) + "'.\n";
        std::fputs(text.c_str(), stderr);
        return;
    }
    std::wstring text = L"vecscope cannot go on: " + win32::widened(message);
    if (offersPage) text += L"\n\nThe same window works in a web browser. Open it there?";
    if (MessageBoxW(nullptr, text.c_str(), L"vecscope", offersPage ? MB_ICONWARNING | MB_YESNO : MB_ICONERROR) == IDYES)
        ShellExecuteW(nullptr, L"open", page.c_str(), nullptr, nullptr, SW_SHOWNORMAL);
}

// The terminal

bool errorsGoToTerminal() {
    DWORD mode = 0;
    return GetConsoleMode(handleOf(stderr), &mode) != 0 && (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

std::optional<std::string> awaitInput(std::chrono::milliseconds patience) {
    // No call waits for a pipe for only a limited time, so a thread waits, and may be left waiting.
    static std::future<std::optional<std::string>> pending;
    if (!pending.valid()) {
        std::packaged_task<std::optional<std::string>()> read(
            [input = handleOf(stdin)]() -> std::optional<std::string> {
                std::string block(1U << 16U, '\0');
                DWORD count = 0;
                if (ReadFile(input, block.data(), static_cast<DWORD>(block.size()), &count, nullptr) == 0) return {};
                // A pipe passes on a write of no bytes, and fails at its end.
                if (count == 0 && GetFileType(input) != FILE_TYPE_PIPE) return {};
                return block.substr(0, count);
            });
        pending = read.get_future();
        std::thread(std::move(read)).detach();
    }
    if (pending.wait_for(patience) == std::future_status::timeout) return "";
    return pending.get();
}

// Memory

/// Windows gives large pages only to a user with a special right.
void adviseLargePages(void* /*memory*/, size_t /*bytes*/) {}

} // namespace vecscope
