// Controls that rewrite a literal number of the scene for as long as they are held, as one undo step.
#pragma once

#include "ui/shell/context.hpp"
#include "workspace/literals.hpp"

namespace vecscope {

/// A cell whose number can be dragged or typed.
void drawNumberCell(Workspace& workspace, const Line& line, const LiteralNumber& number, float width);

/// With its button that runs it to and fro.
void drawSlider(Workspace& workspace, const Slider& slider, float width);

/// The sliders of the current step, with their names, in a row across the current window.
void drawSliderRow(const UiContext& context, float width);

} // namespace vecscope
