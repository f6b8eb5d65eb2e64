#pragma once

#include "scenes.hpp"
#include "workspace/snapshots/in_place_runner.hpp"
#include "workspace/workspace.hpp"

#include <gtest/gtest.h>

namespace vecscope {

/// A host with no display, whose clock moves only when a test says so.
class WorkspaceRig : public testing::Test {
protected:
    static constexpr double frameSeconds = 0.02;

    void open(Document document) {
        workspace.open(std::move(document));
        frame();
    }
    void open(std::string text) { open(Document(std::move(text))); }

    /// True if the picture has changed.
    bool frame() {
        workspace.update(now += frameSeconds);
        workspace.layOut({800, 600});
        return workspace.picture().compose();
    }

    void run(double seconds) {
        for (const double end = now + seconds; now < end;) frame();
    }

    [[nodiscard]] const std::string& text() const { return workspace.document().text(); }
    [[nodiscard]] double numberOf(const std::string& name) const {
        return std::get<Number>(valueIn(workspace.latest(), name)).value;
    }
    [[nodiscard]] glm::dvec3 placeOf(const std::string& name) const {
        return positionOf(valueIn(workspace.latest(), name)).value();
    }
    [[nodiscard]] PointerEvent at(const glm::dvec3& point, Modifiers modifiers = {}) {
        return {.pixel = workspace.views().lens(0).toPixel(point), .modifiers = modifiers};
    }

    double now = 100;
    Typesetter typesetter;
    Workspace workspace{std::make_unique<InPlaceRunner>(std::chrono::minutes(10)), typesetter};
};

} // namespace vecscope
