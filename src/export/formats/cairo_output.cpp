#include "export/formats/cairo_output.hpp"

#include "base/owner.hpp"
#include "base/unicode.hpp"
#include "text/markup.hpp"

#include <cairo-ft.h>
#include <cairo-pdf.h>

#include <bit>

namespace vecscope {
namespace {

using Surface = Owner<cairo_surface_t, cairo_surface_destroy>;

void check(cairo_status_t status) {
    if (status != CAIRO_STATUS_SUCCESS)
        throw std::runtime_error(std::string("Cairo cannot draw this: ") + cairo_status_to_string(status));
}

/// What a reader would type to find it: the letter, not its mathematical italic.
char32_t searchable(char32_t c) {
    constexpr char32_t latinAlphabets = 13;
    if (c >= U'𝐀' && c < U'𝐀' + 52 * latinAlphabets) {
        const char32_t place = (c - U'𝐀') % 52;
        return place < 26 ? 'A' + place : 'a' + place - 26;
    }
    if (c >= U'𝛼' && c <= U'𝜔') return U'α' + (c - U'𝛼');
    return c == U'ℎ' ? 'h' : c;
}

class Canvas {
public:
    Canvas(cairo_surface_t* surface, Fonts& fonts, bool isPdf)
        : owner_(cairo_create(surface)), cr_(owner_.get()), fonts_(fonts), isPdf_(isPdf) {}

    void draw(const Artwork& artwork, double scale) {
        const Picture& picture = artwork.picture;
        cairo_identity_matrix(cr_);
        cairo_scale(cr_, scale, scale);
        cairo_set_line_join(cr_, CAIRO_LINE_JOIN_ROUND);
        setColor(picture.background);
        if (!artwork.transparent) cairo_paint(cr_);
        for (const Artwork::Pane& pane : artwork.panes) {
            cairo_save(cr_);
            cairo_set_fill_rule(cr_, CAIRO_FILL_RULE_EVEN_ODD);
            cairo_rectangle(cr_, pane.rect.origin.x, pane.rect.origin.y, pane.rect.size.x, pane.rect.size.y);
            cairo_clip(cr_);
            for (const PaintedPath& figure : pane.figures) draw(figure);
            cairo_restore(cr_);
        }
        // With no background to paint, a halo clears its surroundings, which a PDF cannot do.
        if (artwork.transparent && !isPdf_) cairo_set_operator(cr_, CAIRO_OPERATOR_DEST_OUT);
        for (const PlacedText& text : picture.texts) {
            if (text.halo && !(artwork.transparent && isPdf_)) drawHalo(text, picture.background);
        }
        cairo_set_operator(cr_, CAIRO_OPERATOR_OVER);
        for (const PlacedText& text : picture.texts) draw(text);
        if (isPdf_) cairo_show_page(cr_);
        check(cairo_status(cr_));
    }

private:
    void setColor(Color c) { cairo_set_source_rgba(cr_, c.r / 255.0, c.g / 255.0, c.b / 255.0, c.opacity()); }

    void trace(const Path2& path, const glm::dvec2& origin = {}, const glm::dvec2& scale = glm::dvec2(1)) {
        for (const PathCommand& command : path) {
            const glm::dvec2 to = origin + command.to * scale;
            const glm::dvec2 first = origin + command.control1 * scale;
            const glm::dvec2 second = origin + command.control2 * scale;
            if (command.kind == PathCommand::Kind::Move) cairo_move_to(cr_, to.x, to.y);
            if (command.kind == PathCommand::Kind::Line) cairo_line_to(cr_, to.x, to.y);
            if (command.kind == PathCommand::Kind::Curve)
                cairo_curve_to(cr_, first.x, first.y, second.x, second.y, to.x, to.y);
            if (command.kind == PathCommand::Kind::Close) cairo_close_path(cr_);
        }
    }

