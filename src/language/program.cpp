#include "language/program.hpp"

#include "system/paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace vecscope {

std::shared_ptr<const Statement> ProgramBuilder::parsed(std::string_view text) {
    if (const auto found = current_.find(text); found != current_.end()) return found->second;
    if (auto kept = previous_.extract(text)) return current_.insert(std::move(kept)).position->second;
    auto statement = std::make_shared<const Statement>(parseStatement(text));
    current_.emplace(statement->text, statement);
    return statement;
}

void ProgramBuilder::include(Program& program, const SourceLine& line) {
    constexpr size_t deepestInclude = 64;
    const Expr& name = *line.statement->value;
    const auto fail = [&](std::string message, std::string suggestion) {
        program.diagnostics.push_back(line.locate({name.span, std::move(message), std::move(suggestion)}));
    };
    if (name.kind != Expr::Kind::Text)
        return fail("include takes a file's name and nothing else", "write it like include \"common.scene\"");
    const std::filesystem::path path = line.source->folder / pathInScene(name.text);
    const std::filesystem::path identity = destinationOf(path);
    if (std::ranges::find(including_, identity) != including_.end()) {
        return fail(fmt::format("'{}' includes itself", name.text), "move what the files share into a third one");
    }
    if (including_.size() > deepestInclude)
        return fail(fmt::format("includes are nested more than {} deep, which is the limit", deepestInclude), "");
    // Two files may both include a third, which then counts once.
    if (std::ranges::find(program.includedFiles, identity) != program.includedFiles.end()) return;
    program.includedFiles.push_back(identity);

    std::shared_ptr<const Source> source;
    try {
        source = std::make_shared<const Source>(Source{utf8Of(normalPath(path)), reader_(path), path.parent_path()});
    } catch (const std::runtime_error& error) {
        return fail(error.what(), "the path counts from the folder of the file that includes it");
    }
    Outline outline;
    outline.extend(source->text);
    including_.push_back(identity);
    append(program, source, outline.entriesOf(outline.frameCount() - 1));
    including_.pop_back();
}

void ProgramBuilder::append(Program& program, const std::shared_ptr<const Source>& source,
                            const std::vector<Outline::Entry>& entries) {
    for (const Outline::Entry& entry : entries) {
        bytes_ += entry.span.size();
        if (bytes_ <= largestSceneBytes) continue;
        const Problem problem{{0, 1},
                              "a frame has more than 64 MB of scene text, which is the limit",
                              "keep the data in a file, and read it with table() or mesh()"};
        program.diagnostics.push_back(locate(problem, *source, entry.span.begin, entry.line));
        return;
    }
    for (const Outline::Entry& entry : entries) {
        const SourceLine line{parsed(entry.span.in(source->text)), source, entry.span.begin, entry.line};
        if (line.statement->kind == Statement::Kind::Include && !line.statement->problem) include(program, line);
        else program.lines.push_back(line);
    }
}

Program ProgramBuilder::build(const std::shared_ptr<const Source>& source, const Outline& outline,
                              std::optional<size_t> frame) {
    previous_ = std::exchange(current_, {});
    including_ = {destinationOf(pathFromUtf8(source->name))};
    bytes_ = 0;
    Program program;
    program.frameCount = outline.frameCount();
    program.frame = std::min(frame.value_or(program.frameCount), program.frameCount - 1);
    append(program, source, outline.entriesOf(program.frame));
    program.earlierFrames.source = source;
    for (size_t back = 1; back <= std::min(program.frame, EarlierFrames::most); ++back)
        program.earlierFrames.entries.push_back(outline.entriesOf(program.frame - back));
    return program;
}

Program ProgramBuilder::build(const std::shared_ptr<const Source>& source, std::optional<size_t> frame) {
    // A recording that was cut off in mid-line still has its earlier lines.
    Outline outline;
    outline.extend(source->text);
    const auto last = outline.frameCount() > 1 && !source->text.ends_with('\n')
                          ? outline.entriesOf(outline.frameCount() - 1)
                          : std::vector<Outline::Entry>{};
    if (last.empty() || last.back().span.end < source->text.find_last_not_of(" \t\r") + 1 ||
        !parseStatement(last.back().span.in(source->text)).problem) {
        return build(source, outline, frame);
    }
    outline = {};
    outline.extend(std::string_view(source->text).substr(0, last.back().span.begin));
    Program program = build(source, outline, frame);
    const Problem problem{{0, last.back().span.size()},
                          "the recording ends in the middle of this line, which is left out",
                          "",
                          Severity::Warning};
    program.diagnostics.push_back(locate(problem, *source, last.back().span.begin, last.back().line));
    return program;
}

void ProgramBuilder::amend(Program& program, const std::shared_ptr<const Source>& amendments) {
    Outline outline;
    outline.extend(amendments->text);
    for (const Outline::Entry& entry : outline.entriesOf(0)) {
        SourceLine line{parsed(entry.span.in(amendments->text)), amendments, entry.span.begin, entry.line};
        const Statement& added = *line.statement;
        const auto old = std::ranges::find_if(program.lines, [&](const SourceLine& other) {
            return !added.name.empty() && other.statement->kind == added.kind && other.statement->name == added.name;
        });
        if (old == program.lines.end()) {
            program.lines.push_back(line);
            continue;
        }
        if (const auto style = old->statement->styleSpan; style && !added.styleSpan && !added.problem) {
            const std::string text = fmt::format("{} {}", added.text, style->in(old->statement->text));
            line = {parsed(text), std::make_shared<const Source>(Source{amendments->name, text, amendments->folder}), 0,
                    1};
        }
        *old = line;
    }
}

} // namespace vecscope
