#include "gfx/shaders/sources.h"

#include "base/hash.h"
#include "base/memory.h"
#include "shader/compilation.h"

#include <stdlib.h>
#include <string.h>

static void poll_file(sp_watched_file *file)
{
    sp_file_stamp stamp;
    bool exists = sp_file_get_stamp(file->path, &stamp);
    if (exists && file->settled && sp_file_same_stamp(&stamp, &file->stamp)) {
        return;
    }
    // Some editors empty a file before they write it.
    bool being_saved = exists && stamp.size == 0 && stamp.recent;
    size_t size = 0;
    void *bytes =
        exists && !being_saved ? sp_file_read(file->path, SP_MAX_SOURCE_BYTES, &size) : NULL;
    file->readable = bytes != NULL;
    file->hash = sp_hash_bytes(bytes, bytes ? size : 0);
    file->settled = bytes && !stamp.recent;
    file->stamp = stamp;
    free(bytes);
}

void sp_poll_files(sp_pool *files)
{
    for (uint32_t slot = 0; slot < files->slot_count; slot++) {
        sp_watched_file *file = sp_pool_at(files, slot);
        if (file) {
            poll_file(file);
        }
    }
}

// The id of a path's file, which is added if it is new; 0 on failure.
static uint64_t find_file(sp_pool *files, const char *path)
{
    for (uint32_t slot = 0; slot < files->slot_count; slot++) {
        const sp_watched_file *file = sp_pool_at(files, slot);
        if (file && strcmp(file->path, path) == 0) {
            return files->slots[slot].id;
        }
    }
    uint64_t id = 0;
    char *copy = sp_copy_text(path);
    sp_watched_file *file = copy ? sp_pool_add(files, &id) : NULL;
    if (!file) {
        free(copy);
        return 0;
    }
    file->path = copy;
    return id;
}

bool sp_depend_on(sp_pool *files, sp_dependencies *list, const char *path, const uint64_t *hash,
                  bool edited)
{
    uint64_t id =
        SP_RESERVE(list->items, list->capacity, list->count + 1) ? find_file(files, path) : 0;
    if (!id) {
        return false;
    }
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].file == id) {
            return true;
        }
    }
    sp_watched_file *file = sp_pool_get(files, id);
    file->users++;
    // The compiler may have seen a write that left the stamp as it was.
    file->settled = false;
    list->items[list->count++] = (sp_dependency){id, hash != NULL, hash ? *hash : 0, edited};
    return true;
}

bool sp_depend_on_present(sp_pool *files, sp_dependencies *list, const char *path,
                          uint64_t good_hash)
{
    uint64_t hash = good_hash;
    for (uint32_t slot = 0; slot < files->slot_count; slot++) {
        const sp_watched_file *file = sp_pool_at(files, slot);
        if (file && file->readable && strcmp(file->path, path) == 0) {
            hash = file->hash;
        }
    }
    return sp_depend_on(files, list, path, &hash, hash != good_hash);
}

void sp_dependencies_free(sp_pool *files, sp_dependencies *list)
{
    for (size_t i = 0; i < list->count; i++) {
        sp_watched_file *file = sp_pool_get(files, list->items[i].file);
        if (--file->users == 0) {
            free(file->path);
            sp_pool_remove(files, list->items[i].file);
        }
    }
    free(list->items);
    *list = (sp_dependencies){0};
}

bool sp_dependencies_changed(const sp_pool *files, const sp_dependencies *list)
{
    for (size_t i = 0; i < list->count; i++) {
        const sp_dependency *seen = &list->items[i];
        const sp_watched_file *file = sp_pool_get(files, seen->file);
        if (file->readable && (!seen->found || seen->hash != file->hash)) {
            return true;
        }
    }
    return false;
}

bool sp_dependencies_share_edit(const sp_dependencies *a, const sp_dependencies *b)
{
    for (size_t i = 0; i < a->count; i++) {
        for (size_t j = 0; a->items[i].edited && j < b->count; j++) {
            if (b->items[j].edited && b->items[j].file == a->items[i].file) {
                return true;
            }
        }
    }
    return false;
}
