#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

namespace vecscope {

/// How the window was left. Sizes are in logical pixels.
struct Settings {
    std::string theme = "light";
    float zoom = 1;
    std::array<int, 2> windowSize{1280, 720};
    std::array<double, 3> leftWidths{300, 480, 330}; ///< For each tab.
    double rightWidth = 350;
    bool hasChosenJob = false;     ///< Until then, a window with no file offers the three jobs.
    bool showsEngineTools = false; ///< The Picking tab, ray mode, the number modes and the stages of the mouse's ray.

    static constexpr float leastZoom = 0.5F, mostZoom = 3;
    static constexpr double narrowestPanel = 160, widestPanel = 900;

    /// What is missing or makes no sense keeps its default.
    [[nodiscard]] static Settings load();
    /// Settings are a convenience, so a failure to keep them is passed over.
    void save() const;
    bool operator==(const Settings&) const = default;
};

[[nodiscard]] std::filesystem::path settingsFile();

/// The latest first. All windows share one list.
[[nodiscard]] std::vector<std::filesystem::path> recentFiles();
void addRecentFile(const std::filesystem::path& path);

} // namespace vecscope
