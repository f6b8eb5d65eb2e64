#include "geometry/algebra/subspaces.hpp"

#include "eval/builtins/flats.hpp"
#include "eval/working/by_hand.hpp"
#include "geometry/algebra/eigenvalues.hpp"
#include "geometry/algebra/matrices.hpp"
#include "geometry/flats/sections.hpp"
#include "geometry/numbers/calculator.hpp"
#include "geometry/numbers/typed.hpp"
#include "geometry/shapes/own_space.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

constexpr ParameterType subspace{"a subspace",
                                 [](const Value& value) { return subspaceIn(value) != nullptr || wholeFlatIn(value); }};
constexpr ParameterType member{.description = "a vector", .accepts = types::vector.accepts, .isFinite = true};

/// A line or a plane serves if it passes through the origin.
Subspace subspaceArgument(const Args& args, size_t i) {
    if (const Subspace* space = subspaceIn(args[i])) return *space;
    auto space = subspaceOf(flatArgument(args, i));
    if (!space) throw args.undefined(i, "does not pass through the origin, so it is no subspace");
    return std::move(*space);
}

Value subspaceValue(Subspace space) {
    ListBuilder basis;
    for (const Vector& v : space.basis) basis.add(vectorOrNumber(v));
    std::vector<Field> fields{{"origin", vectorOrNumber(space.origin)},
                              {"basis", basis.finish()},
                              {"dimension", Number{static_cast<double>(space.basis.size())}}};
    return recordValue(std::move(space), std::move(fields));
}

/// A null space may have as many basis vectors as the matrix has columns.
Cost nullSpaceCost(const Args& args) {
    const auto columns = static_cast<double>(args.matrix(0).columns);
    return costOfList(columns, columns) + eliminationCost(args);
}

Cost complementCost(const Args& args) {
    const auto length = static_cast<double>(subspaceArgument(args, 0).origin.size());
    return costOfList(length, length);
}

/// A projection first makes the basis orthogonal. The subspace is either of the two arguments.
Cost projectionCost(const Args& args) {
    const Subspace space = subspaceArgument(args, subspace.accepts(args[0]) ? 0 : 1);
    const auto dimension = static_cast<double>(space.basis.size());
    return {.steps = static_cast<double>(space.origin.size()) * dimension * dimension};
}

/// The subspace and the vector, made equally long: a 2D one meets a 3D one with z = 0.
std::pair<Subspace, Vector> matchedArguments(const Args& args, size_t spaceAt) {
    Subspace space = subspaceArgument(args, spaceAt);
    Vector v = args.vector(1 - spaceAt);

    if (v.size() == space.origin.size()) return {space, v};
    if (v.size() > 3 || space.origin.size() > 3 || space.origin.size() < 2) {
        Args::fail(
            1 - spaceAt,
            fmt::format("this has {} components, but the subspace's vectors have {}", v.size(), space.origin.size()),
            "give as many");
    }
    space.origin = toVector(toVec3(space.origin));
    for (Vector& direction : space.basis) direction = toVector(toVec3(direction));
    return {space, toVector(toVec3(v))};
}

/// The working of a projection takes the vector for the first argument.
Vector footIn(const Subspace& space, const Vector& v, const Args& args, size_t spaceAt) {
    Vector foot = projectOnto(space, v, args.arithmetic());
    if (spaceAt == 0) swapArguments(args.arithmetic(), 0);
    return foot;
}

Value nearest(const Args& args, size_t spaceAt) {
    const auto [space, v] = matchedArguments(args, spaceAt);
    const Vector foot = footIn(space, v, args, spaceAt);
    return typeOf(args[1 - spaceAt]) == Type::Point ? Value(Point{toVec3(foot)}) : foot;
}

Vector offsetFrom(const Args& args, size_t spaceAt) {
    const auto [space, v] = matchedArguments(args, spaceAt);
    return contains(space, v, {args.mode()}) ? Vector(v.size()) : v - footIn(space, v, args, spaceAt);
}

Value distanceFromSubspace(const Args& args, size_t spaceAt) {
    const Vector offset = offsetFrom(args, spaceAt);
    const Calculator<Traced> calc({NumberMode::Float64, args.arithmetic().steps});
    if (args.explaining()) calc.let("h", prose("the part that is left over"), calc.input(offset));
    return Number{toDouble(calc.let("distance", "‖{h}‖", calc.input(std::sqrt(dot(offset, offset)))))};
}

Value mirroredInSubspace(const Args& args) {
    const auto [space, v] = matchedArguments(args, 1);
    const Calculator<Traced> calc(args.arithmetic());
    const VecN<Traced> foot = calc.input(projectOnto(space, v, args.arithmetic()));
    const Vector image = toDouble(calc.let("image", prose("twice that, less the vector"), foot + foot - calc.input(v)));
    return typeOf(args[0]) == Type::Point ? Value(Point{toVec3(image)}) : image;
}

/// A subspace of 2D or 3D space meets another as the line or plane that it is.
constexpr ParameterType longSubspace{"a subspace", [](const Value& value) {
                                         return subspaceIn(value) != nullptr && subspaceIn(value)->origin.size() > 3;
                                     }};

