#include "model/gltf_writer.h"

void gltf_append_json(sp_text *text, const char *json)
{
    for (; *json; json++) {
        sp_text_append(text, *json == '\'' ? "\"" : json, 1);
    }
}

static void pad(sp_text *text, char filler)
{
    while (!text->failed && text->length % 4) {
        sp_text_append(text, &filler, 1);
    }
}

// Of two members with one name, the first counts.
static void open_item(sp_text *list, const char *overrides)
{
    sp_text_print(list, "%s{%s%s", list->length ? ", " : "", overrides ? overrides : "",
                  overrides ? ", " : "");
}

static void add_accessor(sp_text *accessors, const gltf_array *array, int number)
{
    static const char *const types[] = {"", "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    size_t size = array->component >= 5125 ? 4 : array->component >= 5122 ? 2 : 1;
    open_item(accessors, array->accessor);
    if (array->data) {
        sp_text_print(accessors, "'bufferView': %d, ", number);
    }
    sp_text_print(accessors, "'componentType': %d, 'type': '%s', 'count': %zu}", array->component,
                  types[array->width], array->size / size / (size_t)array->width);
}

static void append_words(sp_text *text, size_t first, size_t second)
{
    const uint32_t words[] = {(uint32_t)first, (uint32_t)second};
    sp_text_append(text, (const char *)words, sizeof words);
}

sp_text gltf_make_glb(const gltf_array *arrays, const char *members)
{
    sp_text binary = {0}, views = {0}, accessors = {0}, loose = {0}, json = {0}, file = {0};
    for (int i = 0; arrays[i].width; i++) {
        size_t size = arrays[i].data ? arrays[i].size : 0;
        open_item(&views, arrays[i].view);
        sp_text_print(&views, "'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu}", binary.length,
                      size);
        add_accessor(&accessors, &arrays[i], i);
        sp_text_append(&binary, size ? arrays[i].data : "", size);
        pad(&binary, 0);
    }
    sp_text_print(&loose,
                  "{%s, 'asset': {'version': '2.0'}, 'buffers': [{'byteLength': %zu}], "
                  "'bufferViews': [%s], 'accessors': [%s]}",
                  members, binary.length, sp_text_string(&views), sp_text_string(&accessors));
    gltf_append_json(&json, sp_text_string(&loose));
    pad(&json, ' ');
    sp_text_append(&file, "glTF", 4);
    append_words(&file, 2, 28 + json.length + binary.length);
    append_words(&file, json.length, 0x4e4f534a);
    sp_text_append(&file, sp_text_string(&json), json.length);
    append_words(&file, binary.length, 0x004e4942);
    sp_text_append(&file, sp_text_string(&binary), binary.length);
    sp_text_free(&binary);
    sp_text_free(&views);
    sp_text_free(&accessors);
    sp_text_free(&loose);
    sp_text_free(&json);
    return file;
}
