// Turns recorded steps into lines such as "t = h / (d · n) = 3 / (−1) = −3". Each step that has a value defines a
// symbol. A later formula is then written twice, once with the names of the symbols that it refers to and once with
// their numbers, and any side that repeats the one before it is dropped.
#include "eval/working/step_writer.hpp"

#include "eval/working/typed_exactly.hpp"
#include "eval/working/user_names.hpp"
#include "notation/flat_text.hpp"
#include "notation/tex.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cassert>
#include <map>

namespace vecscope {
namespace {

constexpr int largestWorkedDenominator = 99'999;
constexpr size_t mostShownNumbers = 64;

/// Whether it is linear algebra on whole numbers or on fractions such as 1/3, which one would not do in decimals.
bool worksInFractions(std::span<const Step> steps) {
    constexpr size_t openingSteps = 4;
    const auto isAlgebra = [](const Step& step) {
        return step.value.kind == Quantity::Kind::Matrix || step.suitsFractions;
    };
    if (std::ranges::none_of(steps.first(std::min(steps.size(), openingSteps)), isAlgebra)) return false;
    // Row operations are all in fractions or all in decimals.
    const auto fitsFractions = [](const Step& step) {
        const bool isOfRowOperation = step.kind == Step::Kind::Aside || step.value.kind == Quantity::Kind::Matrix;
        return !isOfRowOperation || std::ranges::all_of(step.value.numbers, [](double x) {
            return denominatorOf(x, largestWorkedDenominator) > 0;
        });
    };
    if (!std::ranges::all_of(steps, fitsFractions)) return false;
    std::vector<double> inputs;
    for (const Step& step : steps) {
        if ((step.argument >= 0 || &step == steps.data()) && step.value.numbers.size() <= mostShownNumbers)
            inputs.insert(inputs.end(), step.value.numbers.begin(), step.value.numbers.end());
    }
    return std::ranges::all_of(inputs, [](double x) { return x == std::floor(x); }) ||
           fittedTo(inputs, {}).largestDenominator > 1;
}

/// Whether fractions and roots can write every step, and short decimals cannot.
bool worksInClosedForms(std::span<const Step> steps) {
    const auto isWritable = [](const Step& step) {
        if (step.value.kind == Quantity::Kind::Angle) return true;
        // A third makes the question one of whether all the others have closed forms.
        std::vector<double> numbers = step.value.numbers;
        numbers.push_back(1.0 / 3);
        return numbers.size() <= mostShownNumbers && needsClosedForms(numbers);
    };
    return std::ranges::all_of(steps, isWritable) && std::ranges::any_of(steps, [](const Step& step) {
               return !step.isProse && needsClosedForms(step.value.numbers);
           });
}

/// "8 / √230" and "8/√230" say the same.
bool readAlike(std::string a, std::string b) {
    std::erase(a, ' ');
    std::erase(b, ' ');
    return a == b;
}

/// The argument with this index, if it is written as just a name.
const Expr* bareName(const std::vector<const Expr*>& arguments, int index) {
    if (index < 0 || static_cast<size_t>(index) >= arguments.size()) return nullptr;
    const Expr* expr = arguments[static_cast<size_t>(index)];
    return expr != nullptr && expr->kind == Expr::Kind::Name ? expr : nullptr;
}

/// Aᵀ and A⁻¹ are called so. Any other operand keeps the algorithm's name for it, with a subscript if the scene or the
/// call has that name for something else.
Written nameOfComputedOperand(const std::vector<const Expr*>& arguments, int index, Written usual, bool isInScene) {
    const Expr* expr = index >= 0 && static_cast<size_t>(index) < arguments.size() ? arguments[index] : nullptr;
    if (expr != nullptr && expr->kind == Expr::Kind::Call && !expr->children.empty() &&
        expr->children[0].kind == Expr::Kind::Name) {
        const std::string& base = expr->children[0].text;
        if (expr->text == "ᵀ") return {base + "ᵀ", fmt::format("{{{}}}^{{T}}", texName(base))};
        if (expr->text == "^" && expr->children[1].number == -1)
            return {base + "⁻¹", fmt::format("{{{}}}^{{−1}}", texName(base))};
    }
    const auto hasThatName = [&](const Expr* other) {
        return other != nullptr && other->kind == Expr::Kind::Name && other->text == usual.plain;
    };
    return isInScene || std::ranges::any_of(arguments, hasThatName) ? usual += {"₀", "_{0}"} : usual;
}

/// "x" for a short vector's first component, "5" for a long one's fifth, and "12" for a matrix's second entry.
std::string subscriptOfComponent(const Quantity& value, size_t index) {
    if (value.kind == Quantity::Kind::Matrix)
        return fmt::format("{}{}", index / value.columns + 1, index % value.columns + 1);
    const std::string_view letters = value.kind == Quantity::Kind::Quaternion ? "wxyz" : "xyzw";
    return value.numbers.size() <= letters.size() ? std::string(1, letters[index]) : std::to_string(index + 1);
}

class StepWriter {
public:
    StepWriter(const Evaluation& evaluation, const RecordedCall& call, const ColorOfLine& colorOf, int digits)
        : evaluation_(evaluation), call_(call), colorOf_(colorOf),
          userNames_(evaluation, call), notation_{evaluation.options.mode, digits} {
        notation_.largestDenominator = worksInFractions(call.steps) ? largestWorkedDenominator : 0;
        notation_.exact = isTypedExactly(evaluation, *call.line) && worksInClosedForms(call.steps);
    }