    void setGradient(const Gradient& gradient, double opacity) {
        const glm::dmat3x2& m = gradient.frame;
        const Owner<cairo_pattern_t, cairo_pattern_destroy> pattern(
            gradient.focus ? cairo_pattern_create_radial(gradient.focus->x, gradient.focus->y, 0, 0, 0, 1)
                           : cairo_pattern_create_linear(m[2].x, m[2].y, m[2].x + m[0].x, m[2].y + m[0].y));
        cairo_matrix_t matrix{m[0].x, m[0].y, m[1].x, m[1].y, m[2].x, m[2].y};
        if (gradient.focus && cairo_matrix_invert(&matrix) == CAIRO_STATUS_SUCCESS)
            cairo_pattern_set_matrix(pattern.get(), &matrix);
        for (const auto& [at, c] : gradient.stops)
            cairo_pattern_add_color_stop_rgba(pattern.get(), at, c.r / 255.0, c.g / 255.0, c.b / 255.0, opacity);
        cairo_set_source(cr_, pattern.get());
    }

    void drawTones(const PaintedPath& figure) {
        drawPlain({.path = figure.path, .color = figure.color.withOpacity(1)});
        for (const auto& [path, color] : figure.tones) drawPlain({.path = path, .color = color, .sealed = true});
    }

    void draw(const PaintedPath& figure) {
        if (figure.clip.empty()) return figure.tones.empty() ? drawPlain(figure) : drawTones(figure);
        cairo_save(cr_);
        // Tones are clipped, and made translucent, as one.
        if (!figure.tones.empty()) {
            cairo_push_group(cr_);
            drawTones(figure);
            cairo_pop_group_to_source(cr_);
        }
        trace(figure.clip);
        cairo_clip(cr_);
        if (figure.tones.empty()) drawPlain(figure);
        else cairo_paint_with_alpha(cr_, figure.color.opacity());
        cairo_restore(cr_);
    }

    void drawPlain(const PaintedPath& figure) {
        constexpr std::array dashes{look::dashLength, look::dashPeriod - look::dashLength};
        if (figure.gradient) setGradient(*figure.gradient, figure.color.opacity());
        else setColor(figure.color);
        trace(figure.path);
        if (figure.strokeWidth == 0) cairo_fill_preserve(cr_);
        cairo_set_line_width(cr_, figure.sealed ? sealWidth : figure.strokeWidth);
        cairo_set_line_cap(cr_, figure.roundEnds ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT);
        cairo_set_dash(cr_, dashes.data(), figure.dashPhase ? 2 : 0, figure.dashPhase.value_or(0));
        if (figure.strokeWidth > 0 || figure.sealed) cairo_stroke(cr_);
        cairo_new_path(cr_);
    }

    static glm::dvec2 originOf(const PlacedText& text) { return {text.origin.x, std::round(text.origin.y)}; }

    void trace(const PlacedText& text, const TextBlock::Rule& rule) {
        const glm::dvec2 corner = originOf(text) + rule.corner;
        cairo_rectangle(cr_, corner.x, corner.y, rule.size.x, rule.size.y);
    }

    void drawHalo(const PlacedText& text, Color background) {
        for (const TextBlock::Glyph& glyph : text.block->glyphs)
            trace(fonts_.outline(glyph.font, glyph.index), originOf(text) + glyph.at, glyph.size);
        for (const TextBlock::Rule& rule : text.block->rules) trace(text, rule);
        setColor(background.faded(look::haloOpacity * text.color.opacity()));
        cairo_set_line_width(cr_, 2 * look::haloWidth);
        cairo_stroke(cr_);
    }

