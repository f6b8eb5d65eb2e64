#pragma once

#include "render/gl/gl_objects.hpp"

namespace vecscope {

/// A framebuffer with a colour texture and a depth texture.
class RenderTarget {
public:
    /// Binds it for drawing, first making it anew if its size or its format is another.
    void bind(const glm::ivec2& size, GLenum colorFormat = GL_RGBA8);

    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] GLuint framebuffer() const { return framebuffer_.id(); }
    [[nodiscard]] const GlTexture& depth() const { return depth_; }

private:
    glm::ivec2 size_{};
    GLenum colorFormat_ = GL_RGBA8;
    GlFramebuffer framebuffer_;
    GlTexture color_;
    GlTexture depth_;
};

/// Makes this the depth buffer of the bound framebuffer.
void attachDepth(const GlTexture& depth);

} // namespace vecscope
