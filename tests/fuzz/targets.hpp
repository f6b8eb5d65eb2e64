#pragma once

#include <span>
#include <string_view>

namespace vecscope {

/// Gives any bytes to one reader, and aborts where a promise about its result is broken.
struct FuzzTarget {
    std::string_view name;
    void (*run)(std::string_view input);
    bool readsScenes = false;
};

[[nodiscard]] std::span<const FuzzTarget> fuzzTargets();

} // namespace vecscope
