// GLB files in memory, made from C arrays and a little JSON. In all JSON here, ' stands for ".
#ifndef SP_TESTS_MODEL_GLTF_WRITER_H
#define SP_TESTS_MODEL_GLTF_WRITER_H

#include "base/text.h"

// An array becomes the buffer view, and the accessor, of its own number.
typedef struct gltf_array {
    int component;
    int width;
    const void *data; // With NULL, the accessor has no view.
    size_t size;
    const char *accessor; // More members of each, which override the usual ones.
    const char *view;
} gltf_array;

// Each gives the first four fields. GLTF_ZEROS is an accessor with no view.
#define GLTF_DATA(type, code, width, ...)                                                          \
    code, width, (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__})
#define GLTF_INT8(width, ...) GLTF_DATA(int8_t, 5120, width, __VA_ARGS__)
#define GLTF_UINT8(width, ...) GLTF_DATA(uint8_t, 5121, width, __VA_ARGS__)
#define GLTF_INT16(width, ...) GLTF_DATA(int16_t, 5122, width, __VA_ARGS__)
#define GLTF_UINT16(width, ...) GLTF_DATA(uint16_t, 5123, width, __VA_ARGS__)
#define GLTF_UINT32(width, ...) GLTF_DATA(uint32_t, 5125, width, __VA_ARGS__)
#define GLTF_FLOATS(width, ...) GLTF_DATA(float, 5126, width, __VA_ARGS__)
#define GLTF_ZEROS(width, count) 5126, width, NULL, sizeof(float) * (width) * (count)

#define GLTF_ARRAYS(...) ((const gltf_array[]){__VA_ARGS__, {0}})

// A triangle that faces +Z, and a square from -1 to 1 that does as a fan.
#define GLTF_TRIANGLE GLTF_FLOATS(3, 0, 0, 1, 2, 0, 1, 0, 3, 1)
#define GLTF_SQUARE GLTF_FLOATS(3, -1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0)

// One mesh of one primitive, whose POSITION is accessor 0, and a node that shows it.
#define GLTF_MESH(attributes, members)                                                             \
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0" attributes "}" members "}]}]"
#define GLTF_SHOWN(attributes, members) "'nodes': [{'mesh': 0}], " GLTF_MESH(attributes, members)

// Appends JSON as it is, but for its quotes.
void gltf_append_json(sp_text *text, const char *json);

// `members` are the rest of the top object. Free the result with sp_text_free().
sp_text gltf_make_glb(const gltf_array *arrays, const char *members);

#endif
