// What the rasterizer and the stages after it are to do for a pipeline and for a draw.
#include "gfx/cpu/pixel_plan.h"

#include "gfx/cpu/query.h"

#include <math.h>
#include <string.h>

enum {
    RARE_ROWS = 1 << SP_ROW_PRIMITIVE_ID | 1 << SP_ROW_LAYER | 1 << SP_ROW_COVERAGE
};

static sp_varying_kind kind_of(const sp_shader_variable *input)
{
    if (input->interpolation == SP_INTERPOLATE_FLAT) {
        return SP_VARYING_FLAT;
    }
    bool linear = input->interpolation == SP_INTERPOLATE_LINEAR;
    if (input->per_sample) {
        return linear ? SP_VARYING_LINEAR_SAMPLE : SP_VARYING_PERSPECTIVE_SAMPLE;
    }
    if (input->centroid) {
        return linear ? SP_VARYING_LINEAR_CENTROID : SP_VARYING_PERSPECTIVE_CENTROID;
    }
    return linear ? SP_VARYING_LINEAR : SP_VARYING_PERSPECTIVE;
}

static void list_varyings(sp_cpu_pipeline *pipeline)
{
    const sp_shader *shader = pipeline->state.shaders[SP_PIXEL_STAGE];
    int count = 0;
    for (int kind = 0; kind < SP_VARYING_KINDS; kind++) {
        for (int row = 0; row < shader->input_count * 4; row++) {
            if ((pipeline->pixel->inputs_read >> row & 1) &&
                (int)kind_of(&shader->inputs[row / 4]) == kind) {
                int source = pipeline->state.varying_sources[SP_PIXEL_STAGE][row / 4] * 4 + row % 4;
                pipeline->varyings[count++] = (sp_cpu_varying){(uint8_t)source, (uint8_t)row};
            }
        }
        pipeline->first_varying[kind + 1] = count;
    }
    pipeline->has_rare_inputs = (pipeline->pixel->system_read & 15 << SP_ROW_POSITION_X) ||
                                pipeline->first_varying[SP_VARYING_PERSPECTIVE_CENTROID] <
                                    pipeline->first_varying[SP_VARYING_FLAT];
}

// A shader that writes SV_Coverage turns alpha-to-coverage off, and an alpha that it does not write
// counts as 1.
static void plan_invocations(sp_cpu_pipeline *pipeline, const sp_shader *shader)
{
    bool masks = shader->system_outputs >> SP_SYSTEM_COVERAGE & 1;
    pipeline->alpha_covers = pipeline->state.alpha_to_coverage && !masks &&
                             shader->target_components[0] == 4 &&
                             shader->target_types[0] == SP_SCALAR_FLOAT;
    pipeline->drops_samples = shader->discards || masks || pipeline->alpha_covers;
    pipeline->has_effects = pipeline->writes_views || shader->message_count;
    pipeline->elaborate = masks || pipeline->alpha_covers || pipeline->has_effects ||
                          shader->per_sample || (pipeline->pixel->system_read & RARE_ROWS);

    // The order of writes shows the length of a batch, which scratch memory must then not decide.
    size_t rows = (size_t)pipeline->first_varying[SP_VARYING_FLAT] +
                  pipeline->pixel->scratch_bytes / sizeof(sp_row);
    bool long_batches = rows <= SP_LONG_BATCH_ROWS && !pipeline->writes_views;
    pipeline->pixel_lanes = long_batches ? SP_BATCH_LANES : SP_SHORT_BATCH_LANES;
}

static void plan_tinting(sp_cpu_pipeline *pipeline, const sp_tinting *tinting)
{
    if (!tinting->applies || pipeline->elaborate) {
        return;
    }
    pipeline->tinting = *tinting;
    const int *first = pipeline->first_varying;
    for (int c = 0; c < 4; c++) {
        pipeline->tint_varyings[c] = SP_NO_TINT;
        for (int i = first[SP_VARYING_FLAT]; i < first[SP_VARYING_KINDS]; i++) {
            if (pipeline->varyings[i].input_row == tinting->rows[c]) {
                pipeline->tint_varyings[c] = (uint8_t)i;
            }
        }
    }
}

