#include "export/page/font_subsets.hpp"

#include "base/owner.hpp"
#include "base/tex_symbols.hpp"
#include "base/unicode.hpp"
#include "text/math_alphabets.hpp"
#include "text/math_parser.hpp"

#include <hb-subset.h>

#include <set>
#include <stdexcept>

namespace vecscope {
namespace {

/// What numbers, names and the working are written with, beyond ASCII and the symbols of TeX.
constexpr std::u32string_view notationCharacters = U"\u00A0–✗⁰¹²³⁴⁵⁶⁷⁸⁹⁻₀₁₂₃₄₅₆₇₈₉ᵀᵏᵢⱼₖ";

void addCharactersOf(std::string_view text, std::set<char32_t>& characters) {
    for (size_t at = 0; at < text.size();) characters.insert(nextCharacter(text, at));
}

/// Italic, and each that a command such as \mathbf chooses somewhere in the text.
std::set<Alphabet> alphabetsIn(std::string_view text) {
    std::set<Alphabet> alphabets{Alphabet::Italic};
    for (size_t at = text.find('\\'); at != std::string_view::npos; at = text.find('\\', at + 1)) {
        const std::string_view rest = text.substr(at + 1);
        const std::string_view command = rest.substr(0, rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
        if (const auto alphabet = alphabetOfCommand(command)) alphabets.insert(*alphabet);
    }
    return alphabets;
}

/// Fonts::shape() turns off the contextual forms of the sans-serif font, and HarfBuzz makes fractions only round a
/// fraction slash. The glyphs of those features are much of what is left of Inter.
void dropUnusedFeatures(hb_subset_input_t& input, const std::set<char32_t>& characters) {
    hb_set_t* features = hb_subset_input_set(&input, HB_SUBSET_SETS_LAYOUT_FEATURE_TAG);
    hb_set_del(features, HB_TAG('c', 'a', 'l', 't'));
    if (characters.contains(U'⁄')) return;
    for (const char* tag : {"frac", "numr", "dnom"}) hb_set_del(features, hb_tag_from_string(tag, -1));
}

std::string subsetOf(Font font, const FontFile& file, const std::set<char32_t>& characters) {
    const Owner<hb_blob_t, hb_blob_destroy> whole(hb_blob_create(
        file.bytes.data(), static_cast<unsigned>(file.bytes.size()), HB_MEMORY_MODE_READONLY, nullptr, nullptr));
    const Owner<hb_face_t, hb_face_destroy> face(hb_face_create(whole.get(), file.indexInFile));
    const Owner<hb_subset_input_t, hb_subset_input_destroy> wanted(hb_subset_input_create_or_fail());
    if (!wanted) throw std::bad_alloc();
    for (const char32_t character : characters) hb_set_add(hb_subset_input_unicode_set(wanted.get()), character);
    if (font == Font::Sans) dropUnusedFeatures(*wanted, characters);
    // Glyphs are drawn without hints, and outlines without subroutines compress better. The box for a missing
    // character stays, as it does in the window.
    hb_subset_input_set_flags(wanted.get(), HB_SUBSET_FLAGS_NO_HINTING | HB_SUBSET_FLAGS_DESUBROUTINIZE |
                                                HB_SUBSET_FLAGS_NOTDEF_OUTLINE);
    const Owner<hb_face_t, hb_face_destroy> subset(hb_subset_or_fail(face.get(), wanted.get()));
    if (!subset) throw std::runtime_error("a font that this figure needs cannot be cut down for a page");
    const Owner<hb_blob_t, hb_blob_destroy> blob(hb_face_reference_blob(subset.get()));
    unsigned size = 0;
    const char* bytes = hb_blob_get_data(blob.get(), &size);
    return {bytes, size};
}

/// Those of the text, all of ASCII, and the signs of a live value.
std::set<char32_t> plainCharactersOf(std::string_view sceneText) {
    std::set<char32_t> characters;
    for (char32_t character = ' '; character <= '~'; ++character) characters.insert(character);
    addCharactersOf("−°×…∞", characters);
    addCharactersOf(sceneText, characters);
    std::erase_if(characters, [](char32_t character) { return character < ' '; });
    return characters;
}

/// Also those that any label, value or formula may bring in, and those that the text's commands ask for.
std::set<char32_t> charactersFor(std::string_view sceneText) {
    std::set<char32_t> characters = plainCharactersOf(sceneText);
    characters.insert(impliedMathCharacters.begin(), impliedMathCharacters.end());
    characters.insert(notationCharacters.begin(), notationCharacters.end());
    for (const TexSymbol& symbol : texSymbols()) addCharactersOf(symbol.character, characters);

    const std::set<char32_t> plain = characters;
    for (const Alphabet alphabet : alphabetsIn(sceneText)) {
        for (const char32_t character : plain) characters.insert(inAlphabet(character, alphabet).value_or(character));
    }
    return characters;
}

} // namespace

bool needsOwnFonts(std::string_view sceneText) { return charactersFor(sceneText) != charactersFor(""); }

std::vector<std::string> subsetsOf(Fonts& fonts, std::string_view sceneText) {
    const std::set<char32_t> characters = charactersFor(sceneText);
    // The title is the only bold text, and a page has that as HTML.
    std::map<Font, std::set<char32_t>> wanted{{Font::Sans, {}}, {Font::Roman, {}}, {Font::Math, {}}};
    for (const char32_t character : characters) {
        wanted[fonts.fontFor(character, Font::Roman)].insert(character);
        wanted[fonts.fontFor(character, Font::Math)].insert(character);
    }
    // Only the words of a pane's title ask for the sans-serif font, and those come from the scene itself.
    for (const char32_t character : plainCharactersOf(sceneText))
        wanted[fonts.fontFor(character, Font::Sans)].insert(character);
    std::vector<std::string> subsets(builtInFontCount);
    for (auto& [font, own] : wanted) {
        own.insert(' ');
        const auto index = static_cast<size_t>(font);
        (index < builtInFontCount ? subsets[index] : subsets.emplace_back()) = subsetOf(font, fonts.fileOf(font), own);
    }
    return subsets;
}

} // namespace vecscope
