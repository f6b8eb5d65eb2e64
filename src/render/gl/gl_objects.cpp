#include "render/gl/gl_objects.hpp"

#include "base/embedded.hpp"

#include <fmt/format.h>

#include <array>

namespace vecscope {

std::span<const EmbeddedFile> embeddedShaders();

GlTexture makeTexture(const glm::ivec2& size, GLenum format) {
    GlTexture texture = GlTexture::create();
    const bool isDepth = format == GL_DEPTH_COMPONENT32F;
    glBindTexture(GL_TEXTURE_2D, texture.id());
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), size.x, size.y, 0,
                 isDepth ? GL_DEPTH_COMPONENT : GL_RGBA, isDepth ? GL_FLOAT : GL_UNSIGNED_BYTE, nullptr);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
    return texture;
}

void setAttribute(GLuint index, GLint size, GLenum type, size_t stride, size_t offset, bool perInstance) {
    glEnableVertexAttribArray(index);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes a buffer offset as a pointer
    glVertexAttribPointer(index, size, type, type == GL_UNSIGNED_BYTE ? GL_TRUE : GL_FALSE,
                          static_cast<GLsizei>(stride), reinterpret_cast<const void*>(offset));
    glVertexAttribDivisor(index, perInstance ? 1 : 0);
}

void Shader::use() {
    if (program_.id() != 0) return glUseProgram(program_.id());
    auto program = GlHandle<ProgramKind>::create();
    std::array<char, 2048> log{};
    std::string logs;
    for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
        const bool isVertex = stage == GL_VERTEX_SHADER;
        const auto file = [](const std::string& name) { return embeddedBytes(embeddedShaders(), name); };
        const std::string source = fmt::format("#version 330 core\n{}\n{}\n{}\n{}", defines_, file("light.glsl"),
                                               isVertex && name_ != "text" ? file("view.glsl") : "",
                                               file(name_ + (isVertex ? ".vert" : ".frag")));
        const char* text = source.c_str();
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        logs += log.data();
        glAttachShader(program.id(), shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program.id());
    GLint linked = 0;
    glGetProgramiv(program.id(), GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program.id(), log.size(), nullptr, log.data());
    if (linked == 0) throw GlError(fmt::format("the driver refuses the {} shader: {}{}", name_, logs, log.data()));
    program_ = std::move(program);
    glUseProgram(program_.id());
}

GLint Shader::operator[](const char* uniform) {
    const auto [found, isNew] = uniforms_.try_emplace(uniform);
    if (isNew) found->second = glGetUniformLocation(program_.id(), uniform);
    return found->second;
}

} // namespace vecscope
