#include "figure/compose/page_layout.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

using Reading = TextStyle::Reading;

/// A line of text is as tall as a usual one, whatever its letters.
double ascentOf(const TextBlock& block, double em) { return std::max(block.ascent, 0.75 * em); }
double heightOf(const TextBlock& block, double em) { return ascentOf(block, em) + std::max(block.descent, 0.25 * em); }

/// As many columns as keep the panes nearest to square.
double columnsFor(double paneCount, const glm::dvec2& room) {
    if (paneCount <= 3) return room.x >= 1.1 * room.y ? paneCount : 1;
    return std::clamp(std::round(std::sqrt(paneCount * room.x / room.y)), 1.0, paneCount);
}

/// Each part takes a strip from one side of the room that it is given.
class PageSetter {
public:
    PageSetter(const Drawing& drawing, Typesetter& typesetter)
        : drawing_(drawing), theme_(*drawing.theme), typesetter_(typesetter) {}

    PageLayout layOut(const glm::dvec2& size) {
        Rect room{{}, size};
        addHeading(drawing_.title, {Reading::Markup, 22, Font::Bold}, room);
        if (drawing_.showsTask()) addQuestions(room);
        if (!drawing_.captions.empty()) addCaption(room);
        if (!drawing_.readouts.empty()) addReadouts(room);
        if (!drawing_.workings.empty() && drawing_.showsWorkingAlone) addWorkingAlone(room);
        else if (!drawing_.workings.empty()) addWorking(room);
        addPanes(room);
        return std::move(layout_);
    }

private:
    Ref<TextBlock> setCentered(const std::string& text, TextStyle style, const Rect& room) {
        style.widest = std::max(std::floor(room.size.x) - 40, 20.0);
        style.centered = true;
        return typesetter_.set(text, style);
    }

    void addHeading(const std::string& text, const TextStyle& style, Rect& room) {
        if (text.empty()) return;
        const auto block = setCentered(text, style, room);
        const double height = std::min(heightOf(*block, style.size) + 24, room.size.y / 2);
        const glm::dvec2 offset((room.size.x - block->width) / 2, 16 + ascentOf(*block, style.size));
        layout_.texts.push_back({block, room.origin + offset, theme_.ink});
        room.origin.y += height;
        room.size.y -= height;
    }

    void addCaption(Rect& room) {
        // There is room for two lines, or for the tallest caption, so that the picture holds still from step to step.
        constexpr TextStyle style{Reading::Label, 19, Font::Sans};
        double tallest = 2.5 * style.size;
        for (const auto& [step, caption] : drawing_.captions)
            tallest = std::max(tallest, heightOf(*setCentered(caption, style, room), style.size));
        const double height = std::min(std::ceil(tallest / 8) * 8 + 22, room.size.y / 2);
        const auto block = setCentered(drawing_.caption, style, room);
        room.size.y -= height;
        const double baseline =
            room.size.y + (height - heightOf(*block, style.size)) / 2 + ascentOf(*block, style.size);
        layout_.texts.push_back(
            {block, room.origin + glm::dvec2((room.size.x - block->width) / 2, baseline), theme_.ink});
    }

    /// A still picture has only the questions of its tasks: a tick or a hint would give them away.
    void addQuestions(Rect& room) {
        std::vector<std::string_view> questions;
        for (const Drawing::ShownTask& shown : drawing_.tasks) {
            if (shown.isShown) questions.push_back(shown.task.question);
        }
        constexpr double smallestType = 6;
        std::vector<Ref<TextBlock>> blocks;
        const bool isAlone = drawing_.showsTasksAlone && drawing_.captions.empty() && drawing_.readouts.empty();
        const double most = room.size.y * (isAlone ? 0.9 : 0.45);
        TextStyle style{Reading::Label, isAlone ? 25.0 : 20.0, Font::Sans};
        double height = room.size.y;
        while (height > most && style.size > smallestType) {
            --style.size;
            blocks.clear();
            height = 0.5 * style.size;
            for (const std::string_view question : questions) {
                const std::string number = questions.size() > 1 ? fmt::format(" {}", blocks.size() + 1) : "";
                blocks.push_back(setCentered(fmt::format("Task{}: {}", number, question), style, room));
                height += heightOf(*blocks.back(), style.size) + 0.5 * style.size;
            }
        }
        height = std::min(std::ceil(height), most);
        room.size.y -= isAlone ? (room.size.y + height) / 2 : height;
        double top = room.size.y + 0.25 * style.size;
        for (const Ref<TextBlock>& block : blocks) {
            const glm::dvec2 offset((room.size.x - block->width) / 2, top + ascentOf(*block, style.size));
            layout_.texts.push_back({block, room.origin + offset, theme_.ink});
            top += heightOf(*block, style.size) + 0.5 * style.size;
        }
    }

