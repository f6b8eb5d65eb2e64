#pragma once

#include "base/color.hpp"

#include <glad/gl.h>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <stdexcept>
#include <string>
#include <unordered_map>
#include <utility>

namespace vecscope {

/// OpenGL is missing, or has refused something.
struct GlError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The move-only owner of a GL object. An empty handle needs no context.
template <class Kind> class GlHandle {
public:
    GlHandle() = default;
    explicit GlHandle(GLuint id) : id_(id) {}
    GlHandle(GlHandle&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
    GlHandle& operator=(GlHandle other) noexcept {
        std::swap(id_, other.id_);
        return *this;
    }
    ~GlHandle() {
        if (id_ != 0) Kind::destroy(id_);
    }

    static GlHandle create() { return GlHandle(Kind::create()); }
    [[nodiscard]] GLuint id() const { return id_; }

private:
    GLuint id_ = 0;
};

/// For the objects that come from glGen… and go with glDelete….
template <auto& Generate, auto& Delete> struct GeneratedKind {
    static GLuint create() {
        GLuint id = 0;
        Generate(1, &id);
        return id;
    }
    static void destroy(GLuint id) { Delete(1, &id); }
};

struct ProgramKind {
    static GLuint create() { return glCreateProgram(); }
    static void destroy(GLuint id) { glDeleteProgram(id); }
};

using GlBuffer = GlHandle<GeneratedKind<glGenBuffers, glDeleteBuffers>>;
using GlTexture = GlHandle<GeneratedKind<glGenTextures, glDeleteTextures>>;
using GlFramebuffer = GlHandle<GeneratedKind<glGenFramebuffers, glDeleteFramebuffers>>;
using GlVertexArray = GlHandle<GeneratedKind<glGenVertexArrays, glDeleteVertexArrays>>;
using GlQuery = GlHandle<GeneratedKind<glGenQueries, glDeleteQueries>>;

/// An unfiltered texture. `format` is GL_RGBA8, dialect::deepColorFormat() or GL_DEPTH_COMPONENT32F.
[[nodiscard]] GlTexture makeTexture(const glm::ivec2& size, GLenum format);

/// A colour as GL takes it, with each channel from 0 to 1.
[[nodiscard]] inline glm::vec4 channelsOf(Color color) {
    return glm::vec4(color.r, color.g, color.b, color.a) / 255.0F;
}

/// Describes one attribute of the bound array buffer.
void setAttribute(GLuint index, GLint size, GLenum type, size_t stride, size_t offset, bool perInstance = false);

/// The embedded shaders NAME.vert and NAME.frag, compiled when first used.
class Shader {
public:
    explicit Shader(std::string name, std::string defines = {})
        : name_(std::move(name)), defines_(std::move(defines)) {}

    void use();

    /// The location of a uniform. It is −1 for one that this variant does not need, which GL then ignores.
    GLint operator[](const char* uniform);

private:
    [[nodiscard]] std::string sourceOf(GLenum stage) const;
    void compile();

    std::string name_;
    std::string defines_;
    GlHandle<ProgramKind> program_;
    std::unordered_map<std::string_view, GLint> uniforms_;
};

} // namespace vecscope
