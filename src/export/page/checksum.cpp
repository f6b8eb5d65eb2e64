#include "export/page/checksum.hpp"

#include <fmt/format.h>
#include <zlib.h>

namespace vecscope {

std::string checksumOf(std::string_view bytes) {
    return fmt::format("{:08x}", crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

} // namespace vecscope
