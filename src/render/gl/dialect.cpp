// The dialect of OpenGL 3.3.
#include "render/gl/dialect.hpp"

namespace vecscope::dialect {

std::string_view shaderPreamble() { return "#version 330 core\n"; }
GLenum deepColorFormat() { return GL_RGBA16; }
bool canAwaitQueries() { return true; }

} // namespace vecscope::dialect
