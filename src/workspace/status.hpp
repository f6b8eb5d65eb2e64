#pragma once

#include "base/ref.hpp"
#include "language/source.hpp"

#include <optional>
#include <string>

namespace vecscope {

/// The latest message for the user. It shows for a few seconds, counted from the next update().
class Status {
public:
    void say(std::string text);

    /// An error stays longer, but goes with the user's next edit.
    void complain(std::string text);

    /// An error about work that is at risk. It outlasts edits, or one who types on after Ctrl+S would never see it.
    void raiseAlarm(std::string text);
    void clear();

    /// Empty when there is nothing to say.
    [[nodiscard]] const std::string& message() const { return message_; }
    [[nodiscard]] bool isError() const { return kind_ != Kind::Note; }

    /// False in the message's last seconds, when it may give way to other text.
    [[nodiscard]] bool isFresh() const { return isFresh_; }

    /// Ends a message that is too old, or an error that was about another text than `source`.
    void update(double now, const Ref<Source>& source);

    /// The text has changed, but not by the user's hand, so an error about it stays.
    void excuseChange(const Ref<Source>& source) { isAbout_ = source; }

    /// The time at which update() has something to do.
    [[nodiscard]] std::optional<double> nextUpdate(double now) const;

private:
    enum class Kind { Note, Error, Alarm };
    void show(std::string text, Kind kind);

    std::string message_;
    Kind kind_ = Kind::Note;
    std::optional<double> endsAt_; ///< None until the first update() after the message.
    bool isFresh_ = false;
    Ref<Source> isAbout_;
};

} // namespace vecscope
