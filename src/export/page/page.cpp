#include "export/page/page.hpp"

#include "base/embedded.hpp"
#include "base/unicode.hpp"
#include "export/page/font_subsets.hpp"
#include "export/page/packing.hpp"
#include "export/page/page_text.hpp"
#include "figure/compose/composer.hpp"
#include "text/markup.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace vecscope {

/// What `./run web` built, with each file compressed by gzip. It is empty in a program that was built without that.
std::span<const EmbeddedFile> embeddedPlayer();
std::span<const EmbeddedFile> embeddedPageStyles();

namespace {

using PageJson = nlohmann::ordered_json;

constexpr int figureFormatVersion = 1;
constexpr std::string_view dataOpening = R"(<script type="application/json" class="vs-data">)";

/// The page holds all that it needs, so the browser is told to refuse any request.
constexpr std::string_view securityPolicy =
    "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; "
    "img-src data:; base-uri 'none'; form-action 'none'";

/// With no "<" in it, no text of the user's can end the script element that holds it.
std::string scriptSafe(const PageJson& json) {
    std::string text = json.dump(-1, ' ', false, PageJson::error_handler_t::replace);
    replaceAll(text, "<", "\\u003c");
    return text;
}

std::string packed(std::string_view bytes) { return base64Of(gzipped(bytes)); }

PageJson fontsJsonOf(Fonts& fonts, std::string_view sceneText) {
    PageJson list = PageJson::array();
    for (const std::string& font : subsetsOf(fonts, sceneText)) list.push_back(packed(font));
    return list;
}

PageJson dataOf(const LiveFigure& figure) {
    PageJson data{{"version", figureFormatVersion},
                  {"text", figure.scene.text},
                  {"size", {figure.size.x, figure.size.y}},
                  {"numbers", std::string(nameOf(figure.start.mode))},
                  {"frame", figure.frame},
                  {"answers", figure.showsAnswers}};
    if (figure.start.step) data["step"] = static_cast<int>(*figure.start.step);
    if (figure.start.time) data["time"] = *figure.start.time;
    if (figure.atStart.size() == 1) data["theme"] = std::string(figure.atStart[0].theme->name);
    if (!figure.atStart[0].tasks.empty()) data["tasks"] = figure.atStart[0].tasks.size();
    if (figure.variesSeed) data["seeded"] = true;
    for (const auto& [name, bytes] : figure.scene.files) data["files"][name] = packed(bytes);
    return data;
}

std::string_view playerFile(std::string_view name) {
    if (embeddedPlayer().empty())
        throw std::runtime_error("this vecscope was built without the player that a web page needs: "
                                 "`./run web` builds it, and the next build carries it");
    return embeddedBytes(embeddedPlayer(), name);
}

/// The custom element's code, as the body of a function that is given the parts which it hands to its worker.
std::string playerScript(Fonts& fonts, std::string_view sceneText) {
    std::string fontList;
    for (const std::string& font : subsetsOf(fonts, sceneText))
        fontList += fmt::format(R"("{}",)", denseTextOf(gzipped(font)));
    return fmt::format("(playerParts => {{\n{}}})({{worker: \"{}\", engine: \"{}\", fonts: [{}]}});\n",
                       gunzipped(playerFile("element.js.gz")), denseTextOf(playerFile("worker.js.gz")),
                       denseTextOf(playerFile("engine.wasm.gz")), fontList);
}

/// Only the questions, since nothing can be answered until the figure is live.
std::string stillTasksOf(const Drawing& drawing, bool isSample) {
    std::string html;
    for (const Drawing::ShownTask& shown : drawing.tasks) {
        if (shown.isShown)
            html += fmt::format(R"(<div class="vs-task"><p>{}</p></div>)",
                                htmlOfLabel(shown.task.question, *drawing.theme));
    }
    if (isSample)
        html += R"(<p class="vs-notice">These are sample numbers. Your own come when the figure is live.</p>)";
    return html.empty() ? "" : fmt::format(R"(<div class="vs-tasks">{}</div>)", html);
}

std::string stillOf(const Drawing& drawing, std::string_view picture, std::string_view classes, bool isSample) {
    const PageText text = pageTextOf(drawing);
    const Theme& theme = *drawing.theme;
    return fmt::format(R"(<div class="{}" style="--vs-paper:#{:06x};--vs-ink:#{:06x};--vs-quiet:#{:06x}">
{}<div class="vs-stage">{}</div>
<div class="vs-text"><p class="vs-readouts">{}</p><div class="vs-caption"><p>{}</p><div class="vs-room">{}</div></div></div>
{}<div class="vs-workings" role="group" aria-label="Working" tabindex="0">{}</div>
</div>
)",
                       classes, theme.background.rgb(), theme.ink.rgb(), theme.axis.rgb(),
                       text.title.empty() ? R"(<h1 class="vs-unseen">Geometry figure</h1>)"
                                          : fmt::format(R"(<h1 class="vs-title">{}</h1>)", text.title),
                       picture, text.readouts, text.caption, roomForCaptions(drawing), stillTasksOf(drawing, isSample),
                       text.workings);
}

