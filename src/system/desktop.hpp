#pragma once

#include "base/color.hpp"

#include <filesystem>
#include <memory>
#include <span>
#include <string>

/// What the desktop can do that GLFW cannot: its own file dialogs, and pictures on the clipboard.
namespace vecscope {

/// The desktop's dialog for choosing a file, which runs beside the window. It closes with this object.
class NativeFileDialog {
public:
    /// With a `suggestion` it is for writing, and itself asks before a file is replaced.
    NativeFileDialog(const std::string& title, const std::filesystem::path& folder, const std::string& suggestion);
    ~NativeFileDialog();

    [[nodiscard]] static bool hasDesktop();

    enum class State { Open, Chosen, Cancelled, Unavailable };
    State state();
    [[nodiscard]] std::filesystem::path chosen() const;

private:
    struct Dialog;
    std::unique_ptr<Dialog> dialog_;
};

/// The same picture comes as a PNG and as rows of pixels from the top, since programs differ in which they can paste.
/// Throws std::runtime_error with the reason.
void copyPictureToClipboard(std::string_view png, std::span<const Color> pixels, int width);

} // namespace vecscope
