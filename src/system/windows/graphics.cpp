// OpenGL with no window, and the installed fonts.

#include "system/offscreen_gl.hpp"
#include "system/system_fonts.hpp"
#include "system/windows/win32.hpp"

#include <dwrite.h>

#include <array>

namespace vecscope {

using win32::Com;
using win32::made;

namespace {

/// The driver has the newer functions, and Windows itself those of OpenGL 1.1.
OffscreenGl::Function glFunctionNamed(const char* name) {
    const PROC newer = wglGetProcAddress(name);
    return reinterpret_cast<OffscreenGl::Function>(
        newer != nullptr ? newer : GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name));
}

/// Null where the driver has none. Only a context of the old kind can give the function that makes a newer one.
HGLRC makeCoreContext(HDC surface) {
    const PIXELFORMATDESCRIPTOR format{.nSize = sizeof format,
                                       .nVersion = 1,
                                       .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                       .iPixelType = PFD_TYPE_RGBA,
                                       .cColorBits = 24};
    if (SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format) == 0) return nullptr;
    const HGLRC old = wglCreateContext(surface);
    if (old == nullptr) return nullptr;
    wglMakeCurrent(surface, old);
    const auto create =
        reinterpret_cast<HGLRC(WINAPI*)(HDC, HGLRC, const int*)>(glFunctionNamed("wglCreateContextAttribsARB"));
    // From the extension WGL_ARB_create_context.
    constexpr int majorVersion = 0x2091, minorVersion = 0x2092, profile = 0x9126, core = 1;
    constexpr std::array core33{majorVersion, 3, minorVersion, 3, profile, core, 0};
    const HGLRC context = create != nullptr ? create(surface, nullptr, core33.data()) : nullptr;
    wglMakeCurrent(surface, context);
    wglDeleteContext(old);
    return context;
}

} // namespace

OffscreenGl makeOffscreenGl() {
    // A context needs a window, which is never shown.
    const WNDCLASSW kind{.style = CS_OWNDC, .lpfnWndProc = DefWindowProcW, .lpszClassName = L"vecscope offscreen"};
    RegisterClassW(&kind);
    const HWND window =
        CreateWindowExW(0, kind.lpszClassName, L"", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, nullptr, nullptr);
    const HGLRC context = window != nullptr ? makeCoreContext(GetDC(window)) : nullptr;
    if (context == nullptr) {
        DestroyWindow(window);
        throw NoOffscreenGl("no driver offers OpenGL 3.3, as is usual over Remote Desktop and in a virtual machine");
    }
    const auto destroy = [=] {
        wglMakeCurrent(nullptr, nullptr);
        wglDeleteContext(context);
        DestroyWindow(window);
    };
    return {.functionNamed = glFunctionNamed, .destroy = destroy};
}

// Fonts, through DirectWrite

namespace {

std::optional<SystemFont> fileOf(IDWriteFont& font) {
    const auto face = made<IDWriteFontFace>([&](auto out) { return font.CreateFontFace(out); });
    UINT32 fileCount = 1;
    const auto file = made<IDWriteFontFile>([&](auto out) { return face ? face->GetFiles(&fileCount, out) : E_FAIL; });
    const auto loader = made<IDWriteFontFileLoader>([&](auto out) { return file ? file->GetLoader(out) : E_FAIL; });
    const auto local =
        made<IDWriteLocalFontFileLoader>([&](auto out) { return loader ? loader->QueryInterface(out) : E_FAIL; });
    const void* key = nullptr;
    UINT32 keySize = 0;
    UINT32 length = 0;
    if (!local || FAILED(file->GetReferenceKey(&key, &keySize)) ||
        FAILED(local->GetFilePathLengthFromKey(key, keySize, &length)))
        return std::nullopt;
    std::wstring name(length, L'\0');
    if (FAILED(local->GetFilePathFromKey(key, keySize, name.data(), length + 1))) return std::nullopt;
    return SystemFont{name, face->GetIndex()};
}

std::optional<SystemFont> fontWith(char32_t character, IDWriteFontCollection& fonts, UINT32 familyIndex) {
    const auto family = made<IDWriteFontFamily>([&](auto out) { return fonts.GetFontFamily(familyIndex, out); });
    if (!family) return std::nullopt;
    const auto font = made<IDWriteFont>([&](auto out) {
        return family->GetFirstMatchingFont(DWRITE_FONT_WEIGHT_NORMAL, DWRITE_FONT_STRETCH_NORMAL,
                                            DWRITE_FONT_STYLE_NORMAL, out);
    });
    BOOL hasCharacter = FALSE;
    if (font) font->HasCharacter(character, &hasCharacter);
    return hasCharacter != FALSE ? fileOf(*font) : std::nullopt;
}

} // namespace

std::optional<SystemFont> systemFontFor(char32_t character) {
    const auto factory = made<IDWriteFactory>([](auto out) {
        return DWriteCreateFactory(DWRITE_FACTORY_TYPE_SHARED, __uuidof(IDWriteFactory),
                                   reinterpret_cast<IUnknown**>(out));
    });
    const auto fonts =
        made<IDWriteFontCollection>([&](auto out) { return factory ? factory->GetSystemFontCollection(out) : E_FAIL; });
    if (!fonts) return std::nullopt;
    // The fonts in which Windows shows its own text come first.
    for (const wchar_t* name : {L"Segoe UI", L"Segoe UI Symbol", L"Microsoft YaHei", L"Yu Gothic", L"Malgun Gothic",
                                L"Nirmala UI", L"Leelawadee UI", L"Ebrima", L"Gadugi", L"Segoe UI Historic"}) {
        UINT32 index = 0;
        BOOL exists = FALSE;
        fonts->FindFamilyName(name, &index, &exists);
        if (auto font = exists != FALSE ? fontWith(character, *fonts, index) : std::nullopt) return font;
    }
    for (UINT32 index = 0; index < fonts->GetFontFamilyCount(); ++index) {
        if (auto font = fontWith(character, *fonts, index)) return font;
    }
    return std::nullopt;
}

} // namespace vecscope
