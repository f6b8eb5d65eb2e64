#include "notation/flat_text.hpp"

#include "geometry/shapes/linear_equations.hpp"
#include "notation/tex.hpp"
#include "value/flat_values.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace vecscope {
namespace {

/// The numbers of one formula are all exact or all decimals.
Notation notationFor(std::span<const double> numbers, Notation notation) {
    notation.exact =
        notation.exact && std::ranges::all_of(numbers, [](double x) { return closedFormOf(x).has_value(); });
    return fittedTo(numbers, notation);
}

/// Gathers a sum such as "2x − y + 3".
class LinearSum {
public:
    explicit LinearSum(const Notation& notation) : notation_(notation) {}

    LinearSum& add(double coefficient, const std::string& variable = {}) {
        if (coefficient == 0) return *this;
        const std::string minus = notation_.typographic ? "−" : "-";
        if (!sum_.plain.empty()) sum_ += verbatim(coefficient < 0 ? " " + minus + " " : " + ");
        else if (coefficient < 0) sum_ += verbatim(minus);
        const Numeral size = numeralOf(std::abs(coefficient), notation_);
        const bool isSum = size.root && size.root->isSum();
        // 1/2x would read as 1/(2x), but a fraction that is typeset needs no brackets.
        if (variable.empty() || !size.isOne())
            sum_ += {writeNumeral(size, isSum || !variable.empty()).plain, writeNumeral(size, isSum).tex};
        sum_ += {size.root && !variable.empty() ? " " + variable : variable, variable};
        return *this;
    }

    [[nodiscard]] Written written() const { return sum_.plain.empty() ? verbatim("0") : sum_; }

private:
    Notation notation_;
    Written sum_;
};

Written writeTuple(std::span<const double> numbers, const Notation& notation) {
    Written tuple{"(", "\\left("};
    for (const Numeral& numeral : numeralsOf(numbers, notation)) {
        if (tuple.plain.size() > 1) tuple += verbatim(", ");
        tuple += writeNumeral(numeral, false);
    }
    return tuple += {")", "\\right)"};
}

Written writePosition(const glm::dvec3& p, size_t dimensions, const Notation& notation) {
    const std::array numbers{p.x, p.y, p.z};
    return writeTuple(std::span(numbers).first(dimensions), notationFor(numbers, notation));
}

Written writeSymmetric(const Linear& line, Notation notation) {
    const glm::dvec3& p = line.origin;
    const glm::dvec3& d = line.direction;
    notation = notationFor(std::array{p.x, p.y, p.z, d.x, d.y, d.z}, notation);
    std::vector<Written> equations;
    Written ratios;
    const int moving = (d.x != 0 ? 1 : 0) + (d.y != 0 ? 1 : 0) + (d.z != 0 ? 1 : 0);
    for (int i = 0; i < 3; ++i) {
        const std::string name = coordinateName(static_cast<size_t>(i));
        if (d[i] == 0) equations.push_back(verbatim(name + " = ") += LinearSum(notation).add(p[i]).written());
        // Along an axis, the other two coordinates say it all.
        if (d[i] == 0 || moving == 1) continue;
        const Written top = LinearSum(notation).add(1, name).add(-p[i]).written();
        if (!ratios.plain.empty()) ratios += verbatim(" = ");
        const Numeral bottom = numeralOf(d[i], notation);
        ratios += bottom.isOne() ? top
                                 : Written{fmt::format("{}/{}", p[i] == 0 ? top.plain : "(" + top.plain + ")",
                                                       writeNumeral(bottom, true).plain),
                                           fmt::format("\\frac{{{}}}{{{}}}", top.tex, texNumeral(bottom))};
    }
    for (const Written& equation : equations) {
        if (!ratios.plain.empty()) ratios += {", ", ",\\quad "};
        ratios += equation;
    }
    return ratios;
}

/// Whether one equation gives it.
bool hasOneEquation(const LineOrPlane& flat) { return std::holds_alternative<Plane>(flat) || isPlanar(flat); }

Written writeBriefly(const LineOrPlane& flat, const Notation& notation) {
    return writeFlat({flat, !hasOneEquation(flat)}, notation);
}

} // namespace

Written writeEquation(const LinearEquation& equation, const Notation& notation) {
    // With a subject, the other terms go to the right.
    const double divisor = equation.subject ? equation.coefficients[*equation.subject] : 1;
    const glm::dvec3 n = equation.coefficients / divisor;
    const double constant = equation.constant / divisor;
    const Notation fitted = notationFor(std::array{n.x, n.y, n.z, constant}, notation);
    LinearSum left(fitted);
    LinearSum right(fitted);
    for (int i = 0; i < 3; ++i) {
        const bool staysLeft = !equation.subject || *equation.subject == i;
        (staysLeft ? left : right).add(staysLeft ? n[i] : -n[i], coordinateName(static_cast<size_t>(i)));
    }
    return (left.written() += verbatim(" = ")) += right.add(constant).written();
}

