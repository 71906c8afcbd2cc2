// The linker sends the program's and the library's calls of sp_pipeline_create() here, so that even
// the built-in shaders are compiled again at run time, and interpreted.
#include "options.h"

#include <southpaw/runtime/shader.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
sp_pipeline __real_sp_pipeline_create(sp_device *device, const sp_pipeline_desc *desc);
sp_pipeline __wrap_sp_pipeline_create(sp_device *device, const sp_pipeline_desc *desc);
// NOLINTEND(bugprone-reserved-identifier)

static sp_shader *compile_again(const sp_shader *built)
{
    sp_shader *shader = built ? sp_shader_create(&built->origin) : NULL;
    bench_check(shader || !built);
    return shader;
}

sp_pipeline __wrap_sp_pipeline_create(sp_device *device, const sp_pipeline_desc *desc)
{
    sp_shader *vertex = compile_again(desc->vertex_shader);
    sp_shader *pixel = compile_again(desc->pixel_shader);
    sp_pipeline_desc changed = *desc;
    changed.vertex_shader = vertex;
    changed.pixel_shader = pixel;
    sp_pipeline pipeline = __real_sp_pipeline_create(device, &changed);
    sp_shader_destroy(vertex);
    sp_shader_destroy(pixel);
    return pipeline;
}
