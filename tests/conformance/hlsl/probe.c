#include "probe.h"

#include "quads.hlsl.h"

#include <math.h>
#include <string.h>

void probe_begin(probe *p, void **state, const sp_shader *vertex, const sp_shader *pixel)
{
    *p = (probe){*state, .points = vertex != NULL, .scissor = {0, 0, PROBE_SIDE, PROBE_SIDE}};
    sp_pipeline_desc desc = {
        .vertex_shader = vertex ? vertex : &quads_Cover,
        .pixel_shader = pixel,
        .topology = vertex ? SP_TOPOLOGY_POINTS : SP_TOPOLOGY_TRIANGLES,
    };
    p->pipeline = sp_pipeline_create(p->device, &desc);
    assert_ok(p->pipeline.id);
}

static void bind_resources(const probe *p, sp_buffer constants, sp_texture operands)
{
    assert_ok(sp_set_constants(p->device, SP_STAGE_BOTH, quads_Probe_slot, constants));
    assert_ok(sp_set_texture(p->device, SP_STAGE_BOTH, 0, operands));
    for (int i = 0; i < PROBE_TEXTURES && p->textures[i].id; i++) {
        assert_ok(sp_set_texture(p->device, SP_STAGE_PIXEL, 1 + i, p->textures[i]));
    }
    for (int i = 0; i < PROBE_SAMPLERS && p->samplers[i].id; i++) {
        assert_ok(sp_set_sampler(p->device, SP_STAGE_PIXEL, i, p->samplers[i]));
    }
}

void probe_run(probe *p, int which)
{
    sp_device *device = p->device;
    quads_Probe values = {.Case = which, .Three = 3};
    for (int i = 0; i < 8; i++) {
        values.Numbers[i] = (sp_vec4){10 * i, 10 * i + 1, 10 * i + 2, 10 * i + 3};
    }
    sp_buffer constants =
        sp_buffer_create(device, &(sp_buffer_desc){SP_BUFFER_CONSTANT, sizeof values, &values});
    sp_image image = {SP_FORMAT_RGBA32F, PROBE_SIDE, PROBE_SIDE * PROBE_OPERANDS,
                      .data = p->operands};
    sp_texture operands = sp_texture_create(device, &(sp_texture_desc){.image = &image});
    sp_texture target = test_target(device, SP_FORMAT_RGBA32F, PROBE_SIDE, PROBE_SIDE);
    sp_color clear = {PROBE_CLEAR, PROBE_CLEAR, PROBE_CLEAR, PROBE_CLEAR};

    sp_pass_desc pass = {.colors[0] = {target, .clear = clear}, .depth.texture = p->depth};
    assert_ok(sp_pass_begin(device, &pass));
    assert_ok(sp_set_pipeline(device, p->pipeline));
    assert_ok(sp_set_scissor(device, p->scissor));
    bind_resources(p, constants, operands);
    assert_ok(sp_draw(device, &(sp_draw_desc){.count = p->points ? PROBE_LANES : 3}));
    assert_ok(sp_pass_end(device));
    memcpy(p->results, test_read(device, target)->data, sizeof p->results);

    sp_texture_destroy(device, target);
    sp_texture_destroy(device, operands);
    sp_buffer_destroy(device, constants);
}

void probe_expect(probe *p, const char *name, double expected[PROBE_LANES][4], double tolerance)
{
    int checked = 0;
    for (int lane = 0; lane < PROBE_LANES; lane++) {
        for (int k = 0; k < 4; k++) {
            double wanted = expected[lane][k];
            double found = p->results[lane][k];
            if (!isnan(wanted) && !(fabs(found - wanted) <= tolerance * fmax(1, fabs(wanted)))) {
                print_error("%s: lane %d, component %d is %.9g, not %.9g; operands %g %g %g %g\n",
                            name, lane, k, found, wanted, p->operands[0][lane][k],
                            p->operands[1][lane][k], p->operands[2][lane][k],
                            p->operands[3][lane][k]);
                p->failures++;
                return;
            }
            checked += !isnan(wanted);
        }
    }
    assert_true(checked >= PROBE_LANES);
}

void probe_end(const probe *p)
{
    assert_int_equal(p->failures, 0);
}
