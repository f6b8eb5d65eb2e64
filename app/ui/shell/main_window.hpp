#pragma once

#include "document/settings.hpp"
#include "ui/dialogs/export_dialog.hpp"
#include "ui/dialogs/file_keeper.hpp"
#include "ui/dialogs/lesson_gallery.hpp"
#include "ui/dialogs/manual_dialog.hpp"
#include "ui/panels/inspector_panel.hpp"
#include "ui/panels/objects_panel.hpp"
#include "ui/panels/picture_panel.hpp"
#include "ui/panels/row_operation_panel.hpp"
#include "ui/panels/start_panel.hpp"
#include "ui/panels/task_bar.hpp"
#include "ui/panels/text_panel.hpp"
#include "ui/panels/toolbar.hpp"
#include "ui/panels/what_if_bar.hpp"
#include "ui/shell/command_table.hpp"

namespace vecscope {

/// The panels round a workspace's picture. The workspace holds all the work, so when the GL context is lost, a new
/// window on the same workspace goes on where this one stopped.
class MainWindow {
public:
    /// All four must outlive it.
    MainWindow(WindowHost& host, Workspace& workspace, Typesetter& typesetter, Recovery& recovery);

    /// Until the user has chosen one of the three jobs, they are offered beside it.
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
    void start(StartChoice choice);
    void startEmpty(Projection projection);
    void arrangeForNewScene();
    void show(Tab tab);
    void showInText(Span span);
    void setEditing(bool on);
    void setEngineTools(bool on);
    void quit();
    void storeSettings();

    void drawFrame();
    void drawDialogs();
    void drawManual();

    // These are in window_layout.cpp.
    void drawPanels();
    void drawMenuBar();
    void drawLeftPanel(const Rect& area);
    void drawRightPanel(const Rect& area);
    void drawPicturePanel(const Rect& area);
    void drawBottomRow(const Rect& area);
    [[nodiscard]] std::string_view advice();

    /// The programmer's parts of the window show when they were asked for, and with a scene that is about them.
    [[nodiscard]] bool showsEngineTools();
    [[nodiscard]] bool hasDialog() const {
        return files_.isAsking() || exportDialog_.isOpen() || gallery_.isOpen() || commands_.isSearching() ||
               lineMenu_.isAsking() || manual_.isOpen();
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
    RowOperationPanel rowOperations_{context_};
    TextPanel text_{context_};
    Toolbar toolbar_{context_};
    WhatIfBar whatIfBar_{context_};
    OfferList offers_{context_};
    LineMenu lineMenu_;
    ObjectsPanel objects_;
    InspectorPanel inspector_{context_};
    FileChooser chooser_{context_};
    FileKeeper files_;
    ExportDialog exportDialog_{context_, chooser_};
    LessonGallery gallery_{platform_, ink_};
    ManualDialog manual_{context_};
    CommandTable commands_{context_};

    /// A lesson and a presentation start with neither, so that the picture has the screen.
    struct SidePanels {
        bool left = true;  ///< The list or the text. The toolbar comes and goes with it.
        bool right = true; ///< The working.
    };

    Tab tab_ = Tab::Objects;
    SidePanels sides_;
    SidePanels sidesBeforePresenting_;
    bool showsStart_ = false; ///< The left panel offers the three jobs.
    size_t openingsSeen_ = 0;
    int framesOwed_ = 0;
    size_t reloadsSeen_ = 0;
    bool isVisible_ = true;
    bool hasQuit_ = false;
};

} // namespace vecscope
