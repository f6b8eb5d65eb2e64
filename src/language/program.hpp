#pragma once

#include "language/outline.hpp"

#include <functional>
#include <memory>

namespace vecscope {

/// A statement and where it stands.
struct SourceLine {
    std::shared_ptr<const Statement> statement;
    std::shared_ptr<const Source> source;
    size_t offset = 0;
    size_t line = 1;

    [[nodiscard]] Diagnostic locate(const Problem& problem) const {
        return vecscope::locate(problem, *source, offset, line);
    }
    [[nodiscard]] Span span() const { return {offset, offset + statement->text.size()}; }
};

/// Where the statements of the frames just before the current one lie. They are parsed only if something asks for them.
struct EarlierFrames {
    static constexpr size_t most = 3;

    std::shared_ptr<const Source> source;
    std::vector<std::vector<Outline::Entry>> entries; ///< The latest frame comes first.
};

/// The statements of one frame, with those of its included files in their places.
struct Program {
    std::vector<SourceLine> lines;
    std::vector<Diagnostic> diagnostics;
    std::vector<std::filesystem::path> includedFiles;
    size_t frame = 0;
    size_t frameCount = 1;
    EarlierFrames earlierFrames;
};

/// Makes programs, parsing only the statements that the previous one did not have.
class ProgramBuilder {
public:
    /// Gives a file's text, or throws std::runtime_error with the reason.
    using Reader = std::function<std::string(const std::filesystem::path&)>;

    explicit ProgramBuilder(Reader reader) : reader_(std::move(reader)) {}

    /// The last frame unless one is named; a frame past the end gives the last too.
    Program build(const std::shared_ptr<const Source>& source, const Outline& outline,
                  std::optional<size_t> frame = {});
    Program build(const std::shared_ptr<const Source>& source, std::optional<size_t> frame = {});

    /// Adds statements. One that defines a name that the program has takes that definition's place, and keeps its
    /// style.
    void amend(Program& program, const std::shared_ptr<const Source>& amendments);

private:
    using Cache = std::unordered_map<std::string_view, std::shared_ptr<const Statement>>;

    std::shared_ptr<const Statement> parsed(std::string_view text);
    void append(Program& program, const std::shared_ptr<const Source>& source,
                const std::vector<Outline::Entry>& entries);
    void include(Program& program, const SourceLine& line);

    Reader reader_;
    Cache current_;
    Cache previous_;
    std::vector<std::filesystem::path> including_;
    size_t bytes_ = 0;
};

} // namespace vecscope
