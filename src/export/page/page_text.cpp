#include "export/page/page_text.hpp"

#include "base/color_names.hpp"
#include "base/unicode.hpp"
#include "figure/compose/composer.hpp"
#include "text/mathml.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

/// As WCAG 2 defines it.
double relativeLuminance(Color color) {
    const auto linear = [](std::uint8_t channel) {
        const double share = channel / 255.0;
        return share <= 0.04045 ? share / 12.92 : std::pow((share + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * linear(color.r) + 0.7152 * linear(color.g) + 0.0722 * linear(color.b);
}

double contrastRatio(Color a, Color b) {
    const double ratio = (relativeLuminance(a) + 0.05) / (relativeLuminance(b) + 0.05);
    return std::max(ratio, 1 / ratio);
}

std::string withLegibleColors(std::string_view markup, const Theme& theme) {
    constexpr std::string_view command = "\\textcolor{";
    constexpr size_t hexLength = 7;
    std::string result = withThemeColors(std::string(markup), theme);
    for (size_t at = result.find(command); at != std::string::npos; at = result.find(command, at)) {
        at += command.size();
        if (const auto rgb = parseHexColor(result.substr(at, hexLength)))
            result.replace(at, hexLength, fmt::format("#{:06x}", legible(Color::fromRgb(*rgb), theme).rgb()));
    }
    return result;
}

std::string colored(std::string_view html, Color color, const Theme& theme) {
    return fmt::format(R"(<span style="color:#{:06x}">{}</span>)", legible(color, theme).rgb(), html);
}

} // namespace

Color legible(Color color, const Theme& theme) {
    // WCAG's level AA asks for 4.5, and the panel behind a working is a little nearer to the ink than the page is.
    constexpr double leastContrast = 4.9;
    constexpr int steps = 20;
    for (int step = 0; step < steps; ++step) {
        const Color mixed = color.mixed(theme.ink, static_cast<double>(step) / steps);
        if (contrastRatio(mixed, theme.background) >= leastContrast) return mixed;
    }
    return theme.ink;
}

std::string htmlOfLabel(std::string_view markup, const Theme& theme) {
    return mathMlOf(withLegibleColors(markup, theme), true);
}

std::string htmlOfTex(std::string_view tex, Color color, const Theme& theme) {
    return colored(breakableMathMlOfTex(withLegibleColors(tex, theme)), color, theme);
}

std::string htmlOfWorking(std::span<const WorkingLine> working, const Theme& theme) {
    using Kind = WorkingLine::Kind;
    std::string html;
    for (const WorkingLine& step : working) {
        if (step.isHeldBack) continue;
        if (step.kind == Kind::Heading || step.kind == Kind::Remark) {
            html += fmt::format(R"(<li class="vs-words">{}</li>)", escapedMarkup(step.text.plain));
        } else {
            html += fmt::format("<li{}>{}</li>", step.kind == Kind::Given ? R"( class="vs-given")" : "",
                                breakableMathMlOfTex(withLegibleColors(texOf(step, theme), theme)));
        }
    }
    return html.empty() ? "" : "<ol>" + html + "</ol>";
}

PageText pageTextOf(const Drawing& drawing) {
    const Theme& theme = *drawing.theme;
    PageText text;
    text.title = mathMlOf(withLegibleColors(drawing.title, theme));
    text.caption = htmlOfLabel(drawing.caption, theme);
    for (const Drawing::Readout& readout : drawing.readouts) {
        if (readout.isShown) text.readouts += colored(htmlOfLabel(readout.markup, theme), readout.color, theme);
    }
    // The readouts of other steps keep a row, so that the picture holds still.
    if (text.readouts.empty() && !drawing.readouts.empty()) text.readouts = "<span></span>";
    for (const Working& working : drawing.workings) text.workings += htmlOfWorking(working, theme);
    if (drawing.showsWorkingAlone || drawing.stepsThroughWorking) {
        text.workings = fmt::format(R"(<div class="{} {}">{}</div>)", drawing.showsWorkingAlone ? "vs-alone" : "",
                                    drawing.stepsThroughWorking ? "vs-stepped" : "", text.workings);
    }
    return text;
}

std::string roomForCaptions(const Drawing& drawing) {
    std::string html;
    for (const auto& entry : drawing.captions) html += "<p>" + htmlOfLabel(entry.second, *drawing.theme) + "</p>";
    return html;
}

} // namespace vecscope
