#include "export/formats/svg.hpp"

#include "base/unicode.hpp"
#include "export/formats/svg_scene.hpp"
#include "text/markup.hpp"

#include <boost/crc.hpp>
#include <fmt/compile.h>
#include <fmt/format.h>

#include <unordered_map>
#include <utility>

namespace vecscope {
namespace {

/// Stands for the start of every id until the figure is whole. No text can hold it.
constexpr char idStem = '\1';

/// SVGs that are inline in one page share their ids, so each figure's start with a checksum of that figure.
std::string withOwnIds(std::string_view svg) {
    boost::crc_32_type checksum;
    checksum.process_bytes(svg.data(), svg.size());
    const std::string stem = fmt::format("v{:08x}", checksum.checksum());
    std::string result;
    for (size_t at = svg.find(idStem); at != std::string_view::npos; at = svg.find(idStem)) {
        result.append(svg.substr(0, at)).append(stem);
        svg.remove_prefix(at + 1);
    }
    return result.append(svg);
}

class SvgWriter {
public:
    explicit SvgWriter(Fonts& fonts) : fonts_(fonts) {}

    std::string write(const Artwork& artwork, double scale, const std::optional<EmbeddedScene>& scene) {
        const Picture& picture = artwork.picture;
        if (!artwork.transparent)
            body_ += fmt::format("<rect width=\"{}\" height=\"{}\"{}/>\n", picture.size.x, picture.size.y,
                                 paint("fill", picture.background));
        for (const Artwork::Pane& pane : artwork.panes) {
            const glm::dvec2 far = pane.rect.origin + pane.rect.size;
            const Path2 outline{{PathCommand::Kind::Move, pane.rect.origin},
                                {PathCommand::Kind::Line, {far.x, pane.rect.origin.y}},
                                {PathCommand::Kind::Line, far},
                                {PathCommand::Kind::Line, {pane.rect.origin.x, far.y}},
                                {PathCommand::Kind::Close}};
            body_ += fmt::format("<g{} fill-rule=\"evenodd\" stroke-linejoin=\"round\">\n", clip(outline));
            for (const PaintedPath& figure : pane.figures) add(figure);
            body_ += "</g>\n";
        }
        for (const bool halos : {true, false}) {
            for (const PlacedText& text : picture.texts) {
                if (!halos || (text.halo && !artwork.transparent))
                    add(text, halos ? std::optional(picture.background) : std::nullopt);
            }
        }
        return fmt::format("<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
                           "width=\"{}\" height=\"{}\" viewBox=\"0 0 {} {}\" role=\"img\">\n"
                           "<title>{}</title>\n<desc>{}</desc>\n{}<defs>\n{}</defs>\n{}</svg>\n",
                           number(picture.size.x * scale), number(picture.size.y * scale), picture.size.x,
                           picture.size.y,
                           escapedMarkup(picture.title.empty() ? "Geometry figure" : plainMarkup(picture.title)),
                           escapedMarkup(picture.description), scene ? svgMetadataOf(*scene) : "", definitions_, body_);
    }

private:
    static std::string number(double x, double steps = 100) {
        return fmt::format(FMT_COMPILE("{}"), std::round(x * steps) / steps + 0.0);
    }

    static std::string data(const Path2& path, const glm::dvec2& scale = glm::dvec2(1)) {
        std::string text;
        const auto point = [&](char before, const glm::dvec2& p) {
            (((text += before) += number(p.x * scale.x)) += ' ') += number(p.y * scale.y);
        };
        for (const PathCommand& command : path) {
            if (command.kind == PathCommand::Kind::Close) text += 'Z';
            if (command.kind == PathCommand::Kind::Move || command.kind == PathCommand::Kind::Line)
                point(command.kind == PathCommand::Kind::Move ? 'M' : 'L', command.to);
            if (command.kind != PathCommand::Kind::Curve) continue;
            point('C', command.control1);
            point(' ', command.control2);
            point(' ', command.to);
        }
        return text;
    }

