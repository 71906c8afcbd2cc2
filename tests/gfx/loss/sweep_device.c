// A frame that makes, fills, uses, reads and destroys every kind of resource.
#include "loss.h"

#include "loss.hlsl.h"

#include <stdlib.h>

typedef struct program {
    sp_device *device;
    test_quad quad;
    sp_pipeline paint;
    sp_sampler sampler;
    sp_texture canvas;
    sp_texture copy;
    sp_texture view;
    sp_buffer weights;
    sp_buffer totals;
    sp_buffer arguments;
    sp_query query;
} program;

static void *create(sp_device *device)
{
    program *made = calloc(1, sizeof *made);
    assert_non_null(made);
    *made = (program){
        device,
        .canvas = sp_texture_create(device,
                                    &(sp_texture_desc){.width = 2, .height = 2, .writable = true}),
        .weights = test_storage(device, (uint32_t[]){255, 128}, 8, 0),
        .totals = test_storage(device, NULL, 4, 0),
        .arguments = test_storage(device, &(sp_draw_indexed_arguments){0, 1},
                                  sizeof(sp_draw_indexed_arguments), 0),
    };
    assert_ok(made->canvas.id && quad_create(device, &made->quad));
    return made;
}

static void replace_resources(program *all, int step)
{
    sp_device *device = all->device;
    sp_pipeline_destroy(device, all->paint);
    sp_pipeline_destroy(device, all->quad.pipeline);
    sp_sampler_destroy(device, all->sampler);
    sp_texture_destroy(device, all->copy);
    sp_texture_destroy(device, all->view);
    sp_buffer_destroy(device, all->quad.vertices);
    sp_query_destroy(device, all->query);

    float left = (float)(step % 8) / 8 - 1;
    const float corners[] = {left, 1, 0, 0, 1, 1, 1, 0, -1, -1, 0, 1, 1, -1, 1, 1};
    sp_pipeline_desc quad = quad_pipeline_desc();
    all->quad.pipeline = sp_pipeline_create(device, &quad);
    all->quad.vertices =
        sp_buffer_create(device, &(sp_buffer_desc){.size = sizeof corners, corners});
    all->paint = sp_pipeline_create(device, &(sp_pipeline_desc){.compute_shader = &loss_Paint});
    all->sampler = sp_sampler_create(device, &(sp_sampler_desc){.mag_filter = SP_FILTER_POINT});
    all->copy = sp_texture_create(
        device, &(sp_texture_desc){.width = 2, .height = 2, .mips = 2, .render_target = true});
    all->view = sp_texture_create_view(device, &(sp_texture_view_desc){all->copy, .mips = 1});
    all->query = sp_query_create(device, SP_QUERY_OCCLUSION);
    assert_ok(all->quad.pipeline.id && all->quad.vertices.id && all->paint.id && all->sampler.id &&
              all->view.id && all->query.id);
}

static void change(void *user, int step)
{
    program *all = user;
    sp_device *device = all->device;
    replace_resources(all, step);
    uint32_t texel = 0xff000000 | 0x123457u * (uint32_t)(step + 1);
    uint32_t weight = 255 - (uint32_t)step % 128;
    quad_constants constants = {{1, 1, 1, 1}, .glow.g = (float)(step % 16) / 64};
    assert_ok(sp_texture_update(device, all->quad.texture,
                                &(sp_image){.width = 1, .height = 1, .data = &texel},
                                &(sp_texture_origin){step % 2, step / 2 % 2}));
    assert_ok(sp_buffer_write(device, all->weights, 4, &weight, sizeof weight));
    assert_ok(sp_buffer_update(device, all->quad.constants, &constants, sizeof constants));
}

// The quad's count of 6 comes from the device too.
static void compute(const program *all)
{
    sp_device *device = all->device;
    assert_ok(sp_buffer_clear(device, all->totals, 6) &&
              sp_buffer_copy(device, all->arguments, 0, all->totals, 0, 4) &&
              sp_texture_clear(device, all->canvas, (sp_color){0}));
    assert_ok(sp_compute_begin(device, NULL) && sp_set_pipeline(device, all->paint) &&
              sp_set_texture(device, SP_STAGE_COMPUTE, 0, all->quad.texture) &&
              sp_set_buffer(device, SP_STAGE_COMPUTE, 1, all->weights) &&
              sp_set_writable_texture(device, 0, all->canvas) &&
              sp_set_writable_buffer(device, 1, all->totals) && sp_dispatch(device, 1, 1, 1) &&
              sp_pass_end(device));
    assert_ok(sp_texture_copy(device, all->copy, all->canvas, &(sp_texture_region){0}) &&
              sp_texture_generate_mips(device, all->copy));
}

// A result is right, or else it is missing because of the loss.
static void check_results(const program *all, int step)
{
    sp_device *device = all->device;
    sp_readback readback = sp_buffer_read_later(device, all->totals, 0, 4);
    assert_ok(readback.id);
    sp_readback_ready(device, readback);
    const uint32_t *total = sp_readback_data(device, readback);
    assert_true(total ? *total == 6 + 2 * 255 + 2 * (255 - (uint32_t)step % 128) : driver.gone);
    sp_readback_destroy(device, readback);
    uint64_t samples = 0;
    assert_true(sp_query_result(device, all->query, &samples) ? samples > 2000 : driver.gone);
    sp_image *mip = sp_texture_read(device, all->copy, 1, 0);
    assert_true(mip || driver.gone);
    sp_image_destroy(mip);
}

static void draw(void *user, int step)
{
    const program *all = user;
    sp_device *device = all->device;
    compute(all);
    assert_ok(sp_pass_begin(device, NULL) && quad_bind(device, &all->quad) &&
              sp_set_texture(device, SP_STAGE_PIXEL, QUAD_TEXTURE_SLOT, all->view) &&
              sp_set_sampler(device, SP_STAGE_PIXEL, QUAD_SAMPLER_SLOT, all->sampler) &&
              sp_query_begin(device, all->query) &&
              sp_draw_indexed_indirect(device, all->quad.indices, all->arguments, 0) &&
              sp_pass_end(device));
    check_results(all, step);
}

static void a_loss_at_any_call_of_a_frame_leaves_the_next_as_it_would_have_been(void **state)
{
    (void)state;
    assert_true(sweep(&(swept_program){create, change, draw, free}, 1) >= 20);
}

const struct CMUnitTest device_sweep_tests[] = {
    loss_test(a_loss_at_any_call_of_a_frame_leaves_the_next_as_it_would_have_been),
    {0},
};
