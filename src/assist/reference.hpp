#pragma once

#include <string>

namespace vecscope {

/// Markdown for every built-in and style key, with each example's value worked out.
[[nodiscard]] std::string referencePage();

} // namespace vecscope
