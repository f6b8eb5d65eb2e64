#pragma once

#include "eval/evaluation.hpp"

namespace vecscope {

/// Something that a course builds from other things, in the course's own words.
struct Construction {
    using Need = bool (*)(const Line&);
    enum class Order {
        AsSelected, ///< It is offered once, with its ingredients in the first order that fits.
        Every,      ///< Each order gives something else, and is offered.
        AndMore,    ///< Its last need may be met any number of times.
    };

    /// In these two, {0}, {1}, … stand for the ingredients, and {all} for the list of them.
    std::string_view title;
    std::string_view expression;
    std::vector<Need> needs; ///< Each is given a line that has a value.
    Order order = Order::AsSelected;
    std::string_view style = {};
};

/// The most useful come first. A built-in needs no row to be offered: a row gives it better words and a better place.
[[nodiscard]] std::span<const Construction> constructions();

/// Whether the line is a point, or a vector that is named by a capital as points are.
[[nodiscard]] bool standsForPoint(const Line& line);

} // namespace vecscope
