#include "export/png.hpp"

#include "import/files.hpp"

#include <libdeflate.h>

#include <bit>
#include <memory>

namespace vecscope {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";

/// An uncompressed iTXt chunk with this keyword, and no language.
constexpr std::string_view sceneChunk = "iTXtvecscope scene 1\0\0\0\0\0"sv;

std::string bigEndian(size_t number) {
    return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
            static_cast<char>(number)};
}

std::string checksumOf(std::string_view chunk) { return bigEndian(libdeflate_crc32(0, chunk.data(), chunk.size())); }

void appendChunk(std::string& png, std::string_view typeAndData) {
    ((png += bigEndian(typeAndData.size() - 4)) += typeAndData) += checksumOf(typeAndData);
}

/// Each row as its difference from the one above, which leaves mostly zeros in a figure.
template <size_t Channels> std::vector<std::uint8_t> filtered(const Image& image) {
    constexpr std::uint8_t upFilter = 2;
    std::vector<std::uint8_t> rows((Channels * image.size.x + 1) * image.size.y);
    const std::vector<Color> blank(image.size.x, Color{0, 0, 0, 0});
    std::uint8_t* out = rows.data();
    for (int y = 0; y < image.size.y; ++y) {
        const Color* row = &image.at(0, y);
        const Color* above = y > 0 ? &image.at(0, y - 1) : blank.data();
        *out++ = upFilter;
        for (int x = 0; x < image.size.x; ++x, out += Channels) {
            if (std::bit_cast<std::uint32_t>(row[x]) == std::bit_cast<std::uint32_t>(above[x])) continue;
            out[0] = static_cast<std::uint8_t>(row[x].r - above[x].r);
            out[1] = static_cast<std::uint8_t>(row[x].g - above[x].g);
            out[2] = static_cast<std::uint8_t>(row[x].b - above[x].b);
            if (Channels == 4) out[Channels - 1] = static_cast<std::uint8_t>(row[x].a - above[x].a);
        }
    }
    return rows;
}

} // namespace

std::string pngOf(const Image& image, const std::optional<std::string>& scene) {
    constexpr int quickLevel = 1;
    const bool hasAlpha = !std::ranges::all_of(image.pixels, &Color::isOpaque);
    const std::vector<std::uint8_t> rows = hasAlpha ? filtered<4>(image) : filtered<3>(image);
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(quickLevel), libdeflate_free_compressor);
    const size_t room = libdeflate_zlib_compress_bound(compressor.get(), rows.size());
    const auto data = std::make_unique_for_overwrite<char[]>(
        4 + room); // NOLINT(modernize-avoid-c-arrays): most of it is never touched
    std::copy_n("IDAT", 4, data.get());
    const size_t size = 4 + libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), data.get() + 4, room);

    std::string png(signature);
    appendChunk(png, "IHDR" + bigEndian(image.size.x) + bigEndian(image.size.y) +
                         std::string{8, static_cast<char>(hasAlpha ? 6 : 2), 0, 0, 0});
    if (scene) appendChunk(png, std::string(sceneChunk) + *scene);
    appendChunk(png, {data.get(), size});
    appendChunk(png, "IEND");
    return png;
}

std::optional<std::string> sceneInPng(std::string_view png) {
    if (!png.starts_with(signature)) throw FileError("this is not a PNG file");
    for (size_t at = signature.size(); at + 8 <= png.size();) {
        size_t size = 4;
        for (size_t i = 0; i < 4; ++i)
            size += static_cast<size_t>(static_cast<unsigned char>(png[at + i])) << (24 - 8 * i);
        const std::string_view chunk = png.substr(at + 4, size);
        at += size + 8;
        if (chunk.starts_with("iTXtvecscope scene ") && !chunk.starts_with(sceneChunk))
            throw FileError("the scene in this PNG was stored by a newer vecscope");
        if (!chunk.starts_with(sceneChunk)) continue;
        if (at > png.size() || png.substr(at - 4, 4) != checksumOf(chunk))
            throw FileError("the scene in this PNG is damaged");
        return std::string(chunk.substr(sceneChunk.size()));
    }
    return std::nullopt;
}

} // namespace vecscope
