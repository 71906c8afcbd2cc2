#include "base/files/mounts.h"

#include "base/error.h"
#include "base/files/disk.h"

#include <errno.h>
#include <string.h>

// Every loader takes a bare path, so this is the one table that belongs to the whole process.
static sp_mount *newest;

void sp_mounts_add(sp_mount *mount)
{
    sp_disk_lock();
    mount->older = newest;
    newest = mount;
    sp_disk_unlock();
}

bool sp_mounts_remove(sp_mount *mount)
{
    sp_disk_lock();
    sp_mount **link = &newest;
    while (*link && *link != mount) {
        link = &(*link)->older;
    }
    bool found = *link != NULL;
    if (found) {
        *link = mount->older;
        if (mount->archive) {
            mount->archive->close(mount->archive);
        }
    }
    sp_disk_unlock();
    return found;
}

// --- Following a path ---

typedef struct place {
    const sp_mount *mount; // NULL for the disk.
    sp_file_kind kind;
    sp_file_stamp stamp;
    const char *path; // On disk, or in the mount's archive.
    char buffer[SP_PATH_SIZE];
} place;

static void look_in(const sp_mount *mount, const char *key, place *found)
{
    const char *inner = sp_path_within(key, mount->at);
    found->mount = mount;
    found->path = found->buffer;
    found->kind = SP_FILE_ABSENT;
    if (!inner) {
        return;
    }
    int length = (int)strlen(inner) - (*inner ? 1 : 0);
    if (snprintf(found->buffer, SP_PATH_SIZE, "%s%.*s", mount->folder, length, inner) <
        SP_PATH_SIZE) {
        found->kind = mount->archive
                          ? mount->archive->describe(mount->archive, found->path, &found->stamp)
                          : sp_disk_describe(found->path, &found->stamp);
    }
}

// `key` is NULL if nothing is mounted.
static void look_on_disk(const char *path, const char *key, place *found)
{
    found->mount = NULL;
    found->path = path;
    found->kind = sp_disk_describe(path, &found->stamp);
    // The disk cannot go up out of a folder that only a mount has.
    if (found->kind == SP_FILE_ABSENT && key && strstr(path, "..")) {
        snprintf(found->buffer, SP_PATH_SIZE, "%.*s", (int)strlen(key) - 1, key);
        found->path = found->buffer;
        found->kind = sp_disk_describe(found->path, &found->stamp);
    }
}

static void locate(const char *path, place *found)
{
    char key[SP_PATH_SIZE];
    bool mounted = newest && sp_path_make_key(path, key);
    bool leads_to_mount = false;
    found->stamp = (sp_file_stamp){0};
    for (const sp_mount *mount = newest; mounted && mount; mount = mount->older) {
        look_in(mount, key, found);
        if (found->kind != SP_FILE_ABSENT) {
            return;
        }
        leads_to_mount = leads_to_mount || sp_path_within(mount->at, key);
    }
    look_on_disk(path, mounted ? key : NULL, found);
    if (found->kind == SP_FILE_ABSENT && leads_to_mount) {
        found->kind = SP_FILE_FOLDER;
    }
}

static sp_archive *archive_of(const place *found)
{
    return found->mount ? found->mount->archive : NULL;
}

sp_file_kind sp_mounts_describe(const char *path, sp_file_stamp *stamp)
{
    place found = {0};
    if (path && *path) {
        sp_disk_lock();
        locate(path, &found);
        sp_disk_unlock();
    }
    *stamp = found.stamp;
    return found.kind;
}

bool sp_mounts_open(const char *path, size_t limit, sp_opened_file *opened)
{
    place found;
    *opened = (sp_opened_file){0};
    sp_disk_lock();
    locate(path, &found);
    sp_archive *archive = archive_of(&found);
    if (archive && found.kind == SP_FILE_REGULAR) {
        opened->bytes = archive->unpack(archive, found.path, limit, &opened->size);
    }
    sp_disk_unlock();
    if (found.kind == SP_FILE_FOLDER) {
        return sp_fail("%s", strerror(EISDIR));
    }
    if (archive) {
        return opened->bytes != NULL;
    }
    // A pipe may take for ever to open, so the lock is not held.
    opened->file = sp_disk_open(found.path, "rb");
    return opened->file || sp_fail("%s", strerror(errno));
}

bool sp_file_list(const char *path, sp_name_visitor *visit, void *user)
{
    place found;
    char key[SP_PATH_SIZE];
    bool listed = false;
    sp_disk_lock();
    bool mounted = newest && sp_path_make_key(path, key);
    for (const sp_mount *mount = newest; mounted && mount; mount = mount->older) {
        const char *way_to_mount = sp_path_within(mount->at, key);
        look_in(mount, key, &found);
        if (way_to_mount && *way_to_mount) {
            visit(user, way_to_mount, strcspn(way_to_mount, "/"));
            listed = true;
        } else if (found.kind == SP_FILE_FOLDER && mount->archive) {
            mount->archive->list(mount->archive, found.path, visit, user);
            listed = true;
        } else if (found.kind == SP_FILE_FOLDER) {
            listed = sp_disk_list(found.path, visit, user) || listed;
        }
    }
    sp_disk_unlock();
    look_on_disk(path, mounted ? key : NULL, &found);
    return sp_disk_list(found.path, visit, user) || listed;
}

static bool make_real_key(const char *path, char key[SP_PATH_SIZE])
{
    char real[SP_PATH_SIZE];
    return sp_disk_real_path(path, real) && sp_path_make_key(real, key);
}

bool sp_mounts_really_inside(const char *path, const char *folder)
{
    place found;
    char bound[SP_PATH_SIZE];
    char key[SP_PATH_SIZE];
    bool known = true;
    sp_disk_lock();
    locate(path, &found);
    bool packed = archive_of(&found) != NULL;
    if (found.mount && !packed) {
        // The bound is the folder's counterpart in the mount, or all of a mount that lies in it.
        known = sp_path_make_key(folder, key);
        const char *inner = known ? sp_path_within(key, found.mount->at) : NULL;
        known = known && snprintf(bound, sizeof bound, "%s%s", found.mount->folder,
                                  inner ? inner : "") < SP_PATH_SIZE;
        folder = bound;
    }
    sp_disk_unlock();
    return packed || (known && make_real_key(folder, bound) && make_real_key(found.path, key) &&
                      sp_path_within(key, bound));
}
