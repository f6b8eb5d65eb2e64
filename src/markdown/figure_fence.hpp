#pragma once

#include "markdown/site_generator.hpp"

#include <optional>

/// The words after the backticks of a fence that asks for a figure, which CommonMark calls its info string.
namespace vecscope {

/// Something about a page that keeps it from being changed safely.
struct PageError {
    size_t line = 0;
    std::string message;
};

struct FigureFence {
    std::string name;
    std::string alt;
};

/// Whether it has the form `vecscope …`, `{.vecscope …}` or `text {.vecscope …}`.
[[nodiscard]] bool asksForFigure(std::string_view info);

/// Throws PageError, with that line.
[[nodiscard]] FigureFence readFigureFence(std::string_view info, size_t line);

/// The same fence in a form that the generator reads; none if it reads this one.
[[nodiscard]] std::optional<std::string> respelledFor(SiteGenerator generator, std::string_view info,
                                                      const FigureFence& fence);

} // namespace vecscope
