#include "figure/compose/composer.hpp"

#include "notation/tex.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

using Reading = TextStyle::Reading;

PlacedText ruleAt(const glm::dvec2& corner, const glm::dvec2& size, Color color) {
    TextBlock block;
    block.addRule({}, size);
    return {share(std::move(block)), corner, color};
}

/// Panes that show a before and an after must not change the size of things, unless they are of quite other sizes.
void shareScales(const Drawing& drawing, std::vector<View>& views) {
    constexpr double largestRatio = 3;
    const auto isFree = [&](size_t i) {
        return !drawing.panes[i].eye && !drawing.panes[i].through && drawing.panes[i].fit.empty();
    };
    const std::vector<View> alone = views;
    for (size_t i = 0; i < views.size(); ++i) {
        for (size_t k = 0; k < views.size(); ++k) {
            const Viewpoint& own = alone[i].viewpoint;
            const Viewpoint& other = alone[k].viewpoint;
            const bool isAlike = isFree(i) && isFree(k) && own.projection == other.projection &&
                                 other.distance < largestRatio * own.distance;
            if (isAlike) views[i].viewpoint.distance = std::max(views[i].viewpoint.distance, other.distance);
        }
    }
}

} // namespace

std::string texOf(const WorkingLine& line, const Theme& theme) {
    if (line.kind != WorkingLine::Kind::Test) return line.text.tex;
    return fmt::format("{}\\quad\\textcolor{{#{:06x}}}{{{}}}", line.text.tex,
                       theme.named(line.passed ? "green" : "red").rgb(),
                       texText((line.passed ? "✓ " : "✗ ") + line.verdict));
}

double Composer::layOutWorking(const Drawing& drawing, const Rect& room, std::vector<PlacedText>& texts) {
    constexpr double marginPx = 18;
    const double widest = std::floor(0.52 * room.size.x);
    // The largest type at which it all fits. Steps share a row only if that lets the type stay readable.
    constexpr int smallestAlone = 16;
    std::vector<PlacedText> set;
    glm::dvec2 extent(0);
    const auto fits = [&](double size, bool sharesRows) {
        set.clear();
        extent = {0, 0};
        size_t rowStart = 0;
        double x = 0;
        const auto endRow = [&] {
            double ascent = 0.7 * size;
            double descent = 0.2 * size;
            for (const PlacedText& text : std::span(set).subspan(rowStart))
                std::tie(ascent, descent) =
                    std::pair(std::max(ascent, text.block->ascent), std::max(descent, text.block->descent));
            for (PlacedText& text : std::span(set).subspan(rowStart)) text.origin.y = extent.y + ascent;
            extent.y += rowStart < set.size() ? ascent + descent + 0.42 * size : 0;
            rowStart = set.size();
            x = 0;
        };
        for (const Working& working : drawing.workings) {
            for (size_t i = 0; i < working.size(); ++i) {
                using Kind = WorkingLine::Kind;
                const auto block =
                    typesetter_.set(texOf(working[i], *drawing.theme), {Reading::Math, size, Font::Roman, widest});
                const Kind kind = working[i].kind;
                const Kind before = i > 0 ? working[i - 1].kind : Kind::Heading;
                const bool joins = kind != Kind::Heading && before != Kind::Heading &&
                                   (sharesRows || (kind == Kind::Given && before == kind));
                if (!joins || x + block->width > widest) endRow();
                set.push_back({block, {x, 0}, kind == Kind::Heading ? drawing.theme->axis : drawing.theme->ink});
                extent.x = std::max(extent.x, x + block->width);
                x += block->width + 1.6 * size;
            }
        }
        endRow();
        return extent.y <= room.size.y - marginPx && extent.x <= widest;
    };
    for (int size = 21; size >= 6; --size) {
        if (fits(size, false) || (size <= smallestAlone && fits(size, true))) break;
    }
    const glm::dvec2 corner = room.origin + glm::dvec2(room.size.x - std::min(extent.x, widest) - marginPx,
                                                       std::max((room.size.y - extent.y) / 2, 0.0));
    for (const PlacedText& text : set) texts.emplace_back(text).origin += corner;
    return std::min(extent.x, widest) + 2 * marginPx;
}

