#include "export/formats/animation.hpp"

#include <webp/encode.h>
#include <webp/mux.h>

#include <cmath>
#include <stdexcept>

namespace vecscope {
namespace {

/// Lossless, since a figure's thin coloured lines are what lossy WebP blurs.
class WebpWriter final : public AnimationWriter {
public:
    explicit WebpWriter(const glm::ivec2& size)
        : encoder_(WebPAnimEncoderNew(size.x, size.y, nullptr), WebPAnimEncoderDelete) {
        if (size.x > WEBP_MAX_DIMENSION || size.y > WEBP_MAX_DIMENSION)
            throw std::runtime_error("WebP has a limit of 16383 pixels a side");
        check(encoder_ && WebPConfigInit(&config_) != 0 && WebPConfigLosslessPreset(&config_, 0) != 0);
    }

    void add(const Image& frame, double until) override {
        WebPPicture picture;
        check(WebPPictureInit(&picture) != 0);
        const std::unique_ptr<WebPPicture, void (*)(WebPPicture*)> owner(&picture, WebPPictureFree);
        picture.use_argb = 1;
        picture.width = frame.size.x;
        picture.height = frame.size.y;
        check(WebPPictureImportRGBA(&picture, reinterpret_cast<const std::uint8_t*>(frame.pixels.data()),
                                    4 * frame.size.x) != 0);
        check(WebPAnimEncoderAdd(encoder_.get(), &picture, milliseconds_, &config_) != 0);
        milliseconds_ = static_cast<int>(std::lround(until * 1000));
    }

    std::string finish() override {
        WebPData data{};
        const std::unique_ptr<WebPData, void (*)(WebPData*)> owner(&data, WebPDataClear);
        check(WebPAnimEncoderAdd(encoder_.get(), nullptr, milliseconds_, nullptr) != 0 &&
              WebPAnimEncoderAssemble(encoder_.get(), &data) != 0);
        return {reinterpret_cast<const char*>(data.bytes), data.size};
    }

private:
    static void check(bool succeeded) {
        if (!succeeded) throw std::runtime_error("the WebP cannot be encoded");
    }

    std::unique_ptr<WebPAnimEncoder, void (*)(WebPAnimEncoder*)> encoder_;
    WebPConfig config_{};
    int milliseconds_ = 0;
};

} // namespace

std::unique_ptr<AnimationWriter> makeWebpWriter(const glm::ivec2& size) { return std::make_unique<WebpWriter>(size); }

} // namespace vecscope
