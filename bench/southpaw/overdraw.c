#include "southpaw/scenes.h"

#include "overdraw.hlsl.h"

#include <southpaw/scene.h>

typedef struct overdraw_scene {
    bench_world world;
    sp_device *device;
    sp_pipeline pipeline;
    sp_texture texture;
    sp_buffer vertices;
    sp_buffer offsets;
    sp_buffer lights;
    sp_buffer frame;
    sp_draw_desc box;
} overdraw_scene;

static sp_vec3 grey(float level)
{
    return (sp_vec3){level, level, level};
}

// A buffer with no data is dynamic.
static sp_buffer make_buffer(sp_device *device, sp_buffer_kind kind, size_t size, const void *data)
{
    sp_buffer buffer = sp_buffer_create(device, &(sp_buffer_desc){kind, size, data, !data});
    bench_check(buffer.id);
    return buffer;
}

static sp_buffer make_lights(sp_device *device, const bench_world *world)
{
    overdraw_SceneLights lights = {.SceneAmbient = grey(world->light.ambient),
                                   .SceneLightCount = 2};
    overdraw_SceneLight light = {.kind = SP_LIGHT_DIRECTIONAL,
                                 .direction = world->sun_direction,
                                 .ambient = grey(world->light.ambient),
                                 .diffuse = grey(world->light.diffuse),
                                 .specular = grey(world->light.specular)};
    lights.SceneLightList[0] = light;
    light.kind = SP_LIGHT_POINT;
    light.position = world->lamp_position;
    light.rangeSquared = world->lamp_range * world->lamp_range;
    light.a0 = world->lamp_attenuation.x;
    light.a1 = world->lamp_attenuation.y;
    light.a2 = world->lamp_attenuation.z;
    lights.SceneLightList[1] = light;
    return make_buffer(device, SP_BUFFER_CONSTANT, sizeof lights, &lights);
}

static void update_frame(const overdraw_scene *self, int frame)
{
    const bench_world *world = &self->world;
    sp_camera camera = bench_camera(world->eye, frame);
    overdraw_Frame constants = {
        .ViewProjection = sp_camera_view_projection(&camera, world->size),
        .Eye = camera.position,
        .Material = {.ambient = grey(world->material.ambient),
                     .diffuse = grey(world->material.diffuse),
                     .specular = grey(world->material.specular),
                     .power = world->power,
                     .highlightCutoff = sp_pow(2, -32 / world->power)},
    };
    sp_buffer_update(self->device, self->frame, &constants, sizeof constants);
}

static void draw(void *state, int frame)
{
    const overdraw_scene *self = state;
    sp_device *device = self->device;
    update_frame(self, frame);
    sp_pass_begin(device, &(sp_pass_desc){.depth.discard = true});
    sp_set_pipeline(device, self->pipeline);
    sp_set_vertices(device, 0, self->vertices, 0);
    sp_set_vertices(device, 1, self->offsets, 0);
    sp_set_constants(device, SP_STAGE_BOTH, overdraw_Frame_slot, self->frame);
    sp_set_constants(device, SP_STAGE_PIXEL, overdraw_SceneLights_slot, self->lights);
    sp_set_texture(device, SP_STAGE_PIXEL, overdraw_Image_slot, self->texture);
    bench_check(sp_draw_instanced(device, &self->box, self->world.parts[0].count));
    bench_check(sp_pass_end(device));
}

static void upload_part(overdraw_scene *self, const bench_part *part)
{
    sp_geometry *box = sp_geometry_create(&part->shape);
    bench_check(box);
    self->vertices = make_buffer(self->device, SP_BUFFER_VERTEX,
                                 box->vertex_count * sizeof *box->vertices, box->vertices);
    self->box.indices = make_buffer(self->device, SP_BUFFER_INDEX32,
                                    box->index_count * sizeof *box->indices, box->indices);
    self->box.count = box->index_count;
    sp_geometry_destroy(box);
    self->offsets = make_buffer(self->device, SP_BUFFER_VERTEX,
                                part->count * sizeof *part->positions, part->positions);
    self->texture = bench_upload_texture(self->device, part->texture);
}

bench_scene bench_load_overdraw(sp_device *device, const bench_options *options)
{
    overdraw_scene *self = bench_alloc(1, sizeof *self);
    self->world = bench_make_world(options);
    self->device = device;
    upload_part(self, &self->world.parts[0]);
    self->lights = make_lights(device, &self->world);
    self->frame = make_buffer(device, SP_BUFFER_CONSTANT, sizeof(overdraw_Frame), NULL);
    sp_pipeline_desc pipeline = {
        .vertex_shader = &overdraw_VS,
        .pixel_shader = &overdraw_PS,
        .layout.elements = {{"POSITION", SP_VERTEX_FLOAT3},
                            {"NORMAL", SP_VERTEX_FLOAT3},
                            {"TEXCOORD", SP_VERTEX_FLOAT2},
                            {"OFFSET", SP_VERTEX_FLOAT3, .slot = 1}},
        .layout.slots[1].per_instance = true,
    };
    self->pipeline = sp_pipeline_create(device, &pipeline);
    bench_check(self->pipeline.id);
    return (bench_scene){draw, self};
}
