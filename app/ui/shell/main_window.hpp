#pragma once

#include "document/settings.hpp"
#include "ui/dialogs/export_dialog.hpp"
#include "ui/dialogs/file_keeper.hpp"
#include "ui/dialogs/lesson_gallery.hpp"
#include "ui/panels/inspector_panel.hpp"
#include "ui/panels/objects_panel.hpp"
#include "ui/panels/picture_panel.hpp"
#include "ui/panels/task_bar.hpp"
#include "ui/panels/text_panel.hpp"
#include "ui/shell/command_table.hpp"

namespace vecscope {

/// The panels round a workspace's picture. The workspace holds all the work, so when the GL context is lost, a new
/// window on the same workspace goes on where this one stopped.
class MainWindow {
public:
    /// All four must outlive it.
    MainWindow(WindowHost& host, Workspace& workspace, Typesetter& typesetter, Recovery& recovery);

    void openWelcome();

    /// Throws FileError.
    void openFile(const std::filesystem::path& path) { files_.open(path); }

    /// Runs an action that replaces the scene: at once, or after asking what is to become of unsaved work.
    void guard(std::function<void()> action) { files_.guard(std::move(action)); }

    /// A host can add commands of its own.
    [[nodiscard]] CommandTable& commands() { return commands_; }
    void present(bool on);
    void offerRecovery() { files_.offerRecovery(); }

    /// Takes some of the host's input, looks at the files, and draws one frame if one is due. It gives the seconds
    /// after which it has to be called again even without input, which are infinite while all is at rest.
    double tick();
    [[nodiscard]] bool hasQuit() const { return hasQuit_; }

    /// Brings the stored settings and the copy of unsaved work up to date, for a host that may be ended at any moment.
    void store();

    /// Call it when the window is done with. The copy of unsaved work stays, unless the user has quit.
    void finish();

private:
    enum class Tab { Objects, Text, Picking };

    // These are in window_commands.cpp.
    void addFileCommands();
    void addEditCommands();
    void addAddCommands();
    void addViewCommands();
    void addKeyboardCommands();
    void addPlayCommands();
    void addLessonAndHelpCommands();
    void listRecentFiles();
    void saveScreenshot();
    void copyPicture();
    void addDataFile(std::string_view function, std::string_view name);

    void openLesson(const EmbeddedFile& lesson);
    void show(Tab tab);
    void quit();
    void storeSettings();

    void drawFrame();
    void drawPanels();
    void drawDialogs();
    void drawMenuBar();
    void drawLeftPanel(const Rect& area);
    void drawPicturePanel(const Rect& area);
    [[nodiscard]] bool hasDialog() const {
        return files_.isAsking() || exportDialog_.isOpen() || gallery_.isOpen() || commands_.isSearching();
    }

    Settings storedSettings_ = Settings::load();
    Settings settings_ = storedSettings_;
    WindowHost& host_;
    Workspace& workspace_;
    Platform platform_{host_};
    Renderer renderer_;
    Ink ink_;
    UiContext context_{workspace_, platform_, ink_};
    PicturePanel picture_{context_, renderer_};
    TaskBar tasks_{context_};
    TextPanel text_{context_};
    ObjectsPanel objects_;
    InspectorPanel inspector_{context_};
    FileChooser chooser_{context_};
    FileKeeper files_;
    ExportDialog exportDialog_{context_, chooser_};
    LessonGallery gallery_{platform_, ink_};
    CommandTable commands_{context_};

    Tab tab_ = Tab::Objects;
    int framesOwed_ = 0;
    size_t reloadsSeen_ = 0;
    bool isVisible_ = true;
    bool hasQuit_ = false;
};

} // namespace vecscope
