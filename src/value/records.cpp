#include "value/records.hpp"

#include "base/overloaded.hpp"
#include "geometry/algebra/matrices.hpp"

#include <cassert>

namespace vecscope {

std::string Verdict::text() const { return measured + (measured.empty() || advice.empty() ? "" : " ") + advice; }

std::string_view nameOf(const Record& record) {
    return std::visit<std::string_view>(
        Overloaded{
            [](const SceneCamera&) { return "camera"; },
            [](const ScreenPoint&) { return "screen point"; },
            [](const Subspace&) { return "subspace"; },
            [](const WrittenCurved&) { return "equation"; },
            [](const WrittenFlat& written) { return written.isParametric ? "parametric form" : "equation"; },
            [](const Eigensystem&) { return "eigen"; },
            [](const SingularValues&) { return "svd"; },
            [](const Factorization& factors) { return factors.name; },
            [](const RotationScaling&) { return "rotation_scaling"; },
            [](const RowReduction&) { return "row reduction"; },
            [](const Lattice&) { return "grid"; },
            [](const Axes&) { return "frame"; },
            [](const TextAtPoint&) { return "text"; },
            [](const Task&) { return "task"; },
            [](const JudgedClicks&) { return "diagnosis"; },
            [](const JudgedAim&) { return "diagnosis"; },
        },
        record.content);
}

Value recordValue(Record::Content content, std::vector<Field> fields) {
    return share(Record{std::move(content), std::move(fields)});
}

Value gridValue(const Lattice& grid) {
    return recordValue(grid, {{"n", Number{static_cast<double>(grid.reach)}},
                              {"dimensions", Number{static_cast<double>(grid.dimensions)}},
                              {"transform", share(toMatrix(grid.worldFromLocal))}});
}

Value axesValue(const Axes& axes) {
    return recordValue(axes, {{"dimensions", Number{static_cast<double>(axes.dimensions)}},
                              {"transform", share(toMatrix(axes.worldFromLocal))}});
}

bool isTransformableRecord(const Value& value) {
    return recordIn<Lattice>(value) != nullptr || recordIn<Axes>(value) != nullptr;
}

Value transformedRecord(const glm::dmat4& transform, const Value& value) {
    assert(isTransformableRecord(value));
    if (const auto* grid = recordIn<Lattice>(value))
        return gridValue({grid->reach, grid->dimensions, transform * grid->worldFromLocal});
    const Axes& axes = *recordIn<Axes>(value);
    return axesValue({axes.dimensions, transform * axes.worldFromLocal});
}

} // namespace vecscope
