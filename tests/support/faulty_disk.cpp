// Preloaded into the program, this makes one system call fail for the files in $FAULTY_FOLDER.
// The file $FAULT_ORDER says which call, and with what errno; a negative one is a signal to raise there.

#undef _FORTIFY_SOURCE

#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

template <class Function> Function* real(Function*, const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

bool isFaulty(const char* path) {
    const char* folder = std::getenv("FAULTY_FOLDER");
    return folder != nullptr && std::strstr(path, folder) != nullptr;
}

bool isFaulty(int file) {
    char link[64];
    char path[4096] = {};
    std::snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    return readlink(link, path, sizeof path - 1) > 0 && isFaulty(path);
}

template <class File> bool fails(const char* call, File file) {
    std::FILE* order = isFaulty(file) ? std::fopen(std::getenv("FAULT_ORDER"), "r") : nullptr;
    if (order == nullptr) return false;
    char ordered[16];
    int error = 0;
    const bool matches = std::fscanf(order, "%15s %d", ordered, &error) == 2 && std::strcmp(ordered, call) == 0;
    std::fclose(order);
    if (matches && error < 0) std::raise(-error);
    if (matches) errno = error;
    return matches && error > 0;
}

} // namespace

extern "C" {

int open(const char* path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    const bool creates = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
    const mode_t mode = creates ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return creates && fails("open", path) ? -1 : openat(AT_FDCWD, path, flags, mode);
}

// As on a disk that fills up, the first few bytes still fit.
ssize_t write(int file, const void* bytes, size_t size) {
    const auto next = real(write, "write");
    if (size > 4 && isFaulty(file) && lseek(file, 0, SEEK_CUR) == 0) return next(file, bytes, 4);
    return fails("write", file) ? -1 : next(file, bytes, size);
}

int fsync(int file) { return fails("fsync", file) ? -1 : real(fsync, "fsync")(file); }

int rename(const char* from, const char* to) noexcept {
    return fails("rename", to) ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

} // extern "C"
