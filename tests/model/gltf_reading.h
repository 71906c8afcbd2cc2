// What the tests of the glTF reader share. Their `*state` is a gltf_reading.
#ifndef SP_TESTS_MODEL_GLTF_READING_H
#define SP_TESTS_MODEL_GLTF_READING_H

#include "model/gltf_writer.h"
#include "support/support.h"

#include "model/description.h"

// The latest file, and what was read from it.
typedef struct gltf_reading {
    sp_model_desc desc;
    sp_text file;
    sp_model_description model;
    char warnings[1024];
} gltf_reading;

#define gltf_test(function) cmocka_unit_test_setup_teardown(function, gltf_begin, gltf_finish)
int gltf_begin(void **state);
int gltf_finish(void **state);

// Reads a file, which it takes over.
bool gltf_try(gltf_reading *reading, sp_text file);

// These read what gltf_make_glb() makes. The first fails the test if there is any warning.
const sp_model_description *gltf_read(gltf_reading *reading, const gltf_array *arrays,
                                      const char *members);
const sp_model_description *gltf_read_warned(gltf_reading *reading, const gltf_array *arrays,
                                             const char *members, const char *warning);
void gltf_assert_refused(gltf_reading *reading, const gltf_array *arrays, const char *members,
                         const char *cause);

// The first surface of the first mesh.
const sp_geometry *gltf_geometry(const sp_model_description *model);

// Compares an array or a struct of floats, at `actual`, to within 1e-5.
#define assert_floats(actual, ...)                                                                 \
    gltf_assert_floats(actual, (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}), \
                       __FILE__, __LINE__)
void gltf_assert_floats(const void *actual, const float *expected, size_t size, const char *file,
                        int line);

#endif
