#pragma once

#include "figure/compose/framing.hpp"
#include "figure/compose/labels.hpp"
#include "figure/compose/page_layout.hpp"

namespace vecscope {

/// What the window adds to a picture.
struct Overlay {
    std::vector<Drawing::Item> items;
    std::vector<size_t> glowingLines;
};

/// Lays out a drawing's title, panes, working and caption, and makes pictures of it. For one thread.
class Composer {
public:
    explicit Composer(Typesetter& typesetter) : typesetter_(typesetter) {}

    /// Where each pane goes in a picture of this size.
    std::vector<Rect> paneRects(const Drawing& drawing, const glm::dvec2& size);

    /// A view for each pane that holds what all the drawings show in it.
    std::vector<View> frameAll(std::span<const Drawing> keyframes, const glm::dvec2& size);

    /// Steps back from the middle of the stage until all of it stays in view through a whole turn.
    void fitForTurning(std::span<const Drawing> keyframes, const glm::dvec2& size, std::span<View> views);

    /// There must be a view for each pane.
    Picture compose(const Drawing& drawing, std::span<const View> views, const glm::dvec2& size,
                    const Overlay& overlay = {});

private:
    struct StretchedLayer {
        Ref<Layer> source;
        glm::dvec3 factors{1};
        Ref<Layer> layer;
    };

    /// Kept from one picture to the next, so that a large data set is neither stretched nor uploaded again.
    Ref<Layer> stretchedLayer(const Ref<Layer>& layer, const glm::dvec3& factors);

    std::vector<StretchedLayer> stretched_, stretchedBefore_;
    Typesetter& typesetter_;
    std::vector<LabelMemory> memories_;
};

} // namespace vecscope
