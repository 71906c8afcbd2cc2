#include "shader/describe.h"

#include "base/path.h"

#include <string.h>

typedef struct keeper {
    sp_unit *unit;
    sp_compiled *compiled;
    const char *entry_name;
} keeper;

// --- Copying into the shader's own memory ---

static void *keep(const keeper *work, const void *items, size_t count, size_t size)
{
    void *copy = sp_arena_alloc(&work->compiled->arena, count + 1, size);
    if (!copy) {
        sp_refuse(&work->unit->compilation, 0, "out of memory");
    }
    return items && count ? memcpy(copy, items, count * size) : copy;
}

static const char *keep_text(const keeper *work, const char *text)
{
    return text ? keep(work, text, strlen(text), 1) : NULL;
}

static const char *const *keep_texts(const keeper *work, const char *const *texts)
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

static const char *const *keep_lines(const keeper *work, const char *text)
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

static void keep_reflection(const keeper *work, sp_shader *shader)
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

static void keep_origin(const keeper *work, sp_shader *shader)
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

static sp_shader_variable *keep_variables(const keeper *work, const sp_ir_varyings *list,
                                          int *count, uint32_t *systems)
{
    sp_shader_variable *variables = keep(work, NULL, list->count, sizeof *variables);
    for (uint32_t i = 0; i < list->count; i++) {
        const sp_ir_varying *its = &list->items[i];
        if (its->system) {
            *systems |= 1u << its->system;
        } else {
            variables[its->location] = its->variable;
            variables[its->location].semantic = keep_text(work, its->variable.semantic);
            ++*count;
        }
    }
    return variables;
}

static void describe_inputs(const keeper *work, const sp_ir_module *module,
                            const sp_spirv_code *spirv, sp_shader *shader)
{
    sp_shader_variable *inputs =
        keep_variables(work, &module->inputs, &shader->input_count, &shader->system_inputs);
    for (int i = 0; i < shader->input_count; i++) {
        inputs[i].location_word = spirv->location_words[i];
    }
    shader->inputs = inputs;
    for (uint32_t i = 0; module->stage == SP_STAGE_PIXEL && i < module->inputs.count; i++) {
        const sp_ir_varying *input = &module->inputs.items[i];
        shader->per_sample |= input->variable.per_sample || input->system == SP_SYSTEM_SAMPLE_INDEX;
    }
}

static void describe_outputs(const keeper *work, const sp_ir_module *module, sp_shader *shader)
{
    shader->outputs =
        keep_variables(work, &module->outputs, &shader->output_count, &shader->system_outputs);
    shader->writes_depth = shader->system_outputs >> SP_SYSTEM_DEPTH & 1;
    for (uint32_t i = 0; i < module->outputs.count; i++) {
        const sp_ir_varying *output = &module->outputs.items[i];
        if (output->system == SP_SYSTEM_TARGET) {
            shader->target_components[output->location] = (uint8_t)output->variable.components;
            shader->target_types[output->location] = output->variable.type;
        }
    }
}

static sp_shader_view view_of(const sp_ir_resource *resource)
{
    return (sp_shader_view){resource->kind == SP_REGISTER_WRITABLE,
                            resource->slot,
                            resource->view_kind,
                            resource->texture_kind,
                            resource->type,
                            resource->size,
                            resource->uses};
}

static void describe_resources(const keeper *work, const sp_ir_module *module, sp_shader *shader)
{
    sp_shader_view views[SP_MAX_VIEWS];
    for (uint32_t i = 0; i < module->resources.count; i++) {
        const sp_ir_resource *resource = &module->resources.items[i];
        if (!resource->used || resource->in_group) {
            continue;
        }
        if (resource->kind == SP_REGISTER_CONSTANTS) {
            shader->constant_sizes[resource->slot] = (uint32_t)resource->size;
        } else if (resource->kind == SP_REGISTER_SAMPLER) {
            shader->sampler_mask |= 1u << resource->slot;
            shader->comparison_sampler_mask |= (uint32_t)resource->compares << resource->slot;
        } else {
            views[resource->view] = view_of(resource);
            shader->view_count++;
        }
    }
    shader->views = keep(work, views, (size_t)shader->view_count, sizeof *views);
}

static void describe_effects(const keeper *work, const sp_ir_module *module, sp_shader *shader)
{
    bool prints = false;
    for (sp_ir_value value = 1; value < module->code.count; value++) {
        shader->discards |= sp_ir_at(module, value)->op == SP_IR_DISCARD;
        prints |= sp_ir_at(module, value)->op == SP_IR_PRINT;
    }
    shader->message_count = prints ? (int)module->messages.count : 0;
    sp_shader_message *messages = keep(work, NULL, (size_t)shader->message_count, sizeof *messages);
    for (int i = 0; i < shader->message_count; i++) {
        const sp_shader_message *its = &module->messages.items[i];
        messages[i] = (sp_shader_message){keep_text(work, its->format), keep_text(work, its->types),
                                          keep_text(work, its->place)};
    }
    shader->messages = messages;
}

void sp_describe_module(sp_unit *unit, const sp_ir_module *module, const char *entry_name,
                        sp_spirv_code spirv, const char *hlsl, sp_compiled *compiled)
{
    const keeper *work = &(keeper){unit, compiled, entry_name};
    sp_shader *shader = &compiled->shader;
    const char *name = sp_take_printed(&unit->compilation, "%s:%s",
                                       sp_path_name(unit->compilation.name), entry_name);
    *shader = (sp_shader){SP_SHADER_ABI, keep_text(work, name), module->stage, module->traits};
    shader->spirv = keep(work, spirv.words, spirv.count, sizeof *spirv.words);
    shader->spirv_words = spirv.count;
    shader->hlsl = keep_lines(work, hlsl);
    describe_inputs(work, module, &spirv, shader);
    describe_outputs(work, module, shader);
    describe_resources(work, module, shader);
    describe_effects(work, module, shader);
    keep_reflection(work, shader);
    if (unit->program) {
        keep_origin(work, shader);
    }
}
