#include "render/gl/gl_objects.hpp"

#include "base/embedded.hpp"
#include "picture/look.hpp"
#include "render/gl/dialect.hpp"

#include <fmt/format.h>

#include <array>

namespace vecscope {

std::span<const EmbeddedFile> embeddedShaders();

namespace {

/// The constants that the shaders share with the vector renderer, under the same names.
std::string lookAsGlsl() {
    constexpr auto numbers = std::to_array<std::pair<std::string_view, double>>({
        {"dashLength", look::dashLength},
        {"dashPeriod", look::dashPeriod},
        {"hiddenOpacity", look::hiddenOpacity},
        {"hiddenWidth", look::hiddenWidth},
        {"headLengthPerWidth", look::headLengthPerWidth},
        {"headExtraLength", look::headExtraLength},
        {"headRadiusPerWidth", look::headRadiusPerWidth},
        {"headExtraRadius", look::headExtraRadius},
        {"longestHeadShare", look::longestHeadShare},
        {"smallestHeadScale", look::smallestHeadScale},
        {"steepestHeadCosine", look::steepestHeadCosine},
        {"thinnestHeadBase", look::thinnestHeadBase},
        {"ambientLight", look::ambientLight},
        {"diffuseLight", look::diffuseLight},
        {"smoothAmbientLight", look::smoothAmbientLight},
        {"smoothDiffuseLight", look::smoothDiffuseLight},
        {"deepestShadowCosine", look::deepestShadowCosine},
        {"arrowAmbientLight", look::arrowAmbientLight},
        {"arrowDiffuseLight", look::arrowDiffuseLight},
        {"arrowBaseLight", look::arrowBaseLight},
    });
    std::string glsl =
        fmt::format("const vec3 light = vec3({}, {}, {});\n", look::light.x, look::light.y, look::light.z);
    for (const auto& [name, value] : numbers) glsl += fmt::format("const float {} = float({});\n", name, value);
    return glsl;
}

std::string logOf(GLuint object, const auto& getLog) {
    std::array<char, 2048> log{};
    getLog(object, log.size(), nullptr, log.data());
    return log.data();
}

} // namespace

GlTexture makeTexture(const glm::ivec2& size, GLenum format) {
    GlTexture texture = GlTexture::create();
    const bool isDepth = format == GL_DEPTH_COMPONENT32F;
    glBindTexture(GL_TEXTURE_2D, texture.id());
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), size.x, size.y, 0,
                 isDepth ? GL_DEPTH_COMPONENT : GL_RGBA, format == GL_RGBA8 ? GL_UNSIGNED_BYTE : GL_FLOAT, nullptr);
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

std::string Shader::sourceOf(GLenum stage) const {
    const auto file = [](const std::string& name) { return embeddedBytes(embeddedShaders(), name); };
    const bool isVertex = stage == GL_VERTEX_SHADER;
    const std::string_view view = isVertex && name_ != "text" ? file("view.glsl") : "";
    const std::string_view own = file(name_ + (isVertex ? ".vert" : ".frag"));
    return fmt::format("{}{}\n{}{}{}{}", dialect::shaderPreamble(), defines_, lookAsGlsl(), file("light.glsl"), view,
                       own);
}

void Shader::compile() {
    auto program = GlHandle<ProgramKind>::create();
    std::vector<GLuint> shaders;
    for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
        const std::string source = sourceOf(stage);
        const char* text = source.c_str();
        const GLuint shader = shaders.emplace_back(glCreateShader(stage));
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glAttachShader(program.id(), shader);
    }
    glLinkProgram(program.id());
    GLint isLinked = 0;
    glGetProgramiv(program.id(), GL_LINK_STATUS, &isLinked);

    // The logs are read only after a failure, since in a browser each question waits for another process.
    std::string logs;
    for (const GLuint shader : shaders) {
        if (isLinked == 0) logs += logOf(shader, glGetShaderInfoLog);
        glDeleteShader(shader);
    }
    if (isLinked == 0) {
        logs += logOf(program.id(), glGetProgramInfoLog);
        throw GlError(fmt::format("the driver refuses the {} shader: {}", name_, logs));
    }
    program_ = std::move(program);
}

void Shader::use() {
    if (program_.id() == 0) compile();
    glUseProgram(program_.id());
}

GLint Shader::operator[](const char* uniform) {
    const auto [found, isNew] = uniforms_.try_emplace(uniform);
    if (isNew) found->second = glGetUniformLocation(program_.id(), uniform);
    return found->second;
}

} // namespace vecscope
