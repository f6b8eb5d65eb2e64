#pragma once

#include "base/path.hpp"

#include <glm/vec2.hpp>

#include <map>
#include <memory>
#include <string>
#include <vector>

struct FT_LibraryRec_;
struct FT_FaceRec_;
struct hb_font_t;

namespace vecscope {

/// The fonts that are built in. The system's fonts for other scripts get the numbers after them.
enum class Font : std::uint16_t { Sans, Bold, Mono, Roman, Math };

constexpr size_t builtInFontCount = 5;

[[nodiscard]] std::string_view bytesOfFont(Font builtIn);

/// The bytes of a font, which belong to someone else.
struct FontFile {
    std::string_view bytes;
    unsigned indexInFile = 0; ///< A collection holds several fonts.
};

/// In the order of Font.
[[nodiscard]] std::vector<FontFile> builtInFonts();

/// Lengths are in ems, with y up.
struct ShapedGlyph {
    Font font = Font::Sans;
    std::uint32_t index = 0;
    glm::dvec2 offset{};
    double advance = 0;
    std::string text; ///< The characters that it stands for; empty if it shares those of the glyph before it.
};

struct GlyphExtents {
    double advance = 0;
    double top = 0;
    double bottom = 0;
    double italicCorrection = 0;
    double accentCenter = 0;
    double inkWidth = 0;
};

struct GlyphBitmap {
    glm::ivec2 size{};
    glm::ivec2 corner{}; ///< Its top left from the glyph's origin, with y down.
    std::vector<std::uint8_t> coverage;
};

/// Loads each font when it is first needed. For one thread.
class Fonts {
public:
    /// The first files stand for the built-in fonts, and any more are tried before the system's. Their bytes must
    /// outlive this.
    explicit Fonts(const std::vector<FontFile>& files = builtInFonts());
    Fonts(const Fonts&) = delete;
    Fonts& operator=(const Fonts&) = delete;
    ~Fonts();

    /// Characters that the font lacks come from the other built-in fonts, and then from the system's.
    /// The text runs one way, and its glyphs come from left to right.
    std::vector<ShapedGlyph> shape(std::string_view text, Font font, bool rightToLeft);

    GlyphExtents extents(Font font, std::uint32_t glyph);

    /// The math font's smallest variant of a bracket that is this tall, or of an accent that is this wide, or else its
    /// largest.
    std::uint32_t variantAtLeast(std::uint32_t glyph, double length, bool across = false);

    /// In ems, with y down.
    const Path2& outline(Font font, std::uint32_t glyph);

    /// `size` is the em in pixels across and up; `spread` thickens every stroke on each side, for a halo.
    GlyphBitmap rasterize(Font font, std::uint32_t glyph, glm::dvec2 size, double shift, double spread);

    /// The font that sets a character: the wanted one if it can, else another that has the character, else Sans.
    Font fontFor(char32_t character, Font wanted);

    /// The bytes last as long as this object.
    FontFile fileOf(Font font);
    FT_FaceRec_* freeTypeFace(Font font);

private:
    struct Face;

    Face& face(Font font);
    Font loadSystemFontFor(char32_t character);
    bool loadOutline(Font font, std::uint32_t glyph);

    FT_LibraryRec_* library_ = nullptr;
    std::vector<std::unique_ptr<Face>> faces_;
    std::map<char32_t, Font> systemFonts_;
    std::map<std::pair<Font, std::uint32_t>, Path2> outlines_;
};

} // namespace vecscope
