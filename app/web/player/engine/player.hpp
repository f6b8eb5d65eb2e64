#pragma once

#include "painter.hpp"
#include "reporter.hpp"

namespace vecscope {

/// Where a figure starts, and where Reset puts it back.
struct Start {
    std::string text;
    std::filesystem::path folder; ///< Holds its data files.
    int step = 1;
    std::optional<double> time;
    size_t frame = 0;
    bool showsAnswers = false;
};

/// One live figure: a workspace, with the few verbs that only a page has.
class Player {
public:
    Player(Painter& painter, Start start, NumberMode mode, const std::string& theme);

    [[nodiscard]] Workspace& workspace() { return workspace_; }

    /// The text becomes the one that Reset returns to. The step stays, and so does a view that the reader has moved.
    void setText(std::string text);
    void reset();

    /// Starts afresh with other numbers, which Reset then keeps. The step stays.
    void setSeed(int seed);

    /// Goes there at once, with the answers of the earlier steps shown.
    void setStep(int step);

    void setSlider(size_t line, double value);
    void nudgeSlider(size_t line, double steps);

    /// Goes round the lines of this step, but passes over helpers and over answers that are kept back.
    void selectNeighbour(bool forwards);

    /// Pans and zooms so that what was under two fingers stays there.
    void pinch(const glm::dvec2& from, const glm::dvec2& to, double spread);

    /// Orbits or zooms the pane that the keys act on.
    void turnView(const glm::dvec2& byPixels, double zoom);

    /// Brings the views up to date with the text, as the pointer and the keys need them.
    void catchUp();

    /// Whether svg() would give the figure at this size. It can be asked before the figure has been laid out.
    [[nodiscard]] bool isQuickAsSvg(const glm::dvec2& sizePx);

    /// Moves on to this time. With a size, it also composes the picture, and tells whether that has changed.
    bool update(double now, const std::optional<glm::dvec2>& sizePx);

    void paint(double scale, Quality quality) { painter_.paint(workspace_.picture().current(), scale, quality); }
    [[nodiscard]] std::string svg() { return painter_.svgOf(workspace_.picture().current()); }
    [[nodiscard]] std::string report() { return reporter_.report(workspace_); }

private:
    void goToStart();
    [[nodiscard]] std::optional<Slider> sliderAt(size_t line);

    Painter& painter_;
    Start start_;
    Workspace workspace_;
    Reporter reporter_;
};

} // namespace vecscope
