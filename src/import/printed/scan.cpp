#include "import/printed/scan.hpp"

#include "base/unicode.hpp"
#include "import/printed/fields.hpp"
#include "import/printed/group.hpp"
#include "import/printed/rows.hpp"
#include "import/printed/text.hpp"
#include "language/lexer.hpp"

#include <fmt/format.h>

#include <utility>

namespace vecscope::printed {
namespace {

constexpr size_t longestName = 80;

struct Naming {
    std::string name;
    std::string owner;

    [[nodiscard]] std::string path() const {
        const bool needsOwner = !owner.empty() && owner.size() + name.size() < longestName;
        if (!needsOwner) return name;
        return name.empty() ? owner : owner + "_" + name;
    }
};

/// "camera_corners_2" of "camera.corners[2]". Empty if that is no name.
std::string identifierOf(std::string_view word) {
    std::string name;
    for (const char c : word) {
        if (!holds(".:->[], ", {&c, 1})) name += c;
        else if (c != ']' && !name.empty() && name.back() != '_') name += '_';
    }
    if (name.starts_with('\\')) name.erase(0, 1);
    if (name.ends_with('_') && !word.ends_with('_')) name.pop_back();
    const Token token = Lexer(name).next();
    return token.kind == Token::Kind::Name && token.text == name && name.size() <= longestName ? name : "";
}

/// The name that a label gives to its value, within something that is called `owner`.
Naming namingOf(std::string_view label, const std::string& owner) {
    if (const auto index = indexOf(label)) return {owner.empty() ? "" : fmt::format("{}_{}", owner, *index), ""};
    if (holds(label, "<")) return {"", owner};
    const std::string_view own = lastPartOf(label);
    return {identifierOf(own), Naming{identifierOf(label.substr(0, label.size() - own.size())), owner}.path()};
}

/// Goes through the items of the text, or of one pair of brackets.
class Scanner {
public:
    Scanner(std::span<const Item> items, const Item* group, Naming own, Findings& findings, const Origin& origin)
        : items_(items), origin_(origin), group_(group), own_(std::move(own)), findings_(findings) {}

    void run() {
        while (at_ < items_.size()) {
            const Item& item = items_[at_];
            while (item.startsLine() && !outline_.empty() && outline_.back().first >= item.column) outline_.pop_back();
            if (item.kind == Item::Kind::Heading) heading(item);
            else if (!fieldRun() && !rows() && !single()) other(item);
        }
    }

private:
    [[nodiscard]] std::string owner() const {
        const Item& item = items_[at_];
        // "old position:" and "new position:" are two things.
        if (at_ > 0 && !item.startsLine() && !item.afterComma && items_[at_ - 1].kind == Item::Kind::Words &&
            items_[at_ - 1].label.empty())
            return Naming{identifierOf(items_[at_ - 1].text), own_.path()}.path();
        return outline_.empty() ? own_.path() : outline_.back().second;
    }

    /// Of a value that begins here: its own label, or else the heading before it.
    [[nodiscard]] Naming naming() const {
        const Item& item = items_[at_];
        if (!item.label.empty()) return namingOf(item.label, owner());
        if (!heading_ && item.type.size() == 1 && isCapital(item.type[0])) return {std::string(item.type), ""};
        return heading_.value_or(Naming{"", own_.path()});
    }

    [[nodiscard]] Clues cluesFor(const Naming& naming) const {
        Clues clues;
        clues.name = lowercase(naming.name);
        clues.addWords(naming.name);
        if (heading_) {
            clues.addType(items_[at_ - 1].type);
            clues.addWords(items_[at_ - 1].note);
        }
        return clues;
    }

    void heading(const Item& item) {
        heading_ = namingOf(item.label, owner());
        if (item.startsLine()) outline_.emplace_back(item.column, heading_->path());
        const Item* next = at_ + 1 < items_.size() ? &items_[at_ + 1] : nullptr;
        if (next == nullptr) findings_.isAllValues = false;
        ++at_;
    }

