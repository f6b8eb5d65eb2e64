// libFuzzer's entry points. FUZZ_TARGET names the target.
#include "targets.hpp"

#include "eval/builtin.hpp"
#include "language/edits.hpp"
#include "language/lexer.hpp"

#include <cstdlib>
#include <random>

extern "C" size_t LLVMFuzzerMutate(std::uint8_t* data, size_t size, size_t room);

namespace vecscope {
namespace {

const FuzzTarget& chosenTarget() {
    const char* name = std::getenv("FUZZ_TARGET");
    for (const FuzzTarget& target : fuzzTargets()) {
        if (name != nullptr && target.name == name) return target;
    }
    throw std::invalid_argument("FUZZ_TARGET must name a target of targets.cpp");
}

/// Changes one token into another of its kind. Changed bytes seldom leave a scene that gets as far as a picture.
std::string withOtherToken(std::string_view text, std::minstd_rand& random) {
    constexpr std::array<std::string_view, 18> oddNumbers{"0",      "1",      "(-1)",  "2",     "0.5",    "1e-9",
                                                          "1e9",    "1e-160", "1e160", "1e308", "5e-324", "inf",
                                                          "(-inf)", "nan",    "1e18",  "1e-20", "1e39",   "1000001"};
    std::vector<Token> tokens;
    for (Lexer lexer(text); tokens.emplace_back(lexer.next()).kind != Token::Kind::End;) {
    }
    const size_t index = random() % tokens.size();
    const Token& token = tokens[index];
    const Token& other = tokens[random() % tokens.size()];
    const bool isCall = token.kind == Token::Kind::Name && tokens[index + 1].is("(");
    const std::string_view replacement = token.kind == Token::Kind::Number ? oddNumbers[random() % oddNumbers.size()]
                                         : isCall                   ? builtins()[random() % builtins().size()].name
                                         : other.kind == token.kind ? other.span.in(text)
                                                                    : token.span.in(text);
    return applied(text, {{token.span, std::string(replacement)}});
}

} // namespace
} // namespace vecscope

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
    vecscope::chosenTarget().run({reinterpret_cast<const char*>(data), size});
    return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(std::uint8_t* data, size_t size, size_t room, unsigned seed) {
    std::minstd_rand random(seed);
    if (!vecscope::chosenTarget().readsScenes || random() % 5 == 0) return LLVMFuzzerMutate(data, size, room);
    std::string text(reinterpret_cast<const char*>(data), size);
    for (auto changes = 1 + random() % 4; changes > 0; --changes) text = vecscope::withOtherToken(text, random);
    return text.copy(reinterpret_cast<char*>(data), room);
}
