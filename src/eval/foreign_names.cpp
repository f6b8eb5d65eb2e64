#include "eval/foreign_names.hpp"

#include "base/unicode.hpp"

#include <algorithm>
#include <array>

namespace vecscope {
namespace {

struct Spelling {
    std::string_view foreign;
    std::string_view own;
};

/// In lower case.
constexpr auto functionSpellings = std::to_array<Spelling>({
    {"inv", "inverse(M)"},
    {"invert", "inverse(M)"},
    {"norm", "length(v)"},
    {"mag", "length(v)"},
    {"magnitude", "length(v)"},
    {"len", "count(list), or length(v) for a vector"},
    {"unit", "normalize(v)"},
    {"unitvector", "normalize(v)"},
    {"eig", "eigen(M)"},
    {"eigvals", "eigen(M).values"},
    {"eigenvalues", "eigen(M).values"},
    {"eigenvectors", "eigen(M).vectors"},
    {"eye", "identity(n)"},
    {"tr", "trace(M)"},
    {"null", "null_space(M)"},
    {"kernel", "null_space(M)"},
    {"ker", "null_space(M)"},
    {"orth", "gram_schmidt(M)"},
    {"matrix_rank", "rank(M)"},
    {"matrixrank", "rank(M)"},
    {"reducedrowechelonform", "rref(M)"},
    {"lstsq", "least_squares(A, b)"},
    {"linsolve", "solve(A, b)"},
    {"matmul", "A * B"},
    {"proj", "project(a, onto)"},
    {"dist", "distance(a, b)"},
    {"midpoint", "(a + b) / 2"},
    {"vector", "(x, y, z), or B - A between two points"},
    {"ln", "log(x)"},
    {"log10", "log(x) / log(10)"},
    {"log2", "log(x) / log(2)"},
    {"arcsin", "asin(x)"},
    {"arccos", "acos(x)"},
    {"arctan", "atan(x)"},
    {"arctan2", "atan2(y, x)"},
    {"real", "re(z)"},
    {"imag", "im(z)"},
    {"conj", "conjugate(z)"},
});

constexpr auto valueSpellings = std::to_array<Spelling>({
    {"T", "transpose(M) for the transpose"},
    {"I", "identity(n) for the identity"},
    {"e", "exp(1) for Euler's number"},
    {"i", "complex(0, 1) for the imaginary unit"},
});

} // namespace

std::optional<std::string> hintForForeignName(std::string_view name, bool isCall) {
    if (isCall) {
        const auto found = std::ranges::find(functionSpellings, lowercase(name), &Spelling::foreign);
        return found != functionSpellings.end() ? std::optional("write " + std::string(found->own)) : std::nullopt;
    }
    const std::string define = "define it with " + std::string(name) + " = …, or ";
    if (name == "f" || name == "F" || name == "u" || name == "U")
        return define + "drop it if it is C's suffix to a number";
    const auto found = std::ranges::find(valueSpellings, name, &Spelling::foreign);
    return found != valueSpellings.end() ? std::optional(define + "write " + std::string(found->own)) : std::nullopt;
}

} // namespace vecscope