    /// A sign, a factor or a power beside a value is part of what the writer meant.
    void doubtNeighbours(Reading& reading, size_t length) const {
        const Item& first = items_[at_];
        const Item* before = at_ > 0 && !first.startsLine() && first.label.empty() ? &items_[at_ - 1] : nullptr;
        const Item* after = at_ + length < items_.size() ? &items_[at_ + length] : nullptr;
        if (before != nullptr && before->kind == Item::Kind::Mark) {
            // Loggers put a dash between a level and its message.
            const bool isSign =
                before->is("-") && (first.touches() || (at_ > 1 && items_[at_ - 2].kind == Item::Kind::Heading));
            if (isSign || isOneOf(before->text, {"*", "/", "×"}))
                reading.doubt(fmt::format("was read without the '{}' before it", before->text));
        }
        if (after != nullptr && !after->startsLine() && after->label.empty()) {
            const bool isSuffix =
                after->touches() && (after->kind == Item::Kind::Words || isOneOf(after->text, {"^", "'"}) ||
                                     (after->is(".") && at_ + length + 1 < items_.size() && after[1].touches()));
            const bool onlyStandsUp = reading.kind == ValueKind::Vector && !after->is(".");
            const bool subtracts =
                after->is("-") && at_ + length + 1 < items_.size() && after[1].isGroup() && after[1].label.empty();
            if ((isSuffix && !onlyStandsUp) || subtracts || isOneOf(after->text, {"*", "/", "×", "+"}))
                reading.doubt(fmt::format("was read without the '{}' after it", onOneLine(after->text)));
        }
        if (after != nullptr && !after->isNumber() && !after->isGroup() && isAxis(keyOf(after->label)) &&
            isAxis(keyOf(first.label)))
            reading.doubt(fmt::format("was read without its {}, which is not a number", keyOf(after->label)));
    }

    bool accept(Reading reading, Naming naming, size_t length) {
        doubtNeighbours(reading, length);
        findings_.values.push_back(
            {std::move(reading), std::move(naming.name), std::move(naming.owner), items_[at_].line});
        heading_.reset();
        at_ += length;
        return true;
    }

    /// "X=1 Y=2 Z=3", or the lines of an expanded watch window.
    bool fieldRun() {
        const Item& first = items_[at_];
        size_t length = first.label.empty() ? 0 : lengthOfFieldRun(items_.subspan(at_), group_ != nullptr);
        if (length < 2 || (first.isNumber() && !endsCleanly(items_, at_ + length))) return false;
        Cells fields;
        for (const Item& item : items_.subspan(at_, length)) {
            if (item.isNumber() || item.isGroup()) fields.push_back(&item);
        }
        if (fields.size() < 2) return false;
        Naming naming = heading_.value_or(Naming{});
        const std::string_view whole = first.label.substr(0, first.label.find_last_of('.') + 1);
        if (!whole.empty()) naming = namingOf(whole.substr(0, whole.size() - 1), owner());
        else if (!heading_) naming = at_ == 0 || group_ != nullptr ? own_ : Naming{};
        // Plain assignments, each on a line of its own, are numbers with their own names.
        if (group_ == nullptr && naming.name.empty() && first.isAssigned && first.type.empty() && first.column == 0 &&
            isAxis(keyOf(first.label)) && fields[1]->startsLine())
            return false;
        Clues clues = cluesFor(naming);
        if (group_ != nullptr && !heading_) clues.addType(group_->type);
        MaybeReading reading = indexOf(first.label) ? readSequence(fields, "{", clues) : readFields(fields, clues);
        return reading && accept(std::move(*reading), std::move(naming), length);
    }

