#pragma once

#include <string_view>

namespace vecscope {

/// Lines of code that print the inspector's fields, under their names, in the engine that a convention stands for.
[[nodiscard]] std::string_view snippetFor(std::string_view convention);

} // namespace vecscope
