// All that vecscope knows of Linux and its like. Another system gets a file of its own that defines what the same
// headers declare.

#include "system/atomic_file.hpp"
#include "system/bulk.hpp"
#include "system/desktop.hpp"
#include "system/file_lock.hpp"
#include "system/offscreen_gl.hpp"
#include "system/paths.hpp"
#include "system/system_fonts.hpp"
#include "system/terminal.hpp"
#include "system/user_folders.hpp"

#include "base/owner.hpp"

#ifndef __APPLE__
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#endif
#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <fontconfig/fontconfig.h>
#include <poll.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#ifdef __APPLE__
extern "C" char** environ;
#endif

namespace vecscope {

namespace fs = std::filesystem;

// Atomic writes

namespace {

/// Also follows a link whose target does not exist yet.
fs::path behindLinks(fs::path path) {
    constexpr int mostLinks = 40;
    std::error_code ignored;
    for (int i = 0; i < mostLinks && fs::is_symlink(path, ignored); ++i)
        path = path.parent_path() / fs::read_symlink(path, ignored);
    return path;
}

// A signal handler can reach nothing but globals.
std::atomic<int> writesUnderWay = 0;
std::atomic<int> postponedSignal = 0;

void endBySignal(int signal) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

/// The handler notes the signal before it looks at the count, and a write lowers the count before it looks for a
/// signal, so that one of the two always ends the program.
void endUnlessWriting(int signal) {
    postponedSignal = signal;
    if (writesUnderWay == 0) endBySignal(signal);
}

struct WriteUnderWay {
    WriteUnderWay() { ++writesUnderWay; }
    WriteUnderWay(const WriteUnderWay&) = delete;
    WriteUnderWay& operator=(const WriteUnderWay&) = delete;
    ~WriteUnderWay() {
        if (--writesUnderWay == 0 && postponedSignal != 0) endBySignal(postponedSignal);
    }
};

bool writeAll(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(file, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        bytes.remove_prefix(static_cast<size_t>(std::max<ssize_t>(written, 0)));
    }
    return true;
}

/// False on a failure. A file system that has no permissions is none.
bool copyOwnership(int file, const struct stat& from) {
    // Only root can give a file to another owner; for anyone else this keeps just what it may.
    std::ignore = fchown(file, from.st_uid, from.st_gid);
    return fchmod(file, from.st_mode & 07777U) == 0 || errno == EPERM;
}

} // namespace

void finishWritesBeforeEnding() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // What the caller has chosen to ignore, as nohup does, stays ignored.
        if (std::signal(signal, endUnlessWriting) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
}

void writeFileAtomically(const fs::path& path, std::string_view bytes) {
    const auto failure = [&](int error) {
        return FileError(fmt::format("cannot write '{}': {}", utf8Of(path), std::generic_category().message(error)));
    };
    const fs::path target = behindLinks(path);
    struct stat old {};
    const bool exists = stat(target.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        throw FileError(fmt::format("cannot write '{}': it is not an ordinary file", utf8Of(path)));
    if (exists && access(target.c_str(), W_OK) != 0) throw failure(errno);

    const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
    const WriteUnderWay guard;
    fs::path temporary;
    int file = -1;
    for (int attempt = 0; file < 0; ++attempt) {
        temporary = folder / fmt::format(".vecscope-{}-{}.tmp", getpid(), attempt);
        file = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
        if (file < 0 && errno != EEXIST) throw failure(errno);
    }
    const bool isWritten = (!exists || copyOwnership(file, old)) && writeAll(file, bytes) && fsync(file) == 0;
    int error = isWritten ? 0 : errno;
    if (close(file) != 0 && error == 0) error = errno;
    if (error == 0 && rename(temporary.c_str(), target.c_str()) != 0) error = errno;
    if (error != 0) {
        unlink(temporary.c_str());
        throw failure(error);
    }
    // The rename is on the disk only once its folder is.
    if (const int directory = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC); directory >= 0) {
        fsync(directory);
        close(directory);
    }
}

// Locks

std::unique_ptr<FileLock> FileLock::tryToTake(const fs::path& path) {
    struct Descriptor : FileLock {
        int file = -1;
        ~Descriptor() override {
            if (file >= 0) close(file);
        }
    };
    auto lock = std::make_unique<Descriptor>();
    lock->file = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock->file < 0 || flock(lock->file, LOCK_EX | LOCK_NB) != 0) return nullptr;
    return lock;
}

// The user's folders, as the XDG base directory specification has them

namespace {

fs::path folderIn(const char* variable, const fs::path& usual) {
    const char* named = std::getenv(variable);
    return named != nullptr && *named == '/' ? named : usual;
}

} // namespace

