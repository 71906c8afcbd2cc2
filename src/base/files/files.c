// The public calls for places, whole files and mounts.
#include "base/error.h"
#include "base/files/disk.h"
#include "base/files/mounts.h"
#include "base/files/zip.h"
#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// --- Places ---

static bool check_length(int length, char *path)
{
    if (length < SP_PATH_SIZE) {
        return true;
    }
    sp_fail("%.200s...: the path is too long", path);
    path[0] = '\0';
    return false;
}

bool sp_program_path(const char *name, char path[SP_MAX_PATH_SIZE])
{
    char program[SP_PATH_SIZE];
    if (!path) {
        return sp_fail("sp_program_path: path is NULL");
    }
    path[0] = '\0';
    if (!sp_disk_program_file(program)) {
        return sp_fail("cannot find the program's folder: %s", strerror(errno));
    }
    int folder = (int)(sp_path_name(program) - program);
    return check_length(snprintf(path, SP_PATH_SIZE, "%.*s%s", folder, program, name ? name : ""),
                        path);
}

bool sp_user_path(const char *program, const char *name, char path[SP_MAX_PATH_SIZE])
{
    char folder[SP_PATH_SIZE];
    if (!path) {
        return sp_fail("sp_user_path: path is NULL");
    }
    path[0] = '\0';
    if (!sp_path_check_portable(program)) {
        return sp_fail("the program's name: %s", sp_error());
    }
    if (!sp_disk_user_folder(folder)) {
        return sp_fail("cannot find the user's folder: %s", strerror(errno));
    }
    return check_length(snprintf(path, SP_PATH_SIZE, "%s/%s/%s", folder, program, name ? name : ""),
                        path);
}

// --- Files ---

void *sp_file_load(const char *path, size_t *size)
{
    size_t unwanted;
    return sp_file_read(path, SP_MAX_FILE_SIZE, size ? size : &unwanted);
}

void sp_file_free(void *data)
{
    free(data);
}

bool sp_file_exists(const char *path)
{
    sp_file_kind kind = sp_file_kind_of(path);
    return kind == SP_FILE_REGULAR || kind == SP_FILE_SPECIAL;
}

bool sp_folder_exists(const char *path)
{
    return sp_file_kind_of(path) == SP_FILE_FOLDER;
}

// --- Listing ---

// Each name is followed by two zero bytes, the first of which a folder's slash may take.
typedef struct listing {
    sp_text names;
    size_t count;
} listing;

static void keep_name(void *user, const char *name, size_t length)
{
    listing *list = user;
    sp_text_append(&list->names, name, length);
    sp_text_append(&list->names, "\0", 2);
    list->count++;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

// Several mounts may have listed a name. Returns how many differ.
static int arrange(const char *folder, const listing *list, char **names)
{
    char *name = memcpy(names + list->count + 1, sp_text_string(&list->names), list->names.length);
    for (size_t i = 0; i < list->count; i++) {
        char path[SP_PATH_SIZE];
        size_t length = strlen(name);
        if (snprintf(path, sizeof path, "%s/%s", folder, name) < SP_PATH_SIZE &&
            sp_folder_exists(path)) {
            name[length] = '/';
        }
        names[i] = name;
        name += length + 2;
    }
    qsort(names, list->count, sizeof *names, compare_names);
    int kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (kept == 0 || strcmp(names[i], names[kept - 1]) != 0) {
            names[kept++] = names[i];
        }
    }
    names[kept] = NULL;
    return kept;
}

char **sp_folder_list(const char *path, int *count)
{
    listing list = {0};
    char **names = NULL;
    path = path && !*path ? "." : path;
    if (!path) {
        sp_fail("sp_folder_list: path is NULL");
    } else if (!sp_file_list(path, keep_name, &list)) {
        sp_fail("%s: %s", path, strerror(errno));
    } else if (list.names.failed) {
        sp_fail("%s: out of memory", path);
    } else {
        names = sp_alloc((list.count + 1) * sizeof *names + list.names.length, 1);
    }
    int kept = names ? arrange(path, &list, names) : 0;
    if (count) {
        *count = kept;
    }
    sp_text_free(&list.names);
    return names;
}

// --- Mounts ---

static bool open_source(sp_mount *mount, const sp_mount_desc *desc, const char *path)
{
    if (!desc->data && desc->size) {
        return sp_fail("its data is NULL");
    }
    if (!sp_path_make_key(desc->at && *desc->at ? desc->at : ".", mount->at)) {
        return sp_fail("the place to mount it at: %s", strerror(errno));
    }
    if (!desc->data) {
        char real[SP_PATH_SIZE];
        sp_file_kind kind = sp_disk_describe(path, &(sp_file_stamp){0});
        if (kind == SP_FILE_FOLDER) {
            return (sp_disk_real_path(path, real) && sp_path_make_key(real, mount->folder)) ||
                   sp_fail("%s", strerror(errno));
        }
        if (kind != SP_FILE_REGULAR) {
            return sp_fail("%s", kind == SP_FILE_ABSENT ? strerror(errno)
                                                        : "it is neither a folder nor a zip");
        }
    }
#ifdef SP_HAS_PHYSFS
    mount->archive = sp_zip_open(path, desc->data, desc->size);
    return mount->archive != NULL;
#else
    return sp_fail("this build mounts only folders: zips need PhysicsFS");
#endif
}

sp_mount *sp_mount_create(const sp_mount_desc *desc)
{
    if (!desc || !(desc->data || (desc->path && *desc->path))) {
        sp_fail("a mount needs a path or data");
        return NULL;
    }
    char beside[SP_PATH_SIZE];
    const char *path = desc->path ? desc->path : "the zip in memory";
    if (desc->beside_program && !desc->data && strspn(path, "/\\") == 0 &&
        !sp_path_is_absolute(path)) {
        if (!sp_program_path(path, beside)) {
            return NULL;
        }
        path = beside;
    }
    sp_mount *mount = sp_alloc(1, sizeof *mount);
    if (!mount || !open_source(mount, desc, path)) {
        sp_fail("%s: %s", path, sp_error());
        free(mount);
        return NULL;
    }
    sp_mounts_add(mount);
    return mount;
}

void sp_mount_destroy(sp_mount *mount)
{
    if (sp_mounts_remove(mount)) {
        free(mount);
    }
}
