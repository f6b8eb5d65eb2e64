#include "eval/working/blackboard.hpp"

#include "base/unicode.hpp"
#include "eval/interpreter/interpreter.hpp"
#include "geometry/numbers/bounded.hpp"
#include "notation/tex.hpp"

namespace vecscope {
namespace {

Written patternMath(std::string_view math) {
    Written text = verbatim(math);
    replaceAll(text.tex, "det", "\\det ");
    replaceAll(text.tex, "⁻¹", "^{-1}");
    replaceAll(text.tex, "ᵀ", "^{T}");
    replaceAll(text.tex, "  ", "\\quad ");
    return text;
}

Written filledPattern(std::string_view pattern, std::span<const Written> parts) {
    Written text;
    for (bool isMath = false; !pattern.empty();) {
        const std::string_view literal = pattern.substr(0, pattern.find_first_of("${"));
        if (!literal.empty()) text += isMath ? patternMath(literal) : Written{std::string(literal), texText(literal)};
        pattern.remove_prefix(literal.size());
        if (pattern.starts_with("{}")) {
            text += parts.front();
            parts = parts.subspan(1);
            pattern.remove_prefix(2);
        } else if (!pattern.empty()) {
            isMath = !isMath;
            pattern.remove_prefix(1);
        }
    }
    return text;
}

/// Empty for an argument that is not written as just a name.
Written sceneNameOf(const Evaluation& evaluation, const RecordedCall& call, const Expr* argument,
                    const ColorOfLine& colorOf) {
    if (argument == nullptr || argument->kind != Expr::Kind::Name) return {};
    const std::string_view shown = std::string_view(argument->text).substr(argument->text.starts_with('_') ? 1 : 0);
    const auto line = evaluation.valueLines.find(argument->text);
    // Within a function, a name may be a parameter.
    const bool hasColor =
        colorOf && line != evaluation.valueLines.end() && call.line->statement->kind != Statement::Kind::Function;
    return inColor({std::string(shown), texName(shown)}, hasColor ? colorOf(line->second) : "");
}

} // namespace

Blackboard::Blackboard(const RecordedCall& call, std::vector<Written> names, int digits, Working& working)
    : call_(call), names_(std::move(names)), given_(handMatrixOf(matrix())), writer_(given_, digits),
      working_(working) {}

const Value& Blackboard::argument(size_t i) const { return call_.values.at(i); }
const Value& Blackboard::result() const { return call_.values.back(); }

Written Blackboard::nameOf(size_t i, std::string_view letter) const {
    return names_[i].plain.empty() ? verbatim(letter) : names_[i];
}

void Blackboard::add(std::string_view pattern, std::initializer_list<Written> parts) {
    const bool hasMath = pattern.find('$') != std::string_view::npos;
    working_.push_back({.kind = hasMath ? WorkingLine::Kind::Let : WorkingLine::Kind::Remark,
                        .text = filledPattern(pattern, {parts.begin(), parts.size()}),
                        .stage = stage_});
}

void Blackboard::addShort(std::string_view pattern, std::initializer_list<Written> parts) {
    add(pattern, parts);
    working_.back().kind = WorkingLine::Kind::Given;
}

void Blackboard::addOpening(std::string_view pattern, std::initializer_list<Written> parts) {
    add(pattern, parts);
    working_.back().opensPart = true;
}

void Blackboard::addGiven() { addShort("${} = {}$", {nameOf(0), writer_.matrix(given_)}); }

void appendHandWorking(const Evaluation& evaluation, const RecordedCall& call, const ColorOfLine& colorOf, int digits,
                       Working& working) {
    const Matrix* m = !call.values.empty() ? referred<Matrix>(call.values[0]) : nullptr;
    if (m == nullptr || m->rows > mostHandRows || m->columns > mostHandColumns ||
        !std::ranges::all_of(m->entries, [](double x) { return std::abs(x) < 1e150; }))
        return;
    std::vector<Written> names;
    for (const Expr* argument : call.arguments) names.push_back(sceneNameOf(evaluation, call, argument, colorOf));
    const size_t before = working.size();
    try {
        Blackboard board(call, std::move(names), digits, working);
        call.form->working(board);
    } catch (const ArithmeticFault&) {
        // The value stands, but the way by hand leaves float64's range.
        working.resize(before);
    }
}

} // namespace vecscope
