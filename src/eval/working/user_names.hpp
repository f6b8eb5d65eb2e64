#pragma once

#include "eval/interpreter/interpreter.hpp"

#include <set>

namespace vecscope {

/// Lets the working of a query speak of its shapes in the scene's own names: for L = line(P, Q), the line starts at P.
class UserNames {
public:
    UserNames(const Evaluation& evaluation, const RecordedCall& call);

    /// The scene's name for a step's value, if it has one. Otherwise the algorithm's own name, which gets a
    /// subscript if the scene uses it for something else in this query.
    [[nodiscard]] std::string nameFor(const Step& step, std::string_view algorithmName);

private:
    /// A named argument of the call that made a shape.
    struct Part {
        int argument = 0; ///< Which argument of the query that shape is.
        std::string name;
        std::vector<double> numbers;
        bool isPosition = false;
        bool isShown = false;
    };

    void addParts(const Evaluation& evaluation, const Derivation& shape, int argument);

    const Evaluation& evaluation_;
    std::vector<Part> parts_;
    std::set<std::string, std::less<>> taken_;
};

} // namespace vecscope
