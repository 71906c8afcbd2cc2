// Takes one entry point through the passes and the writers.
#include "shader/compiler.h"

#include "shader/describe.h"
#include "shader/front/program.h"
#include "shader/passes/passes.h"

typedef struct job {
    sp_unit *unit;
    sp_compiled *compiled;
    const char *entry_name;
    const sp_entry_point *entry; // Or else a module that is given.
    sp_ir_module *module;
} job;

static bool gpus_do(const sp_ir_instruction *effect)
{
    return effect->op != SP_IR_PRINT;
}

static void compile(void *context)
{
    const job *work = context;
    const sp_ir_module *module = sp_prune(
        sp_fold(work->entry ? sp_lower_entry(work->unit->program, work->entry) : work->module));
    sp_ir_validate(module);
    sp_check_barriers(module);

    const sp_ir_module *for_gpus = module->messages.count ? sp_prune_to(module, gpus_do) : module;
    sp_spirv_code spirv = sp_write_spirv(for_gpus);
    const char *hlsl = sp_write_hlsl(for_gpus);
    sp_write_lanes(module, &work->compiled->graph);
    sp_describe_module(work->unit, module, work->entry_name, spirv, hlsl, work->compiled);
    work->compiled->shader.lacks_position = work->entry && work->entry->source->lacks_position;
}

bool sp_compile_entry(sp_unit *unit, const sp_entry_point *entry, sp_compiled *compiled)
{
    *compiled = (sp_compiled){0};
    return sp_attempt(&unit->compilation, compile, &(job){unit, compiled, entry->name, entry});
}

bool sp_compile_module(sp_unit *unit, sp_ir_module *module, const char *entry_name,
                       sp_compiled *compiled)
{
    *compiled = (sp_compiled){0};
    return sp_attempt(&unit->compilation, compile,
                      &(job){unit, compiled, entry_name, NULL, module});
}

void sp_compiled_free(sp_compiled *compiled)
{
    sp_graph_free(&compiled->graph);
    sp_arena_free(&compiled->arena);
    *compiled = (sp_compiled){0};
}