    /// They stand in one row, which is measured in the largest type and then shrunk to fit.
    void addReadouts(Rect& room) {
        constexpr double largestType = 23;
        constexpr double gapEms = 1.7;
        double ascent = 0.8 * largestType;
        double descent = 0.3 * largestType;
        double width = -gapEms * largestType;
        for (const Drawing::Readout& readout : drawing_.readouts) {
            const auto block = typesetter_.set(readout.markup, {Reading::Label, largestType, Font::Roman});
            ascent = std::max(ascent, block->ascent);
            descent = std::max(descent, block->descent);
            if (readout.isShown) width += block->width + gapEms * largestType;
        }
        const double shrinking =
            std::min({1.0, (room.size.x - 32) / std::max(width, 1.0), room.size.y / 3 / (ascent + descent)});
        const double typeSize = std::max(std::floor(largestType * shrinking), 4.0);
        const double height = std::min(std::ceil((ascent + descent) / 8) * 8 + 10, room.size.y / 3);
        glm::dvec2 origin =
            room.origin + glm::dvec2((room.size.x - width * typeSize / largestType) / 2,
                                     room.size.y - height / 2 + (ascent - descent) / 2 * typeSize / largestType);
        for (const Drawing::Readout& readout : drawing_.readouts) {
            if (!readout.isShown) continue;
            const auto block = typesetter_.set(readout.markup, {Reading::Label, typeSize, Font::Roman});
            layout_.texts.push_back({block, origin, readout.color});
            origin.x += block->width + gapEms * typeSize;
        }
        room.size.y -= height;
    }

    void addWorking(Rect& room) {
        constexpr double marginPx = 18;
        const double widest = std::floor(0.52 * room.size.x);
        const WorkingLayout column = layOutWorking(drawing_, {widest, room.size.y - marginPx}, typesetter_);
        const double width = std::min(column.size.x, widest);
        const glm::dvec2 corner =
            room.origin + glm::dvec2(room.size.x - width - marginPx, std::max((room.size.y - column.size.y) / 2, 0.0));
        for (const PlacedText& text : column.texts) layout_.texts.emplace_back(text).origin += corner;
        room.size.x = std::max(room.size.x - (width + 2 * marginPx), 1.0);
    }

    void addWorkingAlone(const Rect& room) {
        const glm::dvec2 margins(0.05 * room.size.x, 0.04 * room.size.y);
        const WorkingLayout working = layOutWorking(drawing_, glm::floor(room.size - margins), typesetter_);
        const glm::dvec2 corner = room.origin + glm::max(room.size - working.size, margins) / 2.0;
        for (const PlacedText& text : working.texts) layout_.texts.emplace_back(text).origin += corner;
    }

    void addPanes(const Rect& room) {
        if (drawing_.showsWorkingAlone) return layout_.panes.assign(drawing_.panes.size(), room);
        const auto count = static_cast<double>(drawing_.panes.size());
        const double columns = columnsFor(count, room.size);
        const glm::dvec2 cellSize = room.size / glm::dvec2(columns, std::ceil(count / columns));
        const Color ruleColor = theme_.axis.mixed(theme_.background, 0.5);
        // A gutter keeps one pane's lines from running on into the next.
        const glm::dvec2 widestGutter(columns > 1 ? 8 : 0, columns < count ? 4 : 0);
        // What a camera sees comes before the view of it from outside.
        const bool startsWithCamera = count == 2 && drawing_.panes[1].through;
        for (size_t pane = 0; pane < drawing_.panes.size(); ++pane) {
            const auto place = static_cast<double>(startsWithCamera ? 1 - pane : pane);
            const glm::dvec2 cell{std::fmod(place, columns), std::floor(place / columns)};
            const glm::dvec2 corner = glm::round(room.origin + cellSize * cell);
            const glm::dvec2 size = glm::max(glm::round(room.origin + cellSize * (cell + 1.0)) - corner, 1.0);
            if (cell.x > 0) layout_.texts.push_back(ruleAt(corner, {1, size.y}, ruleColor));
            if (cell.y > 0) layout_.texts.push_back(ruleAt(corner, {size.x, 1}, ruleColor));
            const glm::dvec2 gutter = glm::min(glm::floor(size / 8.0), widestGutter);
            Rect rect{corner + gutter, size - 2.0 * gutter};
            addHeading(drawing_.panes[pane].title, {Reading::Label, 17, Font::Sans}, rect);
            layout_.panes.push_back(rect);
        }
    }

    const Drawing& drawing_;
    const Theme& theme_;
    Typesetter& typesetter_;
    PageLayout layout_;
};

} // namespace

PageLayout layOutPage(const Drawing& drawing, const glm::dvec2& size, Typesetter& typesetter) {
    return PageSetter(drawing, typesetter).layOut(size);
}

PlacedText ruleAt(const glm::dvec2& corner, const glm::dvec2& size, Color color) {
    TextBlock block;
    block.addRule({}, size);
    return {share(std::move(block)), corner, color};
}

} // namespace vecscope
