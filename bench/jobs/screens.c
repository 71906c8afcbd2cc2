// Jobs in which one pixel shader fills the screen.
#include "jobs/jobs.h"

#include "screens.hlsl.h"

#include <string.h>

enum {
    SHADOW_SIZE = 2048
};

typedef struct job {
    const char *name;
    const sp_shader *pixel_shader;
    bool floor;
    sp_format format; // Of a blur's targets.
    sp_sampler_desc sampler;
} job;

#define ADDRESS(mode) .address_u = (mode), .address_v = (mode)

static const job jobs[] = {
    {"blur-32f", &screens_Blur, false, SP_FORMAT_RGBA32F, {ADDRESS(SP_ADDRESS_CLAMP)}},
    {"blur-16f", &screens_Blur, false, SP_FORMAT_RGBA16F, {ADDRESS(SP_ADDRESS_CLAMP)}},
    {"shadow-border", &screens_Shadowed, true,
     .sampler = {ADDRESS(SP_ADDRESS_BORDER), .border = SP_BORDER_WHITE,
                 .compare = SP_COMPARE_LESS_EQUAL}},
    {"march", &screens_March},
    {"mixed-filter", &screens_Copy, true, .sampler.mag_filter = SP_FILTER_POINT},
    {"border", &screens_Copy, true, .sampler = {ADDRESS(SP_ADDRESS_BORDER)}},
    {"gathers", &screens_Gathers},
    {"loads", &screens_Loads},
    {"noise", &screens_Noise},
    {"local-array", &screens_LocalArray},
    {"local-stack", &screens_LocalStack},
    {"insertion-sort", &screens_InsertionSort},
};

typedef struct screen_scene {
    const job *job;
    sp_device *device;
    sp_vec2 size;
    sp_pipeline pipeline;
    sp_buffer frame;
    sp_sampler sampler;
    sp_texture textures[3]; // What is read, and a blur's two targets.
} screen_scene;

static void fill(const screen_scene *self, const screens_Frame *frame, sp_texture from,
                 sp_texture to)
{
    sp_device *device = self->device;
    bool compares = self->job->sampler.compare != SP_COMPARE_DEFAULT;
    sp_buffer_update(device, self->frame, frame, sizeof *frame);
    sp_pass_begin(device, &(sp_pass_desc){.colors[0].texture = to, .depth.discard = !to.id});
    sp_set_pipeline(device, self->pipeline);
    sp_set_constants(device, SP_STAGE_BOTH, screens_Frame_slot, self->frame);
    sp_set_texture(device, SP_STAGE_PIXEL, compares ? screens_Depths_slot : screens_Image_slot,
                   from);
    sp_set_sampler(device, SP_STAGE_PIXEL, compares ? screens_Comparer_slot : screens_Sampler_slot,
                   self->sampler);
    bench_check(sp_draw(device, &(sp_draw_desc){.count = self->job->floor ? 4 : 3}));
    bench_check(sp_pass_end(device));
}

static void draw(void *state, int frame)
{
    const screen_scene *self = state;
    screens_Frame constants = {.Time = 0.05f * (float)frame, .Aspect = self->size.x / self->size.y};
    fill(self, &constants, self->textures[0], (sp_texture){0});
}

// The taps fall between texels, so that none is a plain read.
static void blur(void *state, int frame)
{
    (void)frame;
    const screen_scene *self = state;
    const sp_texture *textures = self->textures;
    fill(self, &(screens_Frame){.Step = {1.3f / self->size.x, 0}}, textures[0], textures[1]);
    fill(self, &(screens_Frame){.Step = {0, 1.3f / self->size.y}}, textures[1], textures[2]);
}

static void show_blur(void *state)
{
    const screen_scene *self = state;
    bench_copy(self->device, self->textures[2], (sp_texture){0});
}

static sp_texture make_shadow_map(sp_device *device)
{
    sp_texture_desc desc = {.format = SP_FORMAT_D32F, .width = SHADOW_SIZE, .height = SHADOW_SIZE};
    sp_texture map = bench_create_texture(device, &desc);
    sp_pass_begin(device, &(sp_pass_desc){.depth.texture = map});
    sp_set_pipeline(device, bench_make_pipeline(
                                device, &(sp_pipeline_desc){&screens_Cover, &screens_CastShadows}));
    sp_draw(device, &(sp_draw_desc){.count = 3});
    bench_check(sp_pass_end(device));
    return map;
}

static bench_scene load(sp_device *device, const job *chosen, const bench_options *options)
{
    screen_scene *self = bench_alloc(1, sizeof *self);
    sp_pipeline_desc pipeline = {chosen->floor ? &screens_Floor : &screens_Cover,
                                 chosen->pixel_shader, .topology = SP_TOPOLOGY_TRIANGLE_STRIP,
                                 .depth = {SP_COMPARE_ALWAYS, .read_only = true}};
    *self = (screen_scene){chosen,
                           device,
                           sp_vec2_make(options->width, options->height),
                           bench_make_pipeline(device, &pipeline),
                           bench_make_constants(device, sizeof(screens_Frame)),
                           bench_make_sampler(device, &chosen->sampler)};
    sp_texture source = chosen->sampler.compare
                            ? make_shadow_map(device)
                            : bench_upload_pattern(device, 512, SP_FORMAT_RGBA8);
    self->textures[0] = source;
    if (chosen->pixel_shader != &screens_Blur) {
        return (bench_scene){draw, self};
    }
    for (int i = 0; i < 3; i++) {
        self->textures[i] =
            bench_create_texture(device, &(sp_texture_desc){.format = chosen->format,
                                                            .width = options->width,
                                                            .height = options->height,
                                                            .render_target = true});
    }
    bench_copy(device, source, self->textures[0]);
    return (bench_scene){blur, self, show_blur};
}

bench_scene bench_load_screen_job(sp_device *device, const bench_options *options)
{
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
        if (strcmp(jobs[i].name, options->scenes[0]) == 0) {
            return load(device, &jobs[i], options);
        }
    }
    return (bench_scene){0};
}
