#include "text/math_alphabets.hpp"

#include <array>

namespace vecscope {
namespace {

/// Where an alphabet's runs start. 0 stands for a run that it lacks.
struct AlphabetCodes {
    char32_t capitalA = 0;
    char32_t smallA = 0;
    char32_t zero = 0;
    char32_t capitalAlpha = 0;
    char32_t smallAlpha = 0;
    std::u32string_view older = {}; ///< Pairs of a letter and its form, for those that Unicode had before the runs.
};

/// In the order of Alphabet. As in TeX, capital Greek stays upright.
constexpr std::array<AlphabetCodes, 9> alphabetCodes{{
    {U'𝐴', U'𝑎', '0', U'Α', U'𝛼', U"hℎϵ𝜖ϕ𝜙ϑ𝜗"},
    {'A', 'a', '0', U'Α', U'α'},
    {U'𝐀', U'𝐚', U'𝟎', U'𝚨', U'𝜶', U"ϵ𝝐ϕ𝝓ϑ𝝑∇𝛁"},
    {U'𝑨', U'𝒂', U'𝟎', U'𝚨', U'𝜶', U"ϵ𝝐ϕ𝝓ϑ𝝑∇𝛁"},
    {U'𝔸', U'𝕒', U'𝟘', 0, 0, U"CℂHℍNℕPℙQℚRℝZℤ"},
    {U'𝒜', 0, 0, 0, 0, U"BℬEℰFℱHℋIℐLℒMℳRℛ"},
    {U'𝔄', U'𝔞', '0', 0, 0, U"CℭHℌIℑRℜZℨ"},
    {U'𝖠', U'𝖺', U'𝟢', 0, 0},
    {U'𝙰', U'𝚊', U'𝟶', 0, 0},
}};

} // namespace

std::optional<Alphabet> alphabetOfCommand(std::string_view name) {
    constexpr auto commands = std::to_array<std::pair<std::string_view, Alphabet>>({
        {"mathit", Alphabet::Italic},
        {"mathrm", Alphabet::Upright},
        {"mathbf", Alphabet::Bold},
        {"boldsymbol", Alphabet::BoldItalic},
        {"bm", Alphabet::BoldItalic},
        {"mathbb", Alphabet::Blackboard},
        {"mathcal", Alphabet::Script},
        {"mathfrak", Alphabet::Fraktur},
        {"mathsf", Alphabet::Sans},
        {"mathtt", Alphabet::Mono},
    });
    for (const auto& [command, alphabet] : commands) {
        if (command == name) return alphabet;
    }
    return std::nullopt;
}

bool isLatinLetter(char32_t c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool isGreekLetter(char32_t c) { return c >= U'Α' && c <= U'ω'; }

std::optional<char32_t> inAlphabet(char32_t c, Alphabet alphabet) {
    const AlphabetCodes& codes = alphabetCodes.at(static_cast<size_t>(alphabet));
    for (size_t i = 0; i < codes.older.size(); i += 2) {
        if (codes.older[i] == c) return codes.older[i + 1];
    }
    const std::array<std::array<char32_t, 3>, 5> runs{{{'A', 'Z', codes.capitalA},
                                                       {'a', 'z', codes.smallA},
                                                       {'0', '9', codes.zero},
                                                       {U'Α', U'Ω', codes.capitalAlpha},
                                                       {U'α', U'ω', codes.smallAlpha}}};
    for (const auto& [first, last, start] : runs) {
        if (c >= first && c <= last) return start != 0 ? std::optional<char32_t>(start + (c - first)) : std::nullopt;
    }
    return c;
}

std::optional<char32_t> plainLetterOf(char32_t styled, Alphabet alphabet) {
    for (const auto& [first, last] : {std::pair{U'A', U'Z'}, {U'a', U'z'}, {U'Α', U'ω'}}) {
        for (char32_t letter = first; letter <= last; ++letter) {
            if (inAlphabet(letter, alphabet) == styled) return letter;
        }
    }
    return std::nullopt;
}

} // namespace vecscope
