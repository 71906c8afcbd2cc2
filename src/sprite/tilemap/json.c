// A reader's failures, warnings and memory, and checked values from JSON.
#include "sprite/tilemap/reader.h"

#include "base/hash.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_MEMORY = 1 << 30,
    MAX_NUMBER = 1 << 30,
};

void sp_map_fail(sp_map_reader *reader, const char *format, ...)
{
    if (!reader->failed) {
        char message[SP_MESSAGE_SIZE];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
        sp_map_check(reader, sp_fail("%s", message));
    }
}

bool sp_map_check(sp_map_reader *reader, bool ok)
{
    reader->failed |= !ok;
    return !reader->failed;
}

void sp_map_blame(sp_map_reader *reader, const char *format, ...)
{
    if (reader->failed) {
        char place[SP_MESSAGE_SIZE / 4];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(place, sizeof place, format, arguments);
        va_end(arguments);
        sp_fail("%s: %s", place, sp_error());
    }
}

void sp_map_warn(sp_map_reader *reader, const char *format, ...)
{
    if (reader->failed || reader->warning_count == SP_MAX_MAP_WARNINGS) {
        return;
    }
    char message[SP_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    uint64_t hash = sp_hash_bytes(message, strlen(message));
    for (int i = 0; i < reader->warning_count; i++) {
        if (reader->warnings[i] == hash) {
            return;
        }
    }
    reader->warnings[reader->warning_count++] = hash;
    bool last = reader->warning_count == SP_MAX_MAP_WARNINGS;
    sp_log(&reader->desc->logger, SP_LOG_WARNING, "%s: %s%s", reader->path, message,
           last ? " (no more warnings are given)" : "");
}

void *sp_map_alloc(sp_map_reader *reader, size_t count, size_t size)
{
    sp_arena *arena = &reader->map->arena;
    if (arena->total + (uint64_t)count * size > MAX_MEMORY) {
        sp_map_fail(reader, "the map needs more than the limit of %d MiB", MAX_MEMORY >> 20);
    }
    void *memory = reader->failed ? NULL : sp_arena_alloc(arena, count, size);
    sp_map_check(reader, memory != NULL);
    return memory;
}

const char *sp_map_keep(sp_map_reader *reader, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = size > 1 ? sp_map_alloc(reader, size, 1) : NULL;
    return copy ? memcpy(copy, text, size) : "";
}

// The place of a word in a list that spaces part, or -1.
static int find_word(const char *words, const char *word)
{
    size_t wanted = strlen(word);
    for (int index = 0; *words; index++) {
        size_t length = strcspn(words, " ");
        if (length == wanted && memcmp(words, word, length) == 0) {
            return index;
        }
        words += length + (words[length] == ' ');
    }
    return -1;
}

void sp_json_expect(sp_map_reader *reader, const cJSON *json, const char *what, const char *known)
{
    if (!cJSON_IsObject(json)) {
        sp_map_fail(reader, "%s is not a JSON object", what);
    }
    SP_MAP_EACH (reader, member, json) {
        if (find_word(known, member->string) < 0) {
            sp_map_warn(reader, "\"%.80s\" of %s is not read", member->string, what);
        }
    }
}

const cJSON *sp_json_member(const cJSON *json, const char *key)
{
    const cJSON *value = cJSON_IsObject(json) ? cJSON_GetObjectItemCaseSensitive(json, key) : NULL;
    return cJSON_IsNull(value) ? NULL : value;
}

static const cJSON *typed_member(sp_map_reader *reader, const cJSON *json, const char *key,
                                 int types, const char *description)
{
    const cJSON *value = sp_json_member(json, key);
    if (value && !(value->type & types)) {
        sp_map_fail(reader, "\"%s\" is not %s", key, description);
    }
    return reader->failed ? NULL : value;
}

const cJSON *sp_json_array(sp_map_reader *reader, const cJSON *json, const char *key)
{
    return typed_member(reader, json, key, cJSON_Array, "an array");
}

const cJSON *sp_json_object(sp_map_reader *reader, const cJSON *json, const char *key)
{
    return typed_member(reader, json, key, cJSON_Object, "an object");
}

bool sp_json_bool(sp_map_reader *reader, const cJSON *json, const char *key, bool fallback)
{
    const cJSON *value = typed_member(reader, json, key, cJSON_True | cJSON_False, "true or false");
    return value ? cJSON_IsTrue(value) : fallback;
}

static double read_number(sp_map_reader *reader, const cJSON *json, const char *key, int least,
                          double fallback)
{
    const cJSON *value = typed_member(reader, json, key, cJSON_Number, "a number");
    if (value && !(value->valuedouble >= least && value->valuedouble <= MAX_NUMBER)) {
        sp_map_fail(reader, "\"%s\" is %.15g, but must be from %d to %d", key, value->valuedouble,
                    least, MAX_NUMBER);
    }
    return value && !reader->failed ? value->valuedouble : fallback;
}

float sp_json_float(sp_map_reader *reader, const cJSON *json, const char *key, float fallback)
{
    return (float)read_number(reader, json, key, -MAX_NUMBER, fallback);
}

sp_vec2 sp_json_pair(sp_map_reader *reader, const cJSON *json, const char *x, const char *y,
                     sp_vec2 fallback)
{
    fallback.x = sp_json_float(reader, json, x, fallback.x);
    fallback.y = sp_json_float(reader, json, y, fallback.y);
    return fallback;
}

int sp_json_int(sp_map_reader *reader, const cJSON *json, const char *key, int least, int fallback)
{
    double number = read_number(reader, json, key, least, fallback);
    if (number < least) {
        sp_map_fail(reader, "\"%s\" is missing", key);
    } else if (number != floor(number)) {
        sp_map_fail(reader, "\"%s\" is %.15g, which is not a whole number", key, number);
    }
    return reader->failed ? least : (int)number;
}

uint32_t sp_json_gid(sp_map_reader *reader, const cJSON *value)
{
    double number = cJSON_IsNumber(value) ? value->valuedouble : -1;
    if (!(number >= 0 && number <= UINT32_MAX && number == floor(number))) {
        sp_map_fail(reader, "a gid is not a whole number from 0 to 4294967295");
        return 0;
    }
    return (uint32_t)number;
}

const char *sp_json_text(sp_map_reader *reader, const cJSON *json, const char *key,
                         const char *fallback)
{
    const cJSON *value = typed_member(reader, json, key, cJSON_String, "a string");
    return value ? value->valuestring : fallback;
}

const char *sp_json_name(sp_map_reader *reader, const cJSON *json, const char *key,
                         const char *fallback)
{
    const char *text = sp_json_text(reader, json, key, NULL);
    return text ? sp_map_keep(reader, text) : fallback;
}

// Tiled 1.9 wrote "class", and the versions before and after it "type".
const char *sp_json_class(sp_map_reader *reader, const cJSON *json, const char *fallback)
{
    const char *name = sp_json_name(reader, json, "class", "");
    name = *name ? name : sp_json_name(reader, json, "type", "");
    return *name ? name : fallback;
}

int sp_json_choice(sp_map_reader *reader, const cJSON *json, const char *key, const char *choices,
                   int fallback)
{
    const char *text = sp_json_text(reader, json, key, "");
    int index = *text ? find_word(choices, text) : fallback;
    if (index < 0 && *text) {
        sp_map_fail(reader, "\"%s\" is \"%.80s\", but only these are read: %s", key, text, choices);
    } else if (index < 0) {
        sp_map_fail(reader, "\"%s\" is missing", key);
    }
    return index < 0 ? 0 : index;
}

sp_color sp_json_color(sp_map_reader *reader, const cJSON *json, const char *key, sp_color fallback)
{
    const char *text = sp_json_text(reader, json, key, "");
    if (!*text) {
        return fallback;
    }
    const char *digits = text + (*text == '#');
    size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[length] || (length != 6 && length != 8)) {
        sp_map_fail(reader, "\"%s\" is \"%.80s\", but must be #RRGGBB or #AARRGGBB", key, text);
        return fallback;
    }
    uint32_t bits = (uint32_t)strtoul(digits, NULL, 16);
    sp_color color = sp_color_from_hex(bits & 0xffffff);
    color.a = length == 8 ? (float)(bits >> 24) / 255 : 1;
    return color;
}
