#pragma once

#include "workspace/workspace.hpp"

namespace vecscope {

/// Tells the page what to show round and over a figure's picture, as JSON. `Report` in protocol.d.ts is its form.
class Reporter {
public:
    /// The text, and all that comes from the snapshot alone, are left out while they stay the same.
    [[nodiscard]] std::string report(Workspace& workspace);

private:
    Ref<Source> reportedSource_;
    Ref<Snapshot> reportedSnapshot_;
};

/// What `vecscope eval --json` gives as `values`.
[[nodiscard]] std::string valuesJsonOf(const Evaluation& evaluation);

} // namespace vecscope
