// Turning a move of the mouse into new numbers in the text. A pixel fixes only a ray, so the handle moves within the
// directions that are allowed to the point nearest that ray, by damped least squares. A second solve expresses that
// move in the numbers that are written out.
#include "figure/interact/dragging.hpp"

#include "geometry/algebra/elimination.hpp"
#include "geometry/algebra/matrices.hpp"

namespace vecscope {
namespace {

/// The weights of the directions whose sum comes nearest to the goal. `damping` holds back one that hardly helps.
Vector weightsFor(const std::vector<glm::dvec3>& directions, const glm::dvec3& goal, double damping) {
    Matrix gram(directions.size(), directions.size());
    Vector reach(directions.size());
    for (size_t i = 0; i < directions.size(); ++i) {
        for (size_t k = 0; k < directions.size(); ++k)
            gram(i, k) = glm::dot(directions[i], directions[k]) + (i == k ? damping : 0);
        reach[i] = glm::dot(directions[i], goal);
    }
    return solve(gram, reach).value_or(Vector(directions.size()));
}

/// The step to write a snapped number to. It keeps all its digits, unless only rounding keeps it from being a short
/// one.
double exactStep(const glm::dvec3& numbers, int component, double resolution) {
    const double fine = std::min(resolution * 1e-5, 1.0);
    const double dust = 1e-15 * glm::length(numbers);
    const double shortened = std::round(numbers[component] / fine) / std::round(1 / fine);
    return std::abs(shortened - numbers[component]) <= dust ? fine : dust / 100;
}

} // namespace

Drag::Drag(Handle handle, std::shared_ptr<const Source> source, size_t offset, const Lens& lens,
           const glm::dvec2& pixel)
    : handle_(std::move(handle)), source_(std::move(source)), offset_(offset), lens_(lens),
      grip_(pixel - lens.toPixel(handle_.position())) {}

double Drag::resolution(int component) const {
    const double pixel = lens_.pixelAt(handle_.position()) /
                         std::max(glm::length(handle_.worldFromNumbers[component] * lens_.stretch), 1e-100);
    return std::pow(10.0, std::floor(std::log10(1.5 * pixel)));
}

glm::dvec3 Drag::numbersAt(const glm::dvec2& pixel, const Confinement& confinement) const {
    std::vector<glm::dvec3> numberAxes;
    for (int i = 0; i < 3; ++i) {
        if (handle_.spans.at(i)) numberAxes.push_back(handle_.worldFromNumbers[i]);
    }
    // The move is found in the stretched world, where near means near on screen.
    const Lens lens = lens_.ofStretchedWorld();
    const bool isConfined = !confinement.empty() && !handle_.isRadius;
    std::vector<glm::dvec3> directions = isConfined ? confinement : numberAxes;
    for (glm::dvec3& direction : directions) direction *= lens_.stretch;
    if (!isConfined && numberAxes.size() == 3) directions = {lens.basis[0], lens.basis[1]};
    std::erase(directions, glm::dvec3(0));
    for (glm::dvec3& direction : directions) direction = glm::normalize(direction);

    // The handle goes to where it comes nearest to the mouse's ray, so everything is flattened along that ray.
    const glm::dvec3 start = handle_.position() * lens_.stretch;
    const glm::dvec3 under = lens.toWorld(pixel - grip_, lens.toView(start).z);
    const glm::dvec3 sight = lens.towardsViewer(under);
    const auto flattened = [&](const glm::dvec3& v) { return v - sight * glm::dot(v, sight); };
    std::vector<glm::dvec3> seen;
    for (const glm::dvec3& direction : directions) seen.push_back(flattened(direction));
    const Vector amounts = weightsFor(seen, flattened(under - start), 1e-4);
    glm::dvec3 move(0);
    for (size_t i = 0; i < directions.size(); ++i) move += directions[i] * amounts[i];
    // Past the horizon of a plane, its point under the mouse is behind the eye.
    if (!lens.isInFront(start + move)) return handle_.numbers;

    const Vector changes = weightsFor(numberAxes, move / lens_.stretch, 0);
    glm::dvec3 numbers = handle_.numbers;
    const double* change = changes.begin();
    for (int i = 0; i < 3; ++i) numbers[i] += handle_.spans.at(i) ? *change++ : 0;
    if (handle_.isRadius) numbers.x = std::max(numbers.x, 0.0);
    return numbers;
}

std::string Drag::textWith(const glm::dvec3& numbers, bool exactly) const {
    std::vector<Edit> edits;
    for (int i = 0; i < 3; ++i) {
        const double step = exactly ? exactStep(numbers, i, resolution(i)) : resolution(i);
        const auto& span = handle_.spans.at(i);
        if (span && std::isfinite(numbers[i]) && std::abs(numbers[i] - handle_.numbers[i]) >= step / 2)
            edits.push_back(numberEdit(source_->text, span->shifted(offset_), numbers[i], step));
    }
    return applied(source_->text, std::move(edits));
}

} // namespace vecscope