Cost commonSubspaceCost(const Args& args) {
    const auto length = static_cast<double>(subspaceIn(args[0])->origin.size());
    return costOfList(2 * length, length) + Cost{.steps = 6 * length * length * length};
}

/// Each vector that is perpendicular to either subspace gives one equation for the points of both.
Value commonSubspace(const Args& args) {
    const size_t length = subspaceIn(args[0])->origin.size();
    if (subspaceIn(args[1])->origin.size() != length)
        Args::fail(1, "the two subspaces lie in spaces of different dimensions", "give vectors that are equally long");
    std::vector<Vector> normals;
    std::vector<double> constants;
    for (size_t i = 0; i < 2; ++i) {
        const Subspace& space = *subspaceIn(args[i]);
        const Subspace across = complementOf(space, {args.mode()});
        for (const Vector& normal : across.basis) {
            normals.push_back(normal);
            constants.push_back(dotProduct(normal, space.origin, {args.mode()}));
        }
    }
    if (normals.empty()) return args[0];
    const Calculator<Traced> calc(args.arithmetic());
    calc.remark("the equations of the first subspace, and then those of the second");
    const size_t firstStep = stepCount(args.arithmetic());
    auto all =
        solutionsOf(transposed(fromColumns(normals)),
                    Vector::generate(constants.size(), [&](size_t i) { return constants[i]; }), args.arithmetic());
    forgetArguments(args.arithmetic(), firstStep);
    return all ? subspaceValue(std::move(*all)) : Undefined("the two subspaces have no point in common");
}

bool haveSamePoints(const Args& args) {
    const auto flatIn = [&](size_t i) { return wholeFlatIn(standInFor(args[i]).value_or(args[i])); };
    if (const auto a = flatIn(0), b = flatIn(1); a && b) {
        const auto shapeOf = [](const auto& form) { return Shape{form}; };
        return a->index() == b->index() &&
               sectionOf(std::visit(shapeOf, *a), std::visit(shapeOf, *b), false).relation == Relation::Overlapping;
    }
    if (subspaceIn(args[0]) == nullptr || subspaceIn(args[1]) == nullptr) return false;
    const Subspace& a = *subspaceIn(args[0]);
    const Subspace& b = *subspaceIn(args[1]);
    if (a.origin.size() != b.origin.size() || a.basis.size() != b.basis.size()) return false;
    const Subspace directions{Vector(a.origin.size()), a.basis};
    return contains(a, b.origin) &&
           std::ranges::all_of(b.basis, [&](const Vector& v) { return contains(directions, v); });
}

Cost comparisonCost(const Args& args) {
    const Subspace* space = subspaceIn(args[0]);
    const auto dimension = static_cast<double>(space != nullptr ? space->basis.size() : 0);
    return {.steps = 300 + static_cast<double>(space != nullptr ? space->origin.size() : 0) * dimension * dimension *
                               dimension};
}

Value spanOf(const Args& args) {
    const std::vector<Vector> vectors = vectorsArgument(args);
    return subspaceValue(vectors.empty() ? Subspace{Vector(3), {}}
                                         : columnSpaceOf(fromColumns(vectors), args.arithmetic(), Rows::Coordinates));
}

/// Warns where a typed decimal is an eigenvalue rounded, as when it was copied from a readout.
void questionRoundedEigenvalue(const Args& args, const Matrix& square) {
    const Expr* matrix = args.source(0);
    const Expr* typed = args.source(1);
    if (matrix == nullptr || typed == nullptr || typed->kind != Expr::Kind::Number ||
        typed->number == std::floor(typed->number))
        return;
    const double halfOfLastPlace =
        0.5 * std::pow(10.0, std::floor(std::log10(std::abs(typed->number))) + 1 - decimalDigitsOf(typed->number));
    const std::vector<Eigenpair> pairs = eigenpairsOf(square);
    const auto rounded = std::ranges::find_if(pairs, [&](const Eigenpair& pair) {
        return pair.imaginary == 0 && std::abs(pair.real - typed->number) < halfOfLastPlace;
    });
    if (rounded == pairs.end()) return;
    args.host().warn(typed,
                     fmt::format("this is only near the eigenvalue {}, so its eigenspace is the origin", rounded->real),
                     fmt::format("write eigen({}).values[{}]", args.host().sourceOf(*matrix), rounded - pairs.begin()));
}

Value eigenspace(const Args& args) {
    std::ignore = squareArgument(args, 0);
    const Matrix& square = iteratedMatrix(args, 0);
    Subspace space = eigenspaceOf(square, args.number(1));
    if (space.basis.empty()) questionRoundedEigenvalue(args, square);
    return subspaceValue(std::move(space));
}

} // namespace

