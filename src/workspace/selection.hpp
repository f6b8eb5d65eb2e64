#pragma once

#include "workspace/snapshots/snapshots.hpp"

namespace vecscope {

/// What the readouts and the offers are about: any number of lines, or the camera that the picking inspector is trying
/// out. Lines are given by their index in the latest snapshot, and kept by their key, which outlasts edits.
class Selection {
public:
    explicit Selection(const Snapshots& snapshots) : snapshots_(snapshots) {}

    /// With `adding`, the line joins the selection, or leaves it if it was in it.
    void select(size_t line, bool adding = false);

    /// For lines that have just been written, and are in no snapshot yet.
    void selectNames(std::vector<std::string> names) { keys_ = std::move(names); }

    /// Goes round the lines that have a value and belong to this step.
    void selectNeighbour(bool forwards, bool adding);
    void clear() { keys_.clear(); }

    [[nodiscard]] bool contains(size_t line) const;
    [[nodiscard]] const std::vector<std::string>& keys() const { return keys_; }

    /// The line that was selected last.
    [[nodiscard]] std::optional<size_t> newest() const;

    /// The ray of the click that made the selection, as an expression. A mesh shows the working of that ray.
    void setClickRay(std::string expression) { clickRay_ = std::move(expression); }
    [[nodiscard]] const std::string& clickRay() const { return clickRay_; }

    void inspect(std::optional<Inspection> inspection) { inspection_ = std::move(inspection); }
    [[nodiscard]] const std::optional<Inspection>& inspection() const { return inspection_; }

    /// Moves the inspected camera's mouse, if a camera is being inspected.
    void setInspectedMouse(const std::optional<glm::dvec2>& pixel);

    /// As for a scene that has just been opened.
    void reset();

private:
    const Snapshots& snapshots_;
    std::vector<std::string> keys_;
    std::string clickRay_;
    std::optional<Inspection> inspection_;
};

} // namespace vecscope
