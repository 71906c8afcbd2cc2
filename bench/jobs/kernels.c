// Jobs of compute shaders.
#include "jobs/jobs.h"

#include "kernels.hlsl.h"
#include "screens.hlsl.h"

#include <southpaw/compute.h>

#include <string.h>

// The sizes of groups are those in kernels.hlsl.
enum {
    LINE = 128,
    BLOCK = 512,
    PARTICLE_GROUP = 256,
    KEYS = 1 << 18,
    PARTICLES = 1 << 20,
};

typedef struct compute_scene {
    sp_device *device;
    kernels_Call call;
    sp_buffer constants;
    sp_pipeline pipelines[3];
    sp_texture textures[3];
    sp_buffer buffer;
    int count;
    const sp_shader *shows_buffer;
} compute_scene;

static void begin(const compute_scene *self)
{
    sp_compute_begin(self->device, NULL);
    sp_set_constants(self->device, SP_STAGE_COMPUTE, kernels_Call_slot, self->constants);
}

static void dispatch(const compute_scene *self, int pipeline, int x, int y)
{
    sp_buffer_update(self->device, self->constants, &self->call, sizeof self->call);
    sp_set_pipeline(self->device, self->pipelines[pipeline]);
    bench_check(sp_dispatch(self->device, x, y, 1));
}

static void blur(void *state, int frame)
{
    (void)frame;
    compute_scene *self = state;
    for (int axis = 0; axis < 2; axis++) {
        self->call.Along[axis] = 1;
        self->call.Along[!axis] = 0;
        begin(self);
        sp_set_texture(self->device, SP_STAGE_COMPUTE, kernels_Source_slot, self->textures[axis]);
        sp_set_writable_texture(self->device, kernels_Blurred_slot, self->textures[axis + 1]);
        dispatch(self, 0, (self->call.Size[axis] + LINE - 1) / LINE, self->call.Size[!axis]);
        bench_check(sp_pass_end(self->device));
    }
}

static void sort(void *state, int frame)
{
    compute_scene *self = state;
    kernels_Call *call = &self->call;
    int groups = self->count / BLOCK;
    call->Seed = (uint32_t)(frame * self->count);
    begin(self);
    sp_set_writable_buffer(self->device, kernels_Keys_slot, self->buffer);
    dispatch(self, 0, groups, 1);
    for (call->Run = 2; call->Run <= KEYS; call->Run *= 2) {
        for (call->Gap = call->Run / 2; call->Gap >= BLOCK; call->Gap /= 2) {
            dispatch(self, 1, groups, 1);
        }
        dispatch(self, 2, groups, 1);
    }
    bench_check(sp_pass_end(self->device));
}

static void move(void *state, int frame)
{
    compute_scene *self = state;
    self->call.Seed = (uint32_t)frame * (uint32_t)self->count;
    begin(self);
    sp_set_writable_buffer(self->device, kernels_Particles_slot, self->buffer);
    dispatch(self, 0, self->count / PARTICLE_GROUP, 1);
    bench_check(sp_pass_end(self->device));
}

static void show(void *state)
{
    const compute_scene *self = state;
    sp_device *device = self->device;
    if (!self->shows_buffer) {
        bench_copy(device, self->textures[2], (sp_texture){0});
        return;
    }
    sp_pass_begin(device, NULL);
    sp_set_pipeline(device, bench_make_pipeline(
                                device, &(sp_pipeline_desc){&screens_Cover, self->shows_buffer}));
    sp_set_constants(device, SP_STAGE_PIXEL, kernels_Call_slot, self->constants);
    sp_set_buffer(device, SP_STAGE_PIXEL, kernels_Words_slot, self->buffer);
    sp_draw(device, &(sp_draw_desc){.count = 3});
    bench_check(sp_pass_end(device));
}

// The shaders end with NULL.
static compute_scene *start(sp_device *device, const bench_options *options,
                            const sp_shader *const *shaders)
{
    compute_scene *self = bench_alloc(1, sizeof *self);
    self->device = device;
    self->call = (kernels_Call){.Size = {options->width, options->height}};
    self->constants = bench_make_constants(device, sizeof self->call);
    for (int i = 0; shaders[i]; i++) {
        self->pipelines[i] =
            bench_make_pipeline(device, &(sp_pipeline_desc){.compute_shader = shaders[i]});
    }
    return self;
}

static void make_buffer(compute_scene *self, int count, int stride, const sp_shader *shows_buffer)
{
    sp_buffer_desc desc = {SP_BUFFER_STORAGE, (size_t)count * (size_t)stride, .stride = stride};
    self->buffer = sp_buffer_create(self->device, &desc);
    bench_check(self->buffer.id);
    self->count = count;
    self->shows_buffer = shows_buffer;
}

static void make_textures(compute_scene *self, const bench_options *options)
{
    for (int i = 0; i < 3; i++) {
        sp_texture_desc desc = {.width = options->width,
                                .height = options->height,
                                .render_target = i == 0,
                                .writable = i > 0};
        self->textures[i] = bench_create_texture(self->device, &desc);
    }
    bench_copy(self->device, bench_upload_pattern(self->device, 512, SP_FORMAT_RGBA8),
               self->textures[0]);
}

bench_scene bench_load_compute_job(sp_device *device, const bench_options *options)
{
    const char *name = options->scenes[0];
    if (strcmp(name, "compute-blur") == 0) {
        compute_scene *self = start(device, options, (const sp_shader *[]){&kernels_Blur, NULL});
        make_textures(self, options);
        return (bench_scene){blur, self, show};
    }
    if (strcmp(name, "compute-sort") == 0) {
        const sp_shader *shaders[] = {&kernels_Shuffle, &kernels_MergeFar, &kernels_MergeNear,
                                      NULL};
        compute_scene *self = start(device, options, shaders);
        make_buffer(self, KEYS * options->scale, sizeof(uint32_t), &kernels_ShowKeys);
        return (bench_scene){sort, self, show};
    }
    if (strcmp(name, "compute-particles") == 0) {
        compute_scene *self = start(device, options, (const sp_shader *[]){&kernels_Move, NULL});
        make_buffer(self, PARTICLES * options->scale, sizeof(kernels_Particle),
                    &kernels_ShowFloats);
        return (bench_scene){move, self, show};
    }
    return (bench_scene){0};
}
