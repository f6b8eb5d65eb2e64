#pragma once

#include "geometry/algebra/decompositions.hpp"
#include "geometry/algebra/eigenvalues.hpp"
#include "geometry/algebra/row_operations.hpp"
#include "picking/camera.hpp"
#include "value/value.hpp"

/// Records are the values that have named fields and no arithmetic of their own.
namespace vecscope {

struct SceneCamera {
    Camera camera;
    Vector writtenViewport; ///< (x, y, width, height). The height may be negative, which the camera's own never is.
};

/// A 2×2 matrix as p·c·p⁻¹, where c scales and turns.
struct RotationScaling {
    Matrix p;
    double scale = 1;
    double angle = 0;
};

struct Eigensystem {
    std::vector<Eigenpair> pairs;
    Value values;       ///< A list with a real or complex number for each pair.
    Value vectors;      ///< A list with a vector for each pair, which is undefined for a complex one.
    std::string remark; ///< Why there are fewer real directions than rows; empty if there are not.
    std::optional<RotationScaling> turn = {}; ///< Of a 2×2 with complex eigenvalues.
};

/// Matrices whose product is another. They are the record's fields.
struct Factorization {
    std::string_view name; ///< "lu", "qr", …
};

/// A line or a plane as it is written: by its equation, or in parametric form.
struct WrittenFlat {
    LineOrPlane flat;
    bool isParametric = false;
};

/// The equation of a curve or a surface, or its parametric formula.
struct WrittenCurved {
    Curved curved;
};

/// The lattice of whole numbers from −reach to reach.
struct Lattice {
    int reach = 0;
    int dimensions = 2;
    glm::dmat4 worldFromLocal{1};
};

/// The unit axes of a coordinate system.
struct Axes {
    int dimensions = 3;
    glm::dmat4 worldFromLocal{1};
};

struct TextAtPoint {
    glm::dvec3 position{};
    std::string markup;
};

/// What a diagnosis says to its reader.
struct Verdict {
    bool ok = true;
    std::vector<std::string_view> causes; ///< The ids of the mistakes that the evidence singles out.
    std::string measured;                 ///< Sentences that are true whatever the cause.
    std::string advice;                   ///< Sentences that say what to change.
    std::vector<std::string> remarks;     ///< What is odd about the input.

    /// The measurements, and then the advice.
    [[nodiscard]] std::string text() const;
};

struct JudgedClick {
    glm::dvec2 mouse{};
    Linear expected;
    std::optional<Linear> wrong;             ///< None where the ray was right, or had no direction.
    std::optional<glm::dvec2> pointsAt = {}; ///< The pixel of a ray that points into the picture, but not at its click.
    std::optional<Linear> tested = {};       ///< The user's ray, if a hit or a normal was reported for it.
    std::optional<double> rightT = {};       ///< Where that ray hits the targets.
    std::optional<double> wrongT = {};       ///< Where it was reported to, if that is wrong.
};

/// The diagnosis of a program's picking.
struct JudgedClicks {
    Camera camera;
    std::vector<JudgedClick> clicks;
    std::vector<Shape> targets;
    std::string headline; ///< "ok", "270 pixels off", "wrong hit", …
    Verdict verdict;
};

/// The diagnosis of a model matrix that should aim a model.
struct JudgedAim {
    Verdict verdict;
};

/// An exercise. Its texts are markup, as a label's is.
struct Task {
    std::string question;
    std::string hint;                ///< Empty for none.
    std::vector<std::string> inputs; ///< The names of the lines whose numbers the student may type.
    bool isDone = false;
};

struct Record {
    using Content = std::variant<SceneCamera, ScreenPoint, Subspace, WrittenFlat, WrittenCurved, Eigensystem,
                                 SingularValues, Factorization, RotationScaling, RowReduction, Lattice, Axes,
                                 TextAtPoint, Task, JudgedClicks, JudgedAim>;

    Content content;           ///< What the program reads.
    std::vector<Field> fields; ///< What a scene reads with `.name`.
};

/// "camera", "subspace", …
[[nodiscard]] std::string_view nameOf(const Record& record);

[[nodiscard]] Value recordValue(Record::Content content, std::vector<Field> fields);
[[nodiscard]] Value gridValue(const Lattice& grid);
[[nodiscard]] Value axesValue(const Axes& axes);

/// The content of a record of this type, or null for any other value.
template <class Content> const Content* recordIn(const Value& value) {
    const auto* record = referred<Record>(value);
    return record != nullptr ? std::get_if<Content>(&record->content) : nullptr;
}

/// Of a real or a complex number.
inline std::complex<double> complexOf(const Value& value) {
    const auto* z = std::get_if<Complex>(&value);
    return z != nullptr ? std::complex(z->re, z->im) : std::get<Number>(value).value;
}

inline const Camera* cameraIn(const Value& value) {
    const auto* held = recordIn<SceneCamera>(value);
    return held != nullptr ? &held->camera : nullptr;
}

inline const Subspace* subspaceIn(const Value& value) { return recordIn<Subspace>(value); }

inline bool isCamera(const Value& value) { return cameraIn(value) != nullptr; }

/// Whether it is a diagnosis of clicks.
inline bool isDiagnosis(const Value& value) { return recordIn<JudgedClicks>(value) != nullptr; }

/// Whether it is a record that a matrix can act on: a grid or axes.
[[nodiscard]] bool isTransformableRecord(const Value& value);

/// The value must be a transformable record.
[[nodiscard]] Value transformedRecord(const glm::dmat4& transform, const Value& value);

} // namespace vecscope
