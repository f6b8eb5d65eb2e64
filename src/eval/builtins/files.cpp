#include "eval/builtins/groups.hpp"
#include "import/meshes/point_cloud.hpp"
#include "system/paths.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace vecscope {
namespace {

/// An item for each row, and a warning for whatever the table left out or lacks.
Value listOfRows(const Args& args, Table table, Type itemType) {
    const size_t rows = table.numbers.size() / table.columns;

    const auto isNan = [](double x) { return std::isnan(x); };
    const bool hasHoles = std::ranges::any_of(table.numbers, isNan);
    const Undefined hole(fmt::format("a row of '{}' has nan in it", args.get<std::string>(0)));
    if (hasHoles) table.warnings.push_back(hole.reason());
    // One place in the text has room for one warning.
    if (!table.warnings.empty())
        args.host().warn(args.source(0), fmt::format("{}", fmt::join(table.warnings, "; ")),
                         hasHoles ? "that item is undefined" : "");
    if (!hasHoles) return share(List(itemType, table.columns, std::move(table.numbers)));

    ListBuilder builder(rows);
    for (size_t row = 0; row < rows; ++row) {
        const Vector v =
            Vector::generate(table.columns, [&](size_t k) { return table.numbers[row * table.columns + k]; });
        if (std::any_of(v.begin(), v.end(), isNan)) builder.add(hole);
        else if (itemType == Type::Number) builder.add(Number{v[0]});
        else if (itemType == Type::Point) builder.add(Point{toVec3(v)});
        else builder.add(v);
    }
    return builder.finish();
}

Value readTable(const Args& args) {
    const auto& name = args.get<std::string>(0);
    const auto report = [&](float fraction) {
        if (!args.host().budget().report(fraction)) throw Cancelled();
    };
    Table table = parseTable(readTextFile(args.host().dataFile(name)), name, RowsAre::Vectors, report);
    report(1);
    const Type itemType = table.columns == 1 ? Type::Number : Type::Vector;
    return listOfRows(args, std::move(table), itemType);
}

Value readPoints(const Args& args) {
    const auto& name = args.get<std::string>(0);
    auto table = loadPoints(args.host().dataFile(name), name,
                            [&](float fraction) { return args.host().budget().report(fraction); });
    if (!table) throw Cancelled();
    return listOfRows(args, std::move(*table), Type::Point);
}

Value readMesh(const Args& args) {
    Budget& budget = args.host().budget();
    const auto& name = args.get<std::string>(0);
    // A glTF file's buffers are data files like any other: they are watched, and the same rules of access apply.
    const auto locate = [&](const std::string& relativePath) {
        return args.host().dataFile(utf8Of(pathInScene(name).parent_path() / pathFromUtf8(relativePath)));
    };
    auto mesh = loadMesh(args.host().dataFile(name), locate, [&](float fraction) { return budget.report(fraction); });
    if (!mesh) throw Cancelled();

    return shapeValue({Mesh{std::move(mesh)}});
}

Cost meshCost(const Args& /*args*/, const Value& result) {
    constexpr double stepsToOpenAFile = 2000;
    return {.steps =
                stepsToOpenAFile + static_cast<double>(std::get<Mesh>(shapeIn(result)->form).data->triangles().size())};
}

} // namespace

std::vector<Builtin> fileBuiltins() {
    return {
        {.name = "table",
         .parameters = {{"file", types::file}},
         .summary = "A vector for each row of a CSV or similar file.",
         .example = "count(table(\"points.csv\"))",
         .eval = readTable,
         .provenance = Provenance::Rows},
        {"points",
         {{"file", types::file}},
         "A point for each position in an XYZ, CSV, PLY or OBJ file.",
         "count(points(\"points.csv\"))",
         readPoints},
        {.name = "mesh",
         .parameters = {{"file", types::file}},
         .summary = "The faces of an OBJ, PLY, STL or glTF file, as triangles.",
         .example = "mesh(\"cube.obj\").triangles",
         .eval = readMesh,
         .costAfter = meshCost},
    };
}

} // namespace vecscope
