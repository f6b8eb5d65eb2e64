#pragma once

#include "import/printed/printed.hpp"

#include <map>
#include <optional>
#include <span>

namespace vecscope {

/// What a value is for in the picking form. Those from Mouse on belong to one click.
enum class Role { View, Projection, Viewport, Window, Target, Mouse, Origin, Direction, Hit, Normal };

struct RoleValue {
    std::string expression;
    std::string source = {}; ///< The name that it was printed under, or what showed its role if it had none.
    std::string remark = {}; ///< How a matrix was read.
};

/// What a program printed for one click.
struct PrintedClick {
    std::map<Role, RoleValue> values;
    std::optional<bool> depthFromZero; ///< From a `clip_depth`, if there was one.
};

struct MatchedValues {
    std::vector<PrintedClick> clicks; ///< A name that comes again starts the next.
    std::vector<std::string> unused;  ///< The names of the values that have no role.
};

/// Finds each value's role from the words of its name, and failing that from its numbers.
[[nodiscard]] MatchedValues matchRoles(std::span<const PrintedValue> values);

/// The numbers that are written out in an expression, in order.
[[nodiscard]] std::vector<double> numbersIn(const std::string& expression);

} // namespace vecscope
