#pragma once

#include "ui/command_table.hpp"
#include "ui/export_dialog.hpp"
#include "ui/file_keeper.hpp"
#include "ui/inspector_panel.hpp"
#include "ui/library.hpp"
#include "ui/objects_panel.hpp"
#include "ui/pointer.hpp"

namespace vecscope {

/// Lays out the panels round the picture, and runs until the user quits.
class MainWindow {
public:
    MainWindow();

    /// One of these first. The last follows standard input if there is no path.
    void openWelcome();
    void openFile(const std::filesystem::path& path) { files_.open(path); }
    void openText(std::string text);
    void follow(const std::optional<std::filesystem::path>& path);

    void present(bool on);
    void run();

private:
    enum class Tab { Objects, Text, Picking };

    void addFileCommands();
    void addEditCommands();
    void addViewCommands();
    void addOtherCommands();
    void openBuiltIn(std::string_view name, std::string_view text);
    void openLesson(const EmbeddedFile& lesson);
    void saveScreenshot();
    void show(Tab tab);

    void frame();
    void drawMenuBar();
    void drawLeftPanel(const Viewport& area);
    void drawTextTab();
    void drawPicturePanel();
    void drawPresenter(const Viewport& area);
    void drawSplitter(const char* id, const Viewport& line, double& width, double direction);
    [[nodiscard]] bool hasDialog() const {
        return files_.isAsking() || exportDialog_.isOpen() || gallery_.isOpen() || commands_.isSearching();
    }

    Platform platform_;
    Typesetter typesetter_;
    Renderer renderer_{typesetter_.fonts()};
    Ink ink_{typesetter_, renderer_.atlas(), platform_};
    Workspace workspace_{platform_};
    SceneView view_{workspace_, typesetter_, renderer_};
    PointerTool pointer_{workspace_, view_, ink_};
    TextEditor editor_{workspace_, ink_};
    ObjectsPanel objects_;
    InspectorPanel inspector_{workspace_, ink_};
    FileKeeper files_{workspace_, ink_};
    ExportDialog exportDialog_{workspace_, view_, files_.chooser, ink_};
    LessonGallery gallery_{platform_, ink_};
    CommandTable commands_{workspace_, ink_};

    Tab tab_ = Tab::Objects;
    std::array<double, 3> leftWidths_{300, 480, 330}; ///< For each tab.
    double rightWidth_ = 350;
    std::string textAtStart_; ///< What a presentation goes back to.
    bool quits_ = false;
};

} // namespace vecscope