double Composer::layOutReadouts(const Drawing& drawing, const Rect& room, std::vector<PlacedText>& texts) {
    constexpr double largest = 23;
    constexpr double gap = 1.7;
    double ascent = 0.8 * largest;
    double descent = 0.3 * largest;
    double width = -gap * largest;
    for (const Drawing::Readout& readout : drawing.readouts) {
        const auto block = typesetter_.set(readout.markup, {Reading::Label, largest, Font::Roman});
        ascent = std::max(ascent, block->ascent);
        descent = std::max(descent, block->descent);
        width += readout.isShown ? block->width + gap * largest : 0;
    }
    const double size = std::max(std::floor(largest * std::min({1.0, (room.size.x - 32) / std::max(width, 1.0),
                                                                room.size.y / 3 / (ascent + descent)})),
                                 4.0);
    const double height = std::min(std::ceil((ascent + descent) / 8) * 8 + 10, room.size.y / 3);
    glm::dvec2 origin = room.origin + glm::dvec2((room.size.x - width * size / largest) / 2,
                                                 room.size.y - height / 2 + (ascent - descent) / 2 * size / largest);
    for (const Drawing::Readout& readout : drawing.readouts) {
        if (!readout.isShown) continue;
        texts.push_back({typesetter_.set(readout.markup, {Reading::Label, size, Font::Roman}), origin, readout.color});
        origin.x += texts.back().block->width + gap * size;
    }
    return height;
}

std::vector<Rect> Composer::layOut(const Drawing& drawing, const glm::dvec2& size, std::vector<PlacedText>& texts) {
    const Theme& theme = *drawing.theme;
    const auto set = [&](const std::string& text, const Rect& room, const TextStyle& style) {
        return typesetter_.set(
            text, {style.reading, style.size, style.font, std::max(std::floor(room.size.x) - 40, 20.0), true});
    };
    const auto heightOf = [](const TextBlock& block, double em) {
        return std::max(block.ascent, 0.75 * em) + std::max(block.descent, 0.25 * em);
    };
    const auto heading = [&](const std::string& text, Rect& room, const TextStyle& style) {
        if (text.empty()) return;
        const auto block = set(text, room, style);
        const double height = std::min(heightOf(*block, style.size) + 24, room.size.y / 2);
        texts.push_back({block,
                         room.origin + glm::dvec2((room.size.x - block->width) / 2,
                                                  16 + std::max(block->ascent, 0.75 * style.size)),
                         theme.ink});
        room.origin.y += height;
        room.size.y -= height;
    };
    Rect room{{}, size};
    heading(drawing.title, room, {Reading::Markup, 22, Font::Bold});
    if (!drawing.captions.empty()) {
        // There is room for two lines, or for the tallest caption, so that the picture holds still from step to step.
        constexpr TextStyle style{Reading::Label, 19, Font::Sans};
        double tallest = 2.5 * style.size;
        for (const auto& entry : drawing.captions)
            tallest = std::max(tallest, heightOf(*set(entry.second, room, style), style.size));
        const double height = std::min(std::ceil(tallest / 8) * 8 + 22, room.size.y / 2);
        const auto block = set(drawing.caption, room, style);
        room.size.y -= height;
        texts.push_back({block,
                         room.origin + glm::dvec2((room.size.x - block->width) / 2,
                                                  room.size.y + (height - heightOf(*block, style.size)) / 2 +
                                                      std::max(block->ascent, 0.75 * style.size)),
                         theme.ink});
    }
    if (!drawing.readouts.empty()) room.size.y -= layOutReadouts(drawing, room, texts);
    if (!drawing.workings.empty()) room.size.x = std::max(room.size.x - layOutWorking(drawing, room, texts), 1.0);

    // As many columns as keep the panes nearest to square.
    const auto count = static_cast<double>(drawing.panes.size());
    const double columns = count <= 3
                               ? (room.size.x >= 1.1 * room.size.y ? count : 1)
                               : std::clamp(std::round(std::sqrt(count * room.size.x / room.size.y)), 1.0, count);
    const glm::dvec2 cell = room.size / glm::dvec2(columns, std::ceil(count / columns));
    std::vector<Rect> rects;
    // What a camera sees comes before the view of it from outside.
    const bool startsWithCamera = count == 2 && drawing.panes[1].through;
    for (const PaneSettings& pane : drawing.panes) {
        const auto index = static_cast<double>(startsWithCamera ? 1 - rects.size() : rects.size());
        const glm::dvec2 place{std::fmod(index, columns), std::floor(index / columns)};
        const glm::dvec2 corner = glm::round(room.origin + cell * place);
        Rect rect{corner, glm::max(glm::round(room.origin + cell * (place + 1.0)) - corner, 1.0)};
        if (place.x > 0) texts.push_back(ruleAt(corner, {1, rect.size.y}, theme.axis.mixed(theme.background, 0.5)));
        if (place.y > 0) texts.push_back(ruleAt(corner, {rect.size.x, 1}, theme.axis.mixed(theme.background, 0.5)));
        // A gutter keeps one pane's lines from running on into the next.
        const glm::dvec2 gutter =
            glm::min(glm::floor(rect.size / 8.0), glm::dvec2(columns > 1 ? 8 : 0, columns < count ? 4 : 0));
        rect = {rect.origin + gutter, rect.size - 2.0 * gutter};
        heading(pane.title, rect, {Reading::Label, 17, Font::Sans});
        rects.push_back(rect);
    }
    return rects;
}