    /// The same glyphs again as real text, within the thickened outlines that have been painted. They are a cluster:
    /// the first has the characters of them all, as "ffl" for a ligature.
    void showText(std::span<const TextBlock::Glyph> glyphs, const glm::dvec2& origin) {
        const TextBlock::Glyph& glyph = glyphs[0];
        auto& face = faces_[glyph.font];
        if (!face)
            face.reset(cairo_ft_font_face_create_for_ft_face(fonts_.freeTypeFace(glyph.font), FT_LOAD_NO_HINTING));
        cairo_set_font_face(cr_, face.get());
        const cairo_matrix_t size{glyph.size.x, 0, 0, glyph.size.y, 0, 0};
        cairo_set_font_matrix(cr_, &size);
        std::string text;
        for (size_t at = 0; at < glyph.text.size();) text += encoded(searchable(nextCharacter(glyph.text, at)));
        std::vector<cairo_glyph_t> placed;
        for (const TextBlock::Glyph& each : glyphs)
            placed.push_back({each.index, origin.x + each.at.x, origin.y + each.at.y});
        const cairo_text_cluster_t cluster{static_cast<int>(text.size()), static_cast<int>(placed.size())};
        cairo_show_text_glyphs(cr_, text.c_str(), cluster.num_bytes, placed.data(), cluster.num_glyphs, &cluster, 1,
                               {});
    }

    void draw(const PlacedText& text) {
        for (const TextBlock::Glyph& glyph : text.block->glyphs) {
            setColor(glyph.color.value_or(text.color).withOpacity(text.color.opacity()));
            if (!isPdf_ || glyph.font == Font::Roman || glyph.font == Font::Math)
                trace(fonts_.outline(glyph.font, glyph.index), originOf(text) + glyph.at, glyph.size);
            cairo_fill(cr_);
        }
        for (std::span rest(text.block->glyphs); isPdf_ && !rest.empty();) {
            size_t count = 1;
            while (count < rest.size() && rest[count].text.empty() && rest[count].font == rest[0].font) ++count;
            setColor(rest[0].color.value_or(text.color).withOpacity(text.color.opacity()));
            showText(rest.first(count), originOf(text));
            rest = rest.subspan(count);
        }
        for (const TextBlock::Rule& rule : text.block->rules) {
            setColor(rule.color.value_or(text.color).withOpacity(text.color.opacity()));
            trace(text, rule);
            cairo_fill(cr_);
        }
    }

    std::map<Font, Owner<cairo_font_face_t, cairo_font_face_destroy>> faces_;
    Owner<cairo_t, cairo_destroy> owner_;
    cairo_t* cr_;
    Fonts& fonts_;
    bool isPdf_;
};

} // namespace

Image rasterize(const Artwork& artwork, Fonts& fonts, double scale) {
    Image image(glm::max(glm::round(artwork.picture.size * scale), 1.0));
    if (artwork.transparent) std::ranges::fill(image.pixels, Color{0, 0, 0, 0});
    const Surface surface(cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(image.pixels.data()),
                                                              CAIRO_FORMAT_ARGB32, image.size.x, image.size.y,
                                                              4 * image.size.x));
    Canvas(surface.get(), fonts, false).draw(artwork, scale);
    cairo_surface_flush(surface.get());
    image.convertFromWords();
    if (artwork.transparent) image.unpremultiply();
    return image;
}

std::string pdfOf(std::span<const Artwork> pages, Fonts& fonts, double scale) {
    const double pointsAPixel = 0.75 * scale;
    std::string bytes;
    const auto append = [](void* out, const unsigned char* data, unsigned size) {
        static_cast<std::string*>(out)->append(reinterpret_cast<const char*>(data), size);
        return CAIRO_STATUS_SUCCESS;
    };
    const Picture& first = pages[0].picture;
    const Surface surface(
        cairo_pdf_surface_create_for_stream(append, &bytes, first.size.x * pointsAPixel, first.size.y * pointsAPixel));
    // A fixed date, so that the same scene gives the same bytes.
    cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATE_DATE, "2000-01-01T00:00:00Z");
    cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATOR, "vecscope");
    if (!first.title.empty())
        cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_TITLE, plainMarkup(first.title).c_str());
    Canvas canvas(surface.get(), fonts, true);
    for (const Artwork& page : pages) canvas.draw(page, pointsAPixel);
    cairo_surface_finish(surface.get());
    check(cairo_surface_status(surface.get()));
    return bytes;
}

} // namespace vecscope
