#include "system/desktop.hpp"

#include "system/paths.hpp"
#include "system/windows/win32.hpp"

#include <shobjidl.h>

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <thread>

namespace vecscope {

namespace fs = std::filesystem;
using win32::made;

// File dialogs

namespace {

struct Question {
    HWND owner = nullptr;
    std::wstring title;
    fs::path folder;
    fs::path suggestion;
};

/// Shows the dialog, and returns when it has closed.
NativeFileDialog::State ask(const Question& question, fs::path& chosen) {
    using State = NativeFileDialog::State;
    const auto dialog = made<IFileDialog>([&](auto out) {
        return CoCreateInstance(question.suggestion.empty() ? CLSID_FileOpenDialog : CLSID_FileSaveDialog, nullptr,
                                CLSCTX_INPROC_SERVER, IID_PPV_ARGS(out));
    });
    if (!dialog) return State::Unavailable;
    FILEOPENDIALOGOPTIONS options = 0;
    dialog->GetOptions(&options);
    dialog->SetOptions(options | FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR);
    dialog->SetTitle(question.title.c_str());
    const auto folder = made<IShellItem>(
        [&](auto out) { return SHCreateItemFromParsingName(question.folder.c_str(), nullptr, IID_PPV_ARGS(out)); });
    if (folder) dialog->SetFolder(folder.get());
    if (question.suggestion.has_extension()) {
        // The dialog adds the ending itself, so that it asks about the file that would really be replaced.
        const std::wstring ending = question.suggestion.extension().native();
        const std::wstring pattern = L"*" + ending;
        const COMDLG_FILTERSPEC type{pattern.c_str(), pattern.c_str()};
        dialog->SetFileTypes(1, &type);
        dialog->SetDefaultExtension(ending.c_str() + 1);
    }
    dialog->SetFileName(question.suggestion.c_str());

    const HRESULT answer = dialog->Show(question.owner);
    if (answer == HRESULT_FROM_WIN32(ERROR_CANCELLED)) return State::Cancelled;
    const auto item = made<IShellItem>([&](auto out) { return FAILED(answer) ? answer : dialog->GetResult(out); });
    wchar_t* name = nullptr;
    if (!item || FAILED(item->GetDisplayName(SIGDN_FILESYSPATH, &name))) return State::Unavailable;
    chosen = name;
    CoTaskMemFree(name);
    return State::Chosen;
}

BOOL CALLBACK closeIfVisible(HWND window, LPARAM /*unused*/) {
    if (IsWindowVisible(window) != 0) PostMessageW(window, WM_CLOSE, 0, 0);
    return TRUE;
}

} // namespace

/// It has a thread of its own, so that the window goes on drawing.
struct NativeFileDialog::Dialog {
    std::atomic<State> state = State::Open;
    std::atomic<DWORD> threadId = 0;
    fs::path chosen;
    std::jthread thread;
};

NativeFileDialog::NativeFileDialog(const std::string& title, const fs::path& folder, const std::string& suggestion)
    : dialog_(std::make_unique<Dialog>()) {
    Question question{GetActiveWindow(), win32::widened(title), absolutePath(folder), pathFromUtf8(suggestion)};
    dialog_->thread = std::jthread([&dialog = *dialog_, question = std::move(question)] {
        dialog.threadId = GetCurrentThreadId();
        CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED);
        const State state = ask(question, dialog.chosen);
        CoUninitialize();
        dialog.state = state;
    });
}

NativeFileDialog::~NativeFileDialog() {
    while (dialog_->state == State::Open) {
        if (dialog_->threadId != 0) EnumThreadWindows(dialog_->threadId, closeIfVisible, 0);
        // A dialog that closes sends messages to its owner, and waits for this thread to answer them.
        MSG message{};
        PeekMessageW(&message, nullptr, 0, 0, PM_NOREMOVE | PM_QS_SENDMESSAGE);
        Sleep(10);
    }
}

bool NativeFileDialog::hasDesktop() { return std::getenv("VECSCOPE_OWN_DIALOGS") == nullptr; }

NativeFileDialog::State NativeFileDialog::state() { return dialog_->state; }

fs::path NativeFileDialog::chosen() const { return dialog_->chosen; }

// The clipboard

namespace {

/// A device-independent bitmap: a header, and then rows of blue, green and red from the bottom up.
std::string bitmapOf(std::span<const Color> pixels, size_t width) {
    const size_t height = pixels.size() / width;
    const size_t rowBytes = (3 * width + 3) / 4 * 4;
    const BITMAPINFOHEADER header{.biSize = sizeof header,
                                  .biWidth = static_cast<LONG>(width),
                                  .biHeight = static_cast<LONG>(height),
                                  .biPlanes = 1,
                                  .biBitCount = 24,
                                  .biCompression = BI_RGB,
                                  .biSizeImage = static_cast<DWORD>(rowBytes * height)};
    std::string bytes(reinterpret_cast<const char*>(&header), sizeof header);
    for (size_t row = height; row-- > 0;) {
        for (const Color& color : pixels.subspan(row * width, width))
            bytes.append({static_cast<char>(color.b), static_cast<char>(color.g), static_cast<char>(color.r)});
        bytes.append(rowBytes - 3 * width, '\0');
    }
    return bytes;
}

bool putOnClipboard(UINT format, std::string_view bytes) {
    const HGLOBAL memory = GlobalAlloc(GMEM_MOVEABLE, bytes.size());
    if (memory == nullptr) return false;
    std::memcpy(GlobalLock(memory), bytes.data(), bytes.size());
    GlobalUnlock(memory);
    if (SetClipboardData(format, memory) != nullptr) return true;
    GlobalFree(memory);
    return false;
}

} // namespace

void copyPictureToClipboard(std::string_view png, std::span<const Color> pixels, int width) {
    if (pixels.empty()) throw std::runtime_error("There is no picture to copy.");
    const std::string bitmap = bitmapOf(pixels, static_cast<size_t>(width));
    // Programs that watch the clipboard hold it for a moment after each change.
    constexpr int mostAttempts = 20;
    for (int attempt = 1; OpenClipboard(GetActiveWindow()) == 0; ++attempt) {
        if (attempt == mostAttempts) throw std::runtime_error("Another program is using the clipboard. Try again.");
        Sleep(25);
    }
    // Office and browsers paste the PNG, and older programs the bitmap.
    const bool isCopied = EmptyClipboard() != 0 && putOnClipboard(RegisterClipboardFormatW(L"PNG"), png) &&
                          putOnClipboard(CF_DIB, bitmap);
    CloseClipboard();
    if (!isCopied) throw std::runtime_error("The clipboard did not take the picture. F12 saves it as a file.");
}

} // namespace vecscope
