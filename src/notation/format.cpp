#include "notation/format.hpp"

#include "base/overloaded.hpp"
#include "geometry/numbers/typed.hpp"
#include "language/edits.hpp"
#include "language/lexer.hpp"
#include "notation/curved_text.hpp"
#include "notation/flat_text.hpp"
#include "notation/hand_writer.hpp"
#include "value/fields.hpp"
#include "value/flat_values.hpp"
#include "value/records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fmt/ranges.h>
#include <numbers>
#include <utility>

namespace vecscope {
namespace {

std::string tuple(std::span<const double> numbers, const Notation& notation, std::string_view brackets = "()") {
    const size_t shown = std::min(numbers.size(), std::max<size_t>(notation.listItems, 12));
    return fmt::format("{}{}{}{}", brackets[0], fmt::join(formatNumbers(numbers.first(shown), notation), ", "),
                       shown < numbers.size() ? ", …" : "", brackets[1]);
}

std::string tuple(const Vector& v, const Notation& notation) { return tuple({v.begin(), v.end()}, notation); }

std::string counted(size_t count, std::string_view thing) {
    return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

std::string describeMatrix(const Matrix& m, const Notation& notation) {
    if (m.entries.size() > std::max<size_t>(notation.listItems * notation.listItems, 36))
        return fmt::format("a {}×{} matrix", m.rows, m.columns);
    return plainMatrix(formatNumbers(m.entries, fittedTo(m.entries, notation)), m.columns, m.columnsBeforeBar);
}

std::string describeResult(const Intersection& r, const Notation& notation) {
    if (const auto meeting = r.meeting ? describeMeeting(r, notation) : std::nullopt) return *meeting;
    if (const auto section = r.section != Intersection::Section::None ? describeSection(r, notation) : std::nullopt)
        return *section;
    if (!r.hit)
        return r.gap > 0 ? fmt::format("miss by {}: {}", formatNumber(r.gap, notation), r.why)
                         : fmt::format("miss: {}", r.why);
    if (r.kind == Intersection::Kind::Overlap) {
        if (r.boundary) return "hit: they touch";
        return r.depth ? "hit: they overlap by " + formatNumber(*r.depth, notation) : "hit";
    }
    return fmt::format("hit at t = {}, {}", formatNumber(r.t, notation), tuple(toVector(r.point), notation));
}

std::string describeList(const List& list, Notation notation) {
    std::vector<std::string> items;
    const size_t shown = std::min(list.size(), notation.listItems);
    if (list.depth() > 2) notation.listItems = std::max<size_t>(notation.listItems / 2, 1);
    for (size_t i = 0; i < shown; ++i) {
        const Value item = list[i];
        items.push_back(typeOf(item) == Type::Undefined ? "undefined" : formatValue(item, notation));
    }
    if (shown < list.size()) items.push_back(fmt::format("… {} in all", list.size()));
    return fmt::format("[{}]", fmt::join(items, ", "));
}

/// "sphere(center: (0, 0, 0), radius: 1)", without the fields that are undefined.
std::string describeFields(std::string_view kind, const std::vector<Field>& fields, const Notation& notation) {
    std::vector<std::string> parts;
    for (const Field& field : fields) {
        if (typeOf(field.value) == Type::Undefined) continue;
        const auto* point = std::get_if<Point>(&field.value);
        parts.push_back(fmt::format("{}: {}", field.name,
                                    point != nullptr ? tuple(toVector(point->position), notation)
                                                     : formatValue(field.value, notation)));
    }
    return fmt::format("{}({})", kind, fmt::join(parts, ", "));
}

/// The matrices that place a thing are too long for its one line.
std::vector<Field> withoutMatrices(std::vector<Field> fields) {
    std::erase_if(fields, [](const Field& field) { return typeOf(field.value) == Type::Matrix; });
    return fields;
}

std::string describeSubspace(const Subspace& space, const Notation& notation) {
    constexpr std::array<std::string_view, 3> kinds{"a point", "a line", "a plane"};
    const size_t dimension = space.basis.size();
    const auto exactly = [&](const Vector& v) { return tuple(v, fittedTo({v.begin(), v.end()}, notation)); };
    std::vector<std::string> basis;
    for (const Vector& v : std::span(space.basis).first(std::min(dimension, notation.listItems)))
        basis.push_back(exactly(v));
    const std::string span = fmt::format("span({}{})", fmt::join(basis, ", "), basis.size() < dimension ? ", …" : "");
    const std::string kind =
        dimension < kinds.size() ? std::string(kinds.at(dimension)) : fmt::format("a {}D space", dimension);
    if (dimension == 0) return fmt::format("{}: {}", kind, exactly(space.origin));
    const auto flat = dimension + 1 == space.origin.size() ? flatOf(space) : std::nullopt;
    const auto equation = flat ? writeAsFlat(valueOf(*flat), notation) : std::nullopt;
    return fmt::format("{}: {}{}{}", kind, space.isShifted() ? exactly(space.origin) + " + " : "", span,
                       equation ? ", or " + equation->plain : "");
}

std::string describeEigensystem(const Eigensystem& system, const Notation& notation) {
    return fmt::format("values {}, vectors {}{}{}", formatValue(system.values, notation),
                       formatValue(system.vectors, notation), system.remark.empty() ? "" : ". ", system.remark);
}

std::string describeVerdict(const Verdict& verdict) {
    std::string text = (verdict.ok ? "ok: " : "") + verdict.text();
    for (const std::string& remark : verdict.remarks) text += " " + remark;
    return text;
}

std::string describeRecord(const Record& record, const Notation& notation) {
    const auto showing = [&](const std::vector<Field>& fields) {
        return describeFields(nameOf(record), fields, notation);
    };
    return std::visit(Overloaded{
                          [&](const SceneCamera& held) {
                              return showing({{"eye", Point{held.camera.eye()}},
                                              {"viewport", held.writtenViewport},
                                              {"convention", std::string(held.camera.convention.name)}});
                          },
                          [&](const ScreenPoint&) { return showing(record.fields); },
                          [&](const Subspace& space) { return describeSubspace(space, notation); },
                          [&](const WrittenCurved& written) { return writeCurved(written.curved, notation).plain; },
                          [&](const WrittenFlat& written) { return writeFlat(written, notation).plain; },
                          [&](const Eigensystem& system) { return describeEigensystem(system, notation); },
                          [&](const SingularValues&) { return showing(record.fields); },
                          [&](const Factorization&) { return showing(record.fields); },
                          [&](const RotationScaling&) { return showing(record.fields); },
                          [&](const RowReduction& rows) {
                              return fmt::format(
                                  "{} after {}",
                                  HandWriter(rows.stages[0], notation.digits).matrix(rows.stages.back()).plain,
                                  counted(rows.operations.size(), "row operation"));
                          },
                          [&](const Lattice&) { return showing(withoutMatrices(record.fields)); },
                          [&](const Axes&) { return showing(withoutMatrices(record.fields)); },
                          [&](const TextAtPoint&) { return showing(record.fields); },
                          [](const Task& task) { return std::string(task.isDone ? "done" : "to do"); },
                          [](const JudgedClicks& judged) { return describeVerdict(judged.verdict); },
                          [](const JudgedAim& judged) { return describeVerdict(judged.verdict); },
                      },
                      record.content);
}

/// With at least this many significant digits. Zeros at the end are dropped only if that loses nothing but rounding.
std::string roundedHonestly(double x, int digits) {
    const double size = std::abs(x);
    const int wholeDigits =
        size >= 1 && size < 1e15 ? static_cast<int>(fmt::formatted_size("{:.0f}", std::floor(size))) : 0;
    const int typedDigits = decimalDigitsOf(x);
    if (!std::isfinite(x) || typedDigits <= digits)
        return fmt::format("{:.{}g}", x, size < 1e9 ? std::max(digits, wholeDigits) : digits);

    const auto shortForm = [&](int count) { return fmt::format("{:.{}g}", x, count); };
    const auto isAllButRounding = [&](const std::string& text) {
        return std::abs(std::copysign(numberValue(std::string_view(text).substr(x < 0 ? 1 : 0)), x) - x) <=
               1e-13 * size;
    };
    const int shown = std::max(digits, wholeDigits);
    if (size >= 1e9 && x != std::floor(x) && isAllButRounding(shortForm(digits))) return shortForm(digits);
    if (const std::string text = shortForm(shown); isAllButRounding(text) && (x == std::floor(x) || wholeDigits < 10))
        return text;

    // A number that is not whole keeps a decimal, even where it rounds up to the next power of ten.
    const bool needsDecimal =
        wholeDigits >= digits || (wholeDigits == digits - 1 && std::round(size * 10) >= std::pow(10.0, digits));
    if (needsDecimal) return fmt::format("{:.1f}", x);
    std::string text = fmt::format("{:#.{}g}", x, digits);
    // Where the digits would end in zeros, a typed number is shown whole. A label is too short of room for that.
    constexpr int mostTypedDigits = 10;
    const bool looksRound = text != shortForm(digits);
    return looksRound && digits >= Notation().digits && typedDigits <= mostTypedDigits ? shortForm(typedDigits) : text;
}

/// Outside float64, with enough digits to tell exactly what is stored.
std::string printedIn(double x, const Notation& notation) {
    if (notation.mode == NumberMode::Float64) return roundedHonestly(x, notation.digits);
    return notation.mode == NumberMode::Float32 ? fmt::format("{:.9g}", x) : fmt::format("{}", x);
}

double largestFiniteOf(std::span<const double> numbers) {
    double largest = 0;
    for (const double x : numbers) largest = std::isfinite(x) ? std::max(largest, std::abs(x)) : largest;
    return largest;
}

bool isDustBeside(double x, double largest) {
    // Beside huge numbers, what is as small as their rounding may well be a quantity of its own.
    constexpr double largestDust = 1e-11;
    return std::abs(x) < largestDust && isRoundingDust(x, largest);
}

} // namespace

int denominatorOf(double x, int largest) {
    if (x == std::floor(x)) return 1;
    if (!(std::abs(x) < 1e6)) return 0;
    // The longer a fraction is, the likelier it is to lie near x by chance.
    constexpr int simple = 999;
    const std::int64_t q = denominatorNear(x, std::min(largest, simple), std::abs(x) < 1e4 ? 1e-13 : 0);
    return static_cast<int>(q > 0 || largest <= simple ? q : denominatorNear(x, largest, 0));
}

Notation fittedTo(std::span<const double> numbers, Notation notation) {
    constexpr int simple = 99;
    const auto isFraction = [](double x) { return denominatorOf(x, simple) > 0; };
    const auto repeats = [](double x) { return 1'000'000 % denominatorOf(x, simple) != 0; };
    if (notation.typographic && notation.largestDenominator > 0 && std::ranges::all_of(numbers, isFraction) &&
        std::ranges::any_of(numbers, repeats))
        notation.largestDenominator = std::max(notation.largestDenominator, simple);
    return notation;
}

bool needsClosedForms(std::span<const double> numbers) {
    const double largest = largestFiniteOf(numbers);
    bool isNeeded = false;
    for (const double x : numbers) {
        const auto form = closedFormOf(isDustBeside(x, largest) ? 0 : x);
        if (!form) return false;
        isNeeded = isNeeded || !form->isDecimal();
    }
    return isNeeded;
}

bool needsClosedForms(const Value& value) {
    constexpr size_t mostNumbers = 36;
    if (const auto* n = std::get_if<Number>(&value)) return !n->isAngle && needsClosedForms(std::span(&n->value, 1));
    if (const auto* z = std::get_if<Complex>(&value)) return needsClosedForms(std::array{z->re, z->im});
    if (const auto* point = std::get_if<Point>(&value)) return needsClosedForms(Value(toVector(point->position)));
    if (const auto* v = std::get_if<Vector>(&value))
        return v->size() <= mostNumbers && needsClosedForms(std::span<const double>(v->begin(), v->end()));
    const auto* m = referred<Matrix>(value);
    return m != nullptr && m->entries.size() <= mostNumbers && needsClosedForms(m->entries);
}

Numeral Numeral::fromPrinted(std::string_view printed, double x) {
    const size_t first = printed.starts_with('-') || printed.starts_with('+') ? 1 : 0;
    const size_t e = std::min(printed.find('e'), printed.size());
    return {.sign = std::string(printed.substr(0, first)),
            .digits = std::string(printed.substr(first, e - first)),
            // "1e-07" reads better as "1e-7".
            .exponent = e < printed.size() ? std::to_string(std::stoi(std::string(printed.substr(e + 1)))) : "",
            .isInfinite = std::isinf(x)};
}

std::string Numeral::plain() const {
    if (root) return writeClosedForm(*root, isTypographic).plain;
    if (denominator > 1) return fmt::format("{}{}/{}", sign, digits, denominator);
    return exponent.empty() ? sign + digits : fmt::format("{}{}e{}", sign, digits, exponent);
}

Numeral numeralOf(double x, const Notation& notation) {
    x += 0.0; // This turns −0 into 0.
    if (const auto form = notation.exact && notation.mode == NumberMode::Float64 ? closedFormOf(x) : std::nullopt) {
        const std::string sign = x >= 0 ? "" : notation.typographic ? "−" : "-";
        if (form->hasRoot()) return {.sign = sign, .root = form, .isTypographic = notation.typographic};
        if (form->denominator > 1) {
            return {.sign = sign,
                    .digits = std::to_string(std::abs(form->whole)),
                    .denominator = static_cast<int>(form->denominator)};
        }
    }
    if (const int q = notation.mode == NumberMode::Float64 ? denominatorOf(x, notation.largestDenominator) : 0; q > 1)
        return {.sign = x < 0 ? "−" : "", .digits = fmt::format("{:.0f}", std::abs(x) * q), .denominator = q};
    Numeral numeral = Numeral::fromPrinted(printedIn(x, notation), x);
    if (notation.typographic && x < 0) numeral.sign = "−";
    return numeral;
}

Numeral numeralOfDegrees(double radians, const Notation& notation) {
    return numeralOf(radians * 180 / std::numbers::pi,
                     {.digits = notation.digits, .typographic = notation.typographic});
}

std::string formatNumber(double x, const Notation& notation) { return numeralOf(x, notation).plain(); }

std::string formatComplex(const Complex& z, const Notation& notation, std::string (*write)(const Numeral&)) {
    const std::string_view minus = notation.typographic ? "−" : "-";
    const Numeral size = numeralOf(std::abs(z.im), notation);
    const bool isQuotientOrRoot = size.root || (notation.exact && size.denominator > 1);
    const std::string imaginary = isQuotientOrRoot ? "(" + write(size) + ")i" : (size.isOne() ? "" : write(size)) + "i";
    if (z.re == 0) return fmt::format("{}{}", z.im < 0 ? minus : "", imaginary);
    return fmt::format("{} {} {}", write(numeralOf(z.re, notation)), z.im < 0 ? minus : "+", imaginary);
}

std::string formatDegrees(double radians, const Notation& notation) {
    return numeralOfDegrees(radians, notation).plain() + "°";
}

std::string formatAngle(double radians, const Notation& notation) {
    return fmt::format("{} ({})", formatNumber(radians, notation), formatDegrees(radians, notation));
}

std::vector<Numeral> numeralsOf(std::span<const double> numbers, const Notation& notation) {
    const double largest = largestFiniteOf(numbers);
    std::vector<Numeral> numerals;
    for (const double x : numbers) {
        const bool isDust = notation.mode == NumberMode::Float64 && isDustBeside(x, largest);
        numerals.push_back(numeralOf(isDust ? 0 : x, notation));
    }
    return numerals;
}

std::vector<std::string> formatNumbers(std::span<const double> numbers, const Notation& notation) {
    std::vector<std::string> texts;
    for (const Numeral& numeral : numeralsOf(numbers, notation)) texts.push_back(numeral.plain());
    return texts;
}

std::string plainMatrix(std::span<const std::string> cells, size_t columns, size_t columnsBeforeBar) {
    std::string text = "[[";
    for (size_t i = 0; i < cells.size(); ++i) {
        if (i > 0 && i % columns == 0) text += "], [";
        else if (i > 0) text += i % columns == columnsBeforeBar ? " | " : ", ";
        text += cells[i];
    }
    return text + "]]";
}

std::string formatValue(const Value& value, const Notation& notation) {
    return std::visit(
        Overloaded{
            [&](const Number& n) {
                return n.isAngle ? formatAngle(n.value, notation) : formatNumber(n.value, notation);
            },
            [&](const Complex& z) {
                return formatComplex(z, notation, [](const Numeral& part) { return part.plain(); });
            },
            [](bool truth) { return std::string(truth ? "true" : "false"); },
            [](const std::string& text) { return quotedText(text); },
            [&](const Vector& v) { return tuple(v, notation); },
            [&](const Point& p) { return "point" + tuple(toVector(p.position), notation); },
            [&](const Ref<Matrix>& m) { return describeMatrix(*m, notation); },
            [&](const Quaternion& q) {
                const AxisAngle turn = axisAngleOf(q);
                return fmt::format(
                    "quat{}: {} about {}", tuple(partsOf(q), notation), formatDegrees(turn.angle, notation),
                    tuple(toVector(turn.axis),
                          {.digits = notation.digits, .listItems = 0, .typographic = notation.typographic}));
            },
            [&](const Ref<ShapeValue>& held) {
                if (isCurved(held->shape))
                    return describeCurved(std::get<Curved>(simplified(held->shape).form), notation);
                if (const auto flat = wholeFlatIn(value)) return describeFlat(*flat, notation);
                return describeFields(nameOf(worldForm(held->shape).value_or(held->shape.form)),
                                      withoutMatrices(fieldsOf(value, notation.mode)), notation);
            },
            [&](const Ref<Intersection>& result) { return describeResult(*result, notation); },
            [&](const Particle&) { return describeFields("particle", fieldsOf(value, notation.mode), notation); },
            [](const Ref<Simulation>& run) {
                return fmt::format("{} over {}: {}, checksum {:016x}", counted(run->start.size(), "particle"),
                                   counted(run->settings.steps, "tick"), counted(run->collisions, "collision"),
                                   run->checksum);
            },
            [&](const Ref<Record>& record) { return describeRecord(*record, notation); },
            [&](const Ref<List>& list) { return describeList(*list, notation); },
            [](const Undefined& undefined) { return "undefined: " + undefined.reason(); },
        },
        value);
}

std::string formatResult(const Value& value, Notation notation) {
    notation.exact = notation.exact && (needsClosedForms(value) || isWrittenAsFlat(value));
    const std::string text = formatValue(value, notation);
    if (!std::exchange(notation.exact, false) || typeOf(value) != Type::Number) return text;
    return text + " ≈ " + formatValue(value, notation);
}

} // namespace vecscope
