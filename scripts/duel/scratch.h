/* The files that programs read and write, held open and reused, and the folders they run in. */
#ifndef SCRATCH_H
#define SCRATCH_H

#include "base/base.h"

typedef struct {
    int fd;     /* appends */
    char *path; /* null for a file that lives only in memory */
    bool is_empty;
} File;

char *path_join(const char *folder, const char *name);
void must_make_folder(const char *path);

/* Makes the folders above `name`, which is relative to `folder`, and then the file. */
void must_write_file(const char *folder, const char *name, const void *bytes, size_t size);

File file_create(const char *folder, const char *name, bool needs_path);
int file_open_for_reading(const File *file);
uint64_t file_size(const File *file);
void file_clear(File *file);
void file_set(File *file, const Buf *bytes);
uint64_t file_hash(const File *file);

/* Appends up to `size` bytes from `at` on. */
void file_read(const File *file, uint64_t at, uint64_t size, Buf *into);
void file_save(const File *file, uint64_t size, const char *folder, const char *name);

/* Empties the folder. It costs one system call when nothing was put there. */
void folder_reset(int folder);

#endif
