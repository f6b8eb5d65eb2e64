#pragma once

#include <string>
#include <string_view>

namespace vecscope {

/// The CRC-32 in hexadecimal. It tells texts apart that differ by accident, and is no defence against intent.
[[nodiscard]] std::string checksumOf(std::string_view bytes);

} // namespace vecscope
