#include "import/printed/tree.hpp"

#include "base/unicode.hpp"
#include "import/printed/text.hpp"
#include "language/lexer.hpp"

#include <utility>

namespace vecscope::printed {
namespace {

/// Whether a word that has a blank between it and a bracket is the type of what the bracket holds.
bool namesType(std::string_view word, std::string_view bracket) {
    return (bracket == "{" && isCapital(word[0])) || holds(word, "::") ||
           holdsAny(word, {"Vec", "vec2", "vec3", "vec4", "Mat", "mat2", "mat3", "mat4", "Quat", "quat", "Array"});
}

class ItemParser {
public:
    ItemParser(std::span<const PrintedToken> tokens, std::string_view text) : tokens_(tokens), text_(text) {
        numbersBefore_.reserve(tokens.size());
        uint32_t count = 0;
        for (const PrintedToken& token : tokens) {
            numbersBefore_.push_back(count);
            if (token.isNumber() || (token.isWord() && isOneOf(token.text, {"pi", "\\pi", "Pi"}))) ++count;
        }
    }

    /// The items up to the token `end`.
    std::vector<Item> sequence(size_t end, size_t depth) {
        std::vector<Item> items;
        Item item;
        item.lineEndsBefore = depth == 0 ? 2 : 0;
        while (at_ < end) {
            if (token().kind == PrintedToken::Kind::Repeats && !items.empty()) repeatLast(items);
            else if (!separator(item, depth) && !passOver(item, depth)) {
                item.afterBlank = item.afterBlank || token().isSpaced;
                item.line = token().line;
                item.column = token().column;
                read(item, items.empty(), depth);
                item.end = static_cast<uint32_t>(at_);
                item.endColumn = tokens_[at_ - 1].column + static_cast<uint32_t>(tokens_[at_ - 1].text.size());
                items.push_back(std::exchange(item, {}));
            }
        }
        return items;
    }

private:
    [[nodiscard]] const PrintedToken& token(size_t ahead = 0) const {
        return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
    }

    /// How many tokens the brackets at this place take, if they hold no number; otherwise 0.
    [[nodiscard]] size_t lengthOfAside(size_t ahead = 0) const {
        const PrintedToken& open = token(ahead);
        return open.opens() && numbersBefore_[open.partner] == numbersBefore_[at_ + ahead]
                   ? open.partner + 1 - (at_ + ahead)
                   : 0;
    }

    /// Passes parentheses with no number in them, and gives what they hold.
    std::string_view takeNote() {
        const size_t length = token().text == "(" ? lengthOfAside() : 0;
        if (length == 0) return {};
        const size_t begin = token(1).offset;
        const std::string_view note =
            length == 3 ? token(1).text : text_.substr(begin, token(length - 1).offset - begin);
        at_ += length;
        return note;
    }

    bool separator(Item& next, size_t depth) {
        // A second comma stands for an entry that is missing.
        if ((token().is(",") || (token().is("&") && depth > 0)) && !next.afterComma) next.afterComma = true;
        else if (token().is(";")) next.afterSemicolon = true;
        else if (token().is("|")) next.afterBar = true;
        else if (token().endsLine()) next.lineEndsBefore = next.startsLine() ? 2 : 1;
        else return false;
        ++at_;
        return true;
    }

    /// Noise, a logger's "[tag]", and the '=' before a member that has no name.
    bool passOver(Item& next, size_t depth) {
        size_t length = 0;
        if (token().kind == PrintedToken::Kind::Noise) {
            // Between numbers, it may have been meant as one of them.
            length = depth == 0 || isLetter(token().text[0]) || token().text[0] == '(' ? 1 : 0;
        } else if (next.startsLine() && (token().is("=") || token().is(":"))) {
            length = 1;
        } else if (depth == 0 && next.startsLine() && token().text == "[" && !token(lengthOfAside()).endsLine()) {
            length = lengthOfAside();
        }
        at_ += length;
        next.afterBlank = next.afterBlank || length > 0;
        // The comma after a member that was noise is not a second one.
        if (length > 0 && token().is(",")) next.afterComma = false;
        return length > 0;
    }

    void repeatLast(std::vector<Item>& items) {
        Item copy = items.back();
        copy.afterComma = true;
        copy.lineEndsBefore = 0;
        const double copies = numberValue(token().text) - 1;
        const double cost = copies * static_cast<double>(weightOf(copy));
        if (copies >= 0 && cost <= copiesLeft_) {
            copiesLeft_ -= cost;
            items.insert(items.end(), static_cast<size_t>(copies), copy);
        } else {
            Item& gap = items.emplace_back();
            gap.text = "…";
            gap.line = token().line;
        }
        ++at_;
    }

