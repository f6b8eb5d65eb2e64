#include "export/formats/zip.hpp"

#include <minizip/zip.h>

#include <stdexcept>

namespace vecscope {
namespace {

/// What minizip writes to, in place of a file.
struct MemoryFile {
    std::string bytes;
    size_t position = 0;

    static MemoryFile& of(void* stream) { return *static_cast<MemoryFile*>(stream); }
};

zlib_filefunc_def accessTo(MemoryFile& file) {
    zlib_filefunc_def access{};
    access.opaque = &file;
    access.zopen_file = [](void* opaque, const char*, int) { return opaque; };
    access.zwrite_file = [](void*, void* stream, const void* data, uLong size) {
        MemoryFile& self = MemoryFile::of(stream);
        self.bytes.replace(self.position, size, static_cast<const char*>(data), size);
        self.position += size;
        return size;
    };
    access.ztell_file = [](void*, void* stream) { return static_cast<long>(MemoryFile::of(stream).position); };
    access.zseek_file = [](void*, void* stream, uLong offset, int origin) {
        MemoryFile& self = MemoryFile::of(stream);
        if (origin == ZLIB_FILEFUNC_SEEK_SET) self.position = 0;
        if (origin == ZLIB_FILEFUNC_SEEK_END) self.position = self.bytes.size();
        self.position += offset;
        return 0L;
    };
    access.zclose_file = [](void*, void*) { return 0; };
    access.zerror_file = [](void*, void*) { return 0; };
    return access;
}

bool addToZip(zipFile archive, const ArchivedFile& file) {
    zip_fileinfo info{};
    info.tmz_date.tm_mday = 1;
    info.tmz_date.tm_year = 1980; // The first that the format has.
    return zipOpenNewFileInZip(archive, file.name.c_str(), &info, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED,
                               Z_DEFAULT_COMPRESSION) == ZIP_OK &&
           zipWriteInFileInZip(archive, file.bytes.data(), static_cast<unsigned>(file.bytes.size())) == ZIP_OK &&
           zipCloseFileInZip(archive) == ZIP_OK;
}

} // namespace

std::string zipOf(std::span<const ArchivedFile> files) {
    MemoryFile memory;
    zlib_filefunc_def access = accessTo(memory);
    zipFile archive = zipOpen2("", APPEND_STATUS_CREATE, nullptr, &access);
    bool isWhole = archive != nullptr;
    for (const ArchivedFile& file : files) isWhole = isWhole && addToZip(archive, file);
    if (zipClose(archive, nullptr) != ZIP_OK || !isWhole) throw std::runtime_error("minizip fails to pack the files");
    return std::move(memory.bytes);
}

} // namespace vecscope
