#include "import/printed/fields.hpp"

#include "base/unicode.hpp"
#include "import/printed/group.hpp"
#include "import/printed/text.hpp"
#include "language/lexer.hpp"

#include <array>
#include <utility>

namespace vecscope::printed {
namespace {

/// The keys of the fields, with a space between them.
std::string keysOf(const Cells& fields) {
    std::string keys;
    for (const Item* field : fields) keys += (keys.empty() ? "" : " ") + keyOf(field->label);
    return keys;
}

bool areNumbers(const Cells& items) { return std::ranges::all_of(items, &Item::isNumber); }

/// Which of x, y, z and w one of glm's other names stands for.
size_t aliasedAxis(std::string_view key) {
    const size_t at = key.size() == 1 ? std::string_view("rgbastpq").find(key) : std::string_view::npos;
    return at == std::string_view::npos ? at : at % 4;
}

struct CellPlace {
    size_t row = 0;
    size_t column = 0;
};

/// Of "m12", "_12", "e12", "[1,2]" and "m[1][2]".
std::optional<CellPlace> placeOf(std::string_view label) {
    std::string key = keyOf(label);
    const bool isIndexed = holds(key, ",") || holds(key, "][");
    std::erase_if(key, [](char c) { return holds("[],", {&c, 1}); });
    if (key.size() < 2 || (key.size() != lengthOfMatch(key, {"m##", "e##", "a##", "##"}))) return std::nullopt;
    if (!isIndexed && indexOf(label)) return std::nullopt;
    return CellPlace{static_cast<size_t>(key.end()[-2] - '0'), static_cast<size_t>(key.back() - '0')};
}

MaybeReading matrixOfCells(const Cells& fields) {
    std::array<std::array<const Item*, 10>, 10> table{};
    CellPlace low{9, 9};
    CellPlace high;
    for (const Item* field : fields) {
        const auto place = placeOf(field->label);
        if (!place || !field->isNumber() || table.at(place->row).at(place->column) != nullptr) return std::nullopt;
        table.at(place->row).at(place->column) = field;
        low = {std::min(low.row, place->row), std::min(low.column, place->column)};
        high = {std::max(high.row, place->row), std::max(high.column, place->column)};
    }
    if (low.row > 1 || low.column != low.row || high.row == low.row || high.column == low.column ||
        (high.row - low.row + 1) * (high.column - low.column + 1) != fields.size())
        return std::nullopt;
    Grid rows;
    for (size_t row = low.row; row <= high.row; ++row)
        rows.emplace_back(table.at(row).begin() + low.column, table.at(row).begin() + high.column + 1);
    // Those that count from 1 are for row vectors. Of those that count from 0, some put the column first.
    Clues clues;
    if (low.row == 1) clues.order = Order::Rows;
    return readGroups(rows, clues, true);
}

/// Each of the fields as a vector, if they are vectors of one length.
std::vector<Reading> vectorsOf(const Cells& fields) {
    std::vector<Reading> vectors;
    Clues clues;
    clues.isPart = true;
    for (const Item* field : fields) {
        MaybeReading vector = field->isGroup() ? readGroup(*field, clues) : std::nullopt;
        if (!vector || vector->kind != ValueKind::Vector ||
            (!vectors.empty() && vector->written().size() != vectors[0].written().size()))
            return {};
        vectors.push_back(std::move(*vector));
    }
    return vectors;
}

bool isRowKey(std::string_view key) { return !key.empty() && key.size() == lengthOfMatch(key, {"row~#", "r#"}); }
bool isColumnKey(std::string_view key) {
    return !key.empty() && key.size() == lengthOfMatch(key, {"col~#", "column~#", "c#"});
}

/// "row 1" to "row 4", and the "col 1" to "col 4" that may repeat them; or a matrix's axes, which are its columns.
MaybeReading matrixOfVectors(const Cells& fields, const std::string& keys) {
    const std::vector<Reading> vectors = vectorsOf(fields);
    if (vectors.empty()) return std::nullopt;
    const size_t length = vectors[0].written().size();
    const bool isAffinePart = isOneOf(keys, {"x y o", "x y z o"}) && vectors.size() == length + 1;
    const bool areAxes = isAffinePart ||
                         isOneOf(keys, {"x_axis y_axis", "x_axis y_axis z_axis", "x_axis y_axis z_axis w_axis"}) ||
                         (isOneOf(keys, {"x y z", "x y z w"}) && vectors.size() == length && fields[0]->text != "[");
    Grid rows;
    Grid columns;
    const char firstNumber = fields[0]->label.back();
    for (size_t i = 0; i < fields.size(); ++i) {
        const std::string key = keyOf(fields[i]->label);
        Grid& grid = isRowKey(key) ? rows : columns;
        const bool isNext = firstNumber <= '1' && key.back() - firstNumber == static_cast<int>(grid.size());
        if (!areAxes && (!isNext || (!isRowKey(key) && !isColumnKey(key)))) return std::nullopt;
        grid.push_back(vectors[i].written());
    }
    Reading matrix = matrixOf(rows.empty() ? transposed(columns) : rows, isAffinePart);
    for (size_t k = 0; k < columns.size() && !rows.empty(); ++k) {
        for (size_t i = 0; i < length; ++i) {
            if (i >= rows.size() || k >= length || !matrix.addRepeat(*columns[k][i], *rows[i][k])) return std::nullopt;
        }
    }
    for (const Reading& vector : vectors) matrix.adopt(vector);
    return matrix;
}

/// OpenCV's and ROS's files: "rows: 3, cols: 3, data: […]".
MaybeReading matrixWithSizes(const Cells& fields) {
    const std::vector<Reading> data = vectorsOf({fields[2]});
    const double columns = fields[1]->scalar.value;
    if (data.empty() || !(columns >= 1 && columns <= static_cast<double>(data[0].written().size())))
        return std::nullopt;
    const Grid rows = chunked(data[0].written(), static_cast<size_t>(columns));
    if (!isRectangular(rows)) return std::nullopt;
    Reading matrix = matrixOf(rows);
    matrix.adopt(data[0]);
    const bool fits = matrix.addSize(*fields[0], rows.size()) && matrix.addSize(*fields[1], rows[0].size());
    return fits ? MaybeReading(matrix) : std::nullopt;
}

struct ShapeForm {
    std::string_view keys;
    ValueKind kind;
    std::string_view pattern; ///< Each capital stands for a field, with A for the first.
    bool needsBrackets;       ///< Side by side in a log, values with these names need not belong together.
};

constexpr std::array<ShapeForm, 22> shapeForms{{
    {"origin direction", ValueKind::Ray, "ray(A, B)", false},
    {"origin dir", ValueKind::Ray, "ray(A, B)", false},
    {"orig dir", ValueKind::Ray, "ray(A, B)", false},
    {"o d", ValueKind::Ray, "ray(A, B)", true},
    {"min max", ValueKind::Box, "aabb(A, B)", false},
    {"mins maxs", ValueKind::Box, "aabb(A, B)", true},
    {"pmin pmax", ValueKind::Box, "aabb(A, B)", true},
    {"lo hi", ValueKind::Box, "aabb(A, B)", true},
    {"low high", ValueKind::Box, "aabb(A, B)", true},
    {"lower upper", ValueKind::Box, "aabb(A, B)", true},
    {"center extents", ValueKind::Box, "aabb(A - B, A + B)", false},
    {"center half_extents", ValueKind::Box, "aabb(A - B, A + B)", true},
    {"center half_size", ValueKind::Box, "aabb(A - B, A + B)", true},
    {"p s", ValueKind::Box, "aabb(A, A + B)", true},
    {"center radius", ValueKind::Shape, "sphere(A, B)", true},
    {"centre radius", ValueKind::Shape, "sphere(A, B)", true},
    {"start end", ValueKind::Shape, "segment(A, B)", true},
    {"point normal", ValueKind::Shape, "plane(A, B)", true},
    {"a b c", ValueKind::Shape, "triangle(A, B, C)", true},
    {"v0 v1 v2", ValueKind::Shape, "triangle(A, B, C)", true},
    {"v1 v2 v3", ValueKind::Shape, "triangle(A, B, C)", true},
    {"p0 p1 p2", ValueKind::Shape, "triangle(A, B, C)", true},
}};

const ShapeForm* formWith(std::string_view keys) {
    const auto form = std::ranges::find(shapeForms, keys, &ShapeForm::keys);
    return form != shapeForms.end() ? &*form : nullptr;
}

MaybeReading shapeOf(const ShapeForm& form, const Cells& fields, const Clues& clues) {
    const bool hasRadius = form.keys.ends_with("radius");
    const std::vector<Reading> vectors = vectorsOf(hasRadius ? Cells{fields[0]} : fields);
    if (vectors.empty() || vectors[0].written().size() > 3 || (hasRadius && !fields[1]->isNumber()))
        return std::nullopt;
    // Engines mark an empty ball by a negative radius, which no shape has.
    if (hasRadius && fields[1]->scalar.value < 0) return std::nullopt;
    // A hit has a point and a normal too, and many things have a p and an s.
    if (form.keys == "point normal" && !holds(clues.name + lowercase(clues.typeName), "plane")) return std::nullopt;
    if (form.keys == "p s" && fields[0]->label != "P") return std::nullopt;
    Reading shape(form.kind);
    const bool isCircle = hasRadius && vectors[0].written().size() == 2;
    for (const char c : isCircle ? "circle(A, B)" : form.pattern) {
        const auto index = static_cast<size_t>(c - 'A');
        if (!isCapital(c)) shape << std::string_view(&c, 1);
        else if (index < vectors.size()) shape << vectors[index];
        else shape << *fields[index];
    }
    for (size_t i = 0; form.kind == ValueKind::Box && i < vectors[0].written().size(); ++i) {
        const double least = form.pattern == "aabb(A, B)" ? vectors[0].written()[i]->scalar.value : 0;
        if (vectors[1].written()[i]->scalar.value < least)
            shape.doubt("has a min that is greater than its max, so your program may take it as empty; here the two "
                        "are put in order");
    }
    return shape;
}

/// The kinds of field that come in runs. Aliases count as axes.
enum class Family { None, Axis, Cell, Index, Line, Rotator, Size };

Family familyOf(const Item& item, Family run) {
    const std::string key = keyOf(item.label);
    if (key.empty()) return Family::None;
    if (indexOf(item.label) && (item.isNumber() || item.isGroup())) return Family::Index;
    if (isOneOf(key, {"rows", "cols", "dt", "data"})) return Family::Size;
    if (item.isGroup()) return (isRowKey(key) || isColumnKey(key)) && key.size() > 2 ? Family::Line : Family::None;
    if (!item.isNumber()) return Family::None;
    if (run == Family::Rotator ? key == "y" || key == "r" : run == Family::None && item.label == "P")
        return Family::Rotator;
    if (isAxis(key) || (run == Family::Axis && (aliasedAxis(key) < 4 || isOneOf(key, {"width", "height", "h"}))))
        return Family::Axis;
    return placeOf(item.label) ? Family::Cell : Family::None;
}

} // namespace

std::string keyOf(std::string_view label) {
    label = lastPartOf(label);
    if (label.starts_with("m_")) label.remove_prefix(2);
    return lowercase(label.substr(pastAll(label, 0, "_")));
}

std::optional<size_t> indexOf(std::string_view label) {
    constexpr size_t mostDigits = 9;
    if (label.starts_with('[')) label = label.substr(1, label.size() - 2);
    return isWhole(label) && label.size() <= mostDigits ? std::optional(static_cast<size_t>(numberValue(label)))
                                                        : std::nullopt;
}

bool isAxis(std::string_view key) { return isOneOf(key, {"x", "y", "z", "w"}); }

MaybeReading readComponents(const Cells& numbers, Clues clues) {
    Cells components(4);
    Cells others;
    for (const Item* number : numbers) {
        const std::string key = keyOf(number->label);
        if (!isAxis(key)) others.push_back(number);
        else if (std::exchange(components[std::string_view("xyzw").find(key)], number) != nullptr) return std::nullopt;
    }
    while (!components.empty() && components.back() == nullptr) components.pop_back();
    if (components.size() < 2 || std::ranges::count(components, nullptr) > 0) return std::nullopt;
    if (!others.empty() && !others[0]->label.empty()) clues.type = Clues::Type::Vector;
    Reading reading = components.size() == 4 ? readFourComponents(components, clues) : vectorOf(components);
    size_t unlabelled = 0;
    for (const Item* other : others) {
        const size_t axis = other->label.empty() ? unlabelled++ : aliasedAxis(keyOf(other->label));
        if (axis >= components.size() || !reading.addRepeat(*other, *components[axis])) return std::nullopt;
    }
    return reading;
}

MaybeReading readFields(const Cells& fields, const Clues& clues) {
    constexpr size_t mostFields = 100;
    if (fields.size() < 2 || fields.size() > mostFields) return std::nullopt;
    const std::string keys = keysOf(fields);
    if (areNumbers(fields)) {
        if (isOneOf(keys, {"x y width height", "x y w h", "r g b", "r g b a"})) return vectorOf(fields);
        if (keys == "p y r") {
            Reading angles = vectorOf(fields);
            angles.remark = "pitch, yaw and roll, in degrees";
            return angles;
        }
        if (MaybeReading components = readComponents(fields, clues)) return components;
        return matrixOfCells(fields);
    }
    if (keys == "rows cols data") return matrixWithSizes(fields);
    if (const ShapeForm* form = formWith(keys)) return shapeOf(*form, fields, clues);
    if (const Cells swapped{fields[1], fields[0]}; fields.size() == 2) {
        if (const ShapeForm* form = formWith(keysOf(swapped))) return shapeOf(*form, swapped, clues);
    }
    return matrixOfVectors(fields, keys);
}

size_t lengthOfFieldRun(std::span<const Item> items, bool isInBrackets) {
    const Item& first = items[0];
    const Family family = familyOf(first, Family::None);
    if (family == Family::None) {
        // Such a pair may have further fields, except for a centre, whose box may be turned.
        if (items.size() < 2 || !first.isGroup() || (items[1].startsLine() && !isInBrackets)) return 0;
        const ShapeForm* form = formWith(keysOf({&first, &items[1]}));
        return form != nullptr && !form->needsBrackets && !(isInBrackets && form->keys.starts_with("center")) ? 2 : 0;
    }
    const auto ownerOf = [](const Item& item) { return item.label.substr(0, item.label.find_last_of('.') + 1); };
    std::vector<std::string> seen{keyOf(first.label)};
    size_t length = 1;
    for (; length < items.size() && familyOf(items[length], family) == family; ++length) {
        const Item& item = items[length];
        if (family == Family::Index) {
            if (indexOf(first.label) != 0 || indexOf(item.label) != length) break;
            continue;
        }
        const std::string key = keyOf(item.label);
        if (ownerOf(item) != ownerOf(first) || std::ranges::count(seen, key) > 0) break;
        // An alias repeats the number before it. "t = 2" after a point does not.
        if (family == Family::Axis && aliasedAxis(key) < 4 &&
            (item.scalar.expression != items[length - 1].scalar.expression ||
             std::ranges::count(seen, std::string(1, "xyzw"[aliasedAxis(key)])) == 0))
            break;
        seen.push_back(key);
    }
    return length;
}

} // namespace vecscope::printed
