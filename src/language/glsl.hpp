#pragma once

#include <string>
#include <string_view>

namespace vecscope {

/// The plain name of one of GLSL's or glm's constructors: "mat3" for "dmat3x3", and "ivec2" for "uvec2". Empty for any
/// other name.
[[nodiscard]] std::string constructorName(std::string_view name);

} // namespace vecscope
