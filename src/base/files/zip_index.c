// PhysicsFS neither checks a file's CRC nor tells it, believes any size, and hides a name such as
// "../x" without a word. So the list of files is read here too.
#include "base/bytes.h"
#include "base/error.h"
#include "base/files/disk.h"
#include "base/files/zip.h"
#include "base/memory.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    END_SIZE = 22,
    END_64_SIZE = 56,
    LOCATOR_SIZE = 20,
    HEADER_SIZE = 46,
    MAX_COMMENT_SIZE = 65535,
    MAX_DIRECTORY_SIZE = 128 << 20,
    STORED = 0,
    DEFLATED = 8,
    // Deflate's longest match is of 258 bytes, and takes at least two bits.
    MAX_DEFLATE_RATIO = 258 * 4,
};

typedef struct directory {
    uint64_t count;
    uint64_t size;
    uint64_t end;
} directory;

bool sp_zip_read_at(const sp_zip_source *source, uint64_t position, void *bytes, size_t size)
{
    if (position > source->size || size > source->size - position) {
        return sp_fail("the zip is cut short");
    }
    if (!source->file) {
        memcpy(bytes, source->data + position, size);
        return true;
    }
    errno = 0;
    return (sp_disk_seek(source->file, position) && fread(bytes, 1, size, source->file) == size) ||
           sp_fail("%s", errno ? strerror(errno) : "the zip is cut short");
}

// Sections 4.3.14 to 4.3.16. The directory is placed by its end, as a program may precede the zip.
static bool parse_tail(const uint8_t *tail, size_t size, directory *found)
{
    const size_t extension = END_64_SIZE + LOCATOR_SIZE;
    for (size_t after = size; after >= END_SIZE; after--) {
        size_t at = after - END_SIZE;
        const uint8_t *end = tail + at;
        if (memcmp(end, "PK\5\6", 4) != 0) {
            continue;
        }
        if (sp_read_number(end + 4, 2) != 0 && sp_read_number(end + 4, 2) != UINT16_MAX) {
            return sp_fail("a zip that is split into several files is not supported");
        }
        *found = (directory){sp_read_number(end + 10, 2), sp_read_number(end + 12, 4), at};
        if (at >= extension && memcmp(end - LOCATOR_SIZE, "PK\6\7", 4) == 0 &&
            memcmp(end - extension, "PK\6\6", 4) == 0) {
            end -= extension;
            *found = (directory){sp_read_number(end + 32, 8), sp_read_number(end + 40, 8),
                                 at - extension};
        }
        return true;
    }
    return sp_fail("it is not a zip, or is cut short: there is no list of files at its end");
}

static bool find_directory(const sp_zip_source *source, directory *found)
{
    const size_t most = END_64_SIZE + LOCATOR_SIZE + END_SIZE + MAX_COMMENT_SIZE;
    size_t size = source->size < most ? (size_t)source->size : most;
    uint8_t *tail = sp_alloc(size, 1);
    bool parsed = tail && sp_zip_read_at(source, source->size - size, tail, size) &&
                  parse_tail(tail, size, found);
    free(tail);
    if (!parsed) {
        return false;
    }
    found->end += source->size - size;
    if (found->size > found->end || found->count > found->size / HEADER_SIZE) {
        return sp_fail("its list of files claims more than the zip holds");
    }
    if (found->count > SP_ZIP_MAX_ENTRIES || found->size > MAX_DIRECTORY_SIZE) {
        return sp_fail("its list of files is beyond the limit of %d names or %d MiB",
                       SP_ZIP_MAX_ENTRIES, MAX_DIRECTORY_SIZE >> 20);
    }
    return true;
}

