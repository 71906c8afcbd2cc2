// SOUTHPAW_TEST_FRAMES changes the length of the run.
#include "conformance/harness.h"
#include "gfx/quad.h"
#include "hardening/heap.h"

#include <malloc.h>
#include <stdlib.h>

enum {
    // The frames repeat with this period.
    CYCLE = 500,
    // Drivers' own caches settle slowly. A leak of the smallest block in each of 100,000 frames
    // is three times as much.
    PROCESS_SLACK = 1 << 20
};

typedef struct peak_use {
    size_t own;     // Southpaw's bytes.
    size_t process; // With the driver's; 0 under a sanitizer, which has its own heap.
} peak_use;

static void replace_resources(sp_device *device, test_quad *quad, int step)
{
    static uint32_t texels[16 * 16];
    sp_image image = {.width = 1 + step % 16, .height = 1 + step % 7, .data = texels};
    sp_texture_destroy(device, quad->texture);
    quad->texture = sp_texture_create(device, &(sp_texture_desc){.image = &image});
    sp_buffer_destroy(device, quad->constants);
    quad->constants = sp_buffer_create(
        device, &(sp_buffer_desc){SP_BUFFER_CONSTANT, 32 + (size_t)step, .dynamic = true});
    assert_ok(quad->texture.id && quad->constants.id);
}

static void draw_frame(sp_device *device, test_quad *quad, int step)
{
    if (step % 20 == 0) {
        assert_ok(sp_device_resize(device, 4 + step % 13, 4 + step % 9));
    }
    if (step % 250 == 0) {
        quad_destroy(device, quad);
        assert_ok(quad_create(device, quad));
    }
    replace_resources(device, quad, step);
    quad_constants constants = {.glow = {(float)step / CYCLE}};
    sp_sampler sampler = sp_sampler_create(device, &(sp_sampler_desc){.first_mip = step % 3});
    assert_ok(sp_pass_begin(device, NULL) && quad_bind(device, quad));
    assert_ok(sp_set_sampler(device, SP_STAGE_PIXEL, QUAD_SAMPLER_SLOT, sampler));
    assert_ok(sp_buffer_update(device, quad->constants, &constants, sizeof constants));
    assert_ok(quad_draw(device, quad));
    sp_sampler_destroy(device, sampler);
    assert_ok(sp_pass_end(device) && sp_device_present(device));
}

static peak_use draw_cycles(sp_device *device, test_quad *quad, long cycles)
{
    peak_use peak = {0};
    for (long cycle = 0; cycle < cycles; cycle++) {
        for (int step = 0; step < CYCLE; step++) {
            draw_frame(device, quad, step);
            size_t own = heap_in_use().bytes;
            peak.own = own > peak.own ? own : peak.own;
        }
        struct mallinfo2 info = mallinfo2();
        size_t process = info.uordblks + info.hblkhd;
        peak.process = process > peak.process ? process : peak.process;
    }
    return peak;
}

static void memory_stays_flat_through_resizing_and_churn(void **state)
{
    const char *wanted = getenv("SOUTHPAW_TEST_FRAMES");
    long frames = sp_device_describe(*state).backend == SP_BACKEND_CPU ? 100000 : 3000;
    long cycles = (wanted ? strtol(wanted, NULL, 10) : frames) / CYCLE;
    sp_device *device = sp_device_create(&(sp_device_desc){.width = 8, .height = 8, .threads = 2});
    test_quad quad;
    assert_ok(device && quad_create(device, &quad));
    peak_use early = draw_cycles(device, &quad, 3);
    peak_use late = draw_cycles(device, &quad, cycles - 3);
    sp_device_destroy(device);
    print_message("Peak bytes, early and late: Southpaw %zu and %zu, the process %zu and %zu\n",
                  early.own, late.own, early.process, late.process);
    assert_in_range(late.own, 1, early.own);
    assert_in_range(late.process, 0, early.process + PROCESS_SLACK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {device_test(memory_stays_flat_through_resizing_and_churn)};
    return run_device_tests(tests);
}
