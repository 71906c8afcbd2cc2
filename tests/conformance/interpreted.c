// The linker sends every call of sp_pipeline_create() here. With SOUTHPAW_TEST_INTERPRET set, each
// built shader is compiled again from its file, so that the CPU back end interprets it.
#include "support/support.h"

#include "base/memory.h"

#include <southpaw/runtime/shader.h>

#include <stdlib.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
sp_pipeline __real_sp_pipeline_create(sp_device *device, const sp_pipeline_desc *desc);
sp_pipeline __wrap_sp_pipeline_create(sp_device *device, const sp_pipeline_desc *desc);
// NOLINTEND(bugprone-reserved-identifier)

static void ignore_warning(void *user, sp_log_level level, const char *message)
{
    (void)user;
    (void)level;
    (void)message;
}

static sp_shader *compile_again(const sp_shader **slot)
{
    const sp_shader *built = *slot;
    if (!built || built->abi != SP_SHADER_ABI || built->life || !built->origin.path) {
        return NULL;
    }
    sp_shader_desc origin = built->origin;
    origin.logger.write = ignore_warning;
    sp_shader *shader = sp_shader_create(&origin);
    assert_ok(shader);
    *slot = shader;
    return shader;
}

sp_pipeline __wrap_sp_pipeline_create(sp_device *device, const sp_pipeline_desc *desc)
{
    if (!desc || !getenv("SOUTHPAW_TEST_INTERPRET")) {
        return __real_sp_pipeline_create(device, desc);
    }
    sp_pipeline_desc changed = *desc;
    const sp_shader **fields[] = {&changed.vertex_shader, &changed.hull_shader,
                                  &changed.domain_shader, &changed.geometry_shader,
                                  &changed.pixel_shader,  &changed.compute_shader};
    sp_shader *shaders[SP_COUNT_OF(fields)];
    for (size_t i = 0; i < SP_COUNT_OF(fields); i++) {
        shaders[i] = compile_again(fields[i]);
    }
    sp_pipeline pipeline = __real_sp_pipeline_create(device, &changed);
    for (size_t i = 0; i < SP_COUNT_OF(fields); i++) {
        sp_shader_destroy(shaders[i]);
    }
    return pipeline;
}