Written writeParametric(std::span<const double> numbers, size_t dimensions, const Notation& notation) {
    const Notation fitted = notationFor(numbers, notation);
    const std::span<const double> point = numbers.first(dimensions);
    Written sum = std::ranges::count(point, 0.0) < std::ssize(point) ? writeTuple(point, fitted) : Written();
    for (size_t first = dimensions; first < numbers.size(); first += dimensions) {
        const std::string parameter = first + dimensions < numbers.size() ? "s" : "t";
        if (!sum.plain.empty()) sum += verbatim(" + ");
        (sum += {parameter + " ", parameter}) += writeTuple(numbers.subspan(first, dimensions), fitted);
    }
    return sum;
}

Written writeFlat(const WrittenFlat& written, const Notation& notation) {
    const auto* plane = std::get_if<Plane>(&written.flat);
    const auto* line = std::get_if<Linear>(&written.flat);
    if (!written.isParametric) {
        const auto equation = plane != nullptr ? equationOf(*plane) : equationOf(*line);
        // The slope of a line through whole numbers is a ratio, even where a short decimal could write it.
        Notation fitted = notation;
        fitted.exact =
            notation.exact || (notation.typographic && notation.mode == NumberMode::Float64 && line != nullptr &&
                               !line->givenEquation.isSet() && line->direction == glm::round(line->direction) &&
                               2.0 * line->origin == glm::round(2.0 * line->origin));
        return equation ? writeEquation(*equation, fitted) : writeSymmetric(*line, notation);
    }
    const size_t dimensions = isPlanar(written.flat) ? 2 : 3;
    std::vector<double> numbers;
    const auto add = [&](const glm::dvec3& v) {
        for (size_t i = 0; i < dimensions; ++i) numbers.push_back(v[static_cast<int>(i)]);
    };
    add(plane != nullptr ? plane->point : line->origin);
    if (plane != nullptr) std::ranges::for_each(directionsIn(*plane), add);
    else add(line->direction);
    return writeParametric(numbers, dimensions, notation);
}

bool isWrittenAsFlat(const Value& value) {
    if (const auto* result = referred<Intersection>(value)) return result->section != Intersection::Section::None;
    return recordIn<WrittenFlat>(value) != nullptr || wholeFlatIn(value);
}

std::optional<Written> writeAsFlat(const Value& value, const Notation& notation) {
    if (const auto* written = recordIn<WrittenFlat>(value)) return writeFlat(*written, notation);
    if (const auto flat = wholeFlatIn(value)) return writeBriefly(*flat, notation);
    const auto* result = referred<Intersection>(value);
    if (result == nullptr || !result->common) return std::nullopt;
    const auto* point = std::get_if<glm::dvec3>(result->common.get());
    if (point == nullptr) return writeAsFlat(valueOf(*result->common), notation);
    return writePosition(*point, result->section == Intersection::Section::OfLines && point->z == 0 ? 2 : 3, notation);
}

std::string describeFlat(const LineOrPlane& flat, const Notation& notation) {
    return fmt::format("{}: {}{}", std::holds_alternative<Plane>(flat) ? "a plane" : "a line",
                       hasOneEquation(flat) ? writeFlat({flat, false}, notation).plain + ", or " : "",
                       writeFlat({flat, true}, notation).plain);
}

std::optional<std::string> describeSection(const Intersection& result, const Notation& notation) {
    using Section = Intersection::Section;
    const auto number = [&](double x) { return formatNumber(x, notationFor(std::array{x}, notation)); };
    if (const auto* circle = std::get_if<Circle>(result.common.get())) {
        const std::string center = writePosition(circle->center, 3, notation).plain;
        if (circle->radius == 0) return "a point: they touch at " + center;
        return fmt::format(
            "a circle: center {}, radius {}{}", center, number(circle->radius),
            result.depth ? "; they overlap by " + formatNumber(*result.depth, {notation.mode, notation.digits}) : "");
    }
    if (result.section == Section::OfSphere || (result.hit && !result.common)) return std::nullopt;
    if (!result.hit) {
        const std::string_view relation = result.relation == Relation::Skew ? "skew" : "parallel";
        if (result.gap == 0) return fmt::format("no common point: {}", result.why);
        return fmt::format("no common point: they are {}, and {} apart", relation, number(result.gap));
    }
    const std::string part = writeAsFlat(valueOf(*result.common), notation).value_or(Written()).plain;
    if (std::holds_alternative<Plane>(*result.common)) return "the same plane: " + part;
    if (std::holds_alternative<Linear>(*result.common)) {
        if (result.section == Section::OfPlanes) return "a line: " + part;
        return (result.section == Section::OfLines ? "the same line: " : "the whole line, which lies in the plane: ") +
               part;
    }
    const std::string point = "a point: " + writeAsFlat(share(result), notation).value_or(Written()).plain;
    if (result.section == Section::OfPlanes) return point;
    return fmt::format("{}, at t = {}{}", point, number(result.t),
                       result.section == Section::OfLines ? " and s = " + number(result.s) : "");
}

} // namespace vecscope
