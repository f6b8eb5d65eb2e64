#pragma once

#include "workspace/snapshots/snapshot.hpp"

namespace vecscope {

/// What the window would make of this text.
inline Snapshot snapshotOf(std::string text, std::vector<std::string> selection = {}) {
    Request request{share(Source{"test", std::move(text), {}})};
    request.theme = "light";
    request.selection = std::move(selection);
    EvaluationControl unwatched;
    return SnapshotMaker().make(request, unwatched);
}

inline const Value& valueIn(const Snapshot& snapshot, const std::string& name) {
    const Line* line = snapshot.evaluation.named(name);
    if (line == nullptr || line->value() == nullptr) throw std::logic_error(name + " has no value");
    return *line->value();
}

} // namespace vecscope
