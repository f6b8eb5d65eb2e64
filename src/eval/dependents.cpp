#include "eval/dependents.hpp"

#include "eval/scene_context.hpp"

namespace vecscope {

std::vector<bool> dependentsOf(const Evaluation& evaluation, std::span<const size_t> lines) {
    std::unordered_multimap<size_t, size_t> readers;
    for (size_t i = 0; i < evaluation.lines.size(); ++i) {
        for (const Reference& reference : evaluation.lines[i].statement->valueReferences) {
            if (isTransposeMark(reference, *evaluation.lines[i].statement, evaluation)) continue;
            const auto& names = reference.isCall ? evaluation.functionLines : evaluation.valueLines;
            if (const auto read = names.find(reference.name); read != names.end()) readers.emplace(read->second, i);
        }
    }
    std::vector<bool> depends(evaluation.lines.size());
    for (std::vector<size_t> open(lines.begin(), lines.end()); !open.empty();) {
        const size_t next = open.back();
        open.pop_back();
        if (depends[next]) continue;
        depends[next] = true;
        for (auto [reader, end] = readers.equal_range(next); reader != end; ++reader) open.push_back(reader->second);
    }
    return depends;
}

} // namespace vecscope
