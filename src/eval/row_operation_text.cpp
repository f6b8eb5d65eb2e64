// A side of an operation is a linear combination of rows, which is read by recursive descent. The arrow says which row
// it replaces.
#include "eval/row_operation_text.hpp"

#include "base/unicode.hpp"
#include "eval/args.hpp"
#include "geometry/numbers/bounded.hpp"
#include "language/lexer.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

constexpr std::string_view usualOperations = "write R2 <- R2 - 3R1, R1 <-> R2 or R2 <- R2/5";

/// In ASCII and in lower case, with no spaces. Words that only join are gone.
std::string inPlainSpelling(std::string_view written) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 22> spellings{{
        {"−", "-"},    {"–", "-"},     {"·", "*"},     {"×", "*"},
        {"÷", "/"},    {"←", "<-"},    {"→", "->"},    {"↔", "<->"},
        {"⇄", "<->"},  {"⟷", "<->"},   {"<=>", "<->"}, {":=", "="},
        {"√", "sqrt"}, {"rows", "r"},  {"row", "r"},   {"interchange", "swap"},
        {"and", "&"},  {"with", "&"},  {"_", ""},      {"\t", " "},
        {"\r", " "},   {"½", "(1/2)"},
    }};
    std::string text(written);
    for (char& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    for (const auto& [from, to] : spellings) replaceAll(text, from, to);
    for (size_t digit = 0; digit < 10; ++digit) replaceAll(text, subscript(digit), std::to_string(digit));
    return text;
}

class OperationReader {
public:
    OperationReader(std::string_view written, size_t rows)
        : written_(written), text_(inPlainSpelling(written)), rows_(rows) {}

    RowOperation read() {
        if (accept("swap")) {
            const size_t first = rowNamedBy(sum());
            if (!accept("&")) accept("<->");
            accept("r");
            return swapOf(first, rowNumber());
        }
        const Combination left = sum();
        const std::optional<size_t> firstRow = firstRow_;
        if (accept("<->")) return swapOf(rowNamedBy(left), rowNamedBy(sum()));
        if (accept("<-") || accept("=")) return replacement(rowNamedBy(left), sum());
        if (accept("+=")) return replacement(rowNamedBy(left), plus(left, sum(), 1));
        if (accept("-=")) return replacement(rowNamedBy(left), plus(left, sum(), -1));
        if (accept("*=")) return replacement(rowNamedBy(left), times(left, sum()));
        if (accept("/=")) return replacement(rowNamedBy(left), over(left, sum()));
        if (!accept("->")) return replacement(targetOfBare(left, firstRow), left);
        // Books write both "R2 − 3R1 → R2" and "R2 → R2 − 3R1".
        const Combination right = sum();
        if (!loneRowOf(right)) return replacement(rowNamedBy(left), right);
        return replacement(rowNamedBy(right), left);
    }

private:
    /// The factor of each row, and last a constant.
    using Combination = HandVector;

    [[noreturn]] void fail(std::string_view fault, std::string_view suggestion = usualOperations) const {
        throw CallError{fmt::format("'{}' {}", shortened(printable(written_), 40), fault), std::string(suggestion)};
    }

    [[nodiscard]] std::string_view rest() {
        at_ = std::min(text_.find_first_not_of(' ', at_), text_.size());
        return std::string_view(text_).substr(at_);
    }

    bool accept(std::string_view expected) {
        if (!rest().starts_with(expected)) return false;
        at_ += expected.size();
        return true;
    }

    /// An operator, and not the start of an arrow or of "+=".
    bool acceptOperator(std::string_view sign) {
        const std::string_view after = rest().substr(std::min<size_t>(rest().size(), 1));
        return !after.starts_with('=') && !after.starts_with('>') && accept(sign);
    }

    [[nodiscard]] Combination constant(const HandNumber& x) const {
        Combination result(rows_ + 1);
        result.back() = x;
        return result;
    }

    [[nodiscard]] static bool isConstant(const Combination& a) {
        return std::all_of(a.begin(), a.end() - 1, [](const HandNumber& x) { return x.isZero(); });
    }

    [[nodiscard]] static Combination plus(Combination a, const Combination& b, int sign) {
        for (size_t i = 0; i < a.size(); ++i) a[i] = a[i] + b[i] * sign;
        return a;
    }

    [[nodiscard]] Combination times(const Combination& a, const Combination& b) const {
        if (!isConstant(a) && !isConstant(b)) fail("multiplies one row by another");
        return isConstant(a) ? scaledBy(b, a.back()) : scaledBy(a, b.back());
    }

    [[nodiscard]] Combination over(const Combination& a, const Combination& b) const {
        if (!isConstant(b)) fail("divides by a row");
        if (b.back().isZero()) fail("divides by 0", "divide by another number");
        return scaledBy(a, 1 / b.back());
    }

    Combination sum() {
        Combination result = term();
        while (true) {
            if (acceptOperator("+")) result = plus(result, term(), 1);
            else if (acceptOperator("-")) result = plus(result, term(), -1);
            else return result;
        }
    }

    /// From the left, so that "1/2 R1" is half of R1.
    Combination term() {
        Combination result = atom();
        while (true) {
            const bool isSideBySide = rest().starts_with('r') || rest().starts_with('(') || rest().starts_with("sqrt");
            if (acceptOperator("/")) result = over(result, atom());
            else if (acceptOperator("*") || (isSideBySide && isConstant(result))) result = times(result, atom());
            else return result;
        }
    }

