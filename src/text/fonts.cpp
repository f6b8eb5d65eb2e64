#include "text/fonts.hpp"

#include "base/embedded.hpp"
#include "base/owner.hpp"
#include "base/unicode.hpp"
#include "system/paths.hpp"
#include "system/system_fonts.hpp"

#include <ft2build.h>
#include <hb-ot.h>

#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>

namespace vecscope {

/// In the order of Font.
std::span<const EmbeddedFile> embeddedFonts();

namespace {

/// Outlines are loaded at this size, in FreeType's 64ths of a pixel, and scaled from there.
constexpr long unitsPerEm = 1024L * 64;

/// Latin Modern was cut for paper. On a screen or a projector its hairlines need this much more, in ems.
constexpr double serifThickening = 0.018;

void thicken(FT_Outline& outline, long amount) {
    FT_Outline_Embolden(&outline, amount);
    FT_Outline_Translate(&outline, -amount / 2, -amount / 2);
}

double inEms(long units) { return static_cast<double>(units) / unitsPerEm; }
glm::dvec2 inEms(const FT_Vector* v) { return {inEms(v->x), -inEms(v->y)}; }

int addCommand(void* path, const PathCommand& command) {
    auto& commands = *static_cast<Path2*>(path);
    if (command.kind == PathCommand::Kind::Move && !commands.empty()) commands.push_back({PathCommand::Kind::Close});
    commands.push_back(command);
    return 0;
}

} // namespace

struct Fonts::Face {
    Owner<hb_blob_t, hb_blob_destroy> blob;
    unsigned indexInFile = 0;
    Owner<hb_font_t, hb_font_destroy> shaper = {};
    Owner<FT_FaceRec_, FT_Done_Face> outlines = {};
};

std::string_view bytesOfFont(Font builtIn) { return embeddedFonts()[static_cast<size_t>(builtIn)].bytes; }

std::vector<FontFile> builtInFonts() {
    std::vector<FontFile> files;
    for (const EmbeddedFile& file : embeddedFonts()) files.push_back({file.bytes});
    return files;
}

Fonts::Fonts(const std::vector<FontFile>& files) {
    assert(files.size() >= builtInFontCount);
    if (FT_Init_FreeType(&library_) != 0) throw std::runtime_error("FreeType cannot start");
    for (const FontFile& file : files) {
        Owner<hb_blob_t, hb_blob_destroy> blob(hb_blob_create(
            file.bytes.data(), static_cast<unsigned>(file.bytes.size()), HB_MEMORY_MODE_READONLY, nullptr, nullptr));
        faces_.push_back(std::make_unique<Face>(Face{std::move(blob), file.indexInFile}));
    }
}

Fonts::~Fonts() {
    faces_.clear();
    FT_Done_FreeType(library_);
}

Fonts::Face& Fonts::face(Font font) {
    Face& loaded = *faces_[static_cast<size_t>(font)];
    if (loaded.shaper) return loaded;
    const Owner<hb_face_t, hb_face_destroy> tables(hb_face_create(loaded.blob.get(), loaded.indexInFile));
    loaded.shaper.reset(hb_font_create(tables.get()));
    hb_font_set_scale(loaded.shaper.get(), unitsPerEm, unitsPerEm);
    return loaded;
}

FontFile Fonts::fileOf(Font font) {
    const Face& loaded = *faces_[static_cast<size_t>(font)];
    unsigned size = 0;
    const char* bytes = hb_blob_get_data(loaded.blob.get(), &size);
    return {{bytes, size}, loaded.indexInFile};
}

FT_FaceRec_* Fonts::freeTypeFace(Font font) {
    Face& loaded = face(font);
    if (loaded.outlines) return loaded.outlines.get();
    const FontFile file = fileOf(font);
    FT_Face opened = nullptr;
    if (FT_New_Memory_Face(library_, reinterpret_cast<const FT_Byte*>(file.bytes.data()),
                           static_cast<FT_Long>(file.bytes.size()), file.indexInFile, &opened) != 0)
        throw std::runtime_error("a font that this text needs cannot be read");
    loaded.outlines.reset(opened);
    return opened;
}

Font Fonts::loadSystemFontFor(char32_t character) {
    const auto [known, isNew] = systemFonts_.emplace(character, Font::Sans);
    if (!isNew) return known->second;
    if (const auto found = systemFontFor(character)) {
        Owner<hb_blob_t, hb_blob_destroy> blob(hb_blob_create_from_file(utf8Of(found->file).c_str()));
        faces_.push_back(std::make_unique<Face>(Face{std::move(blob), found->indexInFile}));
        known->second = static_cast<Font>(faces_.size() - 1);
    }
    return known->second;
}

Font Fonts::fontFor(char32_t character, Font wanted) {
    const auto has = [&](Font font) {
        hb_codepoint_t glyph = 0;
        return hb_font_get_nominal_glyph(face(font).shaper.get(), character, &glyph) != 0;
    };
    const bool isSerif = wanted == Font::Roman || wanted == Font::Math;
    for (const Font font :
         {wanted, isSerif ? Font::Math : Font::Sans, isSerif ? Font::Roman : Font::Math, Font::Sans}) {
        if (has(font)) return font;
    }
    for (size_t loaded = builtInFontCount; loaded < faces_.size(); ++loaded) {
        if (has(static_cast<Font>(loaded))) return static_cast<Font>(loaded);
    }
    return loadSystemFontFor(character);
}

std::vector<ShapedGlyph> Fonts::shape(std::string_view text, Font font, bool rightToLeft) {
    std::vector<ShapedGlyph> glyphs;
    const Owner<hb_buffer_t, hb_buffer_destroy> buffer(hb_buffer_create());
    // An editor shows each character as it is, with no ligatures.
    const std::array<hb_feature_t, 1> plain{
        {{HB_TAG('c', 'a', 'l', 't'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END}}};
    for (size_t begin = 0, end = 0; begin < text.size(); begin = end) {
        const Font runFont = fontFor(nextCharacter(text, end), font);
        for (size_t after = end; end < text.size(); end = after) {
            const char32_t next = nextCharacter(text, after);
            if (fontFor(next, font) != runFont && (next != ' ' || runFont <= Font::Math)) break;
        }
        hb_buffer_clear_contents(buffer.get());
        hb_buffer_add_utf8(buffer.get(), text.data(), static_cast<int>(text.size()), static_cast<unsigned>(begin),
                           static_cast<int>(end - begin));
        hb_buffer_set_language(buffer.get(), hb_language_from_string("und", -1));
        hb_buffer_set_direction(buffer.get(), rightToLeft ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        hb_buffer_guess_segment_properties(buffer.get());
        hb_shape(face(runFont).shaper.get(), buffer.get(), plain.data(), runFont <= Font::Mono ? 1 : 0);
        unsigned count = 0;
        const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer.get(), &count);
        const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
        // Gathered in the order of reading, in which a cluster's characters end where the next one's begin.
        const auto read = [&](unsigned i) { return rightToLeft ? count - 1 - i : i; };
        for (unsigned i = 0; i < count; ++i) {
            const size_t cluster = infos[read(i)].cluster;
            unsigned next = i + 1;
            const bool isLeftmost = read(i) == 0 || infos[read(i) - 1].cluster != cluster;
            while (isLeftmost && next < count && infos[read(next)].cluster == cluster) ++next;
            const size_t clusterEnd = next < count ? infos[read(next)].cluster : end;
            const hb_glyph_position_t& position = positions[read(i)];
            glyphs.push_back({runFont,
                              infos[read(i)].codepoint,
                              {inEms(position.x_offset), inEms(position.y_offset)},
                              inEms(position.x_advance),
                              std::string(isLeftmost ? text.substr(cluster, clusterEnd - cluster) : "")});
        }
    }
    if (rightToLeft) std::ranges::reverse(glyphs);
    return glyphs;
}

GlyphExtents Fonts::extents(Font font, std::uint32_t glyph) {
    hb_font_t* shaper = face(font).shaper.get();
    hb_glyph_extents_t box{};
    hb_font_get_glyph_extents(shaper, glyph, &box);
    return {inEms(hb_font_get_glyph_h_advance(shaper, glyph)),
            inEms(box.y_bearing),
            inEms(box.y_bearing + box.height),
            inEms(hb_ot_math_get_glyph_italics_correction(shaper, glyph)),
            inEms(hb_ot_math_get_glyph_top_accent_attachment(shaper, glyph)),
            inEms(box.width)};
}

std::uint32_t Fonts::variantAtLeast(std::uint32_t glyph, double length, bool across) {
    std::array<hb_ot_math_glyph_variant_t, 16> variants{};
    auto count = static_cast<unsigned>(variants.size());
    hb_ot_math_get_glyph_variants(face(Font::Math).shaper.get(), glyph, across ? HB_DIRECTION_LTR : HB_DIRECTION_TTB, 0,
                                  &count, variants.data());
    for (const auto& variant : std::span(variants).first(count)) {
        glyph = variant.glyph;
        if (inEms(variant.advance) >= length) break;
    }
    return glyph;
}

bool Fonts::loadOutline(Font font, std::uint32_t glyph) {
    FT_Face loaded = freeTypeFace(font);
    // Cairo sets a size and a transform of its own on a face that it has drawn with.
    FT_Set_Transform(loaded, nullptr, nullptr);
    FT_Set_Char_Size(loaded, unitsPerEm, unitsPerEm, 72, 72);
    if (FT_Load_Glyph(loaded, glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) != 0 ||
        loaded->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
        return false;
    if (font == Font::Roman || font == Font::Math)
        thicken(loaded->glyph->outline, std::lround(serifThickening * unitsPerEm));
    return true;
}

const Path2& Fonts::outline(Font font, std::uint32_t glyph) {
    using Kind = PathCommand::Kind;
    const auto [found, isNew] = outlines_.try_emplace({font, glyph});
    Path2& path = found->second;
    if (!isNew || !loadOutline(font, glyph)) return path;
    const FT_Outline_Funcs collect{
        [](const FT_Vector* to, void* out) {
            return addCommand(out, {Kind::Move, inEms(to)});
        },
        [](const FT_Vector* to, void* out) {
            return addCommand(out, {Kind::Line, inEms(to)});
        },
        [](const FT_Vector* control, const FT_Vector* to, void* out) {
            const glm::dvec2 from = static_cast<Path2*>(out)->back().to;
            return addCommand(out, {Kind::Curve, inEms(to), (from + 2.0 * inEms(control)) / 3.0,
                                    (inEms(to) + 2.0 * inEms(control)) / 3.0});
        },
        [](const FT_Vector* first, const FT_Vector* second, const FT_Vector* to, void* out) {
            return addCommand(out, {Kind::Curve, inEms(to), inEms(first), inEms(second)});
        },
        0,
        0,
    };
    FT_Outline_Decompose(&freeTypeFace(font)->glyph->outline, &collect, &path);
    if (!path.empty()) path.push_back({Kind::Close});
    return path;
}

GlyphBitmap Fonts::rasterize(Font font, std::uint32_t glyph, glm::dvec2 size, double shift, double spread) {
    if (!loadOutline(font, glyph)) return {};
    FT_GlyphSlot slot = freeTypeFace(font)->glyph;
    const glm::dvec2 factor = size * 64.0 / static_cast<double>(unitsPerEm) * 65536.0;
    const FT_Matrix scaling{std::lround(factor.x), 0, 0, std::lround(factor.y)};
    FT_Outline_Transform(&slot->outline, &scaling);
    FT_Outline_Translate(&slot->outline, std::lround(shift * 64), 0);
    if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0) return {};

    // Each pixel spreads its coverage over a disc with a soft edge.
    const int reach = spread > 0 ? static_cast<int>(std::ceil(spread + 0.5)) : 0;
    const glm::ivec2 inner(slot->bitmap.width, slot->bitmap.rows);
    GlyphBitmap result{inner + 2 * reach, glm::ivec2(slot->bitmap_left, -slot->bitmap_top) - reach, {}};
    result.coverage.resize(static_cast<size_t>(result.size.x) * result.size.y);
    for (int dy = -reach; dy <= reach; ++dy) {
        for (int dx = -reach; dx <= reach; ++dx) {
            const auto strength = static_cast<int>(255 * std::clamp(spread + 1 - std::hypot(dx, dy), 0.0, 1.0));
            for (int y = 0; y < inner.y && strength > 0; ++y) {
                const std::uint8_t* from = slot->bitmap.buffer + static_cast<std::ptrdiff_t>(y) * slot->bitmap.pitch;
                std::uint8_t* to =
                    result.coverage.data() + static_cast<std::ptrdiff_t>(y + dy + reach) * result.size.x + dx + reach;
                for (int x = 0; x < inner.x; ++x)
                    to[x] =
                        std::max(to[x], static_cast<std::uint8_t>(std::min(from[x] * (reach > 0 ? 2 : 1), strength)));
            }
        }
    }
    return result;
}

} // namespace vecscope