    /// The same for a path with no curves, in half the bytes: each step is relative, and in tenths of a pixel.
    static std::string shortData(const Path2& path) {
        std::string text;
        glm::dvec2 before(0);
        for (const PathCommand& command : path) {
            const glm::dvec2 tenths = glm::round(command.to * 10.0);
            const glm::dvec2 step = (tenths - std::exchange(before, tenths)) / 10.0;
            if (command.kind == PathCommand::Kind::Close) text += 'z';
            else if (command.kind == PathCommand::Kind::Move)
                text += fmt::format("M{} {}l", tenths.x / 10, tenths.y / 10);
            else
                text += fmt::format("{}{}{}{}", step.x < 0 ? "" : " ", number(step.x), step.y < 0 ? "" : " ",
                                    number(step.y));
        }
        return text;
    }

    static std::string paint(std::string_view property, Color color, const std::string& gradient = {}) {
        return fmt::format(
            " {}=\"{}\"{}", property,
            gradient.empty() ? fmt::format("#{:06x}", color.rgb()) : fmt::format("url(#{})", gradient),
            color.isOpaque() ? "" : fmt::format(" {}-opacity=\"{}\"", property, number(color.opacity(), 1000)));
    }

    /// The id of an element of <defs>, which is added unless an equal one is there.
    std::string defined(std::string_view element, const std::string& rest) {
        const auto [found, isNew] =
            ids_.try_emplace(std::string(element) + rest, fmt::format("{}{:x}", idStem, ids_.size()));
        if (isNew) definitions_ += fmt::format("<{} id=\"{}\"{}\n", element, found->second, rest);
        return found->second;
    }

    std::string clip(const Path2& path) {
        return path.empty()
                   ? ""
                   : fmt::format(" clip-path=\"url(#{})\"",
                                 defined("clipPath",
                                         fmt::format(R"(><path clip-rule="evenodd" d="{}"/></clipPath>)", data(path))));
    }

