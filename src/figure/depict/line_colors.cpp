#include "figure/depict/line_colors.hpp"

#include "eval/builtin.hpp"

#include <algorithm>
#include <numeric>

namespace vecscope {
namespace {

/// A name suggests one of the first seven, which are the easiest to tell apart.
constexpr std::array<std::string_view, 10> automaticColors{"red",  "blue", "green", "purple", "orange",
                                                           "pink", "teal", "brown", "yellow", "cyan"};
constexpr size_t suggestedColors = 7;

/// Neighbouring letters and numbers suggest different colours.
size_t suggestionFor(const Statement& statement) {
    // An unnamed line goes by the names in it, and not its numbers, so that a drag leaves its colour alone.
    std::string key = statement.name;
    if (key.empty()) {
        for (const Reference& reference : statement.valueReferences) key += reference.name;
    }
    size_t index = 0;
    for (const char c : key)
        index = (index * 3 + static_cast<unsigned char>(c) + suggestedColors - 'a' % suggestedColors) % suggestedColors;
    return index;
}

std::optional<Color> chosenColorOf(const Line& line, const Theme& theme) {
    if (const auto choice = line.style->color.forItem(0)) return theme.colorOf(*choice);
    const bool isCaption = line.statement->name.empty() && line.outcome->derivation.is(Builtin::Kind::Text);
    return isCaption || line.outcome->derivation.is(Builtin::Kind::Task) ? std::optional(theme.ink) : std::nullopt;
}

bool isListedValue(const Statement& statement) {
    return (statement.kind == Statement::Kind::Definition || statement.kind == Statement::Kind::Expression) &&
           !statement.name.starts_with('_');
}

/// A line that is hidden or has an error still counts, so that the others keep their colours until it is back.
bool marksThePicture(const Line& line) {
    return line.value() == nullptr || !isOneOf<Type::Number, Type::Truth, Type::Text>(*line.value()) ||
           line.outcome->derivation.marking() != Marking::None;
}

/// How often each automatic colour has been given out.
class ColorTally {
public:
    /// Things in the picture come first: one shares its colour with a plain number sooner than with another.
    [[nodiscard]] size_t leastUsedFrom(size_t suggestion) const {
        size_t best = suggestion;
        for (size_t i = 1; i < automaticColors.size(); ++i) {
            const size_t next = i < suggestedColors ? (suggestion + i) % suggestedColors : i;
            if (uses_.at(next) < uses_.at(best)) best = next;
        }
        return best;
    }

    void count(size_t color, bool isInPicture) {
        if (isInPicture) ++uses_.at(color).first;
        else ++uses_.at(color).second;
    }

private:
    std::array<std::pair<size_t, size_t>, automaticColors.size()> uses_{}; ///< In the picture, and outside it.
};

} // namespace

std::vector<Color> colorsOfLines(const Evaluation& evaluation, const Theme& theme) {
    const auto& lines = evaluation.lines;
    std::vector<size_t> order(lines.size());
    std::iota(order.begin(), order.end(), 0);
    // In a recording the order of the lines changes from frame to frame, and their colours must not.
    if (evaluation.frameCount > 1)
        std::ranges::stable_sort(order, {}, [&](size_t i) { return std::string_view(lines[i].statement->name); });

    std::array<Color, automaticColors.size()> palette;
    std::ranges::transform(automaticColors, palette.begin(), [&](std::string_view name) { return theme.named(name); });
    std::vector<Color> colors(lines.size());
    ColorTally tally;
    for (const size_t index : order) {
        const Line& line = lines[index];
        const size_t suggestion = suggestionFor(*line.statement);
        const bool isListed = isListedValue(*line.statement);
        colors[index] =
            chosenColorOf(line, theme).value_or(palette.at(isListed ? tally.leastUsedFrom(suggestion) : suggestion));
        const auto used =
            static_cast<size_t>(std::ranges::find(palette, colors[index].rgb(), &Color::rgb) - palette.begin());
        if (isListed && used < palette.size()) tally.count(used, marksThePicture(line));
    }
    return colors;
}

} // namespace vecscope
