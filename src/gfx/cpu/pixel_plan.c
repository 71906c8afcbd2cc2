// What the rasterizer and the stages after it are to do for a pipeline and for a draw.
#include "gfx/cpu/pixel_plan.h"

#include <math.h>

static sp_varying_kind kind_of(const sp_shader_variable *input)
{
    if (input->interpolation == SP_INTERPOLATE_FLAT) {
        return SP_VARYING_FLAT;
    }
    if (input->interpolation == SP_INTERPOLATE_LINEAR) {
        return input->centroid ? SP_VARYING_LINEAR_CENTROID : SP_VARYING_LINEAR;
    }
    return input->centroid ? SP_VARYING_PERSPECTIVE_CENTROID : SP_VARYING_PERSPECTIVE;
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

bool sp_cpu_plan_pipeline_pixels(sp_cpu_device *device, sp_cpu_pipeline *pipeline, const char *name)
{
    (void)name;
    const sp_shader *pixel = pipeline->state.shaders[SP_PIXEL_STAGE];
    if (pixel) {
        pipeline->pixel = &pixel->cpu[device->simd]->main;
        list_varyings(pipeline);
        size_t rows = (size_t)pipeline->first_varying[SP_VARYING_FLAT] +
                      pipeline->pixel->scratch_bytes / sizeof(sp_row);
        pipeline->pixel_lanes = rows <= SP_LONG_BATCH_ROWS ? SP_BATCH_LANES : SP_SHORT_BATCH_LANES;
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

static void plan_pixels(const sp_cpu_pass *pass, sp_cpu_draw *draw)
{
    const sp_linked_pipeline *state = &draw->pipeline->state;
    const sp_shader *shader = state->shaders[SP_PIXEL_STAGE];
    draw->writes_depth = pass->depth && !state->depth.read_only;
    draw->keeps_nearer = draw->writes_depth && (state->depth.compare == SP_COMPARE_LESS ||
                                                state->depth.compare == SP_COMPARE_LESS_EQUAL);
    draw->tests_depth =
        draw->writes_depth || (pass->depth && state->depth.compare != SP_COMPARE_ALWAYS);
    draw->tests_stencil = pass->depth && pass->depth->stencil && state->stencil_enabled;
    draw->late = shader && ((shader->writes_depth && draw->tests_depth) ||
                            (shader->discards && (draw->writes_depth || draw->tests_stencil)));
    draw->shades = draw->late;
    draw->ordered = draw->late;
    draw->hides = shader && !shader->discards && !draw->late;
    for (int i = 0; i < pass->info.color_count; i++) {
        unsigned written = pass->colors[i].channels & ~state->blend[i].keep_channels;
        draw->shades |= written != 0;
        draw->ordered |= state->blend_enabled[i];
        draw->hides &= written == pass->colors[i].channels && !state->blend_enabled[i];
    }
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
    plan_pixels(&round->pass, draw);
    round->uses_depth |= draw->tests_depth;
    round->uses_stencil |= draw->tests_stencil;
}