    Combination atom() {
        constexpr size_t mostAtoms = 60;
        if (++atoms_ > mostAtoms) fail("is too long for one row operation");
        if (accept("+")) return atom();
        if (accept("-")) return scaledBy(atom(), -1);
        if (accept("sqrt")) {
            const Combination radicand = atom();
            if (!isConstant(radicand) || radicand.back().value().real() < 0) fail("has a root that is no real number");
            return constant(sqrt(radicand.back()));
        }
        if (accept("(")) {
            Combination inner = sum();
            if (!accept(")")) fail("has a '(' that is never closed", "add ')'");
            return inner;
        }
        if (!accept("r")) return constant(HandNumber::of(number()));
        Combination row = constant(0);
        const size_t index = rowNumber();
        row[index] = 1;
        firstRow_ = firstRow_.value_or(index);
        return row;
    }

    double number() {
        const std::string_view text = rest();
        size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
        const std::string_view digits = text.substr(0, end);
        if (digits.empty() || digits == "." || std::ranges::count(digits, '.') > 1) fail("is not a row operation");
        if (text.substr(end).starts_with('e')) {
            const size_t power =
                end + (text.substr(end + 1).starts_with('-') || text.substr(end + 1).starts_with('+') ? 2 : 1);
            const size_t after = std::min(text.find_first_not_of("0123456789", power), text.size());
            if (after > power) end = after;
        }
        at_ += end;
        return numberValue(text.substr(0, end));
    }

    size_t rowNumber() {
        const double row = number();
        if (row < 1 || row > static_cast<double>(rows_) || row != std::floor(row))
            fail("names a row that the matrix does not have", fmt::format("its rows are R1 to R{}", rows_));
        return static_cast<size_t>(row) - 1;
    }

    [[nodiscard]] std::optional<size_t> loneRowOf(const Combination& a) const {
        const auto first = std::ranges::find_if_not(a, &HandNumber::isZero);
        const bool isLone = std::ranges::count_if(a, &HandNumber::isZero) + 1 == std::ssize(a) && a.back().isZero() &&
                            first->value() == 1.0;
        return isLone ? std::optional(static_cast<size_t>(first - a.begin())) : std::nullopt;
    }

    [[nodiscard]] size_t rowNamedBy(const Combination& a) const {
        const auto row = loneRowOf(a);
        if (!row) fail("does not say which row it changes");
        return *row;
    }

    /// With no arrow, "R2 − 3R1" and "−3R1 + R2" change the row that stands alone, and "R2 + R1" the first.
    [[nodiscard]] size_t targetOfBare(const Combination& a, std::optional<size_t> firstRow) const {
        if (!firstRow) fail("is not a row operation");
        if (a[*firstRow].value() == 1.0) return *firstRow;
        for (size_t row = 0; row < rows_; ++row) {
            if (a[row].value() == 1.0) return row;
        }
        return *firstRow;
    }

    RowOperation swapOf(size_t a, size_t b) {
        if (!rest().empty()) fail("is not a row operation");
        if (a == b) fail("swaps a row with itself", "name two rows");
        return RowOperation::swap(a, b);
    }

    RowOperation replacement(size_t row, const Combination& a) {
        if (!rest().empty()) fail("is not a row operation");
        if (!a.back().isZero()) fail("adds a number to a row", "add a multiple of another row, as in R2 <- R2 - 3R1");
        if (a[row].isZero()) {
            fail(fmt::format("loses R{}, and so could not be undone", row + 1),
                 fmt::format("keep a multiple of R{} that is not 0, or swap two rows with <->", row + 1));
        }
        RowOperation operation{.row = row, .other = row, .own = a[row]};
        for (size_t other = 0; other < rows_; ++other) {
            if (other == row || a[other].isZero()) continue;
            if (operation.other != row) fail("uses more than two rows", "write it as two operations");
            operation.other = other;
            operation.factor = a[other];
        }
        return operation;
    }

    std::string_view written_;
    std::string text_;
    size_t rows_;
    size_t at_ = 0;
    size_t atoms_ = 0;
    std::optional<size_t> firstRow_;
};

/// "3R1", "(2/3)R1" or "R1", for the size of the factor.
std::string multipleOfRow(const HandNumber& factor, size_t row) {
    const double size = std::abs(factor.value().real());
    if (size == 1) return fmt::format("R{}", row + 1);
    if (!factor.isRational() || factor.exact()->denominator == 1) return fmt::format("{}R{}", size, row + 1);
    return fmt::format("({}/{})R{}", std::abs(factor.exact()->whole), factor.exact()->denominator, row + 1);
}

} // namespace

std::vector<RowOperation> rowOperationsIn(std::string_view text, size_t rows) {
    if (text.size() > longestOperationsText)
        throw CallError{"this text is too long for row operations", "the limit is 10,000 bytes"};
    std::vector<RowOperation> operations;
    while (!text.empty()) {
        const std::string_view one = text.substr(0, text.find_first_of(",;\n"));
        if (!trimmed(one).empty()) operations.push_back(OperationReader(trimmed(one), rows).read());
        text.remove_prefix(std::min(one.size() + 1, text.size()));
    }
    return operations;
}

std::string textOfRowOperation(const RowOperation& operation) {
    if (operation.isSwap) return fmt::format("R{} <-> R{}", operation.row + 1, operation.other + 1);
    std::string text = fmt::format("R{} <- {}{}", operation.row + 1, operation.own.value().real() < 0 ? "-" : "",
                                   multipleOfRow(operation.own, operation.row));
    if (operation.factor.isZero()) return text;
    return fmt::format("{} {} {}", text, operation.factor.value().real() < 0 ? '-' : '+',
                       multipleOfRow(operation.factor, operation.other));
}

} // namespace vecscope
