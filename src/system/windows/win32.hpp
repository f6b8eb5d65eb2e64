/// What the files of this folder share. Nothing outside it includes windows.h.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

namespace vecscope::win32 {

/// What is not valid Unicode becomes U+FFFD.
[[nodiscard]] std::wstring widened(std::string_view text);
[[nodiscard]] std::string narrowed(std::wstring_view text);

/// The absolute form that starts with `\\?\`, which has no limit of 260 characters. A device's starts with `\\.\`.
[[nodiscard]] std::wstring extendedName(const std::filesystem::path& path);

struct CloseKernelObject {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, CloseKernelObject>;

constexpr DWORD shareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// Null on a failure, which GetLastError() then names.
[[nodiscard]] inline Handle openFile(const std::filesystem::path& path, DWORD access, DWORD sharing, DWORD disposition,
                                     DWORD flags = FILE_ATTRIBUTE_NORMAL) {
    const std::wstring name = extendedName(path);
    const HANDLE file = CreateFileW(name.c_str(), access, sharing, nullptr, disposition, flags, nullptr);
    return Handle(file == INVALID_HANDLE_VALUE ? nullptr : file);
}

/// A file or a folder, opened only to be asked about, which no other program's hold on it prevents.
[[nodiscard]] inline Handle openToAsk(const std::filesystem::path& path, DWORD flags = 0) {
    return openFile(path, FILE_READ_ATTRIBUTES, shareAll, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags);
}

/// The text from one of the many functions that fill a buffer or else say how long it must be. Empty on a failure.
template <class Fill> std::wstring textFrom(const Fill& fill) {
    std::wstring text(fill(nullptr, DWORD{0}), L'\0');
    text.resize(fill(text.data(), static_cast<DWORD>(text.size())));
    return text;
}

struct ReleaseInterface {
    template <class T> void operator()(T* object) const { object->Release(); }
};
template <class T> using Com = std::unique_ptr<T, ReleaseInterface>;

/// The COM object that `make` puts in its argument. Null on a failure.
template <class T, class Make> Com<T> made(const Make& make) {
    T* object = nullptr;
    return Com<T>(SUCCEEDED(make(&object)) ? object : nullptr);
}

} // namespace vecscope::win32