bool sp_cpu_plan_pipeline_pixels(sp_cpu_device *device, sp_cpu_pipeline *pipeline, const char *name)
{
    sp_copy_name(pipeline->name, name);
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        const sp_shader *shader = pipeline->state.shaders[stage];
        pipeline->prints |= shader && shader->message_count;
    }
    const sp_shader *pixel = pipeline->state.shaders[SP_PIXEL_STAGE];
    if (pixel) {
        pipeline->pixel = &pixel->cpu[device->simd]->main;
        list_varyings(pipeline);
        plan_invocations(pipeline, pixel);
        plan_tinting(pipeline, &pixel->cpu[device->simd]->tinting);
    }
    return true;
}

// The first pixel whose centre is at or after `edge`, kept within a range.
static int pixel_from(float edge, int low, int high)
{
    int pixel = (int)ceilf(edge - 0.5f);
    return pixel < low ? low : pixel > high ? high : pixel;
}

static void set_viewport(const sp_cpu_pass *pass, const sp_native_draw *native, sp_cpu_draw *draw)
{
    sp_rect view = native->viewport;
    draw->scale[0] = view.width * (0.5f * SP_SUBPIXELS);
    draw->scale[1] = view.height * (-0.5f * SP_SUBPIXELS);
    draw->scale[2] = (native->max_depth - native->min_depth) * pass->depth_scale;
    draw->offset[0] = view.x * SP_SUBPIXELS + draw->scale[0];
    draw->offset[1] = view.y * SP_SUBPIXELS - draw->scale[1];
    draw->offset[2] = native->min_depth * pass->depth_scale;
    // Depths are compared as integers, so a negative zero must not get in.
    draw->min_depth = fabsf(fminf(native->min_depth, native->max_depth)) * pass->depth_scale;
    draw->max_depth = fabsf(fmaxf(native->min_depth, native->max_depth)) * pass->depth_scale;

    sp_irect cut = native->scissor;
    draw->scissor = (sp_cpu_box){
        .left = pixel_from(view.x, cut.x, cut.x + cut.width),
        .top = pixel_from(view.y, cut.y, cut.y + cut.height),
        .right = pixel_from(view.x + view.width, cut.x, cut.x + cut.width) - 1,
        .bottom = pixel_from(view.y + view.height, cut.y, cut.y + cut.height) - 1,
    };
}

_Static_assert(SP_STENCIL_KEEP == 0, "any other operation counts as true");

static bool marks_failures(const sp_stencil_state *stencil)
{
    return stencil->front.fail || stencil->front.depth_fail || stencil->back.fail ||
           stencil->back.depth_fail;
}

static bool changes_stencil(const sp_cpu_draw *draw)
{
    const sp_stencil_state *stencil = &draw->pipeline->state.stencil;
    return draw->tests_stencil &&
           (stencil->front.pass || stencil->back.pass || marks_failures(stencil));
}

static bool tests_late(const sp_cpu_draw *draw, const sp_shader *shader)
{
    const sp_cpu_pipeline *pipeline = draw->pipeline;
    bool leaves_a_mark = draw->writes_depth || changes_stencil(draw) || draw->samples_drawn;
    return !shader->traits.early_tests &&
           ((shader->writes_depth && draw->tests_depth) ||
            (pipeline->drops_samples && leaves_a_mark) ||
            (pipeline->writes_views && (draw->tests_depth || draw->tests_stencil)));
}

// Whether the depth that the shader writes fails wherever the triangle's own does. With several
// samples, the bound on it is not each one's own depth.
static bool depth_is_no_better(const sp_cpu_pass *pass, const sp_shader *shader, sp_compare compare)
{
    sp_depth_bound bound = pass->info.samples == 1 ? shader->traits.depth_bound : SP_DEPTH_UNBOUND;
    if (compare == SP_COMPARE_LESS || compare == SP_COMPARE_LESS_EQUAL) {
        return bound == SP_DEPTH_GREATER_EQUAL;
    }
    return (compare == SP_COMPARE_GREATER || compare == SP_COMPARE_GREATER_EQUAL) &&
           bound == SP_DEPTH_LESS_EQUAL;
}