    std::string gradientId(const Gradient& gradient) {
        const glm::dmat3x2& m = gradient.frame;
        const std::string_view element = gradient.focus ? "radialGradient" : "linearGradient";
        std::string rest = " gradientUnits=\"userSpaceOnUse\"";
        if (gradient.focus) {
            rest += fmt::format(
                R"svg( cx="0" cy="0" r="1" fx="{}" fy="{}" gradientTransform="matrix({} {} {} {} {} {})">)svg",
                number(gradient.focus->x), number(gradient.focus->y), number(m[0].x), number(m[0].y), number(m[1].x),
                number(m[1].y), number(m[2].x), number(m[2].y));
        } else {
            rest += fmt::format(R"( x1="{}" y1="{}" x2="{}" y2="{}">)", number(m[2].x), number(m[2].y),
                                number(m[2].x + m[0].x), number(m[2].y + m[0].y));
        }
        for (const auto& [at, color] : gradient.stops)
            rest += fmt::format(R"(<stop offset="{}" stop-color="#{:06x}"/>)", number(at, 1000), color.rgb());
        return defined(element, fmt::format("{}</{}>", rest, element));
    }

    void addWithTones(const PaintedPath& figure) {
        std::string group = fmt::format(" stroke-width=\"{}\">\n", sealWidth);
        const auto fill = [&](const std::string& path, Color color, bool isSealed) {
            group += fmt::format("<path d=\"{}\"{}{}/>\n", path, paint("fill", color),
                                 isSealed ? paint("stroke", color) : "");
        };
        fill(data(figure.path), figure.color.withOpacity(1), false);
        for (const auto& [path, color] : figure.tones) fill(shortData(path), color, true);
        // A sheet that crosses other surfaces is painted several times, each within another clip.
        const std::string id = defined("g", group + "</g>");
        const std::string opacity = fmt::format(R"( opacity="{}")", number(figure.color.opacity(), 1000));
        body_ += fmt::format("<use xlink:href=\"#{}\"{}{}/>\n", id, clip(figure.clip),
                             figure.color.isOpaque() ? "" : opacity);
    }

    void add(const PaintedPath& figure) {
        if (figure.path.empty()) return;
        if (!figure.tones.empty()) return addWithTones(figure);
        const std::string gradient = figure.gradient ? gradientId(*figure.gradient) : "";
        body_ += fmt::format("<path d=\"{}\"{}{}", data(figure.path), clip(figure.clip),
                             figure.strokeWidth > 0 ? " fill=\"none\"" : paint("fill", figure.color, gradient));
        if (figure.strokeWidth > 0 || figure.sealed)
            body_ += fmt::format("{} stroke-width=\"{}\"", paint("stroke", figure.color, gradient),
                                 number(figure.sealed ? sealWidth : figure.strokeWidth));
        if (figure.roundEnds) body_ += " stroke-linecap=\"round\"";
        if (figure.dashPhase)
            body_ += fmt::format(R"( stroke-dasharray="{} {}" stroke-dashoffset="{}")", look::dashLength,
                                 look::dashPeriod - look::dashLength, number(*figure.dashPhase));
        body_ += "/>\n";
    }

    void add(const PlacedText& text, std::optional<Color> halo) {
        const auto own = [&](const std::optional<Color>& color) { return color && !halo ? paint("fill", *color) : ""; };
        std::string content;
        for (const TextBlock::Glyph& glyph : text.block->glyphs) {
            const Path2& outline = fonts_.outline(glyph.font, glyph.index);
            if (outline.empty()) continue;
            const auto [known, isNew] = glyphIds_.try_emplace({glyph.font, glyph.index, glyph.size.x, glyph.size.y});
            if (isNew) known->second = defined("path", fmt::format(" d=\"{}\"/>", data(outline, glyph.size)));
            content += fmt::format(R"(<use xlink:href="#{}" x="{}" y="{}"{}/>)", known->second,
                                   number(text.origin.x + glyph.at.x), number(std::round(text.origin.y) + glyph.at.y),
                                   own(glyph.color));
        }
        for (const TextBlock::Rule& rule : text.block->rules) {
            content +=
                fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}"{}/>)", number(text.origin.x + rule.corner.x),
                            number(std::round(text.origin.y) + rule.corner.y), number(rule.size.x), number(rule.size.y),
                            own(rule.color));
        }
        const std::string style = halo ? fmt::format(R"({}{} stroke-width="{}" stroke-linejoin="round" opacity="{}")",
                                                     paint("fill", *halo), paint("stroke", *halo), 2 * look::haloWidth,
                                                     number(look::haloOpacity * text.color.opacity()))
                                       : paint("fill", text.color);
        body_ += fmt::format("<g{}>{}</g>\n", style, content);
    }

    Fonts& fonts_;
    std::string definitions_;
    std::string body_;
    std::unordered_map<std::string, std::string> ids_;
    std::map<std::tuple<Font, std::uint32_t, double, double>, std::string> glyphIds_;
};

} // namespace

std::string svgOf(const Artwork& artwork, Fonts& fonts, double scale, const std::optional<EmbeddedScene>& scene) {
    return withOwnIds(SvgWriter(fonts).write(artwork, scale, scene));
}

std::string svgForBothThemes(std::string_view light, std::string_view dark, glm::ivec2 size) {
    // A viewer that knows no media queries is left with the attribute, and so with the light picture.
    return fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\">\n"
        "<style>@media (prefers-color-scheme: dark) {{ .vecscope-light {{ display: none }} "
        ".vecscope-dark {{ display: inline }} }}</style>\n"
        "<g class=\"vecscope-light\">\n{2}</g>\n<g class=\"vecscope-dark\" display=\"none\">\n{3}</g>\n</svg>\n",
        size.x, size.y, light, dark);
}

} // namespace vecscope
