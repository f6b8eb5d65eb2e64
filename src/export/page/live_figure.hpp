#pragma once

#include "export/page/packed_scene.hpp"
#include "figure/depict/animated_scene.hpp"
#include "text/typesetter.hpp"

namespace vecscope {

struct LiveOptions {
    std::optional<glm::ivec2> size = {}; ///< The scene's own if left out.
    bool keepsComments = false;
    bool showsAnswers = false;
    bool fixesTheme = false; ///< Otherwise a scene that names no theme follows the reader's.
    bool fixesSeed = false;  ///< Otherwise each reader of a scene with tasks gets a seed of their own.
};

/// All that the player needs to take up a scene.
struct LiveFigure {
    PackedScene scene;
    EvaluationOptions start; ///< Its number mode, time and step are those at which the figure starts.
    size_t frame = 0;
    bool showsAnswers = false;
    bool variesSeed = false;        ///< Each reader gets other numbers than those of `atStart`.
    glm::ivec2 size{};              ///< Of the picture, without the texts round it.
    std::vector<Drawing> atStart;   ///< In its one theme, or else in the light and then the dark theme.
    std::vector<Drawing> keyframes; ///< What its views have to hold.
};

/// A lesson starts at its first step, unless the scene was evaluated at another. The scene must have no error.
[[nodiscard]] LiveFigure liveFigureOf(AnimatedScene& animated, const LiveOptions& options, Typesetter& typesetter);

/// Without its title, captions, readouts and workings.
[[nodiscard]] Drawing withoutTexts(Drawing drawing);

} // namespace vecscope
