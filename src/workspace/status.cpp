#include "workspace/status.hpp"

namespace vecscope {

void Status::say(std::string text) { show(std::move(text), Kind::Note); }
void Status::complain(std::string text) { show(std::move(text), Kind::Error); }
void Status::raiseAlarm(std::string text) { show(std::move(text), Kind::Alarm); }
void Status::clear() { show({}, Kind::Note); }

void Status::show(std::string text, Kind kind) {
    message_ = std::move(text);
    kind_ = kind;
    endsAt_.reset();
    isFresh_ = true;
    isAbout_.reset();
}

void Status::update(double now, const Ref<Source>& source) {
    constexpr double noteSeconds = 5;
    constexpr double errorSeconds = 10;
    constexpr double fadingSeconds = 2;
    if (message_.empty()) return;
    if (!endsAt_) endsAt_ = now + (isError() ? errorSeconds : noteSeconds);
    const bool isOutdated = kind_ == Kind::Error && isAbout_ && isAbout_ != source;
    if (now >= *endsAt_ || isOutdated) return clear();
    isFresh_ = now < *endsAt_ - fadingSeconds;
    isAbout_ = source;
}

std::optional<double> Status::nextUpdate(double now) const {
    if (message_.empty()) return std::nullopt;
    return endsAt_.value_or(now);
}

} // namespace vecscope
