// Jobs that draw many quads, and the cells of the sweep.
#include "jobs/jobs.h"

#include "quads.hlsl.h"

#include <southpaw/random.h>

#include <stdlib.h>
#include <string.h>

// In the order of the sweep's words.
typedef enum blend {
    OPAQUE,
    ALPHA,
    ADD,
    MULTIPLY,
} blend;

typedef enum stencil {
    NO_STENCIL,
    COUNTS_LAYERS, // And draws only the first few.
    ONLY_STENCIL,
} stencil;

typedef struct job {
    const char *name;
    int count;
    float side; // On average, as a share of the target's height.
    int texture_size;
    sp_format target;
    sp_format texture;
    sp_sampler_desc sampler;
    float overhang; // Of the coordinates, beyond each edge of the texture.
    blend blend;
    bool discards;
    stencil stencil;
    bool multisampled;
    bool updates; // The texture, before each quad.
} job;

static const job jobs[] = {
    {"stencil", 200, 0.6f, 64, .stencil = ONLY_STENCIL},
    {"particles-srgb", 1000, 0.12f, 64, SP_FORMAT_RGBA8_SRGB, .blend = ALPHA},
    {"particles-16f", 1000, 0.12f, 64, SP_FORMAT_RGBA16F, .blend = ALPHA},
    {"updates", 200, 0.12f, 64, .updates = true},
    {"alpha-test", 2000, 0.1f, 128, .discards = true},
};

static const sp_blend_equation equations[] = {
    [ALPHA] = {SP_FACTOR_SRC_ALPHA, SP_FACTOR_INV_SRC_ALPHA},
    [ADD] = {SP_FACTOR_ONE, SP_FACTOR_ONE},
    [MULTIPLY] = {SP_FACTOR_DST_COLOR, SP_FACTOR_INV_SRC_ALPHA},
};

enum {
    IMAGES = 4,
    MOST_LAYERS = 4,
};

typedef struct quad {
    sp_vec3 position;
    float size;
    sp_color tint;
} quad;

typedef struct quad_scene {
    job job;
    sp_device *device;
    float aspect;
    sp_pass_desc pass;
    sp_pipeline pipeline;
    sp_buffer quads;
    sp_buffer frame;
    sp_texture texture;
    sp_sampler sampler;
    sp_image *images[IMAGES];
} quad_scene;

static void bind(const quad_scene *self, sp_pipeline pipeline)
{
    sp_device *device = self->device;
    sp_set_pipeline(device, pipeline);
    sp_set_vertices(device, 0, self->quads, 0);
    sp_set_constants(device, SP_STAGE_VERTEX, quads_Frame_slot, self->frame);
    sp_set_texture(device, SP_STAGE_PIXEL, quads_Image_slot, self->texture);
    sp_set_sampler(device, SP_STAGE_PIXEL, quads_Sampler_slot, self->sampler);
    sp_set_stencil_reference(device, MOST_LAYERS);
}

static void draw(void *state, int frame)
{
    const quad_scene *self = state;
    sp_device *device = self->device;
    quads_Frame constants = {0.02f * (float)frame, self->aspect, 0.5f + self->job.overhang};
    sp_buffer_update(device, self->frame, &constants, sizeof constants);
    sp_pass_begin(device, &self->pass);
    bind(self, self->pipeline);
    if (self->job.updates) {
        for (int i = 0; i < self->job.count; i++) {
            bench_check(sp_texture_update(device, self->texture, self->images[i % IMAGES], NULL) &&
                        sp_draw(device, &(sp_draw_desc){.count = 4, .first_instance = i}));
        }
    } else {
        bench_check(sp_draw_instanced(device, &(sp_draw_desc){.count = 4}, self->job.count));
    }
    bench_check(sp_pass_end(device));
}

static sp_pipeline_desc describe_pipeline(const job *chosen)
{
    sp_pipeline_desc desc = {
        &quads_Quad,
        chosen->discards ? &quads_CutOut : &quads_Tinted,
        .layout = {{{"PLACE", SP_VERTEX_FLOAT4}, {"COLOR", SP_VERTEX_FLOAT4}},
                   {{.per_instance = true}}},
        .topology = SP_TOPOLOGY_TRIANGLE_STRIP,
        .raster.cull = SP_CULL_NONE,
        .depth.read_only = chosen->blend != OPAQUE,
        .blend = {{equations[chosen->blend], equations[chosen->blend]}},
    };
    if (chosen->stencil == COUNTS_LAYERS) {
        desc.stencil.front =
            (sp_stencil_face){SP_COMPARE_GREATER, .pass = SP_STENCIL_INCREMENT_CLAMP};
    } else if (chosen->stencil == ONLY_STENCIL) {
        desc.pixel_shader = NULL;
        desc.depth.read_only = true;
        desc.stencil.front.pass = SP_STENCIL_INCREMENT_WRAP;
        desc.blend[0].keep_channels = SP_CHANNEL_ALL;
    }
    desc.stencil.back = desc.stencil.front;
    return desc;
}

static void show(void *state)
{
    const quad_scene *self = state;
    sp_device *device = self->device;
    sp_pass_desc pass = self->pass;
    if (self->job.stencil == ONLY_STENCIL) {
        // The quads again, where the stencil counted an odd number of them.
        sp_pipeline_desc odd = describe_pipeline(&(job){0});
        odd.stencil.front = odd.stencil.back = (sp_stencil_face){SP_COMPARE_NOT_EQUAL};
        odd.stencil.read_mask = 1;
        pass.depth.keep = true;
        sp_pass_begin(device, &pass);
        bind(self, bench_make_pipeline(device, &odd));
        sp_draw_instanced(device, &(sp_draw_desc){.count = 4}, self->job.count);
        bench_check(sp_pass_end(device));
    }
    sp_color_target color = pass.colors[0];
    bench_copy(device, color.resolve.id ? color.resolve : color.texture, (sp_texture){0});
}

