#pragma once

#include "document/document.hpp"
#include "workspace/playback.hpp"

namespace vecscope {

/// The document, and the edits that are made to it in terms of the scene's lines.
class SceneEditor {
public:
    SceneEditor(const Snapshots& snapshots, const Playback& playback, Status& status)
        : snapshots_(snapshots), playback_(playback), status_(status) {}

    [[nodiscard]] Document& document() { return document_; }
    [[nodiscard]] const Document& document() const { return document_; }

    /// Whether the latest snapshot was made of the document's text, so that its spans hold there.
    [[nodiscard]] bool isCurrent() const { return snapshots_.latest()->request.source == document_.source(); }

    /// The edits must be in the latest snapshot's text. If that is out of date, it says so and returns false.
    bool apply(std::vector<Edit> edits);

    /// In a recording they go into the first frame, which all later ones inherit.
    void addLines(std::string_view lines, std::string_view gesture = {});

    /// Gives a name this expression, in its own line if it has one.
    void define(const std::string& name, std::string_view expression, std::string_view gesture = {});

    /// An empty value takes the key out of the line's style.
    void setStyle(size_t line, std::string_view key, std::string_view value) { setStyle({&line, 1}, key, value); }
    void setStyle(std::span<const size_t> lines, std::string_view key, std::string_view value);
    void removeLines(std::span<const size_t> lines);

    /// Whether a running program adds to the text, which makes it a recording even before its second frame.
    void setGrowing(bool isGrowing) { isGrowing_ = isGrowing; }

private:
    const Snapshots& snapshots_;
    const Playback& playback_;
    Status& status_;
    Document document_;
    bool isGrowing_ = false;
};

} // namespace vecscope
