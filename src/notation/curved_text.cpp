#include "notation/curved_text.hpp"

#include "geometry/curved/equations.hpp"
#include "geometry/shapes/linear_equations.hpp"
#include "notation/tex.hpp"
#include "value/records.hpp"

#include <fmt/format.h>
#include <glm/matrix.hpp>

#include <numbers>

namespace vecscope {
namespace {

/// How tightly a piece of a formula holds together.
enum class Tightness { Comparison, Sum, Quotient, Product, Power, Atom };

struct FormulaPiece {
    Written text;
    Tightness tightness = Tightness::Atom;
    bool isNegated = false; ///< A minus belongs before the text.
};

Written operator+(Written a, const Written& b) { return a += b; }

class TapeWriter {
public:
    TapeWriter(const Tape& tape, std::array<std::string, 3> inputs, const Notation& notation)
        : tape_(tape), inputs_(std::move(inputs)), notation_(notation) {
        notation_.mode = NumberMode::Float64;
        notation_.largestDenominator = 1;
    }

    Written output(size_t index) { return whole(tape_.outputs[index]); }

    FormulaPiece number(double x) const {
        if (std::isnan(x)) return {{"nan", "\\text{undefined}"}};
        const double size = std::abs(x);
        const double turns = size / std::numbers::pi;
        if (const int q = size > 0 && turns < 100 && notation_.typographic ? denominatorOf(turns, 12) : 0; q > 0) {
            const double p = std::round(turns * q);
            const Written multiple = verbatim(p == 1 ? "" : fmt::format("{}", p)) + Written{"π", "\\pi "};
            if (q == 1) return {multiple, Tightness::Product, x < 0};
            return {multiple + verbatim(fmt::format("/{}", q)), Tightness::Quotient, x < 0};
        }
        if (size == std::numbers::e) return {verbatim("e"), Tightness::Atom, x < 0};
        const Numeral numeral = numeralOf(size, fittedTo(std::array{size}, notation_));
        return {writeNumeral(numeral), numeral.isBare() ? Tightness::Atom : Tightness::Sum, x < 0};
    }

    [[nodiscard]] Written signedText(const FormulaPiece& piece) const {
        return piece.isNegated ? minus() + atLeast({piece.text, piece.tightness}, Tightness::Quotient) : piece.text;
    }

private:
    [[nodiscard]] Written minus() const { return {notation_.typographic ? "−" : "-", "-"}; }
    Written whole(Slot slot) { return signedText(piece(slot)); }

    static Written bracketed(const Written& text) {
        const bool isTall = text.tex.find("\\frac") != std::string::npos;
        return Written{"(", isTall ? "\\left(" : "("} + text + Written{")", isTall ? "\\right)" : ")"};
    }

    [[nodiscard]] Written atLeast(const FormulaPiece& piece, Tightness least) const {
        return piece.isNegated || piece.tightness < least ? bracketed(signedText(piece)) : piece.text;
    }

    FormulaPiece function(std::string_view name, std::span<const Slot> arguments) {
        Written list;
        for (const Slot& slot : arguments) list += verbatim(&slot == arguments.data() ? "" : ", ") + whole(slot);
        return {Written{std::string(name), fmt::format("\\operatorname{{{}}}", name)} + bracketed(list)};
    }

    FormulaPiece sum(const Tape::Instruction& i) {
        const Written left = whole(i.a);
        const FormulaPiece right = piece(i.b);
        const bool subtracts = (i.op == Op::Subtract) != right.isNegated;
        return {left + verbatim(" ") + (subtracts ? minus() : verbatim("+")) + verbatim(" ") +
                    atLeast({right.text, right.tightness}, subtracts ? Tightness::Quotient : Tightness::Sum),
                Tightness::Sum};
    }

    FormulaPiece product(const Tape::Instruction& i) {
        const FormulaPiece a = piece(i.a);
        const FormulaPiece b = piece(i.b);
        // Rounding may leave a factor that reads as 1.
        if (a.text.plain == "1") return {b.text, b.tightness, a.isNegated != b.isNegated};
        const Written left = atLeast({a.text, a.tightness}, Tightness::Product);
        const Written right = atLeast({b.text, b.tightness}, Tightness::Product);
        const bool startsWithDigit = right.plain[0] >= '0' && right.plain[0] <= '9';
        const auto isCoordinateAt = [&](Slot slot) {
            return tape_.instructions[slot].op == Op::Input && inputs_[0] == "x";
        };
        const bool isTight = tape_.instructions[i.a].op == Op::Constant ||
                             (isCoordinateAt(i.a) && isCoordinateAt(i.b)) ||
                             (left.plain.ends_with(')') && right.plain.starts_with('('));
        const Written between =
            startsWithDigit ? Written{notation_.typographic ? "·" : "*", " \\cdot "} : Written{isTight ? "" : " ", " "};
        return {left + between + right, Tightness::Product, a.isNegated != b.isNegated};
    }

