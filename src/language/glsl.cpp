#include "language/glsl.hpp"

#include <algorithm>

namespace vecscope {

std::string constructorName(std::string_view name) {
    for (const std::string_view precision : {"highp_", "mediump_", "lowp_"}) {
        if (name.starts_with(precision)) name.remove_prefix(precision.size());
    }
    const size_t stem = std::min({name.find("vec"), name.find("mat"), name.find("quat")});
    if (stem == std::string_view::npos ||
        name.substr(0, stem).find_first_not_of("dfiub0123456789") != std::string_view::npos)
        return {};
    const bool isInteger = stem > 0 && (name[0] == 'i' || name[0] == 'u') && name[stem] == 'v';
    name.remove_prefix(stem);
    if (name != "quat" && (name.size() < 4 || name.find_first_not_of("234x", 3) != std::string_view::npos)) return {};
    if (name.size() == 6 && name[4] == 'x' && name[3] == name[5]) name.remove_suffix(2);
    return (isInteger ? "i" : "") + std::string(name);
}

} // namespace vecscope
