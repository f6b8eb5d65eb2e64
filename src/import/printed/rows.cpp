#include "import/printed/rows.hpp"

#include "import/printed/group.hpp"
#include "import/printed/text.hpp"

namespace vecscope::printed {
namespace {

class RowReader {
public:
    RowReader(std::span<const Item> items, size_t at, Clues clues, bool hasHeading, const Origin& origin)
        : items_(items), origin_(origin), start_(at), at_(at), clues_(std::move(clues)), hasHeading_(hasHeading),
          isNamed_(hasHeading || !items[at].label.empty()) {}

    Rows run() {
        if (items_[at_].isGroup()) return bracketedRows();
        if (items_[at_].is("-")) return bullets();
        if (!items_[at_].isNumber()) return {};
        const bool hasFactor = item(1).is("*") && item(2).startsLine();
        const bool scalesGroup = item(1).isGroup() && item(1).text == drawnBracket && !item(1).startsLine();
        if ((!hasFactor && !scalesGroup) || (!isNamed_ && !item().startsLine())) return bareRows();
        return withFactor(scalesGroup);
    }

private:
    [[nodiscard]] const Item& item(size_t ahead = 0) const {
        static const Item end{.lineEndsBefore = 2};
        return at_ + ahead < items_.size() ? items_[at_ + ahead] : end;
    }
    [[nodiscard]] Rows done(Reading reading) const { return {{std::move(reading)}, at_ - start_}; }

    /// MATLAB prints a factor that all the entries share above them, and a textbook puts it before the bracket.
    Rows withFactor(bool scalesGroup) {
        const Item& factor = item();
        at_ += 2;
        Rows rows;
        if (!scalesGroup) rows = bareRows();
        else if (MaybeReading group = readGroup(items_[at_ - 1], clues_)) rows = done(std::move(*group));
        if (rows.readings.size() != 1) return {{}, at_ - start_};
        Reading scaled(rows.readings[0].kind);
        const bool isSum = holds(factor.scalar.expression, " ");
        scaled << (isSum ? "(" : "") << factor << (isSum ? ") * " : " * ") << rows.readings[0];
        return done(std::move(scaled));
    }

    /// A YAML list under its heading, with a dash before each number.
    Rows bullets() {
        if (!hasHeading_ || items_[start_ - 1].isAssigned) return {};
        Cells numbers;
        for (; item().is("-") && item().startsLine() && item(1).isNumber() && item(1).label.empty() &&
               item(2).startsLine();
             at_ += 2)
            numbers.push_back(&item(1));
        if (numbers.size() < 2) return {};
        return done(readFlat(numbers, clues_));
    }

    /// Unreal's "[…] […] […] […]", and Sage's and SymPy's rows, which have a line each.
    Rows bracketedRows() {
        constexpr size_t mostUnnamed = 4;
        const bool isOnOneLine = !item(1).startsLine();
        const bool isUnderHeading = hasHeading_ && item().startsLine();
        const bool mayBeTall = isUnderHeading || (isNamed_ && item().text == "[");
        const Item& first = item();
        std::vector<Reading> rows;
        Grid grid;
        bool hasSpacers = false;
        while (item().isGroup() && item().text == first.text && item().type.empty() &&
               (grid.empty() || (item().label.empty() && item().lineEndsBefore == (isOnOneLine ? 0 : 1)))) {
            if (grid.size() == mostUnnamed && (isOnOneLine || (!mayBeTall && !hasSpacers))) break;
            if (!item().parts[0].isNumber()) break;
            MaybeReading row = readGroup(item(), {.isPart = true});
            if (!row || !row->isBareRow || (!grid.empty() && row->written().size() != grid[0].size())) break;
            grid.push_back(row->written());
            rows.push_back(std::move(*row));
            ++at_;
            const bool isSpacer =
                item().kind == Item::Kind::Words && item().text == "[" && item().end == item().first + 2;
            if (isSpacer && item(1).isGroup()) ++at_;
            hasSpacers = hasSpacers || isSpacer;
        }
        if (grid.size() < 2) return {};
        const bool isUnreal =
            isOnOneLine && first.text == "[" && grid.size() == 4 && grid[0].size() == 4 && !grid[0][1]->afterComma;
        const bool looksLikeOne = isTransform(grid) || isTransform(transposed(grid));
        if (!isUnreal && !hasSpacers && !looksLikeOne && (isOnOneLine || !mayBeTall)) {
            const bool isAlone = (start_ == 0 || !items_[start_ - 1].isGroup()) && !item().isGroup();
            if (!isAlone || first.text != "[" || grid.size() != grid[0].size()) return {};
            rows[0].doubt("and the vectors after it were kept apart, but may be the rows of a matrix");
            return {std::move(rows), at_ - start_};
        }
        if (isUnreal || hasSpacers) clues_.order = Order::Rows;
        Reading matrix = readGroups(grid, clues_, !isOnOneLine);
        if (isUnreal) matrix.remark = "as printed, for row vectors";
        if (!isOnOneLine && !isUnderHeading && !hasSpacers && !looksLikeOne && grid.size() != grid[0].size())
            matrix.doubt("was read as a matrix, but its lines may be separate vectors");
        for (const Reading& row : rows) matrix.adopt(row);
        return done(std::move(matrix));
    }

