#include "export/page/live_figure.hpp"

#include "export/shots.hpp"
#include "figure/compose/composer.hpp"

namespace vecscope {
namespace {

/// From the top of the first pane to the bottom of the last.
double heightOfPanes(const Drawing& drawing, const glm::dvec2& size, Composer& composer) {
    double top = size.y;
    double bottom = 0;
    for (const Rect& pane : composer.paneRects(drawing, size)) {
        top = std::min(top, pane.origin.y);
        bottom = std::max(bottom, pane.origin.y + pane.size.y);
    }
    return bottom - top;
}

/// What the texts leave to the picture in a still figure of this size.
glm::ivec2 sizeWithoutTexts(const Drawing& drawing, const glm::ivec2& size, Typesetter& typesetter) {
    Composer composer(typesetter);
    const double textHeight =
        heightOfPanes(withoutTexts(drawing), size, composer) - heightOfPanes(drawing, size, composer);
    return {size.x, std::clamp(size.y - static_cast<int>(textHeight), 1, size.y)};
}

} // namespace

Drawing withoutTexts(Drawing drawing) {
    drawing.title.clear();
    drawing.captions.clear();
    drawing.readouts.clear();
    drawing.tasks.clear();
    drawing.workings.clear();
    return drawing;
}

LiveFigure liveFigureOf(AnimatedScene& animated, const LiveOptions& options, Typesetter& typesetter) {
    const Evaluation& evaluation = animated.evaluation();
    LiveFigure figure;
    figure.scene = packScene(evaluation, options.keepsComments);
    figure.start = evaluation.options;
    if (evaluation.lastStep > 0)
        figure.start.step = std::clamp<double>(std::round(figure.start.step.value_or(1)), 1, evaluation.lastStep);
    else figure.start.step.reset();
    figure.frame = figure.scene.hasAllFrames ? evaluation.frame : 0;
    figure.showsAnswers = options.showsAnswers;

    const double revealed = lastRevealedStep(figure.start.step, options.showsAnswers);
    const std::vector<Drawing> samples = animated.forFraming();
    const Drawing first = animated.draw(figure.start.time, figure.start.step, revealed);
    figure.atStart = {first};
    figure.variesSeed = !options.fixesSeed && !first.tasks.empty() && evaluation.drawsFromSeed();
    for (const Drawing& sample : samples) {
        if (sample.panes.size() == first.panes.size()) figure.keyframes.push_back(withoutTexts(sample));
    }
    if (figure.keyframes.empty()) figure.keyframes = {withoutTexts(first)};
    if (!options.fixesTheme && !evaluation.figure.theme) {
        figure.atStart = {Depictor().depict(evaluation, "light", "light", revealed),
                          Depictor().depict(evaluation, "dark", "dark", revealed)};
    }
    figure.size = sizeWithoutTexts(first, options.size.value_or(first.size), typesetter);
    return figure;
}

} // namespace vecscope