fs::path homeFolder() { return folderIn("HOME", {}); }
fs::path settingsFolder() { return folderIn("XDG_CONFIG_HOME", homeFolder() / ".config") / "vecscope"; }
fs::path stateFolder() { return folderIn("XDG_STATE_HOME", homeFolder() / ".local/state") / "vecscope"; }

// The terminal

bool errorsGoToTerminal() { return isatty(STDERR_FILENO) != 0; }

std::optional<std::string> awaitInput(std::chrono::milliseconds patience) {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&input, 1, static_cast<int>(patience.count())) <= 0) return "";
    std::array<char, 1U << 16U> block{};
    const ssize_t count = read(STDIN_FILENO, block.data(), block.size());
    if (count <= 0) return std::nullopt;
    return std::string(block.data(), static_cast<size_t>(count));
}

// Memory

void adviseLargePages([[maybe_unused]] void* memory, [[maybe_unused]] size_t bytes) {
#ifdef MADV_HUGEPAGE
    madvise(memory, bytes, MADV_HUGEPAGE);
#endif
}

// Fonts

std::optional<SystemFont> systemFontFor(char32_t character) {
    static const Owner<FcConfig, FcConfigDestroy> config(FcInitLoadConfigAndFonts());
    const Owner<FcCharSet, FcCharSetDestroy> wanted(FcCharSetCreate());
    FcCharSetAddChar(wanted.get(), character);
    const Owner<FcPattern, FcPatternDestroy> pattern(FcPatternCreate());
    FcPatternAddCharSet(pattern.get(), FC_CHARSET, wanted.get());
    FcPatternAddBool(pattern.get(), FC_OUTLINE, FcTrue);
    FcConfigSubstitute(config.get(), pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());

    // Fontconfig gives its best match even where that lacks the character.
    FcResult result = FcResultNoMatch;
    const Owner<FcPattern, FcPatternDestroy> match(FcFontMatch(config.get(), pattern.get(), &result));
    FcChar8* file = nullptr;
    FcCharSet* characters = nullptr;
    if (!match || FcPatternGetString(match.get(), FC_FILE, 0, &file) != FcResultMatch ||
        FcPatternGetCharSet(match.get(), FC_CHARSET, 0, &characters) != FcResultMatch ||
        FcCharSetHasChar(characters, character) == FcFalse) {
        return std::nullopt;
    }
    int index = 0;
    FcPatternGetInteger(match.get(), FC_INDEX, 0, &index);
    // The upper half of the index names an instance of a variable font.
    return SystemFont{reinterpret_cast<const char*>(file), static_cast<unsigned>(index) & 0xFFFFU};
}

// OpenGL with no window, through EGL

#ifdef __APPLE__
OffscreenGl makeOffscreenGl() {
    throw NoOffscreenGl("macOS has no EGL, which drawing with OpenGL and no window needs");
}
#else
OffscreenGl makeOffscreenGl() {
    // Loaded by hand, so that the commands that need no GL start where there is none.
    void* library = dlopen("libEGL.so.1", RTLD_LAZY | RTLD_LOCAL);
    if (library == nullptr) throw NoOffscreenGl("there is no libEGL, which drawing with OpenGL and no window needs");
    const auto address = reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(dlsym(library, "eglGetProcAddress"));
    const auto platformDisplay = reinterpret_cast<PFNEGLGETPLATFORMDISPLAYEXTPROC>(address("eglGetPlatformDisplayEXT"));
    const auto queryDevices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(address("eglQueryDevicesEXT"));
    const auto initialize = reinterpret_cast<PFNEGLINITIALIZEPROC>(dlsym(library, "eglInitialize"));
    const auto bindApi = reinterpret_cast<PFNEGLBINDAPIPROC>(dlsym(library, "eglBindAPI"));
    const auto createContext = reinterpret_cast<PFNEGLCREATECONTEXTPROC>(dlsym(library, "eglCreateContext"));
    const auto destroyContext = reinterpret_cast<PFNEGLDESTROYCONTEXTPROC>(dlsym(library, "eglDestroyContext"));
    const auto makeCurrent = reinterpret_cast<PFNEGLMAKECURRENTPROC>(dlsym(library, "eglMakeCurrent"));

    // NVIDIA's driver needs the device platform; Mesa's surfaceless one works with no device at all.
    std::array<EGLDeviceEXT, 8> devices{};
    EGLint deviceCount = 0;
    if (queryDevices != nullptr) queryDevices(devices.size(), devices.data(), &deviceCount);
    for (EGLint i = 0; i <= deviceCount && platformDisplay != nullptr; ++i) {
        EGLDisplay display = i < deviceCount ? platformDisplay(EGL_PLATFORM_DEVICE_EXT, devices.at(i), nullptr)
                                             : platformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
        if (display == EGL_NO_DISPLAY || initialize(display, nullptr, nullptr) == EGL_FALSE ||
            bindApi(EGL_OPENGL_API) == EGL_FALSE)
            continue;
        const std::array<EGLint, 7> core33{
            EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
        EGLContext context = createContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, core33.data());
        if (context == EGL_NO_CONTEXT || makeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE)
            continue;
        const auto destroy = [=] {
            makeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
            destroyContext(display, context);
        };
        return {.functionNamed = address, .destroy = destroy};
    }
    throw NoOffscreenGl(
        "no driver offers OpenGL 3.3 without a window (on Debian, install libegl-mesa0 and libgl1-mesa-dri)");
}
#endif

