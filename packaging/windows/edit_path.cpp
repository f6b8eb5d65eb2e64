// `edit_path add FOLDER` and `edit_path remove FOLDER` change the user's PATH. The installer cannot do it by itself:
// its strings hold 1,024 characters, and would cut a longer PATH short.

#include <windows.h>

#include <string>

int wmain(int argc, wchar_t** argv) {
    if (argc != 3) return 2;
    constexpr const wchar_t* key = L"Environment";
    constexpr DWORD flags = RRF_RT_REG_SZ | RRF_RT_REG_EXPAND_SZ | RRF_NOEXPAND;
    std::wstring old(1U << 20U, L'\0');
    auto bytes = static_cast<DWORD>(old.size() * sizeof(wchar_t));
    DWORD type = REG_EXPAND_SZ;
    const LSTATUS status = RegGetValueW(HKEY_CURRENT_USER, key, L"Path", flags, &type, old.data(), &bytes);
    if (status == ERROR_FILE_NOT_FOUND) type = REG_EXPAND_SZ;
    else if (status != ERROR_SUCCESS) return 1;
    old.resize(old.find(L'\0'));

    // Each entry has a semicolon before it here, so that adding and then removing gives back the very same text.
    std::wstring path;
    for (size_t begin = 0, end = 0; !old.empty() && end != std::wstring::npos; begin = end + 1) {
        end = old.find(L';', begin);
        const std::wstring entry = old.substr(begin, end - begin);
        if (lstrcmpiW(entry.c_str(), argv[2]) != 0) path.append(L";").append(entry);
    }
    if (std::wstring_view(argv[1]) == L"add") path.append(L";").append(argv[2]);
    path.erase(0, 1);
    if (path == old) return 0;

    bytes = static_cast<DWORD>((path.size() + 1) * sizeof(wchar_t));
    const LSTATUS written = path.empty() ? RegDeleteKeyValueW(HKEY_CURRENT_USER, key, L"Path")
                                         : RegSetKeyValueW(HKEY_CURRENT_USER, key, L"Path", type, path.c_str(), bytes);
    // Explorer then gives the new PATH to the terminals that it opens.
    SendMessageTimeoutW(HWND_BROADCAST, WM_SETTINGCHANGE, 0, reinterpret_cast<LPARAM>(key), SMTO_ABORTIFHUNG, 2000,
                        nullptr);
    return written == ERROR_SUCCESS ? 0 : 1;
}
