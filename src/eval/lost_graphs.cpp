#include "eval/lost_graphs.hpp"

#include "base/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vecscope {
namespace {

bool holdsNumber(const Line* line) {
    return line != nullptr && line->value() != nullptr && typeOf(*line->value()) == Type::Number;
}

/// Whether the line is bare, and works a number out of numbers alone, as a side of an equation does.
bool couldBeEquation(const Line* line, const Evaluation& evaluation) {
    if (!holdsNumber(line) || line->statement->nameSpan.begin > 0) return false;
    const Statement& statement = *line->statement;
    const auto isOfNumbers = [&](const Reference& use) {
        const Line* used = use.isCall ? nullptr : evaluation.named(use.name);
        return used == nullptr || holdsNumber(used);
    };
    const auto isVector = [](const Expr& part) {
        return part.kind == Expr::Kind::Tuple || part.kind == Expr::Kind::List;
    };
    return statement.value->kind != Expr::Kind::Field && std::ranges::none_of(statement.value->children, isVector) &&
           std::ranges::all_of(statement.valueReferences, isOfNumbers) &&
           std::ranges::count(statement.style, "readout", &Expr::role) == 0;
}

std::vector<const Line*> readersOf(std::string_view name, const Evaluation& evaluation) {
    const auto isIt = [&](const Reference& use) { return use.name == name; };
    std::vector<const Line*> readers;
    for (const Line& line : evaluation.lines) {
        if (std::ranges::any_of(line.statement->valueReferences, isIt) ||
            std::ranges::any_of(line.statement->styleReferences, isIt))
            readers.push_back(&line);
    }
    return readers;
}

/// The y = x^2 that was a graph until a later x = 2 made it a number, which nothing uses. Null if there is none.
const Line* graphLostTo(const Line& line, std::span<const Line* const> readers, const Evaluation& evaluation) {
    const auto isLostGraph = [&](const Line* reader) {
        const std::string& name = reader->statement->name;
        return reader < &line && isCoordinate(name) && couldBeEquation(reader, evaluation) &&
               readersOf(name, evaluation).empty();
    };
    const bool isSlider = std::ranges::count(line.statement->style, "range", &Expr::role) > 0;
    return !readers.empty() && !isSlider && std::ranges::all_of(readers, isLostGraph) ? readers[0] : nullptr;
}

} // namespace

void questionLostGraphs(Evaluation& evaluation) {
    for (const std::string_view name : {"x", "y", "z"}) {
        const Line* line = evaluation.named(name);
        if (!couldBeEquation(line, evaluation)) continue;
        const Line* lost = graphLostTo(*line, readersOf(name, evaluation), evaluation);
        if (lost == nullptr) continue;
        evaluation.diagnostics.push_back(line->locate(
            {line->statement->nameSpan,
             fmt::format("this defines the number {}, so {} is a number too, and no graph", name,
                         lost->statement->name),
             fmt::format(
                 "an equation has a name and a colon first, as in E: {}; to compute {}, put this line before it",
                 shortened(line->statement->text, 60), lost->statement->name),
             Severity::Warning}));
    }
}

} // namespace vecscope
