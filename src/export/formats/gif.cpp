#include "export/formats/animation.hpp"

#include <gif_lib.h>

#include <array>
#include <cmath>
#include <span>
#include <stdexcept>
#include <unordered_map>
#include <utility>

namespace vecscope {
namespace {

constexpr std::uint8_t clearIndex = 255;

int squaredDistance(Color a, Color b) {
    return 2 * (a.r - b.r) * (a.r - b.r) + 4 * (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
}

/// Colour quantisation by farthest-point clustering (Gonzalez, 1985), weighted by how often each colour occurs: it
/// repeatedly takes the colour that the palette serves worst. A figure's large flat areas so keep their exact colours,
/// which a median cut would average with their edges, and the picture does not flicker.
class Palette {
public:
    explicit Palette(std::span<const Color> pixels) {
        std::unordered_map<std::uint32_t, int> counts;
        for (size_t i = 0, run = 0; i < pixels.size(); i += run) {
            for (run = 1; i + run < pixels.size() && pixels[i + run] == pixels[i];) ++run;
            if (pixels[i].a > 0) counts[pixels[i].rgb()] += static_cast<int>(run);
        }
        std::vector<std::pair<std::uint32_t, int>> colors(counts.begin(), counts.end());
        std::ranges::sort(colors);
        std::vector<int> errors(colors.size(), 1 << 20);
        std::vector<std::uint8_t> nearest(colors.size());
        std::vector<float> weights;
        for (const auto& [rgb, count] : colors) weights.push_back(std::sqrt(static_cast<float>(count)));
        for (size_t worst = static_cast<size_t>(std::ranges::max_element(weights) - weights.begin()), used = 0;
             used < std::min<size_t>(colors.size(), clearIndex); ++used) {
            const Color chosen = Color::fromRgb(colors[worst].first);
            entries.at(used) = {chosen.r, chosen.g, chosen.b};
            float greatest = -1;
            for (size_t i = 0; i < colors.size(); ++i) {
                const int error = squaredDistance(Color::fromRgb(colors[i].first), chosen);
                if (error < errors[i])
                    std::tie(errors[i], nearest[i]) = std::pair(error, static_cast<std::uint8_t>(used));
                if (const float loss = weights[i] * static_cast<float>(errors[i]); loss > greatest)
                    std::tie(greatest, worst) = std::pair(loss, i);
            }
        }
        for (size_t i = 0; i < colors.size(); ++i) indices_[colors[i].first] = nearest[i];
    }

    std::array<GifColorType, 256> entries{};

    [[nodiscard]] std::uint8_t indexOf(Color color) const {
        return color.a > 0 ? indices_.at(color.rgb()) : clearIndex;
    }

private:
    std::unordered_map<std::uint32_t, std::uint8_t> indices_;
};

class GifWriter final : public AnimationWriter {
public:
    GifWriter(const glm::ivec2& size, bool transparent) : transparent_(transparent) {
        const auto append = [](GifFileType* gif, const GifByteType* data, int count) {
            static_cast<std::string*>(gif->UserData)
                ->append(reinterpret_cast<const char*>(data), static_cast<size_t>(count));
            return count;
        };
        gif_.reset(EGifOpen(&bytes_, append, nullptr));
        check(gif_ ? GIF_OK : GIF_ERROR);
        EGifSetGifVersion(gif_.get(), true);
        check(EGifPutScreenDesc(gif_.get(), size.x, size.y, 8, 0, nullptr));
        const std::array<char, 3> loopForever{1, 0, 0};
        check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
        check(EGifPutExtensionBlock(gif_.get(), 11, "NETSCAPE2.0"));
        check(EGifPutExtensionBlock(gif_.get(), loopForever.size(), loopForever.data()));
        check(EGifPutExtensionTrailer(gif_.get()));
    }

    void add(const Image& frame, double until) override {
        // What has not changed is left clear, and the frame before shows through.
        Image::Pixels changes = frame.pixels;
        for (size_t i = 0; i < changes.size(); ++i) {
            const bool isClear = transparent_ ? changes[i].a < 128 : !previous_.empty() && previous_[i] == changes[i];
            if (isClear) changes[i] = {0, 0, 0, 0};
        }
        previous_ = frame.pixels;
        const int end = std::max(static_cast<int>(std::lround(until * 100)), centiseconds_ + 2);
        const GraphicsControlBlock control{transparent_ ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, false,
                                           end - std::exchange(centiseconds_, end), clearIndex};
        std::array<GifByteType, 4> extension{};
        check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE,
                               static_cast<int>(EGifGCBToExtension(&control, extension.data())), extension.data()));

        Palette palette(changes);
        const ColorMapObject map{256, 8, false, palette.entries.data()};
        check(EGifPutImageDesc(gif_.get(), 0, 0, frame.size.x, frame.size.y, false, &map));
        std::vector<GifPixelType> indices(changes.size());
        for (size_t i = 0; i < changes.size(); ++i)
            indices[i] = i > 0 && changes[i] == changes[i - 1] ? indices[i - 1] : palette.indexOf(changes[i]);
        check(EGifPutLine(gif_.get(), indices.data(), static_cast<int>(indices.size())));
    }

    std::string finish() override {
        gif_.reset();
        return std::move(bytes_);
    }

private:
    struct Closer {
        void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
    };

    static void check(int status) {
        if (status != GIF_OK) throw std::runtime_error("the GIF cannot be encoded");
    }

    std::string bytes_;
    std::unique_ptr<GifFileType, Closer> gif_;
    bool transparent_;
    Image::Pixels previous_;
    int centiseconds_ = 0;
};

} // namespace

std::unique_ptr<AnimationWriter> makeGifWriter(const glm::ivec2& size, bool transparent) {
    return std::make_unique<GifWriter>(size, transparent);
}

} // namespace vecscope
