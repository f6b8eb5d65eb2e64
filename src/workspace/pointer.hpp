#pragma once

#include "figure/interact/pointing.hpp"
#include "workspace/drags.hpp"
#include "workspace/key.hpp"
#include "workspace/live_picture.hpp"
#include "workspace/selection.hpp"
#include "workspace/sliders.hpp"

namespace vecscope {

struct PointerEvent {
    glm::dvec2 pixel{}; ///< In the picture.
    Modifiers modifiers = {};
    bool isTouch = false; ///< A finger reaches handles from further away, and wobbles more in a tap.
};

/// What the host draws over the picture for the pointer. Pixels are the picture's.
struct PointerOverlay {
    struct Ring {
        glm::dvec2 pixel{};
        Color color;
        bool isLit = false; ///< This handle is under the pointer, or is being dragged.
        bool isResting =
            false; ///< Its line is neither pointed at nor selected, so the ring only says that it can be dragged.
        /// A lit handle has a dashed line down to the ground, or to the centre of its radius, and a dot there.
        std::vector<std::array<glm::dvec2, 2>> dashes = {};
        std::optional<glm::dvec2> foot = {};
    };
    struct Tag {
        std::string text;
        glm::dvec2 pixel{}; ///< Of the handle that it belongs to.
    };

    std::vector<Ring> rings;
    std::optional<Tag> snap; ///< What the dragged handle has snapped to.
    std::string dragged;     ///< The dragged handle's role and numbers.
    std::string hint;        ///< What the keys, or a click, would do now.
};

/// What a mouse or a finger does in the picture: it points, selects, drags handles and labels, and moves the view.
/// A gesture is press(), any number of dragTo(), and release() or cancel(). One that hardly moves is a click.
class PointerTool {
public:
    enum class Button { Primary, Other };

    /// What a click with the primary button does to the selection.
    enum class Clicking { Selects, Deselects, IsLeftToTheHost };

    /// A gesture that hardly moved.
    struct Click {
        Button button = Button::Primary;
        std::optional<size_t> line; ///< What it was on, in the latest snapshot.
    };

    /// The parts of the workspace that the pointer acts on.
    struct Parts {
        const Snapshots& snapshots;
        SceneEditor& editor;
        Selection& selection;
        Sliders& sliders;
        Views& views;
        const LivePicture& picture;
        Status& status;
    };
    explicit PointerTool(const Parts& parts) : parts_(parts) {}

    /// The pointer is here, or has left the picture. Neither does anything during a gesture.
    void hover(const PointerEvent& event);
    void leave();

    /// The primary button takes hold of a handle or a label, and otherwise orbits. The others pan, as does Shift.
    void press(const PointerEvent& event, Button button = Button::Primary);

    /// Alt stops a handle from snapping.
    void dragTo(const PointerEvent& event);

    /// Gives the click, if the gesture was one, for a host that opens a menu or places something there.
    std::optional<Click> release(const PointerEvent& event);

    /// Ends the gesture, and takes back what it did to the text.
    void cancel();

    /// Looks at what is under the pointer. False if there is nothing, and then the host goes on with press().
    bool doubleClick(const PointerEvent& event);

    /// Zooms, by notches of a wheel that are positive away from the user. With Shift it pans, and with Alt it orbits.
    void scroll(const PointerEvent& event, const glm::dvec2& notches);

    /// While a handle or a label is dragged, every key must come here, so that no other can change the text under it.
    /// X, Y, Z and G confine a handle to an axis or to the ground, F frees it, and Escape takes the drag back.
    [[nodiscard]] bool takesKeys() const { return gesture_ == Gesture::Handle || gesture_ == Gesture::Label; }
    void handleKey(const KeyEvent& key);

    /// Whether a gesture is under way.
    [[nodiscard]] bool isBusy() const { return gesture_ != Gesture::None; }

    /// Whether the last hover() or press() was on a handle or a label.
    [[nodiscard]] bool isOverDraggable() const { return target_ || labelUnderPointer() != nullptr; }
    [[nodiscard]] bool isOverHandle() const { return target_.has_value(); }

    /// In ray mode, the next click writes the pointer's ray into the scene.
    [[nodiscard]] bool isInRayMode() const { return isInRayMode_; }
    void setRayMode(bool on) { isInRayMode_ = on; }

    void setClicking(Clicking clicking) { clicking_ = clicking; }

    /// The line of the latest snapshot that is under the pointer, or whose handle is.
    [[nodiscard]] std::optional<size_t> pointedLine() const;

    /// From the pointer's pixel to what it points at, in one line. Empty while it is outside the picture.
    [[nodiscard]] const std::string& stages() const { return stages_; }

    /// The readout and the step of its working whose geometry is under the pointer.
    [[nodiscard]] const std::optional<std::pair<size_t, size_t>>& litStep() const { return litStep_; }

    [[nodiscard]] PointerOverlay overlay() const;

private:
    enum class Gesture { None, Pressed, Orbit, Pan, Handle, Label, Cancelled };

    [[nodiscard]] const Snapshot& snapshot() const { return *parts_.views.snapshot(); }
    [[nodiscard]] bool seesLatest() const { return parts_.views.snapshot() == parts_.snapshots.latest(); }
    [[nodiscard]] std::optional<HandleId> handleUnderPointer() const;
    [[nodiscard]] const PlacedText* labelUnderPointer() const;
    void takeHold();
    void writeDrag();
    void take(const PointerEvent& event);
    void findLitStep(const Lens& lens);
    void beginDrag();
    void takeDragBack();
    void click();
    void placeCameraMouse(const Camera& camera);
    void freezeRay();

    Parts parts_;
    Gesture gesture_ = Gesture::None;
    size_t pane_ = 0;
    PointerEvent event_; ///< The latest.
    glm::dvec2 pressedAt_{};
    glm::dvec2 draggedTo_{};
    std::optional<Pick> pointed_;
    std::optional<HandleId> target_;
    std::optional<HandleDrag> handleDrag_;
    std::optional<LabelDrag> labelDrag_;
    std::string stages_;
    std::optional<std::pair<size_t, size_t>> litStep_;
    bool isInRayMode_ = false;
    Button button_ = Button::Primary;
    Clicking clicking_ = Clicking::Selects;
};

} // namespace vecscope