    /// Whether the brackets that were just passed are in a statement or a macro of Rust.
    [[nodiscard]] bool isInRust(std::string_view lineBefore) const {
        size_t after = 0;
        while (token(after).kind == PrintedToken::Kind::Close) ++after;
        const bool declares = lengthOfMatch(trimmed(lineBefore), {"let ", "const ", "static ", "pub "}) > 0;
        return lineBefore.ends_with("vec!") || lineBefore.ends_with("vec![") || (declares && token(after).is(";"));
    }

    /// Rust's "[0.0; 3]" is three zeros, and MATLAB's is a column of two numbers.
    void repeatByCount(Item& group) {
        constexpr size_t reach = 200;
        std::vector<Item>& parts = group.parts;
        if (parts.size() != 2 || !parts[1].afterSemicolon || !isWhole(parts[1].scalar.expression)) {
            hasMatlabRows_ = hasMatlabRows_ || (parts.size() > 2 && parts[0].isNumber() &&
                                                std::ranges::any_of(parts, &Item::afterSemicolon));
            return;
        }
        const PrintedToken& open = tokens_[group.first];
        const size_t length = std::min<size_t>(open.column, reach);
        const std::string_view lineBefore = text_.substr(open.offset - length, length);
        const double count = parts[1].scalar.value;
        const double cost = count * static_cast<double>(weightOf(parts[0]));
        const bool isRust = isInRust(lineBefore);
        if (!isRust || count < 1 || cost > copiesLeft_) {
            parts[1].mayBeCount = isRust || (count > 1 && !hasMatlabRows_ && !lineBefore.starts_with(">>"));
            return;
        }
        copiesLeft_ -= cost;
        const uint32_t end = parts[1].end;
        Item copy = parts[0];
        copy.afterComma = true;
        parts.pop_back();
        parts.resize(static_cast<size_t>(count), copy);
        // The count is read with the last number.
        Item* last = &parts.back();
        while (last->isGroup()) last = &last->parts.back();
        last->end = end;
    }

    static size_t weightOf(const Item& item) {
        size_t weight = 1 + item.scalar.expression.size() / 32;
        for (const Item& part : item.parts) weight += weightOf(part);
        return weight;
    }

    /// "x 1.5 y 2", as a watch window has it. A lone "x 1" may be part of a row with an unknown in it.
    [[nodiscard]] bool isBareAxis() const {
        constexpr size_t reach = 5;
        constexpr std::string_view axes = "xyzw";
        const size_t axis = token().text.size() == 1 ? axes.find(lowercase(token().text)) : std::string_view::npos;
        const size_t number = token(1).is("-") && !token(2).isSpaced ? 2 : 1;
        if (axis == std::string_view::npos || !token(1).isSpaced || !token(number).isNumber()) return false;
        const auto near = axis == 0 ? tokens_.subspan(at_, std::min(reach + 1, tokens_.size() - at_))
                                    : tokens_.first(at_).last(std::min(reach, at_));
        return std::ranges::any_of(near, [&](const PrintedToken& other) {
            return other.isWord() && lowercase(other.text.substr(0, 2)) == axes.substr(axis == 0 ? 1 : axis - 1, 1);
        });
    }

    /// "name =", "name:", "(type) name =" and "name (note):".
    bool label(Item& item) {
        const size_t before = at_;
        const std::string_view type = takeNote();
        if (token().isWord()) {
            const bool needsSign = !isBareAxis();
            const std::string_view word = tokens_[at_++].text;
            const std::string_view note = takeNote();
            if (!needsSign || token().is("=") || token().is(":")) {
                item.isAssigned = token().is("=");
                at_ += needsSign ? 1 : 0;
                item.label = word;
                item.type = type;
                item.note = note;
                return true;
            }
        }
        at_ = before;
        return false;
    }

    /// "0.8 + 0i + 0.6j + 0k", with the real part first or last, becomes a group with the labels w, x, y and z.
    bool quaternionSum(Item& item) {
        const size_t before = at_;
        std::vector<Item> parts;
        while (parts.size() < 4) {
            const bool hasSign = token().is("+") || token().is("-");
            if (token().is("+")) ++at_;
            const bool negates = token().is("-");
            const size_t unit = negates ? 2 : 1;
            const bool hasUnit = token(unit).isWord() && isOneOf(token(unit).text, {"i", "j", "k"});
            const bool isFollowed = token(unit).is("+") || token(unit).is("-");
            if (!token(unit - 1).isNumber() || (!parts.empty() && !hasSign) ||
                (parts.empty() && !hasUnit && !isFollowed))
                break;
            Item& part = parts.emplace_back();
            part.kind = Item::Kind::Number;
            part.afterComma = true;
            if (!hasUnit) part.label = "w";
            else if (token(unit).text == "i") part.label = "x";
            else part.label = token(unit).text == "j" ? "y" : "z";
            part.scalar.expression = (negates ? "-" : "") + token(unit - 1).digits();
            part.scalar.value = numberValue(part.scalar.expression);
            part.first = static_cast<uint32_t>(at_);
            at_ += unit + (hasUnit ? 1 : 0);
            part.end = static_cast<uint32_t>(at_);
        }
        for (const std::string_view axis : {"w", "x", "y", "z"}) {
            if (std::ranges::count(parts, axis, &Item::label) == 1) continue;
            at_ = before;
            return false;
        }
        item.kind = Item::Kind::Group;
        item.type = "quat";
        item.parts = std::move(parts);
        return true;
    }

