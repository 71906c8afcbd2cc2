#include "model/gltf_reading.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void keep_warning(void *user, sp_log_level level, const char *message)
{
    (void)level;
    gltf_reading *reading = user;
    size_t length = strlen(reading->warnings);
    snprintf(reading->warnings + length, sizeof reading->warnings - length, "%s\n", message);
}

int gltf_begin(void **state)
{
    *state = calloc(1, sizeof(gltf_reading));
    return *state ? 0 : -1;
}

static void forget(gltf_reading *reading)
{
    sp_text_free(&reading->file);
    sp_arena_free(&reading->model.arena);
    reading->model = (sp_model_description){0};
    reading->warnings[0] = '\0';
}

int gltf_finish(void **state)
{
    forget(*state);
    free(*state);
    return 0;
}

bool gltf_try(gltf_reading *reading, sp_text file)
{
    forget(reading);
    reading->file = file;
    reading->desc.logger = (sp_logger){keep_warning, reading};
    sp_model_source source = {"made.glb", sp_text_string(&file), file.length, reading->desc};
    return sp_read_gltf(&source, &reading->model);
}

const sp_model_description *gltf_read(gltf_reading *reading, const gltf_array *arrays,
                                      const char *members)
{
    assert_ok(gltf_try(reading, gltf_make_glb(arrays, members)));
    assert_string_equal(reading->warnings, "");
    return &reading->model;
}

const sp_model_description *gltf_read_warned(gltf_reading *reading, const gltf_array *arrays,
                                             const char *members, const char *warning)
{
    assert_ok(gltf_try(reading, gltf_make_glb(arrays, members)));
    if (!strstr(reading->warnings, warning)) {
        fail_msg("\"%s\" is not among the warnings: %s", warning, reading->warnings);
    }
    return &reading->model;
}

void gltf_assert_refused(gltf_reading *reading, const gltf_array *arrays, const char *members,
                         const char *cause)
{
    if (gltf_try(reading, gltf_make_glb(arrays, members))) {
        fail_msg("it was read, though %s", cause);
    }
    assert_error_has(cause);
}

const sp_geometry *gltf_geometry(const sp_model_description *model)
{
    assert_true(model->mesh_count > 0);
    return &model->meshes[0].surfaces[0].geometry;
}

void gltf_assert_floats(const void *actual, const float *expected, size_t size, const char *file,
                        int line)
{
    for (size_t i = 0; i < size / sizeof(float); i++) {
        float value;
        memcpy(&value, (const char *)actual + i * sizeof value, sizeof value);
        test_assert_near(value, expected[i], 1e-5, file, line);
    }
}
