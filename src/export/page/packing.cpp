#include "export/page/packing.hpp"

#include "base/owner.hpp"

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include <zlib.h>

#include <array>
#include <stdexcept>

namespace vecscope {
namespace {

/// zlib takes 16 more than the window's bits to mean gzip's header and checksum.
constexpr int gzipWindowBits = MAX_WBITS + 16;

/// All that deflate() or inflate() makes of the input.
std::string wholeOutputOf(z_stream& stream, int (*advance)(z_stream*, int), std::string_view input) {
    // zlib only reads through this pointer.
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(input.data()));
    stream.avail_in = static_cast<uInt>(input.size());
    std::string output;
    std::array<Bytef, 1U << 14U> buffer{};
    for (int status = Z_OK; status != Z_STREAM_END;) {
        stream.next_out = buffer.data();
        stream.avail_out = buffer.size();
        status = advance(&stream, Z_FINISH);
        if (status != Z_STREAM_END && stream.avail_out > 0)
            throw std::runtime_error("zlib fails on a part of the page");
        output.append(buffer.data(), stream.next_out);
    }
    return output;
}

} // namespace

std::string gzipped(std::string_view bytes) {
    constexpr int memoryLevel = 8; // zlib's default.
    z_stream stream{};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzipWindowBits, memoryLevel, Z_DEFAULT_STRATEGY) !=
        Z_OK)
        throw std::bad_alloc();
    const Owner<z_stream, deflateEnd> ender(&stream);
    // The header names a system, and must name the same one wherever the page is made.
    constexpr int unixSystem = 3;
    gz_header header{.os = unixSystem};
    deflateSetHeader(&stream, &header);
    return wholeOutputOf(stream, deflate, bytes);
}

std::string gunzipped(std::string_view file) {
    z_stream stream{};
    if (inflateInit2(&stream, gzipWindowBits) != Z_OK) throw std::bad_alloc();
    const Owner<z_stream, inflateEnd> ender(&stream);
    return wholeOutputOf(stream, inflate, file);
}

std::string base64Of(std::string_view bytes) {
    namespace iterators = boost::archive::iterators;
    using Digits = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
    std::string text(Digits(bytes.data()), Digits(bytes.data() + bytes.size()));
    return text.append((3 - bytes.size() % 3) % 3, '=');
}

// Six bytes are a number below 2^48, which is written as seven digits in base 116, the lowest first. The digits are the
// characters of ASCII, less those that would end a string or a script, or that a parser or an editor may change. The
// text starts with "!", which base 64 never does, and with a digit that counts the bytes of padding at the end.
std::string denseTextOf(std::string_view bytes) {
    using namespace std::string_view_literals;
    constexpr std::string_view unsafe = "\0\t\n\v\f\r\x1A\x1B\"<\\\x7F"sv;
    constexpr size_t groupBytes = 6;
    std::string digits;
    for (int code = 0; code < 128; ++code) {
        if (unsafe.find(static_cast<char>(code)) == std::string_view::npos) digits += static_cast<char>(code);
    }
    std::string text{'!', digits[(groupBytes - bytes.size() % groupBytes) % groupBytes]};
    for (size_t start = 0; start < bytes.size(); start += groupBytes) {
        const std::string_view group = bytes.substr(start, groupBytes);
        std::uint64_t number = 0;
        for (size_t i = 0; i < group.size(); ++i)
            number |= std::uint64_t{static_cast<std::uint8_t>(group[i])} << (8 * i);
        for (size_t i = 0; i <= groupBytes; ++i, number /= digits.size())
            text += digits[static_cast<size_t>(number % digits.size())];
    }
    return text;
}

} // namespace vecscope
