// The tests of the device's front end: what it refuses, fills in and counts on every back end.
#ifndef SP_TESTS_GFX_SUITE_H
#define SP_TESTS_GFX_SUITE_H

#include "gfx/quad.h"
#include "support/support.h"

#include "base/memory.h"

#include <southpaw/compute.h>
#include <southpaw/shader.h>
#include <southpaw/transfer.h>

#include <math.h>

enum {
    SCREEN_SIZE = 16,
    MOST_SHADERS = 32
};

// The `*state` of each test.
typedef struct fixture {
    sp_device *device;
    test_quad quad;
    int errors_logged;
    int warnings_logged;
    sp_shader *shaders[MOST_SHADERS];
    int shader_count;
} fixture;

#define fixture_test(function) cmocka_unit_test_setup_teardown(function, fixture_begin, fixture_end)
int fixture_begin(void **state);
int fixture_end(void **state);

// Fails unless a call failed with an error that contains `text`. The call comes last, so that it
// may hold a literal.
#define assert_refused(text, ...) (assert_false((bool)(__VA_ARGS__)), assert_error_has(text))

// A texture that must be possible to make.
sp_texture make_texture(sp_device *device, sp_texture_desc desc);

// Likewise, a storage buffer of zeros named "data", and a pipeline.
sp_buffer make_storage(sp_device *device, size_t size, int stride);
sp_pipeline make_pipeline(sp_device *device, sp_pipeline_desc desc);

// Compiles the entry point "main" of a text. The shader lasts as long as the test.
const sp_shader *compile(fixture *test, const char *source);

// The source of a compute shader of one thread.
#define COMPUTING(declarations, body) declarations " [numthreads(1, 1, 1)] void main() {" body "}"

// Begins a pass of dispatches, unless one is open, and sets a pipeline of this source.
sp_device *use_compute(fixture *test, const char *source);

// Sets the quad's pipeline, with a pixel shader of this source.
void use_pixel_shader(fixture *test, const char *source);

// The first pixel of an RGBA8 texture, as 0xRRGGBBAA.
uint32_t first_pixel(sp_device *device, sp_texture texture);

// Each runs one file's tests, and returns how many failed.
int run_buffer_tests(void);
int run_device_tests(void);
int run_dispatch_tests(void);
int run_draw_tests(void);
int run_fault_tests(void);
int run_hazard_tests(void);
int run_pass_tests(void);
int run_pipeline_tests(void);
int run_query_tests(void);
int run_register_tests(void);
int run_sampler_tests(void);
int run_stage_tests(void);
int run_texture_tests(void);
int run_transfer_tests(void);
int run_view_tests(void);

#endif
