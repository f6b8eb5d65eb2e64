#pragma once

#include "export/exporter.hpp"
#include "ui/dialogs/file_chooser.hpp"

namespace vecscope {

/// Chooses a figure's size, theme and format, beside a preview that is the very picture that will be written.
class ExportDialog {
public:
    ExportDialog(const UiContext& context, FileChooser& chooser)
        : workspace_(context.workspace), platform_(context.platform), ink_(context.ink), chooser_(chooser) {}

    void open();
    void draw();
    [[nodiscard]] bool isOpen() const { return isOpen_; }

private:
    [[nodiscard]] AnimatedScene animated(Format format) const;
    [[nodiscard]] ExportOptions options(Format format) const;
    [[nodiscard]] bool canWrite(Format format) const;
    bool drawFormatChoice();
    bool drawChoices();
    void updatePreview();
    void write(const std::filesystem::path& path);

    Workspace& workspace_;
    Platform& platform_;
    Ink& ink_;
    FileChooser& chooser_;
    std::optional<Exporter> exporter_;
    bool isOpen_ = false;
    bool isChoosing_ = false;
    glm::ivec2 size_{};
    float scale_ = 1;
    Format format_ = Format::Png;
    int theme_ = 0;
    bool transparent_ = false;
    bool embeds_ = false;
    bool showsAnswers_ = false;
    bool usesWindowView_ = true;
    bool followsReadersTheme_ = true;
    GlTexture preview_;
    glm::dvec2 previewSize_{};
    std::string problem_;
    std::filesystem::path refused_; ///< The figure that the last export would not write over. The next one will.
};

} // namespace vecscope
