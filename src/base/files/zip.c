// A zip as an archive: PhysicsFS unpacks its files, and the index vouches for them.
#include "base/files/zip.h"

#include "base/error.h"
#include "base/files/disk.h"
#include "base/memory.h"

#include <physfs.h>

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct zip_archive {
    sp_archive archive;
    sp_zip_source source;
    sp_zip_index index;
    char *path;
    char label[48]; // Its name and its folder in PhysicsFS, apart from the program's own.
    bool mounted;
    uint32_t remainders[8][256];
} zip_archive;

// PhysicsFS is stopped with the last zip, unless the program started it. The lock guards these.
static int mounted_count;
static bool started_physfs;

// --- Checksums ---

// Row n has the CRC-32 of each byte followed by n zeros, so that eight bytes are taken at a time.
static void make_remainders(uint32_t remainders[8][256])
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t remainder = byte;
        for (int bit = 0; bit < 64; bit++) {
            remainder = remainder >> 1 ^ (remainder & 1 ? 0xedb88320u : 0);
            remainders[bit / 8][byte] = remainder;
        }
    }
}

static uint32_t checksum_of(const zip_archive *zip, const uint8_t *bytes, size_t size)
{
    const uint32_t(*rows)[256] = zip->remainders;
    uint32_t sum = UINT32_MAX;
    for (; size >= 8; size -= 8, bytes += 8) {
        sum = rows[7][(sum ^ bytes[0]) & 255] ^ rows[6][(sum >> 8 ^ bytes[1]) & 255] ^
              rows[5][(sum >> 16 ^ bytes[2]) & 255] ^ rows[4][sum >> 24 ^ bytes[3]] ^
              rows[3][bytes[4]] ^ rows[2][bytes[5]] ^ rows[1][bytes[6]] ^ rows[0][bytes[7]];
    }
    for (; size > 0; size--, bytes++) {
        sum = sum >> 8 ^ rows[0][(sum ^ *bytes) & 255];
    }
    return ~sum;
}

// --- The zip's bytes, for PhysicsFS ---

// Given a path, PhysicsFS would open it anew for each file, and could not mount it twice.
typedef struct cursor {
    PHYSFS_Io io;
    const sp_zip_source *source;
    uint64_t position;
} cursor;

static PHYSFS_sint64 read_bytes(PHYSFS_Io *io, void *bytes, PHYSFS_uint64 size)
{
    cursor *at = io->opaque;
    uint64_t left = at->source->size - at->position;
    size = size < left ? size : left;
    if (!sp_zip_read_at(at->source, at->position, bytes, (size_t)size)) {
        PHYSFS_setErrorCode(PHYSFS_ERR_IO);
        return -1;
    }
    at->position += size;
    return (PHYSFS_sint64)size;
}

static int seek(PHYSFS_Io *io, PHYSFS_uint64 position)
{
    cursor *at = io->opaque;
    if (position > at->source->size) {
        PHYSFS_setErrorCode(PHYSFS_ERR_PAST_EOF);
        return 0;
    }
    at->position = position;
    return 1;
}

static PHYSFS_sint64 tell(PHYSFS_Io *io)
{
    return (PHYSFS_sint64)((cursor *)io->opaque)->position;
}

static PHYSFS_sint64 measure(PHYSFS_Io *io)
{
    return (PHYSFS_sint64)((cursor *)io->opaque)->source->size;
}

static void destroy(PHYSFS_Io *io)
{
    free(io->opaque);
}

static PHYSFS_Io *duplicate(PHYSFS_Io *io);

static PHYSFS_Io *make_cursor(const sp_zip_source *source)
{
    cursor *at = sp_alloc(1, sizeof *at);
    if (!at) {
        PHYSFS_setErrorCode(PHYSFS_ERR_OUT_OF_MEMORY);
        return NULL;
    }
    at->source = source;
    at->io = (PHYSFS_Io){
        .opaque = at,
        .read = read_bytes,
        .seek = seek,
        .tell = tell,
        .length = measure,
        .duplicate = duplicate,
        .destroy = destroy,
    };
    return &at->io;
}

static PHYSFS_Io *duplicate(PHYSFS_Io *io)
{
    return make_cursor(((cursor *)io->opaque)->source);
}

static const char *last_error(void)
{
    const char *error = PHYSFS_getErrorByCode(PHYSFS_getLastErrorCode());
    return error ? error : "unknown error";
}

// --- Names ---

