#include "system/paths.hpp"

#include "system/user_folders.hpp"
#include "system/windows/win32.hpp"

#include <shlobj.h>

#include <algorithm>

namespace vecscope {

namespace fs = std::filesystem;

namespace {

constexpr std::wstring_view extendedPrefix = LR"(\\?\)";
constexpr std::wstring_view extendedSharePrefix = LR"(\\?\UNC\)";
constexpr std::wstring_view devicePrefix = LR"(\\.\)";
constexpr std::wstring_view sharePrefix = LR"(\\)";

std::wstring withoutExtendedPrefix(std::wstring name) {
    if (name.starts_with(extendedSharePrefix)) return name.replace(0, extendedSharePrefix.size(), sharePrefix);
    return name.starts_with(extendedPrefix) ? name.substr(extendedPrefix.size()) : name;
}

bool isOnShare(const fs::path& path) { return utf8Of(path).starts_with("//"); }

} // namespace

std::wstring win32::widened(std::string_view text) {
    return textFrom([&](wchar_t* out, DWORD size) {
        return MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), out, static_cast<int>(size));
    });
}

std::string win32::narrowed(std::wstring_view text) {
    constexpr size_t mostBytesAUnit = 3;
    std::string result(mostBytesAUnit * text.size(), '\0');
    result.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), result.data(),
                                      static_cast<int>(result.size()), nullptr, nullptr));
    return result;
}

std::wstring win32::extendedName(const fs::path& path) {
    if (path.empty()) return {};
    std::wstring name = absolutePath(path).native();
    if (name.starts_with(devicePrefix)) return name;
    if (name.starts_with(sharePrefix)) return name.replace(0, sharePrefix.size(), extendedSharePrefix);
    return name.insert(0, extendedPrefix);
}

std::string utf8Of(const fs::path& path) {
    std::string text = win32::narrowed(path.native());
    std::ranges::replace(text, '\\', '/');
    return text;
}

fs::path pathFromUtf8(std::string_view text) { return withoutExtendedPrefix(win32::widened(text)); }

fs::path absolutePath(const fs::path& path) {
    const wchar_t* name = path.empty() ? L"." : path.c_str();
    return withoutExtendedPrefix(
        win32::textFrom([&](wchar_t* out, DWORD size) { return GetFullPathNameW(name, size, out, nullptr); }));
}

fs::path destinationOf(const fs::path& path) {
    const fs::path whole = absolutePath(path);
    // Merely to look at a share sends the user's name to its server, which a stranger's scene could have chosen.
    if (whole.empty() || isOnShare(whole)) return whole;
    fs::path missing;
    for (fs::path start = whole;; start = start.parent_path()) {
        if (const win32::Handle file = win32::openToAsk(start)) {
            const fs::path found = withoutExtendedPrefix(win32::textFrom([&](wchar_t* out, DWORD size) {
                return GetFinalPathNameByHandleW(file.get(), out, size, FILE_NAME_NORMALIZED);
            }));
            // Some virtual drives cannot say.
            if (found.empty()) return whole;
            return missing.empty() ? found : found / missing;
        }
        if (!start.has_relative_path()) return whole;
        missing = missing.empty() ? start.filename() : start.filename() / missing;
    }
}

fs::path normalPath(const fs::path& path) { return isOnShare(path) ? absolutePath(path) : path.lexically_normal(); }

bool isLink(const fs::path& path) {
    // A folder that OneDrive keeps is a reparse point too, but does not stand for another name.
    const win32::Handle file = win32::openToAsk(path, FILE_FLAG_OPEN_REPARSE_POINT);
    FILE_ATTRIBUTE_TAG_INFO tag{};
    return file && GetFileInformationByHandleEx(file.get(), FileAttributeTagInfo, &tag, sizeof tag) != 0 &&
           (tag.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && IsReparseTagNameSurrogate(tag.ReparseTag) != 0;
}

// The user's folders

namespace {

fs::path userFolder(const KNOWNFOLDERID& known) {
    wchar_t* name = nullptr;
    const fs::path folder = SUCCEEDED(SHGetKnownFolderPath(known, 0, nullptr, &name)) ? name : L"";
    CoTaskMemFree(name);
    return folder;
}

} // namespace

fs::path homeFolder() { return userFolder(FOLDERID_Profile); }
fs::path settingsFolder() { return userFolder(FOLDERID_RoamingAppData) / "vecscope"; }
fs::path stateFolder() { return userFolder(FOLDERID_LocalAppData) / "vecscope"; }

} // namespace vecscope
