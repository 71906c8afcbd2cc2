// KHR_draco_mesh_compression: a primitive's decoded arrays stand in for its accessors.
#include "model/gltf/primitive.h"

#if SP_HAS_DRACO
#include "model/gltf/draco_decoder.h"

static sp_gltf_value find_extension(const sp_gltf_primitive *primitive)
{
    return sp_gltf_extension(primitive->json, "KHR_draco_mesh_compression");
}

// An accessor of 32-bit numbers, which the caller writes to `*numbers`. NULL on failure.
static sp_gltf_accessor *make_accessor(sp_gltf_primitive *primitive, sp_gltf_component component,
                                       size_t count, int width, void **numbers)
{
    size_t size = (size_t)width * sizeof(float);
    *numbers = sp_gltf_alloc(primitive->json, &primitive->scratch, count, size);
    sp_gltf_accessor *accessor =
        sp_gltf_alloc(primitive->json, &primitive->scratch, 1, sizeof *accessor);
    if (accessor) {
        *accessor = (sp_gltf_accessor){
            .bytes = *numbers,
            .stride = size,
            .count = count,
            .element_size = size,
            .component = component,
            .width = width,
        };
    }
    return accessor;
}

const sp_gltf_accessor *sp_gltf_open_draco(sp_gltf_primitive *primitive)
{
    sp_gltf_value extension = find_extension(primitive);
    sp_gltf_bytes packed = extension.json ? sp_gltf_view(extension) : (sp_gltf_bytes){0};
    if (!packed.data || !sp_gltf_spend(extension, packed.size, 1)) {
        return NULL;
    }
    primitive->draco = sp_draco_decode(packed.data, packed.size);
    if (!primitive->draco) {
        sp_gltf_fail(extension, "its Draco data is damaged, or too large for memory");
        return NULL;
    }
    void *numbers;
    const sp_gltf_accessor *indices = make_accessor(
        primitive, SP_GLTF_UINT32, sp_draco_index_count(primitive->draco), 1, &numbers);
    if (indices) {
        sp_draco_copy_indices(primitive->draco, numbers);
    }
    return indices;
}

const sp_gltf_accessor *sp_gltf_draco_attribute(sp_gltf_primitive *primitive, const char *name)
{
    if (!primitive->draco) {
        return NULL;
    }
    sp_gltf_value extension = find_extension(primitive);
    size_t id = sp_gltf_size(sp_gltf_object(extension, "attributes"), name, SIZE_MAX);
    sp_gltf_value item = sp_gltf_follow(primitive->attributes, name, SP_GLTF_ACCESSORS);
    sp_gltf_accessor layout = {0};
    if (id == SIZE_MAX || !item.json || !sp_gltf_read_layout(item, &layout)) {
        return NULL;
    }
    void *memory;
    const sp_gltf_accessor *accessor = make_accessor(
        primitive, SP_GLTF_FLOAT, sp_draco_vertex_count(primitive->draco), layout.width, &memory);
    float *numbers = memory;
    bool are_integers = false;
    if (!accessor || !sp_draco_copy_attribute(primitive->draco, (uint32_t)id, layout.width, numbers,
                                              &are_integers)) {
        sp_gltf_fail(extension, "its Draco data lacks %s", name);
        return NULL;
    }
    if (are_integers && layout.normalized && layout.component != SP_GLTF_FLOAT) {
        float most = (float)sp_gltf_most_integer(layout.component);
        for (size_t i = 0; i < accessor->count * (size_t)layout.width; i++) {
            numbers[i] = sp_clamp(numbers[i] / most, -1, 1);
        }
    }
    return accessor;
}

void sp_gltf_close_draco(sp_gltf_primitive *primitive)
{
    sp_draco_destroy(primitive->draco);
}
#endif
