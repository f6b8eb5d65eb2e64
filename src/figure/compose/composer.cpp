#include "figure/compose/composer.hpp"

#include "figure/compose/staging.hpp"
#include "figure/compose/stretching.hpp"

#include <utility>

namespace vecscope {
namespace {

/// Panes that show a before and an after must not change the size of things, unless they are of quite other sizes.
void shareScales(const Drawing& drawing, std::vector<View>& views) {
    constexpr double largestRatio = 3;
    const auto isFree = [&](size_t i) {
        return !drawing.panes[i].eye && !drawing.panes[i].through && drawing.panes[i].fit.empty() && !views[i].isChart;
    };
    const std::vector<View> alone = views;
    for (size_t i = 0; i < views.size(); ++i) {
        for (size_t k = 0; k < views.size(); ++k) {
            const Viewpoint& viewpoint = alone[i].viewpoint;
            const Viewpoint& other = alone[k].viewpoint;
            const bool isAlike = isFree(i) && isFree(k) && viewpoint.projection == other.projection &&
                                 other.distance < largestRatio * viewpoint.distance;
            if (isAlike) views[i].viewpoint.distance = std::max(views[i].viewpoint.distance, other.distance);
        }
    }
}

void addBorder(const Rect& rect, Color color, std::vector<PlacedText>& texts) {
    const glm::dvec2 size = glm::max(rect.size, 1.0);
    for (const double x : {0.0, rect.size.x - 1})
        texts.push_back(ruleAt(rect.origin + glm::dvec2(x, 0), {1, size.y}, color));
    for (const double y : {0.0, rect.size.y - 1})
        texts.push_back(ruleAt(rect.origin + glm::dvec2(0, y), {size.x, 1}, color));
}

} // namespace

std::vector<Rect> Composer::paneRects(const Drawing& drawing, const glm::dvec2& size) {
    return layOutPage(drawing, size, typesetter_).panes;
}

std::vector<View> Composer::frameAll(std::span<const Drawing> keyframes, const glm::dvec2& size) {
    std::vector<View> views;
    std::vector<Rect> rects = paneRects(keyframes.front(), size);
    // A step that prints its working has less room, and what is framed must fit there too.
    for (const Drawing& drawing : keyframes.subspan(1)) {
        const std::vector<Rect> others = paneRects(drawing, size);
        for (size_t i = 0; i < std::min(rects.size(), others.size()); ++i)
            rects[i].size.x = std::min(rects[i].size.x, others[i].size.x * rects[i].size.y / others[i].size.y);
    }
    for (const Rect& rect : rects) {
        Subject subject;
        for (const Drawing& drawing : keyframes) subject.add(drawing, views.size());
        views.push_back(frame(keyframes.front(), views.size(), subject, rect.size));
    }
    shareScales(keyframes.front(), views);
    return views;
}

void Composer::fitForTurning(std::span<const Drawing> keyframes, const glm::dvec2& size, std::span<View> views) {
    constexpr int samples = 12;
    const std::vector<Rect> rects = paneRects(keyframes.front(), size);
    for (size_t pane = 0; pane < views.size(); ++pane) {
        View& view = views[pane];
        if (keyframes.front().panes[pane].eye || view.viewpoint.through) continue;
        if (view.viewpoint.projection == Projection::Flat) view.viewpoint.projection = Projection::Perspective;
        Subject subject;
        for (const Drawing& drawing : keyframes) subject.add(drawing, pane);
        const glm::dvec3 stretch = view.viewpoint.stretch;
        for (glm::dvec3& point : subject.points) point *= stretch;
        subject.fitsScales = false;
        view = stretched(view);
        if (keyframes.front().panes[pane].axes) subject.addAxes(view.stage);
        const Aabb stage = view.stage;
        const glm::dvec3 middle = (stage.min + stage.max) / 2.0;
        // Each point stands for the circle that it will sweep.
        for (const glm::dvec3& point : std::vector(subject.points)) {
            for (int i = 1; i < samples; ++i) {
                const auto turn = rotationAbout(view.viewpoint.groundFrame()[2], 2 * std::numbers::pi * i / samples);
                subject.points.push_back(middle + rotate(turn.value(), point - middle));
            }
        }
        fit(view, subject, false, rects[pane].size);
        const glm::dvec3 up = view.viewpoint.groundFrame()[2];
        view.viewpoint.target = middle + up * (glm::dot(view.viewpoint.target - middle, view.viewpoint.basis()[1]) /
                                               std::cos(view.viewpoint.pitch));
        view.viewpoint.target /= stretch;
        view.viewpoint.stretch = stretch;
        view.stage = {stage.min / stretch, stage.max / stretch};
    }
}

Ref<Layer> Composer::stretchedLayer(const Ref<Layer>& layer, const glm::dvec3& factors) {
    if (factors == glm::dvec3(1)) return layer;
    const auto isSame = [&](const StretchedLayer& old) { return old.source == layer && old.factors == factors; };
    if (const auto made = std::ranges::find_if(stretched_, isSame); made != stretched_.end()) return made->layer;
    const auto kept = std::ranges::find_if(stretchedBefore_, isSame);
    stretched_.push_back(
        {layer, factors, kept != stretchedBefore_.end() ? kept->layer : share(stretched(*layer, factors))});
    return stretched_.back().layer;
}

Picture Composer::compose(const Drawing& drawing, std::span<const View> views, const glm::dvec2& size,
                          const Overlay& overlay) {
    PageLayout layout = layOutPage(drawing, size, typesetter_);
    const std::vector<Rect>& rects = layout.panes;
    Picture picture{.size = size,
                    .background = drawing.theme->background,
                    .texts = std::move(layout.texts),
                    .title = drawing.title,
                    .description = drawing.description};
    memories_.resize(rects.size());
    stretchedBefore_ = std::exchange(stretched_, {});
    for (size_t index = 0; index < rects.size(); ++index) {
        Subject live;
        live.add(drawing, index, Subject::Curves::LeftOut);
        const View view = asShown(views[index], drawing.panes[index], live);
        const glm::dvec3 stretch = views[index].viewpoint.stretch;
        PanePicture& pane = picture.panes.emplace_back(PanePicture{Lens(view.viewpoint, rects[index])});
        if (drawing.showsWorkingAlone) continue;
        Stage stage(pane, view, stretch, *drawing.theme);
        for (Ref<Layer>& layer : live.layers) layer = stretchedLayer(layer, stretch);
        stage.patches.emplace(live.layers, view.stage, view.viewpoint.groundFrame());
        if (drawing.panes[index].grid) stage.addGrid();
        if (drawing.panes[index].axes) stage.addAxes(drawing.panes[index].axisNames);
        const auto isPresent = [&](const Drawing::Item& item) {
            return drawing.shows(item, index) && item.presenceAt(drawing.step) != 0;
        };
        for (const Drawing::Item& item : drawing.items) {
            const bool glows = std::ranges::find(overlay.glowingLines, item.line) != overlay.glowingLines.end();
            if (isPresent(item))
                stage.addLayer(stretchedLayer(item.layer, stretch), item.presenceAt(drawing.step), item.line, glows);
        }
        for (const Drawing::Item& item : overlay.items) {
            if (isPresent(item))
                stage.addLayer(stretchedLayer(item.layer, stretch), item.presenceAt(drawing.step), std::nullopt, false);
        }
        stage.finish();
        placeLabels(pane, std::move(stage.labels), drawing.theme->ink, typesetter_, memories_[index], picture.texts);
        if (view.viewpoint.through) addBorder(pane.lens.rect, drawing.theme->axis, picture.texts);
    }
    return picture;
}

} // namespace vecscope
