// A program's saves: in the user's folder or, in a run that must be repeatable, in memory.
#include "app/app.h"
#include "base/files/disk.h"
#include "base/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// A recording counts, since its replay must find the saves that it found.
static bool stays_in_memory(const sp_app *app)
{
    return !app->settings.save_folder && app->info.repeatable;
}

// Checks the name, and writes where its file is, or nothing for a save in memory.
static bool place_save(const sp_app *app, const char *name, char path[SP_PATH_SIZE])
{
    const char *folder = app->settings.save_folder;
    path[0] = '\0';
    if (!sp_path_check_portable(name)) {
        return sp_fail("a save's name: %s", sp_error());
    }
    if (stays_in_memory(app)) {
        return true;
    }
    if (!folder) {
        return sp_user_path(app->settings.name, name, path);
    }
    return snprintf(path, SP_PATH_SIZE, "%s/%s", *folder ? folder : ".", name) < SP_PATH_SIZE ||
           sp_fail("%.200s...: the path is too long", path);
}

static sp_kept_save *find_kept(const sp_app *app, const char *name)
{
    sp_kept_save *save = app->saves;
    while (save && strcmp(save->bytes + save->size, name) != 0) {
        save = save->next;
    }
    return save;
}

static void forget(sp_app *app, sp_kept_save *save)
{
    for (sp_kept_save **link = &app->saves; *link; link = &(*link)->next) {
        if (*link == save) {
            *link = save->next;
            free(save);
            return;
        }
    }
}

static bool keep(sp_app *app, const char *name, const void *data, size_t size)
{
    size_t name_size = strlen(name) + 1;
    sp_kept_save *save = sp_alloc(1, sizeof *save + size + name_size);
    if (!save) {
        return sp_fail("%s: %s", name, sp_error());
    }
    memcpy(save->bytes, size ? data : "", size);
    memcpy(save->bytes + size, name, name_size);
    forget(app, find_kept(app, name));
    save->size = size;
    save->next = app->saves;
    app->saves = save;
    return true;
}

bool sp_app_save(sp_app *app, const char *name, const void *data, size_t size)
{
    char path[SP_PATH_SIZE];
    if (!app || !place_save(app, name, path)) {
        return false;
    }
    if (!data && size) {
        return sp_fail("%s: the data is NULL", name);
    }
    if (size > SP_MAX_FILE_SIZE) {
        return sp_fail("%s: it is larger than the limit of %d bytes", name, SP_MAX_FILE_SIZE);
    }
    return *path ? sp_file_save(path, data, size) : keep(app, name, data, size);
}

void *sp_app_load(sp_app *app, const char *name, size_t *size)
{
    size_t unwanted;
    size = size ? size : &unwanted;
    *size = 0;
    char path[SP_PATH_SIZE];
    if (!app || !place_save(app, name, path)) {
        return NULL;
    }
    if (*path) {
        return sp_file_read_from_disk(path, SP_MAX_FILE_SIZE, size);
    }
    const sp_kept_save *save = find_kept(app, name);
    char *copy = save ? sp_alloc(save->size + 1, 1) : NULL;
    if (!copy) {
        sp_fail("%s: %s", name, save ? sp_error() : strerror(ENOENT));
        return NULL;
    }
    *size = save->size;
    return memcpy(copy, save->bytes, save->size);
}

bool sp_app_has_save(const sp_app *app, const char *name)
{
    char path[SP_PATH_SIZE];
    if (!app || !place_save(app, name, path)) {
        return false;
    }
    return *path ? sp_disk_describe(path, &(sp_file_stamp){0}) == SP_FILE_REGULAR
                 : find_kept(app, name) != NULL;
}

bool sp_app_delete_save(sp_app *app, const char *name)
{
    char path[SP_PATH_SIZE];
    if (!app || !place_save(app, name, path)) {
        return false;
    }
    forget(app, find_kept(app, name));
    return !*path || sp_disk_remove(path) || errno == ENOENT ||
           sp_fail("%s: %s", path, strerror(errno));
}
