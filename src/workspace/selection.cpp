#include "workspace/selection.hpp"

namespace vecscope {

void Selection::select(size_t line, bool adding) {
    const std::string key = snapshots_.latest()->keyOf(line);
    clickRay_.clear();
    if (!adding) keys_.clear();
    if (std::erase(keys_, key) > 0) return;
    keys_.push_back(key);
}

void Selection::selectNeighbour(bool forwards, bool adding) {
    const Snapshot& snapshot = *snapshots_.latest();
    const size_t count = snapshot.evaluation.lines.size();
    size_t line = newest().value_or(forwards ? count - 1 : 0);
    for (size_t tried = 0; tried < count; ++tried) {
        line = (line + (forwards ? 1 : count - 1)) % count;
        if (snapshot.evaluation.lines[line].value() == nullptr || !snapshot.isInStep(line)) continue;
        if (adding && contains(line)) continue;
        // The first stays, so that one line can be compared with each of the others in turn.
        if (adding && keys_.size() == 2) keys_.pop_back();
        return select(line, adding);
    }
}

bool Selection::contains(size_t line) const {
    return std::ranges::find(keys_, snapshots_.latest()->keyOf(line)) != keys_.end();
}

std::optional<size_t> Selection::newest() const {
    return keys_.empty() ? std::nullopt : snapshots_.latest()->lineOf(keys_.back());
}

void Selection::setInspectedMouse(const std::optional<glm::dvec2>& pixel) {
    if (inspection_) inspection_->mouse = pixel;
}

void Selection::reset() {
    keys_.clear();
    clickRay_.clear();
    inspection_.reset();
}

} // namespace vecscope
