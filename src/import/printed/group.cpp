#include "import/printed/group.hpp"

#include "base/unicode.hpp"
#include "import/printed/fields.hpp"
#include "import/printed/text.hpp"

namespace vecscope::printed {
namespace {

/// Whether a member with this label is only where a library keeps the numbers of the whole.
bool isStorage(std::string_view label) {
    const std::string key = keyOf(label);
    return label.empty() || label.starts_with('<') ||
           isOneOf(key, {"value",    "values",  "val",    "array", "data",   "storage", "coeffs", "matrix",
                         "elements", "m_elems", "elems_", "numpy", "coords", "columns", "cols",   "rows",
                         "m",        "e",       "v",      "r",     "f32",    "m128_f32"});
}

struct Contents {
    Cells items;
    bool isCut = false; ///< The printer left some out.
};

/// The numbers and groups within a group, if all else in it is only a gap or a member such as "dtype=float32".
std::optional<Contents> contentsOf(const Item& group) {
    Contents contents;
    for (const Item& part : group.parts) {
        if (part.isNumber() || part.isGroup()) {
            const bool isFirst = &part == group.parts.data();
            if (!isFirst && part.touches() && (part.isNumber() || (&part - 1)->isNumber())) return std::nullopt;
            contents.items.push_back(&part);
        } else if (part.is("…")) {
            contents.isCut = true;
        } else if (part.label.empty() || isAxis(keyOf(part.label)) || indexOf(part.label) ||
                   (part.kind == Item::Kind::Heading && !isStorage(part.label))) {
            return std::nullopt;
        }
    }
    return contents.items.empty() ? std::nullopt : std::optional(contents);
}

/// All the numbers within nameless structs and unions. False if there is anything else.
bool collectMembers(const Item& group, Cells& numbers) {
    constexpr size_t mostMembers = 16;
    const auto contents = contentsOf(group);
    if (!contents || contents->isCut) return false;
    return std::ranges::all_of(contents->items, [&](const Item* item) {
        if (item->isGroup()) return isStorage(item->label) && collectMembers(*item, numbers);
        numbers.push_back(item);
        return numbers.size() <= mostMembers;
    });
}

/// NumPy breaks a long vector into lines, and MATLAB's lines are rows. Only the length of a line tells them apart.
MaybeReading readLinesOfNumbers(const Cells& numbers, const Grid& rows, std::string_view bracket, const Clues& clues) {
    constexpr size_t shortestWrapped = 22;
    constexpr size_t usualShortestWrapped = 55;
    constexpr size_t usualLongestWrapped = 75;
    const size_t width = rows[0].back()->endColumn - rows[0][0]->column;
    const bool mayBeWrapped = bracket == "[" && width >= shortestWrapped && !rows[0].back()->afterComma &&
                              rows[1].back()->endColumn <= width + 16 && rows.back().size() <= rows[0].size();
    if (!isRectangular(rows)) {
        const bool isWrapped = mayBeWrapped && isRectangular(Grid(rows.begin(), rows.end() - 1));
        return isWrapped ? MaybeReading(readFlat(numbers, clues)) : std::nullopt;
    }
    if (!mayBeWrapped || isTransform(rows) || rows[1][0]->column > 8) return readGroups(rows, clues, true);
    const bool isLikely = width >= usualShortestWrapped && width <= usualLongestWrapped;
    Reading reading = isLikely ? vectorOf(numbers) : matrixOf(rows);
    reading.doubt(isLikely ? "was read as one long vector, but its lines may be the rows of a matrix"
                           : "was read as a matrix, but may be one long vector that was broken into lines");
    return reading;
}

MaybeReading readNumbers(const Cells& numbers, std::string_view bracket, Clues clues) {
    if (numbers.size() < 2) return std::nullopt;
    const bool hasSemicolons = std::ranges::any_of(numbers, &Item::afterSemicolon);
    // A line that ends in a comma goes on in the next, and so does a row that has brackets of its own.
    const bool goesOn = clues.isPart || std::ranges::any_of(numbers, [](const Item* number) {
                            return number->startsLine() && number->afterComma;
                        });
    const Grid rows = rowsOf(numbers, !goesOn || bracket == drawnBracket);
    if (rows.empty()) return std::nullopt;
    if (bracket == drawnBracket || hasSemicolons) {
        clues.order = Order::Rows;
        if (!isRectangular(rows)) return std::nullopt;
        Reading reading = readGroups(rows, clues, true);
        if (numbers[1]->mayBeCount)
            reading.doubt(
                "was read as a column of two numbers, but in Rust the second says how often the first repeats");
        return reading;
    }
    // NumPy and MATLAB leave out the commas, and do not flatten a matrix unasked.
    if (bracket == "[" && !numbers[1]->afterComma && clues.type == Clues::Type::None && numbers.size() > 4 &&
        !clues.isPart)
        clues.type = Clues::Type::Array;
    return rows.size() == 1 || rows.size() == numbers.size() ? readFlat(numbers, clues)
                                                             : readLinesOfNumbers(numbers, rows, bracket, clues);
}

Reading listOf(const std::vector<Reading>& items) {
    Reading list(ValueKind::List);
    for (const Reading& item : items) list << (&item == items.data() ? "[" : ",\n ") << item;
    list << "]";
    return list;
}

/// Vectors of one length are a matrix or a list of vectors.
Reading readVectors(const std::vector<Reading>& vectors, const Cells& groups, std::string_view bracket, Clues clues) {
    Grid grid;
    for (const Reading& vector : vectors) grid.push_back(vector.written());
    const bool areBare = std::ranges::all_of(vectors, &Reading::isBareRow);
    const bool areTuples = bracket == "[" && groups[0]->text == "(";
    const bool isSaid = clues.type == Clues::Type::Matrix || clues.order != Order::Unknown;
    if (!isSaid && (!areBare || areTuples) && !isTransform(grid) && !isTransform(transposed(grid)))
        return listOf(vectors);
    const Cells later(groups.begin() + 1, groups.end());
    const bool isDrawn = areBare && std::ranges::all_of(later, &Item::startsLine) && !groups[0]->parts[0].startsLine();
    // NumPy and glm's stream operator draw their rows with no commas between them.
    const bool isNumPy = isDrawn && bracket == "[" && std::ranges::none_of(later, &Item::afterComma);
    if (clues.order == Order::Unknown && (isNumPy || later[0]->afterSemicolon)) clues.order = Order::Rows;
    Reading matrix = readGroups(grid, clues, isDrawn);
    for (const Reading& vector : vectors) matrix.adopt(vector);
    return matrix;
}

/// glm's "quat(w, {x, y, z})".
MaybeReading readRealAndVector(const Cells& items) {
    const auto contents = items.size() == 2 && items[0]->isNumber() ? contentsOf(*items[1]) : std::nullopt;
    if (!contents || contents->isCut || contents->items.size() != 3) return std::nullopt;
    const Cells& v = contents->items;
    if (!std::ranges::all_of(v, [](const Item* item) { return item->isNumber() && item->label.empty(); }))
        return std::nullopt;
    return quaternionOf(*items[0], *v[0], *v[1], *v[2]);
}

MaybeReading readNested(const Cells& groups, std::string_view bracket, const Clues& clues) {
    Cells column;
    for (const Item* group : groups) {
        const Item& only = group->parts[0];
        if (group->parts.size() == 1 && only.isNumber() && only.label.empty() && group->type.empty())
            column.push_back(&only);
    }
    if (column.size() == groups.size()) return vectorOf(column);
    Clues inner;
    inner.isPart = true;
    if (clues.type == Clues::Type::Array) inner.order = clues.order;
    std::vector<Reading> parts;
    for (const Item* group : groups) {
        // An array's order holds for its layers, and not for its rows.
        MaybeReading part = readGroup(*group, group->parts[0].isGroup() ? inner : Clues{.isPart = true});
        if (!part) return std::nullopt;
        const bool isAlike =
            parts.empty() || (part->kind == parts[0].kind &&
                              (part->kind == ValueKind::List || part->written().size() == parts[0].written().size()));
        if (!isAlike) return std::nullopt;
        parts.push_back(std::move(*part));
    }
    return parts[0].kind == ValueKind::Vector ? readVectors(parts, groups, bracket, clues) : listOf(parts);
}

MaybeReading readContents(const Item& group, const Contents& contents, Clues clues) {
    const Cells& items = contents.items;
    if (items.size() == 1 && items[0]->isGroup()) {
        // "value" is what glm calls its columns, and only Blender doubles a quaternion's parentheses.
        const Item& inner = items[0]->parts[0];
        const bool holdsStructs = inner.isGroup() && (inner.parts[0].isGroup() || !inner.parts[0].label.empty());
        if (items[0]->label == "value" && items[0]->isAssigned && holdsStructs) clues.order = Order::Columns;
        if (clues.typeName == "Quaternion" && group.text == "(" && items[0]->text == "(")
            clues.realPart = Clues::RealPart::First;
        return isStorage(items[0]->label) ? readGroup(*items[0], clues) : std::nullopt;
    }
    if (Cells members; items[0]->isGroup() && collectMembers(group, members)) {
        MaybeReading whole = readComponents(members, clues);
        if (!whole && items[0]->label.empty()) whole = readFields(members, clues);
        if (whole) return whole;
    }
    bool isSequence = true;
    for (size_t i = 0; i < items.size(); ++i)
        isSequence = isSequence && (items[0]->label.empty() ? items[i]->label.empty() : indexOf(items[i]->label) == i);
    if (!isSequence) return readFields(items, clues);
    if (contents.isCut && items[0]->isNumber()) {
        // What is left of a flat array is no matrix, whatever its length.
        clues.type = Clues::Type::Vector;
        clues.isPart = true;
    }
    return readSequence(items, group.text, clues);
}

/// A library need not store numbers in the order that its constructor takes them in.
void addConstructorOrder(const Item& group, Clues& clues) {
    const Item& first = group.parts[0];
    if (!first.label.empty()) return;
    if (group.isConstructed && holds(group.type, "Eigen::Matrix<") && first.isGroup()) clues.order = Order::Rows;
    if (!holdsAny(group.type, {"Eigen::Quaternion", "glm::qua", "glm::dquat"})) return;
    if (first.isNumber()) clues.realPart = group.isConstructed ? Clues::RealPart::First : Clues::RealPart::Unknown;
    else if (group.isConstructed && first.type.empty()) clues.realPart = Clues::RealPart::Unknown;
}

} // namespace

Grid rowsOf(const Cells& numbers, bool linesAreRows) {
    const bool hasSemicolons = std::ranges::any_of(numbers, &Item::afterSemicolon);
    // As in a table from a German spreadsheet, semicolons may be all that parts the numbers of a line.
    const bool semicolonsPartRows =
        hasSemicolons && !std::all_of(numbers.begin() + 1, numbers.end(),
                                      [](const Item* n) { return n->afterSemicolon || n->startsLine(); });
    Grid rows;
    for (const Item* number : numbers) {
        if (rows.empty() || (semicolonsPartRows && number->afterSemicolon) ||
            (number->startsLine() && (linesAreRows || hasSemicolons)))
            rows.emplace_back();
        Cells& row = rows.back();
        if (row.size() > 1 && number->afterComma != row[1]->afterComma) return {};
        row.push_back(number);
    }
    return rows;
}

MaybeReading readSequence(const Cells& items, std::string_view bracket, const Clues& clues) {
    if (std::ranges::all_of(items, &Item::isNumber)) return readNumbers(items, bracket, clues);
    if (std::ranges::all_of(items, &Item::isGroup)) return readNested(items, bracket, clues);
    return clues.type == Clues::Type::Quaternion ? readRealAndVector(items) : std::nullopt;
}

MaybeReading readGroup(const Item& group, Clues clues) {
    const auto contents = contentsOf(group);
    if (!contents) return std::nullopt;
    const Order saidOrder = clues.order;
    clues.addType(group.type);
    // A struct that is called Matrix shows its storage, which is by columns in nalgebra.
    if (group.text == "{" && !group.parts[0].label.empty() && clues.type == Clues::Type::Array &&
        holds(lastPartOf(group.type), "Matrix")) {
        clues.type = Clues::Type::Matrix;
        clues.order = saidOrder;
    }
    // OpenCV prints "Quat [w, x, y, z]".
    if (group.type == "Quat" && group.text == "[") clues.realPart = Clues::RealPart::Unknown;
    const bool isCall = !group.type.empty() && clues.type == Clues::Type::Unknown &&
                        !isCapital(characterAt(clues.typeName, 0)) && group.text == "(";
    clues.addWords(group.label);
    clues.addWords(group.note);
    addConstructorOrder(group, clues);
    // three.js keeps a matrix's columns in one array.
    if (group.label == "elements" && group.parts[0].isNumber()) clues.order = Order::Columns;
    // A debugger names the type only in the labels of the base classes.
    for (const Item& part : group.parts) {
        if (part.label.starts_with('<')) clues.addType(part.label);
    }
    MaybeReading reading = readContents(group, *contents, clues);
    if (reading && isCall && contents->items[0]->isGroup())
        reading->doubt("was read without the " + onOneLine(group.type) + "(…) round it");
    if (reading && contents->isCut) {
        reading->doubt("is cut short: it holds only what was printed, and nothing for the \"...\"");
        reading->remark = "cut short by the program that printed it";
    }
    return reading;
}

} // namespace vecscope::printed
