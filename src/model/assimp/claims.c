#include "model/assimp/claims.h"

#include "base/error.h"
#include "base/memory.h"
#include "model/paths.h"

#include <southpaw/model.h>

#include <cjson/cJSON.h>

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

// --- glTF, whose JSON and nodes assimp follows by recursion, with no limit ---

// Each entry of `parents` becomes a node plus one, or stays 0.
static bool find_parents(const cJSON *nodes, int count, int *parents)
{
    int parent = 1;
    for (const cJSON *node = nodes->child; node; node = node->next, parent++) {
        const cJSON *children = cJSON_GetObjectItemCaseSensitive(node, "children");
        for (const cJSON *child = children ? children->child : NULL; child; child = child->next) {
            if (!cJSON_IsNumber(child) || child->valueint < 0 || child->valueint >= count) {
                return sp_fail("node %d has a child that does not exist", parent - 1);
            }
            if (parents[child->valueint]) {
                return sp_fail("node %d is a child twice, which glTF forbids", child->valueint);
            }
            parents[child->valueint] = parent;
        }
    }
    return true;
}

static bool check_depths(const int *parents, int count)
{
    for (int node = 0; node < count; node++) {
        int depth = 1;
        for (int above = parents[node]; above; above = parents[above - 1]) {
            if (++depth > SP_MAX_MODEL_DEPTH) {
                return sp_fail("its nodes form a loop, or are nested beyond the limit of %d",
                               SP_MAX_MODEL_DEPTH);
            }
        }
    }
    return true;
}

static bool check_nodes(const cJSON *nodes)
{
    int count = cJSON_GetArraySize(nodes);
    int *parents = sp_alloc(count, sizeof *parents);
    bool sound = parents && find_parents(nodes, count, parents) && check_depths(parents, count);
    free(parents);
    return sound;
}

static bool check_gltf(const char *json, size_t size)
{
    const char *end = json;
    cJSON *root = cJSON_ParseWithLengthOpts(json, size, &end, false);
    if (!root) {
        return sp_fail("its JSON is malformed or too deeply nested, at byte %zu",
                       (size_t)(end - json));
    }
    const cJSON *nodes = cJSON_GetObjectItemCaseSensitive(root, "nodes");
    bool sound = !cJSON_IsArray(nodes) || check_nodes(nodes);
    cJSON_Delete(root);
    return sound;
}

static bool check_glb(const char *file, size_t size)
{
    struct {
        uint32_t magic, version, file_size, json_size, json_type;
    } header;
    if (!check_room(sizeof header, (double)size)) {
        return false;
    }
    memcpy(&header, file, sizeof header);
    return check_room(fmax(header.file_size, (double)header.json_size + sizeof header),
                      (double)size) &&
           check_gltf(file + sizeof header, header.json_size);
}

bool sp_check_model_claims(const char *path, const char *file, size_t size)
{
    if (starts_with(file, "glTF")) {
        return check_glb(file, size);
    }
    if (starts_with(file, "ply") || starts_with(file, "PLY")) {
        return check_ply(file, size);
    }
    if (sp_path_ends_with(path, ".gltf")) {
        return check_gltf(file, size);
    }
    return !sp_path_ends_with(path, ".off") || check_off(file);
}
