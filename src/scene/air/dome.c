// Drawing the sky behind a scene.
#include "dome.hlsl.h"
#include "scene/air/record.h"

#include <string.h>

enum {
    CLOUD_MAP_SIZE = 256,
    CLOUDS_ACROSS = 6, // Of the map, which repeats.
    CLOUD_OCTAVES = 5,
};

// Stands for a far plane at infinity.
#define FARTHEST 1e9f

_Static_assert(sizeof(sp_dome_SceneSky) == sizeof(sp_surface_SceneSky), "they are one struct");

// How far a slope of random direction, through a corner of a repeating grid, rises over `offset`.
static float corner_rise(int x, int y, int cells, sp_vec2 offset)
{
    // Any large odd multipliers scatter the bits.
    uint32_t bits = (uint32_t)((x % cells + (y % cells + cells * cells) * cells)) * 0x9e3779b1U;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6bU;
    bits ^= bits >> 13;
    return offset.x * ((float)(bits & 255) / 127.5f - 1) +
           offset.y * ((float)(bits >> 8 & 255) / 127.5f - 1);
}

static float gradient_noise(int texel_x, int texel_y, int cells)
{
    int x = texel_x * cells / CLOUD_MAP_SIZE;
    int y = texel_y * cells / CLOUD_MAP_SIZE;
    float u = (float)(texel_x * cells % CLOUD_MAP_SIZE) / CLOUD_MAP_SIZE;
    float v = (float)(texel_y * cells % CLOUD_MAP_SIZE) / CLOUD_MAP_SIZE;
    float across = u * u * (3 - 2 * u);
    float top = sp_lerp(corner_rise(x, y, cells, (sp_vec2){u, v}),
                        corner_rise(x + 1, y, cells, (sp_vec2){u - 1, v}), across);
    float bottom = sp_lerp(corner_rise(x, y + 1, cells, (sp_vec2){u, v - 1}),
                           corner_rise(x + 1, y + 1, cells, (sp_vec2){u - 1, v - 1}), across);
    return sp_lerp(top, bottom, v * v * (3 - 2 * v));
}

static sp_texture create_cloud_map(sp_device *device)
{
    sp_image *image = sp_image_create(
        &(sp_image){.format = SP_FORMAT_R8, .width = CLOUD_MAP_SIZE, .height = CLOUD_MAP_SIZE});
    if (!image) {
        return (sp_texture){0};
    }
    uint8_t *texel = image->data;
    for (int y = 0; y < CLOUD_MAP_SIZE; y++) {
        for (int x = 0; x < CLOUD_MAP_SIZE; x++) {
            float sum = 0;
            for (int octave = CLOUD_OCTAVES - 1; octave >= 0; octave--) {
                sum = sum * 0.55f + gradient_noise(x, y, CLOUDS_ACROSS << octave);
            }
            *texel++ = sp_unorm8(0.5f + 0.8f * sum);
        }
    }
    sp_texture map =
        sp_texture_create(device, &(sp_texture_desc){.image = image, .name = "clouds"});
    sp_image_destroy(image);
    return map;
}

static bool create_parts(sp_device *device, sp_air_record *air)
{
    if (!air->pipeline.id) {
        sp_pipeline_desc desc = {
            .vertex_shader = &sp_dome_VS,
            .pixel_shader = &sp_dome_PS,
            .depth = {.compare = SP_COMPARE_LESS_EQUAL, .read_only = true},
            .name = "sky",
        };
        air->pipeline = sp_pipeline_create(device, &desc);
    }
    bool cloudy = air->sky.clouds > 0;
    if (cloudy && !air->cloud_map.id) {
        air->cloud_map = create_cloud_map(device);
    }
    return air->pipeline.id && (!cloudy || air->cloud_map.id) &&
           (air->dome_constants.id ||
            sp_create_constants(device, &air->dome_constants, sizeof(sp_dome_Constants), "sky"));
}

// The map repeats, and a small number keeps its precision.
static float drift_in_maps(float clouds)
{
    float maps = clouds / CLOUDS_ACROSS;
    return maps - floorf(maps);
}

static sp_dome_Constants constants_of(const sp_air_record *air, sp_camera camera, sp_vec2 size)
{
    // Parallel rays would all see one colour, so an orthographic camera sees the sky by its `fov`.
    if (camera.projection == SP_PROJECTION_ORTHOGRAPHIC) {
        camera.projection = SP_PROJECTION_PERSPECTIVE;
    }
    sp_vec2 extent = sp_camera_extent(&camera, size, 1);
    sp_axes axes = sp_camera_axes(&camera);
    const sp_daylight *day = &air->daylight;
    sp_dome_Constants constants = {
        .Look = axes.look,
        .Right = sp_vec3_scale(axes.right, extent.x / 2),
        .Up = sp_vec3_scale(axes.up, extent.y / 2),
        .PixelAngle = extent.y / fmaxf(sp_camera_viewport(&camera, size).height, 1),
        .EyeHeight = camera.position.y,
        .FarPlane = fminf(camera.far_z, FARTHEST),
        .ToDisc = day->to_disc,
        .DiscColor = day->disc,
        .DiscHalo = day->halo,
        .Stars = day->stars,
        .Clouds = air->sky.clouds,
        .CloudLit = day->cloud_lit,
        .CloudShade = day->cloud_shade,
        .CloudDrift = {drift_in_maps(air->sky.cloud_drift.x),
                       drift_in_maps(air->sky.cloud_drift.y)},
    };
    memcpy(&constants.Sky, &day->colors, sizeof constants.Sky);
    return constants;
}

bool sp_draw_dome(sp_scene *scene, const sp_shot *shot)
{
    sp_device *device = scene->device;
    sp_air_record *air = sp_air_of(scene);
    sp_pass_info pass = sp_pass_describe(device);
    sp_dome_Constants constants =
        constants_of(air, shot->camera, (sp_vec2){(float)pass.width, (float)pass.height});
    return create_parts(device, air) &&
           sp_buffer_update(device, air->dome_constants, &constants, sizeof constants) &&
           sp_set_pipeline(device, air->pipeline) &&
           sp_set_constants(device, SP_STAGE_BOTH, sp_dome_Constants_slot, air->dome_constants) &&
           sp_set_texture(device, SP_STAGE_PIXEL, sp_dome_CloudMap_slot, air->cloud_map) &&
           sp_set_sampler(device, SP_STAGE_PIXEL, sp_dome_CloudSampler_slot, (sp_sampler){0}) &&
           sp_draw(device, &(sp_draw_desc){.count = 3});
}
