#include "painter.hpp"

#include "export/formats/svg.hpp"
#include "system/files.hpp"
#include "system/paths.hpp"

namespace vecscope {
namespace {

std::vector<std::string> numberedFilesIn(const std::filesystem::path& folder) {
    std::vector<std::string> files;
    const auto next = [&] { return folder / pathFromUtf8(std::to_string(files.size())); };
    while (std::filesystem::exists(next())) files.push_back(readFile(next()));
    return files;
}

std::vector<FontFile> viewsOf(const std::vector<std::string>& fonts) {
    std::vector<FontFile> views;
    for (const std::string& bytes : fonts) views.push_back({.bytes = bytes});
    return views;
}

} // namespace

Painter::Painter(const std::filesystem::path& fontFolder)
    : fonts_(numberedFilesIn(fontFolder)), typesetter_(viewsOf(fonts_)) {}

void Painter::paint(const Picture& picture, double scale, Quality quality) {
    if (!renderer_) renderer_.emplace(typesetter_.fonts());
    renderer_->draw(picture, scale, quality);
    const glm::ivec2 size = renderer_->size();
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer_->framebuffer());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glDisable(GL_SCISSOR_TEST);
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

std::string Painter::svgOf(const Picture& picture) {
    if (!isQuickAsVectorArt(picture)) return {};
    return vecscope::svgOf(flatten(picture, false), typesetter_.fonts(), 1, std::nullopt);
}

} // namespace vecscope
