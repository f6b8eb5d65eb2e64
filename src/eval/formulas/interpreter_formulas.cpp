// The interpreter's equations, curves and surfaces. Their formulas are not evaluated but compiled.
#include "eval/formulas/formula_compiler.hpp"
#include "geometry/curved/equations.hpp"

#include <fmt/format.h>

#include <cmath>

namespace vecscope {
namespace {

/// The memory that its picture will take. Holding it is what refuses a list of too many.
constexpr size_t bytesOfACurve = 100'000;
constexpr size_t bytesOfASurface = 1'000'000;

/// A list's items, and any other term alone.
std::vector<Term> itemsOf(const Term& term) {
    const auto* list = referred<List>(term.value);
    if (list == nullptr) return {term};
    std::vector<Term> items;
    auto next = term.parts.begin();
    for (size_t i = 0; i < list->size(); ++i) {
        items.push_back({(*list)[i]});
        if (!term.varies()) continue;
        const auto count = static_cast<std::ptrdiff_t>(numbersIn(items.back().value).value().size());
        items.back().parts.assign(next, next + count);
        next += count;
    }
    return items;
}

void requireNumber(const Term& side, const Expr& written) {
    if (typeOf(side.value) == Type::Number) return;
    const bool isVector = isOneOf<Type::Vector, Type::Point>(side.value);
    throw Problem{
        written.span, fmt::format("a side of an equation must be a number, but this is {}", describeType(side.value)),
        isVector
            ? "write one equation for each component; solutions(A, b) solves A x = b, and curve(…) draws a moving point"
            : "write numbers on both sides, as in x^2 + y^2 = 1"};
}

/// x a + y b = c asks for the weights of vectors.
void refuseVectorEquation(const Expr& equation, const Term& left, const Term& right, const Host& host) {
    const Expr& sum = equation.children[0];
    if (typeOf(left.value) != Type::Vector || typeOf(right.value) != Type::Vector || right.varies() ||
        sum.kind != Expr::Kind::Chain)
        return;
    std::string columns;
    for (const Expr& term : sum.children) {
        if ((!term.role.empty() && term.role != "+") || term.kind != Expr::Kind::Chain || term.children.size() != 2 ||
            !isCoordinate(term.children[0].text) || term.children[1].role != "*" ||
            term.children[1].kind == Expr::Kind::Chain)
            return;
        columns += fmt::format("{}{}", columns.empty() ? "" : " ", host.sourceOf(term.children[1]));
    }
    throw Problem{equation.span, "a side of an equation must be a number, but these are vectors",
                  fmt::format("write solutions([{}], {})", columns, host.sourceOf(equation.children[1]))};
}

/// A x = b is no equation in the coordinate x.
void refuseSystem(const Expr& equation, const Term& left, const Term& right, const Host& host) {
    const std::vector<Expr>& factors = equation.children[0].children;
    if (typeOf(left.value) != Type::Matrix || right.varies() || equation.children[0].kind != Expr::Kind::Chain ||
        factors.size() != 2 || factors[1].role != "*" || factors[1].text != "x")
        return;
    const std::string_view matrix = host.sourceOf(factors[0]);
    const auto* number = std::get_if<Number>(&right.value);
    throw Problem{equation.span, "in an equation, x is a coordinate, and not a vector of unknowns",
                  number != nullptr && number->value == 0
                      ? fmt::format("write null_space({})", matrix)
                      : fmt::format("write solutions({}, {})", matrix, host.sourceOf(equation.children[1]))};
}

/// A list on either side gives a list of shapes.
Value shapesOfEquation(FormulaCompiler& compiler, const Expr& equation, const Term& left, const Term& right,
                       Interpreter& host) {
    if (typeOf(left.value) == Type::List || typeOf(right.value) == Type::List) {
        const std::vector<Term> lefts = itemsOf(left);
        const std::vector<Term> rights = itemsOf(right);
        const bool arePaired = typeOf(left.value) == typeOf(right.value);
        if (arePaired && lefts.size() != rights.size())
            throw Problem{equation.textSpan,
                          fmt::format("one side has {} items, but the other has {}", lefts.size(), rights.size()),
                          "give a list on one side only"};
        ListBuilder shapes;
        for (size_t i = 0; i < (typeOf(left.value) == Type::List ? lefts : rights).size(); ++i)
            shapes.add(shapesOfEquation(compiler, equation, lefts[std::min(i, lefts.size() - 1)],
                                        rights[std::min(i, rights.size() - 1)], host));
        return shapes.finish();
    }
    try {
        for (const Term* side : {&left, &right}) {
            if (const auto* undefined = std::get_if<Undefined>(&side->value))
                throw ArithmeticFault(undefined->reason());
        }
        refuseSystem(equation, left, right, host);
        refuseVectorEquation(equation, left, right, host);
        requireNumber(left, equation.children[0]);
        requireNumber(right, equation.children[1]);
        TapeBuilder& builder = compiler.builder();
        host.budget().spend(1000 + static_cast<double>(builder.size()));
        Tape sides = builder.finish({slotsOf(builder, left)[0], slotsOf(builder, right)[0]});
        sides.source = host.sourceOf(equation);
        Form form =
            formOfEquation(compiler.hasMultipliedOut() ? expandedSides(sides) : sides, mentions(equation, "z") ? 3 : 2);
        if (const auto* curved = std::get_if<Curved>(&form))
            host.budget().hold(curved->isSurface() ? bytesOfASurface : bytesOfACurve);
        return shapeValue({std::move(form)});
    } catch (const ArithmeticFault& fault) {
        host.warn(&equation, fmt::format("this is undefined: {}", fault.what()), "");
        return Undefined(fault.what());
    }
}

/// A number is taken as a graph's height. A parameter that is named after a coordinate is that coordinate.
Slots graphOf(TapeBuilder& builder, Slot height, const Parametric& shape) {
    const auto& names = shape.parameterNames;
    if (shape.domain.count == 1)
        return names[0] == "y" ? Slots{height, 0, builder.constant(0)} : Slots{0, height, builder.constant(0)};
    if (!isCoordinate(names[0]) || !isCoordinate(names[1])) return {0, 1, height};
    Slots point{height, height, height};
    for (const Slot i : {0U, 1U}) point[static_cast<size_t>(names[i][0] - 'x')] = i;
    return point;
}

Value shapesOfPoint(FormulaCompiler& compiler, const Expr& formula, const Term& point, Parametric shape,
                    Interpreter& host) {
    if (const auto* undefined = std::get_if<Undefined>(&point.value)) {
        host.warn(&formula, "this is undefined: " + undefined->reason(), "");
        return *undefined;
    }
    if (typeOf(point.value) == Type::List) {
        ListBuilder shapes;
        for (const Term& item : itemsOf(point)) shapes.add(shapesOfPoint(compiler, formula, item, shape, host));
        return shapes.finish();
    }
    const auto* column = referred<Matrix>(point.value);
    const bool isColumn = column != nullptr && column->columns == 1 && (column->rows == 2 || column->rows == 3);
    if (typeOf(point.value) != Type::Number && !positionOf(point.value) && !isColumn)
        throw Problem{formula.span,
                      fmt::format("the formula must give a point, a 2D or 3D vector or a number, but it gives {}",
                                  describeType(point.value)),
                      "write one such as (cos(t), sin(t))"};
    TapeBuilder& builder = compiler.builder();
    std::vector<Slot> coordinates = slotsOf(builder, point);
    if (coordinates.size() == 1) {
        const Slots graph = graphOf(builder, coordinates[0], shape);
        coordinates.assign(graph.begin(), graph.end());
    }
    coordinates.resize(3, builder.constant(0));
    host.budget().spend(static_cast<double>(builder.size()));
    host.budget().hold(shape.domain.count == 2 ? bytesOfASurface : bytesOfACurve);
    shape.point = builder.finish(coordinates);
    shape.point.source = host.sourceOf(formula);
    return shapeValue({curvedOf(std::move(shape))});
}

} // namespace

Value Interpreter::evaluateWith(const Expr& expr, std::span<const BoundName> names) {
    for (const BoundName& bound : names) locals_.push_back({bound.name, bound.value, ++lastVersion_});
    Value value = evaluate(expr);
    locals_.clear();
    return value;
}

FormulaCompiler Interpreter::compilerFor(const Expr& formula, std::span<const std::string> variables) {
    std::vector<BoundName> visible;
    for (const Local& one : std::span(locals_).subspan(firstVisibleLocal_))
        visible.push_back({std::string(one.name), one.value});
    return {sceneOfFormula(evaluation_, *reading_, formula, std::move(visible), variables), budget_};
}

Value Interpreter::equation(const Expr& expr) {
    const std::array<std::string, 3> coordinates{"x", "y", "z"};
    FormulaCompiler compiler = compilerFor(expr, std::span(coordinates).first(mentions(expr, "z") ? 3 : 2));
    const Term left = compiler.compile(expr.children[0]);
    return shapesOfEquation(compiler, expr, left, compiler.compile(expr.children[1]), *this);
}

Value Interpreter::parametricShape(const Expr& expr, Derivation* derivation) {
    const Builtin& row = *builtinsNamed(expr.text).front();
    if (derivation != nullptr) derivation->builtin = &row;
    Parametric shape{.domain = {.count = row.parameters.size() - 1}};
    const auto isRange = [](const Expr& child) { return !child.role.empty(); };
    if (expr.children.size() != row.parameters.size() || isRange(expr.children[0]) ||
        !std::all_of(expr.children.begin() + 1, expr.children.end(), isRange))
        throw Problem{expr.textSpan,
                      fmt::format("{} takes a formula, and then the range of {}", row.name,
                                  shape.domain.count == 1 ? "its parameter" : "each of its two parameters"),
                      fmt::format("write it as in {}", row.example)};

    std::array<glm::dvec2, 3> ranges{};
    for (size_t i = 0; i < shape.domain.count; ++i) {
        const Expr& written = expr.children[i + 1];
        Value range = evaluate(written);
        if (typeOf(range) == Type::Undefined) return range;
        const auto ends = isOneOf<Type::Vector, Type::List>(range) ? numbersIn(range) : std::nullopt;
        if (!ends || ends->size() != 2 || !(std::abs(ends->front()) + std::abs(ends->back()) < 1e100))
            throw Problem{written.span, fmt::format("the range of {} must be two finite numbers", written.role),
                          fmt::format("write {}: (0, 1)", written.role)};
        if (i == 1 && written.role == shape.parameterNames[0])
            throw Problem{written.roleSpan, "the two parameters have the same name", "call them u and v"};
        ranges[i] = {std::ranges::min(*ends), std::ranges::max(*ends)};
        shape.parameterNames[i] = written.role;
        shape.domain.ranges[i] = {ranges[i].x, ranges[i].y};
    }
    shape.domain.unit = std::max(shape.domain.ranges[0].width(), shape.domain.ranges[1].width());
    FormulaCompiler compiler = compilerFor(expr.children[0], std::span(shape.parameterNames).first(shape.domain.count));
    compiler.setRanges(ranges);
    return shapesOfPoint(compiler, expr.children[0], compiler.compile(expr.children[0]), shape, *this);
}

} // namespace vecscope
