#include "workspace/sliders.hpp"

#include "workspace/literals.hpp"

namespace vecscope {
namespace {

bool isUsedAsCount(const Evaluation& evaluation, const std::string& name) {
    const std::pair use{name, Use::Count};
    return std::ranges::any_of(evaluation.lines, [&](const Line& line) {
        return line.outcome && std::ranges::count(line.outcome->uses, use) > 0;
    });
}

} // namespace

std::optional<Slider> Sliders::at(size_t index) const {
    const Snapshot& snapshot = *snapshots_.latest();
    const Line& line = snapshot.evaluation.lines[index];
    const auto& range = line.style->range;
    if (!range || line.value() == nullptr || !snapshot.isEditable(index)) return std::nullopt;
    const auto literal = literalNumberIn(line.outcome->derivation);
    if (!literal) return std::nullopt;
    glm::dvec2 ends = *range * (literal->inDegrees ? 180 / std::numbers::pi : 1);
    const glm::dvec2 wholeEnds(std::ceil(ends[0]), std::floor(ends[1]));
    const bool isCount = wholeEnds[0] < wholeEnds[1] && literal->value == std::round(literal->value) &&
                         isUsedAsCount(snapshot.evaluation, std::string(line.statement->name));
    if (isCount) ends = wholeEnds;
    return Slider{.line = index,
                  .literal = literal->span.shifted(line.offset),
                  .value = literal->value,
                  .low = ends[0],
                  .high = ends[1],
                  .inDegrees = literal->inDegrees,
                  .isCount = isCount};
}

std::vector<Slider> Sliders::inSight(size_t most) const {
    const Snapshot& snapshot = *snapshots_.latest();
    std::vector<Slider> found;
    for (size_t line = 0; line < snapshot.evaluation.lines.size() && found.size() < most; ++line) {
        if (const auto slider = at(line); slider && snapshot.isInStep(line)) found.push_back(*slider);
    }
    return found;
}

void Sliders::hold(Span literal) {
    letGo();
    if (editor_.isCurrent()) heldSource_ = editor_.document().source();
    heldLiteral_ = literal;
    holdsCount_ = false;
    for (size_t line = 0; line < snapshots_.latest()->evaluation.lines.size(); ++line) {
        if (const auto slider = at(line); slider && slider->literal.begin == literal.begin)
            holdsCount_ = slider->isCount;
    }
}

void Sliders::setHeld(double value, double resolution) {
    if (!heldSource_ || !std::isfinite(value)) return;
    stopAll();
    const std::string& text = heldSource_->text;
    editor_.document().replace(applied(text, {numberEdit(text, heldLiteral_, value, holdsCount_ ? 1 : resolution)}),
                               "number");
}

void Sliders::letGo() {
    heldSource_.reset();
    editor_.document().endGesture();
}

void Sliders::nudge(const Slider& slider, double steps) {
    constexpr double stepsEndToEnd = 50;
    double step = (slider.high - slider.low) / stepsEndToEnd;
    if (slider.isCount) step = std::ceil(step);
    const double value = std::clamp(slider.value + step * steps, slider.low, slider.high);
    editor_.apply({numberEdit(editor_.document().text(), slider.literal, value, slider.isCount ? 1 : step)});
}

void Sliders::setRunning(size_t line, bool running) {
    const std::string key = snapshots_.latest()->keyOf(line);
    if (running) running_.emplace(key, Run());
    else running_.erase(key);
}

void Sliders::advance(double seconds) {
    constexpr double secondsEndToEnd = 4;
    constexpr double placesEndToEnd = 2000;
    const auto sliderOf = [&](const std::string& key) {
        const auto line = snapshots_.latest()->lineOf(key);
        return line ? at(*line) : std::nullopt;
    };
    std::erase_if(running_, [&](const auto& entry) { return !sliderOf(entry.first); });
    if (running_.empty() || !editor_.isCurrent()) return;

    std::vector<Edit> edits;
    for (auto& [key, run] : running_) {
        const Slider slider = sliderOf(key).value();
        const double range = slider.high - slider.low;
        const double next = slider.value + run.remainder + run.direction * range * seconds / secondsEndToEnd;
        if (next <= slider.low) run.direction = 1;
        if (next >= slider.high) run.direction = -1;
        const double place = std::clamp(next, slider.low, slider.high);
        const double value = slider.isCount ? std::round(place) : place;
        run.remainder = place - value;
        edits.push_back(
            numberEdit(editor_.document().text(), slider.literal, value, slider.isCount ? 1 : range / placesEndToEnd));
    }
    editor_.document().apply(std::move(edits), "running sliders");
}

} // namespace vecscope
