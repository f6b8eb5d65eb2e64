#pragma once

#include "base/color.hpp"
#include "notation/json.hpp"

#include <fmt/format.h>

#include <cmath>
#include <span>

namespace vecscope {

/// The JSON library would add a twentieth to every page, and the player only writes.
class JsonObject {
public:
    JsonObject& raw(std::string_view key, std::string_view json) {
        members_ += fmt::format("{}{}:{}", members_.empty() ? "" : ",", jsonText(key), json);
        return *this;
    }
    JsonObject& text(std::string_view key, std::string_view value) { return raw(key, jsonText(value)); }
    JsonObject& truth(std::string_view key, bool value) { return raw(key, value ? "true" : "false"); }
    JsonObject& number(std::string_view key, double value) {
        return raw(key, std::isfinite(value) ? fmt::format("{}", value) : "null");
    }
    JsonObject& color(std::string_view key, Color value) { return text(key, fmt::format("#{:06x}", value.rgb())); }
    JsonObject& pixel(const glm::dvec2& at) { return number("x", at.x).number("y", at.y); }
    JsonObject& list(std::string_view key, std::span<const JsonObject> items) {
        std::string json;
        for (const JsonObject& item : items) json += (json.empty() ? "" : ",") + item.json();
        return raw(key, "[" + json + "]");
    }

    [[nodiscard]] std::string json() const { return "{" + members_ + "}"; }

private:
    std::string members_;
};

} // namespace vecscope
