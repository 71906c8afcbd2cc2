// Checked access to the JSON, and the reader's allowance of work.
#include "model/gltf/reader.h"

#include <float.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Compressed vertices grow some hundred times, and meshes that share accessors more.
#define FREE_ALLOWANCE ((uint64_t)256 << 20)
#define ALLOWANCE_PER_BYTE 1024
#define MOST_ALLOWANCE ((uint64_t)8 << 30)

static const struct {
    const char *key;
    const char *kind;
    const char *extension;
} lists[SP_GLTF_LIST_COUNT] = {
    [SP_GLTF_ACCESSORS] = {"accessors", "accessor"},
    [SP_GLTF_ANIMATIONS] = {"animations", "animation"},
    [SP_GLTF_BUFFERS] = {"buffers", "buffer"},
    [SP_GLTF_VIEWS] = {"bufferViews", "buffer view"},
    [SP_GLTF_CAMERAS] = {"cameras", "camera"},
    [SP_GLTF_IMAGES] = {"images", "image"},
    [SP_GLTF_MATERIALS] = {"materials", "material"},
    [SP_GLTF_MESHES] = {"meshes", "mesh"},
    [SP_GLTF_NODES] = {"nodes", "node"},
    [SP_GLTF_SAMPLERS] = {"samplers", "sampler"},
    [SP_GLTF_SCENES] = {"scenes", "scene"},
    [SP_GLTF_SKINS] = {"skins", "skin"},
    [SP_GLTF_TEXTURES] = {"textures", "texture"},
    [SP_GLTF_LIGHTS] = {"lights", "light", "KHR_lights_punctual"},
    [SP_GLTF_VARIANTS] = {"variants", "variant", "KHR_materials_variants"},
};

// --- Messages ---

SP_PRINTF_LIST(3)
static void describe(char *message, sp_gltf_value where, const char *format, va_list arguments)
{
    int length =
        where.kind ? snprintf(message, SP_MESSAGE_SIZE, "%s %d: ", where.kind, where.index) : 0;
    vsnprintf(message + length, SP_MESSAGE_SIZE - (size_t)length, format, arguments);
}

