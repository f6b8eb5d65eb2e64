#pragma once

#include <string>
#include <string_view>

/// How bytes travel within a page: compressed by gzip, which a browser opens with DecompressionStream, and as text.
namespace vecscope {

[[nodiscard]] std::string gzipped(std::string_view bytes);

/// Of a whole, sound gzip file, such as one that the build put into the program.
[[nodiscard]] std::string gunzipped(std::string_view file);

[[nodiscard]] std::string base64Of(std::string_view bytes);

/// Text that is a sixth longer than the bytes, where base 64 is a third. It can stand as it is between double quotes in
/// a script, though not in JSON. app/web/player/unpack.js reads it.
[[nodiscard]] std::string denseTextOf(std::string_view bytes);

} // namespace vecscope
