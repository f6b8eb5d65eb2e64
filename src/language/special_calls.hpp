#pragma once

#include <string_view>

/// The calls that change how a statement is read, before any name has a meaning.
namespace vecscope {

constexpr std::string_view seedName = "seed";

/// Whether the texts among its arguments take live values, as a label does.
constexpr bool showsItsTexts(std::string_view function) { return function == "text" || function == "task"; }

/// Whether it reads the scene's seed without naming it.
constexpr bool drawsFromSeed(std::string_view function) {
    return function == "random_integer" || function == "random_choice" || function == "random_vector" ||
           function == "random_matrix" || function == "random_invertible";
}

} // namespace vecscope