    bool number(Item& item, bool isFirst, size_t depth) {
        // A sign with a blank after it may be a dash or a bullet, unless a number has to come here.
        const bool mustBeSign =
            !item.label.empty() || (depth > 0 && (isFirst || item.afterComma || item.afterSemicolon));
        if ((token().is("-") || token().is("+")) && token(1).isSpaced && !mustBeSign &&
            !token(1).text.starts_with('\\'))
            return false;
        std::optional<Scalar> scalar = readScalar(tokens_, at_);
        if (!scalar) return false;
        item.kind = Item::Kind::Number;
        item.scalar = std::move(*scalar);
        if (token().isWord() && token().isSpaced && isOneOf(token().text, {"float", "double", "int"})) ++at_;
        return true;
    }

    bool group(Item& item, size_t depth) {
        constexpr size_t deepest = 40;
        const size_t before = at_;
        std::string_view type;
        if (token().isWord() && token().text == "new") ++at_;
        if (token().text == "vec" && token(1).is("!")) at_ += 2;
        if (token().isWord()) {
            type = token().text;
            ++at_;
        }
        // A count, an address or a note may stand between a type and its brackets.
        std::string_view note;
        const bool touchesType = !token().isSpaced && token().opens();
        for (size_t i = 0; i < 3 && (!type.empty() || !item.label.empty()); ++i) {
            if (token().kind == PrintedToken::Kind::Noise) ++at_;
            else if (token().text == "(" && lengthOfAside() > 0) note = takeNote();
        }
        const bool hasType = !type.empty() && (touchesType || namesType(type, token().text));
        if (!token().opens() || lengthOfAside() > 0 || depth >= deepest || (!type.empty() && !hasType)) {
            at_ = before;
            return false;
        }
        item.kind = Item::Kind::Group;
        item.text = token().text;
        item.first = static_cast<uint32_t>(at_);
        if (hasType) item.type = type;
        item.isConstructed = hasType;
        if (!note.empty()) item.note = note;
        const size_t close = token().partner;
        ++at_;
        item.parts = sequence(close, depth + 1);
        at_ = close + 1;
        if (item.parts.empty()) item.kind = Item::Kind::Words;
        if (item.text == "[") repeatByCount(item);
        return true;
    }

    void read(Item& item, bool isFirst, size_t depth) {
        const bool hasLabel = label(item);
        item.first = static_cast<uint32_t>(at_);
        if (quaternionSum(item) || number(item, isFirst, depth) || group(item, depth)) return;
        if (hasLabel) {
            Item next;
            const size_t before = at_;
            const bool labelFollows = label(next);
            at_ = before;
            const bool isWords = token().isWord() || token().opens() || token().kind == PrintedToken::Kind::Noise;
            // A watch window shows "{...}" above the members.
            const bool isExpanded =
                lengthOfAside() == 3 && token(1).is("…") && token(3).endsLine() && !item.type.empty();
            if (isExpanded) at_ += 3;
            if (labelFollows || !isWords || isExpanded) {
                item.kind = Item::Kind::Heading;
                return;
            }
        }
        item.text = token().text;
        item.kind = token().kind == PrintedToken::Kind::Mark ? Item::Kind::Mark : Item::Kind::Words;
        at_ = token().opens() ? token().partner + 1 : at_ + 1;
        if (hasLabel && !token().isSpaced) at_ += lengthOfAside();
    }

    std::span<const PrintedToken> tokens_;
    std::string_view text_;
    std::vector<uint32_t> numbersBefore_;
    size_t at_ = 0;
    bool hasMatlabRows_ = false;  ///< So far, the text has had semicolons that can only part rows.
    double copiesLeft_ = 200'000; ///< So that a short text cannot ask for a long list.
};

} // namespace

std::vector<Item> itemsOf(std::span<const PrintedToken> tokens, std::string_view text) {
    return ItemParser(tokens, text).sequence(tokens.size() - 1, 0);
}

} // namespace vecscope::printed
