#pragma once

#include "document/settings.hpp"
#include "ui/dialogs/export_dialog.hpp"
#include "ui/dialogs/file_keeper.hpp"
#include "ui/dialogs/lesson_gallery.hpp"
#include "ui/panels/inspector_panel.hpp"
#include "ui/panels/objects_panel.hpp"
#include "ui/shell/command_table.hpp"
#include "workspace/pointer.hpp"

namespace vecscope {

/// Lays out the panels round the picture, and runs until the user quits.
class MainWindow {
public:
    /// What one window hands to the next when its GL context is lost.
    struct Handover {
        Document document;
        Request request;
        std::unique_ptr<Follower> follower;
        bool presenting = false;
    };

    explicit MainWindow(Recovery& recovery);

    /// One of these first. The last follows standard input if there is no path.
    void openWelcome();
    void openFile(const std::filesystem::path& path) { files_.open(path); }
    void openText(std::string text);
    void follow(const std::optional<std::filesystem::path>& path);

    void takeOver(Handover handover);
    void present(bool on);
    void offerRecovery() { files_.offerRecovery(); }
    /// None once the user has quit.
    std::optional<Handover> run();

private:
    enum class Tab { Objects, Text, Picking };

    void addFileCommands();
    void addEditCommands();
    void addViewCommands();
    void addKeyboardCommands();
    void addOtherCommands();
    void listRecentFiles();
    void keepSettings();
    void openBuiltIn(std::string_view name, std::string_view text);
    void openLesson(const EmbeddedFile& lesson);
    void saveScreenshot();
    void copyPicture();
    [[nodiscard]] std::string pictureAsPng();
    void show(Tab tab);

    void frame();
    void drawMenuBar();
    void drawLeftPanel(const Rect& area);
    void drawTextTab();
    void drawPicturePanel();
    void drawPresenter(const Rect& area);
    void drawSplitter(const char* id, const Rect& line, double& width, double direction);
    [[nodiscard]] bool hasDialog() const {
        return files_.isAsking() || exportDialog_.isOpen() || gallery_.isOpen() || commands_.isSearching();
    }

    const Settings settingsAtStart_ = Settings::load();
    Settings settings_ = settingsAtStart_;
    Platform platform_{{settings_.windowSize[0], settings_.windowSize[1]}};
    Typesetter typesetter_;
    Renderer renderer_{typesetter_.fonts()};
    Ink ink_{typesetter_, renderer_.atlas(), platform_};
    Workspace workspace_{platform_};
    SceneView view_{workspace_, typesetter_, renderer_};
    PointerTool pointer_{workspace_, view_, ink_};
    TextEditor editor_{workspace_, ink_};
    ObjectsPanel objects_;
    InspectorPanel inspector_{workspace_, ink_};
    FileKeeper files_;
    ExportDialog exportDialog_{workspace_, view_, files_.chooser, ink_};
    LessonGallery gallery_{platform_, ink_};
    CommandTable commands_{workspace_, ink_};

    Tab tab_ = Tab::Objects;
    bool quits_ = false;
};

} // namespace vecscope
