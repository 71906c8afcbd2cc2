#include "model/assimp/claims.h"

#include "base/error.h"
#include "base/path.h"

#include <cjson/cJSON.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

// --- PLY and OFF, in which assimp makes up the items that a file lacks ---

// The start of the next line that is not blank.
static const char *next_line(const char *text)
{
    text += strcspn(text, "\r\n");
    return text + strspn(text, " \t\r\n");
}

static bool check_room(double claimed, double room)
{
    return claimed <= room ||
           sp_fail("the file is cut short: its header claims more than it holds");
}

static bool check_lines_after(const char *line, double claimed)
{
    size_t count = 0;
    for (line = next_line(line); *line; line = next_line(line)) {
        count++;
    }
    return check_room(claimed, (double)count);
}

// An item is a line of text, or at least a byte for each of its properties.
static bool check_ply(const char *file, size_t size)
{
    bool is_text = false;
    double in_element = 0;
    double items = 0;
    double bytes = 0;
    const char *line = file;
    for (; *line && !starts_with(line, "end_header"); line = next_line(line)) {
        if (starts_with(line, "element ")) {
            const char *name = line + strlen("element ");
            name += strspn(name, " \t");
            in_element = (double)strtoull(name + strcspn(name, " \t\r\n"), NULL, 10);
            items += in_element;
        }
        bytes += starts_with(line, "property") ? in_element : 0;
        is_text |= starts_with(line, "format ascii");
    }
    if (!*line) {
        return sp_fail("the file is cut short: its header has no end");
    }
    return is_text ? check_lines_after(line, items) : check_room(fmax(items, bytes), (double)size);
}

// The counts of vertices and faces follow a keyword such as OFF or COFF, if there is one.
static bool check_off(const char *file)
{
    const char *counts = file + strspn(file, "CNSTOF \t\r\n");
    while (*counts == '#') {
        counts = next_line(counts);
    }
    char *end;
    double vertices = (double)strtoull(counts, &end, 10);
    double faces = (double)strtoull(end, NULL, 10);
    return check_lines_after(counts, vertices + faces);
}

bool sp_check_model_claims(const char *path, const char *file, size_t size)
{
    if (starts_with(file, "ply") || starts_with(file, "PLY")) {
        return check_ply(file, size);
    }
    return !sp_path_ends_with(path, ".off") || check_off(file);
}

// --- glTF 1.0, whose JSON assimp follows by recursion, with no limit ---

// Version 2 has arrays where version 1 has dictionaries.
bool sp_is_first_gltf(const char *file, size_t size)
{
    struct {
        uint32_t magic, version, file_size, json_size, json_type;
    } header;
    if (starts_with(file, "glTF") && size >= sizeof header) {
        memcpy(&header, file, sizeof header);
        if (header.version != 1 || header.file_size > size ||
            header.json_size > size - sizeof header) {
            return false;
        }
        file += sizeof header;
        size = header.json_size;
    }
    cJSON *root = cJSON_ParseWithLength(file, size);
    const cJSON *asset = cJSON_GetObjectItemCaseSensitive(root, "asset");
    const char *version = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(asset, "version"));
    bool is_first = cJSON_IsObject(cJSON_GetObjectItemCaseSensitive(root, "meshes")) &&
                    (!version || version[0] < '2');
    cJSON_Delete(root);
    return is_first;
}