std::vector<Builtin> subspaceBuiltins() {
    const Parameter m{"M", types::matrix};
    return {
        {.name = "span", .parameters = {{"vectors", types::list}}, .eval = spanOf, .cost = vectorSetCost},
        {.name = "span",
         .parameters = {{"vectors", member}},
         .summary = "All their combinations. A subspace has an origin, a basis and a dimension.",
         .example = "span((1, 2, 0), (2, 4, 0)).dimension",
         .eval = spanOf,
         .cost = vectorSetCost,
         .variadic = true},
        {.name = "null_space",
         .parameters = {m},
         .summary = "The vectors that M takes to zero.",
         .example = "null_space([[1, 2], [2, 4]]).basis",
         .eval = [](const Args& args) { return subspaceValue(nullSpaceOf(args.matrix(0), args.arithmetic())); },
         .cost = nullSpaceCost},
        {.name = "column_space",
         .parameters = {m},
         .summary = "The vectors that M can reach.",
         .example = "column_space([[1, 2], [2, 4]]).basis",
         .eval = [](const Args& args) { return subspaceValue(columnSpaceOf(args.matrix(0), args.arithmetic())); },
         .cost = eliminationCost},
        {.name = "row_space",
         .parameters = {m},
         .summary = "The combinations of M's rows.",
         .example = "row_space([[1, 2], [2, 4]]).basis",
         .eval = [](const Args& args) { return subspaceValue(rowSpaceOf(args.matrix(0), args.arithmetic())); },
         .cost = eliminationCost},
        {.name = "eigenspace",
         .parameters = {m, {"λ", types::finite}},
         .summary = "The vectors that M multiplies by a real λ; only the origin if λ is no eigenvalue.",
         .example = "eigenspace([[2, 1], [1, 2]], 3).basis",
         .eval = eigenspace,
         .cost = iterationCost,
         .working = workEigenvector},
        {.name = "eigenspace",
         .parameters = {m, {"λ", {"a complex number", isOneOf<Type::Complex>}}},
         .eval = [](const Args& args) { return args.undefined(1, "is complex, and has no real eigenvector"); }},
        {.name = "solutions",
         .parameters = {{"A", types::matrix}, {"b", types::column}},
         .summary = "Every x with A * x = b; undefined if there is none. One equation gives a line or a plane.",
         .example = "solutions([[1, 1, 1]], 3).dimension",
         .eval = [](const Args& args) -> Value {
             auto all = solutionsOf(args.matrix(0), rightSideArgument(args), args.arithmetic());
             return all ? subspaceValue(std::move(*all)) : Undefined("the equations contradict each other");
         },
         .cost = nullSpaceCost},
        {.name = "intersect",
         .parameters = {{"a", longSubspace}, {"b", longSubspace}},
         .eval = commonSubspace,
         .cost = commonSubspaceCost},
        {.name = "==",
         .parameters = {{"a", subspace}, {"b", subspace}},
         .eval = haveSamePoints,
         .cost = comparisonCost},
        {.name = "!=",
         .parameters = {{"a", subspace}, {"b", subspace}},
         .eval = [](const Args& args) { return !haveSamePoints(args); },
         .cost = comparisonCost},
        {.name = "complement",
         .parameters = {{"space", subspace}},
         .summary = "The vectors that are perpendicular to it.",
         .example = "complement(span((1, 2, 0))).dimension",
         .eval =
             [](const Args& args) { return subspaceValue(complementOf(subspaceArgument(args, 0), args.arithmetic())); },
         .cost = complementCost},
        {.name = "project",
         .parameters = {{"a", member}, {"onto", subspace}},
         .summary = "The nearest vector in a subspace.",
         .example = "project((1, 2, 3), span((1, 0, 0), (0, 1, 0)))",
         .eval = [](const Args& args) { return nearest(args, 1); },
         .cost = projectionCost,
         .marking = Marking::Component},
        {.name = "reject",
         .parameters = {{"a", member}, {"from", subspace}},
         .eval = [](const Args& args) { return offsetFrom(args, 1); },
         .cost = projectionCost,
         .marking = Marking::Component},
        {.name = "contains",
         .parameters = {{"space", subspace}, {"v", member}},
         .summary = "Whether a subspace holds the vector.",
         .example = "contains(span((1, 2)), (2, 4))",
         .eval =
             [](const Args& args) {
                 const auto [space, v] = matchedArguments(args, 0);
                 return contains(space, v, args.arithmetic());
             },
         .cost = projectionCost},
        {.name = "closest",
         .parameters = {{"space", subspace}, {"v", member}},
         .eval = [](const Args& args) { return nearest(args, 0); },
         .cost = projectionCost},
        {.name = "distance",
         .parameters = {{"space", subspace}, {"v", member}},
         .eval = [](const Args& args) { return distanceFromSubspace(args, 0); },
         .cost = projectionCost,
         .marking = Marking::Distance},
        {.name = "distance",
         .parameters = {{"v", member}, {"space", subspace}},
         .eval = [](const Args& args) { return distanceFromSubspace(args, 1); },
         .cost = projectionCost,
         .marking = Marking::Distance},
        {.name = "reflect",
         .parameters = {{"a", member}, {"mirror", subspace}},
         .summary = "The mirror image of a in a subspace.",
         .example = "reflect((3, 1), span((1, 1)))",
         .eval = mirroredInSubspace,
         .cost = projectionCost,
         .marking = Marking::ImageOfPoint},
    };
}

} // namespace vecscope