// The desktop, through small programs

/// Another program, started with no shell. It is ended with this object.
class ChildProcess {
public:
    static constexpr int failed = -1;

    ChildProcess(std::vector<std::string> words, std::string_view input);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// None while it runs, unless this `waits`. `failed` if it could not be started, or crashed.
    std::optional<int> status(bool waits);
    [[nodiscard]] std::string output() const;

private:
    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    std::unique_ptr<std::FILE, Close> output_{std::tmpfile()};
    pid_t id_ = 0;
    std::optional<int> status_;
};

ChildProcess::ChildProcess(std::vector<std::string> words, std::string_view input) : status_(failed) {
    // Its streams are temporary files, since pipes would have to be kept flowing.
    const std::unique_ptr<std::FILE, Close> given(std::tmpfile());
    if (!given || !output_ || (!input.empty() && std::fwrite(input.data(), input.size(), 1, given.get()) != 1) ||
        std::fseek(given.get(), 0, SEEK_SET) != 0)
        return;
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, fileno(given.get()), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, fileno(output_.get()), STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (posix_spawnp(&id_, arguments[0], &streams, nullptr, arguments.data(), environ) == 0) status_.reset();
    posix_spawn_file_actions_destroy(&streams);
}

ChildProcess::~ChildProcess() {
    if (status(false)) return;
    kill(id_, SIGKILL);
    status(true);
}

std::optional<int> ChildProcess::status(bool waits) {
    int how = 0;
    if (const pid_t ended = status_ ? 0 : waitpid(id_, &how, waits ? 0 : WNOHANG); ended != 0)
        status_ = ended == id_ && WIFEXITED(how) ? WEXITSTATUS(how) : failed;
    return status_;
}

std::string ChildProcess::output() const {
    std::string text(1U << 16U, '\0');
    std::rewind(output_.get());
    text.resize(std::fread(text.data(), 1, text.size(), output_.get()));
    return text;
}

namespace {

std::vector<std::string> zenityCall(const std::string& title, const fs::path& folder, const std::string& suggestion) {
    std::vector<std::string> words{"zenity", "--file-selection", "--title=" + title,
                                   "--filename=" + utf8Of(folder / suggestion)};
    if (!suggestion.empty()) words.insert(words.end(), {"--save", "--confirm-overwrite"});
    return words;
}

} // namespace

struct NativeFileDialog::Dialog {
    ChildProcess zenity;
};

NativeFileDialog::NativeFileDialog(const std::string& title, const fs::path& folder, const std::string& suggestion)
    : dialog_(new Dialog{{zenityCall(title, folder, suggestion), {}}}) {}

NativeFileDialog::~NativeFileDialog() = default;

bool NativeFileDialog::hasDesktop() { return std::getenv("XDG_CURRENT_DESKTOP") != nullptr; }

NativeFileDialog::State NativeFileDialog::state() {
    const auto status = dialog_->zenity.status(false);
    if (!status) return State::Open;
    if (status == 0) return State::Chosen;
    return status == 1 ? State::Cancelled : State::Unavailable;
}

fs::path NativeFileDialog::chosen() const {
    const std::string line = dialog_->zenity.output();
    return line.substr(0, line.rfind('\n'));
}

void copyPictureToClipboard(std::string_view png, std::span<const Color> /*pixels*/, int /*width*/) {
    // Each leaves a copy of itself running, to hand the picture out.
    const bool isWayland = std::getenv("WAYLAND_DISPLAY") != nullptr;
    if (isWayland && ChildProcess({"wl-copy", "--type", "image/png"}, png).status(true) == 0) return;
    if (ChildProcess({"xclip", "-selection", "clipboard", "-target", "image/png"}, png).status(true) == 0) return;
    throw std::runtime_error(std::string("To copy a picture, install ") + (isWayland ? "wl-clipboard" : "xclip") +
                             ". F12 saves it as a file.");
}

} // namespace vecscope