    /// None for a step that is not shown.
    std::optional<WorkingLine> lineFor(const Step& step) {
        switch (step.kind) {
        case Step::Kind::Test: return testLine(step);
        case Step::Kind::Remark: return remarkLine(step);
        case Step::Kind::Statement: return WorkingLine{.text = withNames(step.formula), .marks = step.marks};
        case Step::Kind::Aside: define(step); return std::nullopt;
        case Step::Kind::Operand:
        case Step::Kind::Given:
        case Step::Kind::Let: break;
        }
        return define(step);
    }

private:
    struct Symbol {
        Written name;
        Quantity value;
        std::string color; ///< Empty for none.
    };

    /// What "{name}" or "{name.1}" stands for.
    struct Placeholder {
        const Symbol& symbol;
        std::optional<size_t> component;
    };

    enum class Layout { Row, Column };

    /// What follows the colon of "name:value" or "name:term"; empty for any other key.
    [[nodiscard]] static std::string_view formOf(std::string_view key) {
        return key.ends_with(":value") || key.ends_with(":term") ? key.substr(key.rfind(':') + 1) : "";
    }

    [[nodiscard]] Placeholder lookUp(std::string_view key) const {
        key = key.substr(0, formOf(key).empty() ? key.size() : key.rfind(':'));
        const size_t dot = key.rfind('.');
        const bool hasIndex =
            dot != std::string_view::npos && key.find_first_not_of("0123456789", dot + 1) == std::string_view::npos;
        const auto found = symbols_.find(hasIndex ? key.substr(0, dot) : key);
        if (found == symbols_.end())
            throw std::logic_error(fmt::format("a step refers to '{}', which no step has set", key));
        return {found->second,
                hasIndex ? std::optional<size_t>(std::stoul(std::string(key.substr(dot + 1)))) : std::nullopt};
    }

    [[nodiscard]] Written writtenValue(const Quantity& value, bool isOperand, Layout layout) const {
        if (value.numbers.size() > mostShownNumbers) return verbatim("…");
        if (value.kind == Quantity::Kind::Number || value.kind == Quantity::Kind::Angle)
            return writeNumeral(numeralOf(value.numbers[0], notation_), isOperand);
        if (value.kind == Quantity::Kind::Line)
            return writeParametric(value.numbers, value.numbers.size() / 2, notation_);
        if (value.kind == Quantity::Kind::Equation) {
            const std::vector<double>& n = value.numbers;
            const auto subject = n[4] < 0 ? std::nullopt : std::optional(static_cast<std::uint8_t>(n[4]));
            return writeEquation({{n[0], n[1], n[2]}, n[3], subject}, notation_);
        }
        const std::vector<std::string> cells = texNumbers(value.numbers, notation_);
        if (value.kind == Quantity::Kind::Matrix) {
            Matrix matrix(cells.size() / value.columns, value.columns);
            matrix.entries = value.numbers;
            matrix.columnsBeforeBar = value.columnsBeforeBar;
            return {formatValue(share(matrix), notation_),
                    texBracketedMatrix(cells, value.columns, value.columnsBeforeBar, value.pivots)};
        }
        const bool isRow = layout == Layout::Row || value.kind == Quantity::Kind::Quaternion;
        return {fmt::format("({})", fmt::join(formatNumbers(value.numbers, notation_), ", ")),
                isRow ? fmt::format("({})", fmt::join(cells, ", ")) : texMatrix(cells, 1, "pmatrix")};
    }

