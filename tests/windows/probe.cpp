// Does, for the tests, what other Windows programs would.
//   probe idle                 keeps the desktop open
//   probe hold FILE SHARING    keeps a file open, as an editor or a scanner does
//   probe paste FORMAT         prints what the clipboard has in a format, given by its number or its name
//   probe copy                 puts its input on the clipboard as UTF-16 text, and then does `count`
//   probe count                prints a number that changes whenever the clipboard does
//   probe open FILE            does what a double click does
// The first two print a line when they are ready, and go on until their input ends.

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace {

int waitForEndOfInput() {
    std::puts("ready");
    std::fflush(stdout);
    while (std::getchar() != EOF) {
    }
    return 0;
}

int count() {
    std::printf("%lu", GetClipboardSequenceNumber());
    return 0;
}

int copy() {
    constexpr size_t mostBytes = 1U << 20U;
    auto* text = static_cast<char*>(GlobalAlloc(GPTR, mostBytes));
    std::fread(text, 1, mostBytes, stdin);
    while (OpenClipboard(nullptr) == 0) Sleep(10);
    EmptyClipboard();
    SetClipboardData(CF_UNICODETEXT, text);
    CloseClipboard();
    return count();
}

int paste(const wchar_t* format) {
    while (OpenClipboard(nullptr) == 0) Sleep(10);
    const HANDLE data = GetClipboardData(_wtoi(format) != 0 ? _wtoi(format) : RegisterClipboardFormatW(format));
    if (data != nullptr) std::fwrite(GlobalLock(data), 1, GlobalSize(data), stdout);
    CloseClipboard();
    return 0;
}

int openAsExplorerDoes(const wchar_t* file) {
    FreeConsole();
    for (const DWORD stream : {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) SetStdHandle(stream, nullptr);
    SHELLEXECUTEINFOW request{.cbSize = sizeof request,
                              .fMask = SEE_MASK_NOCLOSEPROCESS | SEE_MASK_FLAG_NO_UI,
                              .lpFile = file,
                              .nShow = SW_SHOW};
    if (ShellExecuteExW(&request) == 0) return 99;
    WaitForSingleObject(request.hProcess, INFINITE);
    DWORD status = 0;
    GetExitCodeProcess(request.hProcess, &status);
    return static_cast<int>(status);
}

} // namespace

int wmain(int /*argc*/, wchar_t** argv) {
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stdin), _O_BINARY);
    const std::wstring_view job = argv[1];
    if (job == L"count") return count();
    if (job == L"copy") return copy();
    if (job == L"paste") return paste(argv[2]);
    if (job == L"open") return openAsExplorerDoes(argv[2]);
    if (job == L"idle") GetDesktopWindow();
    else if (CreateFileW(argv[2], GENERIC_READ, _wtoi(argv[3]), nullptr, OPEN_EXISTING, 0, nullptr) ==
             INVALID_HANDLE_VALUE)
        return 1;
    return waitForEndOfInput();
}
