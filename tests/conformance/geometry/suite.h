// The groups of tests that main.c runs, each of which ends with an empty entry, and what they
// share. A vertex is four floats, and so is most of what is streamed out.
#ifndef SP_TESTS_CONFORMANCE_GEOMETRY_SUITE_H
#define SP_TESTS_CONFORMANCE_GEOMETRY_SUITE_H

#include "base/memory.h"
#include "conformance/harness.h"

#include "suite.hlsl.h"

extern const struct CMUnitTest distance_tests[];
extern const struct CMUnitTest indirect_tests[];
extern const struct CMUnitTest patch_tests[];
extern const struct CMUnitTest pattern_tests[];
extern const struct CMUnitTest primitive_tests[];
extern const struct CMUnitTest stream_tests[];
extern const struct CMUnitTest strip_tests[];

enum {
    SIZE = TEST_SCREEN_SIZE,
    UNWRITTEN = -7777, // What a buffer from make_sink() is filled with.
};

#define ADDITIVE                                                                                   \
    {                                                                                              \
        .color = {.dst = SP_FACTOR_ONE}, .alpha = {.dst = SP_FACTOR_ONE }                          \
    }

sp_buffer make_buffer(sp_device *device, sp_buffer_kind kind, const void *data, size_t size);
void bind_vertices(sp_device *device, const sp_vec4 *vertices, int count);
void bind_constants(sp_device *device, sp_stages stages, const void *data, size_t size);

// Makes and sets a pipeline, with no depth test. The vertex shader defaults to Place, and the
// layout to one VALUE.
void use_pipeline(sp_device *device, sp_pipeline_desc desc);

// The same, for one that only streams VALUE to slot 0.
void use_streaming_pipeline(sp_device *device, sp_pipeline_desc desc);

// Whether a geometry shader must pass on what a domain shader streams, as it must under Wine.
bool needs_relay(const sp_device *device);

// A storage buffer of `count` values that are UNWRITTEN.
sp_buffer make_sink(sp_device *device, int count);

typedef struct values {
    const sp_vec4 *items;
    int count;
} values;

// The values of a sink up to the first that is UNWRITTEN. Fails if any after that was written.
values read_sink(sp_device *device, sp_buffer sink, int capacity);

// Begins a pass with no targets that streams into a new sink, and ends it.
sp_buffer begin_capture(sp_device *device, int capacity);
values end_capture(sp_device *device, sp_buffer sink, int capacity);

#define assert_value(found, index, ...)                                                            \
    check_value(found, index, (sp_vec4){__VA_ARGS__}, __FILE__, __LINE__)
void check_value(values found, int index, sp_vec4 expected, const char *file, int line);

const sp_image *end_screen(sp_device *device);

// The pixel shaders show numbers as 255ths.
static inline sp_color shown(int r, int g, int b, int a)
{
    return (sp_color){(float)r / 255, (float)g / 255, (float)b / 255, (float)a / 255};
}

// Fails unless ShowOne has drawn each pixel as often as `times` says.
void assert_coverage(const sp_image *image, int (*times)(int x, int y));

#endif
