#include "import/printed/layout.hpp"

#include "base/unicode.hpp"
#include "import/printed/printed.hpp"
#include "import/printed/text.hpp"
#include "language/lexer.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <cmath>

namespace vecscope::printed {
namespace {

using ClueType = Clues::Type;

double entryOf(const Grid& grid, size_t row, size_t column) { return grid[row][column]->scalar.value; }
glm::dvec3 startOfRow(const Grid& grid, size_t row) {
    return {entryOf(grid, row, 0), entryOf(grid, row, 1), entryOf(grid, row, 2)};
}
bool isFourByFour(const Grid& grid) { return grid.size() == 4 && grid[0].size() == 4; }

bool everyEntry(const Grid& grid, bool (*test)(const Scalar&)) {
    return std::ranges::all_of(grid, [&](const Cells& row) {
        return std::ranges::all_of(row, [&](const Item* cell) { return test(cell->scalar); });
    });
}

/// Whole numbers are more often an exercise than a transform, and have such structures by chance.
bool isAllWhole(const Grid& grid) {
    return everyEntry(grid, [](const Scalar& scalar) { return scalar.value == std::round(scalar.value); });
}

bool endsInUnitRow(const Grid& rows) {
    constexpr double tolerance = 1e-5;
    const size_t last = rows.size() - 1;
    for (size_t i = 0; i <= last; ++i) {
        if (!(std::abs(entryOf(rows, last, i) - (i == last ? 1 : 0)) < tolerance)) return false;
    }
    return true;
}

/// A perspective projection, alone or after a view, takes w and the depth from one unit direction.
bool isPerspective(const Grid& rows) {
    constexpr double tolerance = 1e-3;
    const glm::dvec3 depth = startOfRow(rows, 2);
    const glm::dvec3 forward = startOfRow(rows, 3);
    // The transpose of the inverse of a projection would pass for one that has no far plane and was moved along z.
    const bool mayBeInverse = depth == glm::dvec3(0) && entryOf(rows, 3, 3) != 0 && forward.x == 0 && forward.y == 0;
    return std::abs(glm::length(forward) - 1) < tolerance && glm::length(glm::cross(depth, forward)) < 2 * tolerance &&
           !mayBeInverse && !isAllWhole(rows);
}

/// Whether the upper 3×3 only turns and scales, which that of a triangular factor or an elimination step does not.
bool hasSquareAxes(const Grid& rows) {
    constexpr double tolerance = 0.02;
    const auto hasSquareRows = [](const Grid& grid) {
        for (size_t i = 0; i < 3; ++i) {
            const glm::dvec3 a = startOfRow(grid, i);
            const glm::dvec3 b = startOfRow(grid, (i + 1) % 3);
            if (!(std::abs(glm::dot(a, b)) < tolerance * glm::length(a) * glm::length(b))) return false;
        }
        return true;
    };
    return hasSquareRows(rows) || hasSquareRows(transposed(rows));
}

bool isSymmetric(const Grid& grid) {
    if (grid.size() != grid[0].size()) return false;
    for (size_t i = 0; i < grid.size(); ++i) {
        for (size_t k = 0; k < i; ++k) {
            if (entryOf(grid, i, k) != entryOf(grid, k, i)) return false;
        }
    }
    return true;
}

struct Evidence {
    Order order = Order::Unknown;
    bool settles = false;
    std::string_view structure;
};

/// Which reading makes a transform of the groups, if just one does.
Evidence evidenceOf(const Grid& groups) {
    if (isSymmetric(groups)) return {Order::Rows, true, {}};
    if (!isFourByFour(groups)) return {};
    const Grid flipped = transposed(groups);
    if (isTransform(groups) == isTransform(flipped)) return {};
    const Grid& rows = isTransform(groups) ? groups : flipped;
    const Order order = isTransform(groups) ? Order::Rows : Order::Columns;
    if (!endsInUnitRow(rows)) return {order, true, "a projection"};
    return {order, order == Order::Rows || (hasSquareAxes(rows) && !isAllWhole(rows)), "affine"};
}

Reading matrixBy(Order order, const Grid& groups) {
    return matrixOf(order == Order::Columns ? transposed(groups) : groups);
}
std::string_view wordFor(Order order) { return order == Order::Columns ? "columns" : "rows"; }

Reading guessedMatrix(Order order, const Grid& groups, std::string_view doubt) {
    Reading matrix = matrixBy(order, groups);
    matrix.remark = fmt::format("{}: printed by {}", guessMarker, wordFor(order));
    matrix.doubt(fmt::format("was read by {}, {}", wordFor(order), doubt));
    return matrix;
}

Reading evidentMatrix(const Evidence& evidence, const Grid& groups) {
    Reading matrix = matrixBy(evidence.order, groups);
    if (evidence.order == Order::Columns)
        matrix.remark =
            fmt::format("{}: printed by columns, since only then is it {}", guessMarker, evidence.structure);
    return matrix;
}

/// Whether the length is 1, as far as the printed digits can tell.
bool hasUnitLength(const Cells& cells) {
    double squared = 0;
    size_t decimals = 0;
    for (const Item* cell : cells) {
        squared += cell->scalar.value * cell->scalar.value;
        const std::string& digits = cell->scalar.expression;
        decimals = std::max(decimals, digits.size() - std::min(digits.find('.'), digits.size() - 1) - 1);
    }
    return std::abs(squared - 1) <= std::clamp(2 * std::pow(10.0, -static_cast<double>(decimals)), 1e-4, 0.02);
}

bool namesRotation(const Clues& clues) {
    return clues.name == "q" || holdsAny(clues.name, {"quat", "orient", "attitude"}) ||
           (holds(clues.name, "rot") && !holds(clues.name, "rotated"));
}
bool namesVector(const Clues& clues) {
    return holdsAny(clues.name, {"pos", "point", "dir", "plane", "colo", "clip", "viewport", "eye", "ndc", "origin",
                                 "normal", "vec", "tangent"});
}

Reading readFourNumbers(const Cells& n, const Clues& clues) {
    const bool isSaid = clues.type == ClueType::Quaternion || clues.realPart != Clues::RealPart::Unknown;
    const bool mayBeOne = clues.type != ClueType::Vector && !clues.isPart && hasUnitLength(n);
    if (clues.realPart == Clues::RealPart::First) return quaternionOf(*n[0], *n[1], *n[2], *n[3]);
    if (clues.realPart == Clues::RealPart::Unknown && isOneOf(clues.typeName, {"quat", "dquat"})) {
        Reading quaternion = quaternionOf(*n[0], *n[1], *n[2], *n[3]);
        quaternion.doubt("was read as a quaternion with w first, as in glm, but gl-matrix prints w last");
        return quaternion;
    }
    if (isSaid || (mayBeOne && namesRotation(clues))) {
        Reading quaternion = quaternionOf(*n[3], *n[0], *n[1], *n[2]);
        if (clues.realPart == Clues::RealPart::Last) return quaternion;
        quaternion.remark = fmt::format("{}: a quaternion, printed with w last", guessMarker);
        quaternion.doubt("was read as a quaternion with w last, but some libraries print w first");
        return quaternion;
    }
    Reading vector = vectorOf(n);
    if (mayBeOne && clues.type == ClueType::None && !namesVector(clues) && !isAllWhole({n}) && n[3]->scalar.value != 0)
        vector.doubt("was read as a vector, but has length 1 and may be a quaternion");
    return vector;
}

/// Nine or sixteen numbers with nothing to say that they are a matrix, or in which order.
Reading readFlatSquare(const Cells& cells, const Clues& clues) {
    const Grid groups = chunked(cells, cells.size() == 16 ? 4 : 3);
    const Evidence evidence = evidenceOf(groups);
    const bool isMatrix =
        clues.type == ClueType::Matrix || !evidence.structure.empty() || (isFourByFour(groups) && isTransform(groups));
    if (evidence.settles && isMatrix) return evidentMatrix(evidence, groups);
    if (!isMatrix && clues.type == ClueType::Array && lowercase(clues.typeName) != "matrix") return vectorOf(cells);
    const bool isDrawn = groups[1][0]->startsLine() && !groups[1][1]->startsLine() && groups[2][0]->startsLine() &&
                         clues.type == ClueType::None;
    const bool isAffineByRows = endsInUnitRow(groups) && !endsInUnitRow(transposed(groups));
    const Order likely = isDrawn || isAffineByRows ? Order::Rows : Order::Columns;
    return guessedMatrix(evidence.order != Order::Unknown ? evidence.order : likely, groups,
                         fmt::format("but the text gives only {} numbers in a row", cells.size()));
}

/// The whole numbers among a type's template arguments.
std::vector<size_t> templateNumbers(std::string_view arguments) {
    std::vector<size_t> numbers;
    arguments = arguments.substr(0, arguments.find('>'));
    for (size_t at = arguments.find(','); at != std::string_view::npos; at = arguments.find(',', at + 1)) {
        const std::string_view rest = arguments.substr(at);
        const std::string_view digits = rest.substr(pastAll(rest, 1, " "), 4);
        // A size that is not fixed is -1, and counts as unknown.
        numbers.push_back(isNumeral(characterAt(digits, 0)) && !holdsAny(digits, {"e", "E"})
                              ? static_cast<size_t>(numberValue(digits))
                              : 0);
    }
    return numbers;
}

} // namespace

void Clues::addWords(std::string_view words) {
    std::string letters = lowercase(words);
    std::erase_if(letters, [](char c) { return c < 'a' || c > 'z'; });
    if (holds(letters, "xyzw")) realPart = RealPart::Last;
    if (holds(letters, "wxyz")) realPart = RealPart::First;
    if (holds(letters, "rowmajor") || letters == "rows") order = Order::Rows;
    if (holdsAny(letters, {"columnmajor", "colmajor"}) || isOneOf(letters, {"columns", "cols"})) order = Order::Columns;
}

void Clues::addType(std::string_view word) {
    if (word.empty()) return;
    if (const size_t eigen = word.find("Eigen::Matrix<"); eigen != std::string_view::npos) {
        const std::vector<size_t> numbers = templateNumbers(word.substr(eigen));
        if (type == Type::Quaternion || numbers.size() < 3) return;
        type = numbers[0] == 1 || numbers[1] == 1 ? Type::Vector : Type::Matrix;
        rows = numbers[0];
        order = numbers[2] % 2 == 1 || holds(word, "RowMajor") ? Order::Rows : Order::Columns;
        return;
    }
    if (holds(word, "Eigen::Quaternion")) {
        type = Type::Quaternion;
        realPart = RealPart::Last;
    }
    if (word.starts_with('<')) return;
    const std::string_view bare = lastPartOf(word.starts_with("const ") ? word.substr(6) : word);
    const std::string lower = lowercase(bare);
    if (isOneOf(bare, {"Some", "Ok", "Array", "Object", "list", "tuple", "c", "float", "double"}) ||
        holdsAny(bare, {"32Array", "64Array", "["}) || word.starts_with("std::")) {
        if (type == Type::None) type = Type::List;
        return;
    }
    typeName = bare;
    addWords(bare);
    // Another library may give the same name to a type with another order, as cv::Quat and arma::mat show.
    const std::string_view scope = word.substr(0, static_cast<size_t>(bare.data() - word.data()));
    const bool isForeign = holds(scope, "::") && !holdsAny(scope, {"glm::", "glam::"});
    const size_t mat = bare.find("mat");
    if (holds(lower, "quat") || bare == "qua") {
        // glm has w first, and glam and Godot 3 have it last. Those that say quat or Quaternion disagree.
        type = Type::Quaternion;
        if (holdsAny(scope, {"glm::", "glm."})) realPart = RealPart::First;
        if (!isForeign && isOneOf(bare, {"Quat", "DQuat"})) realPart = RealPart::Last;
    } else if (isOneOf(lower, {"array", "tensor", "matrix"}) || bare.ends_with("eMatrix")) {
        type = Type::Array;
        order = Order::Rows;
    } else if (mat <= 1 && (bare.size() == mat + 3 || isNumeral(bare[mat + 3]))) {
        // GLSL's mat4x3 has four columns of three.
        type = Type::Matrix;
        if (!isForeign) order = Order::Columns;
        rows = isNumeral(bare.back()) ? static_cast<size_t>(bare.back() - '0') : 0;
    } else if (holds(lower, "mat") || holdsAny(lower, {"3x3", "4x4"})) {
        type = Type::Matrix;
    } else {
        const bool isVector = holdsAny(lower, {"vec", "point", "float", "double", "int2", "int3", "color", "euler"});
        type = isVector || (bare.size() == 1 && isCapital(bare[0])) ? Type::Vector : Type::Unknown;
    }
}

bool isTransform(const Grid& rows) { return isFourByFour(rows) && (endsInUnitRow(rows) || isPerspective(rows)); }

Reading readGroups(const Grid& groups, const Clues& clues, bool isDrawn) {
    if (groups.size() == 1 || groups[0].size() == 1) return matrixOf(groups);
    const Evidence evidence = evidenceOf(groups);
    if (clues.order != Order::Unknown) {
        Reading matrix = matrixBy(clues.order, groups);
        if (clues.order == Order::Rows && evidence.order == Order::Columns && evidence.settles)
            matrix.remark = "as printed, for row vectors";
        return matrix;
    }
    if (evidence.order == Order::Columns) {
        if (evidence.settles && !isDrawn) return evidentMatrix(evidence, groups);
        if (!evidence.settles && !hasSquareAxes(groups))
            return isDrawn ? matrixOf(groups) : guessedMatrix(Order::Rows, groups, "but it is affine only by columns");
        if (!evidence.settles && isDrawn) return guessedMatrix(Order::Rows, groups, "but it is affine only by columns");
        return guessedMatrix(Order::Columns, groups, fmt::format("since only then is it {}", evidence.structure));
    }
    // Graphics libraries, which may print columns, have no fractions and no larger oblong matrices.
    const bool isExact = !everyEntry(groups, [](const Scalar& scalar) { return scalar.isLiteral; });
    const bool isTable = groups.size() != groups[0].size() && std::max(groups.size(), groups[0].size()) > 4;
    if (isDrawn || evidence.settles || isExact || isTable) return matrixOf(groups);
    return guessedMatrix(Order::Rows, groups, "but some libraries print columns in this way");
}

Reading readFlat(const Cells& cells, const Clues& clues) {
    const size_t count = cells.size();
    const bool isSquare = count == 9 || count == 16;
    // Godot's files have the rows of the basis, and then the origin.
    if (clues.typeName == "Basis" && count == 9) return matrixOf(chunked(cells, 3));
    if (clues.typeName == "Transform3D" && count == 12) {
        Grid rows = chunked(Cells(cells.begin(), cells.begin() + 9), 3);
        for (size_t i = 0; i < 3; ++i) rows[i].push_back(cells[9 + i]);
        return matrixOf(rows, true);
    }
    const bool isOrdered =
        clues.order != Order::Unknown && clues.type != ClueType::Array && clues.type != ClueType::Vector;
    size_t rows = clues.rows;
    if (rows == 0 && isSquare) rows = count == 9 ? 3 : 4;
    if (isOrdered && rows > 0 && count % rows == 0)
        return matrixBy(clues.order, chunked(cells, clues.order == Order::Rows ? count / rows : rows));
    if (isSquare && clues.type != ClueType::Vector && !clues.isPart) return readFlatSquare(cells, clues);
    Reading reading = count == 4 ? readFourNumbers(cells, clues) : vectorOf(cells);
    const bool isMistyped = clues.type == ClueType::Unknown || clues.type == ClueType::Matrix ||
                            clues.type == ClueType::Quaternion || (count > 4 && lowercase(clues.typeName) == "matrix");
    if (reading.kind == ValueKind::Vector && isMistyped && !clues.typeName.empty())
        reading.doubt(fmt::format("was read as a plain vector of the numbers in {}(…)", onOneLine(clues.typeName)));
    reading.isBareRow = reading.kind == ValueKind::Vector && clues.type == ClueType::None;
    return reading;
}

Reading readFourComponents(const Cells& xyzw, const Clues& clues) {
    Reading vector = vectorOf(xyzw);
    Reading quaternion = quaternionOf(*xyzw[3], *xyzw[0], *xyzw[1], *xyzw[2]);
    if (clues.type == ClueType::Quaternion) return quaternion;
    if (clues.type == ClueType::Vector || clues.isPart) return vector;
    const bool isUnit = hasUnitLength(xyzw);
    if (namesRotation(clues) || xyzw[3]->first < xyzw[0]->first) {
        if (!isUnit) quaternion.doubt("was read as a quaternion, but its length is not 1");
        return quaternion;
    }
    if (!isUnit || namesVector(clues)) return vector;
    // A unit direction and the origin have length 1 in homogeneous coordinates too.
    if (xyzw[3]->scalar.value == 0) {
        vector.doubt("was read as a vector, but has length 1 and may be a quaternion");
        return vector;
    }
    if (xyzw[3]->scalar.value == 1) quaternion.doubt("was read as a quaternion, but may be a point with w = 1");
    return quaternion;
}

} // namespace vecscope::printed
