#include "document/settings.hpp"

#include "base/unicode.hpp"
#include "system/atomic_file.hpp"
#include "system/files.hpp"
#include "system/paths.hpp"
#include "system/user_folders.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace vecscope {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

fs::path recentFile() { return stateFolder() / "recent.json"; }

template <class T> void read(const fs::path& path, const char* key, T& value) {
    try {
        value = Json::parse(readFile(path)).at(key).get<T>();
    } catch (const std::exception&) {
        return;
    }
}

void write(const fs::path& path, const Json& content) {
    try {
        fs::create_directories(path.parent_path());
        writeFileAtomically(path, content.dump(2) + "\n");
    } catch (const std::runtime_error&) {
        return;
    }
}

} // namespace

fs::path settingsFile() { return settingsFolder() / "settings.json"; }

Settings Settings::load() {
    Settings settings;
    read(settingsFile(), "theme", settings.theme);
    read(settingsFile(), "zoom", settings.zoom);
    read(settingsFile(), "window_size", settings.windowSize);
    read(settingsFile(), "left_widths", settings.leftWidths);
    read(settingsFile(), "right_width", settings.rightWidth);
    read(settingsFile(), "has_chosen_job", settings.hasChosenJob);
    read(settingsFile(), "engine_tools", settings.showsEngineTools);
    if (settings.theme != "dark") settings.theme = "light";
    settings.zoom = std::clamp(settings.zoom, leastZoom, mostZoom);
    for (int& side : settings.windowSize) side = std::clamp(side, 400, 8192);
    for (double& width : settings.leftWidths) width = std::clamp(width, narrowestPanel, widestPanel);
    settings.rightWidth = std::clamp(settings.rightWidth, narrowestPanel, widestPanel);
    return settings;
}

void Settings::save() const {
    write(settingsFile(), {{"theme", theme},
                           {"zoom", zoom},
                           {"window_size", windowSize},
                           {"left_widths", leftWidths},
                           {"right_width", rightWidth},
                           {"has_chosen_job", hasChosenJob},
                           {"engine_tools", showsEngineTools}});
}

std::vector<fs::path> recentFiles() {
    std::vector<std::string> names;
    read(recentFile(), "files", names);
    std::vector<fs::path> paths;
    for (const std::string& name : names) paths.push_back(pathFromUtf8(name));
    return paths;
}

void addRecentFile(const fs::path& path) {
    constexpr size_t mostKept = 10;
    std::vector<std::string> names{utf8Of(normalPath(absolutePath(path)))};
    const std::vector<fs::path> before = recentFiles();
    if (!isValidUtf8(names[0]) || (!before.empty() && utf8Of(before[0]) == names[0])) return;
    for (const fs::path& other : before) {
        if (utf8Of(other) != names[0] && names.size() < mostKept) names.push_back(utf8Of(other));
    }
    write(recentFile(), {{"files", names}});
}

} // namespace vecscope
