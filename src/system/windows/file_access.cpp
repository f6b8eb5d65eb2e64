// Reading, writing and locking files. On Windows, a program that has a file open can keep others from it, and editors,
// virus scanners and the search index all do so for a moment after each change.

#include "system/file_access.hpp"

#include "system/atomic_file.hpp"
#include "system/file_lock.hpp"
#include "system/paths.hpp"
#include "system/windows/win32.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <mutex>
#include <thread>

namespace vecscope {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

namespace {

bool meansHeld(DWORD error) {
    return error == ERROR_SHARING_VIOLATION || error == ERROR_LOCK_VIOLATION || error == ERROR_ACCESS_DENIED ||
           error == ERROR_UNABLE_TO_REMOVE_REPLACED || error == ERROR_UNABLE_TO_MOVE_REPLACEMENT ||
           error == ERROR_USER_MAPPED_FILE;
}

/// Tries again while another program holds the file. Gives the last error, or 0.
DWORD patiently(std::chrono::milliseconds patience, const auto& succeeds) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!succeeds()) {
        const DWORD error = GetLastError();
        if (!meansHeld(error) || std::chrono::steady_clock::now() > deadline) return error;
        std::this_thread::sleep_for(20ms);
    }
    return 0;
}

/// The standard library's words for it, which are those of the other systems, and UTF-8 in any language of Windows.
std::error_code portable(DWORD error) {
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_INVALID_NAME: return std::make_error_code(std::errc::no_such_file_or_directory);
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT: return std::make_error_code(std::errc::permission_denied);
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return std::make_error_code(std::errc::no_space_on_device);
    case ERROR_FILENAME_EXCED_RANGE: return std::make_error_code(std::errc::filename_too_long);
    default: return std::make_error_code(meansHeld(error) ? std::errc::device_or_resource_busy : std::errc::io_error);
    }
}

std::uint64_t joined(DWORD high, DWORD low) { return std::uint64_t{high} << 32U | low; }

} // namespace