std::vector<Rect> Composer::paneRects(const Drawing& drawing, const glm::dvec2& size) {
    std::vector<PlacedText> ignored;
    return layOut(drawing, size, ignored);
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
        if (keyframes.front().panes[pane].axes) subject.addAxes(view.stage);
        const Aabb stage = view.stage;
        const glm::dvec3 middle = (stage.min + stage.max) / 2.0;
        for (const glm::dvec3& point : std::vector(subject.points)) {
            for (int i = 1; i < samples; ++i) {
                const auto turn = rotationAbout(view.viewpoint.groundFrame()[2], 2 * std::numbers::pi * i / samples);
                subject.points.push_back(middle + rotate(turn.value_or(Quaternion()), point - middle));
            }
        }
        fit(view, subject, false, rects[pane].size);
        const glm::dvec3 up = view.viewpoint.groundFrame()[2];
        view.viewpoint.target = middle + up * (glm::dot(view.viewpoint.target - middle, view.viewpoint.basis()[1]) /
                                               std::cos(view.viewpoint.pitch));
        view.stage = stage;
    }
}

Picture Composer::compose(const Drawing& drawing, std::span<const View> views, const glm::dvec2& size,
                          const Overlay& overlay) {
    Picture picture{size, drawing.theme->background, {}, {}, drawing.title, drawing.description};
    const std::vector<Rect> rects = layOut(drawing, size, picture.texts);
    memories_.resize(rects.size());
    for (size_t index = 0; index < rects.size(); ++index) {
        View view = views[index];
        // A scene's camera is followed as it moves, and the stage grows with what is dragged off it.
        if (view.viewpoint.through) view.viewpoint.through = drawing.panes[index].through;
        Subject live;
        live.add(drawing, index);
        for (const glm::dvec3& p : live.points) view.stage = {glm::min(view.stage.min, p), glm::max(view.stage.max, p)};

        PanePicture& pane = picture.panes.emplace_back(PanePicture{Lens(view.viewpoint, rects[index])});
        Stage stage(pane, view, *drawing.theme);
        if (drawing.panes[index].grid) stage.addGrid();
        if (drawing.panes[index].axes) stage.addAxes(drawing.panes[index].axisNames);
        for (const auto* items : {&drawing.items, &overlay.items}) {
            for (const Drawing::Item& item : *items) {
                const bool isOwn = items == &drawing.items;
                if (!drawing.shows(item, index) || item.presenceAt(drawing.step) == 0) continue;
                stage.addLayer(
                    item.layer, item.presenceAt(drawing.step), isOwn ? std::optional(item.line) : std::nullopt,
                    isOwn && std::ranges::find(overlay.glowingLines, item.line) != overlay.glowingLines.end());
            }
        }
        stage.finish();
        placeLabels(pane, std::move(stage.labels), drawing.theme->ink, typesetter_, memories_[index], picture.texts);
        if (!view.viewpoint.through) continue;
        const Rect& screen = pane.lens.rect;
        for (const glm::dvec2 side : {glm::dvec2(0, 1), {1, 0}}) {
            for (const double far : {0, 1})
                picture.texts.push_back(ruleAt(screen.origin + (screen.size - 1.0) * (1.0 - side) * far,
                                               glm::max(screen.size * side, 1.0), drawing.theme->axis));
        }
    }
    return picture;
}

} // namespace vecscope
