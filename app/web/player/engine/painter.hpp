#pragma once

#include "render/gl/renderer.hpp"
#include "text/typesetter.hpp"

#include <filesystem>

namespace vecscope {

/// One set of fonts, with the typesetter and the renderer that all the figures with those fonts share.
class Painter {
public:
    /// The fonts are the folder's files 0, 1, 2, …, in the order that Fonts takes them.
    explicit Painter(const std::filesystem::path& fontFolder);

    [[nodiscard]] Typesetter& typesetter() { return typesetter_; }

    /// Draws onto the canvas of the current context, which must have the picture's size in pixels.
    void paint(const Picture& picture, double scale, Quality quality);

    /// The same picture without OpenGL. It is empty unless isQuickAsVectorArt().
    [[nodiscard]] std::string svgOf(const Picture& picture);

    /// Call it while a context that was lost is still the current one.
    void forgetContext() { renderer_.reset(); }

private:
    std::vector<std::string> fonts_;
    Typesetter typesetter_;
    std::optional<Renderer> renderer_;
};

} // namespace vecscope