    [[nodiscard]] static Written nameOf(const Placeholder& placeholder, bool isOperand) {
        const Written& name = placeholder.symbol.name;
        if (!placeholder.component) {
            // Only the plain text of "h / (d · n)" needs the brackets: the TeX has a fraction there.
            return isOperand && name.isDotProduct ? Written{"(" + name.plain + ")", name.tex} : name;
        }
        const Quantity& value = placeholder.symbol.value;
        const std::string subscript = subscriptOfComponent(value, *placeholder.component);
        return {fmt::format("{}{}{}", name.plain, value.kind == Quantity::Kind::Matrix ? "" : ".", subscript),
                fmt::format("{{{}}}_{{{}}}", name.tex, subscript)};
    }

    [[nodiscard]] Written valueOf(const Placeholder& placeholder, bool isOperand) const {
        const Quantity& value = placeholder.symbol.value;
        if (!placeholder.component && value.kind != Quantity::Kind::Number)
            return writtenValue(value, isOperand, Layout::Column);
        const Numeral numeral = numeralsOf(value.numbers, notation_).at(placeholder.component.value_or(0));
        return writeNumeral(numeral, isOperand || (numeral.root && numeral.root->isSum()));
    }

    [[nodiscard]] Written withNames(std::string_view formula, Layout layout = Layout::Row) const {
        const auto fill = [&](std::string_view key, bool isOperand) {
            const Placeholder placeholder = lookUp(key);
            return inColor(formOf(key).empty() ? nameOf(placeholder, isOperand)
                                               : valueOf(placeholder, isOperand && formOf(key) != "term"),
                           placeholder.symbol.color);
        };
        return writeFormula(formula, fill, layout == Layout::Column);
    }

    [[nodiscard]] Written withNumbers(std::string_view formula, Layout layout = Layout::Row) const {
        const auto fill = [&](std::string_view key, bool isOperand) {
            const Placeholder placeholder = lookUp(key);
            return inColor(valueOf(placeholder, isOperand && formOf(key) != "term"), placeholder.symbol.color);
        };
        return writeFormula(formula, fill, layout == Layout::Column);
    }

    /// An argument that is written as a name keeps that name, and takes the colour of the line that defines it.
    Symbol symbolFor(const Step& step, std::string_view shownName) {
        const std::string name = userNames_.nameFor(step, shownName);
        Symbol symbol{.name = {name, texName(name)}, .value = step.value};
        if (step.nameIsFormula || shownName.find('{') != std::string_view::npos) symbol.name = withNames(shownName);
        if (const Expr* written = bareName(call_.arguments, step.argument);
            written != nullptr && step.kind == Step::Kind::Operand)
            symbol.name = {written->text, texName(written->text)};
        else if (step.kind == Step::Kind::Operand)
            symbol.name = nameOfComputedOperand(call_.arguments, step.argument, symbol.name,
                                                evaluation_.valueLines.contains(symbol.name.plain));

        // Within a function, a name may be a parameter.
        const Expr* owner = bareName(call_.owners, step.argument);
        if (owner == nullptr || !colorOf_ || call_.line->statement->kind == Statement::Kind::Function) return symbol;
        const auto line = evaluation_.valueLines.find(owner->text);
        if (line != evaluation_.valueLines.end()) symbol.color = colorOf_(line->second);
        return symbol;
    }

    /// The name, the formula, the formula with its numbers and the value, joined by "=".
    [[nodiscard]] Written equationFor(const Step& step, const Symbol& symbol) const {
        const bool hasArithmetic = !step.formula.empty() && !step.isProse;
        const Layout layout = step.value.kind == Quantity::Kind::Vector ? Layout::Column : Layout::Row;
        std::vector<Written> sides{inColor(symbol.name, symbol.color)};
        if (!step.formula.empty()) sides.push_back(withNames(step.formula, layout));
        if (hasArithmetic) sides.push_back(withNumbers(step.formula, layout));
        sides.push_back(inColor(writtenValue(step.value, false, hasArithmetic ? layout : Layout::Row), symbol.color));
        if (step.value.kind == Quantity::Kind::Angle)
            sides.push_back(verbatim(formatDegrees(step.value.numbers[0], notation_)));

        Written equation = sides[0];
        if (step.value.kind == Quantity::Kind::Equation || step.value.kind == Quantity::Kind::Line)
            return (equation += {": ", "\\text{:}\\;\\; "}) += sides.back();
        for (size_t i = 1; i < sides.size(); ++i) {
            if (!readAlike(sides[i].plain, sides[i - 1].plain)) (equation += verbatim(" = ")) += sides[i];
        }
        const bool isResult = step.kind == Step::Kind::Let && step.value.kind == Quantity::Kind::Number;
        if (isResult && notation_.exact && needsClosedForms(step.value.numbers))
            (equation += verbatim(" ≈ ")) += writeNumber(step.value.numbers[0], {.digits = notation_.digits});
        return equation;
    }

