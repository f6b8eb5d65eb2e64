#pragma once

#include "ui/shell/context.hpp"
#include "workspace/building/offers.hpp"

namespace vecscope {

/// What can be built from the selection. A click on an offer builds it.
class OfferList {
public:
    explicit OfferList(const UiContext& context) : workspace_(context.workspace), ink_(context.ink) {}

    /// Looks for the offers again if the selection or the text has changed. Call it once a frame, before drawing.
    void update();
    [[nodiscard]] bool isEmpty() const { return offers_.all.empty(); }

    /// Under a heading, in all that is left of the current window.
    void drawPanel();

    /// One row an offer, for a panel or a menu. True if one was built.
    bool drawRows(double width);

private:
    bool drawRow(const Offer& offer, double width);

    Workspace& workspace_;
    Ink& ink_;
    Offers offers_;
    std::vector<std::string> keys_; ///< Of the selection that the offers are for.
    bool isNewList_ = false;
};

} // namespace vecscope
