// Takes one entry point through the passes and the writers, and describes it as an sp_shader.
#include "shader/compiler.h"

#include "base/path.h"
#include "shader/front/program.h"
#include "shader/passes/passes.h"
#include "shader/writers/writers.h"

typedef struct job {
    sp_unit *unit;
    sp_compiled *compiled;
    const char *entry_name;
    const sp_entry_point *entry; // Or else a module that is given.
    sp_ir_module *module;
} job;

// --- Copying into the shader's own memory ---

static void *keep(const job *work, const void *items, size_t count, size_t size)
{
    void *copy = sp_arena_alloc(&work->compiled->arena, count + 1, size);
    if (!copy) {
        sp_refuse(&work->unit->compilation, 0, "out of memory");
    }
    return items && count ? memcpy(copy, items, count * size) : copy;
}

static const char *keep_text(const job *work, const char *text)
{
    return text ? keep(work, text, strlen(text), 1) : NULL;
}

static const char *const *keep_texts(const job *work, const char *const *texts)
{
    size_t count = 0;
    while (texts && texts[count]) {
        count++;
    }
    const char **copy = texts ? keep(work, NULL, count, sizeof *copy) : NULL;
    for (size_t i = 0; i < count; i++) {
        copy[i] = keep_text(work, texts[i]);
    }
    return copy;
}

static const char *const *keep_lines(const job *work, const char *text)
{
    size_t count = 0;
    for (const char *next = text; *next; next++) {
        count += *next == '\n';
    }
    const char **lines = keep(work, NULL, count, sizeof *lines);
    for (size_t i = 0; i < count; i++) {
        size_t length = strcspn(text, "\n") + 1;
        lines[i] = keep(work, text, length, 1);
        text += length;
    }
    return lines;
}

static void keep_reflection(const job *work, sp_shader *shader)
{
    const sp_unit *unit = work->unit;
    sp_shader_declaration *declarations =
        keep(work, unit->declarations.items, unit->declarations.count, sizeof *declarations);
    sp_shader_member *members =
        keep(work, unit->members.items, unit->members.count, sizeof *members);
    for (uint32_t i = 0; i < unit->declarations.count; i++) {
        declarations[i].resource.name = keep_text(work, declarations[i].resource.name);
    }
    for (uint32_t i = 0; i < unit->members.count; i++) {
        members[i].name = keep_text(work, members[i].name);
        members[i].type_name = keep_text(work, members[i].type_name);
    }
    shader->declarations = declarations;
    shader->declaration_count = (int)unit->declarations.count;
    shader->members = members;
    shader->member_count = (int)unit->members.count;
}

static void keep_origin(const job *work, sp_shader *shader)
{
    const sp_unit *unit = work->unit;
    const sp_shader_desc *origin = &unit->origin;
    size_t count = 0;
    while (origin->includes && origin->includes[count].name) {
        count++;
    }
    sp_shader_include *includes = count ? keep(work, NULL, count, sizeof *includes) : NULL;
    for (size_t i = 0; i < count; i++) {
        includes[i].name = keep_text(work, origin->includes[i].name);
        includes[i].source = keep_text(work, origin->includes[i].source);
    }
    sp_shader_file *files = keep(work, unit->files.items, unit->files.count, sizeof *files);
    for (uint32_t i = 0; i < unit->files.count; i++) {
        files[i].path = keep_text(work, files[i].path);
    }
    shader->origin = (sp_shader_desc){keep_text(work, origin->path),
                                      keep_text(work, origin->source),
                                      keep_text(work, work->entry_name),
                                      shader->stage,
                                      keep_texts(work, origin->defines),
                                      keep_texts(work, origin->include_folders),
                                      includes,
                                      origin->reflected};
    shader->files = files;
    shader->file_count = (int)unit->files.count;
}

// --- Describing a module ---

static sp_shader_variable *keep_variables(const job *work, const sp_ir_varyings *list, int *count)
{
    sp_shader_variable *variables = keep(work, NULL, list->count, sizeof *variables);
    for (uint32_t i = 0; i < list->count; i++) {
        if (!list->items[i].system) {
            variables[*count] = list->items[i].variable;
            variables[(*count)++].semantic = keep_text(work, list->items[i].variable.semantic);
        }
    }
    return variables;
}

static void describe_varyings(const job *work, const sp_ir_module *module,
                              const sp_spirv_code *spirv, sp_shader *shader)
{
    sp_shader_variable *inputs = keep_variables(work, &module->inputs, &shader->input_count);
    for (int i = 0; i < shader->input_count; i++) {
        inputs[i].location_word = spirv->location_words[i];
    }
    shader->inputs = inputs;
    shader->outputs = keep_variables(work, &module->outputs, &shader->output_count);
    for (uint32_t i = 0; i < module->outputs.count; i++) {
        const sp_ir_varying *output = &module->outputs.items[i];
        shader->writes_depth |= output->system == SP_SYSTEM_DEPTH;
        if (output->system == SP_SYSTEM_TARGET) {
            shader->target_components[output->location] = (uint8_t)output->variable.components;
        }
    }
}

static void describe_resources(const sp_ir_module *module, sp_shader *shader)
{
    for (uint32_t i = 0; i < module->resources.count; i++) {
        const sp_ir_resource *resource = &module->resources.items[i];
        if (!resource->used) {
            continue;
        }
        if (resource->kind == SP_REGISTER_CONSTANTS) {
            shader->constant_sizes[resource->slot] = (uint32_t)resource->size;
        } else if (resource->kind == SP_REGISTER_TEXTURE) {
            shader->texture_mask |= 1u << resource->slot;
            shader->texture_kinds[resource->slot] = resource->texture_kind;
        } else {
            shader->sampler_mask |= 1u << resource->slot;
            shader->comparison_sampler_mask |= (uint32_t)resource->compares << resource->slot;
        }
    }
    for (sp_ir_value value = 1; value < module->code.count; value++) {
        const sp_ir_instruction *at = sp_ir_at(module, value);
        shader->discards |= at->op == SP_IR_DISCARD;
        if (at->op == SP_IR_ACCESS && at->access->operands[SP_IR_REFERENCE]) {
            shader->compared_texture_mask |=
                1u << sp_ir_resource_of(module, at->access->operands[SP_IR_RESOURCE])->slot;
        }
    }
}

// --- Compiling ---

static void compile(void *context)
{
    const job *work = context;
    sp_compilation *compilation = &work->unit->compilation;
    sp_shader *shader = &work->compiled->shader;
    const sp_ir_module *module = sp_prune(
        sp_fold(work->entry ? sp_lower_entry(work->unit->program, work->entry) : work->module));
    sp_ir_validate(module);

    const char *name =
        sp_take_printed(compilation, "%s:%s", sp_path_name(compilation->name), work->entry_name);
    *shader = (sp_shader){SP_SHADER_ABI, keep_text(work, name), module->stage};
    sp_spirv_code spirv = sp_write_spirv(module);
    shader->spirv = keep(work, spirv.words, spirv.count, sizeof *spirv.words);
    shader->spirv_words = spirv.count;
    shader->hlsl = keep_lines(work, sp_write_hlsl(module));
    sp_write_lanes(module, &work->compiled->graph);

    describe_varyings(work, module, &spirv, shader);
    describe_resources(module, shader);
    keep_reflection(work, shader);
    if (work->entry) {
        shader->lacks_position = work->entry->source->lacks_position;
        keep_origin(work, shader);
    }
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