    /// The numbers from here to the end of the line. `isClean` says whether nothing else stands among or after them.
    Cells line(bool& isClean) {
        Cells numbers;
        isClean = true;
        for (; item().isNumber() && (numbers.empty() || (!item().startsLine() && item().label.empty())); ++at_) {
            isClean = isClean && (numbers.empty() || !item().touches());
            numbers.push_back(&item());
        }
        isClean = isClean && !numbers.empty() && endsCleanly(items_, at_) && !rowsOf(numbers, true).empty();
        return numbers;
    }

    /// Adds the lines that follow directly and have as many numbers.
    void addLines(Grid& lines) {
        while (item().isNumber() && item().label.empty() && item().lineEndsBefore == 1) {
            const size_t before = at_;
            bool isClean = false;
            Cells numbers = line(isClean);
            if (!isClean || numbers.size() != lines[0].size()) {
                at_ = before;
                return;
            }
            lines.push_back(std::move(numbers));
        }
    }

    /// The further columns of a matrix that was too wide for the terminal.
    void addColumns(Grid& lines) {
        while (item().is(moreColumns)) {
            const size_t before = at_++;
            bool isClean = false;
            Grid more{line(isClean)};
            if (isClean) addLines(more);
            if (!isClean || more.size() != lines.size()) {
                at_ = before;
                return;
            }
            for (size_t i = 0; i < lines.size(); ++i) lines[i].insert(lines[i].end(), more[i].begin(), more[i].end());
        }
    }

    /// "count: 3" above three numbers.
    static bool startsWithCount(const Grid& lines) {
        const Item& first = *lines[0][0];
        return !first.label.empty() && lines[0].size() == 1 && isWhole(first.scalar.expression) &&
               first.scalar.value == static_cast<double>(lines.size() - 1);
    }

    /// As pandas and many a loop print it: 0, 1, 2, … before numbers that have decimals.
    static bool startsWithRowNumbers(const Grid& lines) {
        bool hasDecimals = false;
        for (size_t i = 0; i < lines.size(); ++i) {
            const Scalar& first = lines[i][0]->scalar;
            if (!isWhole(first.expression) || first.value != lines[0][0]->scalar.value + static_cast<double>(i))
                return false;
            hasDecimals = hasDecimals || holds(lines[i].back()->scalar.expression, ".");
        }
        return hasDecimals && lines.size() > (lines[0][0]->scalar.value == 0 ? 1U : 2U);
    }