    bool rows() {
        if (group_ != nullptr && !heading_) return false;
        Naming own = naming();
        Rows found = readRows(items_, at_, cluesFor(own), heading_.has_value(), origin_);
        if (found.readings.empty()) {
            // What was looked at is not tried again, so that the time stays linear.
            for (size_t i = 0; i < found.length; ++i) other(items_[at_]);
            return found.length > 0;
        }
        for (size_t i = 0; i + 1 < found.readings.size(); ++i)
            findings_.values.push_back(
                {std::move(found.readings[i]), std::exchange(own.name, {}), own.owner, items_[at_].line});
        return accept(std::move(found.readings.back()), std::move(own), found.length);
    }

    bool single() {
        const Item& item = items_[at_];
        Naming own = naming();
        const bool isNamed = !item.label.empty() || heading_.has_value();
        if (item.isNumber()) {
            // "x: 1, 2" is not an x.
            const bool hasMore = at_ + 1 < items_.size() && items_[at_ + 1].isNumber() &&
                                 items_[at_ + 1].label.empty() && !items_[at_ + 1].startsLine();
            if (!isNamed || own.name.empty() || hasMore || !endsCleanly(items_, at_ + 1)) return false;
            Reading number(ValueKind::Number);
            number << item;
            return accept(std::move(number), std::move(own), 1);
        }
        if (!item.isGroup()) return false;
        // Nameless brackets within brackets that could not be read are fragments, such as one row of a matrix.
        const bool isFragment = group_ != nullptr && !isNamed && item.type.empty() && item.parts[0].label.empty();
        MaybeReading reading = isFragment ? std::nullopt : readGroup(item, cluesFor(own));
        if (reading) return accept(std::move(*reading), std::move(own), 1);
        if (!isNamed && group_ != nullptr)
            own = {"", fmt::format("{}_{}", own_.path().empty() ? "item" : own_.path(), at_)};
        if (own.owner.size() > longestName) own.owner.clear();
        heading_.reset();
        if (!item.parts.back().is("…")) {
            Scanner(item.parts, &item, std::move(own), findings_, origin_).run();
        } else {
            findings_.warnings.push_back(
                {item.line, "a value is cut short by \"...\": print or expand the whole of it"});
            findings_.isAllValues = false;
        }
        ++at_;
        return true;
    }

    void other(const Item& item) {
        const auto holdsData = [&](size_t index) {
            return index < items_.size() && (items_[index].isNumber() || items_[index].isGroup());
        };
        const bool opens = item.kind == Item::Kind::Mark && isOneOf(item.text, {"(", "[", "{", drawnBracket});
        const bool closes = item.kind == Item::Kind::Mark && isOneOf(item.text, {")", "]", "}", "⎦"});
        if ((opens && holdsData(at_ + 1)) || (closes && holdsData(at_ - 1)))
            findings_.warnings.push_back({item.line, "a bracket has no partner, so part of a value may be missing"});
        const bool isAmongRows =
            (holdsData(at_ - 1) && items_[at_ - 1].label.empty()) || (holdsData(at_ + 1) && item.startsLine());
        if ((item.is("…") || item.is(moreColumns)) && isAmongRows)
            findings_.warnings.push_back(
                {item.line, "a value is cut short or broken here, so what was read is only a part of it"});
        if (item.label.empty() || item.isNumber()) findings_.isAllValues = false;
        heading_.reset();
        ++at_;
    }

    std::span<const Item> items_;
    Origin origin_;
    const Item* group_; ///< Null for the whole text.
    Naming own_;        ///< Of that group.
    Findings& findings_;
    size_t at_ = 0;
    std::optional<Naming> heading_;                         ///< Of the item before, if that is a heading.
    std::vector<std::pair<uint32_t, std::string>> outline_; ///< The headings that indent this line, with their columns.
};

} // namespace

Findings scan(std::span<const Item> items, const Origin& origin) {
    Findings findings;
    Scanner(items, nullptr, {}, findings, origin).run();
    return findings;
}

} // namespace vecscope::printed
