#include "gfx/shaders/create.h"

#include "gfx/shaders/life.h"
#include "shader/lanes/lanes.h"

sp_shader *sp_shader_compile(const sp_shader_desc *desc, sp_unit *unit)
{
    sp_entry_point entry;
    if (!sp_unit_open(unit, desc) || !sp_unit_find_entry(unit, desc->entry, desc->stage, &entry)) {
        return NULL;
    }
    sp_compiled compiled = {0};
    sp_shader *shader = NULL;
    if (sp_compile_entry(unit, &entry, &compiled) &&
        sp_prepare_to_interpret(&compiled.graph, &compiled.arena, &compiled.shader)) {
        shader = sp_shader_adopt(&compiled.shader, &compiled.arena);
    }
    sp_compiled_free(&compiled);
    return shader;
}

static bool check_desc(const sp_shader_desc *desc)
{
    if (!desc) {
        return sp_fail("the descriptor is NULL");
    }
    if (!desc->source && (!desc->path || !*desc->path)) {
        return sp_fail("it has neither a path nor a source");
    }
    if (desc->stage & ~(unsigned)SP_STAGE_ALL) {
        return sp_fail("stage is %d, which is not a set of sp_stages", (int)desc->stage);
    }
    for (int i = 0; desc->includes && desc->includes[i].name; i++) {
        if (!desc->includes[i].source) {
            return sp_fail("includes[%d], \"%s\", has no source", i, desc->includes[i].name);
        }
    }
    return true;
}

sp_shader *sp_shader_create(const sp_shader_desc *desc)
{
    if (!check_desc(desc)) {
        sp_fail("shader: %s", sp_error());
        return NULL;
    }
    sp_unit unit = {0};
    sp_shader *shader = sp_shader_compile(desc, &unit);
    sp_unit_close(&unit);
    return shader;
}

sp_shader *sp_shader_load(const char *path, const char *entry)
{
    return sp_shader_create(&(sp_shader_desc){.path = path, .entry = entry});
}