FileFacts factsOf(const fs::path& path) {
    if (win32::extendedName(path).starts_with(LR"(\\.\)")) return {.type = fs::file_type::character};
    const win32::Handle file = win32::openToAsk(path);
    if (file && GetFileType(file.get()) != FILE_TYPE_DISK) return {.type = fs::file_type::character};
    BY_HANDLE_FILE_INFORMATION found{};
    if (!file || GetFileInformationByHandle(file.get(), &found) == 0) {
        const std::error_code error = portable(GetLastError());
        const bool isMissing = error == std::errc::no_such_file_or_directory;
        return {.type = isMissing ? fs::file_type::not_found : fs::file_type::none, .error = error};
    }
    if ((found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) return {.type = fs::file_type::directory};
    // Windows counts from 1601, which is too long ago for 64 bits of nanoseconds.
    using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
    const Ticks written(joined(found.ftLastWriteTime.dwHighDateTime, found.ftLastWriteTime.dwLowDateTime));
    const Ticks recent = std::max(written - Ticks(std::chrono::years(369)), Ticks(1));
    return {.type = fs::file_type::regular,
            .size = joined(found.nFileSizeHigh, found.nFileSizeLow),
            .written = fs::file_time_type(recent)};
}

std::FILE* openToRead(const fs::path& path) {
    win32::Handle file;
    const DWORD error = patiently(500ms, [&] {
        file = win32::openFile(path, GENERIC_READ, win32::shareAll, OPEN_EXISTING);
        return file != nullptr;
    });
    if (file) return _fdopen(_open_osfhandle(reinterpret_cast<intptr_t>(file.release()), _O_RDONLY), "rb");
    errno = portable(error).value();
    return nullptr;
}

// Atomic writes

namespace {

// A console's handler can reach nothing but globals.
std::mutex writing;

/// Runs on a thread of its own, and the process ends when it returns.
BOOL WINAPI waitForWrite(DWORD /*event*/) {
    writing.lock();
    return FALSE;
}

/// Gives the error, or 0.
DWORD writeToDisk(HANDLE file, std::string_view bytes) {
    constexpr size_t mostAtOnce = 1U << 24U;
    for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
        const auto count = static_cast<DWORD>(std::min(bytes.size(), mostAtOnce));
        if (WriteFile(file, bytes.data(), count, &written, nullptr) == 0) return GetLastError();
    }
    return FlushFileBuffers(file) != 0 ? 0 : GetLastError();
}

/// A rename is one step, but is refused while the old file is being read. ReplaceFileW works then too, and leaves a
/// moment in which there is no file.
bool putInPlace(const std::wstring& temporary, const std::wstring& target) {
    if (MoveFileExW(temporary.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0)
        return true;
    // With no old file, it is the new one that a scanner holds.
    const DWORD refusal = GetLastError();
    const bool hasOld = GetFileAttributesW(target.c_str()) != INVALID_FILE_ATTRIBUTES;
    SetLastError(refusal);
    if (!hasOld || !meansHeld(refusal)) return false;
    // It has several steps, so it is not started while the old file cannot be removed.
    if (!win32::openFile(target, GENERIC_READ | DELETE, win32::shareAll, OPEN_EXISTING) && meansHeld(GetLastError()))
        return false;
    return ReplaceFileW(target.c_str(), temporary.c_str(), nullptr, REPLACEFILE_IGNORE_MERGE_ERRORS, nullptr,
                        nullptr) != 0;
}

} // namespace

void finishWritesBeforeEnding() { SetConsoleCtrlHandler(waitForWrite, TRUE); }

void writeFileAtomically(const fs::path& path, std::string_view bytes) {
    const auto failure = [&](std::string_view reason) {
        return FileError(fmt::format("cannot write '{}': {}", utf8Of(path), reason));
    };
    const FileFacts old = factsOf(path);
    const bool exists = !old.error;
    if (exists && old.type != fs::file_type::regular) throw failure("it is not an ordinary file");
    const fs::path target = destinationOf(path);
    // After a colon, the rest of a name would be taken for a hidden stream of another file.
    if (target.filename().native().find_first_of(L"<>:\"|?*") != std::wstring::npos)
        throw failure("on Windows, a file's name cannot have any of < > : \" | ? *");
    const std::wstring targetName = win32::extendedName(target);
    if (exists && (GetFileAttributesW(targetName.c_str()) & FILE_ATTRIBUTE_READONLY) != 0)
        throw failure(portable(ERROR_ACCESS_DENIED).message());

    const std::scoped_lock guard(writing);
    fs::path temporary;
    win32::Handle file;
    for (int attempt = 0; !file; ++attempt) {
        temporary = target.parent_path() / fmt::format(".vecscope-{}-{}.tmp", GetCurrentProcessId(), attempt);
        file = win32::openFile(temporary, GENERIC_WRITE, 0, CREATE_NEW);
        if (const DWORD error = GetLastError(); !file && error != ERROR_FILE_EXISTS)
            throw failure(portable(error).message());
    }
    DWORD error = writeToDisk(file.get(), bytes);
    file.reset();
    const std::wstring temporaryName = win32::extendedName(temporary);
    if (error == 0) error = patiently(3s, [&] { return putInPlace(temporaryName, targetName); });
    if (error == 0) return;
    // ReplaceFileW can fail after it has removed the old file, and then the new one is all that there is.
    if (exists && factsOf(target).type == fs::file_type::not_found)
        throw failure(fmt::format("another program is in the way, so it was saved as '{}'", utf8Of(temporary)));
    DeleteFileW(temporaryName.c_str());
    const bool isHeld = meansHeld(error) && error != ERROR_ACCESS_DENIED;
    throw failure(isHeld ? "another program has it open; close it there" : portable(error).message());
}

// Locks

std::unique_ptr<FileLock> FileLock::tryToTake(const fs::path& path) {
    struct OpenFile : FileLock {
        win32::Handle file;
    };
    // No one else can open it to write, but its holder can remove it before letting go.
    auto lock = std::make_unique<OpenFile>();
    lock->file = win32::openFile(path, GENERIC_WRITE, FILE_SHARE_DELETE, OPEN_ALWAYS);
    if (!lock->file) return nullptr;
    return lock;
}

} // namespace vecscope
