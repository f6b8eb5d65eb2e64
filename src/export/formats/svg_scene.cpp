#include "export/formats/svg_scene.hpp"

#include "base/percent_decoding.hpp"
#include "base/unicode.hpp"

#include <expat.h>
#include <fmt/format.h>

#include <map>
#include <memory>

namespace vecscope {
namespace {

constexpr std::string_view sceneNamespace = "urn:vecscope";
/// Expat joins an element's namespace and its name with this.
constexpr char namespaceJoint = ' ';

/// Any bytes as XML can hold them: what it would refuse or change, and each of `others`, is written as %XX.
std::string percentEncoded(std::string_view bytes, std::u32string_view others) {
    std::string text;
    for (size_t at = 0; at < bytes.size();) {
        const size_t begin = at;
        const char32_t c = nextCharacter(bytes, at);
        const bool isSafe = (c >= 0x20 || c == '\n') && (c < 0x7F || c >= 0xA0) && c != '%' && c != '<' && c != '>' &&
                            c != '&' && (c < invalidCharacter || c > 0xFFFF) &&
                            others.find(c) == std::u32string_view::npos;
        for (const char byte : bytes.substr(begin, at - begin))
            text += isSafe ? std::string(1, byte) : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    }
    return text;
}

std::string storedBytes(std::string_view text) {
    auto bytes = percentDecoded(text);
    if (!bytes) throw UnreadableScene("the scene in this SVG is damaged");
    return std::move(*bytes);
}

/// Collects the first <scene> of our namespace, and stops the parser at its end.
struct SceneElement {
    XML_Parser parser = nullptr;
    std::map<std::string, std::string> attributes = {};
    std::string content = {};
    size_t depth = 0; ///< Of the parser within the element.
    bool isWhole = false;

    static void onStart(void* data, const char* name, const char** pairs) {
        auto& self = *static_cast<SceneElement*>(data);
        static const std::string wanted = fmt::format("{}{}scene", sceneNamespace, namespaceJoint);
        if ((self.depth == 0 && name != wanted) || self.depth++ > 0) return;
        for (; *pairs != nullptr; pairs += 2) self.attributes[pairs[0]] = pairs[1];
    }

    static void onText(void* data, const char* text, int length) {
        auto& self = *static_cast<SceneElement*>(data);
        if (self.depth > 0) self.content.append(text, static_cast<size_t>(length));
    }

    static void onEnd(void* data, const char* /*name*/) {
        auto& self = *static_cast<SceneElement*>(data);
        if (self.depth == 0 || --self.depth > 0) return;
        self.isWhole = true;
        XML_StopParser(self.parser, XML_FALSE);
    }
};

} // namespace

std::string svgMetadataOf(const EmbeddedScene& scene) {
    return fmt::format("<metadata><scene xmlns=\"{}\" version=\"1\"{}>{}</scene></metadata>\n", sceneNamespace,
                       scene.origin ? fmt::format(" origin=\"{}\"", percentEncoded(*scene.origin, U"\"\n")) : "",
                       percentEncoded(scene.text, U""));
}

std::optional<EmbeddedScene> sceneInSvg(std::string_view svg) {
    // Expat fetches no external entity unless it is given a handler, and bounds the growth of internal ones.
    const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(
        XML_ParserCreateNS(nullptr, namespaceJoint), XML_ParserFree);
    SceneElement element{parser.get()};
    XML_SetUserData(parser.get(), &element);
    XML_SetElementHandler(parser.get(), SceneElement::onStart, SceneElement::onEnd);
    XML_SetCharacterDataHandler(parser.get(), SceneElement::onText);
    if (XML_Parse(parser.get(), svg.data(), static_cast<int>(svg.size()), XML_TRUE) == XML_STATUS_OK)
        return std::nullopt;
    if (!element.isWhole) {
        const std::string reason =
            fmt::format("its XML is damaged on line {}: {}", XML_GetCurrentLineNumber(parser.get()),
                        XML_ErrorString(XML_GetErrorCode(parser.get())));
        // Someone may still mend the file by hand, and so rescue its scene.
        if (svg.find(sceneNamespace) != std::string_view::npos) throw UnreadableScene(reason);
        throw FileError(reason);
    }
    if (element.attributes["version"] != "1")
        throw UnreadableScene(element.attributes["version"].empty()
                                  ? "the scene in this SVG has lost its version"
                                  : "the scene in this SVG was stored by a newer vecscope");
    EmbeddedScene scene{storedBytes(element.content)};
    if (element.attributes.contains("origin")) scene.origin = storedBytes(element.attributes["origin"]);
    return scene;
}

} // namespace vecscope
