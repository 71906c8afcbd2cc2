// TexturePacker's JSON, and Aseprite's, which adds durations and tags to it.
#include "sprite/atlas.h"

#include "base/error.h"
#include "base/memory.h"

#include <cjson/cJSON.h>
#include <stdlib.h>
#include <string.h>

// Numbers up to this are exact as floats.
#define MAX_NUMBER 16777216.0

static const char *const direction_names[] = {
    [SP_PLAY_FORWARD] = "forward",
    [SP_PLAY_REVERSE] = "reverse",
    [SP_PLAY_PING_PONG] = "pingpong",
    [SP_PLAY_PING_PONG_REVERSE] = "pingpong_reverse",
};

// Keys match in any letter case. A null counts as absent.
static const cJSON *member(const cJSON *object, const char *key)
{
    const cJSON *value = cJSON_IsObject(object) ? cJSON_GetObjectItem(object, key) : NULL;
    return cJSON_IsNull(value) ? NULL : value;
}

static bool read_number(const cJSON *object, const char *key, double least, float *number)
{
    const cJSON *value = member(object, key);
    if (!cJSON_IsNumber(value)) {
        return sp_fail("\"%s\" is %s", key, value ? "not a number" : "missing");
    }
    if (!(value->valuedouble >= least && value->valuedouble <= MAX_NUMBER)) {
        return sp_fail("\"%s\" is %g, but must be from %.0f to %.0f", key, value->valuedouble,
                       least, MAX_NUMBER);
    }
    *number = (float)value->valuedouble;
    return true;
}

// Reads two numbers of the object `key`, if it is there. `names` has a letter for each.
static bool read_pair(const cJSON *parent, const char *key, const char names[2], double least,
                      sp_vec2 *pair)
{
    const cJSON *object = member(parent, key);
    return !object ||
           (read_number(object, (char[]){names[0], 0}, least, &pair->x) &&
            read_number(object, (char[]){names[1], 0}, least, &pair->y)) ||
           sp_fail("in \"%s\", %s", key, sp_error());
}

static bool read_frame(const cJSON *item, sp_sprite_frame *frame)
{
    const cJSON *rotated = member(item, "rotated");
    if (!member(item, "frame")) {
        return sp_fail("\"frame\" is missing");
    }
    if (rotated && !cJSON_IsBool(rotated)) {
        return sp_fail("\"rotated\" is neither true nor false");
    }
    sp_vec2 corner = {0};
    sp_vec2 size = {0};
    float milliseconds = 0;
    if (!read_pair(item, "frame", "xy", 0, &corner) || !read_pair(item, "frame", "wh", 0, &size)) {
        return false;
    }
    // The file gives the size of the upright picture, however it is stored.
    frame->rotated = cJSON_IsTrue(rotated);
    frame->source = frame->rotated ? (sp_rect){corner.x, corner.y, size.y, size.x}
                                   : (sp_rect){corner.x, corner.y, size.x, size.y};
    frame->size = size;
    bool read = read_pair(item, "spriteSourceSize", "xy", -MAX_NUMBER, &frame->offset) &&
                read_pair(item, "sourceSize", "wh", 0, &frame->size) &&
                read_pair(item, "anchor", "xy", -MAX_NUMBER, &frame->pivot) &&
                read_pair(item, "pivot", "xy", -MAX_NUMBER, &frame->pivot) &&
                (!member(item, "duration") || read_number(item, "duration", 0, &milliseconds));
    frame->duration = milliseconds / 1000;
    return read;
}

static bool read_frames(sp_atlas *atlas, const cJSON *frames)
{
    for (const cJSON *item = frames->child; item; item = item->next) {
        const char *name =
            item->string ? item->string : cJSON_GetStringValue(member(item, "filename"));
        sp_sprite_frame *frame = sp_atlas_add_frame(atlas, name ? name : "");
        if (!frame) {
            return false;
        }
        if (!read_frame(item, frame)) {
            return sp_fail("frame %d (\"%.200s\"): %s", atlas->frame_count - 1, frame->name,
                           sp_error());
        }
    }
    sp_atlas_sort_names(atlas->frame_names, atlas->frame_count);
    return true;
}

static bool read_direction(const cJSON *tag, sp_play_direction *direction)
{
    const cJSON *value = member(tag, "direction");
    for (size_t i = 0; cJSON_IsString(value) && i < SP_COUNT_OF(direction_names); i++) {
        if (strcmp(value->valuestring, direction_names[i]) == 0) {
            *direction = (sp_play_direction)i;
            return true;
        }
    }
    return !value || sp_fail("\"direction\" is not forward, reverse, pingpong or pingpong_reverse");
}

// Aseprite writes this number as a string.
static bool read_repeat(const cJSON *tag, int *repeat)
{
    const cJSON *value = member(tag, "repeat");
    char *rest = "";
    double count = cJSON_IsString(value) ? (double)strtol(value->valuestring, &rest, 10)
                                         : cJSON_GetNumberValue(value);
    if (value && (*rest || !(count >= 0 && count <= MAX_NUMBER))) {
        return sp_fail("\"repeat\" is not a count");
    }
    *repeat = value ? (int)count : 0;
    return true;
}

