// Whole files, the program's and the user's folders, and assets packed in a zip.
//
//     sp_mount_create(&(sp_mount_desc){.path = "assets.zip", .beside_program = true});
//     sp_image *hero = sp_image_load("sprites/hero.png");
//
// These calls may be made from any thread. A game's saves are simpler through sp_app_save().
#ifndef SOUTHPAW_FILES_H
#define SOUTHPAW_FILES_H

#include <southpaw/base.h>

#ifdef __cplusplus
extern "C" {
#endif

// The most bytes in a path with its zero byte, and in a file that is loaded whole or unzipped.
#define SP_MAX_PATH_SIZE 4096
#define SP_MAX_FILE_SIZE 0x7fff0000

// --- Places ---

// Writes the full path of `name` in the folder that holds the running program. With no name, that
// is the folder's own path, which ends in a slash.
SP_API bool sp_program_path(const char *name, char path[SP_MAX_PATH_SIZE]);

// The same for the folder in which this user keeps a program's saves and settings, which need not
// exist yet. `program` names it: "my-game", or "my-studio/my-game".
SP_API bool sp_user_path(const char *program, const char *name, char path[SP_MAX_PATH_SIZE]);

// --- Files ---

// Reads a whole file, and adds a zero byte that `size` leaves out. `size` may be NULL.
SP_API void *sp_file_load(const char *path, size_t *size);

// Releases what sp_file_load(), sp_folder_list() or sp_app_load() returned.
SP_API void sp_file_free(void *data);

// Writes a file on disk, with any folders that it needs, and waits until it is stored. After a
// failure or a crash there is the old file or the new one, never a part.
SP_API bool sp_file_save(const char *path, const void *data, size_t size);

// Whether there is such a file, or such a folder. Neither sets sp_error().
SP_API bool sp_file_exists(const char *path);
SP_API bool sp_folder_exists(const char *path);

// The names in a folder, sorted by their bytes and ended by NULL. Those of folders end in a slash.
// `count` may be NULL. One sp_file_free() releases it all.
SP_API char **sp_folder_list(const char *path, int *count);

// --- Mounts ---

// Shows the files of a folder or a zip as if they had been copied to some place, to every call in
// the process that reads a file. The newest mount that has a file gives it, and the disk comes
// last. Writing always goes to the disk.
typedef struct sp_mount sp_mount;

// What to mount, and where.
typedef struct sp_mount_desc {
    const char *path;    // A folder or a zip, on disk. With `data`, it only names it in errors.
    bool beside_program; // A relative `path` starts from the program's folder.
    const char *at;      // Where its files appear. It need not exist. Default: the current folder.
    const void *data;    // A zip in memory. It is kept, and must last as long as the mount.
    size_t size;
} sp_mount_desc;

// Mounts a folder or a zip. A zip's list of files is checked now, and each file as it is read.
SP_API sp_mount *sp_mount_create(const sp_mount_desc *desc);

// Unmounts. What was loaded from it, or is playing, is unaffected. A mount may be left until exit.
SP_API void sp_mount_destroy(sp_mount *mount);

#ifdef __cplusplus
}
#endif

#endif
