// The controls and the kinds of window that the panels are made of.
#pragma once

#include "render/image.hpp"
#include "ui/widgets/ink.hpp"

namespace vecscope {

[[nodiscard]] GlTexture textureOf(const Image& image);

enum class Icon { Play, Pause, Previous, Next };

bool iconButton(const char* id, Icon icon, const char* tip);

/// A button that shows whether it is on.
bool toggleButton(const char* label, bool on, const char* tip, const Palette& palette);

/// A cell whose number can be dragged, by `pace` for each pixel, or typed. True if it changed.
bool numberCell(const char* id, double& value, double pace, std::string_view unit, float width);

/// A slider that shows `text`, or else its number. Its grab runs along its foot, clear of either. True if it changed.
bool numberSlider(const char* id, double& value, double low, double high, std::string_view unit,
                  const std::string& text = {});

/// Whether a menu, a dialog or a tip has only been measured in this frame, and needs another to be seen.
[[nodiscard]] bool isAnythingStillHidden();

/// Ends the dragging of, or the typing in, one of Dear ImGui's controls.
void leaveActiveControl();

/// A list to choose one name from. True if the choice changed.
bool choose(const char* label, int& chosen, std::span<const std::string_view> names);
/// For the last item.
void tooltip(const char* text);

/// A window with no title that is fixed in this place. End it with ImGui::End().
void beginPanel(const char* id, const glm::dvec2& corner, const glm::dvec2& size, ImGuiWindowFlags more = 0);

/// A box that floats over everything and takes no input, below or above a place. End it with ImGui::End().
void beginBubble(const char* id, const glm::dvec2& at, bool above);

/// A dialog in the middle of the window, for as long as this is called. End it with ImGui::EndPopup() if it returns
/// true.
bool beginDialog(const char* title, float width);

} // namespace vecscope