bool sp_gltf_fail(sp_gltf_value where, const char *format, ...)
{
    if (where.file->failed) {
        return false;
    }
    char message[SP_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    describe(message, where, format, arguments);
    va_end(arguments);
    where.file->failed = true;
    return sp_fail("%s", message);
}

void sp_gltf_warn(sp_gltf_value where, sp_gltf_warning kind, const char *format, ...)
{
    if (where.file->failed || where.file->warned & 1u << kind) {
        return;
    }
    char message[SP_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    describe(message, where, format, arguments);
    va_end(arguments);
    where.file->warned |= 1u << kind;
    sp_model_warn(where.file->source, "%s", message);
}

// --- The allowance ---

bool sp_gltf_spend(sp_gltf_value where, uint64_t count, size_t size)
{
    sp_gltf *file = where.file;
    uint64_t allowance = FREE_ALLOWANCE + ALLOWANCE_PER_BYTE * file->input;
    allowance = allowance < MOST_ALLOWANCE ? allowance : MOST_ALLOWANCE;
    if (size && count > (allowance - file->spent) / size) {
        return sp_gltf_fail(where, "it would unpack beyond the limit of %u MB for a file this size",
                            (unsigned)(allowance >> 20));
    }
    file->spent += count * size;
    return !file->failed;
}

void *sp_gltf_alloc(sp_gltf_value where, sp_arena *arena, size_t count, size_t size)
{
    if (!sp_gltf_spend(where, count, size)) {
        return NULL;
    }
    void *memory = sp_arena_alloc(arena, count, size);
    where.file->failed = !memory;
    return memory;
}

void *sp_gltf_keep(sp_gltf_value where, size_t count, size_t size)
{
    return sp_gltf_alloc(where, &where.file->model->arena, count, size);
}

void *sp_gltf_scratch(sp_gltf_value where, size_t count, size_t size)
{
    return sp_gltf_alloc(where, &where.file->scratch, count, size);
}

// --- Properties ---

static sp_gltf_value within(sp_gltf_value outer, const cJSON *json)
{
    outer.json = outer.file->failed ? NULL : json;
    return outer;
}

// cJSON keeps lists, so the search is counted: many items may refer to one with many properties.
static sp_gltf_value find(sp_gltf_value object, const char *key)
{
    if (object.json && !cJSON_IsObject(object.json)) {
        sp_gltf_fail(object, "what should hold \"%s\" is not an object", key);
    }
    const cJSON *member = sp_gltf_first(object).json;
    size_t steps = 0;
    for (; member && strcmp(member->string, key) != 0; member = member->next) {
        steps++;
    }
    sp_gltf_spend(object, steps, 4);
    return within(object, cJSON_IsNull(member) ? NULL : member);
}

static sp_gltf_value find_typed(sp_gltf_value object, const char *key, int types, const char *what)
{
    sp_gltf_value value = find(object, key);
    if (value.json && !(value.json->type & types)) {
        sp_gltf_fail(object, "\"%s\" is not %s", key, what);
        value.json = NULL;
    }
    return value;
}

sp_gltf_value sp_gltf_object(sp_gltf_value object, const char *key)
{
    return find_typed(object, key, cJSON_Object, "an object");
}

sp_gltf_value sp_gltf_array(sp_gltf_value object, const char *key)
{
    return find_typed(object, key, cJSON_Array, "an array");
}

sp_gltf_value sp_gltf_extension(sp_gltf_value object, const char *name)
{
    return sp_gltf_object(sp_gltf_object(object, "extensions"), name);
}

bool sp_gltf_flag(sp_gltf_value object, const char *key)
{
    const cJSON *flag =
        find_typed(object, key, cJSON_True | cJSON_False | cJSON_Number, "true or false").json;
    return flag && (cJSON_IsTrue(flag) || flag->valuedouble != 0);
}

// Exporters write the largest double for "no limit".
static float to_float(const cJSON *number)
{
    return (float)fmax(-FLT_MAX, fmin(number->valuedouble, FLT_MAX));
}

float sp_gltf_number(sp_gltf_value object, const char *key, float absent)
{
    const cJSON *number = find_typed(object, key, cJSON_Number, "a number").json;
    return number ? to_float(number) : absent;
}

static bool is_whole_below(const cJSON *number, double limit)
{
    return cJSON_IsNumber(number) && number->valuedouble >= 0 && number->valuedouble < limit &&
           number->valuedouble == floor(number->valuedouble);
}

size_t sp_gltf_size(sp_gltf_value object, const char *key, size_t absent)
{
    const cJSON *number = find(object, key).json;
    if (number && !is_whole_below(number, INT32_MAX + 1.0)) {
        sp_gltf_fail(object, "\"%s\" is not a whole number from 0 to %d", key, INT32_MAX);
        return absent;
    }
    return number ? (size_t)number->valuedouble : absent;
}

const char *sp_gltf_text(sp_gltf_value object, const char *key, const char *absent)
{
    const cJSON *text = find_typed(object, key, cJSON_String, "a string").json;
    return text ? text->valuestring : absent;
}

bool sp_gltf_numbers(sp_gltf_value object, const char *key, float *numbers, int count)
{
    sp_gltf_value array = sp_gltf_array(object, key);
    if (!array.json || !array.json->child) {
        return false;
    }
    const cJSON *number = array.json->child;
    for (int i = 0; i < count; i++, number = number->next) {
        if (!number || !cJSON_IsNumber(number)) {
            return sp_gltf_fail(object, "\"%s\" does not hold %d numbers", key, count);
        }
        numbers[i] = to_float(number);
    }
    return true;
}

int sp_gltf_choice(sp_gltf_value object, const char *key, const char *const *names)
{
    const char *text = sp_gltf_text(object, key, names[0]);
    for (int i = 0; names[i]; i++) {
        if (strcmp(text, names[i]) == 0) {
            return i;
        }
    }
    return SP_NONE;
}

const char *sp_gltf_name(sp_gltf_value object)
{
    const char *name = cJSON_GetStringValue(find(object, "name").json);
    char *copy = name ? sp_gltf_keep(object, strlen(name) + 1, 1) : NULL;
    return copy ? memcpy(copy, name, strlen(name) + 1) : "";
}

// --- Arrays ---

int sp_gltf_length(sp_gltf_value array)
{
    return cJSON_GetArraySize(array.json);
}

sp_gltf_value sp_gltf_first(sp_gltf_value array)
{
    return within(array, array.json ? array.json->child : NULL);
}

sp_gltf_value sp_gltf_next(sp_gltf_value element)
{
    return within(element, element.json->next);
}

bool sp_gltf_index_lists(sp_gltf_value root)
{
    sp_gltf *file = root.file;
    for (int list = 0; list < SP_GLTF_LIST_COUNT; list++) {
        const char *extension = lists[list].extension;
        sp_gltf_value array =
            sp_gltf_array(extension ? sp_gltf_extension(root, extension) : root, lists[list].key);
        file->items[list] = sp_gltf_scratch(root, sp_gltf_length(array), sizeof(sp_gltf_item));
        SP_GLTF_EACH (element, array) {
            file->items[list][file->counts[list]++].json = element.json;
        }
    }
    return !file->failed;
}

sp_gltf_value sp_gltf_at(sp_gltf *file, sp_gltf_list list, int index)
{
    return (sp_gltf_value){file, file->items[list][index].json, lists[list].kind, index};
}

sp_gltf_value sp_gltf_resolve(sp_gltf_value reference, sp_gltf_list list)
{
    const cJSON *number = reference.json;
    if (number && is_whole_below(number, reference.file->counts[list])) {
        return sp_gltf_at(reference.file, list, number->valueint);
    }
    if (number && cJSON_IsNumber(number)) {
        sp_gltf_fail(reference, "%s %.10g does not exist", lists[list].kind, number->valuedouble);
    } else if (number) {
        sp_gltf_fail(reference, "its index into \"%s\" is not a number", lists[list].key);
    }
    return within(reference, NULL);
}

sp_gltf_value sp_gltf_follow(sp_gltf_value object, const char *key, sp_gltf_list list)
{
    return sp_gltf_resolve(find(object, key), list);
}

void *sp_gltf_once(sp_gltf_value item, sp_gltf_list list, sp_arena *arena, size_t size,
                   void (*make)(sp_gltf_value item, void *made))
{
    if (!item.json) {
        return NULL;
    }
    void **made = &item.file->items[list][item.index].made;
    if (!*made) {
        *made = sp_gltf_alloc(item, arena, 1, size);
        if (*made) {
            make(item, *made);
        }
    }
    return item.file->failed ? NULL : *made;
}
