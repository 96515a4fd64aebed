#include "scratch.h"

#include "base/hash.h"
#include "system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK = 1 << 16 };

static _Noreturn void cannot_write(const char *path) {
    die("cannot write %s: %s", path ? path : "a scratch file", strerror(errno));
}

char *path_join(const char *folder, const char *name) {
    Buf path = {0};
    buf_printf(&path, "%s/%s", folder, name);
    return path.data;
}

void must_make_folder(const char *path) {
    if (mkdir(path, 0700) != 0 && errno != EEXIST)
        cannot_write(path);
}

static int create(const char *path, int flags) {
    int fd = open(path, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW | flags, 0600);
    if (fd < 0)
        cannot_write(path);
    return fd;
}

void must_write_file(const char *folder, const char *name, const void *bytes, size_t size) {
    char *path = path_join(folder, name);
    for (char *slash = path + strlen(folder); (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        must_make_folder(path);
        *slash = '/';
    }
    int fd = create(path, 0);
    if (!write_exactly(fd, bytes, size) || close(fd) != 0)
        cannot_write(path);
    free(path);
}

File file_create(const char *folder, const char *name, bool needs_path) {
    File file = {.fd = needs_path ? -1 : system_memory_file(), .is_empty = true};
    int reader = file.fd < 0 ? -1 : system_reopen_for_reading(file.fd);
    if (reader >= 0 && close(reader) == 0 && fcntl(file.fd, F_SETFL, O_APPEND) == 0)
        return file;
    if (file.fd >= 0)
        close(file.fd);
    file.path = path_join(folder, name);
    file.fd = create(file.path, O_APPEND);
    return file;
}

int file_open_for_reading(const File *file) {
    int fd =
        file->path ? open(file->path, O_RDONLY | O_CLOEXEC) : system_reopen_for_reading(file->fd);
    if (fd < 0)
        die("cannot open a scratch file: %s", strerror(errno));
    return fd;
}

uint64_t file_size(const File *file) {
    struct stat status;
    return fstat(file->fd, &status) == 0 ? (uint64_t)status.st_size : 0;
}

void file_clear(File *file) {
    if (!file->is_empty && ftruncate(file->fd, 0) != 0)
        cannot_write(file->path);
    file->is_empty = true;
}

void file_set(File *file, const Buf *bytes) {
    file_clear(file);
    file->is_empty = false;
    if (!write_exactly(file->fd, bytes->data, bytes->size))
        cannot_write(file->path);
}

void file_read(const File *file, uint64_t at, uint64_t size, Buf *into) {
    buf_reserve(into, size);
    ssize_t got = pread(file->fd, into->data + into->size, size, (off_t)at);
    buf_cut(into, into->size + (size_t)MAX(got, 0));
}

uint64_t file_hash(const File *file) {
    static char chunk[CHUNK];
    uint64_t hash = 0;
    ssize_t got = 0;
    for (off_t at = 0; (got = pread(file->fd, chunk, CHUNK, at)) > 0; at += got)
        hash = hash_bytes(hash, chunk, (size_t)got);
    return hash;
}

void file_save(const File *file, uint64_t size, const char *folder, const char *name) {
    static char chunk[CHUNK];
    char *path = path_join(folder, name);
    int fd = create(path, 0);
    ssize_t got = 0;
    for (uint64_t at = 0;
         at < size && (got = pread(file->fd, chunk, MIN(CHUNK, size - at), (off_t)at)) > 0;
         at += (uint64_t)got)
        if (!write_exactly(fd, chunk, (size_t)got))
            cannot_write(path);
    if (close(fd) != 0)
        cannot_write(path);
    free(path);
}

static void empty(int parent, const char *name) {
    fchmodat(parent, name, 0700, 0);
    int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);
    for (const struct dirent *entry = NULL; folder && (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
            unlinkat(fd, entry->d_name, 0) == 0)
            continue;
        empty(fd, entry->d_name);
        unlinkat(fd, entry->d_name, AT_REMOVEDIR);
    }
    if (folder)
        closedir(folder);
}

/* An empty folder is dated 1970, so any change to it shows, however coarse the clock. */
void folder_reset(int folder) {
    struct stat status;
    if (fstat(folder, &status) == 0 && status.st_mtime == 0)
        return;
    empty(folder, ".");
    futimens(folder, (struct timespec[2]){{0}});
}
