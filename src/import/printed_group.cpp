#include "import/printed_group.hpp"

#include "language/lexer.hpp"
#include "language/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fmt/ranges.h>

namespace vecscope {
namespace {

using ValueKind = PrintedValue::Kind;
using Numbers = std::vector<std::string>;

bool mentions(std::string_view text, std::string_view part) { return lowercase(text).find(part) != std::string::npos; }
std::string tuple(const Numbers& numbers) { return fmt::format("({})", fmt::join(numbers, ", ")); }

Grid transposed(const Grid& grid) {
    Grid result(grid[0].size());
    for (const Numbers& row : grid) {
        for (size_t i = 0; i < row.size(); ++i) result[i].push_back(row[i]);
    }
    return result;
}

Grid chunked(const Numbers& numbers, size_t length) {
    Grid grid;
    for (size_t i = 0; i < numbers.size(); ++i)
        (i % length == 0 ? grid.emplace_back() : grid.back()).push_back(numbers[i]);
    return grid;
}

bool isAffine(const Grid& rows) {
    if (rows.size() != 4 || rows[0].size() != 4) return false;
    const auto isNear = [&](size_t i, double wanted) {
        return rows[3][i] != "nan" && std::abs(numberValue(rows[3][i]) - wanted) < 1e-5;
    };
    return isNear(0, 0) && isNear(1, 0) && isNear(2, 0) && isNear(3, 1);
}

void collectLeaves(const PrintedGroup& group, std::vector<const PrintedGroup*>& leaves) {
    if (!group.number.empty()) leaves.push_back(&group);
    for (const PrintedGroup& part : group.parts) collectLeaves(part, leaves);
}

std::vector<const PrintedGroup*> leavesOf(const PrintedGroup& group) {
    std::vector<const PrintedGroup*> leaves;
    collectLeaves(group, leaves);
    return leaves;
}

Numbers numbersOf(const PrintedGroup& group) {
    Numbers numbers;
    for (const PrintedGroup* leaf : leavesOf(group)) numbers.push_back(leaf->number);
    return numbers;
}

template <class Test> const PrintedGroup* findWithin(const PrintedGroup& group, const Test& test) {
    if (test(group)) return &group;
    for (const PrintedGroup& part : group.parts) {
        if (const PrintedGroup* found = findWithin(part, test)) return found;
    }
    return nullptr;
}

struct Components {
    Numbers numbers;
    bool isLabelled = false;
    bool hasAliases = false; ///< Debuggers print each of glm's components three times.
};

/// Numbers labelled x, y, z and w once each, or bare numbers side by side.
std::optional<Components> componentsOf(const PrintedGroup& group) {
    const auto leaves = leavesOf(group);
    Components result;
    for (const std::string_view axis : {"x", "y", "z", "w"}) {
        const auto count = std::ranges::count(leaves, axis, &PrintedGroup::label);
        if (count > 1) return std::nullopt;
        if (count == 0) break;
        result.numbers.push_back((*std::ranges::find(leaves, axis, &PrintedGroup::label))->number);
    }
    result.isLabelled = result.numbers.size() >= 2;
    result.hasAliases = std::ranges::count(leaves, "r", &PrintedGroup::label) > 0;
    if (result.isLabelled) return result;
    if (group.parts.size() == 1) return componentsOf(group.parts[0]);
    const auto isBare = [](const PrintedGroup& part) { return !part.number.empty() && part.label.empty(); };
    if (group.parts.size() < 2 || group.hasStrayWords || !std::ranges::all_of(group.parts, isBare)) return std::nullopt;
    return Components{numbersOf(group)};
}

/// Rays and boxes.
std::optional<PrintedValue> pairOfVectors(const PrintedGroup& group) {
    const auto vector = [&](std::string_view label) -> std::string {
        const auto part = std::ranges::find(group.parts, label, &PrintedGroup::label);
        const auto components = part != group.parts.end() ? componentsOf(*part) : std::nullopt;
        return components && components->numbers.size() <= 3 ? tuple(components->numbers) : "";
    };
    const auto both = [&](std::string_view first, std::string_view second, ValueKind kind, std::string_view pattern) {
        const bool found = !vector(first).empty() && !vector(second).empty();
        return found ? std::optional(PrintedValue{
                           kind, {}, fmt::format(fmt::runtime(pattern), vector(first), vector(second)), {}})
                     : std::nullopt;
    };
    for (auto value :
         {both("origin", "direction", ValueKind::Ray, "ray({}, {})"),
          both("origin", "dir", ValueKind::Ray, "ray({}, {})"), both("min", "max", ValueKind::Box, "aabb({}, {})"),
          both("center", "extents", ValueKind::Box, "aabb({0} - {1}, {0} + {1})"),
          both("p", "s", ValueKind::Box, "aabb({0}, {0} + {1})")}) {
        if (value) return value;
    }
    return std::nullopt;
}

/// The numbers of an Eigen object in a debugger, or of a three.js matrix.
std::optional<PrintedValue> flatStorage(const PrintedGroup& group) {
    const PrintedGroup* storage = findWithin(group, [](const PrintedGroup& g) {
        return (g.label == "array" || g.label == "elements") && g.parts.size() > 1;
    });
    if (storage == nullptr) return std::nullopt;
    const Numbers n = numbersOf(*storage);
    const PrintedGroup* typed =
        findWithin(group, [](const PrintedGroup& g) { return g.label.starts_with("eigen") && g.label.size() > 7; });
    const std::string type = typed != nullptr ? typed->label.substr(5) : "";
    if (type == "quaternion" && n.size() == 4) return quaternionValue(n[3], n[0], n[1], n[2]);
    const size_t rows = !type.empty() && type[1] == 'x' ? static_cast<size_t>(type[0] - '0')
                        : n.size() == 16                ? 4
                        : n.size() == 9                 ? 3
                                                        : 1;
    if (n.size() < 2 || rows == 0 || n.size() % rows != 0) return std::nullopt;
    if (rows == 1 || rows == n.size()) return PrintedValue{ValueKind::Vector, {}, tuple(n), {}};
    return matrixValue(type.ends_with('r') ? chunked(n, n.size() / rows) : transposed(chunked(n, rows)), "");
}

std::optional<PrintedValue> ofVectors(const PrintedGroup& group, std::string_view name) {
    Grid groups;
    bool isLabelled = false;
    for (const PrintedGroup& part : group.parts) {
        auto components = componentsOf(part);
        if (part.parts.empty() && !part.number.empty()) components = Components{{part.number}};
        if (!components || (!groups.empty() && components->numbers.size() != groups[0].size())) return std::nullopt;
        isLabelled = isLabelled || components->isLabelled || !part.label.empty();
        groups.push_back(std::move(components->numbers));
    }
    if (groups.size() < 2 || group.hasStrayWords || (groups[0].size() == 1 && isLabelled)) return std::nullopt;
    if (group.type == "rows") return groups[0].size() == 1 ? interpret(groups, name) : matrixValue(groups, "");
    if (!isLabelled && !mentions(group.type, "mat")) return interpret(groups, name);
    Grid rows = transposed(groups);
    if (group.parts.back().label == "o" && rows.size() == 3 && groups.size() == 4) rows.push_back({"0", "0", "0", "1"});
    return matrixValue(rows, "");
}

} // namespace

PrintedValue matrixValue(const Grid& rows, std::string remark) {
    std::vector<std::string> lines;
    for (const Numbers& row : rows) lines.push_back(fmt::format("[{}]", fmt::join(row, ", ")));
    return {ValueKind::Matrix, {}, fmt::format("[{}]", fmt::join(lines, ",\n ")), std::move(remark)};
}

PrintedValue quaternionValue(const std::string& w, const std::string& x, const std::string& y, const std::string& z) {
    return {ValueKind::Quaternion, {}, "quat" + tuple({w, x, y, z}), {}};
}

std::optional<PrintedValue> interpret(const Grid& grid, std::string_view name) {
    if (grid.size() > 1 && grid[0].size() > 1) {
        const bool flips = !isAffine(grid) && isAffine(transposed(grid));
        return matrixValue(flips ? transposed(grid) : grid,
                           flips ? "guessed: printed by columns, since only then is it affine"
                                 : "guessed: printed by rows");
    }
    const Numbers n = grid.size() == 1 ? grid[0] : transposed(grid)[0];
    if (n.size() == 16 || n.size() == 9) {
        const Grid rows = chunked(n, n.size() == 16 ? 4 : 3);
        const bool byRows = isAffine(rows) && !isAffine(transposed(rows));
        return matrixValue(byRows ? rows : transposed(rows),
                           byRows ? "guessed: printed by rows, since only then is it affine"
                                  : "guessed: printed by columns");
    }
    double squared = 0;
    for (const std::string& number : n) squared += numberValue(number) * numberValue(number);
    if (n.size() == 4 && std::abs(squared - 1) < 0.01 &&
        (mentions(name, "quat") || mentions(name, "rot") || mentions(name, "orient"))) {
        PrintedValue value = quaternionValue(n[3], n[0], n[1], n[2]);
        value.remark = "guessed: a quaternion, printed with w last";
        return value;
    }
    return n.size() >= 2 ? std::optional(PrintedValue{ValueKind::Vector, {}, tuple(n), {}}) : std::nullopt;
}

std::optional<PrintedValue> interpret(const PrintedGroup& group, std::string_view name) {
    if (auto value = pairOfVectors(group)) return value;
    if (auto value = flatStorage(group)) return value;
    const auto leaves = leavesOf(group);
    const Numbers all = numbersOf(group);
    if (!leaves.empty() && leaves[0]->label == "m11" && leaves.back()->label.size() == 3) {
        const auto columns = static_cast<size_t>(leaves.back()->label[2] - '0');
        if (columns >= 2 && all.size() % columns == 0)
            return matrixValue(chunked(all, columns), "as printed, for row vectors");
    }
    if (leaves.size() == 3 && leaves[0]->label == "p" && leaves[1]->label == "y" && leaves[2]->label == "r") {
        return PrintedValue{ValueKind::Vector, {}, tuple(all), "pitch, yaw and roll, in degrees"};
    }
    const auto components = componentsOf(group);
    if (all.size() == 4 && mentions(group.type, "quat") && !(components && components->isLabelled)) {
        // glm, in lower case, prints w first; glam prints it last.
        return group.type[0] == 'Q' || group.type.starts_with("DQ") ? quaternionValue(all[3], all[0], all[1], all[2])
                                                                    : quaternionValue(all[0], all[1], all[2], all[3]);
    }
    if (components) {
        const Numbers& n = components->numbers;
        const bool isVector = mentions(group.type, "vec") || components->hasAliases;
        if (n.size() == 4 && components->isLabelled && !isVector) return quaternionValue(n[3], n[0], n[1], n[2]);
        return interpret(Grid{n}, isVector ? "" : name);
    }
    if (group.parts.size() != 1) return ofVectors(group, name);
    // A wrapper such as array(…) or {value = …}; a labelled field of some larger thing has its own name.
    PrintedGroup inner = group.parts[0];
    if (inner.type.empty()) inner.type = group.type;
    return inner.label.empty() || inner.label == "value" ? interpret(inner, name) : std::nullopt;
}

} // namespace vecscope
