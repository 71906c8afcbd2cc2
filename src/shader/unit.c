// Opens a file, and finds its entry points.
#include "shader/compiler.h"

#include "shader/front/preprocess/preprocess.h"
#include "shader/front/program.h"

typedef struct opening {
    sp_unit *unit;
    const sp_shader_desc *desc;
} opening;

static void open_unit(void *context)
{
    const opening *job = context;
    sp_unit *unit = job->unit;
    sp_compilation *compilation = &unit->compilation;
    compilation->name = sp_take_text(compilation, compilation->name, strlen(compilation->name));
    sp_program *program = unit->program = sp_take(compilation, 1, sizeof *program);
    program->unit = unit;
    program->compilation = program->types.compilation = compilation;

    sp_source_files files = {unit};
    sp_names names = {compilation};
    sp_source_file *source = sp_open_main_source(&files, job->desc);
    program->main_start = source->start;
    program->main_end = source->start + (sp_position)strlen(source->text);
    sp_tokens tokens = sp_preprocess(&files, source, &names);
    sp_check(program, sp_parse(&program->types, tokens.items));
    sp_assign_registers(program);
}

bool sp_unit_open(sp_unit *unit, const sp_shader_desc *desc)
{
    *unit = (sp_unit){{desc->path && *desc->path ? desc->path : "shader", desc->logger}};
    return sp_attempt(&unit->compilation, open_unit, &(opening){unit, desc});
}

void sp_unit_close(sp_unit *unit)
{
    sp_compilation_free(&unit->compilation);
    *unit = (sp_unit){0};
}

typedef struct finding {
    sp_unit *unit;
    const char *const *names;
    sp_stages stage;
    sp_entry_points found;
} finding;

static void find_all(void *context)
{
    finding *job = context;
    sp_stages first = job->stage & (0u - job->stage);
    job->found = sp_find_entries(job->unit->program, job->names, first);
}

bool sp_unit_find_entries(sp_unit *unit, const char *const *names, sp_entry_points *found)
{
    finding job = {unit, names};
    bool ok = sp_attempt(&unit->compilation, find_all, &job);
    *found = job.found;
    return ok;
}

// Such as "pixel or compute shader".
static const char *noun_for(sp_compilation *compilation, unsigned stages)
{
    const char *list = "";
    for (unsigned rest = stages; rest; rest &= rest - 1) {
        list = sp_take_printed(compilation, "%s%s%s", list, *list ? " or " : "",
                               sp_stage_name((sp_stages)rest));
    }
    return stages ? sp_take_printed(compilation, "%s shader", list) : "entry point";
}

// Leaves the one entry point first.
static void find_one(void *context)
{
    const uint32_t most_shown = 12;
    finding *job = context;
    sp_compilation *compilation = &job->unit->compilation;
    const char *noun = noun_for(compilation, job->stage);
    const char *list = "";
    uint32_t count = 0;
    find_all(job);
    for (uint32_t i = 0; i < job->found.count; i++) {
        sp_entry_point entry = job->found.items[i];
        if (job->stage && !(entry.stage & job->stage)) {
            continue;
        }
        if (count < most_shown) {
            list = sp_take_printed(compilation, "%s%s%s", list, count ? ", " : "", entry.name);
        }
        job->found.items[count++] = entry;
    }
    if (count == 0 && *job->names) {
        sp_refuse(compilation, 0, "%s is not a %s", *job->names, noun);
    }
    if (count == 0) {
        sp_refuse(compilation, 0, "there is no %s", noun);
    }
    if (count > 1) {
        sp_refuse(compilation, 0, "there are %u %ss (%s), so one must be named", count, noun, list);
    }
}

bool sp_unit_find_entry(sp_unit *unit, const char *name, sp_stages stage, sp_entry_point *found)
{
    const char *const names[] = {name && *name ? name : NULL, NULL};
    finding job = {unit, names, stage};
    if (!sp_attempt(&unit->compilation, find_one, &job)) {
        return false;
    }
    *found = job.found.items[0];
    return true;
}
