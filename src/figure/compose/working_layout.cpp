#include "figure/compose/working_layout.hpp"

#include "notation/tex.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

constexpr int smallestWorkingType = 6;

/// Lines that stand side by side, with the top of the row at y = 0.
struct WorkingRow {
    std::vector<PlacedText> texts; ///< Without those that are held back.
    glm::dvec2 size{};
    bool opensPart = false;
};

class WorkingSetter {
public:
    WorkingSetter(const Drawing& drawing, const glm::dvec2& room, Typesetter& typesetter)
        : drawing_(drawing), room_(room), typesetter_(typesetter) {}

    /// Steps share a row only if that lets the type stay readable.
    WorkingLayout besidePicture() {
        constexpr int largestType = 21;
        constexpr int largestTypeForSharedRows = 16;
        if (isStepping())
            return stepping(std::max(static_cast<int>(std::min(room_.y / 18, room_.x / 16)), largestType));
        for (int type = largestType;; --type) {
            if (WorkingLayout layout = inColumns(type, 1, false); fits(layout)) return layout;
            if (type > largestTypeForSharedRows) continue;
            if (WorkingLayout layout = inColumns(type, 1, true); fits(layout) || type == smallestWorkingType)
                return layout;
        }
    }

    /// A further column must make the type a tenth larger, since it breaks more lines.
    WorkingLayout alone() {
        constexpr int mostColumns = 3;
        const int largest = std::max(static_cast<int>(std::min(room_.y / 11, room_.x / 20)), smallestWorkingType);
        const int forBackRow = std::max(largest * 7 / 10, smallestWorkingType);
        int type = largestFitting(smallestWorkingType, largest, 1);
        if (isStepping()) return stepping(std::max(type, forBackRow));
        int columns = 1;
        for (int more = 2; more <= mostColumns; ++more) {
            const int least = type + 1 + type / 10;
            if (least > largest || !fits(inColumns(least, more, false))) continue;
            type = largestFitting(least, largest, more);
            columns = more;
        }
        return inColumns(type, columns, false);
    }

private:
    [[nodiscard]] bool fits(const WorkingLayout& layout) const {
        return layout.size.x <= room_.x && layout.size.y <= room_.y;
    }

    [[nodiscard]] bool isStepping() const { return drawing_.stepsThroughWorking; }

    WorkingLayout stepping(int type) {
        const WorkingLayout whole = inColumns(type, 1, false);
        return fits(whole) ? whole : latestRows(type);
    }

    /// By bisection. It is `low` if none fits.
    int largestFitting(int low, int high, int columns) {
        while (low < high) {
            const int middle = (low + high + 1) / 2;
            if (fits(inColumns(middle, columns, false))) low = middle;
            else high = middle - 1;
        }
        return low;
    }

    /// With `sharesRows`, any steps that fit side by side share a row. Otherwise only what is given does.
    std::vector<WorkingRow> rowsOf(double type, double widest, bool sharesRows) {
        using Kind = WorkingLine::Kind;
        std::vector<WorkingRow> rows;
        double ascent = 0;
        double descent = 0;
        for (const Working& working : drawing_.workings) {
            Kind previous = Kind::Heading;
            for (const WorkingLine& line : working) {
                const auto block =
                    typesetter_.set(texOf(line, *drawing_.theme),
                                    {.reading = TextStyle::Reading::Math, .size = type, .widest = widest});
                const bool mayJoin = line.kind != Kind::Heading && previous != Kind::Heading &&
                                     (sharesRows || (line.kind == Kind::Given && previous == Kind::Given));
                // The arrow of a row operation follows its matrix closely.
                double x = mayJoin ? rows.back().size.x + (line.stage > 0 ? 0.4 : 1.6) * type : 0;
                if (!mayJoin || x + block->width > widest) {
                    rows.push_back({.opensPart = line.opensPart || line.kind == Kind::Heading});
                    x = 0;
                    ascent = 0.7 * type;
                    descent = 0.2 * type;
                }
                WorkingRow& row = rows.back();
                ascent = std::max(ascent, block->ascent);
                descent = std::max(descent, block->descent);
                const Color color = line.kind == Kind::Heading ? drawing_.theme->axis : drawing_.theme->ink;
                if (!line.isHeldBack) row.texts.push_back({block, {x, 0}, color});
                for (PlacedText& text : row.texts) text.origin.y = ascent;
                row.size = {x + block->width, ascent + descent + 0.42 * type};
                previous = line.kind;
            }
        }
        return rows;
    }

    static void place(const WorkingRow& row, glm::dvec2& corner, WorkingLayout& layout) {
        for (const PlacedText& text : row.texts) layout.texts.emplace_back(text).origin += corner;
        layout.size = glm::max(layout.size, corner + row.size);
        corner.y += row.size.y;
    }

    /// The last column takes all that is left. A part of the calculation is not split if it fits in a column.
    WorkingLayout inColumns(double type, int columns, bool sharesRows) {
        const double gutter = 1.5 * type;
        const double widest = std::max(std::floor((room_.x - gutter * (columns - 1)) / columns), 1.0);
        const std::vector<WorkingRow> rows = rowsOf(type, widest, sharesRows);
        WorkingLayout layout;
        glm::dvec2 corner{};
        for (size_t i = 0; i < rows.size(); ++i) {
            double needed = rows[i].size.y;
            for (size_t k = i + 1; rows[i].opensPart && k < rows.size() && !rows[k].opensPart; ++k)
                needed += rows[k].size.y;
            if (needed > room_.y) needed = rows[i].size.y;
            if (columns > 1 && corner.y > 0 && corner.y + needed > room_.y) {
                --columns;
                corner = {layout.size.x + gutter, 0};
            }
            place(rows[i], corner, layout);
        }
        return layout;
    }

    /// As many rows as fit, up to the last that is not held back.
    WorkingLayout latestRows(int type) {
        const std::vector<WorkingRow> rows = rowsOf(type, room_.x, false);
        WorkingLayout layout{.size = {0, room_.y}};
        size_t end = 0;
        for (size_t i = 0; i < rows.size(); ++i) {
            layout.size.x = std::max(layout.size.x, rows[i].size.x);
            const bool isTooLarge = rows[i].size.x > room_.x || rows[i].size.y > room_.y / 2;
            if (isTooLarge && type > smallestWorkingType) return latestRows(type - 1 - type / 10);
            if (!rows[i].texts.empty()) end = i + 1;
        }
        size_t first = end;
        for (double height = 0; first > 0 && height + rows[first - 1].size.y <= room_.y; --first)
            height += rows[first - 1].size.y;
        glm::dvec2 corner{};
        for (size_t i = first; i < end; ++i) place(rows[i], corner, layout);
        return layout;
    }

    const Drawing& drawing_;
    glm::dvec2 room_;
    Typesetter& typesetter_;
};

} // namespace

WorkingLayout layOutWorking(const Drawing& drawing, const glm::dvec2& room, Typesetter& typesetter) {
    WorkingSetter setter(drawing, room, typesetter);
    return drawing.showsWorkingAlone ? setter.alone() : setter.besidePicture();
}

std::string texOf(const WorkingLine& line, const Theme& theme) {
    if (line.kind != WorkingLine::Kind::Test) return line.text.tex;
    return fmt::format("{}\\quad\\textcolor{{#{:06x}}}{{{}}}", line.text.tex,
                       theme.named(line.passed ? "green" : "red").rgb(),
                       texText((line.passed ? "✓ " : "✗ ") + line.verdict));
}

} // namespace vecscope