static void plan_tests(const sp_cpu_round *round, sp_cpu_draw *draw)
{
    const sp_cpu_pass *pass = &round->pass;
    const sp_linked_pipeline *state = &draw->pipeline->state;
    const sp_shader *shader = state->shaders[SP_PIXEL_STAGE];
    sp_compare compare = state->depth.compare;
    draw->writes_depth = pass->depth && !state->depth.read_only;
    draw->keeps_nearer =
        draw->writes_depth && (compare == SP_COMPARE_LESS || compare == SP_COMPARE_LESS_EQUAL);
    draw->tests_depth = draw->writes_depth || (pass->depth && compare != SP_COMPARE_ALWAYS);
    draw->tests_stencil = pass->depth && pass->depth->stencil && state->stencil_enabled;
    draw->late = shader && tests_late(draw, shader);
    // What this spares depends on when fragments are shaded, so nobody may see it.
    draw->tests_early = draw->late && draw->tests_depth &&
                        !(draw->tests_stencil && marks_failures(&state->stencil)) &&
                        compare != SP_COMPARE_NOT_EQUAL && !draw->pipeline->has_effects &&
                        !round->tracer &&
                        (!shader->writes_depth || depth_is_no_better(pass, shader, compare));
    draw->watched = draw->samples_drawn || round->tracer;
}

static void plan_shading(const sp_cpu_round *round, sp_cpu_draw *draw)
{
    const sp_cpu_pass *pass = &round->pass;
    const sp_cpu_pipeline *pipeline = draw->pipeline;
    const sp_linked_pipeline *state = &pipeline->state;
    draw->elaborate = pipeline->elaborate || round->tracer;
    draw->shades = draw->late || pipeline->has_effects;
    draw->ordered = draw->late;
    draw->hides = pipeline->pixel && !pipeline->drops_samples && !draw->shades && !round->tracer;
    for (int i = 0; i < pass->info.color_count; i++) {
        unsigned written = pass->colors[i].channels & ~state->blend[i].keep_channels;
        draw->shades |= written != 0;
        draw->ordered |= state->blend_enabled[i];
        draw->hides &= written == pass->colors[i].channels && !state->blend_enabled[i];
    }
}

// The sample has to be one that ends in filter_fixed.c, with nothing done to it afterwards.
static bool is_tinted(const sp_cpu_pass *pass, const sp_cpu_draw *draw)
{
    const sp_tinting *tinting = &draw->pipeline->tinting;
    const sp_linked_pipeline *state = &draw->pipeline->state;
    if (!tinting->applies || pass->info.color_count != 1 || !state->blend_enabled[0] ||
        !sp_cpu_blends_in_fixed_point(pass->colors[0].texture, &state->blend[0])) {
        return false;
    }
    const sp_batch_resources *bound = draw->resources[SP_PIXEL_STAGE];
    const sp_cpu_texture *texture = (const sp_cpu_texture *)bound->views[tinting->view].texture;
    const sp_sampler_desc *sampler = &bound->samplers[tinting->sampler]->desc;
    return texture->extent.mips && texture->storage == SP_STORE_BYTES && texture->wraps &&
           texture->kind <= SP_TEXTURE_2D_ARRAY && sampler->anisotropy <= 1 &&
           sampler->address_u != SP_ADDRESS_BORDER && sampler->address_v != SP_ADDRESS_BORDER;
}

void sp_cpu_plan_draw(sp_cpu_device *device, const sp_native_draw *native, sp_cpu_draw *draw)
{
    sp_cpu_round *round = &device->round;
    sp_color constant = native->blend_constant;
    draw->blend_constant[0] = constant.r;
    draw->blend_constant[1] = constant.g;
    draw->blend_constant[2] = constant.b;
    draw->blend_constant[3] = constant.a;
    draw->stencil_reference = native->stencil_reference;
    set_viewport(&round->pass, native, draw);
    draw->samples_drawn = sp_cpu_use_open_query(device);
    plan_tests(round, draw);
    plan_shading(round, draw);
    draw->tinted = is_tinted(&round->pass, draw);
    round->writes_views |= draw->pipeline->writes_views;
    round->uses_depth |= draw->tests_depth;
    round->uses_stencil |= draw->tests_stencil;
}
