// Cairo, browsers and PDF viewers blend in 8 bits. A layer of 2 % opacity changes a channel by five steps at most, so
// its rounding is a large part of it, and is the same for every layer: sixty blue ones come out teal. So faint layers
// are blended here in doubles, a few at a time, until they are strong enough to survive the rounding.
#include "render/vector/faint_layers.hpp"

#include <glm/vec4.hpp>

#include <algorithm>
#include <utility>

namespace vecscope {
namespace {

/// Some layers as one: areas that do not overlap, each with the premultiplied colour that the layers give it.
class MergedLayers {
public:
    void add(const Region& region, Color color) {
        const glm::dvec4 layer = glm::dvec4(color.r, color.g, color.b, 255) / 255.0 * color.opacity();
        Region uncovered = region;
        for (const auto& [area, beneath] : std::exchange(areas_, {})) {
            const Region shared = intersectionOf(area, region);
            keep(shared.empty() ? area : differenceOf(area, region), beneath);
            keep(shared, layer + beneath * (1 - layer.a));
            if (!shared.empty()) uncovered = differenceOf(uncovered, area);
        }
        keep(uncovered, layer);
        ++layers_;
    }

    /// Whether it is strong enough, or too intricate to go on with.
    [[nodiscard]] bool isFull() const {
        constexpr double strongEnough = 0.16;
        constexpr size_t mostAreas = 24;
        constexpr size_t mostLayers = 48;
        return areas_.size() >= mostAreas || layers_ >= mostLayers ||
               std::ranges::any_of(areas_, [](const Area& area) { return area.color.a >= strongEnough; });
    }

    void appendTo(std::vector<Surface>& surfaces, std::vector<Patch>& patches, double paintOrder) const {
        for (const auto& [region, color] : areas_) {
            patches.push_back({surfaces.size(), paintOrder, region});
            const glm::dvec4 straight = color / color.a;
            surfaces.emplace_back().color = {Color::channel(straight.r), Color::channel(straight.g),
                                             Color::channel(straight.b), Color::channel(color.a)};
        }
    }

private:
    struct Area {
        Region region;
        glm::dvec4 color;
    };

    void keep(const Region& region, const glm::dvec4& color) {
        if (region.empty()) return;
        const auto same = std::ranges::find(areas_, color, &Area::color);
        if (same == areas_.end()) areas_.push_back({region, color});
        else same->region.insert(same->region.end(), region.begin(), region.end());
    }

    std::vector<Area> areas_;
    size_t layers_ = 0;
};

} // namespace

void mergeFaintLayers(std::vector<Surface>& surfaces, std::vector<Patch>& patches) {
    constexpr std::uint8_t faintAlpha = 20;
    constexpr std::ptrdiff_t fewestThatDrift = 4;
    const auto isFaint = [&](const Patch& patch) {
        const Surface& surface = surfaces[patch.surface];
        return surface.isFlat() && surface.color.a > 0 && surface.color.a <= faintAlpha;
    };
    if (std::ranges::count_if(patches, isFaint) < fewestThatDrift) return;
    std::vector<Patch> merged;
    for (size_t i = 0; i < patches.size();) {
        if (!isFaint(patches[i])) {
            merged.push_back(std::move(patches[i++]));
            continue;
        }
        // The blend takes the place of its first layer, so that it tints no stroke that lies in front of a layer.
        const double paintOrder = patches[i].paintOrder;
        MergedLayers blend;
        for (; i < patches.size() && isFaint(patches[i]) && !blend.isFull(); ++i) {
            const Surface& surface = surfaces[patches[i].surface];
            blend.add(patches[i].part.value_or(Region{surface.outline}), surface.color);
        }
        blend.appendTo(surfaces, merged, paintOrder);
    }
    patches = std::move(merged);
}

} // namespace vecscope
