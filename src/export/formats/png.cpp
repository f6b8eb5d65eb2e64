#include "export/formats/png.hpp"

#include <png.h>
#include <zlib.h>

#include <stdexcept>

namespace vecscope {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";

/// An uncompressed iTXt chunk with this keyword, and no language.
constexpr std::string_view sceneChunk = "iTXtvecscope scene 1\0\0\0\0\0"sv;
/// The same for the scene's origin, which comes before the scene.
constexpr std::string_view originChunk = "iTXtvecscope origin\0\0\0\0\0"sv;

constexpr size_t chunkTypeBytes = 4;

/// Owns libpng's state, and gathers what it writes.
class PngWriter {
public:
    PngWriter() {
        if (info_ == nullptr) throw std::bad_alloc();
        const auto append = [](png_structp png, png_bytep data, size_t size) {
            static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<const char*>(data), size);
        };
        png_set_write_fn(png_, &bytes_, append, [](png_structp) {});
    }
    PngWriter(const PngWriter&) = delete;
    PngWriter& operator=(const PngWriter&) = delete;
    ~PngWriter() { png_destroy_write_struct(&png_, &info_); }

    std::string write(const Image& image, const std::optional<EmbeddedScene>& scene) {
        const bool hasAlpha = !image.isOpaque();
        png_set_IHDR(png_, info_, image.size.x, image.size.y, 8, hasAlpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB,
                     PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        // A figure is mostly flat colour, which comes out both smaller and sooner with no filter.
        png_set_filter(png_, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
        png_set_compression_level(png_, 2);
        png_write_info(png_, info_);
        if (scene && scene->origin) writeChunk(std::string(originChunk) + *scene->origin);
        if (scene) writeChunk(std::string(sceneChunk) + scene->text);
        if (!hasAlpha) png_set_filler(png_, 0, PNG_FILLER_AFTER);
        for (int y = 0; y < image.size.y; ++y) png_write_row(png_, reinterpret_cast<png_const_bytep>(&image.at(0, y)));
        png_write_end(png_, nullptr);
        return std::move(bytes_);
    }

private:
    [[noreturn]] static void fail(png_structp, png_const_charp reason) {
        throw std::runtime_error(std::string("cannot make the PNG: ") + reason);
    }

    /// png_set_text() would cut a text short at a zero byte.
    void writeChunk(std::string_view typeAndData) {
        const auto* bytes = reinterpret_cast<png_const_bytep>(typeAndData.data());
        png_write_chunk(png_, bytes, bytes + chunkTypeBytes, typeAndData.size() - chunkTypeBytes);
    }

    png_structp png_ = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, nullptr);
    png_infop info_ = png_create_info_struct(png_);
    std::string bytes_;
};

std::uint32_t numberAt(std::string_view bytes) {
    return png_get_uint_32(reinterpret_cast<png_const_bytep>(bytes.data()));
}

/// Whether a chunk is followed by its own checksum.
bool isIntact(std::string_view typeAndData, std::string_view following) {
    return following.size() >= 4 &&
           numberAt(following) == crc32_z(0, reinterpret_cast<const Bytef*>(typeAndData.data()), typeAndData.size());
}

} // namespace

std::string pngOf(const Image& image, const std::optional<EmbeddedScene>& scene) {
    return PngWriter().write(image, scene);
}

// The chunks are walked here, and not by libpng, so that the scene can be had from a file whose pixels are damaged.
std::optional<EmbeddedScene> sceneInPng(std::string_view png) {
    if (!png.starts_with(signature)) throw FileError("this is not a PNG file");
    const auto take = [&png](std::uint64_t count) {
        const std::string_view taken = png.substr(0, static_cast<size_t>(std::min<std::uint64_t>(count, png.size())));
        png.remove_prefix(taken.size());
        return taken;
    };
    take(signature.size());
    std::optional<std::string> origin;
    while (png.size() >= 8) {
        const std::uint64_t dataBytes = numberAt(take(4));
        const std::string_view chunk = take(chunkTypeBytes + dataBytes);
        const std::string_view checksum = take(4);
        if (chunk.starts_with(originChunk)) origin = chunk.substr(originChunk.size());
        if (chunk.starts_with("iTXtvecscope scene ") && !chunk.starts_with(sceneChunk))
            throw UnreadableScene("the scene in this PNG was stored by a newer vecscope");
        if (!chunk.starts_with(sceneChunk)) continue;
        if (!isIntact(chunk, checksum)) throw UnreadableScene("the scene in this PNG is damaged");
        return EmbeddedScene{std::string(chunk.substr(sceneChunk.size())), origin};
    }
    return std::nullopt;
}

} // namespace vecscope