static bool check_name(char *name, size_t length)
{
    if (length == 0 || length > SP_ZIP_MAX_NAME_LENGTH || strlen(name) != length) {
        return sp_fail("has a name that is empty, holds a zero byte or is beyond the limit of %d "
                       "bytes",
                       SP_ZIP_MAX_NAME_LENGTH);
    }
    for (char *slash = name; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    for (const char *part = name; *part;) {
        size_t size = strcspn(part, "/");
        if (name[0] == '/' || sp_path_is_absolute(name) ||
            (size == 2 && strncmp(part, "..", 2) == 0)) {
            return sp_fail("leads out of the zip");
        }
        if (size == 0 || (size == 1 && *part == '.')) {
            return sp_fail("has \".\" or nothing for a folder's name, which is not supported");
        }
        part += size + (part[size] == '/');
    }
    return true;
}

// Section 4.5.3: sizes that are all ones stand, in this order, in an extra field.
static void widen_sizes(const uint8_t *extra, size_t length, uint64_t sizes[2])
{
    for (size_t at = 0; at + 4 <= length; at += 4 + (size_t)sp_read_number(extra + at + 2, 2)) {
        size_t next = at + 4;
        for (int i = 0; i < 2 && sp_read_number(extra + at, 2) == 1; i++) {
            if (sizes[i] == UINT32_MAX && next + 8 <= length) {
                sizes[i] = sp_read_number(extra + next, 8);
                next += 8;
            }
        }
    }
}

// Section 4.3.12. `room` is how many bytes precede the directory.
static bool describe_entry(const uint8_t *header, uint64_t room, sp_zip_entry *entry)
{
    uint64_t method = sp_read_number(header + 10, 2);
    uint64_t sizes[2] = {sp_read_number(header + 24, 4), sp_read_number(header + 20, 4)};
    widen_sizes(header + HEADER_SIZE + sp_read_number(header + 28, 2),
                (size_t)sp_read_number(header + 30, 2), sizes);
    entry->size = sizes[0];
    entry->checksum = (uint32_t)sp_read_number(header + 16, 4);
    if (header[8] & 1) {
        entry->refusal = "it is encrypted, which is not supported";
    } else if (method != STORED && method != DEFLATED) {
        entry->refusal =
            "it is compressed with something other than Deflate, which is not supported";
    } else if ((sp_read_number(header + 40, 2) & 0170000) == 0120000) {
        entry->refusal = "it is a symbolic link, which is not followed in a zip";
    }
    uint64_t packed = sizes[1];
    bool fits =
        method == STORED ? entry->size == packed : entry->size / MAX_DEFLATE_RATIO <= packed;
    return (packed <= room && (fits || entry->refusal)) ||
           sp_fail("claims a size that cannot be true: %" PRIu64 " bytes, packed into %" PRIu64,
                   entry->size, packed);
}

static bool read_entries(const uint8_t *bytes, const directory *list, sp_zip_index *index)
{
    size_t left = (size_t)list->size;
    while (index->count < list->count && left >= HEADER_SIZE && memcmp(bytes, "PK\1\2", 4) == 0) {
        size_t length = (size_t)sp_read_number(bytes + 28, 2);
        size_t size = HEADER_SIZE + length +
                      (size_t)(sp_read_number(bytes + 30, 2) + sp_read_number(bytes + 32, 2));
        if (size > left) {
            break;
        }
        char *name = sp_arena_copy(&index->arena, bytes + HEADER_SIZE, length);
        if (!name) {
            return false;
        }
        sp_zip_entry *entry = &index->entries[index->count++];
        *entry = (sp_zip_entry){name};
        if (!check_name(name, length) || !describe_entry(bytes, list->end - list->size, entry)) {
            return sp_fail("\"%.200s\" %s", name, sp_error());
        }
        bytes += size;
        left -= size;
    }
    return (index->count == list->count && left == 0) || sp_fail("its list of files is damaged");
}

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const sp_zip_entry *)a)->name, ((const sp_zip_entry *)b)->name);
}

bool sp_zip_read_index(const sp_zip_source *source, sp_zip_index *index)
{
    directory list = {0};
    if (!find_directory(source, &list)) {
        return false;
    }
    index->entries = sp_arena_alloc(&index->arena, (size_t)list.count + 1, sizeof *index->entries);
    uint8_t *bytes = index->entries ? sp_alloc((size_t)list.size, 1) : NULL;
    bool read = bytes && sp_zip_read_at(source, list.end - list.size, bytes, (size_t)list.size) &&
                read_entries(bytes, &list, index);
    free(bytes);
    if (!read) {
        return false;
    }
    qsort(index->entries, index->count, sizeof *index->entries, compare_entries);
    for (size_t i = 1; i < index->count; i++) {
        if (compare_entries(&index->entries[i - 1], &index->entries[i]) == 0) {
            return sp_fail("\"%.200s\" is in it twice", index->entries[i].name);
        }
    }
    return true;
}
