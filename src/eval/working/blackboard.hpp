#pragma once

#include "eval/working/explanation.hpp"
#include "notation/hand_writer.hpp"

namespace vecscope {

struct RecordedCall;

/// Where a built-in's `working` writes the calculation that a course does by hand, which need not be the way in which
/// its value was computed. The call's first argument must be a matrix.
class Blackboard {
public:
    Blackboard(const RecordedCall& call, std::vector<Written> names, int digits, Working& working);

    [[nodiscard]] const Value& argument(size_t i) const;
    [[nodiscard]] const Value& result() const;
    [[nodiscard]] const Matrix& matrix() const { return *referred<Matrix>(argument(0)); }
    [[nodiscard]] const HandMatrix& given() const { return given_; }
    [[nodiscard]] const HandWriter& write() const { return writer_; }

    /// The scene's name for an argument, in its colour, or else this letter.
    [[nodiscard]] Written nameOf(size_t i, std::string_view letter = "A") const;

    /// Adds a line. Math stands between dollar signs in the pattern, and each "{}" within it takes the next part.
    void add(std::string_view pattern, std::initializer_list<Written> parts = {});

    /// The same for a line that may share a row with its like, and for one that starts a new part of the calculation.
    void addShort(std::string_view pattern, std::initializer_list<Written> parts);
    void addOpening(std::string_view pattern, std::initializer_list<Written> parts = {});

    /// Adds "A = […]".
    void addGiven();

    /// The lines from now on belong to this stage of a row reduction.
    void beginStage(size_t stage) { stage_ = stage; }

private:
    const RecordedCall& call_;
    std::vector<Written> names_;
    HandMatrix given_;
    HandWriter writer_;
    Working& working_;
    size_t stage_ = 0;
};

/// Writes the call's working, if its built-in has one and its matrix is small enough to be worked by hand.
void appendHandWorking(const Evaluation& evaluation, const RecordedCall& call, const ColorOfLine& colorOf, int digits,
                       Working& working);

} // namespace vecscope
