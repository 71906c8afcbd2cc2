#include "probe.h"

#include "probe.hlsl.h"
#include "scene/surroundings.h"

const sp_color *probe(sp_scene *scene, probe_query query)
{
    sp_device *device = sp_scene_device(scene);
    probe_Query values = {
        .Light = query.light, .Roughness = query.roughness, .Function = query.function};
    sp_buffer constants = sp_buffer_create(
        device,
        &(sp_buffer_desc){.kind = SP_BUFFER_CONSTANT, .size = sizeof values, .data = &values});
    sp_pipeline pipeline = sp_pipeline_create(
        device, &(sp_pipeline_desc){.vertex_shader = &probe_VS, .pixel_shader = &probe_PS});
    sp_texture target = test_target(device, SP_FORMAT_RGBA32F, PROBE_SIZE, PROBE_SIZE);
    assert_ok(sp_scene_surround(scene) &&
              sp_pass_begin(device, &(sp_pass_desc){.colors[0].texture = target}) &&
              scene->surroundings->bind(scene, &query.view) && sp_set_pipeline(device, pipeline) &&
              sp_set_constants(device, SP_STAGE_PIXEL, probe_Query_slot, constants) &&
              sp_draw(device, &(sp_draw_desc){.count = 3}) && sp_pass_end(device));
    return test_read(device, target)->data;
}

sp_vec3 probe_direction(int pixel)
{
    int x = pixel % PROBE_SIZE;
    int y = pixel / PROBE_SIZE;
    return sp_vec3_normalize(
        (sp_vec3){(float)x - 7.5f, (float)y - 7.5f, (x + y) % 2 ? 3.0f : -3.0f});
}

sp_vec3 probe_panorama_direction(int x, int y, int width, int height)
{
    float longitude = 2 * SP_PI * (((float)x + 0.5f) / (float)width - 0.5f);
    float latitude = SP_PI * (0.5f - ((float)y + 0.5f) / (float)height);
    float radius = sp_cos(latitude);
    return (sp_vec3){radius * sp_cos(longitude), sp_sin(latitude), -radius * sp_sin(longitude)};
}

sp_image *probe_panorama(int width, int height, sp_color (*light)(sp_vec3 direction))
{
    sp_image *image =
        sp_image_create(&(sp_image){.format = SP_FORMAT_RGBA32F, .width = width, .height = height});
    assert_ok(image);
    for (int i = 0; light && i < width * height; i++) {
        ((sp_color *)image->data)[i] =
            light(probe_panorama_direction(i % width, i / width, width, height));
    }
    return image;
}

void probe_light_with(sp_scene *scene, sp_image *image, sp_environment_light light)
{
    light.environment = sp_environment_create(sp_scene_device(scene), image);
    assert_ok(light.environment && sp_scene_set_environment(scene, &light));
    sp_environment_destroy(light.environment);
    sp_image_destroy(image);
}
