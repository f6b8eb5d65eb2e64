#include "system/file_access.hpp"

namespace vecscope {

FileFacts factsOf(const std::filesystem::path& path) {
    FileFacts facts;
    facts.type = std::filesystem::status(path, facts.error).type();
    if (facts.type != std::filesystem::file_type::regular) return facts;
    facts.size = std::filesystem::file_size(path, facts.error);
    facts.written = std::filesystem::last_write_time(path, facts.error);
    return facts;
}

std::FILE* openToRead(const std::filesystem::path& path) { return std::fopen(path.c_str(), "rb"); }

} // namespace vecscope
