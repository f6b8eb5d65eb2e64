#include "export/formats/png.hpp"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <bit>
#include <cstring>
#include <memory>
#include <span>

namespace vecscope {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";

/// An uncompressed iTXt chunk with this keyword, and no language.
constexpr std::string_view sceneChunk = "iTXtvecscope scene 1\0\0\0\0\0"sv;
/// The same for the scene's origin, which comes before the scene.
constexpr std::string_view originChunk = "iTXtvecscope origin\0\0\0\0\0"sv;

std::string bigEndian(size_t number) {
    return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
            static_cast<char>(number)};
}

std::string checksumOf(std::string_view chunk) {
    return bigEndian(crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(chunk.data()), chunk.size()));
}

void appendChunk(std::string& png, std::string_view typeAndData) {
    ((png += bigEndian(typeAndData.size() - 4)) += typeAndData) += checksumOf(typeAndData);
}

/// A row as its difference from the one above, which leaves mostly zeros in a figure.
void filter(std::span<const Color> row, std::span<const Color> above, size_t channels, std::span<std::uint8_t> out) {
    constexpr std::uint8_t upFilter = 2;
    constexpr size_t stretch = 16;
    std::ranges::fill(out, 0);
    out[0] = upFilter;
    for (size_t start = 0; start < row.size(); start += stretch) {
        const size_t end = std::min(start + stretch, row.size());
        if (end - start == stretch && std::memcmp(&row[start], &above[start], stretch * sizeof(Color)) == 0) continue;
        for (size_t x = start; x < end; ++x) {
            std::uint8_t* pixel = &out[1 + x * channels];
            pixel[0] = static_cast<std::uint8_t>(row[x].r - above[x].r);
            pixel[1] = static_cast<std::uint8_t>(row[x].g - above[x].g);
            pixel[2] = static_cast<std::uint8_t>(row[x].b - above[x].b);
            if (channels == 4) pixel[3] = static_cast<std::uint8_t>(row[x].a - above[x].a);
        }
    }
}

/// In bands of rows, which stay in the processor's cache from the filter to the compressor.
std::string dataChunkOf(const Image& image, size_t channels) {
    const auto width = static_cast<size_t>(image.size.x);
    const size_t rowBytes = 1 + channels * width;
    std::vector<std::uint8_t> band(rowBytes * (1 + (1U << 18U) / rowBytes));
    std::vector<std::uint8_t> workspace(ISAL_DEF_LVL1_MEDIUM);
    std::vector<std::uint8_t> out(1U << 16U);
    const std::vector<Color> blank(width, Color{0, 0, 0, 0});
    const auto stream = std::make_unique<isal_zstream>();
    isal_deflate_init(stream.get());
    stream->gzip_flag = IGZIP_ZLIB;
    stream->level = 1;
    stream->level_buf = workspace.data();
    stream->level_buf_size = ISAL_DEF_LVL1_MEDIUM;

    std::string chunk = "IDAT";
    for (int y = 0; y < image.size.y;) {
        size_t filled = 0;
        for (; filled < band.size() && y < image.size.y; filled += rowBytes, ++y)
            filter({&image.at(0, y), width}, {y > 0 ? &image.at(0, y - 1) : blank.data(), width}, channels,
                   std::span(band).subspan(filled, rowBytes));
        stream->next_in = band.data();
        stream->avail_in = static_cast<std::uint32_t>(filled);
        stream->end_of_stream = y == image.size.y ? 1 : 0;
        do {
            stream->next_out = out.data();
            stream->avail_out = static_cast<std::uint32_t>(out.size());
            isal_deflate(stream.get());
            chunk.append(reinterpret_cast<const char*>(out.data()), out.size() - stream->avail_out);
        } while (stream->avail_out == 0 && stream->internal_state.state != ZSTATE_END);
    }
    return chunk;
}

} // namespace

std::string pngOf(const Image& image, const std::optional<EmbeddedScene>& scene) {
    const bool hasAlpha = !image.isOpaque();
    std::string png(signature);
    appendChunk(png, "IHDR" + bigEndian(image.size.x) + bigEndian(image.size.y) +
                         std::string{8, static_cast<char>(hasAlpha ? 6 : 2), 0, 0, 0});
    if (scene && scene->origin) appendChunk(png, std::string(originChunk) + *scene->origin);
    if (scene) appendChunk(png, std::string(sceneChunk) + scene->text);
    appendChunk(png, dataChunkOf(image, hasAlpha ? 4 : 3));
    appendChunk(png, "IEND");
    return png;
}

std::optional<EmbeddedScene> sceneInPng(std::string_view png) {
    if (!png.starts_with(signature)) throw FileError("this is not a PNG file");
    std::optional<std::string> origin;
    for (size_t at = signature.size(); at + 8 <= png.size();) {
        size_t size = 4;
        for (size_t i = 0; i < 4; ++i)
            size += static_cast<size_t>(static_cast<unsigned char>(png[at + i])) << (24 - 8 * i);
        const std::string_view chunk = png.substr(at + 4, size);
        at += size + 8;
        if (chunk.starts_with(originChunk)) origin = chunk.substr(originChunk.size());
        if (chunk.starts_with("iTXtvecscope scene ") && !chunk.starts_with(sceneChunk))
            throw UnreadableScene("the scene in this PNG was stored by a newer vecscope");
        if (!chunk.starts_with(sceneChunk)) continue;
        if (at > png.size() || png.substr(at - 4, 4) != checksumOf(chunk))
            throw UnreadableScene("the scene in this PNG is damaged");
        return EmbeddedScene{std::string(chunk.substr(sceneChunk.size())), origin};
    }
    return std::nullopt;
}

} // namespace vecscope