    /// Keeps the step's symbol for later formulas. Gives no line for a step that only renames what is already there.
    std::optional<WorkingLine> define(const Step& step) {
        const size_t split = step.name.find('=');
        const std::string_view shownName =
            std::string_view(step.name).substr(split == std::string::npos ? 0 : split + 1);
        Symbol symbol = symbolFor(step, shownName);
        const WorkingLine line{.kind = step.kind == Step::Kind::Let ? WorkingLine::Kind::Let : WorkingLine::Kind::Given,
                               .text = equationFor(step, symbol),
                               .marks = step.marks};
        const auto earlier = symbols_.find(shownName);
        const bool onlyRenames =
            step.formula.empty() && earlier != symbols_.end() && earlier->second.value.numbers == step.value.numbers;
        if (onlyRenames) symbol.name = earlier->second.name;
        symbols_[step.name.substr(0, split)] = std::move(symbol);
        return onlyRenames ? std::nullopt : std::optional(line);
    }

    /// What "{key}" or "{key:form}" becomes in a remark. None for braces that refer to no step.
    [[nodiscard]] std::optional<std::string> remarkPart(std::string_view inside) const {
        const size_t colon = inside.find(':');
        const auto found = symbols_.find(inside.substr(0, colon));
        if (found == symbols_.end()) return std::nullopt;
        if (colon == std::string_view::npos) return found->second.name.plain;
        const std::string_view form = inside.substr(colon + 1);
        const Numeral numeral = numeralOf(found->second.value.numbers.at(0), notation_);
        if (form == "factor") return numeral.isOne() ? "" : writeNumeral(numeral, true).plain + "·";
        assert(form == "operand" || form == "value");
        return writeNumeral(numeral, form == "operand").plain;
    }

    [[nodiscard]] WorkingLine remarkLine(const Step& step) const {
        std::string text = step.formula;
        for (size_t open = text.find('{'); open != std::string::npos; open = text.find('{', open)) {
            const size_t close = text.find('}', open);
            if (close == std::string::npos) break;
            const auto part = remarkPart(std::string_view(text).substr(open + 1, close - open - 1));
            if (part) text.replace(open, close + 1 - open, *part);
            open += part ? part->size() : 1;
        }
        return {.kind = WorkingLine::Kind::Remark, .text = {text, texText(text)}, .marks = step.marks};
    }

    /// By how much a test passes or fails.
    [[nodiscard]] std::string verdictOf(const Step& test) const {
        if (test.margin > 0) return "by " + formatNumber(test.margin, notation_);
        if (test.relation == Is::Unequal) return test.margin < 0 ? "it is 0 within rounding" : "it is 0";
        return test.margin < 0 ? "within rounding" : "exactly";
    }

    [[nodiscard]] WorkingLine testLine(const Step& step) const {
        WorkingLine line{.kind = WorkingLine::Kind::Test,
                         .text = withNames(step.formula),
                         .passed = step.passed,
                         .verdict = verdictOf(step),
                         .marks = step.marks,
                         .comparison = {step.relation, placeholdersOf(step.formula)}};
        (line.text += {":  ", "\\text{:}\\quad "}) += withNumbers(step.formula);
        return line;
    }

    const Evaluation& evaluation_;
    const RecordedCall& call_;
    const ColorOfLine& colorOf_;
    UserNames userNames_;
    Notation notation_;
    std::map<std::string, Symbol, std::less<>> symbols_;
};

} // namespace

void appendSteps(const Evaluation& evaluation, const RecordedCall& call, const ColorOfLine& colorOf, int digits,
                 Working& working) {
    StepWriter writer(evaluation, call, colorOf, digits);
    for (const Step& step : call.steps) {
        if (auto line = writer.lineFor(step)) working.push_back(std::move(*line));
    }
}

} // namespace vecscope
