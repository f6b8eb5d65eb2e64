#pragma once

#include "base/color.hpp"
#include "language/diagnostic.hpp"
#include "value/records.hpp"

#include <limits>

/// What the braces of a line, of `figure` and of `view` ask for, as typed values. The table in style.cpp fills these
/// in. A member that is none was not set.
namespace vecscope {

/// A name from colorNames, which each theme gives its own shade, or a colour that was given in numbers.
using ColorChoice = std::variant<std::string_view, Color>;

/// The user's own text, or whether to show the automatic one.
using TextOrSwitch = std::variant<std::string, bool>;

/// None for a value of another type. There is one for each T that a member below has.
template <class T> std::optional<T> settingFrom(const Value& value);
template <> std::optional<bool> settingFrom(const Value& value);
template <> std::optional<double> settingFrom(const Value& value);
template <> std::optional<std::string> settingFrom(const Value& value);
template <> std::optional<glm::dvec2> settingFrom(const Value& value);
template <> std::optional<glm::dvec3> settingFrom(const Value& value);
template <> std::optional<ColorChoice> settingFrom(const Value& value);
template <> std::optional<TextOrSwitch> settingFrom(const Value& value);

/// A setting that is either one value for the whole line, or a list with a value for each item. A list may have a
/// million items, so each is converted only when it is asked for.
template <class T> class PerItem {
public:
    PerItem() = default;
    explicit PerItem(const Value& value) : isSet_(true), single_(settingFrom<T>(value)) {
        if (const auto* list = std::get_if<Ref<List>>(&value)) list_ = *list;
    }

    [[nodiscard]] bool isSet() const { return isSet_; }
    [[nodiscard]] bool isList() const { return list_ != nullptr; }
    [[nodiscard]] size_t listSize() const { return isList() ? list_->size() : 0; }

    /// None if the setting is a list, undefined or not set.
    [[nodiscard]] const std::optional<T>& forAll() const { return single_; }

    /// A short list repeats. None where the item's value is undefined or not set.
    [[nodiscard]] std::optional<T> forItem(size_t index) const {
        return listSize() > 0 ? settingFrom<T>((*list_)[index % list_->size()]) : single_;
    }

private:
    bool isSet_ = false;
    std::optional<T> single_;
    Ref<List> list_;
};

struct LineStyle {
    PerItem<ColorChoice> color;
    PerItem<double> opacity; ///< The items of a list are not yet clamped to the range of the key.
    PerItem<double> width;   ///< In pixels. The items of a list are not yet clamped either.
    PerItem<bool> dashed;
    PerItem<bool> hidden;
    PerItem<double> scale;
    std::optional<bool> asDots;
    PerItem<glm::dvec3> tail; ///< The key `from`.
    Span tailSpan;            ///< Where that is written in the statement.

    PerItem<TextOrSwitch> label;
    bool labelAllowsForMiss = false;       ///< The label makes a choice, or uses a field that a miss has.
    std::optional<glm::dvec2> labelOffset; ///< Pixels to the right and up.
    std::optional<TextOrSwitch> readout;
    std::optional<std::string> note;

    std::optional<bool> showsNormal;
    std::optional<bool> showsGrid;
    std::optional<bool> showsWorking;
    std::optional<bool> isLocked;
    std::optional<bool> isAnswer;
    std::optional<glm::dvec2> range; ///< The low and the high end of its slider.

    double firstStep = 0;
    double lastStep = std::numeric_limits<double>::infinity();
    std::string pane; ///< The name of a view; empty for the first.
};

/// From all the `figure` lines. Where two set a key, the later one counts.
struct FigureSettings {
    std::optional<std::string> title;
    std::optional<glm::dvec2> size; ///< In pixels.
    std::optional<std::string> theme;
    std::optional<bool> showsGrid;
    std::optional<bool> showsAxes;
    std::optional<int> upAxis; ///< 0, 1 or 2 for x, y or z.
    std::optional<bool> isLeftHanded;
    std::optional<double> duration; ///< In seconds.
};

/// From all the `view` lines of one name. Where two set a key, the later one counts.
struct ViewSettings {
    enum class Projection { Perspective, Orthographic, Flat };

    std::string name; ///< Empty for the first pane.
    std::optional<std::string> title;
    std::optional<glm::dvec3> eye;
    std::optional<glm::dvec3> side; ///< The key `from`.
    std::optional<glm::dvec3> target;
    std::optional<double> fov; ///< Vertical, in radians.
    std::optional<Projection> projection;
    std::optional<Camera> through;
    std::optional<Value> fit;
    std::optional<bool> showsGrid;
    std::optional<bool> showsAxes;
    std::array<std::optional<std::string>, 3> axisNames;
    std::array<std::optional<glm::dvec2>, 3> ranges; ///< The keys `x`, `y` and `z`.
    std::optional<bool> fitsScales;                  ///< The key `scales`, where it is a word.
    glm::dvec3 stretch{1};                           ///< The key `scales`, where it is numbers.
    size_t line = 0;                                 ///< The first line that names this view.
};

} // namespace vecscope
