#pragma once

#include "export/formats/embedded_scene.hpp"
#include "export/page/live_figure.hpp"
#include "picture/picture.hpp"

/// A live figure as a web page. The page opens with a still picture and the figure's texts, which need no script. Then
/// come the figure's data, as JSON, and the player. docs/web.md gives the format.
namespace vecscope {

/// Gives an SVG or an img element that shows a picture.
using StillMaker = std::function<std::string(const Picture&)>;

/// What a page is a part of. By default it stands alone, and makes no request.
struct PageSurroundings {
    std::optional<std::string> origin = {}; ///< With one, vecscope can open the page as a scene.
    bool isInScormPackage = false;
    std::string playerUrl = {};  ///< Of sitePlayerScript(), which the page then loads in place of a player of its own.
    std::string navigation = {}; ///< HTML that goes above the figure.
};

/// The figure's title as plain words, or a stand-in if it has none.
[[nodiscard]] std::string plainTitleOf(const Drawing& drawing);

/// Throws std::runtime_error if this program was built without the player.
[[nodiscard]] std::string pageOf(const LiveFigure& figure, const PageSurroundings& surroundings, Typesetter& typesetter,
                                 const StillMaker& makeStill);

/// The scene of a page that was given an origin. Throws UnreadableScene.
[[nodiscard]] std::optional<EmbeddedScene> sceneInPage(std::string_view page);

/// The player for a whole site, with fonts for the usual characters. Throws as pageOf() does.
[[nodiscard]] std::string sitePlayerScript(Fonts& fonts);

/// The script that puts a live figure in the place of a site's picture, and loads the site's player if none is there.
/// `alt` describes the picture.
[[nodiscard]] std::string siteFigureScript(const LiveFigure& figure, std::string_view alt, Fonts& fonts);

} // namespace vecscope
