// The cbuffer of the program's own that every material sees.
#include "scene/air/record.h"

static bool set_constants(sp_scene *scene, const void *data, size_t size)
{
    sp_device *device = scene->device;
    sp_renderer *renderer = scene->renderer;
    sp_air_record *air = sp_air_of(scene);
    if (size && size == air->constants_size) {
        return sp_buffer_update(device, renderer->program_constants, data, size);
    }
    // A buffer of just this size lets the device refuse a shader that reads more.
    sp_buffer_desc desc = {.kind = SP_BUFFER_CONSTANT,
                           .data = data,
                           .size = size,
                           .dynamic = true,
                           .name = "sp_scene_set_constants"};
    sp_buffer buffer = size ? sp_buffer_create(device, &desc) : (sp_buffer){0};
    if (size && !buffer.id) {
        return false;
    }
    sp_buffer_destroy(device, renderer->program_constants);
    renderer->program_constants = buffer;
    air->constants_size = size;
    return true;
}

bool sp_scene_set_constants(sp_scene *scene, const void *data, size_t size)
{
    return (sp_scene_exists(scene) && (data || !size || sp_fail("data is NULL")) &&
            sp_have_air(scene) && set_constants(scene, data, size)) ||
           sp_fail("%s: %s", __func__, sp_error());
}
