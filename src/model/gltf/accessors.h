// Typed arrays within buffers (glTF 2.0, 3.6.2). They are read in place, an element at a time, so
// that a primitive pays only for its own part of one that many share.
#ifndef SP_MODEL_GLTF_ACCESSORS_H
#define SP_MODEL_GLTF_ACCESSORS_H

#include "model/gltf/reader.h"

typedef enum sp_gltf_component {
    SP_GLTF_INT8 = 5120,
    SP_GLTF_UINT8 = 5121,
    SP_GLTF_INT16 = 5122,
    SP_GLTF_UINT16 = 5123,
    SP_GLTF_UINT32 = 5125,
    SP_GLTF_FLOAT = 5126,
} sp_gltf_component;

typedef struct sp_gltf_accessor {
    const unsigned char *bytes;
    size_t stride; // 0 if it is all zeros.
    size_t count;
    size_t element_size;
    sp_gltf_component component;
    int width; // Components in an element, up to 16.
    bool normalized;
    const float *times; // Its values, once a clip has found them to be in order.
} sp_gltf_accessor;

// Reads all but the bytes, as if they were tightly packed.
bool sp_gltf_read_layout(sp_gltf_value item, sp_gltf_accessor *accessor);

// The accessor that a property names, whose width must be from `least` to `most`. NULL if it is
// absent, or on failure.
sp_gltf_accessor *sp_gltf_get_accessor(sp_gltf_value object, const char *key, int least, int most);

bool sp_gltf_check_width(sp_gltf_value object, const char *key, const sp_gltf_accessor *accessor,
                         int least, int most);

// The integer that stands for 1, if it is normalized.
int64_t sp_gltf_most_integer(sp_gltf_component component);

// Writes an element's `width` numbers. Any that is not finite becomes 0, and the result false.
bool sp_gltf_read_element(const sp_gltf_accessor *accessor, size_t index, float *numbers);

// An element of an accessor of single integers.
uint32_t sp_gltf_read_index(const sp_gltf_accessor *accessor, size_t index);

#endif
