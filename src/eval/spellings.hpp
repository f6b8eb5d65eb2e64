#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>

namespace vecscope {

/// Other names for built-ins, each with the name that it stands for. They are written as foldedName() gives them.
constexpr auto functionAliases = std::to_array<std::pair<std::string_view, std::string_view>>({
    // Operators.
    {"·", "dot"},
    {"×", "cross"},
    // glm and GLSL.
    {"determinant", "det"},
    {"mix", "lerp"},
    {"mat3cast", "mat3"},
    {"mat4cast", "mat4"},
    {"quatcast", "quat"},
    {"pow", "^"},
    {"mod", "%"},
    // Books.
    {"ln", "log"},
    {"arcsin", "asin"},
    {"arccos", "acos"},
    {"arctan", "atan"},
    {"tr", "trace"},
    {"adj", "adjugate"},
    {"nul", "null_space"},
    {"ker", "null_space"},
    {"kernel", "null_space"},
    {"col", "column_space"},
    {"Row", "row_space"}, // With this capital only, since row(M, i) is one row.
    {"ref", "echelon"},
    {"dist", "distance"},
    {"mag", "length"},
    {"magnitude", "length"},
    {"unit", "normalize"},
    {"normalise", "normalize"},
    // MATLAB and NumPy.
    {"inv", "inverse"},
    {"norm", "‖…‖"},
    {"eig", "eigen"},
    {"eye", "identity"},
    {"null", "null_space"},
    {"charpoly", "characteristic"},
    {"linsolve", "solve"},
    {"lstsq", "least_squares"},
    {"matrixrank", "rank"},
    {"matrixpower", "^"},
    {"matmul", "*"},
    {"arctan2", "atan2"},
    {"real", "re"},
    {"imag", "im"},
    {"conj", "conjugate"},
    {"deg2rad", "radians"},
    {"rad2deg", "degrees"},
    // GeoGebra.
    {"invert", "inverse"},
    {"unitvector", "normalize"},
    {"reducedrowechelonform", "rref"},
    {"characteristicpolynomial", "characteristic"},
    {"ludecomposition", "lu"},
    {"qrdecomposition", "qr"},
    {"intersectpath", "intersect"},
    {"closestpoint", "closest"},
    {"mirror", "reflect"},
});

/// In lower case and without underscores, so that NullSpace and lookAt find null_space and look_at.
[[nodiscard]] inline std::string foldedName(std::string_view name) {
    std::string folded;
    for (const char c : name) {
        if (c != '_' || folded.empty()) folded += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return folded;
}

} // namespace vecscope
