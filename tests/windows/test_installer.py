"""The zip, and an install followed by an uninstall."""

import re
import shutil
import subprocess
import zipfile
from pathlib import Path

from window.display import wait_for

# Longer than a string of the installer's own language.
OLD_PATH = ";".join(rf"%USERPROFILE%\tools\number {index}" for index in range(60))
SYSTEM_LIBRARIES = {"dwrite", "gdi32", "kernel32", "msvcrt", "ole32", "opengl32", "shell32", "user32"}


def files_in(folder: Path) -> set[str]:
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


def test_the_program_needs_only_windows_and_opens_no_console(wine):
    dump = ["x86_64-w64-mingw32-objdump", "--private-headers", wine.build / "vecscope.exe"]
    headers = subprocess.run(dump, capture_output=True, text=True, check=True).stdout
    assert {name.lower() for name in re.findall(r"DLL Name: (\S+)\.dll", headers)} <= SYSTEM_LIBRARIES | {"advapi32"}
    assert "(Windows GUI)" in headers


def test_an_install_works_and_an_uninstall_leaves_only_the_users_own(wine, display):
    def registry() -> list[str]:
        keys = (
            r"HKCU\Environment",
            r"HKCU\Software\Classes",
            r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall",
        )
        lines = (
            b"".join(wine("reg", "query", key, "/s", status=None) for key in keys).decode(errors="replace").splitlines()
        )
        return [line for line in lines if "REG_" in line or "scene" in line or "vecscope" in line]

    wine("reg", "add", r"HKCU\Environment", "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", OLD_PATH, "/f")
    before = registry()
    (user,) = (path.parent for path in wine.drive_c.glob("users/*/AppData"))
    folder = user / "AppData/Local/Programs/vecscope"
    shortcut = user / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/vecscope.lnk"

    for _ in ("first", "again"):
        wine(wine.build / "vecscope-setup.exe", "/S", "/PATH")
    (archive,) = wine.build.glob("vecscope-*-windows.zip")
    zipped = {name.removeprefix("vecscope/") for name in zipfile.ZipFile(archive).namelist() if not name.endswith("/")}
    assert files_in(folder) == zipped | {"uninstall.exe"}
    assert zipped > {
        "vecscope.com",
        "vecscope.html",
        "docs/windows.md",
        "licenses/LGPL-2.1.txt",
        "source/libraries.tar.gz",
    }
    assert shortcut.is_file()
    installed_as = rf"C:\users\{user.name}\AppData\Local\Programs\vecscope"
    assert any(line.endswith(f"REG_EXPAND_SZ    {OLD_PATH};{installed_as}") for line in registry())

    # Wine does not look at a user's own file types, so they can only be read.
    assert any(line.endswith(rf'"{installed_as}\vecscope.exe" "%1"') for line in registry())
    with wine.start(wine.build / "probe.exe", "open", rf"{installed_as}\vecscope.exe") as clicked:
        display.ask_to_close(wait_for(lambda: display.window_titled(" - vecscope")))
        assert clicked.wait() == 0

    (folder / "docs/mine.scene").write_text("")
    # With _?= the uninstaller does the work itself, so it can be waited for. It may then be unable to remove itself.
    wine(folder / "uninstall.exe", "/S", f"_?={installed_as}")
    assert files_in(folder) - {"uninstall.exe"} == {"docs/mine.scene"} and not shortcut.exists()
    assert registry() == before
    shutil.rmtree(folder)
