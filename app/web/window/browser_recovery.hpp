#pragma once

#include "document/recovery.hpp"

#include <emscripten/val.h>

namespace vecscope {

/// Keeps unsaved work in the browser's storage, through script/unsaved_work.js.
class BrowserRecovery final : public Recovery {
public:
    explicit BrowserRecovery(emscripten::val store) : store_(std::move(store)) {}

    std::optional<Work> adoptAbandoned() override;
    void keep(const Work& work) override;
    void forget() override { store_.call<void>("forget"); }
    void release() override { store_.call<void>("release"); }

private:
    emscripten::val store_;
};

} // namespace vecscope
