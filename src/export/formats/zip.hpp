#pragma once

#include <span>
#include <string>

namespace vecscope {

struct ArchivedFile {
    std::string name;
    std::string bytes;
};

/// The same files always give the same bytes, since each has the same fixed date.
[[nodiscard]] std::string zipOf(std::span<const ArchivedFile> files);

} // namespace vecscope
