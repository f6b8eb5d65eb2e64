// The interpreter's random numbers. Each line has a stream of its own, so an edit of one leaves the others' numbers.
#include "eval/interpreter/interpreter.hpp"
#include "eval/split_mix.hpp"
#include "language/special_calls.hpp"

#include <fmt/format.h>

#include <bit>

namespace vecscope {

std::uint64_t Interpreter::draw() {
    const Line* seedLine = evaluation_.named(seedName);
    if (seedLine != nullptr && seedLine->value() == nullptr) throw FailedDependency();
    const Value seed = seedLine != nullptr ? *seedLine->value() : evaluation_.constant(seedName).value();
    if (typeOf(seed) != Type::Number)
        throw CallError{fmt::format("the seed must be a number, but it is {}", describeType(seed)), "write seed = 1"};
    std::uint64_t stream = scrambled(std::bit_cast<std::uint64_t>(std::get<Number>(seed).value + 0.0) + goldenGamma);
    // A line with no name goes by the call alone, since a drag may change the rest of its text.
    const std::string& name = line_.statement->name;
    for (const char c : name.empty() ? current_.in(reading_->statement->text) : name)
        stream = scrambled(stream + static_cast<unsigned char>(c));
    return scrambled(stream + ++draws_ * goldenGamma);
}

} // namespace vecscope
