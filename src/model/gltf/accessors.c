#include "model/gltf/accessors.h"

#include <string.h>

// 0 if there is no such type.
static size_t component_size(size_t type)
{
    static const unsigned char sizes[] = {1, 1, 2, 2, 0, 4, 4};
    return type >= SP_GLTF_INT8 && type <= SP_GLTF_FLOAT ? sizes[type - SP_GLTF_INT8] : 0;
}

// Only attributes of an application's own can be the smaller matrices, and those are not read.
bool sp_gltf_read_layout(sp_gltf_value item, sp_gltf_accessor *accessor)
{
    static const char *const types[] = {"", "SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", NULL};
    static const int widths[] = {0, 1, 2, 3, 4, 16};
    int type = sp_gltf_choice(item, "type", types);
    size_t component = sp_gltf_size(item, "componentType", 0);
    if (type <= 0) {
        return sp_gltf_fail(item, "its \"type\" is not SCALAR, VEC2, VEC3, VEC4 or MAT4");
    }
    if (!component_size(component)) {
        return sp_gltf_fail(item, "%zu is not a \"componentType\"", component);
    }
    size_t size = component_size(component) * (size_t)widths[type];
    *accessor = (sp_gltf_accessor){
        .stride = size,
        .count = sp_gltf_size(item, "count", 0),
        .element_size = size,
        .component = (sp_gltf_component)component,
        .width = widths[type],
        .normalized = sp_gltf_flag(item, "normalized"),
    };
    return !item.file->failed;
}

// Finds an array's bytes from an object's bufferView and byteOffset.
static bool locate(sp_gltf_value object, sp_gltf_accessor *array)
{
    sp_gltf_bytes view = sp_gltf_view(object);
    size_t offset = sp_gltf_size(object, "byteOffset", 0);
    uint64_t span =
        array->count ? (uint64_t)(array->count - 1) * array->stride + array->element_size : 0;
    if (!view.data || offset + span > view.size) {
        sp_gltf_fail(object, "it claims %zu elements, which its buffer view does not hold",
                     array->count);
        return false;
    }
    array->bytes = view.data + offset;
    return true;
}

static void apply_sparse(sp_gltf_value sparse, sp_gltf_accessor *accessor)
{
    sp_gltf_value places = sp_gltf_object(sparse, "indices");
    size_t component = sp_gltf_size(places, "componentType", 0);
    if (!component_size(component) || component == SP_GLTF_FLOAT) {
        sp_gltf_fail(sparse, "its sparse indices are not integers");
        return;
    }
    size_t count = sp_gltf_size(sparse, "count", 0);
    size_t size = accessor->element_size;
    sp_gltf_accessor values = {.stride = size, .count = count, .element_size = size};
    sp_gltf_accessor indices = {.count = count, .component = (sp_gltf_component)component};
    indices.stride = indices.element_size = component_size(component);
    if (!locate(places, &indices) || !locate(sp_gltf_object(sparse, "values"), &values) ||
        !sp_gltf_spend(sparse, count, size)) {
        return;
    }
    unsigned char *dense = sp_gltf_scratch(sparse, accessor->count, size);
    if (!dense) {
        return;
    }
    for (size_t i = 0; accessor->stride && i < accessor->count; i++) {
        memcpy(dense + i * size, accessor->bytes + i * accessor->stride, size);
    }
    for (size_t i = 0; i < count; i++) {
        size_t index = sp_gltf_read_index(&indices, i);
        if (index >= accessor->count) {
            sp_gltf_fail(sparse, "its sparse index %zu is beyond its %zu elements", index,
                         accessor->count);
            return;
        }
        memcpy(dense + index * size, values.bytes + i * size, size);
    }
    accessor->bytes = dense;
    accessor->stride = size;
}

static void read_accessor(sp_gltf_value item, void *made)
{
    static const unsigned char zeros[sizeof(sp_mat4)] = {0};
    sp_gltf_accessor *accessor = made;
    if (!sp_gltf_read_layout(item, accessor)) {
        return;
    }
    sp_gltf_value view = sp_gltf_follow(item, "bufferView", SP_GLTF_VIEWS);
    size_t stride = sp_gltf_size(view, "byteStride", 0);
    if (!view.json) {
        accessor->bytes = zeros;
        accessor->stride = 0;
    } else if (stride && stride < accessor->element_size) {
        sp_gltf_fail(item, "its elements of %zu bytes overlap at a stride of %zu",
                     accessor->element_size, stride);
    } else {
        accessor->stride = stride ? stride : accessor->element_size;
        locate(item, accessor);
    }
    sp_gltf_value sparse = sp_gltf_object(item, "sparse");
    if (sparse.json) {
        apply_sparse(sparse, accessor);
    }
}

bool sp_gltf_check_width(sp_gltf_value object, const char *key, const sp_gltf_accessor *accessor,
                         int least, int most)
{
    return (accessor->width >= least && accessor->width <= most) ||
           sp_gltf_fail(object, "the accessor of \"%s\" has %d numbers an element, not %d", key,
                        accessor->width, least);
}

sp_gltf_accessor *sp_gltf_get_accessor(sp_gltf_value object, const char *key, int least, int most)
{
    sp_gltf_accessor *accessor =
        sp_gltf_once(sp_gltf_follow(object, key, SP_GLTF_ACCESSORS), SP_GLTF_ACCESSORS,
                     &object.file->scratch, sizeof *accessor, read_accessor);
    return accessor && sp_gltf_check_width(object, key, accessor, least, most) ? accessor : NULL;
}

static uint32_t read_unsigned(const unsigned char *bytes, size_t size)
{
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value |= (uint32_t)bytes[i] << 8 * i;
    }
    return value;
}

int64_t sp_gltf_most_integer(sp_gltf_component component)
{
    bool is_signed = component == SP_GLTF_INT8 || component == SP_GLTF_INT16;
    return ((int64_t)1 << 8 * component_size(component)) / (is_signed ? 2 : 1) - 1;
}

static void read_integers(const sp_gltf_accessor *accessor, const unsigned char *bytes,
                          float *numbers)
{
    size_t size = component_size(accessor->component);
    int64_t range = (int64_t)1 << 8 * size;
    int64_t most = sp_gltf_most_integer(accessor->component);
    for (int i = 0; i < accessor->width; i++, bytes += size) {
        int64_t value = read_unsigned(bytes, size);
        float number = (float)(value > most ? value - range : value);
        numbers[i] = accessor->normalized ? sp_clamp(number / (float)most, -1, 1) : number;
    }
}

bool sp_gltf_read_element(const sp_gltf_accessor *accessor, size_t index, float *numbers)
{
    const unsigned char *bytes = accessor->bytes + index * accessor->stride;
    if (accessor->component != SP_GLTF_FLOAT) {
        read_integers(accessor, bytes, numbers);
        return true;
    }
    bool is_sound = true;
    for (int i = 0; i < accessor->width; i++, bytes += sizeof(float)) {
        float number;
        memcpy(&number, bytes, sizeof number);
        is_sound &= isfinite(number) != 0;
        numbers[i] = isfinite(number) ? number : 0;
    }
    return is_sound;
}

uint32_t sp_gltf_read_index(const sp_gltf_accessor *accessor, size_t index)
{
    return read_unsigned(accessor->bytes + index * accessor->stride, accessor->element_size);
}
