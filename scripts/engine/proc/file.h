/* The files that programs read and write. They are held open and reused, as opening one costs more
 * than a tiny case does, and they are regular files, as contest code may seek or fstat them. */
#ifndef FILE_H
#define FILE_H

#include "base/base.h"

typedef struct {
    int fd;     /* appends */
    int reader; /* has a position of its own; -1 until it is asked for */
    char *path; /* null for a file that lives only in memory */
    bool is_empty;
    bool is_held; /* its bytes are in `held`, and what the descriptors show is stale */
    Buf held;
} File;

/* With a line before it, this fits in a message that a pipe takes whole. */
enum { LARGEST_HELD = 4096 - 80 };

File file_create(const char *folder, const char *name, bool needs_path);
uint64_t file_size(const File *file);
uint64_t file_hash(const File *file);

/* A read-only descriptor, at the start of the file. */
int file_rewind(File *file);

void file_clear(File *file);
void file_append(File *file, const void *bytes, size_t size);

/* A small text for a file without a path is held until a descriptor is asked for. */
void file_set(File *file, const Buf *bytes);
void file_copy(File *to, const File *from);

/* As pread, but 0 on failure. */
size_t file_peek(const File *file, void *into, size_t size, uint64_t at);

/* Appends to the buffer up to `size` bytes from `at` on. */
void file_read(const File *file, uint64_t at, uint64_t size, Buf *into);

/* Writes up to `size` bytes to `name`, making the folders between `folder` and it. */
void file_save(const File *file, uint64_t size, const char *folder, const char *name);
void must_write_file(const char *folder, const char *name, const Buf *bytes);

#endif