    FormulaPiece quotient(const Tape::Instruction& i) {
        const FormulaPiece a = piece(i.a);
        const FormulaPiece b = piece(i.b);
        return {{atLeast({a.text, a.tightness}, Tightness::Quotient).plain + "/" +
                     atLeast({b.text, b.tightness}, Tightness::Power).plain,
                 fmt::format("\\frac{{{}}}{{{}}}", a.text.tex, b.text.tex)},
                Tightness::Quotient,
                a.isNegated != b.isNegated};
    }

    FormulaPiece power(const FormulaPiece& base, const FormulaPiece& exponent) const {
        const Written below = atLeast(base, Tightness::Atom);
        std::string above = "^" + atLeast(exponent, Tightness::Atom).plain;
        if (notation_.typographic && (above == "^2" || above == "^3")) above = above == "^2" ? "²" : "³";
        return {{below.plain + above, fmt::format("{}^{{{}}}", below.tex, signedText(exponent).tex)}, Tightness::Power};
    }

    FormulaPiece piece(Slot slot) {
        // A tape shares its parts, so written out it may be far longer than it is.
        if (++pieces_ > 300) return {{"…", "\\ldots "}};
        const Tape::Instruction& i = tape_.instructions[slot];
        const std::array operands{i.a, i.b, i.c};
        const auto named = [&](std::string_view name) {
            return function(name, std::span(operands).first(static_cast<size_t>(operandCount(i.op))));
        };
        switch (i.op) {
        case Op::Input: return {{inputs_[i.a], texName(inputs_[i.a])}};
        case Op::Constant: return number(i.constant);
        case Op::Call: return {};
        case Op::Negate: {
            FormulaPiece inner = piece(i.a);
            inner.isNegated = !inner.isNegated;
            return inner;
        }
        case Op::Add:
        case Op::Subtract: return sum(i);
        case Op::Multiply: return product(i);
        case Op::Divide: return quotient(i);
        case Op::Power: {
            const FormulaPiece base = piece(i.a);
            return power(base, piece(i.b));
        }
        case Op::Exp: return power({verbatim("e")}, piece(i.a));
        case Op::Sqrt: {
            const Written inner = whole(i.a);
            return {{fmt::format("{}({})", notation_.typographic ? "√" : "sqrt", inner.plain),
                     "\\sqrt{" + inner.tex + "}"}};
        }
        case Op::Abs: return {verbatim("|") + whole(i.a) + verbatim("|")};
        case Op::Less:
        case Op::AtMost: {
            const Written left = whole(i.a);
            return {left + (i.op == Op::Less ? verbatim(" < ") : Written{" <= ", " \\le "}) + whole(i.b),
                    Tightness::Comparison};
        }
        case Op::Sign: return named("sign");
        case Op::Floor: return named("floor");
        case Op::Sin: return named("sin");
        case Op::Cos: return named("cos");
        case Op::Tan: return named("tan");
        case Op::Asin: return named("asin");
        case Op::Acos: return named("acos");
        case Op::Atan: return named("atan");
        case Op::Log: return named("ln");
        case Op::Atan2: return named("atan2");
        case Op::Min: return named("min");
        case Op::Max: return named("max");
        case Op::Select: break;
        }
        return named("if");
    }

