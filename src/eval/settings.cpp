#include "eval/settings.hpp"

#include "base/color_names.hpp"

namespace vecscope {

template <> std::optional<bool> settingFrom(const Value& value) {
    const auto* truth = std::get_if<bool>(&value);
    return truth != nullptr ? std::optional(*truth) : std::nullopt;
}

template <> std::optional<double> settingFrom(const Value& value) {
    const auto* number = std::get_if<Number>(&value);
    return number != nullptr ? std::optional(number->value) : std::nullopt;
}

template <> std::optional<std::string> settingFrom(const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    return text != nullptr ? std::optional(*text) : std::nullopt;
}

template <> std::optional<glm::dvec2> settingFrom(const Value& value) {
    const auto* pair = std::get_if<Vector>(&value);
    if (pair == nullptr || pair->size() != 2) return std::nullopt;
    return glm::dvec2((*pair)[0], (*pair)[1]);
}

template <> std::optional<glm::dvec3> settingFrom(const Value& value) { return positionOf(value); }

template <> std::optional<ColorChoice> settingFrom(const Value& value) {
    if (const auto* rgb = std::get_if<Vector>(&value); rgb != nullptr && rgb->size() == 3)
        return Color{Color::channel((*rgb)[0]), Color::channel((*rgb)[1]), Color::channel((*rgb)[2])};
    const auto* text = std::get_if<std::string>(&value);
    if (text == nullptr) return std::nullopt;
    if (const auto hex = parseHexColor(*text)) return Color::fromRgb(*hex);
    if (const std::string_view name = colorNamed(*text); !name.empty()) return name;
    return std::nullopt;
}

template <> std::optional<TextOrSwitch> settingFrom(const Value& value) {
    if (const auto* text = std::get_if<std::string>(&value)) return *text;
    if (const auto* truth = std::get_if<bool>(&value)) return *truth;
    return std::nullopt;
}

} // namespace vecscope
