#include "geometry/algebra/subspaces.hpp"

#include "eval/builtins/groups.hpp"
#include "geometry/algebra/eigenvalues.hpp"
#include "geometry/algebra/matrices.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

constexpr ParameterType subspace{"a subspace", [](const Value& value) { return subspaceIn(value) != nullptr; }};
constexpr ParameterType member{.description = "a vector", .accepts = types::vector.accepts, .isFinite = true};

Value subspaceValue(Subspace space) {
    ListBuilder basis;
    for (const Vector& v : space.basis) basis.add(vectorOrNumber(v));
    std::vector<Field> fields{{"origin", vectorOrNumber(space.origin)},
                              {"basis", basis.finish()},
                              {"dimension", Number{static_cast<double>(space.basis.size())}}};
    return recordValue(std::move(space), std::move(fields));
}

/// Charges for a basis that may have as many vectors as the matrix has columns.
const Matrix& withRoomForBasis(const Args& args) {
    args.host().budget().chargeList(args.matrix(0).columns, args.matrix(0).columns);
    return chargedMatrix(args, 0);
}

/// The subspace and the vector, made equally long: a 2D one meets a 3D one with z = 0.
std::pair<Subspace, Vector> meeting(const Args& args, size_t spaceAt) {
    Subspace space = *subspaceIn(args[spaceAt]);
    Vector v = args.vector(1 - spaceAt);
    args.host().budget().spend(v.size() * space.basis.size() * space.basis.size());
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

Value nearest(const Args& args, size_t spaceAt) {
    const auto [space, v] = meeting(args, spaceAt);
    const Vector foot = projectOnto(space, v, args.arithmetic());
    return typeOf(args[1 - spaceAt]) == Type::Point ? Value(Point{toVec3(foot)}) : foot;
}

Vector offsetFrom(const Args& args, size_t spaceAt) {
    const auto [space, v] = meeting(args, spaceAt);
    return contains(space, v, {args.mode()}) ? Vector(v.size()) : v - projectOnto(space, v, args.arithmetic());
}

Value spanOf(const Args& args) {
    const std::vector<Vector> vectors = vectorsArgument(args);
    return subspaceValue(vectors.empty() ? Subspace{Vector(3), {}}
                                         : columnSpaceOf(fromColumns(vectors), args.arithmetic(), Rows::Coordinates));
}

} // namespace

std::vector<Builtin> subspaceBuiltins() {
    const Parameter m{"M", types::matrix};
    return {
        {"span", {{"vectors", types::list}}, "", "", spanOf},
        {.name = "span",
         .parameters = {{"vectors", member}},
         .summary = "All their combinations. A subspace has an origin, a basis and a dimension.",
         .example = "span((1, 2, 0), (2, 4, 0)).dimension",
         .eval = spanOf,
         .variadic = true},
        {"null_space",
         {m},
         "The vectors that M takes to zero.",
         "null_space([[1, 2], [2, 4]]).basis",
         [](const Args& args) { return subspaceValue(nullSpaceOf(withRoomForBasis(args), args.arithmetic())); }},
        {"column_space",
         {m},
         "The vectors that M can reach.",
         "column_space([[1, 2], [2, 4]]).basis",
         [](const Args& args) { return subspaceValue(columnSpaceOf(chargedMatrix(args, 0), args.arithmetic())); }},
        {"eigenspace",
         {m, {"λ", types::finite}},
         "The vectors that M multiplies by a real λ; only the origin if λ is no eigenvalue.",
         "eigenspace([[2, 1], [1, 2]], 3).basis",
         [](const Args& args) {
             std::ignore = squareArgument(args, 0);
             return subspaceValue(eigenspaceOf(iteratedMatrix(args, 0), args.number(1)));
         }},
        {"eigenspace",
         {m, {"λ", {"a complex number", isOneOf<Type::Complex>}}},
         "",
         "",
         [](const Args& args) { return args.undefined(1, "is complex, and has no real eigenvector"); }},
        {"solutions",
         {{"A", types::matrix}, {"b", types::column}},
         "Every x with A * x = b; undefined if there is none. One equation gives a line or a plane.",
         "solutions([[1, 1, 1]], 3).dimension",
         [](const Args& args) -> Value {
             auto all = solutionsOf(withRoomForBasis(args), rightSideArgument(args), args.arithmetic());
             return all ? subspaceValue(std::move(*all)) : Undefined("the equations contradict each other");
         }},
        {"complement",
         {{"space", subspace}},
         "The vectors that are perpendicular to it.",
         "complement(span((1, 2, 0))).dimension",
         [](const Args& args) {
             const Subspace& space = *subspaceIn(args[0]);
             args.host().budget().chargeList(space.origin.size(), space.origin.size());
             return subspaceValue(complementOf(space, args.arithmetic()));
         }},
        {"project",
         {{"a", member}, {"onto", subspace}},
         "The nearest vector in a subspace.",
         "project((1, 2, 3), span((1, 0, 0), (0, 1, 0)))",
         [](const Args& args) { return nearest(args, 1); }},
        {"reject", {{"a", member}, {"from", subspace}}, "", "", [](const Args& args) { return offsetFrom(args, 1); }},
        {"contains",
         {{"space", subspace}, {"v", member}},
         "Whether a subspace holds the vector.",
         "contains(span((1, 2)), (2, 4))",
         [](const Args& args) {
             const auto [space, v] = meeting(args, 0);
             return contains(space, v, args.arithmetic());
         }},
        {"closest", {{"space", subspace}, {"v", member}}, "", "", [](const Args& args) { return nearest(args, 0); }},
        {"distance",
         {{"space", subspace}, {"v", member}},
         "",
         "",
         [](const Args& args) {
             const Vector offset = offsetFrom(args, 0);
             return Number{std::sqrt(dot(offset, offset))};
         }},
    };
}

} // namespace vecscope
