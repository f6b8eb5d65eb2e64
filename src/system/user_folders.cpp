#include "system/user_folders.hpp"

#include <cstdlib>

namespace vecscope {
namespace {

std::filesystem::path folderIn(const char* variable, const std::filesystem::path& usual) {
    const char* named = std::getenv(variable);
    return named != nullptr && *named == '/' ? named : usual;
}

} // namespace

std::filesystem::path homeFolder() { return folderIn("HOME", {}); }
std::filesystem::path settingsFolder() { return folderIn("XDG_CONFIG_HOME", homeFolder() / ".config") / "vecscope"; }
std::filesystem::path stateFolder() { return folderIn("XDG_STATE_HOME", homeFolder() / ".local/state") / "vecscope"; }

} // namespace vecscope