std::string stillsOf(const LiveFigure& figure, Typesetter& typesetter, const StillMaker& makeStill) {
    const std::vector<View> views = Composer(typesetter).frameAll(figure.keyframes, figure.size);
    std::string html;
    for (const Drawing& drawing : figure.atStart) {
        std::string classes = "vs-figure";
        if (figure.atStart.size() > 1) classes += drawing.theme->isDark ? " vs-when-dark" : " vs-when-light";
        if (figure.start.step) classes += " vs-lesson";
        if (drawing.showsTasksAlone) classes += " vs-quiz";
        if (figure.variesSeed) classes += " vs-sample";
        const Picture picture = Composer(typesetter).compose(withoutTexts(drawing), views, figure.size);
        html += stillOf(drawing, makeStill(picture), classes, figure.variesSeed);
    }
    return html;
}

} // namespace

std::string plainTitleOf(const Drawing& drawing) {
    return drawing.title.empty() ? "Geometry figure" : plainMarkup(drawing.title);
}

std::string pageOf(const LiveFigure& figure, const PageSurroundings& surroundings, Typesetter& typesetter,
                   const StillMaker& makeStill) {
    const bool sharesPlayer = !surroundings.playerUrl.empty();
    const std::string player = sharesPlayer ? fmt::format(R"(<script src="{}">)", escapedMarkup(surroundings.playerUrl))
                                            : "<script>\n" + playerScript(typesetter.fonts(), figure.scene.text);
    std::string policy(securityPolicy);
    if (sharesPlayer) replaceAll(policy, "script-src", "script-src 'self' file:");
    const Drawing& first = figure.atStart[0];
    PageJson data = dataOf(figure);
    if (surroundings.origin) data["origin"] = *surroundings.origin;
    if (surroundings.isInScormPackage) data["scorm"] = true;
    if (sharesPlayer && needsOwnFonts(figure.scene.text))
        data["fonts"] = fontsJsonOf(typesetter.fonts(), figure.scene.text);
    std::string_view colorScheme = first.theme->isDark ? "dark" : "light";
    if (figure.atStart.size() > 1) colorScheme = "light dark";
    return fmt::format(
        R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="{colorScheme}">
<meta name="generator" content="vecscope">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
{figureStyle}{pageStyle}</style>
</head>
<body>
{navigation}<main>
<vecscope-figure whole-page>
{stills}{dataOpening}{data}</script>
</vecscope-figure>
</main>
{player}</script>
</body>
</html>
)",
        fmt::arg("policy", policy), fmt::arg("navigation", surroundings.navigation),
        fmt::arg("colorScheme", colorScheme), fmt::arg("title", escapedMarkup(plainTitleOf(first))),
        fmt::arg("figureStyle", embeddedBytes(embeddedPageStyles(), "figure.css")),
        fmt::arg("pageStyle", embeddedBytes(embeddedPageStyles(), "page.css")),
        fmt::arg("stills", stillsOf(figure, typesetter, makeStill)), fmt::arg("dataOpening", dataOpening),
        fmt::arg("data", scriptSafe(data)), fmt::arg("player", player));
}

std::optional<EmbeddedScene> sceneInPage(std::string_view page) {
    const size_t opening = page.find(dataOpening);
    if (opening == std::string_view::npos) return std::nullopt;
    const std::string_view rest = page.substr(opening + dataOpening.size());
    try {
        const PageJson data = PageJson::parse(rest.substr(0, rest.find('<')));
        if (data.at("version") != figureFormatVersion)
            throw UnreadableScene("the scene in this page was stored by a newer vecscope");
        if (!data.contains("origin")) return std::nullopt;
        return EmbeddedScene{data.at("text").get<std::string>(), data.at("origin").get<std::string>()};
    } catch (const PageJson::exception&) {
        throw UnreadableScene("the scene in this page is damaged");
    }
}

std::string sitePlayerScript(Fonts& fonts) { return playerScript(fonts, ""); }

std::string siteFigureScript(const LiveFigure& figure, std::string_view alt, Fonts& fonts) {
    PageJson data = dataOf(figure);
    data["alt"] = printable(alt);
    if (needsOwnFonts(figure.scene.text)) data["fonts"] = fontsJsonOf(fonts, figure.scene.text);
    return fmt::format("(figureData => {{\n{}}})({});\n", gunzipped(playerFile("site_figure.js.gz")), scriptSafe(data));
}

} // namespace vecscope