// The first entry whose name is not less than this one, which may be the end of them.
static const sp_zip_entry *first_from(const sp_zip_index *index, const char *name)
{
    size_t low = 0;
    for (size_t high = index->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(index->entries[middle].name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return index->entries + low;
}

static bool begins_with(const sp_zip_index *index, const sp_zip_entry *entry, const char *start)
{
    return entry < index->entries + index->count && strncmp(entry->name, start, strlen(start)) == 0;
}

// A zip need not list its folders, so one is known by the names that begin with it.
static const sp_zip_entry *first_in(const sp_zip_index *index, const char *name,
                                    char start[SP_PATH_SIZE + 1])
{
    snprintf(start, SP_PATH_SIZE + 1, "%s%s", name, *name ? "/" : "");
    return first_from(index, start);
}

static sp_file_kind describe(const sp_archive *archive, const char *name, sp_file_stamp *stamp)
{
    const sp_zip_index *index = &((const zip_archive *)archive)->index;
    const sp_zip_entry *entry = first_from(index, name);
    if (begins_with(index, entry, name) && strcmp(entry->name, name) == 0) {
        *stamp = (sp_file_stamp){.size = entry->size, .identity = entry->checksum};
        return SP_FILE_REGULAR;
    }
    char start[SP_PATH_SIZE + 1];
    entry = first_in(index, name, start);
    return !*name || begins_with(index, entry, start) ? SP_FILE_FOLDER : SP_FILE_ABSENT;
}

static void list(const sp_archive *archive, const char *name, sp_name_visitor *visit, void *user)
{
    const sp_zip_index *index = &((const zip_archive *)archive)->index;
    char start[SP_PATH_SIZE + 1];
    const char *last = "";
    for (const sp_zip_entry *entry = first_in(index, name, start); begins_with(index, entry, start);
         entry++) {
        const char *rest = entry->name + strlen(start);
        size_t length = strcspn(rest, "/");
        if (length > 0 && strncmp(rest, last, length + 1) != 0) {
            visit(user, rest, length);
        }
        last = rest;
    }
}

// --- Unpacking ---

static bool fill(const zip_archive *zip, const sp_zip_entry *entry, uint8_t *bytes)
{
    char path[sizeof zip->label + SP_ZIP_MAX_NAME_LENGTH + 1];
    snprintf(path, sizeof path, "%s/%s", zip->label, entry->name);
    PHYSFS_File *file = PHYSFS_openRead(path);
    if (!file) {
        return sp_fail("it cannot be unpacked (%s)", last_error());
    }
    PHYSFS_sint64 count = PHYSFS_readBytes(file, bytes, entry->size);
    PHYSFS_close(file);
    if ((uint64_t)count != entry->size) {
        return sp_fail("it is damaged, or shorter than the %" PRIu64 " bytes that it claims",
                       entry->size);
    }
    return checksum_of(zip, bytes, (size_t)entry->size) == entry->checksum ||
           sp_fail("it fails its CRC: it is damaged, or longer than the %" PRIu64
                   " bytes that it claims",
                   entry->size);
}

static void *unpack(sp_archive *archive, const char *name, size_t limit, size_t *size)
{
    const zip_archive *zip = (zip_archive *)archive;
    const sp_zip_entry *entry = first_from(&zip->index, name);
    limit = limit < SP_MAX_FILE_SIZE ? limit : SP_MAX_FILE_SIZE;
    uint8_t *bytes = NULL;
    if (entry->refusal) {
        sp_fail("%s", entry->refusal);
    } else if (entry->size > limit) {
        sp_fail("the file is larger than the limit of %zu bytes", limit);
    } else {
        bytes = sp_alloc((size_t)entry->size + 1, 1);
    }
    if (!bytes || !fill(zip, entry, bytes)) {
        sp_fail("in %s: %s", zip->path, sp_error());
        free(bytes);
        return NULL;
    }
    *size = (size_t)entry->size;
    return bytes;
}

// --- Opening and closing ---

static void close_zip(sp_archive *archive)
{
    zip_archive *zip = (zip_archive *)archive;
    if (zip->mounted) {
        PHYSFS_unmount(zip->label);
        mounted_count--;
    }
    if (mounted_count == 0 && started_physfs) {
        PHYSFS_deinit();
        started_physfs = false;
    }
    if (zip->source.file) {
        fclose(zip->source.file);
    }
    sp_arena_free(&zip->index.arena);
    free(zip->path);
    free(zip);
}

static bool give_to_physfs(zip_archive *zip)
{
    if (!PHYSFS_isInit()) {
        started_physfs = PHYSFS_init(NULL);
        if (!started_physfs) {
            return sp_fail("PhysicsFS cannot start (%s)", last_error());
        }
    }
    snprintf(zip->label, sizeof zip->label, "southpaw-%" PRIxPTR ".zip", (uintptr_t)zip);
    PHYSFS_Io *io = make_cursor(&zip->source);
    if (!io) {
        return false;
    }
    if (!PHYSFS_mountIo(io, zip->label, zip->label, true)) {
        destroy(io);
        return sp_fail("the zip cannot be read (%s)", last_error());
    }
    zip->mounted = true;
    mounted_count++;
    return true;
}

static bool read_index(zip_archive *zip)
{
    if (!zip->source.data) {
        zip->source.file = sp_disk_open(zip->path, "rb");
        if (!zip->source.file) {
            return sp_fail("%s", strerror(errno));
        }
        zip->source.size = sp_disk_size(zip->source.file);
    }
    return sp_zip_read_index(&zip->source, &zip->index);
}

sp_archive *sp_zip_open(const char *path, const void *data, size_t size)
{
    zip_archive *zip = sp_alloc(1, sizeof *zip);
    if (!zip) {
        return NULL;
    }
    zip->archive = (sp_archive){describe, list, unpack, close_zip};
    zip->source = (sp_zip_source){.data = data, .size = size};
    zip->path = sp_copy_text(path);
    make_remainders(zip->remainders);
    bool opened = zip->path && read_index(zip);
    sp_disk_lock();
    // PhysicsFS refuses a zip with nothing in it.
    opened = opened && (zip->index.count == 0 || give_to_physfs(zip));
    if (!opened) {
        close_zip(&zip->archive);
    }
    sp_disk_unlock();
    return opened ? &zip->archive : NULL;
}
