#pragma once

#include <string>
#include <string_view>

/// How bytes travel within a page: compressed by gzip, which a browser opens with DecompressionStream, and in base 64.
namespace vecscope {

[[nodiscard]] std::string gzipped(std::string_view bytes);

/// Of a whole, sound gzip file, such as one that the build put into the program.
[[nodiscard]] std::string gunzipped(std::string_view file);

[[nodiscard]] std::string base64Of(std::string_view bytes);

} // namespace vecscope