    const Tape& tape_;
    std::array<std::string, 3> inputs_;
    Notation notation_;
    int pieces_ = 0;
};

Written writeSides(const Tape& sides, const Notation& notation) {
    TapeWriter writer(sides, {"x", "y", "z"}, notation);
    const Written left = writer.output(0);
    return left + verbatim(" = ") + writer.output(1);
}

/// What a tape with calls shows in place of its instructions.
Written writeSource(const Tape& tape) {
    const std::string text = tape.source.empty() ? "the image of a formula" : tape.source;
    return {text, texText(text)};
}

Written writeWithRanges(const Parametric& p, const Notation& notation) {
    TapeWriter writer(p.point, {p.parameterNames[0], p.parameterNames[1]}, notation);
    const auto& outputs = p.point.outputs;
    const Tape::Instruction& last = p.point.instructions[outputs[2]];
    const size_t count = last.op == Op::Constant && last.constant == 0 ? 2 : 3;
    Written text = writeSource(p.point);
    if (p.point.calls.empty()) {
        text = verbatim("(");
        for (size_t i = 0; i < count; ++i) text += (i > 0 ? Written{", ", ",\\ "} : Written()) + writer.output(i);
        text += verbatim(")");
    }
    const Written atMost{notation.typographic ? " ≤ " : " <= ", " \\le "};
    for (size_t i = 0; i < p.domain.count; ++i) {
        const Interval& range = p.domain.ranges[i];
        text += Written{", ", ",\\quad "} + writer.signedText(writer.number(range.low)) + atMost +
                Written{p.parameterNames[i], texName(p.parameterNames[i])} + atMost +
                writer.signedText(writer.number(range.high));
    }
    return text;
}

} // namespace

Written writeCurved(const Curved& curved, const Notation& notation) {
    const Locus& locus = *curved.locus;
    if (const Parametric* p = locus.parametric()) return writeWithRanges(*p, notation);
    if (!locus.sides.calls.empty()) return writeSource(locus.sides);
    if (curved.frame == glm::dmat4(1)) return writeSides(locus.sides, notation);

    // In its plane, one coordinate follows from the other two. The curve's equation is given in those.
    const LinearEquation plane = equationOf(Plane{glm::dvec3(curved.frame[3]), glm::dvec3(curved.frame[2])});
    const int follower = std::ranges::max(std::array{2, 1, 0}, {},
                                          [&](int i) { return std::abs(plane.coefficients[i]) * (1 + 1e-9 * i); });
    glm::dmat4 ontoPlane(1);
    Quadratic linear;
    for (int i = 0; i < 4; ++i) {
        const double coefficient = i < 3 ? plane.coefficients[i] : -plane.constant;
        ontoPlane[i][follower] = i == follower ? 0 : -coefficient / plane.coefficients[follower];
        linear(static_cast<size_t>(i), Quadratic::one) = {coefficient, 0};
    }
    const glm::dmat4 toOwn = glm::inverse(curved.frame) * ontoPlane;
    const auto polynomial = quadraticOf(locus.function, 0, toOwn);
    return writeSides(polynomial ? sidesOf(*polynomial) : substituted(locus.sides, toOwn), notation) +
           Written{", ", ",\\quad "} + writeSides(sidesOf(linear), notation);
}

std::optional<Written> writeAsCurved(const Value& value, const Notation& notation) {
    if (const auto* written = recordIn<WrittenCurved>(value)) return writeCurved(written->curved, notation);
    const Shape* shape = shapeIn(value);
    if (shape == nullptr || !isCurved(*shape)) return std::nullopt;
    return writeCurved(std::get<Curved>(simplified(*shape).form), notation);
}

std::optional<std::string> describeMeeting(const Intersection& result, const Notation& notation) {
    const CurvedMeeting& meeting = *result.meeting;
    if (meeting.section) return formatValue(shapeValue(*meeting.section), notation);
    if (!result.hit) return std::nullopt;
    const auto written = [&](const glm::dvec3& p) {
        return formatValue(meeting.isPlanar ? Vector{p.x, p.y} : toVector(p), notation);
    };
    std::string text = result.kind == Intersection::Kind::Curves
                           ? "hit at "
                           : fmt::format("hit at t = {}, ", formatNumber(result.t, notation));
    text += written(result.point);
    if (!meeting.whyNoList.empty()) return fmt::format("{}; {}", text, meeting.whyNoList);
    const size_t shown = std::min(meeting.points.size(), std::max<size_t>(notation.listItems, 4));
    for (size_t i = 1; i < shown; ++i)
        text += (i + 1 == meeting.points.size() ? " and " : ", ") + written(meeting.points[i]);
    return shown < meeting.points.size() ? fmt::format("{}, … {} in all", text, meeting.points.size()) : text;
}

std::string describeCurved(const Curved& curved, const Notation& notation) {
    const Quadric* quadric = curved.locus->quadric();
    const std::string_view kind = quadric != nullptr ? quadric->kindName() : curved.name();
    if (quadric != nullptr && quadric->kind == Quadric::Kind::Empty)
        return "no points: " + writeCurved(curved, notation).plain;
    return fmt::format("{} {}: {}", kind[0] == 'e' ? "an" : "a", kind, writeCurved(curved, notation).plain);
}

} // namespace vecscope
