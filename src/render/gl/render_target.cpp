#include "render/gl/render_target.hpp"

namespace vecscope {

void RenderTarget::bind(const glm::ivec2& size, GLenum colorFormat) {
    const bool isNew = size != size_ || colorFormat != colorFormat_;
    if (isNew) {
        size_ = size;
        colorFormat_ = colorFormat;
        framebuffer_ = GlFramebuffer::create();
        color_ = makeTexture(size, colorFormat);
        depth_ = makeTexture(size, GL_DEPTH_COMPONENT32F);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
    if (isNew) {
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color_.id(), 0);
        attachDepth(depth_);
    }
    glViewport(0, 0, size.x, size.y);
}

void attachDepth(const GlTexture& depth) {
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth.id(), 0);
}

} // namespace vecscope