static sp_buffer scatter_quads(sp_device *device, const job *chosen)
{
    quad *quads = bench_alloc((size_t)chosen->count, sizeof *quads);
    sp_random dice = {1};
    // Direct3D lets a target round toward zero, and lavapipe's RG11B10F does. Bright sums of many
    // layers would drift too far apart.
    float brightest = chosen->blend == ADD ? 0.2f : 1;
    for (quad *each = quads; each < quads + chosen->count; each++) {
        each->position = sp_random_point(&dice, (sp_bounds){{-1, -1, 0.1f}, {1, 1, 0.9f}});
        each->size = chosen->side * sp_random_between(&dice, 0.5f, 1.5f);
        sp_vec3 tint = sp_random_point(&dice, (sp_bounds){{0.5f, 0.5f, 0.5f}, {1, 1, 1}});
        each->tint = (sp_color){tint.x * brightest, tint.y * brightest, tint.z * brightest, 0.8f};
    }
    sp_buffer buffer = sp_buffer_create(
        device, &(sp_buffer_desc){SP_BUFFER_VERTEX, (size_t)chosen->count * sizeof *quads, quads});
    bench_check(buffer.id);
    free(quads);
    return buffer;
}

static sp_pass_desc make_targets(sp_device *device, const job *chosen, const bench_options *options)
{
    sp_pass_desc pass = {.colors[0].clear = {0.15f, 0.175f, 0.2f, 1},
                         .depth.discard = chosen->stencil != ONLY_STENCIL};
    sp_texture_desc desc = {.format = chosen->target,
                            .width = options->width,
                            .height = options->height,
                            .render_target = true};
    if (chosen->multisampled) {
        pass.colors[0].resolve = bench_create_texture(device, &desc);
        desc.samples = 4;
    }
    pass.colors[0].texture = bench_create_texture(device, &desc);
    desc.format = SP_FORMAT_D24S8;
    pass.depth.texture = bench_create_texture(device, &desc);
    return pass;
}

static bench_scene load(sp_device *device, job chosen, const bench_options *options)
{
    chosen.count *= options->scale;
    chosen.sampler.mip_count = chosen.updates ? 1 : chosen.sampler.mip_count;
    quad_scene *self = bench_alloc(1, sizeof *self);
    sp_pipeline_desc pipeline = describe_pipeline(&chosen);
    *self = (quad_scene){chosen,
                         device,
                         (float)options->width / (float)options->height,
                         make_targets(device, &chosen, options),
                         bench_make_pipeline(device, &pipeline),
                         scatter_quads(device, &chosen),
                         bench_make_constants(device, sizeof(quads_Frame)),
                         bench_upload_pattern(device, chosen.texture_size, chosen.texture),
                         bench_make_sampler(device, &chosen.sampler)};
    for (int i = 0; chosen.updates && i < IMAGES; i++) {
        self->images[i] = bench_make_pattern(chosen.texture_size, chosen.texture, (uint32_t)i);
    }
    return (bench_scene){draw, self, show};
}

// The quads cover the target about three times. The smaller ones minify the texture.
static job describe_cell(bench_cell cell)
{
    static const sp_format targets[] = {SP_FORMAT_RGBA8, SP_FORMAT_RGBA8_SRGB, SP_FORMAT_RGBA16F,
                                        SP_FORMAT_RGBA32F, SP_FORMAT_RG11B10F};
    static const sp_format textures[] = {SP_FORMAT_RGBA8, SP_FORMAT_RGBA8_SRGB, SP_FORMAT_RGBA16F,
                                         SP_FORMAT_RGBA32F, SP_FORMAT_R32F};
    static const sp_sampler_desc filters[] = {{SP_FILTER_POINT, SP_FILTER_POINT, SP_FILTER_POINT},
                                              {.mip_count = 1},
                                              {SP_FILTER_LINEAR},
                                              {.mag_filter = SP_FILTER_POINT}};
    static const sp_address modes[] = {SP_ADDRESS_WRAP, SP_ADDRESS_CLAMP, SP_ADDRESS_MIRROR,
                                       SP_ADDRESS_BORDER};
    const int *choices = cell.choices;
    job described = {.count = 60,
                     .side = 0.3f,
                     .texture_size = 128,
                     .target = targets[choices[BENCH_TARGET]],
                     .texture = textures[choices[BENCH_TEXTURE]],
                     .sampler = filters[choices[BENCH_FILTER]],
                     .overhang = 0.35f,
                     .blend = (blend)choices[BENCH_BLEND],
                     .discards = choices[BENCH_DISCARD],
                     .stencil = (stencil)choices[BENCH_STENCIL],
                     .multisampled = choices[BENCH_SAMPLES]};
    described.sampler.address_u = described.sampler.address_v = modes[choices[BENCH_ADDRESS]];
    return described;
}

bench_scene bench_load_quad_job(sp_device *device, const bench_options *options)
{
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
        if (strcmp(jobs[i].name, options->scenes[0]) == 0) {
            return load(device, jobs[i], options);
        }
    }
    bench_cell cell;
    return bench_parse_cell(options->scenes[0], &cell) ? load(device, describe_cell(cell), options)
                                                       : (bench_scene){0};
}