    std::vector<Reading> valuesOf(const Grid& lines) {
        Cells all;
        for (const Cells& numbers : lines) all.insert(all.end(), numbers.begin(), numbers.end());
        if (lines[0].size() == 1) {
            // A column is a vector unless it has the structure of a matrix.
            clues_.type = Clues::Type::Array;
            return {readFlat(all, clues_)};
        }
        const Grid rows = lines.size() == 1 ? rowsOf(all, false) : lines;
        // MATLAB and Octave leave an empty line under the name, and head the parts of a long row.
        const bool isMatlab = (hasHeading_ && items_[start_].lineEndsBefore == 2) ||
                              (lines.size() == 1 && all.back()->line != all[0]->line);
        if (isMatlab && all.size() > 4) clues_.type = Clues::Type::Array;
        if (rows.size() == 1) return {readFlat(all, clues_)};
        if (!isRectangular(rows)) return {};
        std::vector<Reading> transforms;
        for (size_t i = 0; rows.size() > 4 && rows.size() % 4 == 0 && i < rows.size(); i += 4) {
            const Grid block{rows[i], rows[i + 1], rows[i + 2], rows[i + 3]};
            if (isTransform(block) || isTransform(transposed(block)))
                transforms.push_back(readGroups(block, clues_, true));
        }
        if (transforms.size() * 4 == rows.size()) return transforms;
        if (isMatlab) clues_.order = Order::Rows;
        return {readGroups(rows, clues_, true)};
    }

    Rows bareRows() {
        const size_t first = at_;
        const bool followsWords = !isNamed_ && !item().startsLine();
        bool isClean = false;
        Grid lines{line(isClean)};
        const size_t width = lines[0].size();
        if (followsWords) isClean = isClean && width >= 3 && mayLeadRow(items_[first - 1], items_[first]);
        if (!isClean) return {{}, width == 1 && first == start_ ? 0 : at_ - start_};
        addLines(lines);
        addColumns(lines);
        if (lines.size() == 1 && lines[0].size() == 1) return {};
        const MaybeReading headed = readByHeader(lines, clues_, origin_);
        Rows rows{headed ? std::vector{*headed} : valuesOf(lines), at_ - start_};
        if (rows.readings.empty()) return rows;
        Reading& last = rows.readings.back();
        doubtColumns(last, lines, headed.has_value(), origin_);
        if (item().isNumber() && item().label.empty() && item().lineEndsBefore == 1 && width > 1)
            last.doubt("ends above a line of numbers that does not fit it");
        if (isNamed_ && lines.size() == 1 && item().isNumber() && item().label.empty() && item().lineEndsBefore == 2)
            last.doubt("ends at an empty line, but the numbers below may be further rows");
        if (startsWithCount(lines)) last.doubt("begins with a number that may only count the others");
        if (width > 1 && startsWithRowNumbers(lines)) last.doubt("has a first column that may only number its rows");
        if (followsWords && lines.size() == 1 && width > 3 && isWhole(lines[0][0]->scalar.expression))
            last.doubt("begins with a number that may belong to the words before it");
        return rows;
    }

    /// A word or a logger's dash may come before a row, but not a mark that could belong to its first number.
    static bool mayLeadRow(const Item& before, const Item& first) {
        return !first.touches() &&
               (before.kind == Item::Kind::Words || before.is(":") || before.is(">") || before.is("="));
    }

    std::span<const Item> items_;
    Origin origin_;
    size_t start_;
    size_t at_;
    Clues clues_;
    bool hasHeading_;
    bool isNamed_;
};

} // namespace

Rows readRows(std::span<const Item> items, size_t at, Clues clues, bool hasHeading, const Origin& origin) {
    return RowReader(items, at, std::move(clues), hasHeading, origin).run();
}

bool endsCleanly(std::span<const Item> items, size_t next) {
    if (next >= items.size() || items[next].startsLine()) return true;
    const Item& item = items[next];
    if (item.touches()) return false;
    if (!item.label.empty() || item.is("#") || item.is("//")) return true;
    // After a comma, words are the next part of a sentence. After a row's comma, they may be its next entry.
    return (item.afterComma || item.afterSemicolon || item.afterBar) && !items[next - 1].label.empty() &&
           !item.isNumber();
}

} // namespace vecscope::printed