static bool read_tag(const sp_atlas *atlas, const cJSON *tag, sp_sprite_animation *animation)
{
    float from = 0;
    float to = 0;
    if (!read_number(tag, "from", 0, &from) || !read_number(tag, "to", 0, &to)) {
        return false;
    }
    if (from > to || to >= atlas->frame_count) {
        return sp_fail("it runs from %g to %g, but the frames run from 0 to %d", from, to,
                       atlas->frame_count - 1);
    }
    animation->frames = atlas->frames + (int)from;
    animation->frame_count = (int)to - (int)from + 1;
    return read_direction(tag, &animation->direction) && read_repeat(tag, &animation->repeat);
}

static bool read_tags(sp_atlas *atlas, const cJSON *tags)
{
    for (const cJSON *tag = tags ? tags->child : NULL; tag; tag = tag->next) {
        const char *name = cJSON_GetStringValue(member(tag, "name"));
        sp_sprite_animation *animation = sp_atlas_add_animation(atlas, name ? name : "");
        if (!animation) {
            return false;
        }
        if (!read_tag(atlas, tag, animation)) {
            return sp_fail("tag \"%.200s\": %s", animation->name, sp_error());
        }
    }
    return true;
}

static bool read_list(sp_atlas *atlas, const cJSON *list)
{
    if (!cJSON_IsArray(list) || !list->child) {
        return sp_fail("it is not a list of frames");
    }
    for (const cJSON *name = list->child; name; name = name->next) {
        if (!cJSON_IsString(name)) {
            return sp_fail("it holds something other than a frame's name");
        }
        const sp_sprite_frame *frame = sp_atlas_find_frame(atlas, name->valuestring);
        if (!frame) {
            return false;
        }
        sp_atlas_extend_animation(atlas, frame);
    }
    return true;
}

static bool read_lists(sp_atlas *atlas, const cJSON *lists)
{
    for (const cJSON *list = lists ? lists->child : NULL; list; list = list->next) {
        if (!sp_atlas_add_animation(atlas, list->string) || !read_list(atlas, list)) {
            return sp_fail("animation \"%.200s\": %s", list->string, sp_error());
        }
    }
    return true;
}

static sp_atlas *allocate_for(const cJSON *frames, const cJSON *tags, const cJSON *lists)
{
    int frame_count = cJSON_GetArraySize(frames);
    int animation_count = cJSON_GetArraySize(tags) + cJSON_GetArraySize(lists);
    int copy_count = 0;
    for (const cJSON *list = lists ? lists->child : NULL; list; list = list->next) {
        copy_count += cJSON_GetArraySize(list);
    }
    if (!frame_count) {
        sp_fail("it has no \"frames\", so it is not a TexturePacker or Aseprite atlas");
    } else if ((tags && !cJSON_IsArray(tags)) || (lists && !cJSON_IsObject(lists))) {
        sp_fail("\"frameTags\" must be an array, and \"animations\" an object");
    } else if (frame_count > SP_MAX_ATLAS_FRAMES || animation_count > SP_MAX_ATLAS_FRAMES ||
               copy_count > SP_MAX_ATLAS_FRAMES) {
        sp_fail("it has more than the limit of %d frames or animations", SP_MAX_ATLAS_FRAMES);
    } else {
        return sp_atlas_allocate(frame_count, animation_count, copy_count);
    }
    return NULL;
}

static bool read_image_name(sp_atlas *atlas, const cJSON *meta)
{
    const char *name = cJSON_GetStringValue(member(meta, "image"));
    if (!name || !*name) {
        return sp_fail("\"meta\" names no \"image\"");
    }
    atlas->image_name = sp_copy_text(name);
    return atlas->image_name != NULL;
}

static sp_atlas *read_atlas(const cJSON *root)
{
    const cJSON *frames = member(root, "frames");
    const cJSON *meta = member(root, "meta");
    const cJSON *tags = member(meta, "frameTags");
    const cJSON *lists = member(root, "animations");
    sp_atlas *atlas = allocate_for(frames, tags, lists);
    if (atlas && !(read_frames(atlas, frames) && read_tags(atlas, tags) &&
                   read_lists(atlas, lists) && read_image_name(atlas, meta))) {
        sp_atlas_destroy(atlas);
        return NULL;
    }
    if (atlas) {
        sp_atlas_sort_names(atlas->animation_names, atlas->animation_count);
    }
    return atlas;
}

static void fail_at(const char *json, size_t size, const char *fault)
{
    int line = 1;
    for (const char *c = json; c < fault; c++) {
        line += *c == '\n';
    }
    sp_fail("line %d: malformed JSON%s", line,
            memchr(json, 0, size) ? " (it is not UTF-8 text)" : "");
}

sp_atlas *sp_atlas_parse(const char *json, size_t size)
{
    const char *end = json;
    cJSON *root = cJSON_ParseWithLengthOpts(json, size, &end, false);
    while (root && end < json + size && (unsigned char)*end <= ' ') {
        end++;
    }
    sp_atlas *atlas = NULL;
    if (root && end == json + size) {
        atlas = read_atlas(root);
    } else {
        fail_at(json, size, end);
    }
    cJSON_Delete(root);
    return atlas;
}
